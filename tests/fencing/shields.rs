//! Shields are bodies in the solver.

use crate::harness::*;

fn shielded(metres: f32, guard: &str) -> Scene {
    Scene::at(metres).line("set fighters.foe.shield wooden").foe_guards(guard)
}

#[test]
fn a_shield_follows_the_guard() {
    for cut in CUTS {
        let run = shielded(1.3, cut.stopped_by).cut(cut).run();
        assert!(run.has("clash with=shield") && !run.lands(), "{cut:?}\n{run}");
        assert!(shielded(1.3, "off").cut(cut).run().lands(), "{cut:?}");
    }
    assert!(
        shielded(1.3, "low").cut(OVERHEAD).run().lands() && shielded(1.3, "high").cut(RISING).run().lands()
    );
}

#[test]
fn a_heavy_blow_staggers_the_attacker_if_braced_and_pushes_the_bearer_if_not() {
    let heavy = || shielded(1.6, "high").line("set fighters.hero.weapon greatsword").cut(OVERHEAD);
    let braced = heavy().run();
    assert!(braced.has("stagger to=hero") && braced.last(1, "x") < 7.7, "{braced}");
    let unbraced =
        heavy().line(format!("{} foe move back\n+4 foe move stop", braced.tick("clash") - 3)).run();
    assert!(
        !unbraced.has("stagger to=hero") && unbraced.last(1, "x") > braced.last(1, "x") + 0.4,
        "{unbraced}"
    );
    assert!(!shielded(1.3, "left").cut(SWEEP).run().has("stagger"));
}

#[test]
fn tilted_it_slides_a_thrust_past_and_square_it_takes_the_force() {
    let thrust = |hold: &str| shielded(2.0, "high").line(format!("0 foe {hold}")).cut(OVERHEAD).run();
    let (square, tilted) = (thrust("square"), thrust("tilt"));
    assert!(square.has("clash outcome=block") && !square.has("opened") && !square.lands(), "{square}");
    assert!(tilted.has("clash outcome=slide") && tilted.has("opened to=hero") && !tilted.lands(), "{tilted}");
    assert!(square.number("clash", "poise_damage") > 3.0 * tilted.number("clash", "poise_damage"));
}

#[test]
fn tilted_it_sheds_every_cut_that_square_it_would_stop() {
    for (cut, metres) in CUTS.into_iter().flat_map(|cut| distances(1.0, 1.4, 3).map(move |at| (cut, at))) {
        let held = |hold: &str| shielded(metres, cut.stopped_by).line(format!("0 foe {hold}")).cut(cut).run();
        let (square, tilted) = (held("square"), held("tilt"));
        let context = format!("{cut:?} at {metres} m\n{square}{tilted}");
        assert!(square.has("clash outcome=block") && !square.has("opened"), "{context}");
        assert!(
            !tilted.has("clash outcome=block") && tilted.has("opened to=hero") && !tilted.lands(),
            "{context}"
        );
        assert!(tilted.number("clash", "poise_damage") < square.number("clash", "poise_damage"), "{context}");
    }
}

#[test]
fn tilted_it_covers_less() {
    let sweep = |hold: &str| shielded(1.3, "high").line(format!("0 foe {hold}")).cut(CUTS[2]).run();
    assert!(!sweep("square").lands() && sweep("tilt").lands(), "{}", sweep("tilt"));
}

#[test]
fn set_for_the_side_it_turns_a_sweep_and_set_high_it_takes_the_full_force() {
    let [side, high] = ["left", "high"].map(|guard| shielded(1.3, guard).cut(SWEEP).run());
    assert!(high.number("clash", "impulse") > 1.4 * side.number("clash", "impulse"), "{side}{high}");
    assert!(high.number("clash", "poise_damage") > 3.0 * side.number("clash", "poise_damage"));
}

#[test]
fn a_bash_staggers_makes_space_and_breaks_a_guard_the_more_with_a_heavier_shield() {
    let bash = |shield: &str, guard| {
        Scene::at(1.3)
            .line(format!("set fighters.hero.shield {shield}\n{START} hero bash"))
            .foe_guards(guard)
            .run()
    };
    let wooden = bash("wooden", "off");
    assert!(
        wooden.has("hit attack=bash kind=crushing")
            && wooden.has("stagger to=foe")
            && wooden.last(1, "x") > 7.8,
        "{wooden}"
    );
    assert!(bash("steel", "off").number("hit", "poise_damage") > 1.15 * wooden.number("hit", "poise_damage"));
    assert!(bash("wooden", "left").has("opened to=foe how=displaced"), "{}", bash("wooden", "left"));
    let rooted = Scene::at(1.1)
        .line(format!(
            "set fighters.hero.shield wooden\nset melee.attacks.bash.travel_m_s 1.2\n{START} hero bash"
        ))
        .run();
    assert!(rooted.number("hit", "poise_damage") < 0.8 * wooden.number("hit", "poise_damage"), "{rooted}");
}

#[test]
fn an_axe_eats_wood_and_hardly_marks_steel() {
    let lost = |weapon: &str, shield: &str| {
        let scene = shielded(1.1, "high")
            .line(format!("set fighters.hero.weapon {weapon}\nset fighters.foe.shield {shield}"));
        scene.cut(OVERHEAD).run().number("shield_worn", "lost_kg")
    };
    assert!(
        lost("axe", "wooden") > 4.0 * lost("longsword", "wooden")
            && lost("axe", "wooden") > 30.0 * lost("axe", "steel")
    );
}

#[test]
fn a_worn_shield_shrinks_lightens_and_in_the_end_lets_blows_past() {
    let sweep_after = |blows: u32| {
        let mut scene = shielded(1.1, "high").line("set fighters.hero.weapon axe\nset fighters.hero.stats.poise 9999\nset fighters.foe.stats.poise 9999");
        for blow in 0..=blows {
            let step = if blow < blows { "forward" } else { "right" };
            scene = scene
                .line(format!("{} hero move {step}\n+0 hero strike\n+0 hero move stop", START + 130 * blow));
        }
        scene.run()
    };
    let (fresh, worn) = (sweep_after(0), sweep_after(5));
    let wear = |field| {
        worn.all("shield_worn")
            .map(|event| event.get(field).unwrap().as_number().unwrap())
            .collect::<Vec<_>>()
    };
    assert!(
        wear("radius_m").len() >= 5
            && [wear("radius_m"), wear("mass_kg")].iter().all(|series| series.is_sorted_by(|a, b| a > b)),
        "{worn}"
    );
    assert!(
        !fresh.lands() && worn.has("hit attack=sweep") && !worn.has("shield_worn broken=true"),
        "{fresh}{worn}"
    );
}

#[test]
fn arrows_stick_in_wood_and_slow_it() {
    let volley = |shield: &str, arrows: u32| {
        let mut scene = shielded(5.0, "left")
            .line(format!("set fighters.hero.abilities [\"arrow\"]\nset fighters.foe.shield {shield}"));
        for arrow in 0..arrows {
            scene = scene.line(format!("{} hero use arrow", START + 160 * arrow));
        }
        scene.line("2100 foe guard low\n2160 foe guard high\n+0 foe bash").run()
    };
    let (fresh, bristling) = (volley("wooden", 0), volley("wooden", 12));
    assert_eq!((bristling.all("shielded stuck=true").count(), bristling.lands()), (12, false));
    assert!(bristling.all("shielded").last().unwrap().get("mass_kg").unwrap().as_number().unwrap() > 4.5);
    assert!(bristling.tick("ready by=foe") > fresh.tick("ready by=foe"));
    assert!(volley("steel", 1).has("shielded stuck=false"));
}
