//! In the footwork style, spacing decides. Longsword against longsword, unless stated.

use std::sync::LazyLock;

use indes::Options;

use crate::harness::*;
use crate::piste::{FOOTWORK, Piste};

/// A person's reaction, and one tap of the key for a step back.
const REACTION: u32 = 24;
const STEP_BACK: u32 = 15;
/// From here on a forward step makes a thrust.
const FAR_M: f32 = 2.08;
const UPWARD: Cut = CUTS[5];
const SIX: [Cut; 6] = [OVERHEAD, SWEEP, DIAGONAL, UPWARD, RISING, DEFAULT];
const THRUST: Cut = Cut { name: "thrust", stopped_by: "off", ..OVERHEAD };

/// Every 5 cm, from touching to beyond any reach.
static PISTES: LazyLock<Vec<(f32, Piste)>> =
    LazyLock::new(|| distances(0.65, 3.6, 60).map(|metres| (metres, Piste::at(metres))).collect());

fn nearest(metres: f32) -> &'static Piste {
    &PISTES.iter().min_by(|a, b| (a.0 - metres).abs().total_cmp(&(b.0 - metres).abs())).unwrap().1
}

/// The distances from which it lands, each with its damage.
fn landings(cut: Cut) -> Vec<(f32, f64)> {
    let pattern = format!("hit attack={}", cut.name);
    let damage = |piste: &Piste| piste.cut(cut).run().first(&pattern)?.get("damage")?.as_number();
    PISTES.iter().filter_map(|(metres, piste)| Some((*metres, damage(piste)?))).collect()
}

fn reach_m(cut: Cut) -> f32 {
    landings(cut).last().unwrap().0
}

/// Its longest unbroken run of distances with 80% of its best damage or more.
fn strong_band(cut: Cut) -> Vec<f32> {
    let landings = landings(cut);
    let best = landings.iter().map(|landing| landing.1).fold(0.0, f64::max);
    let run = landings.split(|landing| landing.1 < 0.8 * best).max_by_key(|run| run.len()).unwrap();
    run.iter().map(|landing| landing.0).collect()
}

fn at_its_best(cut: Cut) -> Piste {
    let band = strong_band(cut);
    nearest(band[band.len() / 2]).cut(cut)
}

fn startup(cut: Cut) -> u32 {
    at_its_best(cut).run().tick("hit") - START
}

/// How much sooner the attacker can act on hit, on block and on a whiff.
fn advantages(cut: Cut) -> [i64; 3] {
    let lead = |run: Run| i64::from(run.tick("ready by=foe")) - i64::from(run.tick("ready by=hero"));
    // From so far off only its name can make an overhead.
    let name = if cut.from == "low" { "upward_diagonal" } else { cut.name };
    let whiff = nearest(3.6).order(START, &format!("hero attack {name}")).run_out();
    let on_whiff = i64::from(START + startup(cut) + 1) - i64::from(whiff.tick("ready by=hero"));
    [lead(at_its_best(cut).run_out()), lead(at_its_best(cut).foe_guards(cut.stopped_by).run_out()), on_whiff]
}

/// The most ticks in a row, from `from` on, on which the foe can start some reply that lands before
/// the hero can act, whichever guard the hero asks for. The foe may step in first.
fn punish_window(piste: &Piste, from: u32) -> usize {
    let is_sure = |step: &str, walk: u32, at: u32| {
        let replied = piste.order(at, "foe guard off; foe move forward").strike(at + walk, "foe", step);
        ["high", "low", "left", "right"].iter().all(|guard| {
            let run = replied.order(from, &format!("hero guard {guard}")).run_out();
            let first = run.0.iter().find(|event| {
                let by = event.get("by").and_then(indes::Value::as_text);
                (event.name(), by) == (("hit"), Some("foe")) || (event.name(), by) == ("ready", Some("hero"))
            });
            first.is_some_and(|event| event.name() == "hit")
        })
    };
    let replies =
        ["stop", "back", "right", "forward"].into_iter().flat_map(|step| [0, 12].map(|walk| (step, walk)));
    replies
        .map(|(step, walk)| (from..from + 40).take_while(|&at| is_sure(step, walk, at)).count())
        .max()
        .unwrap()
}

