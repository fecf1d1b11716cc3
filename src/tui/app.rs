//! The program's state between frames, and the passing of time.

use std::path::PathBuf;

use super::dialog::Dialog;
use super::keyboard::{InputMode, Keyboard};
use super::keymap::KeyMap;
use super::look::Look;
use super::open_fight::{OpenFight, Origin, Reloaded};
use super::positions::Positions;
use super::preview::Preview;
use super::record::Record;
use super::stage::Camera;
use crate::basics::printable;
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::bout::Input;
use crate::fight::{Controller, Decision, Fight};
use crate::melee::Footwork;
use crate::net::Link;
use crate::play::{Afterimage, Card, Pad, Scene, Session};
use crate::text::Error;

/// In hundredths of a tick a frame.
pub(super) const SPEEDS: [u32; 6] = [10, 25, 50, 100, 200, 400];
const NORMAL_SPEED: usize = 3;

const NOTICE: Tick = 4 * TICKS_PER_S;

pub struct Launch {
    pub origin: Origin,
    pub at: Option<Tick>,
    pub look: Look,
    pub keys: KeyMap,
    pub input: InputMode,
    pub record: Record,
    /// The other terminal, and the first round.
    pub online: Option<(Link, Session)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopRequest {
    Suspend,
    Quit,
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    left: Tick,
}

#[expect(clippy::struct_excessive_bools, reason = "each is an independent switch")]
pub struct App {
    pub session: OpenFight,
    pub link: Option<Link>,
    /// Why the link has ended. It stays on screen, and is printed on the way out.
    pub last_word: Option<String>,
    pub record: Record,
    pub keys: KeyMap,
    pub look: Look,
    pub keyboard: Keyboard,
    pub camera: Camera,
    pub positions: Positions,
    pub preview: Option<Preview>,
    /// The style last picked in the arena chooser.
    pub picked_style: Option<&'static str>,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    /// A broken file's error, shown until the file is mended.
    pub fault: Option<Error>,
    pub is_paused: bool,
    /// A live fight holds still until the first key.
    pub is_waiting: bool,
    pub shows_contacts: bool,
    /// Whether a small screen's panels stay unfolded while the fight runs.
    pub shows_panels: bool,
    /// Whether the screen needs drawing again.
    pub is_stale: bool,
    pub has_new_files: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    pub roster_scroll: usize,
    hundredths: u32,
    /// Frames for which a heavy blow holds the picture still.
    frozen_for: Tick,
}

impl App {
    pub fn new(launch: Launch) -> Result<Self, Error> {
        let (link, session) = match launch.online {
            Some((link, session)) => (Some(link), OpenFight::online(launch.origin, session)),
            None => (None, OpenFight::open(launch.origin.with_record(&launch.record))?),
        };
        let mut app = Self {
            camera: Camera::new(session.history.fight()),

            session,
            link,
            last_word: None,
            record: launch.record,
            keys: launch.keys,
            look: launch.look,
            keyboard: Keyboard::new(launch.input),
            positions: Positions::default(),
            preview: None,
            picked_style: None,
            dialog: None,
            notice: None,
            fault: None,
            is_paused: false,
            is_waiting: false,
            shows_contacts: false,
            shows_panels: false,
            is_stale: true,
            has_new_files: true,
            speed: NORMAL_SPEED,
            roster_scroll: 0,
            hundredths: 0,
            frozen_for: 0,
        };
        app.begin();
        app.reload_online();
        if let Some(tick) = launch.at {
            app.seek(tick);
        }
        Ok(app)
    }

    pub fn fight(&self) -> &Fight {
        self.session.history.fight()
    }

    pub fn scene(&self) -> Scene<'_> {
        self.session.scene()
    }

    /// The screen takes one side. It is the player's, while the keyboard has a fighter.
    pub fn afterimage(&self) -> &Afterimage {
        &self.session.afterimages()[0]
    }

    /// Whether nothing has happened yet, and the arena is being introduced.
    pub fn is_opening(&self) -> bool {
        self.is_waiting && self.fight().tick() == 0
    }

    /// Starts a newly opened session.
    pub(super) fn begin(&mut self) {
        let is_live = self.session.is_live() && self.link.is_none();
        self.session.begin();
        // Training is for looking closely.
        self.shows_panels |= self.session.practice.dummy.is_some();
        self.keyboard.reset();
        (self.notice, self.preview) = (None, None);
        (self.dialog, self.fault, self.is_paused, self.is_waiting, self.has_new_files) =
            (None, None, false, is_live, true);
    }

    /// The footwork that would pick the viewer's attack now.
    pub fn picking(&self) -> Footwork {
        if self.session.is_live()
            && !self.session.is_reviewing()
            && self.session.practice.demonstration.is_none()
        {
            self.keyboard.controls.picking(self.scene(), self.keys.steering())
        } else {
            self.fight().fighter(self.scene().viewer).fencer.footwork
        }
    }

