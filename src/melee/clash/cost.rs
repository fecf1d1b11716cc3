//! What a meeting costs each side.

use super::{Clash, ClashOutcome};
use crate::basics::math::lerp;
use crate::basics::units::{Tick, ticks};
use crate::melee::{Cause, MeleeTuning, Part};
use crate::physics::Hand;

/// A weapon knocked out of line, and how long the arm stays limp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deflection {
    pub cause: Cause,
    pub limp: Tick,
}

impl Deflection {
    fn thrown(seconds: f32) -> Self {
        Self { cause: Cause::ThrownOpen, limp: ticks(seconds) }
    }
}

/// What a clash costs one side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClashCost {
    pub poise: f32,
    pub opening: Option<Deflection>,
    /// Away from the other fighter.
    pub push_n_s: f32,
    /// The twist on the grip, as a multiple of what an ordinary fighter can hold.
    pub wrench: f32,
    pub stun: Tick,
    pub energy: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClashEffects {
    pub outcome: ClashOutcome,
    pub attacker: ClashCost,
    pub defender: ClashCost,
}

impl Clash {
    pub fn effects(&self, tuning: &MeleeTuning) -> ClashEffects {
        let numbers = &tuning.clash;
        let outcome = self.outcome(tuning);
        let [attacker, defender] = self.along_m.map(|along_m| ClashCost {
            wrench: self.impulse_n_s * along_m / numbers.disarm_n_m_s,
            ..ClashCost::default()
        });
        // No weapon is wrenched from the hand of one who kicks.
        let attacker = if self.attack.hand() == Hand::Body { ClashCost::default() } else { attacker };
        let mut effects = ClashEffects { outcome, attacker, defender };
        let ClashEffects { attacker, defender, .. } = &mut effects;
        // A flat spreads the force over the arm; an edge sends it all down one line.
        let shock_n_s = self.impulse_n_s * lerp(numbers.flat_shock, 1.0, self.edge);
        match outcome {
            ClashOutcome::Perfect => {
                attacker.poise = numbers.parried_poise + numbers.parried_poise_per_n_s * self.impulse_n_s;
                let open_s = numbers.open_s + numbers.open_s_per_m_s * self.deflection_m_s;
                let squareness = if self.attack.is_cut() { self.angle_deg / 90.0 } else { 1.0 };
                attacker.opening =
                    Some(Deflection::thrown(open_s * (1.0 - numbers.open_by_angle * (1.0 - squareness))));
                defender.poise = numbers.parry_poise_per_n_s * shock_n_s;
                defender.wrench = 0.0;
                return effects;
            }
            _ if self.attack.part() == Part::Shield => self.break_guard(defender, tuning),
            _ if self.against.hand == Hand::Shield => self.meet_shield(outcome, attacker, defender, tuning),
            ClashOutcome::Block => {
                defender.poise = numbers.block_poise_per_n_s * shock_n_s * self.attack.numbers.shock;
            }
            ClashOutcome::Glancing => {
                // The impulse of a glance is small, but the arm has to ride the blow down the blade.
                defender.poise = numbers.glancing_poise_per_m_s * self.arriving.length();
                defender.push_n_s = numbers.glancing_push_n_s;
                attacker.opening = self.was_parried.then(|| Deflection::thrown(numbers.glancing_open_s));
            }
            ClashOutcome::Slide => {}
        }
        attacker.wrench = 0.0;
        if self.was_blocked && outcome != ClashOutcome::Slide {
            self.charge_for_block(defender);
        }
        effects
    }

    fn charge_for_block(&self, defender: &mut ClashCost) {
        let numbers = &self.attack.numbers;
        (defender.stun, defender.energy) = (ticks(numbers.block_stun_s), numbers.block_energy);
        let holds_ground = self.was_braced && self.against.hand == Hand::Shield;
        if !holds_ground && numbers.block_push_n_s.abs() > defender.push_n_s {
            defender.push_n_s = numbers.block_push_n_s;
        }
    }

    fn break_guard(&self, defender: &mut ClashCost, tuning: &MeleeTuning) {
        defender.poise = tuning.clash.block_poise_per_n_s * self.impulse_n_s;
        if self.impulse_n_s >= tuning.shield.guard_break_n_s {
            defender.opening =
                Some(Deflection { cause: Cause::Displaced, limp: ticks(tuning.bind.displaced_s) });
        }
    }

    fn meet_shield(
        &self,
        outcome: ClashOutcome,
        attacker: &mut ClashCost,
        defender: &mut ClashCost,
        tuning: &MeleeTuning,
    ) {
        let numbers = &tuning.shield;
        defender.wrench = 0.0;
        let shock = numbers.poise_per_n_s * self.impulse_n_s;
        if outcome != ClashOutcome::Block {
            // A blow that is shed takes the rest of its force with it.
            defender.poise = shock * numbers.face_shock * (1.0 - self.speed_kept);
            attacker.opening = Some(Deflection::thrown(numbers.slid_open_s));
            return;
        }
        defender.poise = shock * lerp(numbers.face_shock, 1.0, self.rim);
        if self.was_braced {
            let excess_n_s = self.impulse_n_s * (1.0 - self.rim).sqrt() - numbers.heavy_blow_n_s;
            attacker.poise = if excess_n_s > 0.0 {
                numbers.reflected_poise + numbers.poise_per_n_s * excess_n_s
            } else {
                0.0
            };
        } else {
            defender.push_n_s = numbers.unbraced_push * self.impulse_n_s;
        }
    }
}
