//! Everything that a fighter can be told to do.

use glam::Vec2;
use strum::{IntoStaticStr, VariantNames};

use crate::basics::{FighterId, Name};
use crate::melee::{Footwork, Guard, Move, Trigger, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    At(FighterId),
    /// The next enemy nearby, in the order of the roster.
    Next,
    Off,
}

/// Each variant's name is the verb that a script spells it with.
#[derive(Clone, Debug, IntoStaticStr, VariantNames, PartialEq)]
#[strum(serialize_all = "snake_case")]
pub enum Intent {
    Move(Footwork),
    Strike,
    /// Any attack of the catalog, to the side that the feet are going.
    Attack(Name),
    Guard(Option<Guard>),
    Parry,
    Beat,
    Dodge,
    Target(Aim),
    Turn(Turn),
    Bash,
    Tilt,
    Square,
    Press,
    Wind,
    Displace,
    Withdraw,
    Pommel,
    Grapple,
    Stab,
    Absorb,
    Escape,
    Use {
        ability: Name,
        at: Option<Vec2>,
    },
    Pickup,
    Pvp(bool),
    Consent(FighterId),
}

impl Intent {
    /// What sets a move off, once the feet have picked it.
    pub fn trigger(choice: &Move) -> Self {
        match choice.trigger {
            Trigger::Strike(_) => Self::Strike,
            Trigger::Bash => Self::Bash,
            Trigger::Name => Self::Attack(choice.attack.name.clone()),
        }
    }

    /// A move, made with a tapped step.
    pub fn making(choice: &Move) -> [Self; 3] {
        [Self::Move(choice.footwork), Self::trigger(choice), Self::Move(Footwork::Stop)]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub by: FighterId,
    pub intent: Intent,
}
