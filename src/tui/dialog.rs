//! What covers the fight, and holds it still meanwhile.

use super::menu::Menu;
use crate::training::Habit;

#[derive(Clone, Debug)]
pub enum Dialog {
    Help,
    /// The receipt of the contact this many before the last.
    Receipt(usize),
    Menu(Menu),
    /// With the commonest cause of the viewer's wounds.
    Result(Option<Habit>),
}
