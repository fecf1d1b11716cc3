//! `indes fit`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::files::read_script;
use super::measuring::OutputOptions;
use super::outputs::{OutputFile, inputs_of};
use super::shared::{Interrupt, Shared};
use super::{Done, ExitStatus, apply, say};
use crate::content::{Draft, Project};
use crate::script::Script;
use crate::search::fit;
use crate::text::Error;

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes fit intent.fight --output fitted.ron\n  indes fit tests/intent.fight --apply"
)]
pub struct Fit {
    /// A .fight file with `require` and `vary` lines, or - for standard input
    script: PathBuf,
    /// Save the overlay here, if it meets every requirement
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the values into the game's own files, if they meet every requirement
    #[arg(long)]
    apply: bool,
    #[command(flatten)]
    report: OutputOptions,
}

impl Fit {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.report.start()?;
        let script = Script::from_source(read_script(&self.script)?, &shared.options())?;
        let project = self.apply.then(|| game_of(&script)).transpose()?;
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
        let project = project.filter(|_| fit.is_met() && interrupt.status() == ExitStatus::Fine);
        let applied = project.map(|project| apply(&project, &script, &fit, shared)).transpose();
        let status = interrupt.status().max(if fit.is_met() { ExitStatus::Fine } else { ExitStatus::Failed });
        let done = self.report.finish(&fit.table()?, folder, status, out);
        fit.misses().for_each(|miss| say(&miss));
        if let Some(drafts) = applied? {
            // Standard output holds the overlay, or rows.
            apply::show(&drafts, &mut std::io::stderr())?;
        }
        saved.and(done)
    }
}

fn game_of(script: &Script) -> Result<Arc<Project>, Error> {
    let project = script.content.project.clone().filter(|_| script.content.resolves_late());
    project.ok_or_else(|| {
        Error::new("--apply writes into a game's files, and this script is of no game: use --output")
    })
}

fn apply(
    project: &Arc<Project>,
    script: &Script,
    fit: &fit::Fitted,
    shared: &Shared,
) -> Result<Vec<Draft>, Error> {
    let reopen = |edited: &Arc<Project>| {
        // The script may be where a value is set.
        let source = script
            .source
            .path
            .as_ref()
            .map_or_else(|| Ok(Arc::clone(&script.source)), |path| edited.read(path))?;
        Ok(Script::from_source(source, &shared.options().in_project(Some(Arc::clone(edited))))?.content)
    };
    let drafts = apply::drafts(project, &script.content, &fit.layer()?, reopen)?;
    apply::save(&drafts).map(|()| drafts)
}
