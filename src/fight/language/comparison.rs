//! A field compared with a value, as in `damage>=10` or `by=hero`.

use std::ops::RangeInclusive;

use super::{Datum, Vocabulary};
use crate::basics::{Name, fold, suggest};
use crate::fight::wire::rounded;
use crate::fight::{Domain, FieldSchema, Value};
use crate::text::{Error, Word, Words, parse_tick};

const OPERATOR_MARKS: [char; 4] = ['=', '!', '<', '>'];

#[derive(Clone, Debug, PartialEq)]
enum Pattern {
    Null,
    Word(Name),
    Numbers(RangeInclusive<f64>),
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub field: &'static str,
    /// The operator and the value.
    pub written: String,
    pattern: Pattern,
    is_negated: bool,
}

impl Pattern {
    fn is_word(&self, text: &str) -> bool {
        matches!(self, Self::Word(word) if word.is(text))
    }

    fn is_flag(&self, flag: bool) -> bool {
        self.is_word(if flag { "true" } else { "false" })
    }

    fn has_number(&self, number: f64) -> bool {
        matches!(self, Self::Numbers(range) if range.contains(&number))
    }

    /// Rounding is slow, and can't bring in a number that is well outside.
    fn has_rounded(&self, number: f32) -> bool {
        let is_near = |range: &RangeInclusive<f64>| {
            (range.start() - 0.001..=range.end() + 0.001).contains(&f64::from(number))
        };
        matches!(self, Self::Numbers(range) if is_near(range) && range.contains(&rounded(number)))
    }

    fn is_within(&self, other: &Self) -> bool {
        match self {
            Self::Numbers(own) => other.has_number(*own.start()) && other.has_number(*own.end()),
            _ => self == other,
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Numbers(own), Self::Numbers(other)) => {
                own.start() <= other.end() && other.start() <= own.end()
            }
            _ => self == other,
        }
    }
}

impl Comparison {
    pub fn passes(&self, value: &Value) -> bool {
        self.is_negated
            != match value {
                Value::Null => self.pattern == Pattern::Null,
                Value::Bool(flag) => self.pattern.is_flag(*flag),
                Value::Number(number) => self.pattern.has_number(*number),
                Value::Text(text) => self.pattern.is_word(text),
                Value::List(_) => false,
            }
    }

    /// The same verdict as on the datum's [`Value`], without making one.
    pub fn holds_for(&self, datum: &Datum) -> bool {
        self.is_negated
            != match datum {
                Datum::Null => self.pattern == Pattern::Null,
                Datum::Flag(flag) => self.pattern.is_flag(*flag),
                Datum::Number(number) => self.pattern.has_rounded(*number),
                // The program's own words are already folded.
                Datum::Word(text) => matches!(&self.pattern, Pattern::Word(word) if word.folded() == *text),
                Datum::Name(name) => matches!(&self.pattern, Pattern::Word(word) if word == name),
            }
    }

    /// Whether it asks for exactly this word.
    pub fn asks_for(&self, word: &str) -> bool {
        !self.is_negated && self.pattern.is_word(word)
    }

    /// Whether it asks for this word, or for any but this.
    pub(super) fn names(&self, word: &str) -> bool {
        self.pattern.is_word(word)
    }

    /// Whether every value that passes this passes the other.
    pub(super) fn implies(&self, other: &Self) -> bool {
        match (self.is_negated, other.is_negated) {
            (false, false) => self.pattern.is_within(&other.pattern),
            (false, true) => !self.pattern.overlaps(&other.pattern),
            (true, true) => other.pattern.is_within(&self.pattern),
            (true, false) => false,
        }
    }

    /// The two as one, if both are ranges.
    pub(super) fn and(&self, other: &Self) -> Option<Self> {
        let (own, others) = (self.range()?, other.range()?);
        let both = own.start().max(*others.start())..=own.end().min(*others.end());
        Some(Self { pattern: Pattern::Numbers(both), ..self.clone() })
    }

    /// The numbers that pass, if they are one range.
    pub fn range(&self) -> Option<&RangeInclusive<f64>> {
        match &self.pattern {
            Pattern::Numbers(range) if !self.is_negated => Some(range),
            _ => None,
        }
    }

    /// The numbers that it names, and whether it asks for any but those.
    pub fn numbers(&self) -> Option<(&RangeInclusive<f64>, bool)> {
        if let Pattern::Numbers(range) = &self.pattern { Some((range, self.is_negated)) } else { None }
    }

