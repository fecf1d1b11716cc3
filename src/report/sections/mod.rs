//! Runs the tools, and lays out what each finds as a section.

mod balance;
mod exploits;
mod frames;
mod matrix;
mod mixes;
mod parries;
mod study;
mod worth;

pub use self::study::{Budget, Meter, Meters, Study};
use super::film::Film;
use crate::lab::stage::Stage;
use crate::lab::trial::Trial;
use crate::text::Error;
use crate::trial::STRIKE;

fn film_trial(stage: &Stage, trial: &Trial, title: &str) -> Result<Film, Error> {
    Film::of_scene(stage, &trial.scene(), title, Some(STRIKE))
}

/// Who can act first after a trial.
fn standing(advantage: Option<i64>) -> String {
    match advantage {
        None => "The attack comes to nothing.".into(),
        Some(0) => "Both can act at once.".into(),
        Some(ticks) => {
            let (plural, side) =
                (if ticks.abs() == 1 { "" } else { "s" }, if ticks > 0 { "ahead" } else { "behind" });
            format!("The attacker is {} tick{plural} {side}.", ticks.abs())
        }
    }
}

/// As in “a”, “b” and “c”. The marks keep a name such as “default” from being read as a word.
fn listed(names: &[impl AsRef<str>]) -> String {
    let names: Vec<String> = names.iter().map(|name| format!("“{}”", name.as_ref())).collect();
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
