//! A parry pushes the guard outward; a beat sweeps the blade across the front.
//!
//! Neither has a window. It works if the moving blade happens to meet the blow squarely.

use glam::Vec3;

use super::stature::Stature;
use super::{Guard, MeleeTuning};
use crate::basics::units::{Tick, seconds, ticks};
use crate::physics::Pose;

#[derive(Clone, Copy, Debug)]
pub struct Parry {
    /// None for a beat.
    pub guard: Option<Guard>,
    pub elapsed: Tick,
    pub has_met: bool,
    from: Pose,
    pub(super) push: Vec3,
    push_ticks: Tick,
    hold_ticks: Tick,
    spent_ticks: Tick,
}

impl Parry {
    pub(super) fn from_guard(guard: Guard, from: Pose, tuning: &MeleeTuning) -> Self {
        Self::new(Some(guard), from, tuning.guards.of(guard).push, tuning.parry.push_s, tuning)
    }

    /// Beats away from whichever side the hand is on.
    pub(super) fn beat(hand: Vec3, stature: Stature, tuning: &MeleeTuning) -> Self {
        let flip = Vec3::new(1.0, if hand.y > 0.0 { -1.0 } else { 1.0 }, 1.0);
        let Pose { hand, axis } = stature.pose(tuning.parry.beat_from);
        Self::new(
            None,
            Pose { hand: hand * flip, axis: axis * flip },
            Vec3::Y * flip,
            tuning.parry.beat_push_s,
            tuning,
        )
    }

    fn new(guard: Option<Guard>, from: Pose, push: Vec3, push_s: f32, tuning: &MeleeTuning) -> Self {
        Self {
            guard,
            elapsed: 0,
            has_met: false,
            from,
            push: push.normalize_or(Vec3::X) * tuning.parry.push_m_s,
            push_ticks: ticks(push_s),
            hold_ticks: ticks(tuning.parry.hold_s),
            spent_ticks: ticks(tuning.parry.spent_s),
        }
    }

    /// Whether the blade is still being pushed or held out, and not dropping after an empty parry.
    pub fn is_out(&self) -> bool {
        self.elapsed < self.push_ticks + self.hold_ticks
    }

    pub(super) fn pose(&self) -> Option<Pose> {
        let pushed_s = seconds((self.elapsed + 1).min(self.push_ticks));
        self.is_out().then(|| Pose { hand: self.from.hand + self.push * pushed_s, ..self.from })
    }

    /// One that met something ends with its push. An empty one is held out, then drops.
    pub(super) fn is_over(&self) -> bool {
        self.elapsed >= self.push_ticks + if self.has_met { 0 } else { self.hold_ticks + self.spent_ticks }
    }
}
