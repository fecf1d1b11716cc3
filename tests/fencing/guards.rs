//! Guards and parries are blades in the way.

use crate::harness::*;

/// The ticks at which a parry is perfect.
fn perfect_ticks(scene: &Scene, answer: &str) -> Vec<u32> {
    (START + 10..START + 60)
        .filter(|at| scene.clone().line(format!("{at} foe {answer}")).run().has("clash outcome=perfect"))
        .collect()
}

fn parried(cut: Cut, at: u32) -> Scene {
    Scene::at(1.3).foe_guards(cut.stopped_by).cut(cut).line(format!("{at} foe parry"))
}

#[test]
fn the_matching_guard_stops_a_cut_and_the_others_do_not() {
    for cut in CUTS {
        let scenes = distances(1.0, 1.4, 9)
            .flat_map(|metres| [0, 12, 120].map(|held| Scene::at(metres).cut_holding(cut, held)));
        // Each is also tried against a defender who is drifting aside as the blow comes.
        let scenes = scenes.flat_map(|scene| {
            ["stop", "left", "right"]
                .map(|drift| scene.clone().line(format!("{} foe move {drift}\n+3 foe move stop", START + 28)))
        });
        let landing: Vec<Scene> = scenes.filter(|scene| scene.run().lands()).collect();
        assert!(landing.len() >= 54, "{cut:?} landed only {} times", landing.len());
        let through = |guard| rate(landing.iter().map(|scene| scene.clone().foe_guards(guard).run().lands()));
        assert!(through(cut.stopped_by) < 0.05, "{cut:?}: {} passed its guard", through(cut.stopped_by));
        assert!(through(cut.opposite) > 0.85, "{cut:?}: {} passed the opposite guard", through(cut.opposite));
    }
}

#[test]
fn any_cut_can_be_guarded_from_any_guard_on_a_400_ms_reaction() {
    for cut in CUTS {
        // A diagonal shows its line 7 ticks late, and the reaction runs from then.
        let seen = START + if cut.name == "diagonal" { 7 } else { 0 };
        for before in ["off", "high", "low", "left", "right"] {
            let run = Scene::at(1.3)
                .foe_guards(before)
                .cut(cut)
                .line(format!("{} foe guard {}", seen + 24, cut.stopped_by))
                .run();
            assert!(!run.lands(), "{cut:?} from {before}:\n{run}");
        }
    }
}

#[test]
fn a_thrust_can_be_beaten_or_sidestepped_on_a_400_ms_reaction() {
    let scene = Scene::at(2.0).cut(OVERHEAD);
    assert!(perfect_ticks(&scene, "beat").iter().filter(|&&tick| tick >= START + 24).count() >= 10);
    assert!(!scene.line(format!("{} foe move right", START + 24)).run().lands());
}

#[test]
fn no_guard_helps_from_behind_or_softens_a_blow_that_passes_it() {
    let damage = |guard| {
        Scene::at(1.3).line("place foe 7.3 6 0").foe_guards(guard).cut(OVERHEAD).run().number("hit", "damage")
    };
    for guard in ["high", "low", "left", "right"] {
        assert!((damage(guard) - damage("off")).abs() < 0.01, "{guard}");
    }
    let frontal = |guard| Scene::at(1.3).foe_guards(guard).cut(SWEEP).run().number("hit", "damage");
    assert!((frontal("right") - frontal("off")).abs() < 0.3);
}

#[test]
fn a_much_stronger_or_heavier_blow_breaks_through_slowed() {
    for setting in [
        "fighters.hero.stats.strength 2.5",
        "weapons.maul (like: \"longsword\", mass_kg: 3, balance: 0.4)\nset fighters.hero.weapon maul",
    ] {
        let scene = Scene::at(1.4).line(format!("set {setting}")).cut(OVERHEAD);
        let guarded = scene.clone().foe_guards("high").run();
        assert!(
            guarded.has("clash") && guarded.number("hit", "speed") < 0.7 * scene.run().number("hit", "speed"),
            "{guarded}"
        );
    }
}

#[test]
fn the_perfect_parry_is_one_unbroken_band_of_6_to_12_ticks() {
    for (cut, metres) in CUTS.into_iter().flat_map(|cut| [(cut, 1.0), (cut, 1.4)]) {
        let band = perfect_ticks(&Scene::at(metres).foe_guards(cut.stopped_by).cut(cut), "parry");
        assert!(
            (6..=12).contains(&band.len()) && band.windows(2).all(|pair| pair[1] == pair[0] + 1),
            "{cut:?} at {metres} m: {band:?}"
        );
    }
}

