//! `indes frames`.

use std::io::Write;

use clap::Args;

use super::Done;
use super::measuring::{Gear, Measurement};
use super::outputs::{ScriptFolder, file_stem};
use super::shared::{Lag, Shared, progress};
use crate::lab::card::Card;
use crate::lab::usage::Usage;
use crate::lab::{Bench, Lineup, Subject, Table, frames};
use crate::text::Error;

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes frames --arena salle\n  indes frames --tuning footwork --attacker spear --against slower.ron"
)]
pub struct Frames {
    /// Only this attack, move or ability, which may be any of the catalog
    #[arg(long)]
    attack: Option<String>,
    #[command(flatten)]
    lag: Lag,
    #[command(flatten)]
    gear: Gear,
}

impl Frames {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.gear.run(self, &shared.options().lag_ms(self.lag.ms), out)
    }
}

pub enum Entry {
    Attack(Subject),
    Use(Usage),
}

impl Measurement for Frames {
    type Subject = Entry;
    const KEYS: usize = 1;

    fn subjects(&self, lineup: &Lineup, fighter: Option<&str>) -> Result<Vec<Entry>, Error> {
        let Some(name) = &self.attack else {
            let attacks = lineup.subjects(fighter, Bench::every_attack)?.into_iter().map(Entry::Attack);
            return Ok(attacks
                .chain(Usage::all_of(&lineup.bench(fighter)?).into_iter().map(Entry::Use))
                .collect());
        };
        Ok(Vec::from_iter(match lineup.usage(name, fighter)? {
            Some(usage) => Some(Entry::Use(usage)),
            None => lineup.named(name, fighter)?.pop().map(Entry::Attack),
        }))
    }

    fn may_write(&self, entry: &Entry, prefix: &str, stem: &str) -> bool {
        let (name, endings) = match entry {
            Entry::Attack(subject) => (&subject.choice.attack.name, &Card::OUTCOMES[..]),
            Entry::Use(usage) => (&usage.name, &["use"][..]),
        };
        endings.iter().any(|ending| stem == file_stem(&format!("{prefix}{name}-{ending}")))
    }

    fn measure(&self, entries: &[Entry], prefix: &str, folder: &mut ScriptFolder<'_>) -> Table {
        let (mut subjects, mut uses) = (Vec::new(), Vec::new());
        for entry in entries {
            match entry {
                Entry::Attack(subject) => subjects.push(subject.clone()),
                Entry::Use(usage) => uses.push(usage.measure()),
            }
        }
        let bar = progress(subjects.len() as u64);
        let cards = frames::measure(&subjects, move || bar.inc(1));
        folder.offer_all(prefix, cards.iter().flat_map(Card::scripts));
        folder.offer_all(prefix, uses.iter().map(|card| (card.file_stem(), || card.script())));
        frames::table(&cards, &uses)
    }
}
