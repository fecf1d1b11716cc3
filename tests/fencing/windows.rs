//! Armor and untouchability hold against made-up attacks, by fighters of made-up sizes.

use indes::Options;
use rand::{RngExt, SeedableRng};

use crate::harness::*;
use crate::invented::{Rng, any_attack, number};
use crate::piste::Piste;

const TICKS: u32 = 240;

/// The hero winds up for longer than the run lasts, inside one window, while the foe tries anything.
/// Also returns the same run without the window.
fn assaulted(rng: &mut Rng, window: &str) -> [Run; 2] {
    let sizes = [number(rng, 0.6, 2.0), number(rng, 0.6, 2.0)];
    let is_unarmed = rng.random_bool(0.25);
    let shield = if is_unarmed || rng.random_bool(0.3) { "wooden" } else { "none" };
    let options = Options::new()
        .tuning(["assisted", "footwork", "stamina"][rng.random_range(0..3)])
        .set("melee.swing.closing_m_s=0")
        .set(format!("melee.attacks.odd={}", any_attack(rng)))
        .set(format!("melee.attacks.odd.effects=[(does: Knockback({}))]", number(rng, -30.0, 30.0)))
        .set(format!(
            "melee.attacks.stand=(like: \"{}\", windup_s: 5, travel_m_s: 0, lunge_lead_s: 0)",
            if is_unarmed { "bash" } else { "default" }
        ))
        .set(
            "abilities.bolt=(shape: Projectile(range_m: 9, speed_m_s: 40, mass_kg: 2), damage: 1, poise: 99)",
        )
        .set(format!("fighters.hero.stats=(size: {}, health: 9999, poise: 30, attack_speed: 0.5)", sizes[0]))
        .set(format!(
            "fighters.hero=(shield: \"{shield}\", weapon: \"{}\")",
            if is_unarmed { "none" } else { "longsword" }
        ))
        .set(format!(
            "fighters.foe=(shield: \"steel\", abilities: [\"bolt\"], stats: (size: {}, strength: 4))",
            sizes[1]
        ));
    let distance_m = 0.3 * (sizes[0] + sizes[1]) + rng.random_range(0.05..1.0);
    let assaults = [
        "foe attack odd",
        "foe attack odd; foe press",
        "foe attack sweep; foe press",
        "foe attack overhead",
        "foe bash",
        "foe use bolt",
        "foe move forward; foe grapple",
    ];
    let [first, second] = [(); 2].map(|()| assaults[rng.random_range(0..assaults.len())]);
    [format!("[(from_s: 0, to_s: 12, does: {window})]"), "[]".into()].map(|windows| {
        let piste =
            Piste::under(options.clone().set(format!("melee.attacks.stand.windows={windows}")), distance_m);
        piste
            .order(0, "hero attack stand")
            .order(5, first)
            .order(110, second)
            .order(130, "foe grapple")
            .run_for(TICKS)
    })
}

#[test]
fn nothing_moves_one_in_armor_or_puts_it_off() {
    let (mut rng, mut moved_without) = (Rng::seed_from_u64(3), 0);
    for _ in 0..120 {
        let [armored, bare] = assaulted(&mut rng, "Armor");
        let shift_m = |run: &Run| (run.last(0, "x") - 4.0).abs() + (run.last(0, "y") - 5.0).abs();
        assert!(shift_m(&armored) < 1e-3, "{armored}");
        for event in [
            "stun to=hero",
            "stagger to=hero",
            "opened to=hero",
            "disarmed to=hero",
            "grapple",
            "bind",
            "ready by=hero",
        ] {
            assert!(!armored.has(event), "{armored}");
        }
        moved_without += u32::from(shift_m(&bare) > 0.05);
    }
    assert!(moved_without > 60, "only {moved_without} of the assaults would have moved anybody");
}

#[test]
fn nothing_touches_one_who_is_untouchable() {
    let (mut rng, mut touched_without) = (Rng::seed_from_u64(4), 0);
    for _ in 0..120 {
        let is_touched = |run: &Run| {
            ["hit", "clash", "shielded", "shield_worn", "stun to=hero", "grapple", "bind"]
                .iter()
                .any(|event| run.has(event))
        };
        let [untouchable, bare] = assaulted(&mut rng, "Untouchable");
        assert!(!is_touched(&untouchable), "{untouchable}");
        assert!(
            untouchable.last(0, "health") >= 9999.0 && untouchable.last(0, "poise") >= 30.0,
            "{untouchable}"
        );
        touched_without += u32::from(is_touched(&bare));
    }
    assert!(touched_without > 60, "only {touched_without} of the assaults would have touched anybody");
}

#[test]
fn a_window_lasts_as_written_through_the_recovery() {
    let options = Options::new()
        .tuning("footwork")
        .set("melee.attacks.default.windows=[(from_s: 0.76, to_s: 0.86, does: Travel(forward_m_s: -3))]");
    let run = Piste::under(options, 6.0).order(0, "hero strike").run_for(90);
    assert!(run.tick("ready") > 50 && run.last(0, "x") < 3.9, "{run}");
}
