//! A parry map for each attack.

use rayon::prelude::*;

use super::standing;
use super::study::{Attacker, Measured, Meters};
use crate::bout::Cue;
use crate::lab::Subject;
use crate::lab::parry_map::{self, ParryRow};
use crate::report::Versions;
use crate::report::film::Film;
use crate::report::sheet::{Face, Fold, Layout, Section, SheetCell, SheetGrid, SheetRow};
use crate::text::Error;

const LEGEND: &str =
    "Across is the tick of the parry, counted from the strike. An attack that no guard closes is beaten.";

pub fn measure(attacker: &Versions<Attacker>, meters: Meters<'_>) -> Measured {
    attacker.try_map(|subject| {
        let moves = &subject.new_attacks;
        let done = meters("parry-map", (moves.len() * parry_map::DISTANCES) as u64);
        let grids = moves.iter().enumerate().map(|(index, choice)| grid(subject, choice, index == 0, &done));
        Ok(Section {
            heading: "Parrying".into(),
            grids: grids.collect::<Result<_, _>>()?,
            notes: subject.note_on_repeats().into_iter().chain([LEGEND.into()]).collect(),
            ..Section::default()
        })
    })
}

fn grid(
    subject: &Attacker,
    choice: &Subject,
    is_open: bool,
    done: &(impl Fn(u64) + Sync),
) -> Result<SheetGrid, Error> {
    let (attack, plan) = (choice.choice.attack.name.as_str(), parry_map::plan(choice));
    let rows = plan
        .par_iter()
        .enumerate()
        .map(|(index, at)| row(subject, attack, index + 1, at).inspect(|_| done(1)));
    let (map, rows): (Vec<ParryRow>, _) = rows.collect::<Result<Vec<_>, _>>()?.into_iter().unzip();
    let windows = map.iter().map(ParryRow::window);
    let gist = match (windows.clone().min().unwrap_or(0), windows.max().unwrap_or(0)) {
        (_, 0) => "never perfect".into(),
        (least, most) if least == most => format!("perfect for {most} ticks"),
        (least, most) => format!("perfect for {least} to {most} ticks"),
    };
    let ticks = map.iter().take(1).flat_map(|row| (row.first..).take(row.trials.len()));
    let ticks = ticks.map(|tick| if tick % 5 == 0 { tick.to_string() } else { String::new() });
    Ok(SheetGrid {
        fold: Some(Fold { label: attack.into(), gist, is_open }),
        layout: Layout::Map,
        columns: std::iter::once("tick".into()).chain(ticks).chain(["perfect for".into()]).collect(),
        rows,
    })
}

/// Plays and films a row. It is known by its number, since an overlay may move the distances.
fn row(
    subject: &Attacker,
    attack: &str,
    number: usize,
    at: &ParryRow<Vec<Cue>>,
) -> Result<(ParryRow, SheetRow), Error> {
    let metres = format!("{:.2} m", at.distance_m);
    let names: Vec<String> = (at.first..)
        .take(at.trials.len())
        .map(|tick| format!("{attack}, {metres}, parry at {tick}"))
        .collect();
    let (trials, films): (Vec<_>, Vec<_>) =
        Film::of_trials(&at.stage, &at.trials, &names)?.into_iter().unzip();
    let at = at.played(trials);
    let shots = (at.first..).zip(&at.trials).zip(names).zip(films).map(|(((tick, trial), name), film)| {
        let cell =
            SheetCell::new(format!("parry/{attack}/{number}/{tick}"), name, Face::Timing(trial.outcome));
        (cell, Some(film.captioned(standing(trial.advantage(None)))))
    });
    let mut row = SheetRow::filmed(metres.clone(), &subject.hall, shots.collect())?;

    let perfect = row.cells.iter().zip(&at.trials).filter(|(_, trial)| trial.is_perfect());
    let middle = perfect.clone().nth(perfect.count() / 2).and_then(|(cell, _)| cell.clip.clone());
    let from = at.window_opens().map(|tick| format!(" from {tick}")).unwrap_or_default();
    let face = Face::Figure(format!("{} ticks{from}, {} ms", at.window(), at.window_ms()));
    let window =
        SheetCell::new(format!("parry/{attack}/{number}"), format!("{attack}, {metres}, parry window"), face);
    row.cells.push(SheetCell { clip: middle, ..window });
    Ok((at, row))
}
