//! Is each option ever the right one? Plays every option against every other at each distance,
//! and finds the mixes that neither fighter can improve on.

mod equilibrium;
mod exchange;
mod options;
mod picture;
mod worth;

use std::sync::Arc;

use rayon::prelude::*;

use self::equilibrium::Payoffs;
use self::exchange::Exchange;
use self::options::Execution;
pub use self::options::{Choice, choices};
use self::worth::Worth;
use super::Progress;
use crate::basics::units::{Real, Tick, floor, ticks};
use crate::basics::{FighterId, Name};
use crate::lab::stage::{Scene, Stage};
use crate::lab::{Bench, Cell, Table};
use crate::melee::Guard;
use crate::reach::Gauge;
use crate::text::Error;
use crate::trial::{ATTACKER, DEFENDER};

pub const COLUMNS: [&str; 5] = ["metres", "fighter", "option", "share", "value"];
/// Choosing among four guards takes a person longer than noticing one thing.
pub const REACTION_S: f32 = 0.4;

/// One distance, solved.
pub struct Solved {
    pub distance_m: f32,
    pub stage: Stage,
    /// The hero's options from here, and the foe's.
    pub choices: [Vec<Choice>; 2],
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
    choices: [Vec<Choice>; 2],
    reaction: Tick,
    worths: [Worth; 2],
    /// How many distances it was asked for, and those that it has done.
    asked: usize,
    pub solved: Vec<Solved>,
    /// Whether they are the usual ones, from touching to the longest reach.
    spans_every_reach: bool,
}

