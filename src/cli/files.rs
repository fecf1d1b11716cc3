//! Finding the files that a command names, and leave to replace those that it writes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use crate::content::{MANIFEST, Project};
use crate::store::Existing;
use crate::text::{Error, Source};

/// A script from a file, or from standard input for `-`.
pub fn read_script(path: &Path) -> Result<Arc<Source>, Error> {
    if path == Path::new("-") { Source::from_reader("<stdin>", std::io::stdin()) } else { Source::read(path) }
}

/// Every file with one of these extensions at or under a path, in order of name.
pub fn files_under(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.');
    let is_wanted = |path: &PathBuf| {
        path.is_file()
            && path
                .extension()
                .is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
    };
    let walk =
        walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry));
    let paths: Result<Vec<PathBuf>, _> = walk.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect();
    Ok(paths
        .map_err(|error| Error::new(format!("can't read {}: {error}", path.display())))?
        .into_iter()
        .filter(is_wanted)
        .collect())
}

/// The project that the current folder is in.
pub fn project_here(command: &str) -> Result<Arc<Project>, Error> {
    Project::around(Path::new(""))?.ok_or_else(|| {
        Error::new(format!(
            "{command} needs a game, and there is no {MANIFEST} here or above: `indes new` makes one"
        ))
    })
}

pub fn scripts_of(project: &Project) -> Result<Vec<PathBuf>, Error> {
    let found = files_under(&Path::new(".").join(&project.folder), &["fight"])?;
    Ok(found.iter().map(|path| path.strip_prefix(".").unwrap_or(path).to_owned()).collect())
}

#[derive(Debug, Args)]
pub struct Force {
    /// Replace files that are already there
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn existing(&self) -> Existing {
        if self.force { Existing::Replace } else { Existing::Keep }
    }
}
