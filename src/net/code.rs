//! The code that lets one guest in.

use std::fmt;

/// Without the characters that are misread for each other.
const ALPHABET: &[u8; 30] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    pub fn from_random(bits: u64) -> Self {
        let base = ALPHABET.len() as u64;
        let digits = std::iter::successors(Some(bits), |rest| Some(rest / base)).take(LENGTH);
        Self(digits.map(|rest| char::from(ALPHABET[usize::try_from(rest % base).unwrap_or(0)])).collect())
    }

    /// Case, dashes and spaces make no difference.
    pub fn is(&self, typed: &str) -> bool {
        typed
            .chars()
            .filter(|character| character.is_alphanumeric())
            .map(|character| character.to_ascii_uppercase())
            .eq(self.0.chars())
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", &self.0[..3], &self.0[3..6], &self.0[6..])
    }
}
