//! Reads a `require` line. Every name in it is checked, so that none can select nothing unnoticed.

use strum::{EnumString, VariantNames};

use super::Measurer;
use crate::basics::{fold, suggest};
use crate::fight::{Comparison, Domain, FieldSchema, Means, Vocabulary, read_comparisons};
use crate::lab::matrix::{self, Defence, MatrixRange};
use crate::lab::{frames, parry_map};
use crate::script::{Line, Script};
use crate::search::exploit::{self, Kind};
use crate::search::solve;
use crate::text::{Error, Span, Word, Words};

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
const OUTCOMES: [&str; 8] = ["hit", "through", "perfect", "block", "glancing", "slide", "dodged", "whiff"];

#[derive(Clone, Copy, Debug, EnumString, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Tool {
    Frames,
    Parry,
    Matrix,
    Balance,
    Exploit,
    Solve,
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
    pub defences: Vec<Defence>,
    pub ranges: Vec<MatrixRange>,
    pub kinds: Vec<Kind>,
    /// A team, or a fighter.
    pub owners: Vec<String>,
    /// What dealt damage, a rule, or an option.
    pub things: Vec<String>,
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
            Self::Balance => &BALANCE_MEASURES,
            Self::Exploit => &exploit::COLUMNS,
            Self::Solve => &solve::COLUMNS,
        }
    }

    /// Whether its figures come from dice, and so have intervals.
    pub fn is_sampled(self) -> bool {
        matches!(self, Self::Balance | Self::Exploit)
    }

    fn fields(self) -> Vec<FieldSchema> {
        let domain = |name: &str| match name {
            "outcome" => Domain::Words(&OUTCOMES),
            "defence" => Domain::Words(Defence::VARIANTS),
            "range" => Domain::Words(MatrixRange::VARIANTS),
            "kind" => Domain::Words(Kind::VARIANTS),
            "attack" | "stopped_by" | "links" | "reply" | "reply_by" | "description" | "fighter"
            | "option" => Domain::Optional(&Domain::Text),
            _ => Domain::Optional(&Domain::Number),
        };
        self.columns().iter().map(|&name| FieldSchema { name, domain: domain(name) }).collect()
    }
}

/// How many of the words, from the first, make one comparison. 0 if the first is a bare word.
fn comparison_length(words: &[Word]) -> usize {
    let is_mark = |character: char| "=!<>".contains(character);
    let is_joined =
        |pair: &[Word]| pair[0].span.text().ends_with(is_mark) || pair[1].span.text().starts_with(is_mark);
    let length = 1 + words.windows(2).take_while(|pair| is_joined(pair)).count();
    if words.iter().take(length).any(|word| word.span.text().contains(is_mark)) { length } else { 0 }
}

fn read_count(words: &mut Words<'_>, what: &str) -> Result<u32, Error> {
    let word = words.next(what)?;
    word.text
        .parse()
        .ok()
        .filter(|count| (1..=100_000).contains(count))
        .ok_or_else(|| word.span.error(format!("expected {what}: 1 or more")))
}

