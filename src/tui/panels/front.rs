//! The opponent as the hero sees it. From above, high and low look the same; here they don't.

use glam::{IVec2, Vec2, Vec3};
use ratatui::text::Span;

use crate::basics::FighterId;
use crate::basics::math::left_of;
use crate::basics::units::{Real, floor};
use crate::fight::Fight;
use crate::melee::{Attack, Guard, Range, Side};
use crate::physics::Hand;
use crate::tui::app::App;
use crate::tui::keymap::Command;
use crate::tui::pane::Pane;
use crate::tui::stage::{Dots, shield_dots};
use crate::tui::theme::{self, bold, ink, label};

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

/// An attack as it looks, until it has arrived.
#[derive(Clone, Copy)]
struct Tell<'a> {
    attack: &'a Attack,
    /// None unless a guard can stop it.
    line: Option<Guard>,
}

fn incoming(app: &App, id: FighterId) -> Option<Tell<'_>> {
    let swing = app.fight().fighter(id).fencer.swing().filter(|swing| swing.ticks_to_arrival().is_some())?;
    Some(Tell {
        attack: swing.apparent(),
        line: swing.apparent_line().filter(|_| !app.afterimage.unguardable.contains(&id)),
    })
}

/// Whoever in front will strike the hero soonest, or else its target.
fn subject(fight: &Fight) -> Option<FighterId> {
    let (hero, body) = (fight.setup().hero(), fight.body(fight.setup().hero()));
    let ahead = fight
        .threats_to(hero)
        .filter(|&id| (fight.body(id).position - body.position).normalize_or_zero().dot(body.facing) > 0.7);
    let soonest =
        ahead.filter_map(|id| Some((fight.fighter(id).fencer.swing()?.ticks_to_arrival()?, id))).min();
    soonest.map(|(_, id)| id).or(fight.mark_of(hero))
}

