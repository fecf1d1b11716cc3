//! Styles: where they lie among the layers, and what the shipped ones come to.

use serde_json::Value;

use crate::harness::{Folder, assert_has};
use crate::measuring::{balance, measure};

fn frames(folder: &Folder, arguments: &[&str]) -> Vec<Value> {
    folder.run(&[&["frames", "--format", "json"], arguments].concat()).objects()
}

fn startup(folder: &Folder, attack: &str, arguments: &[&str]) -> u64 {
    frames(folder, &[&["--attack", attack], arguments].concat())[0]["startup"].as_u64().unwrap()
}

fn hero_wins(arguments: &[&str]) -> f64 {
    let rows = balance(arguments);
    assert!(measure(&rows, "timeout_percent") == 0.0, "{arguments:?} timed out");
    rows.iter().find(|row| row["measure"] == "win_percent" && row["team"] == "blue").unwrap()["value"]
        .as_f64()
        .unwrap()
}

#[test]
fn a_style_replaces_the_arenas_and_lies_beneath_every_other_layer() {
    let folder = Folder::new();
    let [assisted, footwork] =
        [&[][..], &["--arena", "salle"]].map(|arguments| startup(&folder, "default", arguments));
    assert!(footwork + 15 < assisted);
    assert_eq!(startup(&folder, "default", &["--arena", "salle", "--tuning", "assisted"]), assisted);
    assert_eq!(startup(&folder, "default", &["--tuning", "stamina", "--tuning", "footwork"]), footwork);

    // Even a style that is named last supplies what an earlier layer is `like`.
    folder.write("mine.ron", "(melee: (attacks: {\"copy\": (like: \"default\"), \"poke\": (like: \"prod\"), \"sweep\": (windup_s: 1)}))");
    let layers = ["--tuning", "mine.ron", "--tuning", "footwork"];
    assert_eq!(startup(&folder, "copy", &layers), footwork);
    assert!(startup(&folder, "sweep", &layers) > 65);
    assert_has(
        &folder.pipe("tuning mine.ron\ntuning footwork\n1 end", &["run", "-"]).with(0),
        &["shipped, footwork, mine.ron"],
    );
    assert_has(
        &folder.run(&["frames", "--tuning", "mine.ron"]).err,
        &["mine.ron:1", "unknown attack `prod`"],
    );
}

#[test]
fn a_user_can_write_a_style() {
    let folder = Folder::new();
    folder.write("slow.ron", "(style: \"slow\", melee: (attacks: {\"sweep\": (windup_s: 1)}))");
    let layers = ["--arena", "salle", "--tuning", "slow.ron"];
    assert!(startup(&folder, "sweep", &layers) > 65 && startup(&folder, "default", &layers) > 40);
    folder.write("bad.ron", "(style: \"bad\",\n win: Endless)");
    assert_has(&folder.run(&["check", "bad.ron"]).err, &["bad.ron:2", "a style changes only the tuning"]);
}

#[test]
fn a_copy_of_the_tuning_undoes_no_style_and_its_edits_tell_in_all() {
    let (plain, folder) = (Folder::new(), Folder::new());
    folder.run(&["init", "."]).with(0);
    assert_eq!(frames(&folder, &["--arena", "salle"]), frames(&plain, &["--arena", "salle"]));
    folder.write(
        "tuning/melee.ron",
        folder.read("tuning/melee.ron").replacen("windup_s: 0.6,", "windup_s: 1,", 1),
    );
    assert!(startup(&folder, "sweep", &["--arena", "salle"]) > 65 && startup(&folder, "sweep", &[]) > 65);
    let style = "tuning/overlays/footwork.ron";
    folder.write(style, folder.read(style).replacen("windup_s: 0.28", "windup_s: 0.9", 1));
    assert!(startup(&folder, "default", &["--arena", "salle"]) > 55);
}

#[test]
fn in_a_script_the_tutorial_keeps_the_base_numbers() {
    assert_has(
        &Folder::new().pipe("arena tutorial\n1 end", &["run", "-"]).with(0),
        &["tuning: shipped, no_dice, arena\n"],
    );
}

#[test]
fn the_card_agrees_with_the_fights_that_it_writes() {
    let folder = Folder::new();
    let rows = frames(&folder, &["--arena", "salle", "--write", "cards"]);
    assert_eq!(rows.len(), 7);
    assert_has(&folder.run(&["test", "cards"]).with(0), &["20 passed"]);
    for row in &rows {
        let attack = row["attack"].as_str().unwrap();
        let lands = |metres: f64| {
            let script = format!(
                "arena salle\nplace hero 4 5\nplace foe {} 5\n0 foe move stop\n30 hero attack {attack}",
                4.0 + metres
            );
            folder.pipe(&script, &["run", "-"]).with(0).contains("  hit ")
        };
        let reach_m = row["reach_to_m"].as_f64().unwrap();
        assert!(lands(reach_m) && !lands(reach_m + 0.1), "{row}");
        let events = folder.run(&["run", &format!("cards/{attack}-hit.fight"), "--format", "json"]).objects();
        let tick = |name: &str, by: &str| {
            events.iter().find(|event| event["event"] == name && event["by"] == by).unwrap()["tick"]
                .as_i64()
                .unwrap()
        };
        assert_eq!(row["startup"], tick("hit", "hero") - tick("swing", "hero"));
        assert_eq!(row["on_hit"], tick("ready", "foe") - tick("ready", "hero"));
    }
}

