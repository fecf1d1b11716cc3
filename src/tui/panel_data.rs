//! What each panel is given. None of them sees the whole [`App`].

use super::app::{App, SPEEDS};
use super::dialog::Dialog;
use super::panels::banner::Banner;
use super::panels::compass::CompassPanel;
use super::panels::front::Front;
use super::panels::key_bar::KeyBar;
use super::panels::status::Status;
use super::playback::PlaybackState;
use crate::net::Link;
use crate::play::View;

impl App {
    pub(super) fn playback(&self) -> PlaybackState {
        PlaybackState {
            is_live: self.session.is_live(),
            is_online: self.link.is_some(),
            can_rematch: self.link.as_ref().is_some_and(Link::is_open),
            is_paused: self.is_paused,
            is_reviewing: self.session.is_reviewing(),
            speed_percent: SPEEDS[self.speed],
            input: if self.keyboard.is_holding() { "hold" } else { "step" },
        }
    }

    pub(super) fn banner<'a>(&'a self, view: &'a View) -> Banner<'a> {
        Banner {
            scene: self.scene(),
            keys: &self.keys,
            view,
            drill: self.session.practice.dummy.as_ref().map(|dummy| &dummy.drill),
            failure: self.session.failure.as_ref(),
            is_live: self.session.is_live(),
            is_waiting: self.is_waiting,
            link: self.link.as_ref(),
        }
    }

    pub(super) fn compass<'a>(&'a self, view: &'a View) -> CompassPanel<'a> {
        CompassPanel { scene: self.scene(), keys: &self.keys, compass: &view.compass }
    }

    pub(super) fn front<'a>(&'a self, view: &'a View) -> Front<'a> {
        Front { scene: self.scene(), threat: view.threat.as_ref(), view, keys: &self.keys }
    }

    pub(super) fn status<'a>(&'a self, view: &'a View, is_folded: bool) -> Status<'a> {
        Status {
            scene: self.scene(),
            history: &self.session.history,
            keys: &self.keys,
            view,
            playback: self.playback(),
            queued: self.keyboard.controls.waiting().collect(),
            minds: (self.session.practice.tutorial.is_none() && !is_folded)
                .then(|| self.session.history.bout().minds()),
            shows_inputs: self.session.practice.dummy.is_some(),
            lists_foes: is_folded,
        }
    }

    pub(super) fn key_bar<'a>(&'a self, view: &'a View) -> KeyBar<'a> {
        KeyBar {
            view,
            keys: &self.keys,
            playback: self.playback(),
            shows_result: matches!(self.dialog, Some(Dialog::Result(_))),
            has_dummy: self.session.practice.dummy.is_some(),
            has_saved_position: !self.positions.saved.is_empty(),
        }
    }
}
