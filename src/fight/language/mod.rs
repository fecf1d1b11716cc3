//! The one language of scripts, rules, phases and waves: a fighter's actions, its fields, and
//! comparisons on them. Every name is checked as it is read.

mod action;
mod comparison;
mod condition;
mod pattern;
mod reading;
mod vocabulary;

pub use action::{read_intent, read_switch, spell_intent};
pub use comparison::{Comparison, read_comparisons};
pub use condition::{Clause, Condition, Whose};
pub use pattern::EventPattern;
pub use reading::{Datum, Doing, Reading};
pub use vocabulary::Vocabulary;
