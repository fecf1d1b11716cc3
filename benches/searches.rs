//! Times the searches beside `balance`, from outside the program. docs/performance.md has the figures.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const FIT: &str = "arena salle
require frames overhead on_block=-35..-30 damage=20..22
vary melee.attacks.overhead.block_follow_s 0..0.9
vary melee.attacks.overhead.damage 0.5..2
";

struct Cost {
    seconds: f64,
    /// Where the system reports it.
    peak_memory: String,
}

fn peak_memory(process: u32) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
}

fn cost(arguments: &[&str]) -> Result<Cost, Box<dyn Error>> {
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/release/indes");
    let (start, mut memory) = (Instant::now(), None);
    let child = Command::new(program).args(arguments).stdout(Stdio::null()).spawn();
    let mut child = child.map_err(|error| format!("run `cargo build --release` first: {error}"))?;
    while child.try_wait()?.is_none() {
        memory = peak_memory(child.id()).or(memory);
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(child.wait()?.success(), "{arguments:?} failed");
    Ok(Cost { seconds: start.elapsed().as_secs_f64(), peak_memory: memory.unwrap_or_default() })
}

fn main() -> Result<(), Box<dyn Error>> {
    let script = std::env::temp_dir().join(format!("indes-fit-{}.fight", std::process::id()));
    std::fs::write(&script, FIT)?;
    let baseline = cost(&["balance", "duel", "--fights", "1000"])?.seconds;
    println!("balance duel --fights 1000: {baseline:.1} s");
    let Cost { seconds, .. } =
        cost(&["balance", "salle", "--brain", "player", "--fights", "100", "--jobs", "1"])?;
    println!(
        "the planner `player`: {:.1} fights a second on one core, its practice included",
        100.0 / seconds
    );
    let sent = script.with_extension("playtest");
    std::fs::write(&sent, indes::bench::playtest("warden", 1000)?)?;
    let Cost { seconds, peak_memory } = cost(&["playtests", &sent.to_string_lossy()])?;
    println!("playtests, of 1000 fights against the warden: {seconds:.1} s, {peak_memory}");
    std::fs::remove_file(sent)?;
    for arguments in
        [["exploit", "salle"], ["worth", "salle"], ["solve", "salle"], ["fit", &script.to_string_lossy()]]
    {
        let Cost { seconds, peak_memory } = cost(&arguments)?;
        println!("{}: {seconds:.1} s, {:.1} times as long, {peak_memory}", arguments[0], seconds / baseline);
    }
    Ok(std::fs::remove_file(script)?)
}
