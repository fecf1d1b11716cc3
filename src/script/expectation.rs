//! `expect` lines. Every event, field and value is checked as it is read, so that a misspelt
//! `expect no` can't pass.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::actions::fighter;
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name, fold, suggest};
use crate::fight::{Domain, Event, Field, FieldSchema, Fight, Happening, Means, Setup, Value};
use crate::text::{Error, Span, Word, Words, parse_tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    Some,
    Exactly(usize),
    /// One after the match of the line before.
    Then,
}

#[derive(Clone, Debug)]
pub(super) enum Subject {
    Events { count: Count, name: &'static str, ticks: Vec<Test> },
    State { tick: Tick, fighter: FighterId },
}

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    pub span: Span,
    pub subject: Subject,
    pub tests: Vec<Test>,
}

#[derive(Clone, Debug)]
enum Pattern {
    Null,
    Word(Name),
    Numbers(RangeInclusive<f64>),
}

#[derive(Clone, Debug)]
pub(super) struct Test {
    pub field: &'static str,
    pub written: String,
    pattern: Pattern,
    is_negated: bool,
}

impl Test {
    pub fn passes(&self, value: &Value) -> bool {
        let matches = match (&self.pattern, value) {
            (Pattern::Null, Value::Null) => true,
            (Pattern::Word(word), Value::Text(text)) => word.is(text),
            (Pattern::Word(word), Value::Bool(flag)) => word.is(&flag.to_string()),
            (Pattern::Numbers(range), Value::Number(number)) => range.contains(number),
            _ => false,
        };
        matches != self.is_negated
    }

    pub fn passes_in(&self, fields: &[Field]) -> bool {
        fields.iter().any(|field| field.name == self.field && self.passes(&field.value))
    }

    /// The numbers that it allows, or all of them.
    pub fn bounds(&self) -> RangeInclusive<f64> {
        match &self.pattern {
            Pattern::Numbers(range) if !self.is_negated => range.clone(),
            _ => f64::NEG_INFINITY..=f64::INFINITY,
        }
    }

    pub fn widen(&mut self, slack: f64) {
        if let (Pattern::Numbers(range), false) = (&mut self.pattern, self.is_negated) {
            *range = range.start() - slack..=range.end() + slack;
        }
    }
}

