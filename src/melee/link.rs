//! The links that lead on from an attack or a move.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantNames};

use super::window::check_order;
use super::{Footwork, Side};
use crate::basics::Name;
use crate::basics::settings::{Check, Checked, settings};
use crate::basics::units::{Tick, ticks};

/// How a stroke ended.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum LinkOutcome {
    Hit,
    Block,
    /// By a perfect parry or a deflect.
    Parried,
    Whiff,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, Display, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Button {
    Strike,
    Heavy,
    Dodge,
    Parry,
}

/// The steps that a link can ask for. `Forward` is straight ahead, and `Back` any step back.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, Display, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum LinkStep {
    #[serde(alias = "Stop")]
    Still,
    Forward,
    Back,
    Side,
    Left,
    Right,
    ForwardSide,
    ForwardLeft,
    ForwardRight,
    BackLeft,
    BackRight,
}

settings! {
    pub struct Link also is_sound {
        input: Button,
        #[serde(default)]
        step: Option<LinkStep>,
        #[serde(default)]
        on: Vec<LinkOutcome>,
        from_s: f32 [0.0, 5.0],
        to_s: f32 [0.0, 5.0],
        #[serde(default)]
        to: Option<Name>,
    }
}

impl Checked for LinkOutcome {}
impl Checked for Button {}
impl Checked for LinkStep {}

impl Link {
    fn is_sound(&self) -> Check {
        check_order(self.from_s, self.to_s)
    }

    pub fn is_attack(&self) -> bool {
        matches!(self.input, Button::Strike | Button::Heavy)
    }

    /// The ticks after the outcome on which it can be taken. The first is the tick after it.
    pub fn span(&self) -> std::ops::RangeInclusive<Tick> {
        ticks(self.from_s)..=ticks(self.to_s).max(1)
    }

    /// A step that it accepts.
    pub fn footwork(&self) -> Footwork {
        match self.step {
            None | Some(LinkStep::Still) => Footwork::Stop,
            Some(LinkStep::Forward) => Footwork::Forward,
            Some(LinkStep::Back) => Footwork::Back,
            Some(LinkStep::Left) => Footwork::Left,
            Some(LinkStep::Side | LinkStep::Right) => Footwork::Right,
            Some(LinkStep::ForwardLeft) => Footwork::ForwardLeft,
            Some(LinkStep::ForwardSide | LinkStep::ForwardRight) => Footwork::ForwardRight,
            Some(LinkStep::BackLeft) => Footwork::BackLeft,
            Some(LinkStep::BackRight) => Footwork::BackRight,
        }
    }

    pub(super) fn accepts(&self, footwork: Footwork) -> bool {
        match self.step {
            None => true,
            Some(LinkStep::Back) => footwork.is_back(),
            Some(LinkStep::Side) => matches!(footwork, Footwork::Left | Footwork::Right),
            Some(LinkStep::ForwardSide) => footwork.is_forward() && footwork.side().is_some(),
            Some(_) => footwork == self.footwork(),
        }
    }

    /// The side that its attack is made to. Only a link that asks for a step follows it, so that a
    /// string keeps its shape however the feet wander.
    pub(super) fn side(&self, footwork: Footwork, before: Option<Side>) -> Option<Side> {
        self.step.and(footwork.side()).or(before)
    }
}
