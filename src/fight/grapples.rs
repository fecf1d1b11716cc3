//! Starts, steers and ends grapples, and keeps the consent tracker.

use std::sync::Arc;

use super::blows::Delivery;
use super::state::Absorption;
use super::wire::Verb;
use super::{Fight, Happening, Intent, Means, Presence};
use crate::basics::FighterId;
use crate::melee::{self, Action, Cause, Context, Deed, Engagement, Grapple, GrappleEnd, Refusal};
use crate::physics::Legs;
use crate::resolution::{Source, Stat, Verdict};

impl Fight {
    /// Why a fighter can be seized without a bind, if it can.
    pub fn openness(&self, id: FighterId) -> Option<Context> {
        let fighter = self.fighter(id);
        if fighter.fencer.armament.is_none() {
            Some(Context::Disarmed)
        } else if fighter.fencer.recovery().is_some_and(|recovery| recovery.cause == Cause::Displaced) {
            Some(Context::Displaced)
        } else {
            fighter.combatant.poise.is_staggered().then_some(Context::FairStagger)
        }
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
        self.count_attack(by);
        self.take_hold(by, victim, context);
        Ok(())
    }

    /// Asks the PvP gate, and reports a denial.
    fn deny_grapple(&mut self, by: FighterId, to: FighterId) -> bool {
        let Verdict::Denied(reason) = self.verdict(by, to) else { return false };
        self.note(Happening::Denied { by, to, attack: None, source: Some(Source::Melee), reason });
        true
    }

    pub(super) fn take_hold(&mut self, by: FighterId, to: FighterId, context: Context) {
        let enemies = self
            .near(to, self.rules().melee.grapple.outnumbered_within_m)
            .filter(|&other| !self.are_allies(other, to));
        let context = if enemies.count() >= 2 { Context::Outnumbered } else { context };
        self.break_off(to);
        for id in [by, to] {
            self.fighters[id.0].fencer.stun_left = 0;
            self.fighters[id.0].fencer.action = Action::Engaged(Engagement::Grapple);
        }
        self.meet_in_combat(by, to);
        self.grapples.push(Grapple::new(by, to, context));
        self.note(Happening::Grapple { by, to, context });
    }

    pub(super) fn begin_deed(&mut self, by: FighterId, deed: Deed) -> Result<(), Refusal> {
        let grapple =
            self.grapples.iter_mut().find(|grapple| grapple.holder == by).ok_or(Refusal::NotGrappling)?;
        grapple.begin(deed)?;
        let to = grapple.held;
        self.count_attack(by);
        if deed == Deed::Absorb {
            self.note(Happening::Absorbing { by, to });
        }
        Ok(())
    }

    pub(super) fn heave(&mut self, id: FighterId) -> Result<(), Refusal> {
        let tuning = &self.setup.rules.melee;
        let grapple =
            self.grapples.iter_mut().find(|grapple| grapple.held == id).ok_or(Refusal::NotGrappling)?;
        let holder_strength = self.fighters[grapple.holder.0].combatant.stats[Stat::Strength];
        let held = &mut self.fighters[id.0].combatant;
        if held.poise.is_staggered() {
            return Err(Refusal::Staggered);
        }
        if held.energy < tuning.grapple.escape_energy {
            return Err(Refusal::NoEnergy);
        }
        let wholeness = f32::midpoint(1.0, held.health / held.stats[Stat::Health]);
        grapple.heave(wholeness * held.stats[Stat::Strength] / holder_strength, tuning)?;
        held.spend(tuning.grapple.escape_energy, &self.setup.rules.combat);
        Ok(())
    }

    /// Draws the two together, face to face.
    pub(super) fn steer_grapples(&mut self) {
        const PULL_PER_S: f32 = 8.0;
        let rules = &self.setup.rules;
        for grapple in &self.grapples {
            let touching_m = self.touching_m(grapple.holder, grapple.held);
            for [own, other] in [[grapple.holder, grapple.held], [grapple.held, grapple.holder]] {
                let (facing, distance_m) = (self.world.bodies()[other.0].position
                    - self.world.bodies()[own.0].position)
                    .normalize_and_length();
                let velocity = facing * PULL_PER_S * (distance_m - touching_m).min(0.3);
                self.world.body_mut(own.0).legs =
                    Legs { velocity, facing, turn_rad_s: rules.melee.footwork.locked_turn_rad_s };
            }
        }
    }

    pub(super) fn advance_grapples(&mut self) {
        if self.grapples.is_empty() {
            return;
        }
        let rules = Arc::clone(&self.setup.rules);
        for index in (0..self.grapples.len()).rev() {
            let done = self.grapples[index].advance(&rules.melee);
            let Grapple { holder, held, context, .. } = self.grapples[index];
            let lapse = self.grapples[index].lapse(&rules.melee);
            if self.deny_grapple(holder, held) {
                self.end_grapple(holder, GrappleEnd::Broken);
            } else if done == Some(Deed::Absorb) {
                self.absorb(Absorption { by: holder, victim: held, context });
            } else if done == Some(Deed::Stab) {
                let (means, from) = (Means::Stab, self.body(holder).position);
                self.deliveries.push(Delivery::new(
                    holder,
                    held,
                    means,
                    melee::stab(&rules.melee),
                    from,
                    self.fighter(holder).attacks,
                ));
            } else if let Some(how) = lapse
                .or_else(|| self.fighter(holder).fencer.footwork.is_back().then_some(GrappleEnd::Released))
            {
                self.end_grapple(holder, how);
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
            .grapples
            .iter_mut()
            .find(|grapple| grapple.holder == by && grapple.deed == Some(Deed::Absorb))
        {
            grapple.deed = None;
            self.note(Happening::Interrupted { by, action: Verb(Intent::Absorb.into()) });
        }
    }

    fn end_grapple(&mut self, id: FighterId, how: GrappleEnd) {
        let Some(index) = self.grapples.iter().position(|grapple| grapple.involves(id)) else { return };
        let Grapple { holder: by, held: to, .. } = self.grapples.remove(index);
        let rules = &self.setup.rules;
        let apart = (self.body(to).position - self.body(by).position).normalize_or_zero();
        let push_n_s = if how == GrappleEnd::Escaped { rules.melee.grapple.escape_push_n_s } else { 0.0 };
        for (id, away) in [(by, -apart), (to, apart)] {
            self.fighters[id.0].fencer.recover(Cause::Grapple, 0);
            self.world.body_mut(id.0).push(away * push_n_s, &rules.physics.body);
        }
        self.note(Happening::GrappleEnd { by, to, how });
    }

    pub(super) fn break_grapple(&mut self, id: FighterId) {
        self.end_grapple(id, GrappleEnd::Broken);
    }
}
