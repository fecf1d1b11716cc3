//! Names the cause of a RON syntax error, where it is one of the usual slips.

use ron::error::SpannedError;

use crate::text::{Error, Span};

pub(super) fn explain(span: &Span, error: &SpannedError) -> Error {
    let text = span.text();
    if code(text).all(|(_, character)| character.is_whitespace()) {
        return span.at(0).error("there is nothing here: RON starts with `(` and ends with `)`");
    }
    let offset = offset_of(text, error.span.end.line, error.span.end.col);
    let line_start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[offset..].find('\n').map_or(text.len(), |at| offset + at);
    match find_slip(&text[..line_end], line_start) {
        Some((at, advice)) => span.at(at).error(advice),
        None if text[offset..].trim().is_empty() => span
            .at(text.trim_end().len().saturating_sub(1))
            .error(format!("the text ends too soon; is a bracket or quote left open? ({})", error.code)),
        None => span.at(offset).error(match error.code {
            ron::Error::TrailingCharacters => {
                "the value was complete before this: several values, or a file's fields, go inside `(...)`"
                    .into()
            }
            ron::Error::ExceededRecursionLimit => "this is nested too deeply".into(),
            _ => error.code.to_string(),
        }),
    }
}

/// RON counts lines and characters from 1.
fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text[line_start..]
        .char_indices()
        .nth(column.saturating_sub(1))
        .map_or(text.len(), |(at, _)| line_start + at)
}

/// The characters outside comments and strings, with their offsets. A string gives its first quote.
pub(super) fn code(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut comments, mut is_in_string, mut skip_to) = (0_usize, false, 0);
    text.char_indices().filter(move |&(at, character)| {
        let rest = &text[at..];
        match character {
            _ if at < skip_to => {}
            '\\' if is_in_string => skip_to = at + 2,
            _ if is_in_string => is_in_string = character != '"',
            '/' if rest.starts_with("/*") => (comments, skip_to) = (comments + 1, at + 2),
            '*' if comments > 0 && rest.starts_with("*/") => (comments, skip_to) = (comments - 1, at + 2),
            _ if comments > 0 => {}
            '/' if rest.starts_with("//") => skip_to = at + rest.find('\n').unwrap_or(rest.len()),
            'r' if rest.starts_with("r#\"") => {
                skip_to = at + rest[3..].find("\"#").map_or(rest.len(), |end| end + 5);
            }
            _ => {
                is_in_string = character == '"';
                return true;
            }
        }
        false
    })
}

/// The first slip on the line that starts at `from`.
fn find_slip(text: &str, from: usize) -> Option<(usize, &'static str)> {
    for (at, character) in code(text).skip_while(|&(at, _)| at < from) {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let advice = match character {
            '#' if !after.starts_with('!') => "a comment in RON starts with `//`, not `#`",
            '=' => "RON puts `:` between a name and its value, not `=`",
            '“' | '”' | '„' | '‘' | '’' => {
                "this is a curly quote: write text in straight double quotes, \"like this\""
            }
            '\'' => "write text in double quotes, \"like this\"",
            ';' => "RON separates values with `,`, not `;`",
            '−' | '–' => "this is a dash: write a minus sign as `-`",
            '\u{a0}' | '\u{202f}' => "this is a no-break space: replace it with an ordinary one",
            '-' | '.' if before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic) => {
                if character == '-' {
                    "a bare name in RON can't contain `-`: write `_`"
                } else {
                    "keys nest in a file: write `combat: (hit_k: 0.02)`, not `combat.hit_k`"
                }
            }
            ',' if is_decimal_comma(before, after) => {
                "a number has no decimal comma or thousands comma: write `0.5` or `1500`"
            }
            _ => continue,
        };
        return Some((at, advice));
    }
    None
}

/// A comma between digits, in what follows a field's colon.
fn is_decimal_comma(before: &str, after: &str) -> bool {
    let whole_part = before.trim_end_matches(|character: char| character.is_ascii_digit());
    whole_part.len() < before.len()
        && whole_part.trim_end_matches([' ', '-']).chars().next_back().is_none_or(|last| last == ':')
        && after.starts_with(|next: char| next.is_ascii_digit())
}
