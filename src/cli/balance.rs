//! `indes balance`.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::Args;

use super::measuring::OutputOptions;
use super::output::Rows;
use super::outputs::ScriptFolder;
use super::shared::{Interrupt, Lag, Shared, progress};
use super::{Done, ExitStatus};
use crate::basics::units::Tick;
use crate::lab::balance;
use crate::lab::contest::{Contest, in_order};
use crate::script::Options;
use crate::search::ladder::Ladder;
use crate::text::{Error, Source, parse_tick};

#[derive(Clone, Debug)]
struct Sweep {
    key: String,
    from: f64,
    to: f64,
}

fn range<T: std::str::FromStr + PartialOrd>(text: &str) -> Option<RangeInclusive<T>> {
    let (from, to) = text.split_once("..")?;
    Some(from.trim().parse().ok()?..=to.trim().parse().ok()?).filter(|range| !range.is_empty())
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    range(text).ok_or("expected A..B, as in 0..99; both ends are included")
}

fn sweep(text: &str) -> Result<Sweep, &'static str> {
    let parsed = text.split_once('=').and_then(|(key, values)| Some((key, range::<f64>(values)?)));
    let (key, values) =
        parsed.ok_or("expected KEY=A..B with A no more than B, as in weapons.axe.mass_kg=1..3")?;
    Ok(Sweep { key: key.to_owned(), from: *values.start(), to: *values.end() })
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  indes balance duel --set fighters.hero.weapon=axe --fights 2000
  indes balance bridge --against heavier.ron
  indes balance warden --ladder

  indes balance duel --count \"clash to=hero outcome=perfect\"
  indes balance duel --sweep fighters.hero.stats.strength=0.5..2
  indes balance duel --seeds 0..999 --format csv")]
pub struct Balance {
    /// An arena's name, or a path [default: the one that the game opens, or duel]
    arena: Option<String>,
    /// How many fights, with seeds counted up from --seed
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    fights: u64,
    /// Fight exactly these seeds, both ends included, and print a row for each
    #[arg(long, value_name = "A..B", value_parser = seeds, conflicts_with_all = ["fights", "seed", "against", "sweep"])]
    seeds: Option<RangeInclusive<u64>>,
    /// The brain that plays the hero [default: its own, or the game's `player`, or duelist]
    #[arg(long, value_name = "NAME")]
    brain: Option<String>,
    /// Have the beginner, the player and the expert each fight it, until their win rates are clear
    #[arg(long, conflicts_with_all = ["seeds", "brain", "against", "sweep", "count"])]
    ladder: bool,
    /// Compare with an overlay, on the same seeds
    #[arg(long, value_name = "OVERLAY", conflicts_with = "sweep")]
    against: Option<String>,
    /// Plot the win rate against one key
    #[arg(long, value_name = "KEY=A..B", value_parser = sweep)]
    sweep: Option<Sweep>,
    /// How many values a sweep tries
    #[arg(long, value_name = "N", default_value_t = 7, requires = "sweep", value_parser = clap::value_parser!(u8).range(2..))]
    steps: u8,
    /// Also count an event, written as in `expect`. It can be given several times
    #[arg(long, value_name = "EVENT", conflicts_with_all = ["seeds", "sweep"])]
    count: Vec<String>,
    /// When a fight counts as a time-out, in ticks or as in 180s
    #[arg(long, value_name = "TIME", default_value = "180s", value_parser = parse_tick)]
    limit: Tick,
    #[command(flatten)]
    lag: Lag,
    #[command(flatten)]
    report: OutputOptions,
}

