//! Decides whether a run met its script, and says what happened instead.

use std::fmt;

use super::expectation::{Count, Expectation, Subject};
use super::timeline::Timeline;
use super::write::{brief, exact, is_outcome, recorded_tick};
use super::{Script, Transcript};
use crate::basics::quirks::Revision;
use crate::basics::units::Tick;
use crate::fight::EventPattern;
use crate::fight::{Event, Fight};
use crate::text::{Error, Span};

const NEAREST_SHOWN: usize = 3;

/// An expectation that did not hold. Its `Display` shows the line, and what happened instead.
#[derive(Clone, Debug)]
pub struct Failure {
    pub(crate) error: Error,
    pub(crate) notes: Vec<String>,
    pub(crate) tick: Tick,
    /// A `require` has no tick to look at, but a fight of its own.
    pub(crate) is_requirement: bool,
}

impl Failure {
    pub(crate) fn new(span: &Span, message: impl Into<String>, tick: Tick, notes: Vec<String>) -> Self {
        Self { error: span.error(message), notes, tick, is_requirement: false }
    }

    /// What is wrong, in one line.
    #[must_use]
    pub fn message(&self) -> &str {
        self.error.message()
    }

    /// The script's line, counted from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.error.line().unwrap_or(1)
    }

    /// The tick at which to look.
    #[must_use]
    pub fn tick(&self) -> u32 {
        self.tick
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.error)?;
        self.notes.iter().try_for_each(|note| write!(f, "\n  {note}"))
    }
}

fn shown(event: &Event) -> String {
    format!("tick {}: {}", event.tick(), brief(event))
}

impl Expectation {
    /// The indices of the events that match, looking only at the ticks that can.
    fn found<'a>(&'a self, events: &'a [Event], from: usize) -> impl Iterator<Item = usize> + 'a {
        let bounds = self.pattern().and_then(|pattern| pattern.ticks.first()?.range());
        let window = bounds.map_or(0..events.len(), |bounds| {
            events.partition_point(|event| f64::from(event.tick()) < *bounds.start())
                ..events.partition_point(|event| f64::from(event.tick()) <= *bounds.end())
        });
        (window.start.max(from)..window.end).filter(|&index| self.matches(&events[index]))
    }

    fn differences(&self, event: &Event) -> Vec<String> {
        let mismatches = self.mismatches(event).unwrap_or_default();
        mismatches
            .iter()
            .map(|(test, value)| {
                format!("{} is {}, not {}", test.field, exact(value), test.written.trim_start_matches('='))
            })
            .collect()
    }

    /// The failure for having no match, with the events that came nearest to being one.
    fn unmet(&self, message: &str, events: &[Event]) -> Failure {
        let mut same_kind: Vec<(usize, &Event)> =
            events.iter().filter_map(|event| Some((self.mismatches(event)?.len(), event))).collect();
        let wanted_tick = self.exact_tick().unwrap_or(0);
        same_kind.sort_by_key(|&(mismatches, event)| (mismatches, event.tick().abs_diff(wanted_tick)));
        let mut nearest: Vec<&Event> =
            same_kind.into_iter().map(|(_, event)| event).take(NEAREST_SHOWN).collect();
        if nearest.is_empty() {
            let is_telling = |event: &&Event| is_outcome(event) || event.name() == "swing";
            nearest = events.iter().filter(is_telling).collect();
            nearest.sort_by_key(|event| (!is_outcome(event), event.tick().abs_diff(wanted_tick)));
            nearest.truncate(NEAREST_SHOWN);
        }
        let note = |event: &&Event| match self.differences(event) {
            differences if differences.is_empty() => format!("nearest: {}", shown(event)),
            differences => format!("nearest: {} ({})", shown(event), differences.join("; ")),
        };
        let notes = if nearest.is_empty() {
            vec!["nobody swung, and nothing was struck".into()]
        } else {
            nearest.iter().map(note).collect()
        };
        Failure::new(&self.span, message, nearest.first().map_or(wanted_tick, |event| event.tick()), notes)
    }
}

