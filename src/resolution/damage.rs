//! Damage after precision, armor, wards and resistance, and what its kind adds.

use super::{Blow, BuffKind, CombatTuning, Combatant, DamageKind, Stat};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    pub base: f32,
    pub precision_power: f32,
    /// The base with precision applied.
    pub sharpened: f32,
    pub protection: f32,
    /// The protection left after piercing.
    pub facing_protection: f32,
    pub armor: f32,
    pub ward: f32,
    pub resistance: f32,
    pub reduction: f32,
    pub amount: f32,
    /// The part of `amount` that a Shielded pool took.
    pub absorbed: f32,
}

impl Damage {
    pub(super) fn new(
        blow: &Blow,
        precision: f32,
        attacker: &Combatant,
        target: &Combatant,
        tuning: &CombatTuning,
    ) -> Self {
        let (base, precision_power) = (blow.base(), attacker.stats[Stat::PrecisionPower]);
        let sharpened = base * (1.0 + precision * (tuning.crit_damage_mult * precision_power - 1.0)).max(0.0);
        let protection = target.stats[Stat::Protection];
        let pierced =
            if blow.kind == DamageKind::Piercing { tuning.piercing_penetration_fraction } else { 0.0 };
        let facing_protection = protection * (1.0 - pierced);
        let armor = facing_protection / (tuning.armor_half_protection + facing_protection);
        let ward = target.buffs.share(BuffKind::ProtectingWard, tuning);
        let resistance = if blow.source.is_single_target() {
            0.0
        } else {
            target.stats.resistance(blow.kind).clamp(0.0, tuning.aoe_resistance_cap)
        };
        let reduction = 1.0 - (1.0 - armor) * (1.0 - ward) * (1.0 - resistance);
        let amount = sharpened * (1.0 - reduction);
        let absorbed = amount.min(target.buffs.strength(BuffKind::Shielded));
        Self {
            base,
            precision_power,
            sharpened,
            protection,
            facing_protection,
            armor,
            ward,
            resistance,
            reduction,
            amount,
            absorbed,
        }
    }

    /// What reaches the body.
    pub fn dealt(&self) -> f32 {
        self.amount - self.absorbed
    }
}

/// The second effect of a physical kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KindEffect {
    None,
    Pierced {
        protection: f32,
    },
    /// What the target's energy can't pay comes off its health.
    Drained {
        energy: f32,
        shortfall: f32,
    },
    Crushed {
        poise: f32,
    },
}

impl KindEffect {
    pub(super) fn new(kind: DamageKind, damage: &Damage, target: &Combatant, tuning: &CombatTuning) -> Self {
        match kind {
            DamageKind::Piercing => {
                Self::Pierced { protection: damage.protection - damage.facing_protection }
            }
            DamageKind::Slashing => {
                let owed = tuning.slashing_energy_fraction * damage.dealt();
                let energy = owed.min(target.energy);
                Self::Drained { energy, shortfall: owed - energy }
            }
            DamageKind::Crushing => {
                Self::Crushed { poise: tuning.crushing_poise_fraction * damage.sharpened * damage.armor }
            }
            _ => Self::None,
        }
    }
}
