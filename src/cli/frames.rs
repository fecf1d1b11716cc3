//! `indes frames`.

use std::io::Write;

use clap::Args;

use super::Done;
use super::measuring::Gear;
use super::shared::{Shared, progress};
use crate::lab::{Bench, Table, frames};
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
        self.gear.run(shared, 1, out, |bench, prefix| self.measure(bench, prefix))
    }

    fn measure(&self, bench: &Bench, prefix: &str) -> Result<Table, Error> {
        let moves = match &self.attack {
            Some(name) => bench.moves_named(name)?.pop().into_iter().collect(),
            None => frames::subjects(bench),
        };
        if moves.is_empty() {
            return Err(Error::new(
                "the attacker has no attack to measure: give it a weapon with --attacker",
            ));
        }
        let bar = progress(moves.len() as u64);
        let cards = frames::measure(bench, &moves, move || bar.inc(1))?;
        self.gear.report.offer_all(prefix, cards.iter().flat_map(frames::Card::scripts))?;
        Ok(frames::table(bench, &cards))
    }
}
