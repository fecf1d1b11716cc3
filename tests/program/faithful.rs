//! The tools tell the truth about any fighter: their figures are what their own scripts show.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::harness::{Folder, assert_has};

type Rng = Xoshiro256PlusPlus;

fn pick(rng: &mut Rng, words: &[&'static str]) -> &'static str {
    words.choose(rng).unwrap()
}

fn any_attack(rng: &mut Rng, next: &str) -> String {
    let link = format!("(input: Strike, on: [Hit, Block], from_s: 0.05, to_s: 0.5, to: \"{next}\")");
    format!(
        "(like: \"{}\", windup_s: {:.2}, follow_through_s: {:.2}, hit_stun_s: {:.2}, block_stun_s: {:.2}, damage: {:.1}, \
         hit_push_n_s: {}, energy: {}, hold_s: {}, grabs: {}, links: [{}])",
        pick(rng, &["overhead", "sweep", "diagonal", "rising", "default", "thrust", "pommel"]),
        rng.random_range(0.15..0.9),
        rng.random_range(0.05..0.8),
        rng.random_range(0.0..1.0),
        rng.random_range(0.0..0.6),
        rng.random_range(0.3..6.0),
        rng.random_range(-200..500),
        rng.random_range(0..40),
        pick(rng, &["0", "0", "0.5"]),
        rng.random_bool(0.1),
        if rng.random_bool(0.4) { &link } else { "" },
    )
}

fn any_body(rng: &mut Rng) -> String {
    format!(
        "weapon: \"{}\", shield: \"{}\", stats: (size: {:.1}, attack_speed: {:.1}, health: {})",
        pick(rng, &["longsword", "axe", "spear", "dagger", "greatsword"]),
        pick(rng, &["none", "none", "wooden"]),
        rng.random_range(0.6..2.0),
        rng.random_range(0.7..1.6),
        pick(rng, &["15", "100", "400"]),
    )
}

/// The boss has `a` and `b` by its inputs, `c` by a rule, and `d` in its second phase.
fn any_game(rng: &mut Rng) -> String {
    let attacks: Vec<String> =
        ["a", "b", "c", "d"].map(|name| format!("\"{name}\": {}", any_attack(rng, "b"))).into();
    format!(
        "(map: {:?}, fighters: [
            (name: \"knight\", team: \"blue\", player: true, at: (3, 3), {}),
            (name: \"boss\", team: \"red\", at: (8, 3), brain: \"boss\", moveset: \"first\", {},
             phases: [(name: \"late\", when: \"health_share<0.5\", moveset: \"second\", stats: (attack_speed: 2))]),
        ], tuning: [\"{}\", (
            melee: (attacks: {{{}}}),
            movesets: {{\"first\": (strike: ({}: \"a\", {}: \"b\")), \"second\": (strike: (still: \"d\"))}},
            brains: {{\"boss\": (like: \"brute\", rules: [(name: \"near\", when: \"distance<2\", cooldown_s: 2, then: [\"attack c\"])])}},
        )])",
        ["............"; 6],
        any_body(rng),
        any_body(rng),
        pick(rng, &["assisted", "footwork", "stamina"]),
        attacks.join(", "),
        pick(rng, &["still", "side", "forward_near"]),
        pick(rng, &["back", "forward_side", "forward_far", "forward_side_low"]),
    )
}

/// What a script shows, read from its events alone.
struct Shown(Vec<Value>);

impl Shown {
    fn of(folder: &Folder, script: &str) -> Self {
        let output = folder.pipe(script, &["run", "-", "--format", "json"]);
        Self(output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
    }

    fn ticks<'a>(&'a self, names: &'a [&str], by: &'a str) -> impl Iterator<Item = i64> + 'a {
        let found = self
            .0
            .iter()
            .filter(move |event| names.iter().any(|name| event["event"] == *name) && event["by"] == by);
        found.map(|event| event["tick"].as_i64().unwrap())
    }

    fn contact(&self) -> Option<i64> {
        self.ticks(&["hit", "clash"], "hero").next()
    }

    fn advantage(&self, contact: i64) -> i64 {
        let ready = |by| self.ticks(&["ready"], by).last().unwrap_or(0);
        ready("foe").max(contact + 1) - ready("hero")
    }

    fn lands(&self) -> bool {
        self.ticks(&["hit"], "hero").next().is_some()
    }
}

fn check_row(folder: &Folder, row: &Value) {
    let script =
        |outcome: &str| folder.read(&format!("card/{}-{outcome}.fight", row["attack"].as_str().unwrap()));
    let hit = Shown::of(folder, &script("hit"));
    assert_eq!(hit.lands(), !row["reach_to_m"].is_null(), "{row}");
    let Some(contact) = hit.contact().filter(|_| hit.lands()) else { return };
    assert_eq!(row["startup"], contact - hit.ticks(&["swing", "bash"], "hero").next().unwrap(), "{row}");
    assert_eq!(row["on_hit"], hit.advantage(contact), "{row}");
    let damage: f64 = hit.0.iter().filter_map(|event| event["damage"].as_f64()).sum();
    assert!((row["damage"].as_f64().unwrap() - damage).abs() < 0.051, "{row}");
    assert_eq!(row["on_whiff"], Shown::of(folder, &script("whiff")).advantage(contact), "{row}");
    if !row["on_block"].is_null() {
        let block = Shown::of(folder, &script("block"));
        assert_eq!(row["on_block"], block.advantage(block.contact().unwrap()), "{row}");
    }
    let place = script("hit").lines().find(|line| line.starts_with("place foe")).unwrap().to_owned();
    assert_eq!(
        place,
        format!("place foe {} 6", (800.0 + 100.0 * row["best_m"].as_f64().unwrap()).round() / 100.0)
    );
    let makes_it = |metres: f64| {
        let shown =
            Shown::of(folder, &script("hit").replace(&place, &format!("place foe {:.2} 6", 8.0 + metres)));
        shown.lands()
            && shown.0.iter().find(|event| event["attack"].is_string()).unwrap()["attack"]
                == hit.0.iter().find(|event| event["attack"].is_string()).unwrap()["attack"]
    };
    let [from_m, to_m] = ["reach_from_m", "reach_to_m"].map(|field| row[field].as_f64().unwrap());
    assert!(makes_it(from_m) && makes_it(to_m) && !makes_it(to_m + 0.1), "{row}");
}

fn check_cards(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let (folder, game) = (Folder::new(), any_game(&mut Rng::seed_from_u64(seed)));
        let arguments =
            ["frames", "--arena", "game.ron", "--fighter", "boss", "--write", "card", "--format", "json"];
        let rows = folder.write("game.ron", &game).run(&arguments).objects();
        let mut attacks: Vec<&str> =
            rows.iter().map(|row| row["attack"].as_str().unwrap()).filter(|name| *name != "bash").collect();
        attacks.sort_unstable();
        assert_eq!(attacks, ["a", "b", "c", "d"], "{game}");
        println!("{game}");
        for row in &rows {
            check_row(&folder, row);
            let (attack, startup) = (row["attack"].as_str().unwrap(), &row["startup"]);
            folder
                .pipe(
                    &format!("arena game.ron\nrequire frames {attack} by boss startup={startup}"),
                    &["test", "-"],
                )
                .with(0);
        }
        folder.run(&["test", "card"]).with(0);
    }
}

fn check_scripts(seed: u64, commands: &[&[&str]]) {
    let (folder, game) = (Folder::new(), any_game(&mut Rng::seed_from_u64(seed)));
    folder.write("game.ron", &game);
    for command in commands {
        folder.run(&[command, &["--write", command[0]][..]].concat()).with(0);
        let tested = folder.run(&["test", command[0]]);
        assert_eq!(
            tested.status,
            0,
            "{game}\n{}",
            tested.out.lines().filter(|line| !line.starts_with("ok")).take(30).collect::<Vec<_>>().join("\n")
        );
    }
}

#[test]
fn every_figure_on_a_card_is_what_its_script_shows() {
    check_cards(0..4);
}

#[test]
fn every_script_that_a_tool_writes_passes() {
    check_scripts(1, &[&["matrix", "--arena", "game.ron", "--fighter", "boss", "--range", "near"]]);
    check_scripts(
        2,
        &[&["solve", "game.ron", "--distance", "1.6"], &["balance", "game.ron", "--fights", "4"]],
    );
}

#[test]
#[ignore = "slow"]
fn the_same_holds_for_many_more_games_and_every_tool() {
    let first = 1000 * (1 + crate::harness::slow_seed());
    check_cards(first..first + 60);
    for seed in first..first + 8 {
        check_scripts(
            seed,
            &[
                &["matrix", "--arena", "game.ron", "--fighter", "boss"],
                &["parry-map", "--arena", "game.ron", "--attack", "c"],
                &["solve", "game.ron", "--distance", "1.3", "--distance", "2"],
                &["exploit", "game.ron", "--effort", "1"],
                &["balance", "game.ron", "--fights", "20"],
            ],
        );
    }
}

#[test]
fn a_parry_that_comes_too_late_is_expected_to_be_ignored() {
    let folder = Folder::new();
    folder.run(&["parry-map", "--arena", "salle", "--attack", "rising", "--write", "cells"]).with(0);
    let scripts = std::fs::read_dir(folder.path("cells"))
        .unwrap()
        .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let ignored: Vec<String> = scripts.filter(|script| script.contains("expect ignored")).collect();
    assert!(ignored.len() > 5);
    assert_has(&folder.pipe(&ignored[0], &["test", "-"]).with(0), &["1 passed"]);
}
