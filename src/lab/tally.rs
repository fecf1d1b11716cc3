//! What is measured of a fight, and its running totals over many.

use std::collections::BTreeMap;

use super::Cell;
use super::ledger::HarmSource;
use super::statistics::{Estimate, Sample};
use crate::basics::Name;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Wins(String),
    Draws,
    Timeouts,
    Duration,
    Staggered(String),
    Damage(String, HarmSource),
    FriendlyFire(String),
    Fired(RuleId),
    /// Of the events that match this, as it was written.
    Count(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleId {
    pub brain: Name,
    pub rule: Name,
}

impl Measure {
    pub fn is_rate(&self) -> bool {
        matches!(self, Self::Wins(_) | Self::Draws | Self::Timeouts)
    }

    pub fn labels(&self) -> [Cell; 3] {
        let (name, team, means) = match self {
            Self::Wins(team) => ("win_percent", Some(team), None),
            Self::Draws => ("draw_percent", None, None),
            Self::Timeouts => ("timeout_percent", None, None),
            Self::Duration => ("duration_s", None, None),
            Self::Staggered(team) => ("staggered_s", Some(team), None),
            Self::Damage(team, means) => ("damage", Some(team), Some(means)),
            Self::FriendlyFire(team) => ("friendly_fire", Some(team), None),
            Self::Fired(_) => ("fired", None, None),

            Self::Count(_) => ("count", None, None),
        };
        [Cell::text(name), team.map_or(Cell::Empty, Cell::text), means.map_or(Cell::Empty, Cell::text)]
    }

    /// The brain and the rule that it is about.
    pub fn rule_labels(&self) -> [Cell; 2] {
        match self {
            Self::Fired(RuleId { brain, rule }) => [brain, rule].map(Cell::text),
            _ => [Cell::Empty, Cell::Empty],
        }
    }

    /// From a sample of its differences between paired fights.
    pub fn change(&self, differences: Sample) -> Estimate {
        if self.is_rate() { differences.paired_rates() } else { differences.mean() }
    }

    pub fn cell(&self, value: f64) -> Cell {
        if value.is_finite() {
            let decimals = if matches!(self, Self::Fired(_) | Self::Count(_)) { 2 } else { 1 };
            Cell::number(if self.is_rate() { 100.0 * value } else { value }, decimals)
        } else {
            Cell::Empty
        }
    }

    pub fn cells(&self, estimate: Estimate) -> [Cell; 3] {
        [estimate.value, estimate.low, estimate.high].map(|value| self.cell(value))
    }
}

/// A sample for each measure. One that a fight lacks counts as 0 in it.
#[derive(Debug, Default)]
pub struct Tally {
    pub samples: BTreeMap<Measure, Sample>,
    zeros: Sample,
}

impl Tally {
    pub fn add(&mut self, measures: &BTreeMap<Measure, f64>) {
        for measure in measures.keys() {
            self.samples.entry(measure.clone()).or_insert(self.zeros);
        }
        self.samples
            .iter_mut()
            .for_each(|(measure, sample)| sample.add(measures.get(measure).copied().unwrap_or(0.0)));
        self.zeros.add(0.0);
    }

    pub fn sample(&self, measure: &Measure) -> Sample {
        *self.samples.get(measure).unwrap_or(&self.zeros)
    }

    pub fn estimate(&self, measure: &Measure) -> Estimate {
        let sample = self.sample(measure);
        // None of these can be negative, whatever a symmetric interval says.
        let estimate = if measure.is_rate() { sample.rate() } else { sample.mean() };
        Estimate { low: estimate.low.max(0.0), ..estimate }
    }
}
