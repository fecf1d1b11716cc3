//! `indes fit`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::files::read_script;
use super::measuring::OutputOptions;
use super::shared::{Interrupt, Shared};
use super::{Done, ExitStatus, output, say};
use crate::script::Script;
use crate::search::fit;
use crate::store;

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes fit intent.fight --output fitted.ron")]
pub struct Fit {
    /// A .fight file with `require` and `vary` lines, or - for standard input
    script: PathBuf,
    /// Save the overlay here, if it meets every requirement
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    report: OutputOptions,
}

impl Fit {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.report.start()?;
        self.output.iter().try_for_each(|path| store::check_free(path, self.report.existing()))?;
        let (script, interrupt) =
            (Script::from_source(read_script(&self.script)?, &shared.options())?, Interrupt::catch()?);
        let fit = interrupt.watching(None, |progress| fit::Fitted::find(&script, progress))?;
        let is_met = fit.misses().next().is_none();
        if let Some(path) = self.output.as_ref().filter(|_| is_met) {
            store::write(path, &fit.overlay()?, self.report.existing())?;
        }
        for (line, scene) in if self.report.is_writing() { fit.scenes()? } else { Vec::new() } {
            self.report.offer(&format!("line{line}"), || Ok(scene))?;
        }
        output::print(&fit.table()?, self.report.format, out)?;
        out.flush()?;
        fit.misses().for_each(|miss| say(&miss));
        Ok(interrupt.status().max(if is_met { ExitStatus::Fine } else { ExitStatus::Failed }))
    }
}
