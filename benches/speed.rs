//! Times the library and the screen. docs/performance.md has the figures.

mod rapier_scene;

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use indes::bench::{Blades, CYCLE, Duels, Rollbacks, Screen, write_large_game};

/// Many short rounds, so that a burst of other work on the machine spoils few of them.
const ROUNDS: usize = 51;
const TEN_MINUTES: u32 = 36_000;

fn microseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e6
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Microseconds a tick of a swinging-blades scene, after one cycle to warm up. Fighters slowly push
/// each other apart, so each round needs a fresh scene, and proof that its blades still meet.
fn time_blades(fighters: usize, cycles: u32, mut step: impl FnMut() -> usize) -> f64 {
    let mut cycle = || (0..CYCLE).map(|_| step()).sum::<usize>();
    cycle();
    let mut fewest_contacts = 0;
    let time = microseconds(|| fewest_contacts = (0..cycles).map(|_| cycle()).min().unwrap_or(0));
    assert!(fewest_contacts >= fighters, "blades must meet in every cycle");
    time / f64::from(cycles * CYCLE)
}

fn solver_and_whole_ticks() -> Result<(), Box<dyn Error>> {
    println!("fighters  rapier µs  solver µs  faster  whole tick µs  faster  µs a fighter");
    for (fighters, cycles) in [(2_u16, 30), (20, 15), (200, 8)] {
        let (count, ticks) = (usize::from(fighters), cycles * CYCLE);
        let duels = if count == 2 { Duels::salle()? } else { Duels::new(count)? };
        let mut rounds = Vec::new();
        // The three take turns, so that noise falls on all alike.
        for _ in 0..ROUNDS {
            let (mut rapier, mut solver) = (rapier_scene::Blades::new(count), Blades::new(count)?);
            rounds.push([
                time_blades(count, cycles, || rapier.step()),
                time_blades(count, cycles, || solver.step()),
                microseconds(|| duels.play(ticks)) / f64::from(ticks),
            ]);
        }
        let [rapier, solver, whole] =
            [0, 1, 2].map(|run| median(rounds.iter().map(|round| round[run]).collect()));
        let (each, [solver_gain, whole_gain]) =
            (whole / f64::from(fighters), [solver, whole].map(|ours| rapier / ours));
        println!(
            "{fighters:>8}  {rapier:>9.1}  {solver:>9.2}  {solver_gain:>5.1}x  {whole:>13.2}  {whole_gain:>5.1}x  {each:>12.2}"
        );
    }
    Ok(())
}

fn rules() -> Result<(), Box<dyn Error>> {
    const TICKS: u32 = 1200;
    let fights = [Duels::with_rules(20, 0)?, Duels::with_rules(20, 10)?];
    assert_eq!(fights[0].play(TICKS), fights[1].play(TICKS), "the rules must leave the fight alone");
    let rounds: Vec<[f64; 2]> =
        (0..ROUNDS).map(|_| fights.each_ref().map(|fight| microseconds(|| fight.play(TICKS)))).collect();
    let [without, with] =
        [0, 1].map(|run| median(rounds.iter().map(|round| round[run]).collect()) / f64::from(TICKS));
    println!(
        "a tick of twenty: {without:.1} µs, and {with:.1} µs with ten rules each: {:+.0}%",
        100.0 * (with / without - 1.0)
    );
    Ok(())
}

fn triggers() -> Result<(), Box<dyn Error>> {
    const TICKS: u32 = 12_000;
    let fights = [Duels::salle()?, Duels::salle_with_triggers(10)?];
    assert_eq!(fights[0].play(TICKS), fights[1].play(TICKS), "the triggers must leave the fight alone");
    let rounds: Vec<[f64; 2]> =
        (0..ROUNDS).map(|_| fights.each_ref().map(|fight| microseconds(|| fight.play(TICKS)))).collect();
    let [without, with] =
        [0, 1].map(|run| median(rounds.iter().map(|round| round[run]).collect()) / f64::from(TICKS));
    println!(
        "a tick of the salle: {without:.2} µs, and {with:.2} µs with ten triggers each: {:+.0}%",
        100.0 * (with / without - 1.0)
    );
    Ok(())
}

fn snapshots() -> Result<(), Box<dyn Error>> {
    let mut fight = Duels::salle()?;
    fight.seek(600);
    let round = |_| microseconds(|| (0..1000).for_each(|_| drop(black_box(fight.snapshot())))) / 1e3;
    println!("a snapshot of the salle: {:.2} µs", median((0..ROUNDS).map(round).collect()));
    Ok(())
}

