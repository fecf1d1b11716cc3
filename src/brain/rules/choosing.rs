//! Which rule is taken, and why each other one is not.

use std::fmt;

use super::{Routine, Rule, Step};
use crate::basics::units::{Tick, seconds, ticks};
use crate::brain::mind::Thought;
use crate::brain::observation::Observation;
use crate::fight::{Doing, Intent};
use crate::melee::{Footwork, Refusal};

/// What a mind keeps about one rule.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::brain) struct Memory {
    ready_at: Tick,
    /// While its condition stays true: when its chance is next rolled, and whether the last roll came up.
    rolls_at: Tick,
    is_lucky: bool,
}

impl Memory {
    pub(super) fn without_its_luck(self) -> Self {
        Self { ready_at: self.ready_at, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum RuleVerdict {
    Taken,
    Holds,
    Fails(String),
    Cooldown(Tick),
    Unlucky(f32),
}

impl fmt::Display for RuleVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Taken => f.write_str("taken"),
            Self::Holds => f.write_str("holds, and waits its turn"),
            Self::Fails(shortfall) => f.write_str(shortfall),
            Self::Cooldown(left) => write!(f, "{:.1} s of cooldown", seconds(*left).max(0.1)),
            Self::Unlucky(chance) => write!(f, "lost its {:.0}% roll", 100.0 * chance),
        }
    }
}

/// What forbids the first of these steps.
fn hindrance(steps: &[Step], sees: &Observation<'_>) -> Option<Refusal> {
    if let Some(Step::Do(intent)) = steps.first() { sees.hindrance_of(intent) } else { None }
}

/// Why a rule that is not being followed is not.
pub(in crate::brain) fn verdict(rule: &Rule, memory: Memory, sees: &Observation<'_>) -> RuleVerdict {
    let failure = rule.when.clauses.iter().find_map(|clause| {
        let found = sees.find(clause);
        (!clause.holds_for(found.as_ref())).then(|| clause.shortfall(found.as_ref()))
    });
    match failure {
        _ if sees.now < memory.ready_at => RuleVerdict::Cooldown(memory.ready_at - sees.now),
        Some(shortfall) => RuleVerdict::Fails(shortfall),
        None if rule.branches.iter().all(|branch| hindrance(&branch.steps, sees).is_some()) => {
            let refusal = rule.branches.first().and_then(|branch| hindrance(&branch.steps, sees));
            RuleVerdict::Fails(format!(
                "its first step is refused: {}",
                refusal.map_or("", |refusal| sees.setup().spell_refusal(refusal))
            ))
        }
        None if rule.chance < 1.0 && !memory.is_lucky => RuleVerdict::Unlucky(rule.chance),
        None => RuleVerdict::Holds,
    }
}

impl Thought<'_> {
    fn is_open(&self, index: usize) -> bool {
        self.now >= self.mind.memories[index].ready_at
            && self.sees.meets(&self.rules[index].when)
            && self.rules[index].branches.iter().any(|branch| hindrance(&branch.steps, &self.sees).is_none())
    }

    /// Rolls a chance when its condition comes true, and now and then while it stays so.
    pub(in crate::brain) fn roll_chances(&mut self) {
        for (index, rule) in self.rules.iter().enumerate().filter(|(_, rule)| rule.chance < 1.0) {
            let memory = self.mind.memories[index];
            if !self.is_open(index) {
                self.mind.memories[index] = Memory { rolls_at: 0, is_lucky: false, ..memory };
            } else if self.now >= memory.rolls_at {
                let rolls_at = self.now + ticks(self.tactics.rules.reroll_s);
                self.mind.memories[index] = Memory { rolls_at, is_lucky: self.chance(rule.chance), ..memory };
            }
        }
    }

    /// Takes the first rule that holds, of those that may be taken now.
    pub(in crate::brain) fn choose_rule(&mut self, just_finished: Option<usize>) {
        let running = self.mind.routine.as_ref().map(|routine| routine.rule);
        let is_clinched = matches!(self.sees.doing(), Doing::Bound | Doing::Grappling);
        let is_free =
            running.is_none() && (self.me.fencer.is_ready() || is_clinched || self.is_holding_a_move());
        for (index, rule) in self.rules.iter().enumerate().take(running.unwrap_or(usize::MAX)) {
            let is_tried = (is_free || rule.interrupts) && (rule.is_for_clinch || !is_clinched);
            let holds = is_tried
                && if rule.chance < 1.0 { self.mind.memories[index].is_lucky } else { self.is_open(index) };
            if holds && (!rule.attacks || self.me.target.is_none_or(|target| self.claim(target))) {
                return self.take_rule(index, just_finished == Some(index));
            }
        }
    }

    fn take_rule(&mut self, index: usize, is_again: bool) {
        let rule = &self.rules[index];
        let sees = self.sees;
        let weights = rule
            .branches
            .iter()
            .map(|branch| if hindrance(&branch.steps, &sees).is_none() { branch.weight } else { 0.0 });
        let branch = self.pick(weights.enumerate()).unwrap_or(0);
        let memory = &mut self.mind.memories[index];
        (memory.ready_at, memory.is_lucky) = (self.now + rule.cooldown, false);
        self.mind.drop_plans();
        // A rule that only holds a stance is one decision, for as long as it goes on holding.
        let is_stance = rule.branches.len() == 1 && rule.branches[0].steps.iter().all(Step::is_stance);
        if !(is_again && is_stance) {
            self.step(Footwork::Stop);
            self.mind.decided = Some(index);
        }
        self.mind.routine = Some(Routine::new(index, branch, rule.interrupts, self.now));
    }
}

impl Step {
    fn is_stance(&self) -> bool {
        matches!(
            self,
            Self::Do(Intent::Move(_) | Intent::Guard(_) | Intent::Turn(_) | Intent::Tilt | Intent::Square)
        )
    }
}
