//! Two fighters alone on open ground, for measuring one against the other.

use std::sync::Arc;

use glam::Vec2;

use super::{Fight, FighterSpec, Kit, Plan, Rules, Setup};
use crate::basics::{FighterId, Name};

const SIDE_M: usize = 48;
const CENTRE: Vec2 = Vec2::splat(24.0);

impl Fight {
    /// The second stands out of reach, until it is placed.
    pub fn proving_ground(rules: &Arc<Rules>, kits: [Kit; 2]) -> Option<Self> {
        let spec = |name: &str, at| FighterSpec::bare(Name::new(name), at, rules);
        let fighters = vec![spec("first", CENTRE)?, spec("second", CENTRE + Vec2::X * 20.0)?];
        let plan = Plan { map: vec![".".repeat(SIDE_M); SIDE_M], fighters, ..Plan::default() };
        let mut setup = Setup::new(plan, "proving ground", Arc::clone(rules)).ok()?;
        setup.entrants.iter_mut().zip(kits).for_each(|(entrant, kit)| entrant.kit = Arc::new(kit));
        Some(Self::new(Arc::new(setup), 0))
    }

    /// Stands the second fighter afresh, this far in front of the first.
    pub fn place_second(&mut self, distance_m: f32) {
        self.enter(FighterId(1), self.body(FighterId(0)).position + Vec2::X * distance_m);
    }
}
