//! Runs the tool that a requirement names. Lines that name the same one share its work.

use std::collections::BTreeMap;

use super::line::{Selection, Tool};
use super::verdict::{Call, MeasuredRow, Measurement};
use super::{Requirement, Verdict};
use crate::basics::fold;
use crate::basics::units::TICKS_PER_S;
use crate::content::Content;
use crate::fight::{Comparison, Value};
use crate::lab::contest::{Contest, Finish, in_order};
use crate::lab::matrix::{self, Matchup};
use crate::lab::statistics::Estimate;
use crate::lab::tally::{Measure, Tally};
use crate::lab::{Bench, Cell, frames, parry_map};
use crate::melee::{Move, Side};
use crate::search::Progress;
use crate::search::exploit::{self, Brief, Hunt, Kind};
use crate::search::solve::{self, Solution};
use crate::text::Error;

const FIRST_FIGHTS: u32 = 200;
/// After this many, a figure that is still unclear is too close to call.
const MOST_FIGHTS: u32 = 6400;
const LIMIT_S: u32 = 180;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    UntilClear,
    /// So many fights and no more, for comparing one tuning with another.
    Fixed(u32),
}

/// How to make the fight behind a row again.
#[derive(Clone, Debug)]
pub(super) enum Replay {
    Card { choice: Move, is_blocked: bool },
    Parry { choice: Move, cell: usize },
    Matrix(Matchup),
    Balance { is_won: bool },
    Exploit { hunt: HuntKey, finding: usize },
    Solve { distance: usize, cell: [usize; 2] },
}

/// A kind of exploit, and the effort spent on it.
type HuntKey = (Kind, Option<u32>);

struct BalanceRun {
    contest: Contest,
    tally: Tally,
    fights: u32,
    /// The first seed on which the hero's team didn't win, and the first on which it did.
    examples: [Option<u64>; 2],
}

pub struct Measurer<'a> {
    content: &'a Content,
    seed: u64,
    sampling: Sampling,
    bench: Option<Bench>,
    balance: Option<BalanceRun>,
    hunts: BTreeMap<HuntKey, Hunt>,
    solution: Option<Solution>,
}

fn made<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T, Error>) -> Result<&mut T, Error> {
    let value = slot.take().map_or_else(make, Ok)?;
    Ok(slot.insert(value))
}

fn picks<T: PartialEq>(list: &[T], item: &T) -> bool {
    list.is_empty() || list.contains(item)
}

impl Requirement {
    /// A row of its tool's table, unless a `where` leaves it out.
    fn row(&self, label: String, cells: &[Cell], scene: Replay) -> Option<MeasuredRow> {
        let value = |test: &Comparison| {
            let column = self.tool.columns().iter().position(|&column| column == test.field);
            column.and_then(|column| cells.get(column)).map_or(Value::Null, Cell::to_value)
        };
        let figures = self.tests.iter().map(|test| Measurement {
            test: test.clone(),
            value: value(test),
            sample: None,
        });
        self.filters.iter().all(|filter| filter.passes(&value(filter))).then(|| MeasuredRow {
            label,
            figures: figures.collect(),
            scene,
        })
    }

    /// The moves that it names, made under this tuning and to one side. With none, the whole card.
    fn subjects(&self, bench: &Bench) -> Result<Vec<Move>, Error> {
        if self.selection.attacks.is_empty() {
            return Ok(frames::subjects(bench));
        }
        let mut moves = self.selection.moves_on(bench)?;
        let has_twin = |choice: &Move, moves: &[Move]| {
            moves.iter().any(|other| {
                other.attack.name == choice.attack.name && other.attack.side == Some(Side::Right)
            })
        };
        moves = moves
            .iter()
            .filter(|choice| choice.attack.side != Some(Side::Left) || !has_twin(choice, &moves))
            .cloned()
            .collect();
        moves.dedup_by(|a, b| a.attack.name == b.attack.name);
        Ok(moves)
    }
}

