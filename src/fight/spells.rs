//! Casts abilities, and delivers what their spells reach.

use std::sync::Arc;

use glam::Vec2;

use super::blows::Delivery;
use super::wire::{AbilityName, Verb};
use super::{Fight, Happening, Means};
use crate::ability::{AbilityShape, Cast, Spell, SpellImpact, Surroundings};
use crate::arena::Grid;
use crate::basics::math::distance_to_segment;
use crate::basics::quirks::Quirk;
use crate::basics::units::ticks;
use crate::basics::{FighterId, Name};
use crate::melee::{Action, Button, Cause, Refusal, Request};
use crate::physics::World;
use crate::resolution::{BlowSource, GateVerdict, Outcome, Receipt};

impl Surroundings for Fight {
    fn world(&self) -> &World {
        &self.world
    }

    fn grid(&self) -> &Grid {
        &self.setup.grid
    }

    fn hit_radius_m(&self, id: FighterId) -> f32 {
        self.rules().physics.body.hit_radius_m * self.body(id).size
    }

    fn are_allies(&self, first: FighterId, second: FighterId) -> bool {
        Fight::are_allies(self, first, second)
    }

    fn is_enemy(&self, by: FighterId, other: FighterId) -> bool {
        Fight::is_enemy(self, by, other)
    }

    fn may_touch(&self, by: FighterId, target: FighterId) -> bool {
        !matches!(self.verdict(by, target), GateVerdict::Denied(_))
            && !self.fighter(target).fencer.is_out_of_touch(&self.rules().melee)
    }

    fn shields_stop_point_blank(&self) -> bool {
        !self.has_quirk(Quirk::PointBlankPassesShields)
    }

    fn is_casting_beam(&self, by: FighterId) -> bool {
        self.fighter(by).fencer.is_casting() && self.fighter(by).caster.cast.is_none()
    }
}

impl Fight {
    pub(super) fn use_ability(
        &mut self,
        by: FighterId,
        name: &Name,
        at: Option<Vec2>,
    ) -> Result<(), Refusal> {
        let (fighter, situation) = (self.fighter(by), self.situation(by));
        let known = fighter.kit.ability(name).ok_or(Refusal::NoSuchAbility)?;
        let (name, ability) = (known.name.clone(), Arc::clone(&known.ability));
        fighter.fencer.check_free(&situation)?;
        if fighter.caster.cooldown_left(&name) > 0 {
            return Err(Refusal::Cooldown);
        }
        if fighter.combatant.energy < ability.energy {
            return Err(Refusal::NoEnergy);
        }
        let duration = ticks(ability.cast_s / situation.haste);
        if ability.shape == AbilityShape::Melee {
            let request = Request::Button(Button::Strike);
            self.strike(by, &request, self.call(by, &request, fighter.fencer.footwork), Some(name.clone()))?;
            if !self.has_quirk(Quirk::TechniquesSkipCastTime)
                && let Action::Swing(swing) = &mut self.fighters[by.0].fencer.action
            {
                swing.delay_by(duration);
            }
        } else {
            let cast = Cast { name: name.clone(), ability: Arc::clone(&ability), at, elapsed: 0, duration };
            if ability.is_hostile() {
                self.check_willing_to_cast(by, &cast)?;
                self.count_attack(by);
            }
            self.fighters[by.0].caster.cast = Some(cast);
            self.fighters[by.0].fencer.action = Action::Cast;
        }
        self.spend_energy(by, ability.energy);
        self.fighters[by.0].caster.start_cooldown(&name, ability.cooldown_s);
        self.note(Happening::Cast { by, ability: AbilityName(name), source: ability.shape.source() });
        Ok(())
    }

    /// Looses an ability with no cast. Only a beam or a strike needs the fighter, and takes it from what it was doing.
    pub(super) fn loose(&mut self, by: FighterId, name: &Name) {
        /// Abilities that loose each other would otherwise multiply without end.
        const MOST_SPELLS: usize = 1024;
        let known = self.rules().abilities.get(name).filter(|_| self.spells.len() < MOST_SPELLS);
        let Some(ability) = known.cloned() else { return };
        self.note(Happening::Cast { by, ability: AbilityName(name.clone()), source: ability.shape.source() });
        match ability.shape {
            AbilityShape::Melee => {
                let attack = self.attack_for(by, Button::Strike, self.fighter(by).fencer.footwork);
                return attack.into_iter().for_each(|attack| self.launch(by, attack, Some(name.clone())));
            }
            AbilityShape::Beam(_) => {
                self.clear_the_way(by);
                self.fighters[by.0].fencer.recover(Cause::Cast, 0);
                self.fighters[by.0].fencer.action = Action::Cast;
            }
            _ => {}
        }
        if ability.is_hostile() {
            self.count_attack(by);
        }
        self.put_at_large(by, Cast { name: name.clone(), ability, at: None, elapsed: 0, duration: 0 });
    }

