//! The screen and the keys, without a terminal.

mod keyboards;
mod kindness;
mod practice;
mod styles;
mod teaching;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::dialog::Dialog;
use super::*;
use crate::basics::FighterId;
use crate::play::{Card, Command};
use crate::script::{Options, Script, last_exchange, recording};
use crate::text::Source;

const PARRY: &str = include_str!("../../tests/scripts/melee/parry-and-riposte.fight");

fn launch(subject: Opened, options: Options) -> App {
    let (look, keys) =
        (Look { colors: Colors::True, is_ascii: false }, KeyMap::load(Some("qwerty")).unwrap());
    App::new(Launch {
        origin: Origin::new(subject, options.seed(1)),
        record: Record::default(),
        online: None,
        at: None,
        look,
        keys,
        input: InputMode::Auto,
    })
    .unwrap()
}

fn play(arena: &str) -> App {
    launch(Opened::Arena { name: arena.into(), hero_brain: None }, Options::new())
}

fn watch(script: &str, tick: u32) -> App {
    let mut app = launch(Opened::Script(Source::new("test", script)), Options::new());
    app.seek(tick);
    app
}

impl App {
    fn tap(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            self.press(KeyCode::Char(character));
        }
        self
    }

    fn press(&mut self, code: KeyCode) -> &mut Self {
        self.key(KeyEvent::new(code, KeyModifiers::NONE));
        self
    }

    fn release(&mut self, character: char) -> &mut Self {
        self.key(KeyEvent::new_with_kind(
            KeyCode::Char(character),
            KeyModifiers::NONE,
            KeyEventKind::Release,
        ));
        self
    }

    fn control(&mut self, character: char) -> &mut Self {
        self.key(KeyEvent::new(KeyCode::Char(character), KeyModifiers::CONTROL));
        self
    }

    /// Picks from the open menu.
    fn choose_item(&mut self, name: &str) -> &mut Self {
        let Some(Dialog::Menu(menu)) = &self.dialog else { panic!("{}", self.screen(80, 24)) };
        let wanted = menu.items.iter().position(|item| item.name == name).unwrap();
        for _ in 0..(wanted + menu.items.len() - menu.selected) % menu.items.len() {
            self.press(KeyCode::Down);
        }
        self.press(KeyCode::Enter)
    }

    #[track_caller]
    fn shows(&mut self, texts: &[&str]) -> &mut Self {
        for (width, height) in [(80, 24), (120, 36)] {
            let screen = self.screen(width, height);
            for text in texts {
                assert!(screen.contains(text), "no `{text}` on:\n{screen}");
            }
        }
        self
    }

    fn wait(&mut self, frames: u32) -> &mut Self {
        (0..frames).for_each(|_| self.frame());
        self
    }

    fn picture(&mut self, width: u16, height: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.draw(&mut buffer);
        buffer
    }

    fn screen(&mut self, width: u16, height: u16) -> String {
        let cells = self.picture(width, height).content;
        let rows = cells
            .chunks(width.into())
            .map(|row| row.iter().map(ratatui::buffer::Cell::symbol).collect::<String>());
        rows.map(|row| row.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }

    /// Every event so far, as text.
    fn events(&self) -> String {
        let lines: Vec<String> = self
            .session
            .history
            .log()
            .iter()
            .map(|logged| logged.to_event(self.fight().setup()).to_string())
            .collect();
        lines.join("\n")
    }

    fn hero_y(&self) -> f32 {
        self.fight().body(FighterId(0)).position.y
    }
}

#[test]
fn a_windup_a_parry_and_a_hit_look_as_they_should() {
    for (moment, tick) in [("windup", 58), ("parry", 79), ("hit", 126)] {
        for (width, height) in [(120, 36), (80, 24)] {
            insta::assert_snapshot!(
                format!("{moment}-{width}x{height}"),
                watch(PARRY, tick).screen(width, height)
            );
        }
    }
}

