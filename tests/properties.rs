//! Seeded properties of the parsers and the simulation.
#![allow(clippy::unwrap_used, reason = "a helper fails its test by panicking")]

use indes::{Fight, Options, Script, Value};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const SCRIPT: &str = "format 1\nseed 7\narena (\n    map: [\"....\", \"..O.\"],\n    templates: {\"t\": (team: \"b\", stats: (health: 5))},\n    fighters: [(name: \"a b\", team: \"a\", at: (0.5, 0.5)), (name: \"é\", like: \"t\", at: (3.5, 0.5))],\n    zones: [(name: \"z\", from: (0, 0), to: (1, 1), policy: Safe)],\n)\ntuning (weapons: {\"w\": (like: \"axe\", effects: [(does: Buff(kind: Slowed, duration_s: 1))])})\nset combat.hit_k 0.02\nplace é 3.5 1.5 90\n0.5s \"a b\" use fireball at 1 2\n+1 set pvp.min_level 2\n40 end\nexpect hit tick=1..2 by=é damage>=1\nhash 3 ff\n";
const SPLINTERS: [&str; 24] = [
    "(", ")", "[", "]", "{", "}", "\"", "\\", "#", "//", "/*", ",", ":", "=", "..", "\n", "\r", " ", "é",
    "\u{1b}", "-1", "1e99", "None", "Some(",
];
#[rustfmt::skip]
const ACTIONS: [&str; 36] = [
    "move forward", "move back", "move left", "move forward-right", "move stop", "strike", "strike", "press", "guard high", "guard low",
    "guard left", "guard off", "parry", "beat", "dodge", "bash", "tilt", "target off", "target next", "turn left", "wind", "displace",
    "withdraw", "pommel", "grapple", "stab", "absorb", "escape", "pickup", "use fireball", "use banish", "use polymorph", "brain on",
    "heavy", "attack pommel", "attack upward_diagonal",
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The key of every plain number in these tuning files, found by their indentation.
fn tuning_keys() -> Vec<String> {
    let files = [
        ("melee", include_str!("../tuning/melee.ron")),
        ("physics", include_str!("../tuning/physics.ron")),
        ("combat", include_str!("../tuning/combat.ron")),
        ("weapons", include_str!("../tuning/weapons.ron")),
        ("shields", include_str!("../tuning/shields.ron")),
        ("brains", include_str!("../tuning/brains.ron")),
    ];
    let mut keys = Vec::new();
    for (file, text) in files {
        let mut path = vec![file];
        for (line, (name, value)) in text
            .lines()
            .filter(|line| line.starts_with(' '))
            .filter_map(|line| Some((line, line.trim().split_once(": ")?)))
        {
            path.truncate((line.len() - line.trim_start().len()) / 4);
            path.push(name.trim_matches('"'));
            keys.extend(value.split(',').next().unwrap().parse::<f32>().map(|_| path.join(".")));
        }
    }
    keys
}

/// The setting with a number that the program accepts: one end or the other of its range.
fn extreme(key: &str, is_high: bool) -> String {
    let refusal = Fight::open("duel", &Options::new().set(format!("{key}=99999999"))).unwrap_err();
    let (least, most) = refusal.message().split_once(" from ").unwrap().1.split_once(" to ").unwrap();
    format!("{key}={}", if is_high { most } else { least })
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn no_text_panics_a_parser_or_reaches_the_terminal(edits in prop::collection::vec((any::<Index>(), 0..6_usize, select(&SPLINTERS[..])), 1..4)) {
        let mut text = SCRIPT.to_owned();
        for (at, cut, splinter) in edits {
            let from = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(from..text.ceil_char_boundary(from + cut), splinter);
        }
        let shown = match Script::parse(&text, &Options::new()) {
            Ok(script) => script.run().failures().iter().map(ToString::to_string).collect(),
            Err(error) => error.to_string(),
        };
        prop_assert!(!shown.contains('\u{1b}'), "an escape got through");
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn any_accepted_tuning_with_any_inputs_stays_finite(
        changes in prop::collection::vec((select(tuning_keys()), any::<bool>()), 1..25),
        inputs in prop::collection::vec((select(&["hero", "foe"][..]), select(&ACTIONS[..]), 0..25_u8), 60),
    ) {
        let gear = ["hero.at=(6, 4.9)", "hero.shield=wooden", "foe.abilities=[fireball, banish, polymorph]"];
        let mut options = gear.iter().fold(Options::new(), |options, setting| options.set(format!("fighters.{setting}")));
        for (key, is_high) in changes {
            let changed = options.clone().set(extreme(&key, is_high));
            options = if Fight::open("duel", &changed).is_ok() { changed } else { options };
        }
        let mut fight = Fight::open("duel", &options).unwrap();
        for (who, action, wait) in inputs {
            fight.order(&format!("{who} {action}")).unwrap();
            let events: Vec<_> = (0..wait).flat_map(|_| fight.step()).collect();
            let states = [fight.fighter("hero").unwrap(), fight.fighter("foe").unwrap()];
            for field in events.iter().flat_map(indes::Event::fields).chain(states.iter().flatten()) {
                let Value::Number(number) = field.value else { continue };
                let range = match field.name {
                    "x" | "y" => 0.9..=11.1,
                    "health" | "energy" | "poise" => 0.0..=100.0,
                    _ => -1e12..=1e12,
                };
                prop_assert!(range.contains(&number), "{} is {number}", field.name);
            }
        }
    }
}

#[test]
fn the_script_that_the_edits_start_from_is_sound() {
    assert_eq!(Script::parse(SCRIPT, &Options::new()).unwrap().run().events().last().unwrap().tick(), 40);
}
