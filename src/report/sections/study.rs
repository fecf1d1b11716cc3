//! What a report measures: some arenas, and each kind of fighter in them once.

use std::sync::Arc;

use rayon::prelude::*;

use super::{balance, exploits, frames, matrix, mixes, parries, worth};
use crate::basics::Name;
use crate::content::Content;
use crate::frame::Scenery;
use crate::lab::usage::Usage;
use crate::lab::{Bench, Lineup, Subject};
use crate::report::Versions;
use crate::report::sheet::{Section, Sheet};
use crate::script::Options;
use crate::text::Error;
use crate::trial::ATTACKER;

/// Later kinds get only their frame data, since a matrix and parry maps take megabytes.
const KINDS_IN_FULL: usize = 8;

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
    /// Leaves out `solve`, `exploit` and `worth`.
    pub is_quick: bool,
}

/// One kind of fighter under one tuning, in the hall with its opponent.
pub(super) struct Attacker {
    pub bench: Arc<Bench>,
    pub attacks: Vec<Subject>,
    /// Those that no earlier kind makes in the same way, which alone get a matrix and parry maps.
    pub new_attacks: Vec<Subject>,
    /// Those again, to each side.
    pub openings: Vec<Subject>,
    pub uses: Vec<Usage>,
    pub hall: Scenery,
}

/// An arena, for the tools that play whole fights in it.
pub(super) struct Venue {
    pub content: Versions<Content>,
    pub seed: u64,
    pub budget: Budget,
    name: Name,
    has_foe: bool,
}

/// Arenas that have been read and checked, and what to measure of them.
pub struct Study {
    title: String,
    against: Option<String>,
    venues: Vec<Venue>,
    /// The first arena's hero comes first.
    attackers: Vec<Versions<Attacker>>,
}

#[derive(Clone, Copy)]
enum Task<'a> {
    InHall(fn(&Versions<Attacker>, Meters<'_>) -> Measured, &'a Versions<Attacker>),
    InArena(fn(&Venue, Meters<'_>) -> Measured, &'a Venue),
}

pub(super) type Measured = Result<Versions<Section>, Error>;

/// To whichever side it is made.
fn is_among(all: &[Subject], attack: &Subject) -> bool {
    all.iter().any(|other| other.choice.attack.name == attack.choice.attack.name)
}

impl Attacker {
    fn new(lineup: &Lineup, name: &Name) -> Result<Self, Error> {
        let (by, bench) = (Some(name.as_str()), lineup.bench(Some(name.as_str()))?);
        let attacks = lineup.subjects(by, Bench::every_attack)?;
        Ok(Self {
            new_attacks: attacks.clone(),
            attacks,
            openings: lineup.subjects(by, Bench::moves)?,
            uses: Usage::all_of(&bench),
            hall: Scenery::of(bench.fight().setup()),
            bench,
        })
    }

    pub fn name(&self) -> &Name {
        &self.bench.makers[ATTACKER.0].role.name
    }

    /// With the same weapon and size, one attack gives the same tables.
    fn is_built_like(&self, other: &Self) -> bool {
        let build = |own: &Self| {
            let weapon = own.bench.makers[ATTACKER.0].kit.armament.as_ref();
            (weapon.map(|weapon| weapon.name.clone()), own.bench.fight().body(ATTACKER).size)
        };
        build(self) == build(other)
    }

    fn makes(&self, attack: &Subject) -> bool {
        self.attacks.iter().any(|own| own.choice.attack == attack.choice.attack)
    }

    fn has(&self, usage: &Usage) -> bool {
        self.uses.iter().any(|own| own.name == usage.name)
    }

    /// Leaves out the attacks that the earlier kinds have shown, and says whether it adds anything to them.
    fn keep_what_is_new<'a>(&mut self, earlier: impl Iterator<Item = &'a Self>) -> bool {
        let alike: Vec<&Self> = earlier.filter(|known| known.is_built_like(self)).collect();
        self.new_attacks.retain(|attack| !alike.iter().any(|known| known.makes(attack)));
        self.openings.retain(|opening| is_among(&self.new_attacks, opening));
        let is_new = |usage| !alike.iter().any(|known| known.has(usage));
        alike.is_empty() || !self.new_attacks.is_empty() || self.uses.iter().any(is_new)
    }

    /// Leaves out the attacks that its later version has left out, so that the two can be compared.
    fn keep_the_rows_of(&mut self, later: &Self) {
        for attacks in [&mut self.new_attacks, &mut self.openings] {
            attacks
                .retain(|attack| is_among(&later.new_attacks, attack) || !is_among(&later.attacks, attack));
        }
    }

    pub fn shares_attacks(&self) -> bool {
        self.new_attacks.len() < self.attacks.len()
    }

    pub fn note_on_repeats(&self) -> Option<String> {
        self.shares_attacks().then(|| "Its other attacks are the same as those of a fighter above.".into())
    }
}

