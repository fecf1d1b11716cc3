//! `run`, `test`, `check`, `list` and `init`.

use crate::harness::{Folder, assert_has, repo};

pub const CUT: &str = "tuning no_dice\nplace hero 4 5\nplace foe 5.3 5\n0 foe move stop\n30 hero strike\n";

fn base(folder: &Folder, script: &str, options: &[&str]) -> f64 {
    let events = folder.pipe(script, &[&["run", "-", "--format", "json"], options].concat()).objects();
    events.iter().find(|event| event["event"] == "hit").unwrap()["base"].as_f64().unwrap()
}

#[test]
fn every_quick_script_passes() {
    let passed = Folder::new().run(&["test", &repo("tests/fixtures"), &repo("tests/scripts")]).with(0);
    assert_has(&passed, &[" passed, 0 failed"]);
}

#[test]
fn run_prints_one_object_a_line_and_ends_with_the_state() {
    let events = Folder::new().pipe(CUT, &["run", "-", "--format", "json"]).objects();
    let names: Vec<&str> = events.iter().map(|event| event["event"].as_str().unwrap()).collect();
    assert_eq!(names, ["swing", "commit", "hit", "ready", "end"]);
    assert!(events[0]["side"].is_null() && events[4]["winner"].is_null());
    let lost = 100.0 - events[4]["fighters"][1]["health"].as_f64().unwrap();
    assert!((lost - events[2]["damage"].as_f64().unwrap()).abs() < 0.001);
}

#[test]
fn explain_fills_in_every_formula_and_the_margin() {
    let out = Folder::new().pipe(CUT, &["run", "-", "--explain"]).with(0);
    assert_has(
        &out,
        &[
            "✓ contact",
            "clamp(0.85 + 0.015 × (26.0 - 22.0)",
            "base = 20.00 damage ×",
            "poise short of Interrupted",
        ],
    );
}

#[test]
fn layers_apply_from_the_weakest_and_leave_their_siblings_alone() {
    let folder = Folder::new();
    let shipped = base(&folder, CUT, &[]);
    let damage = |script: &str, options: &[&str]| {
        (20.0 * base(&folder, script, options) / shipped).round().to_string()
    };
    folder.write("tuning/weapons.ron", "{\"longsword\": (cut: (damage: 1))}");
    assert_eq!(damage(CUT, &[]), "1");
    let layer = |damage: u8| format!("(weapons: {{\"longsword\": (cut: (damage: {damage}))}})");
    let arena = std::fs::read_to_string(repo("arenas/duel.ron")).unwrap().replacen(
        '(',
        &format!("(tuning: {},", layer(2)),
        1,
    );
    folder.write("mine.ron", arena).write("four.ron", layer(4));
    let script = format!("arena mine.ron\n{CUT}");
    assert_eq!(damage(&script, &[]), "2");
    let script = format!("{script}set weapons.longsword.cut.damage 3\n");
    assert_eq!(damage(&script, &[]), "3");
    assert_eq!(damage(&script, &["--tuning", "four.ron"]), "4");
    assert_eq!(damage(&script, &["--set", "weapons.longsword.cut.damage=5", "--tuning", "four.ron"]), "5");
    assert_has(&folder.pipe(&script, &["run", "-"]).with(0), &["tuning: shipped, ./tuning, arena, no_dice"]);
}

#[test]
fn a_failure_shows_its_line_the_nearest_event_and_how_to_watch_it() {
    let folder = Folder::new();
    folder
        .write("suite/good.fight", format!("{CUT}expect hit"))
        .write("suite/bad <&>.fight", format!("{CUT}expect hit zone=head"));
    let out = folder.run(&["test", "suite"]).with(1);
    assert_has(
        &out,
        &[
            "bad <&>.fight:6:1",
            "zone is torso, not head",
            "indes watch 'suite/bad <&>.fight' --at 76",
            "1 passed, 1 failed",
        ],
    );
    assert_has(&folder.run(&["test", "suite", "--filter", "good"]).with(0), &["1 passed, 0 failed"]);
    assert_has(
        &folder.run(&["test", "suite", "--format", "junit"]).with(1),
        &["failures=\"1\"", "bad &lt;&amp;&gt;.fight"],
    );
    assert_has(
        &folder.run(&["test", "suite", "--format", "json"]).with(1),
        &["\"status\":\"failed\"", "\"line\":6"],
    );
}

