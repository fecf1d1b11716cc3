//! The strips under the arena: distance, meters, inputs, abilities, PvP standing, the consent tracker and the timeline.

use ratatui::text::Span;

use super::{inputs, meters, ruler, vitals, why};
use crate::basics::FighterId;
use crate::basics::units::{Real, nearest_count, progress, seconds};
use crate::bout::History;
use crate::brain::Minds;
use crate::fight::Absorption;
use crate::play::{Command, OnKey, Scene, View, spaced};
use crate::tui::keymap::KeyMap;
use crate::tui::pane::{Pane, count, length, shortened, width_of};
use crate::tui::playback::PlaybackState;
use crate::tui::theme::{self, bold, ink, label};

type Row = Vec<Span<'static>>;

pub struct Status<'a> {
    pub scene: Scene<'a>,
    pub history: &'a History,
    pub keys: &'a KeyMap,
    pub view: &'a View,
    pub playback: PlaybackState,
    /// Pressed while paused, for the next tick.
    pub queued: Vec<Command>,
    /// None where what the brains mean to do is not to be given away.
    pub minds: Option<&'a Minds>,
    pub shows_inputs: bool,
    /// For a screen that has no room for the roster.
    pub lists_foes: bool,
}

fn abilities(on_keys: &[OnKey], keys: &KeyMap, width: i32) -> Vec<Row> {
    // Names are shortened until two rows hold them all.
    let across = count(on_keys.len().div_ceil(2).max(3));
    let name_width = length(((width + 1) / across - 3).clamp(3, 16));
    let entry = |&OnKey { command, ref name, is_ready, cooldown: left }: &OnKey| {
        let state = match left {
            _ if is_ready => name.to_string(),
            0 => format!("({name})"),
            _ => format!("{:.0}s {name}", seconds(left).ceil()),
        };
        let name = format!(" {:<name_width$} ", shortened(&state, name_width));
        [
            bold(keys.name(command), theme::TEXT),
            ink(name, if is_ready { theme::PLAYER } else { theme::LABEL }),
        ]
    };
    let entries: Vec<_> = on_keys.iter().map(entry).collect();
    entries.chunks(length(across)).map(<[_]>::concat).collect()
}

fn standing(scene: Scene<'_>, keys: &KeyMap) -> Option<Row> {
    let setup = scene.setup();
    setup.entrants.iter().filter(|entrant| entrant.spec.player).nth(1)?;
    let fighter = scene.fighter(scene.viewer);
    let (policy, standing) =
        (fighter.zone.map(|zone| setup.zones[zone].policy).unwrap_or_default(), &fighter.standing);
    let consents = scene.mark_of(scene.viewer).is_some_and(|mark| standing.consents_to(mark));
    let [flag, consent] = [standing.flagged, consents].map(|is_on| if is_on { "on" } else { "off" });
    let text = keys.fill_in(&format!(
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
fn timeline(&Status { history, playback, ref queued, .. }: &Status<'_>, width: i32) -> Option<Row> {
    if playback.is_online || (!playback.is_paused && !playback.is_reviewing) {
        return None;
    }
    let state = bold(if playback.is_paused { "PAUSED" } else { "REPLAY" }, theme::POISE);
    let mut row = vec![state, ink(format!(" {}/{} ", history.tick(), history.frontier()), theme::TEXT)];
    let queued: Vec<String> = queued.iter().map(Command::to_string).collect();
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

/// The brain of the viewer's target. The first row stays while any brain is on, so that the arena doesn't jump.
fn reasons(&Status { scene, minds, playback, .. }: &Status<'_>, width: i32, most_rows: i32) -> Vec<Row> {
    let Some(minds) = minds else { return Vec::new() };
    let target = scene.fighter(scene.viewer).target;
    let Some((id, explanation)) = target.and_then(|id| Some((id, minds.explain(&scene, id)?))) else {
        return vec![Row::new(); usize::from(minds.any_on())];
    };
    let rules = if playback.is_paused { why::rules(&explanation, width, most_rows) } else { Vec::new() };
    std::iter::once(why::headline(theme::tag(scene, id), &explanation)).chain(rules).collect()
}

/// The health of the nearest enemies, if there is more than one.
fn foes(scene: Scene<'_>, width: i32) -> Option<Row> {
    const EACH: i32 = 12;
    let mut enemies: Vec<FighterId> =
        scene.setup().ids().filter(|&id| scene.is_enemy(scene.viewer, id)).collect();
    enemies.get(1)?;
    enemies.sort_by(|&a, &b| scene.distance(scene.viewer, a).total_cmp(&scene.distance(scene.viewer, b)));
    enemies.truncate(length(width / EACH));
    enemies.sort();
    let entry = |&id: &FighterId| {
        [vec![theme::tag(scene, id), label(" ")], vitals::health(scene, id, 4), vec![label("  ")]].concat()
    };
    Some(enemies.iter().flat_map(entry).collect())
}

/// What to do now, or why the last blow landed. Here it can cover no blade.
fn advice(view: &View) -> Row {
    match (&view.punish, &view.cause) {
        (Some(attack), _) => {
            vec![theme::filled(" PUNISH ", theme::ALLY), ink(format!(" {attack} lands first"), theme::ALLY)]
        }
        (_, Some(cause)) => vec![theme::filled(format!(" ✗ {cause} "), theme::POISE)],
        _ => Row::new(),
    }
}

/// Draws at the bottom of the pane, and returns the rows that it took.
pub fn draw(pane: &mut Pane<'_>, status: &Status<'_>) -> i32 {
    let (width, &Status { scene, history, keys, view, .. }) = (pane.width() - 2, status);
    // Its row and the advice's are always there, so that the arena doesn't jump.
    let ruler = view.spacing.as_ref().map(|spacing| ruler::row(scene, spacing, width)).unwrap_or_default();
    let inputs =
        status.shows_inputs.then(|| inputs::row(history.taken(), scene.viewer, history.tick(), width));
    let rows: Vec<Row> = [advice(view), ruler]
        .into_iter()
        .chain(foes(scene, width).filter(|_| status.lists_foes))
        .chain(meters::rows(scene, width))
        .chain(inputs)
        .chain(reasons(status, width, pane.height() / 3))
        .chain(abilities(&view.on_keys, keys, width))
        .chain(standing(scene, keys))
        .chain(consent_tracker(scene))
        .chain(timeline(status, width))
        .collect();
    let taken = count(rows.len());
    (pane.height() - taken..).zip(rows).for_each(|(y, row)| _ = pane.text(1, y, row));
    taken
}
