//! Opponents. A brain sees others late, as a person would, and acts only by intents that a script
//! could spell. It knows its own body at once.
//!
//! Its rules are tried first. Where none holds, its skills decide, or its planner if it has one.

mod catalog;
mod explanation;
mod habits;
mod mind;
mod minds;
mod observation;
mod planner;
mod pursuit;
mod rules;
mod sight;
mod skills;
mod spec;
mod tactics;
mod targeting;
mod tempo;

pub use catalog::{Brain, Brains};
pub use explanation::{Explanation, Intention};
pub use minds::Minds;
pub use planner::{Choice, Memo, repertoire};
pub use rules::{RuleSpec, RuleVerdict};
pub use spec::BrainSpec;
pub use tactics::Tactics;
