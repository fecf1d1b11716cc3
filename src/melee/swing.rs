//! One attack, from wind-up to follow-through.
//!
//! The wind-up carries the weapon to the start of its path; partway through, the swing commits and
//! the facing locks. The arm then leads the weapon along the path at full *drive*. Each impulse
//! from another blade spends drive out of the attack's budget, and a spent attack coasts.

use glam::{Vec2, Vec3};

use super::path::Course;
use super::{Armament, Attack, Footwork, MeleeTuning, Part, Situation};
use crate::basics::Name;
use crate::basics::math::{approach, smoothstep, turn_toward};
use crate::basics::units::{TICK_S, Tick, progress, seconds, ticks};
use crate::physics::{Body, Hand, Muscle, Pose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Windup,
    Active,
    FollowThrough,
}

#[derive(Clone, Debug)]
pub struct Swing {
    pub attack: Attack,
    pub phase: Phase,
    /// Ticks spent in this phase.
    pub elapsed: Tick,
    pub windup: Tick,
    pub active: Tick,
    pub commit_at: Tick,
    /// The share of the attack's force that feints have left.
    pub force: f32,
    /// The ability, if any, whose effects ride on this swing.
    pub technique: Option<Name>,
    pub is_pressing: bool,
    /// The bodies it has entered, and how many of them it wounded.
    pub(super) entered: Vec<usize>,
    pub(super) wounded: u32,
    /// The fighters whose guard it has met. Each is one clash.
    pub(super) met: Vec<usize>,
    /// Consecutive ticks of steady contact while pressing.
    settled_for: Tick,
    pub(super) is_resting: bool,
    course: Course,
    disguise: Tick,
    disguised_as: Option<Attack>,
    /// A bash and a bind's pommel have events of their own.
    pub is_announced: bool,
    follow_through: Tick,
    length_m: f32,
    arm_m: f32,
    drive: f32,
    budget_n_s: f32,
    since_contact: Option<Tick>,
    stepped_m: f32,
    has_landed: bool,
    committed_facing: Vec2,
}

/// How an arm is to be moved this tick.
#[derive(Clone, Copy, Debug)]
pub(super) enum Aim {
    Lead(Pose, Muscle),
    Hold(Pose, Muscle),
}

