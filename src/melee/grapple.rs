//! The grapple: one fighter holds another, to stab or absorb it before it can break free.
//!
//! This is a rule and not a contact. The solver only keeps the two bodies together.

use strum::{Display, IntoStaticStr, VariantNames};

use super::{Cause, Fencer, Footwork, MeleeTuning, Refusal};
use crate::basics::FighterId;
use crate::basics::quirks::Quirk;
use crate::basics::units::{Tick, progress, ticks};
use crate::physics::{Legs, World};
use crate::resolution::{Combatant, Stat};

/// How an absorption was reached. The first that applies is the one recorded.
#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Context {
    Outnumbered,
    Disarmed,
    Displaced,
    FairStagger,
    FromBind,
    /// By an attack that seizes.
    Grabbed,
    /// Staggered from behind, or by a third fighter.
    Ambush,
}

#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum GrappleEnd {
    Escaped,
    Released,
    Absorbed,
    /// The holder was staggered, or one of the two is gone.
    Broken,
}

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum GrappleAction {
    Stab,
    Absorb,
}

/// What a tick of a grapple came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrappleOutcome {
    Done(GrappleAction),
    Over(GrappleEnd),
}

impl Fencer {
    /// Why it can be seized without a bind, if it can.
    pub fn openness(&self, is_staggered: bool, tuning: &MeleeTuning) -> Option<Context> {
        match self.recovery().map(|recovery| recovery.cause) {
            _ if self.is_wary() || self.is_unshakeable(tuning) => None,
            _ if self.armament.is_none() => Some(Context::Disarmed),
            Some(Cause::Displaced) => Some(Context::Displaced),
            _ if is_staggered => Some(Context::FairStagger),
            Some(Cause::ThrownOpen) if !tuning.quirks.has(Quirk::ThrownOpenCannotBeSeized) => {
                Some(Context::FairStagger)
            }
            _ => None,
        }
    }

    /// Whether it escaped too lately to be seized again.
    pub fn is_wary(&self) -> bool {
        self.wary_left > 0
    }

    pub fn break_free(&mut self, tuning: &MeleeTuning) {
        self.wary_left = ticks(tuning.grapple.regrab_s);
    }
}

#[derive(Clone, Debug)]
pub struct Grapple {
    pub holder: FighterId,
    pub held: FighterId,
    pub context: Context,
    pub elapsed: Tick,
    pub action: Option<GrappleAction>,
    action_elapsed: Tick,
    /// The held fighter is free at 1.
    pub struggle: f32,
    rest_left: Tick,
}

impl Grapple {
    pub(super) fn new(holder: FighterId, held: FighterId, context: Context) -> Self {
        Self {
            holder,
            held,
            context,
            elapsed: 0,
            action: None,
            action_elapsed: 0,
            struggle: 0.0,
            rest_left: 0,
        }
    }

    pub fn involves(&self, id: FighterId) -> bool {
        self.holder == id || self.held == id
    }

    pub fn begin(&mut self, action: GrappleAction) -> Result<(), Refusal> {
        if self.action.is_some() {
            return Err(Refusal::Busy);
        }
        (self.action, self.action_elapsed) = (Some(action), 0);
        Ok(())
    }

    /// One attempt to escape, which counts for less when wounded. The caller takes its energy.
    pub fn heave(
        &mut self,
        held: &Combatant,
        holder: &Combatant,
        tuning: &MeleeTuning,
    ) -> Result<(), Refusal> {
        if held.poise.is_staggered() {
            return Err(Refusal::Staggered);
        }
        if held.energy < tuning.grapple.escape_energy {
            return Err(Refusal::NoEnergy);
        }
        if self.rest_left > 0 {
            return Err(Refusal::Busy);
        }
        let wholeness = f32::midpoint(1.0, held.health / held.stats[Stat::Health]);
        let vigour = wholeness * held.stats[Stat::Strength] / holder.stats[Stat::Strength];
        self.struggle += tuning.grapple.escape_effort * vigour;
        self.rest_left = ticks(tuning.grapple.escape_interval_s);
        Ok(())
    }

    /// Draws the two together, face to face, until their centres are `touching_m` apart.
    pub fn steer(&self, touching_m: f32, world: &mut World, tuning: &MeleeTuning) {
        const PULL_PER_S: f32 = 8.0;
        const FASTEST_FROM_M: f32 = 0.3;
        for [own, other] in [[self.holder, self.held], [self.held, self.holder]] {
            let offset = world.bodies()[other.0].position - world.bodies()[own.0].position;
            let (facing, distance_m) = offset.normalize_and_length();
            let velocity = facing * PULL_PER_S * (distance_m - touching_m).min(FASTEST_FROM_M);
            world.body_mut(own.0).legs =
                Legs { velocity, facing, turn_rad_s: tuning.footwork.locked_turn_rad_s };
        }
    }

    pub fn action_progress(&self, tuning: &MeleeTuning) -> f32 {
        match self.action {
            Some(GrappleAction::Stab) => progress(self.action_elapsed, ticks(tuning.grapple.stab_s)),
            Some(GrappleAction::Absorb) => progress(self.action_elapsed, ticks(tuning.grapple.absorb_s)),
            None => 0.0,
        }
    }

    /// Lets a tick pass, given the holder's step.
    pub fn advance(&mut self, footwork: Footwork, tuning: &MeleeTuning) -> Option<GrappleOutcome> {
        self.elapsed += 1;
        self.action_elapsed += 1;
        self.rest_left = self.rest_left.saturating_sub(1);
        let has_lapsed = self.action.is_none() && self.elapsed >= ticks(tuning.grapple.longest_s);
        if self.action_progress(tuning) >= 1.0 {
            self.action.take().map(GrappleOutcome::Done)
        } else if self.struggle >= 1.0 {
            Some(GrappleOutcome::Over(GrappleEnd::Escaped))
        } else {
            (has_lapsed || footwork.is_back()).then_some(GrappleOutcome::Over(GrappleEnd::Released))
        }
    }
}
