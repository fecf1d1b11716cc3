//! Rules, phases and the shipped brains.

use rayon::prelude::*;
use serde_json::Value;

use crate::harness::{Folder, assert_has};
use crate::measuring::{balance, measure};

const ARENA: &str = r#"(
    map: ["......", "......"],
    fighters: [
        (name: "hero", team: "blue", at: (1, 1)),
        (name: "boss", team: "red", at: (3, 1), brain: "boss",
         phases: [(name: "wild", when: "health_share<0.5", stats: (speed: 1.2))]),
    ],
    waves: [(when: When("boss.phase=wild"), fighters: [(name: "help", team: "red", at: (5, 1))])],
    tuning: (brains: {"boss": (like: "brute", rules: [
        (name: "near", when: "distance<2 target.doing=idle", then: ["attack sweep", "wait 0.3s"]),
        (name: "far", when: "distance>50", then: ["approach 2"]),
    ])}),
)"#;

/// The events of fights between brains, on the first so many seeds.
fn fights(setup: &str, count: u32) -> Vec<Vec<Value>> {
    scripted_fights(setup, "0 hero brain on", count)
}

fn scripted_fights(setup: &str, timeline: &str, count: u32) -> Vec<Vec<Value>> {
    let fight = |seed| {
        let script = format!("{setup}\nseed {seed}\n{timeline}");
        Folder::new().pipe(&script, &["run", "-", "--format", "json"]).objects()
    };
    (0..count).into_par_iter().map(fight).collect()
}

/// How many of twelve fights the hero wins.
fn scripted_wins(setup: &str, timeline: &str) -> usize {
    moments(&scripted_fights(setup, timeline, 12), "end").filter(|(end, _)| end["winner"] == "blue").count()
}

/// Each event of a kind, with those that follow it.
fn moments<'a>(fights: &'a [Vec<Value>], kind: &'a str) -> impl Iterator<Item = (&'a Value, &'a [Value])> {
    let each = fights
        .iter()
        .flat_map(|events| (0..events.len()).map(|index| (&events[index], &events[index + 1..])));
    each.filter(move |(event, _)| event["event"] == kind)
}

fn percent(fights: &[Vec<Value>], part: &str, whole: &str) -> usize {
    100 * moments(fights, part).count() / moments(fights, whole).count()
}

fn first_of<'a>(events: &'a [Value], by: &Value, kinds: &[&str]) -> Option<&'a Value> {
    events.iter().find(|event| event["by"] == *by && kinds.iter().any(|kind| event["event"] == *kind))
}

fn hero_wins(arguments: &[&str]) -> f64 {
    measure(&balance(&[arguments, &["--fights", "200"]].concat()), "win_percent")
}

#[test]
fn a_mistake_in_a_rule_or_a_phase_is_refused_inside_its_string() {
    Folder::new().write("a.ron", ARENA).run(&["check", "a.ron"]).with(0);
    for (from, to, at, cause) in [
        ("distance<2 ", "distence<2 ", "distence", "did you mean `distance`"),
        ("doing=idle", "doing=idel", "target.doing", "did you mean `idle`"),
        ("attack sweep", "attack swep", "swep", "did you mean `sweep`"),
        ("wait 0.3s", "wait soon", "soon", "soon"),
        ("approach 2", "aproach 2", "aproach", "did you mean `approach`"),
        ("health_share<0.5", "health_share<half", "health_share", "number"),
        ("phase=wild", "phase=wilt", "boss.phase", "did you mean `wild`"),
        ("stats: (speed: 1.2)", "at: (2, 1)", "at: (2", "a phase can't change `at`"),
    ] {
        let text = ARENA.replace(from, to);
        let (line, column) =
            (1..).zip(text.lines()).find_map(|(number, line)| Some((number, line.find(at)? + 1))).unwrap();
        let output = Folder::new().write("a.ron", &text).run(&["check", "a.ron"]);
        assert_eq!(output.status, 2, "{to}");
        assert_has(&output.err, &[&format!("a.ron:{line}:{column}"), cause]);
    }
}

