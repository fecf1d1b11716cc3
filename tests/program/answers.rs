//! Right answers about games that aren't the shipped duel.

use serde_json::Value;

use crate::harness::{Folder, assert_has};

const HALL: &str = "map: [\"..............\", \"..............\", \"..............\", \"..............\"]";

fn passes(folder: &Folder, script: &str) -> bool {
    let output = folder.pipe(script, &["test", "-"]);
    assert!(output.status < 2, "{}", output.err);
    output.status == 0
}

fn json(folder: &Folder, arguments: &[&str]) -> Vec<Value> {
    folder.run(&[arguments, &["--format", "json"]].concat()).objects()
}

#[test]
fn an_attack_is_measured_with_its_owner_unless_the_hero_has_it() {
    let folder = Folder::new();
    let startup = |arguments: &[&str]| {
        json(&folder, &[&["frames", "--arena"], arguments].concat())[0]["startup"].clone()
    };
    assert_eq!(
        startup(&["warden", "--attack", "slam"]),
        startup(&["warden", "--attack", "slam", "--fighter", "warden"])
    );
    assert_ne!(
        startup(&["warden", "--attack", "slam"]),
        startup(&["warden", "--attack", "slam", "--fighter", "hero"])
    );
    assert!(passes(
        &folder,
        "arena warden\nrequire frames slam startup=73 reach_to_m>2.5\nrequire matrix butt none middle startup=45"
    ));
    assert!(passes(
        &folder,
        "arena yard\nrequire frames cleave startup<60\nrequire frames cleave by ogre startup=80"
    ));
    assert!(!passes(&folder, "arena yard\nrequire frames by ogre startup<60"));
}

#[test]
fn between_several_owners_a_line_has_to_choose() {
    let folder = Folder::new();
    let script = "arena warden\nrequire frames hilt startup>1";
    assert_has(
        &folder.pipe(script, &["test", "-"]).err,
        &["<stdin>:2:16", "`runner`, `turnkey`", "`by runner`"],
    );
    assert!(passes(&folder, &script.replace("hilt", "hilt by turnkey")));
    assert_has(
        &folder.pipe("arena yard\nrequire frames by oger startup>1", &["test", "-"]).err,
        &["did you mean `ogre`"],
    );
}

#[test]
fn the_card_has_what_rules_make_from_as_far_as_they_make_it() {
    let rows = json(&Folder::new(), &["frames", "--arena", "warden", "--fighter", "warden"]);
    let row = |attack: &str| rows.iter().find(|row| row["attack"] == attack).unwrap();
    assert_eq!((rows.len(), &row("butt")["startup"]), (8, &45.into()));
    // Its step picks the lunge only from afar, and a rule makes it from anywhere.
    assert_eq!(row("lunge")["reach_from_m"], 0.8);
}

#[test]
fn the_card_times_a_window_as_the_fighter_has_it() {
    let card = |weapon| {
        Folder::new()
            .run(&["frames", "--arena", "salle", "--attack", "overhead", "--attacker", weapon])
            .with(0)
    };
    assert_has(&card("longsword"), &["armor from 0.37 to 0.95 s"]);
    assert_has(&card("greatsword"), &["armor from 0.50 to 1.32 s"]);
}

