//! `indes check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::files::{files_under, read_script};
use super::output::OutputFormat;
use super::shared::Shared;
use super::{Done, ExitStatus, despite, say};
use crate::basics::printable;
use crate::content::{Content, Node};
use crate::script::{Options, Script};
use crate::search::Intentions;
use crate::text::{Error, Source};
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
    format: OutputFormat,
}

impl Check {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        let (mut status, mut printed) = (ExitStatus::Fine, Ok(()));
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
                printed = printed.and(self.print(&name, &verdict, out));
                if verdict.is_err() {
                    status = ExitStatus::BadInput;
                }
            }
        }
        despite(printed, status)
    }

    fn print(&self, name: &str, verdict: &Result<FileCheck, Error>, out: &mut impl Write) -> io::Result<()> {
        let placed = |error: &Error| json!({"file": error.file().unwrap_or(name), "line": error.line(), "message": error.message()});
        match (self.format, verdict) {
            (OutputFormat::Text, Ok(FileCheck { kind, warnings })) => {
                for warning in warnings {
                    say(&warning.as_warning());
                }
                writeln!(out, "ok  {name}: {kind}")
            }
            (OutputFormat::Text, Err(error)) => {
                say(error);
                Ok(())
            }
            (OutputFormat::Json, Ok(FileCheck { kind, warnings })) => {
                let warnings: Vec<_> = warnings.iter().map(placed).collect();
                writeln!(out, "{}", json!({"file": name, "ok": true, "kind": kind, "warnings": warnings}))
            }
            (OutputFormat::Json, Err(error)) => {
                let file = error.file().unwrap_or(name);
                writeln!(
                    out,
                    "{}",
                    json!({"file": file, "ok": false, "line": error.line(), "message": error.message()})
                )
            }
        }
    }
}

/// What kind of file it is, and what is odd about it.
struct FileCheck {
    kind: String,
    warnings: Vec<Error>,
}

/// A RON file is told by its keys.
fn check(path: &Path, arena: &str, options: &Options) -> Result<FileCheck, Error> {
    let name = path.to_string_lossy();
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
        let script = Script::from_source(read_script(path)?, options)?;
        Intentions::read(&script)?;
        if script.is_empty {
            return Err(script
                .source
                .whole()
                .at(0)
                .error("there is nothing here: a script needs a timeline or a `require`"));
        }
        let (kind, warnings) =
            if script.is_recording() { ("a recording", Vec::new()) } else { ("a script", script.warnings()) };
        return Ok(FileCheck { kind: kind.into(), warnings });
    }
    let tree = Node::parse_document(&Source::read(path)?.whole())?;
    if KeyMap::is_one(&tree) {
        return KeyMap::load(Some(&name))
            .map(|_| FileCheck { kind: "a key map".into(), warnings: Vec::new() });
    }
    let is_arena = Content::is_arena(&tree);
    let mut content = if is_arena { options.open_arena(&name)? } else { open_layer(path, arena, options)? };
    let loaded = content.build()?;
    let kind = if is_arena {
        format!("an arena with {} fighters", loaded.setup.entrants.len())
    } else {
        "tuning".into()
    };
    let warnings = content.warnings(&loaded, &[]);
    content.add_keyboard_tuning()?;
    content.build().map(|_| FileCheck { kind, warnings })
}

fn open_layer(path: &Path, arena: &str, options: &Options) -> Result<Content, Error> {
    let mut content = options.base()?;
    content.open_arena(arena, Path::new(""))?;
    // Its siblings may define what it refers to.
    if let Some(folder) = path.parent().filter(|_| Content::is_tuning_file(path)) {
        content.add_folder(folder)?;
    }
    content.add_layer(&path.to_string_lossy(), Path::new(""))?;
    options.apply(&mut content).map(|()| content)
}
