//! Everything that a fighter can be told to do.

use glam::Vec2;
use strum::{IntoStaticStr, VariantNames};

use crate::basics::{FighterId, Name};
use crate::melee::{Footwork, Guard, Turn};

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
    Use { ability: Name, at: Option<Vec2> },
    Pickup,
    Pvp(bool),
    Consent(FighterId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub by: FighterId,
    pub intent: Intent,
}
