//! Which intents the next tick would take. It tries them on a copy, so no rule is written twice.

use super::{Fight, Intent};
use crate::basics::FighterId;

pub struct Rehearsal {
    /// At the moment of the next tick when new orders are taken.
    poised: Fight,
    trial: Fight,
}

impl Fight {
    pub fn rehearsal(&self) -> Rehearsal {
        let mut poised = self.clone();
        poised.log.clear();
        poised.advance_actions();
        poised.take_orders(&[]);
        Rehearsal { trial: poised.clone(), poised }
    }
}

impl Rehearsal {
    pub fn fight(&self) -> &Fight {
        &self.poised
    }

    pub fn accepts(&mut self, by: FighterId, intent: &Intent) -> bool {
        // A refusal changes nothing.
        if self.trial.obey(by, intent).is_err() {
            return false;
        }
        if intent.request().is_some() {
            // Nothing else that an attack, a parry or a dodge changes could refuse another intent.
            self.trial.fighters[by.0].clone_from(self.poised.fighter(by));
        } else {
            self.trial.clone_from(&self.poised);
        }
        true
    }
}
