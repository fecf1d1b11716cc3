//! `indes share` and `indes playtests`, as far as they go without a browser.

use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde_json::{Value, json};

use crate::harness::{Folder, assert_has, repo};

/// Saved by a page, in which a script played `warden` twice.
const SENT: &str = "tests/fixtures/format-3/warden.playtest";

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The fixture, as someone might have changed it.
fn changed(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut text = String::new();
    GzDecoder::new(std::fs::File::open(repo(SENT)).unwrap()).read_to_string(&mut text).unwrap();
    let mut sent = serde_json::from_str(&text).unwrap();
    change(&mut sent);
    packed(sent.to_string().as_bytes())
}

fn values(rows: &[Value], measure: &str) -> Vec<f64> {
    rows.iter().filter(|row| row["measure"] == measure).map(|row| row["value"].as_f64().unwrap()).collect()
}

#[test]
fn share_says_how_to_get_an_engine_that_is_missing_or_of_another_build() {
    let folder = Folder::new();
    folder.write("old.wasm", b"\0asm indes engine 0.0.1+00000000;").write("text.wasm", "hello");
    for (engine, problem) in
        [("none.wasm", "can't be read"), ("old.wasm", "is of indes 0.0.1"), ("text.wasm", "is not one")]
    {
        let refused = folder.run(&["share", "salle", "--engine", engine]);
        assert!(!refused.err.contains(char::REPLACEMENT_CHARACTER), "{}", refused.err);
        assert_has(
            &refused.err,
            &[engine, problem, "cargo install --path web --target wasm32-unknown-unknown"],
        );
        assert!(refused.status == 2 && !folder.path("salle.html").exists());
    }
}

#[test]
fn a_playtest_says_what_killed_and_its_fights_can_be_written_and_replayed() {
    let folder = Folder::new();
    let rows = folder.run(&["playtests", &repo(SENT), "--format", "json", "--write", "fights"]).objects();
    assert_eq!([values(&rows, "fights"), values(&rows, "win_percent")], [[2.0], [0.0]]);
    for measure in ["deaths", "deaths_in_phase"] {
        assert!((values(&rows, measure).iter().sum::<f64>() - 2.0).abs() < 0.01);
    }
    assert_has(&folder.run(&["test", "fights"]).with(0), &["2 passed"]);
    let again = folder.run(&["playtests", &repo(SENT), "fights", "--format", "json"]).objects();
    assert_eq!(values(&again, "fights"), [2.0], "a fight that comes twice counts once");
}

#[test]
fn the_terminals_recordings_of_every_format_are_read_and_their_versions_kept_apart() {
    let files = [
        "format-1/recordings/duel.fight",
        "format-1/recording.fight",
        "format-2/salle.fight",
        "format-2/yard.fight",
    ];
    let paths = files.map(|file| repo(&format!("tests/fixtures/{file}")));
    let read = Folder::new()
        .run(&[&["playtests", "--format", "json"], &paths.each_ref().map(String::as_str)[..]].concat());
    assert_eq!(read.err, "");
    assert_eq!(values(&read.objects(), "fights"), [1.0; 4]);
}

#[test]
fn a_file_that_is_damaged_false_or_too_large_is_named_and_the_rest_are_read() {
    let (folder, whole) = (Folder::new(), changed(|_| {}));
    let each_fight = |sent: &mut Value, change: &dyn Fn(&str) -> String| {
        for fight in sent["fights"].as_array_mut().unwrap() {
            fight["lines"] = change(fight["lines"].as_str().unwrap()).into();
        }
    };
    let faults = [
        ("cut", whole[..whole.len() / 2].to_vec(), "damaged"),
        ("bomb", packed(&vec![b' '; 40 << 20]), "the limit is 32 MiB"),
        ("newer", changed(|sent| sent["format"] = 9.into()), "needs a newer indes"),
        ("false", changed(|sent| each_fight(sent, &|lines| lines.replace("parry", "dodge"))), "fight 1"),
        (
            "nosy",
            changed(|sent| each_fight(sent, &|lines| format!("overlay ../private.ron\n{lines}"))),
            "fight 1",
        ),
        ("gameless", changed(|sent| sent["games"] = json!({})), "its game is missing"),
    ];
    folder.write("inbox/whole.playtest", &whole).write("private.ron", "kept_private");
    for (name, bytes, _) in &faults {
        folder.write(&format!("inbox/{name}.playtest"), bytes);
    }
    let read = folder.run(&["playtests", "inbox", "--format", "json"]);
    for (name, _, reason) in faults {
        let says = |line: &str| line.contains(&format!("{name}.playtest")) && line.contains(reason);
        assert!(read.err.lines().any(says), "{name}: {}", read.err);
    }
    assert!(!read.err.contains("kept_private"));
    assert_eq!(values(&read.objects(), "fights"), [2.0]);
}

#[test]
fn a_testers_words_stay_text() {
    let folder = Folder::new();
    let words = "=cmd|x \u{1b}[2J <script>alert(1)</script>";
    let sent = changed(|sent| (sent["nickname"], sent["fights"][0]["note"]) = (words.into(), words.into()));
    folder.write("a.playtest", sent);
    let printed = folder.run(&["playtests", "a.playtest", "--output", "page.html"]).with(0);
    assert!(printed.contains("alert(1)") && !printed.contains('\u{1b}'));
    assert!(
        folder.read("page.html").contains("&lt;script&gt;alert")
            && !folder.read("page.html").contains("<script>alert")
    );
    let csv = folder.run(&["playtests", "a.playtest", "--format", "csv"]).with(0);
    assert!(csv.contains("=cmd") && !csv.contains(",=cmd") && !csv.contains("\"=cmd"), "{csv}");
}

#[test]
fn the_planners_win_rates_stand_beside_the_testers() {
    let folder = Folder::new();
    folder.write("short.fight", "arena duel\nset fighters.foe.stats.health 1\n0 hero strike\n60 end");
    folder.run(&["run", "short.fight", "--record", "kept.fight"]).with(0);
    let rows = folder.run(&["playtests", "kept.fight", "--ladder", "--format", "json"]).objects();
    assert_eq!(values(&rows, "planner_win_percent").len(), 3);
}
