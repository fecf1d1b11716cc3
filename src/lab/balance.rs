//! Many fights between brains, summed up, compared or swept, with 95% intervals.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use super::contest::{Contest, Finish, in_order};
use super::outliers::{Extremes, Outlier};
use super::statistics::{Estimate, Sample};
use super::tally::{Measure, RuleId, Tally};
use super::{Cell, Table};

/// [`in_order`], for a `take` that can't fail.
fn for_each<T: Send>(
    seeds: &RangeInclusive<u64>,
    done: impl Fn() + Sync,
    work: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(T),
) {
    let Ok(()) = in_order::<T, Infallible>(seeds.clone(), done, work, |result| {
        take(result);
        Ok(())
    });
}

pub fn summarize(
    contest: &Contest,
    seeds: &RangeInclusive<u64>,
    done: impl Fn() + Sync,
) -> (Table, Vec<Outlier>) {
    let (mut tally, mut extremes) = (Tally::default(), Extremes::default());
    for_each(
        seeds,
        &done,
        |seed| contest.fight(seed),
        |outcome| {
            tally.add(&contest.measures(&outcome));
            extremes.add(&outcome);
        },
    );
    let outliers = extremes.outliers();
    let measured = tally
        .samples
        .keys()
        .map(|measure| [measure.labels(), measure.cells(tally.estimate(measure))].concat());
    let unused = tally.samples.iter().filter_map(|(measure, sample)| match measure {
        Measure::Fired(RuleId { brain, rule }) if sample.mean().value == 0.0 => {
            Some(format!("{rule} (of {brain})"))
        }
        _ => None,
    });
    let unused: Vec<String> = unused.collect();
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
    let mut table = Table {
        title: contest.title(seeds),
        columns: vec!["measure", "team", "attack", "value", "low", "high"],
        rows: measured.chain(listed).collect(),
        picture: None,
        notes: vec!["Values are per fight; low and high bound a 95% interval. `--write DIR` saves the outliers' fights to watch.".into(),
format!("Fights are numbered from --seed, so runs whose seeds overlap share fights. For new ones, use --seed {}.", seeds.end().saturating_add(1))],
    };
    table.notes.extend(contest.played_by());
    table
        .notes
        .extend((!unused.is_empty()).then(|| format!("These rules never fired: {}.", unused.join(", "))));
    (with_rules(table, &tally), outliers)
}

/// Adds columns for the brain, the rule and the event, if any row is about one. The first rows are the tally's.
fn with_rules(mut table: Table, tally: &Tally) -> Table {
    if tally.samples.keys().any(|measure| matches!(measure, Measure::Fired(_))) {
        let labels = tally
            .samples
            .keys()
            .map(Measure::rule_labels)
            .chain(std::iter::repeat([Cell::Empty, Cell::Empty]));
        table.rows.iter_mut().zip(labels).for_each(|(row, labels)| row.extend(labels));
        table.columns.extend(["brain", "rule"]);
    }

    let event =
        |measure: &Measure| if let Measure::Count(event) = measure { Cell::text(event) } else { Cell::Empty };
    if tally.samples.keys().any(|measure| event(measure) != Cell::Empty) {
        let events = tally.samples.keys().map(event).chain(std::iter::repeat(Cell::Empty));
        table.rows.iter_mut().zip(events).for_each(|(row, event)| row.push(event));
        table.columns.push("event");
    }
    table
}

/// Fights each seed under both, so that luck common to the two cancels out.
pub fn compare(contests: [&Contest; 2], seeds: &RangeInclusive<u64>, done: impl Fn() + Sync) -> Table {
    let [mut before, mut after, mut change] = [(); 3].map(|()| Tally::default());
    let fight = |seed| contests.map(|contest| contest.measures(&contest.fight(seed)));
    for_each(seeds, &done, fight, |[old, new]| {
        let difference = |measure: &Measure| {
            (measure.clone(), new.get(measure).unwrap_or(&0.0) - old.get(measure).unwrap_or(&0.0))
        };
        change.add(&old.keys().chain(new.keys()).map(difference).collect());
        before.add(&old);
        after.add(&new);
    });
    let row = |(measure, sample): (&Measure, &Sample)| {
        let verdict = match measure.change(*sample) {
            estimate if !estimate.excludes_zero() => "no detectable change",
            estimate if estimate.value > 0.0 => "higher",
            _ => "lower",
        };
        let values = [&before, &after].map(|tally| measure.cell(tally.estimate(measure).value));
        [&measure.labels()[..], &values, &measure.cells(measure.change(*sample)), &[Cell::text(verdict)]]
            .concat()
    };
    let changed =
        change.samples.iter().filter(|(measure, sample)| measure.change(**sample).excludes_zero()).count();
    let summary = match changed {
        0 => "Overall: no detectable change.".into(),
        _ => format!(
            "{changed} of {} measures changed. At 95%, about one in twenty would seem to by chance alone.",
            change.samples.len()
        ),
    };
    let table = Table {
        title: format!(
            "{}, against {}",
            contests[0].title(seeds),
            contests[1].content.layers.last().map_or("", |layer| layer)
        ),
        columns: vec!["measure", "team", "attack", "before", "after", "change", "low", "high", "verdict"],
        rows: change.samples.iter().map(row).collect(),
        picture: None,
        notes: std::iter::once(summary).chain(contests[0].played_by()).collect(),
    };
    with_rules(table, &change)
}

/// The home team's win rate in each, and the change from the first to the second. All are in percent.
pub fn paired_wins(
    contests: [&Contest; 2],
    seeds: &RangeInclusive<u64>,
    done: impl Fn() + Sync,
) -> ([f64; 2], Estimate) {
    let [mut before, mut after, mut change] = [Sample::default(); 3];
    let fight = |seed| {
        contests.map(|contest| f64::from(contest.fight(seed).finish == Finish::Won(contest.home_team())))
    };
    for_each(seeds, &done, fight, |[old, new]| {
        before.add(old);
        after.add(new);
        change.add(new - old);
    });
    ([before, after].map(|wins| wins.rate().in_percent().value), change.paired_rates().in_percent())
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
            &done,
            |seed| contest.measures(&contest.fight(seed)),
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
        table.notes = contest.played_by().into_iter().collect();
        table.rows.push([&[Cell::number(*value, 4)][..], &cells, &others].concat());
    }
    Table { picture: Some(picture), ..table }
}
