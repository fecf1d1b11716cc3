//! A fight with its brains and inputs, and the history that lets it be rewound.

mod history;
mod input;
mod round;

pub use history::History;
pub use input::{Cue, Cues, Input, Retune, cues_at};
pub use round::Bout;
