//! Many fights between brains, summed up with 95% intervals.
//!
//! Fights run in parallel a batch at a time, and are added up in the order of their seeds. So the
//! result is the same on any number of threads, and memory doesn't grow with the count.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::statistics::{Estimate, Sample};
use super::{Cell, Table};
use crate::basics::units::{Tick, seconds};
use crate::bout::{Bout, History};
use crate::content::{Content, Error, Loaded};
use crate::fight::{Happening, Means, TeamId};
use crate::script::recording;

const BATCH: usize = 512;
const TIMEOUTS_LISTED: usize = 5;

/// An arena in which the hero is played by a brain too.
#[derive(Clone, Debug)]
pub struct Contest {
    content: Content,
    loaded: Loaded,
    limit: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Won(TeamId),
    Draw,
    Timeout,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub seed: u64,
    pub finish: Finish,
    ticks: Tick,
    hero_health: f32,
    /// By team, then by what dealt it.
    damage: Vec<BTreeMap<Means, f32>>,
    staggered: Vec<Tick>,
}

impl Contest {
    pub fn new(content: Content, limit: Tick) -> Result<Self, Error> {
        Ok(Self { loaded: content.build()?, content, limit })
    }

    fn bout(&self, seed: u64) -> Bout {
        let mut bout = Bout::new(&self.loaded, seed);
        bout.minds_mut().switch(self.loaded.setup.hero(), true);
        bout
    }

    fn is_over(&self, bout: &Bout) -> bool {
        bout.fight().decision().is_some() || bout.fight().tick() >= self.limit
    }

    pub fn fight(&self, seed: u64) -> Outcome {
        let (setup, mut bout) = (&self.loaded.setup, self.bout(seed));
        let (mut damage, mut staggered) =
            (vec![BTreeMap::new(); setup.teams.len()], vec![0; setup.teams.len()]);
        while !self.is_over(&bout) {
            for logged in bout.step([]) {
                if let Happening::Hit { by, attack, health_lost, .. } = &logged.happening {
                    *damage[setup.entrants[by.0].team.0].entry(attack.clone()).or_default() += health_lost;
                }
            }
            for id in setup.ids().filter(|&id| {
                bout.fight().fighter(id).is_here() && bout.fight().fighter(id).combatant.poise.is_staggered()
            }) {
                staggered[setup.entrants[id.0].team.0] += 1;
            }
        }
        let fight = bout.fight();
        let finish = fight
            .decision()
            .map_or(Finish::Timeout, |decision| decision.winner.map_or(Finish::Draw, Finish::Won));
        Outcome {
            seed,
            finish,
            ticks: fight.tick(),
            hero_health: fight.fighter(setup.hero()).combatant.health,
            damage,
            staggered,
        }
    }

    pub fn recording(&self, seed: u64) -> String {
        let mut history = History::new(self.content.clone(), self.bout(seed), Vec::new());
        while !self.is_over(history.bout()) && !history.is_full() {
            history.step();
        }
        recording(&history)
    }

    fn title(&self, seeds: &RangeInclusive<u64>) -> String {
        format!(
            "{}, seeds {}..{} (tuning: {})",
            self.loaded.setup.name,
            seeds.start(),
            seeds.end(),
            self.content.layers.join(", ")
        )
    }

    fn team(&self, team: usize) -> String {
        self.loaded.setup.teams[team].to_string()
    }

    /// Everything that is measured of one fight, but for damage of kinds that it had none of.
    fn measures(&self, outcome: &Outcome) -> BTreeMap<Measure, f64> {
        let mut measures = BTreeMap::from([
            (Measure::Draws, f64::from(outcome.finish == Finish::Draw)),
            (Measure::Timeouts, f64::from(outcome.finish == Finish::Timeout)),
            (Measure::Duration, seconds(outcome.ticks).into()),
        ]);
        for (team, damage) in outcome.damage.iter().enumerate() {
            measures.insert(
                Measure::Wins(self.team(team)),
                f64::from(outcome.finish == Finish::Won(TeamId(team))),
            );
            measures.insert(Measure::Staggered(self.team(team)), seconds(outcome.staggered[team]).into());
            measures.extend(
                damage
                    .iter()
                    .map(|(means, &amount)| (Measure::Damage(self.team(team), means.clone()), amount.into())),
            );
        }
        measures
    }

    pub const ROW_COLUMNS: [&str; 7] =
        ["seed", "result", "winner", "duration_s", "hero_health", "home_damage", "home_staggered_s"];

    /// Rows as wide as any can be, to size a table's columns before its fights are run.
    pub fn widest_rows(&self, last_seed: u64) -> Vec<Vec<Cell>> {
        let teams = self.loaded.setup.teams.len();
        let blank = |finish| Outcome {
            seed: last_seed,
            finish,
            ticks: 0,
            hero_health: 0.0,
            damage: vec![BTreeMap::new(); teams],
            staggered: vec![0; teams],
        };
        (0..teams)
            .map(|team| Finish::Won(TeamId(team)))
            .chain([Finish::Timeout])
            .map(|finish| self.row(&blank(finish)))
            .collect()
    }

