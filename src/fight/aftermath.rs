//! What follows a swing's wound: the stun, the push and the grab.

use std::sync::Arc;

use super::blows::Delivery;
use super::{Fight, Happening};
use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::melee::{Aftermath, Cause, Context, LinkOutcome, Property};
use crate::resolution::Receipt;

impl Fight {
    /// Each step is taken for all of a tick's wounds before the next, so that a trade is even.
    pub(super) fn follow_wounds(&mut self, deliveries: &[Delivery], receipts: &[Arc<Receipt>]) {
        let wounds = deliveries.iter().zip(receipts).filter(|(_, receipt)| receipt.wound().is_some());
        let mut felt: Vec<(&Delivery, Aftermath)> =
            wounds.filter_map(|(delivery, _)| Some((delivery, delivery.aftermath?))).collect();
        for (delivery, _) in &felt {
            self.fighters[delivery.by.0].fencer.conclude(LinkOutcome::Hit);
        }
        felt.retain(|(delivery, _)| {
            let target = self.fighter(delivery.target);
            target.is_here()
                && !target.fencer.has(Property::Armor)
                && self.grapple_of(delivery.target).is_none()
        });
        for &(&Delivery { by, target, from, .. }, aftermath) in &felt {
            let push_n_s = self.travel_of(target, from) * aftermath.push_n_s;
            if aftermath.push_n_s != 0.0 {
                self.push(target, push_n_s);
            }
            self.stun(target, by, Cause::HitStun, aftermath.stun);
        }
        for &(&Delivery { by, target, .. }, aftermath) in &felt {
            let is_free = |id| self.grapple_of(id).is_none() && self.fighter(id).combatant.health > 0.0;
            let is_traded = felt.iter().any(|(other, _)| other.target == by);
            let can_be_seized = is_free(target) && !self.fighter(target).fencer.is_wary();
            if aftermath.grabs && !is_traded && self.fighter(by).is_here() && is_free(by) && can_be_seized {
                self.take_hold(by, target, Context::Grabbed);
            }
        }
    }

    pub(super) fn stun(&mut self, to: FighterId, by: FighterId, how: Cause, ticks: Tick) {
        if ticks > 0 {
            self.break_off(to);
            self.fighters[to.0].fencer.stun(how, ticks, &self.setup.rules.melee);
            self.note(Happening::Stun { by, to, how, ticks });
        }
    }
}
