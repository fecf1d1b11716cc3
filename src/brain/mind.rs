//! One fighter's state of mind, and the order in which it considers things.

use std::sync::Arc;

use glam::Vec2;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::Brain;
use super::offence::Plan;
use super::sight::{GLANCE, SeenSwing, Sight, View};
use crate::basics::dice::Dice;
use crate::basics::units::{Tick, seconds, ticks};
use crate::basics::{Catalog, FighterId, Name};
use crate::fight::{Aim, Fight, Fighter, Intent, Order};
use crate::melee::{Footwork, Guard, Outcome};
use crate::reach::{Gauge, Gauges};

/// What drives a fighter that names no brain, if one is switched on.
pub const FALLBACK_BRAIN: &str = "duelist";

#[derive(Clone, Debug)]
struct Appointment {
    tick: Tick,
    intent: Intent,
}

#[derive(Clone, Debug)]
pub(super) struct Mind {
    brain: Option<Arc<Brain>>,
    is_on: bool,
    rng: Xoshiro256PlusPlus,
    /// Intents whose timing matters more than a glance allows.
    agenda: Vec<Appointment>,
    /// Whom it is attacking. While it has one, it counts against the arena's cap.
    pub quarry: Option<FighterId>,
    pub plan: Option<Plan>,
    pub answered: Option<SeenSwing>,
    /// The last few attacks that it saw coming, newest last.
    pub recent: [Option<usize>; 4],
    /// Until then its feet and guard are spoken for.
    pub busy_until: Tick,
    pub attacked_at: Tick,
    /// 1 to circle left, -1 to circle right, 0 to stand.
    pub circling: f32,
    /// Whether it is waiting at the edge of its target's reach.
    pub is_spacing: bool,
    pub mood_until: Tick,
    /// When it last found itself stunned, and by what outcome of the other's blow.
    pub felt: Option<(Tick, Outcome)>,
    /// The end of the last opening, and the start of the last link, that it made up its mind about.
    pub weighed_until: Tick,
    pub strung_at: Tick,
    pub waypoint: Option<Vec2>,
    pub reroute_at: Tick,
}

/// Every fighter's mind, and the sight that they share.
#[derive(Clone, Debug)]
pub struct Minds {
    each: Vec<Mind>,
    sight: Sight,
    /// For each fighter, how many are attacking it.
    attackers: Vec<u32>,
}

impl Minds {
    pub fn new(fight: &Fight, brains: &Catalog<Brain>, gauges: &Arc<Gauges>) -> Self {
        let mind = |id: FighterId| Mind {
            brain: None,
            is_on: fight.setup().entrants[id.0].spec.brain().is_some(),
            rng: Dice::new(fight.seed()).keyed(u64::MAX).indexed(id.0).stream(),
            agenda: Vec::new(),
            quarry: None,
            plan: None,
            answered: None,
            recent: [None; 4],
            busy_until: 0,
            attacked_at: 0,
            circling: 0.0,
            is_spacing: false,
            mood_until: 0,
            felt: None,
            weighed_until: 0,
            strung_at: 0,
            waypoint: None,
            reroute_at: 0,
        };
        let mut minds = Self {
            each: fight.setup().ids().map(mind).collect(),
            sight: Sight::default(),
            attackers: Vec::new(),
        };
        minds.retune(fight, brains);
        minds.remeasure(gauges);
        minds
    }

    pub fn retune(&mut self, fight: &Fight, brains: &Catalog<Brain>) {
        let fallback = Name::new(FALLBACK_BRAIN);
        for (mind, entrant) in self.each.iter_mut().zip(&fight.setup().entrants) {
            mind.brain = brains.get(entrant.spec.brain().unwrap_or(&fallback)).cloned();
        }
    }

    /// For when attacks have come to move differently.
    pub fn remeasure(&mut self, gauges: &Arc<Gauges>) {
        self.sight.take_up(gauges);
        self.each.iter_mut().for_each(|mind| mind.plan = None);
    }

    pub fn gauge(&self, fight: &Fight, id: FighterId) -> Arc<Gauge> {
        self.sight.gauges.of(fight, id)
    }

    pub fn switch(&mut self, id: FighterId, is_on: bool) {
        let mind = &mut self.each[id.0];
        (mind.is_on, mind.quarry, mind.plan) = (is_on, None, None);
        mind.agenda.clear();
    }

    pub fn is_on(&self, id: FighterId) -> bool {
        self.each[id.0].is_on
    }

    pub fn any_on(&self) -> bool {
        self.each.iter().any(|mind| mind.is_on)
    }

    /// Roughly what a snapshot of them takes.
    pub fn bytes(&self) -> usize {
        size_of_val(self.each.as_slice()) + self.sight.bytes()
    }

    /// Adds this tick's orders.
    pub fn think(&mut self, fight: &Fight, orders: &mut Vec<Order>) {
        if fight.tick().is_multiple_of(GLANCE) && self.any_on() {
            self.deliberate(fight, orders);
        }
        for (by, mind) in fight.setup().ids().zip(&mut self.each).filter(|(_, mind)| !mind.agenda.is_empty())
        {
            let due = mind.agenda.extract_if(.., |appointment| appointment.tick <= fight.tick());
            orders.extend(due.map(|appointment| Order { by, intent: appointment.intent }));
        }
    }

