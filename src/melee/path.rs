//! The line that a hand is led along during an attack, in the fighter's own frame.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::Guard;
use crate::basics::math::{lerp, smoothstep};
use crate::basics::settings::{Check, Checked, settings};
use crate::physics::Pose;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub enum Path {
    Arc(Arc),
    Line(Line),
}

settings! {
    /// The blade points along `x cos θ + plane sin θ`, and the hand circles the pivot with it.
    #[derive(Copy)]
    pub struct Arc {
        pivot: Vec3 [-2.0, 2.0],
        plane_deg: f32 [-90.0, 90.0],
        cant: f32 [-1.0, 1.0],
        from_rad: f32 [0.0, 3.0],
        to_rad: f32 [-3.0, 0.0],
    }

    #[derive(Copy)]
    pub struct Line {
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
        }
    }
}

impl Path {
    pub(super) fn leads_with_edge(&self) -> bool {
        matches!(self, Self::Arc(_))
    }

    /// How far to the side it goes, from 0 for straight up and down to 1 for level.
    pub fn breadth(&self) -> f32 {
        match self {
            Self::Arc(arc) => Vec2::from_angle(arc.plane_deg.to_radians()).x,
            Self::Line(_) => 0.0,
        }
    }

    /// The guard that lies across it, as it is written.
    pub(super) fn line(&self) -> Guard {
        match self {
            Self::Arc(arc) if arc.plane_deg > 45.0 => Guard::High,
            Self::Arc(arc) if arc.plane_deg < -45.0 => Guard::Low,
            _ => Guard::Left,
        }
    }
}

/// A path with its side chosen and its trigonometry done.
#[derive(Clone, Copy, Debug)]
pub(super) enum Course {
    Arc { pivot: Vec3, plane: Vec3, lift: Vec3, from_rad: f32, to_rad: f32 },
    Line(Line),
}

impl Course {
    pub fn new(path: Path, mirror: f32) -> Self {
        let flip = Vec3::new(1.0, mirror, 1.0);
        match path {
            Path::Arc(Arc { pivot, plane_deg, cant, from_rad, to_rad }) => {
                let slope = Vec2::from_angle(plane_deg.to_radians());
                let (plane, lift) =
                    (Vec3::new(0.0, -slope.x, slope.y), Vec3::new(0.0, slope.y, slope.x) * cant);
                Self::Arc { pivot: pivot * flip, plane: plane * flip, lift: lift * flip, from_rad, to_rad }
            }
            Path::Line(Line { from, to, axis }) => Self::Line(Line {
                from: from * flip,
                to: to * flip,
                axis: (axis * flip).normalize_or(Vec3::X),
            }),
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

    /// A pose just ahead of where the blade really is. Chasing the planned arc instead would
    /// drag the blade round the guard that stopped it.
    pub fn leashed(&self, actual: Pose, hand_lead_rad: f32, blade_lead_rad: f32, arm_m: f32) -> Option<Pose> {
        let Self::Arc { plane, .. } = *self else { return None };
        let angle = libm::atan2f(actual.axis.dot(plane), actual.axis.x);
        Some(self.arc_pose(angle - hand_lead_rad, angle - blade_lead_rad, arm_m))
    }

    /// The way the edge leads when the blade points along `axis`.
    pub fn edge(&self, axis: Vec3) -> Vec3 {
        match *self {
            Self::Arc { plane, .. } => Vec3::X * axis.dot(plane) - plane * axis.x,
            Self::Line(_) => Vec3::Y,
        }
    }

    /// How steeply the stroke descends, from -1 for straight up to 1 for straight down.
    pub fn descent(&self) -> f32 {
        match self {
            Self::Arc { plane, .. } => plane.z,
            Self::Line(_) => 0.0,
        }
    }

    /// How far ahead of the body the arm starts.
    pub fn pivot_m(&self) -> f32 {
        match self {
            Self::Arc { pivot, .. } => pivot.x,
            Self::Line(line) => line.from.x,
        }
    }
}
