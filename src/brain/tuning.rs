//! A brain as written in `tuning/brains.ron`.

use std::collections::BTreeMap;

use crate::basics::settings::{Check, require, settings};
use crate::melee::AttackKind;

settings! {
    pub struct Brain also has_only_strikes {
        #[serde(default)]
        about: String,
        reaction_s: f32 [0.0, 1.5],
        range_m: f32 [-1.0, 30.0],
        aggression: f32 [0.0, 10.0],
        attacks: BTreeMap<AttackKind, f32> [0.0, 100.0],
        reading: f32 [0.0, 1.0],
        feint: f32 [0.0, 1.0],
        press: f32 [0.0, 1.0],
        guard_skill: f32 [0.0, 1.0],
        parry_skill: f32 [0.0, 1.0],
        dodge_skill: f32 [0.0, 1.0],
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
    fn has_only_strikes(&self) -> Check {
        let message = "footwork picks only `overhead`, `sweep`, `diagonal`, `thrust`, `rising` and `default`";
        require(self.attacks.keys().all(|kind| AttackKind::STRIKES.contains(kind)), "attacks", message)
    }
}
