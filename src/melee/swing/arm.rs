//! Where a swing leads the arm.

use glam::Vec3;

use super::{Swing, SwingPhase};
use crate::basics::math::{approach, smoothstep, turn_toward};
use crate::basics::units::{TICK_S, progress, seconds, ticks};
use crate::melee::{MeleeTuning, Part};
use crate::physics::{Held, Muscle, Pose};

/// How an arm is to be moved this tick.
#[derive(Clone, Copy, Debug)]
pub enum ArmOrder {
    Lead(Pose, Muscle),
    Hold(Pose, Muscle),
}

impl ArmOrder {
    pub fn give(self, held: &mut Held) {
        match self {
            Self::Lead(pose, muscle) => held.arm.lead(pose, muscle),
            Self::Hold(pose, muscle) => held.arm.hold(pose, muscle),
        }
    }
}

impl Swing {
    /// How far through the stroke it is, or was when something checked it.
    fn stroke_done(&self) -> f32 {
        match self.phase {
            SwingPhase::Windup => 0.0,
            SwingPhase::Active => {
                progress(self.elapsed.saturating_sub(self.since_contact.unwrap_or(0)), self.active)
            }
            SwingPhase::FollowThrough => 1.0,
        }
    }

    pub(in crate::melee) fn first_pose(&self) -> Pose {
        self.course.pose(0.0, self.arm_m)
    }

    pub(in crate::melee) fn edge(&self, axis: Vec3) -> Vec3 {
        self.course.edge(axis, self.stroke_done())
    }

    pub(in crate::melee) fn aim(
        &mut self,
        target: Pose,
        actual: Pose,
        muscle: Muscle,
        distance_m: Option<f32>,
        tuning: &MeleeTuning,
    ) -> ArmOrder {
        if self.since_contact.is_none() {
            self.fold_arm(distance_m, tuning);
        }
        let muscle = muscle.at_strength(self.attack.numbers.strength);
        match (self.phase, self.since_contact) {
            (SwingPhase::Windup, _) => ArmOrder::Lead(self.raised(target, tuning), muscle),
            (SwingPhase::FollowThrough, Some(_)) => {
                ArmOrder::Hold(actual, muscle.at_strength(tuning.arms.limp_strength))
            }
            (SwingPhase::Active, Some(_)) => self.aim_through_contact(actual, muscle, tuning),
            (SwingPhase::Active | SwingPhase::FollowThrough, None) => {
                let done = if self.phase == SwingPhase::Active {
                    progress(self.elapsed + 1, self.active)
                } else {
                    1.0
                };
                let mut pose = self.course.pose(done, self.arm_m);
                if let Some(distance_m) =
                    distance_m.filter(|_| self.has_landed && self.attack.part() == Part::Point)
                {
                    // The arm gives, so that the lunge doesn't carry the point on through the body.
                    pose.hand.x = approach(
                        target.hand.x,
                        pose.hand.x.min(distance_m - self.length_m),
                        tuning.arms.move_m_s * TICK_S,
                    );
                }
                ArmOrder::Lead(pose, muscle)
            }
        }
    }

    /// The arm draws in for a near target. A straight one would carry the blade past its guard.
    fn fold_arm(&mut self, distance_m: Option<f32>, tuning: &MeleeTuning) {
        const ARM_CHANGE_M_S: f32 = 2.4;
        let (swing, size) = (&tuning.swing, self.stature.size);
        let longest_m = self.attack.numbers.longest_arm_m(tuning) * size;
        let wanted_m = distance_m.map_or(longest_m, |distance_m| {
            distance_m + swing.bite_m - self.course.pivot_m() - self.length_m
        });
        self.arm_m = approach(
            self.arm_m,
            wanted_m.clamp(swing.shortest_arm_m * size, longest_m),
            ARM_CHANGE_M_S * size * TICK_S,
        );
    }

    /// The next step from `target` toward the start of the stroke, timed to get there early.
    fn raised(&self, target: Pose, tuning: &MeleeTuning) -> Pose {
        let raised_at = ticks(seconds(self.windup) * tuning.swing.raise_share).max(self.elapsed + 1);
        let goal = self.apparent_course(tuning).pose(0.0, self.arm_m);
        let [done, next] =
            [self.elapsed, self.elapsed + 1].map(|elapsed| smoothstep(progress(elapsed, raised_at)));
        let share = if done < 1.0 { (next - done) / (1.0 - done) } else { 1.0 };
        let angle = libm::acosf(target.axis.dot(goal.axis).clamp(-1.0, 1.0));
        Pose {
            hand: target.hand.lerp(goal.hand, share),
            axis: turn_toward(target.axis, goal.axis, angle * share),
        }
    }

    fn aim_through_contact(&self, actual: Pose, muscle: Muscle, tuning: &MeleeTuning) -> ArmOrder {
        let leash_rad = [tuning.swing.leash_hand_rad, tuning.swing.leash_blade_rad];
        let Some(pose) = self.course.leashed(actual, self.stroke_done(), leash_rad, self.arm_m) else {
            let pose = self.course.pose(progress(self.elapsed + 1, self.active), self.arm_m);
            return ArmOrder::Lead(pose, muscle.at_strength(self.drive.max(tuning.arms.limp_strength)));
        };
        let muscle = if self.is_pressing {
            muscle.at_strength(tuning.bind.press_strength / self.attack.numbers.strength)
        } else {
            Muscle { wrist_torque_n_m: muscle.wrist_torque_n_m * self.drive * self.force, ..muscle }
        };
        ArmOrder::Hold(pose, muscle)
    }
}
