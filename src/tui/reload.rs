//! Notices when an arena, tuning or script file is saved.
//!
//! It watches folders and not files, since many editors save by renaming a new file into place.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::terminal::Signal;
use crate::content::Content;

pub struct Files {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    watched: BTreeSet<PathBuf>,
}

impl Files {
    pub fn new(signals: Sender<Signal>) -> notify::Result<Self> {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            for path in
                event.into_iter().filter(|event| !event.kind.is_access()).flat_map(|event| event.paths)
            {
                _ = signals.send(Signal::Saved(path));
            }
        })?;
        Ok(Self { watcher, folders: BTreeSet::new(), watched: BTreeSet::new() })
    }

    /// Adds these files, and `./tuning/`, where a file may yet appear.
    pub fn watch(&mut self, paths: &[PathBuf]) {
        self.watched.extend(paths.iter().filter_map(|path| path.canonicalize().ok()));
        let folders = self
            .watched
            .iter()
            .filter_map(|file| file.parent().map(Path::to_owned))
            .chain(Path::new("tuning").canonicalize());
        for folder in folders {
            if !self.folders.contains(&folder)
                && self.watcher.watch(&folder, RecursiveMode::NonRecursive).is_ok()
            {
                self.folders.insert(folder);
            }
        }
    }

    pub fn concerns(&self, path: &Path) -> bool {
        self.watched.contains(path) || Content::is_tuning_file(path)
    }
}
