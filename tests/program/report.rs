//! What `indes report` writes. How the page behaves is tested in a browser, by `tests/page`.

use std::collections::BTreeSet;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use indes::{Frame, Options, Script};
use serde_json::Value;

use crate::harness::{Folder, assert_has, repo};

/// One attack, so that a report is quick.
const NARROW: &str = r#"(movesets: {"one": (strike: (still: "overhead"))}, fighters: {"hero": (moveset: "one"), "foe": (moveset: "one")})"#;

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap_or_else(|| panic!("no {start}")).1.split_once(end).unwrap().0
}

fn report(folder: &Folder, arguments: &[&str]) -> String {
    let out = folder.run(&[&["report", "--output", "page.html", "--force"], arguments].concat()).with(0);
    assert_has(&out, &["wrote page.html"]);
    folder.read("page.html")
}

fn quick(folder: &Folder, arguments: &[&str]) -> String {
    let narrow = ["salle", "--quick", "--fights", "20", "--tuning", "narrow.ron"];
    report(folder.write("narrow.ron", NARROW), &[&narrow, arguments].concat())
}

/// The opening tag of the cell with this address.
fn cell<'a>(page: &'a str, address: &str) -> &'a str {
    between(page, &format!("href=\"#{address}\""), ">")
}

fn films(page: &str, reel: &str) -> Vec<Value> {
    let packed = BASE64_STANDARD.decode(between(page, &format!("id=\"reel-{reel}\">"), "<")).unwrap();
    let mut json = String::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut json).unwrap();
    serde_json::from_value(serde_json::from_str::<Value>(&json).unwrap()["films"].take()).unwrap()
}

fn film(page: &str, clip: &str) -> Value {
    let (reel, index) = clip.split_once('.').unwrap();
    films(page, reel).swap_remove(index.parse().unwrap())
}

/// Runs the script of every cell, and returns how many differ.
fn test_every_script(page: &str) -> usize {
    let reels = page.split("id=\"reel-").skip(1).map(|rest| rest.split('"').next().unwrap());
    let scripts =
        reels.flat_map(|reel| films(page, reel)).map(|film| film["script"].as_str().unwrap().to_owned());
    let (folder, scripts) = (Folder::new(), scripts.collect::<BTreeSet<_>>());
    for (number, script) in scripts.iter().enumerate() {
        folder.write(&format!("cells/{number}.fight"), script);
    }
    assert_has(&folder.run(&["test", "cells"]).with(0), &[&format!("{} passed, 0 failed", scripts.len())]);
    scripts.len()
}

fn film_of(page: &str, address: &str, attribute: &str) -> Value {
    film(page, between(cell(page, address), &format!("{attribute}=\""), "\""))
}

/// The film's script passes, and running it gives the film's blades to the centimetre.
fn assert_is_its_script(film: &Value) {
    let script = Script::parse(film["script"].as_str().unwrap(), &Options::new()).unwrap();
    assert!(script.run().failures().is_empty(), "{}", film["script"]);
    let first = usize::try_from(film["tracks"]["first"].as_u64().unwrap()).unwrap();
    let frames: Vec<Frame> = script.frames().skip(first).collect();
    assert_eq!(film["tracks"]["last"], frames.last().unwrap().tick);
    for (fighter, axis) in [(0, 0), (0, 2), (1, 1)] {
        let mut stored_cm = 0.0;
        for (index, frame) in frames.iter().enumerate() {
            stored_cm += film["tracks"]["fighters"][fighter]["point"][axis][index].as_f64().unwrap_or(0.0);
            let real_m = frame.fighters[fighter].blade.map_or(0.0, |blade| blade.point[axis]);
            assert!((stored_cm - 100.0 * f64::from(real_m)).abs() < 0.51, "tick {}", frame.tick);
        }
    }
}

