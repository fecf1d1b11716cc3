//! Reads a `require` line. Every name in it is checked, so that none can select nothing unnoticed.

use strum::VariantNames;

use super::balance::BalanceRun;
use super::measure::Measurer;
use super::requirement::{Quantifier, Requirement, Selection, Tool};
use crate::basics::{fold, suggest};
use crate::fight::{Means, Vocabulary, read_comparisons};
use crate::lab::defences::Defence;
use crate::lab::matrix::MatrixRange;
use crate::script::{Line, Script};
use crate::search::solve;
use crate::search::worth::{self, Worth};
use crate::text::{Error, Source, Span, Word, Words};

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

fn read_event(words: &mut Words<'_>, script: &Script) -> Result<Span, Error> {
    let word = words.next("an event in quotes, as in `\"hit to=hero\"`")?;
    // An error can point into the line, unless the event has escapes in it.
    let written = word.span.text().trim_matches('"');
    let event =
        if written == word.text { word.span.of(written) } else { Source::new("require", &word.text).whole() };
    BalanceRun::new(&script.content, 0, Some(&event)).map(|_| event)
}

pub(super) fn read(line: &Line, script: &Script, measurer: &mut Measurer<'_>) -> Result<Requirement, Error> {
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
        Requirement { span, quantity, tool, selection, effort: None, filters: Vec::new(), tests: Vec::new() };
    let (fields, vocabulary, mut names) = (tool.fields(), Vocabulary::of(&script.loaded.setup), Vec::new());
    if tool == Tool::Count {
        read.selection.event = Some(read_event(&mut words, script)?);
    }
    while !words.rest.is_empty() {
        let is_filter = !matches!(tool, Tool::Balance | Tool::Count | Tool::Ladder) && words.accept("where");
        let comparison = words.rest.split_off(..comparison_length(words.rest)).unwrap_or_default();
        let has_name_next = words.rest.len() > 1 && comparison_length(&words.rest[1..]) == 0;
        if !comparison.is_empty() {
            let found = read_comparisons(&mut Words { rest: comparison, ..words }, &fields, &vocabulary)?;
            if is_filter { &mut read.filters } else { &mut read.tests }.extend(found);
        } else if is_filter {
            return Err(line.span.error("expected a comparison after `where`, as in `where metres>=1.5`"));
        } else if tool == Tool::Exploit && words.accept("effort") {
            read.effort = Some(read_count(&mut words, "thousands of fights")?);
        } else if matches!(tool, Tool::Balance | Tool::Count | Tool::Worth)
            && has_name_next
            && words.accept("brain")
        {
            let word = words.next("a brain")?;
            if read.selection.brain.replace(word.text.clone()).is_some() {
                return Err(word.span.error("`brain` is given twice: write a line for each"));
            }
            let content = measurer.content_for(&read)?;
            let checked = if tool == Tool::Worth {
                worth::check_plans(&content, &word.text)
            } else {
                content.build().map(drop)
            };
            checked.map_err(|error| word.span.error(error.message()))?;
        } else if !tool.is_sampled() && tool != Tool::Worth && has_name_next && words.accept("by") {
            let word = words.next("a fighter")?;
            measurer.lineup()?.bench(Some(&word.text)).map_err(|error| error.or_at(&word.span))?;
            if read.selection.by.replace(word.text.clone()).is_some() {
                return Err(word.span.error("`by` is given twice: write a line for each fighter"));
            }
        } else {
            names.push(words.next("a name")?);
        }
    }
    if tool == Tool::Solve && read.selection.by.is_none() {
        // A fighter whom the hero doesn't usually meet is measured against it.
        let lineup = measurer.lineup()?;
        let usual = lineup.duel(None)?.names();
        let others = lineup.names().filter(|name| !usual.contains(name));
        read.selection.by =
            others.map(ToString::to_string).find(|name| names.iter().any(|word| word.name().is(name)));
    }
    for word in names {
        read.select(word, script, measurer).map_err(|error| error.or_at(&word.span))?;
    }
    if read.tests.is_empty() && (tool, quantity) != (Tool::Exploit, Quantifier::No) {
        return Err(line.span.error(format!(
            "this requires nothing: add a field, as in `{}>=1`",
            fields.get(2).unwrap_or(&fields[0]).name
        )));
    }
    read.check_measures().map(|()| read)
}

impl Requirement {
    fn select(&mut self, word: &Word, script: &Script, measurer: &mut Measurer<'_>) -> Result<(), Error> {
        let (selection, folded) = (&mut self.selection, fold(&word.text));
        let (owners, things): (Vec<String>, Vec<String>) = match self.tool {
            Tool::Exploit => {
                return word.choice("kind of exploit", &[]).map(|kind| selection.kinds.push(kind));
            }
            Tool::Count => {
                return Err(Error::new(
                    "expected a comparison, as in `mean>=5`: the event and its fields go in one pair of quotes",
                ));
            }
            Tool::Frames if measurer.lineup()?.usage(&word.text, selection.by.as_deref())?.is_some() => {
                selection.things.push(word.text.clone());
                return Ok(());
            }
            Tool::Matrix if Defence::VARIANTS.contains(&folded.as_str()) => {
                return word.choice("defence", &[]).map(|defence| selection.defences.push(defence));
            }
            Tool::Matrix if MatrixRange::VARIANTS.contains(&folded.as_str()) => {
                return word.choice("range", &[]).map(|range| selection.ranges.push(range));
            }
            Tool::Frames | Tool::Parry | Tool::Matrix => {
                return measurer
                    .lineup()?
                    .named(&word.text, selection.by.as_deref())
                    .map(|_| selection.attacks.push(word.text.clone()));
            }
            Tool::Ladder => {
                (Vec::new(), script.loaded.brains.tactics.ladder.iter().map(ToString::to_string).collect())
            }
            Tool::Worth => (
                Vec::new(),
                Worth::choices(&script.content)?.iter().map(|choice| choice.name.to_string()).collect(),
            ),
            Tool::Solve => {
                let bench = measurer.lineup()?.duel(selection.by.as_deref())?;
                let options = solve::choices(&bench).concat();
                (
                    bench.names().iter().map(ToString::to_string).collect(),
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
                    .chain(setup.rules.melee.moves.keys())
                    .chain(&setup.triggers)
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
