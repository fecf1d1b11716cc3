//! Says why a blow that landed was weak.

use std::fmt;

use crate::basics::FighterId;
use crate::bout::Bout;
use crate::fight::{Happening, Logged, Means};
use crate::reach::STRONG;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weakness {
    is_cramped: bool,
    /// Of the best that the attack can do.
    share: f32,
}

impl fmt::Display for Weakness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "too {}: {:.0}%", if self.is_cramped { "close" } else { "far" }, 100.0 * self.share)
    }
}

/// If this is the pupil's wound of the tick just played, and the distance weakened it.
pub fn review_hit(logged: &Logged, bout: &Bout, pupil: FighterId) -> Option<Weakness> {
    let is_own =
        matches!(logged.happening, Happening::Hit { by, attack: Means::Attack(_), .. } if by == pupil);
    // A blow that has met a guard was weakened by that.
    let swing = bout.fight().fighter(pupil).fencer.swing().filter(|swing| is_own && !swing.is_checked())?;
    let landing = swing.landing?;
    let share = bout.gauge(pupil).reach(&swing.attack)?.share_of(landing.quality);
    (share < STRONG).then_some(Weakness { is_cramped: landing.is_cramped, share })
}