    pub fn widen(&mut self, slack: f64) {
        if let (Pattern::Numbers(range), false) = (&mut self.pattern, self.is_negated) {
            *range = range.start() - slack..=range.end() + slack;
        }
    }

    /// What it asks for, as in `< 2.2`, `idle` or `not idle`.
    pub fn wanted(&self) -> String {
        let value = self.written.trim_start_matches(OPERATOR_MARKS);
        match &self.written[..self.written.len() - value.len()] {
            "=" => value.to_owned(),
            "!=" => format!("not {value}"),
            operator => format!("{operator} {value}"),
        }
    }
}

/// One comparison as it is written, before its field is known.
pub(super) struct Unread {
    pub word: Word,
    operator_at: usize,
}

impl Unread {
    /// Takes the rest of a line.
    pub fn all(words: &mut Words<'_>) -> Result<Vec<Self>, Error> {
        let mut found = Vec::new();
        while let Some(first) = words.rest.split_off_first() {
            // `health >= 100` is read as `health>=100`.
            let mut word = first.clone();
            while let Some(next) = words.rest.first().filter(|next| {
                word.span.text().ends_with(OPERATOR_MARKS) || next.span.text().starts_with(OPERATOR_MARKS)
            }) {
                word = Word { text: word.text + &next.text, span: word.span.to(&next.span) };
                words.next("a value")?;
            }
            let operator_at = word.text.find(OPERATOR_MARKS).ok_or_else(|| malformed(&word))?;
            found.push(Self { word, operator_at });
        }
        Ok(found)
    }

    pub fn field(&self) -> &str {
        &self.word.text[..self.operator_at]
    }

    pub fn read(&self, field: FieldSchema, names: &Vocabulary<'_>) -> Result<Comparison, Error> {
        let (word, written) = (&self.word, &self.word.text[self.operator_at..]);
        let (operator, value) = ["!=", "<=", ">=", "=", "<", ">"]
            .iter()
            .find_map(|&sign| Some((sign, written.strip_prefix(sign)?)))
            .ok_or_else(|| malformed(word))?;
        let (domain, is_optional) =
            if let Domain::Optional(inner) = field.domain { (*inner, true) } else { (field.domain, false) };
        let is_equality = ["=", "!="].contains(&operator);
        let is_null = is_optional
            && !word.span.text().ends_with('"')
            && ["null", "none", "off"].contains(&fold(value).as_str());
        let pattern = match domain {
            _ if is_null && is_equality => Ok(Pattern::Null),
            Domain::Number => {
                numbers(&fold(self.field().rsplit('.').next().unwrap_or_default()), operator, value)
                    .map(Pattern::Numbers)
            }
            _ if !is_equality => {
                Err(format!("`{}` is not a number: compare it with `=` or `!=`", field.name))
            }
            _ => match names.words(domain) {
                Some(known) if !known.iter().any(|known| fold(known) == fold(value)) => {
                    Err(suggest(&format!("value for `{}`:", field.name), value, known))
                }
                _ => Ok(Pattern::Word(Name::new(value))),
            },
        };
        Ok(Comparison {
            field: field.name,
            written: written.to_owned(),
            pattern: pattern.map_err(|message| word.span.error(message))?,
            is_negated: operator == "!=",
        })
    }
}

fn malformed(word: &Word) -> Error {
    word.span.error(if ["and", "or", "not", "&&", "||"].contains(&fold(&word.text).as_str()) {
        format!("there is no `{}`: comparisons are set apart by spaces, and all of them must hold", word.text)
    } else {
        "expected a field, a comparison and a value, as in `by=hero` or `damage>=10`".into()
    })
}

/// Reads the rest of a line as comparisons on these fields.
pub fn read_comparisons(
    words: &mut Words<'_>,
    fields: &[FieldSchema],
    names: &Vocabulary<'_>,
) -> Result<Vec<Comparison>, Error> {
    let read = |unread: &Unread| {
        let unknown = || {
            unread.word.span.error(suggest("field", unread.field(), fields.iter().map(|field| field.name)))
        };
        unread
            .read(*fields.iter().find(|field| field.name == fold(unread.field())).ok_or_else(unknown)?, names)
    };
    Unread::all(words)?.iter().map(read).collect()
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
