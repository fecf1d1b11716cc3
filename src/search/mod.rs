//! The tool plays against the designer: it looks for exploits, solves an exchange, checks what a
//! script requires, and fits numbers to that.
//!
//! Budgets are counted in fights and never in seconds, and work is shared out a batch at a time, so
//! a result is the same on any machine and any number of threads.

pub mod exploit;
#[cfg(feature = "terminal")]
pub mod fit;
mod require;
pub mod solve;

use std::sync::atomic::{AtomicBool, Ordering};

pub use require::Intentions;

/// How a long search reports its progress, and is told to stop.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    pub done: &'a (dyn Fn(u64) + Sync),
    pub stop: &'a AtomicBool,
}

impl Progress<'_> {
    pub fn unwatched() -> Progress<'static> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Progress { done: &|_| {}, stop: &NEVER }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
