//! `indes apply`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use similar::TextDiff;

use super::files::project_here;
use super::{Done, ExitStatus};
use crate::basics::printable;
use crate::content::shipped::Shelf;
use crate::content::{Content, Draft, Node, Project};
use crate::script::Options;
use crate::store;
use crate::text::{Error, Source, encoded_like};

#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  indes apply overlays/hard.ron\n  indes apply numbers.csv")]
pub struct Apply {
    /// An overlay, by its name or its path, or a .csv sheet
    file: PathBuf,
    /// The arena whose fighters it names [default: the first in which it loads]
    #[arg(long)]
    arena: Option<String>,
}

impl Apply {
    pub fn run(&self, out: &mut impl Write) -> Done {
        let around = Options::new().project(Some(self.file.as_path()).filter(|file| file.is_file()))?;
        let project = around.map_or_else(|| project_here("`indes apply`"), Ok)?;
        let named = project.find(Shelf::Overlays, &self.file.to_string_lossy());
        let source = Source::read(named.as_ref().unwrap_or(&self.file))?;
        let open = |project: &Arc<Project>, arena: &str| Options::within(project).open_arena(arena);
        let (arena, content, layer) =
            Options::within(&project).in_some_arena(self.arena.as_deref(), |arena| {
                let content = open(&project, arena)?;
                let layer = content.read_layer(&source)?;
                content.with_layer(&layer)?.build().map(|_| (arena.to_owned(), content, layer))
            })?;
        let drafts = drafts(&project, &content, &layer, |edited| open(edited, &arena))?;
        save(&drafts)?;
        show(&drafts, out)?;
        Ok(ExitStatus::Fine)
    }
}

/// The edits that write a layer into a game. They are tried first: `reopen` gives the content under them.
pub(super) fn drafts(
    project: &Arc<Project>,
    content: &Content,
    layer: &Node,
    reopen: impl Fn(&Arc<Project>) -> Result<Content, Error>,
) -> Result<Vec<Draft>, Error> {
    let (wanted, drafts) = (content.with_layer(layer)?, content.edits(project, layer.clone())?);
    let edited = project.with_drafts(drafts.iter().map(|draft| Arc::clone(&draft.new)));
    let refusal = |why: &str| Error::new(format!("nothing was written, since {why}"));
    let reopened = reopen(&edited).and_then(|content| content.build());
    let loaded =
        reopened.map_err(|error| refusal(&format!("the game would not load: {}", error.message())))?;
    if !loaded.is_same_game(&wanted.build()?) {
        return Err(refusal("another layer would hide these values: edit the game's files by hand"));
    }
    for arena in project.names(Shelf::Arenas) {
        let load = |project| Options::within(project).open_arena(&arena)?.build();
        if let Some(error) = load(&edited).err().filter(|_| load(project).is_ok()) {
            return Err(refusal(&format!("the arena `{arena}` would not load: {}", error.message())));
        }
    }
    Ok(drafts)
}

pub(super) fn save(drafts: &[Draft]) -> Result<(), Error> {
    let file = |Draft { new, .. }: &Draft| {
        let path = new.path.clone()?;
        let bytes = encoded_like(&std::fs::read(&path).unwrap_or_default(), &new.text);
        Some((path, bytes))
    };
    store::replace_all(&drafts.iter().filter_map(file).collect::<Vec<_>>())
}

pub(super) fn show(drafts: &[Draft], out: &mut impl Write) -> std::io::Result<()> {
    for Draft { old, new } in drafts {
        let diff = TextDiff::from_lines(&old.text, &new.text);
        let lines = diff.unified_diff().context_radius(0).header(&old.name, &new.name).to_string();
        lines.lines().try_for_each(|line| writeln!(out, "{}", printable(&line.replace('\t', "    "))))?;
    }
    match drafts.len() {
        0 => writeln!(out, "Nothing to change: the game has these values already."),
        1 => writeln!(out, "\nChanged 1 file."),
        count => writeln!(out, "\nChanged {count} files."),
    }
}
