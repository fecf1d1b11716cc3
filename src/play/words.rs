//! A few words for a player, with what they mean. Each screen gives a role its own colour.

use serde::Serialize;

use crate::basics::FighterId;
use crate::resolution::DamageKind;

#[derive(Clone, Copy, Debug, Serialize, PartialEq)]
#[serde(tag = "role", content = "of", rename_all = "snake_case")]
pub enum Role {
    Plain,
    Aside,
    Own,
    Good,
    Bad,
    /// Parries, openings and advice.
    Notable,
    Magic,
    /// The PvP rules.
    Gate,
    Gear,
    Harm(DamageKind),
    Fighter(FighterId),
}

#[derive(Clone, Copy, Debug, Serialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Stress {
    Soft,
    Firm,
    Loud,
}

#[derive(Clone, Debug, Serialize, PartialEq)]
pub struct Words {
    pub text: String,
    #[serde(flatten)]
    pub role: Role,
    pub stress: Stress,
}

pub fn soft(text: impl Into<String>, role: Role) -> Words {
    Words { text: text.into(), role, stress: Stress::Soft }
}

pub fn firm(text: impl Into<String>, role: Role) -> Words {
    Words { text: text.into(), role, stress: Stress::Firm }
}

pub fn loud(text: impl Into<String>, role: Role) -> Words {
    Words { text: text.into(), role, stress: Stress::Loud }
}

pub fn aside(text: impl Into<String>) -> Words {
    soft(text, Role::Aside)
}

/// A variant's name, as words.
pub fn spaced(word: impl Into<&'static str>) -> String {
    word.into().replace('_', " ")
}
