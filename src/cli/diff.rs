//! `indes diff`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::files::read_script;
use super::measuring::OutputOptions;

use super::shared::Shared;
use super::{Done, ExitStatus};
use crate::lab::diff::diff;
use crate::script::{Script, recording};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes diff parry.fight --against heavier.ron")]
pub struct Diff {
    /// A .fight file, or - for standard input
    script: PathBuf,
    /// The overlay to compare with: a shipped name, a file or a folder
    #[arg(long, value_name = "OVERLAY")]
    against: String,
    #[command(flatten)]
    report: OutputOptions,
}

impl Diff {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.report.start()?;
        let (source, options) = (read_script(&self.script)?, shared.options());
        let mut folder = self.report.folder(|stem| ["before", "after"].contains(&stem))?;
        let (table, changed) = diff(&source, &options, &self.against)?;
        folder.offer("before", || Ok(recording(&Script::from_source(source, &options)?.history().0)));
        folder.offer("after", || Ok(recording(&changed.history().0)));
        self.report.finish(&table, folder, ExitStatus::Fine, out)
    }
}
