//! The command line: one file a command.
//!
//! Results go to standard output, and progress and errors to standard error. The exit status is 0
//! if all is well, 1 if an expectation failed and 2 for bad input.

mod apply;
mod balance;
mod changes;
mod check;
mod completion;
mod diff;
mod exploit;
mod export;
mod files;
mod fit;
mod frames;
mod git;
mod host;
mod init;
mod list;
mod matrix;
mod measuring;
mod new;
mod output;
mod outputs;
mod parry_map;
mod play;
mod playtests;
mod report;
mod run;
mod serve;
mod share;
mod shared;
mod solve;
mod test;
mod test_report;
mod worth;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};

use self::shared::Shared;
use crate::text::Error;

const EXAMPLES: &str = "\
Examples:
  indes                                   fight a duel in which footwork decides
  indes play tutorial                     learn the keys in five minutes
  indes play bridge --brain duelist       watch a brain fight an encounter
  indes host salle                        fight a colleague in another terminal
  indes run parry.fight --explain         run a script, with every formula
  indes test tests/                       check a folder of scripts
  indes frames --arena salle              each attack's frame data and reach
  indes balance duel --set fighters.hero.weapon=axe
  indes exploit salle                     look for cheap ways to win
  indes report salle --output salle.html  a page to send, in which every cell plays
  indes new ashen --from deflect          start a game of your own
  indes share --output game.html          a page on which testers play it";

#[derive(Debug, Parser)]
#[command(version, about, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    screen: play::ScreenOptions,
}

