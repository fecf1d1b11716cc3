//! Plays a script through, and keeps what its expectations will be judged on.

use std::collections::BTreeSet;

use super::looks::Looks;
use super::timeline::Timeline;
use super::write::pinned;
use super::{Failure, Script};
use crate::basics::units::Tick;
use crate::bout::{Bout, History, Input};
use crate::fight::{Controller, Event, Fight, Logged};
use crate::frame::{Frame, Scenery};
use crate::text::Error;

/// What came of running a script.
#[derive(Clone, Debug)]
pub struct Transcript {
    pub(crate) log: Vec<Logged>,
    pub(crate) events: Vec<Event>,
    pub(crate) failures: Vec<Failure>,
}

impl Transcript {
    /// Everything that happened, in order. The last event is always `end`.
    #[must_use]
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The expectations that did not hold.
    #[must_use]
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }
}

/// A script being played, a tick at a time.
pub(crate) struct Playback<'a> {
    bout: Bout,
    timeline: Timeline<'a>,
    inputs: Vec<Input>,
}

impl Playback<'_> {
    pub fn fight(&self) -> &Fight {
        self.bout.fight()
    }

    /// None once the run is over.
    pub fn step(&mut self) -> Option<&Fight> {
        if self.timeline.is_over(&self.bout) {
            return None;
        }
        self.inputs.clear();
        self.timeline.act(self.bout.fight(), &mut self.inputs);
        self.bout.step(&self.inputs);
        self.timeline.observe(self.bout.fight());
        Some(self.bout.fight())
    }
}

impl Script {
    /// The bout at tick 0. A fighter named on the timeline starts with its brain off.
    fn bout(&self) -> Bout {
        let mut bout = Bout::new(&self.loaded, self.seed);
        for by in self.entries.iter().filter_map(|entry| entry.cue.input.by()).collect::<BTreeSet<_>>() {
            bout.minds_mut().switch(by, false);
        }
        bout
    }

    /// Plays it, and gives a frame for each tick from 0 to its end. Expectations are not checked.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        let mut playback = self.playback();
        let first = Frame::of(playback.fight());
        std::iter::once(first).chain(std::iter::from_fn(move || playback.step().map(Frame::of)))
    }

    /// The ground that its frames stand on.
    #[must_use]
    pub fn scenery(&self) -> Scenery {
        Scenery::of(&self.loaded.setup)
    }

    pub(crate) fn playback(&self) -> Playback<'_> {
        Playback { bout: self.bout(), timeline: Timeline::new(self), inputs: Vec::new() }
    }

    /// The run at its last tick, ready to be watched or recorded, and whether that is all of it.
    pub(crate) fn history(&self) -> (History, bool) {
        self.history_under(|_| {})
    }

    /// Plays a recording, and shows each tick to `watch`. It fails unless that ends on its last hash.
    pub(crate) fn replay(&self, longest: Tick, watch: impl FnMut(&History)) -> Result<History, Error> {
        let wakes =
            self.entries.iter().any(|entry| matches!(entry.cue.input, Input::Brain { is_on: true, .. }));
        let last = self
            .hashes
            .last()
            .filter(|last| Some(last.tick) == self.end && !wakes && !self.bout().minds().any_on());
        let last = last.ok_or_else(|| {
            Error::new("it is no recording: that has every brain off, and a hash at its end")
        })?;
        if last.tick > longest {
            return Err(Error::new(format!("it is too long: the limit is {longest} ticks")));
        }
        let (history, _) = self.history_under(watch);
        let is_true = pinned(history.fight().hashes(), self.format) == last.hash;
        is_true
            .then_some(history)
            .ok_or_else(|| Error::new("it doesn't replay: it has been changed, or comes from a newer indes"))
    }

    fn history_under(&self, mut watch: impl FnMut(&History)) -> (History, bool) {
        let mut history = History::new(self.content.clone(), self.bout(), Vec::new());
        let (mut timeline, mut inputs) = (Timeline::new(self), Vec::new());
        while !timeline.is_over(history.bout()) && !history.is_surely_too_long() {
            timeline.act(history.fight(), &mut inputs);
            history.give(inputs.drain(..));
            history.step();
            timeline.observe(history.fight());
            watch(&history);
        }
        let is_whole = timeline.is_over(history.bout());
        (history, is_whole)
    }

    /// Plays the timeline, and checks the `expect` and `hash` lines.
    pub(crate) fn play(&self) -> Transcript {
        let (mut playback, mut log, mut failures) = (self.playback(), Vec::new(), Vec::new());
        let mut looks = Looks::of(self);
        loop {
            failures.extend(looks.take(playback.fight()));
            let Some(fight) = playback.step() else { break };
            log.extend_from_slice(fight.log());
        }
        let Playback { bout, timeline, .. } = playback;
        failures.extend(looks.never_taken(bout.fight().tick()));
        log.push(bout.fight().end());
        let events = log.iter().map(|logged| logged.to_event(bout.fight().setup())).collect();
        let mut transcript = Transcript { log, events, failures };
        self.judge(&mut transcript, &timeline, bout.fight());
        transcript
    }

    /// The same script with its entries on other ticks, which need not be in order.
    pub(super) fn with_ticks(&self, ticks: &[Tick]) -> Self {
        let mut script = self.clone();
        script.entries.iter_mut().zip(ticks).for_each(|(entry, &tick)| entry.cue.tick = tick);
        script.entries.sort_by_key(|entry| (entry.after, entry.cue.tick));
        script
    }
}
