//! The measuring tools, and what they say of the shipped data.

use serde_json::Value;

use crate::commands::CUT;
use crate::harness::{Folder, assert_has};

pub fn balance(arguments: &[&str]) -> Vec<Value> {
    Folder::new().run(&[&["balance", "--format", "json"], arguments].concat()).objects()
}

pub fn measure(rows: &[Value], name: &str) -> f64 {
    rows.iter().find(|row| row["measure"] == name).unwrap()["value"].as_f64().unwrap()
}

#[test]
fn the_matrix_measures_each_defence_and_writes_cells_that_pass() {
    let folder = Folder::new();
    let rows = folder
        .run(&["matrix", "--attack", "overhead", "--range", "middle", "--format", "json", "--write", "cells"])
        .objects();
    let outcomes: Vec<&str> = rows.iter().map(|row| row["outcome"].as_str().unwrap()).collect();
    assert_eq!(outcomes[..6], ["hit", "block", "hit", "hit", "hit", "perfect"]);
    assert!(rows[1]["reply"].is_null() && rows[5]["reply"].is_string());
    assert!(rows[5]["advantage"].as_i64() < rows[1]["advantage"].as_i64());
    assert_has(&folder.run(&["test", "cells"]).with(0), &["10 passed"]);
}

#[test]
fn the_parry_map_gives_the_window_in_ticks_and_milliseconds() {
    let folder = Folder::new();
    let rows = folder.run(&["parry-map", "--format", "json"]).objects();
    let nearest: Vec<&Value> = rows.iter().filter(|row| row["metres"] == rows[0]["metres"]).collect();
    let perfect = nearest.iter().filter(|row| row["outcome"] == "perfect").count();
    assert_eq!(rows[0]["window_ticks"], perfect);
    assert_has(
        &folder.run(&["parry-map"]).with(0),
        &[&format!("{perfect} ticks, {} ms", (perfect * 1000 + 30) / 60)],
    );
}

#[test]
fn balance_is_the_same_on_any_number_of_threads_and_in_any_split() {
    let run = |arguments: &[&str]| {
        Folder::new().run(&[&["balance", "duel", "--format", "csv"], arguments].concat()).with(0)
    };
    assert_eq!(run(&["--fights", "30", "--jobs", "1"]), run(&["--fights", "30", "--jobs", "3"]));
    let second_half = run(&["--seeds", "5..9"]);
    assert_eq!(
        run(&["--seeds", "0..9"]),
        run(&["--seeds", "0..4"]) + second_half.split_once('\n').unwrap().1
    );
}

#[test]
fn a_comparison_tells_a_real_change_from_none() {
    let folder = Folder::new();
    folder
        .write("same.ron", "(weapons: {\"mace\": (mass_kg: 3)})")
        .write("tough.ron", "(fighters: {\"hero\": (armor: \"plate\")})");
    assert_has(
        &folder.run(&["balance", "--fights", "20", "--against", "same.ron"]).with(0),
        &["Overall: no detectable change"],
    );
    assert_eq!(
        folder.run(&["balance", "--fights", "60", "--against", "tough.ron", "--format", "json"]).objects()[0]
            ["verdict"],
        "higher"
    );
}

#[test]
fn a_sweep_shows_a_trend_and_outliers_replay() {
    let rows = balance(&["--fights", "30", "--sweep", "fighters.hero.stats.health=20..400", "--steps", "2"]);
    assert!(rows[0]["high"].as_f64() < rows[1]["low"].as_f64());
    let folder = Folder::new();
    folder.run(&["balance", "--fights", "5", "--write", "odd"]).with(0);
    assert_has(&folder.run(&["test", "odd"]).with(0), &["3 passed"]);
}

#[test]
fn a_name_never_reaches_a_csv_cell_as_a_formula() {
    let out = Folder::new()
        .run(&["balance", "--fights", "2", "--format", "csv", "--set", "fighters.foe.team=\"=1+1\""])
        .with(0);
    assert!(out.contains(",'=1+1,") && !out.contains(",=1+1"), "{out}");
}

#[test]
fn diff_names_the_first_event_and_the_key_to_blame() {
    let folder = Folder::new();
    folder.write(
        "o.ron",
        "(weapons: {\"mace\": (mass_kg: 3), \"longsword\": (cut: (damage: 30))}, pvp: (min_level: 9))",
    );
    let out = folder.pipe(CUT, &["diff", "-", "--against", "o.ron"]).with(0);
    assert_has(&out, &["tick 76", "damage: ", "caused by weapons.longsword.cut.damage = 30."]);
    assert_has(&folder.pipe(CUT, &["diff", "-", "--against", "no_dice"]).with(0), &["No event differs"]);
}

