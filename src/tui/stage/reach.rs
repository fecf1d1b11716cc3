//! Reach, on the floor. A blow lands if the other's centre, where its badge is, lies inside the arc.

use glam::Vec2;
use ratatui::style::Color;

use super::{Dots, Viewport};
use crate::play::{Scene, Spacing};
use crate::tui::pane::Pane;
use crate::tui::theme;

/// Half the width of an arc. It is wider than a body, so that it shows on either side of one.
const HALF_WIDTH_M: f32 = 0.85;

/// The ground in front of one fighter, toward another.
struct Lane {
    centre: Vec2,
    toward: Vec2,
}

impl Lane {
    fn contains(&self, point: Vec2) -> bool {
        let offset = point - self.centre;
        let ahead_m = offset.dot(self.toward);
        ahead_m > 0.0 && offset.perp_dot(self.toward).abs() < HALF_WIDTH_M.min(ahead_m)
    }

    fn draw_arc(&self, pane: &mut Pane<'_>, radius_m: f32, gap: f32, color: Color, view: &Viewport) {
        let mut dots = Dots::default();
        view.circle(self.centre, radius_m, gap)
            .filter(|&point| self.contains(point))
            .for_each(|point| dots.dot(view.spot(point), color));
        dots.draw(pane);
    }
}

pub fn draw(pane: &mut Pane<'_>, scene: Scene<'_>, spacing: &Spacing, view: &Viewport) {
    let [own, other] = [spacing.own, spacing.other].map(|id| scene.body(id));
    if let Some(blow) = &spacing.blow {
        let (front, color) =
            (Lane { centre: own.position, toward: own.facing }, theme::fighter(scene, spacing.own));
        for at in view.cells_near(own.position, blow.strong.to_m) {
            let point = view.point(at);
            let is_strong = front.contains(point) && blow.strong.contains(point.distance(own.position));
            if let Some(cell) = pane.cell(at).filter(|cell| is_strong && cell.bg != theme::WALL) {
                cell.set_bg(theme::mix(cell.bg, color, 0.2));
            }
        }
        front.draw_arc(pane, blow.lands.to_m, 2.0, theme::faded(color, 0.8), view);
    }
    let front =
        Lane { centre: other.position, toward: (own.position - other.position).normalize_or(other.facing) };
    let color = theme::fighter(scene, spacing.other);
    if spacing.is_threatened {
        front.draw_arc(pane, spacing.edge_m, 0.7, color, view);
    } else if spacing.edge_m > scene.touching_m(spacing.own, spacing.other) {
        front.draw_arc(pane, spacing.edge_m, 2.0, theme::faded(color, 0.7), view);
    }
}
