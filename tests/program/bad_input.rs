//! Bad files are refused with their place and cause, and oddly saved ones read as clean ones.

use crate::commands::CUT;
use crate::harness::{Folder, assert_has};

const ARENA: &str = "(\n    map: [\"......\", \"...#..\", \"......\"],\n    fighters: [\n        (name: \"hero\", team: \"blue\", at: (1.0, 1.5), weapon: \"axe\"),\n        (name: \"Übel-Wicht\", team: \"red\", at: (2.2, 1.5), stats: (health: 50)),\n    ],\n)\n";
const OVERLAY: &str =
    "(\n    combat: (hit_k: 0.02, hit_floor: 1.0),\n    weapons: {\"axe\": (mass_kg: 2.0)},\n)\n";
const SCRIPT: &str = "# A cut.\narena a.ron\ntuning t.ron\n\n30 hero move forward-left\n+0 hero strike\nexpect hit to=Übel-Wicht\n";

/// A way of saving a file.
type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;

#[track_caller]
fn assert_refused(name: &str, text: &str, place: &str, cause: &str) {
    let output = Folder::new().write(name, text).run(&["check", name]);
    assert_eq!(output.status, 2, "{text}");
    assert_has(&output.err, &[&format!("{name}:{place}"), cause]);
    assert!(!output.err.contains('\u{1b}'));
}

#[test]
fn a_bad_arena_is_refused_at_its_line() {
    for (from, to, place, cause) in [
        ("weapon", "wepon", "4:54", "unknown field `wepon`, did you mean `weapon`?"),
        ("\"axe\"", "\"axxe\"", "4:62", "did you mean `axe`?"),
        ("health", "helth", "5:", "did you mean `health`?"),
        ("50", "NaN", "5:", "not NaN"),
        ("50", "0", "5:", "out of range"),
        ("Übel-Wicht", "HERO", "5:", "already a fighter named"),
        ("Übel-Wicht", "\\u{1b}[2J", "5:", "control characters"),
        ("(2.2, 1.5)", "(3.5, 1.5)", "5:", "inside a wall"),
        ("(2.2, 1.5)", "(1.2, 1.5)", "5:", "inside `hero`"),
        ("...#..", "...X..", "2:", "unknown map symbol `X`"),
        (", team: \"red\"", "", "5:", "missing field `team`"),
        ("weapon: \"axe\"", "weapon: \"axe\", weapon: \"mace\"", "4:", "given twice"),
        ("weapon: \"axe\"", "like: \"bandit\"", "4:", "unknown template `bandit`"),
        ("weapon: \"axe\"", "brain: \"duellist\"", "4:", "did you mean `duelist`?"),
        ("    map", "    format: 4,\n    map", "2:", "format 4"),
    ] {
        assert_refused("a.ron", &ARENA.replacen(from, to, 1), place, cause);
    }
}

#[test]
fn the_usual_ron_slips_are_named() {
    for (from, to, place, cause) in [
        ("    map", "    # the yard\n    map", "2:5", "starts with `//`"),
        ("map:", "map =", "2:", "not `=`"),
        ("\"blue\"", "“blue”", "4:", "curly quote"),
        ("50", "50,5", "5:", "decimal comma"),
        ("(1.0, 1.5)", "(1,0, 1,5)", "4:", "not a comma"),
        (
            "(name: \"hero\", team: \"blue\", at: (1.0, 1.5), weapon: \"axe\")",
            "{name: \"hero\"}",
            "4:",
            "parentheses",
        ),
        ("],\n)", "],\n", "6:", "left open"),
        (ARENA, "", "1:", "nothing here"),
    ] {
        assert_refused("a.ron", &ARENA.replacen(from, to, 1), place, cause);
    }
}

