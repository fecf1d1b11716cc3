//! Looks for the values that meet every requirement with the least change.
//!
//! Figures are steps in whole ticks, and noisy rates, so there is no gradient to follow. Each key is
//! first scanned alone, since the smallest change is most often to one. Keys that must move together
//! are found by differential evolution, which takes only sums and products, and so gives the same
//! bits on every machine. Last, each key is drawn back toward where it began.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rand::RngExt;
use rayon::prelude::*;

use crate::basics::dice::Dice;
use crate::content::Content;
use crate::script::Script;
use crate::search::Progress;
use crate::search::require::{Measurer, Requirement, Sampling, Variation, Verdict};
use crate::text::Error;

/// The fights behind a sampled figure during the search.
pub(super) const SEARCH_FIGHTS: u32 = 400;
const SCAN_POINTS: u32 = 12;
const BISECTIONS: u32 = 7;
/// How often the keys are scanned in turn, each from where the last left them.
const SWEEPS: usize = 2;
const POPULATION: usize = 12;
const GENERATIONS_A_KEY: usize = 10;

pub(super) struct Search<'a> {
    pub script: &'a Script,
    pub requirements: &'a [Requirement],
    pub keys: &'a [Variation],
    pub progress: Progress<'a>,
    pub tried: AtomicU32,
}

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub values: Vec<f64>,
    /// Infinite, and with no verdicts, if the values don't load together or it was stopped.
    miss: f64,
    pub verdicts: Arc<[Verdict]>,
}

