//! How a fighter's size changes its poses, which are written for one of size 1.

use glam::Vec3;

use super::Guard;
use crate::physics::Pose;

/// How far above its own height a fighter can fence.
const TIPTOE: f32 = 1.3;
/// The height that cuts are aimed at, and the depth of the body there, at size 1.
const CHEST_M: f32 = 1.3;
const CHEST_RADIUS_M: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stature {
    /// These multiply lengths ahead, to the side and up.
    pub size: f32,
    width: f32,
    height: f32,
    other_size: f32,
    /// From 0 at a sword's length from the other, to 1 with the other at its chest. Further off it is less than 0.
    crowding: f32,
}

impl Default for Stature {
    fn default() -> Self {
        Self::guarding(1.0, 1.0)
    }
}

impl Stature {
    /// An attack is made at its target's height and width, as nearly as the attacker can get there.
    pub(super) fn attacking(size: f32, other_size: f32) -> Self {
        let scale = other_size.min(size * TIPTOE);
        Self { size, width: scale, height: scale, other_size, crowding: 0.0 }
    }

    /// A guard is held at the height of the other's attacks.
    pub(super) fn guarding(size: f32, other_size: f32) -> Self {
        Self {
            size,
            width: size,
            height: Self::attacking(other_size, size).height,
            other_size,
            crowding: 0.0,
        }
    }

    pub(super) fn at_distance(self, distance_m: f32) -> Self {
        Self { crowding: (3.0 - 2.0 * distance_m).clamp(-0.5, 1.0), ..self }
    }

    pub(super) fn point(self, point: Vec3) -> Vec3 {
        point * Vec3::new(self.size, self.width, self.height)
    }

    pub(super) fn pose(self, pose: Pose) -> Pose {
        Pose { hand: self.point(pose.hand), ..pose.normalized() }
    }

    /// A weapon doesn't grow with its owner. Scaled like any other pose, a giant's guard would meet
    /// a cut near its point, where the wrist can't hold it. So a guard keeps its place about the
    /// chest, and is moved out toward the cut by as much as a larger body meets that sooner.
    ///
    /// The coefficients are metres for each size over 1, found by fencing every pair of sizes.
    pub(super) fn guard(self, guard: Guard, pose: Pose) -> Pose {
        let (own, over) = (self.size.min(1.0), (self.size - 1.0).max(0.0));
        let lowered = (self.size - self.height) / over.max(0.1);
        let out = match guard {
            // Held low for a small attacker, it is before the face, and needs room to give.
            Guard::High => {
                // Such an attacker can get in beneath it, or cut short of it. So it follows that one in and out.
                Vec3::new(0.18, 0.0, 0.55)
                    + (Vec3::new(0.14, 0.0, -0.04)
                        - Vec3::new(0.2 * self.crowding, 0.0, 0.1 * self.crowding.abs()))
                        * lowered
            }
            // A longer arm brings the point up from further below.
            Guard::Low => {
                let longer_arm = (self.other_size.min(1.4 * self.height) - 1.0).max(0.0);
                let far = -self.crowding.min(0.0) * lowered;
                Vec3::new(0.1 + 0.2 * far, 0.0, -0.3 - 0.27 * longer_arm / over.max(0.1))
            }
            Guard::Left => Vec3::new(0.18, 0.12, 0.0),
            Guard::Right => Vec3::new(0.18, -0.12, 0.0),
        };
        // The head is still there to be covered, so a high guard comes down less far.
        let follows = if guard == Guard::High && self.height < own { 0.8 } else { 1.0 };
        let chest = Vec3::new(CHEST_RADIUS_M * over, 0.0, CHEST_M * follows * (self.height - own));
        Pose { hand: pose.hand * own + chest + out * over, ..pose.normalized() }
    }
}
