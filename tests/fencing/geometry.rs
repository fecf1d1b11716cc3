//! The geometry of a meeting decides its name, and what follows it can be done on reaction.

use indes::{Event, Options};

use crate::harness::*;
use crate::piste::{FOOTWORK, Piste};

const STAMINA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tuning/overlays/stamina.ron");
const REACTION: u32 = 24;
const WEAPONS: [&str; 8] = ["longsword", "greatsword", "dagger", "axe", "mace", "spear", "sabre", "staff"];
/// The cuts of the standard moveset, and the guard that stops each.
const LINES: [(&str, &str); 6] = [
    ("overhead", "high"),
    ("sweep", "left"),
    ("diagonal", "high"),
    ("rising", "low"),
    ("default", "left"),
    ("upward_diagonal", "low"),
];

/// With those of its own moveset in the place of the standard ones.
fn cuts_of(weapon: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let (replaced, own): (&[&str], &[_]) = match weapon {
        "dagger" => (&["default"], &[("nick", "left"), ("nick_back", "right")]),
        "greatsword" => (&["default", "sweep"], &[("hew", "left"), ("hew_back", "right"), ("whirl", "left")]),
        "spear" => (&["default", "overhead"], &[("haft_check", "right")]),
        _ => (&[], &[]),
    };
    LINES.into_iter().filter(move |(attack, _)| !replaced.contains(attack)).chain(own.iter().copied())
}

fn number(event: &Event, field: &str) -> f64 {
    event.get(field).unwrap().as_number().unwrap()
}

fn armed(attacker: &str, defender: &str, metres: f32) -> Piste {
    let options = Options::new().tuning(FOOTWORK).set(format!("fighters.hero.weapon={attacker}"));
    Piste::under(options.set(format!("fighters.foe.weapon={defender}")), metres)
}

/// The exchange with the parry on each of the ticks before the blades meet.
fn parries(guarded: &Piste) -> impl Iterator<Item = Run> {
    let meets = guarded.run_for(START + 110).first("clash").map_or(0, Event::tick);
    (meets.saturating_sub(14)..meets).map(move |tick| guarded.order(tick, "foe parry").run_for(meets + 4))
}

#[test]
fn every_weapon_can_perfectly_parry_every_others_cuts_for_four_ticks() {
    let mut narrow = Vec::new();
    for (attacker, (attack, guard)) in
        WEAPONS.into_iter().flat_map(|weapon| cuts_of(weapon).map(move |cut| (weapon, cut)))
    {
        let attacked = |defender, metres| {
            armed(attacker, defender, metres).order(START, &format!("hero attack {attack}"))
        };
        let damage = |metres| {
            attacked("none", metres)
                .run_for(START + 110)
                .first("hit")
                .map_or(0.0, |hit| number(hit, "damage"))
        };
        let landings: Vec<(f32, f64)> =
            distances(0.7, 2.7, 21).map(|metres| (metres, damage(metres))).collect();
        let best = landings.iter().map(|(_, damage)| *damage).fold(0.0, f64::max);
        let strong: Vec<f32> =
            landings.iter().filter(|(_, damage)| *damage >= 0.8 * best).map(|(metres, _)| *metres).collect();
        for defender in WEAPONS {
            let guarded = attacked(defender, strong[strong.len() / 2]).foe_guards(guard);
            let width = parries(&guarded).filter(|run| run.has("clash outcome=perfect")).count();
            narrow.extend(
                (width < 4).then(|| format!("{defender} against the {attacker}'s {attack}: {width}")),
            );
        }
    }
    assert!(narrow.is_empty(), "{narrow:#?}");
}

fn every_parry() -> Vec<Run> {
    let cases = CUTS.into_iter().flat_map(|cut| distances(0.9, 1.9, 6).map(move |metres| (cut, metres)));
    let circling = |(cut, metres): (Cut, f32)| {
        ["stop", "left", "right"]
            .map(|step| Piste::at(metres).foe_guards(cut.stopped_by).cut(cut).foe_steps(step, START + 22, 30))
    };
    cases.flat_map(circling).flat_map(|guarded| parries(&guarded).collect::<Vec<_>>()).collect()
}

#[test]
fn a_squarer_meeting_deflects_more() {
    let meetings = [0.0_f32, 0.6, 1.0, 1.7].map(|slant| {
        let pose = format!(
            "melee.guards.left.weapon=(hand: (0.45, 0.6, 1.15), axis: ({}, {}, 1))",
            -0.3 * slant,
            -slant
        );
        let run =
            Piste::under(Options::new().tuning(FOOTWORK).set(pose), 1.5).foe_guards("left").cut(SWEEP).run();
        ["angle", "speed_kept"].map(|field| run.number("clash", field))
    });
    assert!(
        meetings
            .is_sorted_by(|[angle, kept], [next_angle, next_kept]| angle > next_angle && kept < next_kept),
        "{meetings:?}"
    );
}

#[test]
fn a_square_parry_opens_for_longer_and_a_shallow_or_wounding_one_is_never_perfect() {
    let runs = every_parry();
    let clashes: Vec<&Event> = runs.iter().filter_map(|run| run.first("clash")).collect();
    let mean =
        |values: Vec<f64>| values.iter().sum::<f64>() / f64::from(u32::try_from(values.len()).unwrap());
    let perfect: Vec<&Run> = runs.iter().filter(|run| run.has("clash outcome=perfect")).collect();
    assert!(perfect.iter().all(|run| run.number("clash", "angle") >= 45.0 && !run.lands()));
    let opening = |from: f64| {
        mean(
            perfect
                .iter()
                .filter(|run| (from..from + 20.0).contains(&run.number("clash", "angle")))
                .map(|run| run.number("opened", "ticks"))
                .collect(),
        )
    };
    assert!(opening(70.0) > opening(45.0) + 5.0);
    assert!(clashes.iter().all(|clash| number(clash, "speed_kept") >= -1.0));
    for run in runs.iter().filter(|run| run.lands() && run.has("clash")) {
        assert!(run.has("hit through=blade"), "{run}");
    }
}

