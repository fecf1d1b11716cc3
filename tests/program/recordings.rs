//! Making, replaying and mending recordings.

use crate::harness::{Folder, assert_has};

fn recorded() -> Folder {
    let folder = Folder::new();
    folder
        .pipe(
            "seed 5\n0 hero brain on\n300 set weapons.longsword.cut.damage 25\n1500 end",
            &["run", "-", "--record", "r.fight"],
        )
        .with(0);
    folder
}

#[test]
fn a_recording_replays_anywhere_whatever_the_local_tuning_says() {
    let elsewhere = Folder::new();
    elsewhere
        .write("r.fight", recorded().read("r.fight"))
        .write("tuning/weapons.ron", "{\"longsword\": (mass_kg: 3)}");
    elsewhere.run(&["test", "r.fight"]).with(0);
}

#[test]
fn a_written_script_parses_back_to_itself() {
    for (arena, seed) in [("duel", "1"), ("skirmish", "2"), ("spellyard", "3"), ("gatehouse", "4")] {
        let folder = Folder::new();
        folder
            .pipe(
                &format!("arena {arena}\n0 hero brain on\n900 end"),
                &["run", "-", "--seed", seed, "--record", "first.fight"],
            )
            .with(0);
        folder.run(&["run", "first.fight", "--record", "second.fight"]).with(0);
        assert_eq!(folder.read("first.fight"), folder.read("second.fight"), "{arena}");
    }
}

#[test]
fn a_saved_file_is_not_overwritten_unasked() {
    let folder = recorded();
    let before = folder.read("r.fight");
    assert_eq!(
        (folder.pipe("9 end", &["run", "-", "--record", "r.fight"]).status, folder.read("r.fight")),
        (2, before.clone())
    );
    folder.pipe("9 end", &["run", "-", "--record", "r.fight", "--force"]).with(0);
    assert_ne!(folder.read("r.fight"), before);
}

#[test]
fn a_planted_fault_is_caught_and_named_and_blessing_mends_it() {
    let folder = recorded();
    let planted = folder.read("r.fight").replace("energy: 100", "energy: 101");
    assert_has(
        &folder.write("state.fight", planted).run(&["test", "state.fight"]).with(1),
        &["the state at tick"],
    );

    let planted = folder.read("r.fight").replace("reference_mass_kg: 1.4", "reference_mass_kg: 1.2");
    let planted = planted.replacen("expect hit", "# mine\nexpect hit", 1).replacen(
        "\nhash 300",
        " # mine too\nhash 300",
        1,
    );
    let out = folder.write("r.fight", planted).run(&["test", "r.fight"]).with(1);
    assert_has(&out, &["the first event that differs", "damage is "]);
    assert_eq!(out.matches("error").count(), 1);
    assert_has(&folder.run(&["run", "r.fight"]).with(1), &["  end "]);

    assert_has(
        &folder.run(&["test", "r.fight", "--bless"]).with(0),
        &["blessed", "- expect hit", "+ expect hit", "+ hash 1500"],
    );
    assert_has(&folder.read("r.fight"), &["# mine\n", "# mine too\n"]);
    folder.run(&["test", "r.fight"]).with(0);
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let folder = recorded();
    let output = folder
        .write("r.fight", folder.read("r.fight").replace("format 3", "format 4\nnew \"syntax"))
        .run(&["run", "r.fight"]);
    assert_eq!(output.status, 2);
    assert_has(&output.err, &["format 4", "newer indes"]);
}

#[test]
fn a_recording_keeps_only_the_brains_that_it_names() {
    let text = recorded().read("r.fight");
    assert!(text.contains("\"duelist\": (") && !text.contains("\"turtle\": ("));
    let folder = Folder::new();
    folder.pipe("9 set fighters.foe.brain turtle\n20 end", &["run", "-", "--record", "r.fight"]).with(0);
    folder.run(&["test", "r.fight"]).with(0);
}

#[test]
fn the_state_hash_covers_buffs_and_cooldowns() {
    let hashes = |changes: &str| {
        let script = format!(
            "set abilities.mark (shape: Arc(range_m: 9, jump_m: 0, jumps: 0), cooldown_s: 5, effects: [(does: Buff(kind: OffBalance, strength: 0.2, duration_s: 5))])\n\
             {changes}\nset fighters.hero.abilities [mark]\n0 foe move stop\n0 hero use mark\n60 end"
        );
        let end = Folder::new().pipe(&script, &["run", "-", "--format", "json"]).objects().pop().unwrap();
        (end["hash"].clone(), end["state_hash"].clone())
    };
    let plain = hashes("");
    for change in ["set abilities.mark.cooldown_s 6", "set abilities.mark.effects.0.does.duration_s 6"] {
        let changed = hashes(change);
        assert!(changed.0 == plain.0 && changed.1 != plain.1, "{change}");
    }
}