impl Selection {
    fn moves_on(&self, bench: &Bench) -> Result<Vec<Move>, Error> {
        let named = self.attacks.iter().map(|name| bench.moves_named(name)).collect::<Result<Vec<_>, _>>()?;
        Ok(named.concat())
    }

    fn has(list: &[String], cell: &Cell) -> bool {
        *cell == Cell::Empty || picks(list, &fold(&cell.to_string()))
    }
}

impl<'a> Measurer<'a> {
    pub fn new(content: &'a Content, seed: u64, sampling: Sampling) -> Self {
        Self { content, seed, sampling, bench: None, balance: None, hunts: BTreeMap::new(), solution: None }
    }

    pub(super) fn bench(&mut self) -> Result<&Bench, Error> {
        made(&mut self.bench, || Bench::of(self.content, self.seed)).map(|bench| &*bench)
    }

    /// A sampled figure takes more fights for as long as it is unclear.
    pub fn judge(&mut self, requirement: &Requirement) -> Result<Verdict, Error> {
        loop {
            let rows = self.rows(requirement).map_err(|error| error.or_at(&requirement.span))?;
            let verdict = Verdict::new(requirement, rows);
            if verdict.call() != Call::Unclear
                || self.sampling != Sampling::UntilClear
                || !self.sharpen(&verdict)
            {
                return Ok(verdict);
            }
        }
    }

    /// Returns whether any unclear row could take more fights.
    fn sharpen(&mut self, verdict: &Verdict) -> bool {
        let mut unclear = verdict.rows.iter().filter(|row| row.call() == Call::Unclear);
        unclear.any(|row| {
            if let Replay::Exploit { hunt, finding } = row.scene {
                let hunt =
                    self.hunts.get_mut(&hunt).filter(|hunt| hunt.findings[finding].fights() < MOST_FIGHTS);
                hunt.map(|hunt| hunt.sharpen(finding)).is_some()
            } else {
                let balance = self.balance.as_mut().filter(|balance| balance.fights < MOST_FIGHTS);
                balance.map(|balance| balance.fight(self.seed, balance.fights)).is_some()
            }
        })
    }

