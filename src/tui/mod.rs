//! The terminal: keys in, pictures out. It draws state and receipts, and holds no rule.

mod alphabets;
mod app;
mod cast;
mod commands;

mod dialog;
mod event_loop;
mod keyboard;
mod keymap;
mod layout;
mod look;
mod menu;
mod online;
mod open_fight;
mod pane;
mod panel_data;
mod panels;
mod playback;
mod positions;
mod practice;
mod preview;
mod record;
mod reload;
mod repeats;

mod stage;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

#[cfg(feature = "bench")]
pub use app::App;
pub use app::Launch;
pub use cast::film;
pub use event_loop::{check_terminal, play};
pub use keyboard::InputMode;
pub use keymap::KeyMap;
pub use look::{Colors, Look};
pub use open_fight::{Opened, Origin};
pub use record::Record;
