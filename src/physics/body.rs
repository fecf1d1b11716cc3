//! A fighter's body: a disc that walks and turns within the strength of its legs.

use glam::{Vec2, Vec3, Vec3A};

use super::tuning::BodyTuning;
use crate::basics::math::{at_height, cayley, left_of};
use crate::basics::units::TICK_S;

/// No push sends a body faster. It keeps a tick's travel under a body's own radius or so, which
/// is what lets bodies be stepped once a tick.
const MAX_SPEED_M_S: f32 = 15.0;

/// What the legs try to do during the next tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Legs {
    pub velocity: Vec2,
    pub facing: Vec2,
    pub turn_rad_s: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    /// Radians a second; positive raises the facing.
    pub spin: f32,
    pub legs: Legs,
    /// Multiplies its lengths. Its mass goes with the square, and its legs keep up with that.
    pub size: f32,
    /// An absent body touches nothing and stays where it is.
    pub present: bool,
}

impl Body {
    pub fn new(position: Vec2, facing: Vec2) -> Self {
        let legs = Legs { facing, ..Legs::default() };
        Self { position, velocity: Vec2::ZERO, facing, spin: 0.0, legs, size: 1.0, present: true }
    }

    pub fn radius_m(&self, tuning: &BodyTuning) -> f32 {
        tuning.radius_m * self.size
    }

    /// Its mass, in ordinary bodies.
    pub(super) fn bulk(&self) -> f32 {
        self.size * self.size
    }

    /// A direction of the body's own frame (x forward, y left, z up), in the arena's.
    pub fn direction_to_world(&self, local: Vec3) -> Vec3 {
        (self.facing * local.x + left_of(self.facing) * local.y).extend(local.z)
    }

    pub fn direction_to_local(&self, world: Vec3) -> Vec3 {
        let flat = world.truncate();
        Vec3::new(flat.dot(self.facing), flat.dot(left_of(self.facing)), world.z)
    }

    pub fn point_to_world(&self, local: Vec3) -> Vec3 {
        self.position.extend(0.0) + self.direction_to_world(local)
    }

    pub fn point_to_local(&self, world: Vec3) -> Vec3 {
        self.direction_to_local(world - self.position.extend(0.0))
    }

    pub fn push(&mut self, impulse_n_s: Vec2, tuning: &BodyTuning) {
        self.speed_up(impulse_n_s / (tuning.mass_kg * self.bulk()));
    }

    fn speed_up(&mut self, change_m_s: Vec2) {
        self.velocity = (self.velocity + change_m_s).clamp_length_max(MAX_SPEED_M_S);
    }

    pub(super) fn walk(&mut self, tuning: &BodyTuning) {
        // Capping the gain at mass / tick keeps one step from overshooting the wanted speed.
        let gain = tuning.leg_gain_n_s_m.min(tuning.mass_kg / TICK_S);
        let force = ((self.legs.velocity - self.velocity) * gain).clamp_length_max(tuning.leg_force_n);
        self.speed_up(force * TICK_S / tuning.mass_kg);

        let sine = self.facing.perp_dot(self.legs.facing);
        let error = if self.facing.dot(self.legs.facing) >= 0.0 { sine } else { 1.0_f32.copysign(sine) };
        // Closing half the error a tick settles without ringing under the torque limit.
        let wanted_spin = (0.5 * error / TICK_S).clamp(-self.legs.turn_rad_s, self.legs.turn_rad_s);
        let most_change = tuning.turn_torque_n_m / tuning.inertia_kg_m2 * TICK_S;
        self.spin += (wanted_spin - self.spin).clamp(-most_change, most_change);
    }

    /// The body one tick on.
    pub(super) fn advanced(mut self) -> Self {
        self.position += self.velocity * TICK_S;
        self.facing = cayley(at_height(self.facing, 0.0), Vec3A::Z * self.spin, TICK_S)
            .truncate()
            .normalize_or(Vec2::X);
        self
    }
}
