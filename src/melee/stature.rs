//! How a fighter's size changes its poses, which are written for one of size 1.

use glam::Vec3;

use crate::physics::Pose;

/// How far above its own height a fighter can fence.
const TIPTOE: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stature {
    /// Multiplies lengths along the floor.
    pub size: f32,
    /// Multiplies heights.
    pub height: f32,
}

impl Default for Stature {
    fn default() -> Self {
        Self { size: 1.0, height: 1.0 }
    }
}

impl Stature {
    /// An attack is made at its target's height, as nearly as the attacker can get there.
    pub(super) fn attacking(size: f32, target_size: f32) -> Self {
        Self { size, height: target_size.min(size * TIPTOE) }
    }

    /// A guard is held at the height of the other's attacks.
    pub(super) fn guarding(size: f32, other_size: f32) -> Self {
        Self { size, height: Self::attacking(other_size, size).height }
    }

    pub(super) fn point(self, point: Vec3) -> Vec3 {
        point * Vec3::new(self.size, self.size, self.height)
    }

    pub(super) fn pose(self, pose: Pose) -> Pose {
        Pose { hand: self.point(pose.hand), ..pose.normalized() }
    }
}
