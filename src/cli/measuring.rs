//! Options that the measuring commands share.

use std::path::PathBuf;

use clap::Args;
use strum::VariantNames;

use super::files::Force;
use super::output::TableFormat;
use crate::basics::{fold, suggest};
use crate::content::Error;
use crate::melee::Attack;
use crate::script::Options;
use crate::store;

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
        self.write.as_ref().map_or(Ok(()), |folder| {
            store::write(&folder.join(format!("{stem}.fight")), &script()?, self.force.existing())
        })
    }
}

#[derive(Debug, Args)]
pub struct Gear {
    /// The attacker's weapon [default: longsword]
    #[arg(long, value_name = "WEAPON")]
    attacker: Option<String>,
    /// The defender's weapon [default: longsword]
    #[arg(long, value_name = "WEAPON")]
    defender: Option<String>,
    /// A shield for the defender
    #[arg(long)]
    shield: Option<String>,
}

impl Gear {
    pub fn apply(&self, options: Options) -> Options {
        let keys =
            [("hero.weapon", &self.attacker), ("foe.weapon", &self.defender), ("foe.shield", &self.shield)];
        keys.into_iter()
            .filter_map(|(key, value)| Some(format!("fighters.{key}={}", value.as_ref()?)))
            .fold(options, Options::set)
    }
}

/// A parser for one of an enum's words.
pub fn word<T: std::str::FromStr + VariantNames>(text: &str) -> Result<T, String> {
    fold(text).parse().map_err(|_| suggest("value", text, T::VARIANTS))
}

/// The attacks that a name means: `sweep` is both sweeps, and `sweep-left` one.
#[derive(Clone, Debug)]
pub struct Attacks(pub Vec<Attack>);

pub fn attacks(text: &str) -> Result<Attacks, String> {
    let name = |attack: Attack| attack.to_string().replace(' ', "-");
    let is_meant = |&attack: &Attack| {
        let (full, written) = (fold(&name(attack)), fold(text).replace(' ', "_"));
        full == written || full.strip_prefix(&written).is_some_and(|side| ["_left", "_right"].contains(&side))
    };
    let meant: Vec<Attack> = Attack::repertoire().filter(is_meant).collect();
    if meant.is_empty() {
        Err(suggest("attack", text, Attack::repertoire().map(name)))
    } else {
        Ok(Attacks(meant))
    }
}
