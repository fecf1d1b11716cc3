//! Moments of a fight that the player has saved, to try again from.

use crate::bout::History;
use crate::training::{Dummy, Tutorial};

/// Each holds a whole history, so the oldest gives way.
const MOST: usize = 9;

#[derive(Clone, Debug)]
pub struct Position {
    pub number: usize,
    /// It ends at the saved tick.
    pub history: History,
    pub dummy: Option<Dummy>,
    pub tutorial: Option<Tutorial>,
}

#[derive(Debug, Default)]
pub struct Positions {
    pub saved: Vec<Position>,
    /// The number of the one last saved or returned to.
    pub current: usize,
}

impl Positions {
    pub fn save(&mut self, mut history: History, dummy: Option<Dummy>, tutorial: Option<Tutorial>) {
        history.cut();
        self.current = self.saved.last().map_or(1, |last| last.number + 1);
        self.saved.push(Position { number: self.current, history, dummy, tutorial });
        self.saved.drain(..self.saved.len().saturating_sub(MOST));
    }

    pub fn numbered(&self, number: usize) -> Option<&Position> {
        self.saved.iter().find(|position| position.number == number)
    }
}
