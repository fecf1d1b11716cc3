//! Movesets: which step picks which attack.

use std::collections::BTreeMap;

use serde::Deserialize;
use strum::{Display, EnumIter};

use super::{Attack, Footwork, Guard, MeleeTuning, Side};
use crate::basics::Name;
use crate::basics::settings::{Check, settings};

/// What the feet are doing at a strike. Tools list a moveset in this order.
#[derive(Clone, Copy, Debug, Deserialize, Display, EnumIter, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Slot {
    ForwardNear,
    Side,
    ForwardSide,
    Back,
    Still,
    ForwardSideLow,
    ForwardFar,
}

impl Slot {
    pub fn of(footwork: Footwork, guard: Option<Guard>, is_near: bool) -> Self {
        match footwork {
            Footwork::Stop => Self::Still,
            Footwork::Forward if is_near => Self::ForwardNear,
            Footwork::Forward => Self::ForwardFar,
            Footwork::Left | Footwork::Right => Self::Side,
            Footwork::ForwardLeft | Footwork::ForwardRight if guard == Some(Guard::Low) => {
                Self::ForwardSideLow
            }
            Footwork::ForwardLeft | Footwork::ForwardRight => Self::ForwardSide,
            Footwork::Back | Footwork::BackLeft | Footwork::BackRight => Self::Back,
        }
    }

    /// The steps that fill it, leaving out those back and to a side.
    fn steps(self) -> &'static [Footwork] {
        match self {
            Self::Still => &[Footwork::Stop],
            Self::ForwardNear | Self::ForwardFar => &[Footwork::Forward],
            Self::Side => &[Footwork::Left, Footwork::Right],
            Self::ForwardSide | Self::ForwardSideLow => &[Footwork::ForwardLeft, Footwork::ForwardRight],
            Self::Back => &[Footwork::Back],
        }
    }
}

settings! {
    #[derive(Default)]
    pub struct Moveset {
        #[serde(default)]
        about: String,
        strike: BTreeMap<Slot, Name>,
    }
}

/// How an attack is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Strike(Slot),
    Bash,
    /// Only by its name.
    Name,
}

/// An attack, and the way to make it.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub attack: Attack,
    pub trigger: Trigger,
    pub footwork: Footwork,
}

impl Move {
    pub fn named(attack: Attack) -> Self {
        let footwork = match attack.side {
            Some(Side::Left) => Footwork::Left,
            Some(Side::Right) => Footwork::Right,
            None => Footwork::Stop,
        };
        Self { attack, trigger: Trigger::Name, footwork }
    }

    pub fn slot(&self) -> Option<Slot> {
        match self.trigger {
            Trigger::Strike(slot) => Some(slot),
            Trigger::Bash | Trigger::Name => None,
        }
    }

    /// The guard that it has to be made from.
    pub fn guard(&self) -> Option<Guard> {
        (self.slot() == Some(Slot::ForwardSideLow)).then_some(Guard::Low)
    }
}

impl Moveset {
    pub fn check_references(&self, tuning: &MeleeTuning) -> Check {
        self.strike.iter().try_for_each(|(slot, name)| {
            tuning.check_attack(name).map_err(|fault| fault.inside(slot).inside("strike"))
        })
    }

    /// With nothing of its own, the low guard's step makes the ordinary one's attack.
    pub fn name_in(&self, slot: Slot) -> Option<&Name> {
        let stand_in = || self.strike.get(&Slot::ForwardSide).filter(|_| slot == Slot::ForwardSideLow);
        self.strike.get(&slot).or_else(stand_in)
    }

    /// Every attack that footwork can pick, to each of its sides.
    pub fn moves<'a>(&'a self, tuning: &'a MeleeTuning) -> impl Iterator<Item = Move> + 'a {
        self.strike.iter().flat_map(move |(&slot, name)| {
            slot.steps().iter().filter_map(move |&footwork| {
                let attack = tuning.attack(name, footwork.side())?;
                Some(Move { attack, trigger: Trigger::Strike(slot), footwork })
            })
        })
    }

    /// Its first cut that arrives on a line.
    pub fn on_line(&self, line: Guard, tuning: &MeleeTuning) -> Option<Move> {
        self.moves(tuning).find(|choice| choice.attack.line() == Some(line))
    }
}