    fn put_at_large(&mut self, by: FighterId, cast: Cast) {
        let aim = self.aim_of(by, &cast);
        self.spells.push(Spell::new(cast.name, cast.ability, by, self.fighter(by).attacks, aim, self));
    }

    /// Fails if someone that the caster spares stands in the cast's way.
    fn check_willing_to_cast(&self, by: FighterId, cast: &Cast) -> Result<(), Refusal> {
        let (from, shape) = (self.body(by).position, cast.ability.shape);
        let to = from.move_towards(self.aim_of(by, cast), shape.range_m());
        let width_m = shape.radius_m() + 2.0 * self.hit_radius_m(by);
        let is_in_the_way = |other| distance_to_segment(from, to, self.body(other).position) <= width_m;
        let mut near = self.near(by, shape.range_m() + width_m);
        if near.any(|other| self.spares(by, other) && is_in_the_way(other)) {
            Err(Refusal::Charmed)
        } else {
            Ok(())
        }
    }

    /// Where a cast would be aimed if it ended now.
    pub fn aim_of(&self, by: FighterId, cast: &Cast) -> Vec2 {
        let body = self.body(by);
        let at_mark = self.mark_of(by).map(|mark| self.body(mark).position);
        cast.at.or(at_mark).unwrap_or(body.position + body.facing * cast.ability.shape.range_m())
    }

    pub(super) fn advance_cast(&mut self, by: FighterId) {
        if let Some(cast) = self.fighters[by.0].caster.advance() {
            self.put_at_large(by, cast);
        }
        if self.is_casting_beam(by) && self.beam_of(by).is_none() {
            self.fighters[by.0].fencer.recover(Cause::Cast, 0);
        }
    }

    fn beam_of(&self, by: FighterId) -> Option<&Spell> {
        self.spells.iter().find(|spell| {
            spell.by == by && spell.spent_at.is_none() && matches!(spell.ability.shape, AbilityShape::Beam(_))
        })
    }

    /// Turns a caster toward the point that it was told to aim at, and holds its beam on it.
    pub(super) fn steer_casters(&mut self) {
        for id in self.setup.ids() {
            let fighter = self.fighter(id);
            if !fighter.fencer.is_casting() {
                continue;
            }
            let body = self.body(id);
            let facing = match &fighter.caster.cast {
                Some(cast) => cast.at.and_then(|at| (at - body.position).try_normalize()),
                None => self.beam_of(id).map(|beam| beam.direction),
            };
            if let Some(facing) = facing {
                self.world.body_mut(id.0).legs.facing = facing;
            }
        }
    }

    pub(super) fn interrupt_cast(&mut self, by: FighterId) {
        let fighter = &mut self.fighters[by.0];
        if fighter.fencer.is_casting() {
            fighter.caster.cast = None;
            fighter.fencer.recover(Cause::Cast, 0);
            self.note(Happening::Interrupted { by, action: Verb("use") });
        }
    }

    pub(super) fn advance_spells(&mut self) {
        let mut spells = std::mem::take(&mut self.spells);
        spells.retain(|spell| !spell.is_over());
        for (index, spell) in spells.iter_mut().enumerate() {
            for arrival in spell.advance(self) {
                let means = Means::Ability(spell.name.clone());
                match arrival {
                    SpellImpact::Body { target, from } => {
                        let delivery =
                            Delivery::new(spell.by, target, means, spell.ability.blow(), from, spell.number);
                        let pulse =
                            if spell.ability.shape.source().is_single_target() { 0 } else { spell.age };
                        self.deliveries.push(Delivery { pulse, spell: Some(index), ..delivery });
                    }
                    SpellImpact::Shield { bearer } => self.catch_on_shield(spell, bearer),
                }
            }
        }
        self.spells = spells;
    }

    fn catch_on_shield(&mut self, spell: &Spell, to: FighterId) {
        let (AbilityShape::Projectile(missile), Some(shield)) =
            (spell.ability.shape, &mut self.fighters[to.0].fencer.shield)
        else {
            return;
        };
        let (stuck, mass_kg) = (shield.catch(missile.mass_kg), shield.mass_kg());
        self.equip(to);
        self.push(to, spell.direction * missile.mass_kg * missile.speed_m_s);
        let attack = Means::Ability(spell.name.clone());
        self.note_at(
            spell.point.extend(1.3),
            Happening::Shielded { by: spell.by, to, attack, stuck, mass_kg },
        );
    }

    /// Tells a spell what came of reaching someone. Returns false for a denial already reported.
    pub(super) fn tell_spell(&mut self, index: usize, target: FighterId, receipt: &Receipt) -> bool {
        let spell = &mut self.spells[index];
        if receipt.blow.source == BlowSource::Projectile
            && !matches!(receipt.outcome, Outcome::Missed | Outcome::Dodged)
        {
            spell.spend();
        }
        if let Outcome::Denied(_) = receipt.outcome {
            if spell.denied.contains(&target) {
                return false;
            }
            spell.denied.push(target);
        }
        true
    }
}
