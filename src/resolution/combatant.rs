//! The part of a fighter that blows read and change.

use strum::{IntoStaticStr, VariantNames};

use super::buff::Buffs;
use super::poise::{Poise, PoiseResult, Shock};
use super::{Break, Buff, BuffKind, CombatTuning, Stat, Stats};
use crate::basics::Name;
use crate::basics::units::{TICK_S, Tick, ticks};

/// An effect that must pass the saving throw.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Sway {
    Charmed,
    Dominated,
    Banished,
}

/// One thing that a receipt asks to be done to a fighter.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Health(f32),
    Energy(f32),
    PoiseDamage(f32),
    GainCombo(u32),
    SpendCombo(u32),
    Buff(Buff),
    RefreshBuff(BuffKind),
    SpendBuff(BuffKind),
    DrainShield(f32),
    /// Away from the blow, or toward it if negative.
    Knockback {
        impulse_n_s: f32,
    },
    Sway {
        sway: Sway,
        duration: Tick,
    },
    Transform {
        into: Name,
        duration: Tick,
    },

    Meter(Name, f32),
    Stun(Tick),
    /// No healing on the same tick undoes it.
    Slay,
    Revive(f32),
    Use(Name),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Combatant {
    pub stats: Stats,
    pub health: f32,
    pub energy: f32,
    pub poise: Poise,
    pub buffs: Buffs,
    pub combo: u32,
    combo_left: Tick,
    /// Ticks until energy starts to return.
    pub winded_left: Tick,
}

impl Shock {
    pub(super) fn change(&self) -> Option<Change> {
        match self.landing {
            PoiseResult::Health { damage, .. } if damage > 0.0 => Some(Change::Health(-damage)),
            PoiseResult::Bar { .. } if self.damage > 0.0 => Some(Change::PoiseDamage(self.damage)),
            _ => None,
        }
    }
}

impl Combatant {
    pub fn new(stats: Stats) -> Self {
        Self {
            stats,
            health: stats[Stat::Health],
            energy: stats[Stat::Energy],
            poise: Poise::full(stats[Stat::Poise]),
            buffs: Buffs::default(),
            combo: 0,
            combo_left: 0,
            winded_left: 0,
        }
    }

    /// Takes on new stats, with each bar as full as it was.
    pub fn restat(&mut self, stats: Stats) {
        let scale = |stat| stats[stat] / self.stats[stat].max(f32::EPSILON);
        self.health *= scale(Stat::Health);
        self.energy *= scale(Stat::Energy);
        self.poise.value *= scale(Stat::Poise);
        self.stats = stats;
    }

    /// Pays for an action, as far as it can.
    pub fn spend(&mut self, energy: f32, tuning: &CombatTuning) {
        if energy > 0.0 {
            self.energy = (self.energy - energy).max(0.0);
            self.winded_left = ticks(tuning.energy_delay_s);
        }
    }

    /// The poise cost of a block or parry, which reaches no body. A staggered fighter has no
    /// footing left to lose, and a guard never turns into damage.
    pub fn jolt(&self, poise: f32, tuning: &CombatTuning) -> Option<Change> {
        Shock::new(poise, self, tuning).change().filter(|_| !self.poise.is_staggered())
    }

    /// Makes a change without clamping, so that the order of a tick's blows doesn't matter.
    /// Those that concern more than a combatant are the caller's.
    pub fn apply(&mut self, change: &Change, tuning: &CombatTuning) {
        match *change {
            Change::Health(amount) => self.health += amount,
            Change::Energy(amount) => self.energy += amount,
            Change::PoiseDamage(amount) => self.poise.shake(amount),
            Change::GainCombo(count) => {
                self.combo = self.combo.saturating_add(count);
                self.combo_left = ticks(tuning.combo_s);
            }
            Change::SpendCombo(count) => self.combo = self.combo.saturating_sub(count),
            Change::Buff(buff) => self.buffs.add(buff),
            Change::RefreshBuff(kind) => self.buffs.refresh(kind),
            Change::SpendBuff(kind) => self.buffs.retain(|buff| buff.kind != kind),
            Change::DrainShield(amount) => self.buffs.drain_shield(amount),
            Change::Slay => self.health = -1e30,
            Change::Knockback { .. }
            | Change::Sway { .. }
            | Change::Transform { .. }
            | Change::Meter(..)
            | Change::Stun(_)
            | Change::Revive(_)
            | Change::Use(_) => {}
        }
    }

    /// Brings the bars back into range after a tick's changes, and reports a poise break.
    pub fn settle(&mut self, tuning: &CombatTuning) -> Option<Break> {
        self.health = self.health.clamp(0.0, self.stats[Stat::Health]);
        self.energy = self.energy.clamp(0.0, self.stats[Stat::Energy]);
        self.poise.settle(self.stats[Stat::Poise], &tuning.poise)
    }

    /// Lets a tick pass: regeneration, damage over time and every timer.
    pub fn tick(&mut self, is_attacking: bool, tuning: &CombatTuning) {
        let mut energy_per_s = if self.winded_left > 0 { 0.0 } else { self.stats[Stat::EnergyPerS] };
        self.winded_left = self.winded_left.saturating_sub(1);
        if !self.buffs.all().is_empty() {
            self.health =
                (self.health + self.buffs.health_per_s(tuning) * TICK_S).clamp(0.0, self.stats[Stat::Health]);
            energy_per_s -= self.buffs.strength(BuffKind::Poisoned);
            self.buffs.tick();
        }
        self.energy = (self.energy + energy_per_s * TICK_S).clamp(0.0, self.stats[Stat::Energy]);
        self.poise.tick(self.stats[Stat::Poise], is_attacking, &tuning.poise);
        self.combo_left = self.combo_left.saturating_sub(1);
        if self.combo_left == 0 {
            self.combo = 0;
        }
    }
}
