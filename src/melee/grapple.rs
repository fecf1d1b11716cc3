//! The grapple: one fighter holds another, to stab or absorb it before it can break free.
//!
//! This is a rule and not a contact. The solver only keeps the two bodies together.

use strum::{Display, IntoStaticStr, VariantNames};

use super::{MeleeTuning, Refusal};
use crate::basics::FighterId;
use crate::basics::units::{Tick, progress, ticks};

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
pub enum Deed {
    Stab,
    Absorb,
}

#[derive(Clone, Debug)]
pub struct Grapple {
    pub holder: FighterId,
    pub held: FighterId,
    pub context: Context,
    pub elapsed: Tick,
    pub deed: Option<Deed>,
    deed_elapsed: Tick,
    /// The held fighter is free at 1.
    pub struggle: f32,
    rest_left: Tick,
}

impl Grapple {
    pub fn new(holder: FighterId, held: FighterId, context: Context) -> Self {
        Self { holder, held, context, elapsed: 0, deed: None, deed_elapsed: 0, struggle: 0.0, rest_left: 0 }
    }

    pub fn involves(&self, id: FighterId) -> bool {
        self.holder == id || self.held == id
    }

    pub fn begin(&mut self, deed: Deed) -> Result<(), Refusal> {
        if self.deed.is_some() {
            return Err(Refusal::Busy);
        }
        (self.deed, self.deed_elapsed) = (Some(deed), 0);
        Ok(())
    }

    /// One heave. `vigour` is the held fighter's strength against the holder's, less its wounds.
    pub fn heave(&mut self, vigour: f32, tuning: &MeleeTuning) -> Result<(), Refusal> {
        if self.rest_left > 0 {
            return Err(Refusal::Busy);
        }
        self.struggle += tuning.grapple.escape_effort * vigour;
        self.rest_left = ticks(tuning.grapple.escape_interval_s);
        Ok(())
    }

    pub fn deed_progress(&self, tuning: &MeleeTuning) -> f32 {
        match self.deed {
            Some(Deed::Stab) => progress(self.deed_elapsed, ticks(tuning.grapple.stab_s)),
            Some(Deed::Absorb) => progress(self.deed_elapsed, ticks(tuning.grapple.absorb_s)),
            None => 0.0,
        }
    }

    /// Lets a tick pass, and returns the deed that it completed.
    pub fn advance(&mut self, tuning: &MeleeTuning) -> Option<Deed> {
        self.elapsed += 1;
        self.deed_elapsed += 1;
        self.rest_left = self.rest_left.saturating_sub(1);
        if self.deed_progress(tuning) >= 1.0 { self.deed.take() } else { None }
    }

    /// How the hold ends by itself, if it does now.
    pub fn lapse(&self, tuning: &MeleeTuning) -> Option<GrappleEnd> {
        if self.struggle >= 1.0 {
            Some(GrappleEnd::Escaped)
        } else {
            (self.deed.is_none() && self.elapsed >= ticks(tuning.grapple.longest_s))
                .then_some(GrappleEnd::Released)
        }
    }
}