#[test]
fn a_body_goes_where_its_step_and_lunge_send_it_wherever_the_target_is() {
    for (attack, before_contact) in [("overhead", 46), ("sweep", 36), ("default", 20), ("thrust", 30)] {
        let place = |metres, step: &str| {
            let orders = format!("hero move {step}; hero attack {attack}");
            nearest(metres).order(START, &orders).run_for(START + before_contact).last(0, "x")
        };
        for step in ["stop", "forward", "back"] {
            assert!(
                [1.8, 2.4, 3.5].iter().all(|&metres| (place(metres, step) - place(1.5, step)).abs() < 0.02),
                "{attack} {step}"
            );
        }
        assert!(
            place(2.0, "back") + 0.03 < place(2.0, "stop")
                && place(2.0, "stop") + 0.03 < place(2.0, "forward"),
            "{attack}"
        );
    }
}

#[test]
fn begun_too_far_a_cut_whiffs_and_too_near_it_lands_weakly() {
    for cut in SIX {
        let name = if cut.from == "low" { "upward_diagonal" } else { cut.name };
        let run = nearest(reach_m(cut) + 0.2).order(START, &format!("hero attack {name}")).run();
        assert!(
            !run.lands() && (0.05..0.3).contains(&run.number("whiff how=short", "gap_m")),
            "{cut:?}\n{run}"
        );
        let landings = landings(cut);
        let best = landings.iter().map(|landing| landing.1).fold(0.0, f64::max);
        assert!(landings[0].0 < 0.8 && best >= 2.0 * landings[0].1, "{cut:?}: {landings:?}");
    }
}

#[test]
fn each_strong_band_is_half_a_metre_wide() {
    for cut in CUTS.into_iter().chain([THRUST]) {
        let band = strong_band(cut);
        assert!(band[band.len() - 1] - band[0] >= 0.499, "{cut:?}: {band:?}");
    }
}

#[test]
fn a_run_up_adds_a_fifth_to_a_thrust_and_to_a_bash() {
    for (action, name) in [("strike", "thrust"), ("bash", "bash")] {
        let best = |run_up: u32| {
            let damage = |metres| {
                let piste =
                    Piste::under(Options::new().tuning(FOOTWORK).set("fighters.hero.shield=wooden"), metres);
                let run = piste
                    .order(0, "hero move forward")
                    .order(run_up, &format!("hero {action}; hero move stop"))
                    .run_out();
                run.first(&format!("hit attack={name}"))?.get("damage")?.as_number()
            };
            distances(1.0, 5.6, 24).filter_map(damage).fold(0.0, f64::max)
        };
        assert!(best(0) > 0.0 && best(40) >= 1.2 * best(0), "{name}: {} against {}", best(40), best(0));
    }
}

#[test]
fn a_running_thrust_catches_a_foe_who_only_retreats() {
    let chase = nearest(2.7).order(0, "foe move back").order(0, "hero move forward");
    let run = chase.order(40, "hero strike").run_for(120);
    assert!(run.has("hit attack=thrust") && run.last(1, "x") < 14.0, "{run}");
    assert!(!nearest(2.7).order(START, "foe move back").cut(THRUST).run().lands(), "a standing one does not");
}

#[test]
fn start_ups_run_from_quick_to_slow_and_most_can_be_guarded_on_reaction() {
    assert!(startup(DEFAULT) <= 26 && startup(OVERHEAD) >= 48);
    for cut in [OVERHEAD, SWEEP, DIAGONAL, UPWARD] {
        // A diagonal shows its line 7 ticks late.
        let seen = START + if cut.name == "diagonal" { 7 } else { 0 };
        for before in ["off", "high", "low", "left", "right"] {
            let run = at_its_best(cut)
                .foe_guards(before)
                .order(seen + REACTION, &format!("foe guard {}", cut.stopped_by))
                .run();
            assert!(!run.lands(), "{cut:?} from {before}\n{run}");
        }
    }
}

#[test]
fn a_hit_leaves_the_attacker_ahead_a_block_behind_and_a_whiff_further_behind() {
    for cut in SIX {
        let [hit, block, whiff] = advantages(cut);
        assert!(hit > 0 && hit >= block + 10 && block >= whiff + 10, "{cut:?}: {hit} {block} {whiff}");
    }
}

#[test]
fn a_whiffed_overhead_or_thrust_and_a_blocked_overhead_are_surely_punished() {
    let blocked = at_its_best(OVERHEAD).foe_guards("high");
    let stepped =
        nearest(reach_m(OVERHEAD) - 0.15).cut(OVERHEAD).foe_steps("back", START + REACTION, STEP_BACK);
    let short = nearest(reach_m(THRUST) + 0.15).cut(THRUST);
    for (piste, moment) in [(blocked, "ready by=foe"), (stepped, "whiff"), (short, "whiff")] {
        let run = piste.run_out();
        let window = punish_window(&piste, run.tick(moment));
        assert!(!run.lands() && window >= 15, "{window} ticks\n{run}");
    }
}

