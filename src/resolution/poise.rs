//! The poise bar and its five states.
//!
//! A blow that leaves the bar at or below a threshold breaks it: the fighter is staggered and the
//! bar refills. While staggered, poise damage comes off health instead; for a moment afterwards
//! it is ignored.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr, VariantNames};

use super::{CombatTuning, Combatant, PoiseTuning, Stat};
use crate::basics::units::{TICK_S, Tick, ticks};

#[derive(
    Clone, Copy, Debug, Default, EnumIter, IntoStaticStr, VariantNames, PartialEq, Eq, PartialOrd, Ord,
)]
#[strum(serialize_all = "snake_case")]
pub enum PoiseState {
    #[default]
    Normal,
    Interrupted,
    Stunned,
    Dazed,
    KnockedDown,
}

impl PoiseState {
    /// The poise at or below which a bar of `most` breaks into this state.
    pub fn threshold(self, most: f32, tuning: &PoiseTuning) -> Option<f32> {
        tuning.of(self).map(|stagger| stagger.threshold * most / 100.0)
    }

    fn at(poise: f32, most: f32, tuning: &PoiseTuning) -> Self {
        Self::iter()
            .rfind(|state| state.threshold(most, tuning).is_some_and(|threshold| poise <= threshold))
            .unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Break {
    pub state: PoiseState,
    /// What the blow left, before the refill.
    pub poise: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Poise {
    pub value: f32,
    pub state: PoiseState,
    /// Ticks until the fighter can act again, out of `stagger_ticks`.
    pub stagger_left: Tick,
    pub stagger_ticks: Tick,
    recover_ticks: Tick,
    buffer_left: Tick,
    regen_per_s: f32,
    is_shaken: bool,
}

impl Poise {
    pub(super) fn full(most: f32) -> Self {
        Self { value: most, ..Self::default() }
    }

    pub fn is_staggered(&self) -> bool {
        self.state != PoiseState::Normal
    }

    /// The first part of a stagger, in which the guard is down.
    pub fn is_reeling(&self) -> bool {
        self.stagger_left > self.recover_ticks
    }

    pub(super) fn shake(&mut self, amount: f32) {
        self.value -= amount;
        self.regen_per_s = 0.0;
        self.is_shaken = true;
    }

    /// Checks the bar once all of a tick's blows are in.
    pub(super) fn settle(&mut self, most: f32, tuning: &PoiseTuning) -> Option<Break> {
        self.value = self.value.clamp(0.0, most);
        if !std::mem::take(&mut self.is_shaken) {
            return None;
        }
        let broken = Break { state: PoiseState::at(self.value, most, tuning), poise: self.value };
        let stagger = tuning.of(broken.state)?;
        let recover_ticks = ticks(stagger.recover_s);
        let stagger_ticks = (ticks(stagger.stun_s) + recover_ticks).max(1);
        *self = Self {
            state: broken.state,
            stagger_left: stagger_ticks,
            stagger_ticks,
            recover_ticks,
            ..Self::full(most)
        };
        Some(broken)
    }

    pub(super) fn tick(&mut self, most: f32, is_attacking: bool, tuning: &PoiseTuning) {
        if self.is_staggered() {
            self.stagger_left = self.stagger_left.saturating_sub(1);
            if self.stagger_left == 0 {
                self.state = PoiseState::Normal;
                self.buffer_left = ticks(tuning.buffer_time_s);
            }
            return;
        }
        self.buffer_left = self.buffer_left.saturating_sub(1);
        if !is_attacking {
            self.regen_per_s =
                (self.regen_per_s + tuning.regen_growth_per_s2 * TICK_S).min(tuning.regen_cap_per_s);
            self.value = (self.value + self.regen_per_s * TICK_S).min(most);
        }
    }
}

/// Where poise damage ended up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PoiseResult {
    /// The armor's resilience makes its wearer immune.
    Immune,
    /// The target has only just come out of a stagger.
    Buffered,
    /// The target is in an attack's armor.
    Armored,
    Health {
        multiplier: f32,
        damage: f32,
    },
    Bar {
        after: f32,
        state: PoiseState,
        margin: Option<Margin>,
    },
}

/// How much more poise damage would have caused the next state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margin {
    pub short_by: f32,
    pub of: PoiseState,
}

/// The poise stage of a receipt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shock {
    pub raw: f32,
    pub resilience: f32,
    pub armor_reduction: f32,
    pub buff_reduction: f32,
    /// After both reductions; 0 if it was ignored.
    pub damage: f32,
    pub before: f32,
    pub landing: PoiseResult,
}

impl Shock {
    pub(super) fn new(raw: f32, target: &Combatant, combat: &CombatTuning) -> Self {
        let tuning = &combat.poise;
        let resilience = target.stats[Stat::PoiseResilience];
        let armor_reduction = resilience / (tuning.half_resilience + resilience);
        let buff_reduction = target.buffs.poise_reduction(combat);
        let reduced = raw * (1.0 - armor_reduction) * (1.0 - buff_reduction);
        let before = target.poise.value;
        let (damage, landing) = if resilience >= tuning.immune_resilience {
            (0.0, PoiseResult::Immune)
        } else if let Some(stagger) = tuning.of(target.poise.state) {
            let multiplier = stagger.damage_multiplier;
            (reduced, PoiseResult::Health { multiplier, damage: reduced * multiplier })
        } else if target.poise.buffer_left > 0 {
            (0.0, PoiseResult::Buffered)
        } else {
            let (after, most) = ((before - reduced).max(0.0), target.stats[Stat::Poise]);
            let state = if reduced > 0.0 { PoiseState::at(after, most, tuning) } else { PoiseState::Normal };
            let margin = PoiseState::iter()
                .find(|&next| next > state)
                .and_then(|of| Some(Margin { short_by: after - of.threshold(most, tuning)?, of }));
            (reduced, PoiseResult::Bar { after, state, margin })
        };
        Self { raw, resilience, armor_reduction, buff_reduction, damage, before, landing }
    }
}
