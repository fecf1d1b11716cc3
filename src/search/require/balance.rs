//! The fights between brains that `require balance` lines share.

use rayon::prelude::*;

use super::requirement::{Requirement, Selection, Tool, picks};
use super::row::{MeasuredRow, Measurement, Replay, Sampled};
use crate::basics::dice::Dice;
use crate::basics::units::TICKS_PER_S;
use crate::basics::{Name, fold};
use crate::content::Content;
use crate::fight::{Comparison, Means};
use crate::lab::Cell;
use crate::lab::contest::{Contest, Finish};
use crate::lab::ledger::HarmSource;
use crate::lab::tally::{Measure, Tally};
use crate::search::Progress;
use crate::text::{Error, Span};

const LIMIT_S: u32 = 180;

pub(super) struct BalanceRun {
    contest: Contest,
    tally: Tally,
    first_seed: u64,
    pub fights: u32,
    /// The first seed on which the hero's team didn't win, and the first on which it did.
    examples: [Option<u64>; 2],
}

impl BalanceRun {
    pub fn new(arena: &Content, seed: u64, counted: Option<&Span>) -> Result<Self, Error> {
        let (mut contest, first_seed) =
            (Contest::new(arena.clone(), LIMIT_S * TICKS_PER_S)?, Dice::new(seed).first_seed());
        counted.map_or(Ok(()), |event| contest.count(event))?;
        Ok(Self { contest, tally: Tally::default(), first_seed, fights: 0, examples: [None; 2] })
    }

    pub fn fight(&mut self, fights: u32, progress: Progress<'_>) {
        let wanted = (self.fights..self.fights + fights)
            .into_par_iter()
            .with_max_len(8)
            .filter(|_| !progress.is_stopped());
        let outcomes: Vec<_> =
            wanted.map(|index| self.contest.fight(self.first_seed + u64::from(index))).collect();
        for outcome in outcomes {
            self.tally.add(&self.contest.measures(&outcome));
            let is_won = outcome.finish == Finish::Won(self.contest.home_team());
            self.examples[usize::from(is_won)].get_or_insert(outcome.seed);
        }
        self.fights += fights;
    }

    pub fn recording(&self, is_won: bool) -> String {
        self.contest.recording(self.examples[usize::from(is_won)].unwrap_or(self.first_seed))
    }

    /// Those that any fight had, and those that the line asks for by name. An attack that never
    /// landed did no damage, and must not be left out while the others pass the line.
    fn measures(&self, teams: &[String], things: &[String]) -> Vec<Measure> {
        let mut measures: Vec<Measure> = self.tally.samples.keys().cloned().collect();
        let setup = &self.contest.loaded.setup;
        let is_means = |thing: &&String| {
            let name = Name::new(thing);
            setup.rules.melee.attacks.contains_key(&name)
                || setup.rules.abilities.contains_key(&name)
                || Means::WITHOUT_A_SWING.contains(&thing.as_str())
        };
        for team in setup.teams.iter().filter(|team| teams.iter().any(|picked| team.is(picked))) {
            let harms =
                things.iter().filter(is_means).map(|thing| HarmSource::Blow(Means::Attack(Name::new(thing))));
            for measure in harms
                .map(|harm| Measure::Damage(team.to_string(), harm))
                .chain([Measure::FriendlyFire(team.to_string())])
            {
                let folded = |measure: &Measure| measure.labels().map(|cell| fold(&cell.to_string()));
                if measures.iter().all(|known| folded(known) != folded(&measure)) {
                    measures.push(measure);
                }
            }
        }
        measures
    }

    /// A row for each measure that a test names. Without a team, a team's measure is the hero's.
    pub fn rows(&self, requirement: &Requirement) -> Vec<MeasuredRow> {
        let Selection { owners, things, .. } = &requirement.selection;
        let home = [fold(&self.contest.team(self.contest.home_team().0))];
        let owners = if owners.is_empty() { &home[..] } else { owners };
        let has =
            |list: &[String], cell: &Cell| *cell == Cell::Empty || picks(list, &fold(&cell.to_string()));
        let row = |test: &Comparison, measure: &Measure| {
            let ([name, team, means], [brain, rule]) = (measure.labels(), measure.rule_labels());
            let is_picked = name
                == Cell::text(if requirement.tool == Tool::Count { "count" } else { test.field })
                && has(owners, &team)
                && has(things, &means)
                && has(things, &rule);
            let sample = Sampled {
                sample: self.tally.sample(measure),
                is_percent: measure.is_rate(),
                fights: self.fights,
                z: 0.0,
            };
            let label: Vec<String> = [team, means, brain, rule]
                .iter()
                .map(Cell::to_string)
                .filter(|part| !part.is_empty())
                .collect();
            let value = measure.cell(self.tally.estimate(measure).value).to_value();
            is_picked.then(|| MeasuredRow {
                label: label.join(" "),
                figures: vec![Measurement { test: test.clone(), value, sample: Some(sample) }],
                scene: Replay::Balance {
                    run: requirement.run_key(),
                    is_won: test.range().is_none_or(|range| sample.estimate().value > *range.start()),
                },
            })
        };
        let measures = self.measures(owners, things);
        let of_test = |test| measures.iter().filter_map(|measure| row(test, measure)).collect();
        let rows: Vec<Vec<MeasuredRow>> = requirement.tests.iter().map(of_test).collect();
        // A test or a name with no measure must fail, and not leave the others to pass the line.
        let is_measured = |thing: &String| {
            measures.iter().any(|measure| {
                [&measure.labels()[2], &measure.rule_labels()[1]]
                    .iter()
                    .any(|cell| fold(&cell.to_string()) == *thing)
            })
        };
        if rows.iter().any(Vec::is_empty) || !things.iter().all(is_measured) {
            Vec::new()
        } else {
            rows.concat()
        }
    }
}
