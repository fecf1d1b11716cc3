//! Times `serve` beside the library, and `report`. docs/performance.md has the figures.

use std::error::Error;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use indes::{Fight, Options};

type Outcome<T> = Result<T, Box<dyn Error>>;

const ROUNDS: usize = 21;
/// Short enough for both fighters to be standing at the end.
const STEPS: u32 = 600;
const OPEN: &str = "{\"op\": \"open\", \"arena\": \"salle\", \"control\": [\"hero\"]}\n{\"op\": \"save\"}\n";
const RESTORE: &str = "{\"op\": \"restore\", \"state\": 1}\n";
/// The hero gives an order on every step, as an agent would.
const ORDERS: [&str; 4] = ["hero move forward", "hero guard high", "hero move left", "hero move stop"];

fn program() -> Command {
    let built = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/release/indes");
    Command::new(std::env::var_os("INDES").map_or_else(|| built.into(), PathBuf::from))
}

fn orders() -> impl Iterator<Item = &'static str> {
    (0..STEPS as usize).map(|step| ORDERS[step / 20 % ORDERS.len()])
}

fn seconds(work: impl FnOnce() -> Outcome<()>) -> Outcome<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn serve() -> Outcome<()> {
    let child = program().arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.map_err(|error| format!("run `cargo build --release` first: {error}"))?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    let (mut output, mut answer) = (BufReader::new(output), String::new());
    let mut ask = |requests: &str| -> Outcome<()> {
        input.write_all(requests.as_bytes())?;
        for _ in requests.lines() {
            answer.clear();
            output.read_line(&mut answer)?;
            assert!(answer.starts_with("{\"ok\":true") && !answer.contains("\"decided\":true"), "{answer}");
        }
        Ok(())
    };
    ask(OPEN)?;
    let steps: Vec<String> =
        orders().map(|order| format!("{{\"op\": \"step\", \"orders\": [\"{order}\"]}}\n")).collect();
    let (start, mut rounds) = (Fight::open("salle", &Options::new())?, Vec::new());
    for _ in 0..ROUNDS {
        let mut fight = start.clone();
        let library = seconds(|| {
            Ok(orders().try_for_each(|order| fight.order(order).map(|()| drop(black_box(fight.step()))))?)
        })?;
        ask(RESTORE)?;
        let in_turn = seconds(|| steps.iter().try_for_each(|step| ask(step)))?;
        ask(RESTORE)?;
        rounds.push([
            library,
            in_turn,
            seconds(|| steps.chunks(20).try_for_each(|batch| ask(&batch.concat())))?,
        ]);
    }
    let times =
        [0, 1, 2].map(|run| median(rounds.iter().map(|round| round[run]).collect()) / f64::from(STEPS));
    for (way, time) in
        ["the library", "serve, awaiting each answer", "serve, 20 requests ahead"].iter().zip(times)
    {
        println!(
            "{way}: {:.0} steps a second, {:.1} µs, {:.1} times the library's",
            1.0 / time,
            1e6 * time,
            time / times[0]
        );
    }
    drop(input);
    Ok(child.wait().map(drop)?)
}

fn report() -> Outcome<()> {
    let page = std::env::temp_dir().join(format!("indes-report-{}.html", std::process::id()));
    for flags in [&["--quick"][..], &[]] {
        let mut command = program();
        command.args(["report", "salle", "--output"]).arg(&page).args(flags).stdout(Stdio::null());
        let time = seconds(|| {
            assert!(command.status()?.success(), "the report {flags:?} failed");
            Ok(())
        })?;
        println!("report {flags:?}: {} kB in {time:.1} s", page.metadata()?.len() / 1000);
        std::fs::remove_file(&page)?;
    }
    Ok(())
}

fn main() -> Outcome<()> {
    serve()?;
    if std::env::args().any(|argument| argument == "serve") { Ok(()) } else { report() }
}
