//! A fighter's numbers, and the classes and armor that they come from.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, EnumIter, IntoEnumIterator};

use super::{CombatTuning, DamageKind};
use crate::basics::Name;
use crate::basics::settings::{Check, Ranged, require, settings};
use crate::basics::units::Real;

#[derive(
    Clone, Copy, Debug, Deserialize, Serialize, Display, EnumCount, EnumIter, PartialEq, Eq, PartialOrd, Ord,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Stat {
    Health,
    Energy,
    Poise,
    EnergyPerS,
    Strength,
    Speed,
    Accuracy,
    Evasion,
    MagicAccuracy,
    MagicEvasion,
    MagicResistance,
    CritChance,
    PrecisionPower,
    Protection,
    PoiseResilience,
    Size,
    AttackSpeed,
}

impl Stat {
    /// A class may leave these out, and they are then 1.
    const OPTIONAL: [Self; 2] = [Self::Size, Self::AttackSpeed];

    pub fn range(self) -> std::ops::RangeInclusive<f32> {
        match self {
            Self::Health | Self::Poise => 1.0..=1e6,
            Self::Energy | Self::EnergyPerS | Self::Protection | Self::PoiseResilience => 0.0..=1e6,
            Self::Strength => 0.05..=10.0,
            Self::Speed => 0.0..=3.0,
            Self::Accuracy | Self::Evasion | Self::MagicAccuracy | Self::MagicEvasion => -1e4..=1e4,
            Self::MagicResistance | Self::CritChance => 0.0..=1.0,
            Self::Size => 0.3..=4.0,
            Self::AttackSpeed => 0.25..=4.0,
            Self::PrecisionPower => 0.0..=10.0,
        }
    }

    /// Checks each value of a table that sets stats outright.
    pub fn check_all(values: &BTreeMap<Self, f32>) -> Check {
        values.iter().try_for_each(|(stat, value)| {
            value.within(*stat.range().start(), *stat.range().end()).map_err(|fault| fault.inside(stat))
        })
    }
}

settings! {
    /// Scales the precision of blows from each side.
    #[derive(Copy)]
    #[serde(default)]
    pub struct FlankMults {
        back: f32 [0.0, 10.0],
        side: f32 [0.0, 10.0],
        front: f32 [0.0, 10.0],
    }

    pub struct Class also is_complete {
        #[serde(default)]
        about: String,
        base: BTreeMap<Stat, f32> [-1e6, 1e6],
        #[serde(default)]
        per_level: BTreeMap<Stat, f32> [-1e3, 1e3],
        #[serde(default)]
        resistance: BTreeMap<DamageKind, f32> [0.0, 1.0],
        #[serde(default)]
        flank: FlankMults,
        #[serde(default)]
        precision_flank_invert: bool,
        #[serde(default)]
        abilities: Vec<Name>,
    }

    pub struct Armor {
        #[serde(default)]
        about: String,
        protection: f32 [0.0, 1e6],
        poise_resilience: f32 [0.0, 1e6],
        speed: f32 [0.1, 2.0],
        #[serde(default)]
        resistance: BTreeMap<DamageKind, f32> [0.0, 1.0],
    }
}

impl Default for FlankMults {
    fn default() -> Self {
        Self { back: 1.0, side: 1.0, front: 1.0 }
    }
}

impl FlankMults {
    pub fn times(self, other: Self) -> Self {
        Self { back: self.back * other.back, side: self.side * other.side, front: self.front * other.front }
    }
}

impl Class {
    fn is_complete(&self) -> Check {
        for stat in Stat::iter().filter(|stat| !Stat::OPTIONAL.contains(stat)) {
            require(
                self.base.contains_key(&stat),
                "base",
                &format!("`base` lacks `{stat}`; `like: \"warrior\"` would supply it"),
            )?;
        }
        Stat::check_all(&self.base).map_err(|fault| fault.inside("base"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    values: [f32; Stat::COUNT],
    resistance: [f32; DamageKind::COUNT],
}

impl Index<Stat> for Stats {
    type Output = f32;

    fn index(&self, stat: Stat) -> &f32 {
        &self.values[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut f32 {
        &mut self.values[stat as usize]
    }
}

impl Stats {
    /// A class's stats at a level, in armor: `base + slope × growth`, plus the armor's.
    pub fn new(class: &Class, level: u32, armor: &Armor, tuning: &CombatTuning) -> Self {
        let growth = level.min(tuning.level_soft_cap).saturating_sub(1).real()
            + tuning.growth_past_soft_cap * level.saturating_sub(tuning.level_soft_cap).real();
        let mut stats = Self { values: [0.0; Stat::COUNT], resistance: [0.0; DamageKind::COUNT] };
        for stat in Stat::iter() {
            let base = class.base.get(&stat).copied().unwrap_or(f32::from(Stat::OPTIONAL.contains(&stat)));
            let grown = base + class.per_level.get(&stat).unwrap_or(&0.0) * growth;
            stats[stat] = grown.clamp(*stat.range().start(), *stat.range().end());
        }
        stats[Stat::Protection] += armor.protection;
        stats[Stat::PoiseResilience] += armor.poise_resilience;
        stats[Stat::Speed] *= armor.speed;
        for (&kind, share) in class.resistance.iter().chain(&armor.resistance) {
            stats.resistance[kind as usize] += share;
        }
        stats
    }

    pub fn overridden(
        mut self,
        values: &BTreeMap<Stat, f32>,
        resistance: &BTreeMap<DamageKind, f32>,
    ) -> Self {
        for (&stat, &value) in values {
            self[stat] = value;
        }
        for (&kind, &share) in resistance {
            self.resistance[kind as usize] = share;
        }
        self
    }

    pub fn resistance(&self, kind: DamageKind) -> f32 {
        self.resistance[kind as usize]
    }
}
