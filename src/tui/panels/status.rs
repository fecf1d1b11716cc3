//! The strips under the arena: distance, inputs, abilities, PvP standing, the consent tracker and the timeline.

use ratatui::text::Span;

use super::{inputs, ruler, why};
use crate::basics::units::{Real, nearest_count, progress, seconds};
use crate::fight::{Absorption, Known};
use crate::tui::afterimage::spaced;
use crate::tui::app::App;
use crate::tui::keymap::Command;
use crate::tui::pane::{Pane, count, length, shortened, width_of};
use crate::tui::scene::Scene;
use crate::tui::spacing::Spacing;
use crate::tui::theme::{self, bold, ink, label};

type Row = Vec<Span<'static>>;

fn abilities(app: &App, width: i32) -> Vec<Row> {
    let fighter = app.fight().fighter(app.viewer);
    // Names are shortened until two rows hold them all.
    let across = count(fighter.kit.abilities.len().div_ceil(2).max(3));
    let name_width = length(((width + 1) / across - 3).clamp(3, 16));
    let entry = |(command, known): (Command, &Known)| {
        let left = fighter.caster.cooldown_left(&known.name);
        let is_ready = left == 0 && fighter.combatant.energy >= known.ability.energy;
        let state = match left {
            _ if is_ready => known.name.to_string(),
            0 => format!("({})", known.name),
            _ => format!("{:.0}s {}", seconds(left).ceil(), known.name),
        };
        let name = format!(" {:<name_width$} ", shortened(&state, name_width));
        [
            bold(app.keys.name(command), theme::TEXT),
            ink(name, if is_ready { theme::PLAYER } else { theme::LABEL }),
        ]
    };
    let entries: Vec<_> = Command::abilities().zip(&fighter.kit.abilities).map(entry).collect();
    entries.chunks(length(across)).map(<[_]>::concat).collect()
}

fn standing(app: &App) -> Option<Row> {
    let (scene, setup) = (app.scene(), app.fight().setup());
    setup.entrants.iter().filter(|entrant| entrant.spec.player).nth(1)?;
    let fighter = scene.fighter(scene.viewer);
    let (policy, standing) =
        (fighter.zone.map(|zone| setup.zones[zone].policy).unwrap_or_default(), &fighter.standing);
    let consents = scene.mark_of(scene.viewer).is_some_and(|mark| standing.consents_to(mark));
    let [flag, consent] = [standing.flagged, consents].map(|is_on| if is_on { "on" } else { "off" });
    let text = app.keys.fill_in(&format!(
        "  {{flag}} flag {flag}  {{consent}} consent {consent}  renown {:.0}",
        standing.renown
    ));
    let strikes = (standing.strikes > 0).then(|| ink(format!(", strikes {}", standing.strikes), theme::FOE));
    Some([bold(policy.to_string(), theme::zone(policy)), label(text)].into_iter().chain(strikes).collect())
}

/// How each absorption was reached.
pub fn consent_tracker(scene: Scene<'_>) -> Option<Row> {
    let entry = |absorption: &Absorption| {
        [
            label(" "),
            theme::tag(scene, absorption.by),
            label("←"),
            theme::tag(scene, absorption.victim),
            ink(format!(" {}", spaced(absorption.context)), theme::MAGIC),
        ]
    };
    (!scene.absorptions().is_empty()).then(|| {
        std::iter::once(label("absorbed")).chain(scene.absorptions().iter().rev().flat_map(entry)).collect()
    })
}

/// Where in the fight's history this is, with a mark for each contact.
fn timeline(app: &App, width: i32) -> Option<Row> {
    let history = &app.session.history;
    if !app.is_paused && !app.session.is_reviewing() {
        return None;
    }
    let state = bold(if app.is_paused { "PAUSED" } else { "REPLAY" }, theme::POISE);
    let mut row = vec![state, ink(format!(" {}/{} ", history.tick(), history.frontier()), theme::TEXT)];
    let queued: Vec<String> = app.controls.waiting().map(|command| command.to_string()).collect();
    if !queued.is_empty() {
        row.push(ink(format!("next: {}", queued.join(", ")), theme::PLAYER));
        return Some(row);
    }
    let mut track = vec![ink("─", theme::FAINT); length(width - width_of(&row)).max(1)];
    let last = track.len() - 1;
    let place = |tick| nearest_count(progress(tick, history.frontier()) * last.real());
    history
        .log()
        .iter()
        .filter(|logged| logged.is_contact())
        .for_each(|logged| track[place(logged.tick)] = label("·"));
    track[place(history.tick())] = ink("●", theme::POISE);
    Some([row, track].concat())
}

/// The brain of the hero's target. The first row stays while any brain is on, so that the arena doesn't jump.
fn reasons(app: &App, width: i32, most_rows: i32) -> Vec<Row> {
    let (scene, minds) = (app.scene(), app.session.history.bout().minds());
    let target = scene.fighter(scene.viewer).target.filter(|_| app.tutorial.is_none());
    let Some((id, explanation)) = target.and_then(|id| Some((id, minds.explain(&scene, id)?))) else {
        return vec![Row::new(); usize::from(minds.any_on() && app.tutorial.is_none())];
    };
    let rules = if app.is_paused { why::rules(&explanation, width, most_rows) } else { Vec::new() };
    std::iter::once(why::headline(theme::tag(scene, id), &explanation)).chain(rules).collect()
}

/// Draws at the bottom of the pane, and returns the rows that it took.
pub fn draw(pane: &mut Pane<'_>, app: &App, spacing: Option<&Spacing>) -> i32 {
    let width = pane.width() - 2;
    // Its row is always there, so that the arena doesn't jump.
    let ruler = spacing.map(|spacing| ruler::row(app.scene(), spacing, width)).unwrap_or_default();
    let history = &app.session.history;
    let inputs = app.dummy.as_ref().map(|_| inputs::row(history.taken(), app.viewer, history.tick(), width));
    let rows: Vec<Row> = std::iter::once(ruler)
        .chain(inputs)
        .chain(reasons(app, width, pane.height() / 3))
        .chain(abilities(app, width))
        .chain(standing(app))
        .chain(consent_tracker(app.scene()))
        .chain(timeline(app, width))
        .collect();
    let taken = count(rows.len());
    (pane.height() - taken..).zip(rows).for_each(|(y, row)| _ = pane.text(1, y, row));
    taken
}
