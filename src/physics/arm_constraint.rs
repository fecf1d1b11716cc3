//! An arm at work: two damped springs of limited strength pull a held object toward a moving pose.
//!
//! Each is a soft constraint. Solving `λ = -h (k (x + h v) + c v)` for the velocity `v` at the
//! end of a slice of `h` seconds gives `Δλ = -(v + β x + γ λ) / (K + γ)`, where `K` is the
//! mobility, `β = k / (c + h k)` and `γ = 1 / (h (c + h k))`. Being implicit, it is stable at any
//! stiffness. Clamping `λ` is what lets a stronger blow force a guard aside.

use glam::Vec3A;

use super::arm::Arm;
use super::tuning::BodyTuning;
use super::{Body, Held};
use crate::basics::math::{at_height, cross};
use crate::basics::units::TICK_S;

#[derive(Clone, Copy, Debug)]
struct Spring {
    /// `β`, per second.
    bias_rate: f32,
    /// `γ`.
    softness: f32,
    most_impulse: f32,
}

impl Spring {
    fn new(stiffness: f32, damping: f32, limit: f32, slice_s: f32) -> Self {
        let give = 1.0 / (damping + slice_s * stiffness).max(f32::EPSILON);
        Self { bias_rate: stiffness * give, softness: give / slice_s, most_impulse: limit * slice_s }
    }
}

/// One arm's work during one tick, in the arena's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct ArmConstraint {
    pub slot: usize,
    slice_s: f32,
    target_hand: Vec3A,
    target_axis: Vec3A,
    target_velocity: Vec3A,
    target_axis_velocity: Vec3A,
    target_spin: Vec3A,
    shoulder: Vec3A,
    body_velocity: Vec3A,
    arm_length_m: f32,
    hand: Spring,
    wrist: Spring,
    /// The velocities that this slice's springs drive toward.
    wanted_velocity: Vec3A,
    wanted_spin: Vec3A,
    hand_impulse: Vec3A,
    wrist_impulse: Vec3A,
    /// All that the hand has given this tick. The body takes the opposite.
    given_impulse: Vec3A,
    /// `1 / (K + γ)` for the hand along the axis and across it, and for the wrist.
    along_mass: f32,
    across_mass: f32,
    wrist_mass: f32,
}

impl ArmConstraint {
    pub fn new(
        slot: usize,
        held: &Held,
        before: &Body,
        after: &Body,
        slice_s: f32,
        tuning: &BodyTuning,
    ) -> Self {
        let Arm { from, to, muscle, force_n, torque_n_m } = held.arm;
        let (from, to) = (from.to_world(before), to.to_world(after));
        let [from_hand, from_axis, to_hand, to_axis] =
            [from.hand, from.axis, to.hand, to.axis].map(Vec3A::from);
        let hand =
            Spring::new(muscle.hand_stiffness_n_m, muscle.hand_damping_n_s_m, muscle.hand_force_n, slice_s);
        let wrist = Spring::new(
            muscle.wrist_stiffness_n_m,
            muscle.wrist_damping_n_m_s,
            muscle.wrist_torque_n_m,
            slice_s,
        );
        let swing_mobility = held.inverse_inertia * held.balance_m * held.balance_m;
        Self {
            slot,
            slice_s,
            target_hand: from_hand,
            target_axis: from_axis,
            target_velocity: (to_hand - from_hand) / TICK_S,
            target_axis_velocity: (to_axis - from_axis) / TICK_S,
            target_spin: cross(from_axis, to_axis) / TICK_S,
            shoulder: at_height(before.position, tuning.shoulder_m * before.size),
            body_velocity: at_height(before.velocity, 0.0),
            arm_length_m: tuning.arm_length_m * before.size,
            hand,
            wrist,
            wanted_velocity: Vec3A::ZERO,
            wanted_spin: Vec3A::ZERO,
            hand_impulse: force_n * slice_s,
            wrist_impulse: torque_n_m * slice_s,
            given_impulse: Vec3A::ZERO,
            along_mass: 1.0 / (held.inverse_mass + hand.softness),
            across_mass: 1.0 / (held.inverse_mass + swing_mobility + hand.softness),
            wrist_mass: 1.0 / (held.inverse_inertia + wrist.softness),
        }
    }

