//! What is said above and over the arena: lessons, goals, notices, failures and errors.

use ratatui::text::Span;

use super::result;
use crate::basics::printable;
use crate::basics::units::seconds;
use crate::fight::Goal;
use crate::training::Tutorial;
use crate::tui::app::App;
use crate::tui::keymap::Command;
use crate::tui::pane::{Pane, count, wrapped};
use crate::tui::stage::View;
use crate::tui::theme::{self, bold, ink, label};

fn lesson(tutorial: &Tutorial, app: &App, width: i32) -> Vec<Vec<Span<'static>>> {
    let (done, parts) = tutorial.progress();
    let (heading, text) = match tutorial.lesson() {
        None => {
            (vec![bold("✓ That is all of it.", theme::ALLY)], "{arenas} lists the arenas: try the salle.")
        }
        Some(lesson) => {
            let state = match parts {
                _ if tutorial.is_passed() => bold("  ✓ well done", theme::ALLY),
                1 => label(app.keys.fill_in("  [{drills}] to skip")),
                _ => ink(format!("  {done} of {parts}"), theme::POISE),
            };
            (
                vec![
                    label(format!("{}/{} ", tutorial.index + 1, Tutorial::COUNT)),
                    bold(lesson.title, theme::PLAYER),
                    state,
                ],
                lesson.text,
            )
        }
    };
    // It always takes three rows, so that the arena doesn't jump from lesson to lesson.
    let text = wrapped(&app.keys.fill_in(text), width).into_iter().chain([String::new()]).take(2);
    std::iter::once(heading).chain(text.map(|line| vec![ink(line, theme::TEXT)])).collect()
}

fn goal(app: &App) -> Vec<Span<'static>> {
    let (scene, setup) = (app.scene(), app.fight().setup());
    let survive = if let Goal::Survive(total_s) = setup.goal {
        Some(format!("survive {:.0} s more  ", (total_s - seconds(scene.tick())).max(0.0).ceil()))
    } else {
        None
    };
    let to_come = setup.ids().filter(|&id| scene.is_awaited(id)).count();
    let waves = (to_come > 0).then(|| format!("{to_come} still to come"));
    let drill = app.dummy.as_ref().map(|dummy| {
        app.keys.fill_in(&format!("dummy: {}  [{{drills}}] to change", printable(dummy.drill.about())))
    });
    if scene.decision().is_some() && app.session.is_live {
        return vec![result::verdict(scene), label(app.keys.fill_in("  {restart} again  {arenas} arenas"))];
    }
    let is_down = app.session.is_live && !scene.fighter(scene.viewer).is_standing();
    let down = (is_down && scene.respawn_tick(scene.viewer).is_none())
        .then(|| app.keys.fill_in("You are down. {restart} starts again.  "));
    [down, survive, waves, drill].into_iter().flatten().map(|text| ink(text, theme::TEXT)).collect()
}

/// What the arena is about, and where a newcomer should go instead.
fn introduction(app: &App, width: i32) -> Vec<Vec<Span<'static>>> {
    let about = wrapped(&app.fight().setup().about, width).into_iter().take(3);
    let ways = vec![
        label("New to it: "),
        bold(app.keys.name(Command::Tutorial), theme::POISE),
        ink(" tutorial", theme::POISE),
        label("   "),
        bold(app.keys.name(Command::Arenas), theme::TEXT),
        label(" other arenas"),
    ];
    about.map(|line| vec![ink(line, theme::TEXT)]).chain([ways]).collect()
}

/// The first expectation that a watched script fails.
fn failure(app: &App, width: i32) -> impl Iterator<Item = Vec<Span<'static>>> {
    app.session.failure.iter().flat_map(move |failure| {
        let text = format!("✗ tick {}, line {}: {}", failure.tick(), failure.line(), failure.message());
        wrapped(&text, width).into_iter().take(2).map(|line| vec![ink(line, theme::FOE)])
    })
}

/// Draws at the top of the pane, and returns the rows that it took.
pub fn draw(pane: &mut Pane<'_>, app: &App) -> i32 {
    let width = pane.width() - 2;
    let mut lines = match &app.tutorial {
        Some(tutorial) => lesson(tutorial, app, width),
        None if app.is_opening() => introduction(app, width),
        None => failure(app, width).collect(),
    };
    lines.extend(Some(goal(app)).filter(|goal| !goal.is_empty()));
    // These take rows of their own, since over the arena they would hide whom there is to fight.
    lines.extend(app.is_waiting.then(|| vec![bold("Press any key to begin", theme::PLAYER)]));
    let rows = count(lines.len());
    pane.part(0, 0, pane.width(), rows).clear(theme::BACKGROUND);
    (0..).zip(lines).for_each(|(y, line)| _ = pane.text(1, y, line));
    rows
}

/// Draws over the half of the arena that the hero is not in.
pub fn draw_notices(pane: &mut Pane<'_>, app: &App, view: &View) {
    let width = pane.width() - 2;
    let mut lines: Vec<Span<'static>> = Vec::new();
    if let Some(error) = &app.fault {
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
        app.notice.iter().flat_map(|notice| wrapped(&notice.text, width)).map(|line| ink(line, theme::POISE)),
    );
    let (rows, hero_row) = (count(lines.len()), view.cell(app.fight().body(app.viewer).position).y);
    let top = if hero_row + 2 < pane.height() - rows { pane.height() - rows } else { 0 };
    let strip = &mut pane.part(0, top, width + 2, rows);
    strip.clear(theme::BACKGROUND);
    (0..).zip(lines).for_each(|(y, line)| strip.centre(y, [line]));
}
