//! Distance along one line: the hero's reach, the edge of the other's, and where the other stands.

use ratatui::text::Span;

use crate::basics::units::{Real, nearest_count};
use crate::play::{Scene, Spacing};
use crate::tui::pane::{length, shortened};
use crate::tui::theme::{self, bold, ink, label};

const NAME_WIDTH: usize = 9;
const VERDICT_WIDTH: usize = 13;
const NEAREST_M: f32 = 0.6;

/// Always of the viewer's own blow. Whether the other's reaches is for the front view to say.
fn verdict(spacing: &Spacing) -> Span<'static> {
    let distance_m = spacing.distance_m;
    match &spacing.blow {
        None => label(""),
        Some(blow) if blow.strong.contains(distance_m) => bold("strong", theme::PLAYER),
        Some(blow) if distance_m > blow.lands.to_m => {
            label(format!("{:.1} m short", (distance_m - blow.lands.to_m).max(0.1)))
        }
        Some(blow) => {
            ink(if distance_m < blow.strong.from_m { "too close" } else { "weak: far" }, theme::POISE)
        }
    }
}

pub fn row(scene: Scene<'_>, spacing: &Spacing, width: i32) -> Vec<Span<'static>> {
    let cells = length(width).saturating_sub(NAME_WIDTH + VERDICT_WIDTH + 2).clamp(2, 44);
    let furthest_m =
        spacing.blow.as_ref().map_or(0.0, |blow| blow.lands.to_m).max(spacing.furthest_m).max(3.0) + 0.2;
    let cell_m = (furthest_m - NEAREST_M) / (cells - 1).real();
    let cell_at = |distance_m: f32| nearest_count((distance_m - NEAREST_M) / cell_m).min(cells - 1);
    let [own, other] = [spacing.own, spacing.other].map(|id| theme::fighter(scene, id));
    let mut track = vec![ink("·", theme::FAINT); cells];
    if let Some(blow) = &spacing.blow {
        for (band, symbol, color) in [(blow.lands, "─", theme::faded(own, 0.7)), (blow.strong, "━", own)]
        {
            track[cell_at(band.from_m)..=cell_at(band.to_m)].fill(ink(symbol, color));
        }
    }
    track[cell_at(spacing.furthest_m)] = ink("│", theme::faded(other, 0.5));
    track[cell_at(spacing.edge_m)] = bold("┃", other);
    track[cell_at(spacing.distance_m)] = theme::filled(theme::badge(scene, spacing.other), other);
    let name = spacing.blow.as_ref().map_or("", |blow| blow.attack.as_str());
    [
        vec![ink(format!("{:<NAME_WIDTH$} ", shortened(name, NAME_WIDTH)), own)],
        track,
        vec![label(" "), verdict(spacing)],
    ]
    .concat()
}
