//! A `require` line, once it has been read.

use strum::{EnumString, VariantNames};

use crate::fight::{Comparison, Domain, FieldSchema};
use crate::lab::defences::Defence;
use crate::lab::matrix::{self, MatrixRange};
use crate::lab::{frames, parry_map};
use crate::search::exploit::{self, Kind};
use crate::search::{solve, worth};
use crate::text::Span;

pub(super) const BALANCE_MEASURES: [&str; 8] = [
    "win_percent",
    "draw_percent",
    "timeout_percent",
    "duration_s",
    "staggered_s",
    "damage",
    "friendly_fire",
    "fired",
];
const OUTCOMES: [&str; 10] =
    ["deflected", "blocked", "hit", "through", "perfect", "block", "glancing", "slide", "dodged", "whiff"];

#[derive(Clone, Copy, Debug, EnumString, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Tool {
    Frames,
    Parry,
    Matrix,
    Balance,
    Exploit,
    Solve,
    Count,
    Ladder,
    Worth,
}

/// What sets one run of fights apart from another.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RunKey {
    pub counted: Option<String>,
    pub brain: Option<String>,
}

/// How many of the rows that it picks must pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Every,
    AtLeast(usize),
    No,
}

/// The words that pick rows, sorted by what they name. An empty list picks all.
#[derive(Clone, Debug, Default)]
pub(super) struct Selection {
    pub attacks: Vec<String>,
    /// Who makes them, or whom `solve` sets against the hero.
    pub by: Option<String>,
    pub defences: Vec<Defence>,
    pub ranges: Vec<MatrixRange>,
    pub kinds: Vec<Kind>,
    /// A team, or a fighter.
    pub owners: Vec<String>,
    /// What dealt damage, a rule, or an option.
    pub things: Vec<String>,

    /// The event that is counted, without its quotes.
    pub event: Option<Span>,
    /// The brain that plays the hero.
    pub brain: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Requirement {
    pub span: Span,
    pub(super) quantity: Quantifier,
    pub tool: Tool,
    pub(super) selection: Selection,
    pub(super) effort: Option<u32>,
    /// From `where`: a row that fails one is left out.
    pub(super) filters: Vec<Comparison>,
    pub(super) tests: Vec<Comparison>,
}

impl Tool {
    pub(super) fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Frames => &frames::COLUMNS,
            Self::Parry => &parry_map::COLUMNS,
            Self::Matrix => &matrix::COLUMNS,
            Self::Balance | Self::Ladder => &BALANCE_MEASURES,
            Self::Worth => &worth::COLUMNS,
            Self::Exploit => &exploit::COLUMNS,
            Self::Solve => &solve::COLUMNS,

            Self::Count => &["mean"],
        }
    }

    /// Whether its figures come from dice, and so have intervals.
    pub fn is_sampled(self) -> bool {
        matches!(self, Self::Balance | Self::Exploit | Self::Count | Self::Ladder)
    }

    pub(super) fn fields(self) -> Vec<FieldSchema> {
        let domain = |name: &str| match name {
            "outcome" => Domain::Words(&OUTCOMES),
            "defence" => Domain::Words(Defence::VARIANTS),
            "range" => Domain::Words(MatrixRange::VARIANTS),
            "kind" if self == Self::Frames => Domain::Words(&["attack", "move", "ability"]),
            "kind" => Domain::Words(Kind::VARIANTS),
            "verdict" => Domain::Words(worth::Verdict::VARIANTS),
            "attack" | "stopped_by" | "links" | "reply" | "reply_by" | "description" | "fighter"
            | "option" => Domain::Optional(&Domain::Text),
            _ => Domain::Optional(&Domain::Number),
        };
        self.columns().iter().map(|&name| FieldSchema { name, domain: domain(name) }).collect()
    }
}

impl Requirement {
    pub(super) fn run_key(&self) -> RunKey {
        RunKey {
            counted: self.selection.event.as_ref().map(|event| event.text().to_owned()),
            brain: self.selection.brain.clone(),
        }
    }

    /// Whether a test or a filter is of a field that `is_it`.
    pub(super) fn asks_about(&self, is_it: impl Fn(&str) -> bool) -> bool {
        self.tests.iter().chain(&self.filters).any(|test| is_it(test.field))
    }
}

pub(super) fn picks<T: PartialEq>(list: &[T], item: &T) -> bool {
    list.is_empty() || list.contains(item)
}