impl Swing {
    /// `haste` scales the wind-up alone, as a riposte or a feint does.
    pub(super) fn new(
        attack: Attack,
        armament: Option<&Armament>,
        haste: f32,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Self {
        let numbers = &attack.numbers;
        let course = Course::new(numbers.path, attack.mirror());
        let armament = armament.filter(|_| !matches!(attack.part(), Part::Shield | Part::Pommel));
        let pace = armament.map_or(1.0, |armament| armament.pace) / situation.attack_speed;
        let windup = ticks(numbers.windup_s * pace * haste).max(1);
        // The stroke is planned as fast as torque allows, t ∝ 1/√τ, and gravity adds to the torque.
        let gravity_share = armament.map_or(0.0, |armament| {
            let lever_m = armament.weapon.balance * armament.length_m() + tuning.swing.shortest_arm_m;
            armament.weapon.mass_kg * situation.gravity_m_s2 * lever_m
                / (tuning.arms.swing_torque_n_m * armament.grip())
        });
        let vigour = (situation.strength.sqrt() + gravity_share * course.descent()).max(0.25).sqrt();
        Self {
            phase: Phase::Windup,
            elapsed: 0,
            windup,
            active: ticks(numbers.active_s * pace / vigour).max(2),
            commit_at: windup.saturating_sub(ticks(numbers.commit_lead_s * pace * haste)).max(1),
            force: 1.0,
            technique: None,
            is_pressing: false,
            entered: Vec::new(),
            wounded: 0,
            met: Vec::new(),
            settled_for: 0,
            is_resting: false,
            course,
            disguise: ticks(numbers.disguise_s * pace * haste),
            follow_through: ticks(numbers.follow_through_s * pace),
            length_m: armament.map_or(0.0, Armament::length_m),
            arm_m: tuning.swing.shortest_arm_m,
            drive: 1.0,
            budget_n_s: numbers.budget_n_s
                * situation.strength
                * armament.map_or(1.0, |armament| armament.heft),
            since_contact: None,
            stepped_m: 0.0,
            has_landed: false,
            committed_facing: Vec2::ZERO,
            is_announced: true,
            disguised_as: numbers.disguised_as.as_ref().and_then(|name| tuning.attack(name, attack.side)),
            attack,
        }
    }

    /// Turns a new swing into the feint that replaces `old`. Turning a weapon that is already
    /// moving costs force, the more the heavier it is and the further it had come.
    pub(super) fn redirected_from(mut self, old: &Self, heft: f32, tuning: &MeleeTuning) -> Self {
        let cost = tuning.swing.feint_cost * heft.sqrt() * progress(old.elapsed, old.commit_at);
        self.force = (old.force * (1.0 - cost)).max(tuning.swing.feint_least_force);
        self.budget_n_s *= self.force;
        self.technique.clone_from(&old.technique);
        self.disguise = 0;
        self
    }

    pub fn hand(&self) -> Hand {
        self.attack.hand()
    }

    /// Goes on under new numbers, on the path and timing that it began with.
    pub(super) fn retune(&mut self, tuning: &MeleeTuning) {
        for attack in std::iter::once(&mut self.attack).chain(&mut self.disguised_as) {
            if let Some(retuned) = tuning.attack(&attack.name, attack.side) {
                *attack = retuned;
            }
        }
    }

    pub fn is_committed(&self) -> bool {
        self.phase != Phase::Windup || self.elapsed >= self.commit_at
    }

    /// Whether the weapon can still wound and be parried.
    pub fn is_live(&self, tuning: &MeleeTuning) -> bool {
        self.phase == Phase::Active
            || (self.phase == Phase::FollowThrough && self.elapsed < ticks(tuning.swing.coast_s))
    }

    /// Whether its time to wound has passed.
    pub fn is_spent(&self, tuning: &MeleeTuning) -> bool {
        self.phase == Phase::FollowThrough && !self.is_live(tuning)
    }

    fn worn_disguise(&self) -> Option<&Attack> {
        self.disguised_as.as_ref().filter(|_| self.phase == Phase::Windup && self.elapsed < self.disguise)
    }

    /// The attack as an onlooker reads it.
    pub fn apparent(&self) -> &Attack {
        self.worn_disguise().unwrap_or(&self.attack)
    }

    /// Ticks until the stroke is halfway, which is about when it arrives.
    pub fn ticks_to_arrival(&self) -> Option<Tick> {
        match self.phase {
            Phase::Windup => Some(self.windup.saturating_sub(self.elapsed) + self.active / 2),
            Phase::Active => (self.active / 2).checked_sub(self.elapsed),
            Phase::FollowThrough => None,
        }
    }

    /// Where an onlooker expects the point to be, a share of the way through the stroke.
    pub fn apparent_point(&self, progress: f32) -> Vec3 {
        let pose = self.apparent_course().pose(progress, self.arm_m);
        pose.hand + pose.axis * self.length_m
    }

    fn apparent_course(&self) -> Course {
        self.worn_disguise().map_or(self.course, |attack| Course::new(attack.numbers.path, attack.mirror()))
    }

    /// Whether it is a cut that may yet meet a blade.
    pub fn can_press(&self) -> bool {
        self.attack.is_cut() && self.phase != Phase::FollowThrough
    }

    fn planned_pose(&self, progress: f32) -> Pose {
        self.course.pose(progress, self.arm_m)
    }

    pub(super) fn edge(&self, axis: Vec3) -> Vec3 {
        self.course.edge(axis)
    }

    pub(super) fn is_checked(&self) -> bool {
        self.since_contact.is_some()
    }

    pub fn has_entered(&self, body: usize) -> bool {
        self.entered.contains(&body)
    }

    pub(super) fn note_landing(&mut self) {
        self.has_landed = true;
        self.wounded += 1;
    }

    /// Whether it has leaned on another blade long and steadily enough to bind.
    pub fn has_settled(&self, tuning: &MeleeTuning) -> bool {
        self.is_resting && self.settled_for >= ticks(tuning.bind.settle_s)
    }

    pub(super) fn stop(&mut self) {
        self.feel(self.budget_n_s);
        (self.phase, self.elapsed) = (Phase::FollowThrough, 0);
    }

    pub(super) fn feel(&mut self, impulse_n_s: f32) {
        self.since_contact.get_or_insert(0);
        self.drive = (self.drive - impulse_n_s / self.budget_n_s).max(0.0);
    }

    pub(super) fn aim(
        &mut self,
        target: Pose,
        actual: Pose,
        muscle: Muscle,
        distance_m: Option<f32>,
        tuning: &MeleeTuning,
    ) -> Aim {
        const ARM_CHANGE_M_S: f32 = 2.4;
        let (swing, numbers) = (&tuning.swing, &self.attack.numbers);
        if self.since_contact.is_none() {
            let wanted_m = distance_m.map_or(swing.longest_arm_m, |distance_m| {
                distance_m + swing.bite_m - self.course.pivot_m() - self.length_m
            });
            self.arm_m = approach(
                self.arm_m,
                wanted_m.clamp(swing.shortest_arm_m, swing.longest_arm_m),
                ARM_CHANGE_M_S * TICK_S,
            );
        }
        let muscle = muscle.at_strength(numbers.strength);
        match (self.phase, self.since_contact) {
            (Phase::Windup, _) => Aim::Lead(self.raised(target, tuning), muscle),
            (Phase::FollowThrough, Some(_)) => {
                Aim::Hold(actual, muscle.at_strength(tuning.arms.limp_strength))
            }
            (Phase::Active, Some(_)) => self.aim_through_contact(actual, muscle, tuning),
            (Phase::Active | Phase::FollowThrough, None) => {
                let done =
                    if self.phase == Phase::Active { progress(self.elapsed + 1, self.active) } else { 1.0 };
                let mut pose = self.planned_pose(done);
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
                Aim::Lead(pose, muscle)
            }
        }
    }

    /// The next step from `target` toward the start of the stroke, timed to get there early.
    fn raised(&self, target: Pose, tuning: &MeleeTuning) -> Pose {
        let raised_at = ticks(seconds(self.windup) * tuning.swing.raise_share).max(self.elapsed + 1);
        let goal = self.apparent_course().pose(0.0, self.arm_m);
        let [done, next] =
            [self.elapsed, self.elapsed + 1].map(|elapsed| smoothstep(progress(elapsed, raised_at)));
        let share = if done < 1.0 { (next - done) / (1.0 - done) } else { 1.0 };
        let angle = libm::acosf(target.axis.dot(goal.axis).clamp(-1.0, 1.0));
        Pose {
            hand: target.hand.lerp(goal.hand, share),
            axis: turn_toward(target.axis, goal.axis, angle * share),
        }
    }

    fn aim_through_contact(&self, actual: Pose, muscle: Muscle, tuning: &MeleeTuning) -> Aim {
        let swing = &tuning.swing;
        let Some(pose) = self.course.leashed(actual, swing.leash_hand_rad, swing.leash_blade_rad, self.arm_m)
        else {
            let pose = self.planned_pose(progress(self.elapsed + 1, self.active));
            return Aim::Lead(pose, muscle.at_strength(self.drive.max(tuning.arms.limp_strength)));
        };
        let muscle = if self.is_pressing {
            muscle.at_strength(tuning.bind.press_strength / self.attack.numbers.strength)
        } else {
            Muscle { wrist_torque_n_m: muscle.wrist_torque_n_m * self.drive * self.force, ..muscle }
        };
        Aim::Hold(pose, muscle)
    }

    /// The attack governs travel toward its mark, so that it arrives at its proper range whether
    /// the step that chose it is held or let go. Returns a velocity with x forward and y left.
    pub(super) fn travel(
        &mut self,
        footwork: Footwork,
        body: &Body,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Vec2 {
        let (swing, numbers) = (&tuning.swing, &self.attack.numbers);
        let distance_m = situation.distance_ahead(body);
        let is_lunge = numbers.travel_m_s > 0.0;
        if self.phase == Phase::Windup {
            // A lunge keeps pace with a retreat, on top of the step that it may take.
            let chase_m_s = situation
                .mark
                .filter(|_| is_lunge)
                .map_or(0.0, |mark| mark.velocity.dot(body.facing).max(0.0));
            let wanted_m_s = distance_m
                .map_or(footwork.velocity(&tuning.footwork).x * swing.sidestep_share, |distance_m| {
                    swing.closing_gain_per_s * (distance_m - self.length_m - numbers.range_m)
                });
            let most_m_s = if self.stepped_m < numbers.step_in_m { swing.closing_m_s } else { 0.0 };
            let ahead_m_s =
                (wanted_m_s.min(most_m_s) + chase_m_s).clamp(-swing.closing_m_s, swing.closing_m_s);
            self.stepped_m += (ahead_m_s - chase_m_s) * TICK_S;
            let may_circle = situation.is_locked && !self.is_committed();
            let aside_m_s =
                if may_circle { footwork.velocity(&tuning.footwork).y * swing.sidestep_share } else { 0.0 };
            return Vec2::new(ahead_m_s, aside_m_s);
        }
        let ahead_m_s = if is_lunge {
            let room_m = distance_m
                .filter(|_| self.has_landed)
                .map_or(f32::MAX, |distance_m| distance_m - swing.lunge_stop_m);
            let is_spent = self.drive <= 0.0 || (self.phase == Phase::FollowThrough && !self.has_landed);
            if is_spent {
                0.0
            } else {
                numbers.travel_m_s.min(2.0 * swing.closing_gain_per_s * room_m.clamp(0.0, 1.0))
            }
        } else if self.ticks_to_arrival().is_none() && !self.is_pressing {
            numbers.travel_m_s
        } else {
            0.0
        };
        Vec2::new(ahead_m_s, 0.0)
    }

    /// The way a committed swing holds the body; an unchecked sweep carries it round.
    pub(super) fn facing(&mut self, body: &Body) -> Vec2 {
        if self.committed_facing == Vec2::ZERO {
            self.committed_facing = body.facing;
        }
        if self.is_turning() {
            Vec2::from_angle(-self.attack.numbers.body_turn_deg.to_radians() * self.attack.mirror())
                .rotate(self.committed_facing)
        } else {
            self.committed_facing
        }
    }

    pub(super) fn is_turning(&self) -> bool {
        self.attack.numbers.body_turn_deg > 0.0
            && self.since_contact.is_none()
            && self.ticks_to_arrival().is_none()
    }

    /// Lets a tick pass, and returns whether the swing is over.
    pub(super) fn advance(&mut self, pace: f32, tuning: &MeleeTuning) -> bool {
        self.elapsed += 1;
        self.settled_for = if std::mem::take(&mut self.is_resting) { self.settled_for + 1 } else { 0 };
        let is_phase_over = match (self.phase, &mut self.since_contact) {
            (Phase::Windup, _) => self.elapsed >= self.windup,
            (Phase::Active, None) => self.elapsed >= self.active,
            (Phase::Active, Some(since)) => {
                *since += 1;
                if self.is_pressing {
                    *since > ticks(tuning.bind.longest_press_s)
                } else {
                    self.drive <= 0.0 || *since > ticks(self.attack.numbers.press_s * pace)
                }
            }
            (Phase::FollowThrough, _) => return self.elapsed >= self.follow_through,
        };
        if is_phase_over {
            self.phase = if self.phase == Phase::Windup { Phase::Active } else { Phase::FollowThrough };
            self.elapsed = 0;
        }
        false
    }
}
