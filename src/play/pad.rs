//! What one person holds on one tick.

use serde::{Deserialize, Serialize};

use super::Command;
use crate::melee::{Footwork, Guard, Turn};

/// A set of the commands up to [`Command::Pause`].
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
pub struct Buttons(pub u64);

/// It says how things stand and not what has changed, so the last one is a fair guess at the next.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
pub struct Pad {
    pub moves: Footwork,
    /// The step that picks an attack. A tap goes on picking after it has stopped moving.
    pub picks: Footwork,
    pub guard: Option<Guard>,
    pub turn: Turn,
    pub down: Buttons,
    /// Each press flips its button here. So a press counts even if it is over within the tick, or
    /// if the key was never seen to come up.
    pub flips: Buttons,
}

impl Buttons {
    fn bit(command: Command) -> u64 {
        1_u64.checked_shl(command as u32).unwrap_or(0)
    }

    pub fn has(self, command: Command) -> bool {
        self.0 & Self::bit(command) != 0
    }

    pub fn set(&mut self, command: Command, is_in: bool) {
        self.0 = if is_in { self.0 | Self::bit(command) } else { self.0 & !Self::bit(command) };
    }
}

impl Pad {
    pub fn press(&mut self, command: Command) {
        self.flips.0 ^= Buttons::bit(command);
        self.down.set(command, true);
    }

    pub fn pressed_since(self, earlier: Self) -> Buttons {
        Buttons(self.flips.0 ^ earlier.flips.0)
    }
}
