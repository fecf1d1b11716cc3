//! A path through timed poses, for what no single arc or line can do: a spin, or a double cut.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Guard;
use crate::basics::math::degrees_between;
use crate::basics::settings::{Check, Checked, Fault, require, settings};
use crate::basics::units::progress;
use crate::physics::Pose;

const MOST_KEYS: usize = 32;
/// A wider turn between two keys could go either way round.
const WIDEST_TURN_DEG: f32 = 150.0;
const SAMPLES: u32 = 96;
/// The point is in front while it is this share of the way out to its furthest.
const IN_FRONT: f32 = 0.7;

settings! {
    #[derive(Copy)]
    pub struct Keyframe {
        at: f32 [0.0, 1.0],
        hand: Vec3 [-2.0, 2.0],
        axis: Vec3 [-10.0, 10.0],
    }
}

/// One crossing of the fighter's front. Each can wound the same body anew.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pass {
    /// Shares of the stroke: from when it counts, and about when it arrives.
    pub from: f32,
    pub arrives: f32,
    pub line: Guard,
    pub leads_with_edge: bool,
    /// How far ahead of the body the hand is, when the point is furthest out.
    pub hand_m: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
#[serde(from = "Vec<Keyframe>", into = "Vec<Keyframe>")]
pub struct Keys {
    keys: Arc<[Keyframe]>,
    passes: Arc<[Pass]>,
}

impl From<Vec<Keyframe>> for Keys {
    fn from(keys: Vec<Keyframe>) -> Self {
        let mut path = Self { keys: keys.into(), passes: Arc::default() };
        path.passes = path.find_passes().into();
        path
    }
}

impl From<Keys> for Vec<Keyframe> {
    fn from(path: Keys) -> Self {
        path.keys.to_vec()
    }
}

impl Checked for Keys {
    fn check(&self) -> Check {
        if !(2..=MOST_KEYS).contains(&self.keys.len()) {
            let example = "`(at: 0, hand: (0.2, -0.4, 1.3), axis: (0, -1, 0))`";
            return Err(Fault::new(format!("a path needs from 2 to {MOST_KEYS} keys, such as {example}")));
        }
        // The list is the variant's one value.
        (0..self.keys.len())
            .try_for_each(|index| self.check_key(index).map_err(|fault| fault.inside(&index).inside(&0)))
    }
}

impl Keys {
    fn check_key(&self, index: usize) -> Check {
        let key = &self.keys[index];
        key.check()?;
        require(key.axis.length() > 0.01, "axis", "this is no direction: (1, 0, 0) points straight ahead")?;
        let Some(before) = index.checked_sub(1).map(|before| &self.keys[before]) else {
            return require(key.at <= 0.0, "at", "the first key is `at: 0`; `at` is a share of the stroke");
        };
        require(key.at >= before.at + 0.01, "at", "each key comes at least 0.01 after the one before")?;
        let message = format!(
            "this turns more than {WIDEST_TURN_DEG} degrees from the key before: add a key between them"
        );
        require(degrees_between(before.axis, key.axis) <= WIDEST_TURN_DEG, "axis", &message)?;
        require(
            index + 1 < self.keys.len() || key.at >= 1.0,
            "at",
            "the last key is `at: 1`; `at` is a share of the stroke",
        )
    }

    /// A cubic Hermite spline. It is at rest on the first and last keys, and on any other has the
    /// slope of the chord between that key's neighbours.
    pub(super) fn pose(&self, progress: f32) -> Pose {
        let next =
            self.keys.partition_point(|key| key.at < progress).min(self.keys.len().saturating_sub(1)).max(1);
        let (Some(from), Some(to)) = (self.keys.get(next - 1), self.keys.get(next)) else {
            return Pose::default().normalized();
        };
        let span = (to.at - from.at).max(f32::EPSILON);
        let share = ((progress - from.at) / span).clamp(0.0, 1.0);
        let blend = |part: fn(&Keyframe) -> Vec3| {
            let slope = |index: usize| match (
                index.checked_sub(1).map(|before| &self.keys[before]),
                self.keys.get(index + 1),
            ) {
                (Some(before), Some(after)) => {
                    (part(after) - part(before)) * span / (after.at - before.at).max(f32::EPSILON)
                }
                _ => Vec3::ZERO,
            };
            let rest = 1.0 - share;
            (part(from) * (1.0 + 2.0 * share) + slope(next - 1) * share) * rest * rest
                + (part(to) * (1.0 + 2.0 * rest) - slope(next) * rest) * share * share
        };
        Pose { hand: blend(|key| key.hand), axis: blend(|key| key.axis.normalize_or_zero()) }.normalized()
    }

    /// The velocity of the point of a blade a metre long, for each whole stroke.
    pub(super) fn sweep(&self, progress: f32) -> Vec3 {
        const STEP: f32 = 0.01;
        (self.point(progress + STEP) - self.point(progress - STEP)) / (2.0 * STEP)
    }

    fn point(&self, progress: f32) -> Vec3 {
        let pose = self.pose(progress);
        pose.hand + pose.axis
    }

    fn find_passes(&self) -> Vec<Pass> {
        let samples: Vec<f32> = (0..=SAMPLES).map(|sample| progress(sample, SAMPLES)).collect();
        let ahead_m = |at: f32| self.point(at).x;
        let furthest_m = samples.iter().map(|&at| ahead_m(at)).fold(f32::MIN, f32::max);
        let (mut passes, mut left_at) = (Vec::new(), None);
        for run in samples.split(|&at| ahead_m(at) < furthest_m.min(IN_FRONT * furthest_m)) {
            let furthest = run.iter().copied().max_by(|&a, &b| ahead_m(a).total_cmp(&ahead_m(b)));
            let (Some(&enters), Some(furthest)) = (run.first(), furthest) else { continue };
            let arrives = enters.midpoint(furthest);
            let sweep = self.sweep(arrives).normalize_or(Vec3::X);
            let line = match (sweep.z.abs() > sweep.y.abs(), sweep.z < 0.0, sweep.y < 0.0) {
                (true, true, _) => Guard::High,
                (true, false, _) => Guard::Low,
                (false, _, true) => Guard::Right,
                (false, _, false) => Guard::Left,
            };
            passes.push(Pass {
                from: left_at.map_or(0.0, |left_at: f32| left_at.midpoint(enters)),
                arrives,
                line,
                leads_with_edge: sweep.dot(self.pose(arrives).axis).abs() < std::f32::consts::FRAC_1_SQRT_2,
                hand_m: self.pose(furthest).hand.x,
            });
            left_at = run.last().copied();
        }
        passes
    }

    pub(super) fn passes(&self) -> &[Pass] {
        &self.passes
    }

    pub(super) fn breadth(&self) -> f32 {
        self.keys.iter().map(|key| key.axis.normalize_or_zero().y.abs()).fold(0.0, f32::max)
    }
}
