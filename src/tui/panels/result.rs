//! The result card.

use ratatui::text::Span;

use super::status::consent_tracker;
use crate::play::{Card, Command, Scene, Words};
use crate::tui::keymap::KeyMap;
use crate::tui::pane::Pane;
use crate::tui::playback::PlaybackState;
use crate::tui::theme::{self, bold, ink, label};

pub fn badge(scene: Scene<'_>, verdict: &Words) -> Span<'static> {
    theme::filled(format!("  {}  ", verdict.text), theme::color_of(scene, verdict.role))
}

/// The commonest cause of the viewer's wounds, and the way to the lesson for it.
fn draw_advice(pane: &mut Pane<'_>, card: &Card, keys: &KeyMap) {
    let key = bold(keys.name(Command::Tutorial), theme::POISE);
    let Some(fault) = &card.fault else { return pane.centre(2, [key, label(" opens the tutorial")]) };
    pane.centre(0, [label(format!("{}:", fault.share))]);
    pane.centre(1, [bold(fault.cause, theme::STEEL)]);
    pane.centre(2, [key, label(" drills it in the tutorial: "), ink(fault.lesson, theme::POISE)]);
}

/// A harder opponent after a win, and after a loss an easier one or slow motion.
fn next_steps(card: &Card, keys: &KeyMap, playback: PlaybackState) -> Vec<Span<'static>> {
    let offer = |command, text: String| {
        [bold(keys.name(command), theme::PLAYER), ink(format!(" {text}   "), theme::TEXT)]
    };
    let way = if card.is_won { "next" } else { "easier" };
    let grade = card.next_grade.iter().map(|grade| offer(Command::NextTarget, format!("{way}: {grade}")));
    let slower = (!card.is_won && playback.is_live).then(|| offer(Command::Slower, "again, slower".into()));
    grade.chain(slower).flatten().collect()
}

pub fn draw(screen: &mut Pane<'_>, scene: Scene<'_>, card: &Card, keys: &KeyMap, playback: PlaybackState) {
    let pane = &mut screen.dialog(52, 18);
    pane.centre(1, [badge(scene, &card.verdict)]);
    pane.centre(2, [label(&card.summary)]);
    pane.text(
        24,
        4,
        [bold(format!("{:>6}", "you"), theme::PLAYER), bold(format!("{:>10}", "against"), theme::FOE)],
    );
    for (y, score) in (5..).zip(&card.scores) {
        let figures = ink(format!("{:>6.0}{:>10.0}", score.own, score.against), theme::TEXT);
        pane.text(12, y, [label(format!("{:<12}", score.name)), figures]);
    }
    pane.centre(10, consent_tracker(scene).unwrap_or_default());
    if playback.is_online {
        pane.centre(12, card.fault.iter().map(|fault| label(format!("{}:", fault.share))));
        pane.centre(13, card.fault.iter().map(|fault| bold(fault.cause, theme::STEEL)));
        return pane.centre(16, playback.can_rematch.then(|| label(keys.fill_in("{restart} rematch"))));
    }
    draw_advice(&mut pane.below(11), card, keys);
    pane.centre(15, next_steps(card, keys, playback));
    pane.centre(16, [label(keys.fill_in("{restart} again   {arenas} arenas   {previous_contact} review"))]);
}
