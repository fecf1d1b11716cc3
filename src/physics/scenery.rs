//! Contacts of a rod with walls and pillars. They don't bounce: stone takes the blow.

use glam::{Vec2, Vec3A};

use super::closest::{Core, Segment};
use super::report::Scrape;
use super::{Held, HeldId};
use crate::arena::{Grid, Obstacle};
use crate::basics::math::at_height;

/// Room for the speed that an arm can add within a slice.
const MARGIN_M: f32 = 0.02;
/// How far along a rod its contact with a pillar can roll within a slice.
const ROLL_M: f32 = 0.12;
/// How fast a rod that is already inside the scenery is backed out.
const BACK_OUT_M_S: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct WallContact {
    pub slot: usize,
    point: Vec3A,
    /// Out of the obstacle.
    normal: Vec3A,
    least_speed: f32,
    mass: f32,
    impulse: f32,
}

/// Whether the rod can reach any obstacle by moving `travel_m`.
pub(super) fn is_near(held: &Held, travel_m: f32, grid: &Grid) -> bool {
    !grid.is_plainly_open(held.centre.truncate(), held.extent_m + travel_m + MARGIN_M)
        && footprint(held).is_some_and(|rod| obstacles_near(&rod, travel_m, grid).next().is_some())
}

fn footprint(held: &Held) -> Option<Segment> {
    match held.core() {
        Core::Segment(rod) => Some(rod),
        Core::Disc { .. } => None,
    }
}

fn obstacles_near(rod: &Segment, travel_m: f32, grid: &Grid) -> impl Iterator<Item = Obstacle> {
    let half_span = (rod.to - rod.from).truncate().abs().max_element() / 2.0;
    grid.obstacles_near(rod.at(0.5).truncate(), half_span + travel_m + MARGIN_M)
}

pub(super) fn find(
    slot: usize,
    held: &Held,
    owner: Vec2,
    grid: &Grid,
    slice_s: f32,
    contacts: &mut Vec<WallContact>,
) {
    let Some(rod) = footprint(held) else { return };
    let travel_m = held.top_speed() * slice_s;
    for obstacle in obstacles_near(&rod, travel_m, grid) {
        let nearest = |point: Vec3A| at_height(obstacle.core_nearest(point.truncate()), point.z);
        let closest = rod.closest_to_convex(nearest).on_first;
        // Beside a flat wall either end may arrive first; at a corner or pillar the middle may.
        let roll = held.axis * ROLL_M;
        let middle = (closest != rod.from && closest != rod.to)
            .then(|| [closest, rod.nearest(closest - roll), rod.nearest(closest + roll)]);
        for point in [rod.from, rod.to].into_iter().chain(middle.into_iter().flatten()) {
            let gap_m = obstacle.distance(point.truncate()) - Held::SKIN_M;
            if gap_m < travel_m + MARGIN_M {
                let toward_owner =
                    || at_height((owner - obstacle.core_nearest(owner)).normalize_or(Vec2::X), 0.0);
                let normal = (point - nearest(point)).try_normalize().unwrap_or_else(toward_owner);
                let least_speed =
                    (-gap_m / slice_s).min(if gap_m < -Held::SKIN_M / 2.0 { BACK_OUT_M_S } else { 0.0 });
                contacts.push(WallContact {
                    slot,
                    point,
                    normal,
                    least_speed,
                    mass: 1.0 / held.mobility(point, normal),
                    impulse: 0.0,
                });
            }
        }
    }
}

impl WallContact {
    pub fn solve(&mut self, held: &mut Held) {
        let shortfall = self.least_speed - held.velocity_at(self.point).dot(self.normal);
        let impulse = (self.impulse + shortfall * self.mass).max(0.0);
        held.strike(self.point, self.normal * (impulse - self.impulse));
        self.impulse = impulse;
    }

    pub fn scrape(&self) -> Option<Scrape> {
        (self.impulse > 0.0).then(|| Scrape {
            by: HeldId::of_slot(self.slot),
            point: self.point.into(),
            impulse_n_s: self.impulse,
        })
    }
}
