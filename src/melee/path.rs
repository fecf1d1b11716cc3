//! The line that a hand is led along during an attack, in the fighter's own frame.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Guard;
use super::keyed::{Keys, Pass};
use super::stature::Stature;
use crate::basics::math::{lerp, smoothstep};
use crate::basics::settings::{Check, Checked, settings};
use crate::physics::Pose;

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
pub enum Path {
    Arc(ArcPath),
    Line(LinePath),
    Keys(Keys),
}

settings! {
    /// The blade points along `x cos θ + plane sin θ`, and the hand circles the pivot with it.
    #[derive(Copy)]
    pub struct ArcPath {
        pivot: Vec3 [-2.0, 2.0],
        plane_deg: f32 [-180.0, 180.0],
        cant: f32 [-1.0, 1.0],
        from_rad: f32 [0.0, 3.0],
        to_rad: f32 [-3.0, 0.0],
    }

    #[derive(Copy)]
    pub struct LinePath {
        from: Vec3 [-2.0, 2.0],
        to: Vec3 [-2.0, 2.0],
        axis: Vec3 [-10.0, 10.0],
    }
}

impl Checked for Path {
    fn check(&self) -> Check {
        match self {
            Self::Arc(arc) => arc.check(),
            Self::Line(line) => line.check(),
            Self::Keys(keys) => keys.check(),
        }
    }
}

impl Path {
    /// One of its crossings of the front, as it is written. An arc or a line has only one.
    pub(super) fn pass(&self, index: usize) -> Option<Pass> {
        let only =
            |line, leads_with_edge, hand_m| Pass { from: 0.0, arrives: 0.5, line, leads_with_edge, hand_m };
        match self {
            Self::Keys(keys) => keys.passes().get(index).copied(),
            _ if index > 0 => None,
            Self::Arc(arc) if arc.plane_deg.abs() >= 135.0 => Some(only(Guard::Right, true, arc.pivot.x)),
            Self::Arc(arc) if arc.plane_deg > 45.0 => Some(only(Guard::High, true, arc.pivot.x)),
            Self::Arc(arc) if arc.plane_deg < -45.0 => Some(only(Guard::Low, true, arc.pivot.x)),
            Self::Arc(arc) => Some(only(Guard::Left, true, arc.pivot.x)),
            Self::Line(line) => Some(only(Guard::Left, false, line.to.x)),
        }
    }

    /// How far to the side it goes, from 0 for straight up and down to 1 for level.
    pub fn breadth(&self) -> f32 {
        match self {
            Self::Arc(arc) => Vec2::from_angle(arc.plane_deg.to_radians()).x.abs(),
            Self::Line(_) => 0.0,
            Self::Keys(keys) => keys.breadth(),
        }
    }

    /// 1 if it comes from the fighter's right, as most do, and -1 if from its left.
    pub fn handedness(&self) -> f32 {
        if self.pass(0).is_some_and(|pass| pass.line == Guard::Right) { -1.0 } else { 1.0 }
    }

    /// How far ahead of the body the hand gets, with an arm this long.
    pub(super) fn furthest_hand_m(&self, arm_m: f32) -> f32 {
        self.pass(0).map_or(0.0, |pass| pass.hand_m) + if matches!(self, Self::Arc(_)) { arm_m } else { 0.0 }
    }
}

/// A path fitted to a fighter, with its side chosen and its trigonometry done.
#[derive(Clone, Debug)]
pub(super) enum Course {
    Arc {
        pivot: Vec3,
        plane: Vec3,
        lift: Vec3,
        from_rad: f32,
        to_rad: f32,
    },
    Line(LinePath),
    /// The keys are where the hand goes with the arm out by `full_arm_m`.
    Keys {
        keys: Keys,
        flip: Vec3,
        stature: Stature,
        full_arm_m: f32,
    },
}