/// From nearly touching to the longest reach. Cuts differ in reach by little, so they are closer
/// together while one could land.
pub fn distances(bench: &Bench) -> Vec<f32> {
    const STEP_M: f32 = 0.05;
    const WITHIN_CUTS: i32 = 10;
    const BEYOND: i32 = 3;
    let (fight, gauges) = (bench.fight(), bench.gauges.each_ref());
    let longest = |reach_m: fn(&Gauge) -> f32| {
        floor(gauges.map(|gauge| reach_m(gauge)).into_iter().fold(0.0, f32::max) / STEP_M)
    };
    let nearest = floor(fight.touching_m(ATTACKER, DEFENDER) / STEP_M) + 8;
    let cuts = longest(Gauge::longest_cut_m).max(nearest);
    let spread = |from: i32, to: i32, most: i32| {
        (from..=to).step_by(usize::try_from((to - from + most - 1) / most).unwrap_or(1).max(2))
    };
    let beyond = spread(cuts, longest(Gauge::longest_m), BEYOND).skip(1);
    spread(nearest, cuts - 1, WITHIN_CUTS + 1)
        .chain(beyond)
        .chain((cuts == nearest).then_some(nearest))
        .map(|step| step.real() * STEP_M)
        .collect()
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

impl Solved {
    /// Each pair of options in which somebody attacks.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 2]> {
        let [rows, columns] = &self.choices;
        let all = (0..rows.len()).flat_map(|row| (0..columns.len()).map(move |column| [row, column]));
        all.filter(|&[row, column]| rows[row].is_attack() || columns[column].is_attack())
    }

    /// None if the option can't be taken from here.
    fn share_of(&self, side: usize, name: &str) -> Option<f64> {
        self.choices[side].iter().position(|choice| choice.name == name).map(|index| self.mixes[side][index])
    }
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
        // Here a blow that kills ends the exchange.
        let (mortal, gauges) = (bench.setting("refill_s=None")?, bench.gauges.clone());
        let mut solution = Self {
            title: bench.describe(),
            names: bench.names(),
            choices: choices(bench),
            gauges,
            reaction: ticks(reaction_s),
            worths: [ATTACKER, DEFENDER].map(|id| Worth::to(id, bench)),
            asked: distances.len(),
            solved: Vec::new(),
            spans_every_reach: distances == self::distances(bench),
        };
        for &distance_m in distances {
            let Some(solved) = solution.solve_at(distance_m, mortal.at(distance_m), progress)? else { break };
            solution.solved.push(solved);
        }
        Ok(solution)
    }

    /// None if it was stopped.
    fn solve_at(
        &self,
        distance_m: f32,
        stage: Stage,
        progress: Progress<'_>,
    ) -> Result<Option<Solved>, Error> {
        let fight = stage.fight();
        let choices: [Vec<Choice>; 2] = [0, 1].map(|side| {
            let is_offered =
                |choice: &&Choice| choice.is_offered(&self.gauges[side], &fight, FighterId(side));
            self.choices[side].iter().filter(is_offered).cloned().collect()
        });
        (progress.done)((self.choices[0].len() - choices[0].len()) as u64);
        let cell = |own: &Choice, other: &Choice| {
            let pairs = own.plays.iter().flat_map(|own| other.plays.iter().map(move |other| [own, other]));
            let mut ready: Option<([Option<Guard>; 2], Exchange)> = None;
            let value = |plays: [&Execution; 2]| {
                if !plays.iter().any(|play| play.is_attack()) || progress.is_stopped() {
                    return 0.0;
                }
                let stances = plays.map(Execution::stance);
                ready.take_if(|(known, _)| *known != stances);
                let (_, start) = ready.get_or_insert_with(|| (stances, Exchange::ready(&stage, plays)));
                let [own, others] = start.clone().play(&stage, &self.gauges, plays, self.reaction).losses();
                self.worths[1].of(others) - self.worths[0].of(own)
            };
            // Finer than this is the solver's noise, and would break ties that are real.
            (mean(pairs.map(value)) * 10.0).round() / 10.0
        };
        let row = |own: &Choice| choices[1].par_iter().map(|other| cell(own, other)).collect();
        let payoffs: Vec<Vec<f64>> = choices[0].par_iter().map(row).inspect(|_| (progress.done)(1)).collect();
        if progress.is_stopped() {
            return Ok(None);
        }
        let reversed: Vec<Vec<f64>> =
            (0..choices[1].len()).map(|column| payoffs.iter().map(|row| -row[column]).collect()).collect();
        let solutions = Payoffs(&payoffs).solve().zip(Payoffs(&reversed).solve());
        let ((own, value), (others, _)) = solutions
            .ok_or_else(|| Error::new(format!("the table at {distance_m:.2} m could not be solved")))?;
        Ok(Some(Solved { distance_m, stage, choices, payoffs, mixes: [own, others], value }))
    }

    /// The middle play of each of two options.
    pub fn scene(&self, solved: &Solved, [row, column]: [usize; 2]) -> Scene {
        let choices = [&solved.choices[0][row], &solved.choices[1][column]];
        let plays = choices.map(|choice| &choice.plays[choice.plays.len() / 2]);
        Exchange::ready(&solved.stage, plays).play(&solved.stage, &self.gauges, plays, self.reaction).scene()
    }

    pub fn script(&self, solved: &Solved, cell @ [row, column]: [usize; 2]) -> Result<String, Error> {
        let (own, other) = (&solved.choices[0][row], &solved.choices[1][column]);
        let title = format!("`{own}` against `{other}`, from {:.2} m.", solved.distance_m);
        solved.stage.script(&title, &self.scene(solved, cell))
    }

    /// For each distance, side and option: its row, and the cell in which it does worst.
    pub fn rows(&self) -> impl Iterator<Item = (Vec<Cell>, &Solved, [usize; 2])> {
        let each = self.solved.iter().flat_map(|solved| [0, 1].map(|side| (solved, side)));
        each.flat_map(move |(solved, side)| {
            solved.choices[side].iter().enumerate().map(move |(index, choice)| {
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

    /// What the bars count for, in words.
    pub fn worths(&self) -> String {
        let [own, others] = [0, 1].map(|side| {
            let Worth { poise, energy } = self.worths[side];
            format!("{poise:.3} and {energy:.3} to {}", self.names[side])
        });
        format!(
            "A whole bar of poise or energy is worth half of the other's average blow. In health, a point of each is {own}, and {others}. A meter has its own `worth`."
        )
    }

    pub fn table(&self) -> Table {
        Table {
            title: self.title.clone(),
            columns: COLUMNS.into(),
            rows: self.rows().map(|(row, ..)| row).collect(),
            picture: Some(picture::of(self)),
            notes: vec![
                "A cell is the difference in what the two have lost once both are free again, sure follow-ups included.".into(),
self.worths(),
                format!(
                    "An attack walks to its reach first. The step back is a guess; sidesteps, dodges and reactions begin {} ticks after the other strikes.",
                    self.reaction
                ),
            ],
        }
    }
}
