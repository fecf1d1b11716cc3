//! An attack that is made over and over, with no rest, takes longer to recover from.

use super::{Attack, MeleeTuning};
use crate::basics::Name;
use crate::basics::digest::Digest;
use crate::basics::quirks::Quirk;
use crate::basics::units::{Tick, ticks};

/// A run of one attack.
#[derive(Clone, Debug)]
struct Streak {
    attack: Name,
    count: u32,
    rest_left: Tick,
}

/// The runs that a fencer is in: one for each attack that tires it.
#[derive(Clone, Debug, Default)]
pub(super) struct Streaks(Vec<Streak>);

impl Streaks {
    /// Counts an attack that is beginning, and returns the ticks that its follow-through gains.
    pub fn extend(&mut self, attack: &Attack, tuning: &MeleeTuning) -> Tick {
        let Some(fatigue) = attack.numbers.fatigue else { return 0 };
        let own = self.0.extract_if(.., |streak| streak.attack == attack.name).next();
        let count = own.map_or(1, |streak| streak.count + 1);
        if tuning.quirks.has(Quirk::FatigueKeepsOneStreak) {
            self.0.clear();
        }
        let streak = Streak { attack: attack.name.clone(), count, rest_left: ticks(fatigue.rest_s) };
        self.0.extend((streak.rest_left > 0).then_some(streak));
        if count > fatigue.after { ticks(fatigue.follow_s) } else { 0 }
    }

    pub fn advance(&mut self) {
        self.0.retain_mut(|streak| {
            streak.rest_left -= 1;
            streak.rest_left > 0
        });
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.counts(self.0.iter().flat_map(|streak| [streak.count, streak.rest_left]));
    }
}
