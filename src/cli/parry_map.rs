//! `indes parry-map`.

use std::io::Write;

use clap::Args;

use super::Done;
use super::measuring::Gear;
use super::shared::{Shared, progress};
use crate::lab::{Bench, Table, parry_map};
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
        self.gear.run(shared, 0, out, |bench, prefix| self.measure(bench, prefix))
    }

    fn measure(&self, bench: &Bench, prefix: &str) -> Result<Table, Error> {
        // A name without a side means the one from the right.
        let named = self.attack.as_ref().map(|name| bench.moves_named(name)).transpose()?;
        let choice = named.as_ref().map_or(bench.moves().first(), |moves| moves.last());
        let choice = choice.ok_or_else(|| {
            Error::new("the attacker has no attack to parry: give it a weapon with --attacker")
        })?;
        let bar = progress(parry_map::DISTANCES as u64);
        let rows = parry_map::measure(bench, choice, move || bar.inc(1))?;
        self.gear.report.offer_all(prefix, rows.iter().flat_map(|row| row.cells(&choice.attack)))?;
        Ok(parry_map::table(bench, &choice.attack, &rows))
    }
}
