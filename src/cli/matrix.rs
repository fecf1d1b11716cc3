//! `indes matrix`.

use std::io::Write;

use clap::Args;

use super::measuring::{Attacks, Gear, Report, attacks, word};
use super::output;
use super::shared::{Jobs, Shared, progress};
use super::{Done, Status};
use crate::lab::Bench;
use crate::lab::matrix::{self, Defence, Matchup, Range};

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes matrix --range middle\n  indes matrix --attack overhead --defence parry --attacker axe --write cells/"
)]
pub struct Matrix {
    /// Only this attack, such as overhead or sweep-left
    #[arg(long, value_parser = attacks)]
    attack: Option<Attacks>,
    /// Only this defence: none, high, low, left, right, parry, beat, sidestep or dodge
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
        let bench = Bench::new(&self.gear.apply(shared.options()))?;
        let is_wanted = |matchup: &Matchup| {
            self.attack.as_ref().is_none_or(|attacks| attacks.0.contains(&matchup.attack))
                && self.defence.is_none_or(|defence| defence == matchup.defence)
                && self.range.is_none_or(|range| range == matchup.range)
        };
        let matchups: Vec<Matchup> = matrix::matchups().filter(is_wanted).collect();
        let bar = progress(matchups.len() as u64);
        let findings = matrix::measure(&bench, &matchups, move || bar.inc(1))?;
        findings
            .iter()
            .try_for_each(|finding| self.report.offer(&finding.file_stem(), || finding.script()))?;
        output::print(&matrix::table(&bench, &findings), self.report.format, out)?;
        Ok(Status::Fine)
    }
}
