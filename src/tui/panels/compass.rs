//! The footwork compass: which way each key leads, and which attack a strike would make.

use ratatui::text::Span;

use crate::melee::{Attack, Button, Footwork};
use crate::tui::app::App;
use crate::tui::keymap::{Command, Context};
use crate::tui::pane::{Pane, length, shortened};
use crate::tui::stage::arrow;
use crate::tui::theme::{self, bold, ink, label};

struct Point {
    key: String,
    arrow: char,
    attack: Option<Attack>,
    is_picked: bool,
}

/// The footwork that would pick the attack now.
fn picking(app: &App) -> Footwork {
    let is_keyed = app.session.is_live && !app.session.is_reviewing();
    if is_keyed {
        app.controls.picking(app.fight(), &app.keys)
    } else {
        app.fight().fighter(app.fight().setup().hero()).fencer.footwork
    }
}

fn attack_for(footwork: Footwork, app: &App) -> Option<Attack> {
    app.fight().attack_for(app.fight().setup().hero(), Button::Strike, footwork)
}

fn points(app: &App) -> impl Iterator<Item = Point> {
    let (body, picked) = (app.fight().body(app.fight().setup().hero()), picking(app));
    Command::STEPS.into_iter().map(move |(command, keyed)| {
        let footwork = app.keys.footwork_for(keyed.direction(), body);
        let way = body.direction_to_world(footwork.direction().extend(0.0)).truncate();
        Point {
            key: app.keys.name(command),
            arrow: if footwork == Footwork::Stop { '·' } else { arrow(way) },
            attack: attack_for(footwork, app),
            is_picked: footwork == picked,
        }
    })
}

fn name_of(attack: Option<&Attack>, width: i32) -> String {
    attack.map_or_else(String::new, |attack| shortened(attack.name.as_str(), length(width)))
}

/// What the strike key does now.
fn strike(app: &App, width: i32) -> Span<'static> {
    let (fencer, attack) =
        (&app.fight().fighter(app.fight().setup().hero()).fencer, attack_for(picking(app), app));
    match fencer.swing() {
        _ if fencer.armament.is_none() => label("no weapon"),
        Some(swing) if swing.is_pressing => label("pressing"),
        Some(swing) if swing.is_committed() && swing.can_press() => bold("press on", theme::POISE),
        _ => bold(name_of(attack.as_ref(), width), theme::PLAYER),
    }
}

fn draw_grid(pane: &mut Pane<'_>, app: &App, [width, height]: [i32; 2]) {
    pane.text(0, 0, [theme::heading("FOOTWORK")]);
    for (index, point) in (0..).zip(points(app)) {
        let square = &mut pane.part(index % 3 * width, 1 + index / 3 * height, width, height);
        square.clear(if point.is_picked { theme::PLAYER } else { theme::FLOOR[usize::from(index % 2 == 1)] });
        let text = if height > 1 { format!("{}{}", point.key, point.arrow) } else { point.arrow.to_string() };
        let styled = |text: String, color| {
            if point.is_picked { bold(text, theme::BACKGROUND) } else { ink(text, color) }
        };
        square.centre(0, [styled(if point.is_picked { format!("[{text}]") } else { text }, theme::TEXT)]);
        square.centre(1, [styled(name_of(point.attack.as_ref(), width), theme::LABEL)]);
    }
}

pub fn draw_large(pane: &mut Pane<'_>, app: &App) {
    draw_grid(pane, app, [8, 2]);
    if app.context() == Context::Fighting {
        pane.text(0, 8, [bold(app.keys.name(Command::Strike) + " ", theme::TEXT), strike(app, 18)]);
    }
}

pub fn draw_small(pane: &mut Pane<'_>, app: &App) {
    draw_grid(pane, app, [3, 1]);
    pane.text(0, 4, [bold(app.keys.name(Command::Strike), theme::TEXT)]);
    pane.text(0, 5, [strike(app, pane.width())]);
}
