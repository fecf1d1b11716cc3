//! The lists that can be chosen from: arenas, and the training dummy's drills.

use strum::IntoEnumIterator;

use crate::basics::printable;
use crate::basics::units::Tick;
use crate::bout::History;
use crate::brain::{Drill, Dummy};
use crate::content::shipped::Shelf;
use crate::fight::{Intent, Order};
use crate::melee::Guard;
use crate::script::Options;

#[derive(Clone, Debug)]
pub enum Choice {
    Arena(String),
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
}

impl Menu {
    /// The shipped arenas, and then those in `./arenas/` that are not copies of them.
    pub fn arenas(current: &str) -> Self {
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
            let loaded = Options::new().local_tuning().open_arena(&name).and_then(|content| content.build());
            let about =
                loaded.map_or_else(|error| error.message().to_owned(), |loaded| loaded.setup.about.clone());
            Item { name: printable(&name), about, choice: Choice::Arena(name) }
        };
        let items: Vec<Item> =
            shipped.iter().map(|file| file.name.to_owned()).chain(local).map(item).collect();
        Self {
            title: "ARENAS",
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
            .chain([Drill::Repeat(gauge.moves().to_vec())]);
        let items: Vec<Item> = drills
            .map(|drill| Item { name: drill.to_string(), about: String::new(), choice: Choice::Drill(drill) })
            .collect();
        Self {
            title: "THE DUMMY WILL",
            selected: items.iter().position(|item| item.name == current.to_string()).unwrap_or(0),
            items,
        }
    }

    pub fn scroll(&mut self, is_down: bool) {
        let count = self.items.len().max(1);
        self.selected = (self.selected + if is_down { 1 } else { count - 1 }) % count;
    }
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
