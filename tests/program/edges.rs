//! What the tools make of unusual files and fights.

use serde_json::Value;

use crate::harness::{Folder, assert_has};

const HALL: &str = "map: [\"........\", \"........\", \"........\"]";
const CASTER: &str =
    "(name: hero, team: blue, player: true, at: (1, 1.5), weapon: \"none\", brain: mage, abilities: [spell])";

/// What the blue team dealt in a fight, on average.
fn blue(measure: &str, fighters: &str, spell: &str) -> f64 {
    let arena = format!(
        "({HALL}, fighters: [{CASTER}, {fighters}], tuning: (abilities: {{spell: ({spell})}}, combat: (base_hit: 1)))"
    );
    let rows = Folder::new()
        .write("a.ron", arena)
        .run(&["balance", "a.ron", "--fights", "4", "--format", "json"])
        .objects();
    let is_wanted = |row: &&Value| row["measure"] == measure && row["team"] == "blue";
    rows.iter().filter(is_wanted).map(|row| row["value"].as_f64().unwrap()).sum::<f64>().round()
}

#[test]
fn damage_is_the_health_that_foes_really_lost() {
    let foe = |health: u32| format!("(name: foe, team: red, at: (5, 1.5), stats: (health: {health}))");
    let bolt = "cooldown_s: 1, shape: Arc(range_m: 9, jump_m: 5, jumps: 1), damage: 10";
    let burn = "cooldown_s: 60, shape: Arc(range_m: 9, jump_m: 0, jumps: 0), damage: 1,
        effects: [(does: Buff(kind: Burning, strength: 20, duration_s: 10))]";
    let with_friend = foe(50) + ", (name: pal, team: blue, at: (7, 0.5), stats: (health: 1000))";
    let dealt =
        [blue("damage", &foe(1), bolt), blue("damage", &foe(100), burn), blue("damage", &with_friend, bolt)];
    assert_eq!(dealt.map(|damage| damage.to_string()), ["1", "100", "50"]);
    assert!(blue("friendly_fire", &with_friend, bolt) > 10.0);
}

#[test]
fn blessing_leaves_alone_what_a_person_wrote() {
    let folder = Folder::new();
    folder
        .pipe(
            "place hero 4 5\nplace foe 5.3 5\n0 foe move stop\n0 hero strike\n",
            &["run", "-", "--record", "r.fight"],
        )
        .with(0);
    for (line, status) in [
        ("swing by=hero tick=0", 0),
        ("swing by=hero tick=1", 1),
        ("hit by=hero tick=2", 1),
        ("hit damage>0 tick=3", 1),
    ] {
        let text = format!("{}expect {line}\n", folder.read("r.fight"));
        folder.write("mine.fight", &text).run(&["test", "mine.fight", "--bless"]).with(status);
        assert_eq!(folder.read("mine.fight"), text);
    }
}

#[test]
fn a_script_is_no_arena_and_an_empty_one_is_no_script() {
    let folder = Folder::new();
    folder.write("s.fight", "# only a note\n");
    assert_has(&folder.run(&["balance", "s.fight"]).err, &["s.fight is a script, and this takes an arena"]);
    assert_has(&folder.run(&["check", "s.fight"]).err, &["s.fight:1", "there is nothing here"]);
}

#[test]
fn run_shows_the_first_few_failures_and_counts_the_rest() {
    let script: Vec<String> = (0..40).map(|tick| format!("{tick} hero wind\n")).collect();
    let errors = Folder::new().pipe(&script.concat(), &["run", "-"]).err;
    assert_eq!(errors.matches("was ignored").count(), 5);
    assert_has(&errors, &["and 35 more"]);
}

#[cfg(unix)]
#[test]
fn force_writes_into_a_pipe_and_leaves_it_one() {
    use std::os::unix::fs::FileTypeExt;

    let folder = Folder::new();
    let pipe = folder.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
    folder.pipe("1 end", &["run", "-", "--record", "pipe", "--force"]).with(0);
    assert!(folder.path("pipe").metadata().unwrap().file_type().is_fifo());
    assert_has(&reader.join().unwrap(), &["# A recording"]);
}

#[test]
fn every_spelling_that_ron_allows_gives_the_same_fight() {
    let fight = |layer: &str| {
        let folder = Folder::new();
        let script = "tuning l.ron\nset fighters.hero.weapon axe\nplace hero 4 5\nplace foe 5.2 5\n0 foe move stop\n0 hero strike\n";
        let events = folder
            .write("l.ron", layer)
            .pipe(script, &["run", "-", "--format", "json", "--record", "r.fight"])
            .objects();
        folder.run(&["test", "r.fight"]).with(0);
        events
    };
    let plain = fight("(weapons: {\"axe\": (cut: (damage: 16, poise: 0.02))})");
    for layer in [
        "(weapons: {\"axe\": (cut: (damage: 0x10, poise: 0.02f32), effects: ( ))})\n// note",
        "(weapons: {\"axe\": (cut: (damage: 16u8, poise: 2e-2), effects: (/* none yet */))})",
    ] {
        assert_eq!(fight(layer), plain, "{layer}");
    }
}

#[test]
fn a_hint_never_reads_a_comment_as_code() {
    let folder = Folder::new();
    for layer in ["(combat: (/* it's k = 1; */ hit_k 2))", "(combat: (/* one\n k = 1; */ hit_k 2))"] {
        let error = folder.write("l.ron", layer).run(&["check", "l.ron"]).err;
        assert!(
            error.contains("l.ron") && !error.contains("RON puts") && !error.contains("double quotes"),
            "{error}"
        );
    }
}
