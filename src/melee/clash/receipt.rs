//! A meeting in words: what was measured, what named it, and what it cost.

use super::cost::ClashEffects;
use super::naming::{Criterion, Quantity};
use super::{Clash, ClashCost, ClashOutcome};
use crate::melee::{Cause, MeleeTuning};
use crate::physics::Hand;
use crate::resolution::{ReceiptStage, StageMark};

#[derive(Clone, Debug, PartialEq)]
pub struct ClashReceipt {
    pub clash: Clash,
    /// With the poise that each side really lost, after its resilience.
    pub effects: ClashEffects,
}

impl Quantity {
    fn name(self) -> &'static str {
        match self {
            Self::SpeedKept => "speed kept",
            Self::Push => "push",
            Self::Angle => "angle",
            Self::Speed => "speed",
            Self::Edge => "edge",
            Self::Impulse => "impulse",
        }
    }

    fn show(self, value: f32) -> String {
        match self {
            Self::SpeedKept | Self::Edge => format!("{:.0}%", (100.0 * value).round() + 0.0),
            Self::Push | Self::Speed => format!("{:.1} m/s", (10.0 * value).round() / 10.0 + 0.0),
            Self::Angle => format!("{value:.0}°"),
            Self::Impulse => format!("{value:.1} N s"),
        }
    }
}

impl ClashCost {
    fn words(&self) -> String {
        let opening = self.opening.map(|opening| {
            let how = if opening.cause == Cause::Displaced { "displaced" } else { "thrown open" };
            format!("{how} for {} ticks", opening.limp)
        });
        let parts = [
            (self.poise >= 0.05).then(|| format!("{:.1} poise", self.poise)),
            (self.energy > 0.0).then(|| format!("{:.0} energy", self.energy)),
            opening.or_else(|| (self.stun > 0).then(|| format!("stunned for {} ticks", self.stun))),
            (self.push_n_s.abs() >= 0.5).then(|| format!("pushed by {:.0} N s", self.push_n_s)),
            (self.wrench >= 0.5)
                .then(|| format!("a twist of {:.0}% of an ordinary grip", 100.0 * self.wrench)),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() { "nothing".into() } else { parts.join(", ") }
    }
}

impl ClashReceipt {
    pub fn stages(&self, tuning: &MeleeTuning) -> Vec<ReceiptStage> {
        let (clash, ClashEffects { attacker, defender, .. }) = (&self.clash, self.effects);
        let shown = |quantity: Quantity| quantity.show(clash.measures().of(quantity));
        let [angle, speed, kept, impulse] =
            [Quantity::Angle, Quantity::Speed, Quantity::SpeedKept, Quantity::Impulse].map(shown);
        let edge = Quantity::Edge.show(clash.edge);
        let offered = clash.guard_edge.map_or("the defence has none".into(), |_| {
            format!("the defender offered {}", shown(Quantity::Edge))
        });
        let passed = |name, summary: String, working: String| {
            ReceiptStage::new(StageMark::Passed, name, summary, [working])
        };
        vec![
            self.place(),
            passed("angle", angle.clone(), format!("{angle} to the blow's line, where 90° is square")),
            passed(
                "speed",
                format!("{speed}, {kept}"),
                format!(
                    "it came at {speed} and kept {kept}; the guard pushed into it at {}",
                    shown(Quantity::Push)
                ),
            ),
            passed("edge", edge.clone(), format!("{edge} edge on edge; {offered}")),
            passed(
                "impulse",
                impulse.clone(),
                format!("{impulse}, which changed the blade's velocity by {:.1} m/s", clash.deflection_m_s),
            ),
            self.naming(tuning),
            ReceiptStage::new(
                StageMark::Passed,
                "cost",
                format!("poise {:.0} / {:.0}", attacker.poise, defender.poise),
                [format!("attacker: {}", attacker.words()), format!("defender: {}", defender.words())],
            ),
            self.flip(tuning),
        ]
    }

    fn place(&self) -> ReceiptStage {
        let [own_m, other_m] = self.clash.along_m;
        let (summary, theirs) = match self.clash.against.hand {
            Hand::Weapon | Hand::Body => {
                (format!("{other_m:.2} m"), format!("{other_m:.2} m from the defender's"))
            }
            Hand::Shield if self.clash.rim < 0.5 => ("face".into(), "on the shield's face".into()),
            Hand::Shield => ("rim".into(), "on the shield's rim".into()),
        };
        let working = format!(
            "{own_m:.2} m from the attacker's hand, {theirs}, at a height of {:.2} m",
            self.clash.point.z
        );
        ReceiptStage::new(StageMark::Passed, "place", format!("{own_m:.2} / {summary}"), [working])
    }

    fn naming(&self, tuning: &MeleeTuning) -> ReceiptStage {
        let (measures, numbers, outcome) = (self.clash.measures(), &tuning.clash, self.effects.outcome);
        let test = |criterion: Criterion| {
            let Criterion { quantity, threshold, is_ceiling } = criterion;
            let mark = if measures.pass(criterion) { StageMark::Passed } else { StageMark::Stopped };
            format!(
                "{} {} {} {}",
                mark.symbol(),
                quantity.name(),
                if is_ceiling { '<' } else { '≥' },
                quantity.show(threshold)
            )
        };
        let perfect = self.clash.bar(tuning).map_or_else(
            || {
                let tests: Vec<String> =
                    self.clash.criteria(measures, tuning).concat().into_iter().map(test).collect();
                format!("{outcome}. Perfect needs {}", tests.join(", "))
            },
            |bar| format!("{outcome}. It could not be perfect: {bar}"),
        );
        let [glancing, slide] =
            [numbers.glancing_kept, numbers.slide_kept].map(|kept| Quantity::SpeedKept.show(kept));
        let is_unclean = outcome == ClashOutcome::Glancing && self.clash.speed_kept <= numbers.glancing_kept;
        let otherwise = match outcome {
            ClashOutcome::Perfect => None,
            _ if is_unclean => {
                Some("a parry that stops a cut, but not squarely or with the edge, glances".into())
            }
            _ => Some(format!("a block keeps up to {glancing}, a glance up to {slide}, and a slide more")),
        };
        ReceiptStage::new(
            StageMark::Passed,
            "name",
            outcome.to_string(),
            std::iter::once(perfect).chain(otherwise).collect::<Vec<_>>(),
        )
    }

    fn flip(&self, tuning: &MeleeTuning) -> ReceiptStage {
        let Some(flip) = self.clash.nearest_flip(tuning) else {
            return ReceiptStage::new(
                StageMark::Skipped,
                "flip",
                "none",
                ["no one measure would rename it".into()],
            );
        };
        let Criterion { quantity, threshold, .. } = flip.criterion;
        let (value, outcome) = (self.clash.measures().of(quantity), flip.outcome);
        let side = if value < threshold { "over" } else { "under" };
        let working = format!(
            "{} was {}; {side} {} it would be named {outcome}",
            quantity.name(),
            quantity.show(value),
            quantity.show(threshold)
        );
        ReceiptStage::new(
            StageMark::Skipped,
            "flip",
            format!("{:.0}% from {outcome}", (100.0 * flip.gap).round().max(1.0)),
            [working],
        )
    }
}
