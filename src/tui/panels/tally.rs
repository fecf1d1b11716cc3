//! The score against the dummy.

use ratatui::text::Span;

use crate::training::{PracticeTally, Timings};
use crate::tui::pane::Pane;
use crate::tui::theme::{self, bold, ink, label};

fn mean(timings: Timings) -> Span<'static> {
    timings.mean().map_or(ink("-", theme::FAINT), |ticks| ink(format!("{ticks:.1} ticks"), theme::TEXT))
}

pub fn draw(pane: &mut Pane<'_>, tally: &PracticeTally) {
    let score =
        |name, made: u32, of: u32| [theme::heading(name), bold(format!("{made} of {of}"), theme::PLAYER)];
    let off = |how: &str, timings: Timings| [label(format!(" {} {how}, by", timings.count)), mean(timings)];
    let rows = [
        score("PARRIES", tally.parries, tally.parries_tried),
        off("early", tally.early_parries),
        off("late", tally.late_parries),
        score("PUNISHES", tally.punishes.count, tally.openings),
        [label(" begun after"), mean(tally.punishes)],
        off("late", tally.late_punishes),
    ];
    for (y, [name, value]) in (0..).zip(rows) {
        pane.text(0, y, [name]);
        pane.right(y, [value]);
    }
}
