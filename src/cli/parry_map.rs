//! `indes parry-map`.

use std::io::Write;

use clap::Args;

use super::measuring::{Attacks, Gear, Report, attacks};
use super::output;
use super::shared::{Jobs, Shared, progress};
use super::{Done, Status};
use crate::lab::{Bench, parry_map};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes parry-map --attack sweep --attacker axe --defender dagger")]
pub struct ParryMap {
    /// The attack to parry, such as overhead or sweep-left; a thrust is beaten
    #[arg(long, value_parser = attacks, default_value = "overhead")]
    attack: Attacks,
    #[command(flatten)]
    gear: Gear,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    jobs: Jobs,
}

impl ParryMap {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.jobs.start()?;
        let bench = Bench::new(&self.gear.apply(shared.options()))?;
        // A name without a side means the one from the right.
        if let Some(&attack) = self.attack.0.last() {
            let bar = progress(parry_map::DISTANCES as u64);
            let rows = parry_map::measure(&bench, attack, move || bar.inc(1))?;
            rows.iter()
                .flat_map(|row| row.cells(attack))
                .try_for_each(|(stem, script)| self.report.offer(&stem, script))?;
            output::print(&parry_map::table(&bench, attack, &rows), self.report.format, out)?;
        }
        Ok(Status::Fine)
    }
}
