//! Runs the tools, and lays out what each finds as a section.

mod balance;
mod exploits;
mod frames;
mod matrix;
mod mixes;
mod parries;

use std::sync::Arc;

use rayon::prelude::*;

use super::Versions;
use super::film::Film;
use super::sheet::{Section, Sheet};
use crate::basics::Name;

use crate::content::Content;
use crate::frame::Scenery;
use crate::lab::stage::Stage;
use crate::lab::trial::Trial;
use crate::lab::{Bench, Lineup, Subject};
use crate::script::Options;
use crate::text::Error;
use crate::trial::STRIKE;

/// Counts steps as they are done.
pub type Meter = Box<dyn Fn(u64) + Sync>;
/// Starts a meter for a task of so many steps.
pub type Meters<'a> = &'a (dyn Fn(&'static str, u64) -> Meter + Sync);

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// For `balance`. Without it, a crowd gets fewer than a duel.
    pub fights: Option<u64>,
    /// For `exploit`, in thousands of fights.
    pub search: Option<u32>,
    /// Leaves out `solve` and `exploit`.
    pub is_quick: bool,
}

/// An arena under one tuning.
struct TunedArena {
    content: Content,
    bench: Arc<Bench>,
    /// The hero's attacks, and its openings to each side.
    attacks: Vec<Subject>,
    openings: Vec<Subject>,
    hall: Scenery,
}

/// An arena that has been read and checked, and what to measure of it.
pub struct Study {
    subjects: Versions<TunedArena>,
    title: Name,
    against: Option<String>,
    seed: u64,
    fights: u64,
    played_by: String,
    has_foe: bool,
    effort: Budget,
}

type Tool = fn(&Study, Meters<'_>) -> Result<Versions<Section>, Error>;

impl Study {
    pub fn new(arena: &str, options: &Versions<Options>, effort: Budget) -> Result<Self, Error> {
        let subjects = options.try_map(|options| TunedArena::new(arena, options))?;
        let contest = balance::contest_of(&subjects.now.content)?;
        let setup = &contest.loaded.setup;
        Ok(Self {
            subjects,
            title: setup.name.clone(),
            against: options.now.overlay_compared().map(str::to_owned),
            seed: options.now.seed.unwrap_or(0),
            fights: effort.fights.unwrap_or_else(|| balance::usual_fights(&contest)),
            played_by: contest.played_by().unwrap_or_default(),
            has_foe: setup.ids().any(|id| setup.starting_team_of(id) != setup.home_team()),
            effort,
        })
    }

    pub(super) fn measure(&self, meters: Meters<'_>) -> Result<Sheet, Error> {
        let (can_attack, searches) = (!self.subjects.now.attacks.is_empty(), !self.effort.is_quick);
        let tools: [(Tool, bool); 6] = [
            (frames::measure, can_attack),
            (matrix::measure, can_attack),
            (parries::measure, can_attack),
            (balance::measure, true),
            (mixes::measure, can_attack && searches),
            (exploits::measure, self.has_foe && searches),
        ];
        // Side by side, so that one tool's serial stretches leave no core idle.
        let wanted = tools.par_iter().with_max_len(1).filter(|(_, is_wanted)| *is_wanted);
        let sections: Vec<_> = wanted.map(|(tool, _)| tool(self, meters).map(Versions::paired)).collect();
        Ok(Sheet {
            title: self.title.to_string(),
            about: self.about(),
            against: self.against.clone(),
            sections: sections.into_iter().collect::<Result<_, _>>()?,
        })
    }

    fn about(&self) -> String {
        let TunedArena { content, bench, .. } = &self.subjects.now;
        let ([attacker, defender], layers) = (bench.names(), content.layers.join(", "));
        let quick = if self.effort.is_quick { " · without the searches" } else { "" };
        let who = if bench.arms().contains(" with ") {
            String::new()
        } else {
            format!("{attacker} and {defender}, ")
        };
        format!("{who}{} · tuning: {layers} · seed {}{quick}", bench.arms(), self.seed)
    }
}

impl TunedArena {
    fn new(arena: &str, options: &Options) -> Result<Self, Error> {
        let lineup = Lineup::open(Some(arena), Vec::new(), options)?;
        let (bench, attacks) = (lineup.bench(None)?, lineup.subjects(None, Bench::every_attack)?);
        let (hall, openings) = (Scenery::of(bench.fight().setup()), lineup.subjects(None, Bench::moves)?);
        Ok(Self { content: options.open_arena(arena)?, bench, attacks, openings, hall })
    }
}

fn film_trial(stage: &Stage, trial: &Trial, title: &str) -> Result<Film, Error> {
    Film::of_scene(stage, &trial.scene(), title, Some(STRIKE))
}

/// Who can act first after a trial.
fn standing(advantage: Option<i64>) -> String {
    match advantage {
        None => "The attack comes to nothing.".into(),
        Some(0) => "Both can act at once.".into(),
        Some(ticks) => {
            let (plural, side) =
                (if ticks.abs() == 1 { "" } else { "s" }, if ticks > 0 { "ahead" } else { "behind" });
            format!("The attacker is {} tick{plural} {side}.", ticks.abs())
        }
    }
}

/// As in "a, b and c".
fn listed(names: &[impl AsRef<str>]) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