impl Requirement {
    pub(super) fn read(line: &Line, script: &Script, measurer: &mut Measurer<'_>) -> Result<Self, Error> {
        let mut words = line.reader();
        words.accept("require");
        let quantity = match () {
            () if words.accept("some") => Quantifier::AtLeast(1),
            () if words.accept("no") => Quantifier::No,
            () if words.accept("at_least") => {
                Quantifier::AtLeast(read_count(&mut words, "a number of rows")? as usize)
            }
            () => Quantifier::Every,
        };
        let tool = if words.accept("parry_map") {
            Tool::Parry
        } else {
            words.next("a tool, such as `frames`")?.choice("tool", &[])?
        };
        let (span, selection) = (line.span.clone(), Selection::default());
        let mut read =
            Self { span, quantity, tool, selection, effort: None, filters: Vec::new(), tests: Vec::new() };
        let (fields, names) = (tool.fields(), Vocabulary::of(&script.loaded.setup));
        while !words.rest.is_empty() {
            let is_filter = tool != Tool::Balance && words.accept("where");
            let comparison = words.rest.split_off(..comparison_length(words.rest)).unwrap_or_default();
            if !comparison.is_empty() {
                let found = read_comparisons(&mut Words { rest: comparison, ..words }, &fields, &names)?;
                if is_filter { &mut read.filters } else { &mut read.tests }.extend(found);
            } else if is_filter {
                return Err(line
                    .span
                    .error("expected a comparison after `where`, as in `where metres>=1.5`"));
            } else if tool == Tool::Exploit && words.accept("effort") {
                read.effort = Some(read_count(&mut words, "thousands of fights")?);
            } else {
                let word = words.next("a name")?;
                read.select(word, script, measurer).map_err(|error| error.or_at(&word.span))?;
            }
        }
        if read.tests.is_empty() && (tool, quantity) != (Tool::Exploit, Quantifier::No) {
            return Err(line
                .span
                .error(format!("this requires nothing: add a field, as in `{}>=1`", fields[2].name)));
        }
        read.check_measures().map(|()| read)
    }

    fn select(&mut self, word: &Word, script: &Script, measurer: &mut Measurer<'_>) -> Result<(), Error> {
        let (selection, folded) = (&mut self.selection, fold(&word.text));
        let (owners, things): (Vec<String>, Vec<String>) = match self.tool {
            Tool::Exploit => {
                return word.choice("kind of exploit", &[]).map(|kind| selection.kinds.push(kind));
            }
            Tool::Matrix if Defence::VARIANTS.contains(&folded.as_str()) => {
                return word.choice("defence", &[]).map(|defence| selection.defences.push(defence));
            }
            Tool::Matrix if MatrixRange::VARIANTS.contains(&folded.as_str()) => {
                return word.choice("range", &[]).map(|range| selection.ranges.push(range));
            }
            Tool::Frames | Tool::Parry | Tool::Matrix => {
                return measurer
                    .bench()?
                    .moves_named(&word.text)
                    .map(|_| selection.attacks.push(word.text.clone()));
            }
            Tool::Solve => {
                let bench = measurer.bench()?;
                let options =
                    [&bench.gauge, &bench.defenders_gauge()].map(|gauge| solve::choices(gauge)).concat();
                (
                    bench.names.iter().map(ToString::to_string).collect(),
                    options.into_iter().map(|choice| choice.name).collect(),
                )
            }
            Tool::Balance => {
                let (setup, (_, rules)) = (&script.loaded.setup, script.loaded.brains.names());
                let means = setup
                    .rules
                    .melee
                    .attacks
                    .keys()
                    .chain(setup.rules.abilities.keys())
                    .chain(&rules)
                    .map(ToString::to_string);
                (
                    setup.teams.iter().map(ToString::to_string).collect(),
                    means.chain(Means::WITHOUT_A_SWING.map(String::from)).collect(),
                )
            }
        };
        let is_it = |known: &String| fold(known) == folded;
        let list = match () {
            () if owners.iter().any(is_it) => &mut selection.owners,
            () if things.iter().any(is_it) => &mut selection.things,
            () => return Err(Error::new(suggest("name", &word.text, owners.iter().chain(&things)))),
        };
        list.push(folded);
        Ok(())
    }

    /// An attack or a rule that no measure of the line is about would be silently ignored.
    fn check_measures(&self) -> Result<(), Error> {
        let uses_things = self.tests.iter().any(|test| ["damage", "fired"].contains(&test.field));
        match self.selection.things.first().filter(|_| self.tool == Tool::Balance && !uses_things) {
            Some(thing) => Err(self.span.error(format!(
                "`{thing}` picks nothing here: only `damage` is by attack, and only `fired` by rule"
            ))),
            None => Ok(()),
        }
    }
}
