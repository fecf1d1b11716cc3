//! Reads the solver's report: meetings become clashes and binds, and touches become blows.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::blows::{Delivery, Stroke};
use super::state::Fallen;
use super::wire::WeaponName;
use super::{Account, Fight, Happening, Logged, Means};
use crate::basics::FighterId;
use crate::basics::units::ticks;
use crate::melee::{
    self, Action, BindEnd, BodyZone, Cause, Clash, ClashCost, ClashEffects, ClashOutcome, ClashReceipt,
    Deflection, LinkOutcome,
};
use crate::physics::{Body, Hand, Meeting, Report, Touch};
use crate::resolution::{Buff, BuffKind, Change, Stat};

impl Fight {
    pub(super) fn read_contacts(&mut self) {
        let report = std::mem::take(&mut self.scratch.report);
        self.read_meetings(&report);
        for touch in &report.touches {
            self.read_touch(touch);
        }
        self.note_approaches();
        for scrape in &report.scrapes {
            let by = FighterId(scrape.by.body);
            if let Some(attack) = self.fighters[by.0].fencer.feel_scrape(scrape, &self.setup.rules.melee) {
                self.note_at(scrape.point, Happening::Wall { by, attack: (&attack).into() });
            }
        }
        for id in self.setup.ids() {
            while let Some(clash) = self.fighters[id.0].fencer.take_clash() {
                self.settle_clash(id, &clash);
            }
        }
        self.advance_binds(&report.meetings);
        self.scratch.report = report;
    }

    fn read_meetings(&mut self, report: &Report) {
        for meeting in both_ways(&report.meetings) {
            if let Ok([own, other]) =
                self.fighters.get_disjoint_mut([meeting.first.id.body, meeting.second.id.body])
            {
                own.fencer.feel(&meeting, &other.fencer, &self.world, &self.setup.rules.melee);
            }
        }
    }

    /// Tells each live swing how near it is to its mark, so that a whiff can say by how much.
    fn note_approaches(&mut self) {
        for id in self.setup.ids() {
            let rules = &self.setup.rules;
            let Some(swing) = self
                .fighter(id)
                .fencer
                .swing()
                .filter(|swing| swing.is_untouched() && swing.is_live(&rules.melee))
            else {
                continue;
            };
            let (Some(held), Some(mark)) = (self.held(id, swing.hand()), self.mark_of(id)) else { continue };
            let Body { position, size, .. } = *self.body(mark);
            let approach = held.approach(position, size, &rules.physics.body);
            if let Action::Swing(swing) = &mut self.fighters[id.0].fencer.action {
                swing.note_approach(&approach, &self.world.bodies()[id.0], position);
            }
        }
    }

    fn read_touch(&mut self, touch: &Touch) {
        let (by, target) = (FighterId(touch.by.body), FighterId(touch.body));
        let (from, tuning) = (self.body(by).position, &self.setup.rules.melee);
        if !self.setup.grid.in_sight(from, touch.point.truncate()) {
            return;
        }
        let zone = BodyZone::at_height(touch.point.z / self.body(target).size, tuning);
        let Ok([fighter, victim]) = self.fighters.get_disjoint_mut([by.0, target.0]) else { return };
        let stroke = fighter.fencer.swing().map(|swing| Stroke {
            attack: swing.attack.clone(),
            line: swing.attack.line_of_pass(swing.pass),
        });
        let aftermath =
            fighter.fencer.swing().map(|swing| victim.fencer.aftermath_of(&swing.attack.numbers, tuning));
        let through = fighter.fencer.swing().and_then(|swing| swing.guard_met(target.0));
        let pulse = fighter.fencer.swing().and_then(|swing| u32::try_from(swing.pass).ok()).unwrap_or(0);
        let (blow, means) = if let Some(swing) = fighter.fencer.swing() {
            let means = Means::of(&swing.attack);
            let technique =
                swing.technique.as_ref().and_then(|name| self.setup.rules.abilities.get_key_value(name));
            // A phase may have taken the ability away since. One that an effect loosed needs no knowing.
            let technique =
                technique.filter(|(name, _)| fighter.kit.ability(name).is_some() || swing.is_compelled);
            let Some(blow) = fighter.fencer.land(touch, &victim.fencer, tuning) else { return };
            match technique {
                Some((name, ability)) => (ability.empower(blow), Means::Ability(name.clone())),
                None => (blow, means),
            }
        } else if let Some(armament) = &fighter.fencer.armament {
            let blow = melee::wind(armament, tuning);
            self.end_bind(by, BindEnd::Wind);
            (blow, Means::Wind)
        } else {
            return;
        };
        let delivery = Delivery::new(by, target, means, blow, from, self.fighter(by).attacks);
        self.deliveries.push(Delivery {
            zone,
            stroke,
            aftermath,
            through,
            pulse,
            place: Some(touch.point),
            speed_m_s: Some(touch.velocity.length()),
            ..delivery
        });
    }

