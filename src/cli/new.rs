//! `indes new`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use include_dir::{Dir, File, include_dir};

use super::git::Git;
use super::shared::shell_word;
use super::{Done, ExitStatus};
use crate::store;
use crate::text::Error;

static STARTERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/examples/games");

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes new ashen --from deflect && cd ashen && indes")]
pub struct New {
    /// The folder to make. If it is there already, it must be empty
    dir: PathBuf,
    /// The small game to start from
    #[arg(long, value_name = "KIND", default_value = "blank", ignore_case = true, value_parser = kinds())]
    from: String,
}

fn kinds() -> PossibleValuesParser {
    PossibleValuesParser::new(STARTERS.dirs().filter_map(|starter| starter.path().to_str()))
}

fn files_of(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_of)).collect()
}

impl New {
    pub fn run(&self, out: &mut impl Write) -> Done {
        store::check_folder(&self.dir)?;
        // A repository that has just been made or cloned is as good as empty.
        let mut entries = std::fs::read_dir(&self.dir).into_iter().flatten().flatten();
        if entries.any(|entry| entry.file_name() != ".git") {
            let message = format!("{} is not empty: name a new folder for the game", self.dir.display());
            return Err(Error::new(message).into());
        }
        let kind = self.from.to_lowercase();
        let placed = |file: &File<'_>| {
            Some((self.dir.join(file.path().strip_prefix(&kind).ok()?), file.contents().to_vec()))
        };
        let files: Vec<_> =
            STARTERS.get_dir(&kind).into_iter().flat_map(files_of).filter_map(placed).collect();
        store::replace_all(&files)?;
        // The game is whole without git, which only `changes` needs.
        _ = Git(&self.dir).start();
        let folder = shell_word(&self.dir.to_string_lossy());
        let way_in = if folder == "." { String::new() } else { format!("  cd {folder}\n") };
        writeln!(out, "Made a game from `{kind}`, in {} files. Next:\n", files.len())?;
        writeln!(
            out,
            "{way_in}  indes         # play it. Saving a file in game/ retunes the fight\n  indes test    # check it"
        )?;
        Ok(ExitStatus::Fine)
    }
}
