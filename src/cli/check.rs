//! `indes check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::files::{files_under, read_script};
use super::output::Format;
use super::shared::Shared;
use super::{Done, Status, say};
use crate::basics::printable;
use crate::content::{Content, Error, Node, Source};
use crate::script::{Options, Script};
use crate::tui::KeyMap;

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes check arenas/ tuning/ parry.fight")]
pub struct Check {
    /// Files, or folders to search for .ron and .fight files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The arena whose fighters an overlay is checked against
    #[arg(long, default_value = "duel")]
    arena: String,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Check {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        let mut status = Status::Fine;
        for given in &self.files {
            let paths = files_under(given, &["ron", "fight"])?;
            if paths.is_empty() {
                return Err(
                    Error::new(format!("there is no .ron or .fight file in {}", given.display())).into()
                );
            }
            for path in paths {
                let (name, verdict) =
                    (printable(&path.display().to_string()), check(&path, &self.arena, &shared.options()));
                match (self.format, &verdict) {
                    (Format::Text, Ok(kind)) => writeln!(out, "ok  {name}: {kind}")?,
                    (Format::Text, Err(error)) => say(error),
                    (Format::Json, Ok(kind)) => {
                        writeln!(out, "{}", json!({"file": name, "ok": true, "kind": kind}))?;
                    }
                    (Format::Json, Err(error)) => writeln!(
                        out,
                        "{}",
                        json!({"file": error.file().unwrap_or(&name), "ok": false, "line": error.line(), "message": error.message()})
                    )?,
                }
                if verdict.is_err() {
                    status = Status::BadInput;
                }
            }
        }
        Ok(status)
    }
}

/// Returns what kind of file it is. A RON file is told by its keys.
fn check(path: &Path, arena: &str, options: &Options) -> Result<String, Error> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
        let script = Script::from_source(read_script(path)?, options)?;
        return Ok(if script.is_recording() { "a recording" } else { "a script" }.into());
    }
    let tree = Node::parse_document(&Source::read(path)?.whole())?;
    let name = path.to_string_lossy();
    if KeyMap::is_one(&tree) {
        KeyMap::load(Some(&name)).map(|_| "a key map".into())
    } else if Content::is_arena(&tree) {
        let setup = options.open_arena(&name)?.build()?.setup;
        Ok(format!("an arena with {} fighters", setup.entrants.len()))
    } else {
        let mut content = options.base()?;
        content.open_arena(arena, Path::new(""))?;
        // Its siblings may define what it refers to.
        if let Some(folder) = path.parent().filter(|_| Content::is_tuning_file(path)) {
            content.add_folder(folder)?;
        }
        content.add_layer(&name, Path::new(""))?;
        options.apply(&mut content)?;
        content.build().map(|_| "tuning".into())
    }
}
