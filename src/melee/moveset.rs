//! Movesets: which step picks which attack.

use std::collections::BTreeMap;

use serde::Deserialize;
use strum::{Display, EnumIter};

use super::{Attack, Button, Footwork, Guard, MeleeTuning, Side};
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
    /// These three go before the others, when they apply and the moveset has them.
    Running,
    AfterDodge,
    Riposte,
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
            Self::Still | Self::AfterDodge | Self::Riposte => &[Footwork::Stop],
            Self::ForwardNear | Self::ForwardFar | Self::Running => &[Footwork::Forward],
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
        #[serde(default)]
        close_range_m: Option<f32> [0.0, 5.0],
        #[serde(default)]
        strike: BTreeMap<Slot, Name>,
        #[serde(default)]
        heavy: BTreeMap<Slot, Name>,
    }
}

/// How an attack is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Button(Button, Slot),
    Bash,
    /// Only by its name.
    Name,
}

/// An attack, and the way to make it.
#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub attack: Attack,
    pub prompt: Prompt,
    pub footwork: Footwork,
}

impl Pick {
    pub fn named(attack: Attack) -> Self {
        let footwork = match attack.side {
            Some(Side::Left) => Footwork::Left,
            Some(Side::Right) => Footwork::Right,
            None => Footwork::Stop,
        };
        Self { attack, prompt: Prompt::Name, footwork }
    }

    pub fn slot(&self) -> Option<Slot> {
        match self.prompt {
            Prompt::Button(_, slot) => Some(slot),
            Prompt::Bash | Prompt::Name => None,
        }
    }

    pub fn button(&self) -> Option<Button> {
        if let Prompt::Button(button, _) = self.prompt { Some(button) } else { None }
    }

    /// The guard that it has to be made from.
    pub fn guard(&self) -> Option<Guard> {
        (self.slot() == Some(Slot::ForwardSideLow)).then_some(Guard::Low)
    }
}

impl Moveset {
    fn entries(&self) -> impl Iterator<Item = (Button, Slot, &Name)> {
        let tables = [(Button::Strike, &self.strike), (Button::Heavy, &self.heavy)];
        tables
            .into_iter()
            .flat_map(|(button, table)| table.iter().map(move |(&slot, name)| (button, slot, name)))
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.entries().map(|(.., name)| name)
    }

    pub fn check_references(&self, tuning: &MeleeTuning) -> Check {
        self.entries().try_for_each(|(button, slot, name)| {
            tuning.check_attack(name).map_err(|fault| fault.inside(&slot).inside(&button))
        })
    }

    /// With nothing of its own, the low guard's step makes the ordinary one's attack.
    pub fn name_in(&self, button: Button, slot: Slot) -> Option<&Name> {
        let table = match button {
            Button::Strike => &self.strike,
            Button::Heavy => &self.heavy,
            Button::Dodge | Button::Parry => return None,
        };
        table.get(&slot).or_else(|| table.get(&Slot::ForwardSide).filter(|_| slot == Slot::ForwardSideLow))
    }

    /// Every attack that it can pick, to each of its sides. One that needs more than a step, such
    /// as a run-up, is made by its name.
    pub fn moves<'a>(&'a self, tuning: &'a MeleeTuning) -> impl Iterator<Item = Pick> + 'a {
        self.entries().flat_map(move |(button, slot, name)| {
            let prompt = if slot < Slot::Running { Prompt::Button(button, slot) } else { Prompt::Name };
            slot.steps().iter().filter_map(move |&footwork| {
                Some(Pick { attack: tuning.attack(name, footwork.side())?, prompt, footwork })
            })
        })
    }

    /// Its first cut that arrives on a line.
    pub fn on_line(&self, line: Guard, tuning: &MeleeTuning) -> Option<Pick> {
        self.moves(tuning).find(|choice| choice.attack.line() == Some(line))
    }
}
