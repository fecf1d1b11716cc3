//! The strips under the arena: abilities, PvP standing, the consent tracker and the timeline.

use ratatui::text::Span;

use crate::basics::units::{Real, nearest_count, progress, seconds};
use crate::fight::Fight;
use crate::tui::afterimage::spaced;
use crate::tui::app::App;
use crate::tui::keymap::Command;
use crate::tui::pane::{Pane, count, length, width_of};
use crate::tui::theme::{self, bold, ink, label};

type Row = Vec<Span<'static>>;

fn abilities(app: &App, width: i32) -> Vec<Row> {
    let fighter = app.fight().fighter(app.fight().setup().hero());
    let mut rows: Vec<Row> = Vec::new();
    for (command, known) in Command::abilities().zip(&fighter.kit.abilities) {
        let left = fighter.caster.cooldown_left(&known.name);
        let is_ready = left == 0 && fighter.combatant.energy >= known.ability.energy;
        // Every state is the same width, so that the rows don't shift.
        let state = if left > 0 {
            format!("{:.0}s", seconds(left).ceil().min(9.0))
        } else if is_ready {
            String::new()
        } else {
            "en".into()
        };
        let entry = [
            bold(app.keys.name(command), theme::TEXT),
            ink(format!(" {}", known.name), if is_ready { theme::PLAYER } else { theme::FAINT }),
            label(format!(" {state:<3}")),
        ];
        match rows.last_mut().filter(|row| width_of(row) + width_of(&entry) <= width + 1) {
            Some(row) => row.extend(entry),
            None => rows.push(entry.to_vec()),
        }
    }
    rows
}

fn standing(app: &App) -> Option<Row> {
    let (fight, setup) = (app.fight(), app.fight().setup());
    setup.entrants.iter().filter(|entrant| entrant.spec.player).nth(1)?;
    let fighter = fight.fighter(setup.hero());
    let (policy, standing) =
        (fighter.zone.map(|zone| setup.zones[zone].policy).unwrap_or_default(), &fighter.standing);
    let text = app.keys.fill_in(&format!(
        " {{flag}} flag {}, {{consent}} consent; renown {:.0}",
        if standing.flagged { "on" } else { "off" },
        standing.renown
    ));
    let strikes = (standing.strikes > 0).then(|| ink(format!(", strikes {}", standing.strikes), theme::FOE));
    Some([bold(policy.to_string(), theme::zone(policy)), label(text)].into_iter().chain(strikes).collect())
}

/// How each absorption was reached.
pub fn consent_tracker(fight: &Fight) -> Option<Row> {
    let entry = |absorption: &crate::fight::Absorption| {
        [
            label(" "),
            theme::tag(fight, absorption.by),
            label("←"),
            theme::tag(fight, absorption.victim),
            ink(format!(" {}", spaced(absorption.context)), theme::MAGIC),
        ]
    };
    (!fight.absorptions().is_empty()).then(|| {
        std::iter::once(label("absorbed")).chain(fight.absorptions().iter().rev().flat_map(entry)).collect()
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

/// Draws at the bottom of the pane, and returns the rows that it took.
pub fn draw(pane: &mut Pane<'_>, app: &App) -> i32 {
    let width = pane.width() - 2;
    let rows: Vec<Row> = abilities(app, width)
        .into_iter()
        .chain(standing(app))
        .chain(consent_tracker(app.fight()))
        .chain(timeline(app, width))
        .collect();
    let taken = count(rows.len());
    (pane.height() - taken..).zip(rows).for_each(|(y, row)| _ = pane.text(1, y, row));
    taken
}
