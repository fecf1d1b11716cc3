//! A brain as written in `tuning/brains.ron`.

use std::collections::BTreeMap;

use crate::basics::Name;
use crate::basics::settings::{Check, settings};
use crate::melee::{Attack, MeleeTuning};

settings! {
    pub struct Brain {
        #[serde(default)]
        about: String,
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
        timing_error_s: f32 [0.0, 1.0],
        learning: f32 [0.0, 1.0],
        wariness: f32 [0.0, 1.0],
        flanking: f32 [0.0, 1.0],
        bind_think_s: f32 [0.0, 30.0],
        grapple: f32 [0.0, 1.0],
        spellcraft: f32 [0.0, 10.0],
    }
}

impl Brain {
    pub fn check_references(&self, tuning: &MeleeTuning) -> Check {
        let mut names = self.attacks.keys();
        names.try_for_each(|name| {
            tuning.check_attack(name).map_err(|fault| fault.inside(name).inside("attacks"))
        })
    }

    pub(super) fn liking(&self, attack: &Attack) -> f32 {
        let named = self.attacks.get(&attack.name).or_else(|| self.attacks.get(attack.reported_name()));
        named.copied().unwrap_or(self.other_attacks)
    }
}
