//! Large and small fighters fence by the same physics.

use indes::Options;
use rand::{RngExt, SeedableRng};

use crate::harness::*;
use crate::invented::{Rng, number};
use crate::piste::Piste;

const SIZES: [f32; 4] = [0.6, 1.0, 1.5, 2.0];

fn pair(style: &str, [own, other]: [f32; 2], metres: f32) -> Piste {
    // Neither can be staggered, which would take the guard down.
    let stats = |size| format!("(size: {size}, poise: 9999)");
    let options = Options::new().tuning(style).set(format!("fighters.hero.stats={}", stats(own)));
    Piste::under(options.set(format!("fighters.foe.stats={}", stats(other))), metres)
}

#[test]
fn a_sweep_meets_a_target_of_any_size_and_the_right_guard_meets_the_sweep() {
    for (own, other) in SIZES.into_iter().flat_map(|own| SIZES.map(|other| (own, other))) {
        for style in ["assisted", "footwork"] {
            let swept = pair(style, [own, other], 0.9 + 0.4 * own + 0.15 * other).cut(SWEEP);
            assert!(swept.run().lands(), "{own} against {other}, {style}");
            let guarded = swept.foe_guards("left").run();
            assert!(guarded.has("clash") && !guarded.lands(), "{own} against {other}, {style}\n{guarded}");
        }
    }
}

#[test]
fn the_right_guard_stops_a_plain_cut_at_any_two_sizes() {
    let (mut rng, mut stopped) = (Rng::seed_from_u64(5), 0);
    for _ in 0..300 {
        let sizes = [number(&mut rng, 0.6, 2.0), number(&mut rng, 0.6, 2.0)];
        let metres = 0.3 * (sizes[0] + sizes[1]) + rng.random_range(0.1..1.4);
        let style = ["assisted", "footwork"][rng.random_range(0..2)];
        let piste = pair(style, sizes, metres);
        for cut in [OVERHEAD, SWEEP, DIAGONAL, RISING, DEFAULT] {
            let run =
                piste.foe_guards(cut.stopped_by).order(START, &format!("hero attack {}", cut.name)).run();
            assert!(!run.lands(), "{} at {metres} m, {sizes:?}, {style}\n{run}", cut.name);
            stopped += u32::from(run.has("clash"));
        }
    }
    assert!(stopped > 1000, "only {stopped} cuts reached the guard");
}

#[test]
fn every_cut_lands_on_any_size() {
    for (cut, sizes) in CUTS
        .into_iter()
        .flat_map(|cut| [[2.0, 0.6], [0.6, 2.0], [2.0, 2.0], [0.6, 0.6]].map(|sizes| (cut, sizes)))
    {
        assert!(
            pair("footwork", sizes, 0.8 + 0.35 * sizes[0] + 0.15 * sizes[1]).cut(cut).run().lands(),
            "{cut:?} {sizes:?}"
        );
    }
}

#[test]
fn a_larger_fighter_reaches_further_takes_more_room_and_is_pushed_less() {
    let lands = |size| pair("footwork", [size, 1.0], 2.2).cut(SWEEP).run().lands();
    assert_eq!([1.0, 2.0].map(lands), [false, true]);
    let nearest =
        |size| pair("footwork", [1.0, size], 2.0).order(0, "hero move forward").run().last(0, "distance");
    assert!((nearest(1.0) - 0.6).abs() < 0.02 && (nearest(2.0) - 0.9).abs() < 0.02);
    let pushed = |size| pair("footwork", [1.0, size], 1.5).cut(SWEEP).run_out().last(1, "x") - 5.5;
    assert!(pushed(2.0) < 0.5 * pushed(1.0) && pushed(1.0) < pushed(0.6));
}

#[test]
fn attack_speed_shortens_the_wind_up_and_the_follow_through_but_not_the_stroke() {
    let swept = |speed: f32, metres| {
        let options = Options::new().set(format!("fighters.hero.stats.attack_speed={speed}"));
        Piste::under(options, metres).cut(SWEEP).run_out()
    };
    let (plain, quick) = (swept(1.0, 1.6), swept(2.0, 1.6));
    assert!((15..=17).contains(&(plain.tick("hit") - quick.tick("hit"))));
    assert!((quick.number("hit", "speed") / plain.number("hit", "speed") - 1.0).abs() < 0.05);
    let recovery = |run: Run| run.tick("ready") - run.tick("whiff");
    assert!(recovery(swept(2.0, 3.0)) + 8 <= recovery(swept(1.0, 3.0)));
}
