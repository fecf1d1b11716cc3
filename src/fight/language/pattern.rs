//! An event with comparisons on its fields: what `expect`, a count and a trigger look for.

use super::{Comparison, Vocabulary, read_comparisons};
use crate::basics::units::Tick;
use crate::basics::{FighterId, suggest};
use crate::fight::{Domain, Event, FieldSchema, Happening, Setup, Value};
use crate::text::{Error, Words};

/// What a trigger calls its owner.
pub(super) const OWNER: &str = "self";

/// `EVENT field=value...`
#[derive(Clone, Debug)]
pub struct EventPattern {
    pub name: &'static str,
    pub ticks: Vec<Comparison>,
    fields: Vec<Comparison>,
}

impl EventPattern {
    pub fn read(words: &mut Words<'_>, names: &Vocabulary<'_>) -> Result<Self, Error> {
        let word = words.next("an event, such as `hit`")?;
        let unknown = || {
            word.span.error(suggest("event", &word.text, Happening::SCHEMAS.iter().map(|schema| schema.name)))
        };
        let schema = Happening::SCHEMAS.iter().find(|schema| word.is(schema.name)).ok_or_else(unknown)?;
        let fields = [schema.fields, &[FieldSchema { name: "tick", domain: Domain::Number }]].concat();
        let (ticks, fields) =
            read_comparisons(words, &fields, names)?.into_iter().partition(|test| test.field == "tick");
        Ok(Self { name: schema.name, ticks, fields })
    }

    /// A trigger's, in which `self` is a fighter.
    pub fn read_for_owner(words: &mut Words<'_>, names: &Vocabulary<'_>) -> Result<Self, Error> {
        let pattern = Self::read(words, &Vocabulary { has_owner: true, ..*names })?;
        if ["decide", "end"].contains(&pattern.name) {
            let message = format!(
                "`{}` is no part of the fight, and a replay may lack it: choose another event",
                pattern.name
            );
            return Err(words.line.error(message));
        }
        Ok(pattern)
    }

    /// As [`Self::matches`], for an owner, and without spelling the whole event out.
    pub fn suits(&self, happening: &Happening, tick: Tick, owner: FighterId, setup: &Setup) -> bool {
        let passes = |test: &Comparison| match happening.fighter_in(test.field) {
            Some(id) if test.names(OWNER) => test.asks_for(OWNER) == (id == owner),
            _ => happening.value_of(test.field, setup).is_some_and(|value| test.passes(&value)),
        };
        self.name == happening.kind()
            && self.ticks.iter().all(|test| test.passes(&Value::Number(tick.into())))
            && self.fields.iter().all(passes)
    }

    /// The word that it wants in a field, if it wants one.
    pub fn asks_for(&self, field: &str, word: &str) -> bool {
        self.fields.iter().any(|test| test.field == field && test.asks_for(word))
    }

    /// Whether an event could pass with this word in a field.
    pub fn accepts(&self, field: &str, word: &str) -> bool {
        self.fields.iter().all(|test| test.field != field || test.passes(&Value::Text(word.to_owned())))
    }

    /// The comparisons that an event fails, each with the value it really had. None if it is another kind.
    pub fn mismatches(&self, event: &Event) -> Option<Vec<(&Comparison, Value)>> {
        let value = |test: &Comparison| {
            event.get(test.field).cloned().unwrap_or_else(|| Value::Number(event.tick().into()))
        };
        let all = self.ticks.iter().chain(&self.fields).map(|test| (test, value(test)));
        (self.name == event.name()).then(|| all.filter(|(test, value)| !test.passes(value)).collect())
    }

    pub fn names(&self, field: &str) -> bool {
        self.fields.iter().any(|test| test.field == field)
    }

    pub fn is_exact(&self) -> bool {
        let is_exact = |test: &Comparison| {
            test.written.starts_with('=') && (test.range().is_none() || !test.written.contains(".."))
        };
        self.ticks.iter().chain(&self.fields).all(is_exact)
    }

    pub fn matches(&self, event: &Event) -> bool {
        self.mismatches(event).is_some_and(|mismatches| mismatches.is_empty())
    }
}
