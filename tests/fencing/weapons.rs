//! Any weapon works with the shipped poses.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::harness::*;

/// The weapon must land each attack, meet a matching guard, and come back.
fn check(weapon: &str, length_m: f32) {
    let armed = |metres| Scene::at(metres).line(weapon);
    for (cut, metres) in [OVERHEAD, SWEEP, DIAGONAL, CUTS[5], RISING, DEFAULT]
        .map(|cut| (cut, length_m + 0.35))
        .into_iter()
        .chain([(OVERHEAD, length_m + 0.9)])
    {
        let open = armed(metres).cut(cut).line("400 end").run();
        assert!(open.lands() && open.has("ready by=hero"), "{weapon} {cut:?} at {metres} m\n{open}");
        assert!(
            open.number("hit", "speed") < 40.0 && open.last(0, "distance") < f64::from(metres) + 2.5,
            "{weapon}\n{open}"
        );
        // A thrust passes any guard, and a blade shorter than the guard's distance comes in under it.
        if metres < length_m + 0.5 && length_m > 0.6 {
            let guarded = armed(metres).foe_guards(cut.stopped_by).cut(cut).line("400 end").run();
            assert!(
                guarded.has("clash") && guarded.has("ready by=hero"),
                "{weapon} {cut:?} passed through its guard\n{guarded}"
            );
        }
    }
}

#[test]
fn every_shipped_weapon_lands_its_attacks() {
    for (weapon, length_m) in [
        ("longsword", 1.0),
        ("greatsword", 1.3),
        ("dagger", 0.35),
        ("axe", 0.8),
        ("mace", 0.7),
        ("spear", 1.7),
        ("sabre", 0.9),
        ("staff", 1.1),
    ] {
        check(&format!("set fighters.hero.weapon {weapon}"), length_m);
    }
}

#[test]
fn random_weapons_land_their_attacks_and_never_tunnel_explode_or_stick() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let corners = [(0.3, 0.3), (0.3, 2.2), (4.0, 0.3), (4.0, 2.2)];
    let random: Vec<(f32, f32)> =
        (0..60).map(|_| (rng.random_range(0.3..4.0), rng.random_range(0.3..2.2))).collect();
    for (mass_kg, length_m) in corners.into_iter().chain(random) {
        let balance: f32 = rng.random_range(0.1..0.65);
        let weapon = format!(
            "set weapons.odd (like: \"longsword\", mass_kg: {mass_kg}, length_m: {length_m}, balance: {balance})\nset fighters.hero.weapon odd"
        );
        check(&weapon, length_m);
    }
}

#[test]
fn the_shipped_weapons_play_differently() {
    let cut = |weapon: &str, metres| {
        Scene::at(metres).line(format!("set fighters.hero.weapon {weapon}")).cut(DEFAULT).run()
    };
    let [dagger, longsword, greatsword, mace] =
        [cut("dagger", 0.8), cut("longsword", 1.3), cut("greatsword", 1.6), cut("mace", 1.1)];
    assert!(dagger.tick("hit") < longsword.tick("hit") && longsword.tick("hit") < greatsword.tick("hit"));
    assert!(
        dagger.number("hit", "damage") < longsword.number("hit", "damage")
            && longsword.number("hit", "damage") < greatsword.number("hit", "damage")
    );
    assert!(
        mace.has("hit kind=crushing")
            && mace.number("hit", "poise_damage") > longsword.number("hit", "poise_damage")
    );
    let thrust = |weapon: &str| {
        Scene::at(3.4).line(format!("set fighters.hero.weapon {weapon}")).cut(OVERHEAD).run().lands()
    };
    assert_eq!(["longsword", "spear"].map(thrust), [false, true]);
}
