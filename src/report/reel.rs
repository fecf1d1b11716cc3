//! Films packed for the page, a few to a reel: neighbours are alike and so compress well together,
//! and the page unpacks only the reel that it needs.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::film::{Film, Sleeve};
use super::track::Tracks;
use crate::frame::Scenery;
use crate::text::Error;

/// A quick level, since a report has size to spare and no time.
const COMPRESSION: Compression = Compression::new(2);

#[derive(Debug)]
pub struct Reel {
    /// Taken from its contents, so that a fight that two cells play is stored once.
    pub id: String,
    /// Gzipped JSON in base 64, in which no name can be taken for markup.
    pub packed: String,
}

/// Where a film is stored.
#[derive(Clone, Debug)]
pub struct Clip {
    pub reel: Arc<Reel>,
    index: usize,
}

impl fmt::Display for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.reel.id, self.index)
    }
}

#[derive(Serialize)]
struct Contents<'a> {
    scenery: &'a Scenery,
    films: Vec<Stored<'a>>,
}

#[derive(Serialize)]
struct Stored<'a> {
    #[serde(flatten)]
    sleeve: &'a Sleeve,
    tracks: Tracks<'a>,
}

fn gzip(contents: &Contents<'_>) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), COMPRESSION);
    encoder.write_all(&serde_json::to_vec(contents)?)?;
    encoder.finish()
}

/// A clip for each film, in order.
pub fn pack(scenery: &Scenery, films: &[Film]) -> Result<Vec<Clip>, Error> {
    let stored = films.iter().map(|film| Stored { sleeve: &film.sleeve, tracks: Tracks::new(&film.frames) });
    let bytes = gzip(&Contents { scenery, films: stored.collect() })
        .map_err(|error| Error::new(format!("can't pack a fight: {error}")))?;
    let id = format!("{:x}", xxhash_rust::xxh3::xxh3_64(&bytes));
    let reel = Arc::new(Reel { id, packed: BASE64_STANDARD.encode(bytes) });
    Ok((0..films.len()).map(|index| Clip { reel: Arc::clone(&reel), index }).collect())
}
