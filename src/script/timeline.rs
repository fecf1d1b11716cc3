//! A script's inputs as they fall due.

use super::Script;
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::bout::{Bout, Cue, Input};
use crate::fight::EventPattern;
use crate::fight::{Controller, Fight};
use crate::text::Span;

const TAIL: Tick = 3 * TICKS_PER_S;
const LONGEST_WITHOUT_END: Tick = 600 * TICKS_PER_S;

#[derive(Clone, Debug)]
pub(crate) struct TimelineEntry {
    pub cue: Cue,
    pub line: Span,
    /// A repeated input may be ignored, or never played.
    pub is_repeated: bool,
    /// The `after` that its tick counts from, if it is not the start.
    pub after: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct After {
    pub pattern: EventPattern,
    pub line: Span,
    pub end: Option<Tick>,
}

#[derive(Clone, Debug)]
pub(super) struct Timeline<'a> {
    script: &'a Script,
    /// Those whose tick is known, in order of time.
    pub entries: Vec<TimelineEntry>,
    played: usize,
    /// The `after`s whose event has not come.
    pub waiting: Vec<usize>,
    end: Option<Tick>,
}

impl<'a> Timeline<'a> {
    pub fn new(script: &'a Script) -> Self {
        let entries = script.entries.iter().filter(|entry| entry.after.is_none()).cloned().collect();
        Self { script, entries, played: 0, waiting: (0..script.afters.len()).collect(), end: script.end }
    }

    /// Starts each `after` whose event came on the tick just played. Nothing can be added to that
    /// tick, so a line at 0 comes on the next.
    pub fn observe(&mut self, fight: &Fight) {
        for logged in fight.log().iter().filter(|_| !self.script.afters.is_empty()) {
            let event = logged.to_event(fight.setup());
            for index in
                self.waiting.extract_if(.., |&mut index| self.script.afters[index].pattern.matches(&event))
            {
                let at = |offset: Tick| logged.tick + offset.max(1);
                let own = self.script.entries.iter().filter(|entry| entry.after == Some(index));
                self.entries.extend(own.map(|entry| TimelineEntry {
                    cue: Cue { tick: at(entry.cue.tick), input: entry.cue.input.clone() },
                    ..entry.clone()
                }));
                self.entries[self.played..].sort_by_key(|entry| entry.cue.tick);
                self.end = self.end.into_iter().chain(self.script.afters[index].end.map(at)).min();
            }
        }
    }

    pub fn is_over(&self, bout: &Bout) -> bool {
        let (fight, last_cue) = (bout.fight(), self.entries.last().map_or(0, |entry| entry.cue.tick));
        if let Some(end) = self.end {
            return fight.tick() >= end;
        }
        let has_run_down = !bout.minds().any_on() && fight.tick() >= last_cue + TAIL;
        fight.decision().is_some() || has_run_down || fight.tick() >= LONGEST_WITHOUT_END
    }

    pub fn unplayed(&self) -> &[TimelineEntry] {
        &self.entries[self.played..]
    }

    pub fn has_end(&self) -> bool {
        self.end.is_some()
    }
}

impl Controller<Input> for Timeline<'_> {
    fn act(&mut self, fight: &Fight, inputs: &mut Vec<Input>) {
        let due = self.unplayed().iter().take_while(|entry| entry.cue.tick <= fight.tick());
        let before = inputs.len();
        inputs.extend(due.map(|entry| entry.cue.input.clone()));
        self.played += inputs.len() - before;
    }
}
