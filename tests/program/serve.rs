//! `indes serve`, and `indes run --frames`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::harness::{Folder, assert_has};

const OPEN: &str =
    r#"{"op": "open", "arena": "salle", "seed": 1, "tuning": [], "set": [], "control": ["hero"]}"#;
const STRIKE: &str = r#"{"op": "step", "orders": ["hero move forward", "hero strike"], "ticks": 40}"#;
const WAIT: &str = r#"{"op": "step", "ticks": 400}"#;
const SAVE: &str = r#"{"op": "save"}"#;
const RESTORE: &str = r#"{"op": "restore", "state": 1}"#;
const RECORD: &str = r#"{"op": "record"}"#;

fn serve(requests: &[&str]) -> Vec<Value> {
    Folder::new().pipe(&requests.join("\n"), &["serve"]).objects()
}

fn last(requests: &[&str]) -> Value {
    serve(requests).pop().unwrap()
}

#[test]
fn a_step_gives_the_frames_and_events_that_a_script_does() {
    let script = "arena salle\nseed 1\n0 hero move forward\n0 hero strike\n40 end";
    let frames = Folder::new().pipe(script, &["run", "-", "--frames"]).objects();
    let events = Folder::new().pipe(script, &["run", "-", "--format", "json"]).objects();
    let answers = serve(&[OPEN, STRIKE]);
    assert_eq!(frames.len(), 41);
    assert_eq!((&answers[0]["frame"], &answers[1]["frame"]), (&frames[0], &frames[40]));
    assert_eq!(answers[1]["events"].as_array().unwrap(), &events[..events.len() - 1]);
    assert_eq!(answers[0]["scenery"]["map"][1], "#..............#");

    let can_strike = |answer: &Value| answer["can"]["hero"].as_array().unwrap().contains(&json!("strike"));
    assert!(can_strike(&answers[0]) && !can_strike(&answers[1]));
}

#[test]
fn frames_keep_a_scripts_exit_status() {
    let failed = Folder::new().pipe("5 end\nexpect hit", &["run", "-", "--frames"]);
    assert_eq!(failed.with(1).lines().count(), 6);
}

#[test]
fn the_controlled_have_their_brains_off() {
    let swings = |control: Value| {
        let open = json!({"op": "open", "control": control}).to_string();
        last(&[&open, WAIT])["events"].to_string().matches("swing").count()
    };
    assert!(swings(json!(["hero"])) > 0);
    assert_eq!(swings(json!(["hero", "FOE"])), 0);
}

