//! Sends a window's or a trigger's effects down the one pipeline, and does those that need the whole fight.

use std::sync::Arc;

use super::blows::Delivery;
use super::{Fight, Fighter, Happening, Means, Presence};
use crate::basics::FighterId;
use crate::basics::units::narrow;
use crate::resolution::{Blow, BlowSource, DamageKind, Effect, EffectRule, Occasion, Party, Stat};

/// Keeps every product of `per` finite.
const MOST_TIMES: f64 = 1e6;

impl Fight {
    pub(super) fn fire_windows(&mut self) {
        for id in self.setup.ids() {
            if let Some((name, effects)) = self.fighters[id.0].fencer.take_effects() {
                self.send_effects(id, &Means::Effect(name), effects, None);
            }
        }
    }

    /// The event's other fighter, or else the target.
    pub(super) fn other_party(&self, own: FighterId, event: Option<&Happening>) -> Option<FighterId> {
        let parties = ["by", "to"].into_iter().filter_map(|field| event?.fighter_in(field));
        parties.into_iter().find(|&id| id != own).or_else(|| self.mark_of(own))
    }

    /// Settles each effect's `when` and `per`.
    pub(super) fn judge(
        &self,
        effects: &mut [EffectRule],
        (own, other): (FighterId, Option<FighterId>),
        event: Option<&Happening>,
    ) {
        for rule in effects {
            let holds = |text: &String| {
                self.setup.condition(text).is_some_and(|when| self.meets_against(when, own, other))
            };
            rule.occasion = match &rule.per {
                _ if !rule.when.as_ref().is_none_or(holds) => Occasion::Barred,
                None => Occasion::AsWritten,
                Some(field) => {
                    let found =
                        event.and_then(|event| event.value_of(field.folded(), &self.setup)?.as_number());
                    Occasion::Times(narrow(found.unwrap_or(0.0).clamp(-MOST_TIMES, MOST_TIMES)))
                }
            };
        }
    }

    /// They wait to be resolved with any blows. Unless they say otherwise, they go to their owner.
    pub(super) fn send_effects(
        &mut self,
        by: FighterId,
        means: &Means,
        mut effects: Vec<EffectRule>,
        event: Option<&Happening>,
    ) {
        let other = self.other_party(by, event);
        self.judge(&mut effects, (by, other), event);
        let (others, own): (Vec<_>, _) = effects.into_iter().partition(|rule| rule.to == Some(Party::Other));
        let revives = others.iter().any(|rule| matches!(rule.does, Effect::Revive(_)));
        let other = other.filter(|&other| self.fighter(other).is_here() || revives);
        for (target, effects) in [(Some(by), own), (other, others)] {
            let is_due = effects.iter().any(|rule| rule.occasion != Occasion::Barred);
            let Some(target) = target.filter(|_| is_due) else { continue };
            let effects = effects.into_iter().map(|rule| EffectRule { to: None, ..rule }).collect();
            let blow = Blow { effects, ..Blow::new(BlowSource::Effect, DamageKind::default(), 0.0, 0.0) };
            // Its tick and its place in the queue give it dice of its own.
            let pulse = u32::try_from(self.deliveries.len() + 1).unwrap_or(0);
            let delivery = Delivery::new(by, target, means.clone(), blow, self.body(by).position, !self.tick);
            self.deliveries.push(Delivery { pulse, ..delivery });
        }
    }

    /// It rises where it fell, and keeps its meters, its cooldowns and its phase.
    pub(super) fn revive(&mut self, id: FighterId, share: f32) {
        if !matches!(self.fighter(id).presence, Presence::Dead { .. }) {
            return;
        }
        let (fallen, body) = (self.fighter(id).clone(), *self.body(id));
        let mut risen = self.reborn(id);
        risen.combatant.health = share.clamp(1e-3, 1.0) * risen.combatant.stats[Stat::Health];
        self.fighters[id.0] =
            Fighter { meters: fallen.meters, triggers: fallen.triggers, caster: fallen.caster, ..risen };
        self.rekit(id, &Arc::clone(&self.fighter(id).kit));
        self.enter_facing(id, body.position, Some(body.facing));
        self.note(Happening::Respawn { by: id });
    }
}
