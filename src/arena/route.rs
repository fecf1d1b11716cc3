//! Ways round walls and pillars.

use glam::Vec2;
use pathfinding::directed::astar::astar;

use super::grid::{Cell, Grid, Tile, cells_between};

const STRAIGHT_COST: u32 = 10;
const DIAGONAL_COST: u32 = 14;

impl Grid {
    /// Whether a disc can slide straight from one point to another.
    pub fn is_lane_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let aside = (to - from).normalize_or_zero().perp() * radius;
        [Vec2::ZERO, aside, -aside].into_iter().all(|offset| self.in_sight(from + offset, to + offset))
    }

    /// The point to walk straight toward on the shortest way to `to`, if there is a way.
    pub fn next_waypoint(&self, from: Vec2, to: Vec2, radius: f32) -> Option<Vec2> {
        const LOOK_AHEAD_CELLS: usize = 8;
        if self.is_lane_clear(from, to, radius) {
            return Some(to);
        }
        let goal = Self::cell_of(to);
        let estimate = |cell: &Cell| {
            let span = (goal - *cell).abs().as_uvec2();
            STRAIGHT_COST * span.max_element() + (DIAGONAL_COST - STRAIGHT_COST) * span.min_element()
        };
        let (cells, _) =
            astar(&Self::cell_of(from), |&cell| self.steps_from(cell), estimate, |&cell| cell == goal)?;
        let ahead = cells.iter().skip(1).take(LOOK_AHEAD_CELLS).map(|cell| cell.as_vec2() + 0.5);
        let furthest_clear = ahead.clone().rfind(|&point| self.is_lane_clear(from, point, radius));
        Some(furthest_clear.or_else(|| ahead.clone().next()).unwrap_or(to))
    }

    /// The neighbours that can be stepped to without cutting a corner, each with its cost.
    fn steps_from(&self, cell: Cell) -> impl Iterator<Item = (Cell, u32)> + use<'_> {
        let is_open = |cell| !self.tile(cell).is_solid();
        cells_between(cell - 1, cell + 1)
            .filter(move |&next| {
                is_open(next) && is_open(next.with_x(cell.x)) && is_open(next.with_y(cell.y))
            })
            .map(move |next| {
                let cost = if next.x == cell.x || next.y == cell.y { STRAIGHT_COST } else { DIAGONAL_COST };
                (next, if self.tile(next) == Tile::Rough { 2 * cost } else { cost })
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waypoints_lead_round_a_wall_and_not_into_a_sealed_room() {
        let grid = Grid::from_rows(&["..#..#.", "..#..#.", ".....#."].map(String::from)).unwrap();
        let goal = Vec2::new(4.5, 0.5);
        let walk = std::iter::successors(Some(Vec2::splat(0.5)), |&at| grid.next_waypoint(at, goal, 0.3));
        assert!(walk.take(6).any(|at| at == goal));
        assert_eq!(grid.next_waypoint(Vec2::splat(0.5), Vec2::new(6.5, 0.5), 0.3), None);
    }
}
