//! `indes worth`.

use std::io::Write;

use clap::Args;

use super::Done;
use super::measuring::OutputOptions;
use super::shared::{Interrupt, Shared};
use crate::search::worth;

#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  indes worth salle\n  indes worth --brain expert --write fights")]
pub struct Worth {
    /// An arena's name, or a path [default: the one that the game opens, or duel]
    arena: Option<String>,
    /// The planner that plays the hero [default: the game's, or player]
    #[arg(long, value_name = "NAME")]
    brain: Option<String>,
    #[command(flatten)]
    report: OutputOptions,
}

impl Worth {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.report.start()?;
        let content = shared.options().hero_brain(self.brain.as_deref()).open(self.arena.as_deref())?;
        self.brain.iter().try_for_each(|brain| worth::check_plans(&content, brain))?;
        let mut folder =
            self.report.folder(|stem| stem.starts_with("without-") || stem.starts_with("only-"))?;
        let interrupt = Interrupt::catch()?;
        let worth = interrupt
            .watching(None, |progress| worth::Worth::find(&content, shared.seed.unwrap_or(0), progress))?;
        for own in &worth.appraisals {
            for (what, wins) in [("without", &own.without), ("only", &own.only)] {
                folder.offer(&format!("{what}-{}", own.choice.name), || Ok(wins.recording()));
            }
        }
        self.report.finish(&worth.table(), folder, interrupt.status(), out)
    }
}