impl Script {
    /// Completes the failures that the run itself found.
    pub(super) fn judge(&self, transcript: &mut Transcript, timeline: &Timeline<'_>, fight: &Fight) {
        let mut failures = std::mem::take(&mut transcript.failures);
        self.judge_events(&transcript.events, &mut failures);
        failures.extend(self.unheeded(transcript, timeline, fight));
        if self.is_recording() && !failures.is_empty() {
            // Once a replay has gone astray, all that follows is noise.
            failures.sort_by_key(Failure::tick);
            let mut first = self.divergence(&transcript.events).unwrap_or_else(|| failures.swap_remove(0));
            let latest = Revision::LATEST.0;
            let newer = self.revision.iter().find(|(written, _)| *written > latest);
            first.notes.extend(newer.map(|(written, _)| {
                format!(
                    "it was recorded under revision {written} of the rules, and this is revision {latest}"
                )
            }));
            failures = vec![first];
        }
        if let Some(last) = failures.last_mut().filter(|_| self.content.layers.len() > 1) {
            last.notes.push(format!("tuning: {}", self.content.layers.join(", ")));
        }
        transcript.failures = failures;
    }

    fn judge_events(&self, events: &[Event], failures: &mut Vec<Failure>) {
        let mut after = 0;
        for expectation in &self.expectations {
            let Subject::Events { count, pattern: EventPattern { name, .. } } = expectation.subject else {
                continue;
            };
            match count {
                Count::Some | Count::Then => match expectation
                    .found(events, if count == Count::Then { after } else { 0 })
                    .next()
                {
                    Some(index) => after = index + 1,
                    // A recording reports only its first failure, so the rest need no detail.
                    None if self.is_recording() && !failures.is_empty() => {}
                    None if count == Count::Then => failures.push(
                        expectation.unmet(&format!("no such `{name}` came after the line before"), events),
                    ),
                    None => failures.push(expectation.unmet(&format!("no such `{name}` happened"), events)),
                },
                Count::Exactly(wanted) => {
                    let found: Vec<usize> = expectation.found(events, 0).collect();
                    after = found.last().map_or(after, |last| last + 1);
                    let message = format!("{} such `{name}` happened, not {wanted}", found.len());
                    match found.get(wanted).or(found.last()) {
                        _ if found.len() == wanted => {}
                        None => failures.push(expectation.unmet(&message, events)),
                        Some(&telling) => {
                            let notes = found
                                .iter()
                                .take(wanted + NEAREST_SHOWN)
                                .map(|&index| shown(&events[index]))
                                .collect();
                            failures.push(Failure::new(
                                &expectation.span,
                                message,
                                events[telling].tick(),
                                notes,
                            ));
                        }
                    }
                }
            }
        }
    }

    /// The first outcome of a recording that is not as it was written down.
    fn divergence(&self, events: &[Event]) -> Option<Failure> {
        let mut recorded = self
            .expectations
            .iter()
            .filter_map(|expectation| Some((recorded_tick(expectation)?, expectation)));
        for event in events.iter().filter(|event| is_outcome(event)) {
            let Some((tick, expectation)) = recorded.next() else {
                let last = self
                    .expectations
                    .last()
                    .map(|expectation| &expectation.span)
                    .or(self.hashes.last().map(|line| &line.span))?;
                return Some(Failure::new(
                    last,
                    "the replay has an event that the recording lacks",
                    event.tick(),
                    vec![format!("now: {}", shown(event))],
                ));
            };
            if !expectation.matches(event) {
                let notes = std::iter::once(format!("now: {}", shown(event)))
                    .chain(expectation.differences(event))
                    .collect();
                return Some(Failure::new(
                    &expectation.span,
                    "this is the first event that differs from the recording",
                    tick.min(event.tick()),
                    notes,
                ));
            }
        }
        recorded.next().map(|(tick, expectation)| {
            Failure::new(
                &expectation.span,
                "this is the first event of the recording that no longer happens",
                tick,
                Vec::new(),
            )
        })
    }
}
