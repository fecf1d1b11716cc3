//! The broad phase: bodies sorted into rows, so that a search costs the same in any crowd.

use glam::Vec2;

use super::Body;
use crate::basics::units::{Real, floor};

const ROW_HEIGHT_M: f32 = 3.0;

/// Wider than any map, so that one number can order bodies by row and then by x.
const ROW_LENGTH_M: f32 = 1024.0;

#[derive(Clone, Copy, Debug)]
struct Entry {
    place: f32,
    position: Vec2,
    body: usize,
}

/// Where the present bodies stood when it was last sorted.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    entries: Vec<Entry>,
}

fn row_of(y: f32) -> i32 {
    floor(y / ROW_HEIGHT_M)
}

/// The distance along all the rows, laid end to end.
fn place(row: i32, x: f32) -> f32 {
    row.real() * ROW_LENGTH_M + x.clamp(0.0, ROW_LENGTH_M - 1.0)
}

impl Neighbours {
    pub fn sort(&mut self, bodies: &[Body]) {
        if self.entries.len() != bodies.len() {
            self.entries =
                (0..bodies.len()).map(|body| Entry { place: 0.0, position: Vec2::ZERO, body }).collect();
        }
        for entry in &mut self.entries {
            let Body { position, present, .. } = bodies[entry.body];
            entry.position = position;
            entry.place = if present { place(row_of(position.y), position.x) } else { f32::INFINITY };
        }
        // The order is total, so it does not depend on the last one; but that was nearly the
        // same, which makes this sort nearly linear.
        self.entries.sort_by(|a, b| a.place.total_cmp(&b.place).then(a.body.cmp(&b.body)));
    }

    /// The bodies whose centres are within `reach` of `centre`.
    pub fn within(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        (row_of(centre.y - reach)..row_of(centre.y + reach).saturating_add(1))
            .flat_map(move |row| {
                let (first, last) = (place(row, centre.x - reach), place(row, centre.x + reach));
                self.entries[self.entries.partition_point(|entry| entry.place < first)..]
                    .iter()
                    .take_while(move |entry| entry.place <= last)
            })
            .filter(move |entry| entry.position.distance_squared(centre) <= reach * reach)
            .map(|entry| entry.body)
    }
}
