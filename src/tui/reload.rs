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
            for signal in signals_of(event) {
                _ = signals.send(signal);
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
        let is_overlay = path
            .parent()
            .is_some_and(|folder| folder.ends_with("tuning/overlays") || folder.ends_with("game"));
        self.watched.iter().any(|file| file.starts_with(path))
            || Content::is_tuning_file(path)
            || (is_data && (is_broken || is_overlay))
    }
}

/// A watcher that has lost track says so, and any file may have been saved meanwhile.
fn signals_of(event: notify::Result<notify::Event>) -> Vec<Signal> {
    match event {
        Ok(event) if event.kind.is_access() => Vec::new(),
        Ok(event) if !event.need_rescan() => {
            event.paths.into_iter().map(|path| Signal::Saved(Some(path))).collect()
        }
        _ => vec![Signal::Saved(None)],
    }
}

/// The path as a watcher would report it, though it may not exist just now.
fn resolve_folders(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors()
        .skip(1)
        .find_map(|folder| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?)))
}

#[cfg(test)]
mod tests {
    use notify::event::Flag;
    use notify::{Event, EventKind};

    use super::*;

    #[test]
    fn a_watcher_that_has_lost_events_reloads_everything() {
        let rescan = signals_of(Ok(Event::new(EventKind::Other).set_flag(Flag::Rescan)));
        assert!(matches!(rescan.as_slice(), [Signal::Saved(None)]));
    }
}
