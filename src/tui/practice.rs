//! The keys for practising: saved positions, sure punishes, and the way into the tutorial.

use super::app::App;
use super::dialog::Dialog;
use super::menu::Menu;
use crate::content::shipped::Shelf;
use crate::fight::Difficulty;
use crate::play::Demonstration;
use crate::training::{SurePunish, sure_punishes};

impl App {
    pub(super) fn save_position(&mut self) {
        self.positions.save(
            self.session.history.clone(),
            self.session.practice.dummy.clone(),
            self.session.practice.tutorial.clone(),
        );
        let text = format!(
            "Position {} saved. {{last_position}} returns to it; {{positions}} lists them.",
            self.positions.current
        );
        self.notify(self.keys.fill_in(&text));
    }

    pub(super) fn list_positions(&mut self) {
        if self.positions.saved.is_empty() {
            return self.explain_positions();
        }
        self.dialog = Some(Dialog::Menu(Menu::positions(&self.positions)));
    }

    fn explain_positions(&mut self) {
        self.notify(self.keys.fill_in("No position is saved. {save_position} saves this one."));
    }

    pub(super) fn return_to_position(&mut self, number: usize) {
        let Some(position) = self.positions.numbered(number).cloned() else {
            return self.explain_positions();
        };
        let kept = self.session.keep();
        match self.session.resume(position.history) {
            Ok(()) => {
                (self.session.practice.dummy, self.session.practice.tutorial, self.positions.current) =
                    (position.dummy, position.tutorial, number);
                let hero = self.fight().setup().hero();
                self.session.watch(hero);
                self.seek(self.fight().tick());
                (self.is_paused, self.is_waiting, self.notice) = (false, true, None);
                self.report(kept.map(|_| None));
            }
            Err(error) => self.notify(error.message()),
        }
    }

    pub(super) fn list_punishes(&mut self) {
        let (bout, hero) = (self.session.history.bout(), self.fight().setup().hero());
        let victim = bout.fight().mark_of(hero).or_else(|| bout.fight().nearest_enemy(hero));
        match victim.and_then(|victim| sure_punishes(bout, hero, victim)) {
            None => self.notify("No opening: nobody is stuck in a blow or a recovery on this tick."),
            Some(found) if found.is_empty() => self.notify("Nothing is sure to land from this tick."),
            Some(found) => self.dialog = Some(Dialog::Menu(Menu::punishes(found))),
        }
        (self.is_paused, self.is_waiting) = (true, false);
    }

    pub(super) fn play_punish(&mut self, SurePunish { punish, .. }: &SurePunish) {
        if !self.session.is_live() || self.session.is_reviewing() {
            self.take_over();
        }
        let (hero, now) = (self.fight().setup().hero(), self.fight().tick());
        self.keyboard.let_go();
        self.session.practice.demonstration =
            Some(Demonstration { inputs: punish.sequence(hero, now), ends_at: now + punish.lands_in });
        (self.is_paused, self.is_waiting, self.notice) = (false, false, None);
    }

    pub(super) fn open_tutorial(&mut self, lesson: usize) {
        let arenas = Shelf::Arenas.files();
        if let Some(arena) = arenas.iter().find(|arena| arena.difficulty() == Some(Difficulty::Lessons)) {
            self.open_arena(arena.name.to_owned(), self.picked_style);
            self.session.practice.tutorial.iter_mut().for_each(|tutorial| tutorial.index = lesson);
        }
    }
}
