//! One file a panel.

pub mod banner;
pub mod compass;
pub mod dialogs;
pub mod entangled;
pub mod front;
mod help;
mod inputs;
pub mod key_bar;
pub mod last_hit;
pub mod log;
pub mod meter;
mod meters;
pub mod path;
pub mod poise;
pub mod readout;
mod result;
pub mod roster;
pub mod ruler;
pub mod status;
pub mod tally;
pub mod title;
pub mod vitals;
mod why;
