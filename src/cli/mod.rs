//! The command line: one file a command.
//!
//! Results go to standard output, and progress and errors to standard error. The exit status is 0
//! if all is well, 1 if an expectation failed and 2 for bad input.

mod balance;
mod check;
mod diff;
mod init;
mod list;
mod matrix;
mod output;
mod parry_map;
mod play;
mod run;
mod shared;
mod test;
mod test_report;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::content::Error;

const EXAMPLES: &str = "\
Examples:
  indes                                   fight a duel
  indes play tutorial                     learn the keys in five minutes
  indes play bridge --brain duelist       watch a brain fight an encounter
  indes run parry.fight --explain         run a script, with every formula
  indes test tests/                       check a folder of scripts
  indes balance duel --set fighters.hero.weapon=axe
  indes init my-game                      get the arenas and tuning to edit";

#[derive(Debug, Parser)]
#[command(version, about, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: shared::Shared,
    #[command(flatten)]
    screen: play::Screen,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play an arena; with no command at all, the duel
    Play(play::Play),
    /// Run a script without a terminal, and print its events
    Run(run::Run),
    /// Check the expectations of scripts, or of folders of them
    Test(test::Test),
    /// Open a script in the arena view
    Watch(play::Watch),
    /// Validate arenas, tuning, key maps and scripts
    Check(check::Check),
    /// Name what is shipped
    List(list::List),
    /// Write the shipped arenas, tuning and key maps into a folder, to edit
    Init(init::Init),
    /// Measure every attack against every defence
    Matrix(matrix::Matrix),
    /// Map a parry's outcome by timing and distance
    ParryMap(parry_map::ParryMap),
    /// Fight an arena many times between brains, and sum it up
    Balance(balance::Balance),
    /// Find the first event that an overlay changes in a script, and the key to blame
    Diff(diff::Diff),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  indes completions bash > ~/.local/share/bash-completion/completions/indes"
    )]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// Why a command stopped short.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("{0}")]
    Input(#[from] Error),
    #[error("error: {0}")]
    Output(#[from] io::Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    Failed = 1,
    BadInput = 2,
}

type Done = Result<Status, Stop>;

/// Runs the program. It is exported only for the binary's sake, and is no part of the API.
#[must_use]
pub fn main() -> ExitCode {
    let mut out = io::BufWriter::new(io::stdout());
    let done = dispatch(Cli::parse(), &mut out).and_then(|status| Ok(out.flush().map(|()| status)?));
    ExitCode::from(match done {
        Ok(status) => status as u8,
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Fine as u8,
        Err(stop) => {
            say(&stop);
            Status::BadInput as u8
        }
    })
}

/// Writes a line to standard error, which may be closed.
fn say(message: &dyn std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

fn dispatch(cli: Cli, out: &mut impl Write) -> Done {
    let Cli { command, shared, screen } = cli;
    match command.unwrap_or_else(|| Command::Play(play::Play::duel(screen))) {
        Command::Play(command) => command.run(&shared),
        Command::Run(command) => command.run(&shared, out),
        Command::Test(command) => command.run(&shared, out),
        Command::Watch(command) => command.run(&shared),
        Command::Check(command) => command.run(&shared, out),
        Command::List(command) => command.run(&shared, out),
        Command::Init(command) => command.run(out),
        Command::Matrix(command) => command.run(&shared, out),
        Command::ParryMap(command) => command.run(&shared, out),
        Command::Balance(command) => command.run(&shared, out),
        Command::Diff(command) => command.run(&shared, out),
        Command::Completions { shell } => {
            // The generator panics if it can't write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "indes", &mut script);
            out.write_all(&script)?;
            Ok(Status::Fine)
        }
    }
}
