//! The latest outcomes, newest first.

use ratatui::text::Span;

use super::last_hit::parties;
use crate::basics::units::seconds;
use crate::fight::{Happening, Logged};
use crate::play::{Scene, remark, spaced};
use crate::tui::pane::{Pane, length, shortened, width_of};
use crate::tui::theme::{self, ink, label};

/// Who did what to whom, and what came of it.
fn entry(logged: &Logged, scene: Scene<'_>, width: i32) -> Option<(Vec<Span<'static>>, Span<'static>)> {
    let result =
        || remark(logged, scene).map(|(_, words)| ink(words.text, theme::color_of(scene, words.role)));
    let (by, what, to, result) = match logged.happening {
        Happening::Whiff { by, to: Some(to), ref attack, .. } => (by, attack.0.to_string(), to, result()?),
        Happening::BindEnd { by, to, how, .. } => (by, "bind".into(), to, ink(spaced(how), theme::POISE)),
        Happening::GrappleEnd { by, to, how } => (by, "hold".into(), to, ink(spaced(how), theme::MAGIC)),
        Happening::Disarmed { by, to, .. } => (by, "disarm".into(), to, label("")),
        Happening::Death { by, to } => (by.unwrap_or(to), "fells".into(), to, label("")),
        _ => parties(logged).and_then(|parties| Some((parties.by, parties.means, parties.to?, result()?)))?,
    };
    // The result matters most, so the rest gives way to it.
    let room = length(width).saturating_sub(result.width() + 10).min(8);
    let time = label(format!("{:>4.1} ", seconds(logged.tick)));
    let what = ink(format!(" {:<room$} ", shortened(&what, room)), theme::TEXT);
    Some((vec![time, theme::tag(scene, by), what, theme::tag(scene, to)], result))
}

pub fn draw(pane: &mut Pane<'_>, scene: Scene<'_>, log: &[Logged]) {
    if pane.height() < 2 {
        return;
    }
    pane.text(0, 0, [theme::heading("LOG")]);
    let width = pane.width();
    let entries = log.iter().rev().filter_map(|logged| entry(logged, scene, width));
    for (y, (left, result)) in (1..pane.height()).zip(entries) {
        let end = width_of(&left) + 1;
        pane.text(0, y, left);
        pane.part(end, y, pane.width() - end, 1).right(0, [result]);
    }
}