    fn rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        match requirement.tool {
            Tool::Frames => frame_rows(requirement, self.bench()?),
            Tool::Parry => parry_rows(requirement, self.bench()?),
            Tool::Matrix => matrix_rows(requirement, self.bench()?),
            Tool::Balance => Ok(self.balance()?.rows(requirement)),
            Tool::Exploit => self.exploit_rows(requirement),
            Tool::Solve => self.solve_rows(requirement),
        }
    }

    fn balance(&mut self) -> Result<&mut BalanceRun, Error> {
        made(&mut self.balance, || {
            let contest = Contest::new(self.content.clone(), LIMIT_S * TICKS_PER_S)?;
            let mut balance = BalanceRun { contest, tally: Tally::default(), fights: 0, examples: [None; 2] };
            balance.fight(
                self.seed,
                if let Sampling::Fixed(fights) = self.sampling { fights } else { FIRST_FIGHTS },
            );
            Ok(balance)
        })
    }

    fn exploit_rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        let (all, mut rows) = (Brief { effort: requirement.effort, ..Brief::new(self.seed) }, Vec::new());
        for &kind in all.kinds.iter().filter(|kind| picks(&requirement.selection.kinds, kind)) {
            let key = (kind, all.effort);
            if !self.hunts.contains_key(&key) {
                let mut hunt = Hunt::new(self.content, Brief { kinds: vec![kind], ..all.clone() })?;
                hunt.run(Progress::unwatched())?;
                self.hunts.insert(key, hunt);
            }
            let findings = self.hunts.get(&key).into_iter().flat_map(|hunt| &hunt.findings);
            rows.extend(findings.enumerate().filter_map(|(index, finding)| {
                let label = format!("the {kind} \"{}\"", finding.description);
                let mut row =
                    requirement.row(label, &finding.row(), Replay::Exploit { hunt: key, finding: index })?;
                for figure in row.figures.iter_mut().filter(|figure| figure.test.field == exploit::COLUMNS[2])
                {
                    figure.sample = Some((finding.estimate(), finding.fights()));
                }
                Some(row)
            }));
        }
        Ok(rows)
    }

    fn solve_rows(&mut self, requirement: &Requirement) -> Result<Vec<MeasuredRow>, Error> {
        let bench = self.bench()?.clone();
        let find =
            || Solution::find(&bench, &solve::distances(&bench), solve::REACTION_S, Progress::unwatched());
        let (solution, Selection { owners, things, .. }) =
            (&*made(&mut self.solution, find)?, &requirement.selection);
        let picked = solution
            .rows()
            .filter(|(cells, ..)| Selection::has(owners, &cells[1]) && Selection::has(things, &cells[2]));
        let rows = picked.filter_map(|(cells, solved, cell)| {
            let distance = solution.solved.iter().position(|other| std::ptr::eq(other, solved))?;
            requirement.row(
                format!("{}'s {} at {} m", cells[1], cells[2], cells[0]),
                &cells,
                Replay::Solve { distance, cell },
            )
        });
        Ok(rows.collect())
    }

    /// The fight behind a verdict's most telling row.
    pub fn scene(&mut self, verdict: &Verdict) -> Result<Option<String>, Error> {
        let Some(row) = verdict.rows.first() else { return Ok(None) };
        match &row.scene {
            Replay::Card { choice, is_blocked } => {
                let cards = frames::measure(self.bench()?, std::slice::from_ref(choice), || {})?;
                cards
                    .iter()
                    .flat_map(frames::Card::scripts)
                    .take(1 + usize::from(*is_blocked))
                    .last()
                    .map(|(_, script)| script())
            }
            Replay::Parry { choice, cell } => {
                let rows = parry_map::measure(self.bench()?, choice, || {})?;
                rows.iter().flat_map(|row| row.cells(&choice.attack)).nth(*cell).map(|(_, script)| script())
            }
            Replay::Matrix(matchup) => matrix::measure(self.bench()?, std::slice::from_ref(matchup), || {})?
                .first()
                .map(matrix::MatrixCell::script),
            Replay::Balance { is_won } => {
                let (seed, balance) = (self.seed, self.balance()?);
                Some(Ok(balance.contest.recording(balance.examples[usize::from(*is_won)].unwrap_or(seed))))
            }
            Replay::Exploit { hunt, finding } => {
                self.hunts.get(hunt).map(|hunt| hunt.script(&hunt.findings[*finding]))
            }
            Replay::Solve { distance, cell } => {
                self.solution.as_ref().map(|solution| solution.script(&solution.solved[*distance], *cell))
            }
        }
        .transpose()
    }
}

fn frame_rows(requirement: &Requirement, bench: &Bench) -> Result<Vec<MeasuredRow>, Error> {
    let moves = requirement.subjects(bench)?;
    let is_blocked = requirement.tests.iter().any(|test| test.field.contains("block"));
    let cards = frames::measure(bench, &moves, || {})?;
    let row = |(choice, card): (Move, &frames::Card)| {
        requirement.row(choice.attack.name.to_string(), &card.row(), Replay::Card { choice, is_blocked })
    };
    Ok(moves.into_iter().zip(&cards).filter_map(row).collect())
}

fn parry_rows(requirement: &Requirement, bench: &Bench) -> Result<Vec<MeasuredRow>, Error> {
    // A window belongs to a distance, so there it is one row and not one for each timing.
    let is_by_timing = requirement
        .tests
        .iter()
        .chain(&requirement.filters)
        .any(|test| ["parry_tick", "outcome"].contains(&test.field));
    let mut rows = Vec::new();
    for choice in requirement.subjects(bench)? {
        let table = parry_map::table(bench, &choice.attack, &parry_map::measure(bench, &choice, || {})?);
        let cells: Vec<(usize, &Vec<Cell>)> = table.rows.iter().enumerate().collect();
        for group in cells.chunk_by(|a, b| !is_by_timing && a.1[0] == b.1[0]) {
            let (cell, cells) = *group
                .iter()
                .find(|(_, cells)| cells[2] == Cell::text("perfect"))
                .unwrap_or(&group[group.len() * 3 / 4]);
            let timing = if is_by_timing { format!(", tick {}", cells[1]) } else { String::new() };
            let label = format!("{} from {} m{timing}", choice.attack.name, cells[0]);
            rows.extend(requirement.row(label, cells, Replay::Parry { choice: choice.clone(), cell }));
        }
    }
    Ok(rows)
}

