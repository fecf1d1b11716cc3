//! Distances, named from a weapon's reach.

use strum::{Display, IntoStaticStr, VariantNames};

use super::bind::CHEST_DEPTH_M;
use super::{Button, Engagement, Fencer, MeleeTuning, Part, Slot};
use crate::basics::units::Real;

#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Range {
    /// Beyond a lunge.
    Long,
    /// A thrust reaches.
    Measure,
    /// Cuts reach, and a forward step makes an overhead.
    Close,
    Bind,
    /// Body contact, or near enough to seize.
    Grapple,
}

impl Fencer {
    /// Whether it has a weapon, or an attack that needs none.
    pub fn can_strike(&self, tuning: &MeleeTuning) -> bool {
        let needs_nothing =
            |name| tuning.attacks.get(name).is_some_and(|attack| matches!(attack.with, Part::Body { .. }));
        self.armament.is_some() || self.moveset.names().any(needs_nothing)
    }

    /// The distance between centres within which a forward step picks the near attack.
    pub fn close_range_m(&self, tuning: &MeleeTuning) -> f32 {
        self.length_m()
            + self.moveset.close_range_m.unwrap_or(tuning.footwork.close_range_m) * self.stature.size
    }

    /// About the furthest from which its longest attack lands. It is an estimate that costs nothing.
    pub fn measure_m(&self, tuning: &MeleeTuning) -> f32 {
        /// The share of a lunge over which the point still has speed.
        const USEFUL_LUNGE: f32 = 0.65;
        let furthest =
            self.moveset.name_in(Button::Strike, Slot::ForwardFar).and_then(|name| tuning.attacks.get(name));
        let Some(thrust) = furthest else { return self.close_range_m(tuning) };
        let (size, lunge_m_s) = (self.stature.size, thrust.travel_m_s.max(0.0));
        if tuning.swing.closing_m_s > 0.0 {
            return self.length_m()
                + thrust.range_m * size
                + thrust.step_in_m
                + USEFUL_LUNGE * lunge_m_s * thrust.active_s;
        }
        let hand_m = thrust.path.furthest_hand_m(thrust.longest_arm_m(tuning)) * size;
        self.length_m()
            + hand_m
            + CHEST_DEPTH_M
            + lunge_m_s * (thrust.lunge_lead_s + USEFUL_LUNGE * thrust.active_s)
    }

    /// With several enemies in reach, danger starts further out, and so do the names.
    pub fn range(
        &self,
        distance_m: f32,
        engagement: Option<Engagement>,
        threats: usize,
        tuning: &MeleeTuning,
    ) -> Range {
        let widening = 1.0 + tuning.footwork.range_per_threat * threats.saturating_sub(1).real();
        match engagement {
            Some(Engagement::Bind) => Range::Bind,
            Some(Engagement::Grapple) => Range::Grapple,
            None if distance_m <= tuning.grapple.reach_m => Range::Grapple,
            None if distance_m <= widening * self.close_range_m(tuning) => Range::Close,
            None if distance_m <= widening * self.measure_m(tuning) => Range::Measure,
            None => Range::Long,
        }
    }
}