    fn deliberate(&mut self, fight: &Fight, orders: &mut Vec<Order>) {
        let slowest_s = self
            .each
            .iter()
            .filter_map(|mind| mind.brain.as_ref())
            .map(|brain| brain.reaction_s)
            .fold(0.0, f32::max);
        self.sight.glance(fight, ticks(slowest_s));
        self.attackers.clear();
        self.attackers.resize(self.each.len(), 0);
        for quarry in self.each.iter().filter_map(|mind| mind.quarry) {
            self.attackers[quarry.0] += 1;
        }
        for (id, mind) in fight.setup().ids().zip(&mut self.each).filter(|(_, mind)| mind.is_on) {
            let Some(brain) = mind.brain.take() else { continue };
            if let Some(view) = self.sight.view(ticks(brain.reaction_s)) {
                let (me, position, now) = (fight.fighter(id), fight.body(id).position, fight.tick());
                let (footwork, guard, attackers) = (me.fencer.footwork, me.fencer.guard, &mut self.attackers);
                Thought {
                    mind,
                    brain: &brain,
                    fight,
                    view,
                    id,
                    me,
                    position,
                    now,
                    footwork,
                    guard,
                    attackers,
                    orders,
                }
                .run();
            }
            mind.brain = Some(brain);
        }
    }
}

/// One mind at work for one glance.
pub(super) struct Thought<'a> {
    pub mind: &'a mut Mind,
    pub brain: &'a Brain,
    pub fight: &'a Fight,
    pub view: View<'a>,
    pub id: FighterId,
    pub me: &'a Fighter,
    pub position: Vec2,
    pub now: Tick,
    /// As they will be once the orders so far are taken.
    footwork: Footwork,
    pub guard: Option<Guard>,
    attackers: &'a mut [u32],
    orders: &'a mut Vec<Order>,
}

impl Thought<'_> {
    fn run(&mut self) {
        self.feel();
        if !self.me.is_here() || self.me.combatant.poise.is_staggered() {
            (self.mind.plan, self.mind.quarry) = (None, None);
            self.mind.agenda.clear();
            return;
        }
        if self.work_the_bind() || self.work_the_grapple() {
            return;
        }
        if self.mind.plan.is_none() && self.me.fencer.swing().is_none() {
            self.mind.quarry = None;
        }
        let Some(target) = self.choose_target() else { return self.step(Footwork::Stop) };
        self.defend();
        self.follow_up(target);
        if self.now < self.mind.busy_until || self.me.fencer.swing().is_some() {
            return;
        }
        let has_acted = self.me.fencer.is_ready()
            && (self.rearm() || self.punish(target) || self.cast(target) || self.attack(target));
        if !has_acted {
            self.keep_measure(target);
        }
    }

    /// Keeps its target unless another enemy is clearly nearer.
    fn choose_target(&mut self) -> Option<FighterId> {
        const NEARER_BY_M: f32 = 0.7;
        const RECONSIDER: Tick = 10 * GLANCE;
        let current = self.me.target.filter(|&target| self.fight.is_enemy(self.id, target));
        let is_settled = self.mind.quarry.is_some() || !self.now.is_multiple_of(RECONSIDER);
        let better = match current {
            Some(_) if is_settled => None,
            Some(target) => {
                let nearer = self.fight.near(self.id, self.distance(target) - NEARER_BY_M);
                self.fight.nearest(self.id, nearer.filter(|&other| self.fight.is_enemy(self.id, other)))
            }
            None => self.fight.nearest_enemy(self.id),
        };
        if let Some(better) = better.filter(|&better| Some(better) != self.me.target) {
            self.order(Intent::Target(Aim::At(better)));
        }
        better.or(current)
    }

    pub fn distance(&self, other: FighterId) -> f32 {
        self.view.place(other).distance(self.position)
    }

    pub fn order(&mut self, intent: Intent) {
        self.orders.push(Order { by: self.id, intent });
    }

    pub fn order_at(&mut self, tick: Tick, intent: Intent) {
        self.mind.agenda.push(Appointment { tick, intent });
    }

    pub fn drop_agenda(&mut self) {
        self.mind.agenda.clear();
    }

    pub fn step(&mut self, footwork: Footwork) {
        if std::mem::replace(&mut self.footwork, footwork) != footwork {
            self.order(Intent::Move(footwork));
        }
    }

    /// Steps as nearly as it can in a direction of the arena's.
    pub fn step_along(&mut self, direction: Vec2) {
        self.step(Footwork::toward(
            self.fight.body(self.id).direction_to_local(direction.extend(0.0)).truncate(),
        ));
    }

    pub fn hold(&mut self, guard: Option<Guard>) {
        if std::mem::replace(&mut self.guard, guard) != guard {
            self.order(Intent::Guard(guard));
        }
    }

    /// Joins those attacking the target, unless the arena's cap is reached.
    pub fn claim(&mut self, target: FighterId) -> bool {
        if self.mind.quarry == Some(target) {
            return true;
        }
        let has_room = self.fight.setup().max_attackers.is_none_or(|cap| self.attackers[target.0] < cap);
        if has_room {
            self.attackers[target.0] += 1;
            self.mind.quarry = Some(target);
        }
        has_room
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.between(0.0, 1.0) < chance
    }

    /// Whether something that happens `per_s` times a second happens in this glance.
    pub fn happens(&mut self, per_s: f32) -> bool {
        self.chance(per_s * seconds(GLANCE))
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.mind.rng.random::<f32>()
    }

    pub fn pick<T: Copy>(&mut self, choices: impl Iterator<Item = (T, f32)> + Clone) -> Option<T> {
        let mut left = self.between(0.0, choices.clone().map(|(_, weight)| weight).sum());
        choices.filter(|&(_, weight)| weight > 0.0).find_map(|(choice, weight)| {
            left -= weight;
            (left <= 0.0).then_some(choice)
        })
    }
}
