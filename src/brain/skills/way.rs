//! Getting somewhere. A route is searched for once, and kept for as long as it serves.

use glam::Vec2;

use crate::arena::Route;
use crate::basics::FighterId;
use crate::basics::units::{Tick, ticks};
use crate::brain::Intention;
use crate::brain::mind::Thought;

#[derive(Clone, Debug, Default)]
pub(in crate::brain) struct Way {
    route: Option<Route>,
    heading: Heading,
    looks_at: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Heading {
    #[default]
    Straight,
    Through(Vec2),
    /// There is no way.
    Nowhere,
}

impl Thought<'_> {
    /// A unit step on the way to a point, round whatever is between. It is zero if there is no way.
    pub(in crate::brain) fn way_to(&mut self, goal: Vec2) -> Vec2 {
        let (tactics, way) = (&self.tactics.movement, &self.mind.way);
        let has_arrived = matches!(way.heading, Heading::Through(point) if point.distance(self.position) < tactics.arrived_m);
        if self.now >= way.looks_at || has_arrived {
            (self.mind.way.heading, self.mind.way.looks_at) =
                (self.find_heading(goal), self.now + ticks(tactics.reroute_s));
        }
        match self.mind.way.heading {
            Heading::Straight => (goal - self.position).normalize_or_zero(),
            Heading::Through(point) => (point - self.position).normalize_or_zero(),
            Heading::Nowhere => Vec2::ZERO,
        }
    }

    /// A planner looks too short a way ahead to get round a wall. Returns whether this had to.
    pub(super) fn find_the_way(&mut self, target: FighterId) -> bool {
        let (sees, place) = (self.sees, self.sees.place(target));
        let is_cut_off = sees.threats().next().is_none()
            && !sees.grid().is_lane_clear(self.position, place, sees.radius_m() / 2.0);
        self.mind.intention = if is_cut_off { Intention::Closing } else { Intention::Planning };
        if is_cut_off {
            let way = self.way_to(place);
            self.step_along(way);
        }
        is_cut_off
    }

    fn find_heading(&mut self, goal: Vec2) -> Heading {
        let (grid, from, radius_m) = (self.sees.grid(), self.position, self.sees.radius_m());
        if grid.is_lane_clear(from, goal, radius_m) {
            return Heading::Straight;
        }
        let route = &mut self.mind.way.route;
        let follow = |route: &mut Option<Route>| route.as_mut()?.waypoint(grid, from, goal, radius_m);
        let waypoint = follow(route).or_else(|| {
            *route = self.shared.atlas.route(grid, from, goal, radius_m);
            follow(route)
        });
        // What can be seen through a gap can be struck through it.
        let otherwise = if grid.in_sight(from, goal) { Heading::Straight } else { Heading::Nowhere };
        waypoint.map_or(otherwise, Heading::Through)
    }
}