    /// Applies gravity and the last slice's impulses, and measures how far off the pose is.
    #[inline]
    pub fn begin_slice(&mut self, held: &mut Held, gravity_m_s2: f32) {
        held.velocity -= Vec3A::new(0.0, 0.0, gravity_m_s2 * self.slice_s);
        self.wrist_impulse = self.wrist_impulse.reject_from_normalized(held.axis);
        Self::exert(held, self.hand_impulse, self.wrist_impulse);

        let mut turn = cross(held.axis, self.target_axis);
        if held.axis.dot(self.target_axis) < 0.0 {
            // Past a right angle the sine shrinks again, but the error has not.
            turn = turn.try_normalize().unwrap_or_else(|| held.axis.any_orthonormal_vector());
        }
        self.wanted_velocity = self.target_velocity + (self.target_hand - held.hand()) * self.hand.bias_rate;
        self.wanted_spin = self.target_spin.reject_from_normalized(held.axis) + turn * self.wrist.bias_rate;
    }

    fn exert(held: &mut Held, hand_impulse: Vec3A, wrist_impulse: Vec3A) {
        held.jolt(hand_impulse, wrist_impulse + cross(hand_impulse, held.axis) * held.balance_m);
    }

    #[inline]
    pub fn solve(&mut self, held: &mut Held) {
        let error = self.wanted_spin - held.spin - self.wrist_impulse * self.wrist.softness;
        let impulse =
            (self.wrist_impulse + error * self.wrist_mass).clamp_length_max(self.wrist.most_impulse);
        held.spin += (impulse - self.wrist_impulse) * held.inverse_inertia;
        self.wrist_impulse = impulse;

        let hand_velocity = held.velocity + cross(held.axis, held.spin) * held.balance_m;
        let error = self.wanted_velocity - hand_velocity - self.hand_impulse * self.hand.softness;
        let along = held.axis * error.dot(held.axis);
        let change = along * self.along_mass + (error - along) * self.across_mass;
        let impulse = (self.hand_impulse + change).clamp_length_max(self.hand.most_impulse);
        Self::exert(held, impulse - self.hand_impulse, Vec3A::ZERO);
        self.hand_impulse = impulse;
    }

    /// However weak the muscles, the hand stays on the end of the arm.
    #[inline]
    pub fn tether(&mut self, held: &mut Held) {
        const REEL_IN_PER_S: f32 = 10.0;
        let hand = held.hand();
        let reach = hand - self.shoulder;
        if reach.length_squared() > self.arm_length_m * self.arm_length_m {
            let (outward, length) = reach.normalize_and_length();
            let escaping = (held.velocity_at(hand) - self.body_velocity).dot(outward);
            let excess = (escaping + (length - self.arm_length_m) * REEL_IN_PER_S).max(0.0);
            let impulse = -outward * excess / held.mobility(hand, outward);
            held.strike(hand, impulse);
            self.given_impulse += impulse;
        }
    }

    #[inline]
    pub fn end_slice(&mut self, held: &mut Held) {
        held.advance(self.slice_s);
        self.given_impulse += self.hand_impulse;
        self.target_hand += self.target_velocity * self.slice_s;
        self.target_axis += self.target_axis_velocity * self.slice_s;
        self.shoulder += self.body_velocity * self.slice_s;
    }

    /// Stores the effort for the next tick, and passes the hand's reaction on to the body.
    #[inline]
    pub fn finish(&self, held: &mut Held, body: &mut Body, tuning: &BodyTuning) {
        held.arm.force_n = self.hand_impulse / self.slice_s;
        held.arm.torque_n_m = self.wrist_impulse / self.slice_s;
        held.arm.from = held.arm.to;
        held.tidy();
        let reaction = -self.given_impulse.truncate();
        body.push(reaction, tuning);
        let lever = (held.hand().truncate() - body.position).clamp_length_max(body.radius_m(tuning));
        body.spin += lever.perp_dot(reaction) / (tuning.inertia_kg_m2 * body.bulk());
    }
}
