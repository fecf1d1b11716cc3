//! The one pipeline: gate, dodge, window, to-hit, precision, damage, kind, effects, poise.

use super::damage::{Damage, KindEffect};
use super::effect_stage::EffectStage;
use super::poise::{PoiseResult, Shock};
use super::precision::Precision;
use super::receipt::{Changes, EffectLine};
use super::rolls::ToHit;
use super::{
    Blow, BlowSource, BuffKind, Change, CombatTuning, Combatant, EffectRule, GateVerdict, Outcome, Receipt,
    Wound,
};
use crate::basics::FighterId;
use crate::basics::dice::Dice;

/// What a window does to a blow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    Deflect,
    Block { share: f32 },
}

/// What geometry and the fight have to say about a blow. All but `attacker` describe the target.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent fact about the target")]
pub struct Circumstances {
    pub attacker: FighterId,
    pub verdict: GateVerdict,
    /// Degrees from directly behind.
    pub angle_deg: f32,
    pub distance_m: f32,
    pub is_dodging: bool,

    pub cover: Option<Cover>,
    /// In a part of an attack that no blow interrupts.
    pub is_armored: bool,
    /// Where nothing moves it.
    pub is_planted: bool,
    pub is_guarding: bool,
    pub has_shield: bool,
    pub is_ally: bool,
    pub is_fighting_attacker: bool,
}

/// Resolves one blow on one target. Every stage sees both fighters as they were before it.
pub fn apply_attack(
    blow: Blow,
    attacker: &Combatant,
    target: &Combatant,
    circumstances: &Circumstances,
    dice: Dice,
    tuning: &CombatTuning,
) -> Receipt {
    let mut pipeline = Pipeline {
        blow: &blow,
        attacker,
        target,
        circumstances,
        dice,
        tuning,
        to_hit: None,
        effects: Vec::new(),
        changes: Changes::default(),
    };
    let outcome = pipeline.run();
    let Pipeline { to_hit, effects, changes, .. } = pipeline;
    Receipt {
        blow,
        angle_deg: circumstances.angle_deg,
        verdict: circumstances.verdict,
        to_hit,
        outcome,
        effects,
        changes,
    }
}

struct Pipeline<'a> {
    blow: &'a Blow,
    attacker: &'a Combatant,
    target: &'a Combatant,
    circumstances: &'a Circumstances,
    dice: Dice,
    tuning: &'a CombatTuning,
    to_hit: Option<ToHit>,
    effects: Vec<EffectLine>,
    changes: Changes,
}

impl Pipeline<'_> {
    fn run(&mut self) -> Outcome {
        let Self { blow, attacker, target, circumstances, dice, tuning, .. } = *self;
        let is_hostile = blow.is_hostile();
        if let GateVerdict::Denied(denial) = circumstances.verdict
            && (is_hostile || blow.effects.iter().any(EffectRule::is_gated))
        {
            return Outcome::Denied(denial);
        }
        if !is_hostile && blow.source != BlowSource::Effect && circumstances.cover.is_none() {
            self.run_effects(0.0, |_| true);
            return Outcome::Helped;
        }
        if circumstances.is_dodging && is_hostile {
            return self.avoided(Outcome::Dodged);
        }
        if blow.source == BlowSource::Effect {
            let poise = self.run_effects(0.0, |_| true);
            self.changes
                .target
                .extend(Shock::new(poise, target, tuning).change().filter(|_| !circumstances.is_armored));
            return Outcome::Worked;
        }
        match circumstances.cover {
            Some(Cover::Deflect) => return Outcome::Deflected,
            Some(Cover::Block { share }) => {
                let damage = Damage::new(&blow.clone().scaled("block", share), 0.0, attacker, target, tuning);
                self.changes.target.push(Change::Health(-damage.dealt()));
                self.changes
                    .target
                    .extend((damage.absorbed > 0.0).then_some(Change::DrainShield(damage.absorbed)));
                return Outcome::Blocked(damage);
            }
            None => {}
        }
        self.to_hit = blow
            .source
            .is_single_target()
            .then(|| ToHit::new(blow, attacker, target, circumstances.has_shield, dice, tuning));
        if self.to_hit.is_some_and(|to_hit| !to_hit.roll.passed()) {
            return self.avoided(Outcome::Missed);
        }
        let precision = Precision::new(blow, circumstances.angle_deg, attacker, target, dice, tuning);
        let damage = Damage::new(blow, precision.value, attacker, target, tuning);
        let kind = KindEffect::new(blow.kind, &damage, target, tuning);
        let crushing_poise = self.deal(&damage, kind);
        let effect_poise = self.run_effects(damage.dealt(), |_| true);
        let shock = Shock::new(blow.poise + crushing_poise + effect_poise, target, tuning);
        let shock = if circumstances.is_armored {
            Shock { damage: 0.0, landing: PoiseResult::Armored, ..shock }
        } else {
            shock
        };
        self.changes.target.extend(shock.change());
        Outcome::Hit(Wound { precision, damage, kind, shock })
    }

    /// A dodge or a miss stops everything but help for an ally.
    fn avoided(&mut self, outcome: Outcome) -> Outcome {
        let is_ally = self.circumstances.is_ally;
        self.run_effects(0.0, |rule| is_ally && rule.does.is_help());
        outcome
    }

    /// Books the damage and its kind's effect, and returns the poise damage that adds.
    fn deal(&mut self, damage: &Damage, kind: KindEffect) -> f32 {
        if self.attacker.buffs.has(BuffKind::ImminentCritical) {
            self.changes.attacker.push(Change::SpendBuff(BuffKind::ImminentCritical));
        }
        let changes = &mut self.changes.target;
        changes.push(Change::Health(-damage.dealt()));
        changes.extend((damage.absorbed > 0.0).then_some(Change::DrainShield(damage.absorbed)));
        match kind {
            KindEffect::Drained { energy, shortfall } => {
                changes.extend([Change::Energy(-energy), Change::Health(-shortfall)]);
            }
            KindEffect::Crushed { poise } => return poise,
            KindEffect::Pierced { .. } | KindEffect::None => {}
        }
        0.0
    }

    /// Runs the chosen effects, and returns the poise damage they add.
    fn run_effects(&mut self, dealt: f32, is_chosen: impl Fn(&EffectRule) -> bool) -> f32 {
        let Self { blow, attacker, target, circumstances, dice, tuning, .. } = *self;
        let (energy, combo) = (attacker.energy, attacker.combo);
        let changes = &mut self.changes;
        let mut stage = EffectStage {
            attacker,
            target,
            circumstances,
            tuning,
            changes,
            dealt,
            poise: 0.0,
            energy,
            combo,
        };
        let chosen = blow.effects.iter().enumerate().filter(|(_, rule)| is_chosen(rule));
        self.effects.extend(chosen.map(|(index, rule)| stage.run(rule, dice.indexed(index))));
        stage.poise
    }
}
