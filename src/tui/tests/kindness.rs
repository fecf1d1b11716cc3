//! The first ten minutes: the ladder of opponents, what is lit, and what a small screen makes room for.

use super::*;
use crate::play::View;

impl App {
    fn seen(&self) -> View {
        self.session.view(self.afterimage(), self.picking(), self.keys.steering())
    }

    fn foes_brain(&self) -> String {
        self.fight().setup().entrants[1].spec.brain().unwrap().to_string()
    }
}

fn frail(fighter: &str) -> App {
    let options = Options::new().tuning("no_dice").set(format!("fighters.{fighter}.stats.health=1"));
    launch(Opened::Arena { name: "salle".into(), hero_brain: None }, options)
}

#[test]
fn a_win_offers_the_next_grade_and_a_loss_an_easier_one_or_slow_motion() {
    let mut app = frail("foe");
    assert_eq!(app.foes_brain(), "novice");
    while app.dialog.is_none() {
        app.tap("w ").wait(50);
    }
    assert_eq!(app.shows(&["VICTORY", "Tab next: duelist"]).press(KeyCode::Tab).foes_brain(), "duelist");

    let mut app = frail("hero");
    app.press(KeyCode::Backspace).press(KeyCode::Tab).press(KeyCode::Tab).press(KeyCode::Enter);
    app.session.origin.options.settings.push("fighters.hero.stats.health=1".into());
    app.tap("rx").wait(1500).shows(&["DEFEAT", "Tab easier: novice", "[ again, slower"]);
    assert_eq!((app.tap("[x").wait(100).fight().tick(), app.foes_brain()), (50, "duelist".into()));
    assert_eq!(watch("arena salle", 0).foes_brain(), "duelist");
}

#[test]
fn a_guard_that_the_block_would_break_is_not_lit() {
    let script = "arena salle\nplace hero 6 5\nplace foe 7.7 5\n0 hero guard high\n0 foe attack overhead\n\
                  125 foe move forward\n+5 foe move stop\n+0 foe attack overhead\n400 end";
    let [first, second] = [20, 150].map(|tick| watch(script, tick).seen().threat.unwrap());
    assert_eq!(first.answer.unwrap().command, Command::GuardHigh);
    assert!(second.is_unguardable && watch(script, 400).events().contains("hit by=foe"));
    watch(script, 150).shows(&["no guard"]);
}

#[test]
fn the_lessons_in_stepping_light_only_the_step_and_the_punish_and_blame_a_late_step() {
    let mut app = play("tutorial");
    app.tap(";;;;;;;x").until(|app| app.seen().compass.escape().is_some());
    assert!(app.shows(&["The step back", " step "]).seen().threat.unwrap().answer.is_none());
    app.until(|app| app.seen().threat.is_some_and(|threat| threat.reaches && threat.arrives_in == 2));
    app.tap("s").wait(12).shows(&["your step was too late"]);

    app.until(|app| app.seen().compass.escape().is_some());
    let step = app.keys.name(app.seen().compass.escape().unwrap());
    app.tap(&step).until(|app| app.seen().punish.is_some()).shows(&["PUNISH"]);
    assert_eq!(app.seen().cause, None, "the last blow's cause went with the next wind-up");
}

#[test]
fn a_blow_at_an_ally_is_no_threat() {
    let script = format!(
        "arena (map: [{}], fighters: [(name: hero, team: a, at: (2, 3)), (name: pal, team: a, at: (4.2, 3.6)), \
         (name: foe, team: b, at: (5.5, 3))])\n0 foe attack overhead\n100 end",
        "\"..........\",".repeat(6)
    );
    assert!(watch(&script, 20).seen().threat.is_none());
}

#[test]
fn a_small_screen_folds_its_panels_while_the_fight_runs() {
    let mut app = play("pillars");
    let folded = app.tap("x").wait(5).screen(80, 24);
    assert!(
        folded.contains("POISE @ Normal") && folded.contains("LAST HIT") && !folded.contains("KnockedDown"),
        "{folded}"
    );
    assert!(
        folded.lines().any(|line| line.starts_with(" 1  50") && line.contains("  2  55")),
        "each foe has a bar:\n{folded}"
    );
    assert!(app.press(KeyCode::F(3)).screen(80, 24).contains("KnockedDown"));
    assert!(app.press(KeyCode::F(3)).tap("p").screen(80, 24).contains("KnockedDown"));
}

#[test]
fn the_damage_row_is_the_health_that_was_lost_and_the_hilt_takes_little_from_one_who_is_down() {
    let script = "arena salle\ntuning no_dice\nplace hero 6 5\nplace foe 6.8 5\n\
                  set combat.poise.knocked_down (threshold: 96, stun_s: 3, knockback: 0)\n\
                  set combat.poise.dazed.threshold 97\nset combat.poise.stunned.threshold 98\nset combat.poise.interrupted.threshold 99\n\
                  set melee.attacks.hilt.hit_push_n_s 0\n0 foe attack hilt\n80 foe attack hilt\n200 end";
    let mut app = watch(script, 150);
    let lost: Vec<f32> =
        app.session.history.log().iter().filter_map(|logged| Some(logged.happening.harm()?.2)).collect();
    assert!(lost.len() == 2 && lost[1] > lost[0] && lost[1] < 45.0, "{lost:?}");
    app.shows(&[&format!("→ {:.0}", lost[1])]);
}

#[test]
fn with_lag_a_tap_is_the_same_step_later_and_the_recording_replays() {
    let lagged = |lag_ms| {
        let mut app = launch(
            Opened::Arena { name: "training".into(), hero_brain: None },
            Options::new().lag_ms(Some(lag_ms)),
        );
        app.tap("w").wait(60).tap(" ").wait(120);
        let swing =
            app.session.history.log().iter().find(|logged| logged.happening.kind() == "swing").unwrap().tick;
        assert!(app.replays());
        (swing, (app.hero_y() * 100.0).round().to_bits())
    };
    let (plain, late) = (lagged(0), lagged(250));
    assert_eq!((plain.0 + 15, plain.1), late);
}
