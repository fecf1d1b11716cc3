//! What a designer lays over the arena: the solver's contacts, an attack's path, and the ghost of an
//! earlier run.

use glam::{IVec2, Vec3};

use super::{Dots, Viewport};
use crate::bout::History;
use crate::fight::Happening;
use crate::physics::Hand;
use crate::play::Scene;
use crate::tui::pane::Pane;
use crate::tui::preview::Preview;
use crate::tui::theme::{self, ink};

/// How long a drawn velocity is, for each metre a second.
const VELOCITY_M: f32 = 0.06;
const NORMAL_M: f32 = 0.6;

pub fn draw_ghost(pane: &mut Pane<'_>, ghost: Scene<'_>, view: &Viewport) {
    let mut dots = Dots::default();
    for id in ghost.setup().ids().filter(|&id| ghost.fighter(id).is_here()) {
        let color = theme::mix(theme::LABEL, theme::fighter(ghost, id), 0.3);
        view.circle(ghost.body(id).position, ghost.radius_m(id) + 0.1, 1.5)
            .for_each(|point| dots.dot(view.spot(point), color));
        if let Some(held) = ghost.held(id, Hand::Weapon) {
            dots.dotted(view.spot(held.hand().truncate()), view.spot(held.tip().truncate()), 2.0, color);
        }
    }
    dots.draw(pane);
}

pub fn draw_path(pane: &mut Pane<'_>, scene: Scene<'_>, preview: &Preview, view: &Viewport) {
    let body = scene.body(preview.by);
    preview.dots(|point| view.spot(body.point_to_world(point).truncate())).draw(pane);
}

/// Contact points, normals and speeds. A clash is reported a tick after its first impulse, so
/// that tick's contacts are shown too.
pub fn draw_contacts(pane: &mut Pane<'_>, history: &History, view: &Viewport) {
    let fight = history.fight();
    let earlier = fight
        .log()
        .iter()
        .any(|logged| matches!(logged.happening, Happening::Clash { .. }))
        .then(|| history.at(fight.tick().saturating_sub(1)));
    let report = earlier
        .as_ref()
        .map(|bout| bout.fight().contacts())
        .filter(|report| !report.meetings.is_empty())
        .unwrap_or(fight.contacts());
    let mut lines = vec![theme::heading("CONTACTS")];
    let mut mark = |point: Vec3, vectors: &[(Vec3, ratatui::style::Color)], text: String| {
        let mut dots = Dots::default();
        for &(vector, color) in vectors {
            dots.line(view.spot(point.truncate()), view.spot((point + vector).truncate()), color);
        }
        dots.draw(pane);
        pane.glyph(view.cell(point.truncate()), '✸', theme::ALLY);
        lines.push(ink(format!("{text}, height {:.2} m", point.z), theme::TEXT));
    };
    for meeting in &report.meetings {
        let [first, second] = [meeting.first.arriving, meeting.second.arriving];
        let vectors = [
            (first * VELOCITY_M, theme::MAGIC),
            (second * VELOCITY_M, theme::MAGIC),
            (meeting.normal * NORMAL_M, theme::ALLY),
        ];
        let text = format!(
            "{:.1} v {:.1} m/s, {:.1} Ns, n {:.1}",
            first.length(),
            second.length(),
            meeting.impulse_n_s,
            meeting.normal
        );
        mark(meeting.point, &vectors, text);
    }
    for touch in &fight.contacts().touches {
        mark(
            touch.point,
            &[(touch.velocity * VELOCITY_M, theme::MAGIC)],
            format!("body at {:.1} m/s, {:.2} m along", touch.velocity.length(), touch.along_m),
        );
    }
    for scrape in &fight.contacts().scrapes {
        mark(scrape.point, &[], format!("wall, {:.1} Ns", scrape.impulse_n_s));
    }
    for id in fight.setup().ids() {
        let Some(held) = fight.held(id, Hand::Weapon) else { continue };
        let (at, speed) =
            (view.cell(held.tip().truncate()) + IVec2::X, held.velocity_at(held.tip()).length());
        pane.text(at.x, at.y, (speed >= 2.0).then(|| ink(format!("{speed:.0} m/s"), theme::MAGIC)));
    }
    (0..).zip(lines).for_each(|(y, line)| _ = pane.text(1, y, [line]));
}
