//! Random draws that are keyed, not streamed, so one extra roll never reshuffles the others.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A source of draws. Each narrowing by [`Dice::keyed`] gives an independent one.
#[derive(Clone, Copy, Debug)]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn keyed(self, key: u64) -> Self {
        Self(xxh3_64_with_seed(&key.to_le_bytes(), self.0))
    }

    pub fn indexed(self, index: usize) -> Self {
        self.keyed(index as u64)
    }

    /// The draw for one purpose, from 0 up to 1. Asking again gives the same number.
    pub fn roll(self, purpose: &str) -> f32 {
        Self(xxh3_64_with_seed(purpose.as_bytes(), self.0)).stream().random()
    }

    /// The first of a run of fights' seeds. Any other dice give a run that is far from it.
    pub fn first_seed(self) -> u64 {
        // Small enough that JSON keeps every digit.
        xxh3_64_with_seed(b"fights", self.0) >> 16
    }

    /// A portable generator, for a run of draws that belong together.
    pub fn stream(self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.0)
    }
}
