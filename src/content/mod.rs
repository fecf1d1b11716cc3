//! Reads, layers and validates arenas and tuning, and says exactly where a file is wrong.
//!
//! RON is split into a tree that remembers where each value was written. Layers are merged as
//! trees, so that one names only what it changes; the real types are read from the result.

mod build;
mod decode;
mod decoded;
#[cfg(feature = "terminal")]
mod edit;
mod followers;
mod format;
mod game;
mod in_force;
mod layers;
mod merge;
mod phases;
mod print;
mod project;
mod retired;
mod seating;
mod setting;
mod sheet;
pub mod shipped;
mod slips;
mod split;
mod stack;
mod staging;
mod templates;
mod tree;
mod warnings;
mod written;

pub use build::Loaded;
#[cfg(feature = "terminal")]
pub use edit::Draft;
pub use followers::Follower;
pub use format::Format;
pub use layers::Content;
pub use project::{MANIFEST, Project};
pub use seating::Wishes;
pub use setting::Setting;
pub use sheet::{SheetValue, is_sheet};
pub use tree::Node;
