//! An ability at large in the arena, and whom it reaches each tick. Walls stop every shape.

use std::sync::Arc;

use glam::Vec2;

use super::data::{self, Beam, Explosion, Projectile, Shockwave};
use super::{Ability, AbilityShape, Reaches};
use crate::arena::Grid;
use crate::basics::math::{degrees_between, distance_to_segment, enter_circle};
use crate::basics::units::{TICK_S, Tick, seconds, ticks};
use crate::basics::{FighterId, Name};
use crate::physics::{Hand, HeldId, World};

const FLIGHT_HEIGHT_M: f32 = 1.3;
/// How long a burst or a bolt of lightning stays to be seen.
const AFTERGLOW: Tick = 18;
/// How far from its bearer's centre any part of a shield can be.
const SHIELD_REACH_M: f32 = 1.5;
/// No tuning and size make a body's hit radius larger.
const WIDEST_BODY_M: f32 = 2.4;

/// What a spell needs to know of the fight.
pub trait Surroundings {
    fn world(&self) -> &World;
    fn grid(&self) -> &Grid;
    fn hit_radius_m(&self, id: FighterId) -> f32;
    fn are_allies(&self, first: FighterId, second: FighterId) -> bool;
    fn is_enemy(&self, by: FighterId, other: FighterId) -> bool;
    /// An arrow that is forbidden or dodged must not even push a shield.
    fn may_touch(&self, by: FighterId, target: FighterId) -> bool;
    fn shields_stop_point_blank(&self) -> bool;
    fn is_casting_beam(&self, by: FighterId) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpellImpact {
    /// It reached a body, coming from this point.
    Body {
        target: FighterId,
        from: Vec2,
    },
    Shield {
        bearer: FighterId,
    },
}

#[derive(Clone, Debug)]
pub struct Spell {
    pub name: Name,
    pub ability: Arc<Ability>,
    pub by: FighterId,
    /// The caster's count of attacks, which keys the dice.
    pub number: u32,
    pub age: Tick,
    pub origin: Vec2,
    pub direction: Vec2,
    /// A missile's place, a beam's end, or an area's centre.
    pub point: Vec2,
    /// The age at which it burst or struck. From then on it is only seen.
    pub spent_at: Option<Tick>,
    /// The points that an arc jumped through.
    pub chain: Vec<Vec2>,
    /// Those for whom a denial has been reported.
    pub denied: Vec<FighterId>,
    aim: Vec2,
    struck: Vec<FighterId>,
}

impl Spell {
    pub fn new(
        name: Name,
        ability: Arc<Ability>,
        by: FighterId,
        number: u32,
        aim: Vec2,
        field: &impl Surroundings,
    ) -> Self {
        let caster = &field.world().bodies()[by.0];
        let (origin, direction) = (caster.position, (aim - caster.position).normalize_or(caster.facing));
        let aim = field.grid().reach_toward(origin, origin.move_towards(aim, ability.shape.range_m()));
        let point = if matches!(ability.shape, AbilityShape::Pool(_)) { aim } else { origin };
        let (chain, denied, struck) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            name,
            ability,
            by,
            number,
            age: 0,
            origin,
            direction,
            point,
            spent_at: None,
            chain,
            denied,
            aim,
            struck,
        }
    }

    /// How far a shockwave's front has come.
    pub fn front_m(&self) -> f32 {
        match self.ability.shape {
            AbilityShape::Shockwave(wave) => (wave.speed_m_s * seconds(self.age)).min(wave.range_m),
            _ => 0.0,
        }
    }

    /// From 1 when it was spent down to 0 when it vanishes.
    pub fn glow(&self) -> Option<f32> {
        self.spent_at.map(|spent_at| 1.0 - seconds(self.age - spent_at) / seconds(AFTERGLOW))
    }

    pub fn is_over(&self) -> bool {
        self.glow().is_some_and(|glow| glow <= 0.0)
    }

    pub fn spend(&mut self) {
        self.spent_at.get_or_insert(self.age);
    }