#[test]
fn the_lighter_cuts_are_safe_on_block() {
    for cut in [DEFAULT, RISING, SWEEP, DIAGONAL] {
        let blocked = at_its_best(cut).foe_guards(cut.stopped_by);
        assert_eq!(punish_window(&blocked, blocked.run_out().tick("ready by=foe")), 0, "{cut:?}");
    }
}

#[test]
fn one_step_back_avoids_the_outer_part_of_a_cut_but_not_a_deep_one_or_a_thrust() {
    let lands =
        |cut, metres| nearest(metres).cut(cut).foe_steps("back", START + REACTION, STEP_BACK).run().lands();
    for cut in [OVERHEAD, SWEEP, DIAGONAL] {
        let reach_m = reach_m(cut);
        assert!(distances(reach_m - 0.3, reach_m, 7).all(|metres| !lands(cut, metres)), "{cut:?}");
        assert!(distances(0.8, reach_m - 0.6, 7).all(|metres| lands(cut, metres)), "{cut:?}");
    }
    assert!(strong_band(THRUST).into_iter().all(|metres| metres > FAR_M && lands(THRUST, metres)));
}

#[test]
fn the_right_guard_leaks_under_one_blow_in_a_hundred_however_the_defender_moves() {
    let (mut tried, mut leaks) = (0, Vec::new());
    for cut in CUTS {
        for (metres, _) in landings(cut) {
            for (step, from) in
                [("stop", 0), ("forward", 10), ("forward", 25), ("back", 10), ("left", 20), ("right", 20)]
            {
                let moving = nearest(metres).cut(cut).foe_steps(step, START + from, 17);
                tried += 1;
                leaks.extend(
                    moving
                        .foe_guards(cut.stopped_by)
                        .run()
                        .lands()
                        .then(|| format!("{} {} {metres:.2} {step} {from}", cut.step, cut.from)),
                );
            }
        }
    }
    assert!(tried > 1500 && 100 * leaks.len() < tried, "{} of {tried}: {leaks:#?}", leaks.len());
}

#[test]
fn the_perfect_parry_is_6_to_14_ticks_wide_at_nine_distances_in_ten() {
    for cut in SIX {
        let arrives = START + startup(cut);
        let width = |&(metres, _): &(f32, f64)| {
            let guarded = nearest(metres).cut(cut).foe_guards(cut.stopped_by);
            let is_perfect =
                |at| guarded.order(at, "foe parry").run_for(arrives + 10).has("clash outcome=perfect");
            let timings: Vec<bool> = (arrives - 24..arrives + 2).map(is_perfect).collect();
            timings.split(|is_perfect| !is_perfect).map(<[bool]>::len).max().unwrap()
        };
        let widths: Vec<usize> = landings(cut).iter().map(width).collect();
        assert!(rate(widths.iter().map(|width| (6..=14).contains(width))) >= 0.9, "{cut:?}: {widths:?}");
    }
}

#[test]
fn against_an_attack_begun_deep_a_dodge_must_be_timed() {
    for cut in SIX.into_iter().chain([THRUST]) {
        let deep = nearest(strong_band(cut)[0]).cut(cut);
        let saves = |at: &u32| !deep.order(*at, "foe dodge").run().lands();
        let timings = (START..START + 60).filter(saves).count();
        assert!((1..=20).contains(&timings), "{cut:?}: {timings} ticks");
    }
}

#[test]
fn a_perfect_parry_still_earns_a_riposte_and_a_press_still_binds() {
    for cut in [OVERHEAD, SWEEP, DIAGONAL] {
        let guarded = nearest(1.4).cut(cut).foe_guards(cut.stopped_by);
        let parried = guarded.order(guarded.run().tick("clash") - 8, "foe parry");
        let riposte =
            parried.order(parried.run().tick("clash outcome=perfect") + REACTION, "foe strike").run_out();
        assert!(riposte.has("stagger to=hero") && riposte.has("hit by=foe"), "{cut:?}\n{riposte}");
        assert!(guarded.order(START + 30, "hero press").run_out().has("bind"), "{cut:?}");
    }
}

#[test]
fn a_sidestep_still_avoids_an_overhead_or_a_thrust_and_never_a_sweep() {
    let escapes = |cut| {
        let attacked = at_its_best(cut);
        (START + 15..START + 50).filter(|&at| !attacked.foe_steps("left", at, 17).run().lands()).count()
    };
    assert!(escapes(OVERHEAD) >= 10 && escapes(THRUST) >= 10 && escapes(SWEEP) == 0);
}
