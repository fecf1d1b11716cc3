//! Everything that a person can ask for, by the names that key maps use.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use crate::melee::{Exit, Footwork, Guard};

#[derive(Clone, Copy, Debug, Deserialize, Serialize, Display, EnumIter, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub enum Command {
    Forward, Back, Left, Right, ForwardLeft, ForwardRight, BackLeft, BackRight, Stand, Strike, Heavy,
    GuardHigh, GuardLow, GuardLeft, GuardRight, GuardOff, Parry, Beat, Dodge, Bash, Tilt, Grab,
    NextTarget, Lock, TurnLeft, TurnRight,
    Ability1, Ability2, Ability3, Ability4, Ability5, Ability6, Ability7, Ability8, Ability9,
    Flag, Consent,
    Wind, Displace, Withdraw, Pommel, Grapple,
    Stab, Absorb, Escape,
    Pause, Restart, Slower, Faster, TickForward, TickBack, NextContact, PreviousContact,
    SeekForward, SeekBack, SeekStart, SeekEnd, TakeOver, SaveRecording, SaveTest,
    Punishes, SavePosition, Positions, LastPosition,
    Receipt, Panels, Contacts, Drills, Arenas, ZoomIn, ZoomOut, Overview, RosterDown, RosterUp,
    Help, Tutorial, Suspend, Quit,
}

/// When a command applies.
#[derive(Clone, Copy, Debug, Serialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum KeyContext {
    Fighting,
    Bind,
    Grapple,
    Always,
}

impl Command {
    pub const STEPS: [(Self, Footwork); 9] = [
        (Self::ForwardLeft, Footwork::ForwardLeft),
        (Self::Forward, Footwork::Forward),
        (Self::ForwardRight, Footwork::ForwardRight),
        (Self::Left, Footwork::Left),
        (Self::Stand, Footwork::Stop),
        (Self::Right, Footwork::Right),
        (Self::BackLeft, Footwork::BackLeft),
        (Self::Back, Footwork::Back),
        (Self::BackRight, Footwork::BackRight),
    ];
    pub const GUARDS: [(Self, Guard); 4] = [
        (Self::GuardHigh, Guard::High),
        (Self::GuardLeft, Guard::Left),
        (Self::GuardLow, Guard::Low),
        (Self::GuardRight, Guard::Right),
    ];
    pub const EXITS: [(Self, Exit); 5] = [
        (Self::Wind, Exit::Wind),
        (Self::Displace, Exit::Displace),
        (Self::Withdraw, Exit::Withdraw),
        (Self::Pommel, Exit::Pommel),
        (Self::Grapple, Exit::Grapple),
    ];

    pub fn abilities() -> impl Iterator<Item = Self> {
        Self::iter().filter(|command| (Self::Ability1..=Self::Ability9).contains(command))
    }

    pub fn context(self) -> KeyContext {
        match self {
            _ if self < Self::Wind => KeyContext::Fighting,
            _ if self < Self::Stab => KeyContext::Bind,
            _ if self < Self::Pause => KeyContext::Grapple,
            _ => KeyContext::Always,
        }
    }

    pub fn footwork(self) -> Option<Footwork> {
        Self::STEPS.iter().find(|(command, _)| *command == self).map(|&(_, footwork)| footwork)
    }

    pub fn guard(self) -> Option<Guard> {
        Self::GUARDS.iter().find(|(command, _)| *command == self).map(|&(_, guard)| guard)
    }

    /// Whether a key that is held down goes on giving it. Any other happens once a press.
    #[rustfmt::skip]
    pub fn repeats(self) -> bool {
        self.footwork().is_some() || self.guard().is_some() || matches!(
            self,
            Self::TurnLeft | Self::TurnRight | Self::Slower | Self::Faster | Self::TickForward | Self::TickBack
                | Self::NextContact | Self::PreviousContact | Self::SeekForward | Self::SeekBack
                | Self::ZoomIn | Self::ZoomOut | Self::RosterDown | Self::RosterUp
        )
    }

    /// Footwork goes on in a bind and in a grapple, so their keys can't be its keys.
    pub fn clashes_with(self, other: Self) -> bool {
        let is_everywhere =
            |command: Self| command.context() == KeyContext::Always || command.footwork().is_some();
        self.context() == other.context() || is_everywhere(self) || is_everywhere(other)
    }
}
