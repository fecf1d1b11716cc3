//! The input history: what a fighter was last told to do, with the ticks in between.

use ratatui::text::Span;

use crate::basics::FighterId;
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::bout::Cue;
use crate::fight::Intent;
use crate::melee::{Footwork, Turn};
use crate::tui::pane::width_of;
use crate::tui::theme::{self, bold, ink, label};

const MEMORY: Tick = 30 * TICKS_PER_S;

/// None for the end of a step, which is no key of its own.
fn word(intent: &Intent) -> Option<String> {
    Some(match intent {
        Intent::Move(Footwork::Stop) | Intent::Turn(Turn::Stop) => return None,
        Intent::Move(footwork) => footwork.to_string(),
        Intent::Guard(guard) => format!("guard {}", guard.map_or("off", Into::into)),
        Intent::Attack(name) | Intent::Use { ability: name, .. } => name.to_string(),
        _ => <&str>::from(intent).to_owned(),
    })
}

/// As many as fit, the newest on the right.
pub fn row(taken: &[Cue], by: FighterId, now: Tick, width: i32) -> Vec<Span<'static>> {
    let past = taken[..taken.partition_point(|cue| cue.tick < now)].iter().rev();
    let own = past
        .take_while(|cue| cue.tick + MEMORY > now)
        .filter_map(|cue| Some((cue.tick, word(&cue.input.order().filter(|order| order.by == by)?.intent)?)));
    let (mut row, mut later) = (vec![label("inputs ")], None);
    for (tick, word) in own {
        let entry = match later.replace(tick).map(|later| later - tick) {
            None => [bold(word, theme::PLAYER), label("")],
            Some(0) => [ink(word, theme::TEXT), label("+")],
            Some(gap) => [ink(word, theme::TEXT), ink(format!(" {gap} "), theme::POISE)],
        };
        if width_of(&row) + width_of(&entry) > width {
            break;
        }
        row.splice(1..1, entry);
    }
    row
}
