//! Timed conditions. Of each kind only the strongest acts; weaker ones wait out their time.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr, VariantNames};

use super::CombatTuning;
use crate::basics::FighterId;
use crate::basics::settings::Checked;
use crate::basics::units::Tick;

#[derive(
    Clone,
    Copy,
    Debug,
    Deserialize,
    Serialize,
    EnumIter,
    IntoStaticStr,
    VariantNames,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
)]
#[strum(serialize_all = "snake_case")]
pub enum BuffKind {
    Regeneration,
    Shielded,
    ProtectingWard,
    Frenzied,
    Hastened,
    FreedomOfMovement,
    Fortitude,
    ImminentCritical,
    Bleeding,
    Burning,
    Poisoned,
    Slowed,
    OffBalance,
    /// A precision vulnerability: its strength is the precision that blows get.
    Parried,
}

impl Checked for BuffKind {}

impl BuffKind {
    /// Those that take health on every tick.
    pub const DRAINS: [Self; 2] = [Self::Bleeding, Self::Burning];
    pub fn is_debuff(self) -> bool {
        matches!(
            self,
            Self::Bleeding | Self::Burning | Self::Poisoned | Self::Slowed | Self::OffBalance | Self::Parried
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Buff {
    pub kind: BuffKind,
    pub strength: f32,
    pub duration: Tick,
    pub left: Tick,
    pub by: FighterId,
}

impl Buff {
    pub fn new(kind: BuffKind, strength: f32, duration: Tick, by: FighterId) -> Self {
        Self { kind, strength, duration, left: duration, by }
    }

    fn outdoes(&self, other: &Self) -> bool {
        self.kind == other.kind && self.strength >= other.strength && self.left >= other.left
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Buffs(Vec<Buff>);

impl Buffs {
    /// Adds a buff, dropping any that could never act again.
    pub fn add(&mut self, buff: Buff) {
        if buff.left > 0 && !self.0.iter().any(|held| held.outdoes(&buff)) {
            self.0.retain(|held| !buff.outdoes(held));
            self.0.push(buff);
        }
    }

    pub fn all(&self) -> &[Buff] {
        &self.0
    }

    pub fn strongest(&self, kind: BuffKind) -> Option<&Buff> {
        self.0.iter().filter(|buff| buff.kind == kind).max_by(|a, b| a.strength.total_cmp(&b.strength))
    }

    /// The strongest of each kind.
    pub fn acting(&self) -> impl Iterator<Item = &Buff> {
        self.0.iter().filter(|&buff| self.strongest(buff.kind).is_some_and(|best| std::ptr::eq(best, buff)))
    }

    pub fn has(&self, kind: BuffKind) -> bool {
        self.0.iter().any(|buff| buff.kind == kind)
    }

    pub fn strength(&self, kind: BuffKind) -> f32 {
        self.strongest(kind).map_or(0.0, |buff| buff.strength)
    }

    /// The strength on a curve that never reaches 1: `s / (s + half)`.
    pub fn share(&self, kind: BuffKind, tuning: &CombatTuning) -> f32 {
        let strength = self.strength(kind);
        strength / (strength + tuning.buff_half_strength)
    }

    pub fn debuff_count(&self) -> usize {
        self.acting().filter(|buff| buff.kind.is_debuff()).count()
    }

    pub fn retain(&mut self, keep: impl FnMut(&Buff) -> bool) {
        self.0.retain(keep);
    }

    pub(super) fn refresh(&mut self, kind: BuffKind) {
        for buff in self.0.iter_mut().filter(|buff| buff.kind == kind) {
            buff.left = buff.duration;
        }
    }

    /// Takes from the strongest Shielded pool, and drops it once it is empty.
    pub(super) fn drain_shield(&mut self, amount: f32) {
        let pools = self.0.iter_mut().filter(|buff| buff.kind == BuffKind::Shielded);
        if let Some(pool) = pools.max_by(|a, b| a.strength.total_cmp(&b.strength)) {
            pool.strength -= amount;
        }
        self.0.retain(|buff| buff.kind != BuffKind::Shielded || buff.strength > 0.0);
    }

    pub(super) fn tick(&mut self) {
        self.0.retain_mut(|buff| {
            buff.left = buff.left.saturating_sub(1);
            buff.left > 0
        });
    }

    pub fn attack_speed(&self) -> f32 {
        1.0 + self.strength(BuffKind::Hastened)
    }

    pub fn movement(&self, tuning: &CombatTuning) -> f32 {
        let slowed =
            if self.has(BuffKind::FreedomOfMovement) { 0.0 } else { self.share(BuffKind::Slowed, tuning) };
        (1.0 + self.strength(BuffKind::Frenzied)) * self.attack_speed() * (1.0 - slowed)
    }

    pub(super) fn health_per_s(&self, tuning: &CombatTuning) -> f32 {
        self.strength(BuffKind::Regeneration) + tuning.frenzy_health_per_s * self.strength(BuffKind::Frenzied)
            - self.strength(BuffKind::Bleeding)
            - self.strength(BuffKind::Burning)
    }

    /// Negative when off balance.
    pub(super) fn poise_reduction(&self, tuning: &CombatTuning) -> f32 {
        self.share(BuffKind::Fortitude, tuning) - self.strength(BuffKind::OffBalance)
    }
}
