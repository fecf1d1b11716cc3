//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};

use super::app::{App, LoopRequest, SPEEDS};
use super::dialog::Dialog;
use super::keymap::Key;
use super::menu::{Grades, Menu, MenuChoice, Styles};
use super::open_fight::{OpenFight, Opened, Origin};
use super::positions::Positions;
use super::stage::Camera;
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::play::{Card, Command, KeyContext, Practice};
use crate::text::Error;
use crate::training::{Dummy, PracticeTally};

const SEEK: Tick = 5 * TICKS_PER_S;

impl App {
    pub fn key(&mut self, event: KeyEvent) -> Option<LoopRequest> {
        self.is_stale = true;
        if event.kind != KeyEventKind::Press {
            self.keyboard.confirm_releases();
        }
        if event.kind == KeyEventKind::Release {
            self.keyboard.release(event.into(), self.fight().tick());
            return None;
        }
        let command = self.keys.command(event.into(), self.scene().context());
        match command {
            _ if event.kind == KeyEventKind::Repeat && !command.is_some_and(Command::repeats) => {}
            Some(Command::Quit) => return Some(LoopRequest::Quit),
            Some(Command::Suspend) => return Some(LoopRequest::Suspend),
            _ if matches!(event.code, KeyCode::Modifier(_)) => {}
            _ if self.dialog.is_some() => self.key_in_dialog(event.code, command),
            Some(command) if command.context() == KeyContext::Always => self.operate(command),
            Some(command) => self.fence(event.into(), command),
            None => self.is_waiting = false,
        }
        None
    }

    fn fence(&mut self, key: Key, command: Command) {
        if self.session.is_live() && !self.session.is_reviewing() {
            self.is_waiting = false;
            self.preview.iter_mut().for_each(|preview| preview.was_paused = false);
            self.session.practice.demonstration = None;
            self.keyboard.press(key, command, self.session.history.fight());
        } else if command == Command::NextTarget && !self.session.is_live() {
            self.view_from_next();
        } else {
            self.notify(self.keys.fill_in("This is playback. {take_over} takes over from here."));
        }
    }

    fn view_from_next(&mut self) {
        let present = self.fight().setup().ids().filter(|&id| self.fight().fighter(id).is_here());
        let next = present.min_by_key(|&id| (id <= self.scene().viewer, id));
        let was_paused = self.is_paused;
        if let Some(id) = next {
            self.session.watch(id);
        }
        self.seek(self.fight().tick());
        self.is_paused = was_paused;
        self.notify(format!("As {} sees it.", self.fight().setup().name_of(self.scene().viewer)));
    }

