//! The arena, from above. Layers are drawn in rising priority: floor, areas, trails and wind-ups,
//! bodies, blades, then text.

mod camera;
mod dots;
mod floor;
mod labels;
mod overlay;
mod spells;
mod sprites;
mod weapons;

pub use camera::{Camera, View};
pub use dots::Dots;
pub use weapons::shield_dots;

use super::app::App;
use super::pane::Pane;

pub fn draw(pane: &mut Pane<'_>, app: &App, view: &View) {
    let fight = app.fight();
    floor::draw(pane, fight, view);
    spells::draw_areas(pane, fight, view);
    app.session.ghost.iter().for_each(|ghost| overlay::draw_ghost(pane, ghost.fight(), view));
    weapons::draw_trails(pane, fight, &app.afterimage, view);
    weapons::draw_windups(pane, fight, view);
    sprites::draw(pane, fight, view);
    weapons::draw(pane, fight, view);
    spells::draw_missiles(pane, fight, view);
    labels::draw(pane, app, view);
    if app.shows_contacts {
        overlay::draw_contacts(pane, &app.session.history, view);
    }
}

/// The arrow that points most nearly in a direction of the arena's.
pub fn arrow(direction: glam::Vec2) -> char {
    const ARROWS: [char; 8] = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'];
    ARROWS[crate::basics::units::nearest_count(crate::basics::math::degrees_of(direction) / 45.0)
        % ARROWS.len()]
}