fn describe(Tell { attack, line }: Tell<'_>) -> Span<'static> {
    let arrow = match (line, attack.side.filter(|_| attack.numbers.path.breadth() > 0.3)) {
        (None, _) if attack.is_cut() => return bold("no guard", theme::FOE),
        (None, _) => return bold(format!("● {}", attack.name), theme::FOE),
        (Some(Guard::High), Some(Side::Right)) => '↘',
        (Some(Guard::High), Some(Side::Left)) => '↙',
        (Some(Guard::Low), Some(Side::Right)) => '↗',
        (Some(Guard::Low), Some(Side::Left)) => '↖',
        (Some(Guard::High), _) => '↓',
        (Some(Guard::Low), _) => '↑',
        (Some(Guard::Left), _) => '→',
        (Some(Guard::Right), _) => '←',
    };
    bold(format!("{arrow} {}", line.map(|line| line.to_string()).unwrap_or_default()), theme::FOE)
}

pub fn draw(pane: &mut Pane<'_>, app: &App) {
    let (fight, subject) = (app.fight(), subject(app.fight()));
    let attack = subject.and_then(|id| incoming(app, id));
    pane.text(0, 0, [theme::heading("FRONT")]);
    match (attack, subject) {
        (Some(attack), _) if pane.width() < 20 => pane.right(0, [describe(attack)]),
        (_, Some(id)) => {
            pane.right(0, [label(if pane.width() < 20 { "" } else { "facing " }), theme::tag(fight, id)]);
        }
        _ => {}
    }
    let picture = &mut pane.below(1);
    picture.clear(theme::FLOOR[0]);
    if let Some(id) = subject {
        draw_subject(picture, app, id);
    }
    draw_rails(picture, app, attack.and_then(|tell| tell.line));
}

fn draw_subject(pane: &mut Pane<'_>, app: &App, id: FighterId) {
    let (fight, size) = (app.fight(), pane.size().as_vec2());
    let centre = fight.body(id).position;
    // The figure is centred on a cell, so that there is a gap between its legs.
    let middle = (pane.width() / 2).real() + 0.5;
    let right = -left_of((centre - fight.body(fight.setup().hero()).position).normalize_or(Vec2::X));
    let to_spot = |across_m: f32, height_m: f32| {
        Vec2::new(
            middle + size.x * across_m / WIDTH_M,
            size.y * (HEIGHTS_M[1] - height_m) / (HEIGHTS_M[1] - HEIGHTS_M[0]),
        )
    };
    let scale = fight.body(id).size.recip();
    let project = |point: Vec3| to_spot((point.truncate() - centre).dot(right) * scale, point.z * scale);
    let is_figure = |spot: Vec2| {
        FIGURE.iter().any(|&[left, right, bottom, top]| {
            spot.cmpge(to_spot(left, top)).all() && spot.cmple(to_spot(right, bottom)).all()
        })
    };
    let skin = theme::faded(theme::fighter(fight, id), 0.45);
    for at in pane.places() {
        match [0.25, 0.75].map(|down| is_figure(at.as_vec2() + Vec2::new(0.5, down))) {
            [true, true] => _ = pane.cell(at).map(|cell| cell.set_char('░').set_fg(skin).set_bg(skin)),
            [true, false] => pane.glyph(at, '▀', skin),
            [false, true] => pane.glyph(at, '▄', skin),
            [false, false] => {}
        }
    }
    let fencer = &fight.fighter(id).fencer;
    if let (Some(held), Some(shield)) = (fight.held(id, Hand::Shield), &fencer.shield) {
        shield_dots(held.pose(), shield, project).draw(pane);
    }
    if let Some(held) = fight.held(id, Hand::Weapon) {
        let mut dots = Dots::default();
        dots.thick(
            project(held.hand().into()),
            project(held.tip().into()),
            if fencer.swing().is_some() { theme::STEEL } else { theme::TEXT },
        );
        dots.draw(pane);
    }
    for spark in app.afterimage.sparks.iter().filter(|spark| spark.place.truncate().distance(centre) < 2.5) {
        let spot = project(spark.place);
        pane.glyph(IVec2::new(floor(spot.x), floor(spot.y)), '✸', theme::POISE);
    }
}

/// A rail for each guard: heavy if it is held, and red if a blow is coming on its line.
fn draw_rails(pane: &mut Pane<'_>, app: &App, threatened: Option<Guard>) {
    let held = app.fight().fighter(app.fight().setup().hero()).fencer.guard;
    let (size, middle) = (pane.size(), pane.size() / 2);
    for (command, guard) in Command::GUARDS {
        let (centre, along, reach, strokes) = match guard {
            Guard::High => (middle.with_y(0), IVec2::X, size.x / 4, ['─', '━']),
            Guard::Low => (middle.with_y(size.y - 1), IVec2::X, size.x / 4, ['─', '━']),
            Guard::Left => (middle.with_x(1), IVec2::Y, floor(size.y.real() / 3.0), ['│', '┃']),
            Guard::Right => (middle.with_x(size.x - 2), IVec2::Y, floor(size.y.real() / 3.0), ['│', '┃']),
        };
        let (is_held, is_threatened) = (held == Some(guard), threatened == Some(guard));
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
        let key = format!(" {} ", app.keys.name(command));
        let key = if is_threatened && !is_held {
            theme::filled(key, color)
        } else {
            bold(key, if is_held { color } else { theme::LABEL })
        };
        pane.text(centre.x - 1, centre.y, [key]);
    }
}

fn range(fight: &Fight) -> Vec<Span<'static>> {
    let hero = fight.setup().hero();
    let Some(distance_m) = fight.mark_of(hero).map(|mark| fight.distance(hero, mark)) else {
        return vec![label("no target")];
    };
    let range = fight.range(hero, distance_m);
    vec![ink(
        format!("{range} {distance_m:.1} m"),
        if range == Range::Long { theme::LABEL } else { theme::TEXT },
    )]
}

fn threats(fight: &Fight) -> Span<'static> {
    let count = fight.threats_to(fight.setup().hero()).count();
    ink(format!("{count} in reach"), if count > 1 { theme::FOE } else { theme::LABEL })
}

/// The one line of the readout that a small screen has room for.
pub fn draw_range(pane: &mut Pane<'_>, app: &App) {
    pane.text(0, 0, range(app.fight()));
    pane.right(0, [threats(app.fight())]);
}

pub fn draw_readout(pane: &mut Pane<'_>, app: &App) {
    let fight = app.fight();
    let fencer = &fight.fighter(fight.setup().hero()).fencer;
    let attack = subject(fight).and_then(|id| incoming(app, id));
    let cover = attack.map(|tell| match tell.line {
        None if tell.attack.is_cut() => ink(" ✗ step", theme::FOE),
        None => ink(format!(" {} or step", app.keys.name(Command::Beat)), theme::FOE),
        line if line == fencer.guard => ink(" ✓ covers", theme::TEXT),
        Some(_) => ink(" ✗ open", theme::FOE),
    });
    let guard = fencer.guard.map_or(label("none"), |guard| {
        ink(format!("{guard}{}", if fencer.is_tilted { ", tilted" } else { "" }), theme::PLAYER)
    });
    pane.text(0, 0, [label("blow   ")].into_iter().chain(attack.map(describe)));
    pane.right(0, attack.is_none().then(|| threats(fight)));
    pane.text(0, 1, [label("guard  "), guard].into_iter().chain(cover));
    pane.text(
        0,
        2,
        [label("parry  ")].into_iter().chain(app.afterimage.verdict.iter().map(|(text, _)| text.clone())),
    );
    pane.text(0, 3, [label("range  ")].into_iter().chain(range(fight)));
}
