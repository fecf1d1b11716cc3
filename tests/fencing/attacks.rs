//! Footwork picks the attack, and the six attacks differ.

use crate::harness::*;

/// The ticks in one sidestep or backstep, as a tapped key makes it.
const STEP_TICKS: u32 = 17;

fn with_step(scene: &Scene, direction: &str, at: u32) -> Run {
    scene.clone().line(format!("{at} foe move {direction}\n+{STEP_TICKS} foe move stop")).run()
}

/// The ticks at which starting one step saves the foe.
fn escapes(scene: &Scene, direction: &str) -> Vec<u32> {
    (START + 15..START + 55).filter(|&at| !with_step(scene, direction, at).lands()).collect()
}

fn unguarded(cut: Cut, field: &str) -> f64 {
    Scene::at(1.3).cut(cut).run().number("hit", field)
}

/// How often the cut gets through a matching guard that is too weak.
fn breakthroughs(cut: Cut) -> f64 {
    let weak = |strength| {
        distances(1.0, 1.4, 3)
            .map(move |metres| Scene::at(metres).line(format!("set fighters.foe.stats.strength {strength}")))
    };
    rate(
        distances(0.2, 0.9, 15)
            .flat_map(weak)
            .map(|scene| scene.foe_guards(cut.stopped_by).cut(cut).run().lands()),
    )
}

#[test]
fn each_cut_lands_from_any_close_range_whether_the_step_is_tapped_or_held() {
    for (cut, metres) in
        CUTS.into_iter().flat_map(|cut| distances(1.0, 1.4, 5).map(move |metres| (cut, metres)))
    {
        for held in [0, 12, 120] {
            let run = Scene::at(metres).cut_holding(cut, held).run();
            assert!(
                run.has(&format!("hit attack={}", cut.name)),
                "{cut:?} at {metres} m, held {held}:\n{run}"
            );
        }
    }
}

#[test]
fn forward_from_further_off_is_a_thrust_that_ends_a_step_from_the_body() {
    for metres in distances(1.6, 2.2, 7) {
        for held in [0, 12, 45] {
            let run = Scene::at(metres).cut_holding(OVERHEAD, held).run();
            assert!(run.has("hit attack=thrust kind=piercing"), "{metres} m, held {held}:\n{run}");
            assert!(run.last(0, "distance") <= 1.0, "{run}");
        }
    }
}

#[test]
fn the_overhead_breaks_a_weak_guard_most_and_the_sweep_least() {
    let (overhead, sweep) = (breakthroughs(OVERHEAD), breakthroughs(SWEEP));
    for cut in CUTS.into_iter().filter(|cut| cut.name != "overhead") {
        let share = breakthroughs(cut);
        assert!(share < overhead && share >= sweep, "{cut:?}: {share}, overhead {overhead}, sweep {sweep}");
    }
    assert!(breakthroughs(DIAGONAL) > sweep);
}

#[test]
fn the_overhead_takes_the_most_poise_from_a_blocker() {
    let taken =
        |cut: Cut| Scene::at(1.3).foe_guards(cut.stopped_by).cut(cut).run().number("clash", "poise_damage");
    for cut in CUTS.into_iter().filter(|cut| cut.name != "overhead") {
        assert!(taken(cut) < taken(OVERHEAD), "{cut:?}: {} against {}", taken(cut), taken(OVERHEAD));
    }
}

#[test]
fn gravity_speeds_the_overhead_and_drags_the_rising_slash() {
    let weightless =
        |cut| Scene::at(1.3).line("set physics.gravity_m_s2 0").cut(cut).run().number("hit", "speed");
    assert!(unguarded(OVERHEAD, "speed") > 1.03 * weightless(OVERHEAD));
    assert!(unguarded(RISING, "speed") < 0.97 * weightless(RISING));
}

#[test]
fn one_sidestep_avoids_an_overhead_or_a_thrust_but_never_a_sweep() {
    for direction in ["left", "right"] {
        assert!(escapes(&Scene::at(1.3).cut(OVERHEAD), direction).len() >= 12);
        assert!(escapes(&Scene::at(2.0).cut(OVERHEAD), direction).len() >= 12);
        assert_eq!(escapes(&Scene::at(1.3).cut(SWEEP), direction), [0_u32; 0]);
    }
}

#[test]
fn a_step_back_never_avoids_a_thrust_which_has_the_longest_reach() {
    for metres in [1.6, 2.2] {
        assert_eq!(escapes(&Scene::at(metres).cut(OVERHEAD), "back"), [0_u32; 0]);
    }
    for cut in CUTS {
        assert_eq!(Scene::at(2.7).cut(cut).run().lands(), cut.step == "forward", "{cut:?}");
    }
}

