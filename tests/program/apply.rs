//! `apply` and `fit --apply` edit people's own files, and sheets come back from spreadsheets.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::harness::{Folder, assert_has};
use crate::project::{edit, frames, starter};

const FIGHT: &str = "0 hero brain on\n500 end\n";

fn comments(folder: &Folder) -> Vec<String> {
    let text =
        ["game/hero.ron", "game/enemies.ron", "arenas/boss.ron"].map(|file| folder.read(file)).concat();
    text.lines().filter_map(|line| Some(line.split_once("//")?.1.to_owned())).collect()
}

fn events(folder: &Folder, options: &[&str]) -> String {
    folder
        .pipe(
            FIGHT,
            &[&["run", "-", "--format", "json", "--set", "fighters.hero.brain=duelist"], options].concat(),
        )
        .with(0)
}

#[test]
fn applying_a_layer_gives_the_same_fight_as_laying_it_on_top() {
    // Written where it is defined, inherited, in a list, in a variant, in an arena, or nowhere.
    const KEYS: [(&str, f32, f32); 12] = [
        ("melee.attacks.cut.windup_s", 0.2, 0.6),
        ("melee.attacks.backcut.windup_s", 0.2, 0.6),
        ("melee.attacks.hew.active_s", 0.2, 0.5),
        ("melee.attacks.default.range_m", 0.2, 0.6),
        ("melee.attacks.backhew.path.cant", 0.0, 0.2),
        ("moves.deflect.windows.0.to_s", 0.05, 0.3),
        ("templates.foe.triggers.jarred.effects.0.does.1", 5.0, 60.0),
        ("templates.warlord.meters.posture.max", 20.0, 90.0),
        ("fighters.hero.stats.speed", 0.6, 1.5),
        ("brains.warlord.reaction_s", 0.1, 0.5),
        ("weapons.longsword.length_m", 0.8, 1.3),
        ("combat.energy_delay_s", 0.1, 2.0),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..12 {
        let folder = starter("deflect");
        let chosen: Vec<_> = KEYS.sample(&mut rng, 4).collect();
        let rows: Vec<String> = chosen
            .iter()
            .map(|(key, least, most)| format!("{key},{:.2}\n", rng.random_range(*least..*most)))
            .collect();
        folder.write("try.csv", format!("key,value\n{}", rows.concat()));
        let (tried, before) = (events(&folder, &["--tuning", "try.csv"]), comments(&folder));
        folder.run(&["apply", "try.csv"]).with(0);
        assert!(tried == events(&folder, &[]), "{rows:?}");
        assert_eq!(before, comments(&folder));
        assert_has(&folder.run(&["apply", "try.csv"]).with(0), &["Nothing to change"]);
    }
}

#[test]
fn only_the_value_changes_whatever_the_encoding_and_line_ends() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let savings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        utf16,
    ];
    for saved in savings {
        let folder = starter("blank");
        let text = folder.read("game/game.ron");
        folder
            .write("game/game.ron", saved(&text))
            .write("overlays/slow.ron", "(melee: (attacks: (cut: (windup_s: 0.6))))");
        assert_has(&folder.run(&["apply", "slow"]).with(0), &["-        \"cut\"", "windup_s: 0.6"]);
        let wanted = saved(&text.replace("windup_s: 0.45", "windup_s: 0.6"));
        assert_eq!(std::fs::read(folder.path("game/game.ron")).unwrap(), wanted);
    }
}

#[test]
fn it_writes_every_file_or_none() {
    let folder = starter("deflect");
    let files = || ["game/enemies.ron", "game/hero.ron"].map(|file| folder.read(file));
    let (before, layer) = (files(), "(melee: (attacks: (hew: (windup_s: 0.6), cut: (windup_s: 0.4))))");
    let output = folder.write("bad.ron", layer.replace("0.4", "400")).run(&["apply", "bad.ron"]);
    assert_has(&output.err, &["bad.ron:1:"]);
    let mut permissions = folder.path("game/hero.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("game/hero.ron"), permissions).unwrap();
    assert_has(
        &folder.write("good.ron", layer).run(&["apply", "good.ron"]).err,
        &["game/hero.ron", "read-only"],
    );
    assert_eq!(before, files());
}

#[test]
fn an_overlay_may_name_a_fighter_of_any_arena() {
    let folder = starter("deflect");
    folder
        .write("tough.ron", "(fighters: {\"hound\": (stats: (health: 50))})")
        .run(&["apply", "tough.ron"])
        .with(0);
    assert_has(&folder.read("arenas/gate.ron"), &["at: (12, 5), stats: (health: 50))"]);
}

#[test]
fn fit_writes_its_answer_into_the_game() {
    let folder = starter("blank");
    edit(&folder, "tests/intent.fight", "50..65", "40..42");
    folder.run(&["test"]).with(1);
    assert_has(
        &folder.run(&["fit", "tests/intent.fight", "--apply"]).err,
        &["game/game.ron", "Changed 1 file"],
    );
    folder.run(&["test", "tests/intent.fight"]).with(0);
}

#[test]
fn a_sheet_comes_back_as_spreadsheets_save_it_and_pins_nothing() {
    let folder = starter("deflect");
    let sheet = folder.run(&["export", "--format", "csv"]).with(0);
    assert_has(&sheet, &["key,value,unit,about\n", "\nmelee.attacks.cut.windup_s,0.3,s,"]);
    assert_has(&folder.write("same.csv", &sheet).run(&["apply", "same.csv"]).with(0), &["Nothing to change"]);

    let mut saved =
        csv::WriterBuilder::new().delimiter(b';').terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for row in csv::ReaderBuilder::new().has_headers(false).from_reader(sheet.as_bytes()).records().flatten()
    {
        let value = if &row[0] == "melee.attacks.cut.windup_s" { "0.5" } else { &row[1] };
        let value = if value.parse::<f64>().is_ok() { value.replace('.', ",") } else { value.to_owned() };
        saved.write_record([&row[3], &value, &row[0]]).unwrap();
    }
    folder
        .write("saved.csv", ["\u{feff}My numbers;;\r\n;;\r\n".into(), saved.into_inner().unwrap()].concat());
    let wanted = frames(&folder, "backcut", &["--set", "melee.attacks.cut.windup_s=0.5"]);
    assert_eq!(frames(&folder, "backcut", &["--tuning", "saved.csv"]), wanted);
    folder.run(&["apply", "saved.csv"]).with(0);
    assert_eq!(frames(&folder, "backcut", &[]), wanted);
}

#[test]
fn a_sheets_text_is_no_formula_and_its_mistakes_are_on_their_lines() {
    let folder = starter("blank");
    edit(&folder, "game/game.ron", "Quick and light.", "=HYPERLINK(1)");
    assert_has(&folder.run(&["export", "--format", "csv"]).with(0), &[",'=HYPERLINK(1)"]);
    for (row, advice) in [
        ("melee.attacks.cut.windup,1", "`windup_s`"),
        ("templates.knight.stats.health,\"1,500\"", "thousands"),
    ] {
        let output = folder.write("bad.csv", format!("key,value\n\n{row}\n")).run(&["apply", "bad.csv"]);
        assert_has(&output.err, &["bad.csv:3:", advice]);
    }
}
