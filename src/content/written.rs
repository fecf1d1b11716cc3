//! Content as text, and the settings that would turn one content into another.

use super::layers::Content;
use super::print::quoted;
use super::tree::{Entry, Node};
use super::{Setting, retired};
use crate::basics::Name;

impl Content {
    pub fn arena_block(&self) -> String {
        let mut arena = self.arena.clone();
        if let Some(entries) = arena.entries_mut().filter(|_| self.arena.get("name").is_none()) {
            entries.insert(0, Entry::new(Node::built_in("name"), Node::built_in(&quoted(&self.arena_name))));
        }
        arena.to_block()
    }

    pub(super) fn written_tuning(&self) -> Node {
        let mut tuning = self.tuning.merged().clone();
        retired::drop_redundant(&mut tuning, self.revision);
        tuning
    }

    /// The whole tuning, less the brains that are not wanted.
    pub fn tuning_block(&self, is_wanted: impl Fn(&Name) -> bool) -> String {
        let mut tuning = self.written_tuning();
        if let Some(brains) = tuning.get_mut("brains").and_then(Node::entries_mut) {
            brains.retain(|brain| is_wanted(&Name::new(&brain.name())));
        }
        tuning.to_block()
    }

    /// The settings that would turn this tuning into the other's.
    pub fn tuning_changes(&self, other: &Self) -> Vec<Setting> {
        let mut found = Vec::new();
        Setting::between("", Some(&self.written_tuning()), Some(&other.written_tuning()), &mut found);
        found
    }

    /// The settings that would turn this tuning and arena into the other's.
    pub fn changes(&self, other: &Self) -> Vec<Setting> {
        let mut found = self.tuning_changes(other);
        Setting::between("", Some(&self.arena), Some(&other.arena), &mut found);
        found
    }
}
