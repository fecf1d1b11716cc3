//! Runs a `.fight` script and prints what failed: `cargo run --example check_a_script FILE`.

use std::process::ExitCode;

use indes::{Options, Script};

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a script")?;
    let transcript = Script::load(path, &Options::new())?.run();
    for failure in transcript.failures() {
        eprintln!("{failure}");
    }
    println!("{} events, {} failures", transcript.events().len(), transcript.failures().len());
    Ok(if transcript.failures().is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
