//! A game as a folder: `indes.ron`, and the files that go by name beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::shipped::Shelf;
use super::tree::Node;
use crate::basics::settings::settings;
use crate::basics::{Name, fold, suggest};
use crate::text::{Error, Source};

pub const MANIFEST: &str = "indes.ron";
pub(super) const GAME: &str = "game";
const BLANK: &str = "blank";

settings! {
    pub struct Manifest {
        #[serde(default)]
        name: Option<Name>,
        /// `blank` if it is left out.
        #[serde(default)]
        base: Option<Name>,
        #[serde(default)]
        opens: Option<Name>,
        #[serde(default)]
        player: Option<Name>,
        #[serde(default)]
        keys: Option<String>,
    }
}

#[derive(Clone, Debug)]
pub struct Project {
    pub folder: PathBuf,
    pub manifest: Manifest,
    pub(super) tree: Node,
    /// Texts that stand in for files, so that an edit can be tried before it is saved.
    drafts: BTreeMap<PathBuf, Arc<Source>>,
}

impl Project {
    /// The project that a folder is in, if it is in one.
    pub fn around(folder: &Path) -> Result<Option<Arc<Self>>, Error> {
        let Ok(start) = Path::new(".").join(folder).canonicalize() else { return Ok(None) };
        let Some(root) = start.ancestors().find(|folder| folder.join(MANIFEST).is_file()) else {
            return Ok(None);
        };
        // Messages are shorter, and the same on every machine, with a path from the current folder.
        let here = Path::new(".").canonicalize().ok();
        let folder = here.and_then(|here| root.strip_prefix(here).ok()).unwrap_or(root);
        let source = Source::read(&folder.join(MANIFEST))?;
        let tree = Node::parse_document(&source.whole())?;
        // An arena or an overlay may have had this name since before there were projects.
        if tree
            .entries()
            .iter()
            .any(|entry| super::layers::is_content_key(&entry.folded) && entry.folded != "name")
        {
            return Ok(None);
        }
        let project =
            Self { folder: folder.to_owned(), manifest: tree.decode()?, tree, drafts: BTreeMap::new() };
        project.check_base().map(|()| Some(Arc::new(project)))
    }

    /// With its manifest read again, which may have been saved since.
    pub fn afresh(self: &Arc<Self>) -> Result<Arc<Self>, Error> {
        let saved = if self.drafts.is_empty() { Self::around(&self.folder)? } else { None };
        Ok(saved.unwrap_or_else(|| Arc::clone(self)))
    }

    fn check_base(&self) -> Result<(), Error> {
        let styles = Shelf::Overlays.files().into_iter().filter(super::shipped::Shipped::is_style);
        let bases: Vec<&str> = std::iter::once(BLANK).chain(styles.map(|style| style.name)).collect();
        match self.style().filter(|style| !bases.iter().any(|base| style.is(base))) {
            Some(unknown) => Err(self.error_at("base", suggest("base", unknown.as_str(), bases))),
            None => Ok(()),
        }
    }

    fn error_at(&self, key: &str, message: String) -> Error {
        self.tree.get(key).unwrap_or(&self.tree).span.error(message)
    }

    /// The shipped style that it is built on. None if it is blank.
    pub fn style(&self) -> Option<&Name> {
        self.manifest.base.as_ref().filter(|base| !base.is(BLANK))
    }

