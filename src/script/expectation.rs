//! `expect` lines. Every event, field and value is checked as it is read, so that a misspelt
//! `expect no` can't pass.

use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::fight::{Comparison, Condition, Event, EventPattern, Value, Vocabulary};
use crate::text::{Error, Span, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    Some,
    Exactly(usize),
    /// One after the match of the line before.
    Then,
}

#[derive(Clone, Debug)]
pub(super) enum Subject {
    Events { count: Count, pattern: EventPattern },
    State { tick: Tick, fighter: FighterId, condition: Condition },
}

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    pub span: Span,
    pub subject: Subject,
}

impl Expectation {
    pub fn read(words: &mut Words<'_>, names: &Vocabulary<'_>) -> Result<Self, Error> {
        let span = words.line.clone();
        if words.accept("at") {
            let (tick, fighter) = (words.next("a tick")?.tick()?, names.fighter(words.next("a fighter")?)?);
            let condition = Condition::read_some(words, names)?;
            return Ok(Self { span, subject: Subject::State { tick, fighter, condition } });
        }
        let count = if words.accept("no") {
            Count::Exactly(0)
        } else if words.accept("then") {
            Count::Then
        } else if let Some(count) = words.rest.first().and_then(|word| word.text.parse().ok()) {
            words.next("a count")?;
            Count::Exactly(count)
        } else {
            Count::Some
        };
        Ok(Self { span, subject: Subject::Events { count, pattern: EventPattern::read(words, names)? } })
    }

    pub fn pattern(&self) -> Option<&EventPattern> {
        if let Subject::Events { pattern, .. } = &self.subject { Some(pattern) } else { None }
    }

    pub fn mismatches(&self, event: &Event) -> Option<Vec<(&Comparison, Value)>> {
        self.pattern()?.mismatches(event)
    }

    pub fn matches(&self, event: &Event) -> bool {
        self.pattern().is_some_and(|pattern| pattern.matches(event))
    }

    /// The tick that it names, if it names just one.
    pub fn exact_tick(&self) -> Option<Tick> {
        let Subject::Events { count: Count::Some, pattern } = &self.subject else { return None };
        pattern.ticks.iter().find_map(|test| test.written.strip_prefix('=')?.parse().ok())
    }
}
