//! Every fighter's mind, and the sight and the maps that they share.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::mind::{Mind, SharedMemory, Thought};
use super::observation::Observation;
use super::planner::{Company, Memo, Past, Planner, Player};
use super::rules::Recollection;
use super::sight::{GLANCE, Sight};
use super::{Brain, Brains, Explanation};
use crate::basics::digest::Digest;
use crate::basics::units::ticks;
use crate::basics::{FighterId, Name};
use crate::fight::{BrainName, Controller, Fight, Happening, Order, Reading, RuleName};
use crate::reach::{Gauge, Gauges};

/// A mind, and what it thinks with.
#[derive(Clone, Debug)]
struct Seat {
    mind: Mind,
    is_on: bool,
    /// None in a phase that has no brain.
    brain: Option<Arc<Brain>>,
    phases_entered: usize,
    /// A brain that stands in for the fighter's own.
    drill: Option<Arc<Brain>>,
    /// Made once it has a brain that plans.
    planner: Option<Box<Planner>>,
}

#[derive(Clone, Debug)]
pub struct Minds {
    brains: Arc<Brains>,
    seats: Vec<Seat>,
    sight: Sight,
    shared: SharedMemory,
    decisions: Vec<Happening>,
    /// Kept only while a planner needs it.
    past: Past,
    purpose: Purpose,
}

/// What a fight is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Earnest,
    /// To fill the planners' memos.
    Practice,
    /// It is a planner's sample, where nobody looks ahead.
    Imagined,
}

impl Seat {
    /// Takes up the brain that the fighter should have now.
    fn refresh(&mut self, id: FighterId, fight: &Fight, brains: &Brains) {
        self.phases_entered = fight.fighter(id).phases_entered;
        let own = brains.of(&fight.setup().entrants[id.0]).nth(self.phases_entered).flatten();
        let brain = self.drill.as_ref().or(own).cloned();
        if brain.as_ref().map(Arc::as_ptr) != self.brain.as_ref().map(Arc::as_ptr) {
            self.mind.change_rules(self.brain.as_deref(), brain.as_deref());
            self.brain = brain;
        }
        if self.brain.as_ref().is_some_and(|brain| brain.plans()) {
            self.planner.get_or_insert_with(|| Box::new(Planner::new(fight.seed(), id, fight.tick())));
        }
    }

    fn is_planner(&self) -> bool {
        self.planner.is_some() && self.is_on
    }
}

impl Minds {
    pub fn new(fight: &Fight, brains: &Arc<Brains>, gauges: &Arc<Gauges>) -> Self {
        let seat = |id: FighterId| Seat {
            mind: Mind::new(fight.seed(), id),
            is_on: fight.setup().entrants[id.0].spec.has_brain(),
            brain: None,
            phases_entered: 0,
            drill: None,
            planner: None,
        };
        let mut minds = Self {
            brains: Arc::clone(brains),
            seats: fight.setup().ids().map(seat).collect(),
            sight: Sight::default(),
            shared: SharedMemory::default(),
            decisions: Vec::new(),
            past: Past::default(),
            purpose: Purpose::Earnest,
        };
        minds.retune(fight, brains);
        minds.sight.take_up(gauges);
        minds
    }

    /// With every brain off.
    pub(super) fn dormant(fight: &Fight, brains: &Arc<Brains>, gauges: &Arc<Gauges>) -> Self {
        let mut minds = Self::new(fight, brains, gauges);
        for seat in &mut minds.seats {
            (seat.is_on, seat.planner) = (false, None);
        }
        minds
    }

    /// Switches one on as a planner imagines it. It doesn't plan in its turn.
    pub(super) fn wake(
        &mut self,
        fight: &Fight,
        id: FighterId,
        brain: &Arc<Brain>,
        recollection: &Recollection,
    ) {
        if self.seats[id.0].brain.as_ref().is_none_or(|own| !Arc::ptr_eq(own, brain)) {
            self.assign(fight, id, Some(Arc::clone(brain)));
        }
        self.seats[id.0].is_on = true;
        self.seats[id.0].mind.recall(recollection, brain, fight.tick());
        self.purpose = Purpose::Imagined;
    }

    /// Takes up the fight's new seed.
    pub fn reseed(&mut self, fight: &Fight) {
        for (id, seat) in fight.setup().ids().zip(&mut self.seats) {
            seat.mind.reseed(fight.seed(), id);
            seat.planner.iter_mut().for_each(|planner| planner.reseed(fight.seed(), id));
        }
    }

