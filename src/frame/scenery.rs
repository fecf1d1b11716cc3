//! What stays the same from one frame to the next.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::arena::Tile;
use crate::basics::units::floor;
use crate::fight::Setup;

/// The ground that a fight's frames stand on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scenery {
    /// The arena's name.
    pub name: String,
    /// A character for each square metre: `.` floor, `~` rough ground, `#` wall and `O` pillar.
    /// Beyond the map is wall.
    pub map: Vec<String>,
    /// Its PvP zones.
    pub zones: Vec<Zone>,
}

/// A rectangle of the [`Scenery`] with a PvP policy of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Zone {
    /// Its name.
    pub name: String,
    /// The corner with the least X and Y.
    pub from: [f32; 2],
    /// The opposite corner.
    pub to: [f32; 2],
}

impl Scenery {
    pub(crate) fn of(setup: &Setup) -> Self {
        let [width, depth] = setup.grid.size().to_array().map(floor);
        let symbol = |x, y| match setup.grid.tile(IVec2::new(x, y)) {
            Tile::Floor => '.',
            Tile::Rough => '~',
            Tile::Wall => '#',
            Tile::Pillar => 'O',
        };
        let zones = setup.zones.iter();
        Self {
            name: setup.name.to_string(),
            map: (0..depth).map(|y| (0..width).map(|x| symbol(x, y)).collect()).collect(),
            zones: zones
                .map(|zone| Zone { name: zone.name.to_string(), from: zone.from.into(), to: zone.to.into() })
                .collect(),
        }
    }
}
