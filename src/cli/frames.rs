//! `indes frames`.

use std::io::Write;

use clap::Args;

use super::Done;
use super::measuring::{Gear, Measurement};
use super::outputs::{ScriptFolder, file_stem};
use super::shared::{Shared, progress};
use crate::lab::card::Card;
use crate::lab::{Bench, Lineup, Subject, Table, frames};
use crate::text::Error;

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes frames --arena salle\n  indes frames --tuning footwork --attacker spear --against slower.ron"
)]
pub struct Frames {
    /// Only this attack, which may be any of the catalog
    #[arg(long)]
    attack: Option<String>,
    #[command(flatten)]
    gear: Gear,
}

impl Frames {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.gear.run(self, shared, out)
    }
}

impl Measurement for Frames {
    const KEYS: usize = 1;

    fn subjects(&self, lineup: &Lineup, fighter: Option<&str>) -> Result<Vec<Subject>, Error> {
        match &self.attack {
            Some(name) => Ok(lineup.named(name, fighter)?.pop().into_iter().collect()),
            None => lineup.subjects(fighter, Bench::every_attack),
        }
    }

    fn may_write(&self, subject: &Subject, prefix: &str, stem: &str) -> bool {
        Card::OUTCOMES
            .iter()
            .any(|outcome| stem == file_stem(&format!("{prefix}{}-{outcome}", subject.choice.attack.name)))
    }

    fn measure(&self, subjects: &[Subject], prefix: &str, folder: &mut ScriptFolder<'_>) -> Table {
        let bar = progress(subjects.len() as u64);
        let cards = frames::measure(subjects, move || bar.inc(1));
        folder.offer_all(prefix, cards.iter().flat_map(Card::scripts));
        frames::table(&cards)
    }
}