    fn key_in_dialog(&mut self, code: KeyCode, command: Option<Command>) {
        let is_up = matches!(code, KeyCode::Up | KeyCode::Left) || command == Some(Command::Forward);
        let is_down =
            matches!(code, KeyCode::Down | KeyCode::Right | KeyCode::Tab) || command == Some(Command::Back);
        let is_left = code == KeyCode::Left || command == Some(Command::Left);
        let is_right = code == KeyCode::Right || command == Some(Command::Right);
        let receipts = self.session.history.log_so_far().iter().filter(|logged| logged.is_contact()).count();
        match (&mut self.dialog, command) {
            (Some(Dialog::Menu(menu)), _) if menu.styles.is_some() && (is_left || is_right) => {
                menu.change_style(is_right);
            }
            (Some(Dialog::Menu(Menu { grades: Some(grades), .. })), _) if code == KeyCode::Tab => {
                grades.pick_next();
            }
            (Some(Dialog::Menu(menu)), _) if is_up || is_down => menu.scroll(is_down),
            (Some(Dialog::Menu(menu)), _) if code == KeyCode::Enter || command == Some(Command::Strike) => {
                let menu = menu.clone();
                self.dialog = None;
                self.choose(&menu);
            }
            (Some(Dialog::Receipt(back)), _) if is_up => *back = (*back + 1).min(receipts.saturating_sub(1)),
            (Some(Dialog::Receipt(back)), _) if is_down => *back = back.saturating_sub(1),
            // Time is shared, so the card gives way to nothing that would hold it.
            (Some(Dialog::Result(_)), Some(command))
                if self.link.is_some() && command.context() == KeyContext::Always =>
            {
                self.dialog = None;
                self.operate(command);
            }
            (Some(Dialog::Result(_)), _) if self.link.is_some() => {}
            (Some(_), _) if self.link.is_some() => self.dialog = None,
            (Some(Dialog::Result(Card { next_grade: Some(grade), .. })), Some(Command::NextTarget)) => {
                let grade = grade.clone();
                let mut origin = self.session.origin.clone();
                origin.options.grade = Some(grade);
                self.open(Ok(origin.with_record(&self.record)));
            }
            (Some(Dialog::Result(Card { is_won: false, .. })), Some(Command::Slower))
                if self.session.is_live() =>
            {
                self.operate(Command::Slower);
                self.operate(Command::Restart);
            }
            (Some(Dialog::Result(card)), Some(Command::Tutorial)) => {
                let lesson = card.fault.as_ref().map_or(0, |fault| fault.lesson_index);
                self.open_tutorial(lesson);
            }
            (_, Some(Command::Tutorial)) => self.open_tutorial(0),
            // The player may still be fencing when the result comes up, and must get to read it.
            (Some(Dialog::Result(_)), Some(command)) if command.context() == KeyContext::Always => {
                (self.dialog, self.is_paused) = (None, true);
                if command != Command::Pause {
                    self.operate(command);
                }
            }
            (Some(Dialog::Result(_)), _) => {}
            _ => self.dialog = None,
        }
    }

    fn choose(&mut self, menu: &Menu) {
        match menu.items.get(menu.selected).map(|item| item.choice.clone()) {
            None => {}
            Some(MenuChoice::Drill(drill)) => {
                self.session.practice.dummy =
                    self.session.practice.dummy.take().map(|dummy| Dummy::new(dummy.id, drill));
                (self.is_waiting, self.session.practice.tally) = (false, PracticeTally::default());
            }
            Some(MenuChoice::Position(number)) => self.return_to_position(number),
            Some(MenuChoice::Punish(punish)) => self.play_punish(&punish),
            Some(MenuChoice::Arena { name, .. }) => {
                let name_of = |index: Option<usize>| Some(menu.styles.as_ref()?.all.get(index?)?.name);
                self.picked_style = name_of(menu.styles.as_ref().and_then(|styles| styles.picked));
                self.session.origin.options.grade =
                    menu.grades.as_ref().and_then(|grades| grades.picked.clone());
                self.open_arena(name, name_of(menu.style()));
            }
        }
    }

    pub(super) fn open_arena(&mut self, name: String, style: Option<&'static str>) {
        let options = self.session.origin.options.clone().for_any_arena();
        (self.session.practice, self.positions) = (Practice::default(), Positions::default());
        let origin = Origin { style, ..Origin::new(Opened::Arena { name, hero_brain: None }, options) };
        self.open(Ok(origin.with_record(&self.record)));
        self.camera = Camera::new(self.fight());
    }

    pub(super) fn take_over(&mut self) {
        let (kept, hero) = (self.session.take_over(), self.fight().setup().hero());
        if self.scene().viewer != hero {
            self.session.watch(hero);
            self.seek(self.fight().tick());
        }
        self.keyboard.let_go();
        (self.is_paused, self.is_waiting, self.notice) = (false, true, None);
        self.report(kept.map(|()| None));
    }

    fn open(&mut self, origin: Result<Origin, Error>) {
        let kept = self.session.keep();
        match origin.and_then(OpenFight::open) {
            Ok(session) => self.session.replace(session),
            Err(error) => {
                // The last good one starts again.
                let hero = self.fight().setup().hero();
                self.session.rewind_to_start();
                self.session.watch(hero);
                self.begin();
                self.fault = Some(error);
                return;
            }
        }
        self.begin();
        self.report(kept.map(|_| None));
    }

