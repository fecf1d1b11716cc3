//! The footwork compass: which way each key leads, and which attack a strike would make.

use ratatui::text::Span;

use crate::play::{Command, Compass, CompassPoint, Scene, Words};
use crate::tui::keymap::KeyMap;
use crate::tui::pane::{Pane, length, shortened};
use crate::tui::stage::arrow;
use crate::tui::theme::{self, bold, ink, label};

#[derive(Clone, Copy)]
pub struct CompassPanel<'a> {
    pub scene: Scene<'a>,
    pub keys: &'a KeyMap,
    pub compass: &'a Compass,
}

fn name_of(point: &CompassPoint, width: i32) -> String {
    point.attack.as_ref().map_or_else(String::new, |attack| shortened(attack.as_str(), length(width)))
}

fn effect(scene: Scene<'_>, words: &Words, width: i32) -> Span<'static> {
    theme::span(scene, &Words { text: shortened(&words.text, length(width)), ..*words })
}

fn draw_grid(
    pane: &mut Pane<'_>,
    CompassPanel { keys, compass, .. }: CompassPanel<'_>,
    [width, height]: [i32; 2],
    gap: i32,
) {
    for (index, point) in (0..).zip(&compass.points) {
        let square = &mut pane.part(index % 3 * (width + gap), index / 3 * height, width, height);
        let ground = if point.is_picked { theme::PLAYER } else { theme::FLOOR[usize::from(index % 2 == 1)] };
        square.clear(if point.escapes { theme::ALLY } else { ground });
        let key = keys.name(point.command);
        let text = format!("{}{}", shortened(&key, length(width - 1)), point.way.map_or('·', arrow));
        let text = match (point.is_picked, height > 1) {
            (true, true) => format!("[{text}]"),
            (true, false) if key.chars().count() == 1 => format!("▸{text}"),
            _ => text,
        };
        let styled = |text: String, color| {
            if point.is_picked || point.escapes { bold(text, theme::BACKGROUND) } else { ink(text, color) }
        };
        if height > 1 {
            square.centre(0, [styled(text, theme::TEXT)]);
        } else {
            square.right(0, [styled(text, theme::TEXT)]);
        }
        square.centre(1, [styled(name_of(point, width), theme::LABEL)]);
    }
}

/// A row for the strike key, and one for the heavy if there is one.
fn draw_keys(pane: &mut Pane<'_>, CompassPanel { scene, keys, compass }: CompassPanel<'_>, rows: [i32; 2]) {
    let effects = [(Command::Strike, Some(&compass.strike)), (Command::Heavy, compass.heavy.as_ref())];
    for (y, (command, words)) in rows.into_iter().zip(effects).filter(|_| scene.is_unengaged(scene.viewer)) {
        let key = bold(format!("{:<6}", keys.name(command)), theme::TEXT);
        pane.text(0, y, words.into_iter().flat_map(|words| [key.clone(), effect(scene, words, 18)]));
    }
}

pub fn draw_large(pane: &mut Pane<'_>, panel: CompassPanel<'_>) {
    pane.text(0, 0, [theme::heading("FOOTWORK")]);
    draw_grid(&mut pane.below(1), panel, [8, 2], 1);
    let shows = panel.compass.shows;
    pane.right(0, (shows != Command::Strike).then(|| label(format!("with {}", panel.keys.name(shows)))));
    draw_keys(pane, panel, [8, 7]);
}

/// The whole grid with no heading, and both attack keys on one row.
pub fn draw_folded(pane: &mut Pane<'_>, panel: CompassPanel<'_>) {
    let CompassPanel { scene, keys, compass } = panel;
    draw_grid(pane, panel, [8, 2], 1);
    let room = if compass.heavy.is_some() { 8 } else { 18 };
    let entry = |command, words| [bold(keys.name(command) + " ", theme::TEXT), effect(scene, words, room)];
    pane.text(0, 6, entry(Command::Strike, &compass.strike));
    pane.right(6, compass.heavy.iter().flat_map(|heavy| entry(Command::Heavy, heavy)));
}

pub fn draw_small(pane: &mut Pane<'_>, panel: CompassPanel<'_>) {
    let CompassPanel { scene, keys, compass } = panel;
    // A heavy attack takes the heading's row.
    let top = i32::from(compass.heavy.is_none());
    pane.text(0, 0, (top > 0).then(|| theme::heading("FOOTWORK")));
    draw_grid(&mut pane.below(top), panel, [3, 1], 0);
    pane.text(0, top + 3, [bold(keys.name(Command::Strike), theme::TEXT)]);
    pane.text(0, top + 4, [effect(scene, &compass.strike, pane.width())]);
    if let Some(heavy) = &compass.heavy {
        let key = bold(keys.name(Command::Heavy) + " ", theme::TEXT);
        pane.text(0, 5, [key, effect(scene, heavy, pane.width() - 2)]);
    }
}
