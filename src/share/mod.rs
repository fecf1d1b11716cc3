//! A game as one web page, for playtesters. Its script, in `page/`, draws and reads input; the
//! rules are the engine's.

mod markup;

use std::path::{Path, PathBuf};

use flate2::Compression;
use serde::Serialize;

use crate::basics::{VERSION, printable};
use crate::content::Content;
use crate::fight::Difficulty;
use crate::page::pack;
use crate::play::GameText;
use crate::text::{Error, MAX_FILE_BYTES};

const ENGINE_FILE: &str = "indes-web.wasm";
const STAMP_BEGINS: &[u8] = b"indes engine ";

#[derive(Debug, Serialize)]
pub struct Arena {
    name: String,
    about: String,
    difficulty: Option<String>,
    has_lessons: bool,
    /// The game as it is, and for a blind trial the same under an overlay.
    games: Vec<GameText>,
}

#[derive(Debug, Serialize)]
pub struct Offering {
    pub name: String,
    pub arenas: Vec<Arena>,
    /// The overlay of a blind trial.
    pub against: Option<String>,
}

impl Arena {
    pub fn new(content: &Content, changed: Option<&Content>) -> Result<Self, Error> {
        let setup = content.build()?.setup;
        changed.map(Content::build).transpose()?;
        Ok(Self {
            name: setup.name.to_string(),
            about: setup.about.clone(),
            difficulty: setup.difficulty.map(|difficulty| difficulty.to_string()),
            has_lessons: setup.difficulty == Some(Difficulty::Lessons),
            games: std::iter::once(content).chain(changed).map(GameText::of).collect(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The engine's bytes, from the file that is named or else from beside the program.
pub fn read_engine(named: Option<&Path>) -> Result<Vec<u8>, Error> {
    let beside = || Some(std::env::current_exe().ok()?.canonicalize().ok()?.with_file_name(ENGINE_FILE));
    let path = named.map(PathBuf::from).or_else(beside).unwrap_or_else(|| ENGINE_FILE.into());
    let refuse = |problem: String| {
        Error::new(format!(
            "{} {problem}. A wheel or an archive of indes has it. To build it, in the source that this indes was built from, run \
             `rustup target add wasm32-unknown-unknown` and then `cargo install --path web --target wasm32-unknown-unknown`",
            printable(&format!("the web engine, {},", path.display()))
        ))
    };
    let mut bytes = Vec::new();
    let read = std::fs::File::open(&path).and_then(|file| {
        std::io::Read::read_to_end(&mut std::io::Read::take(file, MAX_FILE_BYTES), &mut bytes)
    });
    read.map_err(|error| refuse(format!("can't be read: {error}")))?;
    match version_of(&bytes) {
        Some(version) if version == VERSION => Ok(bytes),
        Some(other) => Err(refuse(format!("is of indes {}, and this is {VERSION}", printable(other)))),
        None => Err(refuse("is not one".into())),
    }
}

fn version_of(engine: &[u8]) -> Option<&str> {
    let start = engine
        .strip_prefix(b"\0asm")
        .and(engine.windows(STAMP_BEGINS.len()).position(|bytes| bytes == STAMP_BEGINS))?;
    str::from_utf8(engine[start + STAMP_BEGINS.len()..].split(|&byte| byte == b';').next()?).ok()
}

impl Offering {
    pub fn page(&self, engine: &[u8]) -> Result<String, Error> {
        let games = serde_json::to_vec(self).map_err(|error| Error::new(error.to_string()))?;
        Ok(markup::page(&self.name, &pack(engine, Compression::best())?, &pack(&games, Compression::best())?))
    }
}
