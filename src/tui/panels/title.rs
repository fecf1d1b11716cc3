//! The top line: where this is, under what tuning, and when.

use ratatui::text::Span;

use crate::basics::units::{Real, seconds};
use crate::fight::Fight;
use crate::tui::app::{App, SPEEDS};
use crate::tui::pane::{Pane, width_of};
use crate::tui::panels::roster;
use crate::tui::theme::{self, bold, ink, label};

/// On a small screen there is no roster, so the hero's and its target's bars go here.
pub fn draw(pane: &mut Pane<'_>, app: &App, has_bars: bool) {
    let fight = app.fight();
    let right = if has_bars { bars(fight) } else { clock(app) };
    let layers = &app.session.history.content().layers;
    let tuning =
        (layers.len() > 1 && !has_bars).then(|| label(format!("   tuning {}", layers[1..].join(", "))));
    let mut name = vec![bold("indes ", theme::STEEL), label(fight.setup().name.to_string())];
    name.drain(..usize::from(width_of(&name) + width_of(&right) >= pane.width()));
    pane.part(0, 0, pane.width() - width_of(&right) - 1, 1).text(0, 0, name.into_iter().chain(tuning));
    pane.right(0, right);
}

fn bars(fight: &Fight) -> Vec<Span<'static>> {
    let hero = fight.setup().hero();
    let of = |id| {
        [label("  "), theme::tag(fight, id), label(" ")].into_iter().chain(roster::bars(fight, id, [7, 3, 3]))
    };
    std::iter::once(hero).chain(fight.fighter(hero).target).flat_map(of).collect()
}

pub fn mode(app: &App) -> &'static str {
    if app.controls.is_holding() { "hold" } else { "step" }
}

pub fn speed(app: &App) -> Option<String> {
    (SPEEDS[app.speed] != 100).then(|| format!("{}x", SPEEDS[app.speed].real() / 100.0))
}

fn clock(app: &App) -> Vec<Span<'static>> {
    let fight = app.fight();
    let speed = speed(app).map(|speed| bold(speed + "   ", theme::POISE));
    let rest = [
        label(format!("seed {}   input {}   ", fight.seed(), mode(app))),
        ink(format!("{:.2} s", seconds(fight.tick())), theme::TEXT),
    ];
    speed.into_iter().chain(rest).collect()
}
