//! Options that several commands take.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;

use super::ExitStatus;
use crate::basics::printable;
use crate::script::Options;
use crate::search::Progress;
use crate::text::Error;

#[derive(Debug, Args)]
#[command(next_help_heading = "Seed and tuning")]
pub struct Shared {
    /// Seed for the dice and the brains
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Add a tuning layer: a shipped overlay such as no_dice, a file or a folder (repeatable)
    #[arg(long, value_name = "NAME|FILE|FOLDER")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    pub tuning: Vec<String>,
    /// Change one value, as in combat.hit_k=0.02 or fighters.hero.weapon=axe (repeatable)
    #[arg(long, value_name = "KEY=VALUE")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    pub set: Vec<String>,
}

impl Shared {
    /// These may stand before the command's name as well as after it, and all count.
    pub fn and(self, later: Self) -> Self {
        Self {
            seed: later.seed.or(self.seed),
            tuning: [self.tuning, later.tuning].concat(),
            set: [self.set, later.set].concat(),
        }
    }

    pub fn options(&self) -> Options {
        let options = self.seed.into_iter().fold(Options::new().local_tuning(), Options::seed);
        self.set.iter().fold(self.tuning.iter().fold(options, Options::tuning), Options::set)
    }

    /// The same options as words for a shell.
    pub fn spelt(&self) -> String {
        let seed = self.seed.iter().map(|seed| format!(" --seed {seed}"));
        let flagged = |flag: &'static str, values: &[String]| {
            values.iter().map(|value| format!(" --{flag} {}", shell_word(value))).collect::<Vec<_>>()
        };
        seed.chain(flagged("tuning", &self.tuning)).chain(flagged("set", &self.set)).collect()
    }
}

pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), |quoted| printable(&quoted))
}

#[derive(Debug, Default, Args)]
pub struct Lag {
    /// Make the hero's inputs act this many milliseconds late
    #[arg(long = "lag", value_name = "MS", value_parser = clap::value_parser!(u16).range(..=1000))]
    pub ms: Option<u16>,
}

#[derive(Debug, Args)]
pub struct Jobs {
    /// Threads to use [default: one a core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn start(&self) -> Result<(), Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        pool.build_global().map_err(|error| Error::new(format!("can't start threads: {error}")))
    }
}

/// A bar on standard error that shows only on a terminal, and clears itself.
pub fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// The same, for work whose length is not known.
pub fn counter(what: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{spinner}} {{pos}} {what}"));
    progress(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
}

/// Ctrl-C, for a search that then gives the best that it has. A second one ends the program.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        let flag = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register_conditional_shutdown(
            SIGINT,
            ExitStatus::Interrupted as i32,
            Arc::clone(&flag),
        )?;
        signal_hook::flag::register(SIGINT, Arc::clone(&flag))?;
        Ok(Self(flag))
    }

    /// Runs a search under a bar, or a count if its length is not known.
    pub fn watching<T>(&self, steps: Option<u64>, search: impl FnOnce(Progress<'_>) -> T) -> T {
        let bar = steps.map_or_else(|| counter("tried"), progress);
        search(Progress { done: &|steps| bar.inc(steps), stop: &self.0 })
    }

    pub(super) fn status(&self) -> ExitStatus {
        if self.0.load(Ordering::Relaxed) { ExitStatus::Interrupted } else { ExitStatus::Fine }
    }
}
