//! Carrying out a rule: each step in order, as soon as the fighter can take it.

use super::{Memory, Rule, Step};
use crate::basics::Name;
use crate::basics::units::{Tick, ticks};
use crate::brain::mind::Thought;
use crate::fight::{Doing, Intent};
use crate::melee::Move;
use crate::melee::{Button, Footwork, Pick, Request, Swing};

#[derive(Clone, Copy, Debug)]
pub(in crate::brain) struct Routine {
    pub rule: usize,
    pub branch: usize,
    /// How many steps are done.
    pub done: usize,
    /// When the next could first have begun.
    since: Tick,
    /// Whether it may call off a wind-up, as an interrupting rule may until it has acted.
    cuts_in: bool,
    /// The fighter's state shows an action only from the tick after it is ordered.
    acted_at: Option<Tick>,
}

impl Routine {
    pub(super) fn new(rule: usize, branch: usize, cuts_in: bool, now: Tick) -> Self {
        Self { rule, branch, done: 0, since: now, cuts_in, acted_at: None }
    }
}

/// How far a mind had come in its rules.
#[derive(Clone, Debug)]
pub(in crate::brain) struct Recollection {
    pub memories: Vec<Memory>,
    pub routine: Option<Routine>,
}

impl Recollection {
    /// What one who has learned these rules could tell. A routine that has shown nothing yet is unknown,
    /// and one that has could be any branch that begins so. `roll` is from 0 to 1.
    pub fn as_seen(&self, rules: &[Rule], roll: f32) -> (Vec<Memory>, Option<Routine>) {
        let mut memories: Vec<Memory> =
            self.memories.iter().map(|memory| memory.without_its_luck()).collect();
        let Some(routine) = self.routine else { return (memories, None) };
        if routine.acted_at.is_none() {
            memories[routine.rule] = Memory::default();
            return (memories, None);
        }
        let branches = &rules[routine.rule].branches;
        let alike = || {
            branches
                .iter()
                .enumerate()
                .filter(|(_, other)| other.steps.starts_with(&branches[routine.branch].steps[..routine.done]))
        };
        let mut left = roll * alike().map(|(_, branch)| branch.weight).sum::<f32>();
        let guess = alike().find(|(_, branch)| {
            left -= branch.weight;
            left <= 0.0
        });
        (memories, guess.map(|(branch, _)| Routine { branch, ..routine }))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StepProgress {
    Done,
    /// Done, and the fighter is now busy with it.
    Acted,
    /// The fighter is still taken up with what came before.
    Busy,
    Going,
    Failed,
}

impl Thought<'_> {
    fn steps_of(&self, routine: &Routine) -> usize {
        self.rules[routine.rule].branches[routine.branch].steps.len()
    }

    pub(super) fn is_holding_a_move(&self) -> bool {
        self.me.fencer.current_move().is_some_and(Move::is_held)
    }

    fn is_clinched(&self) -> bool {
        matches!(self.sees.doing(), Doing::Bound | Doing::Grappling)
    }

    /// Ends a routine whose last action is over, and returns its rule.
    pub(in crate::brain) fn retire_routine(&mut self) -> Option<usize> {
        let is_at_rest = self.me.fencer.is_ready() || self.is_clinched() || self.is_holding_a_move();
        let routine = self.mind.routine.filter(|routine| {
            routine.done == self.steps_of(routine) && (is_at_rest || routine.acted_at.is_none())
        })?;
        self.mind.routine = None;
        Some(routine.rule)
    }

    pub(in crate::brain) fn follow_routine(&mut self) {
        let Some(mut routine) = self.mind.routine else { return };
        let steps = &self.rules[routine.rule].branches[routine.branch].steps;
        while let Some(step) = steps.get(routine.done) {
            match self.take_step(step, &routine) {
                StepProgress::Done => {}
                StepProgress::Acted => (routine.acted_at, routine.cuts_in) = (Some(self.now), false),
                StepProgress::Busy => {
                    routine.since = self.now + 1;
                    break;
                }
                StepProgress::Going => break,
                StepProgress::Failed => {
                    self.mind.routine = None;
                    return self.step(Footwork::Stop);
                }
            }
            (routine.done, routine.since) = (routine.done + 1, self.now);
        }
        self.mind.routine = Some(routine);
    }

    fn take_step(&mut self, step: &Step, routine: &Routine) -> StepProgress {
        let (fencer, has_just_acted) = (&self.me.fencer, routine.acted_at == Some(self.now));
        let elapsed = self.now.saturating_sub(routine.since);
        let is_paused = fencer.is_ready()
            || fencer.swing().is_some_and(Swing::is_poised)
            || self.is_clinched()
            || self.is_holding_a_move();
        match step {
            Step::Do(intent) => self.attempt(intent, routine),
            Step::Brain { is_on: true } => StepProgress::Done,
            Step::Brain { is_on: false } => {
                self.mind.has_retired = true;
                StepProgress::Failed
            }
            _ if has_just_acted => StepProgress::Busy,
            // A wait that has begun runs on through a block.
            Step::Wait(_) if elapsed == 0 && !is_paused => StepProgress::Busy,
            Step::Wait(duration) if elapsed >= *duration => StepProgress::Done,
            Step::Wait(_) => StepProgress::Going,
            _ if self.is_clinched() => StepProgress::Failed,
            Step::Feint(name) => self.feint_into(name, routine),
            _ if !fencer.is_ready() => StepProgress::Busy,
            _ if elapsed > ticks(self.tactics.rules.patience_s) => StepProgress::Failed,
            Step::Approach(distance_m) => self.walk_to(0.0, *distance_m),
            Step::Measure(name) => self.find_measure(name),
            Step::Punish => self.strike_quickest(),
        }
    }

    fn attempt(&mut self, intent: &Intent, routine: &Routine) -> StepProgress {
        let (fencer, has_just_acted) = (&self.me.fencer, routine.acted_at == Some(self.now));
        let is_winding_up = fencer.swing().is_some_and(|swing| !swing.is_committed() && !swing.is_poised());
        let is_clinch_move = match intent {
            Intent::Grapple => self.is_clinched(),
            _ => matches!(
                intent,
                Intent::Wind
                    | Intent::Displace
                    | Intent::Withdraw
                    | Intent::Pommel
                    | Intent::Stab
                    | Intent::Absorb
                    | Intent::Escape
            ),
        };
        match *intent {
            // Either of these would change the attack that is being wound up.
            Intent::Move(_) | Intent::Guard(_)
                if *intent != Intent::Move(Footwork::Stop)
                    && (has_just_acted || (is_winding_up && !routine.cuts_in)) =>
            {
                return StepProgress::Busy;
            }
            Intent::Move(footwork) => self.step(footwork),
            Intent::Guard(Some(guard)) if is_winding_up => self.raise(guard),
            Intent::Guard(guard) => self.hold(guard),
            Intent::Tilt | Intent::Square => self.tilt(*intent == Intent::Tilt),
            Intent::Turn(_)
            | Intent::Target(_)
            | Intent::Pvp(_)
            | Intent::Consent(_)
            | Intent::Press
            | Intent::Release => {
                self.order(intent.clone());
            }
            _ if has_just_acted => return StepProgress::Busy,
            _ => return self.begin(intent, is_clinch_move, routine.cuts_in && is_winding_up),
        }
        StepProgress::Done
    }

    fn begin(&mut self, intent: &Intent, is_clinch_move: bool, cuts_in: bool) -> StepProgress {
        let fencer = &self.me.fencer;
        let request = match intent {
            Intent::Bash => Some(Request::Named(self.sees.melee().shield.bash.clone())),
            _ => intent.request(),
        };
        let can_begin = match (is_clinch_move, self.is_clinched()) {
            (true, true) => !self.sees.is_straining(),
            (true, false) if !fencer.is_ready() => false,
            (false, false) => {
                cuts_in || request.map_or(fencer.is_ready(), |request| fencer.is_free_for(&request))
            }
            _ => return StepProgress::Failed,
        };
        if can_begin {
            self.order(intent.clone());
            self.mind.attacked_at = self.now;
        }
        if can_begin { StepProgress::Acted } else { StepProgress::Busy }
    }

    fn feint_into(&mut self, name: &Name, routine: &Routine) -> StepProgress {
        let intent = Intent::Attack(name.clone());
        match self.me.fencer.swing().filter(|swing| !swing.is_committed()) {
            // Time passes before orders are taken, so this is the last tick that would do.
            Some(swing) if swing.elapsed + 2 >= swing.commit_at => self.begin(&intent, false, true),
            Some(_) => StepProgress::Busy,
            None => self.attempt(&intent, routine),
        }
    }

    /// Walks until the target is between these distances.
    fn walk_to(&mut self, from_m: f32, to_m: f32) -> StepProgress {
        let Some(target) = self.me.target else { return StepProgress::Failed };
        let (distance_m, place) = (self.sees.distance(target), self.sees.place(target));
        let to_m = to_m.max(self.sees.touching_m(target) + self.tactics.offence.slack_m);
        if distance_m > to_m || !self.sees.grid().in_sight(self.position, place) {
            let way = self.way_to(place);
            self.step_along(way);
        } else if distance_m < from_m {
            self.step(Footwork::Back);
        } else {
            self.step(Footwork::Stop);
            return StepProgress::Done;
        }
        StepProgress::Going
    }

    fn find_measure(&mut self, name: &Name) -> StepProgress {
        let (attack, tactics) = (self.sees.melee().attack(name, None), &self.tactics.rules);
        let reach = attack.and_then(|attack| self.sees.own_gauge().reach(&attack));
        let Some((reach, target)) = reach.zip(self.me.target) else { return StepProgress::Failed };
        let edge_m = reach.strong.to_m + self.sees.girth_m(target);
        // With a wall at its back it attacks from where it is.
        let behind = self.position - self.sees.body().facing * self.tactics.movement.probe_m;
        let nearest_m = if self.sees.has_room(behind) { edge_m - tactics.measure_from_m } else { 0.0 };
        self.walk_to(nearest_m, edge_m - tactics.measure_to_m)
    }

    fn strike_quickest(&mut self) -> StepProgress {
        let Some(target) = self.me.target else { return StepProgress::Failed };
        let (gauge, distance_m) =
            (self.sees.own_gauge(), self.sees.distance(target) - self.sees.girth_m(target));
        let startup = |choice: &Pick| {
            let reach = gauge.reach(&choice.attack).filter(|reach| distance_m <= reach.strong.to_m)?;
            reach.at(distance_m).startup.filter(|_| reach.share_at(distance_m) > 0.0)
        };
        let strikes = gauge.moves().iter().filter(|choice| choice.button() == Some(Button::Strike));
        let Some((_, choice)) =
            strikes.filter_map(|choice| Some((startup(choice)?, choice))).min_by_key(|&(ticks, _)| ticks)
        else {
            self.step(Footwork::Forward);
            return StepProgress::Going;
        };
        self.step(choice.footwork);
        self.order(Intent::Attack(choice.attack.name.clone()));
        self.step(Footwork::Stop);
        StepProgress::Acted
    }
}
