//! Keeping measure: closing on the target, circling it, cutting it off and spreading out.

use glam::Vec2;

use crate::ability::AbilityShape;
use crate::basics::FighterId;
use crate::basics::math::left_of;
use crate::basics::units::ticks;
use crate::brain::Intention;
use crate::brain::mind::Thought;
use crate::fight::Intent;
use crate::melee::Footwork;

impl Thought<'_> {
    pub(super) fn keep_measure(&mut self, target: FighterId) {
        let (place, tactics) = (self.sees.place(target), &self.tactics.movement);
        let (toward, distance_m) = (place - self.position).normalize_and_length();
        if self.now >= self.mind.mood_until {
            self.change_mood(distance_m);
        }
        let own_m = self.me.fencer.length_m() + self.brain.range_m * self.sees.body().size;
        let own_m = own_m.min(self.furthest_useful_m()) + self.sees.girth_m(target);
        // One who stands off to shoot has no need to catch anybody.
        if self.is_chasing() && own_m <= self.sees.own_gauge().longest_m() + self.sees.girth_m(target) {
            return self.cut_off(target);
        }
        let inside_m = self.inside_reach_m(target);
        let edge_m = self.edge_of_reach_m(target).filter(|_| inside_m.is_none());
        let preferred_m = inside_m.or(edge_m).unwrap_or(own_m);
        let is_hidden = !self.sees.grid().in_sight(self.position, place);
        let is_far = is_hidden || distance_m > preferred_m + tactics.slack_m;
        let is_near =
            distance_m < preferred_m - tactics.slack_m.max(tactics.slack_share * self.brain.range_m);
        let ahead = match () {
            () if is_far => self.way_to(place),
            () if is_near => -toward,
            () => Vec2::ZERO,
        };
        let is_hampered = self.mind.hampered_at.is_some_and(|at| self.now < at + ticks(tactics.hampered_s));
        if is_hampered && self.me.fencer.shield.is_none() {
            self.hold(None);
        }
        let is_engaged = !is_hidden && distance_m < preferred_m + tactics.engaged_m;
        let leftward = match () {
            () if is_hampered => self.roomier_side(toward),
            () if is_engaged => self.mind.circling * tactics.circling + self.flank(target, toward),
            // Walking straight at a bowman is how one gets shot.
            () if self.sees.seen(target).is_casting => self.mind.circling * tactics.weaving,
            () => 0.0,
        };
        self.mind.intention = match edge_m {
            _ if is_hampered => Intention::SeekingLine,
            Some(_) => Intention::Spacing,
            None if is_far => Intention::Closing,
            None => Intention::KeepingMeasure,
        };
        let aside = left_of(toward) * leftward;
        let elbow_room = self.elbow_room() * if is_hidden { tactics.hidden_elbow_share } else { 1.0 };
        let is_walkable = |direction: &Vec2| {
            direction.length() > tactics.least_urge
                && self.sees.has_room(self.position + direction.normalize_or_zero() * tactics.probe_m)
        };
        let direction =
            [ahead + aside + elbow_room + self.away_from_pools(), ahead, aside].into_iter().find(is_walkable);
        self.step_along(direction.unwrap_or(if is_far { ahead } else { Vec2::ZERO }));
    }

    fn cut_off(&mut self, target: FighterId) {
        self.mind.intention = Intention::CuttingOff;
        let (grid, place) = (self.sees.grid(), self.sees.place(target));
        let goal =
            self.meeting_place(target).map(|met| if grid.in_sight(self.position, met) { met } else { place });
        let way =
            goal.map_or(Vec2::ZERO, |goal| self.way_to(goal)) + self.elbow_room() + self.away_from_pools();
        self.step_along(if way.length() > self.tactics.movement.least_urge { way } else { Vec2::ZERO });
    }

    /// With nothing left to shoot, there is no point in standing off.
    pub(in crate::brain) fn furthest_useful_m(&self) -> f32 {
        let usable = self
            .me
            .kit
            .abilities
            .iter()
            .filter(|known| known.ability.is_for_foes() && self.brain.spellcraft > 0.0);
        usable
            .map(|known| self.tactics.casting.stand_off_share * known.ability.shape.range_m())
            .fold(self.sees.own_gauge().longest_m().max(self.tactics.offence.least_reach_m), f32::max)
    }

    fn change_mood(&mut self, distance_m: f32) {
        let tactics = &self.tactics.movement;
        self.mind.mood_until =
            self.now + ticks(self.between(tactics.shortest_mood_s, tactics.longest_mood_s));
        self.mind.circling =
            self.pick([(-1.0, 1.0), (0.0, tactics.standing_weight), (1.0, 1.0)].into_iter()).unwrap_or(0.0);
        self.mind.is_spacing = self.chance(self.brain.spacing);
        let guard = (distance_m < tactics.guard_within_m || self.me.fencer.shield.is_some())
            .then(|| self.waiting_guard());
        self.hold(guard.flatten());
        self.tilt(false);
    }

    /// 1 for the left or -1 for the right: the side on which a weapon has more room.
    fn roomier_side(&self, toward: Vec2) -> f32 {
        let span_m = self.sees.own_gauge().longest_cut_m().max(self.tactics.offence.least_reach_m);
        let room = |sign: f32| {
            let free =
                |way: Vec2| self.sees.grid().cast(self.position, self.position + way * span_m).unwrap_or(1.0);
            let aside = left_of(toward) * sign;
            free(aside) + free((toward + aside / 2.0).normalize_or_zero())
        };
        let by_mood = if self.mind.circling < 0.0 { -1.0 } else { 1.0 };
        if room(-by_mood) > room(by_mood) { -by_mood } else { by_mood }
    }

    /// How strongly to circle left (or right, if negative) to get out from in front of the target,
    /// or from behind a friend.
    fn flank(&self, target: FighterId, toward: Vec2) -> f32 {
        let (seen, tactics) = (self.sees.seen(target), &self.tactics.movement);
        if !self.is_free_of_friends(self.position, seen.position) {
            return tactics.unmasking * self.mind.circling;
        }
        let is_on_the_way_round =
            (tactics.behind_cos..=tactics.watched_cos).contains(&-seen.facing.dot(toward));
        if is_on_the_way_round {
            -tactics.flanking * self.brain.flanking * seen.facing.dot(left_of(toward)).signum()
        } else {
            0.0
        }
    }

    fn elbow_room(&self) -> Vec2 {
        let tactics = &self.tactics.movement;
        let push = |friend| {
            let (away, distance_m) = (self.position - self.sees.place(friend)).normalize_and_length();
            away * tactics.elbowing * (1.0 - distance_m / tactics.elbow_room_m).max(0.0)
        };
        self.sees
            .friends_within(tactics.elbow_room_m)
            .map(push)
            .sum::<Vec2>()
            .clamp_length_max(tactics.most_elbowing)
    }

    fn away_from_pools(&self) -> Vec2 {
        let tactics = &self.tactics.movement;
        let pools = self.sees.spells().filter(|spell| {
            matches!(spell.ability.shape, AbilityShape::Pool(_))
                && spell.spent_at.is_none()
                && spell.ability.is_for_foes()
                && spell.by != self.sees.id
        });
        let inside = pools.filter(|pool| {
            pool.point.distance(self.position) < pool.ability.shape.radius_m() + tactics.probe_m
        });
        inside.map(|pool| tactics.pool_fear * (self.position - pool.point).normalize_or(Vec2::X)).sum()
    }

    /// Goes for the nearest fallen weapon that it can get to, if its hand is empty.
    pub(super) fn rearm(&mut self) -> bool {
        let needs_none = || self.me.kit.armament.is_none() && self.me.fencer.can_strike(self.sees.melee());
        if self.me.fencer.armament.is_some() || self.me.form.is_some() || needs_none() {
            return false;
        }
        let (sees, from) = (self.sees, self.position);
        let places = sees
            .fallen_weapons()
            .filter(|&place| self.shared.atlas.connects(sees.grid(), from, place, sees.radius_m()));
        let Some(place) = places.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from))) else {
            return false;
        };
        self.mind.intention = Intention::Rearming;
        if sees.has_weapon_in_reach() {
            self.step(Footwork::Stop);
            self.order(Intent::Pickup);
        } else {
            let way = self.way_to(place);
            self.step_along(way + left_of(way) * self.tactics.movement.unmasking * self.mind.circling);
        }
        true
    }
}
