//! `indes share`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::files::Force;
use super::outputs::OutputFile;
use super::shared::Shared;
use super::{Done, ExitStatus};
use crate::basics::printable;
use crate::share::{Arena, Offering, read_engine};

/// What is shared outside a project, if no arena is named.
const SHIPPED: [&str; 3] = ["tutorial", "salle", "warden"];

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes share boss --output boss.html\n  indes share --against overlays/hard.ron --output trial.html"
)]
pub struct Share {
    /// Arenas' names, or paths [default: all of the game's, or else the tutorial, salle and warden]
    arenas: Vec<String>,
    /// The page to write, or - for standard output [default: the game's name, with .html]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Make it a blind trial: each tester plays with and without this overlay, as A and B
    #[arg(long, value_name = "OVERLAY")]
    against: Option<String>,
    /// The web engine [default: indes-web.wasm, beside this program]
    #[arg(long, value_name = "FILE")]
    engine: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Share {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        let project = shared.options().project_of(self.arenas.first().map_or("", String::as_str))?;
        let names = match &project {
            _ if !self.arenas.is_empty() => self.arenas.clone(),
            Some(project) => project.arenas()?,
            None => SHIPPED.map(String::from).into(),
        };
        let (options, mut arenas, mut inputs) =
            (shared.options(), Vec::new(), Vec::from_iter(self.engine.clone()));
        for name in &names {
            let content = options.open_arena_to_play(name, true)?;
            let changed = self
                .against
                .as_ref()
                .map(|overlay| options.clone().against(overlay).open_arena_to_play(name, true))
                .transpose()?;
            arenas.push(Arena::new(&content, changed.as_ref())?);
            inputs.extend(changed.unwrap_or(content).paths);
        }
        let name = match (project, arenas.as_slice()) {
            (Some(project), _) => project.name(),
            (None, [only]) => only.name().to_owned(),
            (None, _) => "indes".to_owned(),
        };
        let path = self
            .output
            .clone()
            .unwrap_or_else(|| format!("{}.html", super::outputs::file_stem(&name)).into());
        let file = OutputFile::claim(&path, self.force.existing(), &inputs)?;
        let page = Offering { name, arenas, against: self.against.clone() }
            .page(&read_engine(self.engine.as_deref())?)?;
        file.write(&page, out)?;
        if !file.is_standard_output() {
            let size = indicatif::DecimalBytes(page.len() as u64);
            writeln!(
                out,
                "wrote {} ({size}): send it, and read what comes back with `indes playtests`",
                printable(&path.display().to_string())
            )?;
        }
        Ok(ExitStatus::Fine)
    }
}
