//! The few fights out of many that are worth watching.

use std::collections::BTreeMap;

use strum::{Display, EnumIter, IntoEnumIterator};

use super::contest::{FightResult, Finish};
use crate::basics::units::seconds;

const TIMEOUTS_LISTED: usize = 5;

#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, PartialOrd, Ord)]
#[strum(serialize_all = "snake_case")]
pub enum Oddity {
    Shortest,
    Longest,
    Easiest,
    Timeout,
}

impl Oddity {
    /// How well a fight shows it, if at all. Higher is better.
    fn score(self, outcome: &FightResult) -> Option<f32> {
        let is_timeout = outcome.finish == Finish::Timeout;
        match self {
            Self::Shortest => (!is_timeout).then(|| -seconds(outcome.ticks)),
            Self::Longest => (!is_timeout).then(|| seconds(outcome.ticks)),
            Self::Easiest => Some(outcome.hero_health),
            Self::Timeout => is_timeout.then_some(0.0),
        }
    }

    fn most_listed(self) -> usize {
        if self == Self::Timeout { TIMEOUTS_LISTED } else { 1 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Outlier {
    pub what: Oddity,
    pub seed: u64,
    score: f32,
}

/// The best examples so far of each oddity. Of equals, the earliest are kept.
#[derive(Debug, Default)]
pub(super) struct Extremes(BTreeMap<Oddity, Vec<Outlier>>);

impl Extremes {
    pub fn add(&mut self, outcome: &FightResult) {
        for what in Oddity::iter() {
            let Some(score) = what.score(outcome) else { continue };
            let best = self.0.entry(what).or_default();
            let place = best.partition_point(|other| other.score >= score);
            best.insert(place, Outlier { what, seed: outcome.seed, score });
            best.truncate(what.most_listed());
        }
    }

    pub fn outliers(self) -> Vec<Outlier> {
        self.0.into_values().flatten().collect()
    }
}
