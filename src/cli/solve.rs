//! `indes solve`.

use std::io::Write;

use clap::Args;

use super::Done;
use super::measuring::{OutputOptions, seconds};
use super::shared::{Interrupt, Shared};
use crate::lab::Lineup;
use crate::search::solve::{self, REACTION_S, Solution};
use crate::text::Error;
use crate::trial::{ATTACKER, DEFENDER};

const FURTHEST_M: f32 = 12.0;

#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  indes solve salle\n  indes solve salle --distance 1.5 --write cells")]
pub struct Solve {
    /// An arena's name, or a path [default: the one that the game opens, or duel]
    arena: Option<String>,
    /// Set the hero against this fighter; one of its own side takes its place [default: its first foe]
    #[arg(long, value_name = "NAME")]
    fighter: Option<String>,
    /// Only from this far apart, in metres (repeatable)
    #[arg(long, value_name = "M")]
    distance: Vec<f32>,
    /// How long after the other strikes a reaction begins, in seconds
    #[arg(long, value_name = "SECONDS", default_value_t = REACTION_S, value_parser = seconds)]
    reaction: f32,
    #[command(flatten)]
    report: OutputOptions,
}

impl Solve {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.report.start()?;
        let arena = shared.options().arena(self.arena.as_deref())?;
        let bench =
            Lineup::open(Some(&arena), Vec::new(), &shared.options())?.duel(self.fighter.as_deref())?;
        let nearest_m = bench.fight().touching_m(ATTACKER, DEFENDER);
        if let Some(odd) =
            self.distance.iter().find(|distance_m| !(nearest_m..=FURTHEST_M).contains(distance_m))
        {
            let message = format!(
                "--distance {odd} is out of range: these two can be from {nearest_m:.2} to {FURTHEST_M} m apart"
            );
            return Err(Error::new(message).into());
        }
        let distances =
            if self.distance.is_empty() { solve::distances(&bench) } else { self.distance.clone() };
        let is_a_cell =
            |stem: &str| distances.iter().any(|distance_m| stem.starts_with(&format!("{distance_m:.2}m-")));
        let mut folder = self.report.folder(is_a_cell)?;
        let (interrupt, steps) = (Interrupt::catch()?, distances.len() * solve::choices(&bench)[0].len());
        let solution = interrupt.watching(Some(steps as u64), |progress| {
            Solution::find(&bench, &distances, self.reaction, progress)
        })?;
        for solved in &solution.solved {
            for cell @ [row, column] in solved.cells() {
                let stem = format!(
                    "{:.2}m-{}-{}",
                    solved.distance_m, solved.choices[0][row], solved.choices[1][column]
                );
                folder.offer(&stem, || solution.script(solved, cell));
            }
        }
        self.report.finish(&solution.table(), folder, interrupt.status(), out)
    }
}
