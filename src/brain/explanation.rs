//! What a brain is doing, and why.

use std::sync::Arc;

use strum::Display;

use super::Brain;
use super::mind::Mind;
use super::observation::Observation;
use super::rules::{RuleVerdict, verdict};
use crate::basics::Name;

/// What its skills last chose.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq)]
pub enum Intention {
    #[default]
    #[strum(to_string = "no enemy to go for")]
    Idle,
    #[strum(to_string = "staggered")]
    Staggered,
    #[strum(to_string = "closing in")]
    Closing,
    #[strum(to_string = "keeps its distance")]
    KeepingMeasure,
    #[strum(to_string = "waits outside reach")]
    Spacing,
    #[strum(to_string = "cuts off an escape")]
    CuttingOff,
    #[strum(to_string = "seeks a clear line")]
    SeekingLine,
    #[strum(to_string = "attacks")]
    Attacking,
    #[strum(to_string = "takes an opening")]
    Punishing,
    #[strum(to_string = "strikes first")]
    StopHit,
    #[strum(to_string = "guards a blow")]
    Guarding,
    #[strum(to_string = "means to parry")]
    Parrying,
    #[strum(to_string = "steps out of reach")]
    SteppingOut,
    #[strum(to_string = "steps aside")]
    Sidestepping,
    #[strum(to_string = "means to dodge")]
    Dodging,
    #[strum(to_string = "uses an ability")]
    Casting,
    #[strum(to_string = "goes for a weapon")]
    Rearming,
    #[strum(to_string = "goes to grapple")]
    Seizing,
    #[strum(to_string = "works the bind")]
    Binding,
    #[strum(to_string = "comes out of a bind")]
    Parting,
    #[strum(to_string = "wrestles")]
    Wrestling,
    #[strum(to_string = "plans")]
    Planning,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub brain: Arc<Brain>,
    /// The rule in charge, if one is.
    pub rule: Option<Name>,
    /// That rule's step, or else what the skills chose.
    pub doing: String,
    /// Whether it is answering a blow that it has not seen, and expects from habit.
    pub is_guessing: bool,
    pub verdicts: Vec<(Name, RuleVerdict)>,
}

impl Explanation {
    pub(super) fn new(brain: &Arc<Brain>, mind: &Mind, sees: &Observation<'_>) -> Self {
        let step = mind.routine.and_then(|routine| {
            let steps = &brain.rules.get(routine.rule)?.branches.get(routine.branch)?.steps;
            // An action that is under way says more than the step that waits for it.
            let is_under_way = !sees.me.fencer.is_ready() && routine.done > 0;
            let index = (routine.done - usize::from(is_under_way)).min(steps.len().checked_sub(1)?);
            Some(format!("{}/{} {}", index + 1, steps.len(), steps[index].spell(sees.setup())))
        });
        let taken = mind.routine.map(|routine| routine.rule);
        let verdicts = brain.rules.iter().zip(&mind.memories).enumerate().map(|(index, (rule, &memory))| {
            (
                rule.name.clone(),
                if taken == Some(index) { RuleVerdict::Taken } else { verdict(rule, memory, sees) },
            )
        });
        Self {
            brain: Arc::clone(brain),
            rule: taken.and_then(|index| brain.rules.get(index)).map(|rule| rule.name.clone()),
            doing: step.unwrap_or_else(|| mind.intention.to_string()),
            is_guessing: sees.now < mind.busy_until && mind.answered.is_some_and(|swing| swing.is_guess),
            verdicts: verdicts.collect(),
        }
    }
}