#[derive(Debug, Subcommand)]
enum CliCommand {
    /// Play an arena. With no command at all, indes plays your game, or else the salle
    Play(Tuned<play::Play>),
    /// Wait for a colleague in another terminal, and fight them or beside them
    Host(Tuned<host::Host>),
    /// Join a colleague who is hosting
    Join(host::Join),
    /// Run a script without a terminal, and print its events
    Run(Tuned<run::Run>),
    /// Check the expectations of scripts, or of folders of them
    Test(Tuned<test::Test>),
    /// Open a script in the arena view
    Watch(Tuned<play::Watch>),
    /// Validate arenas, tuning, key maps and scripts
    Check(Tuned<check::Check>),
    /// Name the arenas, weapons, attacks, brains and the rest
    List(Tuned<list::List>),
    /// Start a game of your own, in a new folder
    New(new::New),
    /// Write an overlay's or a sheet's values into the game's own files
    Apply(apply::Apply),
    /// Print the game's values and measured moves, for an engine or a spreadsheet
    Export(Tuned<export::Export>),
    /// Compare the game with a git revision: keys, frame data, tests and win rates
    Changes(Tuned<changes::Changes>),
    /// Write the shipped arenas, tuning and key maps into a folder, to edit
    Init(init::Init),
    /// Measure each attack's start-up, reach, damage and advantage
    Frames(Tuned<frames::Frames>),
    /// Measure every attack against every defence
    Matrix(Tuned<matrix::Matrix>),
    /// Map a parry's outcome by timing and distance
    ParryMap(Tuned<parry_map::ParryMap>),
    /// Fight an arena many times between brains, and sum it up
    Balance(Tuned<balance::Balance>),
    /// Search for cheap ways to win: blind loops, simple rules, sheets of answers, locks and stalls
    Exploit(Tuned<exploit::Exploit>),
    /// Ban each attack, move and defence in turn, and then allow only it: what is each worth?
    Worth(Tuned<worth::Worth>),
    /// Solve one exchange at each distance: is each option ever the right one?
    Solve(Tuned<solve::Solve>),
    /// Find the smallest change to some keys that meets a script's requirements
    Fit(Tuned<fit::Fit>),
    /// Find the first event that an overlay changes in a script, and the key to blame
    Diff(Tuned<diff::Diff>),
    /// Write one web page of an arena's measurements, in which every cell plays its fight
    Report(Tuned<report::Page>),
    /// Write one web page on which testers play the game, and from which they send their fights
    Share(Tuned<share::Share>),
    /// Replay the fights that testers sent: what kills them, and how are their parries timed?
    Playtests(playtests::Playtests),
    /// Step fights for another program: a JSON request a line in, an answer a line out
    Serve(Tuned<serve::Serve>),
    /// Print a shell's completion script
    Completions(completion::Completions),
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
enum ExitStatus {
    Fine = 0,
    Failed = 1,
    BadInput = 2,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}

type Done = Result<ExitStatus, Stop>;

/// Runs the program. It is exported only for the binary's sake, and is no part of the API.
#[must_use]
pub fn main() -> ExitCode {
    completion::answer_shell(Cli::command);
    ExitCode::from(match dispatch(Cli::parse()) {
        Ok(status) => status as u8,
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitStatus::Fine as u8,
        Err(stop) => {
            say(&stop);
            ExitStatus::BadInput as u8
        }
    })
}

/// Writes a line to standard error, which may be closed.
fn say(message: &dyn std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

fn dispatch(cli: Cli) -> Done {
    let Cli { command, shared, screen } = cli;
    match command {
        None => play::Play::bare(screen).run(&shared),
        Some(CliCommand::Play(Tuned { command, shared: after })) => {
            command.after(screen).run(&shared.and(after))
        }
        Some(CliCommand::Watch(Tuned { command, shared: after })) => {
            command.after(screen).run(&shared.and(after))
        }
        Some(CliCommand::Host(Tuned { command, shared: after })) => command.run(screen, &shared.and(after)),
        Some(CliCommand::Join(_) | CliCommand::Playtests(_)) if !shared.spelt().is_empty() => {
            Err(Error::new("this command takes no --seed, --tuning or --set: its game is sent to it").into())
        }
        Some(CliCommand::Join(command)) => command.run(screen),
        Some(CliCommand::Run(tuned)) => tuned.print(shared, run::Run::run),
        Some(CliCommand::Test(tuned)) => tuned.print(shared, test::Test::run),
        Some(CliCommand::Check(tuned)) => tuned.print(shared, check::Check::run),
        Some(CliCommand::List(tuned)) => tuned.print(shared, list::List::run),
        Some(CliCommand::Frames(tuned)) => tuned.print(shared, frames::Frames::run),
        Some(CliCommand::Matrix(tuned)) => tuned.print(shared, matrix::Matrix::run),
        Some(CliCommand::ParryMap(tuned)) => tuned.print(shared, parry_map::ParryMap::run),
        Some(CliCommand::Balance(tuned)) => tuned.print(shared, balance::Balance::run),
        Some(CliCommand::Exploit(tuned)) => tuned.print(shared, exploit::Exploit::run),
        Some(CliCommand::Worth(tuned)) => tuned.print(shared, worth::Worth::run),
        Some(CliCommand::Solve(tuned)) => tuned.print(shared, solve::Solve::run),
        Some(CliCommand::Fit(tuned)) => tuned.print(shared, fit::Fit::run),
        Some(CliCommand::Diff(tuned)) => tuned.print(shared, diff::Diff::run),
        Some(CliCommand::Report(tuned)) => tuned.print(shared, report::Page::run),
        Some(CliCommand::Share(tuned)) => tuned.print(shared, share::Share::run),
        Some(CliCommand::Playtests(command)) => printing(|out| command.run(out)),
        Some(CliCommand::Serve(tuned)) => tuned.print(shared, |_, shared, out| serve::run(shared, out)),
        Some(CliCommand::Init(command)) => printing(|out| command.run(out)),
        Some(CliCommand::Export(tuned)) => tuned.print(shared, export::Export::run),
        Some(CliCommand::Changes(tuned)) => tuned.print(shared, changes::Changes::run),
        Some(CliCommand::New(command)) => printing(|out| command.run(out)),
        Some(CliCommand::Apply(_)) if !shared.spelt().is_empty() => Err(Error::new(
            "`indes apply` takes no --seed, --tuning or --set: it writes only its file's values",
        )
        .into()),
        Some(CliCommand::Apply(command)) => printing(|out| command.run(out)),
        Some(CliCommand::Completions(command)) => printing(|out| command.run(out)),
    }
}

type Out = io::BufWriter<io::Stdout>;

/// Runs a command whose results go to standard output. Playing is not one: its terminal may have
/// closed, and then there is nothing to flush to.
fn printing(command: impl FnOnce(&mut Out) -> Done) -> Done {
    let mut out = Out::new(io::stdout());
    let status = command(&mut out)?;
    despite(out.flush(), status)
}

/// A reader that has gone away must not turn a failure into a success.
fn despite(printed: io::Result<()>, status: ExitStatus) -> Done {
    match printed {
        Err(error) if status == ExitStatus::Fine => Err(error.into()),
        _ => Ok(status),
    }
}

// A command's own options, and the shared ones that follow its name. (A doc comment here would
// become every command's help.)
#[derive(Debug, Args)]
struct Tuned<T: Args> {
    #[command(flatten)]
    command: T,
    #[command(flatten)]
    shared: Shared,
}

impl<T: Args> Tuned<T> {
    fn print(self, before: Shared, run: impl FnOnce(&T, &Shared, &mut Out) -> Done) -> Done {
        printing(|out| run(&self.command, &before.and(self.shared), out))
    }
}
