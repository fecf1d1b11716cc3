//! What an attack or a move does at set times.

use std::ops::Range;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

use super::{Action, Attack, AttackTuning, Fencer, Guard};
use crate::basics::Name;
use crate::basics::settings::{Check, Checked, Fault, Ranged, require, settings};
use crate::basics::units::{Tick, seconds, ticks};
use crate::resolution::{Cover, EffectRule};

#[derive(Clone, Debug, Deserialize, Serialize, IntoStaticStr, PartialEq)]
#[serde(deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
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
    Deflect {
        #[serde(default = "the_front")]
        arc_deg: f32,
        #[serde(default)]
        missiles: bool,
    },
    Block {
        #[serde(default = "the_front")]
        arc_deg: f32,
        #[serde(default)]
        missiles: bool,
        /// The share that gets through.
        #[serde(default)]
        damage: f32,
        #[serde(default)]
        lines: Option<Vec<Guard>>,
    },
    /// The way of the step that went with the input.
    Step {
        m_s: f32,
    },
    Effects(Vec<EffectRule>),
}

fn the_front() -> f32 {
    180.0
}

/// A defence that an attack can be written to ignore.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, Display, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Beaten {
    /// A blade or a shield.
    Guard,
    Block,
    Deflect,
    Untouchable,
}

impl Checked for Beaten {}

settings! {
    pub struct Window also is_sound {
        from_s: f32 [0.0, 12.0],
        to_s: f32 [0.0, 12.0],
        does: Property,
    }
}

impl Checked for Property {
    fn check(&self) -> Check {
        let within = |key, value: &f32, least, most| {
            value.within(least, most).map_err(|fault: Fault| fault.inside(key))
        };
        match self {
            Self::Armor | Self::Untouchable => Ok(()),
            Self::Travel { forward_m_s, left_m_s } => {
                within("forward_m_s", forward_m_s, -10.0, 10.0).and(within("left_m_s", left_m_s, -10.0, 10.0))
            }
            Self::Turn { rad_s } => within("rad_s", rad_s, 0.0, 20.0),
            Self::Deflect { arc_deg, .. } => within("arc_deg", arc_deg, 0.0, 360.0),
            Self::Block { arc_deg, damage, .. } => {
                within("arc_deg", arc_deg, 0.0, 360.0).and(within("damage", damage, 0.0, 1.0))
            }
            Self::Step { m_s } => within("m_s", m_s, -10.0, 10.0),
            Self::Effects(effects) => EffectRule::check_list(effects).map_err(|fault| fault.inside(&0)),
        }
    }
}

pub(super) fn check_order(from_s: f32, to_s: f32) -> Check {
    let message = format!("this ends before it starts: `to_s` must be at least `from_s`, which is {from_s}");
    require(to_s >= from_s, "to_s", &message)
}

impl Window {
    fn is_sound(&self) -> Check {
        check_order(self.from_s, self.to_s)
    }

    /// Whether it answers any blow.
    pub fn defends(&self) -> bool {
        matches!(self.does, Property::Untouchable | Property::Deflect { .. } | Property::Block { .. })
            && !self.span().is_empty()
    }

    /// How long before a blow its move is best begun.
    pub fn lead(&self) -> Tick {
        self.span().start.midpoint(self.span().end)
    }

    pub fn span(&self) -> Range<Tick> {
        ticks(self.from_s)..ticks(self.to_s)
    }
}

/// A blow, as a window sees it.
#[derive(Clone, Copy, Debug)]
pub struct Threat<'a> {
    /// Degrees from straight ahead.
    pub bearing_deg: f32,
    pub line: Option<Guard>,
    pub is_missile: bool,
    pub beats: &'a [Beaten],
}

impl<'a> Threat<'a> {
    /// An attack from straight ahead.
    pub fn of(attack: &'a Attack) -> Self {
        Self { bearing_deg: 0.0, line: attack.line(), is_missile: false, beats: &attack.numbers.beats }
    }
}

impl Property {
    /// What it makes of a blow, if it stands in that one's way.
    pub fn cover(&self, threat: Threat<'_>) -> Option<Cover> {
        let (cover, beaten, arc_deg, missiles, lines) = match *self {
            Self::Deflect { arc_deg, missiles } => (Cover::Deflect, Beaten::Deflect, arc_deg, missiles, None),
            Self::Block { arc_deg, missiles, damage, ref lines } => {
                (Cover::Block { share: damage }, Beaten::Block, arc_deg, missiles, lines.as_ref())
            }
            _ => return None,
        };
        // A thrust comes down the middle, on no line, and any block meets it.
        let is_on_line = lines.zip(threat.line).is_none_or(|(lines, line)| lines.contains(&line));
        let is_met = is_on_line && threat.bearing_deg <= arc_deg / 2.0 && (missiles || !threat.is_missile);
        (is_met && !threat.beats.contains(&beaten)).then_some(cover)
    }

