//! The two kinds of file that fights come back in. Both may come from a stranger.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;

use crate::text::{Error, MAX_FILE_BYTES};

const FORMAT: u32 = 1;

/// A `.playtest` is this, as gzipped JSON.
#[derive(Debug, Default, Deserialize)]
pub struct Playtest {
    /// Random, and the same in all that one browser sends.
    pub tester: String,
    #[serde(default)]
    pub nickname: String,
    /// Scripts in which nothing has happened yet, each under any key.
    pub games: BTreeMap<String, String>,
    /// In the order in which they were played.
    pub fights: Vec<SentFight>,
    #[serde(default)]
    pub trials: Vec<SentTrial>,
}

#[derive(Debug, Deserialize)]
pub struct SentFight {
    pub game: String,
    /// The seed, the timeline and the last hash.
    pub lines: String,
    #[serde(default)]
    pub note: String,
}

#[derive(Debug, Deserialize)]
pub struct SentTrial {
    pub overlay: String,
    /// The game as it is, and under the overlay.
    pub games: [String; 2],
    /// One of those, or none if the tester felt no difference.
    pub preferred: Option<String>,
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

impl Playtest {
    pub fn read(file: impl Read) -> Result<Self, Error> {
        let damaged =
            |error: &dyn std::fmt::Display| Error::new(format!("it is damaged, or is no playtest: {error}"));
        let mut json = Vec::new();
        let mut unpacked = flate2::read::GzDecoder::new(file.take(MAX_FILE_BYTES)).take(MAX_FILE_BYTES + 1);
        unpacked.read_to_end(&mut json).map_err(|error| damaged(&error))?;
        if json.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::new("it is too large: the limit is 32 MiB, unpacked"));
        }
        match serde_json::from_slice(&json).map_err(|error| damaged(&error))? {
            Versioned { format: FORMAT } => serde_json::from_slice(&json).map_err(|error| damaged(&error)),
            Versioned { format } => Err(Error::new(format!(
                "it is format {format}, and this indes reads format {FORMAT}: it needs a newer indes"
            ))),
        }
    }

    /// The terminal's recording is one fight, with its game at the end.
    pub fn of_recording(text: &str, tester: String) -> Result<Self, Error> {
        let start = text.find("\narena (").ok_or_else(|| Error::new("it is a script, and no recording"))?;
        let is_of_the_game = |line: &&str| line.starts_with("format ") || line.starts_with("revision ");
        let (head, lines): (Vec<&str>, Vec<&str>) = text[..start].lines().partition(is_of_the_game);
        Ok(Self {
            tester,
            games: [(String::new(), head.join("\n") + &text[start..])].into(),
            fights: vec![SentFight { game: String::new(), lines: lines.join("\n"), note: String::new() }],
            ..Self::default()
        })
    }
}
