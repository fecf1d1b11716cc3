//! `indes init`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::files::Force;
use super::shared::shell_word;
use super::{Done, ExitStatus};
use crate::content::shipped::Shelf;
use crate::store;

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes init my-game && cd my-game && indes play arenas/duel.ron")]
pub struct Init {
    /// The folder to write into; it is made if need be
    dir: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Init {
    pub fn run(&self, out: &mut impl Write) -> Done {
        let files: Vec<_> = Shelf::ALL
            .into_iter()
            .flat_map(Shelf::files)
            .map(|file| (self.dir.join(file.path()), file.text))
            .collect();
        // Nothing is written unless everything can be.
        files.iter().try_for_each(|(path, _)| store::check_writable(path, self.force.existing()))?;
        files.iter().try_for_each(|(path, text)| store::write(path, text, self.force.existing()))?;
        let folder = shell_word(&self.dir.to_string_lossy());
        writeln!(
            out,
            "Wrote {} files. In {folder}, tuning/ applies to whatever you run. Try `indes play arenas/duel.ron` there.",
            files.len()
        )?;
        Ok(ExitStatus::Fine)
    }
}
