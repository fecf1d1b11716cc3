//! Reads a script: first the lines that say where the fight is, then those about what happens.

use std::path::Path;
use std::sync::Arc;

use super::blocks::{TimedLine, Unrolled, starts_timeline_line, unroll};
use super::expectation::{Count, Expectation, Subject};
use super::lexer::{Line, lines};
use super::timeline::{After, TimelineEntry};
use super::{Options, actions};
use crate::basics::units::Tick;
use crate::basics::{fold, suggest};
use crate::bout::{Cue, Input, Retune};
use crate::content::{Content, Format, Loaded, Node, Setting};
use crate::fight::{EventPattern, Intent, Setup, Vocabulary};
use crate::text::{Error, Source, Span, Words};

const KEYWORDS: [&str; 14] = [
    "project", "arena", "seed", "tuning", "set", "place", "repeat", "after", "expect", "require", "vary",
    "hash", "format", "revision",
];
/// Each loads the rules afresh.
pub const MAX_RETUNES: usize = 1000;

#[derive(Clone, Debug)]
pub(super) struct HashLine {
    pub tick: Tick,
    pub hash: u64,
    pub span: Span,
}

/// A parsed `.fight` script, with its arena and tuning loaded and checked.
#[derive(Clone, Debug)]
pub struct Script {
    pub(crate) source: Arc<Source>,
    pub(crate) content: Content,
    pub(crate) loaded: Loaded,
    pub(crate) seed: u64,
    /// It says what the `hash` lines cover.
    pub(super) format: Format,
    /// In order of time, and then each `after`'s.
    pub(crate) entries: Vec<TimelineEntry>,
    pub(super) afters: Vec<After>,
    pub(super) end: Option<Tick>,
    /// The `require` and `vary` lines, which the tools that measure them read.
    pub(crate) requirements: Vec<Line>,
    pub(crate) variations: Vec<Line>,
    /// The revision of the rules that a recording was made with. Other scripts have none.
    pub(super) revision: Option<(u32, Span)>,
    pub(super) expectations: Vec<Expectation>,
    pub(super) hashes: Vec<HashLine>,
    /// Whether it has only blank lines and comments.
    pub(crate) is_empty: bool,
}

fn keyword(line: &Line) -> String {
    line.words.first().map(|word| fold(word.span.text())).unwrap_or_default()
}

/// The words after the keyword of the one line that starts with it.
fn only<'a>(lines: &'a [Line], name: &str) -> Result<Option<(&'a Line, Words<'a>)>, Error> {
    let mut found = lines.iter().filter(|line| line.words.first().is_some_and(|word| word.is(name)));
    let first = found.next().map(|line| (line, Words { rest: &line.words[1..], line: &line.span }));
    found.next().map_or(Ok(first), |second| Err(second.span.error(format!("`{name}` is given twice"))))
}

fn whole_number<T: std::str::FromStr>(mut words: Words<'_>) -> Result<(T, Span), Error> {
    let word = words.next("a whole number")?;
    words.finish()?;
    Ok((
        word.text.parse().map_err(|_| word.span.error("expected a whole number, 0 or more"))?,
        word.span.clone(),
    ))
}

/// Reads `KEY VALUE`, or `KEY=VALUE` as on the command line.
fn read_setting(words: &mut Words<'_>) -> Result<Setting, Error> {
    let rest = words.remainder("a key and a value")?;
    let mut is_in_quotes = false;
    let key_end = rest.text().find(|character: char| {
        is_in_quotes ^= character == '"';
        !is_in_quotes && (character.is_whitespace() || character == '=')
    });
    let (key, value) =
        rest.text().split_at(key_end.ok_or_else(|| rest.error("expected a value after the key"))?);
    Setting::new(rest.of(key), &rest.of(value.trim_start().trim_start_matches('=').trim_start()))
}

/// A name or a path, which needs quotes only if it has a `#` in it.
fn read_name(words: &mut Words<'_>, what: &str) -> Result<(String, Span), Error> {
    let text = words.rest.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    Ok((text, words.remainder(what)?))
}

fn is_setting(slot: &TimedLine<'_>) -> bool {
    slot.words.rest.first().is_some_and(|word| word.is("set"))
}

