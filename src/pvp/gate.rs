//! The gate's verdict.

use super::{PvpTuning, Standing};
use crate::arena::Policy;
use crate::basics::FighterId;
use crate::resolution::{Denial, GateVerdict};

/// What the gate knows of a player on this tick.
#[derive(Clone, Copy, Debug)]
pub struct Player<'a> {
    pub id: FighterId,
    pub level: u32,
    pub policy: Policy,
    pub standing: &'a Standing,
}

/// The stricter of the two players' zones applies, and the first rule that matches denies.
pub fn verdict(attacker: Player<'_>, target: Player<'_>, tuning: &PvpTuning) -> GateVerdict {
    let policy = attacker.policy.max(target.policy);
    let both_consent = attacker.standing.consents_to(target.id) && target.standing.consents_to(attacker.id);
    let denial = if policy == Policy::Safe {
        Denial::PvpForbiddenInZone
    } else if attacker.standing.suspended_left > 0 || attacker.level < tuning.min_level {
        Denial::AttackerPvpNotEligible
    } else if target.standing.protected_left > 0 || target.level < tuning.min_level {
        Denial::TargetPvpNotEligible
    } else if policy == Policy::Consent && !both_consent {
        Denial::PvpConsentRequired
    } else if policy == Policy::Flagged && !(attacker.standing.flagged && target.standing.flagged) {
        Denial::PvpFlagMismatch
    } else {
        return GateVerdict::Allowed;
    };
    GateVerdict::Denied(denial)
}
