//! Closest points between the cores of held objects. A shape is its core plus a thin skin.

use glam::Vec3A;

use crate::basics::math::cross;

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub from: Vec3A,
    pub to: Vec3A,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Core {
    Segment(Segment),
    Disc { centre: Vec3A, normal: Vec3A, radius_m: f32 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Closest {
    pub on_first: Vec3A,
    pub on_second: Vec3A,
}

impl Closest {
    pub fn distance(&self) -> f32 {
        self.on_first.distance(self.on_second)
    }

    pub fn swapped(self) -> Self {
        Self { on_first: self.on_second, on_second: self.on_first }
    }
}

impl Segment {
    pub fn at(&self, fraction: f32) -> Vec3A {
        self.from + (self.to - self.from) * fraction
    }

    pub fn nearest(&self, point: Vec3A) -> Vec3A {
        let span = self.to - self.from;
        self.at(((point - self.from).dot(span) / span.length_squared().max(1e-12)).clamp(0.0, 1.0))
    }

    /// Minimises over the two lines, clamps to this segment, then projects across and back.
    /// Parallel lines have no single minimum, and start from the middle.
    fn closest_to_segment(&self, other: &Self) -> Closest {
        let (span, other_span) = (self.to - self.from, other.to - other.from);
        let across = cross(span, other_span);
        let fraction = if across.length_squared() > 1e-10 {
            (cross(other.from - self.from, other_span).dot(across) / across.length_squared()).clamp(0.0, 1.0)
        } else {
            0.5
        };
        let on_second = other.nearest(self.at(fraction));
        Closest { on_first: self.nearest(on_second), on_second }
    }

    /// The distance to a convex set is convex along a segment, so bisect on its slope.
    pub fn closest_to_convex(&self, nearest: impl Fn(Vec3A) -> Vec3A) -> Closest {
        const HALVINGS: usize = 12;
        let slope = |fraction| (self.at(fraction) - nearest(self.at(fraction))).dot(self.to - self.from);
        let fraction = if slope(0.0) >= 0.0 {
            0.0
        } else if slope(1.0) < 0.0 {
            1.0
        } else {
            let (mut low, mut high) = (0.0, 1.0);
            for _ in 0..HALVINGS {
                let middle = f32::midpoint(low, high);
                if slope(middle) < 0.0 { low = middle } else { high = middle }
            }
            f32::midpoint(low, high)
        };
        Closest { on_first: self.at(fraction), on_second: nearest(self.at(fraction)) }
    }
}

impl Core {
    pub fn nearest(&self, point: Vec3A) -> Vec3A {
        match *self {
            Self::Segment(segment) => segment.nearest(point),
            Self::Disc { centre, normal, radius_m } => {
                centre + (point - centre).reject_from_normalized(normal).clamp_length_max(radius_m)
            }
        }
    }

    pub fn closest(&self, other: &Self) -> Closest {
        match (self, other) {
            (Self::Segment(first), Self::Segment(second)) => first.closest_to_segment(second),
            (Self::Segment(first), Self::Disc { .. }) => {
                first.closest_to_convex(|point| other.nearest(point))
            }
            (Self::Disc { .. }, Self::Segment(_)) => other.closest(self).swapped(),
            (Self::Disc { centre, .. }, Self::Disc { .. }) => {
                // Projecting back and forth between two convex sets converges on their gap.
                const PROJECTIONS: usize = 12;
                let on_first = (0..PROJECTIONS).fold(*centre, |point, _| self.nearest(other.nearest(point)));
                Closest { on_first, on_second: other.nearest(on_first) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn segment(from: [f32; 3], to: [f32; 3]) -> Core {
        Core::Segment(Segment { from: from.into(), to: to.into() })
    }

    fn assert_gap(first: &Core, second: &Core, gap: f32) {
        for found in [first.closest(second).distance(), second.closest(first).distance()] {
            assert!((found - gap).abs() < 1e-3, "{found} is not {gap}");
        }
    }

    #[test]
    fn segments_may_cross_run_parallel_or_be_points() {
        let along_x = segment([0.0, 0.0, 0.0], [2.0, 0.0, 0.0]);
        assert_gap(&along_x, &segment([1.0, -1.0, 0.5], [1.0, 1.0, 0.5]), 0.5);
        assert_gap(&along_x, &segment([1.5, 0.3, 0.0], [9.0, 0.3, 0.0]), 0.3);
        assert_gap(&along_x, &segment([3.0, 0.0, 0.0], [4.0, 0.0, 0.0]), 1.0);
        assert_gap(&along_x, &segment([1.0, 2.0, 0.0], [1.0, 2.0, 0.0]), 2.0);
    }

    #[test]
    fn a_disc_is_met_on_its_face_or_its_rim() {
        let disc = Core::Disc { centre: Vec3A::ZERO, normal: Vec3A::X, radius_m: 0.4 };
        assert_gap(&disc, &segment([0.2, 0.1, 0.0], [1.0, 0.1, 0.0]), 0.2);
        assert_gap(&disc, &segment([-1.0, 0.0, 0.5], [1.0, 0.0, 0.5]), 0.1);
        assert_gap(&disc, &Core::Disc { centre: Vec3A::X, normal: Vec3A::Y, radius_m: 0.4 }, 0.6);
    }
}
