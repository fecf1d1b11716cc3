//! A fighter who becomes larger grows only as far as the walls allow, and the rest when it has room.

use glam::Vec2;

use super::Fight;
use crate::basics::FighterId;
use crate::basics::math::heading;
use crate::basics::quirks::Quirk;
use crate::basics::units::progress;
use crate::resolution::Stat;

/// It grows by this much at a time, and each time may shuffle as far as its edge has moved.
const STEP: f32 = 0.1;
const BEARINGS: u32 = 8;

impl Fight {
    /// Brings its body toward the size that its stats give it.
    pub(super) fn fit_size(&mut self, id: FighterId) {
        let (wanted, mut body) = (self.fighter(id).combatant.stats[Stat::Size], *self.body(id));
        let (grid, radius_m) = (&self.setup.grid, self.rules().physics.body.radius_m);
        let is_free = !body.present || self.has_quirk(Quirk::GrowsIntoWalls);
        if is_free || wanted <= body.size || grid.has_room(body.position, radius_m * wanted) {
            body.size = wanted;
        }
        while body.size < wanted {
            let size = wanted.min(body.size + STEP);
            // Out of a corner, the way is longer by the square root of two.
            let shuffles = [1.1, 1.6].into_iter().flat_map(|steps| {
                (0..BEARINGS).map(move |bearing| {
                    heading(360.0 * progress(bearing, BEARINGS)) * radius_m * STEP * steps
                })
            });
            let mut places =
                std::iter::once(Vec2::ZERO).chain(shuffles).map(|shuffle| body.position + shuffle);
            let Some(position) = places.find(|&place| grid.has_room(place, radius_m * size)) else { break };
            (body.size, body.position) = (size, position);
        }
        *self.world.body_mut(id.0) = body;
    }
}
