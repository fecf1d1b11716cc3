//! An empty hall, in which one fighter faces another.

use std::sync::Arc;

use glam::Vec2;

use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::fight::{Fight, FighterSpec, Kit, Plan, Rules, Setup};

pub const ATTACKER: FighterId = FighterId(0);
pub const DEFENDER: FighterId = FighterId(1);
/// The strike comes once the arms have settled and the guards are up.
pub const STRIKE: Tick = 45;
/// Room for the longest lunge and the furthest push.
const SIZE_M: [usize; 2] = [36, 12];

/// Where the attacker and the defender start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Places(pub [Vec2; 2]);

/// A script gives a place to the centimetre.
fn in_centimetres(metres: f32) -> f32 {
    (metres * 100.0).round() / 100.0
}

impl Places {
    pub const OUT_OF_REACH: Self = Self([Vec2::new(8.0, 6.0), Vec2::new(28.0, 6.0)]);

    pub fn apart(distance_m: f32) -> Self {
        let [attacker, _] = Self::OUT_OF_REACH.0;
        Self([attacker, attacker.with_x(in_centimetres(attacker.x + distance_m))])
    }

    /// With the defender's back to the wall.
    pub fn cornered(distance_m: f32, fight: &Fight) -> Self {
        let x = fight.setup().grid.size().x - fight.radius_m(DEFENDER) - 0.01;
        Self([x - distance_m, x].map(|x| Self::OUT_OF_REACH.0[0].with_x(in_centimetres(x))))
    }
}

/// The hall, and the two who stand in it.
#[derive(Clone, Debug)]
pub struct Hall(pub Arc<Setup>);

impl Hall {
    /// Where bars refill, nobody dies, so a frail target gives the usual figures. No trial lasts this long.
    pub const REFILL_S: f32 = 3600.0;

    pub fn map() -> Vec<String> {
        vec![".".repeat(SIZE_M[0]); SIZE_M[1]]
    }

    /// For measurements that no script has to repeat.
    pub fn for_kits(rules: &Arc<Rules>, kits: [Kit; 2]) -> Option<Self> {
        let spec = |name: &str, id: FighterId| {
            FighterSpec::bare(Name::new(name), Places::OUT_OF_REACH.0[id.0], rules)
        };
        let fighters = vec![spec("attacker", ATTACKER)?, spec("defender", DEFENDER)?];
        let plan = Plan {
            map: Self::map(),
            fighters,
            refill_s: Some(Self::REFILL_S),
            waive: true,
            ..Plan::default()
        };
        let mut setup = Setup::new(plan, "hall", Arc::clone(rules)).ok()?;
        for (entrant, kit) in setup.entrants.iter_mut().zip(kits) {
            // Triggers name the fighters and the meters of the arena that they were read in.
            entrant.kit = Arc::new(Kit { triggers: Vec::new(), ..kit });
        }
        Some(Self(Arc::new(setup)))
    }

    pub fn fight(&self, places: Places, seed: u64) -> Fight {
        let mut setup = Setup::clone(&self.0);
        setup.entrants.iter_mut().zip(places.0).for_each(|(entrant, place)| entrant.spec.at = place);
        Fight::new(Arc::new(setup), seed)
    }
}
