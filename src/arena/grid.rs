//! The map: which cells are solid, and what a ray or a disc runs into.

use glam::{IVec2, Vec2};

use crate::basics::math::enter_circle;
use crate::basics::settings::Fault;
use crate::basics::units::{Real, floor};

pub const MAX_SIDE: usize = 512;
const PILLAR_RADIUS_M: f32 = 0.5;
/// No weapon in common use reaches further from its own middle.
const RINGS_COUNTED: u8 = 2;

pub type Cell = IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Rough,
    Wall,
    Pillar,
}

impl Tile {
    fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '.' => Some(Self::Floor),
            '~' => Some(Self::Rough),
            '#' => Some(Self::Wall),
            'O' | 'o' => Some(Self::Pillar),
            _ => None,
        }
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Pillar)
    }
}

/// A solid cell, seen from above. Both kinds are taller than any blade is raised.
#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    Wall { corner: Vec2 },
    Pillar { centre: Vec2 },
}

impl Obstacle {
    /// The nearest point of the obstacle's core, which is then padded by [`Self::radius`].
    pub fn core_nearest(self, point: Vec2) -> Vec2 {
        match self {
            Self::Wall { corner } => point.clamp(corner, corner + Vec2::ONE),
            Self::Pillar { centre } => centre,
        }
    }

    pub fn radius(self) -> f32 {
        match self {
            Self::Wall { .. } => 0.0,
            Self::Pillar { .. } => PILLAR_RADIUS_M,
        }
    }

    pub fn distance(self, point: Vec2) -> f32 {
        self.core_nearest(point).distance(point) - self.radius()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    size: IVec2,
    tiles: Vec<Tile>,
    /// For each cell, how many rings of cells around it are open, up to [`RINGS_COUNTED`].
    open_rings: Vec<u8>,
}

impl Grid {
    /// Reads one string a row. A fault's path is the row's index.
    pub fn from_rows(rows: &[String]) -> Result<Self, Fault> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        if width == 0 {
            return Err(Fault::new("the map is empty: give it rows such as \"#....#\""));
        }
        if width > MAX_SIDE || rows.len() > MAX_SIDE {
            let size = format!("{width} x {}", rows.len());
            return Err(Fault::new(format!("the map is {size}; the limit is {MAX_SIDE} x {MAX_SIDE}")));
        }
        let mut tiles = Vec::with_capacity(width * rows.len());
        for (index, row) in rows.iter().enumerate() {
            tiles.extend(read_row(row, width).map_err(|fault| fault.inside(&index))?);
        }
        let size = IVec2::new(floor(width.real()), floor(rows.len().real()));
        let mut grid = Self { size, tiles, open_rings: Vec::new() };
        let is_open = |cell: Cell, rings: i32| {
            cells_between(cell - rings, cell + rings).all(|near| !grid.tile(near).is_solid())
        };
        grid.open_rings = cells_between(Cell::ZERO, size - 1)
            .map(|cell| (1..=RINGS_COUNTED).rfind(|&rings| is_open(cell, rings.into())).unwrap_or(0))
            .collect();
        Ok(grid)
    }