#[test]
fn the_cells_give_the_tools_figures_and_play_the_fights_behind_them() {
    let folder = Folder::new();
    let page = quick(&folder, &[]);
    let tool = |name: &[&str]| {
        folder.run(&[name, &["--tuning", "narrow.ron", "--format", "json"]].concat()).objects()
    };
    let card = &tool(&["frames", "--arena", "salle"])[0];
    assert_has(
        cell(&page, "frames/overhead/block"),
        &[&format!("on block: {}\"", card["on_block"]).replace('-', "−")],
    );
    for row in tool(&["matrix", "--arena", "salle"]) {
        let [defence, range, outcome] = ["defence", "range", "outcome"].map(|key| row[key].as_str().unwrap());
        assert_has(cell(&page, &format!("matrix/overhead/{defence}/{range}")), &[&format!(": {outcome}")]);
    }
    let wins = tool(&["balance", "salle", "--fights", "20"])[0]["value"].as_f64().unwrap();
    assert_has(cell(&page, "balance/blue wins"), &[&format!(": {wins:.0}%")]);
    assert!(!page.contains("#mix/") && !page.contains("#exploit/"));

    let clips: Vec<&str> =
        page.split("data-clip=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(clips.len() > 400, "{}", clips.len());
    let sample = clips[..7].iter().chain(clips.iter().step_by(29)).chain(clips.last());
    sample.for_each(|clip| assert_is_its_script(&film(&page, clip)));
    assert_eq!(quick(&folder, &["--jobs", "1"]), page);
}

#[test]
fn an_overlay_lists_what_it_changed_first_and_keeps_the_old_fights() {
    let folder = Folder::new();
    folder.write("slower.ron", "(melee: (attacks: (overhead: (block_follow_s: 0.1))))");
    let page = quick(&folder, &["--against", "slower.ron"]);
    let changes = between(&page, "<section id=\"changes\">", "</section>");
    assert_has(changes, &["#frames/overhead/block", "#matrix/overhead/high/middle"]);
    assert!(!changes.contains("#frames/overhead/startup"));
    assert!(page.find(changes) < page.find("#frames/overhead/startup"));

    let [now, ghost] =
        ["data-clip", "data-ghost"].map(|which| film_of(&page, "frames/overhead/block", which));
    assert!(now["script"].as_str().unwrap().contains("block_follow_s 0.1"));
    assert_ne!(now["tracks"]["last"], ghost["tracks"]["last"]);
    assert_is_its_script(&ghost);
}

#[test]
fn every_cells_script_passes_though_its_parry_comes_too_late_to_be_made() {
    let page = quick(&Folder::new(), &["--set", "movesets.one.strike.still=rising"]);
    assert!(test_every_script(&page) > 300);
}

#[test]
#[ignore = "it runs thousands of scripts"]
fn every_cells_script_passes_in_whole_reports() {
    for arena in ["salle", "warden", &repo("examples/games/deflect/arenas/boss.ron")] {
        assert!(test_every_script(&report(&Folder::new(), &[arena, "--quick"])) > 1000);
    }
}

#[test]
fn a_sure_punish_is_played() {
    let film = film_of(
        &quick(&Folder::new(), &["--set", "melee.attacks.overhead.block_follow_s=0.9"]),
        "matrix/overhead/high/middle",
        "data-clip",
    );
    assert_has(film["caption"].as_str().unwrap(), &["is sure to land"]);
    let is_punish = |event: &Value| event["name"] == "hit" && event["parties"][0] == "foe";
    assert!(film["events"].as_array().unwrap().iter().any(is_punish));
    assert_is_its_script(&film);
}

#[test]
fn a_moved_parry_window_is_a_change_and_balance_changes_only_where_its_own_tool_says() {
    let folder = Folder::new();
    folder.write("slower.ron", "(melee: (attacks: (overhead: (windup_s: 0.9))))");
    let page = quick(&folder, &["--against", "slower.ron"]);
    let changes = between(&page, "<section id=\"changes\">", "</section>");
    assert_has(changes, &["#parry/overhead/3\""]);
    assert_has(&page, &["changed or new"]);
    let balance = ["balance", "salle", "--fights", "20", "--tuning", "narrow.ron", "--against", "slower.ron"];
    let rows = folder.run(&[&balance[..], &["--format", "json"]].concat()).objects();
    let is_sure =
        |row: &&Value| row["low"].as_f64() > Some(0.0) || row["high"].as_f64().is_some_and(|high| high < 0.0);
    assert_eq!(changes.matches("#balance/").count(), rows.iter().filter(is_sure).count());
}

#[test]
fn a_whole_game_is_covered_with_each_kind_of_enemy_once() {
    let folder = Folder::new();
    folder.run(&["new", "ashen", "--from", "deflect"]).with(0);
    folder
        .run_in(
            "ashen",
            &["report", "--quick", "--fights", "2", "--brain", "duelist", "--output", "page.html"],
        )
        .with(0);
    let page = folder.read("ashen/page.html");
    let cells = [
        "#frames/cut/",
        "#warlord/frames/cleave/",
        "#warlord/matrix/",
        "#warlord/parry/",
        "#dog/frames/",
        "#archer/uses/",
    ];
    assert_has(&page, &[&cells[..], &["<h1>ashen</h1>", "#boss/balance/", "#gate/balance/"]].concat());
    assert!(!page.contains("#hound/"));
}

#[test]
fn a_foe_like_the_hero_gets_tables_only_for_the_attack_that_is_its_own() {
    let page = report(&Folder::new(), &["salle", "--quick", "--fights", "2"]);
    assert_has(&page, &["#foe/frames/overhead/", "#foe/matrix/hilt/", "#foe/parry/hilt/"]);
    for table in ["#foe/matrix/", "#foe/parry/"] {
        assert!(page.split(table).skip(1).all(|address| address.starts_with("hilt/")), "{table}");
    }
}

#[test]
fn what_needs_mending_comes_first() {
    let page = quick(&Folder::new(), &["--set", "refill_s=1"]);
    assert_has(
        between(&page, "class=\"findings\">", "</li>"),
        &["Mend", "#balance/time-outs", "run out of time"],
    );
}

#[test]
fn a_script_that_fails_is_said_to_and_another_seed_downloads_the_fight_that_is_shown() {
    let folder = Folder::new();
    folder.write("cut.fight", "arena salle\n0 hero brain on\n400 end\nexpect death");
    let output = folder.run(&["report", "cut.fight", "--seed", "5", "--output", "page.html"]);
    assert_has(&output.err, &["warning: the script fails"]);
    let page = folder.read("page.html");
    assert_has(&page, &["This script fails", "data-file=\"cut\""]);
    assert_is_its_script(&film_of(&page, "fight", "data-clip"));
}

#[test]
fn a_death_by_burning_names_its_cause() {
    let script = "arena spellyard\nset fighters.thrall.stats.health 5\nset abilities.fireball.damage 1\n0 thrall brain off\n0 hero use fireball\n600 end";
    let film =
        film_of(&report(Folder::new().write("burn.fight", script), &["burn.fight"]), "fight", "data-clip");
    let death = film["events"].as_array().unwrap().iter().find(|event| event["name"] == "death").unwrap();
    assert_eq!(
        [&death["receipt"][0]["summary"], &death["receipt"][0]["working"][0]],
        ["burning", "from hero"]
    );
}

#[test]
fn an_arena_with_no_attack_and_no_foe_gets_the_sections_that_it_can_have() {
    let alone = r#"(map: ["...", "..."], fighters: [(name: "a", team: "x", at: (1, 1), weapon: "none")])"#;
    let page = report(Folder::new().write("alone.ron", alone), &["alone.ron", "--fights", "2"]);
    assert!(page.contains("#balance/") && !page.contains("#frames/") && !page.contains("#exploit/"));
}

#[test]
fn a_long_crowded_fight_is_thinned() {
    let folder = Folder::new();
    let page = report(folder.write("crowd.fight", "arena melee\n5100 end"), &["crowd.fight"]);
    let film = film_of(&page, "fight", "data-clip");
    assert_eq!((&film["stride"], &film["tracks"]["last"]), (&2.into(), &5100.into()));
    assert!(page.len() < 2_000_000, "{}", page.len());
}

#[test]
fn a_report_that_fails_leaves_the_folder_as_it_was() {
    let folder = Folder::new();
    folder.write("page.html", "mine").write("fine.fight", "5 end").write("bad.fight", "5 hero strke");
    for (arguments, message) in [
        (&["fine.fight", "--output", "page.html"][..], "--force"),
        (&["bad.fight", "--output", "page.html", "--force"], "bad.fight:1"),
        (&["sale", "--output", "page.html", "--force"], "`salle`"),
        (&["salle", "--against", "none.ron", "--output", "new.html"], "can't read none.ron"),
        (&["salle", "--output", "page.html/new.html"], "can't write"),
        (&["salle", "--output", ".", "--force"], "can't write"),
    ] {
        let output = folder.run(&[&["report"], arguments].concat());
        assert_has(&output.err, &[message]);
        output.with(2);
    }
    assert_eq!((folder.read("page.html").as_str(), folder.path("").read_dir().unwrap().count()), ("mine", 3));
}