#[test]
fn the_default_duel_is_even() {
    let wins = measure(&balance(&["duel", "--fights", "200"]), "win_percent");
    assert!((35.0..=65.0).contains(&wins), "{wins}");
}

#[test]
#[ignore = "slow"]
fn every_fighting_arena_ends_within_three_minutes() {
    let listed = Folder::new().run(&["list", "--format", "json"]).objects();
    let arenas = listed.iter().filter(|row| row["kind"] == "arena").map(|row| row["name"].as_str().unwrap());
    for arena in arenas.filter(|name| !["training", "tutorial", "crossroads"].contains(name)) {
        let timeouts = measure(&balance(&[arena, "--fights", "20"]), "timeout_percent");
        assert!(timeouts <= 5.0, "{arena}: {timeouts}%");
    }
}

#[test]
#[ignore = "slow"]
fn no_brain_that_repeats_one_attack_beats_the_duelist_often() {
    for attack in ["overhead", "sweep", "diagonal", "thrust", "rising", "default"] {
        let none = "overhead: 0, sweep: 0, diagonal: 0, thrust: 0, rising: 0, default: 0";
        let brain = format!(
            "brains.spammer=(like: \"duelist\", feint: 0, attacks: ({}))",
            none.replace(&format!("{attack}: 0"), &format!("{attack}: 1"))
        );
        for aggression in ["brains.spammer.aggression=0.55", "brains.spammer.aggression=5"] {
            let wins = measure(
                &balance(&["--fights", "600", "--set", &brain, "--set", aggression, "--brain", "spammer"]),
                "win_percent",
            );
            assert!(wins <= 40.0, "{attack} with {aggression}: {wins}%");
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_weapon_holds_its_own_against_the_longsword() {
    let listed = Folder::new().run(&["list", "--format", "json"]).objects();
    for weapon in listed.iter().filter(|row| row["kind"] == "weapon").map(|row| row["name"].as_str().unwrap())
    {
        let wins = measure(
            &balance(&["--fights", "200", "--set", &format!("fighters.hero.weapon={weapon}")]),
            "win_percent",
        );
        assert!((30.0..=70.0).contains(&wins), "{weapon}: {wins}%");
    }
}

#[test]
fn no_more_than_the_cap_attack_at_once() {
    let most_at_once = |cap: &str| {
        let script = format!(
            "arena ring\nset max_attackers {cap}\nset fighters.hero.stats (health: 9999)\n0 hero move stop\n2400 end"
        );
        let events = Folder::new().pipe(&script, &["run", "-", "--format", "json"]).objects();
        let mut swinging = std::collections::BTreeSet::new();
        let counts = events.iter().map(|event| {
            match event["event"].as_str().unwrap() {
                "swing" => _ = swinging.insert(event["by"].to_string()),
                "hit" | "miss" | "clash" | "ready" => _ = swinging.remove(&event["by"].to_string()),
                "death" => _ = swinging.remove(&event["to"].to_string()),
                _ => {}
            }
            swinging.len()
        });
        counts.max().unwrap()
    };
    assert_eq!([most_at_once("1"), most_at_once("2")], [1, 2]);
    assert!(most_at_once("9") > 2);
}

#[test]
fn react_ticks_run_to_the_last_defence_that_works_and_lose_the_lag_and_the_disguise() {
    let react = |attack: &str, options: &[&str]| {
        let arguments =
            [&["frames", "--arena", "salle", "--attack", attack, "--format", "json"], options].concat();
        let row = Folder::new().run(&arguments).objects().remove(0);
        ["react_ticks", "startup"].map(|column| row[column].as_i64().unwrap())
    };
    let [ticks, startup] = react("overhead", &[]);
    assert!((startup - 12..=startup).contains(&ticks), "{ticks} of {startup}");
    assert_eq!(react("overhead", &["--lag", "100"]), [ticks - 6, startup]);
    let slow = [
        "--set",
        "melee.attacks.overhead.disguised_as=sweep",
        "--set",
        "melee.attacks.overhead.disguise_s=0.2",
    ];
    assert!(react("overhead", &slow)[0] <= ticks - 10);

    let claim = |least| {
        Folder::new()
            .pipe(&format!("arena warden\nrequire frames by warden react_ticks>={least}"), &["test", "-"])
            .status
    };
    assert_eq!([claim(21), claim(60)], [0, 1]);
}

#[test]
fn lag_costs_the_hero_fights() {
    let wins = |lag: &str| {
        let rows = Folder::new()
            .run(&["balance", "salle", "--fights", "60", "--lag", lag, "--format", "json"])
            .objects();
        rows.iter().find(|row| row["measure"] == "win_percent").unwrap()["value"].as_f64().unwrap()
    };
    assert!(wins("400") + 20.0 < wins("0"));
}
