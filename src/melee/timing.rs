//! What an attack does at set times: its windows, and the links that lead on from it.

use glam::Vec2;
use serde::Deserialize;
use strum::{Display, IntoStaticStr, VariantNames};

use super::{Attack, AttackTuning, Footwork, Side};
use crate::basics::Name;
use crate::basics::settings::{Check, Checked, Fault, Ranged, require, settings};
use crate::basics::units::{Tick, seconds, ticks};

/// How a stroke ended.
#[derive(Clone, Copy, Debug, Deserialize, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum LinkOutcome {
    Hit,
    Block,
    Whiff,
}

#[derive(Clone, Copy, Debug, Deserialize, Display, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Button {
    Strike,
    Heavy,
    Dodge,
    Parry,
}

/// The steps that a link can ask for. `Forward` is straight ahead, and `Back` any step back.
#[derive(Clone, Copy, Debug, Deserialize, Display, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub enum Property {
    /// Wounded, but not stunned or interrupted.
    Armor,
    Untouchable,
    Travel {
        #[serde(default)]
        forward_m_s: f32,
        #[serde(default)]
        left_m_s: f32,
    },
    /// Follows the target after the commit.
    Turn {
        rad_s: f32,
    },
}

settings! {
    #[derive(Copy)]
    pub struct Window also is_ordered {
        from_s: f32 [0.0, 12.0],
        to_s: f32 [0.0, 12.0],
        does: Property,
    }

    pub struct Link also is_sound {
        input: Button,
        #[serde(default)]
        step: Option<LinkStep>,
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

impl Checked for Property {
    fn check(&self) -> Check {
        match self {
            Self::Armor | Self::Untouchable => Ok(()),
            Self::Travel { forward_m_s, left_m_s } => {
                forward_m_s.within(-10.0, 10.0).map_err(|fault| fault.inside("forward_m_s"))?;
                left_m_s.within(-10.0, 10.0).map_err(|fault| fault.inside("left_m_s"))
            }
            Self::Turn { rad_s } => rad_s.within(0.0, 20.0).map_err(|fault| fault.inside("rad_s")),
        }
    }
}

fn check_order(from_s: f32, to_s: f32) -> Check {
    if to_s >= from_s {
        return Ok(());
    }
    Err(Fault::new(format!(
        "this ends before it starts: `to_s` must be at least `from_s`, which is {from_s}"
    ))
    .inside("to_s"))
}

/// An attack's windows, once its wind-up is over.
#[derive(Clone, Debug)]
pub(super) struct WindowClock {
    pub attack: Attack,
    pub since_windup: Tick,
    /// How many times longer than listed the attack takes.
    pub pace: f32,
}

/// What those windows do that are open at a time, as it is written.
pub(super) fn open_at(windows: &[Window], now: impl Fn() -> Tick) -> impl Iterator<Item = Property> {
    let open =
        windows.iter().filter(move |window| (ticks(window.from_s)..ticks(window.to_s)).contains(&now()));
    open.map(|window| window.does)
}

impl WindowClock {
    pub fn time(numbers: &AttackTuning, since_windup: Tick, pace: f32) -> Tick {
        ticks(numbers.windup_s + seconds(since_windup) / pace)
    }

    pub fn properties(&self) -> impl Iterator<Item = Property> {
        open_at(&self.attack.numbers.windows, || {
            Self::time(&self.attack.numbers, self.since_windup, self.pace)
        })
    }

    pub fn travel(&self) -> Option<Vec2> {
        self.properties().find_map(|property| property.travel(&self.attack))
    }
}

impl Property {
    /// The velocity that it gives, with x forward and y left.
    pub(super) fn travel(self, attack: &Attack) -> Option<Vec2> {
        let Self::Travel { forward_m_s, left_m_s } = self else { return None };
        Some(Vec2::new(forward_m_s, left_m_s * attack.mirror()))
    }
}

impl Window {
    fn is_ordered(&self) -> Check {
        check_order(self.from_s, self.to_s)
    }
}

impl Link {
    fn is_sound(&self) -> Check {
        check_order(self.from_s, self.to_s)?;
        require(!self.on.is_empty(), "on", "this link could never be taken: name `Hit`, `Block` or `Whiff`")?;
        let message = "only a `Strike` or a `Heavy` leads `to` an attack: leave it out here";
        require(self.to.is_none() || self.is_attack(), "to", message)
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
