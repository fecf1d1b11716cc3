//! The solved exchange: how often each option is right, by distance.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::listed;
use super::study::{Attacker, Measured, Meters};
use crate::report::Versions;
use crate::report::film::Film;
use crate::report::sheet::{Concern, Face, Finding, Fold, Layout, Section, SheetCell, SheetGrid, SheetRow};
use crate::search::Progress;
use crate::search::solve::{self, Choice, REACTION_S, Solution, Solved};
use crate::text::Error;
use crate::trial::{ATTACKER, DEFENDER};

/// A share that rounds to nothing.
const NEVER: f64 = 0.005;
const LEGEND: &str = "How often to choose each option, so that no answer does better. One that is used plays against the \
                      answer that it gains most from, and one that is not against the answer that costs it most. \
                      One exchange leaves out feints, binds, energy and walls.";

pub fn measure(attacker: &Versions<Attacker>, meters: Meters<'_>) -> Measured {
    // Both versions are solved at the same distances, so that their cells can be paired.
    let distances = solve::distances(&attacker.now.bench);
    attacker.try_map(|subject| {
        let bench = &subject.bench;
        let touching_m = bench.fight().touching_m(ATTACKER, DEFENDER);
        let distances: Vec<f32> =
            distances.iter().copied().filter(|&apart_m| apart_m >= touching_m).collect();
        let done = meters("solve", (distances.len() * solve::choices(bench)[0].len()) as u64);
        let progress = Progress { done: &done, stop: &AtomicBool::new(false) };
        section(subject, &Solution::find(bench, &distances, REACTION_S, progress)?)
    })
}

/// One fighter's half of a solution.
struct Half<'a> {
    subject: &'a Attacker,
    solution: &'a Solution,
    index: usize,
    options: Vec<Choice>,
}

fn section(subject: &Attacker, solution: &Solution) -> Result<Section, Error> {
    let choices = solve::choices(&subject.bench);
    let sides = [0, 1].map(|index| Half { subject, solution, index, options: choices[index].clone() });
    let unused = sides[0].unused();
    let finding = match unused.as_slice() {
        [] => "In one exchange, every option is worth using at some distance.".into(),
        names => format!("In one exchange, {} never has a use for {}.", solution.names[0], listed(names)),
    };
    Ok(Section {
        heading: "The best mix, by distance".into(),
        findings: vec![Finding::new(Concern::None, finding)],
        grids: sides.iter().map(Half::grid).collect::<Result<_, _>>()?,
        notes: vec![LEGEND.into(), solution.worths()],
        ..Section::default()
    })
}

impl Half<'_> {
    /// None if the option can't be taken from there.
    fn place(&self, solved: &Solved, option: &Choice) -> Option<usize> {
        solved.choices[self.index].iter().position(|offered| offered.name == option.name)
    }

    fn unused(&self) -> Vec<&str> {
        let is_used = |option: &Choice| {
            let mut shares = self
                .solution
                .solved
                .iter()
                .filter_map(|at| Some(at.mixes[self.index][self.place(at, option)?]));
            shares.any(|share| share >= NEVER)
        };
        self.options.iter().filter(|option| !is_used(option)).map(|option| option.name.as_str()).collect()
    }

    fn grid(&self) -> Result<SheetGrid, Error> {
        let (solved, count) = (&self.solution.solved, self.options.len());
        let row = |option: &Choice| {
            let shots = solved.iter().map(|at| self.shot(at, option)).collect::<Result<_, _>>()?;
            SheetRow::filmed(option.name.clone(), &self.subject.hall, shots)
        };
        let gist = format!("uses {} of its {count} options", count - self.unused().len());
        let distances = solved.iter().map(|at| format!("{:.2}", at.distance_m));
        Ok(SheetGrid {
            fold: Some(Fold {
                label: self.solution.names[self.index].to_string(),
                gist,
                is_open: self.index == 0,
            }),
            layout: Layout::Chips,
            columns: std::iter::once("metres".into()).chain(distances).collect(),
            rows: self.options.par_iter().map(row).collect::<Result<_, _>>()?,
        })
    }

    fn shot(&self, at: &Solved, option: &Choice) -> Result<(SheetCell, Option<Film>), Error> {
        let (own, other) = (self.index, 1 - self.index);
        let address = format!("mix/{}/{option}/{:.2}", ["hero", "foe"][own], at.distance_m);
        let name = format!("{}'s {option} at {:.2} m", self.solution.names[own], at.distance_m);
        let Some(place) = self.place(at, option) else {
            return Ok((SheetCell::new(address, name, Face::Blank), None));
        };

        let share = at.mixes[own][place];
        let gain = |[row, column]: [usize; 2]| at.payoffs[row][column] * [1.0, -1.0][own];
        let telling = |cell: [usize; 2]| {
            let weight = at.mixes[other][cell[other]];
            (weight >= NEVER, weight * gain(cell) * if share >= NEVER { 1.0 } else { -1.0 })
        };
        let answers = at.cells().filter(|cell| cell[own] == place);
        let best =
            answers.max_by(|&a, &b| telling(a).partial_cmp(&telling(b)).unwrap_or(std::cmp::Ordering::Equal));
        let film = best.map(|cell| {
            let (answer, verb) =
                (&at.choices[other][cell[other]], if gain(cell) < 0.0 { "loses" } else { "gains" });
            let caption = format!("Against {answer}, it {verb} {:.1} health on average.", gain(cell).abs());
            let (scene, title) = (self.solution.scene(at, cell), format!("{name}, against {answer}"));
            Film::of_scene(&at.stage, &scene, &title, None).map(|film| film.captioned(caption))
        });
        Ok((SheetCell::new(address, name, Face::Share(share)), film.transpose()?))
    }
}
