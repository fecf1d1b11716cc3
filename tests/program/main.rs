//! The real program, from outside.
#![cfg(feature = "terminal")]
#![allow(clippy::unwrap_used, clippy::panic, reason = "a helper fails its test by panicking")]

mod bad_input;
mod commands;
mod edges;
mod enemies;
mod harness;
mod manual;
mod measuring;
mod moves;
mod promises;
mod recordings;
mod report;
mod searches;
mod serve;
mod styles;
#[cfg(unix)]
mod terminal;
