//! What each of the hero's options is worth.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::listed;
use super::study::{Measured, Meters, Venue};
use crate::frame::Scenery;
use crate::report::film::{Film, POSES_IN_A_SKETCH};
use crate::report::sheet::{
    BarScale, Concern, Face, Finding, Layout, Section, SheetCell, SheetGrid, SheetRow,
};
use crate::search::Progress;
use crate::search::wins::Wins;
use crate::search::worth::{Appraisal, Verdict, Worth};
use crate::text::Error;

const HEADING: &str = "What each option is worth";

pub fn measure(venue: &Venue, meters: Meters<'_>) -> Measured {
    venue.content.try_map(|content| {
        let done = meters("worth", Worth::usual_fights(content)?);
        match Worth::find(content, venue.seed, Progress { done: &done, stop: &AtomicBool::new(false) }) {
            Ok(worth) => section(&worth),
            // A game may have no planner, and the rest of its report still holds.
            Err(error) => Ok(Section {
                heading: HEADING.into(),
                notes: vec![error.message().into()],
                ..Section::default()
            }),
        }
    })
}

fn section(worth: &Worth) -> Result<Section, Error> {
    let ranked = worth.ranked();
    let finding = |(verdict, concern, words): (Verdict, Concern, &str)| {
        let names: Vec<&str> = ranked
            .iter()
            .filter(|own| worth.verdict(own) == verdict)
            .map(|own| own.choice.name.as_str())
            .collect();
        let address = format!("worth/{}/only", names.first()?);
        Some(Finding::new(concern, format!("{words} {}.", listed(&names))).at(address))
    };
    let verdicts = [
        (Verdict::Dominant, Concern::Fault, "The planner needs little but"),
        (Verdict::Unused, Concern::Doubt, "The planner has no use for"),
        (Verdict::Useful, Concern::None, "The planner wins less without"),
    ];
    Ok(Section {
        heading: HEADING.into(),
        findings: verdicts.into_iter().filter_map(finding).collect(),
        grids: vec![SheetGrid {
            layout: Layout::Plot,
            columns: ["option", "wins without it", "wins with only it", "verdict"].map(String::from).into(),
            rows: ranked.par_iter().map(|own| row(worth, own)).collect::<Result<_, _>>()?,
            ..SheetGrid::default()
        }],
        notes: vec![worth.table().notes.join(" ").replace('`', "")],
        ..Section::default()
    })
}

fn row(worth: &Worth, own: &Appraisal) -> Result<SheetRow, Error> {
    let name = &own.choice.name;
    let shot = |(key, wins): (&str, &Wins)| {
        let film = Film::of_contest(&wins.contest, wins.first_seed, POSES_IN_A_SKETCH).0;
        let face = Face::Interval { estimate: wins.percent(), scale: BarScale::Percent };
        let cell = SheetCell::new(format!("worth/{name}/{key}"), format!("wins, {key} {name}"), face);
        (cell, Some(film.captioned(format!("The first of {} fights.", wins.count()))))
    };
    let verdict = Face::Gloss(format!("{}, {:.0}% of uses", worth.verdict(own), worth.use_percent(own)));
    let shots = [("without", &own.without), ("only", &own.only)].map(shot).into_iter();
    let shots = shots.chain([(SheetCell::new(format!("worth/{name}"), name.to_string(), verdict), None)]);
    SheetRow::filmed(name.to_string(), &Scenery::of(&own.only.contest.loaded.setup), shots.collect())
}
