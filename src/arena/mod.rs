//! The ground a fight is held on: a grid of one-metre cells, and the zones laid over it.

mod grid;
mod route;
mod zone;

pub use grid::{Grid, Obstacle, Tile};
pub use route::{Atlas, Route};
pub use zone::{Policy, Zone, zone_at};
