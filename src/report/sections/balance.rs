//! Win rates and damage between brains, with their intervals.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::study::{Measured, Meters, Venue};

use crate::basics::units::seconds;
use crate::content::Content;
use crate::frame::Scenery;
use crate::lab::contest::{Contest, Finish, USUAL_LIMIT, in_order};
use crate::lab::statistics::Estimate;
use crate::lab::tally::{Measure, Tally};

use crate::report::Versions;
use crate::report::film::{Film, POSES_IN_A_CELL};
use crate::report::reel::{self, Clip};
use crate::report::sheet::{
    BarScale, Concern, Face, Finding, Fold, Layout, Section, SheetCell, SheetGrid, SheetRow,
};
use crate::text::Error;

/// For each measure, the seed of the first fight that had any of it.
type Examples = BTreeMap<Measure, u64>;

/// Outside this range of wins, in percent, a fight is hardly one.
const CONTESTED_PERCENT: std::ops::RangeInclusive<f64> = 5.0..=95.0;
const MANY_TIMEOUTS_PERCENT: f64 = 10.0;

/// Of both versions, on the same seeds.
#[derive(Default)]
struct Results {
    fights: u64,
    now: Tally,
    before: Tally,
    changes: Tally,
    examples: Examples,
}

/// 400 for a duel, and a quarter of that if a planner plays it.
fn usual_fights(contest: &Contest) -> u64 {
    let whole = if contest.stand_in().is_some_and(|brain| brain.plans()) { 200 } else { 800 };
    (whole / contest.loaded.setup.entrants.len().max(2) as u64).max(10)
}

pub fn contest_of(content: &Content) -> Result<Contest, Error> {
    Contest::new(content.clone(), USUAL_LIMIT)
}

pub fn measure(venue: &Venue, meters: Meters<'_>) -> Measured {
    let contests = venue.content.try_map(contest_of)?;
    let results = Results::gather(venue, &contests, meters)?;
    let before = contests.before.as_ref().map(|contest| results.section(contest, &results.before));
    Ok(Versions { now: results.section(&contests.now, &results.now)?, before: before.transpose()? })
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

fn clip(contest: &Contest, seed: u64) -> Result<Option<Clip>, Error> {
    let (film, finish) = Film::of_contest(contest, seed, POSES_IN_A_CELL);
    let ending = match finish {
        Finish::Won(team) => format!("{} wins", contest.team(team.0)),
        Finish::Draw => "a draw".into(),
        Finish::Timeout => "time runs out".into(),
    };
    let length_s = seconds(film.frames.last().map_or(0, |frame| frame.tick));
    let film = film.captioned(format!("One of these fights, seed {seed}: {ending} after {length_s:.0} s."));
    Ok(reel::pack(&Scenery::of(&contest.loaded.setup), &[film])?.pop())
}

fn estimate(tally: &Tally, measure: &Measure) -> Estimate {
    let estimate = tally.estimate(measure);
    if measure.is_rate() { estimate.in_percent() } else { estimate }
}

fn findings(contest: &Contest, tally: &Tally) -> Vec<Finding> {
    let home = contest.team(contest.home_team().0);
    let Estimate { value, low, high } = estimate(tally, &Measure::Wins(home.clone()));
    let concern = if CONTESTED_PERCENT.contains(&value) { Concern::None } else { Concern::Doubt };
    let wins =
        Finding::new(concern, format!("Between brains, {home} wins {value:.0}% ({low:.0} to {high:.0})."));
    let timeouts = estimate(tally, &Measure::Timeouts).value;
    let stalls = (timeouts >= MANY_TIMEOUTS_PERCENT).then(|| {
        Finding::new(Concern::Fault, format!("{timeouts:.0}% of fights run out of time."))
            .at("balance/time-outs".into())
    });
    // A side that never wins has no fight to show.
    let shown = if value > 0.0 { format!("balance/{home} wins") } else { "balance/duration".into() };
    stalls.into_iter().chain([wins.at(shown)]).collect()
}

impl Results {
    fn gather(venue: &Venue, contests: &Versions<Contest>, meters: Meters<'_>) -> Result<Self, Error> {
        let fights = venue.budget.fights.unwrap_or_else(|| usual_fights(&contests.now));
        let (mut results, done) = (Self { fights, ..Self::default() }, meters("balance", fights));
        let play = |seed| {
            let measures = |contest: &Contest| contest.measures(&contest.fight(seed));
            (seed, measures(&contests.now), contests.before.as_ref().map(measures).unwrap_or_default())
        };
        let take = |(seed, now, before): (u64, BTreeMap<Measure, f64>, BTreeMap<Measure, f64>)| {
            let mut changes = now.clone();
            for (measure, value) in &before {
                *changes.entry(measure.clone()).or_default() -= value;
            }
            results.now.add(&now);
            results.before.add(&before);
            results.changes.add(&changes);
            for (measure, _) in
                now.into_iter().filter(|(measure, value)| *value > 0.0 && label(measure).is_some())
            {
                results.examples.entry(measure).or_insert(seed);
            }
            Ok::<(), Error>(())
        };
        in_order(venue.seed..=venue.seed.saturating_add(fights - 1), || done(1), play, take)?;
        Ok(results)
    }

    /// Both versions film the same seeds, so that one can be the other's ghost.
    fn section(&self, contest: &Contest, tally: &Tally) -> Result<Section, Error> {
        let seeds: BTreeSet<u64> = self.examples.values().copied().collect();
        let clips = seeds.into_par_iter().map(|seed| Ok((seed, clip(contest, seed)?)));
        let clips: BTreeMap<u64, Option<Clip>> = clips.collect::<Result<_, Error>>()?;
        let grid = |fold: Option<(&str, &str)>, is_wanted: fn(&Measure) -> bool| {
            let measures = self.changes.samples.keys().filter(|measure| is_wanted(measure));
            let ends = measures
                .clone()
                .map(|measure| estimate(tally, measure))
                .flat_map(|found| [found.value, found.high]);
            let most = ends.filter(|end| end.is_finite()).fold(1.0, f64::max);
            let row = |measure: &Measure| {
                let (head, scale) = (
                    label(measure)?,
                    if measure.is_rate() { BarScale::Percent } else { BarScale::UpTo(most) },
                );
                let face = Face::Interval { estimate: estimate(tally, measure), scale };
                let cell = SheetCell {
                    clip: self.examples.get(measure).and_then(|seed| clips.get(seed)?.clone()),
                    has_changed: Some(measure.change(self.changes.sample(measure)).excludes_zero()),
                    ..SheetCell::new(format!("balance/{head}"), head.clone(), face)
                };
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
        Ok(Section {
            heading: "Balance, with 95% intervals".into(),
            findings: findings(contest, tally),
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
                self.fights,
                contest.played_by().unwrap_or_default()
            )],
            ..Section::default()
        })
    }
}
