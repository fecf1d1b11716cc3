//! One file a panel.

pub mod banner;
pub mod compass;
pub mod dialogs;
pub mod entangled;
pub mod front;
mod help;
pub mod key_bar;
pub mod last_hit;
pub mod log;
pub mod meter;
pub mod path;
pub mod poise;
mod result;
pub mod roster;
pub mod ruler;
pub mod status;
pub mod title;
mod why;
