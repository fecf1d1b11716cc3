//! Abilities: casting them, and the arrows, beams and areas that they put into the arena.
//!
//! A spell works out whom it reaches. What that does to them is resolution's business.

mod caster;
mod data;
mod spell;

pub use caster::{Cast, Caster};
pub use data::{Ability, AbilityShape, Reaches};
pub use spell::{Spell, SpellImpact, Surroundings};
