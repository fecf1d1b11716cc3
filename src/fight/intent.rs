//! Everything that a fighter can be told to do.

use glam::Vec2;
use strum::{IntoStaticStr, VariantNames};

use crate::basics::{FighterId, Name};
use crate::melee::{Button, Exit, Footwork, Guard, Pick, Prompt, Request, Turn};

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
    Heavy,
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
    /// Lets go of any hold.
    Release,
}

impl From<Button> for Intent {
    fn from(button: Button) -> Self {
        match button {
            Button::Strike => Self::Strike,
            Button::Heavy => Self::Heavy,
            Button::Dodge => Self::Dodge,
            Button::Parry => Self::Parry,
        }
    }
}

impl From<Exit> for Intent {
    fn from(exit: Exit) -> Self {
        match exit {
            Exit::Wind => Self::Wind,
            Exit::Displace => Self::Displace,
            Exit::Withdraw => Self::Withdraw,
            Exit::Pommel => Self::Pommel,
            Exit::Grapple => Self::Grapple,
        }
    }
}

impl From<Request> for Intent {
    fn from(request: Request) -> Self {
        match request {
            Request::Button(button) => button.into(),
            Request::Named(name) => Self::Attack(name),

            Request::Use(ability) => Self::Use { ability, at: None },
        }
    }
}

impl Intent {
    /// Those that are spelt with one word.
    #[rustfmt::skip]
    pub const BARE: [Self; 19] = [
        Self::Strike, Self::Heavy, Self::Parry, Self::Beat, Self::Dodge, Self::Bash, Self::Tilt, Self::Square,
        Self::Press, Self::Wind, Self::Displace, Self::Withdraw, Self::Pommel, Self::Grapple, Self::Stab,
        Self::Absorb, Self::Escape, Self::Pickup, Self::Release,
    ];

    /// The use of an ability, unless it is aimed at a point that no arena has.
    pub fn using(ability: Name, at: Option<Vec2>) -> Result<Self, String> {
        const FURTHEST_M: f32 = 10_000.0;
        if at.is_none_or(|at| at.abs().cmple(Vec2::splat(FURTHEST_M)).all()) {
            Ok(Self::Use { ability, at })
        } else {
            Err(format!("this point is out of range: X and Y are within {FURTHEST_M} m"))
        }
    }

    /// What it asks of a fencer, if it is something that a link can lead to.
    pub fn request(&self) -> Option<Request> {
        Some(Request::Button(match self {
            Self::Strike => Button::Strike,
            Self::Heavy => Button::Heavy,
            Self::Dodge => Button::Dodge,
            Self::Parry | Self::Beat => Button::Parry,
            Self::Attack(name) => return Some(Request::Named(name.clone())),
            Self::Use { ability, .. } => return Some(Request::Use(ability.clone())),
            _ => return None,
        }))
    }

    /// Whether it goes on beside whatever else a fighter is doing.
    pub fn is_passive(&self) -> bool {
        use Intent::{Consent, Guard, Move, Pvp, Release, Square, Target, Tilt, Turn};
        matches!(
            self,
            Move(_) | Turn(_) | Target(_) | Guard(None) | Tilt | Square | Pvp(_) | Consent(_) | Release
        )
    }

    /// What sets a move off, once the feet have picked it.
    pub fn prompting(choice: &Pick) -> Self {
        match choice.prompt {
            Prompt::Button(button, _) => button.into(),
            Prompt::Bash => Self::Bash,
            Prompt::Name => Self::Attack(choice.attack.name.clone()),
        }
    }

    /// A move, made with a tapped step and not held.
    pub fn making_at_once(choice: &Pick) -> impl Iterator<Item = Self> + use<> {
        let release = (choice.attack.numbers.hold_s > 0.0).then(|| Self::prompting(choice));
        Self::making(choice).into_iter().chain(release)
    }

    /// A move, made with a tapped step.
    pub fn making(choice: &Pick) -> [Self; 3] {
        [Self::Move(choice.footwork), Self::prompting(choice), Self::Move(Footwork::Stop)]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub by: FighterId,
    pub intent: Intent,
}
