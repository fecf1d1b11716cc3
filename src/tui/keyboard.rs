//! What the terminal tells of its keys: which are down, and whether it reports releases at all.

use clap::ValueEnum;

use super::keymap::Key;
use crate::basics::units::Tick;
use crate::fight::Fight;
use crate::play::{Command, Controls};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum InputMode {
    /// Step until the terminal reports a key's release, and then hold
    #[default]
    Auto,
    Hold,
    Step,
}

#[derive(Clone, Debug)]
pub struct Keyboard {
    pub controls: Controls,
    mode: InputMode,
    /// Whether hold mode rests only on the terminal's name, with no release seen yet.
    is_presumed: bool,
    /// The keys that have been pressed and not released, oldest first, with what each meant then.
    down: Vec<(Key, Command)>,
}

impl Keyboard {
    pub fn new(mode: InputMode) -> Self {
        Self { controls: Controls::new(mode == InputMode::Hold), mode, is_presumed: false, down: Vec::new() }
    }

    pub fn is_holding(&self) -> bool {
        self.controls.is_holding()
    }

    /// For a terminal that is known to report releases, so that even the first key can be held.
    pub fn presume_releases(&mut self) {
        let was_auto = self.mode == InputMode::Auto;
        self.confirm_releases();
        self.is_presumed = was_auto;
    }

    /// The terminal has sent a release or a repeat. The keys that are down are held from now on.
    pub fn confirm_releases(&mut self) {
        self.is_presumed = false;
        if self.mode == InputMode::Auto {
            self.mode = InputMode::Hold;
            self.controls.hold(self.down.iter().map(|&(_, command)| command));
        }
    }

    pub fn press(&mut self, key: Key, command: Command, fight: &Fight) {
        let is_down = self.down.iter().any(|&(down, _)| down.is_same_place(key));
        if is_down && std::mem::take(&mut self.is_presumed) {
            // Its release never came: something in between, such as a multiplexer, drops them.
            self.mode = InputMode::Auto;
            self.controls.stop_holding();
        }
        if !is_down {
            self.down.push((key, command));
        } else if self.is_holding() {
            return;
        }
        self.controls.press(command, fight);
    }

    /// Lets go of whatever the key meant when it was pressed, whichever modifiers are down by now.
    pub fn release(&mut self, key: Key, now: Tick) {
        // Shift, taken up or let go in between, turns one symbol into another.
        let is_stray = key.is_symbol() && self.down.iter().all(|&(down, _)| !down.is_same_place(key));
        let is_released = |down: Key| if is_stray { down.is_symbol() } else { down.is_same_place(key) };
        for (_, command) in self.down.extract_if(.., |(down, _)| is_released(*down)) {
            self.controls.release(command, now);
        }
    }

    /// For when releases may be missed, or time has jumped.
    pub fn let_go(&mut self) {
        self.down.clear();
        self.controls.let_go();
    }

    /// For a new fight. It forgets everything but what is known of the terminal.
    pub fn reset(&mut self) {
        *self = Self { is_presumed: self.is_presumed, ..Self::new(self.mode) };
    }
}
