//! Distances, named from a weapon's reach.

use strum::Display;

use super::{Action, Engagement, Fencer, MeleeTuning, Slot};

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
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
    /// The distance between centres within which a forward step makes an overhead.
    pub fn close_range_m(&self, tuning: &MeleeTuning) -> f32 {
        self.length_m() + tuning.footwork.close_range_m
    }

    /// The distance between centres from which a thrust still lands.
    pub fn measure_m(&self, tuning: &MeleeTuning) -> f32 {
        /// The share of a lunge over which the point still has speed.
        const USEFUL_LUNGE: f32 = 0.65;
        let furthest = self.moveset.name_in(Slot::ForwardFar).and_then(|name| tuning.attacks.get(name));
        let Some(thrust) = furthest else { return self.close_range_m(tuning) };
        self.length_m()
            + thrust.range_m
            + thrust.step_in_m
            + USEFUL_LUNGE * thrust.travel_m_s.max(0.0) * thrust.active_s
    }

    pub fn range(&self, distance_m: f32, tuning: &MeleeTuning) -> Range {
        match self.action {
            Action::Engaged(Engagement::Bind) => Range::Bind,
            Action::Engaged(Engagement::Grapple) => Range::Grapple,
            _ if distance_m <= tuning.grapple.reach_m => Range::Grapple,
            _ if distance_m <= self.close_range_m(tuning) => Range::Close,
            _ if distance_m <= self.measure_m(tuning) => Range::Measure,
            _ => Range::Long,
        }
    }
}
