//! What covers the fight, and holds it still meanwhile.

use super::menu::Menu;
use crate::play::Card;

#[derive(Clone, Debug)]
pub enum Dialog {
    Help,
    /// The receipt of the contact this many before the last.
    Receipt(usize),
    Menu(Menu),
    Result(Card),
}
