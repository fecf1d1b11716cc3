//! A fingerprint of a fight's state.
//!
//! It is XXH3-64 over little-endian words: the tick; then for each fighter whether it is present,
//! its position, velocity, facing, health, energy, poise and poise state, and the hand and axis of
//! its weapon and its shield; then each spell's point. Negative zero counts as zero. Recordings
//! store these hashes, so the selection never changes.

use xxhash_rust::xxh3::xxh3_64;

use super::Fight;
use crate::physics::Hand;

impl Fight {
    pub fn hash(&self) -> u64 {
        let mut numbers = Vec::new();
        for id in self.setup.ids() {
            let (body, combatant) = (self.body(id), &self.fighter(id).combatant);
            numbers.push(f32::from(body.present));
            numbers.extend([body.position, body.velocity, body.facing].iter().flat_map(glam::Vec2::to_array));
            numbers.extend([
                combatant.health,
                combatant.energy,
                combatant.poise.value,
                f32::from(combatant.poise.state as u8),
            ]);
            for held in [Hand::Weapon, Hand::Shield].into_iter().filter_map(|hand| self.held(id, hand)) {
                numbers.extend(held.pose().hand.to_array().into_iter().chain(held.pose().axis.to_array()));
            }
        }
        numbers.extend(self.spells.iter().flat_map(|spell| spell.point.to_array()));
        let words = numbers.into_iter().map(|number| (number + 0.0).to_bits());
        xxh3_64(&std::iter::once(self.tick).chain(words).flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
    }
}
