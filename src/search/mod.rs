//! The tool plays against the designer: it looks for exploits, solves an exchange, checks what a
//! script requires, and fits numbers to that.
//!
//! Budgets are counted in fights and never in seconds, and work is shared out a batch at a time, so
//! a result is the same on any machine and any number of threads.

pub mod exploit;
#[cfg(feature = "terminal")]
pub mod fit;
#[cfg(feature = "terminal")]
pub mod ladder;
mod progress;
mod require;
pub mod solve;
pub mod wins;
pub mod worth;

pub use progress::Progress;
pub use require::Intentions;
