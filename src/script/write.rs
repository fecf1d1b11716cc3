//! Writes fights down as scripts.

use super::expectation::Expectation;
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::bout::{Cue, History, Input};
use crate::content::{Content, Format};
use crate::fight::{Event, Field, Happening, Hashes, Setup, Timed, Value, spell_intent};
use crate::text::{Error, quote};

/// The events that a recording pins down. A replay is compared with its recording outcome by
/// outcome, so an event can join this list only if no older recording could have had it.
const OUTCOMES: [&str; 20] = [
    "clash",
    "hit",
    "miss",
    "dodged",
    "denied",
    "aid",
    "wall",
    "shielded",
    "stagger",
    "death",
    "bind",
    "bind_fail",
    "bind_end",
    "disarmed",
    "grapple",
    "grapple_end",
    "absorbed",
    "save",
    "ignored",
    "phase",
];
/// The numbers worth reading in an expectation; the hashes cover the rest.
const TELLING_NUMBERS: [&str; 5] = ["damage", "poise_damage", "speed_kept", "poise", "healed"];

/// Fields that format 1 lacked. Leaving them out lets an old recording be blessed unchanged.
const LATER_WORDS: [&str; 1] = ["through"];

pub(super) fn is_outcome(event: &Event) -> bool {
    OUTCOMES.contains(&event.name())
}

pub(super) fn field_text(field: &Field) -> String {
    match &field.value {
        Value::Text(text) => format!("{}={}", field.name, quote(text)),
        Value::Number(number) => format!("{}={:.2}", field.name, number + 0.0),
        value => format!("{}={value}", field.name),
    }
}

pub(super) fn telling_fields(event: &Event) -> impl Iterator<Item = &Field> {
    event.fields().iter().filter(|field| {
        (matches!(field.value, Value::Text(_)) && !LATER_WORDS.contains(&field.name))
            || TELLING_NUMBERS.contains(&field.name)
    })
}

/// The tick of an expectation that has the form in which a recording writes its own.
pub(super) fn recorded_tick(expectation: &Expectation) -> Option<Tick> {
    let pattern =
        expectation.pattern().filter(|pattern| OUTCOMES.contains(&pattern.name) && pattern.is_exact())?;
    let schema = Happening::SCHEMAS.iter().find(|schema| schema.name == pattern.name)?;
    let mut numbers = schema.fields.iter().filter(|field| TELLING_NUMBERS.contains(&field.name));
    expectation.exact_tick().filter(|_| numbers.all(|field| pattern.names(field.name)))
}

/// The event's name, its words, and its most telling numbers.
pub fn brief(event: &Event) -> String {
    let fields = telling_fields(event).map(field_text);
    std::iter::once(event.name().to_owned()).chain(fields).collect::<Vec<_>>().join(" ")
}

/// With every decimal that a number has.
pub(super) fn exact(value: &Value) -> String {
    value.as_number().map_or_else(|| value.to_string(), |number| number.to_string())
}

/// How the second event differs from the first, field by field.
pub fn differences(old: &Event, new: &Event) -> Vec<String> {
    if old.name() != new.name() {
        return vec![format!("event: {} → {}", old.name(), new.name())];
    }
    let tick = (old.tick() != new.tick()).then(|| format!("tick: {} → {}", old.tick(), new.tick()));
    let changed = old
        .fields()
        .iter()
        .zip(new.fields())
        .filter(|(old, new)| old != new && !matches!(old.value, Value::List(_)));

    tick.into_iter()
        .chain(
            changed.map(|(old, new)| format!("{}: {} → {}", old.name, exact(&old.value), exact(&new.value))),
        )
        .collect()
}

/// A cue as the lines of a timeline.
fn spell(cue: &Cue, setup: &Setup) -> Vec<String> {
    let line = |subject: &str, action: String| format!("{:<6} {subject:<6} {action}", cue.tick);
    let name = |id| quote(setup.name_of(id).as_str());
    match &cue.input {
        Input::Order(order) => vec![line(&name(order.by), spell_intent(&order.intent, setup))],
        Input::Brain { by, is_on } => {
            vec![line(&name(*by), format!("brain {}", if *is_on { "on" } else { "off" }))]
        }
        // What a drill does is written down as its orders.
        Input::Drill { .. } => Vec::new(),
        Input::Retune(retune) => retune
            .settings
            .iter()
            .map(|setting| line("set", format!("{} {}", setting.key(), setting.value())))
            .collect(),
    }
}

/// The lines that set up a fight anywhere: the arena in full, the style, and each value that is not
/// the shipped one.
pub fn header(title: &str, content: &Content, seed: u64) -> Result<String, Error> {
    Ok(format!("# {title}\n{}", setup_lines(content, seed)?))
}

/// A [`header`] without its title.
pub fn setup_lines(content: &Content, seed: u64) -> Result<String, Error> {
    let alone = if content.project.is_some() { "project off\n" } else { "" };
    Ok(alone.to_owned() + &lines_over(Content::shipped()?, content, seed)?)
}