#[test]
fn every_screen_draws_at_every_size() {
    let bound = include_str!("../../tests/scripts/melee/absorb-from-bind.fight");
    let mut apps = vec![
        watch(PARRY, 126),
        watch(bound, 120),
        watch(bound, 260),
        play("tutorial"),
        play("crossroads"),
        play("melee"),
    ];
    apps[0].shows_contacts = true;
    apps[5].tap("0");
    apps.push(play("training"));
    apps[6].tap("w ").wait(90).press(KeyCode::F(5)).press(KeyCode::F(6));
    for key in [KeyCode::Char('?'), KeyCode::Enter, KeyCode::Backspace] {
        apps.push(watch(PARRY, 126));
        apps.last_mut().unwrap().press(key);
    }
    apps.push(watch(bound, 400));
    apps.last_mut().unwrap().dialog =
        Card::of(&watch(bound, 400).session.history, FighterId(0)).map(Dialog::Result);
    let widths = (0..4).chain(58..64).chain([79, 80, 119, 120, 121, 300]);
    for (width, height) in
        widths.flat_map(|width| (0..4).chain(18..26).chain([35, 36, 90]).map(move |height| (width, height)))
    {
        for app in &mut apps {
            let has_ink = app.picture(width, height).content.iter().any(|cell| cell.symbol() != " ");
            assert_eq!(has_ink, width > 0 && height > 0, "{width}x{height}");
        }
    }
}

