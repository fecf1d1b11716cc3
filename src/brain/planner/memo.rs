//! How each option has done beside the others, in each kind of situation. It says which are worth trying at all.

use std::collections::BTreeMap;

use super::hands::Plan;
use super::rollout::Impact;
use super::{Player, busy_for};
use crate::basics::Name;
use crate::basics::units::{floor, ticks};
use crate::fight::Fight;

/// Older scores fade once there are this many.
const LONGEST_MEMORY: f32 = 400.0;
const BAND_M: f32 = 0.4;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Occasion {
    Threat { attack: Option<Name>, is_soon: bool },
    Calm { band: i32, guard: Option<u8>, is_open: bool, is_busy: bool },
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    pub mean: f32,
    pub count: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Memo(BTreeMap<(Occasion, Option<Name>, u8), Record>);

impl Occasion {
    pub fn of(fight: &Fight, me: Player<'_>, impact: Option<Impact>) -> Self {
        let soon = ticks(me.tactics.look_s);
        if let Some(Impact { tick, by, .. }) = impact {
            return Self::Threat {
                attack: fight.fighter(by).fencer.making().cloned(),
                is_soon: tick <= fight.tick() + soon,
            };
        }
        let mark = fight.mark_of(me.id);
        Self::Calm {
            band: mark.map_or(0, |mark| floor(fight.distance(me.id, mark) / BAND_M).min(12)),
            guard: mark.and_then(|mark| fight.fighter(mark).fencer.guard).map(|guard| guard as u8),
            is_open: mark.is_some_and(|mark| busy_for(fight, mark) > soon),
            is_busy: fight.fighter(me.id).fencer.swing().is_some(),
        }
    }
}

impl Memo {
    pub(super) fn of(&self, occasion: &Occasion, plan: &Plan) -> Record {
        self.0.get(&(occasion.clone(), plan.choice.clone(), plan.way)).copied().unwrap_or_default()
    }

    pub(super) fn note(&mut self, occasion: &Occasion, plan: &Plan, scores: impl Iterator<Item = f32>) {
        let record = self.0.entry((occasion.clone(), plan.choice.clone(), plan.way)).or_default();
        for score in scores {
            record.count = (record.count + 1.0).min(LONGEST_MEMORY);
            record.mean += (score - record.mean) / record.count;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.0.len() * size_of::<(Occasion, Option<Name>, Record)>()
    }
}