#[test]
fn a_script_that_checks_nothing_or_too_late_or_is_ignored_fails() {
    let folder = Folder::new();
    for (lines, message) in [
        ("", "tests nothing"),
        ("expect at 9000 foe health>0", "ended at tick"),
        ("40 hero bash\nexpect hit", "ignored: no_shield"),
    ] {
        assert_has(&folder.pipe(&format!("{CUT}{lines}"), &["test", "-"]).with(1), &[message]);
    }
    assert_eq!(folder.run(&["test", "."]).status, 2);
}

#[test]
fn jitter_gives_the_pass_rate_and_names_the_brittlest_line() {
    let script = repo("tests/scripts/melee/parry-and-riposte.fight");
    assert_has(&Folder::new().run(&["test", &script, "--jitter", "1"]).with(0), &["200 of 200"]);
    let report =
        &Folder::new().run(&["test", &script, "--jitter", "8", "--format", "json"]).objects()[0]["jitter"];
    assert!((40..180).contains(&report["passed"].as_u64().unwrap()), "{report}");
    let line = usize::try_from(report["most_brittle"]["line"].as_u64().unwrap()).unwrap();
    assert_has(std::fs::read_to_string(script).unwrap().lines().nth(line - 1).unwrap(), &["hero parry"]);
}

#[test]
fn init_writes_what_check_accepts_and_never_overwrites_unasked() {
    let folder = Folder::new();
    folder.run(&["init", "game"]).with(0);
    assert_has(
        &folder.run(&["check", "game"]).with(0),
        &["duel.ron: an arena", "weapons.ron: tuning", "azerty.ron: a key map"],
    );
    folder.write("game/arenas/duel.ron", "mine");
    assert_has(&folder.run(&["init", "game"]).err, &["--force"]);
    assert_eq!(folder.read("game/arenas/duel.ron"), "mine");
}

#[test]
fn list_and_completions_name_what_there_is() {
    assert_has(
        &Folder::new().run(&["list"]).with(0),
        &["bridge", "no_dice", "greatsword", "fireball", "flanker"],
    );
    assert_has(&Folder::new().run(&["completions", "bash"]).with(0), &["INDES_COMPLETE"]);
    assert_eq!(Folder::new().complete(&["parry"]), ["parry-map"]);
    assert_eq!(Folder::new().complete(&["play", "war"]), ["warden"]);
}

#[test]
fn without_a_terminal_play_points_to_run() {
    let output = Folder::new().run(&[]);
    assert_eq!(output.status, 2);
    assert_has(&output.err, &["indes run"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        std::process::Command::new(env!("CARGO_BIN_EXE_indes")).arg("list").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
}

#[test]
fn shared_options_count_on_both_sides_of_the_command() {
    let arguments = ["--set", "pvp.min_level=2", "run", "-", "--set", "pvp.min_level=3"];
    assert_has(&Folder::new().pipe(CUT, &arguments).with(0), &["pvp.min_level=2, pvp.min_level=3"]);
    assert_eq!(Folder::new().run(&["--seed", "1", "test", "--bless", &repo("tests/scripts")]).status, 2);
}

#[test]
fn every_reason_for_a_refusal_is_expected_by_a_script() {
    let source = std::fs::read_to_string(repo("src/melee/action.rs")).unwrap();
    let variants = source.split_once("enum Refusal {").unwrap().1.split_once('}').unwrap().0;
    let reasons: Vec<String> =
        variants.lines().filter_map(|line| Some(line.trim().strip_suffix(',')?.to_lowercase())).collect();
    let files = walkdir::WalkDir::new(repo("tests/scripts"))
        .into_iter()
        .flatten()
        .filter(|entry| entry.path().is_file());
    let all: String = files.map(|script| std::fs::read_to_string(script.path()).unwrap()).collect();
    assert!(reasons.len() >= 22, "{reasons:?}");
    // One is named after the meter that is lacking.
    for reason in reasons.iter().map(|reason| reason.replace("lacks(u16)", "noknives")) {
        assert!(all.replace('_', "").contains(&format!("reason={reason}")), "{reason}");
    }
}
