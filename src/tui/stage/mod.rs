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

pub use camera::{Camera, Viewport};
pub use dots::Dots;
pub use weapons::shield_dots;

use glam::Vec2;

use super::pane::Pane;
use super::preview::Preview;
use crate::basics::math::degrees_of;
use crate::basics::units::nearest_count;
use crate::bout::History;
use crate::fight::Fight;
use crate::play::{Afterimage, Scene, Spacing, Threat};

/// Everything that the arena's picture is made from.
pub struct Stage<'a> {
    pub scene: Scene<'a>,
    pub afterimage: &'a Afterimage,
    pub spacing: Option<&'a Spacing>,
    pub threat: Option<&'a Threat>,
    /// Whether the front view has room for the bar of the threat's wind-up.
    pub is_bar_in_front: bool,
    /// The run as it went before the last reload.
    pub ghost: Option<&'a Fight>,
    pub preview: Option<&'a Preview>,
    /// Where to find the solver's contacts, if they are wanted.
    pub contacts: Option<&'a History>,
}

impl Stage<'_> {
    pub fn draw(&self, pane: &mut Pane<'_>, view: &Viewport) {
        let scene = self.scene;
        floor::draw(pane, &scene, view);
        spells::draw_areas(pane, &scene, view);
        if let Some(spacing) = self.spacing.filter(|_| view.zoom >= 6.0) {
            reach::draw(pane, scene, spacing, view);
        }
        if let Some(fight) = self.ghost.filter(|ghost| scene.viewer.0 < ghost.setup().entrants.len()) {
            overlay::draw_ghost(pane, Scene { fight, ..scene }, view);
        }
        weapons::draw_trails(pane, scene, self.afterimage, view);
        weapons::draw_windups(pane, scene, view);
        if let Some(preview) = self.preview {
            overlay::draw_path(pane, scene, preview, view);
        }
        sprites::draw(pane, scene, view);
        weapons::draw(pane, scene, view);
        spells::draw_missiles(pane, &scene, view);
        labels::draw(pane, self, view);
        if let Some(history) = self.contacts {
            overlay::draw_contacts(pane, history, view);
        }
    }
}

/// The arrow that points most nearly in a direction of the arena's.
pub fn arrow(direction: Vec2) -> char {
    const ARROWS: [char; 8] = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'];
    ARROWS[nearest_count(degrees_of(direction) / 45.0) % ARROWS.len()]
}
