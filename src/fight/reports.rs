//! The events that tell of a resolved blow.

use std::sync::Arc;

use super::blows::Delivery;
use super::wire::AttackName;
use super::{Account, Fight, Happening, Logged};
use crate::basics::Name;
use crate::resolution::{EffectResult, Exposure, Outcome, Receipt};

impl Fight {
    /// None for effects on their owner that left its health alone: they have events of their own.
    pub(super) fn happening_of(
        delivery: &Delivery,
        receipt: &Receipt,
        covered_by: Option<&Name>,
    ) -> Option<Happening> {
        let (cover, health_lost) = (covered_by.cloned().map(AttackName), -receipt.health_change());
        let (by, to, attack, source) =
            (delivery.by, delivery.target, delivery.means.clone(), receipt.blow.source);
        let (accuracy, evasion) = receipt.to_hit.map(|to_hit| (to_hit.accuracy, to_hit.evasion)).unzip();
        let hit_chance = receipt.to_hit.map_or(1.0, |to_hit| to_hit.roll.chance);
        Some(match &receipt.outcome {
            Outcome::Deflected => Happening::Deflected { by, to, attack, r#move: cover? },
            Outcome::Blocked(_) => Happening::Blocked { by, to, attack, r#move: cover?, health_lost },
            Outcome::Worked if health_lost < 0.0 => {
                Happening::Aid { by, to, attack, source, healed: -health_lost }
            }
            Outcome::Worked if health_lost > 0.0 || by != to => {
                Happening::Effect { by, to, attack, health_lost }
            }
            Outcome::Worked => return None,
            Outcome::Denied(reason) => {
                Happening::Denied { by, to, attack: Some(attack), source: Some(source), reason: *reason }
            }
            Outcome::Dodged => Happening::Dodged { by, to, attack, source },
            Outcome::Missed => {
                let (accuracy, evasion) = (accuracy.unwrap_or_default(), evasion.unwrap_or_default());
                Happening::Miss { by, to, attack, source, accuracy, evasion, hit_chance }
            }
            Outcome::Helped => Happening::Aid { by, to, attack, source, healed: receipt.health_change() },
            Outcome::Hit(wound) => Happening::Hit {
                by,
                to,
                attack,
                source,
                kind: receipt.blow.kind,
                zone: delivery.zone,
                accuracy,
                evasion,
                hit_chance,
                angle: receipt.angle_deg,
                precision: wound.precision.value,
                precision_power: wound.damage.precision_power,
                crit: wound.precision.opening == Some(Exposure::Crit),
                base: wound.damage.base,
                protection: wound.damage.protection,
                reduction: wound.damage.reduction,
                damage: wound.damage.amount,
                poise_damage: wound.shock.damage,
                health_lost,
                speed: delivery.speed_m_s,
                through: delivery.through,
            },
        })
    }

    pub(super) fn report(&mut self, delivery: &Delivery, receipt: &Arc<Receipt>, covered_by: Option<&Name>) {
        let (by, to, account) = (delivery.by, delivery.target, Some(Account::Blow(Arc::clone(receipt))));
        if let Some(happening) = Self::happening_of(delivery, receipt, covered_by) {
            self.log.push(Logged { tick: self.tick, happening, place: delivery.place, account });
        }
        for line in &receipt.effects {
            if let (EffectResult::Thrown { roll, .. }, Some(effect)) = (line.result, line.effect.sway()) {
                self.note(Happening::Save { by, to, effect, chance: roll.chance, landed: roll.passed() });
            }
        }
    }
}
