//! The chances: to hit, to crit, and for an effect to get past a saving throw.

use super::{Blow, CombatTuning, Combatant, Stat};
use crate::basics::dice::Dice;

/// A chance and the draw against it. A certain outcome draws nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub chance: f32,
    pub drawn: Option<f32>,
}

impl Roll {
    pub(super) fn new(chance: f32, dice: Dice, purpose: &str) -> Self {
        Self { chance, drawn: (chance > 0.0 && chance < 1.0).then(|| dice.roll(purpose)) }
    }

    pub fn passed(self) -> bool {
        self.drawn.map_or(self.chance >= 1.0, |drawn| drawn < self.chance)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToHit {
    pub accuracy: f32,
    /// With the gear's part included.
    pub evasion: f32,
    pub gear_evasion: f32,
    pub roll: Roll,
}

impl ToHit {
    pub(super) fn new(
        blow: &Blow,
        attacker: &Combatant,
        target: &Combatant,
        has_shield: bool,
        dice: Dice,
        tuning: &CombatTuning,
    ) -> Self {
        let (accuracy, evasion, gear_evasion) = if blow.magic {
            (Stat::MagicAccuracy, Stat::MagicEvasion, 0.0)
        } else {
            (Stat::Accuracy, Stat::Evasion, gear_evasion(target.stats[Stat::Protection], has_shield, tuning))
        };
        let (accuracy, evasion) = (attacker.stats[accuracy], target.stats[evasion] + gear_evasion);
        Self {
            accuracy,
            evasion,
            gear_evasion,
            roll: Roll::new(hit_chance(accuracy, evasion, tuning), dice, "hit"),
        }
    }
}

pub(super) fn hit_chance(accuracy: f32, evasion: f32, tuning: &CombatTuning) -> f32 {
    (tuning.base_hit + tuning.hit_k * (accuracy - evasion)).clamp(tuning.hit_floor, tuning.hit_ceil)
}

pub(super) fn gear_evasion(protection: f32, has_shield: bool, tuning: &CombatTuning) -> f32 {
    let shield = if has_shield { tuning.shield_evasion_penalty } else { 0.0 };
    (tuning.gear_evasion_cap - tuning.gear_evasion_per_protection * protection - shield)
        .clamp(tuning.gear_evasion_floor, tuning.gear_evasion_cap)
}

pub(super) fn crit_chance(stat: f32, tuning: &CombatTuning) -> f32 {
    stat.clamp(tuning.crit_chance_floor, tuning.crit_chance_cap)
}

/// What the one saving throw weighs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SavingThrow {
    pub accuracy: f32,
    pub evasion: f32,
    pub resistance: f32,
    pub is_fighting: bool,
}

impl SavingThrow {
    /// The chance that the effect lands.
    pub(super) fn chance(self, combat: &CombatTuning) -> f32 {
        let tuning = &combat.saving_throw;
        if self.evasion - self.accuracy >= tuning.hopeless_deficit {
            return 0.0;
        }
        let fighting = if self.is_fighting { tuning.fighting_penalty } else { 0.0 };
        (tuning.base + tuning.per_point * (self.accuracy - self.evasion)
            - self.resistance.min(tuning.resistance_cap)
            - fighting)
            .clamp(tuning.floor, tuning.ceil)
    }
}
