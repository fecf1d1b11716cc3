//! Contacts between two held objects: sequential impulses with friction.
//!
//! A contact is speculative. It exists just before the two touch, and removes only the speed
//! that would carry them past each other, so nothing tunnels. The true impact speed is read
//! before solving, and the bounce is added after.

use glam::Vec3A;

use super::closest::{Closest, Core};
use super::held::TOUCHING_M;
use super::report::{Meeting, Party};
use super::{Held, HeldId, PhysicsTuning};
use crate::basics::math::{cross, lerp};
use crate::basics::units::Real;

/// Within this gap two objects count as resting on each other.
const RESTING_GAP_M: f32 = 0.004;
/// A further contact whose normal disagrees with the main one would trip a slide.
const NORMALS_AGREE: f32 = 0.85;
const OVERLAP_RELIEF: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub slots: [usize; 2],
    point: Vec3A,
    normal: Vec3A,
    gap_m: f32,
    friction: f32,
    normal_mass: f32,
    /// The turn that a unit impulse along the normal gives each, per unit of inverse inertia.
    leverages: [Vec3A; 2],
    arriving: [Vec3A; 2],
    edges: [f32; 2],
    /// The energy that the two brought, if they meet hard enough to bounce.
    brought_j: Option<f32>,
    normal_impulse: f32,
    friction_impulse: Vec3A,
}

/// Adds the contacts that the pair needs during the coming slice, in which they can close by
/// `travel_m` at most. Returns the gap.
pub(super) fn find(
    slots: [usize; 2],
    pair: [&Held; 2],
    travel_m: f32,
    slice_s: f32,
    tuning: &PhysicsTuning,
    contacts: &mut Vec<Contact>,
) -> f32 {
    let [first, second] = pair.map(Held::core);
    let closest = first.closest(&second);
    let gap_m = closest.distance() - pair[0].touching_m(pair[1]);
    if gap_m > RESTING_GAP_M && (gap_m > travel_m || !will_touch(pair, travel_m, slice_s)) {
        return gap_m;
    }
    let main = Contact::new(slots, pair, closest, tuning);
    contacts.push(main);
    if pair.iter().any(|held| held.girth_m() > 0.0) {
        return gap_m;
    }
    let mut add = |support: Closest| {
        if support.distance() - TOUCHING_M < travel_m + RESTING_GAP_M
            && support.on_first.distance(closest.on_first) > TOUCHING_M
        {
            let support = Contact::new(slots, pair, support, tuning);
            contacts.extend((support.normal.dot(main.normal) > NORMALS_AGREE).then_some(support));
        }
    };
    for point in supports(&first, &second, closest.on_first).into_iter().flatten() {
        add(Closest { on_first: point, on_second: second.nearest(point) });
    }
    for point in supports(&second, &first, closest.on_second).into_iter().flatten() {
        add(Closest { on_first: first.nearest(point), on_second: point });
    }
    gap_m
}

/// With one contact, nearly parallel shapes would see-saw about it and scissor through each
/// other. These are two more, where the rod ends or has diverged by half the contact's width.
fn supports(core: &Core, other: &Core, contact: Vec3A) -> Option<[Vec3A; 2]> {
    match (core, other) {
        (Core::Segment(rod), Core::Segment(other)) => {
            let (span, other_span) = (rod.to - rod.from, other.to - other.from);
            let sine_squared = cross(span, other_span).length_squared()
                / (span.length_squared() * other_span.length_squared()).max(f32::MIN_POSITIVE);
            (sine_squared < 0.25).then(|| {
                let spread = span.normalize_or_zero() * (Held::SKIN_M / sine_squared.sqrt().max(1e-3));
                [contact - spread, contact + spread].map(|point| rod.nearest(point))
            })
        }
        (Core::Segment(rod), Core::Disc { .. }) => Some([rod.from, rod.to]),
        (Core::Disc { .. }, _) => None,
    }
}

/// Follows the pair through the slice. A speculative contact is a plane, and would also stop a
/// point that was going to pass just clear of the other blade.
fn will_touch(pair: [&Held; 2], travel_m: f32, slice_s: f32) -> bool {
    const MOST_SAMPLES: u32 = 16;
    let samples =
        (1..MOST_SAMPLES).find(|samples| samples.real() * Held::SKIN_M >= travel_m).unwrap_or(MOST_SAMPLES);
    let mut ghosts = pair.map(|held| *held);
    (0..samples).any(|_| {
        for ghost in &mut ghosts {
            ghost.advance(slice_s / samples.real());
        }
        ghosts[0].gap_m(&ghosts[1]) < 0.0
    })
}

