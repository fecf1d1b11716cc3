//! The top line: where this is, under what tuning, and when.

use std::sync::Arc;

use ratatui::text::Span;

use crate::basics::units::seconds;
use crate::play::Scene;
use crate::tui::pane::{Pane, width_of};
use crate::tui::panels::vitals;
use crate::tui::playback::PlaybackState;
use crate::tui::theme::{self, bold, ink, label};

pub fn draw(pane: &mut Pane<'_>, scene: Scene<'_>, layers: &[Arc<str>], playback: PlaybackState) {
    let right = clock(scene, playback);
    let tuning = (layers.len() > 1).then(|| label(format!("   tuning {}", layers[1..].join(", "))));
    let name = [bold("indes ", theme::STEEL), label(scene.setup().name.to_string())];
    pane.part(0, 0, pane.width() - width_of(&right) - 1, 1).text(0, 0, name.into_iter().chain(tuning));
    pane.right(0, right);
}

/// A small screen has no roster, so the viewer and its target each have a row here.
pub fn draw_small(pane: &mut Pane<'_>, scene: Scene<'_>) {
    let names = [bold("indes", theme::STEEL), label(scene.setup().name.to_string())];
    let fighters = [Some(scene.viewer), scene.fighter(scene.viewer).target];
    for (y, (name, id)) in (0..).zip(names.into_iter().zip(fighters)) {
        let row = id.map(|id| vitals::labelled(scene, id)).unwrap_or_default();
        pane.part(0, y, pane.width() - width_of(&row) - 1, 1).text(0, 0, [name]);
        pane.right(y, row);
    }
}

fn clock(scene: Scene<'_>, playback: PlaybackState) -> Vec<Span<'static>> {
    let speed = playback.speed().map(|speed| bold(speed + "   ", theme::POISE));
    let rest = [
        label(format!("seed {}   input {}   ", scene.seed(), playback.input)),
        ink(format!("{:.2} s", seconds(scene.tick())), theme::TEXT),
    ];
    speed.into_iter().chain(rest).collect()
}
