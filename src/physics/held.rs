//! A weapon or a shield: a rigid body with an axis, held in a hand.

use glam::{Vec2, Vec3, Vec3A};

use super::arm::{Arm, Pose};
use super::closest::{Core, Segment};
use super::tuning::BodyTuning;
use crate::basics::math::{at_height, cayley, cross};

/// Caps that no swing comes near. They keep absurd tuning finite.
const MAX_SPEED_M_S: f32 = 80.0;
const MAX_SPIN_RAD_S: f32 = 150.0;

/// How far apart two cores are when their skins touch.
pub(super) const TOUCHING_M: f32 = 2.0 * Held::SKIN_M;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Weapon,
    Shield,
    /// No hand, but whatever else a body strikes with.
    Body,
}

impl Hand {
    pub(super) const ALL: [Self; 3] = [Self::Weapon, Self::Shield, Self::Body];
}

/// How many things one body can move.
pub(super) const SLOTS: usize = Hand::ALL.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldId {
    pub body: usize,
    pub hand: Hand,
}

impl HeldId {
    pub(super) fn slot(self) -> usize {
        SLOTS * self.body + self.hand as usize
    }

    pub(super) fn of_slot(slot: usize) -> Self {
        Self { body: slot / SLOTS, hand: Hand::ALL[slot % SLOTS] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Lies along the axis, from `butt_m` behind the hand to `length_m` ahead of it.
    Rod { length_m: f32, butt_m: f32, balance_m: f32, edged: bool },
    /// Centred on the hand, facing along the axis.
    Disc { radius_m: f32 },

    /// Centred on the hand.
    Ball { radius_m: f32 },
}

#[derive(Clone, Copy, Debug)]
pub struct Held {
    shape: Shape,
    /// How far ahead of the hand the centre of mass lies.
    pub(super) balance_m: f32,
    /// From the centre of mass to the furthest point.
    pub(super) extent_m: f32,
    pub(super) inverse_mass: f32,
    /// About the centre of mass, across the axis. Roll about the axis is not simulated.
    pub(super) inverse_inertia: f32,
    pub(super) centre: Vec3A,
    pub(super) axis: Vec3A,
    pub(super) velocity: Vec3A,
    pub(super) spin: Vec3A,
    /// The way the edge faces, in the arena's frame. The wrist sets it outright.
    pub edge: Vec3,
    pub arm: Arm,
}

/// The point of a held object that is nearest to a body.
pub struct Proximity {
    pub point: Vec3A,
    pub gap_m: f32,
}

impl Held {
    /// Half the thickness of every blade, haft and shield.
    pub const SKIN_M: f32 = 0.02;

    /// At rest in `pose`, which is in the arena's frame.
    pub fn new(shape: Shape, mass_kg: f32, inertia_kg_m2: f32, pose: Pose) -> Self {
        let (balance_m, extent_m) = match shape {
            Shape::Rod { length_m, butt_m, balance_m, .. } => {
                (balance_m, (length_m - balance_m).max(butt_m + balance_m))
            }
            Shape::Disc { radius_m } | Shape::Ball { radius_m } => (0.0, radius_m),
        };
        Self {
            shape,
            balance_m,
            extent_m,
            inverse_mass: 1.0 / mass_kg,
            inverse_inertia: 1.0 / inertia_kg_m2,
            centre: (pose.hand + pose.axis * balance_m).into(),
            axis: pose.axis.into(),
            velocity: Vec3A::ZERO,
            spin: Vec3A::ZERO,
            edge: Vec3::ZERO,
            arm: Arm::default(),
        }
    }

    /// Becomes another object in the same hand, moving as before.
    pub fn reshape(&mut self, shape: Shape, mass_kg: f32, inertia_kg_m2: f32) {
        let Self { velocity, spin, edge, arm, .. } = *self;
        *self = Self { velocity, spin, edge, arm, ..Self::new(shape, mass_kg, inertia_kg_m2, self.pose()) };
    }

    pub fn hand(&self) -> Vec3A {
        self.centre - self.axis * self.balance_m
    }

    /// In the arena's frame.
    pub fn pose(&self) -> Pose {
        Pose { hand: self.hand().into(), axis: self.axis.into() }
    }

    /// The point of a rod, or the centre of a disc.
    pub fn tip(&self) -> Vec3A {
        match self.shape {
            Shape::Rod { length_m, .. } => self.hand() + self.axis * length_m,
            Shape::Disc { .. } => self.centre,
            Shape::Ball { radius_m } => self.centre + self.axis * radius_m,
        }
    }

    pub(super) fn core(&self) -> Core {
        match self.shape {
            Shape::Rod { butt_m, .. } => {
                Core::Segment(Segment { from: self.hand() - self.axis * butt_m, to: self.tip() })
            }
            Shape::Disc { radius_m } => Core::Disc { centre: self.centre, normal: self.axis, radius_m },
            // Not quite a point, which would have no direction.
            Shape::Ball { .. } => {
                Core::Segment(Segment { from: self.centre, to: self.centre + self.axis * 1e-3 })
            }
        }
    }

    /// How much further than usual its skin stands from its core.
    pub(super) fn girth_m(&self) -> f32 {
        if let Shape::Ball { radius_m } = self.shape { radius_m - Self::SKIN_M } else { 0.0 }
    }

    /// How far its core is from another's when their skins touch.
    pub(super) fn touching_m(&self, other: &Self) -> f32 {
        TOUCHING_M + self.girth_m() + other.girth_m()
    }

    /// The space between its skin and another's.
    pub(super) fn gap_m(&self, other: &Self) -> f32 {
        self.core().closest(&other.core()).distance() - self.touching_m(other)
    }

    /// How near it is to touching a body of this size that stands at `position`.
    pub fn approach(&self, position: Vec2, size: f32, tuning: &BodyTuning) -> Proximity {
        // A large fighter's legs still come down to where a small one can reach them.
        let heights_m = [tuning.hit_bottom_m * size.min(1.0), tuning.hit_top_m * size];
        let [from, to] = heights_m.map(|height_m| at_height(position, height_m));
        let closest = self.core().closest(&Core::Segment(Segment { from, to }));
        Proximity {
            point: closest.on_first,
            gap_m: closest.distance() - tuning.hit_radius_m * size - Self::SKIN_M - self.girth_m(),
        }
    }

    /// An upper bound on the speed of any of its points.
    pub(super) fn top_speed(&self) -> f32 {
        self.velocity.length() + self.spin.length() * self.extent_m
    }

    /// How far ahead of the hand a point lies, along the axis.
    pub(super) fn along_m(&self, point: Vec3A) -> f32 {
        (point - self.hand()).dot(self.axis)
    }

    /// From 0 with the flat toward `direction`, to 1 with the edge. A haft or disc has no edge.
    pub(super) fn edge_toward(&self, direction: Vec3A) -> f32 {
        let Shape::Rod { edged: true, .. } = self.shape else { return 0.0 };
        let [edge, direction] = [self.edge.into(), direction].map(|vector| cross(self.axis, vector));
        let lengths = (edge.length_squared() * direction.length_squared()).sqrt();
        (edge.dot(direction).abs() / lengths.max(f32::MIN_POSITIVE)).min(1.0)
    }

    /// How far along a straight flight it is struck, as a fraction.
    pub fn intercept(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let flight = Segment { from: from.into(), to: to.into() };
        let meeting = Core::Segment(flight).closest(&self.core());
        (meeting.distance() <= TOUCHING_M)
            .then(|| meeting.on_first.distance(flight.from) / from.distance(to).max(1e-6))
    }

    pub fn velocity_at(&self, point: Vec3A) -> Vec3A {
        self.velocity + cross(self.spin, point - self.centre)
    }

    /// The turn that an impulse at `point` causes, per unit of inverse inertia.
    pub(super) fn leverage(&self, point: Vec3A, impulse: Vec3A) -> Vec3A {
        cross(point - self.centre, impulse).reject_from_normalized(self.axis)
    }

    /// The speed that a unit impulse along `direction` gives to `point`, in that direction.
    pub(super) fn mobility(&self, point: Vec3A, direction: Vec3A) -> f32 {
        self.mobility_at(self.leverage(point, direction))
    }

    pub(super) fn mobility_at(&self, leverage: Vec3A) -> f32 {
        self.inverse_mass + self.inverse_inertia * leverage.length_squared()
    }

    pub(super) fn strike(&mut self, point: Vec3A, impulse_n_s: Vec3A) {
        self.jolt(impulse_n_s, self.leverage(point, impulse_n_s));
    }

    /// An impulse at the centre of mass, and a turning one about it.
    pub(super) fn jolt(&mut self, impulse_n_s: Vec3A, turn_n_m_s: Vec3A) {
        self.velocity += impulse_n_s * self.inverse_mass;
        self.spin += turn_n_m_s * self.inverse_inertia;
    }

    /// Moves it as [`Self::strike`] would in one second, and leaves its velocity alone.
    pub(super) fn nudge(&mut self, point: Vec3A, impulse_n_s: Vec3A) {
        self.axis = cayley(self.axis, self.leverage(point, impulse_n_s), self.inverse_inertia);
        self.centre += impulse_n_s * self.inverse_mass;
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.centre += self.velocity * seconds;
        self.axis = cayley(self.axis, self.spin, seconds);
    }

    /// Sheds the rounding errors of a tick.
    pub(super) fn tidy(&mut self) {
        self.axis = self.axis.normalize_or(Vec3A::Z);
        self.velocity = self.velocity.clamp_length_max(MAX_SPEED_M_S);
        self.spin = self.spin.reject_from_normalized(self.axis).clamp_length_max(MAX_SPIN_RAD_S);
    }

    pub(super) fn kinetic_energy_j(&self) -> f32 {
        0.5 * (self.velocity.length_squared() / self.inverse_mass
            + self.spin.length_squared() / self.inverse_inertia)
    }
}
