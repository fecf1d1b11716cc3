//! Two people, each at their own terminal.
//!
//! The code, the game's text and a rematch go by TCP. Pads go by UDP on the same port, through GGRS,
//! which guesses the other's and rolls the fight back when it has guessed wrong.

mod code;
#[cfg(feature = "terminal")]
mod door;
#[cfg(feature = "terminal")]
mod link;
mod messages;
#[cfg(feature = "terminal")]
mod packets;
#[cfg(feature = "terminal")]
mod rollback;
#[cfg(any(all(test, feature = "terminal"), feature = "bench"))]
pub mod simulation;

#[cfg(feature = "terminal")]
pub use self::{
    door::{Door, knock},
    link::{Hosting, Link, News},
    messages::MOST_DELAY,
    packets::Impairment,
};
#[cfg(fuzzing)]
pub use messages::shake_hands;
