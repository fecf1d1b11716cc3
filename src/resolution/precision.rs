//! How near a blow comes to a critical hit, from 0 to 1.
//!
//! The best guaranteed source wins. Only if there is none do the dice get a turn.

use strum::{Display, IntoStaticStr, VariantNames};

use super::rolls::{Roll, crit_chance};
use super::{Blow, BuffKind, CombatTuning, Combatant, Stat};
use crate::basics::dice::Dice;

#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Exposure {
    Back,
    Side,
    Front,
    Staggered,
    Imminent,
    Parried,
    Crit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision {
    pub value: f32,
    pub opening: Option<Exposure>,
    pub crit_roll: Option<Roll>,
}

impl Precision {
    pub(super) fn new(
        blow: &Blow,
        angle_deg: f32,
        attacker: &Combatant,
        target: &Combatant,
        dice: Dice,
        tuning: &CombatTuning,
    ) -> Self {
        let staggered = tuning.poise.of(target.poise.state).map_or(0.0, |stagger| stagger.precision);
        let imminent = if attacker.buffs.has(BuffKind::ImminentCritical) {
            tuning.imminent_critical_precision
        } else {
            0.0
        };
        let guaranteed = [
            Self::of(Exposure::Staggered, staggered),
            Self::of(Exposure::Imminent, imminent),
            Self::of(Exposure::Parried, target.buffs.strength(BuffKind::Parried)),
            Self::from_flank(blow, angle_deg, tuning),
        ];
        if let Some(best) = guaranteed.into_iter().flatten().max_by(|a, b| a.value.total_cmp(&b.value)) {
            return best;
        }
        let crit_roll = blow
            .source
            .is_single_target()
            .then(|| Roll::new(crit_chance(attacker.stats[Stat::CritChance], tuning), dice, "crit"));
        let is_crit = crit_roll.is_some_and(Roll::passed);
        Self { value: f32::from(is_crit), opening: is_crit.then_some(Exposure::Crit), crit_roll }
    }

    fn of(opening: Exposure, value: f32) -> Option<Self> {
        (value > 0.0).then_some(Self { value, opening: Some(opening), crit_roll: None })
    }

    fn from_flank(blow: &Blow, angle_deg: f32, tuning: &CombatTuning) -> Option<Self> {
        let (angle_deg, opening, multiplier) = if blow.precision_flank_invert {
            (180.0 - angle_deg, Exposure::Front, blow.flank.front)
        } else {
            (angle_deg, Exposure::Back, blow.flank.back)
        };
        if angle_deg < tuning.full_flank_angle {
            Self::of(opening, tuning.max_back_flank_precision * multiplier)
        } else if angle_deg < tuning.partial_flank_angle {
            Self::of(Exposure::Side, tuning.max_side_flank_precision * blow.flank.side)
        } else {
            None
        }
    }
}
