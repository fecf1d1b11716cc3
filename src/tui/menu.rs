//! The lists that can be chosen from: arenas, and the training dummy's drills.

use strum::IntoEnumIterator;

use crate::basics::units::Tick;
use crate::basics::{Name, printable};
use crate::bout::History;
use crate::brain::{Drill, Dummy};
use crate::content::shipped::{Shelf, Shipped};
use crate::fight::{Intent, Order};
use crate::melee::Guard;
use crate::script::Options;

#[derive(Clone, Debug)]
pub enum Choice {
    /// With the style that it asks for, if any.
    Arena {
        name: String,
        style: Option<Name>,
    },
    Drill(Drill),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    pub about: String,
    pub choice: Choice,
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub title: &'static str,
    pub items: Vec<Item>,
    pub selected: usize,
    pub styles: Option<Styles>,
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

impl Styles {
    pub fn new(current: Option<&Name>, picked: Option<&str>) -> Self {
        let all: Vec<Shipped> = Shelf::Overlays.files().into_iter().filter(Shipped::is_style).collect();
        let current =
            all.iter().position(|style| current.map_or(style.is_base_style(), |name| name.is(style.name)));
        Self { current, picked: all.iter().position(|style| Some(style.name) == picked), all }
    }
}

impl Menu {
    /// The shipped arenas, and then those in `./arenas/` that are not copies of them.
    pub fn arenas(current: &str, options: &Options, styles: Styles) -> Self {
        let shipped = Shelf::Arenas.files();
        let is_new = |path: &std::path::PathBuf| {
            std::fs::read(path).is_ok_and(|bytes| shipped.iter().all(|file| file.text.as_bytes() != bytes))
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
            let about =
                loaded.map_or_else(|error| error.message().to_owned(), |loaded| loaded.setup.about.clone());
            Item { name: printable(&name), about, choice: Choice::Arena { name, style } }
        };
        let items: Vec<Item> =
            shipped.iter().map(|file| file.name.to_owned()).chain(local).map(item).collect();
        Self {
            title: "ARENAS",
            styles: Some(styles),
            selected: items.iter().position(|item| item.name == current).unwrap_or(0),
            items,
        }
    }

    pub fn drills(dummy: &Dummy, history: &History) -> Self {
        let (current, gauge) = (&dummy.drill, history.bout().gauge(dummy.id));
        let drills = [Drill::Stand, Drill::GuardCorrectly, Drill::Parry, Drill::Replay(last_flurry(history))]
            .into_iter()
            .chain(Guard::iter().map(Drill::Hold))
            .chain(gauge.moves().iter().map(|choice| Drill::Repeat(vec![choice.clone()])))
            .chain([Drill::Repeat(gauge.moves().to_vec()), Drill::StepAndPunish]);
        let items: Vec<Item> = drills
            .map(|drill| Item { name: drill.to_string(), about: String::new(), choice: Choice::Drill(drill) })
            .collect();
        Self {
            title: "THE DUMMY WILL",
            styles: None,
            selected: items.iter().position(|item| item.name == current.to_string()).unwrap_or(0),
            items,
        }
    }

    /// Which shipped style the selected arena would open in. None if it has a style of the user's.
    pub fn style(&self) -> Option<usize> {
        let styles = self.styles.as_ref()?;
        styles.picked.or(match &self.items.get(self.selected)?.choice {
            Choice::Arena { style: Some(own), .. } => styles.all.iter().position(|style| own.is(style.name)),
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

/// The hero's last run of inputs with no long pause in it, timed from its start.
fn last_flurry(history: &History) -> Vec<(Tick, Intent)> {
    const PAUSE: Tick = 120;
    const LONGEST: Tick = 600;
    let hero = history.fight().setup().hero();
    let own = history.taken().iter().filter_map(|cue| {
        let Order { by, intent } = cue.input.order()?;
        (*by == hero && !matches!(intent, Intent::Target(_) | Intent::Consent(_)))
            .then(|| (cue.tick, intent.clone()))
    });
    let own: Vec<(Tick, Intent)> = own.collect();
    let flurry = own.chunk_by(|a, b| b.0 - a.0 < PAUSE).next_back().unwrap_or_default();
    let last = flurry.last().map_or(0, |(tick, _)| *tick);
    let flurry = &flurry[flurry.partition_point(|(tick, _)| tick + LONGEST < last)..];
    let first = flurry.first().map_or(0, |(tick, _)| *tick);
    flurry.iter().map(|(tick, intent)| (tick - first, intent.clone())).collect()
}
