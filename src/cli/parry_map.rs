//! `indes parry-map`.

use std::io::Write;

use clap::Args;

use super::Done;
use super::measuring::{Gear, Measurement};
use super::outputs::ScriptFolder;
use super::shared::{Shared, progress};
use crate::lab::{Bench, Lineup, Subject, Table, parry_map};
use crate::text::Error;

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes parry-map --attack sweep --attacker axe --defender dagger")]
pub struct ParryMap {
    /// The attack to parry, such as overhead or sweep-left; a thrust is beaten [default: the first of the moveset]
    #[arg(long)]
    attack: Option<String>,
    #[command(flatten)]
    gear: Gear,
}

impl ParryMap {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.gear.run(self, &shared.options(), out)
    }
}

impl Measurement for ParryMap {
    type Subject = Subject;
    const KEYS: usize = 0;

    fn subjects(&self, lineup: &Lineup, fighter: Option<&str>) -> Result<Vec<Subject>, Error> {
        Ok(match &self.attack {
            // A name without a side means the one from the right.
            Some(name) => lineup.named(name, fighter)?.pop().into_iter().collect(),
            None => lineup.subjects(fighter, Bench::moves)?.into_iter().take(1).collect(),
        })
    }

    fn may_write(&self, _: &Subject, prefix: &str, stem: &str) -> bool {
        stem.starts_with(&format!("{prefix}parry-")) && stem.contains("m-tick")
    }

    fn measure(&self, subjects: &[Subject], prefix: &str, folder: &mut ScriptFolder<'_>) -> Table {
        let table = |subject| {
            let bar = progress(parry_map::DISTANCES as u64);
            let rows = parry_map::measure(subject, move || bar.inc(1));
            folder.offer_all(prefix, rows.iter().flat_map(|row| row.cells(&subject.choice.attack)));
            parry_map::table(subject, &rows)
        };
        subjects.first().map(table).unwrap_or_default()
    }
}
