//! Resolves a tick's blows against the state before any of them, then commits them all.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::fighter::{Form, Harm, Swayed};
use super::wire::TemplateName;
use super::{Fight, Happening, Means, Presence};
use crate::basics::dice::Dice;
use crate::basics::math::degrees_between;
use crate::basics::quirks::Quirk;
use crate::basics::units::{Tick, ticks};
use crate::basics::{FighterId, Name};
use crate::melee::{Aftermath, Attack, Beaten, BodyZone, Cause, Guard, Property, Threat, WornShield};
use crate::physics::Hand;
use crate::resolution::{
    Blow, BlowSource, Change, Circumstances, Cover, EffectRule, GateVerdict, Outcome, Receipt, Sway,
    apply_attack,
};

/// A blow that has reached a body.
#[derive(Clone, Debug)]
pub(super) struct Delivery {
    pub by: FighterId,
    pub target: FighterId,
    pub means: Means,
    pub blow: Blow,
    /// Where it comes from, for flanks, range and knockback.
    pub from: Vec2,
    pub zone: BodyZone,
    /// The guard that it met on its way.
    pub through: Option<Hand>,
    pub place: Option<Vec3>,
    pub speed_m_s: Option<f32>,
    /// Which of its maker's attacks it is, and which pulse of that attack.
    pub number: u32,
    pub pulse: u32,
    /// An index into the fight's spells.
    pub spell: Option<usize>,
    /// A swing has these two.
    pub aftermath: Option<Aftermath>,
    pub stroke: Option<Stroke>,
}

#[derive(Clone, Debug)]
pub(super) struct Stroke {
    pub attack: Attack,
    pub line: Option<Guard>,
}

impl Delivery {
    fn beats(&self) -> &[Beaten] {
        self.stroke.as_ref().map_or(&[], |stroke| &stroke.attack.numbers.beats)
    }
}

impl Delivery {
    pub fn new(by: FighterId, target: FighterId, means: Means, blow: Blow, from: Vec2, number: u32) -> Self {
        Self {
            by,
            target,
            means,
            blow,
            from,
            zone: BodyZone::Torso,
            through: None,
            place: None,
            speed_m_s: None,
            number,
            pulse: 0,
            spell: None,
            aftermath: None,

            stroke: None,
        }
    }
}

impl Fight {
    pub(super) fn resolve_blows(&mut self) {
        if self.deliveries.is_empty() {
            return;
        }
        let deliveries = std::mem::take(&mut self.deliveries);
        let resolve = |delivery| {
            let (covered_by, cover) = self.cover_against(delivery).unzip();
            (Arc::new(self.resolve(delivery, cover)), covered_by.cloned())
        };
        let (receipts, covers): (Vec<Arc<Receipt>>, Vec<Option<Name>>) =
            deliveries.iter().map(resolve).unzip();
        for ((delivery, receipt), covered_by) in deliveries.iter().zip(&receipts).zip(&covers) {
            let Delivery { by, target, .. } = *delivery;
            if delivery.spell.is_some_and(|spell| !self.tell_spell(spell, target, receipt)) {
                continue;
            }
            self.report(delivery, receipt, covered_by.as_ref());
            let is_fighting = match receipt.outcome {
                Outcome::Denied(_) | Outcome::Helped => false,
                Outcome::Worked => by != target && receipt.blow.is_hostile(),
                _ => true,
            };
            if is_fighting {
                self.meet_in_combat(by, target);
            }
            if matches!(receipt.outcome, Outcome::Blocked(_) | Outcome::Worked)
                && receipt.health_change() < 0.0
            {
                self.note_harm(target, by, -receipt.health_change());
            }
            if receipt.wound().is_some() {
                self.note_harm(target, by, -receipt.health_change());
                self.fighters[target.0].struck_at = Some(self.tick);
                self.interrupt_absorption(target);
            }
            let away = self.travel_of(target, delivery.from);
            receipt.changes.target.iter().for_each(|change| self.commit(target, by, change, away));
            receipt.changes.attacker.iter().for_each(|change| self.commit(by, by, change, away));
        }
        self.follow_wounds(&deliveries, &receipts);
    }

