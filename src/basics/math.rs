//! Directions and easing. In the arena x runs right, y down and z up.

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

/// The direction of a facing in degrees: 0 is +x and 90 is +y.
pub fn heading(degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

/// The facing of a direction, from 0 up to 360.
pub fn degrees_of(direction: Vec2) -> f32 {
    let degrees = libm::atan2f(direction.y, direction.x).to_degrees();
    if degrees < 0.0 { (degrees + 360.0) % 360.0 } else { degrees }
}

/// A fighter's own left. Since y points down, it is the clockwise normal on paper.
pub fn left_of(facing: Vec2) -> Vec2 {
    Vec2::new(facing.y, -facing.x)
}

/// The unsigned angle between two directions of any length.
pub fn degrees_between(first: Vec3, second: Vec3) -> f32 {
    libm::atan2f(first.cross(second).length(), first.dot(second)).to_degrees()
}

pub fn smoothstep(progress: f32) -> f32 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}

pub fn lerp(from: f32, to: f32, progress: f32) -> f32 {
    from + (to - from) * progress
}

/// `from`, moved toward `to` by no more than `step`.
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    from + (to - from).max(-step).min(step)
}

/// The unit vector `from`, turned toward `to` by no more than about `radians`.
pub fn turn_toward(from: Vec3, to: Vec3, radians: f32) -> Vec3 {
    if from.dot(to) >= 1.0 - radians * radians / 2.0 {
        return to;
    }
    let axis = from.cross(to).try_normalize().unwrap_or_else(|| from.any_orthonormal_vector());
    cayley(from.into(), axis.into(), radians).into()
}

/// glam's own SIMD cross product fuses a multiply into an add where the processor can, and so
/// gives different bits on different machines.
pub fn cross(first: Vec3A, second: Vec3A) -> Vec3A {
    (first.zxy() * second - first * second.zxy()).zxy()
}

pub fn at_height(point: Vec2, height_m: f32) -> Vec3A {
    point.extend(height_m).into()
}

/// Rotates `direction` at the angular velocity `spin` for `seconds`.
///
/// The Cayley map `v + 2 (k × v + k × (k × v)) / (1 + k·k)`, with `k = spin seconds / 2`, is an
/// exact rotation by `2 atan |k|` and needs no trigonometry.
pub fn cayley(direction: Vec3A, spin: Vec3A, seconds: f32) -> Vec3A {
    let half_turn = spin * (0.5 * seconds);
    let swept = cross(half_turn, direction);
    direction + (swept + cross(half_turn, swept)) * (2.0 / (1.0 + half_turn.length_squared()))
}

/// The point of the segment that is nearest to `point`, as a fraction of the way along it.
pub fn nearest_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    let span = to - from;
    ((point - from).dot(span) / span.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0)
}

pub fn distance_to_segment(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    from.lerp(to, nearest_along(from, to, point)).distance(point)
}

/// How far along the segment it first comes within `radius` of `centre`, as a fraction.
pub fn enter_circle(from: Vec2, to: Vec2, centre: Vec2, radius: f32) -> Option<f32> {
    let (span, offset) = (to - from, from - centre);
    let clearance = offset.length_squared() - radius * radius;
    if clearance <= 0.0 {
        return Some(0.0);
    }
    let closing = -offset.dot(span);
    let discriminant = closing * closing - span.length_squared() * clearance;
    if closing <= 0.0 || discriminant < 0.0 {
        return None;
    }
    Some(clearance / (closing + discriminant.sqrt())).filter(|&along| along <= 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn left_of_facing_zero_lowers_y() {
        assert!(left_of(heading(0.0)).abs_diff_eq(Vec2::NEG_Y, 1e-6));
    }

    #[test]
    fn a_turn_reaches_even_the_opposite_direction() {
        let turned = (0..40).fold(Vec3::X, |axis, _| turn_toward(axis, Vec3::NEG_X, 0.1));
        assert_eq!(turned, Vec3::NEG_X);
    }

    #[test]
    fn a_segment_enters_a_circle_at_its_near_side() {
        let along = enter_circle(Vec2::ZERO, Vec2::X * 4.0, Vec2::X * 3.0, 1.0);
        assert_eq!(along, Some(0.5));
        assert_eq!(enter_circle(Vec2::ZERO, Vec2::X, Vec2::X * 3.0, 1.0), None);
    }
}
