//! Playtesters' figures as a sheet, in which each plays one of the fights that it counts.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::film::{Film, POSES_IN_A_CELL};
use super::reel::{self, Clip};
use super::sheet::{Concern, Face, Finding, Fold, Layout, Section, Sheet, SheetCell, SheetGrid, SheetRow};
use crate::frame::Scenery;
use crate::playtests::{Entry, Grid, Playtests, Version};
use crate::script::Script;
use crate::text::Error;

/// A figure plays the first fight that it counts, so few are needed. Only notes can run past this.
const MOST_FILMS: usize = 120;

fn film(playtests: &Playtests, index: usize) -> Result<Option<Clip>, Error> {
    let played = &playtests.fights[index];
    let script = Script::sealed("<a playtest>", &played.recording(&played.game.open()?)?)?;
    let who = played.sent.who();
    let film = Film::of_script(&script, POSES_IN_A_CELL).captioned(format!(
        "Fight {}, by {who}. {}",
        index + 1,
        played.sent.note
    ));
    Ok(reel::pack(&Scenery::of(&script.loaded.setup), &[film])?.pop())
}

pub(super) fn sheet(playtests: &Playtests, versions: &[Version]) -> Result<Sheet, Error> {
    let mut wanted: Vec<usize> = Vec::new();
    for example in versions.iter().flat_map(|version| &version.figures).filter_map(|figure| figure.example) {
        wanted
            .extend((wanted.len() < MOST_FILMS && !wanted.contains(&example.fight)).then_some(example.fight));
    }
    let clips = wanted.into_par_iter().map(|index| Ok((index, film(playtests, index)?)));
    let clips: BTreeMap<usize, Option<Clip>> = clips.collect::<Result<_, Error>>()?;
    let section = |version: &Version| {
        let grid = |Grid { heading, columns, rows }: Grid| {
            let row = |(head, entries): (String, Vec<Entry>)| {
                let cell = |(column, Entry { text, is_words, example }): (&String, Entry)| {
                    let name = [head.as_str(), column].join(", ").trim_end_matches(", ").to_owned();
                    let face = if is_words { Face::Words(text) } else { Face::Figure(text) };
                    SheetCell {
                        clip: example.and_then(|example| clips.get(&example.fight)?.clone()),
                        tick: example.and_then(|example| example.tick),
                        ..SheetCell::new(
                            format!("{}/{heading}/{head}/{column}", version.game.version),
                            name,
                            face,
                        )
                    }
                };
                SheetRow { cells: columns.iter().zip(entries).map(cell).collect(), head }
            };
            SheetGrid {
                fold: Some(Fold { label: heading.into(), gist: String::new(), is_open: true }),
                layout: Layout::Plain,
                rows: rows.into_iter().map(row).collect(),
                columns: std::iter::once(String::new()).chain(columns).collect(),
            }
        };
        Section {
            heading: version.title(),
            findings: version
                .findings()
                .iter()
                .map(|text| Finding::new(Concern::None, format!("{}: {text}", version.game.arena)))
                .collect(),
            grids: version.grids().into_iter().map(grid).collect(),
            ..Section::default()
        }
    };
    Ok(Sheet {
        title: "Playtests".into(),
        about: format!("{} fights. The 95% intervals count testers, and not fights.", playtests.fights.len()),
        against: None,
        sections: versions.iter().map(section).collect(),
    })
}
