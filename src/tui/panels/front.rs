//! The opponent as the hero sees it. From above, high and low look the same; here they don't.

use glam::{IVec2, Vec2, Vec3};

use crate::basics::FighterId;
use crate::basics::math::left_of;
use crate::basics::units::{Real, floor};
use crate::melee::Guard;
use crate::physics::Hand;
use crate::play::{Command, Scene, Spark, Threat, Timing, View};
use crate::training::Bearing;
use crate::tui::keymap::KeyMap;
use crate::tui::pane::Pane;
use crate::tui::stage::{Dots, shield_dots};
use crate::tui::theme::{self, bold, label};

/// The picture's width, and the heights at its bottom and top, in metres.
const WIDTH_M: f32 = 2.9;
const HEIGHTS_M: [f32; 2] = [-0.2, 2.65];
/// The silhouette, as boxes: left, right, bottom and top.
const FIGURE: [[f32; 4]; 6] = [
    [-0.13, 0.13, 1.5, 1.85],
    [-0.26, 0.26, 0.8, 1.45],
    [-0.08, 0.08, 1.4, 1.55],
    [-0.26, -0.06, 0.05, 0.9],
    [0.06, 0.26, 0.05, 0.9],
    [-0.38, 0.38, 1.15, 1.42],
];

/// What the front view and its readout are drawn from.
#[derive(Clone, Copy)]
pub struct Front<'a> {
    pub scene: Scene<'a>,
    pub threat: Option<&'a Threat>,
    pub view: &'a View,
    pub keys: &'a KeyMap,
}

/// An arrow points to the side that its word names, which is where the guard must go.
pub fn line_of(threat: &Threat) -> String {
    match (threat.bearing, threat.line) {
        (Bearing::Ahead, Some(Guard::High)) => "↑ high".into(),
        (Bearing::Ahead, Some(Guard::Low)) => "↓ low".into(),
        (Bearing::Ahead, Some(Guard::Left)) => "← left".into(),
        (Bearing::Ahead, Some(Guard::Right)) => "→ right".into(),
        (Bearing::Ahead, None) => "● centre".into(),
        (bearing, _) => format!("from {bearing}"),
    }
}

pub fn draw(pane: &mut Pane<'_>, front: Front<'_>) {
    let Front { scene, threat, keys, .. } = front;
    let subject = threat.map(|threat| threat.by).or(scene.mark_of(scene.viewer));
    pane.text(0, 0, [theme::heading("FRONT")]);
    let warning = threat.and_then(|threat| match threat.bearing {
        Bearing::Ahead => threat.is_unguardable.then_some("no guard"),
        Bearing::Left => Some("◀ flank"),
        Bearing::Right => Some("flank ▶"),
        Bearing::Behind => Some("▼ behind"),
    });
    match (warning, subject) {
        (Some(warning), _) => pane.right(0, [theme::filled(warning, theme::FOE)]),
        (None, Some(id)) => pane.right(0, [label("facing "), theme::tag(scene, id)]),
        (None, None) => {}
    }
    if let Some(threat) = threat.filter(|_| pane.width() > 20) {
        pane.text(6, 0, theme::bar(threat.wound_up, 10, theme::fighter(scene, threat.by)));
    }
    let picture = &mut pane.below(1);
    picture.clear(theme::FLOOR[0]);
    if let Some(id) = subject {
        draw_subject(picture, front, id);
    }
    if scene.rules().melee.blades_meet {
        draw_rails(picture, front);
    }
    // What no rail answers is lit in the middle, and the step under it.
    let answer =
        threat.and_then(|threat| threat.answer.as_ref()).filter(|answer| answer.command.guard().is_none());
    let answer = answer.map(|answer| {
        let (word, color) = if answer.timing == Timing::Now {
            ("NOW", theme::POISE)
        } else {
            (answer.name.as_str(), theme::FOE)
        };
        theme::filled(format!(" {} {word} ", keys.name(answer.command)), color)
    });
    let step = front
        .view
        .compass
        .escape()
        .map(|step| theme::filled(format!(" {} step ", keys.name(step)), theme::ALLY));
    let low = (picture.height() * 2 / 3).min(picture.height() - 2);
    picture.centre(low - 1, answer);
    picture.centre(low, step);
}

