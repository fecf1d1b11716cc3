//! Arenas made from others, for measuring and for short tests.

use super::print::quoted;
use super::templates::{expand_templates, fighters_of};
use super::tree::Syntax;
use super::{Content, Node};
use crate::basics::Name;
use crate::reach::Role;
use crate::text::{Error, Source};
use crate::trial::{Hall, Places};

fn parse(text: &str) -> Result<Node, Error> {
    Node::parse_document(&Source::new("<hall>", text).whole())
}

/// All that makes a fighter the hall's `hero`, or its `foe`.
fn in_the_hall() -> [String; 2] {
    let [hero, foe] = Places::OUT_OF_REACH.0.map(|at| format!("brain: \"none\", at: ({}, {})", at.x, at.y));
    [
        format!("(name: \"hero\", team: \"blue\", player: true, {hero})"),
        format!("(name: \"foe\", team: \"red\", player: false, {foe})"),
    ]
}

fn hall(fighters: &str) -> Result<Node, Error> {
    parse(&format!(
        "(map: {:?}, refill_s: {}, waive: true, fighters: [{fighters}])",
        Hall::map(),
        Hall::REFILL_S
    ))
}

/// Leaves out what concerns other fighters. A phase's condition may name them, and what is
/// measured must stay the same fighter.
fn alone(mut fighter: Node) -> Node {
    for key in ["facing", "consents", "phases"] {
        fighter.take(key);
    }
    fighter
}

impl Content {
    /// An empty hall, in which `hero` faces `foe`.
    pub fn open_hall(&mut self) -> Result<(), Error> {
        self.set_arena(hall(&in_the_hall().join(","))?, "hall")
    }

    /// The arena with every `like` and phase written out.
    pub(super) fn expanded_arena(&self) -> Result<Node, Error> {
        let mut arena = self.arena.clone();
        expand_templates(&mut arena, &self.shared_templates())?;
        Ok(arena)
    }

    fn shared_templates(&self) -> Node {
        self.tuning.merged().get("templates").cloned().unwrap_or_else(Node::empty_catalog)
    }

    /// The whole entry of a fighter in one of its phases, or of a template.
    fn entry_of(&self, role: &Role) -> Result<Node, Error> {
        let mut arena = self.expanded_arena()?;
        let entry = match role.phases {
            None => {
                let mut fighter = parse(&format!("(like: {})", quoted(role.name.as_str())))?;
                let own = arena.get("templates").cloned().unwrap_or_else(Node::empty_catalog);
                fighter.inherit("template", &[&own, &self.shared_templates()])?;
                Some(fighter)
            }
            Some(phases) => {
                fighters_of(&mut arena).find(|fighter| fighter.is_named(&role.name)).and_then(|fighter| {
                    let Some(last) = phases.checked_sub(1) else { return Some(fighter.clone()) };
                    fighter.get("phases")?.items().get(last)?.get("fighter").cloned()
                })
            }
        };
        entry.ok_or_else(|| Error::new(format!("there is no `{}` here", role.name)))
    }

    /// Brings two of the arena's fighters to the hall, as `hero` and `foe`.
    pub fn move_to_hall(&mut self, roles: [&Role; 2]) -> Result<(), Error> {
        let (mut arena, mut fighters) = (hall("")?, Vec::new());
        for (role, place) in roles.into_iter().zip(in_the_hall()) {
            let mut fighter = alone(self.entry_of(role)?);
            fighter.overlay(parse(&place)?)?;
            fighters.push(fighter);
        }
        // They are what a fighter can be transformed into.
        let templates = self.arena.entries().iter().filter(|entry| entry.folded == "templates").cloned();
        arena.entries_mut().into_iter().for_each(|entries| entries.extend(templates.clone()));
        self.set_arena(arena, "hall")?;
        self.set_fighters(fighters);
        Ok(())
    }

    /// The same arena with only these fighters, all there from the start and with no goal.
    pub fn with_only(&self, names: &[Name]) -> Self {
        let mut content = self.clone();
        let is_kept = |fighter: &&mut Node| names.iter().any(|name| fighter.is_named(name));
        let fighters =
            fighters_of(&mut content.arena).filter(is_kept).map(|fighter| alone(fighter.clone())).collect();
        for key in ["waves", "win", "about"] {
            content.arena.take(key);
        }
        content.set_fighters(fighters);
        content
    }

    fn set_fighters(&mut self, items: Vec<Node>) {
        if let Some(fighters) = self.arena.get_mut("fighters") {
            fighters.shape = Syntax::List { items: items.into(), is_tuple: false };
        }
    }
}
