//! The terminal: keys in, pictures out. It draws state and receipts, and holds no rule.

mod afterimage;
mod alphabets;
mod app;
mod cast;
mod commands;
mod controls;
mod dialog;
mod event_loop;
mod keymap;
mod layout;
mod look;
mod menu;
mod meter;
mod pane;
mod panel_data;
mod panels;
mod playback;
mod positions;
mod practice;
mod preview;
mod reload;
mod repeats;
mod scene;
mod session;
mod spacing;
mod stage;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod threat;

#[cfg(feature = "bench")]
pub use app::App;
pub use app::Launch;
pub use cast::film;
pub use controls::InputMode;
pub use event_loop::play;
pub use keymap::KeyMap;
pub use look::{Colors, Look};
pub use session::{Opened, Origin};
