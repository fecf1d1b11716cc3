//! Options that the measuring commands share.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use strum::VariantNames;

use super::files::Force;
use super::output::{self, TableFormat};
use super::shared::{Jobs, Shared};
use super::{Done, ExitStatus};
use crate::basics::{fold, suggest};
use crate::lab::{Bench, Subjects, Table};
use crate::store::{self, Existing};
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

    pub fn is_writing(&self) -> bool {
        self.write.is_some()
    }

    /// Writes the script if that was asked for; only then is it made. Returns where it went.
    pub fn offer(
        &self,
        stem: &str,
        script: impl FnOnce() -> Result<String, Error>,
    ) -> Result<Option<PathBuf>, Error> {
        let Some(folder) = &self.write else { return Ok(None) };
        // A user's name for an attack must not lead out of the folder.
        let stem =
            stem.replace(|character: char| !character.is_alphanumeric() && !"._".contains(character), "-");
        let path = folder.join(format!("{stem}.fight"));
        store::write(&path, &script()?, self.existing()).map(|()| Some(path))
    }

    /// The same for each of many, under a prefix.
    pub fn offer_all<F: FnOnce() -> Result<String, Error>>(
        &self,
        prefix: &str,
        scripts: impl IntoIterator<Item = (String, F)>,
    ) -> Result<(), Error> {
        scripts
            .into_iter()
            .try_for_each(|(stem, script)| self.offer(&format!("{prefix}{stem}"), script).map(drop))
    }
}

#[derive(Debug, Args)]
pub struct Gear {
    /// Take the tuning and the two fighters from this arena: a shipped name, or a path
    #[arg(long)]
    arena: Option<String>,
    /// The fighter of that arena who attacks [default: its hero]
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
    pub report: OutputOptions,
}

impl Gear {
    /// Measures on the bench, again under any overlay, and prints. `measure` is also given a prefix for the
    /// files that it writes. A row is known by its first `keys` cells.
    pub fn run(
        &self,
        shared: &Shared,
        keys: usize,
        out: &mut impl Write,
        measure: impl Fn(&Bench, &str) -> Result<Table, Error>,
    ) -> Done {
        self.report.start()?;
        let bench = Bench::new(&self.subjects(), &shared.options())?;
        let table = match &self.against {
            None => measure(&bench, "")?,
            Some(overlay) => {
                let changed = Bench::new(&self.subjects(), &shared.options().against(overlay))?;
                measure(&bench, "before-")?.against(measure(&changed, "after-")?, overlay, keys)
            }
        };
        output::print(&table, self.report.format, out)?;
        Ok(ExitStatus::Fine)
    }

    fn subjects(&self) -> Subjects {
        let keys =
            [("hero.weapon", &self.attacker), ("foe.weapon", &self.defender), ("foe.shield", &self.shield)];
        let gear = keys
            .into_iter()
            .filter_map(|(key, value)| Some(format!("fighters.{key}={}", value.as_ref()?)))
            .collect();
        Subjects { arena: self.arena.clone(), fighter: self.fighter.clone(), gear }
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