#[test]
fn the_low_guard_keeps_cuts_from_below_off_the_torso() {
    let (mut torsos, mut leaks) = (0, Vec::new());
    for (defender, attack) in
        WEAPONS.into_iter().flat_map(|weapon| ["rising", "upward_diagonal"].map(|attack| (weapon, attack)))
    {
        for metres in distances(0.8, 2.0, 25) {
            let attacked =
                armed("longsword", defender, metres).order(START, &format!("hero attack {attack}"));
            torsos += usize::from(attacked.foe_guards("high").run().has("hit zone=torso"));
            leaks.extend(attacked.foe_guards("low").run().lands().then_some((defender, attack, metres)));
        }
    }
    assert!(torsos >= WEAPONS.len() && leaks.is_empty(), "{torsos} reach the torso; {leaks:?}");
}

#[test]
fn a_flat_neither_parries_perfectly_nor_cuts() {
    let guarded = Piste::at(1.5).foe_guards("left").cut(SWEEP);
    assert!(parries(&guarded).any(|run| run.has("clash outcome=perfect")));
    let flat: Vec<Run> = parries(&guarded.order(0, "foe tilt")).collect();
    assert!(
        flat.iter().all(|run| !run.has("clash outcome=perfect"))
            && flat.iter().any(|run| run.has("clash outcome=glancing"))
    );
    let [edge, flat] =
        ["square", "tilt"].map(|turn| Piste::at(1.5).order(0, &format!("hero {turn}")).cut(SWEEP).run());
    assert!(edge.has("hit kind=slashing") && flat.has("hit kind=crushing"));
    assert!(flat.number("hit", "damage") < 0.6 * edge.number("hit", "damage"));
}

fn bound(options: Options) -> Piste {
    Piste::under(options, 1.4)
        .foe_guards("left")
        .order(START, "hero attack sweep")
        .order(START + 25, "hero press")
}

#[test]
fn strength_ends_a_bind_from_either_side_in_every_style() {
    for (style, strong) in ["assisted", FOOTWORK, STAMINA]
        .into_iter()
        .flat_map(|style| ["hero", "foe"].map(|strong| (style, strong)))
    {
        let options = Options::new().tuning(style);
        let run = bound(options.clone().set(format!("fighters.{strong}.stats.strength=3"))).run_for(500);
        assert!(run.tick(&format!("bind_end by={strong} how=displace")) < run.tick("bind") + 240, "{run}");
        assert!(!bound(options).run_for(500).has("bind_end"));
    }
}

#[test]
fn after_a_perfect_parry_there_is_time_to_react_close_and_seize() {
    for (style, (attack, guard)) in
        [FOOTWORK, STAMINA].into_iter().flat_map(|style| LINES.map(|line| (style, line)))
    {
        for (metres, step) in
            [1.2, 1.6].into_iter().flat_map(|metres| ["stop", "back"].map(|step| (metres, step)))
        {
            let guarded = Piste::under(Options::new().tuning(style), metres)
                .foe_guards(guard)
                .order(START, &format!("hero attack {attack}"));
            let perfect: Vec<Run> =
                parries(&guarded).filter(|run| run.has("clash outcome=perfect")).collect();
            let run = &perfect[perfect.len() / 2];
            let seen = run.tick("clash") + REACTION;
            let closing = guarded
                .order(run.tick("parry"), "foe parry")
                .order(run.tick("clash"), &format!("hero move {step}"))
                .order(seen, "foe move forward");
            let grabbing = (1..12).fold(closing, |piste, tap| piste.order(seen + 8 * tap, "foe grapple"));
            assert!(
                grabbing.run_for(seen + 100).has("grapple by=foe context=fair_stagger"),
                "{style} {attack} from {metres} m, {step}"
            );
        }
    }
}

#[test]
fn each_exit_from_a_bind_can_be_answered_on_reaction() {
    const EXIT: u32 = 240;
    let cases = [
        ("displace", "forward-left", 110, "withdraw"),
        ("wind", "left", 55, "move back"),
        ("withdraw", "stop", 1, "guard right"),
        ("pommel", "forward", 55, "move back"),
        ("grapple", "forward", 100, "move back"),
    ];
    for (style, (exit, step, ticks, answer)) in
        [FOOTWORK, STAMINA].into_iter().flat_map(|style| cases.map(|case| (style, case)))
    {
        let placed = bound(Options::new().tuning(style))
            .order(110, &format!("hero move {step}"))
            .order(110 + ticks, "hero move stop");
        let tried = placed.order(EXIT, &format!("hero {exit}"));
        let works = |piste: &Piste| {
            let run = piste.run_for(EXIT + 90);
            run.lands() || run.has("grapple by=hero") || run.has("opened by=hero how=displaced")
        };
        assert!(works(&tried), "{style} {exit}\n{}", tried.run_for(EXIT + 90));
        let answered = tried.order(EXIT + REACTION, &format!("foe {answer}"));
        assert!(!works(&answered), "{style} {exit}\n{}", answered.run_for(EXIT + 90));
    }
}
