//! The real program, from outside.
#![cfg(feature = "terminal")]
#![allow(clippy::unwrap_used, clippy::panic, reason = "a helper fails its test by panicking")]

mod answers;
mod apply;
mod bad_input;
mod commands;
mod edges;
mod enemies;
mod faithful;
mod harness;
mod lost_work;
mod manual;
mod measuring;
mod moves;
#[cfg(unix)]
mod online;
mod outward;
mod planner;
mod playtests;
mod project;
mod promises;
#[cfg(unix)]
mod pty;
mod recordings;
mod report;
mod searches;
mod serve;
mod styles;
#[cfg(unix)]
mod terminal;
mod verbs;
