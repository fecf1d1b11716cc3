//! An attack that is made over and over, with no rest, takes longer to recover from.

use super::Attack;
use crate::basics::Name;
use crate::basics::units::{Tick, ticks};

/// The run of one attack that a fencer is in.
#[derive(Clone, Debug, Default)]
pub(super) struct Streak {
    attack: Option<Name>,
    pub count: u32,
    pub rest_left: Tick,
}

impl Streak {
    /// Counts an attack that is beginning, and returns the ticks that its follow-through gains.
    pub fn extend(&mut self, attack: &Attack) -> Tick {
        let Some(fatigue) = attack.numbers.fatigue else { return 0 };
        let goes_on = self.rest_left > 0 && self.attack.as_ref() == Some(&attack.name);
        let count = if goes_on { self.count + 1 } else { 1 };
        *self = Self { attack: Some(attack.name.clone()), count, rest_left: ticks(fatigue.rest_s) };
        if count > fatigue.after { ticks(fatigue.follow_s) } else { 0 }
    }
}
