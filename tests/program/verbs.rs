//! The tools, on a game whose parry and dodge are moves.

use serde_json::Value;

use crate::harness::{Folder, assert_has, repo};

fn dojo() -> Folder {
    let folder = Folder::new();
    folder.write("dojo.ron", std::fs::read(repo("tests/scripts/verbs/dojo.ron")).unwrap());
    folder
}

fn rows(folder: &Folder, command: &str) -> Vec<Value> {
    folder.run(&command.split(' ').chain(["--format", "json"]).collect::<Vec<_>>()).objects()
}

fn column(rows: &[Value], name: &str) -> Vec<String> {
    let mut words: Vec<String> = rows.iter().map(|row| row[name].as_str().unwrap().to_owned()).collect();
    words.dedup();
    words
}

fn status(folder: &Folder, lines: &str, status: i32) -> String {
    let output = folder.pipe(&format!("arena dojo.ron\n{lines}"), &["test", "-"]);
    let errors = output.err.clone();
    output.with(status) + &errors
}

#[test]
fn the_card_has_every_move_and_its_scripts_waive_their_terms() {
    let folder = dojo();
    let card =
        rows(&folder, "frames --arena dojo.ron --write cards --set fighters.hero.meters.gourds.start=0");
    assert_eq!(column(&card, "attack"), ["slash", "finisher", "sip", "tumble", "ward"]);
    assert_eq!(column(&card, "kind"), ["attack", "move"]);
    assert_eq!((&card[0]["damage"], &card[0]["stopped_by"]), (&10.0.into(), &"block deflect".into()));
    assert_eq!(
        (&card[1]["stopped_by"], &card[2]["startup"], &card[2]["duration"]),
        (&"nothing".into(), &42.into(), &60.into())
    );
    assert_has(&folder.run(&["run", "cards/sip-use.fight"]).with(0), &["move=sip"]);
    folder.run(&["test", "cards"]).with(0);
}

#[test]
fn a_require_picks_a_move_only_by_its_name_or_its_kind() {
    let folder = dojo();
    status(
        &folder,
        "require frames damage>=10\nrequire frames sip startup=42\nrequire frames where kind=move duration<=60",
        0,
    );
    status(&folder, "require frames ward duration>24", 1);
    status(&folder, "require frames slash ward damage>=10", 1);
}

#[test]
fn a_deflect_maps_to_its_window_on_every_attack() {
    let folder = dojo();
    let quick = "--set melee.attacks.blink.like=slash --set melee.attacks.blink.windup_s=0.05 --set melee.attacks.blink.active_s=0.1";
    for attack in ["slash", "overhead", "rising", "thrust", &format!("blink {quick}")] {
        let map = rows(&folder, &format!("parry-map --arena dojo.ron --attack {attack}"));
        assert!(map.iter().all(|cell| cell["window_ticks"] == 12), "{attack}");
    }
}

#[test]
fn the_matrix_and_solve_have_the_defences_that_the_defender_has() {
    let folder = dojo();
    let matrix = rows(
        &folder,
        "matrix --arena dojo.ron --attack slash --range middle --write cells --set fighters.foe.abilities=[tumble]",
    );
    assert_eq!(
        column(&matrix, "defence"),
        ["none", "block", "parry", "sidestep", "dodge", "step_back", "use tumble"]
    );
    assert_eq!(column(&matrix[..3], "outcome"), ["hit", "blocked", "deflected"]);
    let mut mixes = rows(&folder, "solve dojo.ron --distance 1.3 --write cells");
    mixes.retain(|row| row["fighter"] == "hero");
    let options = [
        "slash",
        "sip",
        "step_back",
        "sidestep",
        "dodge",
        "wait",
        "react_step",
        "react_block",
        "react_parry",
    ];
    assert_eq!(column(&mixes, "option"), options);
    folder.run(&["test", "cells"]).with(0);
}

#[test]
fn solve_counts_a_meter_at_its_worth() {
    let sip = |worth: u32| {
        let mixes = rows(
            &dojo(),
            &format!("solve dojo.ron --distance 3 --set fighters.hero.meters.gourds.worth={worth}"),
        );
        mixes.iter().find(|row| row["option"] == "sip").unwrap()["value"].as_f64().unwrap()
    };
    assert!((sip(10) - sip(30) - 20.0).abs() < 0.2);
}

#[test]
fn a_count_is_that_of_the_fights_and_their_recordings_replay() {
    let folder = dojo();
    let arguments =
        ["balance", "dojo.ron", "--fights", "3", "--count", "deflected to=hero", "--format", "json"];
    let mean =
        folder.run(&arguments).objects().iter().find(|row| row["measure"] == "count").unwrap()["value"]
            .as_f64();
    folder.run(&["balance", "dojo.ron", "--seeds", "0..2", "--write", "fights"]).with(0);
    folder.run(&["test", "fights"]).with(0);
    let events = (0..3).flat_map(|seed| rows(&folder, &format!("run fights/fight-seed{seed}.fight")));
    let count: f64 =
        events.filter(|event| event["event"] == "deflected" && event["to"] == "hero").map(|_| 1.0).sum();
    assert!(count > 0.0 && (count / 3.0 - mean.unwrap()).abs() < 0.01, "{count} {mean:?}");
    status(&folder, "require count \"death\" mean=0.9..1.2", 0);
    status(&folder, "require count \"clash\" mean>=1", 1);
    assert_has(
        &status(&folder, "require count \"deflectd\" mean>=1", 2),
        &["<stdin>:2:16", "did you mean `deflected`"],
    );
}

