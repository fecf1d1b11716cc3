//! The footwork compass: which way each key leads, and which attack a strike would make.

use ratatui::text::Span;

use crate::melee::{Attack, Button, Footwork, Request, Slot};
use crate::physics::Hand;
use crate::tui::keymap::{Command, KeyMap};
use crate::tui::pane::{Pane, length, shortened};
use crate::tui::scene::Scene;
use crate::tui::stage::arrow;
use crate::tui::theme::{self, bold, ink, label};

#[derive(Clone, Copy)]
pub struct Compass<'a> {
    pub scene: Scene<'a>,
    pub keys: &'a KeyMap,
    /// The footwork that would pick an attack now.
    pub picked: Footwork,
}

struct CompassPoint {
    key: String,
    arrow: char,
    attack: Option<Attack>,
    is_picked: bool,
}

/// The key whose attacks the grid names: the strike, unless only the heavy changes with the step.
fn button_shown(scene: Scene<'_>) -> Button {
    let varies = |button| {
        let name = |step| scene.attack_for(scene.viewer, button, step).map(|attack| attack.name);
        Command::STEPS.iter().any(|&(_, step)| name(step) != name(Footwork::Stop))
    };
    if !varies(Button::Strike)
        && varies(Button::Heavy)
        && scene.fighter(scene.viewer).fencer.moveset.strike.get(Slot::Any).is_some()
    {
        Button::Heavy
    } else {
        Button::Strike
    }
}

fn points(Compass { scene, keys, picked }: Compass<'_>) -> impl Iterator<Item = CompassPoint> {
    let (body, button) = (scene.fight.body(scene.viewer), button_shown(scene));
    Command::STEPS.into_iter().map(move |(command, keyed)| {
        let footwork = keys.footwork_for(keyed.direction(), body);
        let way = body.direction_to_world(footwork.direction().extend(0.0)).truncate();
        CompassPoint {
            key: keys.name(command),
            arrow: if footwork == Footwork::Stop { '·' } else { arrow(way) },
            attack: scene.attack_for(scene.viewer, button, footwork),
            is_picked: footwork == picked,
        }
    })
}

fn name_of(attack: Option<&Attack>, width: i32) -> String {
    attack.map_or_else(String::new, |attack| shortened(attack.reported_name().as_str(), length(width)))
}

/// What an attack key does now.
fn effect_of(button: Button, Compass { scene, picked, .. }: Compass<'_>, width: i32) -> Span<'static> {
    let (viewer, request) = (scene.viewer, Request::Button(button));
    let (fencer, attack) = (&scene.fighter(viewer).fencer, scene.attack_for(viewer, button, picked));
    let linked = fencer.coming_link(&request, picked).and_then(|link| link.to.as_ref());
    let called = scene.call(viewer, &request, picked).map(|called| called.name);
    match (fencer.swing(), linked) {
        _ if let Some(name) = called.filter(|name| scene.rules().melee.moves.contains_key(name)) => {
            bold(shortened(name.as_str(), length(width)), theme::PLAYER)
        }
        _ if !fencer.holds(attack.as_ref().map_or(Hand::Weapon, Attack::hand)) => label("no weapon"),
        (Some(swing), _) if swing.is_held_by(&request) => bold("let go", theme::POISE),
        (_, Some(name)) => bold(shortened(&format!("→{name}"), length(width)), theme::POISE),
        (Some(swing), _) if swing.is_pressing => label("pressing"),
        (Some(swing), _) if swing.is_committed() && swing.can_press() && button == Button::Strike => {
            bold("press on", theme::POISE)
        }
        _ if attack
            .as_ref()
            .is_some_and(|attack| attack.numbers.energy > scene.fighter(viewer).combatant.energy) =>
        {
            label("no energy")
        }
        _ if attack.as_ref().is_some_and(|attack| scene.hindrance(viewer, &attack.name).is_some()) => {
            label(format!("({})", name_of(attack.as_ref(), width - 2)))
        }
        _ => bold(name_of(attack.as_ref(), width), theme::PLAYER),
    }
}

fn has_heavy(scene: Scene<'_>) -> bool {
    !scene.fighter(scene.viewer).fencer.moveset.heavy.is_empty()
}

fn draw_grid(pane: &mut Pane<'_>, compass: Compass<'_>, [width, height]: [i32; 2], gap: i32) {
    pane.text(0, 0, [theme::heading("FOOTWORK")]);
    for (index, point) in (0..).zip(points(compass)) {
        let square = &mut pane.part(index % 3 * (width + gap), 1 + index / 3 * height, width, height);
        square.clear(if point.is_picked { theme::PLAYER } else { theme::FLOOR[usize::from(index % 2 == 1)] });
        let text = format!("{}{}", shortened(&point.key, length(width - 1)), point.arrow);
        let text = match (point.is_picked, height > 1) {
            (true, true) => format!("[{text}]"),
            (true, false) if point.key.chars().count() == 1 => format!("▸{text}"),
            _ => text,
        };
        let styled = |text: String, color| {
            if point.is_picked { bold(text, theme::BACKGROUND) } else { ink(text, color) }
        };
        if height > 1 {
            square.centre(0, [styled(text, theme::TEXT)]);
        } else {
            square.right(0, [styled(text, theme::TEXT)]);
        }
        square.centre(1, [styled(name_of(point.attack.as_ref(), width), theme::LABEL)]);
    }
}

pub fn draw_large(pane: &mut Pane<'_>, compass: Compass<'_>) {
    draw_grid(pane, compass, [8, 2], 1);
    pane.right(
        0,
        (button_shown(compass.scene) == Button::Heavy)
            .then(|| label(format!("with {}", compass.keys.name(Command::Heavy)))),
    );
    let keys = [(8, Command::Strike, Button::Strike), (7, Command::Heavy, Button::Heavy)];
    for (y, command, button) in keys
        .into_iter()
        .take(1 + usize::from(has_heavy(compass.scene)))
        .filter(|_| compass.scene.is_unengaged(compass.scene.viewer))
    {
        pane.text(
            0,
            y,
            [bold(format!("{:<6}", compass.keys.name(command)), theme::TEXT), effect_of(button, compass, 18)],
        );
    }
}

pub fn draw_small(pane: &mut Pane<'_>, compass: Compass<'_>) {
    draw_grid(pane, compass, [3, 1], 0);
    let strike = effect_of(Button::Strike, compass, pane.width());
    if has_heavy(compass.scene) {
        pane.text(0, 4, [strike]);
        let key = bold(compass.keys.name(Command::Heavy) + " ", theme::TEXT);
        pane.text(0, 5, [key, effect_of(Button::Heavy, compass, pane.width() - 2)]);
    } else {
        pane.text(0, 4, [bold(compass.keys.name(Command::Strike), theme::TEXT)]);
        pane.text(0, 5, [strike]);
    }
}
