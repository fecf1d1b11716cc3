//! Keeping measure: finding a way to the target, circling it and spreading out.

use glam::Vec2;

use super::mind::Thought;
use crate::ability::Shape;
use crate::basics::FighterId;
use crate::basics::math::left_of;
use crate::basics::units::ticks;
use crate::fight::Intent;
use crate::melee::Footwork;

/// How far from its preferred range it can be and not bother to correct.
const SLACK_M: f32 = 0.2;
/// Friends nearer than this push each other apart.
const ELBOW_ROOM_M: f32 = 1.5;
const REROUTE_S: f32 = 0.5;

impl Thought<'_> {
    pub(super) fn keep_measure(&mut self, target: FighterId) {
        let place = self.view.place(target);
        let (toward, distance_m) = (place - self.position).normalize_and_length();
        if self.now >= self.mind.mood_until {
            self.change_mood(distance_m);
        }
        let own_m = (self.me.fencer.length_m() + self.brain.range_m * self.fight.body(self.id).size)
            .min(self.furthest_useful_m());
        let preferred_m = self.edge_of_reach_m(target).unwrap_or(own_m + self.fight.girth_m(target));
        let grid = &self.fight.setup().grid;
        let is_hidden = !grid.in_sight(self.position, place);
        let ahead = if is_hidden || distance_m > preferred_m + SLACK_M {
            self.way_to(place)
        } else if distance_m < preferred_m - SLACK_M.max(0.25 * self.brain.range_m) {
            -toward
        } else {
            Vec2::ZERO
        };
        let is_engaged = !is_hidden && distance_m < preferred_m + 1.5;
        // Walking straight at a bowman is how one gets shot.
        let weave = if is_engaged {
            0.7
        } else if self.view.of(target).is_casting {
            0.9
        } else {
            0.0
        };
        let aside = left_of(toward)
            * (self.mind.circling * weave + if is_engaged { self.flank(target, toward) } else { 0.0 });
        let wanted =
            ahead + aside + self.elbow_room() * if is_hidden { 0.3 } else { 1.0 } + self.away_from_pools();
        let is_walkable = |direction: &Vec2| {
            grid.has_room(
                self.position + direction.normalize_or_zero() * 0.35,
                self.fight.radius_m(self.id) - 0.02,
            )
        };
        let direction = [wanted, ahead, aside]
            .into_iter()
            .filter(|direction| direction.length() > 0.35)
            .find(is_walkable);
        self.step_along(direction.unwrap_or(if ahead.dot(toward) < -0.9 && !is_hidden {
            Vec2::ZERO
        } else {
            ahead
        }));
    }

    /// With nothing left to shoot, there is no point in standing off.
    fn furthest_useful_m(&self) -> f32 {
        let usable = self
            .me
            .kit
            .abilities
            .iter()
            .filter(|known| known.ability.is_hostile() && self.brain.spellcraft > 0.0);
        usable
            .map(|known| 0.8 * known.ability.shape.range_m())
            .fold(self.view.gauge(self.id).longest_m().max(1.0), f32::max)
    }

    fn change_mood(&mut self, distance_m: f32) {
        self.mind.mood_until = self.now + ticks(self.between(0.5, 1.6));
        self.mind.circling = self.pick([(-1.0, 1.0), (0.0, 1.5), (1.0, 1.0)].into_iter()).unwrap_or(0.0);
        self.mind.is_spacing = self.chance(self.brain.spacing);
        let guard =
            (distance_m < 4.0 || self.me.fencer.shield.is_some()).then(|| self.waiting_guard()).flatten();
        self.hold(guard);
    }

    /// A unit step on the way to a point, round whatever is between.
    fn way_to(&mut self, goal: Vec2) -> Vec2 {
        let grid = &self.fight.setup().grid;
        let has_arrived = self.mind.waypoint.is_some_and(|waypoint| waypoint.distance(self.position) < 0.25);
        if self.now >= self.mind.reroute_at || has_arrived {
            let waypoint = grid.next_waypoint(self.position, goal, self.fight.radius_m(self.id));
            // A search that fails has been over the whole map, and is not worth repeating soon.
            self.mind.reroute_at =
                self.now + ticks(if waypoint.is_some() { REROUTE_S } else { 10.0 * REROUTE_S });
            self.mind.waypoint = waypoint.filter(|&waypoint| waypoint != goal);
        }
        (self.mind.waypoint.unwrap_or(goal) - self.position).normalize_or_zero()
    }

    /// How strongly to circle left (or right, if negative) to get out from in front of the target,
    /// or from behind a friend.
    fn flank(&self, target: FighterId, toward: Vec2) -> f32 {
        let seen = self.view.of(target);
        if !self.is_free_of_friends(self.position, seen.position) {
            return if self.mind.circling == 0.0 { 0.0 } else { 0.6 * self.mind.circling };
        }
        let frontal = -seen.facing.dot(toward);
        let is_watched = frontal > 0.95;
        if is_watched || frontal < -0.7 {
            0.0
        } else {
            -1.5 * self.brain.flanking * seen.facing.dot(left_of(toward)).signum()
        }
    }

    fn elbow_room(&self) -> Vec2 {
        let friends =
            self.fight.near(self.id, ELBOW_ROOM_M).filter(|&other| self.fight.are_allies(self.id, other));
        let push = |friend| {
            let (away, distance_m) = (self.position - self.view.place(friend)).normalize_and_length();
            away * 1.6 * (1.0 - distance_m / ELBOW_ROOM_M).max(0.0)
        };
        friends.map(push).sum::<Vec2>().clamp_length_max(0.9)
    }

    fn away_from_pools(&self) -> Vec2 {
        let noticed = self
            .fight
            .spells()
            .iter()
            .filter(|spell| spell.age >= ticks(self.brain.reaction_s) && spell.spent_at.is_none());
        let pools = noticed.filter(|spell| {
            matches!(spell.ability.shape, Shape::Pool(_)) && spell.ability.is_hostile() && spell.by != self.id
        });
        let inside =
            pools.filter(|pool| pool.point.distance(self.position) < pool.ability.shape.radius_m() + 0.4);
        inside.map(|pool| 2.0 * (self.position - pool.point).normalize_or(Vec2::X)).sum()
    }

    /// Goes for the nearest fallen weapon if its hand is empty.
    pub(super) fn rearm(&mut self) -> bool {
        let places = self
            .fight
            .fallen()
            .iter()
            .map(|fallen| fallen.position)
            .filter(|_| self.me.fencer.armament.is_none());
        let Some(place) =
            places.min_by(|a, b| a.distance(self.position).total_cmp(&b.distance(self.position)))
        else {
            return false;
        };
        if self.fight.weapon_in_reach(self.id).is_some() {
            self.step(Footwork::Stop);
            self.order(Intent::Pickup);
        } else {
            let way = self.way_to(place);
            self.step_along(way + left_of(way) * 0.5 * self.mind.circling);
        }
        true
    }
}