    fn settle_clash(&mut self, by: FighterId, clash: &Clash) {
        let (to, rules) = (FighterId(clash.against.body), Arc::clone(&self.setup.rules));
        if !self.fighter(by).is_here() || !self.fighter(to).is_here() {
            return;
        }
        let (mut effects, is_unshaken) =
            (clash.effects(&rules.melee), self.fighter(to).fencer.is_unshakeable(&rules.melee));
        if is_unshaken {
            effects.defender = ClashCost::default();
        }
        self.meet_in_combat(by, to);
        if !clash.is_echo {
            self.report_clash([by, to], clash, effects);
        }
        if effects.outcome != ClashOutcome::Slide {
            self.fighters[by.0].fencer.conclude(LinkOutcome::Block);
        }
        self.pay(by, to, effects.attacker, -clash.normal);
        self.pay(to, by, effects.defender, clash.normal);
        if let Some(opening) = effects.attacker.opening.filter(|_| effects.outcome == ClashOutcome::Perfect) {
            self.fighters[by.0].fencer.suffer_parry(&clash.attack);
            self.fighters[to.0].fencer.riposte_left = ticks(rules.melee.swing.riposte_window_s);
            self.commit(
                by,
                to,
                &Change::Buff(Buff::new(
                    BuffKind::Parried,
                    rules.melee.clash.parried_precision,
                    opening.limp,
                    to,
                )),
                Vec2::ZERO,
            );
        }
        if clash.against.hand == Hand::Shield
            && clash.attack.hand() == Hand::Weapon
            && !self.fighter(to).fencer.is_out_of_touch(&rules.melee)
        {
            self.wear_shield(by, to, clash);
        }
    }

    fn report_clash(&mut self, [by, to]: [FighterId; 2], clash: &Clash, mut effects: ClashEffects) {
        for (id, cost) in [(by, &mut effects.attacker), (to, &mut effects.defender)] {
            let lost = self.fighter(id).combatant.jolt(cost.poise, &self.rules().combat);
            cost.poise = if let Some(Change::PoiseDamage(amount)) = lost { amount } else { 0.0 };
        }
        let happening = Happening::Clash {
            by,
            to,
            attack: (&clash.attack).into(),
            with: clash.against.hand,
            outcome: effects.outcome,
            angle: clash.angle_deg,
            speed_kept: clash.speed_kept,
            speed: clash.arriving.length(),
            impulse: clash.impulse_n_s,
            edge: clash.edge,
            poise_damage: effects.defender.poise,
        };
        let account = Account::Clash(Arc::new(ClashReceipt { clash: clash.clone(), effects }));
        self.log.push(Logged {
            tick: self.tick,
            happening,
            place: Some(clash.point),
            account: Some(account),
        });
    }

    /// Makes a fighter pay its side of a clash with another. `flung` is the way its weapon went.
    pub(super) fn pay(&mut self, id: FighterId, other: FighterId, cost: ClashCost, flung: Vec3) {
        let away = (self.body(id).position - self.body(other).position).normalize_or_zero();
        self.push(id, away * cost.push_n_s);
        let rules = &self.setup.rules;
        let fighter = &mut self.fighters[id.0];
        if let Some(change) = fighter.combatant.jolt(cost.poise, &rules.combat) {
            fighter.combatant.apply(&change, &rules.combat);
        }

        let grip = fighter.combatant.stats[Stat::Strength]
            * fighter.fencer.armament.as_ref().map_or(1.0, |armament| armament.grip().max(1.0));
        let is_exhausted = cost.energy > fighter.combatant.energy;
        fighter.combatant.spend(cost.energy, &rules.combat);
        let broken = Deflection { cause: Cause::GuardBroken, limp: ticks(rules.melee.stun.guard_break_s) };
        if let Some(opening) = cost.opening.or(is_exhausted.then_some(broken)) {
            fighter.bested_by = Some(other);
            self.interrupt_move(id);
            self.fighters[id.0].fencer.throw_open(opening.cause, opening.limp);
            self.note(Happening::Opened { by: other, to: id, how: opening.cause, ticks: opening.limp });
        } else {
            self.stun(id, other, Cause::BlockStun, cost.stun);
        }
        if cost.wrench > grip {
            self.disarm(id, other, flung);
        }
    }

    pub(super) fn disarm(&mut self, to: FighterId, by: FighterId, flung: Vec3) {
        const THROW_M: f32 = 1.8;
        self.break_off(to);
        let Some(armament) = self.fighters[to.0].fencer.armament.take() else { return };
        let body = self.body(to);
        // Flung up or down, it still has to come to rest somewhere, and not at its owner's feet.
        let direction = (flung.truncate() + body.facing.perp() * 0.5).normalize_or(body.facing);
        let position = self
            .setup
            .grid
            .reach_toward(body.position, body.position + direction * THROW_M)
            .move_towards(body.position, 0.2);
        let weapon = WeaponName(armament.name.clone());
        self.fallen.push(Fallen { armament, position, direction: direction.perp() });
        self.fighters[to.0].fencer.throw_open(Cause::ThrownOpen, 0);
        self.equip(to);
        self.note(Happening::Disarmed { by, to, weapon });
    }

    fn wear_shield(&mut self, by: FighterId, to: FighterId, clash: &Clash) {
        let hewing = self.fighter(by).fencer.armament.as_ref().map_or(0.0, |armament| armament.weapon.hewing);
        let fencer = &mut self.fighters[to.0].fencer;
        let Some(shield) = &mut fencer.shield else { return };
        let lost_kg = shield.hew(clash.impulse_n_s, hewing);
        let (mass_kg, radius_m, broken) =
            (shield.mass_kg(), shield.radius_m(), shield.left < self.setup.rules.melee.shield.breaks_below);
        if broken {
            fencer.lose_shield();
        }
        self.equip(to);
        self.note_at(clash.point, Happening::ShieldWorn { by, to, lost_kg, mass_kg, radius_m, broken });
    }
}

/// Each meeting from the side of each of its parties.
pub(super) fn both_ways(meetings: &[Meeting]) -> impl Iterator<Item = Meeting> {
    meetings.iter().flat_map(|&meeting| [meeting, meeting.reversed()])
}
