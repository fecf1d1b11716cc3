//! One row of a tool's table, with the figures that a requirement tests.

use super::requirement::{Requirement, RunKey};
use crate::fight::{Comparison, Value};
use crate::lab::matrix::Matchup;
use crate::lab::statistics::{Estimate, Sample};
use crate::lab::usage::Usage;
use crate::lab::{Cell, Subject};
use crate::search::exploit::Kind;

/// What a figure that could not be measured misses by, in the units of [`Measurement::miss`].
pub(super) const ABSENT: f64 = 20.0;

/// A kind of exploit, and the effort spent on it.
pub(super) type HuntKey = (Kind, Option<u32>);

/// How to make the fight behind a row again.
#[derive(Clone, Debug)]
pub(super) enum Replay {
    Card { subject: Subject, outcome: &'static str },
    Parry { subject: Subject, cell: usize },
    Matrix(Matchup),
    Use(Usage),
    Balance { run: RunKey, is_won: bool },
    Worth { brain: Option<String>, option: usize },
    Exploit { hunt: HuntKey, finding: usize },
    Solve { by: Option<String>, distance: usize, cell: [usize; 2] },
}

/// A figure that comes from dice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sampled {
    pub sample: Sample,
    pub is_percent: bool,
    pub fights: u32,
    /// How many standard errors its interval reaches to each side.
    pub z: f64,
}

impl Sampled {
    pub fn estimate(self) -> Estimate {
        let estimate = if self.is_percent {
            self.sample.rate_within(self.z).in_percent()
        } else {
            self.sample.mean_within(self.z)
        };
        // None of these can be negative, whatever a symmetric interval says.
        Estimate { low: estimate.low.max(0.0), ..estimate }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Call {
    Pass,
    /// Its interval lies partly inside what is asked.
    Unclear,
    Fail,
}

#[derive(Clone, Debug)]
pub(super) struct Measurement {
    pub test: Comparison,
    pub value: Value,
    pub sample: Option<Sampled>,
}

#[derive(Clone, Debug)]
pub(super) struct MeasuredRow {
    pub label: String,
    pub figures: Vec<Measurement>,
    pub scene: Replay,
}

/// A fifth of the larger bound.
fn scale_of(range: &std::ops::RangeInclusive<f64>) -> f64 {
    let bounds = [*range.start(), *range.end()].into_iter().filter(|bound| bound.is_finite());
    (0.2 * bounds.map(f64::abs).fold(0.0, f64::max)).max(0.2)
}

impl Measurement {
    pub fn call(&self) -> Call {
        let Some((sample, (range, is_negated))) = self.sample.zip(self.test.numbers()) else {
            return if self.test.passes(&self.value) { Call::Pass } else { Call::Fail };
        };
        let Estimate { low, high, .. } = sample.estimate();
        let (is_inside, is_outside) =
            (range.contains(&low) && range.contains(&high), low > *range.end() || high < *range.start());
        match (is_inside || is_outside, is_inside != is_negated) {
            (false, _) => Call::Unclear,
            (true, true) => Call::Pass,
            (true, false) => Call::Fail,
        }
    }

    /// How far it has to go to fail, on the scale of [`Self::miss`].
    fn depth(&self) -> f64 {
        let Some((range, value)) = self.test.range().zip(self.value.as_number()) else { return 1.0 };
        (value - range.start()).min(range.end() - value).max(0.0) / scale_of(range)
    }

    /// How far it is from what is asked, in its own unit.
    fn gap(&self) -> Option<f64> {
        let (range, value) = (self.test.range()?, self.value.as_number()?);
        Some((range.start() - value).max(value - range.end()).max(0.0))
    }

    /// The same on a scale common to all fields. A sample has to be inside by its own uncertainty.
    fn miss(&self) -> f64 {
        let Some((range, value)) = self.test.range().zip(self.value.as_number()) else {
            return if self.call() == Call::Pass { 0.0 } else { ABSENT };
        };
        let (least, most) = (*range.start(), *range.end());
        let half_width = |estimate: Estimate| (estimate.high - estimate.low) / 2.0;
        let margin =
            self.sample.map_or(0.0, |sample| half_width(sample.estimate()).min(0.3 * (most - least)));
        (least + margin - value).max(value - most + margin).max(0.0) / scale_of(range)
    }

    fn describe(&self) -> String {
        let value = if self.value == Value::Null { "none".into() } else { self.value.to_string() };
        let interval = self.sample.map(|sample| {
            let (Estimate { low, high, .. }, fights) = (sample.estimate(), sample.fights);
            format!(" ({low:.1} to {high:.1} in {fights} fights)")
        });
        format!("{} is {value}{}", self.test.field, interval.unwrap_or_default())
    }
}

impl MeasuredRow {
    pub fn call(&self) -> Call {
        self.figures.iter().map(Measurement::call).max().unwrap_or(Call::Pass)
    }

    pub fn miss(&self) -> f64 {
        self.figures.iter().map(Measurement::miss).sum()
    }

    /// How far its nearest figure has to go for the row to fail.
    pub fn depth(&self) -> f64 {
        self.figures.iter().map(Measurement::depth).reduce(f64::min).unwrap_or(1.0)
    }

    pub fn describe(&self, is_shown: impl Fn(&Measurement) -> bool, with_wanted: bool) -> String {
        let describe = |figure: &Measurement| {
            let by = figure
                .gap()
                .filter(|&gap| gap > 0.0)
                .map(|gap| format!(", which it misses by {}", Value::Number(gap)));
            let wanted = with_wanted
                .then(|| format!(", and must be {}{}", figure.test.wanted(), by.unwrap_or_default()));
            figure.describe() + &wanted.unwrap_or_default()
        };
        let figures: Vec<String> =
            self.figures.iter().filter(|figure| is_shown(figure)).map(describe).collect();
        [self.label.clone(), figures.join("; ")]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(": ")
    }
}

impl Requirement {
    /// A row of its tool's table, unless a `where` leaves it out.
    pub(super) fn row(&self, label: String, cells: &[Cell], scene: Replay) -> Option<MeasuredRow> {
        let value = |test: &Comparison| {
            let column = self.tool.columns().iter().position(|&column| column == test.field);
            column.and_then(|column| cells.get(column)).map_or(Value::Null, Cell::to_value)
        };
        let figures = self.tests.iter().map(|test| Measurement {
            test: test.clone(),
            value: value(test),
            sample: None,
        });
        let is_picked = self.filters.iter().all(|filter| filter.passes(&value(filter)));
        is_picked.then(|| MeasuredRow { label, figures: figures.collect(), scene })
    }
}
