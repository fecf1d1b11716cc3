//! Whom to go for.

use super::mind::Thought;
use super::sight::GLANCE;
use crate::basics::FighterId;
use crate::basics::units::ticks;
use crate::fight::{Aim, Intent};

impl Thought<'_> {
    /// Keeps its target unless another enemy is clearly easier to get at.
    pub(super) fn choose_target(&mut self) -> Option<FighterId> {
        let (sees, tactics) = (self.sees, &self.tactics.sight);
        let current = self.me.target.filter(|&target| sees.is_enemy(target));
        let is_due = self.now % ticks(tactics.reconsider_s).max(GLANCE) < GLANCE;
        let is_committed = self.mind.quarry.is_some() || self.mind.routine.is_some();
        if current.is_some() && (is_committed || !is_due) {
            return current;
        }
        let to_beat_m = current.map(|target| self.trouble_m(target) - tactics.nearer_by_m);
        let mut best = current.zip(to_beat_m);
        for other in sees.setup().ids().filter(|&other| Some(other) != current && sees.is_enemy(other)) {
            if best.is_none_or(|(_, least_m)| sees.distance(other) < least_m) {
                let trouble_m = self.trouble_m(other);
                best = best.filter(|&(_, least_m)| least_m <= trouble_m).or(Some((other, trouble_m)));
            }
        }
        let target = best.map(|(target, _)| target)?;
        if Some(target) != self.me.target {
            self.order(Intent::Target(Aim::At(target)));
        }
        Some(target)
    }

    /// The distance to an enemy: more if it is out of sight, and without end if there is no way to it.
    fn trouble_m(&mut self, other: FighterId) -> f32 {
        let (grid, place, distance_m) =
            (self.sees.grid(), self.sees.seen(other).position, self.sees.distance(other));
        let is_in_sight = grid.in_sight(self.position, place);
        let is_in_range = is_in_sight && distance_m <= self.furthest_useful_m();
        if !is_in_range && !self.shared.atlas.connects(grid, self.position, place, self.sees.radius_m()) {
            f32::INFINITY
        } else if is_in_sight {
            distance_m
        } else {
            distance_m * self.tactics.sight.hidden_detour
        }
    }
}
