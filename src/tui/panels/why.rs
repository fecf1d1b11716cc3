//! What an enemy's brain is doing, and why. With the fight held still, every rule is accounted for.

use ratatui::text::Span;

use crate::basics::Name;
use crate::brain::{Explanation, RuleVerdict};
use crate::tui::pane::{count, length, shortened};
use crate::tui::theme::{self, bold, ink, label};

type Row = Vec<Span<'static>>;

pub fn headline(tag: Span<'static>, explanation: &Explanation) -> Row {
    let (source, color) = match &explanation.rule {
        Some(rule) => (format!(" {rule}: "), theme::MAGIC),
        None => (format!(" {}: ", explanation.brain.name), theme::LABEL),
    };
    let guess = explanation.is_guessing.then(|| label(", from habit"));
    [tag, bold(source, color), ink(explanation.doing.clone(), theme::TEXT)].into_iter().chain(guess).collect()
}

/// A row for each rule, in order, or as many as there is room for around the one that is taken.
pub fn rules(explanation: &Explanation, width: i32, most_rows: i32) -> Vec<Row> {
    let verdicts = &explanation.verdicts;
    let room = length(most_rows - i32::from(count(verdicts.len()) > most_rows));
    let taken = verdicts.iter().position(|(_, verdict)| *verdict == RuleVerdict::Taken);
    let row = |(rule, verdict): &(Name, RuleVerdict)| {
        let (mark, color) = match verdict {
            RuleVerdict::Taken => ('▸', theme::MAGIC),
            RuleVerdict::Holds => ('✓', theme::TEXT),
            _ => ('✗', theme::LABEL),
        };
        let text = format!("  {mark} {}: {verdict}", shortened(rule.as_str(), 16));
        vec![ink(shortened(&text, length(width)), color)]
    };
    let shown = verdicts.iter().skip(taken.map_or(0, |taken| (taken + 1).saturating_sub(room))).take(room);
    let more =
        (verdicts.len() > room).then(|| vec![label(format!("    and {} more", verdicts.len() - room))]);
    shown.map(row).chain(more).collect()
}
