//! Refreshes a recording's expectations and hashes, and leaves everything else in it alone.

use std::collections::BTreeMap;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Script;
use super::expectation::Expectation;
use super::write::{checks, recorded_tick, telling_fields};
use crate::basics::quirks::Revision;
use crate::bout::History;
use crate::fight::EventPattern;
use crate::text::Span;

#[derive(Debug)]
pub struct Blessing {
    pub text: String,
    /// Each line that went, after `-`, and each that came, after `+`.
    pub changes: Vec<String>,
}

/// For each kind of event, the fields that every line written for it has. A person leaves some out.
fn usual_fields(history: &History) -> BTreeMap<&'static str, Vec<&'static str>> {
    let mut usual = BTreeMap::new();
    for event in history.log().iter().map(|logged| logged.to_event(history.fight().setup())) {
        let fields: Vec<_> = telling_fields(&event).map(|field| field.name).collect();
        usual.entry(event.name()).or_insert_with(|| fields.clone()).retain(|field| fields.contains(field));
    }
    usual
}

/// Returns nothing for a script that is not a recording: its expectations are somebody's intent.
pub fn bless(script: &Script) -> Option<Blessing> {
    let (written, revision) = script.revision.as_ref()?;
    let text = script.source.text.as_str();
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let history = script.history().0;
    let usual = usual_fields(&history);
    let is_generated = |expectation: &&Expectation| {
        let is_whole = |pattern: &EventPattern| {
            usual.get(pattern.name).into_iter().flatten().all(|field| pattern.names(field))
        };
        recorded_tick(expectation).is_some() && expectation.pattern().is_some_and(is_whole)
    };
    let generated = script.expectations.iter().filter(is_generated).map(|expectation| &expectation.span);
    let mut old: Vec<&Span> = generated.chain(script.hashes.iter().map(|line| &line.span)).collect();
    old.sort_by_key(|span| span.range.start);
    let new = checks(&history, script.format);
    let (old_lines, new_lines): (Vec<&str>, Vec<&str>) =
        (old.iter().map(|span| span.text()).collect(), new.iter().map(String::as_str).collect());

    let mut edits = vec![(revision.range.clone(), Revision::LATEST.0.min(*written).to_string())];
    let mut changes = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines)
        .iter()
        .filter(|step| step.tag() != DiffTag::Equal)
    {
        let (gone, come) = (&old[step.old_range()], &new_lines[step.new_range()]);
        changes.extend(
            gone.iter()
                .map(|span| format!("- {}", span.text()))
                .chain(come.iter().map(|line| format!("+ {line}"))),
        );
        // Only a line's own words are replaced, so a comment after them stays where it was.
        for (index, span) in gone.iter().enumerate() {
            let is_alone = come.len() <= index && text[span.range.end..].starts_with(newline);
            let end = span.range.end + if is_alone { newline.len() } else { 0 };
            edits.push((span.range.start..end, come.get(index).copied().unwrap_or_default().to_owned()));
        }
        let further: String = come.iter().skip(gone.len()).flat_map(|line| [newline, line]).collect();
        let after = step.old_range().end.checked_sub(1).map_or(revision, |last| old[last]).range.end;
        let line_end = text[after..].find(['\r', '\n']).map_or(text.len(), |at| after + at);
        edits.extend((!further.is_empty()).then_some((line_end..line_end, further)));
    }
    edits.sort_by_key(|(range, _)| range.start);
    let (mut blessed, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        blessed.push_str(text.get(copied..range.start).unwrap_or_default());
        blessed.push_str(&replacement);
        copied = range.end.max(copied);
    }
    Some(Blessing { text: blessed + &text[copied..], changes })
}
