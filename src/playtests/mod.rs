//! What playtesters' fights come to. Every fight is replayed, so no figure rests on what a file claims.
//!
//! ```text
//! .playtest, .fight --> file --> inbox --> facts --> figures --> tables
//! ```

mod facts;
#[cfg(feature = "terminal")]
mod figures;
mod file;
mod inbox;
#[cfg(feature = "terminal")]
mod tables;

#[cfg(feature = "terminal")]
pub use self::{
    figures::Version,
    inbox::{Inbox, Playtests},
    tables::{Entry, Grid, table},
};
#[cfg(fuzzing)]
pub use inbox::read_playtest;