    pub fn row(&self, outcome: &Outcome) -> Vec<Cell> {
        let home = self.loaded.setup.home_team();
        let (result, winner) = match outcome.finish {
            Finish::Won(team) => (if team == home { "win" } else { "loss" }, Cell::Text(self.team(team.0))),
            Finish::Draw => ("draw", Cell::Empty),
            Finish::Timeout => ("timeout", Cell::Empty),
        };
        let numbers = [
            seconds(outcome.ticks),
            outcome.hero_health,
            outcome.damage[home.0].values().sum(),
            seconds(outcome.staggered[home.0]),
        ];
        [Cell::whole(Some(outcome.seed)), Cell::text(result), winner]
            .into_iter()
            .chain(numbers.map(|number| Cell::number(number, 2)))
            .collect()
    }
}

/// Works on the seeds in parallel, and hands over the results in order.
pub fn in_order<T: Send, E>(
    mut seeds: RangeInclusive<u64>,
    work: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    loop {
        let batch: Vec<u64> = seeds.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            return Ok(());
        }
        batch
            .into_par_iter()
            .with_max_len(1)
            .map(&work)
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(&mut take)?;
    }
}

fn for_each<T: Send>(seeds: &RangeInclusive<u64>, work: impl Fn(u64) -> T + Sync, mut take: impl FnMut(T)) {
    let Ok(()) = in_order::<T, std::convert::Infallible>(seeds.clone(), work, |result| {
        take(result);
        Ok(())
    });
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Measure {
    Wins(String),
    Draws,
    Timeouts,
    Duration,
    Staggered(String),
    Damage(String, Means),
}

impl Measure {
    fn is_rate(&self) -> bool {
        matches!(self, Self::Wins(_) | Self::Draws | Self::Timeouts)
    }

    fn labels(&self) -> [Cell; 3] {
        let (name, team, means) = match self {
            Self::Wins(team) => ("win_percent", Some(team), None),
            Self::Draws => ("draw_percent", None, None),
            Self::Timeouts => ("timeout_percent", None, None),
            Self::Duration => ("duration_s", None, None),
            Self::Staggered(team) => ("staggered_s", Some(team), None),
            Self::Damage(team, means) => ("damage", Some(team), Some(means)),
        };
        [Cell::text(name), team.map_or(Cell::Empty, Cell::text), means.map_or(Cell::Empty, Cell::text)]
    }

    fn cell(&self, value: f64) -> Cell {
        if value.is_finite() {
            Cell::number(if self.is_rate() { 100.0 * value } else { value }, 1)
        } else {
            Cell::Empty
        }
    }

    fn cells(&self, estimate: Estimate) -> [Cell; 3] {
        [estimate.value, estimate.low, estimate.high].map(|value| self.cell(value))
    }
}

/// A sample for each measure. One that a fight lacks counts as 0 in it.
#[derive(Debug, Default)]
struct Tally {
    samples: BTreeMap<Measure, Sample>,
    zeros: Sample,
}

impl Tally {
    fn add(&mut self, measures: &BTreeMap<Measure, f64>) {
        for measure in measures.keys() {
            self.samples.entry(measure.clone()).or_insert(self.zeros);
        }
        self.samples
            .iter_mut()
            .for_each(|(measure, sample)| sample.add(measures.get(measure).copied().unwrap_or(0.0)));
        self.zeros.add(0.0);
    }

    fn estimate(&self, measure: &Measure) -> Estimate {
        let sample = self.samples.get(measure).unwrap_or(&self.zeros);
        // None of these can be negative, whatever a symmetric interval says.
        let estimate = if measure.is_rate() { sample.rate() } else { sample.mean() };
        Estimate { low: estimate.low.max(0.0), ..estimate }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Outlier {
    pub what: &'static str,
    pub seed: u64,
}

pub fn summarize(
    contest: &Contest,
    seeds: &RangeInclusive<u64>,
    done: impl Fn() + Sync,
) -> (Table, Vec<Outlier>) {
    type Extreme = (&'static str, fn(&Outcome) -> f32);
    const EXTREMES: [Extreme; 3] = [
        ("shortest", |outcome| -seconds(outcome.ticks)),
        ("longest", |outcome| if outcome.finish == Finish::Timeout { 0.0 } else { seconds(outcome.ticks) }),
        ("easiest", |outcome| outcome.hero_health),
    ];
    let (mut tally, mut records, mut timeouts) = (Tally::default(), [(f32::MIN, 0); 3], Vec::new());
    let fight = |seed| (contest.fight(seed), done()).0;
    for_each(seeds, fight, |outcome| {
        tally.add(&contest.measures(&outcome));
        for (record, (_, score)) in
            records.iter_mut().zip(EXTREMES).filter(|(record, (_, score))| score(&outcome) > record.0)
        {
            *record = (score(&outcome), outcome.seed);
        }
        timeouts.extend(
            (outcome.finish == Finish::Timeout && timeouts.len() < TIMEOUTS_LISTED)
                .then_some(Outlier { what: "timeout", seed: outcome.seed }),
        );
    });
    let outliers: Vec<Outlier> = EXTREMES
        .iter()
        .zip(records)
        .map(|(&(what, _), (_, seed))| Outlier { what, seed })
        .chain(timeouts)
        .collect();
    let measured = tally
        .samples
        .keys()
        .map(|measure| [measure.labels(), measure.cells(tally.estimate(measure))].concat());
    let listed = outliers.iter().map(|outlier| {
        vec![
            Cell::Text(format!("{}_seed", outlier.what)),
            Cell::Empty,
            Cell::Empty,
            Cell::whole(Some(outlier.seed)),
            Cell::Empty,
            Cell::Empty,
        ]
    });
    let table = Table {
        title: contest.title(seeds),
        columns: vec!["measure", "team", "attack", "value", "low", "high"],
        rows: measured.chain(listed).collect(),
        picture: None,
        notes: vec!["Values are per fight; low and high bound a 95% interval. `--write DIR` saves the outliers' fights to watch.".into()],
    };
    (table, outliers)
}

/// Fights each seed under both, so that luck common to the two cancels out.
pub fn compare(contests: [&Contest; 2], seeds: &RangeInclusive<u64>, done: impl Fn() + Sync) -> Table {
    let [mut before, mut after, mut change] = [(); 3].map(|()| Tally::default());
    let fight = |seed| (contests.map(|contest| contest.measures(&contest.fight(seed))), done()).0;
    for_each(seeds, fight, |[old, new]| {
        let difference = |measure: &Measure| {
            (measure.clone(), new.get(measure).unwrap_or(&0.0) - old.get(measure).unwrap_or(&0.0))
        };
        change.add(&old.keys().chain(new.keys()).map(difference).collect());
        before.add(&old);
        after.add(&new);
    });
    let row = |(measure, sample): (&Measure, &Sample)| {
        let verdict = match sample.mean() {
            estimate if !estimate.excludes_zero() => "no detectable change",
            estimate if estimate.value > 0.0 => "higher",
            _ => "lower",
        };
        let values = [&before, &after].map(|tally| measure.cell(tally.estimate(measure).value));
        [&measure.labels()[..], &values, &measure.cells(sample.mean()), &[Cell::text(verdict)]].concat()
    };
    let changed = change.samples.values().filter(|sample| sample.mean().excludes_zero()).count();
    let summary = match changed {
        0 => "Overall: no detectable change.".into(),
        _ => format!(
            "{changed} of {} measures changed. At 95%, about one in twenty would seem to by chance alone.",
            change.samples.len()
        ),
    };
    Table {
        title: format!(
            "{}, against {}",
            contests[0].title(seeds),
            contests[1].content.layers.last().map_or("", String::as_str)
        ),
        columns: vec!["measure", "team", "attack", "before", "after", "change", "low", "high", "verdict"],
        rows: change.samples.iter().map(row).collect(),
        picture: None,
        notes: vec![summary],
    }
}

/// The home team's win rate at each of a key's values, on the same seeds.
pub fn sweep(
    key: &str,
    points: &[(f64, Contest)],
    seeds: &RangeInclusive<u64>,
    done: impl Fn() + Sync,
) -> Table {
    const PLOT_WIDTH: u8 = 40;
    let mut table = Table {
        columns: vec!["value", "win_percent", "low", "high", "draw_percent", "timeout_percent", "duration_s"],
        ..Table::default()
    };
    let mut picture = vec![format!("{:>10}  0%{:^35}100%  wins (95% interval)  duration", "value", "50%")];
    for (value, contest) in points {
        let mut tally = Tally::default();
        for_each(
            seeds,
            |seed| (contest.measures(&contest.fight(seed)), done()).0,
            |measures| tally.add(&measures),
        );
        let home = contest.team(contest.loaded.setup.home_team().0);
        table.title = format!(
            "{key}: wins of team {home} in {}, seeds {}..{}",
            contest.loaded.setup.name,
            seeds.start(),
            seeds.end()
        );
        let wins = Measure::Wins(home);
        let (estimate, cells) = (tally.estimate(&wins), wins.cells(tally.estimate(&wins)));
        let others = [Measure::Draws, Measure::Timeouts, Measure::Duration]
            .map(|measure| measure.cell(tally.estimate(&measure).value));
        let mark = |column: u8| match f64::from(column) / f64::from(PLOT_WIDTH) {
            share if (share - estimate.value).abs() <= 0.5 / f64::from(PLOT_WIDTH) => '●',
            share if (estimate.low..=estimate.high).contains(&share) => '─',
            _ if column.is_multiple_of(PLOT_WIDTH / 2) => '·',
            _ => ' ',
        };
        let [rate, low, high] = cells.each_ref().map(Cell::to_string);
        picture.push(format!(
            "{value:>10}  {}  {rate:>5}% ({low:>4}-{high:<5})  {:>6} s",
            (0..=PLOT_WIDTH).map(mark).collect::<String>(),
            others[2].to_string()
        ));
        table.rows.push([&[Cell::number(*value, 4)][..], &cells, &others].concat());
    }
    Table { picture: Some(picture), ..table }
}