#[test]
fn ascii_is_only_ascii_and_no_color_sets_no_colour() {
    let spells = include_str!("../../tests/scripts/magic/every-source.fight");
    for (script, tick) in [(PARRY, 58), (PARRY, 126), (spells, 130), (spells, 275), ("arena crossroads", 0)] {
        let mut app = watch(script, tick);
        app.look = Look { colors: Colors::None, is_ascii: true };
        let picture = app.picture(120, 36);
        assert!(
            picture
                .content
                .iter()
                .all(|cell| cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
        assert_eq!(app.screen(120, 36).matches('?').count(), 1, "only the help key is a question mark");
        app.look.colors = Colors::Indexed;
        assert!(app.picture(80, 24).content.iter().all(|cell| matches!(cell.bg, Color::Indexed(_))));
    }
}

#[test]
fn the_duel_waits_for_the_first_key() {
    let mut app = play("duel");
    assert_eq!(app.wait(100).fight().tick(), 0);
    assert_eq!(app.tap("x").wait(100).fight().tick(), 100);
}

#[test]
fn a_tap_is_one_step_and_picks_the_attack_for_a_moment() {
    let mut app = play("training");
    let stepped = 6.0 - app.tap("W").wait(40).hero_y();
    assert!((0.35..0.45).contains(&stepped), "{stepped}");
    assert!(app.tap("a").wait(35).tap(" ").wait(120).events().contains("attack=sweep side=left"));
    assert!(app.tap("d").wait(50).tap(" ").wait(120).events().contains("attack=default"));
    assert!(app.tap(" ").wait(1).tap("e").wait(120).events().contains("attack=diagonal side=right"));
}

#[test]
fn the_first_release_switches_to_holding_in_which_chords_make_diagonals() {
    let mut app = play("training");
    app.tap("x").release('x').tap("s").wait(60);
    assert!(app.keyboard.is_holding() && app.hero_y() > 7.3);
    app.release('s')
        .tap("wa ")
        .wait(5)
        .release('w')
        .release('a')
        .release(' ')
        .tap("i")
        .wait(100)
        .release('i')
        .wait(5);
    let events = app.events();
    assert!(
        events.contains("attack=diagonal side=left")
            && events.contains("guard=high")
            && events.ends_with("guard=null"),
        "{events}"
    );
}

#[test]
fn inputs_given_while_paused_act_on_the_next_single_tick() {
    let mut app = play("training");
    app.tap("xp").tap("j").wait(30).press(KeyCode::Right);
    let events = app.events();
    let own: Vec<&str> = events.lines().filter(|line| !line.contains("by=dummy")).map(str::trim).collect();
    assert_eq!((app.fight().tick(), own), (1, vec!["0  guard by=hero guard=left"]));
}

#[test]
fn slow_motion_goes_down_to_a_tenth() {
    assert_eq!(play("duel").tap("x[[[[[").wait(100).fight().tick(), 10);
}

#[test]
fn nothing_needs_redrawing_while_paused() {
    let mut app = play("duel");
    app.tap("x").wait(10).tap("p").is_stale = false;
    assert!(!app.wait(100).is_stale);
}

#[test]
fn the_strike_key_presses_into_a_bind_and_the_guard_keys_become_its_exits() {
    let mut app = play("training");
    app.tap(";").choose_item("hold the left guard").tap("w").wait(50).tap("d ").wait(32).tap(" ").wait(60);
    let screen = app.screen(80, 24);
    assert!(screen.contains("leverage theirs") && screen.contains("K withdraw"), "{screen}");
    assert!(app.tap("k").wait(60).events().contains("how=withdraw"));
    assert!(app.tap("r").screen(80, 24).contains("hold the left guard"), "a reset keeps the drill");
}

#[test]
fn the_dummy_replays_what_the_player_just_did() {
    let mut app = play("training");
    app.tap("q ").wait(100).tap(";").choose_item("replay what I just did");
    assert!(app.wait(30).events().contains("swing by=dummy attack=diagonal side=left"));
}

#[test]
fn the_advantage_shown_is_the_one_that_comes_true() {
    let block =
        "tuning no_dice\nplace hero 4 5\nplace foe 5.3 5\n0 hero guard left\n30 foe strike\n72 hero parry";
    let shown = |tick| {
        let app = watch(block, tick);
        app.afterimage().meter.forecast(app.scene()).advantage.unwrap()
    };
    let events = Script::parse(block, &Options::new()).unwrap().run().events;
    let ready: Vec<i64> =
        events.iter().filter(|event| event.name() == "ready").map(|event| event.tick().into()).collect();
    assert_eq!([shown(78), shown(160)], [ready[1] - ready[0]; 2]);
}

#[test]
fn taking_over_a_replay_cuts_its_future_and_wakes_the_brains() {
    let mut app = watch(PARRY, 20);
    assert!(app.tap("w").screen(120, 36).contains("This is playback"));
    app.tap("bx").wait(600);
    assert!(
        !app.events().contains("parry by=hero") && app.events().matches("swing by=foe").count() > 1,
        "{}",
        app.events()
    );
}

#[test]
fn the_keyboard_drives_a_hero_that_has_a_brain_of_its_own() {
    let subject = Opened::Arena { name: "duel".into(), hero_brain: None };
    let options = Options::new().seed(1).set("fighters.hero.brain=master");
    let session = open_fight::OpenFight::open(Origin::new(subject, options)).unwrap();
    assert!(
        session.is_live() && !session.history.bout().minds().is_on(session.history.fight().setup().hero())
    );
}

#[test]
fn a_played_fight_saves_as_a_recording_and_as_a_test_that_both_pass() {
    let mut app = play("duel");
    for keys in ["w", "w ", "i", "a ", "j", "o", "e ", "f", "d "].repeat(2) {
        app.tap(keys).wait(45);
    }
    let history = &app.session.history;
    for text in [recording(history), last_exchange(history).unwrap()] {
        let script = Script::parse(&text, &Options::new()).unwrap();
        assert!(
            script.run().failures().is_empty() && text.contains("expect hit") | text.contains("expect clash"),
            "{text}"
        );
    }
    assert!(!last_exchange(history).unwrap().contains("\nhash"));
}

#[test]
fn a_reload_applies_from_now_on_when_live_and_replays_when_paused() {
    let folder = tempfile::tempdir().unwrap();
    let overlay = folder.path().join("mine.ron");
    let save = |damage: &str| {
        std::fs::write(&overlay, format!("(weapons: {{\"longsword\": (cut: (damage: {damage}))}})")).unwrap();
    };
    save("10");
    let mut app = launch(
        Opened::Arena { name: "training".into(), hero_brain: None },
        Options::new().tuning(overlay.to_string_lossy()),
    );
    let bases = |app: &App| {
        app.session
            .history
            .log()
            .iter()
            .filter_map(|logged| Some(logged.receipt()?.blow.factors[0].value))
            .collect::<Vec<_>>()
    };
    app.tap("w").wait(60).tap(" ").wait(120);
    save("30");
    app.reload();
    app.tap(" ").wait(120);
    assert_eq!(bases(&app), [10.0, 30.0]);
    assert!(
        Script::parse(&recording(&app.session.history), &Options::new()).unwrap().run().failures().is_empty()
    );

    save("oops");
    app.tap("p").reload();
    assert!(app.screen(120, 36).contains("expected a number") && bases(&app) == [10.0, 30.0]);
    save("15");
    app.reload();
    assert_eq!((bases(&app), app.fight().tick(), app.fault.is_none()), (vec![15.0, 15.0], 300, true));
    assert!(app.session.ghost.is_some());
}

#[test]
fn help_shows_the_real_bindings_of_every_command() {
    use strum::IntoEnumIterator;
    let mut app = play("duel");
    app.keys = KeyMap::load(Some("azerty")).unwrap();
    let screen = app.tap("?").screen(80, 24);
    assert!(screen.contains("ZQSD") && screen.lines().all(|line| line.width() <= 80), "{screen}");
    assert!(Command::iter().all(|command| app.keys.name(command) != "none"));
}

#[test]
fn two_commands_on_one_key_are_refused() {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    std::fs::write(&file, "(keys: (\n    parry: [\"W\"], forward: [\"w\"],\n))").unwrap();
    let error = KeyMap::load(file.path().to_str()).unwrap_err();
    assert!(error.message().contains("both `forward` and `parry`") && error.line() == Some(2), "{error}");
}

#[test]
fn a_script_that_fails_still_plays_and_says_where() {
    let mut app = watch(&PARRY.replace("outcome=perfect", "outcome=slide"), 100);
    assert!(
        app.screen(120, 36).contains("✗ tick 76, line 15: no such `clash` happened"),
        "{}",
        app.screen(120, 36)
    );
}

#[test]
fn the_range_is_named_from_the_weapon_with_the_enemies_who_can_reach() {
    let cases = [
        ("longsword", 3.5, "long"),
        ("spear", 3.4, "measure"),
        ("longsword", 2.0, "measure"),
        ("spear", 2.0, "close"),
        ("longsword", 0.7, "grapple"),
    ];
    for (weapon, metres, range) in cases {
        let script = format!(
            "set fighters.hero.weapon {weapon}\nplace hero 4 5\nplace foe {} 5\n0 foe move stop",
            4.0 + metres
        );
        let screen = watch(&script, 1).screen(80, 24);
        let reach = format!("{} in reach", u8::from(metres < 2.7));
        assert!(screen.contains(&format!("{range} {metres:.1} m")) && screen.contains(&reach), "{screen}");
    }
    let pincer = include_str!("../../tests/scripts/melee/back-to-the-second.fight");
    let screen = watch(pincer, 1).screen(120, 36);
    assert!(screen.contains("2 in reach") && screen.contains("behind you"), "{screen}");
    let bound = include_str!("../../tests/scripts/melee/absorb-from-bind.fight");
    assert!(watch(bound, 400).screen(120, 36).contains("absorbed @←1 from bind"));
}

#[test]
fn a_marker_at_the_edge_leaves_a_zones_name_readable() {
    let mut app = play("crossroads");
    for _ in 0..6 {
        app.tap("w").wait(18);
    }
    let screen = app.screen(80, 24);
    assert!(screen.contains("wilds:") && screen.contains("↗3"), "{screen}");
}
