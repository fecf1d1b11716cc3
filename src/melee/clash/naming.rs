//! Names a meeting.

use strum::{Display, IntoStaticStr, VariantNames};

use super::Clash;
use crate::melee::{MeleeTuning, Part};

#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum ClashOutcome {
    Perfect,
    Glancing,
    Block,
    Slide,
}

impl Clash {
    pub fn outcome(&self, tuning: &MeleeTuning) -> ClashOutcome {
        let numbers = &tuning.clash;
        // A thrust is beaten by being turned aside, which hardly slows it.
        let is_turned = self.attack.part() == Part::Point && self.impulse_n_s >= numbers.beaten_n_s;
        let is_pushed = self.was_parried
            && self.push_m_s > numbers.perfect_push_m_s
            && self.attack.part() != Part::Shield;
        if is_pushed && (self.speed_kept < numbers.perfect_kept || is_turned) {
            ClashOutcome::Perfect
        } else if self.speed_kept > numbers.slide_kept {
            ClashOutcome::Slide
        } else if self.speed_kept > numbers.glancing_kept {
            ClashOutcome::Glancing
        } else {
            ClashOutcome::Block
        }
    }
}
