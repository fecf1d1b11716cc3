//! What a weapon or spell does besides damage, as written in `tuning/`.

use serde::{Deserialize, Serialize};

use super::{BuffKind, Sway};
use crate::basics::Name;
use crate::basics::math::lerp;
use crate::basics::settings::{Check, Checked, Ranged, require, settings};

const MOST_AMOUNT: f32 = 1e5;
pub(super) const MOST_SECONDS: f32 = 3600.0;

settings! {
    pub struct EffectRule {
        does: Effect,
        #[serde(default)]
        requires: Vec<EffectRequirement>,
        #[serde(default)]
        modified_by: Vec<Modification>,
        #[serde(default)]
        when: Option<String>,
        /// A numeric field of the event, which multiplies it.
        #[serde(default)]
        per: Option<Name>,
        #[serde(default)]
        to: Option<Party>,
        /// What the fight has made of `when` and `per`, this time.
        #[serde(skip)]
        occasion: Occasion,
    }
}

/// Whom an effect goes to.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
pub enum Party {
    Own,
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Occasion {
    #[default]
    AsWritten,
    Times(f32),
    Barred,
}

impl Checked for Party {}
impl Checked for Occasion {}

impl From<Effect> for EffectRule {
    fn from(does: Effect) -> Self {
        let (requires, modified_by) = (Vec::new(), Vec::new());
        Self { does, requires, modified_by, when: None, per: None, to: None, occasion: Occasion::AsWritten }
    }
}

impl EffectRule {
    /// For a window or a trigger, which can fire on every tick.
    pub fn check_list(effects: &Vec<Self>) -> Check {
        const MOST: usize = 32;
        require(effects.len() <= MOST, &MOST.to_string(), &format!("too many effects: the limit is {MOST}"))?;
        effects.check()
    }

    pub fn uses(&self) -> Option<&Name> {
        if let Effect::Use(name) = &self.does { Some(name) } else { None }
    }

    /// As part of a blow, whether it harms the one whom that reaches.
    pub fn is_hostile(&self) -> bool {
        self.to != Some(Party::Own) && self.does.bearing() == Bearing::Harms
    }

    /// Whether the PvP gate is asked about it. Only its owner knows whether more of a meter is better.
    pub fn is_gated(&self) -> bool {
        self.is_hostile() || (self.to != Some(Party::Own) && matches!(self.does, Effect::Meter(..)))
    }
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, strum::IntoStaticStr, strum::VariantNames)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    Heal(f32),
    Energy(f32),
    Buff(Grant),
    SelfBuff(Grant),
    /// Points of knockback; negative pulls.
    Knockback(f32),
    EnergyReward(f32),
    Lifesteal(f32),
    Combo(u32),
    Poise(f32),
    AdditionalDamage(f32),
    RefreshBuff {
        kind: BuffKind,
        chance: f32,
    },
    Transform {
        into: Name,
        duration_s: f32,
    },
    /// The further fraction of the damage for each debuff on the target.
    DebuffsVulnerable(f32),
    Charm {
        duration_s: f32,
    },
    Dominate {
        duration_s: f32,
    },
    Banish {
        duration_s: f32,
    },
    Meter(Name, f32),
    Stun(f32),
    Kill,
    /// With this share of its health.
    Revive(f32),
    /// Begins a move or looses an ability, at once and at no cost.
    Use(Name),
}

settings! {
    /// A buff to give. Its strength is `strength` plus `damage_fraction` of the damage dealt.
    #[derive(Copy)]
    pub struct Grant {
        kind: BuffKind,
        #[serde(default)]
        strength: f32 [0.0, 1000.0],
        #[serde(default)]
        damage_fraction: f32 [0.0, 10.0],
        duration_s: f32 [0.0, MOST_SECONDS],
        #[serde(default = "certain")]
        chance: f32 [0.0, 1.0],
    }
}

fn certain() -> f32 {
    1.0
}

