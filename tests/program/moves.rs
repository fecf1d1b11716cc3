//! A designer's own moves, through the commands.

use crate::harness::{Folder, assert_has, repo};

const RAPIER: &str = r#"(
    melee: (attacks: {
        "jab": (
            like: "thrust", about: "Quick, and leads to a second.",
            windup_s: 0.2, travel_m_s: 0.5, damage: 0.5, energy: 8, hit_stun_s: 0.7,
            links: [(input: Strike, on: [Hit, Block], from_s: 0, to_s: 0.3, to: "jab_2")],
        ),
        "jab_2": (like: "default", windup_s: 0.18),
        "slam": (
            like: "overhead", hold_s: 0.8, held_damage: 1.5, energy: 30,
            windows: [(from_s: 0.3, to_s: 0.9, does: Armor)],
        ),
    }),
    movesets: {"fencer": (like: "standard", strike: (still: "jab"), heavy: (still: "slam"))},
    weapons: {"rapier": (like: "longsword", moveset: "fencer")},
    fighters: {"hero": (weapon: "rapier")},
)"#;

fn folder_with(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("rapier.ron", text);
    folder
}

#[test]
fn a_new_move_works_in_every_tool() {
    let folder = folder_with(RAPIER);
    let run = |arguments: &[&str]| folder.run(&[arguments, &["--tuning", "rapier.ron"]].concat()).with(0);
    assert_has(&run(&["list"]), &["Quick, and leads to a second.", "moveset   fencer"]);
    assert_eq!(folder.run(&["check", "rapier.ron"]).err, "");
    assert_has(&run(&["frames"]), &["slam", "on hit, strike → jab_2: a true string"]);
    assert_has(
        &run(&["matrix", "--attack", "slam", "--defence", "high"]),
        &["slam    high     middle", "block"],
    );
    assert_has(&run(&["parry-map", "--attack", "jab_2"]), &["█"]);
    assert_has(&run(&["balance", "--fights", "20"]), &["blue  jab ", "blue  jab_2 ", "blue  slam "]);

    folder.write("s.fight", "place hero 4 5\nplace foe 5.6 5\n0 foe move stop\n5 hero strike\n+3 hero strike\n100 hero heavy\n300 end");
    assert_has(
        &run(&["run", "s.fight", "--record", "r.fight", "--explain"]),
        &["attack=jab_2", "× 1.50 held"],
    );
    folder.write("weaker.ron", "(melee: (attacks: {\"jab_2\": (damage: 0.1)}))");
    assert_has(&run(&["diff", "s.fight", "--against", "weaker.ron"]), &["melee.attacks.jab_2.damage = 0.1"]);
    Folder::new().write("r.fight", folder.read("r.fight")).run(&["test", "r.fight"]).with(0);
}

#[test]
fn frames_says_by_how_many_ticks_a_string_is_not_true() {
    let link = |stun_s: &str| {
        let folder = folder_with(&RAPIER.replace("hit_stun_s: 0.7", &format!("hit_stun_s: {stun_s}")));
        folder.run(&["frames", "--tuning", "rapier.ron", "--attack", "jab", "--format", "json"]).objects()[0]
            ["links"][0]
            .clone()
    };
    let gap = link("0.1")["gap_ticks"].as_u64().unwrap();
    let stun_s = |ticks: u64| (f64::from(u32::try_from(ticks).unwrap()) / 60.0).to_string();
    let [nearly, just] = [5 + gap, 6 + gap].map(|ticks| link(&stun_s(ticks)));
    assert!(
        nearly["gap_ticks"] == 1 && nearly["true_string"] == false && just["true_string"] == true,
        "{nearly} {just}"
    );
}