#[test]
fn bad_tuning_is_refused_in_the_layer_that_wrote_it() {
    for (from, to, place, cause) in [
        ("2.0", "0", "3:", "0 is out of range"),
        ("2.0", "inf", "3:", "infinity"),
        ("combat", "combt", "2:", "did you mean `combat`?"),
        ("hit_floor: 1.0", "hit_ceil: 0.01", "2:", "can't be above `hit_ceil`"),
        ("hit_k: 0.02", "poise: (interrupted: (threshold: 10))", "2:", "out of order"),
        ("\"axe\"", "\"axxe\"", "3:", "did you mean `axe`?"),
        ("hit_k", "hitk", "2:", "did you mean `hit_k`?"),
        ("hit_k", "hit-k", "2:", "write `_`"),
    ] {
        assert_refused("t.ron", &OVERLAY.replacen(from, to, 1), place, cause);
    }
}

#[test]
fn a_bad_script_is_refused_at_its_word() {
    for (line, place, cause) in [
        ("40 hero strik", "6:9", "did you mean `strike`?"),
        ("40 heor strike", "6:4", "did you mean `hero`?"),
        ("40 hero move", "6:", "expected a direction"),
        ("40 hero strike twice", "6:16", "unexpected `twice`"),
        ("hero strike", "6:1", "starts with its tick"),
        ("1000001 end", "6:1", "the limit is 1000000 ticks"),
        ("expect no hitt", "6:11", "did you mean `hit`?"),
        ("expect no hit zon=head", "6:15", "did you mean `zone`?"),
        ("expect no hit zone=haed", "6:15", "did you mean `head`?"),
        ("expect no hit by=\u{1b}[2J", "6:15", "unknown value"),
        ("10 set fighters.foe.at (4, 4)", "6:", "use `place`"),
        ("place foe 0 0", "6:", "inside a wall"),
        ("10 set combat.hit_k 7", "6:21", "out of range"),
        ("arena nowhere.ron", "6:7", "can't read"),
    ] {
        assert_refused("s.fight", &format!("{CUT}{line}\n"), place, cause);
    }
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let rows = |side: usize| format!("\"{}\",", ".".repeat(side)).repeat(side);
    let crowd: Vec<String> = (0..513)
        .map(|index| format!("(name: \"f{index}\", team: \"a\", at: ({}.5, {}.5))", index % 30, index / 30))
        .collect();
    assert_refused(
        "a.ron",
        &format!("(map: [{}], fighters: [{}])", rows(30), crowd.join(",")),
        "1:",
        "the limit is 512",
    );
    assert_refused(
        "a.ron",
        &format!("(map: [{}], fighters: [{}])", rows(513), crowd[0]),
        "1:",
        "the limit is 512 x 512",
    );
    assert_has(
        &Folder::new().write("big.fight", vec![b'\n'; 32 * 1024 * 1024 + 1]).run(&["run", "big.fight"]).err,
        &["32 MiB"],
    );
}

#[test]
fn files_as_people_save_them_give_the_same_fight() {
    let fight = |save: Form<'_>| {
        let folder = Folder::new();
        folder
            .write("in/a.ron", save(ARENA))
            .write("in/t.ron", save(OVERLAY))
            .write("in/s.fight", save(SCRIPT));
        folder.run(&["run", "in/s.fight", "--format", "json"]).objects().last().unwrap()["hash"].clone()
    };
    let clean = fight(&|text| text.into());
    let forms: [Form<'_>; 9] = [
        &|text| text.replace("(\n", "( // a note\n").replace('\n', "\r").into(),
        &|text| format!("\u{feff}{text}").into(),
        &|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace(' ', "\t").replace('\n', "\n\n").trim_end().into(),
        &|text| text.to_uppercase().replace("A.RON", "a.ron").replace("T.RON", "t.ron").into(),
        &|text| {
            text.replace("forward-left", "forward_left").replace("to=Übel-Wicht", "to=\"übel_wicht\"").into()
        },
        &|text| {
            text.replace("1.0", "1")
                .replace("2.0", "2")
                .replace("weapon: \"axe\"", "weapon: \"axe\", facing: None, brain: Some(\"none\")")
                .into()
        },
    ];
    for (index, form) in forms.into_iter().enumerate() {
        assert_eq!(fight(form), clean, "form {index}");
    }
}
