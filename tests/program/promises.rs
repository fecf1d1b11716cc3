//! The promise that what was stored with a release keeps opening, and runs as it did.

use std::path::PathBuf;

use crate::harness::{Folder, assert_has, repo};

fn recordings(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(repo(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> =
        entries.filter(|path| path.extension().is_some_and(|end| end == "fight")).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{folder}");
    paths
}

/// The fixture holds every format-1 tuning key and nothing else supplies them. So renaming,
/// removing or adding a key without a migration makes this fail.
#[test]
fn the_format_1_files_still_open_whole() {
    let out = Folder::new().run(&["check", &repo("tests/fixtures/format-1")]).with(0);
    assert_has(&out, &["a recording", "an arena with 4 fighters", "overlay.ron: tuning", "a key map"]);
}

#[test]
fn the_format_2_files_still_open_whole() {
    let out = Folder::new().run(&["check", &repo("tests/fixtures/format-2")]).with(0);
    assert_has(
        &out,
        &["a recording", "an arena with 4 fighters", "melee.ron: tuning", "rulings.ron: tuning"],
    );
}

/// The recording carries its own tuning, so only code can change it.
#[test]
fn a_long_fight_keeps_its_hash() {
    let events = Folder::new()
        .run(&["run", &repo("tests/fixtures/format-1/recording.fight"), "--format", "json"])
        .objects();
    let end = events.last().unwrap();
    assert_eq!((end["tick"].as_u64(), end["hash"].as_str()), (Some(3600), Some("b01488304b3bda9a")));
}

#[test]
fn every_format_1_recording_replays_to_the_same_hashes_and_events() {
    assert_replays("tests/fixtures/format-1/recordings", &["whiff"]);
}

#[test]
fn every_format_2_recording_replays_to_the_same_hashes_and_events() {
    assert_replays("tests/fixtures/format-2/recordings", &[]);
}

/// Beside each recording is all that its release printed. Later ones may add events and fields.
fn assert_replays(folder: &str, added_events: &[&str]) {
    for path in recordings(folder) {
        let printed = Folder::new().run(&["run", path.to_str().unwrap()]).with(0);
        let is_old = |line: &&str| !added_events.contains(&line.split_whitespace().nth(1).unwrap());
        let now: Vec<&str> = printed.lines().skip(1).filter(is_old).collect();
        let then = std::fs::read_to_string(path.with_extension("events")).unwrap();
        for (then, now) in then.lines().zip(&now) {
            assert!(
                format!("{now} ").starts_with(&format!("{then} ")),
                "{}\nthen {then}\nnow  {now}",
                path.display()
            );
        }
        assert_eq!(then.lines().count(), now.len(), "{}", path.display());
    }
}

#[test]
fn an_old_recording_can_be_recorded_again_in_the_latest_format_or_blessed_in_its_own() {
    let (folder, old) = (Folder::new(), repo("tests/fixtures/format-1/recordings/binds.fight"));
    let events = |path: &str| folder.run(&["run", path, "--format", "json"]).objects();
    folder.run(&["run", &old, "--record", "new.fight"]).with(0);
    assert_has(&folder.read("new.fight"), &["\nformat 3\nrevision 0\n"]);
    assert_eq!(events("new.fight"), events(&old));

    let text = std::fs::read_to_string(&old).unwrap();
    folder.write("old.fight", &text).run(&["test", "old.fight", "--bless"]).with(0);
    assert_eq!(folder.read("old.fight"), text);
}

const RETIRED: [&str; 6] = [
    "rulings",
    "late_guard_delays",
    "least_kept",
    "wound_spoils_parry",
    "ties_are_even",
    "seizes_thrown_open",
];

#[test]
fn the_keys_that_kept_old_mistakes_are_not_written_unless_they_matter() {
    let folder = Folder::new();
    let named = |text: String| RETIRED.into_iter().filter(|key| text.contains(key)).collect::<Vec<_>>();
    let record = |script: &str| {
        let printed = folder.run(&["run", script, "--record", "new.fight", "--force", "--format", "json"]);
        assert_eq!(printed.objects(), folder.run(&["run", "new.fight", "--format", "json"]).objects());
        named(folder.read("new.fight"))
    };
    folder.run(&["init", "game"]).with(0);
    assert!(
        named(folder.read("game/tuning/melee.ron")).is_empty()
            && !folder.path("game/tuning/rulings.ron").exists()
    );
    assert!(record(&repo("tests/fixtures/format-1/recording.fight")).is_empty());
    assert!(record(&repo("tests/fixtures/format-2/recordings/warden.fight")).is_empty());
    assert_eq!(
        record(&repo("tests/fixtures/format-2/recordings/retired-keys.fight")),
        ["rulings", "late_guard_delays", "least_kept", "ties_are_even"]
    );
    for file in ["melee.ron", "rulings.ron"] {
        let old = std::fs::read(repo(&format!("tests/fixtures/format-2/tuning/{file}"))).unwrap();
        folder.write(&format!("tuning/{file}"), old);
    }
    folder.write("short.fight", "1 end");
    assert!(record("short.fight").is_empty());
    assert_has(&folder.read("new.fight"), &["\nformat 3\nrevision 2\n"]);
}

#[test]
fn a_retired_key_still_does_what_it_did() {
    let (folder, script) = (Folder::new(), repo("tests/scripts/rulings/largest-harm-kills.fight"));
    folder.run(&["test", &script]).with(0);
    folder.run(&["test", &script, "--set", "rulings.largest_harm_kills=false"]).with(1);
    folder.write("tuning/rulings.ron", "(largest_harm_kills: false)").run(&["test", &script]).with(1);
    let misspelt = folder.write("tuning/rulings.ron", "(largest_harm_kils: false)").run(&["test", &script]);
    assert_has(&misspelt.err, &["rulings.ron:1:2", "did you mean `largest_harm_kills`"]);
}

/// No line is ever edited. A change to how fights run is a quirk that these recordings keep.
#[test]
fn the_released_recordings_end_in_the_states_that_they_did() {
    let folder = Folder::new();
    let ends = ["tests/fixtures/format-1/recordings", "tests/fixtures/format-2"]
        .into_iter()
        .flat_map(recordings)
        .map(|path| {
            let events = folder.run(&["run", path.to_str().unwrap(), "--format", "json"]).objects();
            u64::from_str_radix(events.last().unwrap()["state_hash"].as_str().unwrap(), 16).unwrap()
        });
    assert_eq!(
        format!("{:016x}", ends.fold(0, |all: u64, end| all.rotate_left(1) ^ end)),
        "91fd8b13b7b8cf9e"
    );
}
