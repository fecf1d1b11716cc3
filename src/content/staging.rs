//! Arenas made from others, for measuring and for short tests.

use super::templates::fighters_of;
use super::tree::{Entry, Syntax};
use super::{Content, Node};
use crate::basics::Name;
use crate::text::{Error, Source};

/// Room for the longest lunge and the furthest push.
const HALL_M: [usize; 2] = [36, 12];
const PLACES: [&str; 2] = [
    "(name: \"hero\", team: \"blue\", player: true, brain: \"none\", at: (8, 6))",
    "(name: \"foe\", team: \"red\", player: false, brain: \"none\", at: (10, 6))",
];

fn parse(text: &str) -> Result<Node, Error> {
    Node::parse_document(&Source::new("<hall>", text).whole())
}

fn hall(fighters: &str) -> Result<Node, Error> {
    let map = format!("\"{}\",", ".".repeat(HALL_M[0])).repeat(HALL_M[1]);
    parse(&format!("(map: [{map}], fighters: [{fighters}])"))
}

impl Content {
    /// An empty hall, in which `hero` faces `foe`.
    pub fn open_hall(&mut self) -> Result<(), Error> {
        self.set_arena(hall(&PLACES.join(","))?, "hall")
    }

    /// Brings two of the arena's fighters to the hall, as `hero` and `foe`.
    pub fn move_to_hall(&mut self, names: [&Name; 2]) -> Result<(), Error> {
        let mut arena = hall("")?;
        let mut items = Vec::new();
        let no_phases = Entry::new(Node::built_in("phases"), Node::parse(&Source::built_in("[]").whole())?);
        for (name, place) in names.into_iter().zip(PLACES) {
            for mut fighter in self.fighters_named(std::slice::from_ref(name)) {
                fighter.overlay(parse(place)?)?;
                fighter.entries_mut().into_iter().for_each(|entries| entries.push(no_phases.clone()));
                items.push(fighter);
            }
        }
        arena.entries_mut().into_iter().for_each(|entries| {
            entries.extend(self.arena.entries().iter().filter(|entry| entry.folded == "templates").cloned());
        });
        self.set_arena(arena, "hall")?;
        self.set_fighters(items);
        Ok(())
    }

    /// The same arena with only these fighters, all there from the start and with no goal.
    pub fn with_only(&self, names: &[Name]) -> Self {
        let mut content = self.clone();
        let fighters = content.fighters_named(names);
        for key in ["waves", "win", "about"] {
            content.arena.take(key);
        }
        content.set_fighters(fighters);
        content
    }

    /// Their entries, less whatever concerns other fighters.
    fn fighters_named(&mut self, names: &[Name]) -> Vec<Node> {
        let is_kept =
            |fighter: &&mut Node| fighter.name().is_some_and(|name| names.contains(&Name::new(&name)));
        let alone = |fighter: &mut Node| {
            let mut fighter = fighter.clone();
            fighter.take("facing");
            fighter.take("consents");
            // Their conditions may name others, and what is measured must stay the same fighter.
            fighter.take("phases");
            fighter
        };
        fighters_of(&mut self.arena).filter(is_kept).map(alone).collect()
    }

    fn set_fighters(&mut self, items: Vec<Node>) {
        if let Some(fighters) = self.arena.get_mut("fighters") {
            fighters.shape = Syntax::List { items: items.into(), is_tuple: false };
        }
    }
}
