//! How the fight ended, and the hero's part in it.

use ratatui::text::Span;

use super::status::consent_tracker;
use crate::basics::FighterId;
use crate::basics::units::seconds;
use crate::fight::{Happening, Logged};
use crate::melee::ClashOutcome;
use crate::training::Habit;
use crate::tui::keymap::{Command, KeyMap};
use crate::tui::pane::Pane;
use crate::tui::scene::Scene;
use crate::tui::theme::{self, bold, ink, label};

const MEASURES: [&str; 5] = ["hits", "damage", "parries", "blocks", "staggers"];

/// What a happening adds to each measure, for the hero and against it.
fn score(logged: &Logged, viewer: FighterId) -> Option<(bool, [f32; 5])> {
    let (doer, other, scores) = match logged.happening {
        Happening::Hit { by, to, health_lost, .. } => (by, to, [1.0, health_lost, 0.0, 0.0, 0.0]),
        Happening::Clash { by, to, outcome: ClashOutcome::Perfect, .. }
        | Happening::Deflected { by, to, .. } => (to, by, [0.0, 0.0, 1.0, 0.0, 0.0]),
        Happening::Clash { by, to, .. } | Happening::Blocked { by, to, .. } => {
            (to, by, [0.0, 0.0, 0.0, 1.0, 0.0])
        }
        Happening::Stagger { to, .. } => return Some((to != viewer, [0.0, 0.0, 0.0, 0.0, 1.0])),
        _ => return None,
    };
    (doer == viewer || other == viewer).then_some((doer == viewer, scores))
}

pub fn verdict(scene: Scene<'_>) -> Span<'static> {
    let (word, color) = match scene.decision().and_then(|decision| decision.winner) {
        None => ("DRAW", theme::POISE),
        Some(team) if team == scene.home_team() => ("VICTORY", theme::PLAYER),
        Some(_) => ("DEFEAT", theme::FOE),
    };
    theme::filled(format!("  {word}  "), color)
}

/// The commonest cause of the viewer's wounds, and the way to the lesson for it.
fn draw_advice(pane: &mut Pane<'_>, habit: Option<Habit>, keys: &KeyMap) {
    let key = bold(keys.name(Command::Tutorial), theme::POISE);
    let Some((habit, lesson)) = habit.and_then(|habit| Some((habit, habit.lesson()?))) else {
        return pane.centre(2, [key, label(" opens the tutorial")]);
    };
    let wounds = if habit.wounds == 1 { "wound" } else { "wounds" };
    pane.centre(0, [label(format!("{} of your {} {wounds}:", habit.count, habit.wounds))]);
    pane.centre(1, [bold(habit.lapse.summary(), theme::STEEL)]);
    pane.centre(2, [key, label(" drills it in the tutorial: "), ink(lesson.title, theme::POISE)]);
}

pub fn draw(screen: &mut Pane<'_>, scene: Scene<'_>, log: &[Logged], habit: Option<Habit>, keys: &KeyMap) {
    let (Some(decision), setup) = (scene.decision(), scene.setup()) else { return };
    let pane = &mut screen.dialog(52, 17);
    pane.centre(1, [verdict(scene)]);
    let winner = decision.winner.map(|team| format!("{} wins ", setup.teams[team.0])).unwrap_or_default();
    pane.centre(2, [label(format!("{winner}after {:.1} s, seed {}", seconds(decision.tick), scene.seed()))]);

    pane.text(
        24,
        4,
        [bold(format!("{:>6}", "you"), theme::PLAYER), bold(format!("{:>10}", "against"), theme::FOE)],
    );
    let scores: Vec<_> = log.iter().filter_map(|logged| score(logged, scene.viewer)).collect();
    for (y, (index, name)) in (5..).zip(MEASURES.iter().enumerate()) {
        let total = |is_own: bool| {
            scores.iter().filter(|(own, _)| *own == is_own).map(|(_, scores)| scores[index]).sum::<f32>()
                + 0.0
        };
        pane.text(
            12,
            y,
            [
                label(format!("{name:<12}")),
                ink(format!("{:>6.0}{:>10.0}", total(true), total(false)), theme::TEXT),
            ],
        );
    }
    pane.centre(10, consent_tracker(scene).unwrap_or_default());
    draw_advice(&mut pane.below(11), habit, keys);
    pane.centre(15, [label(keys.fill_in("{restart} again   {arenas} arenas   {previous_contact} review"))]);
}
