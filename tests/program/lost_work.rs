//! No search is wasted on an output that can't be written, and no input or failure is lost.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::harness::{Folder, assert_has};

/// Each of these would search for hours.
const ENDLESS: &str =
    "arena melee\nrequire exploit loop effort 90000 win_percent>101\nvary combat.hit_k 0..0.1";

#[test]
fn an_output_that_is_in_the_way_is_refused_before_the_search() {
    let folder = Folder::new();
    for name in ["old/2-loop.fight", "old/1.00m-a-b.fight", "old/line2.fight", "file", "page.html"] {
        folder.write(name, "mine");
    }
    folder.write("fit.fight", ENDLESS);
    let searches: [&[&str]; 3] =
        [&["exploit", "melee", "--effort", "90000"], &["solve", "--distance", "1"], &["fit", "fit.fight"]];
    for search in searches {
        assert_has(&folder.run(&[search, &["--write", "old"]].concat()).err, &["already exists"]);
        assert_has(
            &folder.run(&[search, &["--write", "file/new"]].concat()).err,
            &["can't write in file/new"],
        );
    }
    assert_has(&folder.run(&["fit", "fit.fight", "--output", "file/a.ron"]).err, &["can't write in file"]);
    assert_has(
        &folder.run(&["report", "melee", "--effort", "90000", "-o", "page.html"]).err,
        &["already exists"],
    );
}

#[test]
fn a_script_that_cannot_be_written_after_all_leaves_the_result_printed() {
    let folder = Folder::new();
    // A control character is spelt out in a script, which makes this one too large.
    let huge = format!("(weapons: {{\"axe\": (about: \"{}\")}})", "\u{1}".repeat(7 << 20));
    let output = folder
        .write("huge.ron", huge)
        .run(&["frames", "--attack", "sweep", "--tuning", "huge.ron", "--write", "card"]);
    assert_has(&output.err, &["over the limit"]);
    assert_has(&output.with(2), &["sweep  ", "Times are in ticks"]);
}

#[test]
fn no_command_writes_over_what_it_reads_and_a_dash_is_standard_output() {
    let folder = Folder::new();
    let script = "tuning game.ron\n5 end\nrequire frames sweep startup<9\nvary combat.hit_k 0..0.1";
    folder.write("a.fight", script).write("game.ron", "()");
    for command in [
        "report a.fight -o ./a.fight",
        "report duel --tuning game.ron -o game.ron",
        "fit a.fight --output game.ron",
        "run a.fight --record a.fight",
        "watch a.fight --cast a.fight",
    ] {
        let arguments: Vec<&str> = command.split(' ').chain(["--force"]).collect();
        assert_has(&folder.run(&arguments).err, &["is read by this command"]);
    }
    assert_eq!([folder.read("a.fight"), folder.read("game.ron")], [script, "()"]);
    assert!(folder.run(&["report", "a.fight", "-o", "-"]).with(0).starts_with("<!DOCTYPE html>"));
    assert!(folder.run(&["run", "a.fight", "--record", "-"]).with(0).starts_with("# A recording"));
    assert!(!folder.path("-").exists());
}

fn spawn(folder: &Folder, arguments: &[&str]) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_indes"));
    command
        .current_dir(folder.path(""))
        .args(arguments)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

#[test]
fn a_reader_that_leaves_early_does_not_turn_a_failure_into_a_success() {
    let folder = Folder::new();
    folder.write("a.fight", "0 hero brain on\n2000 end\nexpect no swing");
    for arguments in
        [&["run", "a.fight", "--frames"][..], &["run", "a.fight", "--explain"], &["test", "a.fight"]]
    {
        let mut child = spawn(&folder, arguments);
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(1), "{arguments:?}");
    }
}

/// What a search prints when it gets Ctrl-C, once it has begun to listen for that.
#[cfg(target_os = "linux")]
fn interrupted(folder: &Folder, arguments: &[&str]) -> String {
    const SIGINT_BIT: u64 = 2;
    let mut child = spawn(folder, arguments);
    let is_listening = |status: String| {
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:\t"));
        u64::from_str_radix(caught.unwrap(), 16).unwrap() & SIGINT_BIT != 0
    };
    while !is_listening(std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap()) {
        std::thread::yield_now();
    }
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let mut printed = String::new();
    child.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    printed
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_that_is_stopped_gives_no_verdict_from_part_of_its_work() {
    let folder = Folder::new();
    let distances = ["--distance", "1.2"].repeat(200);
    let solved = interrupted(&folder, &[&["solve", "salle"], &distances[..]].concat());
    assert!(solved.contains("so there is no verdict") && !solved.contains("Unused"), "{solved}");
    let fitted =
        interrupted(folder.write("fit.fight", ENDLESS.replace("melee", "duel")), &["fit", "fit.fight"]);
    assert_has(&fitted, &["not measured", "before it was stopped"]);
}
