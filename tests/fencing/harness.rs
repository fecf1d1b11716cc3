//! Builds and runs two-fighter scripts.

use indes::{Event, Options, Script, Value};

/// The tick at which an exchange starts, once the guards are up.
pub const START: u32 = 30;

#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub name: &'static str,
    pub step: &'static str,
    /// The attacker's own guard, which turns a diagonal upward.
    pub from: &'static str,
    pub stopped_by: &'static str,
    pub opposite: &'static str,
}

const fn cut(
    name: &'static str,
    step: &'static str,
    from: &'static str,
    stopped_by: &'static str,
    opposite: &'static str,
) -> Cut {
    Cut { name, step, from, stopped_by, opposite }
}

pub const OVERHEAD: Cut = cut("overhead", "forward", "off", "high", "low");
pub const SWEEP: Cut = cut("sweep", "right", "off", "left", "right");
pub const DIAGONAL: Cut = cut("diagonal", "forward-right", "off", "high", "low");
pub const RISING: Cut = cut("rising", "back", "off", "low", "high");
pub const DEFAULT: Cut = cut("default", "stop", "off", "left", "right");
pub const CUTS: [Cut; 11] = [
    OVERHEAD,
    SWEEP,
    cut("sweep", "left", "off", "right", "left"),
    DIAGONAL,
    cut("diagonal", "forward-left", "off", "high", "low"),
    cut("diagonal", "forward-right", "low", "low", "high"),
    cut("diagonal", "forward-left", "low", "low", "high"),
    RISING,
    cut("rising", "back-left", "off", "low", "high"),
    cut("rising", "back-right", "off", "low", "high"),
    DEFAULT,
];

/// `hero` faces `foe` across an empty hall, with no dice.
#[derive(Clone, Debug)]
pub struct Scene(String);

impl Scene {
    pub fn at(distance_m: f32) -> Self {
        Self::with(distance_m, "")
    }

    /// With further fighters, in RON.
    pub fn with(distance_m: f32, others: &str) -> Self {
        let map = "\"....................\",".repeat(12);
        Self(format!(
            "arena (map: [{map}], fighters: [(name: \"hero\", team: \"a\", at: (6, 6)), (name: \"foe\", team: \"b\", at: ({}, 6)), {others}])\ntuning no_dice\n",
            6.0 + distance_m
        ))
    }

    pub fn line(mut self, line: impl AsRef<str>) -> Self {
        self.0 = format!("{}{}\n", self.0, line.as_ref());
        self
    }

    pub fn foe_guards(self, guard: &str) -> Self {
        self.line(format!("0 foe guard {guard}"))
    }

    /// The hero taps the step and strikes.
    pub fn cut(self, cut: Cut) -> Self {
        self.cut_holding(cut, 1)
    }

    pub fn cut_holding(self, cut: Cut, held_ticks: u32) -> Self {
        self.line(format!(
            "0 hero guard {}\n{START} hero move {}\n+0 hero strike\n+{held_ticks} hero move stop",
            cut.from, cut.step
        ))
    }

    pub fn run(&self) -> Run {
        match Script::parse(&self.0, &Options::new()) {
            Ok(script) => Run(script.run().events().to_vec()),
            Err(error) => panic!("{error}"),
        }
    }
}

#[derive(Debug)]
pub struct Run(pub Vec<Event>);

impl Run {
    /// The events of a kind whose fields are as given, as in `"hit by=hero"`.
    pub fn all<'a>(&'a self, pattern: &'a str) -> impl Iterator<Item = &'a Event> {
        self.0.iter().filter(move |event| {
            let mut words = pattern.split(' ');
            words.next() == Some(event.name())
                && words
                    .filter_map(|word| word.split_once('='))
                    .all(|(field, value)| event.get(field).is_some_and(|found| found.to_string() == value))
        })
    }

    pub fn first<'a>(&'a self, pattern: &'a str) -> Option<&'a Event> {
        self.all(pattern).next()
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.first(pattern).is_some()
    }

    pub fn lands(&self) -> bool {
        self.has("hit by=hero")
    }

    #[track_caller]
    pub fn tick(&self, pattern: &str) -> u32 {
        self.first(pattern).unwrap_or_else(|| panic!("no `{pattern}` in\n{self}")).tick()
    }

    #[track_caller]
    pub fn number(&self, pattern: &str, field: &str) -> f64 {
        self.first(pattern)
            .and_then(|event| event.get(field)?.as_number())
            .unwrap_or_else(|| panic!("no `{pattern}` with {field} in\n{self}"))
    }

    /// A number from a fighter's state when the run ended.
    pub fn last(&self, fighter: usize, field: &str) -> f64 {
        let Some(Value::List(fighters)) = self.0.last().and_then(|end| end.get("fighters")) else {
            panic!("no end in\n{self}")
        };
        fighters[fighter]
            .iter()
            .find(|found| found.name == field)
            .and_then(|found| found.value.as_number())
            .unwrap()
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|event| writeln!(f, "{event}"))
    }
}

/// Evenly spaced distances, both ends included.
pub fn distances(least_m: f32, most_m: f32, count: u8) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |step| least_m + (most_m - least_m) * f32::from(step) / f32::from(count - 1))
}

/// The share of trials that were true.
pub fn rate(trials: impl IntoIterator<Item = bool>) -> f64 {
    let (passed, count) = trials
        .into_iter()
        .fold((0.0, 0.0), |(passed, count), trial| (passed + f64::from(trial), count + 1.0));
    assert!(count > 0.0, "there were no trials");
    passed / count
}