    pub fn name(&self) -> String {
        let of_folder =
            || Some(self.folder.join(".").canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
        let name = self.manifest.name.as_ref().map(ToString::to_string);
        name.or_else(of_folder).map_or_else(|| GAME.to_owned(), |name| Name::new(&name).to_string())
    }

    /// The arena of a command that names none.
    pub fn opens(&self) -> Result<String, Error> {
        let own = self.names(Shelf::Arenas);
        match &self.manifest.opens {
            Some(name) if self.find(Shelf::Arenas, name.as_str()).is_some() => Ok(name.to_string()),
            Some(name) if Shelf::Arenas.find(name.as_str()).is_some() => Ok(name.to_string()),
            Some(name) => Err(self.error_at("opens", suggest("arena", name.as_str(), own))),
            None => own.into_iter().next().ok_or_else(|| {
                self.error_at(
                    "opens",
                    "this game has no arena: write one in `arenas/`, or name one in `opens`".into(),
                )
            }),
        }
    }

    /// The name or the path of its key map, if it has one.
    pub fn keys(&self) -> Option<String> {
        let keys = self.manifest.keys.as_ref()?;
        if let Some(own) = self.find(Shelf::Keys, keys) {
            return Some(own.display().to_string());
        }
        Some(if Shelf::Keys.find(keys).is_some() {
            keys.clone()
        } else {
            self.folder.join(keys).display().to_string()
        })
    }

    /// The RON files in one of its folders, in the order of their names.
    pub fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let folder = self.folder.join(folder);
        let listed = std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let drafted = self.drafts.keys().filter(|path| path.parent() == Some(&folder)).cloned();
        // Editors keep their lock and backup files beside the real ones.
        let is_data = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
                && path.file_name().is_some_and(|name| !name.to_string_lossy().starts_with('.'))
                && !path.is_dir()
        };
        let mut paths: Vec<PathBuf> = listed.chain(drafted).filter(is_data).collect();
        paths.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
        paths.dedup();
        paths
    }

    fn named(&self, kind: Shelf) -> impl Iterator<Item = (String, PathBuf)> {
        let folder = match kind {
            Shelf::Arenas => "arenas",
            Shelf::Overlays => "overlays",
            Shelf::Keys => "keys",
            Shelf::Tuning => GAME,
        };
        let named = |path: PathBuf| Some((path.file_stem()?.to_string_lossy().into_owned(), path));
        self.files_in(folder).into_iter().filter_map(named)
    }

    pub fn names(&self, kind: Shelf) -> Vec<String> {
        self.named(kind).map(|(name, _)| name).collect()
    }

    pub fn find(&self, kind: Shelf, name: &str) -> Option<PathBuf> {
        self.named(kind).find(|(own, _)| fold(own) == fold(name)).map(|(_, path)| path)
    }

    /// Its own arenas, and the one that it opens.
    pub fn arenas(&self) -> Result<Vec<String>, Error> {
        let opens = self.opens()?;
        let others = self.names(Shelf::Arenas).into_iter().filter(|name| fold(name) != fold(&opens));
        Ok(std::iter::once(opens.clone()).chain(others).collect())
    }

    /// A project's own names, and then the shipped ones. A blank game has no use for shipped arenas or styles.
    pub fn offered(project: Option<&Self>, kind: Shelf) -> Vec<String> {
        let own = project.map(|project| project.names(kind)).unwrap_or_default();
        let is_blank = project.is_some_and(|project| project.style().is_none());
        let mut shipped = if kind == Shelf::Arenas { Shelf::arenas_by_difficulty() } else { kind.files() };
        shipped.retain(|file| {
            !(is_blank && (kind == Shelf::Arenas || file.is_style()))
                && own.iter().all(|name| fold(name) != file.name)
        });
        own.into_iter().chain(shipped.iter().map(|file| file.name.to_owned())).collect()
    }

    /// Every file of data that it has.
    pub fn files(&self) -> Vec<PathBuf> {
        let named = [Shelf::Tuning, Shelf::Arenas, Shelf::Overlays, Shelf::Keys]
            .into_iter()
            .flat_map(|kind| self.named(kind));
        std::iter::once(self.folder.join(MANIFEST)).chain(named.map(|(_, path)| path)).collect()
    }

    /// Whether a file is its manifest, or one of those that make up its game.
    pub fn is_made_of(&self, path: &Path) -> bool {
        let mut own = self.files_in(GAME).into_iter().chain([self.folder.join(MANIFEST)]);
        path.canonicalize().is_ok_and(|path| own.any(|own| own.canonicalize().is_ok_and(|own| own == path)))
    }

    pub fn read(&self, path: &Path) -> Result<Arc<Source>, Error> {
        let is_it = |(own, _): &(&PathBuf, &Arc<Source>)| {
            *own == path
                || own.canonicalize().is_ok_and(|own| path.canonicalize().is_ok_and(|path| path == own))
        };
        self.drafts.iter().find(is_it).map_or_else(|| Source::read(path), |(_, draft)| Ok(Arc::clone(draft)))
    }

    /// The project as it would be with these files saved.
    pub fn with_drafts(&self, drafts: impl IntoIterator<Item = Arc<Source>>) -> Arc<Self> {
        let drafts = drafts.into_iter().filter_map(|draft| Some((draft.path.clone()?, draft))).collect();
        Arc::new(Self { drafts, ..self.clone() })
    }
}
