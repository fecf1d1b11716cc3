//! Films packed for the page, a few to a reel: neighbours are alike and so compress well together,
//! and the page unpacks only the reel that it needs.

use std::fmt;
use std::sync::Arc;

use crate::page;

use flate2::Compression;

use serde::Serialize;

use super::film::{Details, Film};
use super::track::Tracks;
use crate::frame::Scenery;
use crate::text::Error;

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
    details: &'a Details,
    tracks: Tracks<'a>,
}

/// A clip for each film, in order.
pub fn pack(scenery: &Scenery, films: &[Film]) -> Result<Vec<Clip>, Error> {
    let stored =
        films.iter().map(|film| Stored { details: &film.details, tracks: Tracks::new(&film.frames) });
    let json = serde_json::to_vec(&Contents { scenery, films: stored.collect() });
    let packed = page::pack(&json.map_err(|error| Error::new(error.to_string()))?, Compression::default())?;
    let reel = Arc::new(Reel { id: format!("{:x}", xxhash_rust::xxh3::xxh3_64(packed.as_bytes())), packed });
    Ok((0..films.len()).map(|index| Clip { reel: Arc::clone(&reel), index }).collect())
}
