//! A hash that is the same on every machine: XXH3-64 over little-endian 32-bit words.

use xxhash_rust::xxh3::xxh3_64;

use super::Name;

#[derive(Debug, Default)]
pub struct Digest(Vec<u8>);

impl Digest {
    pub fn counts(&mut self, counts: impl IntoIterator<Item = u32>) {
        self.0.extend(counts.into_iter().flat_map(u32::to_le_bytes));
    }

    pub fn wide(&mut self, values: impl IntoIterator<Item = u64>) {
        self.0.extend(values.into_iter().flat_map(u64::to_le_bytes));
    }

    /// Negative zero counts as zero.
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) {
        self.counts(numbers.into_iter().map(|number| (number + 0.0).to_bits()));
    }

    /// None differs from every index.
    pub fn index(&mut self, index: Option<usize>) {
        self.counts([index.and_then(|index| u32::try_from(index).ok()).unwrap_or(u32::MAX)]);
    }

    pub fn word(&mut self, word: &str) {
        self.index(Some(word.len()));
        self.0.extend(word.bytes());
    }

    pub fn name(&mut self, name: Option<&Name>) {
        self.word(name.map_or("", Name::as_str));
    }

    pub fn finish(&self) -> u64 {
        xxh3_64(&self.0)
    }
}
