//! Is each option ever the right one? Plays every option against every other at each distance,
//! and finds the mixes that neither fighter can improve on.

mod equilibrium;
mod exchange;
mod options;

use std::sync::Arc;

use rayon::prelude::*;
use unicode_width::UnicodeWidthStr;

use self::equilibrium::Payoffs;
use self::exchange::Exchange;
use self::options::Play;
pub use self::options::{Choice, choices};
use super::Progress;
use crate::basics::Name;
use crate::basics::units::{Real, Tick, floor, ticks};
use crate::lab::trial::{ATTACKER, DEFENDER, Stage};
use crate::lab::{Bench, Cell, Table};
use crate::reach::Gauge;
use crate::text::Error;

pub const COLUMNS: [&str; 5] = ["metres", "fighter", "option", "share", "value"];
/// Choosing among four guards takes a person longer than noticing one thing.
pub const REACTION_S: f32 = 0.4;
/// A share that rounds to nothing.
const NEVER: f64 = 0.005;

/// One distance, solved.
pub struct Solved {
    pub distance_m: f32,
    stage: Stage,
    /// What the hero gains, for each of its options and each of the foe's.
    pub payoffs: Vec<Vec<f64>>,
    /// The hero's mix, and the foe's.
    pub mixes: [Vec<f64>; 2],
    pub value: f64,
}

pub struct Solution {
    title: String,
    pub names: [Name; 2],
    gauges: [Arc<Gauge>; 2],
    pub choices: [Vec<Choice>; 2],
    reaction: Tick,
    pub solved: Vec<Solved>,
}