impl Expectation {
    pub fn read(words: &mut Words<'_>, setup: &Setup) -> Result<Self, Error> {
        let span = words.line.clone();
        if words.accept("at") {
            let (tick, fighter) = (words.next("a tick")?.tick()?, fighter(words.next("a fighter")?, setup)?);
            let tests = read_tests(words, Fight::READINGS, setup)?;
            if tests.is_empty() {
                return Err(span.error("this checks nothing: add a field, as in `health>=100`"));
            }
            return Ok(Self { span, subject: Subject::State { tick, fighter }, tests });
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
        let word = words.next("an event, such as `hit`")?;
        let unknown = || {
            word.span.error(suggest("event", &word.text, Happening::SCHEMAS.iter().map(|schema| schema.name)))
        };
        let schema = Happening::SCHEMAS.iter().find(|schema| word.is(schema.name)).ok_or_else(unknown)?;
        let fields: Vec<FieldSchema> = schema
            .fields
            .iter()
            .copied()
            .chain([FieldSchema { name: "tick", domain: Domain::Number }])
            .collect();
        let (ticks, tests) =
            read_tests(words, &fields, setup)?.into_iter().partition(|test| test.field == "tick");
        Ok(Self { span, subject: Subject::Events { count, name: schema.name, ticks }, tests })
    }

    /// The tests that an event fails, each with the value it really had. None if it is another kind.
    pub fn mismatches(&self, event: &Event) -> Option<Vec<(&Test, Value)>> {
        let Subject::Events { name, ticks, .. } = &self.subject else { return None };
        let value = |test: &Test| {
            event.get(test.field).cloned().unwrap_or_else(|| Value::Number(event.tick().into()))
        };
        (*name == event.name()).then(|| {
            ticks
                .iter()
                .chain(&self.tests)
                .map(|test| (test, value(test)))
                .filter(|(test, value)| !test.passes(value))
                .collect()
        })
    }

    pub fn matches(&self, event: &Event) -> bool {
        self.mismatches(event).is_some_and(|mismatches| mismatches.is_empty())
    }

    /// The tick that it names, if it names just one.
    pub fn exact_tick(&self) -> Option<Tick> {
        let Subject::Events { count: Count::Some, ticks, .. } = &self.subject else { return None };
        ticks.iter().find_map(|test| test.written.strip_prefix('=')?.parse().ok())
    }
}

const OPERATOR_MARKS: [char; 4] = ['=', '!', '<', '>'];

fn read_tests(words: &mut Words<'_>, fields: &[FieldSchema], setup: &Setup) -> Result<Vec<Test>, Error> {
    let mut tests = Vec::new();
    while let Some(first) = words.rest.split_off_first() {
        // `health >= 100` is read as `health>=100`.
        let mut word = first.clone();
        while let Some(next) = words.rest.first().filter(|next| {
            word.span.text().ends_with(OPERATOR_MARKS) || next.span.text().starts_with(OPERATOR_MARKS)
        }) {
            word = Word { text: word.text + &next.text, span: word.span.to(&next.span) };
            words.next("a value")?;
        }
        tests.push(read_test(&word, fields, setup)?);
    }
    Ok(tests)
}

fn read_test(word: &Word, fields: &[FieldSchema], setup: &Setup) -> Result<Test, Error> {
    let malformed =
        || word.span.error("expected a field, a comparison and a value, as in `by=hero` or `damage>=10`");
    let (name, written) = word.text.split_at(word.text.find(OPERATOR_MARKS).ok_or_else(malformed)?);
    let (operator, value) = ["!=", "<=", ">=", "=", "<", ">"]
        .iter()
        .find_map(|&sign| Some((sign, written.strip_prefix(sign)?)))
        .ok_or_else(malformed)?;
    let field = fields.iter().find(|field| field.name == fold(name));
    let field = field
        .ok_or_else(|| word.span.error(suggest("field", name, fields.iter().map(|field| field.name))))?;
    let (domain, is_optional) =
        if let Domain::Optional(inner) = field.domain { (*inner, true) } else { (field.domain, false) };
    let is_equality = operator.ends_with('=') && !operator.starts_with(['<', '>']);
    let is_null = is_optional
        && !word.span.text().ends_with('"')
        && ["null", "none", "off"].contains(&fold(value).as_str());
    let pattern = match domain {
        _ if is_null && is_equality => Ok(Pattern::Null),
        Domain::Number => numbers(field.name, operator, value).map(Pattern::Numbers),
        _ if !is_equality => Err(format!("`{}` is not a number: compare it with `=` or `!=`", field.name)),
        _ => match vocabulary(domain, setup) {
            Some(known) if !known.iter().any(|known| fold(known) == fold(value)) => {
                Err(suggest(&format!("value for `{}`:", field.name), value, known))
            }
            _ => Ok(Pattern::Word(Name::new(value))),
        },
    };
    Ok(Test {
        field: field.name,
        written: written.to_owned(),
        pattern: pattern.map_err(|message| word.span.error(message))?,
        is_negated: operator == "!=",
    })
}

fn numbers(field: &str, operator: &str, value: &str) -> Result<RangeInclusive<f64>, String> {
    let number = |text: &str| match field {
        "tick" => parse_tick(text).map(f64::from),
        _ => text
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| format!("`{field}` is a number, and `{text}` is not")),
    };
    Ok(match (operator, value.split_once("..")) {
        ("<", _) => f64::NEG_INFINITY..=number(value)?.next_down(),
        ("<=", _) => f64::NEG_INFINITY..=number(value)?,
        (">", _) => number(value)?.next_up()..=f64::INFINITY,
        (">=", _) => number(value)?..=f64::INFINITY,
        (_, Some((least, most))) => Some(number(least)?..=number(most)?)
            .filter(|range| !range.is_empty())
            .ok_or("a range runs from its lower end to its higher")?,
        (_, None) => {
            // A number equals another to the decimals written.
            let decimals = value.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            let half_step = (0..decimals.min(12)).fold(0.5, |step, _| step / 10.0) + 1e-9;
            number(value)? - half_step..=number(value)? + half_step
        }
    })
}

fn vocabulary(domain: Domain, setup: &Setup) -> Option<Vec<&str>> {
    let abilities = || setup.rules.abilities.keys().map(Name::as_str);
    let attacks = || {
        let names =
            setup.rules.melee.attacks.iter().map(|(name, attack)| attack.reports_as.as_ref().unwrap_or(name));
        names.map(Name::as_str).chain(Means::WITHOUT_A_SWING).collect::<BTreeSet<_>>().into_iter()
    };
    Some(match domain {
        Domain::Flag => vec!["true", "false"],
        Domain::Words(words) => words.to_vec(),
        Domain::Fighter => setup.ids().map(|id| setup.name_of(id).as_str()).collect(),
        Domain::Team => setup.teams.iter().map(Name::as_str).collect(),
        Domain::Attack => attacks().collect(),
        Domain::Means => attacks().chain(abilities()).collect(),
        Domain::Ability => abilities().collect(),
        Domain::Weapon => setup.rules.weapons.keys().map(Name::as_str).collect(),
        Domain::Zone => setup.zones.iter().map(|zone| zone.name.as_str()).collect(),
        Domain::Template => setup.forms.keys().map(Name::as_str).collect(),
        Domain::Number | Domain::Text | Domain::Optional(_) => return None,
    })
}