#[test]
fn a_strings_gap_is_the_one_after_the_first_attacks_last_blow() {
    let folder = Folder::new();
    let double =
        std::fs::read_to_string(crate::harness::repo("tests/scripts/moves/double-cut.fight")).unwrap();
    let path = &double[double.find("Keys(").unwrap()..];
    folder.write(
        "double.ron",
        format!(
            "(melee: (attacks: {{\"default\": (active_s: 0.7, poise: 0, hit_push_n_s: 0, path: {}]),
                links: [(input: Strike, on: [Hit], from_s: 0.4, to_s: 0.9, to: \"rising\")])}}))",
            &path[..path.find("])").unwrap()]
        ),
    );
    let gap = |stun_ticks: i64| {
        let stun = format!(
            "melee.attacks.default.hit_stun_s={}",
            f64::from(i32::try_from(stun_ticks).unwrap()) / 60.0
        );
        let rows = json(
            &folder,
            &["frames", "--arena", "salle", "--tuning", "double.ron", "--attack", "default", "--set", &stun],
        );
        rows[0]["links"][0]["gap_ticks"].as_i64().unwrap()
    };
    assert_eq!([gap(6 + gap(6) - 4), gap(6 + gap(6))], [4, 0]);
}

#[test]
fn a_blow_that_kills_has_its_usual_figures_and_a_remark() {
    let (folder, frail) = (Folder::new(), ["--set", "fighters.foe.stats.health=5"]);
    for tool in [
        &["frames", "--arena", "salle"][..],
        &["matrix", "--arena", "salle", "--defence", "none", "--attack", "sweep"],
    ] {
        assert_eq!(json(&folder, &[tool, &frail].concat()), json(&folder, tool));
    }
    assert_has(
        &folder.run(&[&["frames", "--attack", "sweep"][..], &frail].concat()).with(0),
        &["it kills `foe`"],
    );
}

#[test]
fn an_attack_in_several_slots_is_one_row() {
    let folder = Folder::new();
    let rows = json(
        &folder,
        &["matrix", "--arena", "yard", "--defence", "high", "--range", "middle", "--write", "cells"],
    );
    let attacks: Vec<&Value> = rows.iter().map(|row| &row["attack"]).collect();
    assert_eq!(
        attacks,
        ["light_1 right", "light_1 left", "thrust", "charge", "roll_cut", "cleave right", "cleave left"]
    );
    let twice = "set movesets.standard.strike.still overhead\nrequire at_least 2 matrix overhead overhead high middle damage=0";
    assert!(!passes(&folder, twice) && passes(&folder, &twice.replace("at_least 2", "at_least 1")));
}

#[test]
fn names_that_would_share_a_file_or_a_row_are_kept_apart() {
    let folder = Folder::new();
    folder.write(
        "odd.ron",
        "(melee: (attacks: {\"cut+\": (like: \"default\"), \"cut*\": (like: \"sweep\"), \".cut\": (like: \"rising\"), \"dodge\": (like: \"thrust\")}),
          movesets: {\"standard\": (strike: (still: \"cut+\", side: \"cut*\", back: \".cut\", forward_far: \"dodge\"))})",
    );
    folder.run(&["frames", "--tuning", "odd.ron", "--write", "card"]).with(0);
    assert_has(
        &folder.run(&["test", "card", "--filter", "hit"]).with(0),
        &["cut--hit.fight", "cut--hit~2.fight", "_.cut-hit.fight", "7 passed"],
    );
    let rows = json(&folder, &["solve", "--tuning", "odd.ron", "--distance", "2.5"]);
    for option in ["dodge", "attack_dodge"] {
        assert_eq!(rows.iter().filter(|row| row["fighter"] == "hero" && row["option"] == option).count(), 1);
    }
}

#[test]
fn solve_counts_the_bars_and_takes_any_fighter() {
    let folder = Folder::new();
    let solve = |more: &[&str]| folder.run(&[&["solve", "--distance", "1.6"], more].concat()).with(0);
    let (plain, harsher) = (solve(&["salle"]), solve(&["salle", "--set", "melee.clash.parried_poise=180"]));
    let parry_row = |table: &str| table.lines().find(|line| line.contains("react_parry")).unwrap().to_owned();
    assert_ne!(parry_row(&plain), parry_row(&harsher));
    assert_has(&plain, &["A whole bar of poise or energy is worth", "Unused at these distances"]);
    assert_has(&solve(&["yard", "--fighter", "ogre"]), &["hero (rows)", "from ogre (columns)"]);
}

#[test]
fn each_seed_gives_a_requirement_other_fights_and_balance_says_that_it_does_not() {
    let folder = Folder::new();
    let script = "set fighters.hero.stats.health 9\nrequire balance duration_s>900";
    let scene = |seed| folder.pipe(script, &["test", "-", "--seed", seed]).with(1);
    assert_ne!(scene("0").lines().nth(1), scene("1").lines().nth(1));
    assert_has(
        &folder.run(&["balance", "--fights", "2", "--seed", "5"]).with(0),
        &["For new ones, use --seed 7"],
    );
}

#[test]
fn a_name_that_never_does_damage_cannot_hide_behind_one_that_does() {
    let script = "set fighters.foe.stats.health 30\nrequire balance sweep bash damage>0.1";
    assert_has(&Folder::new().pipe(script, &["test", "-"]).with(1), &["blue bash: damage is 0"]);
}

fn fitted(folder: &Folder, script: &str, seed: u64) -> Vec<Value> {
    folder.pipe(script, &["fit", "-", "--format", "json", "--seed", &seed.to_string()]).objects()
}

#[test]
fn fit_starts_a_key_that_no_file_sets_from_the_value_in_force() {
    let keys = [
        ("fighters.hero.stats.attack_speed 0.5..3", 1.0),
        ("fighters.foe.stats.poise 10..300", 100.0),
        ("fighters.hero.level 1..9", 1.0),
        ("melee.attacks.pommel.hit_follow_s 0..1", 0.1),
        ("melee.attacks.sweep.longest_arm_m 0.2..0.9", 0.5),
    ];
    let varied: Vec<String> = keys.iter().map(|(key, _)| format!("vary {key}\n")).collect();
    let rows = fitted(
        &Folder::new(),
        &format!("arena salle\nrequire frames overhead startup<=45\n{}", varied.concat()),
        0,
    );
    for (index, (row, (_, in_force))) in rows.iter().zip(&keys).enumerate() {
        assert_eq!(
            (row["before"].as_f64(), row["before"] == row["after"]),
            (Some(*in_force), index > 0),
            "{row}"
        );
    }
    assert!((1.1..1.25).contains(&rows[0]["after"].as_f64().unwrap()));
}

#[test]
fn fit_finds_the_same_answer_on_every_seed_whatever_idle_keys_it_has() {
    let (folder, one) = (
        Folder::new(),
        "arena salle\nrequire no frames overhead on_whiff<-28\nvary melee.attacks.overhead.follow_through_s 0..1\n",
    );
    let alone = fitted(&folder, one, 0);
    for seed in 1..3 {
        let rows = fitted(&folder, &format!("{one}vary melee.attacks.overhead.damage 0.5..2"), seed);
        assert_eq!((&rows[0]["after"], &rows[1]["after"]), (&alone[0]["after"], &rows[1]["before"]));
    }
}

#[test]
fn fit_moves_keys_that_only_work_together() {
    let script = "arena salle\nrequire frames default startup=40 on_whiff=-60 damage=20..22
        vary melee.attacks.default.windup_s 0.1..1\nvary melee.attacks.default.follow_through_s 0..1.5\nvary melee.attacks.default.damage 0.1..3";
    assert_eq!(fitted(&Folder::new(), script, 0)[3]["verdict"], "met");
}

#[test]
fn fits_answer_holds_when_it_is_pasted_into_a_file_whose_entries_are_like_each_other() {
    let folder = Folder::new();
    let game = |[a, b, c]: [&str; 3]| {
        format!(
            "(melee: (attacks: {{\"a\": (like: \"default\", {a}), \"b\": (like: \"a\", {b}), \"c\": (like: \"b\", {c}), \"d\": (like: \"a\", damage: 1)}}))"
        )
    };
    let script = "arena salle\ntuning game.ron\nrequire frames a damage=9..11\nrequire frames b c d damage>=15\nvary melee.attacks.a.damage 0.2..1";
    folder.write("game.ron", game(["damage: 1", "", ""]));
    assert_eq!(fitted(&folder, script, 0)[0]["followers"], "b, c");
    assert_has(
        &folder.pipe(script, &["fit", "-"]).with(0),
        &["`b` is like `a`", "a: (damage: 0.5), b: (damage: 1), c: (damage: 1)"],
    );
    assert!(passes(folder.write("game.ron", game(["damage: 0.5", "damage: 1", "damage: 1"])), script));
}

fn warnings(text: &str) -> String {
    let output = Folder::new().write("game.ron", text).run(&["check", "game.ron"]);
    assert_eq!(output.status, 0, "{}", output.err);
    output.err
}

#[test]
fn check_names_the_true_cause_of_an_attack_that_cannot_be_made() {
    let dog = format!(
        "({HALL}, fighters: [(name: \"dog\", team: \"a\", at: (2, 2), weapon: \"none\", moveset: \"standard\")])"
    );
    assert_has(&warnings(&dog), &["`dog` has no weapon"]);
    let dear = warnings("(melee: (attacks: {\"default\": (energy: 1000)}))");
    assert!(
        dear.contains("costs 1000 energy, and `hero` never has more than 100")
            && !dear.contains("lands at no"),
        "{dear}"
    );
    assert_has(
        &warnings("(melee: (attacks: {\"thrust\": (path: (axis: (0, 0, 0)))}))"),
        &["game.ron:1:44", "this is no direction"],
    );
}

#[test]
fn check_judges_an_attack_with_whoever_has_it() {
    let game = |templates: &str| {
        format!(
            "(melee: (attacks: {{\"poke\": (like: \"pommel\", energy: 150)}}),
              movesets: {{\"giant\": (strike: (still: \"poke\"))}}, templates: {{{templates}}})"
        )
    };
    assert_has(
        &warnings(&game("\"imp\": (moveset: \"giant\", stats: (energy: 40))")),
        &["`imp` never has more than 40"],
    );
    assert_eq!(warnings(&game("\"giant\": (moveset: \"giant\", stats: (energy: 200))")), "");
    assert_eq!(warnings(&game("")), "");
}

#[test]
fn check_warns_of_a_whole_number_that_matches_half_a_range() {
    let arena = format!(
        "({HALL}, fighters: [(name: \"a\", team: \"a\", at: (2, 2), phases: [(name: \"p\", when: \"health_share=0\")])],
          waves: [(when: When(\"time_s>9 a.health_share=1\"), fighters: [])],
          tuning: (brains: {{\"b\": (like: \"brute\", rules: [(name: \"r\", when: \"distance=2 health_share=0.50\", then: [\"brain off\"])])}}))"
    );
    let found = warnings(&arena);
    assert_has(
        &found,
        &["write `health_share<=0`", "game.ron:3:77", "write `a.health_share>=1`", "`distance=1.5..2.5`"],
    );
    assert_eq!(found.matches("warning:").count(), 3);
}

#[test]
fn an_entry_that_is_like_itself_is_told_so_and_a_copy_has_no_description() {
    let folder = Folder::new();
    let output = folder.write("a.ron", "(weapons: {\"club\": (like: \"club\")})").run(&["check", "a.ron"]);
    assert_has(&output.err, &["`club` is `like` itself"]);
    let rows = json(&folder, &["list", "--set", "weapons.club.like=mace"]);
    assert_eq!(rows.iter().find(|row| row["name"] == "club").unwrap()["about"], "");
}
