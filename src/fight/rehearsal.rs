//! Copies of a fight to try things in, so that no rule is written twice.

use rand::RngExt;

use super::{Fight, Intent};
use crate::basics::FighterId;

pub struct Rehearsal<'a> {
    real: &'a Fight,
    /// At the moment of the next tick when new orders are taken.
    copy: Fight,
}

impl Fight {
    /// Draws afresh all that one fighter can't see: the dice, and the others' waiting inputs, holds and disguises.
    pub fn blur(&mut self, viewer: FighterId, rng: &mut impl rand::Rng) {
        self.reseed(rng.random());
        for id in self.setup.ids().filter(|&id| id != viewer) {
            let (situation, fighter) = (self.situation(id), &mut self.fighters[id.0]);
            fighter.buffered = None;
            fighter.fencer.blur(rng.random(), &situation, &self.setup.rules.melee);
        }
    }
    pub fn rehearsal(&self) -> Rehearsal<'_> {
        let mut copy = self.clone();
        copy.advance_actions();
        copy.take_orders(&[]);
        Rehearsal { real: self, copy }
    }
}

impl Rehearsal<'_> {
    pub fn fight(&self) -> &Fight {
        &self.copy
    }

    /// Keeps those whose intents, each given alone, would not be refused.
    pub fn sift<T>(&mut self, by: FighterId, offers: impl Iterator<Item = (T, Intent)>) -> Vec<T> {
        let (before, mut kept) = (self.copy.fighter(by).clone(), Vec::new());
        for (offer, intent) in offers {
            // A refusal changes nothing.
            if self.copy.obey(by, &intent).is_err() {
                continue;
            }
            kept.push(offer);
            if intent.request().is_some() {
                // Nothing else that an attack, a parry or a dodge changes could refuse another intent.
                self.copy.fighters[by.0].clone_from(&before);
            } else {
                *self = self.real.rehearsal();
            }
        }
        kept
    }
}
