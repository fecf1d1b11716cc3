//! `indes matrix`.

use std::io::Write;

use clap::Args;

use super::Done;
use super::measuring::{Gear, word};
use super::shared::{Shared, progress};
use crate::lab::matrix::{self, Defence, Matchup, MatrixRange};
use crate::lab::{Bench, Table};
use crate::text::Error;

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes matrix --range middle\n  indes matrix --attack overhead --defence parry --attacker axe --write cells/"
)]
pub struct Matrix {
    /// Only this attack, such as overhead or sweep-left
    #[arg(long)]
    attack: Option<String>,
    /// Only this defence: none, high, low, left, right, parry, beat, sidestep, dodge or step-back
    #[arg(long, alias = "defense", value_parser = word::<Defence>)]
    defence: Option<Defence>,
    /// Only this range: near, middle or far
    #[arg(long, value_parser = word::<MatrixRange>)]
    range: Option<MatrixRange>,
    #[command(flatten)]
    gear: Gear,
}

impl Matrix {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.gear.run(shared, 3, out, |bench, prefix| self.measure(bench, prefix))
    }

    fn measure(&self, bench: &Bench, prefix: &str) -> Result<Table, Error> {
        let is_wanted = |matchup: &Matchup| {
            self.defence.is_none_or(|defence| defence == matchup.defence)
                && self.range.is_none_or(|range| range == matchup.range)
        };
        let moves = self
            .attack
            .as_ref()
            .map_or_else(|| Ok(bench.moves().to_vec()), |name| bench.moves_named(name))?;
        let matchups: Vec<Matchup> = matrix::matchups(&moves).filter(is_wanted).collect();
        let bar = progress(matchups.len() as u64);
        let findings = matrix::measure(bench, &matchups, move || bar.inc(1))?;
        self.gear
            .report
            .offer_all(prefix, findings.iter().map(|finding| (finding.file_stem(), || finding.script())))?;
        Ok(matrix::table(bench, &findings))
    }
}
