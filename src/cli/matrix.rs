//! `indes matrix`.

use std::io::Write;

use clap::Args;

use super::measuring::{Gear, Report, word};
use super::shared::{Jobs, Shared, progress};
use super::{Done, Status, output};
use crate::lab::matrix::{self, Defence, Matchup, Range};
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
    #[arg(long, value_parser = word::<Range>)]
    range: Option<Range>,
    #[command(flatten)]
    gear: Gear,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    jobs: Jobs,
}

impl Matrix {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.jobs.start()?;
        let table = self.gear.table(shared.options(), 3, |bench, prefix| self.measure(bench, prefix))?;
        output::print(&table, self.report.format, out)?;
        Ok(Status::Fine)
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
        findings.iter().try_for_each(|finding| {
            self.report.offer(&format!("{prefix}{}", finding.file_stem()), || finding.script())
        })?;
        Ok(matrix::table(bench, &findings))
    }
}
