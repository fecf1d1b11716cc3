//! What an arm is told to do: the pose that it is led to, and the muscle that it may use.

use glam::{Vec3, Vec3A};

use super::Body;
use crate::basics::math::turn_toward;
use crate::basics::settings::settings;

settings! {
    /// Where a hand is, and the way that what it holds points.
    #[derive(Copy, Default)]
    pub struct Pose {
        hand: Vec3 [-3.0, 3.0],
        axis: Vec3 [-10.0, 10.0],
    }

    /// The springs and limits of a hand and its wrist.
    #[derive(Copy, Default)]
    pub struct Muscle {
        hand_stiffness_n_m: f32 [100.0, 50_000.0],
        hand_damping_n_s_m: f32 [10.0, 2000.0],
        hand_force_n: f32 [1.0, 5000.0],
        wrist_stiffness_n_m: f32 [10.0, 20_000.0],
        wrist_damping_n_m_s: f32 [1.0, 1000.0],
        wrist_torque_n_m: f32 [1.0, 1000.0],
    }
}

impl Pose {
    /// The same pose with an axis of unit length; poses in files need not have one.
    pub fn normalized(self) -> Self {
        Self { axis: self.axis.normalize_or(Vec3::X), ..self }
    }

    pub fn moved_toward(self, goal: Self, metres: f32, radians: f32) -> Self {
        Self {
            hand: self.hand.move_towards(goal.hand, metres),
            axis: turn_toward(self.axis, goal.axis, radians),
        }
    }

    pub fn to_world(self, body: &Body) -> Self {
        Self { hand: body.point_to_world(self.hand), axis: body.direction_to_world(self.axis) }
    }

    pub fn to_local(self, body: &Body) -> Self {
        Self { hand: body.point_to_local(self.hand), axis: body.direction_to_local(self.axis) }
    }
}

impl Muscle {
    pub fn at_strength(self, share: f32) -> Self {
        Self {
            hand_force_n: self.hand_force_n * share,
            wrist_torque_n_m: self.wrist_torque_n_m * share,
            ..self
        }
    }
}

/// The target and effort of one arm, carried from tick to tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arm {
    /// The target at the start and end of the coming tick, in the body's frame.
    pub(super) from: Pose,
    pub(super) to: Pose,
    pub(super) muscle: Muscle,
    /// What the springs last exerted. Starting from it, few passes are needed.
    pub(super) force_n: Vec3A,
    pub(super) torque_n_m: Vec3A,
}

impl Arm {
    pub fn target(&self) -> Pose {
        self.to
    }

    /// Carries the target on to `pose` during the coming tick, so the arm follows its motion.
    pub fn lead(&mut self, pose: Pose, muscle: Muscle) {
        (self.from, self.to, self.muscle) = (self.to, pose, muscle);
    }

    /// Sets the target down at `pose`, at rest.
    pub fn hold(&mut self, pose: Pose, muscle: Muscle) {
        (self.from, self.to, self.muscle) = (pose, pose, muscle);
    }
}