    pub(super) fn report(&mut self, result: Result<Option<String>, Error>) {
        if let Some(text) = result.unwrap_or_else(|error| Some(error.message().to_owned())) {
            self.notify(text);
        }
    }

    fn operate(&mut self, command: Command) {
        let now = self.fight().tick();
        let saved = |path: std::path::PathBuf| Some(format!("Saved {}", path.display()));
        match command {
            _ if self.operate_online(command) => {}
            Command::Panels => self.shows_panels = !self.shows_panels,
            Command::Pause => (self.is_paused, self.is_waiting, self.notice) = (!self.is_paused, false, None),
            Command::Restart => self.open(self.session.fresh_origin()),
            Command::Slower => self.speed = self.speed.saturating_sub(1),
            Command::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::TickForward => {
                (self.is_paused, self.is_waiting) = (true, false);
                self.tick();
            }
            Command::TickBack => self.seek(now.saturating_sub(1)),
            Command::SeekForward => self.seek(now + SEEK),
            Command::SeekBack => self.seek(now.saturating_sub(SEEK)),
            Command::SeekStart => self.seek(0),
            Command::SeekEnd => self.seek(Tick::MAX),
            Command::NextContact | Command::PreviousContact => {
                self.seek_contact(command == Command::NextContact);
            }
            Command::TakeOver => self.take_over(),
            Command::Punishes => self.list_punishes(),
            Command::SavePosition => self.save_position(),
            Command::Positions => self.list_positions(),
            Command::LastPosition => self.return_to_position(self.positions.current),
            Command::Tutorial => self.open_tutorial(0),
            Command::SaveRecording => self.report(self.session.save_recording().map(saved)),
            Command::SaveTest => self.report(self.session.save_test().map(saved)),
            Command::Contacts => self.shows_contacts = !self.shows_contacts,
            Command::ZoomIn | Command::ZoomOut => self.camera.zoom(command == Command::ZoomIn),
            Command::Overview => self.camera.is_overview = !self.camera.is_overview,
            Command::RosterDown => {
                self.roster_scroll = (self.roster_scroll + 3).min(self.fight().setup().entrants.len());
            }
            Command::RosterUp => self.roster_scroll = self.roster_scroll.saturating_sub(3),
            _ => self.open_dialog(command),
        }
    }

    /// Goes to just after a contact, so that it is on screen.
    fn seek_contact(&mut self, is_forward: bool) {
        let now = self.fight().tick();
        let mut after = self
            .session
            .history
            .log()
            .iter()
            .filter(|logged| logged.is_contact())
            .map(|logged| logged.tick + 1);
        match if is_forward { after.find(|&tick| tick > now) } else { after.rfind(|&tick| tick < now) } {
            Some(tick) => self.seek(tick),
            None => self.notify(if is_forward { "No later contact." } else { "No earlier contact." }),
        }
    }

    fn open_dialog(&mut self, command: Command) {
        self.keyboard.let_go();
        if let (Command::Drills, Practice { dummy: None, tutorial: Some(tutorial), .. }) =
            (command, &mut self.session.practice)
        {
            return tutorial.skip();
        }
        self.dialog = match (command, &self.session.practice.dummy) {
            (Command::Help, ..) => Some(Dialog::Help),
            (Command::Receipt, ..) => Some(Dialog::Receipt(0)),
            (Command::Arenas, ..) => {
                let current =
                    if let Opened::Arena { name, .. } = &self.session.origin.subject { name } else { "" };
                let styles = Styles::new(self.session.history.content().style(), self.picked_style);
                let mut options = self.session.origin.options.clone().for_any_arena();
                let all =
                    self.session.history.content().build().map(|loaded| loaded.grades()).unwrap_or_default();
                let grades = Grades { all, picked: options.grade.take() };
                Some(Dialog::Menu(Menu::arenas(current, &options, styles, grades)))
            }
            (Command::Drills, Some(dummy)) => Some(Dialog::Menu(Menu::drills(dummy, &self.session.history))),

            _ => return self.notify("There is no dummy here; the `training` arena has one."),
        };
    }
}
