//! Who is on the field and on whose side: entering, leaving, targets and retuning.

use std::sync::Arc;

use glam::Vec2;

use super::state::figure;
use super::{Fight, Kit, Presence, Setup, TeamId};
use crate::basics::FighterId;
use crate::basics::math::{heading, left_of};
use crate::basics::quirks::Quirk;
use crate::basics::units::progress;
use crate::melee::{BindEnd, GrappleEnd, Range, WornShield};
use crate::physics::Body;
use crate::resolution::{Stat, Sway};

impl Fight {
    pub(super) fn take_the_field(&mut self) {
        let setup = Arc::clone(&self.setup);
        for (fighter, entrant) in self.fighters.iter_mut().zip(&setup.entrants) {
            for other in entrant.spec.consents.iter().filter_map(|name| setup.find(name)) {
                fighter.standing.consent_to(other);
            }
        }
        self.bring_on(None);
    }

    /// Brings on a wave, or those who are there from the start. Returns how many came.
    pub(super) fn bring_on(&mut self, wave: Option<usize>) -> u32 {
        let setup = Arc::clone(&self.setup);
        let arriving = setup.ids().filter(|id| setup.entrants[id.0].wave == wave);
        // All are marked present first, so that each can turn to face any other.
        arriving.clone().for_each(|id| self.fighters[id.0].presence = Presence::Here);
        let mut count = 0;
        for id in arriving {
            self.enter(id, setup.entrants[id.0].spec.at);
            count += 1;
        }
        count
    }

    /// The nearest place to `wanted` where it would stand inside nobody, with no wall between.
    fn room_near(&self, id: FighterId, wanted: Vec2) -> Option<Vec2> {
        const FURTHEST_M: f32 = 12.0;
        const RINGS: u32 = 80;
        const BEARINGS: u32 = 16;
        let radius_m = |id| self.rules().physics.body.radius_m * self.fighter(id).combatant.stats[Stat::Size];
        let is_near = |&other: &FighterId| {
            other != id
                && self.body(other).present
                && self.body(other).position.distance(wanted) < 2.0 * FURTHEST_M
        };
        let others: Vec<FighterId> = self.setup.ids().filter(is_near).collect();
        let is_vacant = |place: Vec2| {
            others
                .iter()
                .all(|&other| self.body(other).position.distance(place) >= radius_m(id) + radius_m(other))
        };
        if is_vacant(wanted) {
            return Some(wanted);
        }
        let ring = |ring| {
            (0..BEARINGS).map(move |bearing| {
                wanted + heading(360.0 * progress(bearing, BEARINGS)) * FURTHEST_M * progress(ring, RINGS)
            })
        };
        let grid = &self.setup.grid;
        (1..=RINGS).flat_map(ring).find(|&place| {
            is_vacant(place) && grid.has_room(place, radius_m(id)) && grid.in_sight(wanted, place)
        })
    }

    pub(super) fn enter(&mut self, id: FighterId, wanted: Vec2) {
        self.enter_facing(id, wanted, self.setup.entrants[id.0].spec.facing.map(heading));
    }

    pub(super) fn enter_facing(&mut self, id: FighterId, wanted: Vec2, facing: Option<Vec2>) {
        let is_opening = self.tick == 0 && self.setup.entrants[id.0].wave.is_none();
        let finds_room = !is_opening && !self.has_quirk(Quirk::ArrivalsOverlap);
        let position = finds_room.then(|| self.room_near(id, wanted)).flatten().unwrap_or(wanted);
        self.world.body_mut(id.0).position = position;
        let nearest = self.nearest_enemy(id);
        let toward_enemy = nearest.and_then(|enemy| (self.body(enemy).position - position).try_normalize());
        let facing = facing.or(toward_enemy).unwrap_or(Vec2::X);
        self.world.replace(id.0, Body::new(position, facing));
        let fighter = &mut self.fighters[id.0];
        fighter.presence = Presence::Here;
        fighter.target = nearest.filter(|_| fighter.wants_lock);
        self.equip(id);
    }

