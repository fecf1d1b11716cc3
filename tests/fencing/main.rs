//! What the melee system promises, each claim measured over many exchanges through the solver.
//! The scripts under `tests/scripts/` show one exchange of each.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a helper fails its test by panicking")]

mod attacks;
mod bind;
mod footwork;
mod geometry;
mod guards;
mod harness;
mod invented;
mod piste;
mod shields;
mod sizes;
mod symmetry;
mod verbs;
mod weapons;
mod windows;
