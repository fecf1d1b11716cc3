//! `indes matrix`.

use std::io::Write;

use clap::Args;

use super::Done;
use super::measuring::{Gear, Measurement, word};
use super::outputs::{ScriptFolder, file_stem};
use super::shared::{Shared, progress};
use crate::lab::defences::Defence;
use crate::lab::matrix::{self, Matchup, MatrixRange};
use crate::lab::{Bench, Lineup, Subject, Table};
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
        self.gear.run(self, &shared.options(), out)
    }

    fn matchups<'a>(&'a self, subjects: &'a [Subject]) -> impl Iterator<Item = Matchup> + 'a {
        matrix::matchups(subjects).filter(|matchup| {
            self.defence.is_none_or(|defence| defence == matchup.defence)
                && self.range.is_none_or(|range| range == matchup.range)
        })
    }
}

impl Measurement for Matrix {
    type Subject = Subject;
    const KEYS: usize = 3;

    fn subjects(&self, lineup: &Lineup, fighter: Option<&str>) -> Result<Vec<Subject>, Error> {
        self.attack
            .as_ref()
            .map_or_else(|| lineup.subjects(fighter, Bench::moves), |name| lineup.named(name, fighter))
    }

    fn may_write(&self, subject: &Subject, prefix: &str, stem: &str) -> bool {
        self.matchups(std::slice::from_ref(subject))
            .any(|matchup| stem == file_stem(&format!("{prefix}{}", matchup.file_stem())))
    }

    fn measure(&self, subjects: &[Subject], prefix: &str, folder: &mut ScriptFolder<'_>) -> Table {
        let matchups: Vec<Matchup> = self.matchups(subjects).collect();
        let bar = progress(matchups.len() as u64);
        let findings = matrix::measure(&matchups, move || bar.inc(1));
        folder.offer_all(
            prefix,
            findings.iter().map(|finding| (finding.matchup.file_stem(), || finding.script())),
        );
        matrix::table(&findings)
    }
}
