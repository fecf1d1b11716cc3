//! The bind, its leverage and its five exits.

use crate::harness::*;

/// By this tick any manoeuvring is over, and an exit is tried.
const EXIT: u32 = 240;
const EXITS: [&str; 5] = ["grapple", "displace", "wind", "pommel", "withdraw"];

fn bound(cut: Cut, metres: f32) -> Scene {
    Scene::at(metres).foe_guards(cut.stopped_by).cut(cut).line("+10 hero press\n400 end")
}

fn after_steps(who: &str, direction: &str, ticks: u32) -> Scene {
    bound(SWEEP, 1.3).line(format!("100 {who} move {direction}\n+{ticks} {who} move stop"))
}

fn worked(run: &Run, who: &str, exit: &str) -> bool {
    run.has(&match exit {
        "grapple" => format!("grapple by={who}"),
        "displace" => format!("opened by={who} how=displaced"),
        _ => format!("hit by={who}"),
    })
}

/// The exit that gains most against a foe who does nothing: a hold, else an opening, else the
/// earliest wound.
fn best_exit(scene: &Scene, who: &str) -> &'static str {
    let runs = EXITS.map(|exit| (exit, scene.clone().line(format!("{EXIT} {who} {exit}")).run()));
    let working = runs.iter().filter(|(exit, run)| worked(run, who, exit));
    working.min_by_key(|(exit, run)| if EXITS[..2].contains(exit) { 0 } else { run.tick("hit") }).unwrap().0
}

#[test]
fn pressing_into_a_guard_binds_and_the_solver_holds_it_for_seconds() {
    for (cut, metres) in
        CUTS.into_iter().flat_map(|cut| distances(1.0, 1.4, 3).map(move |metres| (cut, metres)))
    {
        let run = bound(cut, metres).line("390 hero withdraw").run();
        assert!(run.tick("bind") < 100 && run.tick("bind_end") == 390 && !run.has("hit"), "{cut:?}\n{run}");
        assert!((run.number("bind", "leverage") - run.number("bind_end", "leverage")).abs() < 0.05, "{run}");
    }
    assert!(!Scene::at(1.3).foe_guards("left").cut(SWEEP).run().has("bind"));
}

#[test]
fn stepping_back_leaves_a_bind() {
    for who in ["hero", "foe"] {
        assert!(after_steps(who, "back", 15).run().has(&format!("bind_end by={who} how=step_back")));
    }
}

#[test]
fn footwork_moves_the_contact_and_the_nearer_hilt_has_the_leverage() {
    let displace = |scene: Scene, who: &str| scene.line(format!("{EXIT} {who} displace")).run();
    let (weak, strong) =
        (displace(bound(SWEEP, 1.3), "hero"), displace(after_steps("hero", "forward", 95), "hero"));
    assert!(weak.number("bind_move", "leverage") < 0.45 && weak.has("bind_fail"), "{weak}");
    assert!(strong.number("bind_move", "leverage") > 0.6 && worked(&strong, "hero", "displace"), "{strong}");
    assert!(worked(&displace(bound(SWEEP, 1.3), "foe"), "foe", "displace"));
    assert!(displace(after_steps("hero", "left", 50), "hero").number("bind_move", "leverage") > 0.47);
}

#[test]
fn each_exit_has_a_geometry_in_which_it_is_best() {
    assert_eq!(best_exit(&bound(SWEEP, 1.3), "foe"), "displace");
    assert_eq!(best_exit(&bound(SWEEP, 1.3), "hero"), "withdraw");
    assert_eq!(best_exit(&after_steps("hero", "left", 55), "hero"), "wind");
    assert_eq!(best_exit(&after_steps("foe", "forward", 80), "hero"), "grapple");
    let mut closing =
        (20..60).step_by(3).map(|ticks| best_exit(&after_steps("foe", "forward", ticks), "hero"));
    assert!(closing.any(|exit| exit == "pommel"));
}

#[test]
fn each_exit_has_an_answer() {
    let cases = [
        (bound(SWEEP, 1.3), "foe", "displace", "hero withdraw"),
        (after_steps("hero", "left", 55), "hero", "wind", "foe move back"),
        (bound(SWEEP, 1.3), "hero", "withdraw", "foe guard right"),
        (after_steps("foe", "forward", 50), "hero", "pommel", "foe move back"),
        (after_steps("foe", "forward", 65), "hero", "grapple", "foe move back"),
    ];
    for (scene, who, exit, answer) in cases {
        let scene = scene.line(format!("{EXIT} {who} {exit}"));
        assert!(worked(&scene.run(), who, exit), "{exit} unanswered\n{}", scene.run());
        let answered = scene.line(format!("+8 {answer}")).run();
        assert!(!worked(&answered, who, exit), "{exit} answered\n{answered}");
    }
}

#[test]
fn only_a_violent_displacement_or_deflection_disarms() {
    let displaced = |strength| {
        bound(SWEEP, 1.3)
            .line(format!("set fighters.foe.stats.strength {strength}\n{EXIT} foe displace"))
            .run()
            .has("disarmed to=hero")
    };
    assert_eq!([1.0, 2.6].map(displaced), [false, true]);
    let parried = |strength| {
        let scene = Scene::at(1.3)
            .line(format!("set fighters.hero.stats.strength {strength}"))
            .foe_guards("high")
            .cut(OVERHEAD);
        (START + 35..START + 55)
            .any(|at| scene.clone().line(format!("{at} foe parry")).run().has("disarmed to=hero"))
    };
    assert_eq!([1.0, 0.45].map(parried), [false, true]);
}
