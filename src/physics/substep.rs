//! The fine-grained part of a tick, for held objects that are fast or may meet something.

use glam::Vec2;

use super::arm::Pull;
use super::closest::{Core, Segment};
use super::contact::{self, Contact};
use super::report::Touch;
use super::scenery::{self, Rub};
use super::{Body, Held, HeldId, PhysicsTuning, Report};
use crate::arena::Grid;
use crate::basics::units::{Real, TICK_S};

/// Two held objects that may meet this tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub slots: [usize; 2],
    /// A lower bound on their gap. While it is positive they need no closer look.
    pub clearance_m: f32,
}

/// A held object that may enter a body this tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    pub slot: usize,
    pub body: usize,
    pub clearance_m: f32,
}

/// The work of one tick. It is rebuilt each tick, and kept only to reuse its memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Slices {
    pub pulls: Vec<Pull>,
    pub pairs: Vec<Pair>,
    pub threats: Vec<Threat>,
    pub near_scenery: Vec<usize>,
    contacts: Vec<Contact>,
    rubs: Vec<Rub>,
    /// Indices into `pulls` of the arms that a contact works against in this slice.
    loaded: Vec<usize>,
    energies_j: Vec<f32>,
}

/// What the slices act on. The bodies are as they stood when the tick began.
pub(super) struct Scene<'a> {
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

/// The upright axis that a touch must come near.
pub(super) fn spine(position: Vec2, tuning: &PhysicsTuning) -> Core {
    Core::Segment(Segment {
        from: position.extend(tuning.body.hit_bottom_m),
        to: position.extend(tuning.body.hit_top_m),
    })
}

impl Slices {
    pub fn clear(&mut self) {
        self.pulls.clear();
        self.pairs.clear();
        self.threats.clear();
        self.near_scenery.clear();
    }

    pub fn run(&mut self, scene: &mut Scene<'_>) {
        if self.pulls.is_empty() {
            return;
        }
        let slice_s = TICK_S / scene.tuning.substeps.real();
        for slice in 1..=scene.tuning.substeps {
            self.each_pull(scene.held, |pull, held| {
                pull.begin_slice(held, scene.tuning.gravity_m_s2);
                pull.solve(held);
                pull.tether(held);
            });
            self.find_contacts(scene, slice_s);
            self.solve_contacts(scene, slice_s);
            self.each_pull(scene.held, Pull::end_slice);
            self.finish_contacts(scene);
            self.find_touches(scene, slice_s, slice.real() * slice_s);
        }
    }

    fn each_pull(&mut self, held: &mut [Option<Held>], mut act: impl FnMut(&mut Pull, &mut Held)) {
        for pull in &mut self.pulls {
            if let Some(held) = &mut held[pull.slot] {
                act(pull, held);
            }
        }
    }

    fn find_contacts(&mut self, scene: &mut Scene<'_>, slice_s: f32) {
        self.contacts.clear();
        for pair in &mut self.pairs {
            let Some([first, second]) = both(scene.held, pair.slots) else { continue };
            // Doubled, to allow for speed that another contact adds later in this slice.
            let travel_m = 2.0 * (first.top_speed() + second.top_speed()) * slice_s + Held::SKIN_M / 4.0;
            if pair.clearance_m < travel_m {
                pair.clearance_m =
                    contact::find(pair.slots, [first, second], slice_s, scene.tuning, &mut self.contacts);
            }
            pair.clearance_m -= travel_m;
        }
        self.rubs.clear();
        for &slot in &self.near_scenery {
            if let Some(held) = &scene.held[slot] {
                let owner = scene.bodies[HeldId::of_slot(slot).body].position;
                scenery::find(slot, held, owner, scene.grid, slice_s, &mut self.rubs);
            }
        }
    }

    fn solve_contacts(&mut self, scene: &mut Scene<'_>, slice_s: f32) {
        let slots = self
            .contacts
            .iter()
            .flat_map(|contact| contact.slots)
            .chain(self.rubs.iter().map(|rub| rub.slot));
        self.loaded.clear();
        self.loaded
            .extend(slots.filter_map(|slot| self.pulls.binary_search_by_key(&slot, |pull| pull.slot).ok()));
        if self.loaded.is_empty() {
            return;
        }
        self.loaded.sort_unstable();
        self.loaded.dedup();
        self.energies_j.clear();
        self.energies_j.extend(self.contacts.iter().map(|contact| energy_j(scene.held, contact.slots)));

        for pass in 0..scene.tuning.iterations {
            // The arms have had their first pass. Contacts go last, so that they always hold.
            for &index in self.loaded.iter().filter(|_| pass > 0) {
                let pull = &mut self.pulls[index];
                if let Some(held) = &mut scene.held[pull.slot] {
                    pull.solve(held);
                }
            }
            for rub in &mut self.rubs {
                if let Some(held) = &mut scene.held[rub.slot] {
                    rub.solve(held);
                }
            }
            for contact in &mut self.contacts {
                if let Some(pair) = both(scene.held, contact.slots) {
                    contact.solve(pair, slice_s);
                }
            }
            // Most speculative contacts come to nothing, and then one pass has settled it.
            if !self.contacts.iter().any(Contact::has_pushed)
                && self.rubs.iter().all(|rub| rub.scrape().is_none())
            {
                break;
            }
        }
    }

    fn finish_contacts(&mut self, scene: &mut Scene<'_>) {
        for (contact, before_j) in self.contacts.iter_mut().zip(&self.energies_j) {
            let spare_j = before_j - energy_j(scene.held, contact.slots);
            let Some([first, second]) = both(scene.held, contact.slots) else { continue };
            if contact.has_pushed() {
                contact.bounce([first, second], spare_j, scene.tuning);
                scene.report.add_meeting(contact.meeting([first, second]));
            }
            contact.relieve([first, second]);
        }
        for scrape in self.rubs.iter().filter_map(Rub::scrape) {
            scene.report.add_scrape(scrape);
        }
    }

    /// Bodies are sensors: a blade passes through, slowed, and each entry is reported once.
    fn find_touches(&mut self, scene: &mut Scene<'_>, slice_s: f32, elapsed_s: f32) {
        self.threats.retain_mut(|threat| {
            let Some(held) = &mut scene.held[threat.slot] else { return false };
            let body = &scene.bodies[threat.body];
            threat.clearance_m -= (held.top_speed() + body.velocity.length()) * slice_s;
            if threat.clearance_m > 0.0 {
                return true;
            }
            let closest =
                held.core().closest(&spine(body.position + body.velocity * elapsed_s, scene.tuning));
            threat.clearance_m = closest.distance() - scene.tuning.body.hit_radius_m - Held::SKIN_M;
            if threat.clearance_m > 0.0 {
                return true;
            }
            let point = closest.on_first;
            let velocity = held.velocity_at(point) - body.velocity.extend(0.0);
            scene.report.touches.push(Touch {
                by: HeldId::of_slot(threat.slot),
                body: threat.body,
                point,
                along_m: held.along_m(point),
                velocity,
                axial_speed: velocity.dot(held.axis),
                edge: held.edge_toward(velocity),
            });
            let mobility = held.mobility(point, velocity.normalize_or_zero());
            held.strike(point, -velocity * (scene.tuning.flesh_drag / mobility));
            false
        });
    }
}

fn energy_j(held: &[Option<Held>], slots: [usize; 2]) -> f32 {
    slots.into_iter().filter_map(|slot| held[slot].as_ref()).map(Held::kinetic_energy_j).sum()
}
