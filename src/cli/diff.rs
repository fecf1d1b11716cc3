//! `indes diff`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::output::{self, TableFormat};
use super::shared::{Scripts, Shared, read_script};
use super::{Done, Status};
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
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
    #[command(flatten)]
    scripts: Scripts,
}

impl Diff {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        let (source, options) = (read_script(&self.script)?, shared.options());
        let (table, changed) = diff(&source, &options, &self.against)?;
        self.scripts.offer("before", || Ok(recording(&Script::from_source(source, &options)?.history())))?;
        self.scripts.offer("after", || Ok(recording(&changed.history())))?;
        output::print(&table, self.format, out)?;
        Ok(Status::Fine)
    }
}
