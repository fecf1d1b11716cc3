//! Ways round walls and pillars.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use pathfinding::directed::astar::astar;

use super::grid::{Cell, Grid, Tile, cells_between};
use crate::basics::units::{Real, floor};

const STRAIGHT_COST: u32 = 10;
const DIAGONAL_COST: u32 = 14;
const LOOK_AHEAD: usize = 8;
/// A route is kept until its goal has moved by this share of what is left of it.
const GOAL_SLACK: f32 = 0.25;

impl Grid {
    /// Whether a disc can slide straight from one point to another.
    pub fn is_lane_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let aside = (to - from).normalize_or_zero().perp() * radius;
        [Vec2::ZERO, aside, -aside].into_iter().all(|offset| self.in_sight(from + offset, to + offset))
    }
}

/// The ground as a body of one width can walk it. A node is a square of open cells that wide,
/// known by its top left cell.
#[derive(Debug)]
struct Lattice {
    width: i32,
    /// For each cell, the connected region that its node is in, or 0 if it has none.
    regions: Vec<u32>,
}

impl Lattice {
    fn new(grid: &Grid, width: i32) -> Self {
        let cells = || cells_between(Cell::ZERO, Grid::cell_of(grid.size()) - 1);
        let is_node =
            |cell: Cell| cells_between(cell, cell + width - 1).all(|part| !grid.tile(part).is_solid());
        let mut regions = vec![0; cells().count()];
        let mut waiting = Vec::new();
        for (region, seed) in (1..).zip(cells()) {
            waiting.push(seed);
            while let Some(cell) = waiting.pop() {
                if let Some(index) = grid.index(cell).filter(|&index| regions[index] == 0 && is_node(cell)) {
                    regions[index] = region;
                    waiting.extend(Cell::AXES.into_iter().flat_map(|axis| [cell + axis, cell - axis]));
                }
            }
        }
        Self { width, regions }
    }

    fn region(&self, grid: &Grid, node: Cell) -> u32 {
        grid.index(node).map_or(0, |index| self.regions[index])
    }

    fn middle(&self, node: Cell) -> Vec2 {
        node.as_vec2() + 0.5 * self.width.real()
    }

    /// The nearest node in sight of a point.
    fn node_near(&self, grid: &Grid, point: Vec2) -> Option<Cell> {
        let cell = Grid::cell_of(point);
        cells_between(cell - self.width, cell + 1)
            .filter(|&node| self.region(grid, node) != 0 && grid.in_sight(point, self.middle(node)))
            .min_by(|&a, &b| self.middle(a).distance(point).total_cmp(&self.middle(b).distance(point)))
    }

    /// The nodes at the two ends of a way, if there is one.
    fn ends(&self, grid: &Grid, from: Vec2, to: Vec2) -> Option<[Cell; 2]> {
        let ends = [self.node_near(grid, from)?, self.node_near(grid, to)?];
        (self.region(grid, ends[0]) == self.region(grid, ends[1])).then_some(ends)
    }

    /// The neighbours that can be stepped to without cutting a corner, each with its cost.
    fn steps_from<'a>(&'a self, grid: &'a Grid, node: Cell) -> impl Iterator<Item = (Cell, u32)> + use<'a> {
        let is_open = move |node| self.region(grid, node) != 0;
        cells_between(node - 1, node + 1)
            .filter(move |&next| {
                is_open(next) && is_open(next.with_x(node.x)) && is_open(next.with_y(node.y))
            })
            .map(move |next| {
                let cost = if next.x == node.x || next.y == node.y { STRAIGHT_COST } else { DIAGONAL_COST };
                (next, if grid.tile(next) == Tile::Rough { 2 * cost } else { cost })
            })
    }
}

/// What has been worked out about one map. Its clones share that work.
#[derive(Clone, Debug, Default)]
pub struct Atlas(BTreeMap<i32, Arc<Lattice>>);

impl Atlas {
    fn lattice(&mut self, grid: &Grid, radius: f32) -> &Lattice {
        let width = floor(2.0 * radius - 1e-3).max(0) + 1;
        self.0.entry(width).or_insert_with(|| Arc::new(Lattice::new(grid, width)))
    }

    /// Whether a disc can get from one point to the other. This needs no search.
    pub fn connects(&mut self, grid: &Grid, from: Vec2, to: Vec2, radius: f32) -> bool {
        grid.is_lane_clear(from, to, radius) || self.lattice(grid, radius).ends(grid, from, to).is_some()
    }

    /// The shortest way, if there is one.
    pub fn route(&mut self, grid: &Grid, from: Vec2, to: Vec2, radius: f32) -> Option<Route> {
        let lattice = self.lattice(grid, radius);
        let [start, goal] = lattice.ends(grid, from, to)?;
        let estimate = |node: &Cell| {
            let span = (goal - *node).abs().as_uvec2();
            STRAIGHT_COST * span.max_element() + (DIAGONAL_COST - STRAIGHT_COST) * span.min_element()
        };
        let (nodes, _) =
            astar(&start, |&node| lattice.steps_from(grid, node), estimate, |&node| node == goal)?;
        let points = nodes.into_iter().map(|node| lattice.middle(node)).chain([to]).collect();
        Some(Route { points, reached: 0 })
    }
}

#[derive(Clone, Debug)]
pub struct Route {
    /// The last is the goal.
    points: Arc<[Vec2]>,
    reached: usize,
}

impl Route {
    /// The point to walk straight toward. None once the walker has strayed, or the goal has
    /// moved too far for this route to serve.
    pub fn waypoint(&mut self, grid: &Grid, from: Vec2, goal: Vec2, radius: f32) -> Option<Vec2> {
        let left = &self.points[self.reached..];
        if left.last()?.distance(goal) > GOAL_SLACK * left.len().real() {
            return None;
        }
        let ahead = || left.iter().enumerate().take(LOOK_AHEAD + 1);
        let furthest_clear =
            ahead().rfind(|&(index, &point)| index > 0 && grid.is_lane_clear(from, point, radius));
        // Pressed against a corner it has no clear lane, and makes for the nearest point not yet reached.
        let near =
            || ahead().find(|&(_, &point)| point.distance(from) > radius && grid.in_sight(from, point));
        let (index, &point) = furthest_clear.or_else(near)?;
        self.reached += index;
        Some(point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(rows: &[&str]) -> Grid {
        Grid::from_rows(&rows.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn one_route_leads_all_the_way_round_a_wall_and_none_into_a_sealed_room() {
        let (grid, mut atlas) = (grid(&["..#..#.", "..#..#.", ".....#."]), Atlas::default());
        let (start, goal) = (Vec2::splat(0.5), Vec2::new(4.5, 0.5));
        let mut route = atlas.route(&grid, start, goal, 0.3).unwrap();
        let walk = std::iter::successors(Some(start), |&at| route.waypoint(&grid, at, goal, 0.3));
        assert!(walk.take(6).any(|at| at == goal));
        assert!(!atlas.connects(&grid, start, Vec2::new(6.5, 0.5), 0.3));
    }

    #[test]
    fn a_wide_body_takes_only_a_gap_that_it_fits() {
        let (from, to) = (Vec2::new(1.0, 1.0), Vec2::new(6.0, 1.0));
        let narrow = grid(&["...#...", "...#...", ".......", "...#..."]);
        assert!(Atlas::default().connects(&narrow, from, to, 0.3));
        assert!(!Atlas::default().connects(&narrow, from, to, 0.7));
        assert!(Atlas::default().connects(
            &grid(&["...#...", "...#...", ".......", "......."]),
            from,
            to,
            0.7
        ));
    }
}
