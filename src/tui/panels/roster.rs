//! Everyone's health, energy and poise. The hero and its target stay on top; the rest scroll.

use super::vitals;
use crate::basics::FighterId;
use crate::fight::Presence;
use crate::play::{Command, Scene};
use crate::tui::keymap::KeyMap;
use crate::tui::pane::{Pane, count, length};
use crate::tui::theme::{self, ink, label};

/// Returns the rows that it took.
pub fn draw(pane: &mut Pane<'_>, scene: Scene<'_>, keys: &KeyMap, scroll: usize) -> i32 {
    let viewer = scene.viewer;
    pane.text(0, 0, [theme::heading("FIGHTERS"), label(" health    en poise")]);
    let mut listed: Vec<FighterId> =
        scene.setup().ids().filter(|&id| scene.fighter(id).presence != Presence::Waiting).collect();
    let room = length(pane.height() - 1);
    let mut more = None;
    if listed.len() > room {
        listed.sort_by_key(|&id| {
            (id != viewer, Some(id) != scene.fighter(viewer).target, !scene.fighter(id).is_standing(), id)
        });
        let (pinned, hidden) = (2.min(room), listed.len() + 1 - room);
        listed.drain(pinned..(pinned + scroll.min(hidden)).min(listed.len()));
        listed.truncate(room.saturating_sub(1));
        more =
            Some(label(format!("{hidden} more: {}", keys.names(&[Command::RosterUp, Command::RosterDown]))));
    }
    for (y, &id) in (1..).zip(&listed) {
        let fighter = scene.fighter(id);
        let is_target = scene.fighter(viewer).target == Some(id);
        let name = ink(
            scene.setup().name_of(id).to_string(),
            if fighter.is_standing() { theme::TEXT } else { theme::FAINT },
        );
        pane.part(0, y, 8, 1).text(
            0,
            0,
            [theme::tag(scene, id), label(if is_target { "▸" } else { " " }), name],
        );
        match fighter.presence {
            Presence::Here => {
                let bars =
                    [vitals::health(scene, id, 5), vitals::energy(scene, id, 3), vitals::poise(scene, id, 4)];
                pane.text(9, y, bars.join(&label(" ")))
            }
            Presence::Banished => pane.text(10, y, [ink("banished", theme::MAGIC)]),
            Presence::Absorbed { .. } => pane.text(10, y, [label("absorbed")]),
            Presence::Dead { .. } | Presence::Waiting => pane.text(
                10,
                y,
                [label(if scene.respawn_tick(id).is_some() { "respawning" } else { "down" })],
            ),
        };
    }
    let rows = 1 + count(listed.len());
    pane.right(rows, more.clone());
    rows + i32::from(more.is_some())
}
