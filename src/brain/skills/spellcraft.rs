//! Using abilities. It judges each from its data, so one that a user adds needs no code.

use glam::Vec2;

use crate::ability::{Ability, AbilityShape, Reaches};
use crate::basics::FighterId;
use crate::brain::Intention;
use crate::brain::mind::Thought;
use crate::fight::Intent;
use crate::melee::Footwork;
use crate::resolution::Effect;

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
            AbilityShape::Melee => false,
            _ if ability.is_for_foes() => thought.would_harm(ability, target),
            _ => thought.would_help(ability, target),
        };
        let Some(mut intent) = self.pick_ability(suits) else { return false };
        if let Intent::Use { ability, at } = &mut intent
            && self.me.kit.ability(ability).is_some_and(|known| !known.ability.is_for_foes())
        {
            // Rounded, so that a recording spells it briefly.
            *at = Some((self.position * 10.0).round() / 10.0);
        }
        (self.mind.attacked_at, self.mind.intention) = (self.now, Intention::Casting);
        self.step(Footwork::Stop);
        self.order(intent);
        true
    }

    /// A melee ability to use in place of a plain strike.
    pub(super) fn technique(&mut self) -> Option<Intent> {
        let wants_one = !self.me.kit.abilities.is_empty()
            && self.chance(self.tactics.casting.technique_share * self.brain.spellcraft);
        wants_one.then(|| self.pick_ability(|_, ability| ability.shape == AbilityShape::Melee)).flatten()
    }

    fn would_harm(&self, ability: &Ability, target: FighterId) -> bool {
        let (place, shape) = (self.sees.place(target), ability.shape);
        let is_in_range = self.sees.distance(target)
            <= self.tactics.casting.range_share * (shape.range_m() + shape.radius_m())
            && self.sees.grid().in_sight(self.position, place);
        let centre = self.position.move_towards(place, shape.range_m());
        let spread_m =
            if let AbilityShape::Shockwave(wave) = shape { wave.range_m } else { shape.radius_m() };
        let centre = if matches!(shape, AbilityShape::Shockwave(_)) { self.position } else { centre };
        is_in_range
            && (ability.reaches != Reaches::Anyone
                || (self.is_free_of_friends(self.position, place) && !self.has_friend_near(centre, spread_m)))
    }

    fn has_friend_near(&self, centre: Vec2, reach_m: f32) -> bool {
        let reach_m = reach_m + self.tactics.offence.friend_clearance_m;
        let mut friends = self.sees.friends_within(self.position.distance(centre) + reach_m);
        friends.any(|friend| self.sees.place(friend).distance(centre) < reach_m)
    }

    fn would_help(&self, ability: &Ability, target: FighterId) -> bool {
        let tactics = &self.tactics.casting;
        let effects = || ability.effects.iter().map(|rule| &rule.does);
        let transforms = effects().any(|effect| matches!(effect, Effect::Transform { .. }));
        let healing: f32 =
            effects().map(|effect| if let Effect::Heal(amount) = effect { *amount } else { 0.0 }).sum();
        // What costs more health than it gives is a boon with a price, which must not be its life.
        let price = ability.damage - healing;
        if transforms || price >= 0.0 {
            return price < self.me.combatant.health
                && self.sees.distance(target) < tactics.prepare_within_m
                && !(transforms && self.me.form.is_some());
        }
        let reach_m = if ability.reaches == Reaches::Caster { 0.0 } else { ability.shape.radius_m() };
        let mut friends = self.sees.friends_within(reach_m).chain([self.sees.id]);
        friends.any(|friend| self.sees.seen(friend).health_share < tactics.heal_below)
    }
}
