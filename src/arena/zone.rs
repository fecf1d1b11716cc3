//! Named rectangles that say whether players may harm each other there.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use strum::Display;

use crate::basics::Name;
use crate::basics::settings::{Check, Checked, require, settings};

/// From the most permissive to the strictest.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, Display, PartialEq, Eq, PartialOrd, Ord)]
pub enum Policy {
    #[default]
    Open,
    Flagged,
    Consent,
    Safe,
}

impl Checked for Policy {}

settings! {
    pub struct Zone also has_area {
        name: Name,
        from: Vec2 [0.0, 512.0],
        to: Vec2 [0.0, 512.0],
        #[serde(default)]
        policy: Policy,
    }
}

impl Zone {
    fn has_area(&self) -> Check {
        require(self.from.cmplt(self.to).all(), "to", "`to` must lie to the right of `from` and below it")
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.from).all() && point.cmplt(self.to).all()
    }
}

/// The index of the zone that governs a point: where zones overlap, the later one.
pub fn zone_at(zones: &[Zone], point: Vec2) -> Option<usize> {
    zones.iter().rposition(|zone| zone.contains(point))
}
