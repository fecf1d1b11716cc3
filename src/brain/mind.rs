//! One fighter's state of mind, and the order in which it considers things.

use glam::Vec2;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::habits::Habits;
use super::observation::Observation;
use super::rules::{Memory, Recollection, Routine, Rule};
use super::sight::{GLANCE, SeenSwing};
use super::skills::{Plan, Way};
use super::{Brain, BrainSpec, Intention, Tactics};
use crate::arena::Atlas;
use crate::basics::FighterId;
use crate::basics::dice::Dice;
use crate::basics::digest::Digest;
use crate::basics::units::{Tick, seconds};
use crate::fight::{Doing, Fighter, Intent, Order, Timed};
use crate::melee::{Footwork, Guard, LinkOutcome, Pick};

#[derive(Clone, Debug)]
pub(super) struct Mind {
    rng: Xoshiro256PlusPlus,
    /// One for each of its brain's rules.
    pub memories: Vec<Memory>,
    pub routine: Option<Routine>,
    /// The rule that it took on this tick.
    pub decided: Option<usize>,
    /// Whether a rule has just switched it off.
    pub has_retired: bool,
    pub intention: Intention,
    /// Whether its rules and skills have left the fighter to its planner.
    pub is_planning: bool,
    pub habits: Habits,
    /// Intents whose timing matters more than a glance allows.
    agenda: Vec<Timed>,
    /// Whom it is attacking. While it has one, it counts against the arena's cap.
    pub quarry: Option<FighterId>,
    pub plan: Option<Plan>,
    /// What it means to turn its wind-up into.
    pub feint: Option<Pick>,
    /// How long before the last moment it will.
    pub feint_lead: Tick,
    pub answered: Option<SeenSwing>,
    /// Until then its feet and guard are spoken for.
    pub busy_until: Tick,
    pub attacked_at: Tick,
    /// When the scenery or a friend last left it no attack.
    pub hampered_at: Option<Tick>,
    /// 1 to circle left, -1 to circle right, 0 to stand.
    pub circling: f32,
    /// Whether it is waiting at the edge of its target's reach.
    pub is_spacing: bool,
    pub mood_until: Tick,
    /// When it last found itself stunned, and by what outcome of the other's blow.
    pub felt: Option<(Tick, LinkOutcome)>,
    /// The end of the last opening, and the start of the last link, that it made up its mind about.
    pub weighed_until: Tick,
    pub strung_at: Tick,
    pub way: Way,
}

impl Mind {
    pub fn new(seed: u64, id: FighterId) -> Self {
        Self {
            rng: Self::dice(seed, id),
            memories: Vec::new(),
            routine: None,
            decided: None,
            has_retired: false,
            intention: Intention::default(),
            is_planning: false,
            habits: Habits::default(),
            agenda: Vec::new(),
            quarry: None,
            plan: None,
            feint: None,
            feint_lead: 0,
            answered: None,
            busy_until: 0,
            attacked_at: 0,
            hampered_at: None,
            circling: 0.0,
            is_spacing: false,
            mood_until: 0,
            felt: None,
            weighed_until: 0,
            strung_at: 0,
            way: Way::default(),
        }
    }

    pub fn recollection(&self) -> Recollection {
        Recollection { memories: self.memories.clone(), routine: self.routine }
    }

    /// Takes up as much of another mind's state as an onlooker could know.
    pub fn recall(&mut self, recollection: &Recollection, brain: &Brain, now: Tick) {
        (self.memories, self.routine) = recollection.as_seen(&brain.rules, self.rng.random());
        self.attacked_at = now;
    }

    pub fn reseed(&mut self, seed: u64, id: FighterId) {
        self.rng = Self::dice(seed, id);
    }

    fn dice(seed: u64, id: FighterId) -> Xoshiro256PlusPlus {
        Dice::new(seed).keyed(u64::MAX).indexed(id.0).stream()
    }

    /// A rule of the same name keeps its cooldown.
    pub fn change_rules(&mut self, old: Option<&Brain>, new: Option<&Brain>) {
        let kept = |rule: &Rule| {
            let index = old?.rules.iter().position(|known| known.name == rule.name)?;
            self.memories.get(index).copied()
        };
        self.memories =
            new.iter().flat_map(|new| &new.rules).map(|rule| kept(rule).unwrap_or_default()).collect();
        self.routine = None;
    }

    /// Drops what its skills meant to do.
    pub fn drop_plans(&mut self) {
        (self.plan, self.feint, self.busy_until) = (None, None, 0);
        self.agenda.clear();
    }

    pub fn give_up(&mut self) {
        self.drop_plans();
        (self.routine, self.quarry, self.is_planning) = (None, None, false);
    }

    /// Stops its feet, which the brain that comes next may never move.
    pub fn halt(&mut self, by: FighterId, me: &Fighter, orders: &mut Vec<Order>) {
        if self.routine.is_none() && me.fencer.footwork != Footwork::Stop {
            self.drop_plans();
            orders.push(Order { by, intent: Intent::Move(Footwork::Stop) });
        }
    }

