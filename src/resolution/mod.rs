//! What a blow does once it has reached a body.
//!
//! Every cut, arrow and spell goes through [`apply_attack`], which changes nothing and returns a
//! [`Receipt`]: the inputs and result of each stage, and the [`Change`]s to make. The side panel,
//! the events and the tests all read that receipt; nothing recomputes it.

mod attack;
mod blow;
mod buff;
mod combatant;
mod damage;
mod effect;
mod effect_stage;
mod explain;
mod poise;
mod precision;
mod receipt;
mod rolls;
mod stats;
#[cfg(test)]
mod tests;
mod tuning;

pub use attack::{Circumstances, Cover, apply_attack};
pub use blow::{Blow, BlowSource, DamageKind};
pub use buff::{Buff, BuffKind};
pub use combatant::{Change, Combatant, Sway};
pub use effect::{Effect, EffectRule, Occasion, Party};
pub use explain::{ReceiptStage, StageMark};
pub use poise::{Break, Poise, PoiseState};
pub use precision::Exposure;
pub use receipt::{Denial, EffectResult, GateVerdict, Outcome, Receipt, Wound};
pub use stats::{Armor, Class, FlankMults, Stat, Stats};
pub use tuning::{CombatTuning, PoiseTuning};
