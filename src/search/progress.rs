//! How a long search reports its progress, and is told to stop.

use std::sync::atomic::{AtomicBool, Ordering};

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

    /// For a part of the work that counts no steps of its own.
    pub fn silent(self) -> Self {
        Self { done: &|_| {}, ..self }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