#[test]
fn the_tools_take_an_arenas_fighter_and_compare_with_an_overlay() {
    let folder = Folder::new();
    let reach = |arguments: &[&str]| {
        frames(
            &folder,
            &[&["--arena", "yard", "--attack", "cleave", "--attacker", "mace"], arguments].concat(),
        )[0]["reach_to_m"]
            .as_f64()
    };
    assert!(reach(&["--fighter", "ogre"]) > reach(&[]));
    assert_has(
        &folder.run(&["frames", "--arena", "yard", "--fighter", "oger"]).err,
        &["did you mean `ogre`"],
    );

    folder.write("safer.ron", "(melee: (attacks: {\"overhead\": (block_follow_s: 0.1)}))");
    let against = ["--arena", "salle", "--against", "safer.ron"];
    let changes = folder.run(&[&["frames"], &against[..]].concat()).with(0);
    assert!(changes.contains("overhead: on_block -4") && !changes.contains("sweep: "), "{changes}");
    let cells = folder
        .run(
            &[
                &[
                    "matrix",
                    "--attack",
                    "overhead",
                    "--defence",
                    "high",
                    "--range",
                    "middle",
                    "--format",
                    "json",
                ],
                &against[..],
            ]
            .concat(),
        )
        .objects();
    assert!(cells[0]["version"] == "before" && cells[0]["reply"].is_string() && cells[1]["reply"].is_null());
    assert_has(&folder.run(&[&["parry-map"], &against[..]].concat()).with(0), &["Before:", "After:"]);
}

#[test]
fn the_matrix_steps_back_from_distances_that_it_measured() {
    let cells = Folder::new()
        .run(&[
            "matrix",
            "--arena",
            "salle",
            "--attack",
            "overhead",
            "--defence",
            "step_back",
            "--format",
            "json",
        ])
        .objects();
    assert!(
        cells[0]["outcome"] == "hit" && cells[2]["outcome"] == "whiff" && cells[2]["reply"].is_string(),
        "{cells:?}"
    );
}

#[test]
fn stepping_and_punishing_pays_at_least_as_well_as_guarding_and_punishing() {
    let [stepper, blocker] =
        ["stepper", "blocker"].map(|brain| hero_wins(&["salle", "--fights", "200", "--brain", brain]));
    assert!(stepper >= blocker && stepper >= 40.0, "{stepper}% against {blocker}%");
}

#[test]
#[ignore = "slow"]
fn in_the_salle_every_weapon_holds_its_own_against_the_longsword() {
    let listed = Folder::new().run(&["list", "--format", "json"]).objects();
    for weapon in listed.iter().filter(|row| row["kind"] == "weapon").map(|row| row["name"].as_str().unwrap())
    {
        let wins =
            hero_wins(&["salle", "--fights", "200", "--set", &format!("fighters.hero.weapon={weapon}")]);
        assert!((35.0..=65.0).contains(&wins), "{weapon}: {wins}%");
    }
}

#[test]
#[ignore = "slow"]
fn every_arena_that_can_be_won_is_a_sound_fight_in_the_footwork_style() {
    let listed = Folder::new().run(&["list", "--format", "json"]).objects();
    let arenas = listed.iter().filter(|row| row["kind"] == "arena").map(|row| row["name"].as_str().unwrap());
    for arena in arenas.filter(|name| !["training", "tutorial", "crossroads"].contains(name)) {
        let (fights, brain) = match arena {
            "melee" => ("20", "duelist"),
            "spellyard" => ("80", "adept"),
            _ => ("80", "duelist"),
        };
        let wins = hero_wins(&[arena, "--tuning", "footwork", "--fights", fights, "--brain", brain]);
        assert!((15.0..=85.0).contains(&wins), "{arena}: {wins}%");
    }
}

#[test]
fn brains_fight_the_yard_with_its_strings_and_its_heavy() {
    assert!((15.0..=85.0).contains(&hero_wins(&["yard", "--fights", "80"])));
    let rows = balance(&["yard", "--fights", "20"]);
    for attack in ["light_1", "light_2", "light_3", "cleave"] {
        assert!(rows.iter().any(|row| row["attack"] == attack), "{attack}");
    }
}
