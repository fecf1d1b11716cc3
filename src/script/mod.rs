//! `.fight` scripts: parsing, running, checking and writing them. A recording is a script too.

mod actions;
mod bless;
mod blocks;
mod excerpt;
mod expectation;
mod jitter;
mod judge;
mod lexer;
mod looks;
mod options;
mod parse;
mod run;
mod timeline;
mod unheeded;
mod write;

pub(crate) use actions::parse_input;
pub use bless::bless;
pub use excerpt::last_exchange;
pub use jitter::{Jitter, jitter};
pub use judge::Failure;
pub(crate) use lexer::Line;
pub use options::Options;
pub use parse::{MAX_RETUNES, Script};
pub use run::Transcript;
pub use write::{Headers, brief, differences, header, recording, repeated, timeline};