#[derive(
    Clone, Copy, Debug, Deserialize, Serialize, PartialEq, strum::IntoStaticStr, strum::VariantNames,
)]
pub enum EffectRequirement {
    AnyDamage,
    /// A cost, spent only if every requirement passes.
    Energy(f32),
    /// Likewise.
    Combo(u32),
    TargetHasBuff(BuffKind),
    TargetPoised,
    BehindTarget,
    TargetGuarding,
    /// A fraction of full health.
    TargetHealthBelow(f32),
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub enum Modification {
    /// Full strength up to `from_m`, falling in a line to `least` at `to_m`.
    RangeWeakening { from_m: f32, to_m: f32, least: f32 },
}

impl Modification {
    pub(super) fn strength(self, distance_m: f32) -> f32 {
        let Self::RangeWeakening { from_m, to_m, least } = self;
        lerp(1.0, least, ((distance_m - from_m) / (to_m - from_m).max(f32::EPSILON)).clamp(0.0, 1.0))
    }
}

/// What an effect means for the one whom it reaches.
#[derive(PartialEq)]
enum Bearing {
    Harms,
    Helps,
    /// It acts on the attacker, or on a meter.
    Neither,
}

impl Effect {
    fn bearing(&self) -> Bearing {
        let harms_if = |is_harm| if is_harm { Bearing::Harms } else { Bearing::Helps };
        match *self {
            Self::Heal(amount) | Self::Energy(amount) => harms_if(amount < 0.0),
            Self::Buff(Grant { kind, .. }) | Self::RefreshBuff { kind, .. } => harms_if(kind.is_debuff()),
            Self::Revive(_) => Bearing::Helps,
            Self::SelfBuff(_)
            | Self::EnergyReward(_)
            | Self::Lifesteal(_)
            | Self::Combo(_)
            | Self::Meter(..) => Bearing::Neither,
            Self::Knockback(_)
            | Self::Poise(_)
            | Self::AdditionalDamage(_)
            | Self::Transform { .. }
            | Self::DebuffsVulnerable(_)
            | Self::Charm { .. }
            | Self::Dominate { .. }
            | Self::Banish { .. }
            | Self::Stun(_)
            | Self::Kill
            | Self::Use(_) => Bearing::Harms,
        }
    }

    pub fn is_help(&self) -> bool {
        self.bearing() == Bearing::Helps
    }

    pub fn sway(&self) -> Option<Sway> {
        match self {
            Self::Charm { .. } => Some(Sway::Charmed),
            Self::Dominate { .. } => Some(Sway::Dominated),
            Self::Banish { .. } => Some(Sway::Banished),
            _ => None,
        }
    }
}

impl Checked for Effect {
    fn check(&self) -> Check {
        match self {
            Self::Heal(amount) | Self::Energy(amount) => amount.within(-MOST_AMOUNT, MOST_AMOUNT),
            Self::EnergyReward(amount) | Self::Poise(amount) => amount.within(0.0, MOST_AMOUNT),
            Self::Buff(grant) | Self::SelfBuff(grant) => grant.check(),
            Self::Knockback(points) => points.within(-30.0, 30.0),
            Self::Lifesteal(share) | Self::AdditionalDamage(share) | Self::DebuffsVulnerable(share) => {
                share.within(0.0, 10.0)
            }
            Self::Combo(count) => count.within(0.0, 1000.0),

            Self::Meter(_, change) => change.within(-1e6, 1e6).map_err(|fault| fault.inside(&1)),
            Self::Stun(seconds) => seconds.within(0.0, MOST_SECONDS),
            Self::Revive(share) => share.within(0.001, 1.0),
            Self::Kill | Self::Use(_) => Ok(()),
            Self::RefreshBuff { chance, .. } => {
                chance.within(0.0, 1.0).map_err(|fault| fault.inside("chance"))
            }
            Self::Transform { duration_s, .. }
            | Self::Charm { duration_s }
            | Self::Dominate { duration_s }
            | Self::Banish { duration_s } => {
                duration_s.within(0.0, MOST_SECONDS).map_err(|fault| fault.inside("duration_s"))
            }
        }
    }
}

impl Checked for EffectRequirement {
    fn check(&self) -> Check {
        match self {
            Self::Energy(cost) => cost.within(0.0, MOST_AMOUNT),
            Self::TargetHealthBelow(share) => share.within(0.0, 1.0),
            _ => Ok(()),
        }
    }
}

impl Checked for Modification {
    fn check(&self) -> Check {
        let Self::RangeWeakening { from_m, to_m, least } = self;
        from_m.within(0.0, 1000.0).map_err(|fault| fault.inside("from_m"))?;
        to_m.within(*from_m, 1000.0).map_err(|fault| fault.inside("to_m"))?;
        least.within(0.0, 1.0).map_err(|fault| fault.inside("least"))
    }
}
