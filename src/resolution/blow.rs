//! What an attack brings to the body that it reaches.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, EnumIter, IntoStaticStr, VariantNames};

use super::{EffectRule, FlankMults};
use crate::basics::settings::Checked;

/// How an attack arrives.
#[derive(Clone, Copy, Debug, Display, EnumIter, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum BlowSource {
    Melee,
    Projectile,
    Beam,
    Shockwave,
    Explosion,
    Arc,
    Pool,
    /// A window's or a trigger's effects, which have no blow to ride on.
    Effect,
}

impl BlowSource {
    /// Only these roll to hit and to crit. Only the others meet resistance.
    pub fn is_single_target(self) -> bool {
        matches!(self, Self::Melee | Self::Projectile)
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    Deserialize,
    Serialize,
    Display,
    EnumCount,
    EnumIter,
    IntoStaticStr,
    VariantNames,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
)]
#[strum(serialize_all = "snake_case")]
pub enum DamageKind {
    Piercing,
    Slashing,
    #[serde(alias = "Bludgeoning")]
    Crushing,
    #[default]
    Energy,
    Acid,
    Cold,
    Fire,
    Force,
    Lightning,
    Necrotic,
    Poison,
    Psychic,
    Radiant,
    Thunder,
}

impl Checked for DamageKind {}

/// One of the numbers whose product is a blow's base damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    pub label: &'static str,
    pub value: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Blow {
    pub source: BlowSource,
    pub kind: DamageKind,
    /// Magic rolls with the magic accuracy pair.
    pub magic: bool,
    /// Kept apart so that a receipt can show where the base came from.
    pub factors: Vec<Factor>,
    pub poise: f32,
    pub flank: FlankMults,
    pub precision_flank_invert: bool,
    pub effects: Vec<EffectRule>,
}

impl Blow {
    pub fn new(source: BlowSource, kind: DamageKind, damage: f32, poise: f32) -> Self {
        Self {
            source,
            kind,
            magic: false,
            factors: vec![Factor { label: "damage", value: damage }],
            poise,
            flank: FlankMults::default(),
            precision_flank_invert: false,
            effects: Vec::new(),
        }
    }

    /// Multiplies the base damage, and notes why unless the factor is 1.
    pub fn scaled(mut self, label: &'static str, value: f32) -> Self {
        if (value - 1.0).abs() > f32::EPSILON {
            self.factors.push(Factor { label, value });
        }
        self
    }

    pub fn base(&self) -> f32 {
        self.factors.iter().map(|factor| factor.value).product()
    }

    /// Pure help, such as a heal, is never gated, dodged or missed.
    pub fn is_hostile(&self) -> bool {
        self.base() > 0.0 || self.poise > 0.0 || self.effects.iter().any(EffectRule::is_hostile)
    }
}