fn draw_subject(pane: &mut Pane<'_>, front: Front<'_>, id: FighterId) {
    let (scene, size) = (front.scene, pane.size().as_vec2());
    let centre = scene.body(id).position;
    // The figure is centred on a cell, so that there is a gap between its legs.
    let middle = (pane.width() / 2).real() + 0.5;
    let right = -left_of((centre - scene.body(scene.viewer).position).normalize_or(Vec2::X));
    let to_spot = |across_m: f32, height_m: f32| {
        Vec2::new(
            middle + size.x * across_m / WIDTH_M,
            size.y * (HEIGHTS_M[1] - height_m) / (HEIGHTS_M[1] - HEIGHTS_M[0]),
        )
    };
    let scale = scene.body(id).size.recip();
    let project = |point: Vec3| to_spot((point.truncate() - centre).dot(right) * scale, point.z * scale);
    let is_figure = |spot: Vec2| {
        FIGURE.iter().any(|&[left, right, bottom, top]| {
            spot.cmpge(to_spot(left, top)).all() && spot.cmple(to_spot(right, bottom)).all()
        })
    };
    let skin = theme::faded(theme::fighter(scene, id), 0.45);
    for at in pane.places() {
        match [0.25, 0.75].map(|down| is_figure(at.as_vec2() + Vec2::new(0.5, down))) {
            [true, true] => _ = pane.cell(at).map(|cell| cell.set_char('░').set_fg(skin).set_bg(skin)),
            [true, false] => pane.glyph(at, '▀', skin),
            [false, true] => pane.glyph(at, '▄', skin),
            [false, false] => {}
        }
    }
    let fencer = &scene.fighter(id).fencer;
    if let (Some(held), Some(shield)) = (scene.held(id, Hand::Shield), &fencer.shield) {
        shield_dots(held.pose(), shield, project).draw(pane);
    }
    if let Some(held) = scene.held(id, Hand::Weapon) {
        let mut dots = Dots::default();
        dots.thick(
            project(held.hand().into()),
            project(held.tip().into()),
            if fencer.swing().is_some() { theme::STEEL } else { theme::TEXT },
        );
        dots.draw(pane);
    }
    if let Some(ball) = scene.held(id, Hand::Body) {
        let spot = project(ball.hand().into());
        pane.glyph(IVec2::new(floor(spot.x), floor(spot.y)), '●', theme::STEEL);
    }
    // A wound on anyone else would look like one on this body.
    let belongs =
        |spark: &&Spark| spark.on.map_or(spark.place.truncate().distance(centre) < 2.5, |on| on == id);
    for spark in front.view.sparks.iter().filter(belongs) {
        let spot = project(spark.place);
        pane.glyph(IVec2::new(floor(spot.x), floor(spot.y)), '✸', theme::POISE);
    }
}

/// A rail for each guard: heavy if it is held, and red if a blow is coming on its line.
fn draw_rails(pane: &mut Pane<'_>, Front { scene, keys, threat, .. }: Front<'_>) {
    let lit = threat.and_then(|threat| threat.answer.as_ref()).map(|answer| answer.command);
    let held = scene.fighter(scene.viewer).fencer.guard;
    let (size, middle) = (pane.size(), pane.size() / 2);
    for (command, guard) in Command::GUARDS {
        let (centre, along, reach, strokes) = match guard {
            Guard::High => (middle.with_y(0), IVec2::X, size.x / 4, ['─', '━']),
            Guard::Low => (middle.with_y(size.y - 1), IVec2::X, size.x / 4, ['─', '━']),
            Guard::Left => (middle.with_x(1), IVec2::Y, floor(size.y.real() / 3.0), ['│', '┃']),
            Guard::Right => (middle.with_x(size.x - 2), IVec2::Y, floor(size.y.real() / 3.0), ['│', '┃']),
        };
        let (is_held, is_threatened) = (held == Some(guard), lit == Some(command));
        let color = if is_held {
            theme::PLAYER
        } else if is_threatened {
            theme::FOE
        } else {
            theme::FAINT
        };
        for at in (-reach..=reach).map(|step| centre + along * step) {
            if pane.cell(at).is_some_and(|cell| cell.symbol() == " ") {
                pane.glyph(at, strokes[usize::from(is_held)], color);
            }
        }
        let key = format!(" {} ", keys.name(command));
        let key = if is_threatened && !is_held {
            theme::filled(key, color)
        } else {
            bold(key, if is_held { color } else { theme::LABEL })
        };
        pane.text(centre.x - 1, centre.y, [key]);
    }
}
