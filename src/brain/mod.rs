//! Opponents. A brain sees others late, as a person would, and acts only by returning intents
//! that a script could spell. It knows its own body at once.

mod defence;
mod dummy;
mod entangled;
mod mind;
mod movement;
mod offence;
mod sight;
mod spacing;
mod spellcraft;
mod tuning;

pub use dummy::{Drill, Dummy};
pub use mind::{FALLBACK_BRAIN, Minds};
pub use tuning::Brain;