impl Balance {
    fn contest(&self, options: &Options) -> Result<Contest, Error> {
        let mut made = Contest::new(options.open(self.arena.as_deref())?, self.limit)?;
        self.count.iter().try_for_each(|event| made.count(&Source::new("--count", event).whole()))?;
        Ok(made)
    }

    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.report.start()?;
        if self.ladder {
            return self.climb(shared, out);
        }
        let options = shared.options().lag_ms(self.lag.ms).hero_brain(self.brain.as_deref());
        let contest = self.contest(&options)?;
        let first = shared.seed.unwrap_or(0);
        let seeds = self.seeds.clone().unwrap_or(first..=first.saturating_add(self.fights - 1));
        let is_a_fight = |(what, seed): (&str, &str)| {
            (what == "fight") == self.seeds.is_some() && seed.parse().is_ok_and(|seed| seeds.contains(&seed))
        };
        let mut folder = self.report.folder(|stem| stem.rsplit_once("-seed").is_some_and(is_a_fight))?;
        if self.seeds.is_some() {
            self.print_rows(&contest, &seeds, &mut folder, out)?;
            return Ok(folder.finish().map(|()| ExitStatus::Fine)?);
        }
        let bar =
            progress(self.fights.saturating_mul(if self.sweep.is_some() { self.steps.into() } else { 1 }));
        let done = move || bar.inc(1);
        let table = if let Some(overlay) = &self.against {
            let changed = self.contest(&options.against(overlay))?;
            for (name, contest) in [("before", &contest), ("after", &changed)] {
                offer(&mut folder, name, contest, first);
            }
            balance::compare([&contest, &changed], &seeds, done)
        } else if let Some(Sweep { key, from, to }) = &self.sweep {
            let point = |step: u8| {
                let value =
                    ((from + (to - from) * f64::from(step) / f64::from(self.steps - 1)) * 1e4).round() / 1e4;
                let at =
                    |value: f64| Ok((value, self.contest(&options.clone().set(format!("{key}={value}")))?));
                // Some keys, such as a level, take only whole numbers.
                at(value).or_else(|error: Error| {
                    if error.message().contains("whole number") { at(value.round()) } else { Err(error) }
                })
            };
            let mut points: Vec<_> = (0..self.steps).map(point).collect::<Result<_, Error>>()?;
            points.dedup_by_key(|(value, _)| value.to_bits());
            for (value, contest) in &points {
                offer(&mut folder, &format!("value{value}"), contest, first);
            }
            balance::sweep(key, &points, &seeds, done)
        } else {
            let (table, outliers) = balance::summarize(&contest, &seeds, done);
            for outlier in outliers {
                offer(&mut folder, &outlier.what.to_string(), &contest, outlier.seed);
            }
            table
        };
        self.report.finish(&table, folder, ExitStatus::Fine, out)
    }

    fn climb(&self, shared: &Shared, out: &mut impl Write) -> Done {
        let mut ladder = Ladder::new(
            &shared.options().lag_ms(self.lag.ms).open(self.arena.as_deref())?,
            shared.seed.unwrap_or(0),
            self.limit,
        )?;
        let (mut folder, interrupt) =
            (self.report.folder(|stem| stem.starts_with("played-by-"))?, Interrupt::catch()?);
        interrupt.watching(None, |progress| {
            ladder.climb(usize::try_from(self.fights).unwrap_or(usize::MAX), progress);
        });
        for (wins, brain) in ladder.0.iter().filter_map(|wins| Some((wins, wins.contest.stand_in()?))) {
            folder.offer(&format!("played-by-{}", brain.name), || Ok(wins.recording()));
        }
        self.report.finish(&ladder.table(), folder, interrupt.status(), out)
    }

    fn print_rows(
        &self,
        contest: &Contest,
        seeds: &RangeInclusive<u64>,
        folder: &mut ScriptFolder<'_>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let rows =
            Rows::begin(&Contest::ROW_COLUMNS, &contest.widest_rows(*seeds.end()), self.report.format, out)?;
        let bar = progress((seeds.end() - seeds.start()).saturating_add(1));
        in_order(
            seeds.clone(),
            || bar.inc(1),
            |seed| contest.fight(seed),
            |outcome| {
                offer(folder, "fight", contest, outcome.seed);
                rows.print(&contest.row(&outcome), out)
            },
        )
    }
}

fn offer(folder: &mut ScriptFolder<'_>, what: &str, contest: &Contest, seed: u64) {
    folder.offer(&format!("{what}-seed{seed}"), || Ok(contest.recording(seed)));
}