fn matrix_rows(requirement: &Requirement, bench: &Bench) -> Result<Vec<MeasuredRow>, Error> {
    let Selection { attacks, defences, ranges, .. } = &requirement.selection;
    let moves =
        if attacks.is_empty() { bench.moves().to_vec() } else { requirement.selection.moves_on(bench)? };
    let is_picked = |matchup: &Matchup| picks(defences, &matchup.defence) && picks(ranges, &matchup.range);
    let findings =
        matrix::measure(bench, &matrix::matchups(&moves).filter(is_picked).collect::<Vec<_>>(), || {})?;
    let row = |finding: &matrix::MatrixCell| {
        let Matchup { choice, defence, range } = &finding.matchup;
        requirement.row(
            format!("{} against {defence}, {range}", choice.attack),
            &finding.row(),
            Replay::Matrix(finding.matchup.clone()),
        )
    };
    Ok(findings.iter().filter_map(row).collect())
}

impl BalanceRun {
    fn fight(&mut self, first_seed: u64, fights: u32) {
        let first = first_seed.saturating_add(self.fights.into());
        let home = Finish::Won(self.contest.home_team());
        let Ok(()) = in_order::<_, std::convert::Infallible>(
            first..=first.saturating_add(u64::from(fights) - 1),
            || {},
            |seed| self.contest.fight(seed),
            |outcome| {
                self.tally.add(&self.contest.measures(&outcome));
                self.examples[usize::from(outcome.finish == home)].get_or_insert(outcome.seed);
                Ok(())
            },
        );
        self.fights += fights;
    }

    /// A row for each measure that a test names. Without a team, a team's measure is the hero's.
    fn rows(&self, requirement: &Requirement) -> Vec<MeasuredRow> {
        let Selection { owners, things, .. } = &requirement.selection;
        let home = [fold(&self.contest.team(self.contest.home_team().0))];
        let owners = if owners.is_empty() { &home[..] } else { owners };
        let row = |test: &Comparison, measure: &Measure| {
            let ([name, team, means], [brain, rule]) = (measure.labels(), measure.rule_labels());
            let is_picked = name == Cell::text(test.field)
                && Selection::has(owners, &team)
                && [&means, &rule].iter().all(|cell| Selection::has(things, cell));
            let (Estimate { value, low, high }, scale) =
                (self.tally.estimate(measure), if measure.is_rate() { 100.0 } else { 1.0 });
            let estimate = Estimate { value: scale * value, low: scale * low, high: scale * high };
            let label: Vec<String> = [team, means, brain, rule]
                .iter()
                .map(Cell::to_string)
                .filter(|part| !part.is_empty())
                .collect();
            is_picked.then(|| MeasuredRow {
                label: label.join(" "),
                figures: vec![Measurement {
                    test: test.clone(),
                    value: measure.cell(value).to_value(),
                    sample: Some((estimate, self.fights)),
                }],
                scene: Replay::Balance {
                    is_won: test.range().is_none_or(|range| estimate.value > *range.start()),
                },
            })
        };
        // A test with no measure to its name must fail, and not leave the others to pass the line.
        let rows: Vec<Vec<MeasuredRow>> = requirement
            .tests
            .iter()
            .map(|test| self.tally.samples.keys().filter_map(|measure| row(test, measure)).collect())
            .collect();
        if rows.iter().any(Vec::is_empty) { Vec::new() } else { rows.concat() }
    }
}
