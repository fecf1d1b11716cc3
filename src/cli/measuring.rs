//! Options that the measuring commands share.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use strum::VariantNames;

use super::files::Force;
use super::output::{self, TableFormat};
use super::outputs::ScriptFolder;
use super::shared::Jobs;
use super::{Done, ExitStatus, despite};
use crate::basics::{fold, suggest};
use crate::lab::{Lineup, Table};
use crate::script::Options;
use crate::store::Existing;
use crate::text::Error;

#[derive(Debug, Args)]
pub struct OutputOptions {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: TableFormat,
    /// Write what was measured into this folder, as scripts to watch
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    jobs: Jobs,
}

impl OutputOptions {
    pub fn start(&self) -> Result<(), Error> {
        self.jobs.start()
    }

    pub fn existing(&self) -> Existing {
        self.force.existing()
    }

    /// The folder of `--write`, unless a script that the command `may_write` is in the way.
    pub fn folder(&self, may_write: impl Fn(&str) -> bool) -> Result<ScriptFolder<'_>, Error> {
        ScriptFolder::claim(self.write.as_deref(), self.existing(), may_write)
    }

    /// Prints the result, and only then reports a script that could not be written.
    pub(super) fn finish(
        &self,
        table: &Table,
        folder: ScriptFolder<'_>,
        status: ExitStatus,
        out: &mut impl Write,
    ) -> Done {
        let printed = output::print(table, self.format, out).and_then(|()| out.flush());
        folder.finish()?;
        despite(printed, status)
    }
}

#[derive(Debug, Args)]
pub struct Gear {
    /// Take the tuning and the two fighters from this arena: a shipped name, or a path
    #[arg(long)]
    arena: Option<String>,
    /// The fighter of that arena who attacks [default: its hero, or the owner of --attack]
    #[arg(long, value_name = "NAME")]
    fighter: Option<String>,
    /// The attacker's weapon [default: longsword]
    #[arg(long, value_name = "WEAPON")]
    attacker: Option<String>,
    /// The defender's weapon [default: longsword]
    #[arg(long, value_name = "WEAPON")]
    defender: Option<String>,
    /// A shield for the defender
    #[arg(long)]
    shield: Option<String>,
    /// Measure again under an overlay, and show what it changes
    #[arg(long, value_name = "OVERLAY")]
    against: Option<String>,
    #[command(flatten)]
    report: OutputOptions,
}

/// What a command measures of an arena's fighters.
pub trait Measurement {
    type Subject;
    /// A row is known by this many of its first cells.
    const KEYS: usize;

    fn subjects(&self, lineup: &Lineup, fighter: Option<&str>) -> Result<Vec<Self::Subject>, Error>;
    /// Whether measuring the subject may write a file of this stem.
    fn may_write(&self, subject: &Self::Subject, prefix: &str, stem: &str) -> bool;
    /// The names of the files that it writes begin with `prefix`.
    fn measure(&self, subjects: &[Self::Subject], prefix: &str, folder: &mut ScriptFolder<'_>) -> Table;
}

impl Gear {
    /// Measures, again under any overlay, and prints.
    pub(super) fn run<M: Measurement>(
        &self,
        measurement: &M,
        options: &Options,
        out: &mut impl Write,
    ) -> Done {
        self.report.start()?;
        let subjects = |options: &Options| {
            let lineup = Lineup::open(self.arena.as_deref(), self.settings(), options)?;
            let subjects =
                Some(measurement.subjects(&lineup, self.fighter.as_deref())?).filter(|all| !all.is_empty());
            subjects.ok_or_else(|| {
                Error::new("the attacker has no attack to measure: give it a weapon with --attacker")
            })
        };
        let mut versions = vec![(if self.against.is_some() { "before-" } else { "" }, subjects(options)?)];
        if let Some(overlay) = &self.against {
            versions.push(("after-", subjects(&options.clone().against(overlay))?));
        }
        let mut folder = self.report.folder(|stem| {
            versions
                .iter()
                .any(|(prefix, all)| all.iter().any(|subject| measurement.may_write(subject, prefix, stem)))
        })?;
        let tables =
            versions.iter().map(|(prefix, subjects)| measurement.measure(subjects, prefix, &mut folder));
        let table = tables.reduce(|before, after| {
            before.against(after, self.against.as_deref().unwrap_or_default(), M::KEYS)
        });
        self.report.finish(&table.unwrap_or_default(), folder, ExitStatus::Fine, out)
    }

    fn settings(&self) -> Vec<String> {
        let keys =
            [("hero.weapon", &self.attacker), ("foe.weapon", &self.defender), ("foe.shield", &self.shield)];
        keys.into_iter()
            .filter_map(|(key, value)| Some(format!("fighters.{key}={}", value.as_ref()?)))
            .collect()
    }
}

/// A parser for one of an enum's words.
pub fn word<T: std::str::FromStr + VariantNames>(text: &str) -> Result<T, String> {
    fold(text).parse().map_err(|_| suggest("value", text, T::VARIANTS))
}

/// A parser for a reaction time, with or without its `s`.
pub fn seconds(text: &str) -> Result<f32, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds.filter(|seconds| (0.0..=1.5).contains(seconds)).ok_or("expected from 0 to 1.5 seconds")
}
