//! How a fighter's size changes its poses, which are written for one of size 1.

use glam::Vec3;

use crate::physics::Pose;

/// How far above its own height a fighter can fence.
const TIPTOE: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stature {
    /// These multiply lengths ahead, to the side and up.
    pub size: f32,
    width: f32,
    height: f32,
}

impl Default for Stature {
    fn default() -> Self {
        Self { size: 1.0, width: 1.0, height: 1.0 }
    }
}

impl Stature {
    /// An attack is made at its target's height and width, as nearly as the attacker can get there.
    pub(super) fn attacking(size: f32, target_size: f32) -> Self {
        let scale = target_size.min(size * TIPTOE);
        Self { size, width: scale, height: scale }
    }

    /// A guard is held at the height of the other's attacks.
    pub(super) fn guarding(size: f32, other_size: f32) -> Self {
        Self { size, width: size, height: Self::attacking(other_size, size).height }
    }

    pub(super) fn point(self, point: Vec3) -> Vec3 {
        point * Vec3::new(self.size, self.width, self.height)
    }

    pub(super) fn pose(self, pose: Pose) -> Pose {
        Pose { hand: self.point(pose.hand), ..pose.normalized() }
    }
}
