//! A fighter's health, energy and poise.

use ratatui::text::Span;

use crate::basics::FighterId;
use crate::play::Scene;
use crate::resolution::Stat;
use crate::tui::theme::{self, bold, ink, label};

type Row = Vec<Span<'static>>;

/// The number is rounded up, so that nobody fights on at 0.
pub fn health(scene: Scene<'_>, id: FighterId, width: usize) -> Row {
    let (combatant, color) = (&scene.fighter(id).combatant, theme::fighter(scene, id));
    let points = combatant.health.max(0.0).ceil();
    let number = match points {
        ..1000.0 => format!("{points:>3.0} "),
        _ => format!("{:>2.0}k ", (points / 1000.0).floor()),
    };
    let share = combatant.health / combatant.stats[Stat::Health].max(f32::EPSILON);
    std::iter::once(bold(number, color)).chain(theme::bar(share, width, color)).collect()
}

pub fn energy(scene: Scene<'_>, id: FighterId, width: usize) -> Row {
    let combatant = &scene.fighter(id).combatant;
    theme::bar(combatant.energy / combatant.stats[Stat::Energy].max(f32::EPSILON), width, theme::ENERGY)
        .into()
}

pub fn poise(scene: Scene<'_>, id: FighterId, width: usize) -> Row {
    let combatant = &scene.fighter(id).combatant;
    if combatant.poise.is_staggered() {
        return vec![ink(format!("{:^width$}", combatant.poise.state.symbol()), theme::POISE)];
    }
    let share = combatant.poise.value / combatant.stats[Stat::Poise].max(f32::EPSILON);
    theme::bar(share, width, if share < 0.995 { theme::POISE } else { theme::LABEL }).into()
}

/// All three with their names, for a screen that has no roster.
pub fn labelled(scene: Scene<'_>, id: FighterId) -> Row {
    [
        vec![theme::tag(scene, id), label(" health ")],
        health(scene, id, 7),
        vec![label(" en ")],
        energy(scene, id, 3),
        vec![label(" poise ")],
        poise(scene, id, 3),
    ]
    .concat()
}