#[test]
fn a_mistake_in_a_move_is_refused_on_its_line_with_what_would_be_right() {
    let keys = |keys: &str| format!("windup_s: 0.18, path: Keys([{keys}])");
    let key = |at: &str, axis: &str| format!("(at: {at}, hand: (0, 0, 1), axis: ({axis})),");
    let cases = [
        ("to: \"jab_2\"", "to: \"jab2\"".to_owned(), 6, "did you mean `jab_2`"),
        ("still: \"slam\"", "still: \"slamm\"".into(), 14, "did you mean `slam`"),
        ("still: \"jab\"", "stil: \"jab\"".into(), 14, "did you mean `still`"),
        ("moveset: \"fencer\"", "moveset: \"fence\"".into(), 15, "did you mean `fencer`"),
        ("(weapon: \"rapier\")", "(moveset: \"fence\")".into(), 16, "did you mean `fencer`"),
        ("to_s: 0.9", "to_s: 0.2".into(), 11, "at least `from_s`, which is 0.3"),
        ("from_s: 0, to_s: 0.3", "from_s: 0.4, to_s: 0.3".into(), 6, "ends before it starts"),
        ("does: Armor", "does: Armour".into(), 11, "did you mean `Armor`"),
        ("input: Strike", "input: Dogde".into(), 6, "did you mean `Dodge`"),
        ("on: [Hit, Block]", "on: []".into(), 6, "with `Hit`, `Block`, `Parried` or `Whiff`"),
        ("like: \"thrust\"", "like: \"thurst\"".into(), 4, "did you mean `thrust`"),
        ("(like: \"default\", ", "(".into(), 8, "needs `like`, or every field"),
        ("hold_s: 0.8", "hold_s: 80".into(), 10, "from 0 to 5"),
        ("windup_s: 0.18", keys(&key("0", "1, 0, 0")), 8, "from 2 to 32 keys"),
        (
            "windup_s: 0.18",
            keys(&(key("0", "1, 0, 0") + &key("0.5", "0, 1, 0"))),
            8,
            "the last key is `at: 1`",
        ),
        ("windup_s: 0.18", keys(&(key("0", "1, 0, 0") + &key("1", "-1, 0, 0"))), 8, "add a key between them"),
    ];
    for (right, wrong, line, advice) in cases {
        let output = folder_with(&RAPIER.replace(right, &wrong)).run(&["check", "rapier.ron"]);
        assert_eq!(output.status, 2, "{wrong}");
        assert_has(&output.err, &[&format!("rapier.ron:{line}:"), advice]);
    }
    let circle =
        RAPIER.replace("like: \"thrust\"", "like: \"slam\"").replace("like: \"overhead\"", "like: \"jab\"");
    assert_has(
        &folder_with(&circle).run(&["check", "rapier.ron"]).err,
        &["rapier.ron:4:", "jab → slam → jab"],
    );
}

#[test]
fn check_warns_of_an_attack_that_is_unreached_lands_nowhere_or_outruns_the_arm() {
    let cases = [
        (", heavy: (still: \"slam\")", "", "rapier.ron:9:", "no input or link reaches `slam`"),
        ("windup_s: 0.18", "path: (pivot: (0.1, 0, -1))", "rapier.ron:8:", "`jab_2` lands at no distance"),
        ("windup_s: 0.18", "active_s: 0.1, strength: 0.3", "rapier.ron:8:", "`jab_2`: it falls behind 0.6"),
    ];
    for (right, odd, place, warning) in cases {
        let folder = folder_with(&RAPIER.replace(right, odd));
        let output = folder.run(&["check", "rapier.ron"]);
        assert_has(&output.err, &["warning: ", place, warning]);
        assert_has(&output.with(0), &["ok  rapier.ron"]);
        let json = folder.run(&["check", "rapier.ron", "--format", "json"]).objects();
        assert!(json[0]["warnings"].to_string().contains(warning));
    }
}

#[test]
fn frames_remarks_on_what_its_figures_hide() {
    let card = |from: &str, to: &str| {
        folder_with(&RAPIER.replace(from, to))
            .run(&["frames", "--arena", "salle", "--tuning", "rapier.ron"])
            .with(0)
    };
    assert_has(
        &card("hold_s: 0.8", "hold_s: 0.5, poise: 4"),
        &["it can wait 30 ticks, for 1.5 times", "armor from 0.30 to 0.90 s", "it breaks poise"],
    );
    assert_has(&card("hold_s: 0.8", "hit_push_n_s: -400"), &["it pulls the target"]);
    assert_has(
        &card("energy: 8", "hit_push_n_s: 240"),
        &["jab_2: out of reach at the best distance; from 1."],
    );
}

#[test]
fn check_warns_of_a_shield_attack_without_a_shield() {
    let folder = folder_with(&RAPIER.replace("like: \"default\", windup_s: 0.18", "like: \"bash\""));
    assert_has(&folder.run(&["check", "rapier.ron"]).err, &["rapier.ron:8:", "`hero` has none"]);
    assert_eq!(folder.run(&["check", "rapier.ron", "--set", "fighters.hero.shield=wooden"]).err, "");
}

#[test]
fn nothing_shipped_draws_a_warning() {
    let output = Folder::new().run(&["check", &repo("tuning"), &repo("arenas"), &repo("tests/scripts")]);
    assert_eq!((output.status, output.err.as_str()), (0, ""));
}

#[test]
fn an_attack_that_is_like_a_variant_goes_by_its_own_name() {
    let script = "set melee.attacks.scoop (like: \"upward_diagonal\")\n0 foe move stop\n0 hero attack scoop\n100 hero attack upward_diagonal";
    assert_has(
        &Folder::new().pipe(script, &["run", "-"]).with(0),
        &["swing by=hero attack=scoop", "swing by=hero attack=diagonal"],
    );
}

#[test]
fn an_attacks_name_cannot_lead_a_written_script_out_of_its_folder() {
    let folder = folder_with(&RAPIER.replace("jab_2", "../out"));
    folder.run(&["frames", "--tuning", "rapier.ron", "--write", "cards"]).with(0);
    assert!(folder.path("cards/_..-out-hit.fight").exists() && !folder.path("out-hit.fight").exists());
}
