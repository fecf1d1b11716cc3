//! The record of one blow: each stage's inputs and result.

use strum::{Display, IntoStaticStr, VariantNames};

use super::damage::{Damage, KindEffect};
use super::effect::EffectRequirement;
use super::poise::Shock;
use super::precision::Precision;
use super::rolls::{Roll, SavingThrow, ToHit};
use super::{Blow, Change, Effect};

/// Why one player may not harm another.
#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Denial {
    PvpForbiddenInZone,
    AttackerPvpNotEligible,
    TargetPvpNotEligible,
    PvpConsentRequired,
    PvpFlagMismatch,
}

/// The PvP gate's answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GateVerdict {
    /// At least one of the two is not a player.
    #[default]
    NotAsked,
    Allowed,
    Denied(Denial),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wound {
    pub precision: Precision,
    pub damage: Damage,
    pub kind: KindEffect,
    pub shock: Shock,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Denied(Denial),
    Dodged,
    Deflected,
    /// With the share of its damage that got through.
    Blocked(Damage),
    Missed,
    Hit(Wound),
    /// It was no blow, but a window's or a trigger's effects.
    Worked,
    /// The blow had nothing hostile in it.
    Helped,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectResult {
    Unmet(EffectRequirement),
    Applied(f32),
    /// It has no amount.
    Done,
    /// Its `when` didn't hold.
    Barred,
    /// A push or a stun, by one who is in armor.
    Withstood,
    Rolled {
        roll: Roll,
        amount: f32,
    },
    Thrown {
        throw: SavingThrow,
        roll: Roll,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct EffectLine {
    pub effect: Effect,
    /// What its modifications left of it.
    pub strength: f32,
    pub result: EffectResult,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    pub attacker: Vec<Change>,
    pub target: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    pub blow: Blow,
    /// Degrees from directly behind the target.
    pub angle_deg: f32,
    pub verdict: GateVerdict,
    /// Absent if the blow ended earlier, or is of a source that doesn't roll.
    pub to_hit: Option<ToHit>,
    pub outcome: Outcome,
    pub effects: Vec<EffectLine>,
    pub changes: Changes,
}

impl Receipt {
    pub fn wound(&self) -> Option<&Wound> {
        match &self.outcome {
            Outcome::Hit(wound) => Some(wound),
            _ => None,
        }
    }

    /// The net change to the target's health, from every stage.
    pub fn health_change(&self) -> f32 {
        let amount = |change: &Change| if let Change::Health(amount) = change { *amount } else { 0.0 };
        self.changes.target.iter().map(amount).sum()
    }

    /// How many random numbers the blow drew.
    #[cfg(test)]
    pub fn draws(&self) -> usize {
        let effects = self.effects.iter().filter_map(|line| match line.result {
            EffectResult::Rolled { roll, .. } | EffectResult::Thrown { roll, .. } => Some(roll),
            _ => None,
        });
        let crit = self.wound().and_then(|wound| wound.precision.crit_roll);
        effects
            .chain(self.to_hit.map(|to_hit| to_hit.roll))
            .chain(crit)
            .filter(|roll| roll.drawn.is_some())
            .count()
    }
}
