//! Everyone's health, energy and poise. The hero and its target stay on top; the rest scroll.

use ratatui::text::Span;

use crate::basics::FighterId;
use crate::fight::{Fight, Presence};
use crate::resolution::Stat;
use crate::tui::app::App;
use crate::tui::keymap::Command;
use crate::tui::pane::{Pane, count, length};
use crate::tui::theme::{self, ink, label};

/// Health, energy and poise, at these widths.
pub fn bars(fight: &Fight, id: FighterId, widths: [usize; 3]) -> Vec<Span<'static>> {
    let combatant = &fight.fighter(id).combatant;
    let share = |value: f32, stat| value / combatant.stats[stat].max(f32::EPSILON);
    let poise = if combatant.poise.is_staggered() { 0.0 } else { share(combatant.poise.value, Stat::Poise) };
    let bars = [
        theme::bar(share(combatant.health, Stat::Health), widths[0], theme::fighter(fight, id)),
        theme::bar(share(combatant.energy, Stat::Energy), widths[1], theme::ENERGY),
        theme::bar(poise, widths[2], if poise < 0.995 { theme::POISE } else { theme::LABEL }),
    ];
    bars.map(Vec::from).join(&label(" "))
}

/// Returns the rows that it took.
pub fn draw(pane: &mut Pane<'_>, app: &App) -> i32 {
    let (fight, hero) = (app.fight(), app.fight().setup().hero());
    pane.text(0, 0, [theme::heading("FIGHTERS"), label("  health en. poise")]);
    let mut listed: Vec<FighterId> =
        fight.setup().ids().filter(|&id| fight.fighter(id).presence != Presence::Waiting).collect();
    let room = length(pane.height() - 1);
    let mut more = None;
    if listed.len() > room {
        listed.sort_by_key(|&id| {
            (id != hero, Some(id) != fight.fighter(hero).target, !fight.fighter(id).is_standing(), id)
        });
        let (pinned, hidden) = (2.min(room), listed.len() + 1 - room);
        listed.drain(pinned..(pinned + app.roster_scroll.min(hidden)).min(listed.len()));
        listed.truncate(room.saturating_sub(1));
        more = Some(label(format!(
            "{hidden} more: {}",
            app.keys.names(&[Command::RosterUp, Command::RosterDown])
        )));
    }
    for (y, &id) in (1..).zip(&listed) {
        let fighter = fight.fighter(id);
        let is_target = fight.fighter(hero).target == Some(id);
        let name = ink(
            fight.setup().name_of(id).to_string(),
            if fighter.is_standing() { theme::TEXT } else { theme::FAINT },
        );
        pane.part(0, y, 9, 1).text(
            0,
            0,
            [theme::tag(fight, id), label(if is_target { "▸" } else { " " }), name],
        );
        let state = fighter.combatant.poise.state;
        match fighter.presence {
            Presence::Here => pane.text(
                10,
                y,
                bars(fight, id, [6, 3, 5])
                    .into_iter()
                    .chain(fighter.combatant.poise.is_staggered().then(|| ink(state.symbol(), theme::POISE))),
            ),
            Presence::Banished => pane.text(10, y, [ink("banished", theme::MAGIC)]),
            Presence::Absorbed { .. } => pane.text(10, y, [label("absorbed")]),
            Presence::Dead { .. } | Presence::Waiting => pane.text(
                10,
                y,
                [label(if fight.respawn_tick(id).is_some() { "respawning" } else { "down" })],
            ),
        };
    }
    let rows = 1 + count(listed.len());
    pane.right(rows, more.clone());
    rows + i32::from(more.is_some())
}
