//! Where a swing takes the body, and the way that it faces. Velocities have x forward and y left.

use glam::Vec2;

use super::{Swing, SwingPhase};
use crate::basics::math::turn_toward;
use crate::basics::units::TICK_S;
use crate::melee::{Footwork, MeleeTuning, Property, Situation};
use crate::physics::Body;

impl Swing {
    pub(in crate::melee) fn travel(
        &mut self,
        footwork: Footwork,
        scripted: Option<Vec2>,
        body: &Body,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Vec2 {
        self.advanced_m += body.velocity.dot(body.facing) * TICK_S;

        match scripted {
            _ if self.is_poised() => Vec2::ZERO,
            Some(velocity) => velocity,
            None if self.phase == SwingPhase::Windup => {
                self.travel_in_windup(footwork, body, situation, tuning)
            }
            None => Vec2::X * self.lunge_m_s(situation.distance_ahead(body), tuning),
        }
    }

    fn travel_in_windup(
        &mut self,
        footwork: Footwork,
        body: &Body,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Vec2 {
        let (swing, walk) = (&tuning.swing, footwork.velocity(&tuning.footwork));
        let step = if self.is_committed() {
            Vec2::ZERO
        } else {
            walk * Vec2::new(swing.step_share, swing.sidestep_share)
        };
        let is_lunging = self.elapsed + self.lunge_lead >= self.windup;
        let lunge_m_s = if is_lunging { self.attack.numbers.travel_m_s.max(0.0) } else { 0.0 };
        let ahead_m_s =
            self.homing_m_s(walk.x, body, situation, tuning) + step.x + lunge_m_s + self.carried_m_s;
        Vec2::new(ahead_m_s, if situation.is_locked { step.y } else { 0.0 })
    }

    /// The wind-up's own travel toward its mark, which brings it to its proper range whether the
    /// step that chose it is held or let go.
    fn homing_m_s(&mut self, walk_m_s: f32, body: &Body, situation: &Situation, tuning: &MeleeTuning) -> f32 {
        let (swing, numbers) = (&tuning.swing, &self.attack.numbers);
        // A lunge keeps pace with a retreat, on top of the step that it may take.
        let chased = situation.mark.filter(|_| numbers.travel_m_s > 0.0);
        let chase_m_s = chased.map_or(0.0, |mark| mark.velocity.dot(body.facing).max(0.0));
        let wanted_m_s =
            situation.distance_ahead(body).map_or(walk_m_s * swing.sidestep_share, |distance_m| {
                swing.closing_gain_per_s * (distance_m - self.length_m - numbers.range_m * self.stature.size)
            });
        let most_m_s = if self.stepped_m < numbers.step_in_m { swing.closing_m_s } else { 0.0 };
        let ahead_m_s = (wanted_m_s.min(most_m_s) + chase_m_s).clamp(-swing.closing_m_s, swing.closing_m_s);
        self.stepped_m += (ahead_m_s - chase_m_s) * TICK_S;
        ahead_m_s
    }

    /// During and after the stroke.
    fn lunge_m_s(&self, distance_m: Option<f32>, tuning: &MeleeTuning) -> f32 {
        let (swing, travel_m_s) = (&tuning.swing, self.attack.numbers.travel_m_s + self.carried_m_s);
        if travel_m_s <= 0.0 {
            return if self.ticks_to_arrival().is_none() && !self.is_pressing { travel_m_s } else { 0.0 };
        }
        let goes_on = self.phase == SwingPhase::Active || (self.has_landed && swing.lunge_follows_through);
        let room_m = distance_m
            .filter(|_| self.has_landed)
            .map_or(f32::MAX, |distance_m| distance_m - swing.lunge_stop_m);
        if self.drive > 0.0 && goes_on {
            travel_m_s.min(2.0 * swing.closing_gain_per_s * room_m.clamp(0.0, 1.0))
        } else {
            0.0
        }
    }

    /// The way a committed swing holds the body; an unchecked sweep carries it round.
    pub(in crate::melee) fn facing(&mut self, body: &Body, toward_target: Option<Vec2>) -> Vec2 {
        if self.committed_facing == Vec2::ZERO {
            self.committed_facing = body.facing;
        }
        let tracking = self
            .timeline()
            .open()
            .find_map(|property| if let Property::Turn { rad_s } = *property { Some(rad_s) } else { None });
        if let Some((rad_s, toward)) = tracking.zip(toward_target.and_then(Vec2::try_normalize)) {
            let turned = turn_toward(self.committed_facing.extend(0.0), toward.extend(0.0), rad_s * TICK_S);
            self.committed_facing = turned.truncate().normalize_or(body.facing);
        }
        if self.is_turning() {
            Vec2::from_angle(
                -self.attack.numbers.body_turn_deg.to_radians()
                    * self.attack.mirror()
                    * self.attack.numbers.path.handedness(),
            )
            .rotate(self.committed_facing)
        } else {
            self.committed_facing
        }
    }

    pub(in crate::melee) fn is_turning(&self) -> bool {
        self.attack.numbers.body_turn_deg > 0.0
            && self.since_contact.is_none()
            && self.ticks_to_arrival().is_none()
    }
}
