//! Intents played blindly, each at its tick.

use std::sync::Arc;

use super::{Controller, Fight, Intent, Order};
use crate::basics::FighterId;
use crate::basics::units::Tick;

#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    pub tick: Tick,
    pub intent: Intent,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sequence {
    pub by: FighterId,
    /// Their ticks count from `start`, and again from each period's.
    pub steps: Arc<[Timed]>,
    pub start: Tick,
    pub period: Option<Tick>,
}

impl Sequence {
    /// Intents that all come on one tick.
    pub fn at(by: FighterId, start: Tick, intents: impl IntoIterator<Item = Intent>) -> Self {
        Self {
            by,
            steps: intents.into_iter().map(|intent| Timed { tick: 0, intent }).collect(),
            start,
            period: None,
        }
    }
}

impl Controller for Sequence {
    fn act(&mut self, fight: &Fight, orders: &mut Vec<Order>) {
        let Some(elapsed) = fight.tick().checked_sub(self.start) else { return };
        let at = self.period.and_then(|period| elapsed.checked_rem(period)).unwrap_or(elapsed);
        let due = self.steps.iter().filter(|step| step.tick == at);
        orders.extend(due.map(|step| Order { by: self.by, intent: step.intent.clone() }));
    }
}
