//! One decision, a few ticks' work at a time. Every candidate is tried once, a third of them again,
//! and half of those at each doubling, so that a bad option costs little.

use std::sync::Arc;

use super::Player;
use super::belief::{Belief, Company, Sample};
use super::hands::Plan;
use super::memo::{Memo, Occasion, Record};
use super::options::Options;
use super::rollout::Stakes;
use crate::basics::units::{Real, Tick, ticks};

const MOST_SAMPLES: usize = 16;
/// What each candidate costs over all the rounds, in simulated ticks.
const TICKS_A_CANDIDATE: u32 = 110;
const FEWEST_CANDIDATES: usize = 3;

#[derive(Clone, Debug)]
struct Candidate {
    /// None to carry on.
    plan: Option<Arc<Plan>>,
    record: Record,
    /// One for each sample so far.
    scores: Vec<f32>,
}

#[derive(Clone, Debug)]
pub(super) struct Deliberation {
    belief: Belief,
    pub is_urgent: bool,
    stakes: Stakes,
    /// The simulated ticks that it may still spend.
    allowance: u32,
    occasion: Option<Occasion>,
    samples: Vec<Arc<Sample>>,
    /// The first `running` are still in the race, and each is to have `round` scores.
    candidates: Vec<Candidate>,
    running: usize,
    round: usize,
}

impl Candidate {
    /// On the first few samples. The memo counts as some more.
    fn merit(&self, samples: usize, trust: f32, fortune: f32) -> f32 {
        let (scores, weight) =
            (&self.scores[..samples.min(self.scores.len())], trust.min(self.record.count / 8.0));
        (scores.iter().sum::<f32>() + weight * (self.record.mean + fortune))
            / (scores.len().real() + weight).max(f32::EPSILON)
    }
}

impl Deliberation {
    pub fn new(belief: Belief, allowance: u32, is_urgent: bool, boldness: f32) -> Self {
        let stakes = Stakes { until: belief.starts_at, boldness };
        Self {
            belief,
            is_urgent,
            stakes,
            allowance,
            occasion: None,
            samples: Vec::new(),
            candidates: Vec::new(),
            running: 0,
            round: 1,
        }
    }

    pub fn starts_at(&self) -> Tick {
        self.belief.starts_at
    }

    /// Does this tick's share, and returns the simulated ticks that it spent.
    pub fn work(&mut self, me: Player<'_>, company: &Company<'_>, memo: &Memo, now: Tick) -> u32 {
        let ticks_left = self.starts_at().saturating_sub(now) + 1;
        self.allowance = self.allowance.min(ticks_left * me.tactics.most_a_tick);
        let (share, mut spent) = (self.allowance.div_ceil(ticks_left), 0);
        if self.occasion.is_none() {
            spent += self.begin(me, company, memo);
        }
        while spent < share
            && let Some(index) = self.next_to_try(me)
        {
            let wanted = self.candidates[index].scores.len();
            if wanted == self.samples.len() {
                spent += self.draw(me, company);
            }
            let (sample, candidate) = (&self.samples[wanted], &mut self.candidates[index]);
            let (score, ticks) = sample.roll_out(candidate.plan.as_ref(), me, self.stakes);
            candidate.scores.push(score);
            spent += ticks.max(1) * sample.weight;
        }
        self.allowance = self.allowance.saturating_sub(spent);
        spent
    }

    fn draw(&mut self, me: Player<'_>, company: &Company<'_>) -> u32 {
        let sample = self.belief.sample(self.samples.len(), me, company);
        let spent = (self.starts_at() - self.belief.seen().tick()) * sample.weight;
        self.samples.push(Arc::new(sample));
        spent
    }

    /// Picks as many candidates as it can afford: those that have done best, or have hardly been tried.
    fn begin(&mut self, me: Player<'_>, company: &Company<'_>, memo: &Memo) -> u32 {
        let spent = self.draw(me, company);
        let first = Arc::clone(&self.samples[0]);
        let (impact, looked) = first.find_impact(me);
        let occasion = Occasion::of(&first.fight, me, impact);
        self.stakes.until +=
            ticks(me.tactics.shortest_s).max(looked + impact.map_or(0, |_| ticks(me.tactics.answer_s)));
        let plans =
            Options { me, tactics: &company.brains.tactics, fight: &first.fight, impact, found: Vec::new() }
                .all();
        let candidate = |plan: Plan| Candidate {
            record: memo.of(&occasion, &plan),
            plan: Some(Arc::new(plan)),
            scores: Vec::new(),
        };
        let mut others: Vec<Candidate> = plans.into_iter().map(candidate).collect();
        let promise = |candidate: &Candidate| {
            candidate.record.mean + me.tactics.curiosity / (candidate.record.count + 0.1).sqrt()
        };
        others.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        let each = TICKS_A_CANDIDATE * first.weight;
        // Otherwise one unlucky try would keep an option off the list for good.
        if me.is_practising {
            self.allowance = self.allowance.max(others.iter().map(|_| each).sum());
        }
        others.truncate(((self.allowance / each) as usize).max(FEWEST_CANDIDATES));
        self.candidates = std::iter::once(Candidate {
            plan: None,
            record: memo.of(&occasion, &Plan::CARRY_ON),
            scores: Vec::new(),
        })
        .chain(others)
        .collect();
        (self.running, self.occasion) = (self.candidates.len(), Some(occasion));
        spent + looked * first.weight
    }

    /// None once there is nothing left to learn.
    fn next_to_try(&mut self, me: Player<'_>) -> Option<usize> {
        loop {
            let running = self.candidates[..self.running].iter().enumerate();
            let (index, behind) = running.min_by_key(|(_, candidate)| candidate.scores.len())?;
            if behind.scores.len() < self.round {
                return Some(index);
            }
            if self.round >= MOST_SAMPLES {
                return None;
            }
            self.rank(me);
            self.running =
                self.running.div_ceil(if self.round == 1 { 3 } else { 2 }).max(2).min(self.running);
            self.round *= 2;
        }
    }

    /// How much better than usual every option did in a sample. That is owed to the sample, and to none of them.
    fn fortune(&self, sample: usize) -> f32 {
        let known = self.candidates.iter().filter(|candidate| candidate.record.count > 0.0);
        let surprises =
            known.filter_map(|candidate| Some(candidate.scores.get(sample)? - candidate.record.mean));
        surprises.clone().sum::<f32>() / surprises.count().max(1).real()
    }

    /// Puts the best of those still running first, by the samples that all of them have had.
    fn rank(&mut self, me: Player<'_>) {
        self.running = self.candidates[..self.running]
            .iter()
            .take_while(|candidate| !candidate.scores.is_empty())
            .count();
        let fortune = self.fortune(0);
        let running = &mut self.candidates[..self.running];
        let samples = running.iter().map(|candidate| candidate.scores.len()).min().unwrap_or(0);
        let merit = |candidate: &Candidate| candidate.merit(samples, me.tactics.trust, fortune);
        running.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    }

    /// The plan to take up, unless it is best to carry on.
    pub fn conclude(mut self, me: Player<'_>, memo: &mut Memo) -> Option<Arc<Plan>> {
        let fortunes: Vec<f32> = (0..self.samples.len()).map(|sample| self.fortune(sample)).collect();
        for candidate in &self.candidates {
            memo.note(
                self.occasion.as_ref()?,
                candidate.plan.as_deref().unwrap_or(&Plan::CARRY_ON),
                candidate.scores.iter().zip(&fortunes).map(|(score, fortune)| score - fortune),
            );
        }
        self.rank(me);
        self.candidates.into_iter().next()?.plan
    }
}