    /// Lets each planner try all its options at every decision, so that its memo is fair to them.
    pub fn begin_practice(&mut self) {
        self.purpose = Purpose::Practice;
    }

    /// What each planner has learned of its options.
    pub fn memos(&self) -> Vec<Option<Arc<Memo>>> {
        self.seats.iter().map(|seat| Some(Arc::clone(&seat.planner.as_ref()?.memo))).collect()
    }

    pub fn lend(&mut self, memos: &[Option<Arc<Memo>>]) {
        for (planner, memo) in self
            .seats
            .iter_mut()
            .zip(memos)
            .filter_map(|(seat, memo)| seat.planner.as_mut().zip(memo.as_ref()))
        {
            planner.memo = Arc::clone(memo);
        }
    }

    /// How often a planner has made each attack, move and defence.
    pub fn uses(&self, id: FighterId) -> BTreeMap<Name, u32> {
        self.seats[id.0].planner.as_ref().map(|planner| planner.uses.clone()).unwrap_or_default()
    }

    pub fn any_plans(&self) -> bool {
        self.purpose != Purpose::Imagined && self.seats.iter().any(Seat::is_planner)
    }

    /// Lets each planner act, where its rules and skills have left it to.
    fn plan(&mut self, fight: &Fight, orders: &mut Vec<Order>) {
        let company = Company { brains: &self.brains, gauges: &self.sight.gauges };
        for (id, seat) in fight.setup().ids().zip(&mut self.seats).filter(|(_, seat)| seat.is_on) {
            let (Some(planner), Some(brain)) = (&mut seat.planner, &seat.brain) else { continue };
            match brain
                .spec
                .planner
                .as_ref()
                .zip(self.sight.gauge(id))
                .filter(|_| seat.mind.is_planning && fight.is_unengaged(id))
            {
                Some((limits, gauge)) => {
                    let me = Player {
                        id,
                        brain: &brain.spec,
                        limits,
                        tactics: &self.brains.tactics.planner,
                        gauge,
                        is_practising: self.purpose == Purpose::Practice,
                    };
                    planner.act(me, fight, &self.past, &company, orders);
                }
                None => planner.stand_down(),
            }
            planner.remember(id, fight.tick(), &self.past, orders);
        }
    }

    pub fn brains(&self) -> &Arc<Brains> {
        &self.brains
    }

    pub fn retune(&mut self, fight: &Fight, brains: &Arc<Brains>) {
        (self.brains, self.past) = (Arc::clone(brains), Past::default());
        for (id, seat) in fight.setup().ids().zip(&mut self.seats) {
            // A drill from the catalog goes on under its new numbers.
            let renewed = seat
                .drill
                .as_ref()
                .and_then(|drill| brains.all.get(&drill.name).filter(|new| new.about == drill.about));
            seat.drill = renewed.cloned().or(seat.drill.take());
            seat.refresh(id, fight, brains);
        }
        self.attune_sight(fight);
    }

    /// Has the sight keep as much as any brain that may come to think will need.
    fn attune_sight(&mut self, fight: &Fight) {
        let own = fight.setup().entrants.iter().flat_map(|entrant| self.brains.of(entrant)).flatten();
        let (mut watched, mut slowest_s): (Vec<Reading>, f32) = (Vec::new(), 0.0);
        for brain in own.chain(self.seats.iter().filter_map(|seat| seat.drill.as_ref())) {
            slowest_s = slowest_s.max(brain.spec.reaction_s);
            for clause in brain.rules.iter().flat_map(|rule| &rule.when.clauses) {
                if Observation::reads_late(clause) && !watched.contains(&clause.reading) {
                    watched.push(clause.reading);
                }
            }
        }
        (self.sight.watched, self.sight.longest_delay) = (watched.into(), ticks(slowest_s));
    }

    /// For when attacks have come to move differently.
    pub fn remeasure(&mut self, gauges: &Arc<Gauges>) {
        self.sight.take_up(gauges);
        for seat in &mut self.seats {
            seat.mind.plan = None;
            seat.planner.iter_mut().for_each(|planner| planner.stand_down());
        }
    }

    pub fn gauge(&self, fight: &Fight, id: FighterId) -> Arc<Gauge> {
        self.sight.gauges.of(fight, id)
    }

    pub fn switch(&mut self, id: FighterId, is_on: bool) {
        self.seats[id.0].is_on = is_on;
        self.seats[id.0].mind.give_up();
        self.seats[id.0].planner.iter_mut().for_each(|planner| planner.stand_down());
    }