/// Evenly spread from nearly touching to the longest reach.
pub fn distances(bench: &Bench) -> Vec<f32> {
    const STEP_M: f32 = 0.25;
    const MOST: i32 = 8;
    let (fight, gauges) = (bench.fight(), [&bench.gauge, &bench.defenders_gauge()]);
    let furthest_m = gauges.map(|gauge| gauge.longest_m()).into_iter().fold(0.0, f32::max);
    let first = floor(fight.touching_m(ATTACKER, DEFENDER) / STEP_M) + 2;
    let last = (floor(furthest_m / STEP_M) - 1).max(first);
    let stride = usize::try_from((last - first) / MOST + 1).unwrap_or(1);
    (first..=last).step_by(stride).map(|step| step.real() * STEP_M).collect()
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

impl Solution {
    /// It counts a step for each of the hero's options at each distance. Stopped, it keeps the
    /// distances that it has done.
    pub fn find(
        bench: &Bench,
        distances: &[f32],
        reaction_s: f32,
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        let gauges = [Arc::clone(&bench.gauge), bench.defenders_gauge()];
        let mut solution = Self {
            title: bench.describe(),
            names: bench.names.clone(),
            choices: gauges.each_ref().map(|gauge| choices(gauge)),
            gauges,
            reaction: ticks(reaction_s),
            solved: Vec::new(),
        };
        for &distance_m in distances {
            let solved = solution.solve_at(distance_m, bench.at(distance_m)?, progress)?;
            solution.solved.push(solved);
            if progress.is_stopped() {
                break;
            }
        }
        Ok(solution)
    }

    fn solve_at(&self, distance_m: f32, stage: Stage, progress: Progress<'_>) -> Result<Solved, Error> {
        let cell = |own: &Choice, other: &Choice| {
            let pairs = own.plays.iter().flat_map(|own| other.plays.iter().map(move |other| [own, other]));
            let value = |plays: [&Play; 2]| {
                let is_quiet = !plays.iter().any(|play| play.is_attack());
                if is_quiet {
                    0.0
                } else {
                    Exchange::play(&stage, &self.gauges, plays, self.reaction).value()
                }
            };
            // Finer than this is the solver's noise, and would break ties that are real.
            (mean(pairs.map(value)) * 10.0).round() / 10.0
        };
        let row = |own: &Choice| self.choices[1].par_iter().map(|other| cell(own, other)).collect();
        let payoffs: Vec<Vec<f64>> =
            self.choices[0].par_iter().map(row).inspect(|_| (progress.done)(1)).collect();
        let reversed: Vec<Vec<f64>> = (0..self.choices[1].len())
            .map(|column| payoffs.iter().map(|row| -row[column]).collect())
            .collect();
        let solutions = Payoffs(&payoffs).solve().zip(Payoffs(&reversed).solve());
        let ((own, value), (others, _)) = solutions
            .ok_or_else(|| Error::new(format!("the table at {distance_m:.2} m could not be solved")))?;
        Ok(Solved { distance_m, stage, payoffs, mixes: [own, others], value })
    }

    /// Each pair of options in which somebody attacks.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 2]> {
        let attacks = |side: usize, index: usize| self.choices[side][index].plays.iter().any(Play::is_attack);
        let all = (0..self.choices[0].len())
            .flat_map(|row| (0..self.choices[1].len()).map(move |column| [row, column]));
        all.filter(move |&[row, column]| attacks(0, row) || attacks(1, column))
    }

    /// The middle play of each of two options, as a script.
    pub fn script(&self, solved: &Solved, [row, column]: [usize; 2]) -> Result<String, Error> {
        let (own, other) = (&self.choices[0][row], &self.choices[1][column]);
        let plays = [own, other].map(|choice| &choice.plays[choice.plays.len() / 2]);
        let title = format!("`{own}` against `{other}`, from {:.2} m.", solved.distance_m);
        Exchange::play(&solved.stage, &self.gauges, plays, self.reaction).script(&title, &solved.stage)
    }

    /// For each distance, side and option: its row, and the cell in which it does worst.
    pub fn rows(&self) -> impl Iterator<Item = (Vec<Cell>, &Solved, [usize; 2])> {
        let each = self.solved.iter().flat_map(|solved| [0, 1].map(|side| (solved, side)));
        each.flat_map(move |(solved, side)| {
            self.choices[side].iter().enumerate().map(move |(index, choice)| {
                let cell = |other: usize| if side == 0 { [index, other] } else { [other, index] };
                let gain = |other: usize| {
                    solved.payoffs[cell(other)[0]][cell(other)[1]] * if side == 0 { 1.0 } else { -1.0 }
                };
                let others = &solved.mixes[1 - side];
                let value: f64 = others.iter().enumerate().map(|(other, share)| share * gain(other)).sum();
                let worst = (0..others.len())
                    .min_by(|&a, &b| (others[a] * gain(a)).total_cmp(&(others[b] * gain(b))));
                let row = vec![
                    Cell::number(solved.distance_m, 2),
                    Cell::text(&self.names[side]),
                    Cell::text(choice),
                    Cell::number(solved.mixes[side][index], 3),
                    Cell::number(value, 2),
                ];
                (row, solved, cell(worst.unwrap_or(0)))
            })
        })
    }

    pub fn never_used(&self, side: usize) -> Vec<&str> {
        let is_unused = |index: usize| self.solved.iter().all(|solved| solved.mixes[side][index] < NEVER);
        self.choices[side]
            .iter()
            .enumerate()
            .filter(|&(index, _)| is_unused(index))
            .map(|(_, choice)| choice.name.as_str())
            .collect()
    }

    fn picture(&self) -> Vec<String> {
        let width = self.choices.iter().flatten().map(|choice| choice.name.width()).max().unwrap_or(0) + 3;
        let line = |head: String, cells: &mut dyn Iterator<Item = String>, cell_width: usize| {
            let cells: Vec<String> = cells.map(|cell| format!("{cell:>cell_width$}")).collect();
            format!("{head}{}{}", " ".repeat(width.saturating_sub(head.width())), cells.concat())
        };
        let percent =
            |share: &f64| if *share < NEVER { "·".into() } else { format!("{:.0}%", 100.0 * share) };
        let numbered = |index: usize, choice: &Choice| format!("{:>2} {choice}", index + 1);
        let mut lines = Vec::new();
        for solved in &self.solved {
            let ([hero, foe], value) = (&self.names, Cell::number(solved.value, 1));
            lines.push(format!(
                "At {:.2} m, {hero} (rows) gains {value} an exchange from {foe} (columns):",
                solved.distance_m
            ));
            lines.push(line(
                String::new(),
                &mut (1..=self.choices[1].len()).map(|column| column.to_string()).chain(["mix".into()]),
                5,
            ));
            for (index, (choice, row)) in self.choices[0].iter().zip(&solved.payoffs).enumerate() {
                let gains =
                    row.iter().map(|&gain| if gain.abs() < 0.5 { "·".into() } else { format!("{gain:+.0}") });
                lines.push(line(
                    numbered(index, choice),
                    &mut gains.chain([percent(&solved.mixes[0][index])]),
                    5,
                ));
            }
            lines.extend([line("   mix".into(), &mut solved.mixes[1].iter().map(percent), 5), String::new()]);
        }
        for (side, name) in self.names.iter().enumerate() {
            lines.push(line(
                name.to_string(),
                &mut self.solved.iter().map(|solved| format!("{:.2} m", solved.distance_m)),
                8,
            ));
            for (index, choice) in self.choices[side].iter().enumerate() {
                lines.push(line(
                    numbered(index, choice),
                    &mut self.solved.iter().map(|solved| percent(&solved.mixes[side][index])),
                    8,
                ));
            }
            let unused = self.never_used(side);
            lines.push(format!(
                "Never worth using: {}.",
                if unused.is_empty() { "nothing".into() } else { unused.join(", ") }
            ));
            lines.extend((side == 0).then(String::new));
        }
        lines
    }

    pub fn table(&self) -> Table {
        Table {
            title: self.title.clone(),
            columns: COLUMNS.into(),
            rows: self.rows().map(|(row, ..)| row).collect(),
            picture: Some(self.picture()),
            notes: vec![
                "A cell is the health difference once both are free again, sure follow-ups included.".into(),
                format!(
                    "An attack walks to its reach first. Steps, dodges and reactions begin {} ticks after the other strikes.",
                    self.reaction
                ),
            ],
        }
    }
}