    /// Width and height in metres.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    pub fn cell_of(point: Vec2) -> Cell {
        Cell::new(floor(point.x), floor(point.y))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        // A negative coordinate becomes a huge one, so one comparison checks both ends.
        let (cell, size) = (cell.as_uvec2(), self.size.as_uvec2());
        (cell.x < size.x && cell.y < size.y).then(|| (cell.y * size.x + cell.x) as usize)
    }

    /// Everything beyond the map's edge is wall.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.index(cell).map_or(Tile::Wall, |index| self.tiles[index])
    }

    pub fn tile_at(&self, point: Vec2) -> Tile {
        self.tile(Self::cell_of(point))
    }

    pub fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        match self.tile(cell) {
            Tile::Wall => Some(Obstacle::Wall { corner: cell.as_vec2() }),
            Tile::Pillar => Some(Obstacle::Pillar { centre: cell.as_vec2() + 0.5 }),
            Tile::Floor | Tile::Rough => None,
        }
    }

    /// A quick look that spares open ground every search. It may deny ground that is in fact open.
    pub fn is_plainly_open(&self, centre: Vec2, reach: f32) -> bool {
        self.index(Self::cell_of(centre)).is_some_and(|index| reach < f32::from(self.open_rings[index]))
    }

    /// The obstacles whose cells overlap the square of half-width `reach` about `centre`.
    pub fn obstacles_near(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = Obstacle> {
        let least = Self::cell_of(centre - reach).max(Cell::NEG_ONE);
        let most = Self::cell_of(centre + reach).min(self.size);
        cells_between(least, most).filter_map(|cell| self.obstacle(cell))
    }

    /// Whether a disc stands on the map, clear of every obstacle.
    pub fn has_room(&self, centre: Vec2, radius: f32) -> bool {
        self.contains(Self::cell_of(centre))
            && self.obstacles_near(centre, radius).all(|obstacle| obstacle.distance(centre) >= radius - 1e-4)
    }

    /// How far from `from` to `to` a ray gets before it is stopped, as a fraction.
    pub fn cast(&self, from: Vec2, to: Vec2) -> Option<f32> {
        // The walk of Amanatides and Woo: always cross the nearer of the next two grid lines.
        let span = to - from;
        let stride = Cell::new(if span.x < 0.0 { -1 } else { 1 }, if span.y < 0.0 { -1 } else { 1 });
        let per_cell = span.abs().max(Vec2::splat(1e-12)).recip();
        let mut cell = Self::cell_of(from);
        let mut next_line = ((cell + stride.max(Cell::ZERO)).as_vec2() - from).abs() * per_cell;
        next_line = Vec2::select(span.cmpeq(Vec2::ZERO), Vec2::INFINITY, next_line);
        let mut entered = 0.0;
        while entered <= 1.0 {
            let stopped = self.obstacle(cell).and_then(|obstacle| match obstacle {
                Obstacle::Wall { .. } => Some(entered),
                Obstacle::Pillar { centre } => enter_circle(from, to, centre, PILLAR_RADIUS_M),
            });
            if stopped.is_some() {
                return stopped;
            }
            let axis = usize::from(next_line.y < next_line.x);
            entered = next_line[axis];
            next_line[axis] += per_cell[axis];
            cell[axis] += stride[axis];
        }
        None
    }

    pub fn in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.cast(from, to).is_none()
    }

    /// The furthest point that a ray reaches, a hair short of whatever stops it.
    pub fn reach_toward(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.cast(from, to).map_or(to, |along| from.lerp(to, along).move_towards(from, 0.01))
    }
}

fn read_row(row: &str, width: usize) -> Result<Vec<Tile>, Fault> {
    let length = row.chars().count();
    if length != width {
        return Err(Fault::new(format!("this row has {length} cells, but the first has {width}")));
    }
    let unknown = |symbol| {
        Fault::new(format!(
            "unknown map symbol `{symbol}`: use `.` floor, `~` rough ground, `#` wall or `O` pillar"
        ))
    };
    row.chars().map(|symbol| Tile::from_symbol(symbol).ok_or_else(|| unknown(symbol))).collect()
}

/// Every cell of a rectangle, both corners included, row by row.
pub(super) fn cells_between(least: Cell, most: Cell) -> impl Iterator<Item = Cell> {
    (least.y..=most.y).flat_map(move |y| (least.x..=most.x).map(move |x| Cell::new(x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn yard() -> Grid {
        Grid::from_rows(&["....#.", "..O...", "......"].map(String::from)).unwrap()
    }

    #[test]
    fn a_ray_stops_at_walls_pillars_and_the_edge() {
        let stop = |from: Vec2, to: Vec2| from.lerp(to, yard().cast(from, to).unwrap());
        assert!(stop(Vec2::new(0.5, 0.5), Vec2::new(5.5, 0.5)).abs_diff_eq(Vec2::new(4.0, 0.5), 1e-4));
        assert!(stop(Vec2::new(5.5, 1.5), Vec2::new(0.5, 1.5)).abs_diff_eq(Vec2::new(3.0, 1.5), 1e-4));
        assert!(stop(Vec2::new(0.5, 0.5), Vec2::new(0.5, 9.0)).abs_diff_eq(Vec2::new(0.5, 3.0), 1e-4));
    }

    #[test]
    fn a_ray_passes_a_pillars_corner_and_runs_along_a_grid_line() {
        assert!(yard().in_sight(Vec2::new(1.6, 1.5), Vec2::new(2.5, 0.6)));
        assert!(yard().in_sight(Vec2::new(1.0, 0.5), Vec2::new(1.0, 2.5)));
    }

    #[test]
    fn a_ragged_row_is_named() {
        let fault = Grid::from_rows(&["...", ".."].map(String::from)).unwrap_err();
        assert_eq!(fault.path, ["1"]);
    }
}
