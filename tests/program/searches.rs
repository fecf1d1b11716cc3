//! `exploit`, `solve`, `require` and `fit`.

use serde_json::Value;

use crate::harness::{Folder, assert_has};

/// The best finding of one kind, under a planted fault. Its script must pass.
fn best(kind: &str, arena: &str, fault: &str) -> Value {
    let folder = Folder::new();
    let arguments = [
        "exploit",
        arena,
        "--kind",
        kind,
        "--effort",
        "1",
        "--tuning",
        "fault.ron",
        "--format",
        "json",
        "--write",
        "found",
    ];
    let found = folder.write("fault.ron", fault).run(&arguments).objects().remove(0);
    folder.run(&["test", found["script"].as_str().unwrap()]).with(0);
    assert_eq!(found["kind"], kind);
    found
}

fn wins(finding: &Value) -> f64 {
    finding["win_percent"].as_f64().unwrap()
}

fn description(finding: &Value) -> &str {
    finding["description"].as_str().unwrap()
}

#[test]
fn a_planted_loop_is_named() {
    let found = best(
        "loop",
        "duel",
        "(melee: (attacks: (bash: (fatigue: None, damage: 8))), brains: {\"duelist\": (learning: 0)}, fighters: {\"hero\": (shield: \"steel\")})",
    );
    assert!(wins(&found) >= 90.0 && description(&found).contains("bash"), "{found}");
}

#[test]
fn a_planted_rule_is_named() {
    let slow = "(brains: {\"duelist\": (guard_skill: 0, learning: 0, aggression: 3, wariness: 0, rules: [(name: \"only\", then: [\"approach 1.9\", \"attack overhead\"])])},
        melee: (attacks: (overhead: (damage: 6, windows: [(from_s: 0, to_s: 1, does: Armor)]))))";
    let found = best("rule", "salle", slow);
    assert!(wins(&found) >= 80.0 && description(&found).contains("when they"), "{found}");
}

#[test]
fn a_planted_lock_is_named_and_the_salle_has_none() {
    let stun = "(melee: (stun: (decay: 1, speed: 0, guards_when_hit: false), attacks: (default: (hit_stun_s: 1.2, hit_push_n_s: 0))))";
    let found = best("lock", "salle", stun);
    assert_has(description(&found), &["once default lands, they never act again"]);
    assert_has(&Folder::new().run(&["exploit", "salle", "--kind", "lock"]).with(0), &["No lock was found"]);
}

#[test]
fn a_planted_stall_is_named() {
    let found = best("stall", "salle", "(fighters: {\"foe\": (stats: (speed: 0.2))})");
    assert!(wins(&found) >= 80.0 && !description(&found).contains("strike"), "{found}");
}

#[test]
fn a_search_is_the_same_on_any_number_of_threads() {
    for command in ["exploit salle --kind stall --effort 1", "solve salle --distance 1.5"] {
        let run = |jobs| {
            Folder::new()
                .run(&[command.split(' ').collect(), vec!["--format", "csv", "--jobs", jobs]].concat())
                .with(0)
        };
        assert_eq!(run("1"), run("3"));
    }
}

#[test]
fn solve_gives_each_fighter_a_whole_mix_and_writes_cells_that_pass() {
    let folder = Folder::new();
    let rows = folder
        .run(&["solve", "salle", "--distance", "1.7", "--format", "json", "--write", "cells"])
        .objects();
    for fighter in ["hero", "foe"] {
        let own = || rows.iter().filter(|row| row["fighter"] == fighter);
        let total: f64 = own().map(|row| row["share"].as_f64().unwrap()).sum();
        assert!((total - 1.0).abs() < 0.01, "{total}");
        // Between equals, no option does better than nothing against the other's best mix.
        assert!(own().all(|row| row["value"].as_f64().unwrap() < 0.05 && row["option"] != "thrust"));
    }
    assert_has(
        &folder.run(&["run", "cells/1.70m-step_back-overhead.fight"]).with(0),
        &["whiff by=foe", "hit by=hero"],
    );
    folder.run(&["test", "cells"]).with(0);
}

#[test]
fn a_written_script_sets_only_what_a_copy_of_the_tuning_changes() {
    let folder = Folder::new();
    folder.run(&["init", "."]).with(0);
    folder
        .write("tuning/combat.ron", folder.read("tuning/combat.ron").replace("hit_k: 0.015", "hit_k: 0.02"));
    folder.run(&["solve", "salle", "--distance", "1.7", "--write", "cells"]).with(0);
    let script = folder.read("cells/1.70m-step_back-overhead.fight");
    assert!(script.contains("set combat.hit_k 0.02") && !script.contains("None"), "{script}");
}

#[test]
fn a_requirement_or_a_variation_that_names_nothing_is_refused_on_its_line() {
    for (line, cause) in [
        ("require frames overhed startup>1", "did you mean `overhead`"),
        ("require frames overhead startp>1", "did you mean `startup`"),
        ("require frams startup>1", "did you mean `frames`"),
        ("require frames overhead", "requires nothing"),
        ("require balance green win_percent>1", "green"),
        ("require solve stepback share>0", "did you mean `step_back`"),
        ("vary melee.attacks.overhead.windp_s 0..1", "did you mean `windup_s`"),
        ("vary melee.attacks.overhead.windup_s 1..0", "lower number to a higher"),
    ] {
        let output =
            Folder::new().write("a.fight", format!("arena salle\n{line}\n")).run(&["check", "a.fight"]);
        assert_eq!(output.status, 2, "{line}");
        assert_has(&output.err, &["a.fight:2:", cause]);
    }
}

#[test]
fn a_requirement_fails_with_its_figure_and_never_passes_on_nothing() {
    let test = |line: &str, status| {
        Folder::new()
            .write("a.fight", format!("arena salle\n{line}\n"))
            .run(&["test", "a.fight"])
            .with(status)
    };
    assert_has(
        &test("require frames overhead startup<=40", 1),
        &["startup is 51", "indes watch a.fight --line 2"],
    );
    assert_has(&test("require frames where startup>500 damage>0", 1), &["nothing was measured"]);
    assert_has(&test("require balance blue win_percent>=90", 1), &["in 200 fights"]);
    test("require balance blue win_percent=20..80", 0);
}

#[test]
fn fit_finds_the_least_change_to_one_key_or_to_two() {
    let folder = Folder::new();
    let intent = "arena salle\nrequire frames overhead on_block=-35..-30\nvary melee.attacks.overhead.block_follow_s 0..0.9\n";
    assert_has(
        &folder.write("one.fight", intent).run(&["fit", "one.fight"]).with(0),
        &["block_follow_s: 0.4)"],
    );

    let both =
        format!("{intent}require frames overhead damage=20..22\nvary melee.attacks.overhead.damage 0.5..2\n");
    folder.write("two.fight", both).run(&["test", "two.fight"]).with(1);
    folder.run(&["fit", "two.fight", "--output", "fitted.ron"]).with(0);
    folder.run(&["test", "two.fight", "--tuning", "fitted.ron"]).with(0);
}

#[test]
fn fit_says_by_how_much_it_misses_and_writes_nothing() {
    let folder = Folder::new();
    let intent = "arena salle\nrequire frames overhead on_block>=20\nvary melee.attacks.overhead.block_follow_s 0..0.9\n";
    let output = folder.write("a.fight", intent).run(&["fit", "a.fight", "--output", "fitted.ron"]);
    assert_eq!(output.status, 1);
    assert_has(&output.err, &["a.fight:2", "misses by"]);
    assert!(!folder.path("fitted.ron").exists());
}
