//! Whether measured rows meet a requirement, and if not by how much they miss.

use super::Requirement;
use super::line::{Quantifier, Tool};
use super::measure::Replay;
use crate::fight::{Comparison, Value};
use crate::lab::statistics::Estimate;

const FIGURES_SHOWN: usize = 6;
/// What a figure that could not be measured misses by, in the units of [`Figure::miss`].
const ABSENT: f64 = 20.0;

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
    /// With the fights behind it.
    pub sample: Option<(Estimate, u32)>,
}

#[derive(Clone, Debug)]
pub(super) struct MeasuredRow {
    pub label: String,
    pub figures: Vec<Measurement>,
    pub scene: Replay,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    quantity: Quantifier,
    /// Whether having no row is itself a finding.
    may_be_empty: bool,
    /// The most telling first.
    pub(super) rows: Vec<MeasuredRow>,
}

impl Measurement {
    fn call(&self) -> Call {
        match (self.sample, self.test.range()) {
            (Some((Estimate { low, high, .. }, _)), Some(range))
                if range.contains(&low) && range.contains(&high) =>
            {
                Call::Pass
            }
            (Some((Estimate { low, high, .. }, _)), Some(range))
                if low <= *range.end() && high >= *range.start() =>
            {
                Call::Unclear
            }
            (Some(_), Some(_)) => Call::Fail,
            _ if self.test.passes(&self.value) => Call::Pass,
            _ => Call::Fail,
        }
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
        let margin = self
            .sample
            .map_or(0.0, |(estimate, _)| ((estimate.high - estimate.low) / 2.0).min(0.3 * (most - least)));
        let size =
            [least, most].into_iter().filter(|bound| bound.is_finite()).map(f64::abs).fold(0.0, f64::max);
        (least + margin - value).max(value - most + margin).max(0.0) / (0.2 * size).max(0.2)
    }

    fn describe(&self) -> String {
        let value = if self.value == Value::Null { "none".into() } else { self.value.to_string() };
        let interval = self.sample.map(|(Estimate { low, high, .. }, fights)| {
            format!(" ({low:.1} to {high:.1} in {fights} fights)")
        });
        format!("{} is {value}{}", self.test.field, interval.unwrap_or_default())
    }
}

impl MeasuredRow {
    pub fn call(&self) -> Call {
        self.figures.iter().map(Measurement::call).max().unwrap_or(Call::Pass)
    }

    fn miss(&self) -> f64 {
        self.figures.iter().map(Measurement::miss).sum()
    }

    fn describe(&self, is_shown: impl Fn(&Measurement) -> bool, with_wanted: bool) -> String {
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

impl Verdict {
    pub(super) fn new(requirement: &Requirement, mut rows: Vec<MeasuredRow>) -> Self {
        let quantity = requirement.quantity;
        rows.sort_by(|a, b| a.call().cmp(&b.call()).then(a.miss().total_cmp(&b.miss())));
        if quantity == Quantifier::Every {
            rows.reverse();
        }
        Self { quantity, may_be_empty: quantity == Quantifier::No && requirement.tool == Tool::Exploit, rows }
    }

    pub(super) fn call(&self) -> Call {
        let count = |worst: Call| self.rows.iter().filter(|row| row.call() <= worst).count();
        let (sure, possible) = (count(Call::Pass), count(Call::Unclear));
        let (is_met, may_be_met) = match self.quantity {
            _ if self.rows.is_empty() => (self.may_be_empty, false),
            Quantifier::Every => (sure == self.rows.len(), possible == self.rows.len()),
            Quantifier::AtLeast(least) => (sure >= least, possible >= least),
            Quantifier::No => (possible == 0, sure == 0),
        };
        match (is_met, may_be_met) {
            (true, _) => Call::Pass,
            (false, true) => Call::Unclear,
            (false, false) => Call::Fail,
        }
    }

    pub fn is_met(&self) -> bool {
        self.call() == Call::Pass
    }

    /// 0 if it is met with room for chance, and larger the further it is from that.
    pub fn miss(&self) -> f64 {
        match self.quantity {
            _ if self.rows.is_empty() => {
                if self.may_be_empty {
                    0.0
                } else {
                    ABSENT
                }
            }
            Quantifier::Every => self.rows.iter().map(MeasuredRow::miss).sum(),
            Quantifier::AtLeast(least) if least > self.rows.len() => ABSENT,
            Quantifier::AtLeast(least) => self.rows.iter().take(least).map(MeasuredRow::miss).sum(),
            Quantifier::No => self.rows.iter().filter(|row| row.call() != Call::Fail).map(|_| 1.0).sum(),
        }
    }

    fn shortfalls(&self) -> Vec<String> {
        let is_wrong = |row: &&MeasuredRow| {
            (row.call() == Call::Fail) != (self.quantity == Quantifier::No) || row.call() == Call::Unclear
        };
        let is_no = self.quantity == Quantifier::No;
        let mut all: Vec<String> = self
            .rows
            .iter()
            .filter(is_wrong)
            .map(|row| row.describe(|figure| is_no || figure.call() != Call::Pass, !is_no))
            .collect();
        all.dedup();
        all
    }

    /// Why it is not met, in one line.
    pub fn summary(&self) -> String {
        let (first, passing) = (
            self.shortfalls().into_iter().next(),
            self.rows.iter().filter(|row| row.call() == Call::Pass).count(),
        );
        match (self.call(), self.quantity, first) {
            _ if self.rows.is_empty() => "this picks no row, so nothing was measured".into(),
            (Call::Unclear, _, Some(first)) => format!("too close to call: {first}"),
            (_, Quantifier::AtLeast(least), first) => {
                let nearest = first.map(|first| format!(". The nearest of the rest is {first}"));
                format!(
                    "{passing} of {} rows pass, and {least} must{}",
                    self.rows.len(),
                    nearest.unwrap_or_default()
                )
            }
            (_, Quantifier::No, first) => {
                format!("there must be none, and there is {}", first.unwrap_or_default())
            }
            (_, Quantifier::Every, first) => first.unwrap_or_default(),
        }
    }

    pub fn further_figures(&self) -> Vec<String> {
        self.shortfalls().into_iter().skip(1).take(FIGURES_SHOWN).collect()
    }

    /// The figures of its most telling row, met or not.
    pub fn figures(&self) -> String {
        self.rows.first().map_or_else(|| "no row".into(), |row| row.describe(|_| true, false))
    }
}