    pub fn is_running(&self) -> bool {
        self.link.is_some() || (!self.is_paused && !self.is_waiting && self.dialog.is_none())
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: printable(&text.into()), left: NOTICE });
        self.is_stale = true;
    }

    /// A sixtieth of a second of real time.
    pub fn frame(&mut self) {
        self.frame_online();
        self.hundredths += if self.link.is_some() { 0 } else { SPEEDS[self.speed] };
        while self.hundredths >= 100 {
            self.hundredths -= 100;
            if self.frozen_for > 0 {
                self.frozen_for -= 1;
            } else if self.is_running() {
                self.tick();
                self.frozen_for = self.session.freeze();
            }
        }
        let expired = self.notice.take_if(|notice| {
            notice.left -= 1;
            notice.left == 0
        });
        self.is_stale |= expired.is_some();
    }

    /// One tick of the fight: a new one at the frontier, or else the one that was played before.
    pub(super) fn tick(&mut self) {
        self.is_stale = true;
        if self.session.script_end.is_some_and(|end| self.fight().tick() >= end) {
            self.is_paused = true;
            return self.notify(
                self.keys.fill_in("The script ends here. {take_over} takes over, {restart} replays it."),
            );
        }
        let (was_reviewing, was_decided) = (self.session.is_reviewing(), self.fight().decision().is_some());
        if !was_reviewing && self.session.history.is_full() {
            return self.stop_at_the_limit();
        }
        let was_demonstrating = self.session.practice.demonstration.is_some();
        let pad = (!was_reviewing).then(|| self.take_input());
        self.session.step(pad.as_slice());
        self.is_paused |= was_demonstrating && self.session.practice.demonstration.is_none();
        let fight = self.session.history.fight();
        if let Some(preview) = self.preview.take_if(|preview| preview.observe(fight)) {
            self.is_paused |= preview.was_paused;
        }
        // Nobody would single-step through the delay.
        let is_step_to_the_end = self.is_paused && !was_decided;
        let has_ended =
            |decision: Decision| is_step_to_the_end || fight.tick() == decision.tick + Session::RESULT_DELAY;
        if fight.decision().is_some_and(has_ended) && self.session.script_end.is_none() {
            self.show_result();
        } else if was_reviewing && !self.session.is_reviewing() && self.session.is_live() {
            // The player needs a moment to get their hands back on the keys.
            self.is_paused = true;
        }
    }

    fn show_result(&mut self) {
        let Some(mut card) = Card::of(&self.session.history, self.scene().viewer) else { return };
        let arena = self.session.origin.arena_by_keyboard();
        card.next_grade.take_if(|_| arena.is_none());
        if let Some((arena, grade)) = arena.zip(card.next_grade.clone()).filter(|_| card.is_won) {
            let saved = self.record.earn(arena, grade);
            self.report(saved.map(|()| None));
        }
        self.dialog = Some(Dialog::Result(card));
    }

    fn take_input(&mut self) -> Pad {
        if self.session.is_live() {
            self.session.ghost = None;
        }
        let mut orders = Vec::new();
        self.preview.iter_mut().for_each(|preview| preview.act(self.session.fight(), &mut orders));
        self.session.history.give(orders.into_iter().map(Input::Order));
        self.keyboard.controls.pad(self.session.scene(), self.keys.steering())
    }

    fn stop_at_the_limit(&mut self) {
        self.is_paused = true;

        self.session.has_had_input = true;
        match self.session.keep() {
            Ok(path) => self.notify(format!(
                "A longer fight could not be read back. Kept: {}",
                path.unwrap_or_default().display()
            )),
            Err(error) => self.notify(error.message()),
        }
    }

    /// Goes to a tick that has been played, and pauses there.
    pub(super) fn seek(&mut self, tick: Tick) {
        self.session.seek(tick);
        self.keyboard.let_go();
        (self.preview, self.is_paused, self.is_waiting, self.is_stale) = (None, true, false, true);
    }

    /// The files that it was read from, and one that it failed to be.
    pub fn paths(&self) -> Vec<PathBuf> {
        let broken = self.fault.as_ref().and_then(Error::file).map(PathBuf::from);
        self.session.paths().into_iter().chain(broken).collect()
    }

    pub fn reload(&mut self) {
        if self.link.is_some() {
            return self.reload_online();
        }
        let (was_running, was_waiting) = (self.is_running(), self.is_waiting);
        let reloaded = self.session.reload(was_running);
        self.notice.take_if(|_| reloaded.is_err());
        (self.fault, self.is_stale, self.has_new_files) = (reloaded.as_ref().err().cloned(), true, true);
        let Ok((reloaded, attack)) = reloaded else { return };
        // A script's cast may have changed under the viewer.
        if self.scene().viewer.0 >= self.fight().setup().entrants.len() {
            let hero = self.fight().setup().hero();
            self.session.watch(hero);
        }
        match reloaded {
            Reloaded::Unchanged => {}
            Reloaded::FromNowOn => self.notify("Reloaded: the new numbers apply from now on."),
            Reloaded::Restarted => {
                self.begin();
                self.notify("Reloaded: the roster changed, so the fight starts again.");
            }
            Reloaded::Replayed => {
                let was_paused = self.is_paused;
                self.seek(self.fight().tick());
                (self.is_paused, self.is_waiting) = (was_paused, was_waiting);
                self.notify("Reloaded: the same inputs, replayed. The outline is the old run.");
            }
        }
        if let Some(attack) =
            attack.filter(|_| self.session.practice.dummy.is_some() && !self.session.is_reviewing())
        {
            self.notify(format!("Reloaded: this is {attack} now."));
            let was_paused = self.is_paused
                || was_waiting
                || self.preview.as_ref().is_some_and(|preview| preview.was_paused);
            self.preview = Some(Preview::new(self.fight().setup().hero(), attack, was_paused));
            (self.is_paused, self.is_waiting) = (false, false);
        }
    }

    pub fn lose_focus(&mut self) {
        self.keyboard.let_go();
        self.is_paused |= self.is_running() && self.session.is_live() && self.link.is_none();
        self.is_stale = true;
    }
}