impl Search<'_> {
    pub fn content_at(&self, values: impl IntoIterator<Item = Option<f64>>) -> Result<Content, Error> {
        let mut content = self.script.content.clone();
        for (key, value) in self.keys.iter().zip(values) {
            value.map_or(Ok(()), |value| content.set(&key.setting(value)?))?;
        }
        Ok(content)
    }

    /// None if it was stopped.
    pub fn verdicts(
        &self,
        content: &Content,
        seed: u64,
        sampling: Sampling,
    ) -> Result<Option<Vec<Verdict>>, Error> {
        let mut measurer = Measurer::new(content, seed, sampling, self.progress);
        let wanted = self.requirements.iter().take_while(|_| !self.progress.is_stopped());
        let verdicts = wanted.map(|requirement| measurer.judge(requirement)).collect::<Result<_, _>>()?;
        Ok((!self.progress.is_stopped()).then_some(verdicts))
    }

    fn try_out(&self, values: Vec<f64>) -> Candidate {
        let content = self.content_at(values.iter().copied().map(Some));
        let verdicts = content
            .and_then(|content| self.verdicts(&content, self.script.seed, Sampling::Fixed(SEARCH_FIGHTS)));
        let Ok(Some(verdicts)) = verdicts else {
            return Candidate { values, miss: f64::INFINITY, verdicts: Arc::default() };
        };
        self.tried.fetch_add(1, Ordering::Relaxed);
        (self.progress.done)(1);
        Candidate { values, miss: verdicts.iter().map(Verdict::miss).sum(), verdicts: verdicts.into() }
    }

    fn with(&self, point: &Candidate, index: usize, value: f64) -> Candidate {
        let mut values = point.values.clone();
        values[index] = value;
        self.try_out(values)
    }

    /// The sum of the shares of their ranges by which the keys have moved.
    fn change(&self, point: &Candidate) -> f64 {
        let moved =
            |(key, &value): (&Variation, &f64)| (key.share_of(value) - key.share_of(key.origin())).abs();
        self.keys.iter().zip(&point.values).map(moved).sum()
    }

    /// The one that misses by less, or else the one that changes less.
    fn better(&self, first: Candidate, second: Candidate) -> Candidate {
        let order =
            second.miss.total_cmp(&first.miss).then(self.change(&second).total_cmp(&self.change(&first)));
        if order.is_lt() { second } else { first }
    }

    fn is_done(&self, best: &Candidate) -> bool {
        best.miss == 0.0 || self.progress.is_stopped()
    }

    pub fn run(&self) -> Candidate {
        let start = self.try_out(self.keys.iter().map(Variation::origin).collect());
        let indices = 0..self.keys.len();
        let alone = indices.clone().map(|index| self.drawn_back(index, self.scanned(index, start.clone())));
        let mut best = alone.fold(start.clone(), |best, point| self.better(best, point));
        if self.keys.len() > 1 && !self.is_done(&best) {
            best = indices
                .clone()
                .cycle()
                .take(SWEEPS * self.keys.len())
                .fold(best, |best, index| self.scanned(index, best));
            best = indices.clone().fold(self.evolved(best), |best, index| self.drawn_back(index, best));
        }
        indices.fold(best, |best, index| self.rounded(index, best))
    }

    /// Looks ever further from where a key began. A narrow answer between two points is then found
    /// by closing in on the best of them.
    fn scanned(&self, index: usize, mut best: Candidate) -> Candidate {
        let (key, from) = (&self.keys[index], best.clone());
        let mut shares: Vec<f64> =
            (0..=SCAN_POINTS).map(|point| f64::from(point) / f64::from(SCAN_POINTS)).collect();
        let origin = key.share_of(key.origin());
        shares.sort_by(|a, b| (a - origin).abs().total_cmp(&(b - origin).abs()));
        let mut has_told = false;
        let mut try_all = |shares: &[f64], best: Candidate| {
            let wanted = shares.par_iter().filter(|_| !self.is_done(&best));
            let points: Vec<Candidate> =
                wanted.map(|&share| self.with(&from, index, key.at(share))).collect();
            has_told |= points.iter().any(|point| point.miss.total_cmp(&from.miss).is_ne());
            (points.into_iter().fold(best, |best, point| self.better(best, point)), has_told)
        };
        let mut matters = false;
        for pair in shares.chunks(2) {
            (best, matters) = try_all(pair, best);
        }
        let mut stride = 1.0 / f64::from(SCAN_POINTS);
        for _ in 0..if matters { BISECTIONS } else { 0 } {
            stride /= 2.0;
            let centre = key.share_of(best.values[index]);
            (best, _) = try_all(&[centre - stride, centre + stride], best);
        }
        best
    }

    /// Each member is challenged by a step toward the best, plus the difference of two others.
    fn evolved(&self, mut best: Candidate) -> Candidate {
        let mut rng = Dice::new(self.script.seed).stream();
        let try_all =
            |all: Vec<Vec<f64>>| all.into_par_iter().map(|values| self.try_out(values)).collect::<Vec<_>>();
        let mut members = vec![best.clone()];
        if !self.is_done(&best) {
            members.extend(try_all(
                (1..POPULATION).map(|_| self.keys.iter().map(|key| key.at(rng.random())).collect()).collect(),
            ));
        }
        for _ in 0..GENERATIONS_A_KEY * self.keys.len() {
            best = members.iter().cloned().fold(best, |best, member| self.better(best, member));
            if self.is_done(&best) {
                break;
            }
            let challenger = |member: &Candidate| {
                let [first, second] = [(); 2].map(|()| &members[rng.random_range(0..members.len())]);
                let stride = rng.random_range(0.4..0.9);
                let value = |(index, key): (usize, &Variation)| {
                    let [own, best, first, second] =
                        [member, &best, first, second].map(|point| point.values[index]);
                    key.at(key.share_of(own + stride * (best - own + first - second)))
                };
                self.keys.iter().enumerate().map(value).collect()
            };
            let challengers = try_all(members.iter().map(challenger).collect());
            for (member, challenger) in
                members.iter_mut().zip(challengers).filter(|(old, new)| new.miss <= old.miss)
            {
                *member = challenger;
            }
        }
        members.into_iter().fold(best, |best, member| self.better(best, member))
    }

    /// Bisects between a key's value and its origin, for the least change that does as well.
    fn drawn_back(&self, index: usize, mut best: Candidate) -> Candidate {
        let key = &self.keys[index];
        let (mut failing, mut tried) = (key.origin(), key.origin());
        // A sampled figure is too blunt to tell values apart as finely.
        let is_sampled = self.requirements.iter().any(|requirement| requirement.tool.is_sampled());
        for _ in 0..=if is_sampled { BISECTIONS / 2 } else { BISECTIONS } {
            if (tried - best.values[index]).abs() < 1e-9 || self.progress.is_stopped() {
                break;
            }
            let point = self.with(&best, index, tried);
            if point.miss <= best.miss {
                best = point;
            } else {
                failing = tried;
            }
            tried = key.at(key.share_of(failing.midpoint(best.values[index])));
        }
        best
    }

    fn rounded(&self, index: usize, best: Candidate) -> Candidate {
        let (key, value) = (&self.keys[index], best.values[index]);
        let changes = key.current.is_none_or(|current| (current - value).abs() > 1e-9);
        key.roundings(value)
            .filter(|_| changes && !self.progress.is_stopped())
            .map(|near| self.with(&best, index, near))
            .find(|point| point.miss <= best.miss)
            .unwrap_or(best)
    }
}
