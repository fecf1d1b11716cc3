//! Reads, layers and validates arenas and tuning, and says exactly where a file is wrong.
//!
//! RON is split into a tree that remembers where each value was written. Layers are merged as
//! trees, so that one names only what it changes; the real types are read from the result.

mod build;
mod decode;
mod decoded;
mod followers;
mod format;
mod in_force;
mod layers;
mod merge;
mod phases;
mod print;
mod retired;
mod setting;
pub mod shipped;
mod slips;
mod split;
mod stack;
mod staging;
mod templates;
mod tree;
mod warnings;

pub use build::Loaded;
pub use followers::Follower;
pub use format::Format;
pub use layers::Content;
pub use setting::Setting;
pub use tree::Node;
