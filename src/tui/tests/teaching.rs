//! What a newcomer is told: where to start, what is coming, and why it hurt.

use super::*;
use crate::content::shipped::Shelf;
use crate::training::Tutorial;

const FACING: &str = "tuning no_dice\nplace hero 4 5\nplace foe 5.3 5\n";

fn duel(timeline: &str, tick: u32) -> App {
    watch(&format!("{FACING}{timeline}\n300 end"), tick)
}

#[test]
fn the_blow_that_lands_first_is_cued_with_where_it_comes_from() {
    let pincer = |ahead: u32, behind: u32| {
        let script = format!(
            "arena (map: [{}], fighters: [(name: hero, team: a, at: (5, 3)), (name: near, team: b, at: (6.3, 3)), \
             (name: rear, team: b, at: (3.5, 3))])\n{}\n200 end",
            "\"..........\",".repeat(6),
            if ahead < behind {
                format!("{ahead} near attack rising\n{behind} rear attack overhead")
            } else {
                format!("{behind} rear attack overhead\n{ahead} near attack rising")
            }
        );
        watch(&script, 40)
    };
    pincer(35, 0).shows(&["2 overhead", "from behind", "▼ behind", " step "]);
    pincer(10, 35).shows(&["1 rising", "↓ low"]);
}

#[test]
fn an_arrow_points_to_the_side_that_it_names_and_a_thrust_lights_the_beat() {
    duel("0 foe attack overhead", 20).shows(&["↑ high"]);
    duel("0 foe move right\n0 foe strike", 20).shows(&["← left"]);
    duel("0 foe move left\n0 foe strike", 20).shows(&["→ right"]);
    duel("0 foe attack thrust", 20).shows(&["● centre", " U beat "]);
    let large = duel("0 hero guard right\n0 hero tilt\n0 foe attack thrust", 20).screen(120, 36);
    assert!(large.contains("guard  right tilted ✗ beat"), "{large}");
}

#[test]
fn a_blow_that_the_guard_cannot_pay_for_says_so() {
    let dear = "set melee.attacks.overhead.block_energy 500\n0 foe attack overhead";
    duel(dear, 20).shows(&["no guard holds", " step "]);
}

#[test]
fn a_wound_has_its_cause_and_its_number_and_is_not_drawn_on_the_foe() {
    let mut app = duel("0 hero guard low\n30 foe attack overhead", 200);
    let hit = app.session.history.log().iter().find(|logged| logged.receipt().is_some()).unwrap().tick;
    app.seek(hit + 1);
    let health = format!("{:.0} ━", app.fight().fighter(app.scene().viewer).combatant.health.ceil());
    app.shows(&["you guarded low; it came high", &health, "health", "poise"]);
    let large = app.screen(120, 36);
    assert!(large.lines().all(|line| !line.chars().take(27).any(|symbol| symbol == '✸')), "{large}");
    assert_eq!(theme::bar(0.97, 6, theme::PLAYER)[1].content, "─");
}

#[test]
fn a_defeat_comes_up_on_the_step_that_decides_it_and_leads_to_the_lesson() {
    let options = Options::new().set("fighters.hero.stats.health=1").tuning("no_dice");
    let mut app = launch(Opened::Arena { name: "duel".into(), hero_brain: None }, options);
    while app.fight().decision().is_none() && app.fight().tick() < 3000 {
        app.press(KeyCode::Right);
    }
    let Some(Dialog::Result(Card { fault: Some(fault), .. })) = app.dialog.clone() else {
        panic!("{}", app.screen(80, 24))
    };
    app.shows(&["DEFEAT", "1 of your 1 wound:", fault.cause, fault.lesson]);
    assert_eq!(
        app.press(KeyCode::F(2)).session.practice.tutorial.as_ref().unwrap().lesson().unwrap().title,
        fault.lesson
    );
}

#[test]
fn the_first_screen_and_the_help_lead_to_the_tutorial_and_the_arenas() {
    let mut app = play("salle");
    app.shows(&["F2 tutorial", "^O other arenas", "W→"])
        .tap("?")
        .shows(&["the tutorial: start here"])
        .tap("x");
    let Some(Dialog::Menu(menu)) = &app.control('o').dialog else { panic!() };
    let notes: Vec<&str> = menu.items.iter().map(|item| item.note.as_str()).collect();
    let mut order = notes.clone();
    order.dedup();
    assert_eq!(order, ["lessons", "practice", "easy", "medium", "hard"]);
    app.press(KeyCode::F(2)).shows(&["1/18 Reach"]);
}

#[test]
fn every_lesson_fits_a_small_screen() {
    let mut app = play("tutorial");
    for _ in 0..Tutorial::COUNT {
        let text = app.keys.fill_in(app.session.practice.tutorial.as_ref().unwrap().lesson().unwrap().text);
        assert!(pane::wrapped(&text, 50).len() <= 2, "{text}");
        app.tap(";");
    }
}

#[test]
fn every_arena_opens_with_its_nearest_enemy_in_view_or_marked() {
    for name in Shelf::Arenas.names() {
        let mut app = play(name);
        let Some(enemy) = app.fight().nearest_enemy(app.scene().viewer) else { continue };
        let badge = theme::badge(app.scene(), enemy);
        let screen = app.screen(80, 24);
        let rows = screen.lines().skip(2).take(19).map(|line| line.chars().take(52).collect::<Vec<_>>());
        let is_face =
            |pair: &[char]| pair.contains(&badge) && pair.iter().any(|&symbol| "→↘↓↙←↖↑↗".contains(symbol));
        assert!(rows.into_iter().any(|row| row.windows(2).any(is_face)), "{screen}");
    }
}

#[test]
fn the_camera_frames_everyone_near_and_not_only_the_target() {
    let mut app = play("ring");
    app.tap("x").wait(200);
    let (fight, viewer) = (app.session.history.fight(), app.scene().viewer);
    let view =
        app.camera.follow(crate::play::Scene { fight, viewer }, glam::IVec2::new(52, 19), false, false);
    let near: Vec<FighterId> = fight.near(viewer, 3.2).collect();
    assert!(near.len() >= 3 && near.iter().all(|&id| view.shows(fight.body(id).position, 0.0)), "{near:?}");
}

#[test]
fn playback_can_be_seen_from_the_other_side_and_a_take_over_comes_back() {
    let mut app = duel("0 hero attack overhead", 20);
    let hash = app.fight().hashes();
    assert!(!app.screen(80, 24).contains("↑ high"));
    app.press(KeyCode::Tab).shows(&["As foe sees it", "↑ high"]);
    assert_eq!((app.scene().viewer, app.fight().hashes()), (FighterId(1), hash));
    assert_eq!(app.tap("b").scene().viewer, FighterId(0));
}
