//! Trial fights: the one hall in which things are measured, and the one way to play a trial out.

mod fate;
mod hall;
mod runner;

pub use fate::{Fate, after};
pub use hall::{ATTACKER, DEFENDER, Hall, Places, STRIKE};
pub use runner::{run, run_to};
