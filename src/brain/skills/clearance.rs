//! Holding a blow that would meet a friend or the scenery.

use glam::{Vec2, Vec3};

use crate::basics::FighterId;
use crate::basics::math::{distance_to_segment, left_of};
use crate::basics::units::ticks;
use crate::brain::mind::Thought;
use crate::melee::{Attack, Side};
use crate::physics::Pose;

impl Thought<'_> {
    /// Lays the attack's measured outline over the ground, as if it were made from here.
    pub(super) fn is_clear(&self, attack: &Attack, target: FighterId) -> bool {
        let Some(reach) = self.sees.own_gauge().reach(attack) else { return false };
        let (tactics, grid) = (&self.tactics.offence, self.sees.grid());
        let (toward, distance_m) = (self.sees.place(target) - self.position).normalize_and_length();
        let left = left_of(toward) * if attack.side == Some(Side::Left) { -1.0 } else { 1.0 };
        // It will step in to the attack's reach, and a wind-up that seeks its range goes further.
        let seeks_range = self.sees.melee().swing.closing_m_s > 0.0;
        let from_m = if seeks_range { reach.best.distance_m } else { distance_m.min(reach.strong.to_m) };
        let from = self.position + toward * (distance_m - from_m);
        let on_ground = |point: Vec3| from + toward * point.x + left * point.y;

        let friends: Vec<Vec2> = self.friends_about(distance_m + reach.lands.to_m).collect();
        // One that has had no chance for a long time takes a blow that ends on the wall.
        let is_impatient = self.now > self.mind.attacked_at + ticks(tactics.reckless_after_s);
        self.is_free_of_friends(self.position, self.position + toward * distance_m)
            && reach
                .outline
                .first()
                .is_none_or(|first| self.can_bring_weapon_to(on_ground(first.point).extend(first.point.z)))
            && reach.outline.iter().all(|trace| {
                let [butt, point] = [trace.butt, trace.point].map(on_ground);
                let margin = (point - butt).normalize_or_zero() * tactics.wall_clearance_m;
                let spares_walls = (trace.has_landed && is_impatient)
                    || grid.is_plainly_open(butt, butt.distance(point) + 2.0 * tactics.wall_clearance_m)
                    || grid.is_lane_clear(butt - margin, point + margin, tactics.wall_clearance_m);
                let is_overhead = trace.butt.z.min(trace.point.z) > tactics.friend_height_m;
                spares_walls
                    && (is_overhead
                        || friends.iter().all(|&friend| {
                            distance_to_segment(butt, point, friend) > tactics.friend_clearance_m
                        }))
            })
    }

    /// Whether the wind-up can turn the weapon toward a point without catching it on stone.
    fn can_bring_weapon_to(&self, point: Vec3) -> bool {
        let Some(Pose { hand, axis }) = self.sees.weapon_pose() else { return true };
        let (grid, clearance_m) = (self.sees.grid(), self.tactics.offence.wall_clearance_m);
        let (length_m, wanted) = (self.me.fencer.length_m() + clearance_m, (point - hand).normalize_or(axis));
        grid.is_plainly_open(hand.truncate(), length_m)
            || [0.25, 0.5, 0.75].into_iter().all(|share| {
                let tip = hand + axis.lerp(wanted, share).normalize_or(wanted) * length_m;
                grid.in_sight(hand.truncate(), tip.truncate())
            })
    }

    fn friends_about(&self, reach_m: f32) -> impl Iterator<Item = Vec2> {
        self.sees
            .friends_within(reach_m + self.tactics.offence.friend_clearance_m)
            .map(|friend| self.sees.place(friend))
    }

    pub(super) fn is_free_of_friends(&self, from: Vec2, to: Vec2) -> bool {
        self.friends_about(self.position.distance(to)).all(|friend| {
            (friend - from).dot(to - from) <= 0.0
                || distance_to_segment(from, to, friend) > self.tactics.offence.friend_clearance_m
        })
    }
}