/// The lines that turn a base into this content.
pub(super) fn lines_over(mut base: Content, content: &Content, seed: u64) -> Result<String, Error> {
    let mut lines = vec![format!("arena {}\nseed {seed}\n", content.arena_block())];
    if let Some(style) = content.shipped_style().filter(|&style| base.style() != Some(style)) {
        base.add_layer(style.as_str(), "".as_ref())?;
        lines.push(format!("tuning {style}\n"));
    }
    let changes = base.tuning_changes(content);
    lines.extend(changes.iter().map(|setting| format!("set {} {}\n", setting.key(), setting.value())));
    Ok(lines.concat())
}

/// The hash that a script of this format pins.
pub(super) fn pinned(hashes: Hashes, format: Format) -> u64 {
    if format == Format::FIRST { hashes.bodies } else { hashes.whole }
}

/// A `repeat` block of one fighter's inputs.
pub fn repeated(by: FighterId, steps: &[Timed], period: Tick, rounds: u32, setup: &Setup) -> String {
    let name = quote(setup.name_of(by).as_str());
    let lines =
        steps.iter().map(|step| format!("  {:<4} {name} {}\n", step.tick, spell_intent(&step.intent, setup)));
    std::iter::once(format!("repeat {rounds} every {period}\n")).chain(lines).collect()
}

pub fn timeline<'a>(cues: impl IntoIterator<Item = &'a Cue>, end: Tick, setup: &Setup) -> String {
    let lines: Vec<String> =
        cues.into_iter().flat_map(|cue| spell(cue, setup)).chain([format!("{end:<6} end\n")]).collect();
    lines.join("\n")
}

/// An `expect` for each outcome, and then the hashes.
pub(super) fn checks(history: &History, format: Format) -> Vec<String> {
    let (setup, end) = (history.fight().setup(), history.frontier());
    let outcomes = history.log().iter().map(|logged| logged.to_event(setup)).filter(is_outcome);
    let earlier = history
        .checkpoints()
        .iter()
        .filter(|checkpoint| checkpoint.tick < end)
        .map(|checkpoint| (checkpoint.tick, checkpoint.hashes));
    let hashes = earlier
        .chain([(end, history.at(end).fight().hashes())])
        .map(|(tick, hashes)| format!("hash {tick} {:016x}", pinned(hashes, format)));
    outcomes.map(|event| format!("expect {} tick={}", brief(&event), event.tick())).chain(hashes).collect()
}

/// The whole game, with every brain, as a script in which nothing has happened yet.
pub fn opening(content: &Content) -> String {
    let (arena, tuning) = (content.arena_block(), content.tuning_block(|_| true));
    format!("format {}\nrevision {}\narena {arena}\ntuning {tuning}\n", Format::LATEST, content.revision.0)
}

/// Every brain is off, since the timeline has what each one did.
fn recorded_timeline(history: &History) -> String {
    let setup = history.first().fight().setup();
    let thinkers = setup.ids().filter(|id| setup.entrants[id.0].spec.has_brain());
    let silence: Vec<Cue> =
        thinkers.map(|by| Cue { tick: 0, input: Input::Brain { by, is_on: false } }).collect();
    timeline(silence.iter().chain(history.taken()), history.frontier(), setup)
}

/// What a fight adds to its [`opening`], at the least: the seed, the timeline and the last hash.
#[cfg(any(feature = "web", feature = "bench", test))]
pub fn fight_lines(history: &History) -> String {
    let (seed, end) = (history.first().fight().seed(), history.frontier());
    let hash = history.at(end).fight().hashes().whole;
    format!("seed {seed}\n{}hash {end} {hash:016x}\n", recorded_timeline(history))
}

/// One file that reproduces the whole fight anywhere.
pub fn recording(history: &History) -> String {
    let (fight, content) = (history.first().fight(), history.first_content());
    let setup = fight.setup();
    let head = format!(
        "# A recording of \"{}\". `indes watch` plays it, and `indes test` checks it.\nformat {}\nrevision {}\nseed {}",
        setup.name,
        Format::LATEST,
        content.revision.0,
        fight.seed()
    );
    let timeline = recorded_timeline(history);
    // A take-over wakes the fighters' own brains. A retune may name any other.
    let retunes = history.taken().iter().filter_map(|cue| cue.input.retune());
    let mut settings = retunes.flat_map(|retune| &retune.settings);
    let keeps_all = settings
        .any(|setting| (setting.key().to_owned() + &setting.value()).to_lowercase().contains("brain"));
    let is_wanted = |brain: &Name| keeps_all || history.first().minds().brains().is_needed(brain, setup);
    let (arena, tuning) = (content.arena_block(), content.tuning_block(is_wanted));
    format!(
        "{head}\n\n{timeline}\n{}\n\narena {arena}\n\ntuning {tuning}\n",
        checks(history, Format::LATEST).join("\n")
    )
}
