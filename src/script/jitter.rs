//! Could a person do this? Reruns a script with each input a few ticks off.

use std::collections::BTreeMap;

use rand::RngExt;
use rayon::prelude::*;

use super::Script;
use super::expectation::Subject;
use super::timeline::TimelineEntry;
use crate::basics::dice::Dice;
use crate::basics::units::Tick;
use crate::text::Span;

const RUNS: u64 = 200;
/// Of a long script, only this many lines are tried one by one, evenly spread.
const MOST_LINES_TRIED: usize = 100;

#[derive(Clone, Debug)]
pub struct Jitter {
    pub runs: usize,
    pub passed: usize,
    pub brittlest: Option<Brittle>,
}

/// The line whose timing alone breaks the script most often.
#[derive(Clone, Debug)]
pub struct Brittle {
    pub line: Span,
    pub failed: usize,

    /// How far early and how far late it can be, with every offset between passing.
    pub early: Tick,
    pub late: Tick,
}

pub fn jitter(script: &Script, most: Tick) -> Jitter {
    let script = &loosened(script, most);
    let reach = i64::from(most);
    let passes = |offset_of: &mut dyn FnMut(usize) -> i64| {
        script.with_ticks(&shifted(script, offset_of)).play().failures().is_empty()
    };
    let clean_runs = (0..RUNS).into_par_iter().filter(|&run| {
        let mut rng = Dice::new(script.seed).keyed(run).stream();
        passes(&mut |_| rng.random_range(-reach..=reach))
    });
    let movable: Vec<usize> = (0..script.entries.len()).filter(|&index| is_movable(script, index)).collect();
    let tried: Vec<usize> =
        movable.iter().copied().step_by(movable.len().div_ceil(MOST_LINES_TRIED).max(1)).collect();
    let brittleness = tried.par_iter().map(|&index| {
        let [early, late] = [-1, 1].map(|sign| {
            (1..=reach)
                .map(|by| passes(&mut |other| if other == index { sign * by } else { 0 }))
                .collect::<Vec<_>>()
        });
        let margin = |results: &[bool]| {
            (1..).zip(results).take_while(|&(_, &passed)| passed).last().map_or(0, |(ticks, _)| ticks)
        };
        let failed = early.iter().chain(&late).filter(|&&passed| !passed).count();
        Brittle {
            line: script.entries[index].line.clone(),
            failed,
            early: margin(&early),
            late: margin(&late),
        }
    });
    let brittlest = brittleness
        .filter(|brittle| brittle.failed > 0)
        .max_by_key(|brittle| (brittle.failed, brittle.line.range.start));
    Jitter { runs: (0..RUNS).count(), passed: clean_runs.count(), brittlest }
}

/// What is set up at tick 0 is not a matter of timing, and neither is a retune.
fn is_movable(script: &Script, index: usize) -> bool {
    let TimelineEntry { cue, after, .. } = &script.entries[index];
    (cue.tick > 0 || after.is_some()) && cue.input.by().is_some()
}

/// Each cue's new tick. One fighter's inputs keep their order, as a person's would.
fn shifted(script: &Script, offset_of: &mut dyn FnMut(usize) -> i64) -> Vec<Tick> {
    let mut latest = BTreeMap::new();
    let shift = |(index, TimelineEntry { cue, after, .. }): (usize, &TimelineEntry)| {
        let offset = if is_movable(script, index) { offset_of(index) } else { 0 };
        let earliest = latest.entry((*after, cue.input.by())).or_insert(0);
        *earliest = Tick::try_from(i64::from(cue.tick) + offset).unwrap_or(0).max(*earliest);
        *earliest
    };
    script.entries.iter().enumerate().map(shift).collect()
}

/// The script without its hashes, and with its ticks as loose as its inputs will be.
fn loosened(script: &Script, most: Tick) -> Script {
    let mut script = Script { hashes: Vec::new(), revision: None, ..script.clone() };
    for expectation in &mut script.expectations {
        if let Subject::Events { pattern, .. } = &mut expectation.subject {
            for test in &mut pattern.ticks {
                test.widen(most.into());
            }
        }
    }
    script
}
