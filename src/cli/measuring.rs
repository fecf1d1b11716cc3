//! Options that the measuring commands share.

use std::path::PathBuf;

use clap::Args;
use strum::VariantNames;

use super::files::Force;
use super::output::TableFormat;
use crate::basics::{fold, suggest};
use crate::lab::{Bench, Subjects, Table};
use crate::script::Options;
use crate::store;
use crate::text::Error;

#[derive(Debug, Args)]
pub struct Report {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: TableFormat,
    /// Write what was measured into this folder, as scripts to watch
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Report {
    /// Writes the script if that was asked for; only then is it made.
    pub fn offer(&self, stem: &str, script: impl FnOnce() -> Result<String, Error>) -> Result<(), Error> {
        // A user's name for an attack must not lead out of the folder.
        let stem =
            stem.replace(|character: char| !character.is_alphanumeric() && !"._".contains(character), "-");
        self.write.as_ref().map_or(Ok(()), |folder| {
            store::write(&folder.join(format!("{stem}.fight")), &script()?, self.force.existing())
        })
    }
}

#[derive(Debug, Args)]
pub struct Gear {
    /// Take the tuning and the two fighters from this arena: a shipped name, or a path
    #[arg(long)]
    arena: Option<String>,
    /// The fighter of that arena who attacks [default: its hero]
    #[arg(long, value_name = "NAME")]
    fighter: Option<String>,
    /// The attacker's weapon [default: longsword]
    #[arg(long, value_name = "WEAPON")]
    attacker: Option<String>,
    /// The defender's weapon [default: longsword]
    #[arg(long, value_name = "WEAPON")]
    defender: Option<String>,
    /// A shield for the defender
    #[arg(long)]
    shield: Option<String>,
    /// Measure again under an overlay, and show what it changes
    #[arg(long, value_name = "OVERLAY")]
    against: Option<String>,
}

impl Gear {
    /// Measures on the bench, and again under any overlay. `measure` is also given a prefix for the
    /// files that it writes. A row is known by its first `keys` cells.
    pub fn table(
        &self,
        options: Options,
        keys: usize,
        measure: impl Fn(&Bench, &str) -> Result<Table, Error>,
    ) -> Result<Table, Error> {
        let bench = Bench::new(&self.subjects(), &options)?;
        let Some(overlay) = &self.against else { return measure(&bench, "") };
        let changed = Bench::new(&self.subjects(), &options.against(overlay))?;
        Ok(measure(&bench, "before-")?.against(measure(&changed, "after-")?, overlay, keys))
    }

    fn subjects(&self) -> Subjects {
        let keys =
            [("hero.weapon", &self.attacker), ("foe.weapon", &self.defender), ("foe.shield", &self.shield)];
        let gear = keys
            .into_iter()
            .filter_map(|(key, value)| Some(format!("fighters.{key}={}", value.as_ref()?)))
            .collect();
        Subjects { arena: self.arena.clone(), fighter: self.fighter.clone(), gear }
    }
}

/// A parser for one of an enum's words.
pub fn word<T: std::str::FromStr + VariantNames>(text: &str) -> Result<T, String> {
    fold(text).parse().map_err(|_| suggest("value", text, T::VARIANTS))
}