impl Course {
    pub fn new(path: &Path, mirror: f32, stature: Stature, full_arm_m: f32) -> Self {
        let flip = Vec3::new(1.0, mirror, 1.0);
        match *path {
            Path::Arc(ArcPath { pivot, plane_deg, cant, from_rad, to_rad }) => {
                let slope = Vec2::from_angle(plane_deg.to_radians());
                let (plane, lift) = (
                    Vec3::new(0.0, -slope.x, slope.y),
                    Vec3::new(0.0, slope.y, slope.x) * cant * path.handedness(),
                );
                Self::Arc {
                    pivot: stature.point(pivot * flip),
                    plane: plane * flip,
                    lift: lift * flip,
                    from_rad,
                    to_rad,
                }
            }
            Path::Line(LinePath { from, to, axis }) => Self::Line(LinePath {
                from: stature.point(from * flip),
                to: stature.point(to * flip),
                axis: (axis * flip).normalize_or(Vec3::X),
            }),
            Path::Keys(ref keys) => Self::Keys { keys: keys.clone(), flip, stature, full_arm_m },
        }
    }

    /// The pose a share of the way through the attack's time, with the arm out by `arm_m`.
    pub fn pose(&self, progress: f32, arm_m: f32) -> Pose {
        let eased = smoothstep(progress);
        match *self {
            Self::Arc { from_rad, to_rad, .. } => {
                let angle = lerp(from_rad, to_rad, eased);
                self.arc_pose(angle, angle, arm_m)
            }
            Self::Line(line) => Pose { hand: line.from.lerp(line.to, eased), axis: line.axis },
            Self::Keys { ref keys, flip, stature, full_arm_m } => {
                let Pose { hand, axis } = keys.pose(progress);
                let is_cut = keys.passes().first().is_some_and(|pass| pass.leads_with_edge);
                let fold_m = if is_cut { (full_arm_m - arm_m).max(0.0) } else { 0.0 };
                Pose { hand: stature.point(hand * flip) - axis * flip * fold_m, axis: axis * flip }
            }
        }
    }

    fn arc_pose(&self, hand_rad: f32, blade_rad: f32, arm_m: f32) -> Pose {
        let Self::Arc { pivot, plane, lift, .. } = *self else { return self.pose(0.0, arm_m) };
        let direction = |radians| {
            let turn = Vec2::from_angle(radians);
            Vec3::X * turn.x + plane * turn.y
        };
        Pose {
            hand: pivot + direction(hand_rad) * arm_m,
            axis: (direction(blade_rad) + lift).normalize_or(Vec3::X),
        }
    }

    /// A pose just ahead of where a checked cut really is. Chasing the planned one instead would
    /// drag the blade round the guard that stopped it. `checked_at` is a share of the stroke.
    pub fn leashed(
        &self,
        actual: Pose,
        checked_at: f32,
        [hand_rad, blade_rad]: [f32; 2],
        arm_m: f32,
    ) -> Option<Pose> {
        match *self {
            Self::Arc { plane, .. } => {
                let angle = libm::atan2f(actual.axis.dot(plane), actual.axis.x);
                Some(self.arc_pose(angle - hand_rad, angle - blade_rad, arm_m))
            }
            Self::Keys { .. } => {
                let onward = self
                    .edge(actual.axis, checked_at)
                    .reject_from_normalized(actual.axis)
                    .normalize_or_zero();
                let axis = (actual.axis + onward * blade_rad).normalize_or(actual.axis);
                Some(Pose { hand: actual.hand + onward * hand_rad * arm_m, axis })
            }
            Self::Line(_) => None,
        }
    }

    /// The way the edge leads when the blade points along `axis`, a share of the way through.
    pub fn edge(&self, axis: Vec3, progress: f32) -> Vec3 {
        match *self {
            Self::Arc { plane, .. } => Vec3::X * axis.dot(plane) - plane * axis.x,
            Self::Line(_) => Vec3::Y,
            Self::Keys { ref keys, flip, .. } => (keys.sweep(progress) * flip).normalize_or(Vec3::Y),
        }
    }

    /// How steeply the stroke descends, from -1 for straight up to 1 for straight down.
    pub fn descent(&self) -> f32 {
        match self {
            Self::Arc { plane, .. } => plane.z,
            Self::Line(_) => 0.0,
            Self::Keys { keys, .. } => {
                keys.passes().first().map_or(0.0, |pass| -keys.sweep(pass.arrives).normalize_or_zero().z)
            }
        }
    }

    /// How far ahead of the body the arm starts.
    pub fn pivot_m(&self) -> f32 {
        match self {
            Self::Arc { pivot, .. } => pivot.x,
            Self::Line(line) => line.from.x,
            Self::Keys { keys, stature, full_arm_m, .. } => {
                keys.passes().first().map_or(0.0, |pass| pass.hand_m * stature.size) - full_arm_m
            }
        }
    }
}