impl Contact {
    fn new(slots: [usize; 2], pair: [&Held; 2], closest: Closest, tuning: &PhysicsTuning) -> Self {
        let point = match pair.map(|held| held.girth_m() > 0.0) {
            [true, false] => closest.on_second,
            [false, true] => closest.on_first,
            _ => closest.on_first.midpoint(closest.on_second),
        };
        let arriving = pair.map(|held| held.velocity_at(point));
        let normal = (closest.on_second - closest.on_first)
            .try_normalize()
            .unwrap_or_else(|| (arriving[0] - arriving[1]).normalize_or(Vec3A::Z));
        let edges = pair.map(|held| held.edge_toward(normal));
        let leverages = pair.map(|held| held.leverage(point, normal));
        let is_hard = (arriving[0] - arriving[1]).dot(normal) >= tuning.bounce_speed_m_s;
        Self {
            slots,
            point,
            normal,
            gap_m: closest.distance() - pair[0].touching_m(pair[1]),
            friction: lerp(tuning.flat_friction, tuning.edge_friction, edges[0] * edges[1]),
            normal_mass: 1.0 / (pair[0].mobility_at(leverages[0]) + pair[1].mobility_at(leverages[1])),
            leverages,
            arriving,
            edges,
            brought_j: is_hard.then(|| pair[0].kinetic_energy_j() + pair[1].kinetic_energy_j()),
            normal_impulse: 0.0,
            friction_impulse: Vec3A::ZERO,
        }
    }

    fn closing(&self, pair: &[&mut Held; 2]) -> Vec3A {
        pair[0].velocity_at(self.point) - pair[1].velocity_at(self.point)
    }

    fn push_apart(&self, pair: &mut [&mut Held; 2], impulse: Vec3A) {
        pair[0].strike(self.point, -impulse);
        pair[1].strike(self.point, impulse);
    }

    pub fn solve(&mut self, mut pair: [&mut Held; 2], slice_s: f32) {
        self.contact(&mut pair);
        let ([first, second], [first_leverage, second_leverage]) = (pair, self.leverages);
        let closing = (first.velocity - second.velocity).dot(self.normal) + first.spin.dot(first_leverage)
            - second.spin.dot(second_leverage);
        let excess = closing - self.gap_m.max(0.0) / slice_s;
        let impulse = (self.normal_impulse + excess * self.normal_mass).max(0.0);
        let change = impulse - self.normal_impulse;
        first.jolt(self.normal * -change, first_leverage * -change);
        second.jolt(self.normal * change, second_leverage * change);
        self.normal_impulse = impulse;
    }

    fn contact(&mut self, pair: &mut [&mut Held; 2]) {
        if self.has_pushed() {
            let (direction, speed) =
                self.closing(pair).reject_from_normalized(self.normal).normalize_and_length();
            let mobility = pair[0].mobility(self.point, direction) + pair[1].mobility(self.point, direction);
            let impulse = (self.friction_impulse + direction * speed / mobility)
                .clamp_length_max(self.friction * self.normal_impulse);
            self.push_apart(pair, impulse - self.friction_impulse);
            self.friction_impulse = impulse;
        }
    }

    pub fn has_pushed(&self) -> bool {
        self.normal_impulse > 0.0
    }

    /// Finishes an impact that the slice only brought to touch.
    pub fn bounce(&mut self, mut pair: [&mut Held; 2], tuning: &PhysicsTuning) {
        let Some(brought_j) = self.brought_j else { return };
        let impact_speed = (self.arriving[0] - self.arriving[1]).dot(self.normal);
        let spare_energy_j = brought_j - pair[0].kinetic_energy_j() - pair[1].kinetic_energy_j();
        let closing = self.closing(&pair).dot(self.normal);
        // An impulse J changes the energy by J² / 2m - J v. With friction or several contacts the
        // full bounce could cost more than the impact took, so it is capped at that.
        let mass =
            1.0 / (pair[0].mobility(self.point, self.normal) + pair[1].mobility(self.point, self.normal));
        let affordable = (closing * closing + 2.0 * spare_energy_j.max(0.0) / mass).sqrt();
        let impulse = (closing + affordable.min(tuning.restitution * impact_speed)).max(0.0) * mass;
        self.push_apart(&mut pair, self.normal * impulse);
        self.normal_impulse += impulse;
        self.contact(&mut pair);
    }

    /// Eases an overlap by moving the two, which unlike a push gives them no speed.
    pub fn relieve(&self, [first, second]: [&mut Held; 2]) {
        let overlap_m = -self.gap_m - RESTING_GAP_M;
        if overlap_m > 0.0 {
            let shift = self.normal * (overlap_m * OVERLAP_RELIEF * self.normal_mass);
            first.nudge(self.point, -shift);
            second.nudge(self.point, shift);
        }
    }

    pub fn meeting(&self, pair: [&Held; 2]) -> Meeting {
        let [first, second] = [0, 1].map(|side| Party {
            id: HeldId::of_slot(self.slots[side]),
            along_m: pair[side].along_m(self.point),
            arriving: self.arriving[side].into(),
            leaving: pair[side].velocity_at(self.point).into(),
            edge: self.edges[side],
        });
        Meeting {
            first,
            second,
            point: self.point.into(),
            normal: self.normal.into(),
            impulse_n_s: self.normal_impulse,
        }
    }
}