impl Study {
    /// Without a title, it takes the first arena's name.
    pub fn new(
        title: Option<String>,
        arenas: &[String],
        options: &Versions<Options>,
        budget: Budget,
    ) -> Result<Self, Error> {
        let (mut venues, mut attackers) = (Vec::new(), Vec::<Versions<Attacker>>::new());
        for arena in arenas {
            let content = options.try_map(|options| options.open_arena(arena))?;
            let setup = balance::contest_of(&content.now)?.loaded.setup;
            let has_foe = setup.ids().any(|id| setup.starting_team_of(id) != setup.home_team());
            let seed = options.now.seed.unwrap_or(0);
            venues.push(Venue { content, seed, budget, name: setup.name.clone(), has_foe });
            let lineups = options.try_map(|options| Lineup::open(Some(arena), Vec::new(), options))?;
            for kind in lineups.now.kinds() {
                // An overlay may bring a fighter that was not there before.
                let mut before =
                    lineups.before.as_ref().and_then(|lineup| Attacker::new(lineup, &kind[0]).ok());
                let mut now = Attacker::new(&lineups.now, &kind[0])?;
                if now.keep_what_is_new(attackers.iter().map(|known| &known.now)) {
                    if let Some(before) = &mut before {
                        before.keep_the_rows_of(&now);
                    }
                    attackers.push(Versions { now, before });
                }
            }
        }
        let title = title.or_else(|| Some(venues.first()?.name.to_string())).unwrap_or_default();
        Ok(Self { title, against: options.now.overlay_compared().map(str::to_owned), venues, attackers })
    }

    /// In the order of the page, each with whose it is if that needs saying.
    fn tasks(&self) -> Vec<(Task<'_>, Option<Name>)> {
        let (mut tasks, mut names) = (Vec::new(), Vec::<Name>::new());
        let mut unique = |name: &Name| {
            let numbered = (2..=names.len() + 2).map(|number| Name::new(&format!("{name} {number}")));
            let free = std::iter::once(name.clone()).chain(numbered).find(|name| !names.contains(name));
            names.extend(free.clone());
            free
        };
        let searches = self.venues.iter().all(|venue| !venue.budget.is_quick);
        for (index, attacker) in self.attackers.iter().enumerate() {
            let (whose, can_attack) = (unique(attacker.now.name()), !attacker.now.attacks.is_empty());
            let in_full = !attacker.now.new_attacks.is_empty() && index < KINDS_IN_FULL;
            let tools = [
                (Task::InHall(frames::measure, attacker), can_attack || !attacker.now.uses.is_empty()),
                (Task::InHall(matrix::measure, attacker), in_full),
                (Task::InHall(parries::measure, attacker), in_full),
                (Task::InHall(mixes::measure, attacker), can_attack && index == 0 && searches),
            ];
            let wanted = tools.into_iter().filter(|&(_, is_wanted)| is_wanted);
            tasks.extend(wanted.map(|(task, _)| (task, whose.clone().filter(|_| index > 0))));
        }
        for venue in &self.venues {
            let whose = (self.venues.len() > 1).then(|| unique(&venue.name)).flatten();
            tasks.push((Task::InArena(balance::measure, venue), whose.clone()));
            if venue.has_foe && searches {
                tasks.push((Task::InArena(exploits::measure, venue), whose.clone()));
                tasks.push((Task::InArena(worth::measure, venue), whose));
            }
        }
        tasks
    }

    pub(in crate::report) fn measure(&self, meters: Meters<'_>) -> Result<Sheet, Error> {
        let run = |(task, whose): (Task<'_>, Option<Name>)| {
            let measured = match task {
                Task::InHall(tool, attacker) => tool(attacker, meters),
                Task::InArena(tool, venue) => tool(venue, meters),
            };
            Ok(whose.iter().fold(measured?.paired(), Section::of))
        };
        // Side by side, so that one tool's serial stretches leave no core idle.
        let sections: Vec<Result<_, Error>> = self.tasks().into_par_iter().with_max_len(1).map(run).collect();
        Ok(Sheet {
            title: self.title.clone(),
            about: self.about().unwrap_or_default(),
            against: self.against.clone(),
            sections: sections.into_iter().collect::<Result<_, _>>()?,
        })
    }

    fn about(&self) -> Option<String> {
        let (bench, Venue { content, seed, budget, .. }) =
            (&self.attackers.first()?.now.bench, self.venues.first()?);
        let ([attacker, defender], layers) = (bench.names(), content.now.layers.join(", "));
        let quick = if budget.is_quick { " · without the searches" } else { "" };
        let who = if bench.arms().contains(" with ") {
            String::new()
        } else {
            format!("{attacker} and {defender}, ")
        };
        Some(format!("{who}{} · tuning: {layers} · seed {seed}{quick}", bench.arms()))
    }
}
