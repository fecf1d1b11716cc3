//! The effects stage: for each rule its requirements, then its modifications, then the effect.

use super::effect::{EffectRequirement, Grant, MOST_SECONDS, Occasion, Party};
use super::receipt::{Changes, EffectLine, EffectResult};
use super::rolls::{Roll, SavingThrow};
use super::{Buff, Change, Circumstances, CombatTuning, Combatant, Effect, EffectRule, Stat};
use crate::basics::dice::Dice;
use crate::basics::units::{Real, ticks};

/// Far more than can be written. Only `per` could reach it.
const MOST_KNOCKBACK: f32 = 1000.0;

pub(super) struct EffectStage<'a> {
    pub attacker: &'a Combatant,
    pub target: &'a Combatant,
    pub circumstances: &'a Circumstances,
    pub tuning: &'a CombatTuning,
    pub changes: &'a mut Changes,
    /// The damage dealt, which several effects take a fraction of.
    pub dealt: f32,
    /// Poise damage for the next stage.
    pub poise: f32,
    /// What the attacker has left to pay costs with.
    pub energy: f32,
    pub combo: u32,
}

impl EffectStage<'_> {
    pub fn run(&mut self, rule: &EffectRule, dice: Dice) -> EffectLine {
        let strength: f32 =
            rule.modified_by.iter().map(|change| change.strength(self.circumstances.distance_m)).product();
        // A negative factor would turn help into harm that no gate has seen.
        let times = match (rule.occasion, &rule.does) {
            (Occasion::Times(times), Effect::Meter(..)) => times,
            (Occasion::Times(times), _) => times.max(0.0),
            _ => 1.0,
        };
        let result = if rule.occasion == Occasion::Barred {
            EffectResult::Barred
        } else if let Some(&unmet) = rule.requires.iter().find(|&&requirement| !self.meets(requirement)) {
            EffectResult::Unmet(unmet)
        } else {
            rule.requires.iter().for_each(|&requirement| self.pay(requirement));
            self.apply(&rule.does, rule.to == Some(Party::Own), strength * times, dice)
        };
        EffectLine { effect: rule.does.clone(), strength, result }
    }

    fn meets(&self, requirement: EffectRequirement) -> bool {
        match requirement {
            EffectRequirement::AnyDamage => self.dealt > 0.0,
            EffectRequirement::Energy(cost) => self.energy >= cost,
            EffectRequirement::Combo(cost) => self.combo >= cost,
            EffectRequirement::TargetHasBuff(kind) => self.target.buffs.has(kind),
            EffectRequirement::TargetPoised => self.target.poise.is_staggered(),
            EffectRequirement::BehindTarget => self.circumstances.angle_deg < self.tuning.full_flank_angle,
            EffectRequirement::TargetGuarding => self.circumstances.is_guarding,
            EffectRequirement::TargetHealthBelow(share) => {
                self.target.health < share * self.target.stats[Stat::Health]
            }
        }
    }

    fn pay(&mut self, requirement: EffectRequirement) {
        match requirement {
            EffectRequirement::Energy(cost) => {
                self.energy -= cost;
                self.changes.attacker.push(Change::Energy(-cost));
            }
            EffectRequirement::Combo(cost) => {
                self.combo = self.combo.saturating_sub(cost);
                self.changes.attacker.push(Change::SpendCombo(cost));
            }
            _ => {}
        }
    }

    fn apply(&mut self, effect: &Effect, is_own: bool, strength: f32, dice: Dice) -> EffectResult {
        if !is_own {
            return self.apply_to_target(effect, strength, dice);
        }
        let circumstances = Circumstances { is_planted: false, is_armored: false, ..*self.circumstances };
        let mut changes = Changes::default();
        let mut own = EffectStage {
            target: self.attacker,
            circumstances: &circumstances,
            changes: &mut changes,
            poise: 0.0,
            ..*self
        };
        let result = own.apply_to_target(effect, strength, dice);
        let jolt = self.attacker.jolt(own.poise, self.tuning);
        self.changes.attacker.extend(changes.attacker.into_iter().chain(changes.target).chain(jolt));
        result
    }

    fn apply_to_target(&mut self, effect: &Effect, strength: f32, dice: Dice) -> EffectResult {
        let Changes { attacker, target } = &mut *self.changes;
        let give = |changes: &mut Vec<Change>, change: fn(f32) -> Change, amount: f32| {
            changes.push(change(amount * strength));
            EffectResult::Applied(amount * strength)
        };
        let hurt: fn(f32) -> Change = |amount| Change::Health(-amount);
        match *effect {
            Effect::Heal(amount) => give(target, Change::Health, amount),
            Effect::Energy(amount) => give(target, Change::Energy, amount),
            Effect::EnergyReward(amount) => give(attacker, Change::Energy, amount),
            Effect::Lifesteal(share) => give(attacker, Change::Health, share * self.dealt),
            Effect::AdditionalDamage(share) => give(target, hurt, share * self.dealt),
            Effect::DebuffsVulnerable(share) => {
                give(target, hurt, share * self.dealt * self.target.buffs.debuff_count().real())
            }
            Effect::Knockback(_) if self.circumstances.is_planted => EffectResult::Withstood,
            Effect::Stun(_) if self.circumstances.is_armored => EffectResult::Withstood,
            Effect::Knockback(points) => {
                let points = (points * strength).clamp(-MOST_KNOCKBACK, MOST_KNOCKBACK);
                target.push(Change::Knockback { impulse_n_s: points * self.tuning.knockback_n_s });
                EffectResult::Applied(points)
            }
            Effect::Meter(ref name, change) => {
                target.push(Change::Meter(name.clone(), change * strength));
                EffectResult::Applied(change * strength)
            }
            Effect::Stun(seconds) => {
                give(target, |seconds| Change::Stun(ticks(seconds.min(MOST_SECONDS))), seconds)
            }
            Effect::Revive(share) => give(target, Change::Revive, share),
            Effect::Kill => {
                target.extend([hurt((self.target.health - self.dealt).max(0.0)), Change::Slay]);
                EffectResult::Done
            }
            Effect::Use(ref name) => {
                target.push(Change::Use(name.clone()));
                EffectResult::Done
            }
            Effect::Combo(count) => {
                attacker.push(Change::GainCombo(count));
                EffectResult::Applied(count.real())
            }
            Effect::Poise(amount) => {
                self.poise += amount * strength;
                EffectResult::Applied(amount * strength)
            }
            Effect::Transform { ref into, duration_s } => {
                target.push(Change::Transform { into: into.clone(), duration: ticks(duration_s * strength) });
                EffectResult::Applied(duration_s * strength)
            }
            Effect::Buff(grant) | Effect::SelfBuff(grant) => {
                let Grant { kind, damage_fraction, duration_s, chance, .. } = grant;
                let amount = (grant.strength + damage_fraction * self.dealt) * strength;
                let buff = Buff::new(kind, amount, ticks(duration_s), self.circumstances.attacker);
                let roll = Roll::new(chance, dice, "buff");
                let changes = if matches!(effect, Effect::Buff(_)) { target } else { attacker };
                changes.extend(roll.passed().then_some(Change::Buff(buff)));
                EffectResult::Rolled { roll, amount }
            }
            Effect::RefreshBuff { kind, chance } => {
                let roll = Roll::new(chance, dice, "refresh");
                target.extend(roll.passed().then_some(Change::RefreshBuff(kind)));
                EffectResult::Rolled { roll, amount: self.target.buffs.strength(kind) }
            }
            Effect::Charm { duration_s }
            | Effect::Dominate { duration_s }
            | Effect::Banish { duration_s } => {
                let throw = SavingThrow {
                    accuracy: self.attacker.stats[Stat::MagicAccuracy],
                    evasion: self.target.stats[Stat::MagicEvasion],
                    resistance: self.target.stats[Stat::MagicResistance],
                    is_fighting: self.circumstances.is_fighting_attacker,
                };
                let roll = Roll::new(throw.chance(self.tuning), dice, "save");
                let landed = effect.sway().filter(|_| roll.passed());
                target
                    .extend(landed.map(|sway| Change::Sway { sway, duration: ticks(duration_s * strength) }));
                EffectResult::Thrown { throw, roll }
            }
        }
    }
}
