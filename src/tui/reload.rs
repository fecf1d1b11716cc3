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

    /// Starts afresh, since a folder may have been removed and made again.
    pub fn watch(&mut self, paths: &[PathBuf]) {
        for folder in std::mem::take(&mut self.folders) {
            _ = self.watcher.unwatch(&folder);
        }
        // A file may yet appear in these.
        let awaited = ["tuning/overlays/any.ron", "tuning/any.ron"].map(PathBuf::from);
        // Through a link there are two places that can change.
        let places =
            paths.iter().chain(&awaited).flat_map(|path| [resolve_folders(path), path.canonicalize().ok()]);
        // Where a link led is remembered while it leads nowhere.
        self.watched.extend(places.flatten());
        for file in &self.watched {
            for folder in file.ancestors().filter(|folder| folder.is_dir()).take(2) {
                if !self.folders.contains(folder)
                    && self.watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
                {
                    self.folders.insert(folder.to_owned());
                }
            }
        }
    }

    /// While something is broken, the mend may be in a file that has never been read.
    pub fn concerns(&self, path: &Path, is_broken: bool) -> bool {
        let is_data = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
        let is_overlay = path.parent().is_some_and(|folder| folder.ends_with("tuning/overlays"));
        self.watched.iter().any(|file| file.starts_with(path))
            || Content::is_tuning_file(path)
            || (is_data && (is_broken || is_overlay))
    }
}

/// The path as a watcher would report it, though it may not exist just now.
fn resolve_folders(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors()
        .skip(1)
        .find_map(|folder| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?)))
}
