//! The program's state between frames, and the passing of time.

use std::path::PathBuf;

use super::afterimage::Afterimage;
use super::controls::{Controls, InputMode, Keyboard};
use super::dialog::Dialog;
use super::keymap::KeyMap;
use super::look::Look;
use super::positions::Positions;
use super::practice::Demonstration;
use super::preview::Preview;
use super::scene::Scene;
use super::session::{Origin, Reloaded, Session};
use super::stage::Camera;
use crate::basics::units::{TICKS_PER_S, Tick, ticks};
use crate::basics::{FighterId, Name, printable};
use crate::bout::Input;
use crate::fight::{Controller, Decision, Fight, Happening, Logged, Means};
use crate::melee::Footwork;
use crate::text::Error;
use crate::training::{Advice, Drill, Dummy, PracticeTally, Tutorial, commonest_lapse, review_parry};

/// In hundredths of a tick a frame.
pub(super) const SPEEDS: [u32; 6] = [10, 25, 50, 100, 200, 400];
const NORMAL_SPEED: usize = 3;
/// How long the last blow is left on show before the result.
const RESULT_DELAY: Tick = 50;
const NOTICE: Tick = 4 * TICKS_PER_S;

pub struct Launch {
    pub origin: Origin,
    pub at: Option<Tick>,
    pub look: Look,
    pub keys: KeyMap,
    pub input: InputMode,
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
    pub session: Session,
    /// Whose side the screen takes. It is the hero while the keyboard is in play.
    pub viewer: FighterId,
    pub keys: KeyMap,
    pub look: Look,
    pub controls: Controls,
    pub afterimage: Afterimage,
    pub camera: Camera,
    pub dummy: Option<Dummy>,
    pub tutorial: Option<Tutorial>,
    pub tally: PracticeTally,
    pub positions: Positions,
    pub demonstration: Option<Demonstration>,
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
        let session = Session::open(launch.origin)?;
        let mut app = Self {
            camera: Camera::new(session.history.fight()),
            viewer: session.history.fight().setup().hero(),
            session,
            keys: launch.keys,
            look: launch.look,
            controls: Controls::new(launch.input),
            afterimage: Afterimage::default(),
            dummy: None,
            tutorial: None,
            tally: PracticeTally::default(),
            positions: Positions::default(),
            demonstration: None,
            preview: None,
            picked_style: None,
            dialog: None,
            notice: None,
            fault: None,
            is_paused: false,
            is_waiting: false,
            shows_contacts: false,
            is_stale: true,
            has_new_files: true,
            speed: NORMAL_SPEED,
            roster_scroll: 0,
            hundredths: 0,
            frozen_for: 0,
        };
        app.begin();
        if let Some(tick) = launch.at {
            app.seek(tick);
        }
        Ok(app)
    }

    pub fn fight(&self) -> &Fight {
        self.session.history.fight()
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { fight: self.fight(), viewer: self.viewer }
    }

    /// Whether nothing has happened yet, and the arena is being introduced.
    pub fn is_opening(&self) -> bool {
        self.is_waiting && self.fight().tick() == 0
    }

    /// Starts a newly opened session. The dummy's drill and the tutorial's lesson carry over.
    pub(super) fn begin(&mut self) {
        let fight = self.session.history.fight();
        let is_live = self.session.is_live;
        let dummy = fight
            .setup()
            .find(&Name::new("dummy"))
            .filter(|id| is_live && fight.setup().entrants[id.0].spec.brains().next().is_none());
        let drill =
            self.dummy.take().map(|dummy| dummy.drill).or_else(|| Drill::first(self.session.history.bout()));
        self.dummy = dummy
            .filter(|&id| id != fight.setup().hero())
            .zip(drill)
            .map(|(id, drill)| Dummy::new(id, drill));
        let lesson = self.tutorial.take().map_or(0, |tutorial| tutorial.index % Tutorial::COUNT);
        self.tutorial = Tutorial::new(fight, lesson).filter(|_| is_live && fight.setup().name.is("tutorial"));
        self.afterimage = Afterimage::default();
        self.viewer = fight.setup().hero();
        self.controls.reset();
        self.tally.forget_opening();
        (self.notice, self.preview, self.demonstration) = (None, None, None);
        (self.dialog, self.fault, self.is_paused, self.is_waiting, self.has_new_files) =
            (None, None, false, is_live, true);
    }

    /// The footwork that would pick the viewer's attack now.
    pub fn picking(&self) -> Footwork {
        if self.session.is_live && !self.session.is_reviewing() && self.demonstration.is_none() {
            self.controls.picking(self.fight(), &self.keys)
        } else {
            self.fight().fighter(self.viewer).fencer.footwork
        }
    }

    pub fn is_running(&self) -> bool {
        !self.is_paused && !self.is_waiting && self.dialog.is_none()
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: printable(&text.into()), left: NOTICE });
        self.is_stale = true;
    }

    /// A sixtieth of a second of real time.
    pub fn frame(&mut self) {
        self.hundredths += SPEEDS[self.speed];
        while self.hundredths >= 100 {
            self.hundredths -= 100;
            if self.frozen_for > 0 {
                self.frozen_for -= 1;
            } else if self.is_running() {
                self.tick();
                self.frozen_for = freeze(self.scene());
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
        if !was_reviewing {
            if self.session.history.is_full() {
                return self.stop_at_the_limit();
            }
            self.gather_inputs();
        }
        self.session.history.step();
        let advice = self.observe();
        let fight = self.session.history.fight();
        if let Some(dummy) = self.dummy.as_ref().filter(|_| !was_reviewing && self.demonstration.is_none()) {
            self.tally.observe(fight, self.viewer, dummy.id);
            if let Some(advice) = advice {
                self.tally.note_failed_parry(advice);
            }
        }
        self.is_paused |= self.demonstration.take_if(|shown| fight.tick() >= shown.ends_at).is_some();
        if let Some(tutorial) = self.tutorial.as_mut().filter(|_| !was_reviewing) {
            tutorial.observe(self.session.history.bout());
        }
        if let Some(preview) = self.preview.take_if(|preview| preview.observe(fight)) {
            self.is_paused |= preview.was_paused;
        }
        // Nobody would single-step through the delay.
        let is_step_to_the_end = self.is_paused && !was_decided;
        let has_ended =
            |decision: Decision| is_step_to_the_end || fight.tick() == decision.tick + RESULT_DELAY;
        if fight.decision().is_some_and(has_ended) && self.session.script_end.is_none() {
            self.dialog = Some(Dialog::Result(commonest_lapse(&self.session.history, self.viewer)));
        } else if was_reviewing && !self.session.is_reviewing() && self.session.is_live {
            // The player needs a moment to get their hands back on the keys.
            self.is_paused = true;
        }
    }

    fn gather_inputs(&mut self) {
        let (fight, mut orders) = (self.session.history.fight(), Vec::new());
        if self.session.is_live {
            self.session.ghost = None;
            match &mut self.demonstration {
                Some(shown) => shown.inputs.act(fight, &mut orders),
                None => Keyboard { by: fight.setup().hero(), controls: &mut self.controls, keys: &self.keys }
                    .act(fight, &mut orders),
            }
            self.session.has_had_input |= !orders.is_empty();
        }
        if let Some(preview) = &mut self.preview {
            preview.act(fight, &mut orders);
        }
        let mut inputs: Vec<Input> = orders.into_iter().map(Input::Order).collect();
        if let Some(dummy) = &mut self.dummy {
            dummy.act(fight, &mut inputs);
        }
        inputs.extend(self.tutorial.iter_mut().flat_map(|tutorial| tutorial.inputs(&self.session.history)));
        self.session.history.give(inputs);
    }

    /// Takes in the tick just played, and returns what the coach made of a failed parry.
    fn observe(&mut self) -> Option<Advice> {
        let history = &self.session.history;
        self.afterimage.observe(history, self.viewer);
        let advice = review_parry(history, self.viewer)?;
        self.afterimage.advise(advice, Scene { fight: history.fight(), viewer: self.viewer });
        Some(advice)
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
        let tick = tick.min(self.session.history.frontier());
        // What lingers on screen is rebuilt by replaying the moments before.
        self.session.history.seek(tick.saturating_sub(Afterimage::MEMORY));
        self.afterimage = Afterimage::default();
        while self.session.history.tick() < tick {
            self.session.history.step();
            self.observe();
        }
        self.controls.let_go();
        self.tally.forget_opening();
        self.tutorial.iter_mut().for_each(Tutorial::hand_out_again);
        (self.preview, self.demonstration) = (None, None);
        (self.is_paused, self.is_waiting, self.is_stale) = (true, false, true);
    }

    /// The files that it was read from, and one that it failed to be.
    pub fn paths(&self) -> Vec<PathBuf> {
        let broken = self.fault.as_ref().and_then(Error::file).map(PathBuf::from);
        self.session.paths().into_iter().chain(broken).collect()
    }

    pub fn reload(&mut self) {
        let (was_running, was_waiting) = (self.is_running(), self.is_waiting);
        let reloaded = self.session.reload(was_running);
        self.notice.take_if(|_| reloaded.is_err());
        (self.fault, self.is_stale, self.has_new_files) = (reloaded.as_ref().err().cloned(), true, true);
        let Ok((reloaded, attack)) = reloaded else { return };
        // A script's cast may have changed under the viewer.
        if self.viewer.0 >= self.fight().setup().entrants.len() {
            self.viewer = self.fight().setup().hero();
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
        if let Some(attack) = attack.filter(|_| self.dummy.is_some() && !self.session.is_reviewing()) {
            self.notify(format!("Reloaded: this is {attack} now."));
            let was_paused = self.is_paused
                || was_waiting
                || self.preview.as_ref().is_some_and(|preview| preview.was_paused);
            self.preview = Some(Preview::new(self.fight().setup().hero(), attack, was_paused));
            (self.is_paused, self.is_waiting) = (false, false);
        }
    }

    pub fn lose_focus(&mut self) {
        self.controls.let_go();
        self.is_paused |= self.is_running() && self.session.is_live;
        self.is_stale = true;
    }
}

/// How long the last tick's wounds, given or taken by the viewer, hold the picture still.
fn freeze(Scene { fight, viewer }: Scene<'_>) -> Tick {
    let freeze_s = |logged: &Logged| match &logged.happening {
        Happening::Hit { by, to, attack: Means::Attack(name), .. } if [by, to].contains(&&viewer) => {
            let made = fight.fighter(*by).fencer.swing().map(|swing| &swing.attack.numbers);
            made.or(fight.rules().melee.attacks.get(name)).map(|attack| attack.freeze_s)
        }
        _ => None,
    };
    fight.log().iter().filter_map(freeze_s).map(ticks).max().unwrap_or(0)
}