#[test]
fn a_riposte_lands_after_a_perfect_parry_and_not_after_a_block() {
    for cut in [OVERHEAD, SWEEP, DIAGONAL, RISING, DEFAULT] {
        let scene = Scene::at(1.3).foe_guards(cut.stopped_by).cut(cut);
        let band = perfect_ticks(&scene, "parry");
        for (scene, lands) in [(parried(cut, band[band.len() / 2]), true), (scene, false)] {
            // The attacker asks for the right guard at once; the question is whether its arm can obey.
            let clash = scene.run().tick("clash");
            let run = scene
                .line(format!(
                    "{clash} hero guard high\n+12 foe move forward-left\n+0 foe guard off\n+0 foe strike"
                ))
                .run();
            assert_eq!((run.has("hit by=foe"), run.has("stagger to=hero")), (lands, lands), "{cut:?}\n{run}");
        }
    }
}

#[test]
fn recovery_grows_with_how_hard_the_weapon_was_thrown() {
    let mut throws = Vec::new();
    for cut in [OVERHEAD, SWEEP, DIAGONAL, RISING, DEFAULT] {
        for at in perfect_ticks(&Scene::at(1.3).foe_guards(cut.stopped_by).cut(cut), "parry") {
            let run = parried(cut, at).run();
            let deflection = run.number("clash", "speed") * (1.0 - run.number("clash", "speed_kept"));
            throws.push((deflection, run.tick("ready by=hero after=thrown_open") - run.tick("clash")));
        }
    }
    throws.sort_by(|a, b| a.0.total_cmp(&b.0));
    let means: Vec<f64> = throws
        .chunks(throws.len().div_ceil(4))
        .map(|part| {
            part.iter().map(|throw| f64::from(throw.1)).sum::<f64>() / part.iter().map(|_| 1.0).sum::<f64>()
        })
        .collect();
    assert!(means.windows(2).all(|pair| pair[0] < pair[1]) && means[3] - means[0] >= 10.0, "{means:?}");
}

#[test]
fn a_shallow_parry_glances_and_one_that_meets_nothing_gives_nothing() {
    let runs: Vec<Run> = CUTS
        .into_iter()
        .flat_map(|cut| (START + 15..START + 50).map(move |at| parried(cut, at).run()))
        .collect();
    let with = |outcome: &'static str| runs.iter().filter(move |run| run.has(outcome));
    let perfect_opening =
        with("clash outcome=perfect").map(|run| run.tick("ready by=hero") - run.tick("clash")).min().unwrap();
    let open_glances: Vec<&Run> =
        with("clash outcome=glancing").filter(|run| run.has("opened to=hero")).collect();
    assert!(!open_glances.is_empty());
    for run in open_glances {
        assert!(run.number("clash", "poise_damage") > 10.0 && run.last(1, "x") > 7.4, "{run}");
        assert!(
            run.tick("ready by=hero") - run.tick("clash") < perfect_opening && !run.has("stagger to=hero"),
            "{run}"
        );
    }
    assert!(with("clash outcome=slide").any(Run::lands));
    let full = Scene::at(1.3).cut(SWEEP).run().number("hit", "damage");
    assert!(parried(SWEEP, START + 19).run().number("hit", "damage") > 0.95 * full);
}

#[test]
fn the_flat_spreads_a_blow_and_the_edge_bites() {
    let block = |hold: &str| Scene::at(1.3).foe_guards("left").line(format!("0 foe {hold}")).cut(SWEEP).run();
    let (edge, flat) = (block("square"), block("tilt"));
    assert!(edge.number("clash", "edge") > 0.7 && flat.number("clash", "edge") < 0.5);
    assert!(flat.number("clash", "poise_damage") < 0.85 * edge.number("clash", "poise_damage"));

    let crossing = |edged: bool| {
        Scene::at(1.3)
            .line(format!("set weapons.longsword.edged {edged}\n{START} foe move left\n+0 foe strike"))
            .cut(SWEEP)
            .run()
    };
    assert!(crossing(true).has("bind") && crossing(false).has("clash") && !crossing(false).has("bind"));
}

#[test]
fn a_dodge_protects_for_its_first_ticks_and_then_only_by_distance() {
    let arrives = Scene::at(1.3).cut(SWEEP).run().tick("hit");
    let dodge = |direction: &str, before: u32| {
        Scene::at(1.3)
            .cut(SWEEP)
            .line(format!("{} foe move {direction}\n+0 foe dodge\n+1 foe move stop", arrives - before))
            .run()
    };
    assert!(dodge("right", 2).has("dodged"));
    assert!(dodge("right", 14).lands());
    let cleared = dodge("back", 12);
    assert!(!cleared.lands() && !cleared.has("dodged"), "{cleared}");
}
