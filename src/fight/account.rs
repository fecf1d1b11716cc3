//! The receipt of any contact, in words.

use std::sync::Arc;

use super::{Happening, Logged, Rules};
use crate::melee::ClashReceipt;
use crate::physics::Hand;
use crate::resolution::{BlowSource, Receipt, ReceiptStage, StageMark};

#[derive(Clone, Debug, PartialEq)]
pub enum Account {
    Blow(Arc<Receipt>),
    Clash(Arc<ClashReceipt>),
}

impl Logged {
    /// How it was resolved, if it is a blow that reached a body.
    pub fn receipt(&self) -> Option<&Receipt> {
        match self.account.as_ref()? {
            Account::Blow(receipt) => Some(receipt),
            Account::Clash(_) => None,
        }
    }

    /// Whether something touched something: the moments that a replay can jump between.
    pub fn is_contact(&self) -> bool {
        self.account.is_some()
            || matches!(self.happening, Happening::Shielded { .. } | Happening::Wall { .. })
    }

    /// Its receipt, under the rules that were in force. It is empty for what has none.
    pub fn stages(&self, rules: &Rules) -> Vec<ReceiptStage> {
        let stopped = |summary, working: String| {
            vec![ReceiptStage::new(StageMark::Stopped, "contact", summary, [working])]
        };
        match (&self.account, &self.happening) {
            (Some(Account::Blow(receipt)), _) => {
                std::iter::once(self.contact(receipt)).chain(receipt.stages(&rules.combat)).collect()
            }
            (Some(Account::Clash(receipt)), _) => receipt.stages(&rules.melee),
            (None, Happening::Shielded { stuck, mass_kg, .. }) => {
                let fate = if *stuck { "stuck in" } else { "glanced off" };
                stopped("shield", format!("the missile {fate} the shield, which weighs {mass_kg:.2} kg"))
            }
            (None, Happening::Wall { .. }) => stopped(
                "wall",
                format!(
                    "the weapon struck stone with {} N s or more, which ends a stroke",
                    rules.melee.clash.wall_stop_n_s
                ),
            ),
            _ => Vec::new(),
        }
    }

    fn contact(&self, receipt: &Receipt) -> ReceiptStage {
        let (source, kind) = (receipt.blow.source, receipt.blow.kind);
        if source == BlowSource::Effect {
            return ReceiptStage::new(
                StageMark::Skipped,
                "contact",
                "effect",
                ["a window's or a trigger's, with no blow".into()],
            );
        }
        let Happening::Hit { zone, speed: Some(speed), through, .. } = self.happening else {
            return ReceiptStage::new(
                StageMark::Passed,
                "contact",
                source.to_string(),
                [format!("{kind}, by {source}")],
            );
        };
        let working = format!("{kind} to the {zone} at {speed:.1} m/s");
        let Some(hand) = through else {
            return ReceiptStage::new(StageMark::Passed, "contact", zone.to_string(), [working]);
        };
        let guard = if hand == Hand::Shield { "shield" } else { "blade" };
        ReceiptStage::new(
            StageMark::Passed,
            "contact",
            "guard broken",
            [format!("{working}: the guard was broken, and it came through the {guard}")],
        )
    }
}