#[test]
fn a_diagonal_lies_between_the_overhead_and_the_sweep() {
    for field in ["damage", "poise_damage"] {
        assert!(
            unguarded(SWEEP, field) < unguarded(DIAGONAL, field)
                && unguarded(DIAGONAL, field) < unguarded(OVERHEAD, field)
        );
    }
}

#[test]
fn a_diagonal_shows_its_line_later_than_an_overhead() {
    // A brain that never errs raises the right guard as soon as it can tell which that is.
    let watcher = "set fighters.foe.brain duelist\nset brains.duelist (guard_skill: 1, dodge_skill: 0, parry_skill: 0, aggression: 0, wariness: 0, range_m: 0.3)\n100 end";
    let read = |cut| Scene::at(1.3).line(watcher).cut(cut).run().tick("guard by=foe guard=high");
    assert!(read(DIAGONAL) >= read(OVERHEAD) + 5);
}

#[test]
fn a_rising_slash_gains_distance_and_hits_a_pursuer() {
    assert!(Scene::at(1.2).cut(RISING).run().last(0, "distance") > 1.8);
    let pursued =
        Scene::at(2.2).cut(RISING).line(format!("{START} foe move forward\n+45 foe move stop")).run();
    assert!(pursued.has("hit attack=rising") && pursued.last(0, "x") < 5.6, "{pursued}");
}

#[test]
fn the_default_cut_is_middling_in_speed_and_force() {
    let arrival = |cut| Scene::at(1.3).cut(cut).run().tick("hit");
    assert!(arrival(RISING) < arrival(DEFAULT) && arrival(DEFAULT) < arrival(OVERHEAD));
    assert!(
        unguarded(SWEEP, "damage") < unguarded(DEFAULT, "damage")
            && unguarded(DEFAULT, "damage") < unguarded(OVERHEAD, "damage")
    );
}

#[test]
fn the_default_cut_is_middling_in_arc() {
    let reached = |cut: Cut| {
        let bystanders =
            "(name: \"near\", team: \"b\", at: (6.85, 5.15)), (name: \"far\", team: \"b\", at: (5.7, 4.85))";
        Scene::with(1.3, bystanders)
            .line("0 hero target foe\n0 near target off\n0 far target off")
            .cut(cut)
            .run()
            .all("hit")
            .count()
    };
    assert_eq!([OVERHEAD, DEFAULT, SWEEP].map(reached), [1, 2, 3]);
}

#[test]
fn damage_grows_with_speed_and_mass_and_depends_on_the_place() {
    let base = |setting: &str| Scene::at(1.3).line(setting).cut(SWEEP).run().number("hit", "base");
    assert!(base("set melee.attacks.sweep.active_s 0.28") > 1.15 * base(""));
    assert!(base("set weapons.longsword.mass_kg 2.4") > 1.1 * base(""));
    assert!(base("set weapons.longsword.sweet_spot 0.3") < 0.8 * base(""));
}

#[test]
fn a_hit_names_its_zone() {
    for (cut, zone) in [(OVERHEAD, "head"), (SWEEP, "torso"), (RISING, "legs")] {
        assert!(Scene::at(1.3).cut(cut).run().has(&format!("hit zone={zone}")), "{cut:?}");
    }
}

#[test]
fn a_feint_costs_more_force_the_later_it_comes_and_the_heavier_the_weapon() {
    let feint = |weapon: &str, after: u32| {
        let scene = Scene::at(1.2).line(format!("set fighters.hero.weapon {weapon}")).cut(SWEEP);
        scene.line(format!("{} hero move left\n+0 hero strike\n+1 hero move stop", START + after)).run()
    };
    let [early, late] = [4, 20].map(|after| feint("longsword", after));
    assert!(late.number("feint", "force") < early.number("feint", "force"));
    assert!(late.number("hit", "base") < early.number("hit", "base"));
    assert!(feint("greatsword", 28).number("feint", "force") < late.number("feint", "force"));
    assert!(feint("longsword", 27).has("ignored reason=committed"));
}

#[test]
fn lighter_weapons_commit_nearer_the_blow_and_the_overhead_furthest_from_it() {
    let lead = |weapon: &str, metres, cut| {
        let run = Scene::at(metres).line(format!("set fighters.hero.weapon {weapon}")).cut(cut).run();
        run.tick("hit") - run.tick("commit")
    };
    assert!(
        lead("dagger", 0.8, SWEEP) < lead("longsword", 1.3, SWEEP)
            && lead("longsword", 1.3, SWEEP) < lead("greatsword", 1.6, SWEEP)
    );
    let commit = |cut| Scene::at(1.3).cut(cut).run().tick("commit");
    for cut in CUTS.into_iter().filter(|cut| cut.name != "overhead") {
        assert!(
            lead("longsword", 1.3, cut) < lead("longsword", 1.3, OVERHEAD) && commit(cut) >= commit(OVERHEAD),
            "{cut:?}"
        );
    }
}
