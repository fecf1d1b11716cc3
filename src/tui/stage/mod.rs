//! The arena, from above. Layers are drawn in rising priority: floor, areas, trails and wind-ups,
//! bodies, blades, then text.

mod camera;
mod dots;
mod floor;
mod labels;
mod overlay;
mod reach;
mod spells;
mod sprites;
mod weapons;

pub use camera::{Camera, View};
pub use dots::Dots;
pub use weapons::shield_dots;

use glam::Vec2;

use super::app::App;
use super::pane::Pane;
use super::spacing::Spacing;
use crate::basics::math::degrees_of;
use crate::basics::units::nearest_count;

pub fn draw(pane: &mut Pane<'_>, app: &App, spacing: Option<&Spacing>, view: &View) {
    let fight = app.fight();
    floor::draw(pane, fight, view);
    spells::draw_areas(pane, fight, view);
    if let Some(spacing) = spacing.filter(|_| view.zoom >= 6.0) {
        reach::draw(pane, fight, spacing, view);
    }
    if let Some(ghost) = &app.session.ghost {
        overlay::draw_ghost(pane, ghost.fight(), view);
    }
    weapons::draw_trails(pane, fight, &app.afterimage, view);
    weapons::draw_windups(pane, fight, view);
    if let Some(preview) = &app.preview {
        overlay::draw_path(pane, fight, preview, view);
    }
    sprites::draw(pane, fight, view);
    weapons::draw(pane, fight, view);
    spells::draw_missiles(pane, fight, view);
    labels::draw(pane, app, view);
    if app.shows_contacts {
        overlay::draw_contacts(pane, &app.session.history, view);
    }
}

/// The arrow that points most nearly in a direction of the arena's.
pub fn arrow(direction: Vec2) -> char {
    const ARROWS: [char; 8] = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'];
    ARROWS[nearest_count(degrees_of(direction) / 45.0) % ARROWS.len()]
}
