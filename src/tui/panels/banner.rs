//! What is said above and over the arena: lessons, goals, notices, failures and errors.

use ratatui::text::Span;

use super::result;
use crate::basics::printable;
use crate::net::Link;
use crate::play::{Card, Command, LessonCard, Scene, View};
use crate::script::Failure;
use crate::text::Error;
use crate::training::Drill;
use crate::tui::keymap::KeyMap;
use crate::tui::pane::{Pane, count, wrapped};
use crate::tui::theme::{self, bold, ink, label};

#[derive(Clone, Copy)]
pub struct Banner<'a> {
    pub scene: Scene<'a>,
    pub keys: &'a KeyMap,
    pub view: &'a View,
    pub drill: Option<&'a Drill>,
    pub failure: Option<&'a Failure>,
    pub is_live: bool,
    pub is_waiting: bool,
    pub link: Option<&'a Link>,
}

fn lesson(card: &LessonCard, keys: &KeyMap, width: i32) -> Vec<Vec<Span<'static>>> {
    let &LessonCard { number, of, title, text, done, parts, is_passed } = card;
    let state = match parts {
        _ if is_passed => bold("  ✓ well done", theme::ALLY),
        1 => label(keys.fill_in("  [{drills}] to skip")),
        _ => ink(format!("  {done} of {parts}"), theme::POISE),
    };
    let heading = match title {
        None => vec![bold("✓ That is all of it.", theme::ALLY)],
        Some(title) => vec![label(format!("{number}/{of} ")), bold(title, theme::PLAYER), state],
    };
    // It always takes three rows, so that the arena doesn't jump from lesson to lesson.
    let text = wrapped(&keys.fill_in(text), width).into_iter().chain([String::new()]).take(2);
    std::iter::once(heading).chain(text.map(|line| vec![ink(line, theme::TEXT)])).collect()
}

fn goal(Banner { scene, view, keys, drill, is_live, .. }: Banner<'_>) -> Vec<Span<'static>> {
    let drill = drill
        .map(|drill| keys.fill_in(&format!("dummy: {}  [{{drills}}] to change", printable(drill.about()))));
    if let Some(verdict) = Card::verdict(scene).filter(|_| is_live) {
        return vec![
            result::badge(scene, &verdict),
            label(keys.fill_in("  {restart} again  {arenas} arenas")),
        ];
    }
    let is_down = is_live && !scene.fighter(scene.viewer).is_standing();
    let down = (is_down && scene.respawn_tick(scene.viewer).is_none())
        .then(|| keys.fill_in("You are down. {restart} starts again.  "));
    down.into_iter()
        .chain(view.goals.iter().map(|goal| format!("{goal}  ")))
        .chain(drill)
        .map(|text| ink(text, theme::TEXT))
        .collect()
}

/// What the arena is about, and where a newcomer should go instead.
fn introduction(about: &str, keys: &KeyMap, width: i32) -> Vec<Vec<Span<'static>>> {
    let about = wrapped(about, width).into_iter().take(3);
    let ways = vec![
        label("New to it: "),
        bold(keys.name(Command::Tutorial), theme::POISE),
        ink(" tutorial", theme::POISE),
        label("   "),
        bold(keys.name(Command::Arenas), theme::TEXT),
        label(" other arenas"),
    ];
    about.map(|line| vec![ink(line, theme::TEXT)]).chain([ways]).collect()
}

/// The first expectation that a watched script fails.
fn failure(failure: Option<&Failure>, width: i32) -> impl Iterator<Item = Vec<Span<'static>>> {
    failure.into_iter().flat_map(move |failure| {
        let text = format!("✗ tick {}, line {}: {}", failure.tick(), failure.line(), failure.message());
        wrapped(&text, width).into_iter().take(2).map(|line| vec![ink(line, theme::FOE)])
    })
}

/// Draws at the top of the pane, and returns the rows that it took.
pub fn draw(pane: &mut Pane<'_>, banner: Banner<'_>) -> i32 {
    let (width, Banner { scene, keys, is_waiting, .. }) = (pane.width() - 2, banner);
    let mut lines = match &banner.view.lesson {
        Some(card) => lesson(card, keys, width),
        None if is_waiting && scene.tick() == 0 => introduction(&scene.setup().about, keys, width),
        None => failure(banner.failure, width).collect(),
    };
    let standing = banner.link.map(Link::status).map(|(score, waiting)| {
        let waiting = waiting.map(|text| bold(keys.fill_in(&text), theme::POISE));
        [
            vec![label(score)],
            waiting.map_or_else(|| goal(Banner { is_live: false, ..banner }), |text| vec![text]),
        ]
    });
    match standing {
        Some(rows) => lines.extend(rows),
        None => lines.extend(Some(goal(banner)).filter(|goal| !goal.is_empty())),
    }
    // These take rows of their own, since over the arena they would hide whom there is to fight.
    lines.extend(is_waiting.then(|| vec![bold("Press any key to begin", theme::PLAYER)]));
    let rows = count(lines.len());
    pane.part(0, 0, pane.width(), rows).clear(theme::BACKGROUND);
    (0..).zip(lines).for_each(|(y, line)| _ = pane.text(1, y, line));
    rows
}

/// Draws over the half of the arena that the viewer is not in.
pub fn draw_notices(pane: &mut Pane<'_>, fault: Option<&Error>, notice: Option<&str>, viewers_row: i32) {
    let width = pane.width() - 2;
    let mut lines: Vec<Span<'static>> = Vec::new();
    if let Some(error) = fault {
        let place =
            error.file().zip(error.line()).map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
        lines.extend(
            wrapped(&format!("{place}{}", error.message()), width)
                .into_iter()
                .take(5)
                .map(|line| bold(line, theme::FOE)),
        );
        lines.push(label("The last good version is still running."));
    }
    lines.extend(
        notice.into_iter().flat_map(|notice| wrapped(notice, width)).map(|line| ink(line, theme::POISE)),
    );
    let rows = count(lines.len());
    let top = if viewers_row + 2 < pane.height() - rows { pane.height() - rows } else { 0 };
    let strip = &mut pane.part(0, top, width + 2, rows);
    strip.clear(theme::BACKGROUND);
    (0..).zip(lines).for_each(|(y, line)| strip.centre(y, [line]));
}
