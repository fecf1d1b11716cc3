//! Reads a meeting of blades, or of a blade and a shield.
//!
//! The solver has already moved both. A meeting is measured over two ticks and named by the speed
//! that the attack kept along its own line, which unlike the angle of deflection falls steadily
//! as a meeting gets squarer. The name then sets what the meeting costs each side.

mod cost;
mod naming;
mod receipt;

use glam::Vec3;

pub use self::cost::{ClashCost, ClashEffects, Deflection};
pub use self::naming::ClashOutcome;
pub use self::receipt::ClashReceipt;
use super::{Action, Attack, Fencer, MeleeTuning, SwingPhase};
use crate::basics::math::degrees_between;
use crate::basics::units::Tick;
use crate::physics::{Hand, HeldId, Meeting, Scrape, World};

/// A meeting as the attacker felt it.
#[derive(Clone, Debug, PartialEq)]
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
    /// The defender's alone, if what it held has an edge.
    guard_edge: Option<f32>,
    /// Whether the attack entered the defender's body while this was being measured.
    has_wounded: bool,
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

        if swing.guard_met(theirs.id.body).is_none() {
            swing.met.push(theirs.id);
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
                guard_edge: other
                    .armament
                    .as_ref()
                    .filter(|held| held.weapon.edged && theirs.id.hand == Hand::Weapon)
                    .map(|_| theirs.edge),
                has_wounded: false,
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
                .min(own.leaving.dot(clash.arriving) / clash.arriving.length_squared().max(1e-6))
                .max(tuning.quirks.least_kept);
            clash.deflection_m_s = clash.deflection_m_s.max(own.leaving.distance(clash.arriving));
        }
    }

    pub(super) fn note_wound(&mut self, body: usize) {
        for impact in self.impacts.iter_mut().filter(|impact| impact.clash.against.body == body) {
            impact.clash.has_wounded = true;
        }
    }

    /// Takes in a wall or pillar, and returns the attack that it stopped.
    pub fn feel_scrape(&mut self, scrape: &Scrape, tuning: &MeleeTuning) -> Option<Attack> {
        let Action::Swing(swing) = &mut self.action else { return None };
        let is_stopped = swing.phase == SwingPhase::Active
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
