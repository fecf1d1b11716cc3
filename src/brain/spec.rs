//! A brain as written in `tuning/brains.ron`.

use std::collections::BTreeMap;

use super::rules::RuleSpec;
use crate::basics::Name;
use crate::basics::settings::{Check, settings};
use crate::melee::{Attack, MeleeTuning};

settings! {
    pub struct BrainSpec {
        #[serde(default)]
        about: String,
        #[serde(default)]
        drill: bool,
        #[serde(default)]
        rules: Vec<RuleSpec>,
        reaction_s: f32 [0.0, 1.5],
        range_m: f32 [-1.0, 30.0],
        aggression: f32 [0.0, 10.0],
        attacks: BTreeMap<Name, f32> [0.0, 100.0],
        #[serde(default)]
        other_attacks: f32 [0.0, 100.0],
        reading: f32 [0.0, 1.0],
        feint: f32 [0.0, 1.0],
        press: f32 [0.0, 1.0],
        guard_skill: f32 [0.0, 1.0],
        parry_skill: f32 [0.0, 1.0],
        dodge_skill: f32 [0.0, 1.0],
        #[serde(default)]
        step_skill: f32 [0.0, 1.0],
        #[serde(default)]
        punish: f32 [0.0, 1.0],
        #[serde(default)]
        spacing: f32 [0.0, 1.0],
        #[serde(default)]
        strings: f32 [0.0, 1.0],
        #[serde(default)]
        stop_hit: f32 [0.0, 1.0],
        #[serde(default)]
        tilt: f32 [0.0, 1.0],
        timing_error_s: f32 [0.0, 1.0],
        learning: f32 [0.0, 1.0],
        wariness: f32 [0.0, 1.0],
        flanking: f32 [0.0, 1.0],
        bind_think_s: f32 [0.0, 30.0],
        grapple: f32 [0.0, 1.0],
        spellcraft: f32 [0.0, 10.0],
        #[serde(default)]
        planner: Option<PlannerSpec>,
    }

    pub struct PlannerSpec {
        /// Simulated ticks for each real one.
        budget: u32 [1.0, 2000.0],
        #[serde(default)]
        knows_foes: bool,
        /// The attacks, moves, abilities and defences that it never makes.
        #[serde(default)]
        shuns: Vec<Name>,
    }
}

impl BrainSpec {
    pub fn check_references(&self, tuning: &MeleeTuning) -> Check {
        let mut names = self.attacks.keys();
        names.try_for_each(|name| {
            tuning.check_attack(name).map_err(|fault| fault.inside(name).inside("attacks"))
        })
    }

    fn weight_named(&self, attack: &Attack) -> Option<f32> {
        self.attacks.get(&attack.name).or_else(|| self.attacks.get(attack.reported_name())).copied()
    }

    pub fn liking(&self, attack: &Attack) -> f32 {
        self.weight_named(attack).unwrap_or(self.other_attacks)
    }

    /// For a bash or a bind's attack, which no moveset has and only a weight of 0 rules out.
    pub(super) fn shuns(&self, attack: &Attack) -> bool {
        self.weight_named(attack).is_some_and(|weight| weight <= 0.0)
    }
}
