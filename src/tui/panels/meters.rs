//! A fighter's meters, in one row.

use ratatui::text::Span;

use crate::basics::FighterId;
use crate::basics::units::nearest_count;
use crate::fight::{Meter, Shown};
use crate::play::Scene;
use crate::tui::pane::{count, length, shortened};
use crate::tui::theme::{self, bold, ink, label};

/// More than this many are a number.
const MOST_PIPS: usize = 10;

fn shown(scene: Scene<'_>, id: FighterId) -> Vec<&Meter> {
    scene.fight.fighter(id).meters.iter().filter(|meter| meter.spec.shown != Shown::Hidden).collect()
}

fn gauge(meter: &Meter, room: usize) -> Vec<Span<'static>> {
    let (whole, most) = (nearest_count(meter.value.floor()), nearest_count(meter.spec.max.ceil()));
    match meter.spec.shown {
        Shown::Pips if most <= MOST_PIPS.min(room) => {
            vec![bold("●".repeat(whole), theme::POISE), label("○".repeat(most - whole))]
        }
        Shown::Pips => vec![bold(whole.to_string(), theme::POISE)],
        Shown::Bar | Shown::Hidden if meter.share() >= 1.0 => vec![bold("█".repeat(room), theme::FOE)],
        Shown::Bar | Shown::Hidden => theme::bar(meter.share(), room, theme::POISE).into(),
    }
}

/// Rows for the viewer and its target, of those that have a meter to show.
pub fn rows(scene: Scene<'_>, width: i32) -> Vec<Vec<Span<'static>>> {
    const ACROSS: usize = 3;
    let mut rows = Vec::new();
    for id in [Some(scene.viewer), scene.mark_of(scene.viewer)].into_iter().flatten() {
        for meters in shown(scene, id).chunks(ACROSS).take(3) {
            let room = length((width - 2) / count(meters.len()) - 3);
            let entry = |meter: &&Meter| {
                let name = shortened(meter.name.as_str(), room / 2);
                let gauge = gauge(meter, (room - room.min(name.chars().count())).min(20));
                [vec![ink(format!(" {name} "), theme::TEXT)], gauge, vec![label(" ")]].concat()
            };
            rows.push(std::iter::once(theme::tag(scene, id)).chain(meters.iter().flat_map(entry)).collect());
        }
    }
    rows
}