    /// Lets a tick pass, and returns what it reached.
    pub fn advance(&mut self, field: &impl Surroundings) -> Vec<SpellImpact> {
        self.age += 1;
        if self.spent_at.is_some() {
            return Vec::new();
        }
        match self.ability.shape {
            AbilityShape::Melee => Vec::new(),
            AbilityShape::Projectile(shape) => self.fly(shape, field).into_iter().collect(),
            AbilityShape::Beam(shape) => self.shine(shape, field),
            AbilityShape::Shockwave(shape) => self.spread(shape, field),
            AbilityShape::Explosion(shape) => self.burst(shape, field),
            AbilityShape::Arc(shape) => self.jump(shape, field),
            AbilityShape::Pool(shape) => {
                let pulses = self.pulses(shape.pulse_s, shape.duration_s);
                if pulses { self.area(shape.radius_m, field) } else { Vec::new() }
            }
        }
    }

    fn pulses(&mut self, pulse_s: f32, duration_s: f32) -> bool {
        if self.age >= ticks(duration_s) {
            self.spend();
        }
        (self.age - 1).is_multiple_of(ticks(pulse_s))
    }

    /// Those that it can affect, has not yet struck, and whose bodies come within `reach_m`.
    fn subjects<'a>(
        &'a self,
        centre: Vec2,
        reach_m: f32,
        field: &'a impl Surroundings,
    ) -> impl Iterator<Item = SpellTarget> + 'a {
        let is_reached = move |&id: &FighterId| match self.ability.reaches {
            Reaches::Anyone => id != self.by,
            Reaches::Foes => field.is_enemy(self.by, id),
            Reaches::Allies => field.are_allies(self.by, id),
            Reaches::Caster => id == self.by,
        };
        let is_within = move |&id: &FighterId| {
            let reach_m = reach_m + field.hit_radius_m(id);
            field.world().bodies()[id.0].position.distance_squared(centre) <= reach_m * reach_m
        };
        let near = field.world().near(centre, reach_m + WIDEST_BODY_M).map(FighterId);
        near.filter(is_within)
            .filter(is_reached)
            .filter(|id| !self.struck.contains(id))
            .map(|id| SpellTarget { id, position: field.world().bodies()[id.0].position })
    }

    fn area(&self, radius_m: f32, field: &impl Surroundings) -> Vec<SpellImpact> {
        let exposed = self
            .subjects(self.point, radius_m, field)
            .filter(|subject| field.grid().in_sight(self.point, subject.position));
        // A pool comes from underfoot, and so from no flank.
        let is_pool = matches!(self.ability.shape, AbilityShape::Pool(_));
        exposed
            .map(|subject| subject.reached_from(if is_pool { subject.position } else { self.point }))
            .collect()
    }

    /// The first body or shield on the way to `to`, and how far along the way it is.
    fn first_in_flight(&self, to: Vec2, field: &impl Surroundings) -> Option<(f32, SpellImpact)> {
        let from = self.point;
        let near = self
            .subjects(from, from.distance(to) + SHIELD_REACH_M, field)
            .filter(|subject| subject.id != self.by);
        near.flat_map(|subject| {
            let shield = field
                .world()
                .held(HeldId { body: subject.id.0, hand: Hand::Shield })
                .filter(|_| field.may_touch(self.by, subject.id));
            // A shield held out at point-blank range is already beside or behind the missile.
            let is_facing = (subject.position - from).dot(self.direction) > 0.0;
            let is_point_blank = self.age == 1 && is_facing && field.shields_stop_point_blank();
            let behind = from - self.direction * SHIELD_REACH_M;
            let on_shield = shield.and_then(|shield| {
                let meets = |from: Vec2, to: Vec2| {
                    shield.intercept(from.extend(FLIGHT_HEIGHT_M), to.extend(FLIGHT_HEIGHT_M))
                };
                is_point_blank.then(|| meets(behind, from)).flatten().map(|_| 0.0).or_else(|| meets(from, to))
            });
            let on_body = enter_circle(from, to, subject.position, field.hit_radius_m(subject.id));
            [
                on_shield.map(|along| (along, SpellImpact::Shield { bearer: subject.id })),
                on_body.map(|along| (along, subject.reached_from(self.origin))),
            ]
        })
        .flatten()
        .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// It flies on past a body unless the blow lands, which the caller reports with [`Self::spend`].
    fn fly(&mut self, shape: Projectile, field: &impl Surroundings) -> Option<SpellImpact> {
        let end = self.origin + self.direction * shape.range_m;
        let onward = self.point.move_towards(end, shape.speed_m_s * TICK_S);
        let to = field.grid().reach_toward(self.point, onward);
        let Some((along, arrival)) = self.first_in_flight(to, field) else {
            self.point = to;
            if to != onward || to == end {
                self.spend();
            }
            return None;
        };
        self.point = self.point.lerp(to, along);
        match arrival {
            SpellImpact::Body { target, .. } => self.struck.push(target),
            SpellImpact::Shield { .. } => self.spend(),
        }
        Some(arrival)
    }

    /// It follows its caster's facing for as long as the caster keeps it up.
    fn shine(&mut self, shape: Beam, field: &impl Surroundings) -> Vec<SpellImpact> {
        if !field.is_casting_beam(self.by) {
            self.spend();
            return Vec::new();
        }
        let caster = &field.world().bodies()[self.by.0];
        (self.origin, self.direction) = (caster.position, caster.facing);
        self.point = field.grid().reach_toward(self.origin, self.origin + self.direction * shape.range_m);
        if !self.pulses(shape.pulse_s, shape.duration_s) {
            return Vec::new();
        }
        let half_width_m = |id| shape.width_m / 2.0 + field.hit_radius_m(id);
        self.subjects(self.origin, shape.range_m, field)
            .filter(|subject| {
                distance_to_segment(self.origin, self.point, subject.position) <= half_width_m(subject.id)
            })
            .filter(|subject| field.grid().in_sight(self.origin, subject.position))
            .map(|subject| subject.reached_from(self.origin))
            .collect()
    }

    fn spread(&mut self, shape: Shockwave, field: &impl Surroundings) -> Vec<SpellImpact> {
        let front_m = self.front_m();
        let is_in_front = |subject: &SpellTarget| {
            let offset = subject.position - self.origin;
            let depth_m = shape.speed_m_s * TICK_S + field.hit_radius_m(subject.id);
            offset.length() >= front_m - depth_m
                && degrees_between(offset.extend(0.0), self.direction.extend(0.0)) <= shape.angle_deg / 2.0
        };
        let exposed = |subject: &SpellTarget| field.grid().in_sight(self.origin, subject.position);
        let reached: Vec<SpellTarget> =
            self.subjects(self.origin, front_m, field).filter(is_in_front).filter(exposed).collect();
        self.struck.extend(reached.iter().map(|subject| subject.id));
        if front_m >= shape.range_m {
            self.spend();
        }
        reached.into_iter().map(|subject| subject.reached_from(self.origin)).collect()
    }

    /// It flies to its aim, and bursts there or on the first thing in its way.
    fn burst(&mut self, shape: Explosion, field: &impl Surroundings) -> Vec<SpellImpact> {
        let to = self.point.move_towards(self.aim, shape.speed_m_s * TICK_S);
        let obstacle = self.first_in_flight(to, field);
        self.point = obstacle.map_or(to, |(along, _)| self.point.lerp(to, along));
        if obstacle.is_none() && to != self.aim {
            return Vec::new();
        }
        self.spend();
        self.area(shape.radius_m, field)
    }

    /// It strikes whoever is nearest its aim, then leaps on to the nearest that it has not struck.
    fn jump(&mut self, shape: data::Chain, field: &impl Surroundings) -> Vec<SpellImpact> {
        self.spend();
        self.chain.push(self.origin);
        let (mut reach_m, mut sought) = (shape.range_m, self.aim);
        let mut arrivals = Vec::new();
        for _ in 0..=shape.jumps {
            let visible = self
                .subjects(self.point, reach_m, field)
                .filter(|subject| field.grid().in_sight(self.point, subject.position));
            let Some(next) =
                visible.min_by(|a, b| a.position.distance(sought).total_cmp(&b.position.distance(sought)))
            else {
                break;
            };
            arrivals.push(next.reached_from(self.point));
            self.struck.push(next.id);
            self.chain.push(next.position);
            (self.point, sought, reach_m) = (next.position, next.position, shape.jump_m);
        }
        if arrivals.is_empty() {
            self.chain.push(self.aim);
        }
        arrivals
    }
}

#[derive(Clone, Copy, Debug)]
struct SpellTarget {
    id: FighterId,
    position: Vec2,
}

impl SpellTarget {
    fn reached_from(self, from: Vec2) -> SpellImpact {
        SpellImpact::Body { target: self.id, from }
    }
}
