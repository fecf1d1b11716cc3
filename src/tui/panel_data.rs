//! What each panel is given. None of them sees the whole [`App`].

use super::app::{App, SPEEDS};
use super::dialog::Dialog;
use super::panels::banner::Banner;
use super::panels::compass::Compass;
use super::panels::front::Front;
use super::panels::key_bar::KeyBar;
use super::panels::status::Status;
use super::playback::PlaybackState;
use super::spacing::Spacing;
use super::threat::Threat;

impl App {
    pub(super) fn playback(&self) -> PlaybackState {
        PlaybackState {
            is_live: self.session.is_live,
            is_paused: self.is_paused,
            is_reviewing: self.session.is_reviewing(),
            speed_percent: SPEEDS[self.speed],
            input: if self.controls.is_holding() { "hold" } else { "step" },
        }
    }

    pub(super) fn banner(&self) -> Banner<'_> {
        Banner {
            scene: self.scene(),
            keys: &self.keys,
            tutorial: self.tutorial.as_ref(),
            drill: self.dummy.as_ref().map(|dummy| &dummy.drill),
            failure: self.session.failure.as_ref(),
            is_live: self.session.is_live,
            is_waiting: self.is_waiting,
        }
    }

    pub(super) fn compass(&self) -> Compass<'_> {
        Compass { scene: self.scene(), keys: &self.keys, picked: self.picking() }
    }

    pub(super) fn threat(&self) -> Option<Threat> {
        Threat::most_urgent(self.session.history.bout(), self.viewer, &self.afterimage.unguardable)
    }

    pub(super) fn front<'a>(&'a self, threat: Option<&'a Threat>) -> Front<'a> {
        Front { scene: self.scene(), threat, afterimage: &self.afterimage, keys: &self.keys }
    }

    pub(super) fn status<'a>(&'a self, spacing: Option<&'a Spacing>) -> Status<'a> {
        Status {
            scene: self.scene(),
            history: &self.session.history,
            keys: &self.keys,
            spacing,
            playback: self.playback(),
            queued: self.controls.waiting().collect(),
            minds: self.tutorial.is_none().then(|| self.session.history.bout().minds()),
            shows_inputs: self.dummy.is_some(),
        }
    }

    pub(super) fn key_bar(&self) -> KeyBar<'_> {
        KeyBar {
            scene: self.scene(),
            keys: &self.keys,
            playback: self.playback(),
            shows_result: matches!(self.dialog, Some(Dialog::Result(_))),
            has_dummy: self.dummy.is_some(),
            has_saved_position: !self.positions.saved.is_empty(),
        }
    }
}
