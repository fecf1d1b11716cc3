//! `indes run`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::files::{Force, read_script};
use super::output::OutputFormat;
use super::outputs::{OutputFile, inputs_of};
use super::shared::Shared;
use super::{Done, ExitStatus, despite, say};

use crate::fight::Event;
use crate::resolution::ReceiptStage;
use crate::script::{Script, Transcript, recording};
use crate::search::Intentions;

use crate::text::Error;

const FAILURES_SHOWN: usize = 5;

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes run parry.fight --explain\n  indes run parry.fight --frames > poses.jsonl\n  echo '0 hero brain on' | indes run - --seed 3 --record duel.fight"
)]
pub struct Run {
    /// A .fight file, or - for standard input
    script: PathBuf,
    /// How to print the events
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
    /// Print each contact's receipt: every stage with its formula, roll and margin
    #[arg(long)]
    explain: bool,
    /// Print a frame for each tick in place of the events, as JSON: every pose, bar and spell
    #[arg(long, conflicts_with = "explain")]
    frames: bool,
    /// Also save the fight as a recording; - prints that in place of the events
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Run {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        let script = Script::from_source(read_script(&self.script)?, &shared.options())?;
        Intentions::read(&script)?;
        if let Some(path) = &self.record {
            // A recording loses nothing by being recorded again in its own place.
            let inputs = if script.is_recording() { Vec::new() } else { inputs_of(&script) };
            let file = OutputFile::claim(path, self.force.existing(), &inputs)?;
            let (history, is_whole) = script.history();
            if !is_whole {
                let message = format!(
                    "can't write {}: by tick {} it would be over the limit of 32 MiB a file",
                    path.display(),
                    history.frontier()
                );
                return Err(Error::new(message).into());
            }
            file.write(&recording(&history), out)?;
        }
        let transcript = script.play();
        if !script.requirements.is_empty() {
            say(&"`require` lines are measured by `indes test`, and not here");
        }
        let printed = match &self.record {
            Some(path) if path.as_os_str() == "-" => Ok(()),
            _ if self.frames => {
                script.frames().try_for_each(|frame| writeln!(out, "{}", serde_json::to_string(&frame)?))
            }
            _ => self.print_events(&script, &transcript, out),
        };
        let printed = printed.and_then(|()| out.flush());
        let failures = transcript.failures();
        failures.iter().take(FAILURES_SHOWN).for_each(|failure| say(failure));
        if failures.len() > FAILURES_SHOWN {
            say(&format_args!("and {} more, which `indes test` lists", failures.len() - FAILURES_SHOWN));
        }
        despite(printed, if failures.is_empty() { ExitStatus::Fine } else { ExitStatus::Failed })
    }

    fn print_events(&self, script: &Script, transcript: &Transcript, out: &mut impl Write) -> io::Result<()> {
        if self.format == OutputFormat::Text {
            writeln!(
                out,
                "# {}, seed {}, tuning: {}",
                script.loaded.setup.name,
                script.seed,
                script.content.layers.join(", ")
            )?;
        }
        let cues = script.entries.iter().map(|entry| &entry.cue).filter(|_| self.explain);
        let mut retunes = cues.filter_map(|cue| Some((cue.tick, cue.input.retune()?))).peekable();
        let mut loaded = script.loaded.clone();
        for (logged, event) in transcript.log.iter().zip(transcript.events()) {
            // A receipt is put in words under the tuning that was in force at the time.
            let due = std::iter::from_fn(|| retunes.next_if(|(tick, _)| *tick <= logged.tick));
            loaded = due.last().and_then(|(_, retune)| retune.load()).unwrap_or(loaded);
            let stages = if self.explain { logged.stages(&loaded.setup.rules) } else { Vec::new() };
            self.print(event, &stages.iter().flat_map(ReceiptStage::lines).collect::<Vec<_>>(), out)?;
        }
        Ok(())
    }

    fn print(&self, event: &Event, working: &[String], out: &mut impl Write) -> io::Result<()> {
        if self.format == OutputFormat::Text {
            writeln!(out, "{event}")?;
            return working.iter().try_for_each(|line| writeln!(out, "        {line}"));
        }
        let mut object = serde_json::to_value(event)?;
        if !working.is_empty() {
            object["explanation"] = working.into();
        }
        writeln!(out, "{object}")
    }
}
