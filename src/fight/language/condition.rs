//! Comparisons on fighters' fields, all of which must hold.

use std::ops::Range;

use super::comparison::Unread;
use super::{Comparison, Datum, Reading, Vocabulary};
use crate::basics::settings::Fault;

use crate::basics::{FighterId, Name, fold, suggest};
use crate::fight::Fight;
use crate::text::{Error, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    Own,
    Target,
    Named(FighterId),
    /// One who is not in this arena, or a meter that is not.
    Absent,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub whose: Whose,
    pub reading: Reading,
    pub comparison: Comparison,
    /// The field as written, such as `target.doing`.
    pub label: String,
    /// Where it stands in its line.
    place: Range<usize>,
}

/// With no clause, it always holds.
#[derive(Clone, Debug, Default)]
pub struct Condition {
    pub clauses: Vec<Clause>,
}

impl Clause {
    fn read(unread: &Unread, names: &Vocabulary<'_>) -> Result<Self, Error> {
        let fail = |message| unread.word.span.error(message);
        let (whose, field) = match unread.field().rsplit_once('.') {
            None => (Whose::Own, unread.field()),
            Some((owner, field)) if fold(owner) == "target" => (Whose::Target, field),
            Some((owner, field)) => {
                let found = names.fighter_named(owner);
                let found = found
                    .map_err(|message| fail(message + " A field of the target's comes after `target.`"))?;
                (
                    if names.setup.find(&Name::new(owner)).is_some() {
                        Whose::Named(found)
                    } else {
                        Whose::Absent
                    },
                    field,
                )
            }
        };
        let known = || Reading::all(names.setup);
        let (whose, reading) = match known().find(|(name, _)| fold(name) == fold(field)) {
            Some((_, reading)) => (whose, reading),
            None if names.setup.waives => (Whose::Absent, Reading::Meter(0)),
            None => return Err(fail(suggest("field", field, known().map(|(name, _)| name)))),
        };
        let comparison = unread.read(reading.schema(), names)?;
        Ok(Self {
            whose,
            reading,
            comparison,
            label: unread.field().to_owned(),
            place: unread.word.span.range.clone(),
        })
    }

    /// `found` is None if there is no target to read.
    pub fn holds_for(&self, found: Option<&Datum>) -> bool {
        found.is_some_and(|datum| self.comparison.holds_for(datum))
    }

    /// A number equals another to the decimals written, so a whole one takes in half a unit to
    /// each side. Of a share or a distance that is seldom meant.
    pub fn looseness(&self) -> Option<Fault> {
        let (label, written) = (&self.label, &self.comparison.written);
        let is_negated = written.starts_with('!');
        let number: i32 = written.trim_start_matches('!').strip_prefix('=')?.parse().ok()?;
        let (low, high) = (f64::from(number) - 0.5, f64::from(number) + 0.5);
        let advice = match (self.reading, number > 0, is_negated) {
            (Reading::HealthShare | Reading::MeterShare(_), true, false) => format!("`{label}>={number}`"),
            (Reading::HealthShare | Reading::MeterShare(_), true, true) => format!("`{label}<{number}`"),
            (Reading::HealthShare | Reading::MeterShare(_), false, false) => format!("`{label}<={number}`"),
            (Reading::HealthShare | Reading::MeterShare(_), false, true) => format!("`{label}>{number}`"),
            (Reading::Distance, ..) => format!(
                "`{label}<={number}` or `{label}>={number}`, or a range, as in `{label}={low}..{high}`"
            ),
            _ => return None,
        };
        let takes = if is_negated { "leaves out" } else { "matches" };
        let message = format!("`{label}{written}` {takes} everything from {low} to {high}: write {advice}");
        Some(Fault { within: Some(self.place.clone()), ..Fault::new(message) })
    }

    /// Why it fails, as in `distance 2.4, needs < 2.2`.
    pub fn shortfall(&self, found: Option<&Datum>) -> String {
        match found {
            None => "no target".into(),
            Some(datum) => format!("{} {datum}, needs {}", self.label, self.comparison.wanted()),
        }
    }
}

impl Condition {
    /// Reads the rest of a line.
    pub fn read(words: &mut Words<'_>, names: &Vocabulary<'_>) -> Result<Self, Error> {
        let clauses =
            Unread::all(words)?.iter().map(|unread| Clause::read(unread, names)).collect::<Result<_, _>>()?;
        Ok(Self { clauses })
    }

    /// The same, for a condition that would be a mistake if it always held.
    pub fn read_some(words: &mut Words<'_>, names: &Vocabulary<'_>) -> Result<Self, Error> {
        Some(Self::read(words, names)?)
            .filter(|condition| !condition.clauses.is_empty())
            .ok_or_else(|| words.line.error("this checks nothing: add a field, as in `health>=100`"))
    }

    /// The greatest distance from one's target at which it can hold.
    pub fn furthest_m(&self) -> f64 {
        let of_distance =
            |clause: &&Clause| (clause.whose, clause.reading) == (Whose::Own, Reading::Distance);
        let ranges = self.clauses.iter().filter(of_distance).filter_map(|clause| clause.comparison.range());
        ranges.map(|range| *range.end()).fold(f64::INFINITY, f64::min)
    }

    /// Whether the other is sure to hold whenever this does.
    pub fn implies(&self, other: &Self) -> bool {
        other.clauses.iter().all(|wanted| {
            let is_alike = |own: &&Clause| (own.whose, own.reading) == (wanted.whose, wanted.reading);
            let given = || self.clauses.iter().filter(is_alike).map(|own| &own.comparison);
            let mut pairs = given().flat_map(|first| given().filter_map(|second| first.and(second)));
            given().any(|own| own.implies(&wanted.comparison))
                || pairs.any(|both| both.implies(&wanted.comparison))
        })
    }
}

impl Fight {
    /// What a clause reads now, for one of the fighters.
    pub fn find(&self, clause: &Clause, own: FighterId) -> Option<Datum> {
        self.find_against(clause, own, self.fighter(own).target)
    }

    fn find_against(&self, clause: &Clause, own: FighterId, target: Option<FighterId>) -> Option<Datum> {
        let id = match clause.whose {
            Whose::Own => own,
            Whose::Absent => return None,
            Whose::Target => target?,
            Whose::Named(id) => id,
        };
        Some(self.read(id, clause.reading))
    }

    pub fn meets(&self, condition: &Condition, own: FighterId) -> bool {
        self.meets_against(condition, own, self.fighter(own).target)
    }

    /// The same, with `target.` meaning this fighter.
    pub fn meets_against(&self, condition: &Condition, own: FighterId, target: Option<FighterId>) -> bool {
        condition
            .clauses
            .iter()
            .all(|clause| clause.holds_for(self.find_against(clause, own, target).as_ref()))
    }
}
