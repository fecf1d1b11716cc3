//! Reads a meeting of blades, or of a blade and a shield.
//!
//! The solver has already moved both. A meeting is measured over two ticks and named by the speed
//! that the attack kept along its own line, which unlike the angle of deflection falls steadily
//! as a meeting gets squarer. The name then sets what the meeting costs each side.

use glam::Vec3;
use strum::{Display, IntoStaticStr, VariantNames};

use super::{Action, Attack, Cause, Fencer, MeleeTuning, Part, Phase};
use crate::basics::math::{degrees_between, lerp};
use crate::basics::units::{Tick, ticks};
use crate::physics::{Hand, HeldId, Meeting, Scrape, World};

#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum ClashOutcome {
    Perfect,
    Glancing,
    Block,
    Slide,
}

/// A meeting as the attacker felt it.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent fact about the meeting")]
pub struct Clash {
    pub attack: Attack,
    pub against: HeldId,
    pub point: Vec3,
    /// From the attack toward what it met.
    pub normal: Vec3,
    /// The attack's velocity at the contact, before it.
    pub arriving: Vec3,
    /// 90 is square on, 0 a graze.
    pub angle_deg: f32,
    pub speed_kept: f32,
    /// How fast the defender's hand was pushing into the blow.
    pub push_m_s: f32,
    pub impulse_n_s: f32,
    /// From 0 if either offered a flat, to 1 for edge on edge.
    pub edge: f32,
    /// How far the blow was from striking a shield's face: 0 on it, 1 on the rim.
    rim: f32,
    /// The largest change in the contact point's velocity.
    deflection_m_s: f32,
    along_m: [f32; 2],
    was_parried: bool,
    was_braced: bool,
    /// Whether what it met was held in its way, and the attacker did not mean to stay on it.
    was_blocked: bool,
    /// Both were attacking, and the other's blade was the faster; it reports the meeting.
    pub is_echo: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Impact {
    clash: Clash,
    age: Tick,
}

/// A weapon knocked out of line, and how long the arm stays limp.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub cause: Cause,
    pub limp: Tick,
}

impl Opening {
    fn thrown(seconds: f32) -> Self {
        Self { cause: Cause::ThrownOpen, limp: ticks(seconds) }
    }
}

/// What a clash costs one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Toll {
    pub poise: f32,
    pub opening: Option<Opening>,
    /// Away from the other fighter.
    pub push_n_s: f32,
    /// The twist on the grip, as a multiple of what an ordinary fighter can hold.
    pub wrench: f32,
    pub stun: Tick,
    pub energy: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Fallout {
    pub outcome: ClashOutcome,
    pub attacker: Toll,
    pub defender: Toll,
}

impl Fencer {
    /// Takes in a meeting, of which this fencer is the first party and `other` the second.
    pub fn feel(&mut self, meeting: &Meeting, other: &Self, world: &World, tuning: &MeleeTuning) {
        let Meeting { first: own, second: theirs, normal, impulse_n_s, point } = *meeting;
        let swing = match &mut self.action {
            Action::Parry(parry) => {
                parry.has_met |= parry.is_out();
                return;
            }
            Action::Swing(swing) if swing.hand() == own.id.hand && swing.is_live(tuning) => swing,
            _ => return,
        };
        swing.feel(impulse_n_s);
        let is_steady = (own.arriving - theirs.arriving).length() < tuning.bind.settle_m_s;
        swing.is_resting = swing.is_pressing && is_steady && theirs.id.hand == Hand::Weapon;

        if !swing.met.contains(&theirs.id.body) {
            swing.met.push(theirs.id.body);
            let counter =
                other.swing().filter(|swing| swing.hand() == theirs.id.hand && swing.is_live(tuning));
            let edge = own.edge * theirs.edge;
            swing.is_pressing |= swing.attack.is_cut()
                && counter.is_some_and(|swing| swing.attack.is_cut())
                && edge >= tuning.bind.lock_edge;
            let speeds = [own, theirs]
                .map(|party| (party.arriving.length_squared(), std::cmp::Reverse(party.id.body)));
            let clash = Clash {
                attack: swing.attack.clone(),
                against: theirs.id,
                point,
                normal,
                arriving: own.arriving,
                angle_deg: (90.0 - degrees_between(own.arriving, normal)).max(0.0),
                speed_kept: 1.0,
                push_m_s: (world.bodies()[theirs.id.body].velocity.extend(0.0) - theirs.arriving).dot(normal),
                impulse_n_s: 0.0,
                edge,
                rim: world
                    .held(theirs.id)
                    .map_or(1.0, |held| held.pose().axis.cross(normal).length_squared()),
                deflection_m_s: 0.0,
                along_m: [own.along_m, theirs.along_m],
                was_parried: matches!(other.action, Action::Parry(parry) if parry.is_out()),
                was_braced: other.is_braced(),
                was_blocked: other.is_defending() && !swing.is_pressing,
                is_echo: counter.is_some() && speeds[0] < speeds[1],
            };
            self.impacts.push(Impact { clash, age: 0 });
        }
        if let Some(Impact { clash, .. }) =
            self.impacts.iter_mut().find(|impact| impact.clash.against == theirs.id)
        {
            clash.impulse_n_s += impulse_n_s;
            clash.speed_kept = clash
                .speed_kept
                .min(own.leaving.dot(clash.arriving) / clash.arriving.length_squared().max(1e-6));
            clash.deflection_m_s = clash.deflection_m_s.max(own.leaving.distance(clash.arriving));
        }
    }