    /// The way that a blow is going. One from right underfoot counts as coming from the front.
    pub(super) fn travel_of(&self, target: FighterId, from: Vec2) -> Vec2 {
        let body = self.body(target);
        let offset = body.position - from;
        if offset.length() > 0.05 { offset.normalize() } else { -body.facing }
    }

    /// What resolution needs to know of a blow that comes from this point.
    pub fn circumstances(&self, by: FighterId, target: FighterId, from: Vec2) -> Circumstances {
        let victim = self.fighter(target);
        Circumstances {
            attacker: by,
            verdict: self.verdict(by, target),
            angle_deg: degrees_between(
                self.travel_of(target, from).extend(0.0),
                self.body(target).facing.extend(0.0),
            ),
            distance_m: self.body(target).position.distance(from),
            is_dodging: victim.fencer.is_untouchable(&self.rules().melee),
            cover: None,
            is_armored: victim.fencer.has(&Property::Armor),
            is_planted: victim.fencer.is_planted(&self.rules().melee),
            is_guarding: victim.fencer.is_guarding(),
            has_shield: victim.fencer.shield.is_some(),
            is_ally: self.are_allies(by, target),
            is_fighting_attacker: victim.fought == Some(by),
        }
    }

    /// Windows meet what is aimed at one body, and no area.
    fn cover_against(&self, delivery: &Delivery) -> Option<(&Name, Cover)> {
        let Delivery { target, from, ref blow, ref stroke, .. } = *delivery;
        let fencer = &self.fighter(target).fencer;
        fencer.timeline()?;
        let is_meant = blow.is_hostile() || blow.effects.iter().any(EffectRule::is_gated);
        let threat = Threat {
            bearing_deg: self.bearing(target, from),
            line: stroke.as_ref().and_then(|stroke| stroke.line),
            is_missile: blow.source == BlowSource::Projectile,
            beats: delivery.beats(),
        };
        fencer.cover(threat).filter(|_| is_meant && blow.source.is_single_target())
    }

    fn resolve(&self, delivery: &Delivery, cover: Option<Cover>) -> Receipt {
        let Delivery { by, target, from, .. } = *delivery;
        let (attacker, victim, rules) = (self.fighter(by), self.fighter(target), self.rules());
        let mut circumstances = Circumstances { cover, ..self.circumstances(by, target, from) };
        circumstances.is_dodging &= !delivery.beats().contains(&Beaten::Untouchable);
        let is_a_blow = delivery.blow.source != BlowSource::Effect;
        if !is_a_blow && by == target {
            let verdict = GateVerdict::NotAsked;
            circumstances = Circumstances {
                verdict,
                is_dodging: false,
                is_armored: false,
                is_planted: false,
                ..circumstances
            };
        }
        let class = &attacker.kit.class;
        let mut blow = Blow {
            flank: delivery.blow.flank.times(class.flank),
            precision_flank_invert: delivery.blow.precision_flank_invert || class.precision_flank_invert,
            ..delivery.blow.clone()
        };
        let dice = Dice::new(self.seed)
            .indexed(by.0)
            .keyed(delivery.number.into())
            .indexed(target.0)
            .keyed(delivery.pulse.into());
        let apply = |blow| {
            apply_attack(blow, &attacker.combatant, &victim.combatant, &circumstances, dice, &rules.combat)
        };
        if is_a_blow {
            self.judge(&mut blow.effects, (by, Some(target)), None);
            if blow.effects.iter().any(|rule| rule.per.is_some()) {
                // They read the blow's own event, as it would be without them.
                let event = Self::happening_of(delivery, &apply(blow.clone()), None);
                self.judge(&mut blow.effects, (by, Some(target)), event.as_ref());
            }
        }
        apply(blow)
    }

