//! Passes intents to the grapples, carries out what they come to, and keeps the consent tracker.

use super::blows::Delivery;
use super::state::Absorption;
use super::wire::Verb;
use super::{Fight, Happening, Intent, Means, Presence};
use crate::basics::FighterId;
use crate::basics::quirks::Quirk;
use crate::melee::{self, Cause, Context, Grapple, GrappleAction, GrappleEnd, GrappleOutcome, Refusal};
use crate::resolution::{BlowSource, GateVerdict, Stat};

impl Fight {
    /// Why a fighter can be seized without a bind, if it can.
    pub fn openness(&self, id: FighterId) -> Option<Context> {
        let fighter = self.fighter(id);
        fighter.fencer.openness(fighter.combatant.poise.is_staggered(), &self.rules().melee)
    }

    pub(super) fn seize(&mut self, by: FighterId) -> Result<(), Refusal> {
        self.fighter(by).fencer.check_free(&self.situation(by))?;
        self.check_willing(by)?;
        let victim = self.mark_of(by).ok_or(Refusal::NoTarget)?;
        if self.distance(by, victim) > self.grapple_reach_m(by, victim) {
            return Err(Refusal::TooFar);
        }
        if self.deny_grapple(by, victim) {
            return Ok(());
        }
        let context =
            self.openness(victim).filter(|_| self.grapple_of(victim).is_none()).ok_or(Refusal::NotOpen)?;
        let is_ambush = context == Context::FairStagger
            && !self.has_quirk(Quirk::AmbushCountsAsFair)
            && self.fighter(victim).bested_by != Some(by);
        self.count_attack(by);
        self.take_hold(by, victim, if is_ambush { Context::Ambush } else { context });
        Ok(())
    }

    /// Asks the PvP gate, and reports a denial.
    fn deny_grapple(&mut self, by: FighterId, to: FighterId) -> bool {
        let GateVerdict::Denied(reason) = self.verdict(by, to) else { return false };
        self.note(Happening::Denied { by, to, attack: None, source: Some(BlowSource::Melee), reason });
        true
    }

    pub(super) fn take_hold(&mut self, by: FighterId, to: FighterId, context: Context) {
        let enemies = self
            .near(to, self.rules().melee.grapple.outnumbered_within_m)
            .filter(|&other| !self.are_allies(other, to));
        let context = if enemies.count() >= 2 { Context::Outnumbered } else { context };
        self.break_off(to);
        let Ok(fighters) = self.fighters.get_disjoint_mut([by.0, to.0]) else { return };
        self.engagements.hold([by, to], fighters.map(|fighter| &mut fighter.fencer), context);
        self.meet_in_combat(by, to);
        self.note(Happening::Grapple { by, to, context });
    }

    pub(super) fn begin_grapple_action(
        &mut self,
        by: FighterId,
        action: GrappleAction,
    ) -> Result<(), Refusal> {
        let grapple = self
            .engagements
            .grapple_mut(by)
            .filter(|grapple| grapple.holder == by)
            .ok_or(Refusal::NotGrappling)?;
        grapple.begin(action)?;
        let to = grapple.held;
        self.count_attack(by);
        if action == GrappleAction::Absorb {
            self.note(Happening::Absorbing { by, to });
        }
        Ok(())
    }

    pub(super) fn heave(&mut self, id: FighterId) -> Result<(), Refusal> {
        let tuning = &self.setup.rules.melee;
        let grapple = self
            .engagements
            .grapple_mut(id)
            .filter(|grapple| grapple.held == id)
            .ok_or(Refusal::NotGrappling)?;
        grapple.heave(&self.fighters[id.0].combatant, &self.fighters[grapple.holder.0].combatant, tuning)?;
        self.spend_energy(id, tuning.grapple.escape_energy);
        Ok(())
    }

    pub(super) fn steer_grapples(&mut self) {
        for grapple in self.engagements.grapples() {
            grapple.steer(
                self.touching_m(grapple.holder, grapple.held),
                &mut self.world,
                &self.setup.rules.melee,
            );
        }
    }

    pub(super) fn advance_grapples(&mut self) {
        let holders: Vec<FighterId> =
            self.engagements.grapples().iter().map(|grapple| grapple.holder).collect();
        holders.into_iter().rev().for_each(|holder| self.advance_grapple(holder));
    }

    fn advance_grapple(&mut self, by: FighterId) {
        let Some(grapple) = self.engagements.grapple_mut(by) else { return };
        let outcome = grapple.advance(self.fighters[by.0].fencer.footwork, &self.setup.rules.melee);
        let (victim, context) = (grapple.held, grapple.context);
        match if self.deny_grapple(by, victim) {
            Some(GrappleOutcome::Over(GrappleEnd::Broken))
        } else {
            outcome
        } {
            None => {}
            Some(GrappleOutcome::Over(how)) => self.end_grapple(by, how),
            Some(GrappleOutcome::Done(GrappleAction::Absorb)) => {
                self.absorb(Absorption { by, victim, context });
            }
            Some(GrappleOutcome::Done(GrappleAction::Stab)) => {
                let (blow, from) = (melee::stab(&self.rules().melee), self.body(by).position);
                self.deliveries.push(Delivery::new(
                    by,
                    victim,
                    Means::Stab,
                    blow,
                    from,
                    self.fighter(by).attacks,
                ));
            }
        }
    }

    fn absorb(&mut self, absorption: Absorption) {
        let (Absorption { by, victim: to, context }, tuning) = (absorption, &self.setup.rules.melee.grapple);
        let stats = self.fighters[to.0].combatant.stats;
        let (health, energy) =
            (stats[Stat::Health] * tuning.absorb_health, stats[Stat::Energy] * tuning.absorb_energy);
        self.fighters[by.0].combatant.health += health;
        self.fighters[by.0].combatant.energy += energy;
        self.absorptions.push(absorption);
        self.end_grapple(by, GrappleEnd::Absorbed);
        self.note(Happening::Absorbed { by, to, context, health, energy });
        if self.setup.refill_s.is_none() {
            self.fell(to, Some(by), Presence::Absorbed { since: self.tick });
        }
    }

    pub(super) fn interrupt_absorption(&mut self, by: FighterId) {
        if let Some(grapple) = self
            .engagements
            .grapple_mut(by)
            .filter(|grapple| grapple.holder == by && grapple.action == Some(GrappleAction::Absorb))
        {
            grapple.action = None;
            self.note(Happening::Interrupted { by, action: Verb(Intent::Absorb.into()) });
        }
    }

    pub(super) fn end_grapple(&mut self, id: FighterId, how: GrappleEnd) {
        let Some(Grapple { holder: by, held: to, .. }) = self.engagements.take_grapple(id) else { return };
        let rules = std::sync::Arc::clone(&self.setup.rules);
        let apart = (self.body(to).position - self.body(by).position).normalize_or_zero();
        let push_n_s = if how == GrappleEnd::Escaped { rules.melee.grapple.escape_push_n_s } else { 0.0 };
        for (id, away) in [(by, -apart), (to, apart)] {
            self.fighters[id.0].fencer.recover(Cause::Grapple, 0);
            self.push(id, away * push_n_s);
        }
        if how == GrappleEnd::Escaped {
            self.fighters[to.0].fencer.break_free(&rules.melee);
        }
        self.note(Happening::GrappleEnd { by, to, how });
    }
}