    /// Whether a blow would do less for it, or nothing.
    pub fn answers(&self, threat: Threat<'_>) -> bool {
        let is_avoided = *self == Self::Untouchable && !threat.beats.contains(&Beaten::Untouchable);
        is_avoided || self.cover(threat).is_some()
    }
}

/// An attack's windows, once its wind-up is over.
#[derive(Clone, Debug)]
pub(super) struct WindowClock {
    pub attack: Attack,
    pub since_windup: Tick,
    /// How many times longer than listed the attack takes.
    pub pace: f32,
}

impl WindowClock {
    pub fn time(numbers: &AttackTuning, since_windup: Tick, pace: f32) -> Tick {
        ticks(numbers.windup_s + seconds(since_windup) / pace)
    }
}

/// The windows of whatever a fencer is doing, and the time as they are written.
#[derive(Clone, Copy, Debug)]
pub struct Timeline<'a> {
    /// What events call the attack or the move.
    pub name: &'a Name,
    pub windows: &'a [Window],
    pub now: Tick,
    /// The last tick that it has, if that is known.
    last: Tick,
    mirror: f32,
}

impl<'a> Timeline<'a> {
    pub(super) fn of(attack: &'a Attack, now: Tick) -> Self {
        let (name, windows) = (attack.reported_name(), &attack.numbers.windows);
        Self { name, windows, now, last: Tick::MAX, mirror: attack.mirror() }
    }

    /// Whether its time has come. One that is written past a move's end comes on its last tick.
    pub fn has_reached(self, window: &Window) -> bool {
        window.span().start.min(self.last) <= self.now
    }

    /// What the windows do that are open.
    pub fn open(self) -> impl Iterator<Item = &'a Property> {
        self.windows.iter().filter(move |window| window.span().contains(&self.now)).map(|window| &window.does)
    }
}

impl Fencer {
    /// None if it is doing nothing that has a window.
    #[inline]
    pub fn timeline(&self) -> Option<Timeline<'_>> {
        // This is asked many times a tick, and mostly there is none.
        let may_have = matches!(self.action, Action::Swing(_) | Action::Move(_)) || self.lingering.is_some();
        if may_have { self.running_timeline() } else { None }
    }

    #[inline(never)]
    fn running_timeline(&self) -> Option<Timeline<'_>> {
        match (&self.action, &self.lingering) {
            (Action::Swing(swing), _) if !swing.attack.numbers.windows.is_empty() => Some(swing.timeline()),
            (Action::Move(own), _) => Some(Timeline {
                name: &own.name,
                windows: &own.numbers.windows,
                now: own.elapsed,
                last: own.numbers.duration() - 1,
                mirror: 1.0,
            }),
            (_, Some(WindowClock { attack, since_windup, pace })) => {
                Some(Timeline::of(attack, WindowClock::time(&attack.numbers, *since_windup, *pace)))
            }
            _ => None,
        }
    }

    pub fn open_windows(&self) -> impl Iterator<Item = &Property> {
        self.timeline().into_iter().flat_map(Timeline::open)
    }

    /// Whether an open window gives it this.
    #[inline]
    pub fn has(&self, property: &Property) -> bool {
        self.timeline().is_some_and(|timeline| timeline.open().any(|open| open == property))
    }

    /// What its windows make of a blow, and whose they are. A deflect goes before a block.
    pub fn cover(&self, threat: Threat<'_>) -> Option<(&Name, Cover)> {
        let timeline = self.timeline()?;
        let covers = timeline.open().filter_map(|open| open.cover(threat));
        Some((timeline.name, covers.min_by_key(|cover| *cover != Cover::Deflect)?))
    }

    /// The velocity that a window gives it, with x forward and y left.
    pub(super) fn carried(&self) -> Option<Vec2> {
        let timeline = self.timeline()?;
        timeline.open().find_map(|open| match *open {
            Property::Travel { forward_m_s, left_m_s } => {
                Some(Vec2::new(forward_m_s, left_m_s * timeline.mirror))
            }
            Property::Step { m_s } => Some(self.step_taken * m_s),
            _ => None,
        })
    }

    /// The effects whose time has come since this was last asked, and whose they are.
    #[inline]
    pub fn take_effects(&mut self) -> Option<(Name, Vec<EffectRule>)> {
        let timeline = self.timeline()?;
        let passed = self.effects_from..=timeline.now;
        let due = timeline.windows.iter().filter_map(|window| match &window.does {
            Property::Effects(effects) if passed.contains(&window.span().start.min(timeline.last)) => {
                Some(effects)
            }
            _ => None,
        });
        let effects: Vec<EffectRule> = due.flatten().cloned().collect();
        let found = (!effects.is_empty()).then(|| (timeline.name.clone(), effects));
        self.effects_from = self.effects_from.max(timeline.now + 1);
        found
    }
}