/// The process's peak memory so far, where the system reports it.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
}

fn history() -> Result<(), Box<dyn Error>> {
    let mut fight = Duels::new(8)?;
    fight.seek(TEN_MINUTES);
    let slowest =
        (0..500).map(|jump| microseconds(|| fight.seek(jump * 7919 % TEN_MINUTES))).fold(0.0, f64::max);
    println!(
        "ten minutes of eight: slowest of 500 seeks {:.1} ms, peak memory {}",
        slowest / 1e3,
        peak_memory().unwrap_or_default()
    );
    Ok(())
}

fn frames() -> Result<(), Box<dyn Error>> {
    for arena in ["duel", "melee"] {
        let mut screen = Screen::new(arena)?;
        let mut times: Vec<f64> = (0..1000).map(|_| microseconds(|| screen.frame()) / 1e3).collect();
        times.sort_by(f64::total_cmp);
        println!(
            "a frame of {arena} at 120x36: median {:.2} ms, 99th percentile {:.2} ms",
            times[500], times[990]
        );
    }
    Ok(())
}

fn planners() -> Result<(), Box<dyn Error>> {
    let mut screen = Screen::against("expert")?;
    screen.frame()?;
    let slowest = (0..7200).map(|_| microseconds(|| screen.frame()) / 1e3).fold(0.0, f64::max);
    println!("the slowest frame of two minutes against the expert: {slowest:.1} ms");
    Ok(())
}

fn rollbacks() -> Result<(), Box<dyn Error>> {
    let mut times = Vec::new();
    for seed in 0..10 {
        let mut both = Rollbacks::new(seed)?;
        let frames = (0..1200).map(|_| both.frame(|work| microseconds(work) / 1e3));
        times.extend(frames.filter(|&(_, ticks)| ticks >= 8).map(|(time, _)| time));
    }
    times.sort_by(f64::total_cmp);
    let [median, high, slowest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!(
        "{} frames that roll back 8 ticks or more: median {median:.2} ms, 99th percentile {high:.2} ms, slowest {slowest:.2} ms",
        times.len()
    );
    Ok(())
}

fn large_game() -> Result<(), Box<dyn Error>> {
    let folder = std::env::temp_dir().join(format!("indes-game-{}", std::process::id()));
    write_large_game(&folder)?;
    let start = Instant::now();
    let mut screen = Screen::new(&folder.join("arenas/r7.ron").to_string_lossy())?;
    screen.frame()?;
    let (opening, game) = (start.elapsed(), folder.join("game/game.ron"));
    let mut saves = Vec::new();
    for round in 0..11 {
        // Each save changes an attack that the hero has, so its reach is measured again.
        let (from, to) = (
            format!("windup_s: 0.30{}", "1".repeat(round)),
            format!("windup_s: 0.30{}", "1".repeat(round + 1)),
        );
        std::fs::write(&game, std::fs::read_to_string(&game)?.replacen(&from, &to, 1))?;
        saves.push(microseconds(|| (screen.reload(), screen.frame(), screen.frame(), screen.frame())) / 1e3);
    }
    println!(
        "a game of 200 attacks and 50 arenas: opens in {opening:.0?}, and a save reloads in {:.0} ms",
        median(saves)
    );
    Ok(std::fs::remove_dir_all(folder)?)
}

/// Some fights and nothing else, for a profiler to count.
fn profile() -> Result<(), Box<dyn Error>> {
    black_box([Duels::salle()?.play(40_000), Duels::new(20)?.play(4000)]);
    Ok(())
}

type Benchmark = fn() -> Result<(), Box<dyn Error>>;

/// Runs those that are named, or else all but `profile`.
fn main() -> Result<(), Box<dyn Error>> {
    let all: [(&str, Benchmark); 10] = [
        ("history", history),
        ("frames", frames),
        ("large_game", large_game),
        ("planners", planners),
        ("rollbacks", rollbacks),
        ("rules", rules),
        ("triggers", triggers),
        ("snapshots", snapshots),
        ("ticks", solver_and_whole_ticks),
        ("profile", profile),
    ];
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted =
        |name: &str| if named.is_empty() { name != "profile" } else { named.iter().any(|word| word == name) };
    all.iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, run)| run())
}
