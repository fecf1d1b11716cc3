//! Options that several commands take.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use strum::VariantNames;

use crate::basics::{fold, printable, suggest};
use crate::content::{Error, Source};
use crate::melee::Attack;
use crate::script::Options;
use crate::store::{self, Existing};

#[derive(Debug, Args)]
#[command(next_help_heading = "Seed and tuning")]
pub struct Shared {
    /// Seed for the dice and the brains
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Add a tuning layer: a shipped overlay such as no_dice, a file or a folder (repeatable)
    #[arg(long, value_name = "NAME|FILE|FOLDER")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    pub tuning: Vec<String>,
    /// Change one value, as in combat.hit_k=0.02 or fighters.hero.weapon=axe (repeatable)
    #[arg(long, value_name = "KEY=VALUE")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    pub set: Vec<String>,
}

impl Shared {
    /// These may stand before the command's name as well as after it, and all count.
    pub fn and(self, later: Self) -> Self {
        Self {
            seed: later.seed.or(self.seed),
            tuning: [self.tuning, later.tuning].concat(),
            set: [self.set, later.set].concat(),
        }
    }

    pub fn options(&self) -> Options {
        let options = self.seed.into_iter().fold(Options::new().local_tuning(), Options::seed);
        self.set.iter().fold(self.tuning.iter().fold(options, Options::tuning), Options::set)
    }

    /// The same options as words for a shell.
    pub fn spelt(&self) -> String {
        let seed = self.seed.iter().map(|seed| format!(" --seed {seed}"));
        let flagged = |flag: &'static str, values: &[String]| {
            values.iter().map(|value| format!(" --{flag} {}", shell_word(value))).collect::<Vec<_>>()
        };
        seed.chain(flagged("tuning", &self.tuning)).chain(flagged("set", &self.set)).collect()
    }
}

pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), |quoted| printable(&quoted))
}

/// A script from a file, or from standard input for `-`.
pub fn read_script(path: &Path) -> Result<Arc<Source>, Error> {
    if path == Path::new("-") { Source::from_reader("<stdin>", std::io::stdin()) } else { Source::read(path) }
}

/// Every file with one of these extensions at or under a path, in order of name.
pub fn files_under(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.');
    let is_wanted = |path: &PathBuf| {
        path.is_file()
            && path
                .extension()
                .is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
    };
    let walk =
        walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry));
    let paths: Result<Vec<PathBuf>, _> = walk.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect();
    Ok(paths
        .map_err(|error| Error::new(format!("can't read {}: {error}", path.display())))?
        .into_iter()
        .filter(is_wanted)
        .collect())
}

#[derive(Debug, Args)]
pub struct Force {
    /// Replace files that are already there
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn existing(&self) -> Existing {
        if self.force { Existing::Replace } else { Existing::Keep }
    }
}

#[derive(Debug, Args)]
pub struct Scripts {
    /// Write what was measured into this folder, as scripts to watch
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Scripts {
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

#[derive(Debug, Args)]
pub struct Jobs {
    /// Threads to use [default: one a core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn start(&self) -> Result<(), Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        pool.build_global().map_err(|error| Error::new(format!("can't start threads: {error}")))
    }
}

/// A bar on standard error that shows only on a terminal, and clears itself.
pub fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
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
