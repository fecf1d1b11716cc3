//! Made-up attacks, by fighters of made-up sizes, are as physical as the shipped ones.

use indes::{Options, Value};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::harness::*;
use crate::piste::Piste;

pub type Rng = Xoshiro256PlusPlus;

/// Often one end of the range or the other.
pub fn number(rng: &mut Rng, least: f32, most: f32) -> f32 {
    [least, most, rng.random_range(least..most), rng.random_range(least..most)][rng.random_range(0..4)]
}

fn point(rng: &mut Rng, most: f32) -> String {
    format!("({}, {}, {})", number(rng, -most, most), number(rng, -most, most), number(rng, -most, most))
}

/// Half of them are in front of the chest, where they can meet something.
fn place(rng: &mut Rng) -> String {
    let near = format!("({}, {}, {})", number(rng, 0.0, 0.7), number(rng, -0.3, 0.3), number(rng, 0.8, 1.6));
    if rng.random_bool(0.5) { near } else { point(rng, 2.0) }
}

fn any_path(rng: &mut Rng) -> String {
    match rng.random_range(0..3) {
        0 => format!(
            "Arc(pivot: {}, plane_deg: {}, cant: {}, from_rad: {}, to_rad: {})",
            place(rng),
            number(rng, -180.0, 180.0),
            number(rng, -1.0, 1.0),
            number(rng, 0.0, 3.0),
            number(rng, -3.0, 0.0)
        ),
        1 => format!("Line(from: {}, to: {}, axis: {})", place(rng), place(rng), point(rng, 1.0)),
        _ => {
            let (count, mut turn) = (rng.random_range(2..9_u8), rng.random_range(-3.0..3.0_f32));
            let key = |at: f32| {
                turn += rng.random_range(-2.4..2.4);
                format!(
                    "(at: {at}, hand: {}, axis: ({}, {}, {}))",
                    place(rng),
                    libm::cosf(turn),
                    libm::sinf(turn),
                    number(rng, -0.2, 0.2)
                )
            };
            format!("Keys([{}])", distances(0.0, 1.0, count).map(key).collect::<Vec<_>>().join(", "))
        }
    }
}

pub fn any_attack(rng: &mut Rng) -> String {
    let ranges = [
        ("windup_s", 0.05, 1.0),
        ("commit_lead_s", 0.0, 5.0),
        ("active_s", 0.1, 1.0),
        ("follow_through_s", 0.0, 1.0),
        ("hit_follow_s", 0.0, 1.0),
        ("travel_m_s", -6.0, 6.0),
        ("lunge_lead_s", 0.0, 5.0),
        ("momentum", 0.0, 1.0),
        ("longest_arm_m", 0.0, 0.9),
        ("body_turn_deg", 0.0, 120.0),
        ("strength", 0.1, 5.0),
        ("budget_n_s", 0.1, 500.0),
        ("reference_speed_m_s", 0.5, 50.0),
        ("hit_stun_s", 0.0, 1.0),
        ("block_stun_s", 0.0, 1.0),
        ("hold_s", 0.0, 0.5),
        ("hit_push_n_s", -1000.0, 1000.0),
        ("block_push_n_s", -1000.0, 1000.0),
        ("block_energy", 0.0, 1000.0),
    ];
    let numbers: Vec<String> =
        ranges.iter().map(|(key, least, most)| format!("{key}: {}", number(rng, *least, *most))).collect();
    let travel =
        format!("Travel(forward_m_s: {}, left_m_s: {})", number(rng, -10.0, 10.0), number(rng, -10.0, 10.0));
    let window = ["Armor", "Untouchable", "Turn(rad_s: 20)", &travel][rng.random_range(0..4)];
    format!(
        "(like: \"default\", {}, grabs: {}, path: {}, windows: [(from_s: 0, to_s: {}, does: {window})], \
         links: [(input: Strike, on: [Hit, Block, Whiff], from_s: 0, to_s: 0.3, to: \"odd\")])",
        numbers.join(", "),
        rng.random_bool(0.2),
        any_path(rng),
        number(rng, 0.0, 2.0)
    )
}