#[test]
fn fit_sets_a_window() {
    let script =
        "arena dojo.ron\nrequire parry slash window_ticks=9\nvary moves.ward.windows.0.to_s 0.05..0.3";
    assert_has(&dojo().write("a.fight", script).run(&["fit", "a.fight"]).with(0), &["to_s: 0.15"]);
}

#[test]
fn one_value_of_an_effect_can_be_set() {
    let lines = "set fighters.foe.triggers.jarred.effects.0.does.1 7\n0 foe strike\n40 hero parry\n60 end\nexpect meter change=7";
    status(&dojo(), lines, 0);
}

#[test]
fn a_frame_has_meters_and_open_windows() {
    let output = dojo().pipe("arena dojo.ron\n0 hero parry\n20 end", &["run", "-", "--frames"]).objects();
    let hero = |tick: usize| &output.iter().find(|frame| frame["tick"] == tick).unwrap()["fighters"][0];
    assert_eq!(
        [&hero(5)["windows"][0], &hero(15)["windows"][0], &hero(5)["doing"]],
        ["deflect", "block", "using"]
    );
    assert_eq!(
        hero(5)["meters"][0],
        serde_json::json!({"name": "gourds", "value": 2.0, "max": 2.0, "shown": "pips"})
    );
}

/// What `check` says of the dojo with one change, which it must place on that line.
fn checked(from: &str, to: &str) -> String {
    let folder = dojo();
    let text = folder.read("dojo.ron");
    let line = text[..text.find(from).unwrap()].lines().count();
    let errors = folder.write("dojo.ron", text.replacen(from, to, 1)).run(&["check", "dojo.ron"]).err;
    assert_has(&errors, &[&format!("dojo.ron:{line}:")]);
    errors
}

#[test]
fn bad_data_is_refused_on_its_line() {
    let meters: Vec<String> = (0..17).map(|index| format!("\"m{index:02}\": (max: 1)")).collect();
    let triggers: Vec<String> = (0..65).map(|index| format!("(name: t{index}, when: \"x>0\")")).collect();
    for (from, to, cause) in [
        ("target.balance_share", "target.balanse_share", "did you mean `balance_share`"),
        ("Meter(\"balance\"", "Meter(\"balanse\"", "did you mean `balance`"),
        ("costs: {\"gourds\"", "costs: {\"gords\"", "did you mean `gourds`"),
        ("deflected by=self", "deflect by=self", "did you mean `deflected`"),
        ("deflected by=self", "deflected by=slef", "did you mean `self`"),
        ("deflected by=self", "decide", "no part of the fight"),
        ("40))]", "40), per: \"damage\")]", "unknown number of `deflected`"),
        ("Heal(30))", "Heal(30), per: \"damage\")", "no event here"),
        ("Heal(30)", "Use(\"tumbel\")", "did you mean `tumble`"),
        ("any: \"ward\"", "any: \"wart\"", "did you mean `ward`"),
        ("[\"finisher\"]", "[\"finishr\"]", "did you mean `finisher`"),
        ("[Block, Deflect]", "[Blok]", "did you mean `Block`"),
        ("{\"gourds\": (max", "{\"health\": (max: 1), \"gourds\": (max", "already has a field"),
        ("start: 2", "start: 3", "more than `max`"),
        ("at_s: 0.3", "at_s: 0.5", "over by then"),
        ("\"sip\": (", "\"slash\": (lasts_s: 1), \"sip\": (", "already an attack"),
        (
            "\"sip\": (",
            "\"sip\": (links: [(input: Strike, on: [Hit], from_s: 0, to_s: 1)], ",
            "leave `on` out",
        ),
        ("when: \"balance_share>=1\", ", "", "could never fire"),
        ("name: \"reels\"", "name: \"jarred\"", "already a trigger"),
        ("\"gourds\": (max: 2, start: 2, shown: Pips, worth: 25)", &meters.join(","), "the limit is 16"),
        ("(name: \"jarred\"", &(triggers.join(",") + ", (name: \"jarred\""), "the limit is 64"),
    ] {
        assert_has(&checked(from, to), &["error:", cause]);
    }
}

#[test]
fn check_warns_of_what_can_never_happen() {
    for (from, to, cause) in [
        ("{\"gourds\": (max", "{\"idle\": (max: 1), \"gourds\": (max", "nothing changes `idle`"),
        ("costs: {\"gourds\": 1}", "costs: {\"gourds\": 3}", "never has more than 2"),
        ("costs: {\"gourds\": 1}", "costs: {\"gourds\": 1, \"balance\": 1}", "has no such meter"),
        ("deflected by=self", "clash by=self", "blades don't meet"),
        ("deflected by=self", "move by=self move=sip", "no such move"),
        ("deflected by=self", "parry by=self", "its parry is a move"),
    ] {
        assert_has(&checked(from, to), &["warning:", cause]);
    }
}
