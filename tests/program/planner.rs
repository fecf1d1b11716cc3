//! The planner keeps to a person's limits, and the tools that it plays for give right verdicts.

use serde_json::Value;

use crate::harness::{Folder, assert_has, slow_seed};
use crate::project::starter;

/// Each of the hero's orders in a fight that it plans, with its tick.
fn orders(foe: &str, seed: u64) -> Vec<(u32, String)> {
    let script = format!(
        "arena duel\nseed {seed}\nplace hero 5 5\nplace foe 6.6 5\nset fighters.hero.brain expert\n{foe}\n200 end\n"
    );
    let recording = Folder::new().pipe(&script, &["run", "-", "--record", "-"]).out;
    let order = |line: &str| {
        let (tick, order) = line.split_once(" hero ")?;
        Some((tick.trim().parse().ok()?, order.trim().to_owned()))
    };
    recording.lines().filter_map(order).collect()
}

#[test]
fn two_fights_that_differ_only_in_what_cannot_yet_be_seen_get_the_same_orders() {
    const REACTION: u32 = 12;
    const HELD: &str = "set melee.attacks.overhead.hold_s 1\n0 foe attack overhead";
    // Each pair, and the first tick on which its two could look different.
    let pairs = [
        ("0 foe move stop\n20 foe attack overhead".into(), "0 foe move stop\n20 foe attack sweep".into(), 20),
        ("0 foe dodge\n15 foe attack overhead".into(), "0 foe dodge".into(), 23),
        ("0 foe strike\n1 foe press".into(), "0 foe strike".into(), 40),
        (format!("{HELD}\n1 foe release"), HELD.to_owned(), 40),
    ];
    let mut have_parted = 0;
    for ((first, second, shows_at), seed) in
        pairs.iter().flat_map(|pair| (0..3).map(move |seed| (pair, seed)))
    {
        let fights = [first, second].map(|foe: &String| orders(foe, seed));
        let [first_early, second_early] = fights
            .each_ref()
            .map(|all| all.iter().filter(|(tick, _)| *tick <= shows_at + REACTION).collect::<Vec<_>>());
        assert_eq!(first_early, second_early, "{first}");
        assert!(first_early.len() > 1, "{first}");
        have_parted += u32::from(fights[0] != fights[1]);
    }
    assert!(have_parted >= 6, "it must answer each once it sees it");
}

#[test]
fn it_has_only_a_players_keys_and_presses_six_a_second_at_most() {
    let orders = orders("0 foe brain on", 1);
    assert!(orders.iter().all(|(_, order)| !order.starts_with("attack")), "{orders:?}");
    let mut presses: Vec<u32> = orders
        .iter()
        .filter(|(_, order)| !["move stop", "release", "brain off"].contains(&order.as_str()))
        .map(|(tick, _)| *tick)
        .collect();
    presses.dedup();
    assert!(presses.len() > 2 && presses.windows(7).all(|seven| seven[6] - seven[0] >= 60), "{orders:?}");
}

#[test]
fn it_escapes_a_grapple() {
    let script = "arena duel\nplace hero 5 5\nplace foe 6 5\nset fighters.hero.brain player\n\
        set melee.attacks.seize (like: \"thrust\", windup_s: 0.05, fixed_damage: 1, grabs: true)\n\
        0 foe attack seize\n400 end\nexpect grapple to=hero\nexpect then grapple_end how=escaped\n";
    Folder::new().pipe(script, &["test", "-"]).with(0);
}

#[test]
fn its_figures_name_its_limits_and_are_the_same_on_any_number_of_threads() {
    let folder = starter("blank");
    let run = |jobs| {
        folder
            .run(&["balance", "--fights", "3", "--set", "tactics.planner.practice=1", "--jobs", jobs])
            .with(0)
    };
    assert_has(&run("1"), &["played by player, who sees 0.25 s late"]);
    assert_eq!(run("1"), run("2"));
}

#[test]
fn a_users_own_brain_keeps_a_planners_name() {
    let folder = Folder::new();
    folder.write("mine.ron", "(brains: {\"player\": (like: \"brute\")})");
    let rows =
        |brain| folder.run(&["balance", "--tuning", "mine.ron", "--brain", brain, "--seeds", "0..3"]).with(0);
    assert_eq!(rows("player"), rows("brute"));
    assert_has(&folder.run(&["worth", "--brain", "brute"]).err, &["only a planner"]);
}

/// Planners that are cheap enough for a quick test.
const THRIFTY: &str = "(brains: {\"player\": (planner: (budget: 12)), \"expert\": (planner: (budget: 14))}, tactics: (planner: (practice: 1)))";