fn sized(rng: &mut Rng, attack: &str) -> (Options, f32) {
    let sizes = [number(rng, 0.6, 2.0), number(rng, 0.6, 2.0)];
    let stats = |size| format!("(size: {size}, health: 1000000, poise: 1000000)");
    let options = Options::new()
        .tuning(["assisted", "footwork"][rng.random_range(0..2)])
        .set(format!("melee.attacks.odd={attack}"));
    let options = options
        .set(format!("fighters.hero.stats={}", stats(sizes[0])))
        .set(format!("fighters.foe.stats={}", stats(sizes[1])));
    (options, 0.3 * (sizes[0] + sizes[1]))
}

#[test]
fn any_accepted_attack_stays_finite_in_the_arena_and_lets_both_fighters_go() {
    let (mut rng, mut contacts) = (Rng::seed_from_u64(1), 0);
    for _ in 0..150 {
        let attack = any_attack(&mut rng);
        let (options, touching_m) = sized(&mut rng, &attack);
        let guard = ["off", "high", "low", "left", "right"][rng.random_range(0..5)];
        let piste = Piste::under(options, touching_m + rng.random_range(0.05..1.2)).foe_guards(guard);
        let piste = piste
            .order(START, "hero attack odd; hero press")
            .order(START + 20, "hero strike")
            .order(START + 40, "foe attack odd");
        // By then any grapple has lapsed, and a step back has left any bind.
        let run = piste
            .order(600, "hero move back")
            .order(620, "hero move stop")
            .order(900, "hero parry; foe parry")
            .run_for(901);
        let Some(Value::List(fighters)) = run.0.last().unwrap().get("fighters") else { panic!("no end") };
        for field in run.0.iter().flat_map(indes::Event::fields).chain(fighters.iter().flatten()) {
            let range = match field.name {
                "x" => 1.1..14.9,
                "y" => 1.1..8.9,
                _ => -1e7..1e7,
            };
            assert!(field.value.as_number().is_none_or(|number| range.contains(&number)), "{attack}\n{run}");
        }
        let has_acted =
            |name: &str| run.has(&format!("parry by={name}")) || run.has(&format!("disarmed to={name}"));
        assert!(has_acted("hero") && has_acted("foe"), "{attack}\n{run}");
        assert!(run.last(0, "distance") > f64::from(touching_m) - 0.05, "{attack}\n{run}");
        contacts += usize::from(run.has("hit") || run.has("clash"));
    }
    assert!(contacts > 40, "only {contacts} met anything");
}

/// A level cut has to cross the upright guard on its side, however fast it is made.
#[test]
fn no_level_cut_passes_through_the_guard_on_its_side() {
    let (mut rng, mut landed) = (Rng::seed_from_u64(2), 0);
    for _ in 0..150 {
        let height_m = rng.random_range(1.15..1.45);
        let path = if rng.random_bool(0.5) {
            format!(
                "Arc(pivot: (0.1, 0.08, {height_m}), plane_deg: 0, cant: 0.05, from_rad: {}, to_rad: -1)",
                number(&mut rng, 1.2, 2.4)
            )
        } else {
            let key = |at, hand: &str, axis| {
                format!("(at: {at}, hand: ({hand}, {height_m}), axis: ({axis}, 0.05))")
            };
            let middle = rng.random_range(0.4..0.6);
            format!(
                "Keys([{}, {}, {}])",
                key(0.0, "0.1, -0.4", "0, -1"),
                key(middle, "0.55, 0.08", "1, 0"),
                key(1.0, "0.2, 0.5", "0.2, 1")
            )
        };
        // An arm too weak for its stroke trails the blade, which then goes round the guard.
        let active_s = number(&mut rng, 0.14, 0.6);
        let attack = format!(
            "(like: \"sweep\", active_s: {active_s}, strength: {}, reference_speed_m_s: 5, path: {path})",
            number(&mut rng, 0.09 / (active_s * active_s), 5.0)
        );
        let (options, touching_m) = sized(&mut rng, &attack);
        let attacked =
            Piste::under(options, touching_m + rng.random_range(0.4..1.0)).order(START, "hero attack odd");
        if attacked.run_out().lands() {
            let run = attacked.foe_guards("left").run_out();
            assert!(
                run.has("clash") && (!run.lands() || run.tick("clash") <= run.tick("hit") + 1),
                "{attack}\n{run}"
            );
            landed += 1;
        }
    }
    assert!(landed > 100, "only {landed} landed");
}
