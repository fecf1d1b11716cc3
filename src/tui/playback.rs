//! How time is passing, for the panels that say so.

use crate::basics::units::Real;

#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent fact")]
pub struct PlaybackState {
    /// Whether the keyboard has a fighter.
    pub is_live: bool,
    /// Whether time is shared with another terminal.
    pub is_online: bool,
    /// Whether that terminal is still there.
    pub can_rematch: bool,
    pub is_paused: bool,
    /// Whether this tick has been played before.
    pub is_reviewing: bool,
    pub speed_percent: u32,
    /// The input mode's name.
    pub input: &'static str,
}

impl PlaybackState {
    /// None at the normal speed.
    pub fn speed(self) -> Option<String> {
        (self.speed_percent != 100).then(|| format!("{}x", self.speed_percent.real() / 100.0))
    }
}