#[test]
fn the_ladder_has_a_row_for_each_stand_in_and_require_reads_it() {
    let folder = starter("blank");
    let rows = folder
        .write("game/thrifty.ron", THRIFTY)
        .run(&["balance", "--ladder", "--fights", "2", "--format", "json"])
        .objects();
    assert_eq!(
        rows.iter().map(|row| row["brain"].as_str().unwrap()).collect::<Vec<_>>(),
        ["beginner", "player", "expert"]
    );
    let easy = "set fighters.bandit (stats: (health: 1), brain: \"dummy\")\n";
    folder
        .pipe(
            &format!(
                "{easy}require ladder beginner win_percent>=80\nrequire balance brain dummy win_percent<=20"
            ),
            &["test", "-"],
        )
        .with(0);
    for (line, advice) in [
        ("ladder beginer win_percent>1", "`beginner`"),
        ("worth chopp verdict=useful", "`chop`"),
        ("balance brain nobody win_percent>1", "nobody"),
    ] {
        assert_has(&folder.pipe(&format!("require {line}"), &["check", "-"]).err, &["<stdin>:1:", advice]);
    }
}

fn balance(folder: &Folder, fights: &str, options: &[&str]) -> Vec<Value> {
    let seed = (1000 * slow_seed()).to_string();
    folder
        .run(&[&["balance", "--fights", fights, "--seed", &seed, "--format", "json"], options].concat())
        .objects()
}

fn figure(rows: &[Value], key: &str, wanted: &str) -> f64 {
    rows.iter().find(|row| row[key] == wanted).unwrap()["value"].as_f64().unwrap()
}

#[test]
#[ignore = "slow"]
fn worth_tells_an_overpowered_attack_from_a_useless_one_and_from_twins() {
    let folder = starter("blank");
    let attacks = r#""smite": (like: "cut", windup_s: 0.2, fixed_damage: 30), "tickle": (like: "chop", fixed_damage: 0, poise: 0), "twin": (like: "cut")"#;
    let planted = |slots: &str| {
        let layer = format!(
            "(melee: (attacks: {{{attacks}}}), movesets: {{\"own\": ({slots})}}, templates: {{\"knight\": (moveset: \"own\"), \"bandit\": (brain: \"duelist\")}}, brains: {{\"player\": (planner: (budget: 40))}})"
        );
        let rows = folder
            .write("game/planted.ron", layer)
            .run(&["worth", "--seed", &slow_seed().to_string(), "--format", "json"])
            .objects();
        move |option: &str| {
            rows.iter().find(|row| row["option"] == option).unwrap()["verdict"].as_str().unwrap().to_owned()
        }
    };
    let verdict = planted(r#"strike: (still: "cut", back: "tickle"), heavy: (still: "smite")"#);
    assert_eq!(["smite", "tickle"].map(&verdict), ["dominant", "unused"]);
    let verdict = planted(r#"strike: (still: "cut"), heavy: (still: "twin")"#);
    assert_eq!(["cut", "twin"].map(verdict), ["unclear", "unclear"]);
}

#[test]
#[ignore = "slow"]
fn the_expert_wins_the_hard_arenas_and_the_beginner_seldom_beats_the_warden() {
    let wins = |arena, brain| {
        figure(&balance(&Folder::new(), "60", &[arena, "--brain", brain]), "measure", "win_percent")
    };
    let rates = ["warden", "yard", "pincer"].map(|arena| wins(arena, "expert"));
    println!("warden, yard, pincer: {rates:?}");
    assert!(rates.iter().all(|&rate| rate >= 85.0), "{rates:?}");
    assert!(wins("warden", "beginner") <= 15.0);
}

#[test]
#[ignore = "slow"]
fn in_each_starter_the_stand_ins_are_in_order() {
    for kind in ["blank", "fencing", "deflect", "brawl"] {
        let folder = starter(kind);
        let rates = ["beginner", "player", "expert"]
            .map(|brain| figure(&balance(&folder, "24", &["--brain", brain]), "measure", "win_percent"));
        println!("{kind}: {rates:?}");
        assert!(rates.is_sorted() && rates[0] < rates[1], "{kind}: {rates:?}");
    }
}

#[test]
#[ignore = "slow"]
fn it_plays_the_deflect_game_and_the_brawl_by_their_own_rules() {
    let counts = |folder: &Folder, options: &[&str], events: &[&str]| {
        let counting: Vec<&str> = events.iter().flat_map(|&event| ["--count", event]).collect();
        let rows = balance(folder, "30", &[options, &counting].concat());
        events.iter().map(|event| figure(&rows, "event", event)).collect::<Vec<_>>()
    };
    let deflect = starter("deflect");
    let found = counts(
        &deflect,
        &[],
        &["deflected to=hero", "move move=drink", "trigger trigger=broken", "hit attack=deathblow"],
    );
    println!("deflects, drinks, broken postures, deathblows: {found:?}");
    assert!(found[0] > 5.0 && found[1] > 0.3 && found[3] > 0.5 * found[2], "{found:?}");
    let dry = balance(
        deflect.write("dry.ron", "(templates: {\"ronin\": (meters: {\"flasks\": (start: 0)})})"),
        "60",
        &["--against", "dry.ron"],
    );
    println!("with no flasks: {}", dry[0]);
    assert_eq!(dry[0]["verdict"], "lower");
    let found =
        counts(&starter("brawl"), &["alley"], &["hit by=hero attack=throw", "swing by=hero attack=super"]);
    println!("throws, supers: {found:?}");
    assert!(found.iter().all(|&mean| mean > 0.5), "{found:?}");
}
