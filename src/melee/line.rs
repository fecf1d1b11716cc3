//! Sides, and the four lines on which a cut arrives and a guard is held.

use strum::{Display, EnumIter, EnumString, IntoStaticStr, VariantNames};

#[derive(Clone, Copy, Debug, Display, EnumIter, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// The sign of y, in a fighter's own frame.
    pub fn sign(self) -> f32 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    serde::Deserialize,
    serde::Serialize,
    Display,
    EnumIter,
    EnumString,
    IntoStaticStr,
    VariantNames,
    PartialEq,
    Eq,
)]
#[strum(serialize_all = "snake_case")]
pub enum Guard {
    High,
    Low,
    Left,
    Right,
}

impl Guard {
    pub fn opposite(self) -> Self {
        match self {
            Self::High => Self::Low,
            Self::Low => Self::High,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
