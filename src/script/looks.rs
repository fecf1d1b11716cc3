//! The lines that look at the fight on one tick: `expect at` and `hash`.

use std::collections::BTreeMap;

use super::expectation::Subject;
use super::write::{exact, pinned};
use super::{Failure, Script};
use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::content::Format;
use crate::fight::{Condition, Fight};
use crate::text::Span;

enum Look<'a> {
    State { fighter: FighterId, condition: &'a Condition },
    Hash { wanted: u64, format: Format },
}

impl Look<'_> {
    /// What it sees, unless that is what it should.
    fn complaint(&self, fight: &Fight) -> Option<String> {
        let now = fight.tick();
        match *self {
            Self::State { fighter, condition } => {
                let failed = condition.clauses.iter().filter_map(|clause| {
                    let found = fight.find(clause, fighter);
                    (!clause.holds_for(found.as_ref())).then(|| match found {
                        Some(datum) => format!("{}={}", clause.label, exact(&datum.to_value())),
                        None => "no target".into(),
                    })
                });
                let mut actual: Vec<String> = failed.collect();
                actual.dedup();
                let name = fight.setup().name_of(fighter);
                (!actual.is_empty()).then(|| format!("at tick {now}, {name} has {}", actual.join(" ")))
            }
            Self::Hash { wanted, format } => {
                let hash = pinned(fight.hashes(), format);
                (hash != wanted).then(|| format!("the state at tick {now} differs: its hash is {hash:016x}"))
            }
        }
    }
}

/// Those still to be taken.
pub(super) struct Looks<'a>(BTreeMap<Tick, Vec<(&'a Span, Look<'a>)>>);

impl<'a> Looks<'a> {
    pub fn of(script: &'a Script) -> Self {
        let mut looks: BTreeMap<Tick, Vec<_>> = BTreeMap::new();
        for expectation in &script.expectations {
            if let Subject::State { tick, fighter, ref condition } = expectation.subject {
                looks.entry(tick).or_default().push((&expectation.span, Look::State { fighter, condition }));
            }
        }
        for line in &script.hashes {
            let look = Look::Hash { wanted: line.hash, format: script.format };
            looks.entry(line.tick).or_default().push((&line.span, look));
        }
        Self(looks)
    }

    /// Takes those of this tick.
    pub fn take(&mut self, fight: &Fight) -> impl Iterator<Item = Failure> {
        let due = self.0.remove(&fight.tick()).into_iter().flatten();
        due.filter_map(|(span, look)| {
            Some(Failure::new(span, look.complaint(fight)?, fight.tick(), Vec::new()))
        })
    }

    pub fn never_taken(self, end: Tick) -> impl Iterator<Item = Failure> {
        let message = format!("the run ended at tick {end}, before this");
        self.0.into_values().flatten().map(move |(span, _)| Failure::new(span, &message, end, Vec::new()))
    }
}
