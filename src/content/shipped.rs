//! The arenas, tuning and key maps that are compiled in, so that the program runs from any folder.

use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use super::Node;
use crate::basics::{fold, suggest};
use crate::fight::Difficulty;
use crate::text::{Error, Source};

static ARENAS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/arenas");
static KEYS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/keys");
static TUNING: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tuning");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Arenas,
    /// The files that make up the whole tuning.
    Tuning,
    Overlays,
    Keys,
}

#[derive(Clone, Copy, Debug)]
pub struct Shipped {
    pub name: &'static str,
    pub text: &'static str,
    shelf: Shelf,
}

impl Shelf {
    pub const ALL: [Self; 4] = [Self::Arenas, Self::Tuning, Self::Overlays, Self::Keys];

    /// In the order of their names.
    pub fn files(self) -> Vec<Shipped> {
        let folder = match self {
            Self::Arenas => Some(&ARENAS),
            Self::Tuning => Some(&TUNING),
            Self::Keys => Some(&KEYS),
            Self::Overlays => TUNING.get_dir("overlays"),
        };
        let read = |file: &'static File<'_>| {
            Some(Shipped {
                name: file.path().file_name()?.to_str()?.strip_suffix(".ron")?,
                text: file.contents_utf8()?,
                shelf: self,
            })
        };
        let mut files: Vec<Shipped> = folder.into_iter().flat_map(Dir::files).filter_map(read).collect();
        files.sort_by_key(|file| file.name);
        files
    }

    pub fn find(self, name: &str) -> Option<Shipped> {
        self.files().into_iter().find(|file| file.name == fold(name))
    }

    /// What a name means: a shipped file, or else a path relative to `folder`. An error also offers `others`.
    pub fn resolve(
        self,
        what: &str,
        name: &str,
        folder: &Path,
        others: &[String],
    ) -> Result<Arc<Source>, Error> {
        if let Some(file) = self.find(name) {
            return Ok(file.source());
        }
        let path = folder.join(name.replace('\\', "/"));
        if path.exists() || name.contains(['.', '/', '\\']) {
            Source::read(&path)
        } else {
            Err(Error::new(format!(
                "{} (or give the path of a .ron file)",
                suggest(what, name, others.iter().map(String::as_str).chain(self.names()))
            )))
        }
    }

    /// The arenas, the gentlest first.
    pub fn arenas_by_difficulty() -> Vec<Shipped> {
        let mut arenas = Self::Arenas.files();
        arenas.sort_by_cached_key(Shipped::difficulty);
        arenas
    }

    pub fn names(self) -> Vec<&'static str> {
        self.files().iter().map(|file| file.name).collect()
    }
}

/// What a file says of itself, on its first line.
pub fn first_comment(text: &str) -> &str {
    text.lines().next().and_then(|line| line.strip_prefix("// ")).unwrap_or_default()
}

impl Shipped {
    /// Where it lives in the repository, and where `indes init` writes it.
    pub fn path(&self) -> String {
        let folder = match self.shelf {
            Shelf::Arenas => "arenas",
            Shelf::Tuning => "tuning",
            Shelf::Keys => "keys",
            Shelf::Overlays => "tuning/overlays",
        };
        format!("{folder}/{}.ron", self.name)
    }

    pub fn is_style(&self) -> bool {
        Node::parse_document(&self.source().whole()).is_ok_and(|tree| tree.get("style").is_some())
    }

    /// Whether it is a style that changes nothing, and so names the base numbers.
    pub fn is_base_style(&self) -> bool {
        self.is_style()
            && Node::parse_document(&self.source().whole()).is_ok_and(|tree| tree.entries().len() == 1)
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        Node::parse_document(&self.source().whole()).ok()?.get("difficulty")?.decode().ok()
    }

    pub fn source(&self) -> Arc<Source> {
        Arc::new(Source {
            name: format!("<shipped>/{}", self.path()),
            path: None,
            text: self.text.to_owned(),
            is_shipped: true,
        })
    }
}
