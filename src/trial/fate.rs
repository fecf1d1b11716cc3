//! What comes of a blow that is under way, found by playing it out in a copy of the fight.

use super::run;
use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::fight::{Fight, Happening, Intent, Sequence, Timed};
use crate::melee::ClashOutcome;

/// From the worst for the defender to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Wounds,
    Stopped,
    /// Perfectly, or by a deflect.
    Parried,
    Misses,
}

impl Fate {
    /// The defender's `steps` count from now. Also gives how long the blow took to touch anything.
    /// It looks no further than `limit` ticks ahead.
    pub fn of(
        fight: &Fight,
        [attacker, defender]: [FighterId; 2],
        steps: &[Timed],
        limit: Tick,
    ) -> (Self, Option<Tick>) {
        let (start, mut fate, mut touched_in) = (fight.tick(), Self::Misses, None);
        let mut defence = Sequence { by: defender, steps: steps.into(), start, period: None };
        run(&mut fight.clone(), &mut [&mut defence], |fight| {
            for logged in fight.log() {
                let (pair, outcome) = match logged.happening {
                    // The dice may have saved it, but the defence did not.
                    Happening::Hit { by, to, .. } | Happening::Miss { by, to, .. } => {
                        ([by, to], Self::Wounds)
                    }
                    Happening::Clash { by, to, outcome: ClashOutcome::Perfect, .. }
                    | Happening::Deflected { by, to, .. } => ([by, to], Self::Parried),
                    Happening::Clash { by, to, .. } | Happening::Blocked { by, to, .. } => {
                        ([by, to], Self::Stopped)
                    }
                    _ => continue,
                };
                if pair == [attacker, defender] {
                    fate = fate.min(outcome);
                    touched_in.get_or_insert(logged.tick - start);
                }
            }
            let is_over = fight
                .fighter(attacker)
                .fencer
                .swing()
                .is_none_or(|swing| swing.is_spent(&fight.rules().melee));
            (is_over || fate == Self::Wounds || fight.tick() >= start.saturating_add(limit)).then_some(())
        });
        (fate, touched_in)
    }
}

/// Intents that all come so many ticks from now.
pub fn after(tick: Tick, intents: impl IntoIterator<Item = Intent>) -> Vec<Timed> {
    intents.into_iter().map(|intent| Timed { tick, intent }).collect()
}
