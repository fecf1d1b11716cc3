//! Keeps bodies out of each other and out of the scenery.
//!
//! Contacts are speculative: each removes only the speed that would close more than its gap
//! during the coming tick. None bounces, so none adds energy.

use glam::Vec2;

use super::neighbours::Neighbours;
use super::tuning::BodyTuning;
use super::{Body, Filter};
use crate::arena::Grid;
use crate::basics::units::TICK_S;

const PASSES: usize = 8;
/// Share of an overlap that is undone each tick, by moving the bodies without speeding them.
const OVERLAP_RELIEF: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
enum Against {
    Scenery,
    Body(usize),
    /// A body, where this one, that one or both can be stopped and not moved.
    Planted(usize, [bool; 2]),
    /// A body that this one may not shove. Each of the two stops as it would at a wall.
    Untouchable,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    body: usize,
    against: Against,
    /// From the body toward what it presses on.
    normal: Vec2,
    gap_m: f32,
}

pub(super) fn find_presses(
    bodies: &[Body],
    neighbours: &Neighbours,
    grid: &Grid,
    filter: &impl Filter,
    tuning: &BodyTuning,
    presses: &mut Vec<Press>,
) {
    let present = || bodies.iter().enumerate().filter(|(_, body)| body.present);
    let fastest = present().map(|(_, body)| body.velocity.length_squared()).fold(0.0, f32::max).sqrt();
    let (widest_m, travel) =
        (present().map(|(_, body)| body.radius_m(tuning)).fold(0.0, f32::max), fastest * TICK_S);
    presses.clear();
    neighbours.for_each_pair(2.0 * (widest_m + travel), |index, other| {
        let touching_m = bodies[index].radius_m(tuning) + bodies[other].radius_m(tuning);
        let offset = bodies[other].position - bodies[index].position;
        let (normal, gap_m) = (offset.normalize_or(Vec2::X), offset.length() - touching_m);
        if filter.may_shove(index, other) {
            let planted = [index, other].map(|body| filter.is_planted(body));
            let against =
                if planted == [false; 2] { Against::Body(other) } else { Against::Planted(other, planted) };
            presses.push(Press { body: index, against, normal, gap_m });
        } else {
            presses.push(Press { body: index, against: Against::Untouchable, normal, gap_m });
            presses.push(Press { body: other, against: Against::Untouchable, normal: -normal, gap_m });
        }
    });
    // Scenery comes last, so that each pass ends with nobody heading into a wall.
    for (index, body) in present().filter(|(_, body)| !grid.is_plainly_open(body.position, widest_m + travel))
    {
        let radius = body.radius_m(tuning);
        presses.extend(grid.obstacles_near(body.position, radius + travel).map(|obstacle| Press {
            body: index,
            against: Against::Scenery,
            normal: (obstacle.core_nearest(body.position) - body.position).normalize_or_zero(),
            gap_m: obstacle.distance(body.position) - radius,
        }));
    }
}

pub(super) fn solve(bodies: &mut [Body], presses: &[Press]) {
    for _ in 0..PASSES {
        let mut is_settled = true;
        for press in presses {
            let (other_velocity, gap_share) = match press.against {
                Against::Body(other) | Against::Planted(other, _) => (bodies[other].velocity, 1.0),
                Against::Scenery => (Vec2::ZERO, 1.0),
                Against::Untouchable => (Vec2::ZERO, 0.5),
            };
            let closing = (bodies[press.body].velocity - other_velocity).dot(press.normal);
            let excess = (closing - gap_share * press.gap_m.max(0.0) / TICK_S).max(0.0);
            press.slow(bodies, excess);
            is_settled &= excess == 0.0;
        }
        if is_settled {
            break;
        }
    }
    for press in presses.iter().filter(|press| press.gap_m < 0.0) {
        match press.against {
            Against::Scenery => press.separate(bodies, -press.gap_m, |body| &mut body.position),
            Against::Body(_) => {
                press.separate(bodies, -press.gap_m * OVERLAP_RELIEF, |body| &mut body.position);
            }
            Against::Planted(other, planted) => {
                let relief = press.normal * -press.gap_m * OVERLAP_RELIEF;
                bodies[press.body].position -= relief * f32::from(!planted[0]);
                bodies[other].position += relief * f32::from(!planted[1]);
            }
            Against::Untouchable => {}
        }
    }
}

impl Press {
    /// One who is planted gives up only the speed that it brought, and the other makes up the rest.
    fn slow(&self, bodies: &mut [Body], excess: f32) {
        let Against::Planted(other, planted) = self.against else {
            return self.separate(bodies, excess, |body| &mut body.velocity);
        };
        let most = |body: usize, toward: Vec2, is_planted: bool| {
            if is_planted { bodies[body].velocity.dot(toward).max(0.0) } else { f32::INFINITY }
        };
        let (own_most, others_most) =
            (most(self.body, self.normal, planted[0]), most(other, -self.normal, planted[1]));
        let share = bodies[other].bulk() / (bodies[self.body].bulk() + bodies[other].bulk());
        let others = (excess - (excess * share).min(own_most)).min(others_most);
        bodies[self.body].velocity -= self.normal * (excess - others).min(own_most);
        bodies[other].velocity += self.normal * others;
    }
    /// Shares `amount` between the two sides, along the normal. The lighter moves more.
    fn separate(&self, bodies: &mut [Body], amount: f32, quantity: impl Fn(&mut Body) -> &mut Vec2) {
        let mut change = self.normal * amount;
        if let Against::Body(other) = self.against {
            let (own_bulk, other_bulk) = (bodies[self.body].bulk(), bodies[other].bulk());
            *quantity(&mut bodies[other]) += change * (own_bulk / (own_bulk + other_bulk));
            change *= other_bulk / (own_bulk + other_bulk);
        }
        *quantity(&mut bodies[self.body]) -= change;
    }
}
