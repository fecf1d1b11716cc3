//! Whether measured rows meet a requirement, and if not by how much they miss.

use super::requirement::{Quantifier, Requirement, Tool};
use super::row::{ABSENT, Call, MeasuredRow};

const FIGURES_SHOWN: usize = 6;

#[derive(Clone, Debug)]
pub struct Verdict {
    quantity: Quantifier,
    /// Whether having no row is itself a finding.
    may_be_empty: bool,
    /// The most telling first.
    pub(super) rows: Vec<MeasuredRow>,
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
            Quantifier::No => {
                self.rows.iter().filter(|row| row.call() != Call::Fail).map(|row| 0.1 + row.depth()).sum()
            }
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