    /// Puts a fighter under a drill, or with None takes it off and leaves its brain off.
    pub fn assign(&mut self, fight: &Fight, id: FighterId, drill: Option<Arc<Brain>>) {
        self.switch(id, drill.is_some());
        self.seats[id.0].drill = drill;
        self.seats[id.0].refresh(id, fight, &self.brains);
        self.attune_sight(fight);
    }

    pub fn is_on(&self, id: FighterId) -> bool {
        self.seats[id.0].is_on
    }

    pub fn any_on(&self) -> bool {
        self.seats.iter().any(|seat| seat.is_on)
    }

    /// None unless the fighter's brain is on, and has had a look round.
    pub fn explain(&self, fight: &Fight, id: FighterId) -> Option<Explanation> {
        let seat = Some(&self.seats[id.0]).filter(|seat| seat.is_on)?;
        let brain = seat.brain.as_ref()?;
        let view = self.sight.view(ticks(brain.spec.reaction_s), &self.brains.tactics.sight)?;
        let mut explanation = Explanation::new(brain, &seat.mind, &Observation::new(fight, view, id));
        if let Some(choice) =
            seat.planner.as_ref().and_then(|planner| planner.doing()).filter(|_| seat.mind.is_planning)
        {
            explanation.doing = format!("chose {choice}");
        }
        Some(explanation)
    }

    /// The rules taken on the last tick, if any were.
    pub fn take_decisions(&mut self) -> Option<impl Iterator<Item = Happening>> {
        (!self.decisions.is_empty()).then(|| self.decisions.drain(..))
    }

    pub fn digest(&self, digest: &mut Digest) {
        for seat in self.seats.iter().filter(|seat| seat.is_on) {
            seat.mind.digest(digest);
            seat.planner.iter().for_each(|planner| planner.digest(digest));
        }
    }

    /// Roughly what a snapshot of them takes.
    pub fn bytes(&self) -> usize {
        let bytes = |seat: &Seat| {
            size_of::<Seat>() + seat.mind.bytes() + seat.planner.as_ref().map_or(0, |planner| planner.bytes())
        };
        self.seats.iter().map(bytes).sum::<usize>() + self.past.bytes() + self.sight.bytes()
    }

    fn look_round(&mut self, fight: &Fight) {
        self.sight.glance(fight, &self.brains.tactics.sight);
        self.shared.attackers.clear();
        self.shared.attackers.resize(self.seats.len(), 0);
        for quarry in self.seats.iter().filter_map(|seat| seat.mind.quarry) {
            self.shared.attackers[quarry.0] += 1;
        }
    }
}

impl Controller for Minds {
    fn act(&mut self, fight: &Fight, orders: &mut Vec<Order>) {
        let (is_glance, any_plans) = (fight.tick().is_multiple_of(GLANCE), self.any_plans());
        if any_plans {
            let minds = self
                .seats
                .iter()
                .map(|seat| Some((seat.brain.clone().filter(|_| seat.is_on)?, seat.mind.recollection())));
            self.past.note(fight, self.sight.longest_delay, minds);
        } else if !self.past.is_empty() {
            self.past = Past::default();
        }
        if is_glance && self.any_on() {
            self.look_round(fight);
        } else if is_glance {
            self.sight.forget();
        }
        for (by, seat) in fight.setup().ids().zip(&mut self.seats).filter(|(_, seat)| seat.is_on) {
            if seat.phases_entered != fight.fighter(by).phases_entered {
                seat.refresh(by, fight, &self.brains);
                seat.mind.halt(by, fight.fighter(by), orders);
            }
            // Skills think at each glance. A rule's steps are timed to the tick.
            let brain = seat.brain.as_ref().filter(|_| is_glance || seat.mind.routine.is_some());
            let tactics = &self.brains.tactics;
            if let Some(brain) = brain
                && let Some(view) = self.sight.view(ticks(brain.spec.reaction_s), &tactics.sight)
            {
                let sees = Observation::new(fight, view, by);
                Thought::new(&mut seat.mind, brain, tactics, sees, &mut self.shared, orders).run(is_glance);
                self.decisions.extend(seat.mind.decided.take().map(|index| Happening::Decide {
                    by,
                    rule: RuleName(brain.rules[index].name.clone()),
                    brain: BrainName(brain.name.clone()),
                }));
            }
            if std::mem::take(&mut seat.mind.has_retired) {
                seat.is_on = false;
                seat.mind.give_up();
            }
            seat.mind.keep_appointments(by, fight.tick(), orders);
        }
        if any_plans {
            self.plan(fight, orders);
        }
    }
}
