//! A timeline's inputs that came to nothing. Each fails the script, which is not testing what it says.

use super::timeline::{Timeline, TimelineEntry};
use super::{Failure, Script, Transcript};
use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::fight::{Fight, Happening, Intent};
use crate::melee::Footwork;

/// The line that gave this fighter this action between two ticks, unless it was a repeated one.
fn giver<'a>(
    timeline: &'a Timeline<'_>,
    by: FighterId,
    verb: &str,
    [from, to]: [Tick; 2],
) -> Option<&'a TimelineEntry> {
    let recent = &timeline.entries[timeline.entries.partition_point(|entry| entry.cue.tick < from)..];
    let is_it = |entry: &&TimelineEntry| {
        entry.cue.input.order().is_some_and(|order| order.by == by && <&str>::from(&order.intent) == verb)
    };
    recent.iter().take_while(|entry| entry.cue.tick <= to).find(is_it).filter(|entry| !entry.is_repeated)
}

impl Script {
    pub(super) fn unheeded(
        &self,
        transcript: &Transcript,
        timeline: &Timeline<'_>,
        fight: &Fight,
    ) -> Vec<Failure> {
        let mut failures = self.ignored(transcript, timeline);
        // A recording stops wherever its player did.
        if !self.is_recording() {
            failures.extend(never_played(timeline, fight).into_iter().chain(still_waiting(timeline, fight)));
        }
        let never_begun = timeline.waiting.iter().map(|&index| {
            let message = "no such event happened, so the lines under this were never played";
            Failure::new(&self.afters[index].line, message, fight.tick(), Vec::new())
        });
        failures.into_iter().chain(never_begun).collect()
    }

    /// One that an `expect` names was meant to be.
    fn ignored(&self, transcript: &Transcript, timeline: &Timeline<'_>) -> Vec<Failure> {
        let patterns = self.expectations.iter().filter_map(|expectation| expectation.pattern());
        let named: Vec<_> = patterns.filter(|pattern| pattern.name == "ignored").collect();
        let failures = transcript.log.iter().zip(&transcript.events).filter_map(|(logged, event)| {
            let Happening::Ignored { by, action, reason, waited } = logged.happening else { return None };
            let entry = giver(timeline, by, action.0, [logged.tick - waited, logged.tick])?;
            let hint =
                format!("if that is the point, add `expect ignored action={} reason={reason}`", action.0);
            (!named.iter().any(|pattern| pattern.matches(event))).then(|| {
                Failure::new(
                    &entry.line,
                    format!("this action was ignored: {reason}"),
                    entry.cue.tick,
                    vec![hint],
                )
            })
        });
        failures.collect()
    }
}

/// Letting go of a step or a guard asks for nothing to happen.
fn never_played(timeline: &Timeline<'_>, fight: &Fight) -> Option<Failure> {
    let lets_go = |entry: &TimelineEntry| {
        let intent = entry.cue.input.order().map(|order| &order.intent);
        matches!(intent, Some(Intent::Move(Footwork::Stop) | Intent::Guard(None)))
    };
    let entry = timeline.unplayed().iter().find(|entry| !entry.is_repeated && !lets_go(entry))?;
    let why = match fight.decision() {
        _ if timeline.has_end() => format!("the run ends as tick {} begins", fight.tick()),
        Some(decision) => format!(
            "the fight was decided at tick {}. To go on past that, give the script an `end`",
            decision.tick
        ),
        None => "the run stopped at ten minutes. Give it an `end`".into(),
    };
    Some(Failure::new(&entry.line, format!("this line was never played: {why}"), fight.tick(), Vec::new()))
}

fn still_waiting<'a>(timeline: &'a Timeline<'_>, fight: &'a Fight) -> impl Iterator<Item = Failure> {
    fight.setup().ids().filter_map(|by| {
        let buffered = fight.fighter(by).buffered.as_ref()?;
        let entry = giver(timeline, by, (&buffered.intent).into(), [buffered.given_at; 2])?;
        let message = format!(
            "this action was never played: it was still waiting ({}) when the run ended",
            buffered.refusal
        );
        Some(Failure::new(&entry.line, message, entry.cue.tick, Vec::new()))
    })
}
