//! `indes play` and `indes watch`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::files::{Force, read_script};
use super::outputs::{OutputFile, inputs_of};
use super::shared::{Lag, Shared};
use super::{Done, ExitStatus, say};
use crate::basics::units::Tick;
use crate::content::shipped::Shelf;
use crate::script::{Options, Script};
use crate::search::Intentions;
use crate::text::{Error, Source, parse_tick};
use crate::tui::{self, Colors, InputMode, KeyMap, Launch, Look, Opened, Origin, Record};

const FIRST_ARENA: &str = "salle";

#[derive(Debug, Args)]
#[command(next_help_heading = "Screen and keys")]
pub struct ScreenOptions {
    /// How keys move you: step (a tap is a step), hold (needs key releases), or auto, the default
    #[arg(long, value_enum)]
    input: Option<InputMode>,
    /// A key map: azerty, or a file [default: the game's, or keys.ron in the config folder]
    #[arg(long, value_name = "NAME|FILE")]
    keys: Option<String>,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// The colours to use [default: what the terminal announces]
    #[arg(long, alias = "colours", value_enum)]
    colors: Option<Colors>,
}

impl ScreenOptions {
    /// With whatever was given before the command's name filling the gaps.
    pub fn or(self, before: Self) -> Self {
        Self {
            input: self.input.or(before.input),
            keys: self.keys.or(before.keys),
            ascii: self.ascii || before.ascii,
            colors: self.colors.or(before.colors),
        }
    }

    pub(super) fn launch(&self, origin: Origin, at: Option<Tick>) -> Result<Launch, super::Stop> {
        let look = Look { colors: self.colors.unwrap_or_else(Colors::announced), is_ascii: self.ascii };
        let project = origin.options.project(None).ok().flatten();
        let keys = match (&self.keys, project) {
            (Some(name), Some(project)) => {
                Some(project.find(Shelf::Keys, name).map_or(name.clone(), |path| path.display().to_string()))
            }
            (None, Some(project)) => project.keys(),
            (name, None) => name.clone(),
        };
        Ok(Launch {
            origin,
            at,
            look,
            keys: KeyMap::load(keys.as_deref())?,
            input: self.input.unwrap_or_default(),
            record: Record::of_the_user(),
            online: None,
        })
    }
}

/// The arena that is named, or else the usual one, with the options of its project.
pub fn arena_to_play(named: Option<String>, shared: &Shared) -> Result<(String, Options), Error> {
    let project = shared.options().project_of(named.as_deref().unwrap_or_default())?;
    let usual = || project.as_ref().map_or_else(|| Ok(FIRST_ARENA.to_owned()), |project| project.opens());
    Ok((named.map_or_else(usual, Ok)?, shared.options().in_project(project)))
}

pub(super) fn play(launch: Launch) -> Done {
    tui::play(launch)??.iter().for_each(|farewell| say(farewell));
    Ok(ExitStatus::Fine)
}

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes play tutorial\n  indes play my-arena.ron --seed 7\n  indes play melee --brain brute"
)]
pub struct Play {
    /// An arena's name, or a path [default: the one that the game opens, or salle]
    arena: Option<String>,
    /// Let this brain play the hero, and watch
    #[arg(long, value_name = "NAME")]
    brain: Option<String>,
    #[command(flatten)]
    lag: Lag,
    #[command(flatten)]
    screen: ScreenOptions,
}

impl Play {
    pub fn after(self, before: ScreenOptions) -> Self {
        Self { screen: self.screen.or(before), ..self }
    }

    pub fn bare(screen: ScreenOptions) -> Self {
        Self { arena: None, brain: None, lag: Lag::default(), screen }
    }

    pub fn run(self, shared: &Shared) -> Done {
        let (name, options) = arena_to_play(self.arena, shared)?;
        let origin = Origin::new(Opened::Arena { name, hero_brain: self.brain }, options.lag_ms(self.lag.ms));
        play(self.screen.launch(origin, None)?)
    }
}

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes watch parry.fight --at 75\n  indes watch duel.fight --cast duel.cast"
)]
pub struct Watch {
    /// A .fight file, or - for standard input
    script: PathBuf,
    /// Start paused at this tick, or at a time such as 1.5s
    #[arg(long, value_name = "TICK", value_parser = parse_tick)]
    at: Option<Tick>,
    /// Show the fight behind the `require` on this line
    #[arg(long, value_name = "N")]
    line: Option<usize>,
    /// Write the playback to an asciinema file, at 120x36, and show nothing
    #[arg(long, value_name = "FILE")]
    cast: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    screen: ScreenOptions,
}

impl Watch {
    pub fn after(self, before: ScreenOptions) -> Self {
        Self { screen: self.screen.or(before), ..self }
    }

    pub fn run(self, shared: &Shared) -> Done {
        let (mut source, mut options) = (read_script(&self.script)?, shared.options());
        if let Some(line) = self.line {
            let scene = Intentions::scene_at(&Script::from_source(Arc::clone(&source), &options)?, line)?;
            // The scene spells out all of its tuning.
            (source, options) = (Source::new(&format!("{}:{line}", source.name), scene), Options::new());
        }
        let inputs = inputs_of(&Script::from_source(Arc::clone(&source), &options)?);
        let origin = Origin::new(Opened::Script(source), options);
        let launch = self.screen.launch(origin, self.at)?;
        let Some(path) = &self.cast else { return play(launch) };
        OutputFile::claim(path, self.force.existing(), &inputs)?
            .write(&tui::film(launch)??, &mut std::io::stdout())?;
        Ok(ExitStatus::Fine)
    }
}
