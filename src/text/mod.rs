//! Text that people wrote: its files, its words, and errors that point into it.

mod error;
mod source;
mod words;

pub use error::Error;
pub use source::{MAX_FILE_BYTES, Source, Span, encoded_like};
pub use words::{Word, Words, parse_tick, quote, read_string, split_words};