    pub fn keep_appointments(&mut self, by: FighterId, now: Tick, orders: &mut Vec<Order>) {
        if !self.agenda.is_empty() {
            let due = self.agenda.extract_if(.., |appointment| appointment.tick <= now);
            orders.extend(due.map(|appointment| Order { by, intent: appointment.intent }));
        }
    }

    /// Any difference in what it has decided soon shows in its dice.
    pub fn digest(&self, digest: &mut Digest) {
        digest.counts([self.rng.clone().random(), self.busy_until, self.attacked_at, self.mood_until]);
        digest.counts(self.agenda.iter().map(|appointment| appointment.tick));
        digest.counts([self.routine.is_some(), self.plan.is_some(), self.feint.is_some()].map(u32::from));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.memories.as_slice()) + self.habits.bytes()
    }
}

/// What minds keep between them.
#[derive(Clone, Debug, Default)]
pub(super) struct SharedMemory {
    /// For each fighter, how many are attacking it.
    pub attackers: Vec<u32>,
    pub atlas: Atlas,
}

/// One mind at work for one tick.
pub(super) struct Thought<'a> {
    pub mind: &'a mut Mind,
    pub brain: &'a BrainSpec,
    pub rules: &'a [Rule],
    pub uses_skills: bool,
    pub tactics: &'a Tactics,
    pub sees: Observation<'a>,
    pub me: &'a Fighter,
    pub position: Vec2,
    pub now: Tick,
    /// As they will be once the orders so far are taken.
    footwork: Footwork,
    pub guard: Option<Guard>,
    is_tilted: bool,
    pub shared: &'a mut SharedMemory,
    orders: &'a mut Vec<Order>,
}

impl<'a> Thought<'a> {
    pub fn new(
        mind: &'a mut Mind,
        brain: &'a Brain,
        tactics: &'a Tactics,
        sees: Observation<'a>,
        shared: &'a mut SharedMemory,
        orders: &'a mut Vec<Order>,
    ) -> Self {
        let (me, position, now) = (sees.me, sees.body().position, sees.now);
        let ((footwork, guard, _), is_tilted) = (me.stance_asked(), me.fencer.is_tilted);
        let (rules, uses_skills, brain) = (&brain.rules, brain.uses_skills(), &*brain.spec);
        Self {
            mind,
            brain,
            rules,
            uses_skills,
            tactics,
            sees,
            me,
            position,
            now,
            footwork,
            guard,
            is_tilted,
            shared,
            orders,
        }
    }

    pub fn run(&mut self, is_glance: bool) {
        if !self.me.is_here() {
            return self.mind.give_up();
        }
        if self.sees.doing() == Doing::Staggered && self.mind.routine.take().is_some() {
            self.step(Footwork::Stop);
        }
        if !is_glance {
            return self.follow_routine();
        }
        self.take_notes();
        // A planner gets its next move ready meanwhile.
        if self.me.combatant.poise.is_staggered() && !self.mind.is_planning {
            self.mind.intention = Intention::Staggered;
            return self.mind.give_up();
        }
        self.mind.is_planning = false;
        let finished = self.retire_routine();
        if self.mind.routine.is_none() && self.mind.plan.is_none() && self.me.fencer.swing().is_none() {
            self.mind.quarry = None;
        }
        let target = self.choose_target();
        self.roll_chances();
        if self.sees.doing() != Doing::Staggered {
            self.choose_rule(finished);
        }
        if self.mind.routine.is_some() { self.follow_routine() } else { self.use_skills(target) }
    }

    pub fn order(&mut self, intent: Intent) {
        self.orders.push(Order { by: self.sees.id, intent });
    }

    pub fn order_at(&mut self, tick: Tick, intent: Intent) {
        self.mind.agenda.push(Timed { tick, intent });
    }

    pub fn step(&mut self, footwork: Footwork) {
        if std::mem::replace(&mut self.footwork, footwork) != footwork {
            self.order(Intent::Move(footwork));
        }
    }

    /// Steps as nearly as it can in a direction of the arena's.
    pub fn step_along(&mut self, direction: Vec2) {
        self.step(Footwork::toward(self.sees.body().direction_to_local(direction.extend(0.0)).truncate()));
    }

    pub fn hold(&mut self, guard: Option<Guard>) {
        if std::mem::replace(&mut self.guard, guard) != guard {
            self.order(Intent::Guard(guard));
        }
    }

    /// Raising a guard is also how its own wind-up is called off.
    pub fn raise(&mut self, guard: Guard) {
        if self.me.fencer.is_uncommitted() {
            self.guard = None;
        }
        self.hold(Some(guard));
    }

    pub fn tilt(&mut self, is_tilted: bool) {
        if std::mem::replace(&mut self.is_tilted, is_tilted) != is_tilted {
            self.order(if is_tilted { Intent::Tilt } else { Intent::Square });
        }
    }

    /// Joins those attacking the target, unless the arena's cap is reached.
    pub fn claim(&mut self, target: FighterId) -> bool {
        if self.mind.quarry == Some(target) {
            return true;
        }
        let has_room =
            self.sees.setup().max_attackers.is_none_or(|cap| self.shared.attackers[target.0] < cap);
        if has_room {
            self.shared.attackers[target.0] += 1;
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
