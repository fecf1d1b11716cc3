//! Gives each line of a timeline its tick. `repeat` is unrolled, and `after` kept apart.

use super::lexer::Line;
use crate::basics::units::{MAX_TICKS, Tick};
use crate::text::{Error, Span, Word, Words};

const MAX_INPUTS: usize = 1_000_000;

#[derive(Clone, Copy)]
pub(super) struct TimedLine<'a> {
    pub tick: Tick,
    pub words: Words<'a>,
    pub is_repeated: bool,
}

#[derive(Default)]
pub(super) struct Unrolled<'a> {
    pub fixed: Vec<TimedLine<'a>>,
    /// The rest of each `after` line, and its slots, whose ticks count from the event.
    pub afters: Vec<(Words<'a>, Vec<TimedLine<'a>>)>,
}

pub(super) fn starts_timeline_line(word: &Word) -> bool {
    word.is("repeat")
        || word.is("after")
        || word.text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first))
}

pub(super) fn unroll<'a>(lines: &[&'a Line]) -> Result<Unrolled<'a>, Error> {
    let mut afters = Vec::new();
    let mut fixed = slots(lines, Some(&mut afters), 0)?;
    for slots in std::iter::once(&mut fixed).chain(afters.iter_mut().map(|(_, slots)| slots)) {
        slots.sort_by_key(|slot| slot.tick);
    }
    Ok(Unrolled { fixed, afters })
}

fn too_late(span: &Span) -> Error {
    span.error(format!("this is too late: the limit is {MAX_TICKS} ticks"))
}

/// `afters` is None inside a block.
fn slots<'a>(
    mut lines: &[&'a Line],
    mut afters: Option<&mut Vec<(Words<'a>, Vec<TimedLine<'a>>)>>,
    depth: usize,
) -> Result<Vec<TimedLine<'a>>, Error> {
    const DEEPEST: usize = 8;
    let (mut found, mut tick) = (Vec::new(), 0);
    while let Some(line) = lines.split_off_first() {
        let mut words = line.reader();
        let mut block = || {
            let inner = lines.split_off(..lines.iter().take_while(|next| next.indent > line.indent).count());
            let inner = inner.filter(|inner| !inner.is_empty());
            let inner =
                inner.ok_or_else(|| line.span.error("this has no lines: indent those that belong to it"))?;
            if depth < DEEPEST {
                slots(inner, None, depth + 1)
            } else {
                Err(line.span.error(format!("blocks go only {DEEPEST} deep")))
            }
        };
        if words.accept("after") {
            let afters =
                afters.as_mut().ok_or_else(|| line.span.error("`after` can't be inside another block"))?;
            afters.push((words, block()?));
            continue;
        }
        let start = if line.words[0].is("repeat") { 0 } else { read_tick(words.next("a tick")?, &mut tick)? };
        if words.accept("repeat") {
            let (rounds, period) = read_rounds(&mut words)?;
            let round = block()?;
            if found.len() + round.len().saturating_mul(rounds as usize) > MAX_INPUTS {
                return Err(line.span.error(format!("too many inputs: the limit is {MAX_INPUTS}")));
            }
            for (count, slot) in (0..rounds).flat_map(|count| round.iter().map(move |slot| (count, slot))) {
                let tick = count.saturating_mul(period).saturating_add(start + slot.tick);
                let tick =
                    Some(tick).filter(|&tick| tick <= MAX_TICKS).ok_or_else(|| too_late(&line.span))?;
                found.push(TimedLine { tick, words: slot.words, is_repeated: true });
            }
        } else {
            found.push(TimedLine { tick: start, words, is_repeated: false });
        }
    }
    Ok(found)
}

/// `last` is the tick of the line before, and becomes this line's.
fn read_tick(word: &Word, last: &mut Tick) -> Result<Tick, Error> {
    *last = word.tick()? + if word.text.starts_with('+') { *last } else { 0 };
    if *last > MAX_TICKS { Err(too_late(&word.span)) } else { Ok(*last) }
}

/// `N every TIME`.
fn read_rounds(words: &mut Words<'_>) -> Result<(u32, Tick), Error> {
    let count = words.next("how many rounds, as in `repeat 20 every 66`")?;
    let rounds = count.text.parse().ok().filter(|&rounds| rounds > 0);
    let rounds = rounds.ok_or_else(|| count.span.error("expected a number of rounds, 1 or more"))?;
    if !words.accept("every") {
        return Err(words.line.error("expected `every` and a time, as in `repeat 20 every 66`"));
    }
    let time = words.next("the time from one round to the next")?;
    let period = Some(time.tick()?)
        .filter(|&period| period > 0)
        .ok_or_else(|| time.span.error("a round takes a tick or more"))?;
    words.finish().map(|()| (rounds, period))
}
