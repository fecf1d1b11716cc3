//! Who can make which attacks.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::basics::Name;
use crate::fight::{Kit, Rules};
use crate::physics::Hand;

/// A fighter as it is at some time, or a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Role {
    pub name: Name,
    /// How many phases it has entered. None for a template.
    pub phases: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Maker {
    pub role: Role,
    pub kit: Arc<Kit>,
    /// The attacks that its brain's rules ask for by name.
    pub by_rule: Vec<ByRule>,
}

#[derive(Clone, Debug)]
pub struct ByRule {
    pub attack: Name,
    /// The furthest from its target that the rule holds.
    pub within_m: f64,
}

impl Maker {
    /// Those that its inputs and its rules lead to, whether or not it holds what they strike with.
    pub fn asks_for(&self, rules: &Rules) -> BTreeSet<Name> {
        let mut names = rules.repertoire(&self.kit);
        names.extend(rules.with_sequels(self.by_rule.iter().map(|made| &made.attack)));
        names
    }

    pub fn can_make(&self, name: &Name, rules: &Rules) -> bool {
        let is_held = |hand: Hand| self.kit.holds(hand);
        rules.melee.attack(name, None).is_some_and(|attack| is_held(attack.hand()))
            && self.asks_for(rules).contains(name)
    }
}
