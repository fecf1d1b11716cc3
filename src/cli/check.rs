//! `indes check`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::files::{files_under, project_here, read_script, scripts_of};
use super::output::OutputFormat;
use super::shared::Shared;
use super::{Done, ExitStatus, despite, say};
use crate::basics::printable;
use crate::content::{Content, Loaded, Node, is_sheet};
use crate::script::{Options, Script};
use crate::search::Intentions;
use crate::text::{Error, Source};
use crate::tui::KeyMap;

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes check arenas/ tuning/ parry.fight")]
pub struct Check {
    /// Files, or folders to search for .ron and .fight files [default: all of the game's]
    files: Vec<PathBuf>,
    /// The arena whose fighters an overlay is checked against [default: any of the game's, or duel]
    #[arg(long)]
    arena: Option<String>,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

impl Check {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        let (mut status, mut printed, mut said) = (ExitStatus::Fine, Ok(()), BTreeSet::new());
        for path in self.paths()? {
            let verdict = check(&path, self.arena.as_deref(), &shared.options());
            printed =
                printed.and(self.print(&printable(&path.display().to_string()), &verdict, &mut said, out));
            if verdict.is_err() {
                status = ExitStatus::BadInput;
            }
        }
        despite(printed, status)
    }

    fn paths(&self) -> Result<Vec<PathBuf>, Error> {
        if self.files.is_empty() {
            let project = project_here("`indes check` with no path")?;
            return Ok([project.files(), scripts_of(&project)?].concat());
        }
        let under = |given: &PathBuf| {
            let paths = Some(files_under(given, &["ron", "fight"])?).filter(|paths| !paths.is_empty());
            paths.ok_or_else(|| Error::new(format!("there is no .ron or .fight file in {}", given.display())))
        };
        Ok(self.files.iter().map(under).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// A game's mistake is met by every file of it, and is `said` once.
    fn print(
        &self,
        name: &str,
        verdict: &Result<FileCheck, Error>,
        said: &mut BTreeSet<String>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut say_once = |message: String| {
            if said.insert(message.clone()) {
                say(&message);
            }
        };
        let placed = |error: &Error| json!({"file": error.file().unwrap_or(name), "line": error.line(), "message": error.message()});
        match (self.format, verdict) {
            (OutputFormat::Text, Ok(FileCheck { kind, warnings })) => {
                for warning in warnings {
                    say_once(warning.as_warning());
                }
                writeln!(out, "ok  {name}: {kind}")
            }
            (OutputFormat::Text, Err(error)) => {
                say_once(error.to_string());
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
fn check(path: &Path, arena: Option<&str>, options: &Options) -> Result<FileCheck, Error> {
    let name = path.to_string_lossy();
    if is_sheet(path) {
        return check_layer(path, arena, options);
    }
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
    if let Some(project) = options.project(Some(path))?.filter(|project| project.is_made_of(path)) {
        KeyMap::load(project.keys().as_deref())?;
        return check_content(options.clone().in_project(Some(project)).open(arena)?, |_| {
            "part of a game".into()
        });
    }
    if !Content::is_arena(&tree) {
        return check_layer(path, arena, options);
    }
    check_content(options.open_arena(&name)?, |loaded| {
        format!("an arena with {} fighters", loaded.setup.entrants.len())
    })
}

fn check_content(mut content: Content, kind: fn(&Loaded) -> String) -> Result<FileCheck, Error> {
    let loaded = content.build()?;
    let warnings = content.warnings(&loaded, &[]);
    content.add_keyboard_tuning()?;
    content.build().map(|_| FileCheck { kind: kind(&loaded), warnings })
}

fn check_layer(path: &Path, arena: Option<&str>, options: &Options) -> Result<FileCheck, Error> {
    let options = options.clone().in_project(options.project(Some(path))?);
    options.in_some_arena(arena, |arena| {
        let mut content = options.base(options.project(None)?)?;
        content.open_arena(arena, Path::new(""))?;
        // Its siblings may define what it refers to.
        if let Some(folder) = path.parent().filter(|_| Content::is_tuning_file(path)) {
            content.add_folder(folder)?;
        }
        content.add_layer(&path.to_string_lossy(), Path::new(""))?;
        options.apply(&mut content)?;
        check_content(content, |_| "tuning".into())
    })
}
