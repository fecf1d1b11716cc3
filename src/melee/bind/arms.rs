//! Where each side of a bind leads its blade and its feet.

use glam::{Vec2, Vec3};

use super::{Bind, CHEST_DEPTH_M, CROSSING_RANGE, Exit, pair_frame};
use crate::basics::math::{left_of, smoothstep};
use crate::basics::units::{progress, ticks};
use crate::melee::{Fencer, Footwork, MeleeTuning};
use crate::physics::{Body, Held, Legs, Pose, World};

const CHEST_M: f32 = 1.4;

impl Bind {
    pub fn steer(
        &self,
        side: usize,
        fencer: &Fencer,
        strength: f32,
        world: &mut World,
        tuning: &MeleeTuning,
    ) {
        let (pose, effort) = self.aim(side, world, tuning);
        let (velocity, facing) = self.stance(side, fencer.footwork, world, tuning);
        let (body, [weapon, ..]) = world.figure_mut(self.sides[side].id.0);
        body.legs = Legs { velocity, facing, turn_rad_s: tuning.footwork.locked_turn_rad_s };
        if let (Some(held), Some(armament)) = (weapon, &fencer.armament) {
            held.arm.lead(pose.to_local(body), armament.muscle(tuning.arms.guarding, effort * strength));
        }
    }

    /// Where a side wants its weapon, in the arena, and the share of its strength that it uses.
    pub(super) fn aim(&self, side: usize, world: &World, tuning: &MeleeTuning) -> (Pose, f32) {
        let (numbers, own) = (&tuning.bind, &self.sides[side]);
        let frame = pair_frame(self.ids(), world);
        let (mut axis, mut along_m, mut lean_m, mut strength) =
            (own.axis, own.aimed_along_m, numbers.lean_m, 1.0);
        let mut lean = own.lean;
        if let Some(elapsed) = self.driving(side, Exit::Displace, tuning) {
            lean_m += numbers.displace_m * smoothstep(progress(elapsed, ticks(numbers.displace_s * 0.6)));
            strength = numbers.displace_strength;
        }
        for winder in [0, 1] {
            let Some(elapsed) = self.driving(winder, Exit::Wind, tuning) else { continue };
            let turned = smoothstep(progress(elapsed, ticks(numbers.wind_s)));
            let (line, reach_m) = self.line_to_chest(winder, &frame, world);
            let winding = self.sides[winder].axis.lerp(line, turned).normalize_or(line);
            // The blades stay crossed, so the way that they lean turns with the winding one.
            let across = winding.cross(self.sides[1 - winder].axis).normalize_or(own.lean);
            lean = across * across.dot(own.lean).signum();
            // Both fight for the centre, and the stronger contact keeps it.
            lean_m += numbers.displace_m * 0.5 * turned * if winder == side { 0.25 } else { 1.0 };
            if winder == side {
                let thrust = smoothstep(progress(
                    elapsed.saturating_sub(ticks(numbers.wind_s)),
                    ticks(numbers.wind_thrust_s),
                ));
                let drawn_m =
                    (own.length_m - reach_m).min(own.length_m * CROSSING_RANGE.end()).max(along_m * 0.5);
                along_m += (drawn_m.min(along_m) - along_m) * turned - numbers.wind_thrust_m * thrust;
                (axis, strength) = (winding, numbers.wind_strength);
            }
        }
        let hand = self.crossing - axis * along_m + lean * (lean_m - Held::SKIN_M);
        (Pose { hand, axis }.to_world(&frame), strength)
    }

    /// The direction from the crossing to the other side's chest, and the distance to its skin.
    fn line_to_chest(&self, side: usize, frame: &Body, world: &World) -> (Vec3, f32) {
        let other = &world.bodies()[self.sides[1 - side].id.0];
        let chest = frame.point_to_local(other.position.extend(CHEST_M * other.size.min(1.0)));
        let (line, distance_m) = (chest - self.crossing).normalize_and_length();
        (line, distance_m - CHEST_DEPTH_M * other.size)
    }

    /// The velocity that a side's legs are to keep, and the way that it faces.
    fn stance(&self, side: usize, footwork: Footwork, world: &World, tuning: &MeleeTuning) -> (Vec2, Vec2) {
        let toward = pair_frame(self.ids(), world).facing * if side == 0 { 1.0 } else { -1.0 };
        let step = if self.driving(side, Exit::Grapple, tuning).is_some() {
            Vec2::X * tuning.bind.rush_m_s
        } else {
            footwork.direction() * tuning.bind.step_m_s
        };
        (toward * step.x + left_of(toward) * step.y, toward)
    }
}