#[test]
fn check_warns_of_a_rule_that_an_earlier_one_always_hides() {
    let said = |when: &str| {
        let output =
            Folder::new().write("a.ron", ARENA.replace("distance>50", when)).run(&["check", "a.ron"]);
        output.out + &output.err
    };
    assert_has(&said("target.doing=idle distance<1.5 energy>3"), &["warning", "`far`", "`near`"]);
    assert!(!said("distance<1.5").contains("warning"));
}

#[test]
fn balance_counts_each_rule_and_names_those_that_never_fire() {
    let folder = Folder::new();
    let rows = folder
        .write("a.ron", ARENA)
        .run(&["balance", "a.ron", "--fights", "10", "--format", "json"])
        .objects();
    let fired = |rule: &str| rows.iter().find(|row| row["rule"] == rule).unwrap()["value"].as_f64().unwrap();
    assert!(fired("near") > 0.0 && fired("far") == 0.0);
    let text = folder.run(&["balance", "a.ron", "--fights", "10"]).with(0);
    assert_has(text.lines().find(|line| line.to_lowercase().contains("never fired")).unwrap(), &["far"]);
}

#[test]
fn a_recording_keeps_phases_and_leaves_decisions_out() {
    let folder = Folder::new();
    let printed = folder
        .pipe(
            "arena warden\nset fighters.hero.stats.health 900\n0 hero brain on",
            &["run", "-", "--record", "r.fight"],
        )
        .with(0);
    assert_has(&printed, &["decide by=warden", "phase by=warden phase=enraged", "wave"]);
    assert!(
        folder.read("r.fight").contains("expect phase") && !folder.read("r.fight").contains("expect decide")
    );
    folder.run(&["test", "r.fight"]).with(0);
}

#[test]
#[ignore = "slow"]
fn duelists_use_distance_and_every_exit_from_the_bind() {
    // Only one fight in a hundred has a grapple from the bind.
    let fights = fights("arena salle", 2000);
    assert!((15..=45).contains(&percent(&fights, "whiff", "swing")));

    let heavy = moments(&fights, "whiff")
        .filter(|(whiff, _)| whiff["attack"] == "overhead" || whiff["attack"] == "thrust");
    let is_punished = |(whiff, rest): (&Value, &[Value])| {
        let mut open =
            rest.iter().take_while(|event| event["event"] != "ready" || event["by"] != whiff["by"]);
        open.any(|event| event["event"] == "hit" && event["to"] == whiff["by"])
    };
    assert_a_quarter("heavy whiffs are punished", heavy.map(is_punished));

    for exit in ["wind", "displace", "withdraw", "pommel", "grapple"] {
        let succeeds = |(tried, rest): (&Value, &[Value])| {
            let by = &tried["by"];
            if ["displace", "grapple"].contains(&exit) {
                first_of(rest, by, &["bind_end", "bind_fail"])
                    .is_some_and(|end| end["event"] == "bind_end" && end["how"] == exit)
            } else {
                first_of(rest, by, &["hit", "bind_fail", "whiff", "ready"])
                    .is_some_and(|end| end["event"] == "hit")
            }
        };
        assert_a_quarter(
            exit,
            moments(&fights, "bind_move").filter(|(tried, _)| tried["how"] == exit).map(succeeds),
        );
    }
}

#[test]
fn a_brain_crowds_a_spear_that_only_prods() {
    let timeline = "repeat 57 every 95\n  0 hero move stop\n  0 hero strike\n  20 hero guard left\n  \
                    21 hero move forward\n  21 hero dodge\n  23 hero move left\n  23 hero strike\n  \
                    25 hero move back-right\n  25 hero strike\n5400 end";
    let wins = |tuning: &str| {
        let setup = format!("arena salle\nset fighters.hero.weapon spear\n{tuning}");
        let fights = scripted_fights(&setup, timeline, 40);
        moments(&fights, "end").filter(|(end, _)| end["winner"] == "blue").count()
    };
    let [crowded, unhurried] = ["", "set tactics.spacing.crowds_after 100"].map(wins);
    assert!(crowded <= 14 && crowded + 8 <= unhurried, "{crowded} and {unhurried} of 40");
}

