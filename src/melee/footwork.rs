//! Steps, relative to the way a fighter faces.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, VariantNames};

use super::Side;
use super::tuning::FootworkTuning;
use crate::basics::units::{Tick, progress, ticks};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    Deserialize,
    Serialize,
    Display,
    EnumIter,
    EnumString,
    VariantNames,
    PartialEq,
    Eq,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Footwork {
    #[default]
    Stop,
    Forward,
    Back,
    Left,
    Right,
    ForwardLeft,
    ForwardRight,
    BackLeft,
    BackRight,
}

/// Turning on the spot, for a fighter that is not locked on.
#[derive(
    Clone, Copy, Debug, Default, Deserialize, Serialize, Display, EnumString, VariantNames, PartialEq, Eq,
)]
#[strum(serialize_all = "snake_case")]
pub enum Turn {
    #[default]
    Stop,
    Left,
    Right,
}

impl Footwork {
    pub fn is_forward(self) -> bool {
        matches!(self, Self::Forward | Self::ForwardLeft | Self::ForwardRight)
    }

    pub fn is_back(self) -> bool {
        matches!(self, Self::Back | Self::BackLeft | Self::BackRight)
    }

    pub fn side(self) -> Option<Side> {
        match self {
            Self::Left | Self::ForwardLeft | Self::BackLeft => Some(Side::Left),
            Self::Right | Self::ForwardRight | Self::BackRight => Some(Side::Right),
            Self::Stop | Self::Forward | Self::Back => None,
        }
    }

    /// How long one tap of its key walks. A step aside is long enough to leave a thrust's line.
    pub fn tap(self) -> Tick {
        match self {
            Self::Forward => 12,
            Self::Back => 15,
            _ => 17,
        }
    }

    /// A unit vector with x forward and y left, or zero.
    pub fn direction(self) -> Vec2 {
        let ahead = f32::from(self.is_forward()) - f32::from(self.is_back());
        let aside = self.side().map_or(0.0, Side::sign);
        Vec2::new(ahead, aside) * if ahead * aside == 0.0 { 1.0 } else { std::f32::consts::FRAC_1_SQRT_2 }
    }

    /// The step that comes nearest to a direction with x forward and y left.
    pub fn toward(direction: Vec2) -> Self {
        if direction.length_squared() < 1e-6 {
            return Self::Stop;
        }
        let alignments = Self::iter().map(|step| (step, step.direction().dot(direction)));
        alignments.max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(Self::Stop, |(step, _)| step)
    }

    pub(super) fn velocity(self, tuning: &FootworkTuning) -> Vec2 {
        let ahead_m_s = if self.is_back() { tuning.back_m_s } else { tuning.forward_m_s };
        self.direction() * Vec2::new(ahead_m_s, tuning.side_m_s)
    }
}

/// How long a fighter has been walking ahead.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RunUp {
    walked: Tick,
    paused: Tick,
}

impl RunUp {
    /// A short stop loses the speed and keeps the time walked. A held key makes one before it repeats.
    pub fn advance(&mut self, footwork: Footwork, is_free: bool, tuning: &FootworkTuning) {
        *self = if is_free && footwork.is_forward() {
            Self { walked: self.walked + 1, paused: 0 }
        } else if is_free
            && footwork == Footwork::Stop
            && self.walked > 0
            && self.paused < ticks(tuning.run_up_pause_s)
        {
            Self { walked: self.walked.min(ticks(tuning.run_up_from_s)), paused: self.paused + 1 }
        } else {
            Self::default()
        };
    }

    /// From 0 for a walk to 1 for a full run.
    pub fn share(self, tuning: &FootworkTuning) -> f32 {
        progress(self.walked.saturating_sub(ticks(tuning.run_up_from_s)), ticks(tuning.run_up_s))
    }
}
