//! Names a meeting from what was measured, and finds the least change that would rename it.

use strum::{Display, EnumCount, IntoStaticStr, VariantNames};

use super::Clash;
use crate::basics::quirks::Quirk;
use crate::melee::{MeleeTuning, Part};

#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum ClashOutcome {
    Perfect,
    Glancing,
    Block,
    Slide,
}

#[derive(Clone, Copy, Debug, EnumCount, PartialEq, Eq)]
pub(super) enum Quantity {
    SpeedKept,
    Push,
    Angle,
    Speed,
    /// The defender's alone.
    Edge,
    Impulse,
}

/// A threshold, and the side of it that passes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Criterion {
    pub quantity: Quantity,
    pub threshold: f32,
    pub is_ceiling: bool,
}

/// One quantity, carried just across one threshold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flip {
    pub criterion: Criterion,
    pub outcome: ClashOutcome,
    /// Of the whole for a quantity that is a share, and otherwise of the threshold.
    pub gap: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Measures([f32; Quantity::COUNT]);

impl Measures {
    pub fn of(self, quantity: Quantity) -> f32 {
        self.0[quantity as usize]
    }

    pub fn pass(self, criterion: Criterion) -> bool {
        (self.of(criterion.quantity) < criterion.threshold) == criterion.is_ceiling
    }
}

impl Criterion {
    fn least(quantity: Quantity, threshold: f32) -> Self {
        Self { quantity, threshold, is_ceiling: false }
    }

    fn kept_under(threshold: f32) -> Self {
        Self { quantity: Quantity::SpeedKept, threshold, is_ceiling: true }
    }
}

impl Clash {
    pub(super) fn measures(&self) -> Measures {
        Measures([
            self.speed_kept,
            self.push_m_s,
            self.angle_deg,
            self.arriving.length(),
            self.guard_edge.unwrap_or(1.0),
            self.impulse_n_s,
        ])
    }

    /// Why it can't be perfect, whatever was measured.
    pub(super) fn bar(&self, tuning: &MeleeTuning) -> Option<&'static str> {
        if !self.was_parried {
            Some("there was no parry")
        } else if self.attack.part() == Part::Shield {
            Some("a shield can't be parried")
        } else {
            (self.has_wounded && !tuning.quirks.has(Quirk::WoundedParryIsPerfect))
                .then_some("the blow wounded as they met")
        }
    }

    /// What a parry must do to stop the attack, and then how cleanly, to be perfect.
    pub(super) fn criteria(&self, measures: Measures, tuning: &MeleeTuning) -> [Vec<Criterion>; 2] {
        let numbers = &tuning.clash;
        let push = Criterion::least(Quantity::Push, numbers.perfect_push_m_s);
        let stopped = Criterion::kept_under(numbers.perfect_kept);
        if self.attack.part() == Part::Point {
            // A thrust is beaten by being turned aside, which hardly slows it.
            let turned = Criterion::least(Quantity::Impulse, numbers.beaten_n_s);
            return [vec![push, if measures.pass(stopped) { stopped } else { turned }], Vec::new()];
        }
        let clean = [
            Criterion::least(Quantity::Angle, numbers.perfect_deg),
            Criterion::least(Quantity::Edge, self.guard_edge.map_or(0.0, |_| numbers.perfect_edge)),
        ];
        let asked = |criterion: &Criterion| criterion.threshold > 0.0;
        let speed = Some(Criterion::least(Quantity::Speed, numbers.perfect_m_s)).filter(asked);
        [[push, stopped].into_iter().chain(speed).collect(), clean.into_iter().filter(asked).collect()]
    }

    fn name(&self, measures: Measures, tuning: &MeleeTuning) -> ClashOutcome {
        let [stops, is_clean] = self
            .criteria(measures, tuning)
            .map(|all| all.into_iter().all(|criterion| measures.pass(criterion)));
        match measures.of(Quantity::SpeedKept) {
            _ if stops && self.bar(tuning).is_none() => {
                if is_clean {
                    ClashOutcome::Perfect
                } else {
                    ClashOutcome::Glancing
                }
            }
            kept if kept > tuning.clash.slide_kept => ClashOutcome::Slide,
            kept if kept > tuning.clash.glancing_kept => ClashOutcome::Glancing,
            _ => ClashOutcome::Block,
        }
    }

    pub fn outcome(&self, tuning: &MeleeTuning) -> ClashOutcome {
        self.name(self.measures(), tuning)
    }

    pub(super) fn nearest_flip(&self, tuning: &MeleeTuning) -> Option<Flip> {
        const NUDGE: f32 = 1e-4;
        let (measures, outcome) = (self.measures(), self.outcome(tuning));
        let bands = [tuning.clash.glancing_kept, tuning.clash.slide_kept].map(Criterion::kept_under);
        let flips = self.criteria(measures, tuning).concat().into_iter().chain(bands).map(|criterion| {
            let Criterion { quantity, threshold, .. } = criterion;
            let (mut moved, step) = (measures, threshold - measures.of(quantity));
            moved.0[quantity as usize] = threshold + NUDGE.copysign(step);
            let is_share = matches!(quantity, Quantity::SpeedKept | Quantity::Edge);
            let gap = step.abs() / if is_share { 1.0 } else { threshold.max(NUDGE) };
            Flip { criterion, outcome: self.name(moved, tuning), gap }
        });
        flips.filter(|flip| flip.outcome != outcome).min_by(|a, b| a.gap.total_cmp(&b.gap))
    }
}
