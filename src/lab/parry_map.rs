//! The outcome of a parry at every timing and distance.

use rayon::prelude::*;

use super::bench::Subject;
use super::stage::Stage;
use super::trial::{Trial, TrialOutcome, cues_of};
use super::{Cell, Table};
use crate::basics::units::{Real, TICKS_PER_S, Tick};
use crate::bout::Cue;
use crate::melee::{Attack, Button, ClashOutcome, Threat};
use crate::text::Error;
use crate::trial::{DEFENDER, STRIKE};

pub const COLUMNS: [&str; 5] = ["metres", "parry_tick", "outcome", "window_ticks", "window_ms"];
pub const DISTANCES: usize = 9;
const EARLIEST: i32 = 40;
const LATEST: Tick = 3;

/// One distance, with a trial for each tick from `first` on, counted from the strike.
#[derive(Clone, Debug)]
pub struct ParryRow<T = Trial> {
    pub distance_m: f32,
    pub stage: Stage,
    pub first: i32,
    pub trials: Vec<T>,
}

impl ParryRow<Vec<Cue>> {
    pub fn played(&self, trials: Vec<Trial>) -> ParryRow {
        ParryRow { distance_m: self.distance_m, stage: self.stage.clone(), first: self.first, trials }
    }
}

pub fn measure(subject: &Subject, done: impl Fn() + Sync) -> Vec<ParryRow> {
    let play =
        |row: &ParryRow<Vec<Cue>>| row.played(row.trials.iter().map(|cues| row.stage.play(cues)).collect());
    plan(subject).par_iter().map(play).inspect(|_| done()).collect()
}

/// The rows, with the inputs of each trial.
pub fn plan(Subject { bench, choice }: &Subject) -> Vec<ParryRow<Vec<Cue>>> {
    let span = bench.span(choice);
    let arrival =
        |distance_m| bench.at(distance_m).try_out(choice, []).contact.unwrap_or(STRIKE + 60) - STRIKE;
    let (soonest, latest) = (arrival(span.from_m), arrival(span.to_m));
    let (first, last) = (soonest.min(latest).cast_signed(), (soonest.max(latest) + LATEST).cast_signed());
    // A move's window can outlast a quick attack's whole wind-up.
    let of_parry = || Some(bench.fight().move_for(DEFENDER, Button::Parry)?.1.clone());
    let own = bench.deflect_for(&choice.attack).map(|deflect| deflect.numbers).or_else(of_parry);
    let window = own.as_ref().and_then(|own| own.answer(Threat::of(&choice.attack)));
    let for_window = window.map_or(first, |window| first - (window.span().end + LATEST).cast_signed());
    let first = (first - EARLIEST).max(0).min(for_window.max(-STRIKE.cast_signed()));
    let row = |step: usize| {
        let distance_m = span.at(step.real() / (DISTANCES - 1).real());
        let trials = (first..=last).map(|tick| {
            cues_of(choice, bench.parry_cues(&choice.attack, STRIKE.saturating_add_signed(tick)))
        });
        ParryRow { distance_m, stage: bench.at(distance_m), first, trials: trials.collect() }
    };
    (0..DISTANCES).map(row).collect()
}

fn symbol(trial: &Trial) -> char {
    match trial.outcome {
        TrialOutcome::Stopped(ClashOutcome::Perfect) | TrialOutcome::Deflected => '█',
        TrialOutcome::Stopped(ClashOutcome::Block) | TrialOutcome::Blocked => '▒',
        TrialOutcome::Stopped(ClashOutcome::Glancing | ClashOutcome::Slide) => '░',
        TrialOutcome::Hit => 'x',
        TrialOutcome::Through => 'b',
        TrialOutcome::Dodged | TrialOutcome::Whiff => '·',
    }
}

impl ParryRow {
    /// The longest unbroken run of perfect parries, in ticks.
    pub fn window(&self) -> Tick {
        self.trials
            .split(|trial| !trial.is_perfect())
            .map(|run| run.iter().fold(0, |ticks, _| ticks + 1))
            .max()
            .unwrap_or(0)
    }

    /// The first tick of that run, counted from the strike.
    pub fn window_opens(&self) -> Option<i32> {
        let length = usize::try_from(self.window()).ok().filter(|&length| length > 0)?;
        let mut runs = (self.first..).zip(self.trials.windows(length));
        runs.find(|(_, run)| run.iter().all(Trial::is_perfect)).map(|(tick, _)| tick)
    }

    pub fn window_ms(&self) -> Tick {
        (1000 * self.window() + TICKS_PER_S / 2) / TICKS_PER_S
    }

    /// Each cell's file name, and the making of its script.
    pub fn cells(
        &self,
        attack: &Attack,
    ) -> impl Iterator<Item = (String, impl FnOnce() -> Result<String, Error>)> {
        (self.first..).zip(&self.trials).map(move |(tick, trial)| {
            let title =
                format!("The {attack} from {:.2} m, parried {tick} ticks after the strike.", self.distance_m);
            (format!("parry-{:.2}m-tick{tick}", self.distance_m), move || {
                self.stage.script(&title, &trial.scene())
            })
        })
    }
}

pub fn table(Subject { bench, choice }: &Subject, rows: &[ParryRow]) -> Table {
    let cells = rows.iter().flat_map(|row| {
        (row.first..).zip(&row.trials).map(|(tick, trial)| {
            let [window, window_ms] = [row.window(), row.window_ms()].map(|value| Cell::whole(Some(value)));
            vec![
                Cell::number(row.distance_m, 2),
                Cell::whole(Some(tick)),
                Cell::text(&trial.outcome),
                window,
                window_ms,
            ]
        })
    });
    let ticks = rows.iter().take(1).flat_map(|row| (row.first..).take(row.trials.len()));
    let scale: String = ticks
        .clone()
        .filter(|tick| tick % 5 == 0)
        .map(|tick| format!("{tick:<5}"))
        .collect::<Vec<_>>()
        .concat();
    let indent = " ".repeat(ticks.take_while(|tick| tick % 5 != 0).count());
    let heat = rows.iter().map(|row| {
        format!(
            "{:>5.2} m  {}  {:>2} ticks, {:>3} ms",
            row.distance_m,
            row.trials.iter().map(symbol).collect::<String>(),
            row.window(),
            row.window_ms()
        )
    });
    Table {
        title: format!("{}: {}", choice.attack, bench.describe()),
        columns: COLUMNS.into(),
        rows: cells.collect(),
        picture: Some(
            std::iter::once(format!("   tick  {indent}{}", scale.trim_end())).chain(heat).collect(),
        ),
        notes: vec![
            "█ perfect or deflected  ▒ block  ░ glancing or slide  b guard broken  x the blow lands  · nothing meets"
                .into(),
            "Ticks count from the strike.".into(),
        ],
    }
}
