//! A weapon or a shield: a rigid body with an axis, held in a hand.

use glam::Vec3;

use super::arm::{Arm, Pose};
use super::closest::{Core, Segment};
use crate::basics::math::cayley;

/// Caps that no swing comes near. They keep absurd tuning finite.
const MAX_SPEED_M_S: f32 = 80.0;
const MAX_SPIN_RAD_S: f32 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Weapon,
    Shield,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldId {
    pub body: usize,
    pub hand: Hand,
}

impl HeldId {
    pub(super) fn slot(self) -> usize {
        2 * self.body + usize::from(self.hand == Hand::Shield)
    }

    pub(super) fn of_slot(slot: usize) -> Self {
        Self { body: slot / 2, hand: if slot.is_multiple_of(2) { Hand::Weapon } else { Hand::Shield } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Lies along the axis, from `butt_m` behind the hand to `length_m` ahead of it.
    Rod { length_m: f32, butt_m: f32, balance_m: f32, edged: bool },
    /// Centred on the hand, facing along the axis.
    Disc { radius_m: f32 },
}

#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub shape: Shape,
    pub(super) inverse_mass: f32,
    /// About the centre of mass, across the axis. Roll about the axis is not simulated.
    pub(super) inverse_inertia: f32,
    pub(super) centre: Vec3,
    pub(super) axis: Vec3,
    pub(super) velocity: Vec3,
    pub(super) spin: Vec3,
    /// The way the edge faces, in the arena's frame. The wrist sets it outright.
    pub edge: Vec3,
    pub arm: Arm,
}

impl Held {
    /// Half the thickness of every blade, haft and shield.
    pub const SKIN_M: f32 = 0.02;

    /// At rest in `pose`, which is in the arena's frame.
    pub fn new(shape: Shape, mass_kg: f32, inertia_kg_m2: f32, pose: Pose) -> Self {
        let mut held = Self {
            shape,
            inverse_mass: 1.0 / mass_kg,
            inverse_inertia: 1.0 / inertia_kg_m2,
            centre: pose.hand,
            axis: pose.axis,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            edge: Vec3::ZERO,
            arm: Arm::default(),
        };
        held.centre += pose.axis * held.balance_m();
        held
    }

    /// Becomes another object in the same hand, moving as before.
    pub fn reshape(&mut self, shape: Shape, mass_kg: f32, inertia_kg_m2: f32) {
        let Self { velocity, spin, edge, arm, .. } = *self;
        *self = Self { velocity, spin, edge, arm, ..Self::new(shape, mass_kg, inertia_kg_m2, self.pose()) };
    }

    pub(super) fn balance_m(&self) -> f32 {
        match self.shape {
            Shape::Rod { balance_m, .. } => balance_m,
            Shape::Disc { .. } => 0.0,
        }
    }

    pub fn hand(&self) -> Vec3 {
        self.centre - self.axis * self.balance_m()
    }

    /// In the arena's frame.
    pub fn pose(&self) -> Pose {
        Pose { hand: self.hand(), axis: self.axis }
    }

    /// The point of a rod, or the centre of a disc.
    pub fn tip(&self) -> Vec3 {
        match self.shape {
            Shape::Rod { length_m, .. } => self.hand() + self.axis * length_m,
            Shape::Disc { .. } => self.centre,
        }
    }

    pub(super) fn core(&self) -> Core {
        match self.shape {
            Shape::Rod { butt_m, .. } => {
                Core::Segment(Segment { from: self.hand() - self.axis * butt_m, to: self.tip() })
            }
            Shape::Disc { radius_m } => Core::Disc { centre: self.centre, normal: self.axis, radius_m },
        }
    }

    /// The distance from the centre of mass to the furthest point.
    pub(super) fn extent_m(&self) -> f32 {
        match self.shape {
            Shape::Rod { length_m, butt_m, balance_m, .. } => (length_m - balance_m).max(butt_m + balance_m),
            Shape::Disc { radius_m } => radius_m,
        }
    }

    /// An upper bound on the speed of any of its points.
    pub(super) fn top_speed(&self) -> f32 {
        self.velocity.length() + self.spin.length() * self.extent_m()
    }

    /// How far ahead of the hand a point lies, along the axis.
    pub fn along_m(&self, point: Vec3) -> f32 {
        (point - self.hand()).dot(self.axis)
    }

    /// From 0 with the flat toward `direction`, to 1 with the edge. A haft or disc has no edge.
    pub fn edge_toward(&self, direction: Vec3) -> f32 {
        match self.shape {
            Shape::Rod { edged: true, .. } => {
                let across = |vector: Vec3| vector.reject_from_normalized(self.axis).normalize_or_zero();
                across(self.edge).dot(across(direction)).abs()
            }
            _ => 0.0,
        }
    }

    /// How far along a straight flight it is struck, as a fraction.
    pub fn intercept(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let meeting = Core::Segment(Segment { from, to }).closest(&self.core());
        (meeting.distance() <= 2.0 * Self::SKIN_M)
            .then(|| meeting.on_first.distance(from) / from.distance(to).max(1e-6))
    }

    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(point - self.centre)
    }

    /// The turn that a unit impulse at `point` causes, per unit of inverse inertia.
    fn leverage(&self, point: Vec3, impulse: Vec3) -> Vec3 {
        (point - self.centre).cross(impulse).reject_from_normalized(self.axis)
    }

    /// The speed that a unit impulse along `direction` gives to `point`, in that direction.
    pub(super) fn mobility(&self, point: Vec3, direction: Vec3) -> f32 {
        self.inverse_mass + self.inverse_inertia * self.leverage(point, direction).length_squared()
    }

    pub fn strike(&mut self, point: Vec3, impulse_n_s: Vec3) {
        self.velocity += impulse_n_s * self.inverse_mass;
        self.spin += self.leverage(point, impulse_n_s) * self.inverse_inertia;
    }

    /// Moves it as [`Self::strike`] would in one second, and leaves its velocity alone.
    pub(super) fn nudge(&mut self, point: Vec3, impulse_n_s: Vec3) {
        self.axis = cayley(self.axis, self.leverage(point, impulse_n_s), self.inverse_inertia);
        self.centre += impulse_n_s * self.inverse_mass;
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.centre += self.velocity * seconds;
        self.axis = cayley(self.axis, self.spin, seconds);
    }

    /// Sheds the rounding errors of a tick.
    pub(super) fn tidy(&mut self) {
        self.axis = self.axis.normalize_or(Vec3::Z);
        self.velocity = self.velocity.clamp_length_max(MAX_SPEED_M_S);
        self.spin = self.spin.reject_from_normalized(self.axis).clamp_length_max(MAX_SPIN_RAD_S);
    }

    pub(super) fn kinetic_energy_j(&self) -> f32 {
        0.5 * (self.velocity.length_squared() / self.inverse_mass
            + self.spin.length_squared() / self.inverse_inertia)
    }
}