#[test]
fn a_brain_that_heeds_a_tempo_lands_more_of_what_it_begins() {
    let timeline = "0 hero move forward\n\
                    repeat 12 every 190\n  0 hero attack default\n  80 hero attack default\n2280 end";
    // Its rules are left out, since they make an armored attack, which needs no tempo.
    let percent_landed = |tempo: &str| {
        let setup = format!(
            "arena salle\ntuning no_dice\n{tempo}\nset brains.duelist.grapple 0\nset brains.duelist.rules []\n\
             set fighters.hero.stats.health 5000\nset fighters.foe.stats.health 5000"
        );
        let fights = scripted_fights(&setup, timeline, 60);
        let count = |kind| moments(&fights, kind).filter(|(event, _)| event["by"] == "foe").count();
        100 * count("hit") / count("swing")
    };
    let [heeding, heedless] = ["", "set tactics.habits.tempo_s 0"].map(percent_landed);
    assert!(heeding >= heedless + 8, "{heeding}% against {heedless}%");
}

#[test]
fn feints_that_end_in_two_ways_by_turns_do_not_beat_the_duelist() {
    let timeline = "repeat 58 every 93
        0  hero move back-right
        0  hero strike
        58 hero move forward-left
        58 hero strike
        66 hero move stop
        66 hero guard right
        83 hero move left
        83 hero strike";
    let wins = scripted_wins("arena salle", timeline);
    assert!(wins <= 4, "{wins} of 12");
}

#[test]
fn a_wind_up_that_is_always_called_off_stops_fooling_the_duelist() {
    let timeline = "repeat 96 every 56
        0  hero guard low
        1  hero move back-left
        1  hero strike
        50 hero move stop
        50 hero strike";
    let [doubting, trusting] = ["", "set tactics.habits.bluffs 64"].map(|bluffs| {
        let setup = format!("arena salle\nset fighters.hero.weapon spear\n{bluffs}");
        scripted_wins(&setup, timeline)
    });
    assert!(doubting <= 4 && trusting >= 8, "{doubting} and {trusting} of 12");
}

#[track_caller]
fn assert_a_quarter(what: &str, tries: impl Iterator<Item = bool>) {
    let tries: Vec<bool> = tries.collect();
    let successes = tries.iter().filter(|&&succeeded| succeeded).count();
    assert!(successes > 0 && 4 * successes >= tries.len(), "{what}: {successes} of {}", tries.len());
}

#[test]
#[ignore = "slow"]
fn brains_disarm_stab_absorb_and_tilt() {
    let all = [("salle", 60), ("gatehouse", 20), ("ring", 20)]
        .map(|(arena, count)| fights(&format!("arena {arena}\ntuning footwork"), count))
        .concat();
    assert!(moments(&all, "disarmed").count() > 0 && moments(&all, "absorbed").count() > 0);
    assert!(moments(&all, "hit").any(|(hit, _)| hit["attack"] == "stab"));
    let folder = Folder::new();
    let tilts = (0..5).any(|seed| {
        let name = format!("{seed}.fight");
        folder
            .pipe(
                &format!("arena shieldwall\nseed {seed}\n0 hero brain on"),
                &["run", "-", "--record", &name],
            )
            .with(0);
        folder.read(&name).lines().any(|line| line.ends_with(" tilt"))
    });
    assert!(tilts);
}

#[test]
#[ignore = "slow"]
fn few_swings_end_on_a_pillar() {
    assert!(percent(&fights("arena pillars\ntuning footwork", 100), "wall", "swing") < 5);
}

#[test]
fn each_grade_beats_the_one_below() {
    for (better, worse) in [("master", "duelist"), ("duelist", "novice")] {
        let wins = hero_wins(&["salle", "--brain", better, "--set", &format!("fighters.foe.brain={worse}")]);
        assert!((70.0..=90.0).contains(&wins), "{better}: {wins}%");
    }
}

#[test]
fn the_warden_takes_a_master() {
    let [master, novice] = ["master", "novice"].map(|brain| hero_wins(&["warden", "--brain", brain]));
    assert!((40.0..=80.0).contains(&master) && novice < 15.0, "{master}% and {novice}%");
}
