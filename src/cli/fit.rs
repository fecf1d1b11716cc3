//! `indes fit`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::files::read_script;
use super::measuring::OutputOptions;
use super::outputs::{OutputFile, inputs_of};
use super::shared::{Interrupt, Shared};
use super::{Done, ExitStatus, say};
use crate::script::Script;
use crate::search::fit;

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
        let script = Script::from_source(read_script(&self.script)?, &shared.options())?;
        let claim = |path| OutputFile::claim(path, self.report.existing(), &inputs_of(&script));
        let file = self.output.as_deref().map(claim).transpose()?;
        let is_a_line =
            |stem: &str| script.requirements.iter().any(|line| stem == format!("line{}", line.span.line()));
        let (mut folder, interrupt) = (self.report.folder(is_a_line)?, Interrupt::catch()?);
        let fit = interrupt.watching(None, |progress| fit::Fitted::find(&script, progress))?;
        // What is printed is the overlay too.
        let file = file.filter(|file| fit.is_met() && !file.is_standard_output());
        let saved = file.map_or(Ok(()), |file| file.write(&fit.overlay()?, out));
        for (line, scene) in if folder.is_wanted() { fit.scenes()? } else { Vec::new() } {
            folder.offer(&format!("line{line}"), || Ok(scene));
        }
        let status = interrupt.status().max(if fit.is_met() { ExitStatus::Fine } else { ExitStatus::Failed });
        let done = self.report.finish(&fit.table()?, folder, status, out);
        fit.misses().for_each(|miss| say(&miss));
        saved.and(done)
    }
}
