//! Runs the tool that a requirement names. Lines share their work, so nothing is measured twice.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use rayon::prelude::*;

use super::balance::BalanceRun;
use super::requirement::{Quantifier, Requirement, RunKey, Selection, Tool, picks};
use super::row::{Call, HuntKey, MeasuredRow, Replay, Sampled};
use super::verdict::Verdict;
use crate::basics::fold;
use crate::content::Content;
use crate::lab::card::Card;
use crate::lab::matrix::{self, Matchup};
use crate::lab::statistics::z_for;
use crate::lab::usage::Usage;
use crate::lab::{Bench, Cell, Lineup, Subject, parry_map, strings};
use crate::melee::{Pick, Side};
use crate::search::Progress;
use crate::search::exploit::{self, Brief, Hunt};
use crate::search::solve::{self, Solution};
use crate::search::worth::{Appraisal, Worth};
use crate::text::Error;

const FIRST_FIGHTS: u32 = 200;
/// After this many, a figure that is still unclear is too close to call.
const MOST_FIGHTS: u32 = 6400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    UntilClear,
    /// So many fights and no more, for comparing one tuning with another.
    Fixed(u32),
}

/// What has been measured so far, by what it is of.
struct Known<K, T>(Vec<(K, T)>);

impl<K: Clone + Sync, T: Clone + Send> Known<K, T> {
    /// Measures whichever of the keys are new, side by side.
    fn get(
        &mut self,
        keys: &[K],
        is_same: fn(&K, &K) -> bool,
        progress: Progress<'_>,
        measure: impl Fn(&K) -> T + Sync,
    ) -> Vec<T>
    where
        K: Send,
    {
        let new: Vec<&K> =
            keys.iter().filter(|key| self.0.iter().all(|(known, _)| !is_same(known, key))).collect();
        let wanted = new.into_par_iter().filter(|_| !progress.is_stopped());
        self.0.extend(wanted.map(|key| (key.clone(), measure(key))).collect::<Vec<_>>());
        keys.iter()
            .filter_map(|key| Some(self.0.iter().find(|(known, _)| is_same(known, key))?.1.clone()))
            .collect()
    }
}

pub struct Measurer<'a> {
    content: &'a Content,
    seed: u64,
    sampling: Sampling,
    progress: Progress<'a>,
    lineup: Option<Lineup>,
    cards: Known<Subject, Card>,
    parries: Known<Subject, Vec<Vec<Cell>>>,
    matchups: Known<Matchup, Vec<Cell>>,
    balances: BTreeMap<RunKey, BalanceRun>,
    /// By the brain that was asked for.
    worths: BTreeMap<Option<String>, Worth>,
    hunts: BTreeMap<HuntKey, Hunt>,
    solutions: BTreeMap<Option<String>, Solution>,
}

fn made<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T, Error>) -> Result<&mut T, Error> {
    let value = slot.take().map_or_else(make, Ok)?;
    Ok(slot.insert(value))
}

/// How often a figure can be judged, as its fights double from these up to the most.
fn looks_from(fights: u32) -> u32 {
    std::iter::successors(Some(fights.max(1)), |&fights| (fights < MOST_FIGHTS).then_some(2 * fights))
        .map(|_| 1)
        .sum()
}

impl<'a> Measurer<'a> {
    pub fn new(content: &'a Content, seed: u64, sampling: Sampling, progress: Progress<'a>) -> Self {
        Self {
            content,
            seed,
            sampling,
            progress: progress.silent(),
            lineup: None,
            cards: Known(Vec::new()),
            parries: Known(Vec::new()),
            matchups: Known(Vec::new()),
            balances: BTreeMap::new(),
            worths: BTreeMap::new(),
            hunts: BTreeMap::new(),
            solutions: BTreeMap::new(),
        }
    }

    pub(super) fn lineup(&mut self) -> Result<&Lineup, Error> {
        made(&mut self.lineup, || Lineup::of(self.content, self.seed)).map(|lineup| &*lineup)
    }

    /// A sampled figure takes more fights for as long as it is unclear. A verdict that comes after
    /// the search was stopped is of part of the work, and is not to be used.
    pub fn judge(&mut self, requirement: &Requirement) -> Result<Verdict, Error> {
        loop {
            let mut rows = self.rows(requirement).map_err(|error| error.or_at(&requirement.span))?;
            let z = z_for(self.chances_to_err(requirement, rows.len()));
            let samples =
                rows.iter_mut().flat_map(|row| &mut row.figures).filter_map(|figure| figure.sample.as_mut());
            samples.for_each(|sample| sample.z = z);
            let verdict = Verdict::new(requirement, rows);
            let may_go_on = self.sampling == Sampling::UntilClear && !self.progress.is_stopped();
            if verdict.call() != Call::Unclear || !may_go_on || !self.sharpen(&verdict) {
                return Ok(verdict);
            }
        }
    }

