//! A game as a folder: `new`, finding the project, and what the commands make of it.

use crate::harness::{Folder, assert_has};

pub fn starter(kind: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&["new", ".", "--from", kind]).with(0);
    folder
}

pub fn edit(folder: &Folder, file: &str, from: &str, to: &str) {
    assert_has(&folder.read(file), &[from]);
    folder.write(file, folder.read(file).replacen(from, to, 1));
}

pub fn frames(folder: &Folder, attack: &str, options: &[&str]) -> serde_json::Value {
    folder.run(&[&["frames", "--attack", attack, "--format", "json"], options].concat()).objects().remove(0)
}

#[test]
fn every_starter_is_short_draws_no_warning_and_passes_from_any_folder() {
    for kind in ["blank", "fencing", "deflect", "brawl"] {
        let folder = starter(kind);
        let checked = folder.run(&["check"]);
        assert_eq!(checked.err, "", "{kind}");
        let files = checked.with(0);
        let data = files.lines().filter_map(|line| line.strip_prefix("ok  ")?.split_once(".ron:"));
        let lines: usize = data.map(|(stem, _)| folder.read(&format!("{stem}.ron")).lines().count()).sum();
        assert!(lines > 10 && lines < if kind == "blank" { 36 } else { 200 }, "{kind} has {lines} lines");
        assert_has(&folder.run_in("game", &["test"]).with(0), &["intent.fight", " 0 failed"]);
    }
}

#[test]
fn new_refuses_a_folder_that_has_anything_in_it() {
    let folder = Folder::new();
    assert_has(&folder.write("game/notes.txt", "mine").run(&["new", "game"]).err, &["not empty"]);
    assert!(!folder.path("game/indes.ron").exists());
    assert_has(&folder.run(&["new", "other", "--from", "deflekt"]).err, &["deflect"]);
}

#[test]
fn a_named_file_finds_its_own_project_wherever_it_is_run_from() {
    let folder = Folder::new();
    folder.run(&["new", "ashen", "--from", "deflect"]).with(0);
    folder.run(&["new", "other"]).with(0);
    let run = |from, path| folder.run_in(from, &["run", path]).with(0);
    let inside = run("ashen/tests", "deathblow.fight");
    assert_eq!(inside, run("", "ashen/tests/deathblow.fight"));
    assert_eq!(inside, run("other", "../ashen/tests/deathblow.fight"));
}

#[test]
fn a_blank_game_lists_and_completes_its_own_names_and_none_of_the_shipped_game() {
    let folder = starter("deflect");
    let list = folder.run(&["list"]).with(0);
    assert_has(&list, &["boss", "gate", "hard", "impale", "drink", "warlord"]);
    assert!(
        ["salle", "greatsword", "fireball", "sweep", "footwork"].iter().all(|name| !list.contains(name)),
        "{list}"
    );
    assert_eq!(folder.complete(&["balance", "bo"]), ["boss"]);
    assert_eq!(folder.complete(&["--tuning", "ha"]), ["hard"]);
    assert_has(&folder.run(&["balance", "bos"]).err, &["did you mean `boss`"]);
}

#[test]
fn trying_a_value_is_the_same_as_editing_it() {
    let folder = starter("deflect");
    let before = frames(&folder, "backcut", &[]);
    let tried = frames(&folder, "backcut", &["--set", "melee.attacks.cut.windup_s=0.5"]);
    edit(&folder, "game/hero.ron", "windup_s: 0.3,", "windup_s: 0.5,");
    assert_ne!(before, tried);
    assert_eq!(tried, frames(&folder, "backcut", &[]));
}

#[test]
fn a_recording_replays_outside_its_project_and_after_the_game_has_changed() {
    let folder = starter("deflect");
    let script = "0 hero strike\n10 set melee.attacks.cut.fixed_damage 3\n60 hero brain on\n400 end\n";
    let recording = folder.pipe(script, &["run", "-", "--record", "-"]).with(0);
    Folder::new().pipe(&recording, &["test", "-"]).with(0);
    folder.write("game/hero.ron", "(").write("kept.fight", recording).run(&["test", "kept.fight"]).with(0);
}

#[test]
fn a_mistake_in_a_game_is_said_once_with_its_file_and_line() {
    let folder = starter("blank");
    edit(&folder, "game/game.ron", "windup_s: 0.45", "windup: 0.45");
    let output = folder.run(&["check"]);
    assert_eq!((output.status, output.err.matches("game/game.ron:4:").count()), (2, 1), "{}", output.err);
    for (manifest, advice) in
        [("(base: \"footwrok\")", "did you mean `footwork`"), ("(opens: \"frist\")", "did you mean `first`")]
    {
        assert_has(
            &starter("blank").write("indes.ron", manifest).run(&["frames"]).err,
            &["indes.ron:1:", advice],
        );
    }
    assert_has(&Folder::new().run(&["test"]).err, &["no indes.ron", "indes new"]);
}

#[test]
fn a_block_or_a_deflect_counts_on_whatever_input_it_is() {
    let folder = starter("brawl");
    assert_eq!(frames(&folder, "kick", &[])["stopped_by"], "block");
    let deflects = "moves.block_low.windows=[(from_s: 0, to_s: 0.2, does: Deflect())]";
    assert_eq!(frames(&folder, "kick", &["--set", deflects])["stopped_by"], "deflect");
}