    pub(super) fn leave(&mut self, id: FighterId, presence: Presence) {
        self.break_off(id);
        if presence == Presence::Banished && !self.has_quirk(Quirk::BanishedReturnReady) {
            self.fighters[id.0].fencer.abandon();
        } else {
            self.fighters[id.0].fencer.reset();
        }
        self.fighters[id.0].presence = presence;
        self.world.replace(id.0, Body { present: false, velocity: Vec2::ZERO, ..*self.body(id) });
    }

    /// A copy with only the few fighters nearest to these, in which looking ahead is cheap even in a
    /// crowd. It misses whatever those left out would have done.
    pub fn close_up(&self, of: &[FighterId]) -> Self {
        const MOST_FIGHTERS: usize = 8;
        let distance = |id| of.iter().map(|&own| self.distance(own, id)).fold(f32::INFINITY, f32::min);
        let mut here: Vec<FighterId> = self.setup.ids().filter(|&id| self.fighter(id).is_here()).collect();
        here.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let mut copy = self.clone();
        here.into_iter().skip(MOST_FIGHTERS).for_each(|id| copy.leave(id, Presence::Waiting));
        copy
    }

    /// Ends whatever bind, cast, move or hold the fighter is keeping up.
    pub(super) fn break_off(&mut self, id: FighterId) {
        self.end_bind(id, BindEnd::Broken);
        self.end_grapple(id, GrappleEnd::Broken);
        self.interrupt_cast(id);

        self.interrupt_move(id);
    }

    /// Makes its moveset and the solver's objects match what the fighter holds.
    pub(super) fn equip(&mut self, id: FighterId) {
        self.fit_size(id);
        let (fighter, rules) = (&mut self.fighters[id.0], &self.setup.rules);
        fighter.fencer.moveset = rules.moveset_for(&fighter.kit, fighter.fencer.armament.as_ref());

        if fighter.is_here() {
            fighter.fencer.equip(&mut figure(&mut self.world, id), &rules.melee);
        }
    }

    /// Changes class and abilities, with each bar as full as it was. The hands are the caller's.
    pub(super) fn rekit(&mut self, id: FighterId, kit: &Arc<Kit>) {
        let fighter = &mut self.fighters[id.0];
        if fighter.combatant.stats != kit.stats {
            fighter.combatant.restat(kit.stats);
        }
        fighter.kit = Arc::clone(kit);

        fighter.fit_verbs(self.setup.entrants[id.0].kit_after(fighter.phases_entered));
    }

    /// Goes on under new numbers. A setup that this one can't become changes nothing.
    pub fn retune(&mut self, setup: &Arc<Setup>) {
        if !self.setup.can_become(setup) {
            return;
        }
        self.setup = Arc::clone(setup);
        for id in setup.ids() {
            let fighter = &mut self.fighters[id.0];
            let form = fighter.form.as_ref().and_then(|form| setup.forms.get(&form.name));
            let kit = form.unwrap_or(setup.entrants[id.0].kit_after(fighter.phases_entered));
            let fencer = &mut fighter.fencer;
            fencer.retune(&setup.rules.melee);
            // One that was disarmed, or has picked up another weapon, keeps what it has.
            if fencer.armament.as_ref().map(|held| &held.name)
                == fighter.kit.armament.as_ref().map(|own| &own.name)
            {
                fencer.armament.clone_from(&kit.armament);
            }
            if fighter.kit.shield != kit.shield {
                fencer.shield = kit.shield.clone().map(WornShield::new);
            }
            self.rekit(id, kit);
            self.equip(id);
        }
    }

    /// A dominated fighter is on its master's team.
    pub fn team_of(&self, id: FighterId) -> TeamId {
        self.setup.entrants[self.fighter(id).swayed_by(Sway::Dominated).unwrap_or(id).0].team
    }

    /// It holds for a fighter and itself, and for the fallen.
    pub fn are_allies(&self, first: FighterId, second: FighterId) -> bool {
        self.team_of(first) == self.team_of(second)
    }

    /// Whether `other` is someone that `id` would fight now.
    pub fn is_enemy(&self, id: FighterId, other: FighterId) -> bool {
        self.fighter(other).is_here()
            && !self.are_allies(id, other)
            && self.fighter(id).swayed_by(Sway::Charmed) != Some(other)
    }