fn check_retune_count(timeline: &[TimedLine<'_>]) -> Result<(), Error> {
    let until_end = timeline.chunk_by(|a, b| a.tick == b.tick).scan(false, |has_ended, group| {
        let is_end = group.iter().any(|slot| slot.words.rest.first().is_some_and(|word| word.is("end")));
        (!std::mem::replace(has_ended, is_end)).then_some(group)
    });
    let excess = until_end.filter_map(|group| group.iter().rfind(|slot| is_setting(slot))).nth(MAX_RETUNES);
    excess.map_or(Ok(()), |slot| {
        Err(slot.words.line.error(format!("too many retunes: the limit is {MAX_RETUNES} ticks with a `set`")))
    })
}

/// Fails unless the arena and the tuning are both there in full, as in a recording.
fn check_sealed(header: &[Line], whole: &Span) -> Result<(), Error> {
    let refuse = |at: &Span| Err(at.error("this must be a whole game that needs no other file"));
    for name in ["revision", "arena", "tuning"] {
        let mut lines = header.iter().filter(|line| keyword(line) == name).peekable();
        if lines.peek().is_none() {
            return refuse(&whole.at(0));
        }
        if let Some(line) = lines.find(|line| line.block.is_none() && name != "revision") {
            return refuse(&line.span);
        }
    }
    let arena = only(header, "arena")?
        .and_then(|(line, _)| line.block.as_ref())
        .map(Node::parse_document)
        .transpose()?;
    let layers = ["tuning", "keyboard_tuning"].into_iter().find_map(|key| arena.as_ref()?.get(key));
    layers.map_or(Ok(()), |layers| refuse(&layers.span))
}

fn read_content(
    header: &[Line],
    source: &Source,
    recorded_in: Option<Format>,
    options: &Options,
) -> Result<Content, Error> {
    let (folder, project) = (source.folder(), || options.project(source.path.as_deref()));
    let stands_alone = only(header, "project")?.map(|(line, mut words)| {
        let refusal =
            || line.span.error("expected `project off`, which leaves out the game that the script lies in");
        words.accept("off").then_some(()).ok_or_else(refusal).and_then(|()| words.finish())
    });
    let whole_tuning = header
        .iter()
        .position(|line| recorded_in.is_some() && keyword(line) == "tuning" && line.block.is_some());
    let mut content = match whole_tuning.and_then(|index| header[index].block.as_ref()).zip(recorded_in) {
        Some((block, format)) => {
            let mut content = Content::recorded(Node::parse_document(block)?, format)?;
            // It needs nothing of a project, and so replays in a broken one.
            content.project = project().ok().flatten();
            content
        }
        None if stands_alone.transpose()?.is_some() => Content::shipped()?,
        None => options.base(project()?)?,
    };
    match only(header, "arena")? {
        Some((Line { block: Some(block), .. }, _)) => {
            content.set_arena(Node::parse_document(block)?, "arena")?;
        }
        Some((_, mut words)) => {
            let (name, span) = read_name(&mut words, "an arena's name or path")?;
            content.open_arena(&name, folder).map_err(|error| error.or_at(&span))?;
        }
        None => content.open_arena(&content.usual_arena()?, folder)?,
    }
    for (_, line) in header.iter().enumerate().filter(|(index, _)| Some(*index) != whole_tuning) {
        let mut words = line.reader();
        if let (true, Some(block)) = (keyword(line) == "tuning", &line.block) {
            content.add_inline(Node::parse_document(block)?, "script")?;
        } else if words.accept("tuning") {
            let (name, span) = read_name(&mut words, "an overlay's name or a path")?;
            content.add_layer(&name, folder).map_err(|error| error.or_at(&span))?;
        } else if words.accept("set") {
            content.set(&read_setting(&mut words)?)?;
        } else if words.accept("place") {
            let name = words.next("a fighter")?;
            let mut number =
                |what| words.next(what).and_then(|word| word.number().map(|_| word.span.clone()));
            let at = [number("X and Y")?, number("Y")?];
            let facing = words.rest.split_off_first().map(|word| word.span.clone());
            words.finish()?;
            content.place(&name.span, at, facing, &line.span)?;
        }
    }
    options.apply(&mut content)?;
    Ok(content)
}

impl Script {
    /// Reads a script from a file. Paths inside it are relative to that file.
    ///
    /// # Errors
    /// If the file, its arena or its tuning can't be read or is not valid.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::from_source(Source::read(path.as_ref())?, options)
    }

    /// Reads a script from text. Paths inside it are relative to the current folder.
    ///
    /// # Errors
    /// If the text, its arena or its tuning can't be read or is not valid.
    pub fn parse(text: &str, options: &Options) -> Result<Self, Error> {
        Self::from_source(Source::from_reader("<script>", text.as_bytes())?, options)
    }

    /// Reads a recording from a stranger. Nothing in it can make the program open a file.
    pub(crate) fn sealed(name: &str, text: &str) -> Result<Self, Error> {
        Self::from_source(Source::from_reader(name, text.as_bytes())?, &Options::sealed())
    }

    /// Another fight in the same game, from only a seed and what happens. The game is not read again.
    pub(crate) fn with_fight(&self, text: &str) -> Result<Self, Error> {
        let source = Source::new("<fight>", text);
        let (seed, body): (Vec<Line>, Vec<Line>) =
            lines(&source.whole())?.into_iter().partition(|line| keyword(line) == "seed");
        let seed = only(&seed, "seed")?
            .map(|(_, words)| whole_number(words))
            .transpose()?
            .map_or(0, |(seed, _)| seed);
        let mut script = Self {
            source,
            seed,
            entries: Vec::new(),
            afters: Vec::new(),
            end: None,
            hashes: Vec::new(),
            ..self.clone()
        };
        script.read_body(&body).map(|()| script)
    }

    pub(crate) fn from_source(source: Arc<Source>, options: &Options) -> Result<Self, Error> {
        // A newer format may have any syntax, so it is refused before the rest is read.
        let whole = source.whole();
        let format_rows = source.text.lines().map(str::split_whitespace).filter_map(|mut row| {
            row.next().filter(|word| word.eq_ignore_ascii_case("format")).and(row.next())
        });
        format_rows
            .filter(|number| number.starts_with(|first: char| first.is_ascii_digit()))
            .try_for_each(|number| Format::read(&whole.of(number)).map(drop))?;

        let is_header = |line: &Line| {
            ["project", "arena", "seed", "tuning", "set", "place", "format", "revision"]
                .contains(&keyword(line).as_str())
        };
        let (header, body): (Vec<Line>, Vec<Line>) = lines(&whole)?.into_iter().partition(is_header);
        if options.is_sealed {
            check_sealed(&header, &whole)?;
        }
        let format = match only(&header, "format")? {
            Some((_, words)) => Format::read(&whole_number::<u32>(words)?.1)?,
            None => Format::FIRST,
        };
        let revision = only(&header, "revision")?.map(|(_, words)| whole_number(words)).transpose()?;
        let seed =
            only(&header, "seed")?.map(|(_, words)| whole_number(words)).transpose()?.map(|(seed, _)| seed);
        let mut content = read_content(&header, &source, revision.as_ref().map(|_| format), options)?;
        if let Some((written, _)) = revision {
            content.revision = format.revision(written);
        }
        let mut script = Self {
            loaded: content.build()?,
            content,
            source,
            seed: options.seed.or(seed).unwrap_or(0),
            format,
            entries: Vec::new(),
            afters: Vec::new(),
            requirements: Vec::new(),
            variations: Vec::new(),
            end: None,
            revision,
            expectations: Vec::new(),
            hashes: Vec::new(),
            is_empty: header.is_empty() && body.is_empty(),
        };
        script.read_body(&body)?;
        Ok(script)
    }

    fn read_body(&mut self, body: &[Line]) -> Result<(), Error> {
        let (mut timeline, mut checks) = (Vec::new(), Vec::new());
        for line in body {
            let mut words = line.reader();
            let first = words.next("a keyword or a tick")?;
            if first.is("expect") || first.is("hash") {
                checks.push((first.is("hash"), words));
            } else if first.is("require") {
                self.requirements.push(line.clone());
            } else if first.is("vary") {
                self.variations.push(line.clone());
            } else if starts_timeline_line(first) {
                timeline.push(line);
            } else {
                let hint = if first.text.starts_with("//") {
                    "; a comment starts with `#`"
                } else {
                    ". A timeline line starts with its tick"
                };
                return Err(first.span.error(suggest("keyword", &first.text, KEYWORDS) + hint));
            }
        }
        let Unrolled { fixed, afters } = unroll(&timeline)?;
        let last = self.read_timeline(fixed)?;
        let (brains, rules) = last.brains.names();
        let names = Vocabulary { brains: &brains, rules: &rules, ..Vocabulary::of(&last.setup) };
        afters.into_iter().try_for_each(|(words, slots)| self.read_after(words, slots, &names))?;
        for (is_hash, mut words) in checks {
            if is_hash {
                let (tick, hex) = (words.next("a tick")?.tick()?, words.next("a hash")?);
                let hash = u64::from_str_radix(&hex.text, 16)
                    .map_err(|_| hex.span.error("expected a hash of 16 hex digits"))?;
                self.hashes.push(HashLine { tick, hash, span: words.line.clone() });
                words.finish()?;
                continue;
            }
            let expectation = Expectation::read(&mut words, &names)?;
            if self.expectations.is_empty()
                && matches!(expectation.subject, Subject::Events { count: Count::Then, .. })
            {
                return Err(expectation
                    .span
                    .error("`expect then` needs an `expect` before it to come after"));
            }
            self.expectations.push(expectation);
        }
        Ok(())
    }

    /// Returns the rules as the last retune leaves them.
    fn read_timeline(&mut self, mut timeline: Vec<TimedLine<'_>>) -> Result<Loaded, Error> {
        check_retune_count(&timeline)?;
        let (mut content, mut loaded) = (self.content.clone(), self.loaded.clone());
        for group in timeline.chunk_by_mut(|a, b| a.tick == b.tick) {
            // A tick's settings are applied as one, since they may only be valid together.
            let (mut settings, mut place) = (Vec::new(), None);
            let mut actions = Vec::new();
            for slot in group {
                let is_past_end = self.end.is_some_and(|end| slot.tick > end);
                if is_past_end && !slot.is_repeated {
                    return Err(slot.words.line.error("this comes after `end`, and would never happen"));
                } else if !slot.words.accept("set") {
                    actions.push(*slot);
                } else if !is_past_end {
                    settings.push(read_setting(&mut slot.words)?);
                    place = Some(*slot);
                }
            }
            if let Some(slot) = place {
                let line = slot.words.line;
                let (retune, retuned) = Retune::new(&content, settings)?;
                if !loaded.setup.starts_like(&retuned.setup) {
                    return Err(line.error(
                        "a `set` on the timeline can't change the map, the roster or how a fighter starts: use `place`, `pvp on`, `consent` or `brain on`",
                    ));
                }
                (content, loaded) = (retune.content.clone(), retuned);
                self.enter(slot, Input::Retune(retune), None);
            }
            for slot in actions {
                let end = self.read_action(slot, &loaded.setup, None)?;
                self.end = self.end.or(end);
            }
        }
        Ok(loaded)
    }

    fn read_after(
        &mut self,
        mut words: Words<'_>,
        slots: Vec<TimedLine<'_>>,
        names: &Vocabulary<'_>,
    ) -> Result<(), Error> {
        let mut after =
            After { pattern: EventPattern::read(&mut words, names)?, line: words.line.clone(), end: None };
        for slot in slots {
            if is_setting(&slot) {
                return Err(slot.words.line.error("a `set` needs a tick of its own, outside `after`"));
            }
            after.end = after.end.or(self.read_action(slot, names.setup, Some(self.afters.len()))?);
        }
        self.afters.push(after);
        Ok(())
    }

    /// Returns its tick if it is `end`.
    fn read_action(
        &mut self,
        mut slot: TimedLine<'_>,
        setup: &Setup,
        after: Option<usize>,
    ) -> Result<Option<Tick>, Error> {
        let is_end = slot.words.accept("end");
        if !is_end {
            let input = actions::read(&mut slot.words, setup)?;
            self.enter(slot, input, after);
        }
        slot.words.finish().map(|()| is_end.then_some(slot.tick))
    }

    fn enter(
        &mut self,
        TimedLine { tick, words, is_repeated }: TimedLine<'_>,
        input: Input,
        after: Option<usize>,
    ) {
        self.entries.push(TimelineEntry {
            cue: Cue { tick, input },
            line: words.line.clone(),
            is_repeated,
            after,
        });
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.revision.is_some()
    }

    pub(crate) fn warnings(&self) -> Vec<Error> {
        let intents = self.entries.iter().filter_map(|entry| Some(&entry.cue.input.order()?.intent));
        let named =
            intents.filter_map(|intent| if let Intent::Attack(name) = intent { Some(name) } else { None });
        self.content.warnings(&self.loaded, &named.collect::<Vec<_>>())
    }

    pub(crate) fn checks_nothing(&self) -> bool {
        self.expectations.is_empty() && self.hashes.is_empty() && self.requirements.is_empty()
    }
}
