//! The broad phase: bodies sorted into rows, so that a search costs the same in any crowd.

use glam::Vec2;

use super::Body;
use crate::basics::units::{Real, floor};

/// Among so few bodies, trying every pair is quicker than searching.
const FEW: usize = 4;
const ROW_HEIGHT_M: f32 = 3.0;

/// Wider than any map, so that one number can order bodies by row and then by x.
const ROW_LENGTH_M: f32 = 1024.0;

#[derive(Clone, Copy, Debug)]
struct SortedBody {
    place: f32,
    position: Vec2,
    body: usize,
}

/// Where the present bodies stood when it was last sorted.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    entries: Vec<SortedBody>,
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
                (0..bodies.len()).map(|body| SortedBody { place: 0.0, position: Vec2::ZERO, body }).collect();
        }
        for entry in &mut self.entries {
            let Body { position, present, .. } = bodies[entry.body];
            entry.position = position;
            entry.place = if present { place(row_of(position.y), position.x) } else { f32::INFINITY };
        }
        // The order is total, so it does not depend on the last one; but that was nearly the
        // same, which makes this sort nearly linear.
        let order = |a: &SortedBody, b: &SortedBody| a.place.total_cmp(&b.place).then(a.body.cmp(&b.body));
        if !self.entries.is_sorted_by(|a, b| a.place < b.place) {
            self.entries.sort_by(order);
        }
    }

    /// The entries of one row whose x is within `reach` of this one.
    fn stretch(&self, row: i32, x: f32, reach: f32) -> impl Iterator<Item = &SortedBody> {
        let (first, last) = (place(row, x - reach), place(row, x + reach));
        self.entries[self.entries.partition_point(|entry| entry.place < first)..]
            .iter()
            .take_while(move |entry| entry.place <= last)
    }

    /// The bodies whose centres are within `reach` of `centre`.
    pub fn within(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        (row_of(centre.y - reach)..row_of(centre.y + reach).saturating_add(1))
            .flat_map(move |row| self.stretch(row, centre.x, reach))
            .filter(move |entry| entry.position.distance_squared(centre) <= reach * reach)
            .map(|entry| entry.body)
    }

    /// Visits once each two bodies whose centres are within `reach` of each other.
    pub fn for_each_pair(&self, reach: f32, mut visit: impl FnMut(usize, usize)) {
        for (index, own) in self.entries.iter().enumerate().take_while(|(_, own)| own.place.is_finite()) {
            let mut consider = |other: &SortedBody| {
                if other.position.distance_squared(own.position) <= reach * reach {
                    visit(own.body, other.body);
                }
            };
            if self.entries.len() <= FEW {
                self.entries[index + 1..]
                    .iter()
                    .take_while(|other| other.place.is_finite())
                    .for_each(consider);
                continue;
            }
            let (row, Vec2 { x, y }) = (row_of(own.position.y), own.position);
            let last = place(row, x + reach);
            self.entries[index + 1..].iter().take_while(|other| other.place <= last).for_each(&mut consider);
            for passed in row..row_of(y + reach) {
                self.stretch(passed + 1, x, reach).for_each(&mut consider);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::basics::dice::Dice;

    #[test]
    fn every_near_pair_is_visited_once() {
        let mut rng = Dice::new(1).stream();
        let mut scatter = |index: usize| Body {
            present: !index.is_multiple_of(7),
            ..Body::new(Vec2::new(rng.random_range(0.0..12.0), rng.random_range(0.0..12.0)), Vec2::X)
        };
        let bodies: Vec<Body> = (0..60).map(&mut scatter).collect();
        let mut neighbours = Neighbours::default();
        neighbours.sort(&bodies);
        for reach in [0.7, 2.0, 7.0] {
            let mut found = Vec::new();
            neighbours
                .for_each_pair(reach, |first, second| found.push([first.min(second), first.max(second)]));
            found.sort_unstable();
            let all = (0..60).flat_map(|first| (first + 1..60).map(move |second| [first, second]));
            let is_near = |pair: &[usize; 2]| {
                let [first, second] = pair.map(|index| bodies[index]);
                first.present && second.present && first.position.distance(second.position) <= reach
            };
            assert!(!found.is_empty());
            assert_eq!(found, all.filter(is_near).collect::<Vec<_>>());
        }
    }
}
