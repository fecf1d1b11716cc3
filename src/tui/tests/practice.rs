//! The training tools: inputs, the tally, saved positions and sure punishes.

use super::*;
use crate::fight::Happening;
use crate::melee::Swing;

fn drilling(drill: &str) -> App {
    let mut app = launch(
        Opened::Arena { name: "training".into(), hero_brain: None },
        Options::new().tuning("footwork"),
    );
    app.tap(";").choose_item(drill);
    app
}

impl App {
    pub(super) fn until(&mut self, is_time: impl Fn(&Self) -> bool) -> &mut Self {
        assert!((0..1200).any(|_| is_time(self.wait(1))), "{}", self.events());
        self
    }

    fn until_blow_is(&mut self, ticks_off: u32) -> &mut Self {
        self.until(|app| {
            app.fight().fighter(FighterId(1)).fencer.swing().and_then(Swing::ticks_to_arrival)
                == Some(ticks_off)
        })
    }

    /// Steps out of the dummy's next blow.
    fn draw_a_whiff(&mut self) -> &mut Self {
        self.until_blow_is(36).tap("s").wait(12).tap("s").wait(12).tap("s");
        self.until(|app| {
            app.fight().log().iter().any(|logged| matches!(logged.happening, Happening::Whiff { .. }))
        })
    }

    pub(super) fn replays(&self) -> bool {
        Script::parse(&recording(&self.session.history), &Options::new()).unwrap().run().failures().is_empty()
    }
}

#[test]
fn inputs_are_listed_with_the_ticks_between_them() {
    play("training")
        .tap("j")
        .wait(17)
        .tap("o")
        .wait(40)
        .tap("d ")
        .wait(5)
        .shows(&["inputs guard left 17 parry 40 right+strike"]);
}

#[test]
fn parries_are_tallied_with_their_timing_and_a_replay_adds_nothing() {
    let mut app = drilling("repeat: overhead");
    app.tap("i").until_blow_is(24).tap("o").wait(60);
    let early = app.session.practice.tally.early_parries.mean().unwrap();
    app.shows(&["PARRIES", "0 of 1", " 1 early, by", &format!("{early:.1} ticks")]);
    app.until_blow_is(8).tap("o").wait(40).shows(&["1 of 2"]);
    app.press(KeyCode::Home).tap("p").wait(2000);
    assert_eq!((app.session.practice.tally.parries, app.session.practice.tally.parries_tried), (1, 2));
    assert_eq!(app.tap(";").choose_item("stand").session.practice.tally.parries_tried, 0);
}

#[test]
fn a_punish_is_tallied_in_time_or_late() {
    let mut app = drilling("repeat: overhead");
    app.draw_a_whiff().press(KeyCode::F(5));
    app.wait(2).tap("w ").wait(70);
    assert_eq!(
        (app.session.practice.tally.openings, app.session.practice.tally.punishes.count),
        (1, 1),
        "{}",
        app.events()
    );
    assert!(app.session.practice.tally.punishes.mean().is_some_and(|ticks| (2.0..6.0).contains(&ticks)));

    let mut slow = drilling("repeat: overhead");
    slow.draw_a_whiff().wait(45).tap("w ").wait(70);
    assert_eq!(
        (slow.session.practice.tally.punishes.count, slow.session.practice.tally.late_punishes.count),
        (0, 1),
        "{}",
        slow.events()
    );
}

#[test]
fn a_saved_position_comes_back_exactly_even_after_an_earlier_one() {
    let mut app = drilling("attack at random");
    let mut saved = Vec::new();
    for keys in ["w", "a"] {
        saved.push(app.tap(keys).wait(70).press(KeyCode::F(5)).fight().hashes());
    }
    let future = app.wait(200).fight().hashes();
    assert_eq!(app.press(KeyCode::F(6)).choose_item("position 1").fight().hashes(), saved[0]);
    assert_eq!(app.tap(" ").wait(90).press(KeyCode::F(9)).fight().hashes(), saved[0]);
    assert_eq!(app.tap("r").press(KeyCode::F(6)).choose_item("position 2").fight().hashes(), saved[1]);
    assert_eq!(app.wait(50).tap("x").wait(200).fight().hashes(), future);
    assert!(app.replays());
}

#[test]
fn a_position_takes_up_files_that_changed_after_it_was_saved() {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    let save = |energy: u8| std::fs::write(&file, format!("(melee: (dodge: (energy: {energy})))")).unwrap();
    save(10);
    let options = Options::new().tuning(file.path().to_string_lossy());
    let mut app = launch(Opened::Arena { name: "training".into(), hero_brain: None }, options);
    app.tap("w").wait(30).press(KeyCode::F(5));
    save(40);
    app.reload();
    app.wait(5).press(KeyCode::F(9)).tap("f").wait(4);
    assert!(app.fight().fighter(app.scene().viewer).combatant.energy < 65.0 && app.replays());
}

#[test]
fn every_sure_punish_that_is_listed_lands_when_chosen() {
    let mut app = drilling("repeat: overhead");
    app.control('p').shows(&["No opening"]).tap("p");
    app.draw_a_whiff()
        .press(KeyCode::F(5))
        .tap("p")
        .shows(&["^P punishes"])
        .control('p')
        .shows(&["SURE PUNISHES", "slack "]);
    let Some(Dialog::Menu(menu)) = app.dialog.take() else { panic!() };
    for item in &menu.items {
        let menu::MenuChoice::Punish(sure) = &item.choice else { panic!() };
        let start = app.press(KeyCode::F(9)).fight().tick();
        app.control('p').choose_item(&item.name).wait(600);
        assert!(app.is_paused && app.fight().tick() == start + sure.punish.lands_in, "{}", item.name);
        assert_eq!(app.events().matches("hit by=hero").count(), sure.punish.attacks.len(), "{}", item.name);
        assert!(app.replays());
    }
}

#[test]
fn the_shield_lesson_lends_a_shield_and_its_recording_replays() {
    let mut app = play("tutorial");
    app.tap(&";".repeat(crate::training::Tutorial::COUNT - 1))
        .tap("i")
        .wait(400)
        .shows(&["The shield", "1 of 2"]);
    assert!(app.replays());
}
