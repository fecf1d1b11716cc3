//! Copies of a fight to try things in, so that no rule is written twice.

use rand::RngExt;

use super::{Fight, Intent};
use crate::basics::FighterId;
use crate::melee::Footwork;

pub struct Rehearsal<'a> {
    real: &'a Fight,
    /// At the moment of the next tick when new orders are taken.
    copy: Fight,
}

impl Fight {
    /// Draws afresh all that one fighter can't see: the dice, and the others' waiting inputs, holds and disguises.
    pub fn blur(&mut self, viewer: FighterId, rng: &mut impl rand::Rng) {
        self.reseed(rng.random());
        self.hide_from(viewer, |alike| rng.random::<u32>() as usize % alike.max(1));
    }

    /// A small copy in which the viewer stands still, every attack is what it looks like, and none is held.
    pub fn as_seen_by(&self, viewer: FighterId) -> Self {
        let mut copy = self.close_up(&[viewer]);
        copy.hide_from(viewer, |alike| alike.saturating_sub(1));
        for id in self.setup.ids().filter(|&id| id != viewer && self.fighter(id).fencer.swing().is_some()) {
            copy.fighters[id.0].fencer.let_go();
        }
        copy.fighters[viewer.0].fencer.footwork = Footwork::Stop;
        copy
    }

    fn hide_from(&mut self, viewer: FighterId, mut pick: impl FnMut(usize) -> usize) {
        for id in self.setup.ids().filter(|&id| id != viewer) {
            let (situation, fighter) = (self.situation(id), &mut self.fighters[id.0]);
            (fighter.buffered, fighter.lagging) = (None, Vec::new());
            fighter.fencer.blur(&mut pick, &situation, &self.setup.rules.melee);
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