    /// Takes in a wall or pillar, and returns the attack that it stopped.
    pub fn feel_scrape(&mut self, scrape: &Scrape, tuning: &MeleeTuning) -> Option<Attack> {
        let Action::Swing(swing) = &mut self.action else { return None };
        let is_stopped = swing.phase == Phase::Active
            && swing.hand() == scrape.by.hand
            && scrape.impulse_n_s >= tuning.clash.wall_stop_n_s;
        is_stopped.then(|| {
            swing.stop();
            swing.attack.clone()
        })
    }

    /// The next meeting whose measuring is done. Call it until it gives none, once a tick.
    pub fn take_clash(&mut self) -> Option<Clash> {
        if let Some(index) = self.impacts.iter().position(|impact| impact.age > 0) {
            return Some(self.impacts.remove(index).clash);
        }
        for impact in &mut self.impacts {
            impact.age += 1;
        }
        None
    }
}

impl Clash {
    pub fn outcome(&self, tuning: &MeleeTuning) -> ClashOutcome {
        let numbers = &tuning.clash;
        // A thrust is beaten by being turned aside, which hardly slows it.
        let is_turned = self.attack.part() == Part::Point && self.impulse_n_s >= numbers.beaten_n_s;
        let is_pushed = self.was_parried
            && self.push_m_s > numbers.perfect_push_m_s
            && self.attack.part() != Part::Shield;
        if is_pushed && (self.speed_kept < numbers.perfect_kept || is_turned) {
            ClashOutcome::Perfect
        } else if self.speed_kept > numbers.slide_kept {
            ClashOutcome::Slide
        } else if self.speed_kept > numbers.glancing_kept {
            ClashOutcome::Glancing
        } else {
            ClashOutcome::Block
        }
    }

    pub fn fallout(&self, tuning: &MeleeTuning) -> Fallout {
        let numbers = &tuning.clash;
        let outcome = self.outcome(tuning);
        let [attacker, defender] = self.along_m.map(|along_m| Toll {
            wrench: self.impulse_n_s * along_m / numbers.disarm_n_m_s,
            ..Toll::default()
        });
        let mut fallout = Fallout { outcome, attacker, defender };
        let Fallout { attacker, defender, .. } = &mut fallout;
        // A flat spreads the force over the arm; an edge sends it all down one line.
        let shock_n_s = self.impulse_n_s * lerp(numbers.flat_shock, 1.0, self.edge);
        match outcome {
            ClashOutcome::Perfect => {
                attacker.poise = numbers.parried_poise + numbers.parried_poise_per_n_s * self.impulse_n_s;
                attacker.opening =
                    Some(Opening::thrown(numbers.open_s + numbers.open_s_per_m_s * self.deflection_m_s));
                defender.poise = numbers.parry_poise_per_n_s * shock_n_s;
                defender.wrench = 0.0;
                return fallout;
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
                attacker.opening = self.was_parried.then(|| Opening::thrown(numbers.glancing_open_s));
            }
            ClashOutcome::Slide => {}
        }
        attacker.wrench = 0.0;
        if self.was_blocked && outcome != ClashOutcome::Slide {
            self.charge_for_block(defender);
        }
        fallout
    }

    fn charge_for_block(&self, defender: &mut Toll) {
        let numbers = &self.attack.numbers;
        (defender.stun, defender.energy) = (ticks(numbers.block_stun_s), numbers.block_energy);
        let holds_ground = self.was_braced && self.against.hand == Hand::Shield;
        if !holds_ground && numbers.block_push_n_s.abs() > defender.push_n_s {
            defender.push_n_s = numbers.block_push_n_s;
        }
    }

    fn break_guard(&self, defender: &mut Toll, tuning: &MeleeTuning) {
        defender.poise = tuning.clash.block_poise_per_n_s * self.impulse_n_s;
        if self.impulse_n_s >= tuning.shield.guard_break_n_s {
            defender.opening =
                Some(Opening { cause: Cause::Displaced, limp: ticks(tuning.bind.displaced_s) });
        }
    }

    fn meet_shield(
        &self,
        outcome: ClashOutcome,
        attacker: &mut Toll,
        defender: &mut Toll,
        tuning: &MeleeTuning,
    ) {
        let numbers = &tuning.shield;
        defender.wrench = 0.0;
        let shock = numbers.poise_per_n_s * self.impulse_n_s;
        if outcome != ClashOutcome::Block {
            // A blow that is shed takes the rest of its force with it.
            defender.poise = shock * numbers.face_shock * (1.0 - self.speed_kept);
            attacker.opening = Some(Opening::thrown(numbers.slid_open_s));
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
