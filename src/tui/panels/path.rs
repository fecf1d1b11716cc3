//! An attack's path from the side, which the arena's view from above can't show.

use glam::{Vec2, Vec3};

use crate::tui::pane::{Pane, length, shortened};
use crate::tui::preview::Preview;
use crate::tui::stage::Dots;
use crate::tui::theme::{self, ink};

/// The picture's corners, in metres ahead of the body and above the floor.
const LEAST_M: Vec2 = Vec2::new(-1.2, -0.2);
const MOST_M: Vec2 = Vec2::new(2.3, 3.2);
const HEIGHT_M: f32 = 1.75;

pub fn draw(pane: &mut Pane<'_>, preview: &Preview) {
    pane.text(0, 0, [theme::heading("PATH")]);
    pane.right(0, [ink(shortened(preview.attack.as_str(), length(pane.width() - 5)), theme::MAGIC)]);
    let picture = &mut pane.below(1);
    picture.clear(theme::FLOOR[0]);
    let size = picture.size().as_vec2();
    let project =
        |point: Vec3| Vec2::new(point.x - LEAST_M.x, MOST_M.y - point.z) / (MOST_M - LEAST_M) * size;
    let mut body = Dots::default();
    body.thick(project(Vec3::ZERO), project(Vec3::Z * HEIGHT_M), theme::PLAYER);
    body.draw(picture);
    preview.dots(project).draw(picture);
}
