//! What every other module shares: units, geometry, names, dice and checked settings.

pub mod dice;
pub mod digest;
pub mod math;
mod name;
pub mod quirks;
pub mod settings;
pub mod units;

pub use name::{Catalog, Name, fold, look_up, printable, suggest};

/// The release, and the fingerprint of its source that `build.rs` takes.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("INDES_SOURCE"));

/// A fighter's place in its fight's roster. Fighters are never removed, so it is an index.
#[derive(Clone, Copy, Debug, serde::Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct FighterId(pub usize);
