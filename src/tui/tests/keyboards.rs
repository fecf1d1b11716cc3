//! What real terminals send: releases under modifiers, repeats, and other alphabets.

use super::*;
use crate::melee::{Footwork, Guard};
use crate::tui::app::LoopRequest;
use crate::tui::keymap::Key;

impl App {
    fn send(&mut self, character: char, modifiers: KeyModifiers, kind: KeyEventKind) -> &mut Self {
        self.key(KeyEvent::new_with_kind(KeyCode::Char(character), modifiers, kind));
        self
    }

    fn stance(&self) -> (Footwork, Option<Guard>) {
        let fencer = &self.fight().fighter(self.scene().viewer).fencer;
        (fencer.footwork, fencer.guard)
    }
}

fn holding() -> App {
    let mut app = play("training");
    app.tap("x").release('x');
    app
}

#[test]
fn a_key_is_let_go_whatever_modifier_is_down_by_then() {
    for modifiers in [KeyModifiers::CONTROL, KeyModifiers::ALT, KeyModifiers::SHIFT] {
        let mut app = holding();
        assert_eq!(app.tap("sj").wait(20).stance(), (Footwork::Back, Some(Guard::Left)));
        app.send('s', modifiers, KeyEventKind::Release).send('J', modifiers, KeyEventKind::Release);
        assert_eq!(app.wait(10).stance(), (Footwork::Stop, None));
    }
    let mut app = holding();
    app.tap(",").wait(20).release('<').wait(10);
    assert_eq!(app.fight().fighter(app.scene().viewer).fencer.turn, crate::melee::Turn::Stop);
}

#[test]
fn another_alphabet_fences_and_quits() {
    let mut app = holding();
    assert_eq!(app.tap("Ыо").wait(20).stance(), (Footwork::Back, Some(Guard::Left)));
    assert_eq!(app.release('ы').release('j').wait(10).stance(), (Footwork::Stop, None));
    assert_eq!(app.key(KeyEvent::new(KeyCode::Char('с'), KeyModifiers::CONTROL)), Some(LoopRequest::Quit));
}

#[test]
fn a_repeat_steps_through_time_and_fires_no_command_twice() {
    let mut app = holding();
    app.wait(5).press(KeyCode::F(5));
    for code in [KeyCode::F(5), KeyCode::Char('0'), KeyCode::Char(';'), KeyCode::Char('t'), KeyCode::Right] {
        app.key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, KeyEventKind::Repeat));
    }
    assert_eq!((app.positions.saved.len(), app.camera.is_overview, app.fight().tick()), (1, false, 6));
    assert!(app.dialog.is_none() && !app.fight().fighter(app.scene().viewer).fencer.is_tilted);
}

#[test]
fn the_first_release_counts_and_leaves_other_keys_held() {
    let mut app = play("training");
    assert_eq!(app.tap("sj").wait(5).release('j').wait(40).stance(), (Footwork::Back, None));
}

#[test]
fn where_releases_are_expected_the_first_key_never_stutters() {
    let mut app = play("training");
    app.keyboard.presume_releases();
    app.tap("s");
    assert!((0..40).all(|_| app.wait(1).stance().0 == Footwork::Back));
    assert!(!app.tap("s").keyboard.is_holding(), "a second press with no release between proves it wrong");
    assert_eq!(app.wait(40).stance().0, Footwork::Stop);
}

#[test]
fn keys_have_the_same_names_everywhere() {
    let names = ["enter", "backspace", "del"].map(|name| Key::try_from(name.to_owned()).unwrap().to_string());
    assert_eq!(names, ["Enter", "Backspace", "Del"]);
}
