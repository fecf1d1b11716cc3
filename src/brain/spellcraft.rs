//! Using abilities. It judges each from its data, so one that a user adds needs no code.

use glam::Vec2;

use super::mind::Thought;
use super::offence::FRIEND_CLEARANCE_M;
use crate::ability::{Ability, Reaches, Shape};
use crate::basics::FighterId;
use crate::fight::Intent;
use crate::melee::Footwork;
use crate::resolution::Effect;

/// A friend with less than this share of its health is worth healing.
const HURT: f32 = 0.65;

impl Thought<'_> {
    /// One of the abilities that it can afford now and that `suits`, at random.
    fn pick_ability(&mut self, suits: impl Fn(&Self, &Ability) -> bool) -> Option<Intent> {
        let me = self.me;
        let usable = me.kit.abilities.iter().filter(|known| {
            me.caster.cooldown_left(&known.name) == 0 && me.combatant.energy >= known.ability.energy
        });
        let suitable: Vec<_> =
            usable.filter(|known| suits(self, &known.ability)).map(|known| (&known.name, 1.0)).collect();
        self.pick(suitable.into_iter()).map(|name| Intent::Use { ability: name.clone(), at: None })
    }

    pub(super) fn cast(&mut self, target: FighterId) -> bool {
        if self.me.kit.abilities.is_empty()
            || self.mind.plan.is_some()
            || !self.happens(self.brain.spellcraft)
        {
            return false;
        }
        let suits = |thought: &Self, ability: &Ability| match ability.shape {
            Shape::Melee => false,
            _ if ability.is_hostile() => thought.would_harm(ability, target),
            _ => thought.would_help(ability, target),
        };
        let Some(mut intent) = self.pick_ability(suits) else { return false };
        if let Intent::Use { ability, at } = &mut intent
            && self.me.kit.ability(ability).is_some_and(|known| !known.ability.is_hostile())
        {
            // Rounded, so that a recording spells it briefly.
            *at = Some((self.position * 10.0).round() / 10.0);
        }
        self.mind.attacked_at = self.now;
        self.step(Footwork::Stop);
        self.order(intent);
        true
    }

    /// A melee ability to use in place of a plain strike.
    pub(super) fn technique(&mut self) -> Option<Intent> {
        let wants_one = !self.me.kit.abilities.is_empty() && self.chance(0.5 * self.brain.spellcraft);
        wants_one.then(|| self.pick_ability(|_, ability| ability.shape == Shape::Melee)).flatten()
    }

    fn would_harm(&self, ability: &Ability, target: FighterId) -> bool {
        let (place, shape) = (self.view.place(target), ability.shape);
        let is_in_range = self.distance(target) <= 0.9 * (shape.range_m() + shape.radius_m())
            && self.fight.setup().grid.in_sight(self.position, place);
        let centre = self.position.move_towards(place, shape.range_m());
        let spread_m = if let Shape::Shockwave(wave) = shape { wave.range_m } else { shape.radius_m() };
        let centre = if matches!(shape, Shape::Shockwave(_)) { self.position } else { centre };
        is_in_range
            && (ability.reaches != Reaches::Anyone
                || (self.is_free_of_friends(self.position, place) && !self.has_friend_near(centre, spread_m)))
    }

    fn has_friend_near(&self, centre: Vec2, reach_m: f32) -> bool {
        let mut others = self.fight.near(self.id, self.position.distance(centre) + reach_m + 1.0);
        others.any(|other| {
            self.fight.are_allies(self.id, other)
                && self.view.place(other).distance(centre) < reach_m + FRIEND_CLEARANCE_M
        })
    }

    fn would_help(&self, ability: &Ability, target: FighterId) -> bool {
        if !ability.effects.iter().any(|rule| matches!(rule.does, Effect::Heal(_))) {
            return self.distance(target) < 4.0;
        }
        let reach_m = if ability.reaches == Reaches::Caster { 0.0 } else { ability.shape.radius_m() };
        let mut friends = self
            .fight
            .near(self.id, reach_m)
            .filter(|&other| self.fight.are_allies(self.id, other))
            .chain([self.id]);
        friends.any(|friend| self.view.of(friend).health_share < HURT)
    }
}