    /// Each look at a sample is one, and so is each row where any will do.
    fn chances_to_err(&self, requirement: &Requirement, rows: usize) -> u32 {
        let looks = match self.sampling {
            Sampling::Fixed(_) => return 1,
            Sampling::UntilClear if requirement.tool == Tool::Exploit => looks_from(exploit::MIN_FRESH),
            Sampling::UntilClear => looks_from(FIRST_FIGHTS),
        };
        let is_any = matches!(requirement.quantity, Quantifier::AtLeast(_));
        looks * if is_any { u32::try_from(rows).unwrap_or(1).max(1) } else { 1 }
    }

    /// Returns whether any unclear row could take more fights.
    fn sharpen(&mut self, verdict: &Verdict) -> bool {
        let mut unclear = verdict.rows.iter().filter(|row| row.call() == Call::Unclear);
        unclear.any(|row| {
            if let Replay::Exploit { hunt, finding } = row.scene {
                let hunt =
                    self.hunts.get_mut(&hunt).filter(|hunt| hunt.findings[finding].fights() < MOST_FIGHTS);
                hunt.map(|hunt| hunt.sharpen(finding, self.progress)).is_some()
            } else {
                let Replay::Balance { run, .. } = &row.scene else { return false };
                let balance = self.balances.get_mut(run).filter(|balance| balance.fights < MOST_FIGHTS);
                balance.map(|balance| balance.fight(balance.fights, self.progress)).is_some()
            }
        })
    }

