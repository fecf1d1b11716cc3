//! What follows a swing's blow: the stun, the push and the grab.

use std::sync::Arc;

use glam::Vec3;

use super::blows::Delivery;
use super::{Fight, Happening};
use crate::basics::FighterId;
use crate::basics::units::{Tick, ticks};
use crate::melee::{Aftermath, AttackTuning, Cause, ClashCost, Context, LinkOutcome, Property};
use crate::resolution::{Outcome, Receipt};

impl Fight {
    /// Each step is taken for all of a tick's wounds before the next, so that a trade is even.
    pub(super) fn follow_wounds(&mut self, deliveries: &[Delivery], receipts: &[Arc<Receipt>]) {
        for (delivery, receipt) in deliveries.iter().zip(receipts) {
            match (receipt.outcome, &delivery.stroke) {
                (Outcome::Deflected, Some(_)) => {
                    self.fighters[delivery.by.0].fencer.conclude(LinkOutcome::Parried);
                }
                (Outcome::Blocked(_), Some(stroke)) => self.follow_block(delivery, &stroke.attack.numbers),
                _ => {}
            }
        }
        let wounds = deliveries.iter().zip(receipts).filter(|(_, receipt)| receipt.wound().is_some());
        let mut felt: Vec<(&Delivery, Aftermath)> =
            wounds.filter_map(|(delivery, _)| Some((delivery, delivery.aftermath?))).collect();
        for (delivery, _) in &felt {
            self.fighters[delivery.by.0].fencer.conclude(LinkOutcome::Hit);
        }
        felt.retain(|(delivery, _)| {
            let target = self.fighter(delivery.target);
            target.is_here()
                && !target.fencer.has(&Property::Armor)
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

    /// It costs what a guard's block does, but for poise, and the blocker goes on with what it is doing.
    fn follow_block(&mut self, &Delivery { by, target: to, from, .. }: &Delivery, attack: &AttackTuning) {
        self.fighters[by.0].fencer.conclude(LinkOutcome::Block);
        if !self.fighter(to).is_here() || self.fighter(to).fencer.has(&Property::Armor) {
            return;
        }
        self.push(to, self.travel_of(to, from) * attack.block_push_n_s);
        self.pay(to, by, ClashCost { energy: attack.block_energy, ..ClashCost::default() }, Vec3::ZERO);
        let (fencer, ticks) = (&mut self.fighters[to.0].fencer, ticks(attack.block_stun_s));
        if ticks > 0 && fencer.timeline().is_some() {
            fencer.hold_up(ticks);
            self.note(Happening::Stun { by, to, how: Cause::BlockStun, ticks });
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
