//! `.fight` scripts: parsing, running, checking and writing them. A recording is a script too.

mod actions;
#[cfg(feature = "terminal")]
mod bless;
mod blocks;
#[cfg(feature = "terminal")]
mod excerpt;
mod expectation;
#[cfg(feature = "terminal")]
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
#[cfg(feature = "terminal")]
pub use bless::bless;
#[cfg(feature = "terminal")]
pub use excerpt::last_exchange;
#[cfg(feature = "terminal")]
pub use jitter::{Jitter, jitter};
pub use judge::Failure;
pub(crate) use lexer::Line;
pub use options::Options;
pub use parse::{MAX_RETUNES, Script};
pub use run::Transcript;
#[cfg(any(feature = "web", feature = "bench", test))]
pub use write::fight_lines;
pub use write::{brief, differences, header, opening, recording, repeated, setup_lines, timeline};