    fn rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        match requirement.tool {
            Tool::Frames => self.frame_rows(requirement),
            Tool::Parry => self.parry_rows(requirement),
            Tool::Matrix => self.matrix_rows(requirement),
            Tool::Balance | Tool::Count => Ok(self.balance(requirement)?.rows(requirement)),
            Tool::Exploit => self.exploit_rows(requirement),
            Tool::Ladder => self.ladder_rows(requirement),
            Tool::Worth => self.worth_rows(requirement),
            Tool::Solve => self.solve_rows(requirement),
        }
    }

    /// The moves that a line names, each once. With no names, `all` of the fighter's.
    fn subjects(
        &mut self,
        selection: &Selection,
        all: fn(&Bench) -> Vec<Pick>,
    ) -> Result<Vec<Subject>, Error> {
        let (lineup, by) = (self.lineup()?, selection.by.as_deref());
        if selection.attacks.is_empty() {
            return lineup.subjects(by, all);
        }
        let mut subjects: Vec<Subject> = Vec::new();
        for name in &selection.attacks {
            for subject in lineup.named(name, by)? {
                if !subjects.iter().any(|known| known.is(&subject)) {
                    subjects.push(subject);
                }
            }
        }
        Ok(subjects)
    }

    /// The same, to one side only.
    fn attacks(&mut self, selection: &Selection) -> Result<Vec<Subject>, Error> {
        let all = self.subjects(selection, Bench::every_attack)?;
        let has_twin = |left: &Subject| {
            all.iter().any(|other| other.choice.attack.name == left.choice.attack.name && !other.is(left))
        };
        Ok(all
            .iter()
            .filter(|subject| subject.choice.attack.side != Some(Side::Left) || !has_twin(subject))
            .cloned()
            .collect())
    }

    fn frame_rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        let Selection { attacks, things, by, .. } = &requirement.selection;
        // With no names a line is about attacks, unless it asks about the kind.
        let uses =
            if attacks.is_empty() && things.is_empty() && requirement.asks_about(|field| field == "kind") {
                Usage::all_of(&self.lineup()?.bench(by.as_deref())?)
            } else {
                let lineup = self.lineup()?;
                things
                    .iter()
                    .filter_map(|name| lineup.usage(name, by.as_deref()).transpose())
                    .collect::<Result<_, _>>()?
            };
        let of_use = |usage: Usage| {
            requirement.row(usage.name.to_string(), &usage.measure().row(), Replay::Use(usage))
        };
        let subjects = if attacks.is_empty() && !things.is_empty() {
            Vec::new()
        } else {
            self.attacks(&requirement.selection)?
        };
        let cards = self.cards.get(&subjects, Subject::is, self.progress, Card::measure);
        let links = if requirement.asks_about(|field| field == "links") {
            strings::measure(&cards)
        } else {
            Vec::new()
        };
        let is_tested = |outcome: &&str| requirement.tests.iter().any(|test| test.field.contains(outcome));
        let outcome = ["block", "whiff"].into_iter().find(is_tested).unwrap_or("hit");
        let row = |(index, card): (usize, &Card)| {
            let (cells, subject) =
                (card.row(links.get(index).map_or(&[], Vec::as_slice)), card.subject.clone());
            requirement.row(
                subject.label(&subject.choice.attack.name),
                &cells,
                Replay::Card { subject, outcome },
            )
        };
        Ok(cards.iter().enumerate().filter_map(row).chain(uses.into_iter().filter_map(of_use)).collect())
    }

    fn parry_rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        // A window belongs to a distance, so there it is one row and not one for each timing.
        let is_by_timing = requirement.asks_about(|field| ["parry_tick", "outcome"].contains(&field));
        let (subjects, mut rows) = (self.attacks(&requirement.selection)?, Vec::new());
        let measure = |subject: &Subject| parry_map::table(subject, &parry_map::measure(subject, || {})).rows;
        for (subject, table) in
            subjects.iter().zip(self.parries.get(&subjects, Subject::is, self.progress, measure))
        {
            let cells: Vec<(usize, &Vec<Cell>)> = table.iter().enumerate().collect();
            for group in cells.chunk_by(|a, b| !is_by_timing && a.1[0] == b.1[0]) {
                let perfect = group
                    .iter()
                    .find(|(_, cells)| ["perfect", "deflected"].map(Cell::text).contains(&cells[2]));
                let (cell, cells) = *perfect.unwrap_or(&group[group.len() * 3 / 4]);
                let timing = if is_by_timing { format!(", tick {}", cells[1]) } else { String::new() };
                let label =
                    format!("{} from {} m{timing}", subject.label(&subject.choice.attack.name), cells[0]);
                rows.extend(requirement.row(label, cells, Replay::Parry { subject: subject.clone(), cell }));
            }
        }
        Ok(rows)
    }

    fn matrix_rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        let selection @ Selection { defences, ranges, .. } = &requirement.selection;
        let is_picked =
            |matchup: &Matchup| picks(defences, &matchup.defence) && picks(ranges, &matchup.range);
        let matchups: Vec<Matchup> =
            matrix::matchups(&self.subjects(selection, Bench::moves)?).filter(is_picked).collect();
        let is_same = |a: &Matchup, b: &Matchup| {
            (a.defence, &a.with, a.range) == (b.defence, &b.with, b.range) && a.subject.is(&b.subject)
        };
        let found =
            self.matchups.get(&matchups, is_same, self.progress, |matchup| matrix::find(matchup).row());
        let row = |(matchup, cells): (Matchup, Vec<Cell>)| {
            let (Matchup { subject, range, .. }, defence) = (&matchup, matchup.defence_name());
            let label = format!("{} against {defence}, {range}", subject.label(&subject.choice.attack));
            requirement.row(label, &cells, Replay::Matrix(matchup))
        };
        Ok(matchups.into_iter().zip(found).filter_map(row).collect())
    }

    /// With the hero's brain that a line asks for.
    pub(super) fn content_for(&self, requirement: &Requirement) -> Result<Content, Error> {
        let mut content = self.content.clone();
        requirement
            .selection
            .brain
            .iter()
            .try_for_each(|brain| content.give_hero_brain(brain))
            .map(|()| content)
    }

    fn ladder_rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        let mut rows = Vec::new();
        let ladder = self.content.build()?.brains.tactics.ladder.clone();
        for brain in ladder.iter().filter(|brain| picks(&requirement.selection.things, &fold(brain.as_str())))
        {
            let rung = Requirement {
                selection: Selection { brain: Some(brain.to_string()), ..Selection::default() },
                ..requirement.clone()
            };
            let found = self.balance(&rung)?.rows(&rung).into_iter();
            rows.extend(
                found.map(|row| MeasuredRow {
                    label: format!("{brain} {}", row.label).trim().to_owned(),
                    ..row
                }),
            );
        }
        Ok(rows)
    }

    fn worth_rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        let (Selection { brain, things, .. }, content) =
            (&requirement.selection, self.content_for(requirement)?);
        let worth = match self.worths.entry(brain.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Worth::find(&content, self.seed, self.progress)?),
        };
        let picked = worth
            .appraisals
            .iter()
            .enumerate()
            .filter(|(_, own)| picks(things, &fold(own.choice.name.as_str())));
        let row = |(option, own): (usize, &Appraisal)| {
            requirement.row(
                own.choice.name.to_string(),
                &worth.row(own),
                Replay::Worth { brain: brain.clone(), option },
            )
        };
        Ok(picked.filter_map(row).collect())
    }

    fn balance(&mut self, requirement: &Requirement) -> Result<&mut BalanceRun, Error> {
        let content = self.content_for(requirement)?;
        Ok(match self.balances.entry(requirement.run_key()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let mut balance = BalanceRun::new(&content, self.seed, requirement.selection.event.as_ref())?;
                balance.fight(
                    if let Sampling::Fixed(fights) = self.sampling { fights } else { FIRST_FIGHTS },
                    self.progress,
                );
                place.insert(balance)
            }
        })
    }

    fn exploit_rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        let (all, mut rows) = (Brief { effort: requirement.effort, ..Brief::new(self.seed) }, Vec::new());
        for &kind in all
            .kinds
            .iter()
            .filter(|kind| picks(&requirement.selection.kinds, kind) && !self.progress.is_stopped())
        {
            let key = (kind, all.effort);
            let hunt = match self.hunts.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => {
                    let mut hunt = Hunt::new(self.content, Brief { kinds: vec![kind], ..all.clone() })?;
                    hunt.run(self.progress)?;
                    place.insert(hunt)
                }
            };
            rows.extend(hunt.findings.iter().enumerate().filter_map(|(index, finding)| {
                let label = format!("the {kind} \"{}\"", finding.description);
                let mut row =
                    requirement.row(label, &finding.row(), Replay::Exploit { hunt: key, finding: index })?;
                for figure in row.figures.iter_mut().filter(|figure| figure.test.field == exploit::COLUMNS[2])
                {
                    figure.sample = Some(Sampled {
                        sample: finding.sample(),
                        is_percent: true,
                        fights: finding.fights(),
                        z: 0.0,
                    });
                }
                Some(row)
            }));
        }
        Ok(rows)
    }

    fn solve_rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        let Selection { owners, things, by, .. } = &requirement.selection;
        let bench = self.lineup()?.duel(by.as_deref())?;
        let solution = match self.solutions.entry(by.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Solution::find(
                &bench,
                &solve::distances(&bench),
                solve::REACTION_S,
                self.progress,
            )?),
        };
        // `by` alone means that fighter's options.
        let owners =
            if owners.is_empty() { by.iter().map(|name| fold(name)).collect() } else { owners.clone() };
        let has = |list: &[String], cell: &Cell| picks(list, &fold(&cell.to_string()));
        let picked = solution.rows().filter(|(cells, ..)| has(&owners, &cells[1]) && has(things, &cells[2]));
        let rows = picked.filter_map(|(cells, solved, cell)| {
            let distance = solution.solved.iter().position(|other| std::ptr::eq(other, solved))?;
            let label = format!("{}'s {} at {} m", cells[1], cells[2], cells[0]);
            requirement.row(label, &cells, Replay::Solve { by: by.clone(), distance, cell })
        });
        Ok(rows.collect())
    }

    /// The fight behind a verdict's most telling row.
    pub fn scene(&mut self, verdict: &Verdict) -> Result<Option<String>, Error> {
        let Some(row) = verdict.rows.first() else { return Ok(None) };
        match &row.scene {
            Replay::Card { subject, outcome } => {
                let card = Card::measure(subject);
                let shown =
                    card.scripts().find(|(stem, _)| stem.ends_with(outcome)).map(|(_, script)| script());
                shown.or_else(|| card.scripts().next().map(|(_, script)| script()))
            }
            Replay::Parry { subject, cell } => {
                let rows = parry_map::measure(subject, || {});
                rows.iter()
                    .flat_map(|row| row.cells(&subject.choice.attack))
                    .nth(*cell)
                    .map(|(_, script)| script())
            }
            Replay::Matrix(matchup) => Some(matrix::find(matchup).script()),
            Replay::Use(usage) => Some(usage.measure().script()),
            Replay::Balance { run, is_won } => {
                self.balances.get(run).map(|balance| Ok(balance.recording(*is_won)))
            }
            Replay::Worth { brain, option } => {
                self.worths.get(brain).map(|worth| Ok(worth.appraisals[*option].without.recording()))
            }
            Replay::Exploit { hunt, finding } => {
                self.hunts.get(hunt).map(|hunt| hunt.script(&hunt.findings[*finding]))
            }
            Replay::Solve { by, distance, cell } => {
                self.solutions.get(by).map(|solution| solution.script(&solution.solved[*distance], *cell))
            }
        }
        .transpose()
    }
}