#[test]
fn a_restored_state_carries_on_as_it_did_even_after_another_open() {
    let answers = serve(&[OPEN, STRIKE, SAVE, WAIT, r#"{"op": "open"}"#, RESTORE, WAIT]);
    assert_eq!(answers[2], json!({"ok": true, "state": 1}));
    assert_eq!((&answers[5]["frame"], &answers[6]), (&answers[1]["frame"], &answers[3]));

    let answers = serve(&[OPEN, SAVE, r#"{"op": "forget", "state": 1}"#, RESTORE, SAVE]);
    assert_eq!(
        (&answers[2], &answers[3]["ok"], &answers[4]["state"]),
        (&json!({"ok": true}), &json!(false), &json!(2))
    );
}

#[test]
fn a_recording_replays_the_branch_that_was_kept() {
    let reseed = r#"{"op": "restore", "state": 1, "seed": 9}"#;
    let dodge = r#"{"op": "step", "orders": ["hero dodge"], "ticks": 300}"#;
    for requests in
        [&[OPEN, STRIKE, SAVE, dodge, RESTORE, WAIT][..], &[OPEN, SAVE, dodge, reseed, STRIKE, WAIT]]
    {
        let answers = serve(&[requests, &[RECORD]].concat());
        let [.., stepped, recorded] = &answers[..] else { panic!() };
        let frames =
            Folder::new().pipe(recorded["script"].as_str().unwrap(), &["run", "-", "--frames"]).objects();
        assert_eq!(frames.last().unwrap(), &stepped["frame"]);
    }
    assert_eq!(last(&[OPEN, SAVE, reseed, WAIT]), last(&[&OPEN.replace(": 1,", ": 9,"), WAIT]));
    assert_has(&last(&[OPEN, WAIT, SAVE, reseed, RECORD]).to_string(), &["can't be recorded"]);
}

#[test]
fn a_bad_request_says_why_and_changes_nothing() {
    let too_long = format!(r#"{{"op": "step", "orders": ["{}"]}}"#, "x".repeat(1 << 20));
    let faults = [
        ("step", "expected value at column 1"),
        ("7", r#"an object such as {"op": "open"}"#),
        (r#"{"op": "stpe"}"#, "unknown variant `stpe`"),
        (r#"{"op": "save", "state": 1}"#, "unknown field `state`"),
        (r#"{"op": "open", "sead": 1}"#, "unknown field `sead`"),
        (r#"{"op": "step", "ticks": 1.5}"#, "a whole number"),
        (r#"{"op": "step", "ticks": 0}"#, "from 1 to 3600"),
        (r#"{"op": "step", "ticks": 3601}"#, "from 1 to 3600"),
        (r#"{"op": "step", "orders": ["hero dodge", "hero strke"]}"#, "orders[1]: unknown action `strke`"),
        (r#"{"op": "open", "control": ["heor"]}"#, "`hero`"),
        (r#"{"op": "open", "tuning": ["bad.ron"]}"#, "bad.ron:2: "),
        (r#"{"op": "restore", "state": 4}"#, "no saved state 4"),
        (&too_long, "1 MiB"),
    ];
    let requests: Vec<&str> =
        [OPEN].into_iter().chain(faults.map(|(request, _)| request)).chain([STRIKE]).collect();
    let answers =
        Folder::new().write("bad.ron", "(\ncombat: 3)").pipe(&requests.join("\n"), &["serve"]).objects();
    for (line, ((_, message), answer)) in (2..).zip(faults.iter().zip(&answers[1..])) {
        assert_eq!((&answer["ok"], &answer["line"]), (&json!(false), &json!(line)));
        assert_has(answer["error"].as_str().unwrap(), &[message]);
    }
    assert_eq!(answers.last().unwrap(), &last(&[OPEN, STRIKE]));
    assert_has(&last(&[WAIT]).to_string(), &["no fight is open"]);
}

#[test]
fn saved_states_have_a_limit_and_forgetting_one_makes_room() {
    let answers =
        serve(&[&[OPEN][..], &vec![SAVE; 1025], &[r#"{"op": "forget", "state": 7}"#, SAVE]].concat());
    assert_has(&answers[1025].to_string(), &["1024 states"]);
    assert_eq!(answers[1027]["state"], 1025);
}

#[test]
fn a_long_past_is_let_go_without_running_out_of_stack() {
    let step = r#"{"op": "step", "orders": ["hero move stop"]}"#;
    let requests = [&[r#"{"op": "open", "control": []}"#][..], &vec![step; 50_000], &[OPEN]].concat();
    let out = Folder::new().pipe(&requests.join("\n"), &["serve"]).with(0);
    assert_has(out.lines().last().unwrap(), &[r#""tick":0,"#]);
}

#[test]
fn requests_as_people_save_them_give_the_same_answers() {
    let saved = format!("\u{feff}{OPEN}\r\n\r\n  {STRIKE}\t\r\n\n");
    assert_eq!(serve(&[&saved]), serve(&[OPEN, STRIKE]));
    assert_eq!(serve(&[&OPEN.replace('1', "1.0"), &STRIKE.replace("40", "4e1")]), serve(&[OPEN, STRIKE]));
    assert_eq!(Folder::new().run(&["serve"]).with(0), "");
}

#[test]
fn each_answer_comes_before_the_next_request_is_finished() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_indes"));
    let mut server = command.arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    input.write_all(format!("{OPEN}\n\n{{\"op\":").as_bytes()).unwrap();
    assert_has(&output.next().unwrap().unwrap(), &["frame"]);
    input.write_all(b"\"save\"}\n").unwrap();
    assert_eq!(output.next().unwrap().unwrap(), r#"{"ok":true,"state":1}"#);
    drop(input);
    assert!(server.wait().unwrap().success());
}

fn mangled_request() -> impl Strategy<Value = Vec<u8>> {
    let whole =
        select(vec![OPEN, STRIKE, STRIKE, WAIT, SAVE, RESTORE, RECORD, r#"{"op": "forget", "state": 2}"#]);
    #[rustfmt::skip]
    let splinter = select(vec![
        &b""[..], b"\"", b"\\", b"[", b"{", b"}", b",", b"-", b"9", b"99999999999999999999", b"1e999", b".5", b"null",
        b"\\u001b", b"\\ud800", b"\xff", b"\0", b"\r", b" use fireball at 1e30 0", b"\\n",
    ]);
    (whole, any::<Index>(), 0..4_usize, splinter).prop_map(|(whole, at, cut, splinter)| {
        let (head, tail) = whole.as_bytes().split_at(at.index(whole.len()));
        [head, splinter, tail.get(cut..).unwrap_or_default(), b"\n"].concat()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_line_is_answered_and_the_refused_ones_might_as_well_not_have_come(
        mangled in prop::collection::vec(mangled_request(), 300),
    ) {
        let lines = [vec![format!("{OPEN}\n").into_bytes()], mangled, vec![WAIT.into()]].concat();
        let answers = Folder::new().pipe_bytes(&lines.concat(), &["serve"]).objects();
        prop_assert_eq!(answers.len(), lines.len());
        let (taken, answers): (Vec<_>, Vec<_>) = lines.into_iter().zip(answers).filter(|(_, answer)| answer["ok"] == true).unzip();
        prop_assert!(taken.len() > 2);
        prop_assert_eq!(Folder::new().pipe_bytes(&taken.concat(), &["serve"]).objects(), answers);
    }
}