    pub(super) fn meet_in_combat(&mut self, by: FighterId, to: FighterId) {
        self.fighters[by.0].fought = Some(to);
        self.fighters[to.0].fought = Some(by);
        if self.verdict(by, to) == GateVerdict::Allowed {
            let answerable = self.answerable_for(by);
            self.fighters[answerable.0].standing.committed_left = ticks(self.rules().pvp.unflag_s);
        }
    }

    pub(super) fn note_harm(&mut self, to: FighterId, by: FighterId, health: f32) {
        let is_last_counted = self.has_quirk(Quirk::LastHarmKills);
        let harm = &mut self.fighters[to.0].harm;
        if is_last_counted || harm.tick != self.tick || health > harm.health {
            *harm = Harm { by: Some(by), tick: self.tick, health };
        }
    }

    /// Makes one change to a fighter. `away` is the direction of any knockback.
    pub(super) fn commit(&mut self, to: FighterId, by: FighterId, change: &Change, away: Vec2) {
        match *change {
            Change::Meter(ref name, change) => return self.change_meter(to, name, change),
            Change::Revive(share) => return self.revive(to, share),
            _ if !self.fighter(to).is_standing() => return,
            _ => {}
        }
        self.fighters[to.0].combatant.apply(change, &self.setup.rules.combat);
        match *change {
            Change::Buff(buff) => self.note(Happening::Buff {
                by,
                to,
                buff: buff.kind,
                strength: buff.strength,
                ticks: buff.duration,
            }),
            Change::Knockback { impulse_n_s } => self.push(to, away * impulse_n_s),
            Change::Sway { sway, duration } => self.sway(to, Swayed { sway, by, left: duration }),
            Change::Transform { ref into, duration } => self.transform(to, into, duration),

            Change::Stun(ticks) if self.fighter(to).is_here() => self.stun(to, by, Cause::HitStun, ticks),
            Change::Use(ref name) => self.compel(to, name),
            _ => {}
        }
    }

    fn sway(&mut self, id: FighterId, swayed: Swayed) {
        self.end_sway(id);
        self.fighters[id.0].swayed = Some(swayed);
        if swayed.sway == Sway::Banished {
            self.leave(id, Presence::Banished);
        } else {
            self.abandon_action(id);
            self.fighters[id.0].target = None;
        }
    }

    pub(super) fn end_sway(&mut self, to: FighterId) {
        let Some(swayed) = self.fighters[to.0].swayed.take() else { return };
        self.fighters[to.0].target = None;
        if self.fighter(to).presence == Presence::Banished {
            self.enter(to, self.body(to).position);
        }
        self.note(Happening::SwayEnd { to, effect: swayed.sway });
    }

    pub(super) fn abandon_action(&mut self, id: FighterId) {
        self.break_off(id);
        if self.fighter(id).fencer.swing().is_some() {
            self.fighters[id.0].fencer.recover(Cause::Swing, 0);
        }
    }

    fn transform(&mut self, to: FighterId, into: &Name, duration: Tick) {
        let Some(kit) = self.setup.forms.get(into).cloned() else { return };
        self.end_form(to);
        self.abandon_action(to);
        let fighter = &mut self.fighters[to.0];
        fighter.form = Some(Form {
            name: into.clone(),
            left: duration,
            armament: std::mem::replace(&mut fighter.fencer.armament, kit.armament.clone()),
            shield: std::mem::replace(&mut fighter.fencer.shield, kit.shield.clone().map(WornShield::new)),
        });
        self.rekit(to, &kit);
        self.equip(to);
        self.note(Happening::Transform { to, into: Some(TemplateName(into.clone())) });
    }

    pub(super) fn end_form(&mut self, to: FighterId) {
        let Some(form) = self.fighters[to.0].form.take() else { return };
        self.abandon_action(to);
        let fencer = &mut self.fighters[to.0].fencer;
        (fencer.armament, fencer.shield) = (form.armament, form.shield);
        self.rekit(to, &Arc::clone(self.setup.entrants[to.0].kit_after(self.fighter(to).phases_entered)));
        self.equip(to);
        self.note(Happening::Transform { to, into: None });
    }
}
