//! The words of one line of a script, or of one string in a rule.

use std::str::FromStr;

use super::{Error, Source, Span};
use crate::basics::settings::Fault;
use crate::basics::units::{MAX_TICKS, TICKS_PER_S, Tick};
use crate::basics::{Name, fold, suggest};

#[derive(Clone, Debug)]
pub struct Word {
    /// Without its quotes.
    pub text: String,
    pub span: Span,
}

impl Word {
    /// A word in quotes is never a keyword.
    pub fn is(&self, keyword: &str) -> bool {
        fold(self.span.text()) == keyword
    }

    pub fn name(&self) -> Name {
        Name::new(&self.text)
    }

    /// One of an enum's words, in any letter case and with `-` or `_`.
    pub fn choice<T: FromStr + strum::VariantNames>(&self, what: &str, others: &[&str]) -> Result<T, Error> {
        let known = T::VARIANTS.iter().find(|name| fold(name) == fold(&self.text));
        known
            .and_then(|name| name.parse().ok())
            .ok_or_else(|| self.span.error(suggest(what, &self.text, T::VARIANTS.iter().chain(others))))
    }

    pub fn number(&self) -> Result<f32, Error> {
        let hint = if self.text.contains(',') { ", with a point and not a comma" } else { "" };
        self.text
            .parse()
            .ok()
            .filter(|number: &f32| number.is_finite())
            .ok_or_else(|| self.span.error(format!("expected a number{hint}")))
    }

    pub fn tick(&self) -> Result<Tick, Error> {
        parse_tick(&self.text).map_err(|message| self.span.error(message))
    }
}

/// A count of ticks, or a time such as `0.5s` to the nearest tick.
pub fn parse_tick(text: &str) -> Result<Tick, String> {
    let ticks = match text.strip_suffix(['s', 'S']) {
        Some(seconds) => seconds.parse::<f64>().map(|seconds| (seconds * f64::from(TICKS_PER_S)).round()),
        None => text.parse::<f64>(),
    };
    match ticks {
        Ok(ticks) if ticks > f64::from(MAX_TICKS) => {
            Err(format!("this is too late: the limit is {MAX_TICKS} ticks"))
        }
        _ => ticks
            .ok()
            .and_then(|ticks| ticks.to_string().parse().ok())
            .ok_or_else(|| "expected a tick such as `30`, or a time such as `0.5s`".into()),
    }
}

/// The name as a script must write it.
pub fn quote(name: &str) -> String {
    const KEYWORDS: [&str; 8] = ["set", "end", "next", "off", "at", "null", "none", "no"];
    let is_plain = name.chars().all(|character| character.is_alphanumeric() || "_-".contains(character));
    if is_plain && !name.is_empty() && !KEYWORDS.contains(&fold(name).as_str()) {
        name.to_owned()
    } else {
        format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

/// Reads a line's words from left to right.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub rest: &'a [Word],
    pub line: &'a Span,
}

impl<'a> Words<'a> {
    pub fn next(&mut self, what: &str) -> Result<&'a Word, Error> {
        self.rest
            .split_off_first()
            .ok_or_else(|| self.line.error(format!("this line ends too soon: expected {what}")))
    }

    /// Takes the next word if it is this keyword.
    pub fn accept(&mut self, keyword: &str) -> bool {
        self.rest.first().is_some_and(|word| word.is(keyword)) && self.rest.split_off_first().is_some()
    }

    /// All that is left, as written.
    pub fn remainder(&mut self, what: &str) -> Result<Span, Error> {
        let first = self.next(what)?;
        Ok(first.span.to(&std::mem::take(&mut self.rest).last().unwrap_or(first).span))
    }

    pub fn finish(&self) -> Result<(), Error> {
        self.rest.first().map_or(Ok(()), |extra| {
            Err(extra.span.error(format!("unexpected `{}`: the line was complete before it", extra.text)))
        })
    }
}

/// `row` is a slice of `script`.
pub fn split_words(script: &Span, row: &str) -> Result<Vec<Word>, Error> {
    let mut found = Vec::new();
    let mut rest = row.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') {
        let (mut text, mut is_quoted, mut end) = (String::new(), false, rest.len());
        let mut characters = rest.char_indices().peekable();
        while let Some((at, character)) = characters.next() {
            match character {
                '"' => is_quoted = !is_quoted,
                '\\' if is_quoted => text.push(
                    characters
                        .next_if(|&(_, next)| next == '"' || next == '\\')
                        .map_or('\\', |(_, next)| next),
                ),
                '“' | '”' if !is_quoted => {
                    return Err(script
                        .of(rest)
                        .at(at)
                        .error("this is a curly quote: write a name in straight double quotes"));
                }
                _ if !is_quoted && (character.is_whitespace() || character == '#') => {
                    end = at;
                    break;
                }
                _ => text.push(character),
            }
        }
        if is_quoted {
            return Err(script.of(rest).error("this quote is never closed"));
        }
        found.push(Word { text, span: script.of(&rest[..end]) });
        rest = rest[end..].trim_start();
    }
    Ok(found)
}

/// Reads all the words of a string from a RON file. A fault says where in the string it is.
pub fn read_string<T>(text: &str, read: impl FnOnce(&mut Words<'_>) -> Result<T, Error>) -> Result<T, Fault> {
    let line = Source::new("", text).whole();
    let value = split_words(&line, line.text()).and_then(|all| {
        let mut words = Words { rest: &all, line: &line };
        let value = read(&mut words)?;
        words.finish().map(|()| value)
    });
    value.map_err(Error::into_fault)
}
