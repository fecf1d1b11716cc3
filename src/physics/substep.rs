//! The fine-grained part of a tick, for held objects that are fast or may meet something.

use super::arm_constraint::ArmConstraint;
use super::candidates::Candidates;
use super::contact::{self, Contact};
use super::held::Proximity;
use super::report::Touch;
use super::scenery::{self, WallContact};
use super::{Body, Held, HeldId, PhysicsTuning, Report};
use crate::arena::Grid;
use crate::basics::math::at_height;
use crate::basics::units::{Real, TICK_S};

/// The work of one tick. It is rebuilt each tick, and kept only to reuse its memory.
#[derive(Debug, Default)]
pub(super) struct Slices {
    pub arms: Vec<ArmConstraint>,
    pub candidates: Candidates,
    contacts: Vec<Contact>,
    wall_contacts: Vec<WallContact>,
    /// For each slot, whether a contact works against its arm in this slice.
    is_loaded: Vec<bool>,
}

/// What the slices act on. The bodies are as they stood when the tick began.
pub(super) struct SliceInputs<'a> {
    pub bodies: &'a [Body],
    pub held: &'a mut [Option<Held>],
    pub grid: &'a Grid,
    pub tuning: &'a PhysicsTuning,
    pub report: &'a mut Report,
}

fn both(held: &mut [Option<Held>], slots: [usize; 2]) -> Option<[&mut Held; 2]> {
    let [first, second] = held.get_disjoint_mut(slots).ok()?;
    Some([first.as_mut()?, second.as_mut()?])
}

impl Slices {
    pub fn run(&mut self, scene: &mut SliceInputs<'_>) {
        if self.arms.is_empty() {
            return;
        }
        let slice_s = TICK_S / scene.tuning.substeps.real();
        for slice in 1..=scene.tuning.substeps {
            // One phase at a time for all the arms, so that the processor can overlap their work.
            self.each_arm(scene.held, |arm, held| arm.begin_slice(held, scene.tuning.gravity_m_s2));
            self.each_arm(scene.held, |arm, held| {
                arm.solve(held);
                arm.tether(held);
            });
            self.find_contacts(scene, slice_s);
            self.solve_contacts(scene, slice_s);
            self.each_arm(scene.held, ArmConstraint::end_slice);
            self.finish_contacts(scene);
            self.find_touches(scene, slice_s, slice.real() * slice_s);
        }
    }

    fn each_arm(&mut self, held: &mut [Option<Held>], mut act: impl FnMut(&mut ArmConstraint, &mut Held)) {
        for arm in &mut self.arms {
            if let Some(held) = &mut held[arm.slot] {
                act(arm, held);
            }
        }
    }

    fn find_contacts(&mut self, scene: &mut SliceInputs<'_>, slice_s: f32) {
        self.contacts.clear();
        for pair in &mut self.candidates.pairs {
            let Some([first, second]) = both(scene.held, pair.slots) else { continue };
            let travel_m = (first.top_speed() + second.top_speed()) * slice_s;
            // Doubled, to allow for speed that another contact adds later in this slice.
            let most_travel_m = 2.0 * travel_m + Held::SKIN_M / 4.0;
            if pair.clearance_m < most_travel_m {
                let (slots, found) = (pair.slots, &mut self.contacts);
                pair.clearance_m =
                    contact::find(slots, [first, second], travel_m, slice_s, scene.tuning, found);
            }
            pair.clearance_m -= most_travel_m;
        }
        self.wall_contacts.clear();
        for &slot in &self.candidates.near_scenery {
            if let Some(held) = &scene.held[slot] {
                let owner = scene.bodies[HeldId::of_slot(slot).body].position;
                scenery::find(slot, held, owner, scene.grid, slice_s, &mut self.wall_contacts);
            }
        }
    }

    fn solve_contacts(&mut self, scene: &mut SliceInputs<'_>, slice_s: f32) {
        if self.contacts.is_empty() && self.wall_contacts.is_empty() {
            return;
        }
        self.is_loaded.clear();
        self.is_loaded.resize(scene.held.len(), false);
        let in_contact = self.contacts.iter().flat_map(|contact| contact.slots);
        in_contact
            .chain(self.wall_contacts.iter().map(|contact| contact.slot))
            .for_each(|slot| self.is_loaded[slot] = true);

        for pass in 0..scene.tuning.iterations {
            // The arms have had their first pass. Contacts go last, so that they always hold.
            for arm in self.arms.iter_mut().filter(|arm| pass > 0 && self.is_loaded[arm.slot]) {
                if let Some(held) = &mut scene.held[arm.slot] {
                    arm.solve(held);
                }
            }
            for contact in &mut self.wall_contacts {
                if let Some(held) = &mut scene.held[contact.slot] {
                    contact.solve(held);
                }
            }
            for contact in &mut self.contacts {
                if let Some(pair) = both(scene.held, contact.slots) {
                    contact.solve(pair, slice_s);
                }
            }
            // Most speculative contacts come to nothing, and then one pass has settled it.
            if !self.contacts.iter().any(Contact::has_pushed)
                && self.wall_contacts.iter().all(|contact| contact.scrape().is_none())
            {
                break;
            }
        }
    }

    fn finish_contacts(&mut self, scene: &mut SliceInputs<'_>) {
        for contact in &mut self.contacts {
            let Some([first, second]) = both(scene.held, contact.slots) else { continue };
            if contact.has_pushed() {
                contact.bounce([first, second], scene.tuning);
                scene.report.add_meeting(contact.meeting([first, second]));
            }
            contact.relieve([first, second]);
        }
        for scrape in self.wall_contacts.iter().filter_map(WallContact::scrape) {
            scene.report.add_scrape(scrape);
        }
    }

    /// Bodies are sensors: a blade passes through, slowed, and each entry is reported once.
    fn find_touches(&mut self, scene: &mut SliceInputs<'_>, slice_s: f32, elapsed_s: f32) {
        self.candidates.threats.retain_mut(|threat| {
            let Some(held) = &mut scene.held[threat.slot] else { return false };
            let body = &scene.bodies[threat.body];
            threat.clearance_m -= (held.top_speed() + body.velocity.length()) * slice_s;
            if threat.clearance_m > 0.0 {
                return true;
            }
            let Proximity { point, gap_m } =
                held.approach(body.position + body.velocity * elapsed_s, body.size, &scene.tuning.body);
            threat.clearance_m = gap_m;
            if gap_m > 0.0 {
                return true;
            }
            let velocity = held.velocity_at(point) - at_height(body.velocity, 0.0);
            scene.report.touches.push(Touch {
                by: HeldId::of_slot(threat.slot),
                body: threat.body,
                point: point.into(),
                along_m: held.along_m(point),
                velocity: velocity.into(),
                axial_speed: velocity.dot(held.axis),
                edge: held.edge_toward(velocity),
            });
            let mobility = held.mobility(point, velocity.normalize_or_zero());
            held.strike(point, -velocity * (scene.tuning.flesh_drag / mobility));
            false
        });
    }
}
