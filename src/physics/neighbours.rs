//! The broad phase: bodies sorted into rows, so that a search costs the same in any crowd.

use glam::Vec2;

use super::Body;
use crate::basics::units::floor;

const ROW_HEIGHT_M: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
struct Entry {
    row: i32,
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

impl Neighbours {
    pub fn sort(&mut self, bodies: &[Body]) {
        if self.entries.len() != bodies.len() {
            self.entries =
                (0..bodies.len()).map(|body| Entry { row: 0, position: Vec2::ZERO, body }).collect();
        }
        for entry in &mut self.entries {
            let body = &bodies[entry.body];
            entry.position = body.position;
            entry.row = if body.present { row_of(body.position.y) } else { i32::MAX };
        }
        // The order is total, so it does not depend on the last one; but that was nearly the
        // same, which makes this sort nearly linear.
        self.entries.sort_by(|a, b| {
            a.row.cmp(&b.row).then(a.position.x.total_cmp(&b.position.x)).then(a.body.cmp(&b.body))
        });
    }

    /// The bodies whose centres are within `reach` of `centre`.
    pub fn within(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        (row_of(centre.y - reach)..=row_of(centre.y + reach))
            .flat_map(move |row| {
                let is_before = |entry: &Entry| {
                    entry.row < row || (entry.row == row && entry.position.x < centre.x - reach)
                };
                self.entries[self.entries.partition_point(is_before)..]
                    .iter()
                    .take_while(move |entry| entry.row == row && entry.position.x <= centre.x + reach)
            })
            .filter(move |entry| entry.position.distance_squared(centre) <= reach * reach)
            .map(|entry| entry.body)
    }
}