    pub fn distance(&self, first: FighterId, second: FighterId) -> f32 {
        self.body(first).position.distance(self.body(second).position)
    }

    /// The distance at which two bodies touch.
    pub fn touching_m(&self, first: FighterId, second: FighterId) -> f32 {
        self.radius_m(first) + self.radius_m(second)
    }

    pub fn radius_m(&self, id: FighterId) -> f32 {
        self.body(id).radius_m(&self.rules().physics.body)
    }

    /// How much further a blow reaches a fighter than it would one of ordinary size.
    pub fn girth_m(&self, id: FighterId) -> f32 {
        self.rules().physics.body.hit_radius_m * (self.body(id).size - 1.0)
    }

    /// The distance between centres within which one can seize the other.
    pub fn grapple_reach_m(&self, first: FighterId, second: FighterId) -> f32 {
        let rules = self.rules();
        rules.melee.grapple.reach_m + (self.touching_m(first, second) - 2.0 * rules.physics.body.radius_m)
    }

    pub fn target_distance(&self, id: FighterId) -> Option<f32> {
        self.fighter(id).target.map(|target| self.distance(id, target))
    }

    /// The others who are within `reach_m` of a fighter.
    pub fn near(&self, id: FighterId, reach_m: f32) -> impl Iterator<Item = FighterId> {
        self.world.near(self.body(id).position, reach_m).map(FighterId).filter(move |&other| other != id)
    }

    pub fn nearest(&self, id: FighterId, among: impl Iterator<Item = FighterId>) -> Option<FighterId> {
        among.min_by(|&a, &b| self.distance(id, a).total_cmp(&self.distance(id, b)).then(a.cmp(&b)))
    }

    pub fn nearest_enemy(&self, id: FighterId) -> Option<FighterId> {
        self.nearest(id, self.setup.ids().filter(|&other| self.is_enemy(id, other)))
    }

    /// The next enemy in the roster's order, among the nearby ones if there is another nearby.
    pub(super) fn next_enemy(&self, id: FighterId) -> Option<FighterId> {
        const NEARBY_M: f32 = 7.0;
        let Some(current) = self.fighter(id).target else { return self.nearest_enemy(id) };
        let others = self.setup.ids().filter(|&other| other != current && self.is_enemy(id, other));
        others
            .min_by_key(|&other| (self.distance(id, other) > NEARBY_M, other < current, other))
            .or(Some(current))
    }

    /// Whom its attacks are measured against: its target, or without one whoever is right ahead.
    pub fn mark_of(&self, id: FighterId) -> Option<FighterId> {
        const LANE_HALF_WIDTH_M: f32 = 0.7;
        let (fighter, body) = (self.fighter(id), self.body(id));
        fighter.target.or_else(|| {
            let is_ahead = |&other: &FighterId| {
                let offset = self.body(other).position - body.position;
                offset.dot(body.facing) > 0.0 && offset.dot(left_of(body.facing)).abs() < LANE_HALF_WIDTH_M
            };
            self.nearest(id, self.near(id, fighter.fencer.measure_m(&self.rules().melee)).filter(is_ahead))
        })
    }

    pub fn range(&self, id: FighterId, distance_m: f32) -> Range {
        self.fighter(id).fencer.range(
            distance_m,
            self.engagements.of(id),
            self.threats_to(id).count(),
            &self.rules().melee,
        )
    }

    /// The enemies who could land a blow on it from where they stand.
    pub fn threats_to(&self, id: FighterId) -> impl Iterator<Item = FighterId> {
        const LONGEST_MEASURE_M: f32 = 6.0;
        self.near(id, LONGEST_MEASURE_M).filter(move |&other| {
            let fencer = &self.fighter(other).fencer;
            self.is_enemy(other, id)
                && fencer.can_strike(&self.rules().melee)
                && self.distance(id, other) <= fencer.measure_m(&self.rules().melee)
                && self.setup.grid.in_sight(self.body(other).position, self.body(id).position)
        })
    }
}
