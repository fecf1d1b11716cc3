//! `indes test`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use rayon::prelude::*;

use super::files::{files_under, project_here, read_script, scripts_of};
use super::shared::{Jobs, Shared, progress};
use super::test_report::{self, Case, TestVerdict};
use super::{Done, ExitStatus, despite};
use crate::basics::printable;
use crate::script::{Failure, Options, Script, bless, jitter};
use crate::search::Intentions;
use crate::store::{self, Existing};
use crate::text::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum TestFormat {
    Text,
    /// One object a script, and then a summary
    Json,
    Junit,
}

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes test tests/ --filter parry\n  indes test parry.fight --jitter 3\n  indes test recordings/ --bless"
)]
pub struct Test {
    /// Scripts, or folders to search for .fight files [default: all of the game's]
    paths: Vec<PathBuf>,
    /// Run only the scripts whose path contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = TestFormat::Text)]
    format: TestFormat,
    /// Refresh the expectations and hashes of recordings, and show what changed
    #[arg(long, conflicts_with = "jitter")]
    bless: bool,
    /// Also rerun each script with every input up to N ticks off: could a person do this?
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=60))]
    jitter: Option<u32>,
    #[command(flatten)]
    jobs: Jobs,
}

impl Test {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        if self.bless && !shared.spelt().is_empty() {
            return Err(Error::new(
                "--bless takes no --seed, --tuning or --set: the recording would not pass without them",
            )
            .into());
        }
        self.jobs.start()?;
        let (paths, options) = (self.find_scripts()?, shared.options());
        let bar = progress(paths.len() as u64);
        let cases: Vec<Case> =
            paths.par_iter().map(|path| self.try_script(path, &options)).inspect(|_| bar.inc(1)).collect();
        drop(bar);
        let status = cases.iter().map(Case::status).max().unwrap_or(ExitStatus::Fine);
        let printed = match self.format {
            TestFormat::Text => test_report::text(&cases, shared, out),
            TestFormat::Json => test_report::json(&cases, shared, out),
            TestFormat::Junit => test_report::junit(&cases, shared, out),
        };
        despite(printed, status)
    }

    fn find_scripts(&self) -> Result<Vec<PathBuf>, Error> {
        let mut scripts = Vec::new();
        if self.paths.is_empty() {
            scripts = scripts_of(&*project_here("`indes test` with no path")?)?;
            if scripts.is_empty() {
                return Err(Error::new("this game has no .fight script: write one in tests/"));
            }
        }
        for path in &self.paths {
            let found = files_under(path, &["fight"])?;
            if found.is_empty() {
                return Err(Error::new(format!("there is no .fight script in {}", path.display())));
            }
            scripts.extend(found);
        }
        if let Some(filter) = &self.filter {
            scripts.retain(|path| path.to_string_lossy().to_lowercase().contains(&filter.to_lowercase()));
            if scripts.is_empty() {
                return Err(Error::new(format!("no script's path contains `{filter}`")));
            }
        }
        Ok(scripts)
    }

    fn try_script(&self, path: &Path, options: &Options) -> Case {
        let mut case = Case {
            name: printable(&path.display().to_string()),
            verdict: TestVerdict::Passed,
            blessed: Vec::new(),
            jitter: None,
        };
        case.verdict = self.judge(path, options, &mut case).unwrap_or_else(TestVerdict::Invalid);
        case
    }

    fn judge(&self, path: &Path, options: &Options, case: &mut Case) -> Result<TestVerdict, Error> {
        let mut script = Script::from_source(read_script(path)?, options)?;
        if let Some(blessing) = self
            .bless
            .then(|| bless(&script))
            .flatten()
            .filter(|blessing| blessing.text != script.source.text)
        {
            store::write(
                script.source.path.as_deref().ok_or_else(|| Error::new("standard input can't be blessed"))?,
                &blessing.text,
                Existing::Replace,
            )?;
            (case.blessed, script) = (blessing.changes, Script::load(path, options)?);
        }
        Intentions::read(&script)?;
        if script.checks_nothing() {
            let message = "this script has no `expect` or `require`, so it tests nothing";
            return Ok(TestVerdict::Failed(vec![Failure::new(
                &script.source.whole().at(0),
                message,
                0,
                Vec::new(),
            )]));
        }
        let failures = script.run().failures;
        if !failures.is_empty() {
            return Ok(TestVerdict::Failed(failures));
        }
        case.jitter = self.jitter.map(|most| jitter(&script, most));
        Ok(TestVerdict::Passed)
    }
}
