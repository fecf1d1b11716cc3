//! Made-up moves, meters and triggers run finite and bounded, and a copy of a fight goes the same way.

use indes::{Fight, Options};
use rand::{RngExt, SeedableRng};

use crate::invented::{Rng, any_attack, number};
use crate::piste::Piste;

fn one_of<'a>(rng: &mut Rng, all: &[&'a str]) -> &'a str {
    all[rng.random_range(0..all.len())]
}

fn several(rng: &mut Rng, most: usize, mut make: impl FnMut(&mut Rng, usize) -> String) -> String {
    (0..rng.random_range(0..=most)).map(|index| make(rng, index)).collect::<Vec<_>>().join(", ")
}

fn any_condition(rng: &mut Rng) -> &'static str {
    one_of(
        rng,
        &["a>=1", "a_share<0.5", "target.b>0", "alive=false", "doing=using", "distance<2", "time_s>0"],
    )
}

/// `per` is a number of the event, if there is one.
fn any_effects(rng: &mut Rng, per: Option<&str>) -> String {
    several(rng, 3, |rng, _| {
        let does = [
            format!("Meter({}, {})", one_of(rng, &["a", "b"]), number(rng, -1e6, 1e6)),
            format!("Meter(a, {})", number(rng, -2.0, 2.0)),
            format!("Stun({})", number(rng, 0.0, 0.5)),
            format!("Revive({})", number(rng, 0.001, 1.0)),
            format!("Heal({})", number(rng, -30.0, 1e5)),
            format!("Use({})", one_of(rng, &["m0", "m1", "odd", "bolt", "fireball"])),
            format!("Knockback({})", number(rng, -30.0, 30.0)),
            format!("Poise({})", number(rng, 0.0, 200.0)),
            one_of(rng, &["Kill", "Transform(into: beast, duration_s: 0.3)", "Banish(duration_s: 0.2)"])
                .into(),
        ];
        let per = per.filter(|_| rng.random_bool(0.4)).map_or("None".into(), |per| format!("\"{per}\""));
        let when = if rng.random_bool(0.3) { format!("\"{}\"", any_condition(rng)) } else { "None".into() };
        let (does, to) = (&does[rng.random_range(0..does.len())], one_of(rng, &["Own", "Other", "None"]));
        format!("(does: {does}, to: {to}, per: {per}, when: {when})")
    })
}

fn any_windows(rng: &mut Rng, lasts_s: f32) -> String {
    several(rng, 4, |rng, _| {
        let does = [
            format!("Deflect(arc_deg: {}, missiles: true)", number(rng, 0.0, 360.0)),
            format!("Block(arc_deg: {}, damage: {})", number(rng, 0.0, 360.0), number(rng, 0.0, 1.0)),
            format!("Step(m_s: {})", number(rng, -10.0, 10.0)),
            format!("Effects([{}])", any_effects(rng, None)),
            one_of(rng, &["Armor", "Untouchable"]).into(),
        ];
        let from_s = number(rng, 0.0, lasts_s);
        format!(
            "(from_s: {from_s}, to_s: {}, does: {})",
            number(rng, from_s, 2.0),
            does[rng.random_range(0..5)]
        )
    })
}

fn any_move(rng: &mut Rng) -> String {
    let lasts_s = number(rng, 0.01, 1.0);
    let hold = format!("(at_s: {}, longest_s: {})", 0.9 * number(rng, 0.0, lasts_s), number(rng, 0.0, 1.0));
    format!(
        "(lasts_s: {lasts_s}, hold: {}, costs: {{a: {}}}, windows: [{}], links: [(input: Strike, from_s: 0, to_s: 0.2, to: m1)])",
        one_of(rng, &["None", &hold]),
        rng.random_range(0..2),
        any_windows(rng, lasts_s),
    )
}

fn any_fighter(rng: &mut Rng) -> String {
    const EVENTS: [(&str, Option<&str>); 7] = [
        ("hit", Some("damage")),
        ("meter", Some("change")),
        ("death to=self", None),
        ("trigger", None),
        ("deflected", None),
        ("blocked by!=self", Some("health_lost")),
        ("move", None),
    ];
    let triggers = several(rng, 5, |rng, index| {
        let (on, per) = EVENTS[rng.random_range(0..EVENTS.len())];
        let (cause, per) = if rng.random_bool(0.7) {
            (format!("on: \"{on}\""), per)
        } else {
            (format!("when: \"{}\"", any_condition(rng)), None)
        };
        format!("(name: t{index}, {cause}, effects: [{}])", any_effects(rng, per))
    });
    format!(
        "(moveset: made_up, stats: (size: {}), meters: {{a: (max: 3, start: 3, per_s: {}), b: (max: 1e6)}}, triggers: [{triggers}])",
        number(rng, 0.3, 4.0),
        number(rng, -1.0, 5.0),
    )
}

