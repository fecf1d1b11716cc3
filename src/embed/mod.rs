//! The simulation for other programs: step a fight, or resolve one attack.
//!
//! Everything here is promised for good, so it is small, and speaks in the same words as scripts
//! and events do.

mod action;
mod attack;
mod fight;
mod script;

pub use action::Action;
pub use attack::{Attack, Receipt};
pub use fight::Fight;
