//! Measuring tools. A parry has no window constant and an attack has no frame data, so the only
//! way to know either is to fence it out.

#[cfg(feature = "terminal")]
pub mod balance;
mod bench;
pub mod card;
pub mod contest;
pub mod defences;
#[cfg(feature = "terminal")]
pub mod diff;
#[cfg(feature = "terminal")]
pub mod export;
pub mod frames;
pub mod ledger;
mod lineup;
pub mod matrix;
#[cfg(feature = "terminal")]
mod outliers;
pub mod parry_map;
mod reaction;
pub mod remarks;
pub mod stage;
pub mod statistics;
pub mod strings;
pub mod sure;
mod table;
pub mod tally;
pub mod trial;
pub mod usage;

pub use bench::{Bench, Subject};
pub use lineup::Lineup;
pub use table::{Cell, Table};
