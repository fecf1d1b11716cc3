//! The lists that can be chosen from: arenas, the dummy's drills, saved positions and sure punishes.

use super::positions::{Position, Positions};
use crate::basics::units::seconds;
use crate::basics::{Name, printable};
use crate::bout::History;
use crate::content::Project;
use crate::content::shipped::{Shelf, Shipped};
use crate::script::Options;
use crate::training::{Drill, Dummy, SurePunish};

#[derive(Clone, Debug)]
pub enum MenuChoice {
    /// With the style that it asks for, if any.
    Arena {
        name: String,
        style: Option<Name>,
    },
    Drill(Drill),
    Position(usize),
    Punish(SurePunish),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    /// A word or two, in a column of its own.
    pub note: String,
    pub about: String,
    pub choice: MenuChoice,
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub title: &'static str,
    pub items: Vec<Item>,
    pub selected: usize,
    pub styles: Option<Styles>,
    pub grades: Option<Grades>,
}

/// The arena chooser's choice of style.
#[derive(Clone, Debug)]
pub struct Styles {
    pub all: Vec<Shipped>,
    /// The one being played. It carries over to an arena that asks for none.
    current: Option<usize>,
    /// Once the player has picked one, it holds for every arena.
    pub picked: Option<usize>,
}

/// The arena chooser's choice of opponent. It changes only those foes who have one of the grades.
#[derive(Clone, Debug)]
pub struct Grades {
    pub all: Vec<Name>,
    /// None for each arena's own.
    pub picked: Option<Name>,
}

impl Grades {
    pub fn pick_next(&mut self) {
        let next = self
            .all
            .iter()
            .position(|grade| Some(grade) == self.picked.as_ref())
            .map_or(0, |index| index + 1);
        self.picked = self.all.get(next).cloned();
    }
}

impl Styles {
    pub fn new(current: Option<&Name>, picked: Option<&str>) -> Self {
        let all: Vec<Shipped> = Shelf::Overlays.files().into_iter().filter(Shipped::is_style).collect();
        let current =
            all.iter().position(|style| current.map_or(style.is_base_style(), |name| name.is(style.name)));
        Self { current, picked: all.iter().position(|style| Some(style.name) == picked), all }
    }
}

impl Menu {
    /// A project's arenas, and then the shipped ones unless its base is blank. Outside a project: the
    /// shipped ones, the gentlest first, and then those in `./arenas/` that are not copies of them.
    pub fn arenas(current: &str, options: &Options, styles: Styles, grades: Grades) -> Self {
        let project = options.project(None).ok().flatten();

        let is_blank = project.as_ref().is_some_and(|project| project.style().is_none());
        let shipped = Shelf::Arenas.files();
        let is_new = |path: &std::path::PathBuf| {
            project.is_none()
                && std::fs::read(path)
                    .is_ok_and(|bytes| shipped.iter().all(|file| file.text.as_bytes() != bytes))
        };
        let found = std::fs::read_dir("arenas").into_iter().flatten().flatten().map(|entry| entry.path());
        let mut local: Vec<String> = found
            .filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
            .filter(is_new)
            .map(|path| path.display().to_string())
            .collect();
        local.sort();
        let item = |name: String| {
            let content = options.open_arena_to_play(&name, true);
            let style = content.as_ref().ok().and_then(|content| content.style().cloned());
            let loaded = content.and_then(|content| content.build());
            let difficulty = loaded.as_ref().ok().and_then(|loaded| loaded.setup.difficulty);
            let note = difficulty.map(|difficulty| difficulty.to_string()).unwrap_or_default();
            let about =
                loaded.map_or_else(|error| error.message().to_owned(), |loaded| loaded.setup.about.clone());
            Item { name: printable(&name), note, about, choice: MenuChoice::Arena { name, style } }
        };
        let names = Project::offered(project.as_deref(), Shelf::Arenas).into_iter();
        let items: Vec<Item> = names.chain(local).map(item).collect();
        Self {
            title: "ARENAS",
            styles: (!is_blank).then_some(styles),
            grades: (!is_blank).then_some(grades),
            selected: items.iter().position(|item| item.name == current).unwrap_or(0),
            items,
        }
    }

    pub fn drills(dummy: &Dummy, history: &History) -> Self {
        let drills = Drill::all(dummy.id, history.fight().setup().hero(), history).into_iter();
        let items: Vec<Item> = drills
            .map(|drill| Item {
                name: printable(drill.about()),
                note: String::new(),
                about: String::new(),
                choice: MenuChoice::Drill(drill),
            })
            .collect();
        Self {
            title: "THE DUMMY WILL",
            styles: None,
            grades: None,
            selected: items.iter().position(|item| item.name == dummy.drill.about()).unwrap_or(0),
            items,
        }
    }

    pub fn positions(positions: &Positions) -> Self {
        let item = |Position { number, history, dummy, .. }: &Position| {
            let (fight, hero) = (history.fight(), history.fight().setup().hero());
            let facts = [
                Some(format!("health {:.0}", fight.fighter(hero).combatant.health.ceil())),
                fight.mark_of(hero).map(|mark| format!("{:.1} m apart", fight.distance(hero, mark))),
                dummy.as_ref().map(|dummy| format!("dummy: {}", printable(dummy.drill.about()))),
            ];
            Item {
                name: format!("position {number}"),
                note: format!("{:.1} s", seconds(history.tick())),
                about: facts.into_iter().flatten().collect::<Vec<_>>().join(", "),
                choice: MenuChoice::Position(*number),
            }
        };
        Self {
            title: "RETURN TO",
            styles: None,
            grades: None,
            selected: positions.saved.iter().position(|saved| saved.number == positions.current).unwrap_or(0),
            items: positions.saved.iter().map(item).collect(),
        }
    }

    pub fn punishes(found: Vec<SurePunish>) -> Self {
        let item = |sure: SurePunish| Item {
            name: printable(&sure.punish.to_string()),
            note: format!("slack {}", sure.slack),
            about: format!("{:.0} damage in {} ticks", sure.punish.damage, sure.punish.lands_in),
            choice: MenuChoice::Punish(sure),
        };
        Self {
            title: "SURE PUNISHES",
            styles: None,
            grades: None,
            selected: 0,
            items: found.into_iter().map(item).collect(),
        }
    }

    /// Which shipped style the selected arena would open in. None if it has a style of the user's.
    pub fn style(&self) -> Option<usize> {
        let styles = self.styles.as_ref()?;
        styles.picked.or(match &self.items.get(self.selected)?.choice {
            MenuChoice::Arena { style: Some(own), .. } => {
                styles.all.iter().position(|style| own.is(style.name))
            }
            _ => styles.current,
        })
    }

    pub fn change_style(&mut self, is_next: bool) {
        let shown = self.style().unwrap_or(0);
        if let Some(styles) = &mut self.styles {
            styles.picked = Some(wrapping_step(shown, styles.all.len(), is_next));
        }
    }

    pub fn scroll(&mut self, is_down: bool) {
        self.selected = wrapping_step(self.selected, self.items.len(), is_down);
    }
}

fn wrapping_step(index: usize, count: usize, is_next: bool) -> usize {
    (index + if is_next { 1 } else { count.max(1) - 1 }) % count.max(1)
}
