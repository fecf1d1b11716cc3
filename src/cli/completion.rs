//! `indes completions`. The shell asks the program at each Tab, so a game's own names are offered.

use std::ffi::OsStr;
use std::io::Write;

use clap::{Arg, Args, Command};
use clap_complete::engine::{ArgValueCompleter, CompletionCandidate, PathCompleter, ValueCompleter};
use clap_complete::env::{CompleteEnv, Shells};

use super::{Done, ExitStatus};
use crate::content::Project;
use crate::content::shipped::Shelf;

const VARIABLE: &str = "INDES_COMPLETE";

#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  indes completions bash > ~/.local/share/bash-completion/completions/indes"
)]
pub struct Completions {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self, out: &mut impl Write) -> Done {
        if let Some(shell) = Shells::builtins().completer(&self.shell.to_string()) {
            shell.write_registration(VARIABLE, "indes", "indes", "indes", out)?;
        }
        Ok(ExitStatus::Fine)
    }
}

/// If a shell is asking, this answers and exits.
pub fn answer_shell(command: fn() -> Command) {
    let factory = || command().mut_args(with_names).mut_subcommands(|inner| inner.mut_args(with_names));
    CompleteEnv::with_factory(factory).var(VARIABLE).complete();
}

fn with_names(argument: Arg) -> Arg {
    let shelf = match argument.get_id().as_str() {
        "arena" | "subject" => Shelf::Arenas,
        "tuning" | "against" => Shelf::Overlays,
        "keys" => Shelf::Keys,
        _ => return argument,
    };
    argument.add(ArgValueCompleter::new(move |typed: &OsStr| {
        let project = Project::around("".as_ref()).ok().flatten();
        let names = Project::offered(project.as_deref(), shelf).into_iter();
        let matching = names.filter(|name| name.starts_with(&*typed.to_string_lossy()));
        matching.map(CompletionCandidate::new).chain(PathCompleter::any().complete(typed)).collect::<Vec<_>>()
    }))
}
