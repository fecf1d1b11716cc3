//! Splits a script into lines of words, and its inline RON into blocks.

use crate::basics::fold;
use crate::text::{Error, Span, Word, Words, split_words};

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub words: Vec<Word>,
    /// From its first word to its last.
    pub span: Span,
    /// The columns before its first word. A tab counts as one.
    pub indent: usize,
    /// The RON of an `arena (` or `tuning (` line, up to its closing bracket.
    pub block: Option<Span>,
}

impl Line {
    pub fn reader(&self) -> Words<'_> {
        Words { rest: &self.words, line: &self.span }
    }
}

pub(crate) fn lines(script: &Span) -> Result<Vec<Line>, Error> {
    let mut found = Vec::new();
    let mut rows = script.text().split(['\n', '\r']);
    while let Some(row) = rows.next() {
        let (head, tail) = row.split_at(row.find('(').unwrap_or(row.len()));
        let opens_block = !tail.is_empty() && ["arena", "tuning"].contains(&fold(head.trim()).as_str());
        let words = split_words(script, if opens_block { head } else { row })?;
        let block = opens_block.then(|| read_block(script, tail, &mut rows)).transpose()?;
        if let (Some(first), Some(last)) = (words.first(), words.last()) {
            let indent = row.chars().take_while(|character| character.is_whitespace()).count();
            found.push(Line { span: first.span.to(&last.span), words, indent, block });
        }
    }
    Ok(found)
}

/// A block runs to the first unindented `)`, unless it closes on the line that opens it.
fn read_block<'a>(
    script: &Span,
    opening: &'a str,
    rows: &mut impl Iterator<Item = &'a str>,
) -> Result<Span, Error> {
    let on_one_line =
        split_words(script, opening).ok().and_then(|words| Some(script.of(opening).to(&words.last()?.span)));
    if let Some(block) = on_one_line.filter(|block| ron::value::RawValue::from_ron(block.text()).is_ok()) {
        return Ok(block);
    }
    let closing = rows.find(|row| row.starts_with(')')).ok_or_else(|| {
        script.of(opening).error("this block is never closed: end it with an unindented `)`")
    })?;
    Words { rest: &split_words(script, &closing[1..])?, line: script }.finish()?;
    Ok(script.of(opening).to(&script.of(&closing[..1])))
}
