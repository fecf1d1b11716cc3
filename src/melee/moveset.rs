//! Movesets: which step picks which attack.

use std::collections::BTreeMap;

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use strum::{Display, EnumIter};

use super::{Attack, Button, Footwork, Guard, MeleeTuning, Side};
use crate::basics::Name;
use crate::basics::settings::{Check, Checked, settings};

/// What the feet are doing at a strike. Tools list a moveset in this order.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, Display, EnumIter, PartialEq, Eq, PartialOrd, Ord)]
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
    /// For a step that has no slot of its own.
    Any,
    /// A list, of which the first that is allowed goes before all else.
    First,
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
            Self::Still | Self::AfterDodge | Self::Riposte | Self::Any | Self::First => &[Footwork::Stop],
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
        strike: Slots,
        #[serde(default)]
        heavy: Slots,
        #[serde(default)]
        parry: Slots,
        #[serde(default)]
        dodge: Slots,
    }
}

/// What one input makes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Slots {
    pub first: Vec<Name>,
    #[serde(flatten)]
    by_step: BTreeMap<Slot, Name>,
}

impl Checked for Slots {}

impl<'de> Deserialize<'de> for Slots {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Slots {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("slots")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(slot) = entries.next_key()? {
            match slot {
                Slot::First => self.first = entries.next_value()?,
                _ => _ = self.by_step.insert(slot, entries.next_value()?),
            }
        }
        Ok(self)
    }
}

impl Slots {
    /// With nothing of its own, the low guard's step makes the ordinary one's attack.
    pub fn get(&self, slot: Slot) -> Option<&Name> {
        let ordinary = || self.by_step.get(&Slot::ForwardSide).filter(|_| slot == Slot::ForwardSideLow);
        self.by_step.get(&slot).or_else(ordinary)
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_empty() && self.by_step.is_empty()
    }

    /// Whether every step makes something.
    pub fn is_whole(&self) -> bool {
        self.get(Slot::Any).is_some() || self.free_slot().is_none()
    }

    fn free_slot(&self) -> Option<Slot> {
        let by_step =
            [Slot::Still, Slot::Back, Slot::Side, Slot::ForwardSide, Slot::ForwardNear, Slot::ForwardFar];
        by_step.into_iter().find(|slot| !self.by_step.contains_key(slot))
    }

    /// `any` is given as the simplest step that makes it.
    fn entries(&self) -> impl Iterator<Item = (Slot, &Name)> {
        let step = |slot| if slot == Slot::Any { self.free_slot().unwrap_or(slot) } else { slot };
        let by_step = self.by_step.iter().map(move |(&slot, name)| (step(slot), name));
        by_step.chain(self.first.iter().map(|name| (Slot::First, name)))
    }

    fn check_references(&self, tuning: &MeleeTuning) -> Check {
        for (index, name) in self.first.iter().enumerate() {
            tuning.check_name(name).map_err(|fault| fault.inside(&index).inside(&Slot::First))?;
        }
        self.by_step
            .iter()
            .try_for_each(|(slot, name)| tuning.check_name(name).map_err(|fault| fault.inside(slot)))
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
    const BUTTONS: [Button; 4] = [Button::Strike, Button::Heavy, Button::Parry, Button::Dodge];

    pub fn table(&self, button: Button) -> &Slots {
        match button {
            Button::Strike => &self.strike,
            Button::Heavy => &self.heavy,
            Button::Parry => &self.parry,
            Button::Dodge => &self.dodge,
        }
    }

    fn entries(&self) -> impl Iterator<Item = (Button, Slot, &Name)> {
        Self::BUTTONS
            .into_iter()
            .flat_map(|button| self.table(button).entries().map(move |(slot, name)| (button, slot, name)))
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.entries().map(|(.., name)| name)
    }

    pub fn check_references(&self, tuning: &MeleeTuning) -> Check {
        Self::BUTTONS.iter().try_for_each(|&button| {
            self.table(button).check_references(tuning).map_err(|fault| fault.inside(&button))
        })
    }

    /// What a step makes with an input, leaving aside `first` and what came before.
    pub fn name_in(&self, button: Button, slot: Slot) -> Option<&Name> {
        self.table(button).get(slot).or_else(|| self.table(button).get(Slot::Any))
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
