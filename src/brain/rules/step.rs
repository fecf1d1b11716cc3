//! One entry of a rule's `then`.

use crate::basics::Name;
use crate::basics::units::{Tick, seconds};
use crate::fight::{Intent, Setup, Vocabulary, read_intent, read_switch, spell_intent};
use crate::text::{Error, Words, quote};

const FURTHEST_M: f32 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Do(Intent),
    /// It counts from when the action before is over.
    Wait(Tick),
    /// Walks until the target is no further than this.
    Approach(f32),
    /// Walks in or out to the far end of this attack's strong band.
    Measure(Name),
    /// Turns the wind-up into this attack, at the last moment.
    Feint(Name),
    /// The quickest attack that is strong from here, after stepping in if none is.
    Punish,
    /// Its brain is on already, and once off stays so until a script says otherwise.
    Brain {
        is_on: bool,
    },
}

impl Step {
    const VERBS: [&str; 6] = ["brain", "wait", "approach", "measure", "feint", "punish"];

    pub(super) fn read(words: &mut Words<'_>, names: &Vocabulary<'_>) -> Result<Self, Error> {
        Ok(if words.accept("wait") {
            Self::Wait(words.next("a time, such as `0.5s`")?.tick()?)
        } else if words.accept("approach") {
            let word = words.next("a distance in metres")?;
            let distance_m =
                Some(word.number()?).filter(|distance_m| (0.0..=FURTHEST_M).contains(distance_m));
            Self::Approach(
                distance_m
                    .ok_or_else(|| word.span.error(format!("expected from 0 to {FURTHEST_M} metres")))?,
            )
        } else if words.accept("measure") {
            Self::Measure(names.read_attack(words)?)
        } else if words.accept("feint") {
            Self::Feint(names.read_attack(words)?)
        } else if words.accept("punish") {
            Self::Punish
        } else if words.accept("brain") {
            Self::Brain { is_on: read_switch(words)? }
        } else {
            Self::Do(read_intent(words, names, &Self::VERBS)?)
        })
    }

    pub fn spell(&self, setup: &Setup) -> String {
        match self {
            Self::Do(intent) => spell_intent(intent, setup),
            Self::Wait(ticks) => format!("wait {:.1}s", seconds(*ticks)),
            Self::Approach(distance_m) => format!("approach {distance_m}"),
            Self::Measure(attack) => format!("measure {}", quote(attack.as_str())),
            Self::Feint(attack) => format!("feint {}", quote(attack.as_str())),
            Self::Punish => "punish".into(),
            Self::Brain { is_on } => format!("brain {}", if *is_on { "on" } else { "off" }),
        }
    }

    /// The attack or the move that it makes by name, or the ability.
    pub(super) fn named(&self) -> Option<&Name> {
        if let Self::Do(Intent::Use { ability, .. }) = self { Some(ability) } else { self.attack() }
    }

    pub(super) fn attack(&self) -> Option<&Name> {
        if let Self::Do(Intent::Attack(name)) | Self::Feint(name) = self { Some(name) } else { None }
    }

    pub(super) fn is_attack(&self) -> bool {
        self.attack().is_some()
            || matches!(self, Self::Punish | Self::Do(Intent::Strike | Intent::Heavy | Intent::Bash))
    }
}
