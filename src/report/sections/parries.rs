//! A parry map for each attack.

use rayon::prelude::*;

use super::{Meters, Study, TunedArena, standing};
use crate::lab::trial::Take;
use crate::lab::{frames, parry_map};
use crate::melee::Move;
use crate::report::Versions;
use crate::report::film::Film;
use crate::report::sheet::{Face, Fold, Layout, Section, SheetCell, SheetGrid, SheetRow};
use crate::text::Error;

const LEGEND: &str =
    "Across is the tick of the parry, counted from the strike. An attack that no guard closes is beaten.";

pub fn measure(study: &Study, meters: Meters<'_>) -> Result<Versions<Section>, Error> {
    study.subjects.try_map(|subject| {
        let moves = frames::subjects(&subject.bench);
        let done = meters("parry-map", (moves.len() * parry_map::DISTANCES) as u64);
        let grids = moves.iter().enumerate().map(|(index, choice)| grid(subject, choice, index == 0, &done));
        Ok(Section {
            heading: "Parrying",
            grids: grids.collect::<Result<_, _>>()?,
            notes: vec![LEGEND.into()],
            ..Section::default()
        })
    })
}

fn grid(
    subject: &TunedArena,
    choice: &Move,
    is_open: bool,
    done: &(impl Fn(u64) + Sync),
) -> Result<SheetGrid, Error> {
    let (attack, mut map) = (choice.attack.name.as_str(), parry_map::unplayed(&subject.bench, choice)?);
    let rows = map.par_iter_mut().enumerate();
    let rows = rows.map(|(index, at)| row(subject, attack, index + 1, at).inspect(|_| done(1)));
    let rows = rows.collect::<Result<_, _>>()?;
    let windows = map.iter().map(parry_map::ParryRow::window);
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
    subject: &TunedArena,
    attack: &str,
    number: usize,
    at: &mut parry_map::ParryRow,
) -> Result<SheetRow, Error> {
    let metres = format!("{:.2} m", at.distance_m);
    let names: Vec<String> = (at.first..)
        .take(at.trials.len())
        .map(|tick| format!("{attack}, {metres}, parry at {tick}"))
        .collect();
    let header = subject.headers.of(&at.stage.content, at.stage.seed);
    let script = |index: usize, take: &Take| at.stage.script_under(&header, &names[index], take);
    let films = Film::of_trials(&at.stage, &mut at.trials, script);
    let shots = (at.first..).zip(&at.trials).zip(names).zip(films).map(|(((tick, trial), name), film)| {
        let cell =
            SheetCell::new(format!("parry/{attack}/{number}/{tick}"), name, Face::Timing(trial.outcome));
        (cell, Some(film.captioned(standing(trial.advantage(None)))))
    });
    let mut row = SheetRow::filmed(metres.clone(), &subject.hall, shots.collect())?;

    let perfect = row.cells.iter().zip(&at.trials).filter(|(_, trial)| trial.is_perfect());
    let middle = perfect.clone().nth(perfect.count() / 2).and_then(|(cell, _)| cell.clip.clone());
    let face = Face::Figure(format!("{} ticks, {} ms", at.window(), at.window_ms()));
    let window =
        SheetCell::new(format!("parry/{attack}/{number}"), format!("{attack}, {metres}, parry window"), face);
    row.cells.push(SheetCell { clip: middle, ..window });
    Ok(row)
}
