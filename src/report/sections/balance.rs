//! Win rates and damage between brains, with their intervals.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{Meters, Study, TunedArena};
use crate::basics::units::{TICKS_PER_S, Tick, seconds};
use crate::content::Content;
use crate::frame::Scenery;
use crate::lab::contest::{Contest, Finish, in_order};
use crate::lab::statistics::Estimate;
use crate::lab::tally::{Measure, Tally};
use crate::report::Versions;
use crate::report::film::Film;
use crate::report::reel::{self, Clip};
use crate::report::sheet::{BarScale, Face, Fold, Layout, Section, SheetCell, SheetGrid, SheetRow};
use crate::text::Error;

const LIMIT: Tick = 180 * TICKS_PER_S;

/// For each measure, the seed of the first fight that had any of it.
type Examples = BTreeMap<Measure, u64>;

struct Results {
    contest: Contest,
    tally: Tally,
    examples: Examples,
}

/// 400 for a duel, and a quarter of that if a planner plays it.
pub fn usual_fights(contest: &Contest) -> u64 {
    let whole = if contest.stand_in().is_some_and(|brain| brain.plans()) { 200 } else { 800 };
    (whole / contest.loaded.setup.entrants.len().max(2) as u64).max(10)
}

pub fn contest_of(content: &Content) -> Result<Contest, Error> {
    Contest::new(content.clone(), LIMIT)
}

pub fn measure(study: &Study, meters: Meters<'_>) -> Result<Versions<Section>, Error> {
    let results = study.subjects.try_map(|subject| Results::gather(study, subject, meters))?;
    // A ghost has to be of the same seed.
    results.try_map(|own| own.section(study, &results.now.examples))
}

fn label(measure: &Measure) -> Option<String> {
    Some(match measure {
        Measure::Wins(team) => format!("{team} wins"),
        Measure::Draws => "draws".into(),
        Measure::Timeouts => "time-outs".into(),
        Measure::Duration => "duration".into(),
        Measure::Staggered(team) => format!("{team} staggered"),
        Measure::Damage(team, means) => format!("{team}'s {means}"),
        Measure::FriendlyFire(team) => format!("{team}'s friendly fire"),
        Measure::Fired(_) | Measure::Count(_) => return None,
    })
}

impl Results {
    fn gather(study: &Study, subject: &TunedArena, meters: Meters<'_>) -> Result<Self, Error> {
        let (contest, done) = (contest_of(&subject.content)?, meters("balance", study.fights));
        let (mut tally, mut examples) = (Tally::default(), Examples::new());
        let seeds = study.seed..=study.seed.saturating_add(study.fights.saturating_sub(1));
        let take = |(seed, measures): (u64, BTreeMap<Measure, f64>)| {
            tally.add(&measures);
            for (measure, _) in
                measures.into_iter().filter(|(measure, value)| *value > 0.0 && label(measure).is_some())
            {
                examples.entry(measure).or_insert(seed);
            }
            Ok::<(), Error>(())
        };
        in_order(seeds, || done(1), |seed| (seed, contest.measures(&contest.fight(seed))), take)?;
        Ok(Self { contest, tally, examples })
    }

    fn clip(&self, seed: u64) -> Result<Option<Clip>, Error> {
        let (film, finish) = Film::of_contest(&self.contest, seed);
        let ending = match finish {
            Finish::Won(team) => format!("{} wins", self.contest.team(team.0)),
            Finish::Draw => "a draw".into(),
            Finish::Timeout => "time runs out".into(),
        };
        let length_s = seconds(film.frames.last().map_or(0, |frame| frame.tick));
        let film =
            film.captioned(format!("One of these fights, seed {seed}: {ending} after {length_s:.0} s."));
        Ok(reel::pack(&Scenery::of(&self.contest.loaded.setup), &[film])?.pop())
    }

    fn estimate(&self, measure: &Measure) -> Estimate {
        let estimate = self.tally.estimate(measure);
        if measure.is_rate() { estimate.in_percent() } else { estimate }
    }

    fn section(&self, study: &Study, examples: &Examples) -> Result<Section, Error> {
        let seeds: BTreeSet<u64> = examples.values().copied().collect();
        let clips = seeds.into_par_iter().map(|seed| Ok((seed, self.clip(seed)?)));
        let clips: BTreeMap<u64, Option<Clip>> = clips.collect::<Result<_, Error>>()?;
        let grid = |fold: Option<(&str, &str)>, is_wanted: fn(&Measure) -> bool| {
            let measures = self.tally.samples.keys().filter(|measure| is_wanted(measure));
            let ends = measures
                .clone()
                .map(|measure| self.estimate(measure))
                .flat_map(|found| [found.value, found.high]);
            let most = ends.filter(|end| end.is_finite()).fold(1.0, f64::max);
            let row = |measure: &Measure| {
                let (head, scale) = (
                    label(measure)?,
                    if measure.is_rate() { BarScale::Percent } else { BarScale::UpTo(most) },
                );
                let face = Face::Interval { estimate: self.estimate(measure), scale };
                let clip = examples.get(measure).and_then(|seed| clips.get(seed)?.clone());
                let cell =
                    SheetCell { clip, ..SheetCell::new(format!("balance/{head}"), head.clone(), face) };
                Some(SheetRow { head, cells: vec![cell] })
            };
            let fold =
                fold.map(|(label, gist)| Fold { label: label.into(), gist: gist.into(), is_open: false });
            SheetGrid {
                fold,
                layout: Layout::Plot,
                columns: Vec::new(),
                rows: measures.filter_map(row).collect(),
            }
        };
        let home = self.contest.team(self.contest.home_team().0);
        let Estimate { value, low, high } = self.estimate(&Measure::Wins(home.clone()));
        Ok(Section {
            heading: "Balance, with 95% intervals".into(),
            finding: Some(format!("Between brains, {home} wins {value:.0}% ({low:.0} to {high:.0}).")),
            grids: vec![
                grid(None, Measure::is_rate),
                grid(Some(("time", "in seconds a fight")), |measure| {
                    matches!(measure, Measure::Duration | Measure::Staggered(_))
                }),
                grid(Some(("damage", "a fight, by attack")), |measure| {
                    matches!(measure, Measure::Damage(..) | Measure::FriendlyFire(_))
                }),
            ],
            notes: vec![format!(
                "Of {} fights. {} A row plays the first fight that counts toward it.",
                study.fights, study.played_by
            )],
            ..Section::default()
        })
    }
}
