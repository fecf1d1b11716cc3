//! A fight: intents go in, a tick passes, and events come out.
//!
//! This is the only module that sees a whole fighter. It has no clock, reads no file and knows
//! nothing of who is asking: keys, scripts and brains all hand it the same [`Order`]s.

mod account;
mod aftermath;
mod binds;
mod blows;
mod contacts;
mod control;
mod effects;
mod event;
mod fighter;
mod filter;
mod gate;
mod grapples;
mod growth;
mod hash;
mod intent;
mod kit;
mod language;
mod meters;
mod orders;
mod phases;
mod plan;

mod rehearsal;
mod reports;
mod requests;
mod roster;
mod rules;
mod sequence;
mod setup;
mod spells;
mod state;
mod triggers;
mod upkeep;
mod verbs;
mod waves;
mod wire;

pub use account::Account;
pub use control::Controller;
pub use event::{Happening, Logged, Means};
pub use fighter::{Fighter, Presence};
pub use hash::Hashes;
pub use intent::{Aim, Intent, Order};
pub use kit::Kit;
pub use language::{
    Clause, Comparison, Condition, Datum, Doing, EventPattern, Reading, Vocabulary, Whose, read_comparisons,
    read_intent, read_switch, spell_intent,
};
pub use meters::{Meter, MeterSpec, Shown};
pub use plan::{Difficulty, FighterSpec, Goal, MAX_FIGHTERS, Plan};
pub use rehearsal::Rehearsal;
pub use rules::Rules;
pub use sequence::{Sequence, Timed};
pub use setup::{Entrant, Setup, SetupFault, TeamId};
pub use state::{Absorption, Decision, Fight};
pub use triggers::Trigger;
pub use wire::{BrainName, Domain, Event, EventSchema, Field, FieldSchema, RuleName, Value, rounded};
