//! Plays a script through, and keeps what its expectations will be judged on.

use std::collections::BTreeSet;

use super::expectation::Subject;
use super::{Failure, Script};
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::bout::{Bout, Cue, History, Input, cues_at};
use crate::fight::{Event, Fight, Logged};

const TAIL: Tick = 3 * TICKS_PER_S;
const LONGEST_WITHOUT_END: Tick = 600 * TICKS_PER_S;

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

impl Script {
    /// The bout at tick 0. A fighter named on the timeline starts with its brain off.
    pub(crate) fn bout(&self) -> Bout {
        let mut bout = Bout::new(&self.loaded, self.seed);
        for by in self.cues.iter().filter_map(|cue| cue.input.by()).collect::<BTreeSet<_>>() {
            bout.minds_mut().switch(by, false);
        }
        bout
    }

    pub(crate) fn is_over(&self, bout: &Bout) -> bool {
        let (fight, last_cue) = (bout.fight(), self.cues.last().map_or(0, |cue| cue.tick));
        if let Some(end) = self.end {
            return fight.tick() >= end;
        }
        let has_run_down = !bout.minds().any_on() && fight.tick() >= last_cue + TAIL;
        fight.decision().is_some() || has_run_down || fight.tick() >= LONGEST_WITHOUT_END
    }

    /// The whole run, at its last tick, ready to be watched or recorded.
    pub(crate) fn history(&self) -> History {
        let mut history = History::new(self.content.clone(), self.bout(), self.cues.clone());
        while !self.is_over(history.bout()) && !history.is_full() {
            history.step();
        }
        history
    }

    /// Runs the script, and checks its expectations.
    #[must_use]
    pub fn run(&self) -> Transcript {
        let mut bout = self.bout();
        let (mut log, mut failures) = (Vec::new(), Vec::new());
        let state_ticks = self.expectations.iter().filter_map(|expectation| match expectation.subject {
            Subject::State { tick, .. } => Some(tick),
            Subject::Events { .. } => None,
        });
        let looks: BTreeSet<Tick> = state_ticks.chain(self.hashes.iter().map(|line| line.tick)).collect();
        loop {
            let fight: &Fight = bout.fight();
            if looks.contains(&fight.tick()) {
                failures.extend(self.judge_state(fight));
            }
            if self.is_over(&bout) {
                break;
            }
            log.extend_from_slice(bout.step(cues_at(&self.cues, fight.tick())));
        }
        log.push(bout.fight().end());
        let events = log.iter().map(|logged| logged.to_event(bout.fight().setup())).collect();
        let mut transcript = Transcript { log, events, failures };
        self.judge(&mut transcript, bout.fight());
        transcript
    }

    /// The same script with other cues, which need not be in order.
    pub(super) fn with_ticks(&self, ticks: &[Tick]) -> Self {
        let mut moved: Vec<_> = self.cues.iter().zip(&self.cue_lines).zip(ticks).collect();
        moved.sort_by_key(|&(_, &tick)| tick);
        let (cues, cue_lines) = moved
            .into_iter()
            .map(|((cue, line), &tick)| (Cue { tick, input: Input::clone(&cue.input) }, line.clone()))
            .unzip();
        Self { cues, cue_lines, ..self.clone() }
    }
}
