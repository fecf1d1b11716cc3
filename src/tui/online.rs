//! The screen's side of a fight between two terminals.

use super::app::App;
use super::dialog::Dialog;
use crate::net::News;
use crate::play::{Card, Command};

impl App {
    /// A sixtieth of a second. Time is shared, so nothing on this screen holds it.
    pub(super) fn frame_online(&mut self) {
        let Some(link) = &mut self.link else { return };
        self.is_stale |= link.is_open();
        let pad = self.keyboard.controls.pad(self.session.scene(), self.keys.steering());
        let news = link.frame(&mut self.session, pad);
        self.is_paused = link.is_paused();
        if !matches!(news, Some(News::Round(_))) {
            self.session.confirmed = Some(link.confirmed);
        }
        match news {
            None => {}
            Some(News::Decided) => {
                self.dialog = Card::of(&self.session.history, self.scene().viewer).map(Dialog::Result);
                self.keep_quietly();
            }
            Some(News::RematchOffered) => {
                self.notify(self.keys.fill_in("The other player offers a rematch: {restart} accepts."));
            }
            Some(News::Round(next)) => {
                self.keep_quietly();
                self.session.begin_round(*next);
                let fault = self.fault.take();
                self.begin();
                self.fault = fault;
            }
            Some(News::Ended(reason)) => {
                // What was only guessed is taken off the screen too.
                let confirmed = self.session.confirmed.unwrap_or(0);
                self.session.seek(confirmed);
                self.session.has_had_input = true;
                let kept = match self.session.keep() {
                    Ok(path) => path
                        .map(|path| format!(" The fight was kept: {}", path.display()))
                        .unwrap_or_default(),
                    Err(error) => format!(" {}", error.message()),
                };
                self.dialog = None;
                self.last_word = Some(format!("{reason}{kept}"));
                self.is_stale = true;
            }
        }
    }

    fn keep_quietly(&mut self) {
        let kept = self.session.keep();
        self.report(kept.map(|_| None));
    }

    /// Returns whether the command has another meaning here, or none.
    pub(super) fn operate_online(&mut self, command: Command) -> bool {
        use Command as C;
        let Some(link) = &mut self.link else { return false };
        match command {
            C::Restart | C::Pause => {
                // An offer stops the fight, so that both recordings end on the same tick.
                let is_running = !link.is_paused() && !self.session.is_over();
                if command == C::Pause || is_running {
                    self.keyboard.controls.press(C::Pause, self.session.fight());
                    self.keyboard.controls.release(C::Pause, 0);
                }
                if command == C::Restart {
                    link.offer_rematch();
                }
            }
            C::Help
            | C::Receipt
            | C::Panels
            | C::Contacts
            | C::SaveRecording
            | C::SaveTest
            | C::ZoomIn
            | C::ZoomOut
            | C::Overview
            | C::RosterDown
            | C::RosterUp => return false,
            _ => self.notify("That is off while two play."),
        }
        true
    }

    /// A host's files apply from the next round.
    pub(super) fn reload_online(&mut self) {
        let Some(link) = &mut self.link else { return };
        let reloaded = link.reload();
        (self.fault, self.is_stale, self.has_new_files) = (reloaded.as_ref().err().cloned(), true, true);
        if let Ok((paths, has_changed)) = reloaded {
            self.session.set_paths(paths);
            if has_changed {
                self.notify(
                    self.keys
                        .fill_in("Reloaded: it applies to both from the next round. {restart} offers one."),
                );
            }
        }
    }
}
