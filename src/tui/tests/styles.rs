//! What the styles bring to the screen and the keys: reach, strings, previews and receipts.

use super::*;

fn train_in(style: &str) -> App {
    launch(Opened::Arena { name: "training".into(), hero_brain: None }, Options::new().tuning(style))
}

#[test]
fn reach_is_on_screen_at_both_sizes_and_a_poor_blow_says_why() {
    for (width, height) in [(80, 24), (120, 36)] {
        let mut app = train_in("footwork");
        let ruler = |app: &mut App| {
            app.screen(width, height)
                .lines()
                .find(|line| line.contains("━━━") && line.contains("·│"))
                .unwrap()
                .to_owned()
        };
        assert!(ruler(app.tap("x")).contains("0.4 m short"), "{}", ruler(&mut app));
        assert!(
            app.tap(" ").wait(45).screen(width, height).contains("0.4 m short"),
            "{}",
            app.screen(width, height)
        );
        assert!(ruler(app.wait(30).tap("w").wait(40)).contains("strong"));
        assert!(ruler(app.tap("w").wait(40).tap("w").wait(40)).contains("too close"));
        let screen = app.tap(" ").wait(30).screen(width, height);
        assert!(screen.contains("too close: ") && screen.contains("////"), "{screen}");
    }
}

#[test]
fn in_step_mode_a_step_can_lead_to_the_quick_cut_and_a_held_key_to_a_run_up() {
    assert!(
        train_in("footwork")
            .tap("w")
            .wait(24)
            .tap(" ")
            .wait(40)
            .events()
            .contains("hit by=hero to=dummy attack=default")
    );
    let thrust = |repeats: u32, metres: f32| {
        let places = Options::new()
            .tuning("footwork")
            .set("fighters.dummy.at=(10, 5)")
            .set(format!("fighters.hero.at=({}, 5)", 10.0 - metres));
        let mut app = launch(Opened::Arena { name: "training".into(), hero_brain: None }, places);
        // A held key comes once, and after a silence again and again.
        app.tap("w").wait(if repeats > 0 { 36 } else { 0 });
        (0..repeats).for_each(|_| _ = app.tap("w").wait(2));
        app.tap(" ")
            .wait(70)
            .session
            .history
            .log()
            .iter()
            .find_map(|logged| match logged.happening {
                crate::fight::Happening::Hit { base, .. } => Some(base),
                _ => None,
            })
            .unwrap()
    };
    assert!(thrust(14, 5.0) >= 1.2 * thrust(0, 2.5), "{} against {}", thrust(14, 5.0), thrust(0, 2.5));
}

#[test]
fn the_chooser_picks_a_style_and_keeps_it_from_arena_to_arena() {
    let mut app = play("salle");
    let choose = |app: &mut App, arena: &str, rights: usize| {
        app.press(KeyCode::Backspace);
        while !matches!(&app.dialog, Some(Dialog::Menu(menu)) if menu.items[menu.selected].name == arena) {
            app.press(KeyCode::Down);
        }
        (0..rights).for_each(|_| _ = app.press(KeyCode::Right));
        let shown = app.screen(80, 24);
        let style = app.press(KeyCode::Enter).session.history.content().style().unwrap().to_string();
        assert!(shown.contains(&format!("[{style}]")), "{shown}");
        style
    };
    let path = [("bridge", 0), ("yard", 0), ("tutorial", 0), ("duel", 2), ("salle", 0)];
    assert_eq!(
        path.map(|(arena, rights)| choose(&mut app, arena, rights)),
        ["footwork", "stamina", "footwork", "assisted", "assisted"]
    );
    assert!(app.tap("r").session.history.content().style().unwrap().is("assisted"));
}

#[test]
fn the_chooser_offers_a_planner_as_the_grade_above_master() {
    let mut app = play("salle");
    app.press(KeyCode::Backspace);
    (0..4).for_each(|_| _ = app.press(KeyCode::Tab));
    assert!(app.screen(80, 24).contains("master [expert]"));
    let foes = app.press(KeyCode::Enter).session.history.content().build().unwrap().graded_foes();
    assert!(foes[0].1.is("expert"));
}

#[test]
fn the_keys_make_strings_and_held_attacks_and_a_heavy_blow_freezes_only_the_picture() {
    let mut app = train_in("stamina");
    assert!(app.screen(120, 36).contains("N     cleave"));
    assert!(app.tap(" ").wait(20).screen(80, 24).contains("→light_2"));
    app.tap(" ").wait(35).tap(" ").wait(200);
    assert!(app.events().contains("hit by=hero to=dummy attack=light_3"), "{}", app.events());
    let before = app.tap("w").wait(40).fight().tick();
    assert!(app.tap("n").wait(55).screen(120, 36).contains("cleave: held"));
    assert!(app.tap("n").wait(45).events().contains("hit by=hero to=dummy attack=cleave"));
    assert_eq!(app.fight().tick() - before, 100 - 6);
}

#[test]
fn the_tell_of_a_cut_that_no_guard_holds_says_so() {
    let screen = |strength: &str| {
        let script = format!(
            "place hero 4 5\nplace foe 5.4 5\nset fighters.foe.stats.strength {strength}\n0 foe attack overhead"
        );
        watch(&script, 20).screen(120, 36)
    };
    assert!(screen("4").contains("overhead: no guard holds") && !screen("1").contains("no guard"));
}

#[test]
fn in_training_a_saved_attack_is_made_at_once_with_its_path_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let overlay = folder.path().join("mine.ron");
    let save = |plane: u8| {
        std::fs::write(
            &overlay,
            format!("(melee: (attacks: {{\"mine\": (like: \"sweep\", path: (plane_deg: {plane}))}}))"),
        )
        .unwrap();
    };
    save(0);
    let mut app = train_in(&overlay.to_string_lossy());
    save(40);
    app.reload();
    assert!(
        app.wait(1).events().contains("swing by=hero attack=mine") && app.screen(80, 24).contains("PATH")
    );
    assert!(
        app.wait(400).is_paused && !app.screen(80, 24).contains("PATH"),
        "it stands still again, as it did before"
    );
}

#[test]
fn a_users_own_key_displaces_a_default() {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    std::fs::write(&file, "(keys: (flag: [\"n\"], parry: [\"f1\"], ability_1: [\"f3\"]))").unwrap();
    let keys = KeyMap::load(file.path().to_str()).unwrap();
    assert_eq!(
        [Command::Flag, Command::Heavy, Command::Help].map(|command| keys.keys[&command].len()),
        [1, 0, 1]
    );
}

#[test]
fn a_meeting_has_a_receipt_and_enter_shows_the_latest_contact() {
    let script = "tuning no_dice\nplace hero 4 5\nplace foe 5.3 5\n0 foe strike\n80 hero guard left\n120 foe strike\n300 end";
    for (width, height) in [(80, 24), (120, 36)] {
        let mut app = watch(script, 200);
        let panel = app.screen(width, height);
        assert!(panel.contains("CLASH") && panel.contains("% from glancing"), "{panel}");
        let receipt = app.press(KeyCode::Enter).screen(width, height);
        for words in
            ["from the attacker's hand", "there was no parry", "defender: ", "would be named glancing"]
        {
            assert!(receipt.contains(words), "{receipt}");
        }
        assert!(app.press(KeyCode::Left).screen(width, height).contains("slashing to the torso"));
    }
    let broken = watch(include_str!("../../../tests/scripts/melee/broken-guard.fight"), 100).screen(120, 36);
    assert!(broken.contains("guard broken"), "{broken}");
}