fn any_game(rng: &mut Rng) -> String {
    format!(
        "(melee: (blades_meet: {}, attacks: {{odd: {}, kick: (like: thrust, with: Body({}), fixed_damage: 9, effects: [{}], windows: [{}])}}),
          moves: {{m0: {}, m1: {}}}, templates: {{beast: (weapon: none)}},
          abilities: {{bolt: (shape: Projectile(range_m: 9, speed_m_s: 30), damage: 1, effects: [{}])}},
          movesets: {{made_up: (strike: (any: kick), heavy: (any: odd), parry: (any: m0), dodge: (first: [m1]))}},
          fighters: {{hero: {}, foe: {}}})",
        rng.random_bool(0.5),
        any_attack(rng),
        number(rng, 0.02, 1.0),
        any_effects(rng, Some("damage")),
        any_windows(rng, 1.0),
        any_move(rng),
        any_move(rng),
        any_effects(rng, Some("damage")),
        any_fighter(rng),
        any_fighter(rng),
    )
}

#[test]
fn any_accepted_verbs_stay_finite_and_bounded_and_a_rewound_fight_goes_the_same_way() {
    const ACTIONS: [&str; 9] =
        ["strike", "strike", "heavy", "parry", "dodge", "release", "move forward", "use m1", "brain on"];
    let (mut rng, mut seen) = (Rng::seed_from_u64(6), std::collections::BTreeSet::new());
    for _ in 0..80 {
        let game = any_game(&mut rng);
        let options =
            Options::new().tuning_text(&game).set("fighters.hero.at=(6, 5)").set("fighters.foe.at=(8.5, 5)");
        let mut fight = Fight::open("salle", &options).unwrap_or_else(|error| panic!("{error}"));
        let mut rewound: Option<Fight> = None;
        for tick in 0..400 {
            rewound = rewound.or_else(|| (tick == 150).then(|| fight.clone()));
            if rng.random_bool(0.15) {
                let order = format!("{} {}", one_of(&mut rng, &["hero", "foe"]), one_of(&mut rng, &ACTIONS));
                std::iter::once(&mut fight)
                    .chain(&mut rewound)
                    .for_each(|fight| fight.order(&order).unwrap());
            }
            let events = fight.step();
            assert!(rewound.as_mut().is_none_or(|copy| copy.step() == events), "{game}");
            assert!(events.len() < 20_000, "{game}");
            let mut numbers =
                events.iter().flat_map(indes::Event::fields).filter_map(|field| field.value.as_number());
            assert!(numbers.all(f64::is_finite), "{game}");
            seen.extend(events.iter().map(indes::Event::name));
            for fighter in fight.frame().fighters {
                let is_inside = (1.0..15.0).contains(&fighter.x) && (1.0..9.0).contains(&fighter.y);
                assert!(
                    is_inside && (0.0..=fighter.max_health).contains(&fighter.health),
                    "{fighter:?}\n{game}"
                );
                assert!(
                    fighter.meters.iter().all(|meter| (0.0..=meter.max).contains(&meter.value)),
                    "{game}"
                );
            }
        }
        assert_eq!(rewound.map(|copy| copy.summary()), Some(fight.summary()));
    }
    for event in ["move", "deflected", "blocked", "meter", "trigger", "effect", "respawn", "transform"] {
        assert!(seen.contains(event), "no fight had `{event}`");
    }
}

#[test]
fn a_guard_stops_a_blow_of_the_body_unless_that_beats_it() {
    let clawed = |beats: &str| {
        let claw = format!("(like: \"sweep\", with: Body(0.12), reference_speed_m_s: 3, beats: [{beats}])");
        let piste =
            Piste::under(Options::new().tuning("footwork").set(format!("melee.attacks.claw={claw}")), 0.85);
        piste.foe_guards("left").order(30, "hero attack claw").run_out()
    };
    let (met, beaten) = (clawed(""), clawed("Guard"));
    assert!(met.has("clash") && !met.has("disarmed"), "{met}");
    assert!(beaten.lands() && !beaten.has("clash"), "{beaten}");
}
