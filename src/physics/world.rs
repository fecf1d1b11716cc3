//! Everything the solver moves, and the step that moves it.

use glam::Vec2;

use super::arm_constraint::ArmConstraint;
use super::crowd::{self, Press};
use super::free_arms::FreeArms;
use super::held::SLOTS;
use super::neighbours::Neighbours;
use super::substep::{SliceInputs, Slices};
use super::{Body, Held, HeldId, PhysicsTuning, Report};
use crate::arena::Grid;
use crate::basics::units::{Real, TICK_S};

/// Says which things may meet during a tick.
pub trait Filter {
    /// A live object meets others. Two that are not live slip past.
    fn is_live(&self, id: HeldId) -> bool;
    fn may_meet(&self, first: HeldId, second: HeldId) -> bool;
    /// Whether to report a live object's entry into a body.
    fn may_touch(&self, id: HeldId, body: usize) -> bool;
    fn may_shove(&self, first: usize, second: usize) -> bool;
    /// Whether other bodies can only stop it, and nothing that pulls on its arms can move it.
    fn is_planted(&self, body: usize) -> bool;
}

/// A step's working memory and its report. No step reads what the last one left here.
#[derive(Debug, Default)]
pub struct Scratch {
    pub report: Report,
    presses: Vec<Press>,
    slices: Slices,
    free_arms: FreeArms,
    is_fine: Vec<bool>,
    before: Vec<Body>,
}

/// A snapshot needs only the report.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self { report: self.report.clone(), ..Self::default() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct World {
    bodies: Vec<Body>,
    /// For each body, a slot for each [`Hand`](super::Hand).
    held: Vec<Option<Held>>,
    neighbours: Neighbours,
}

impl World {
    pub fn new(bodies: Vec<Body>) -> Self {
        let mut world =
            Self { held: vec![None; SLOTS * bodies.len()], bodies, neighbours: Neighbours::default() };
        world.neighbours.sort(&world.bodies);
        world
    }

    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    pub fn body_mut(&mut self, index: usize) -> &mut Body {
        &mut self.bodies[index]
    }

    /// Puts a body down somewhere, or takes it away, with empty hands.
    pub fn replace(&mut self, index: usize, body: Body) {
        self.bodies[index] = body;
        self.figure_mut(index).1.fill(None);
        self.neighbours.sort(&self.bodies);
    }

    pub fn held(&self, id: HeldId) -> Option<&Held> {
        self.held[id.slot()].as_ref()
    }

    /// A body with what is in each of its slots.
    pub fn figure_mut(&mut self, index: usize) -> (&mut Body, &mut [Option<Held>; SLOTS]) {
        (&mut self.bodies[index], &mut self.held.as_chunks_mut().0[index])
    }

    /// The present bodies whose centres are within `reach` of `centre`.
    pub fn near(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        self.neighbours.within(centre, reach)
    }

    /// Advances one tick. Bodies are slow and heavy, so they move first, in one step; the arms
    /// then work from their paths, and what they exert reaches the bodies a tick later.
    pub fn step(&mut self, grid: &Grid, filter: &impl Filter, tuning: &PhysicsTuning, scratch: &mut Scratch) {
        scratch.report.clear();
        self.move_bodies(grid, filter, tuning, scratch);
        scratch.slices.candidates.find(self, &scratch.before, grid, filter, tuning);
        self.move_held(grid, filter, tuning, scratch);
        self.neighbours.sort(&self.bodies);
    }

    fn move_bodies(
        &mut self,
        grid: &Grid,
        filter: &impl Filter,
        tuning: &PhysicsTuning,
        scratch: &mut Scratch,
    ) {
        for body in self.bodies.iter_mut().filter(|body| body.present) {
            body.walk(&tuning.body);
        }
        crowd::find_presses(&self.bodies, &self.neighbours, grid, filter, &tuning.body, &mut scratch.presses);
        crowd::solve(&mut self.bodies, &scratch.presses);
        scratch.before.clone_from(&self.bodies);
        for body in self.bodies.iter_mut().filter(|body| body.present) {
            *body = body.advanced();
        }
    }

    pub(super) fn occupied(&self) -> impl Iterator<Item = (usize, &Held)> {
        self.held.iter().enumerate().filter_map(|(slot, held)| Some((slot, held.as_ref()?)))
    }

    fn move_held(
        &mut self,
        grid: &Grid,
        filter: &impl Filter,
        tuning: &PhysicsTuning,
        scratch: &mut Scratch,
    ) {
        let Scratch { slices, free_arms, is_fine, before, report, .. } = scratch;
        is_fine.clear();
        is_fine.resize(self.held.len(), false);
        slices.candidates.slots().for_each(|slot| is_fine[slot] = true);
        slices.arms.clear();
        free_arms.clear();
        for (slot, held) in self.occupied() {
            let id = HeldId::of_slot(slot);
            let arm = |slices: u32| {
                let (before, after) = (&before[id.body], &self.bodies[id.body]);
                ArmConstraint::new(slot, held, before, after, TICK_S / slices.real(), &tuning.body)
            };
            if is_fine[slot] {
                slices.arms.push(arm(tuning.substeps));
            } else {
                free_arms.add(filter.is_live(id), arm);
            }
        }
        free_arms.run(&mut self.held, tuning.gravity_m_s2);
        slices.run(&mut SliceInputs { bodies: before, held: &mut self.held, grid, tuning, report });
        for arm in free_arms.arms().chain(&slices.arms) {
            let Some(held) = &mut self.held[arm.slot] else { continue };
            let index = HeldId::of_slot(arm.slot).body;
            let unmoved = filter.is_planted(index).then(|| self.bodies[index]);
            arm.finish(held, &mut self.bodies[index], &tuning.body);
            if let Some(body) = unmoved {
                self.bodies[index] = Body { spin: self.bodies[index].spin, ..body };
            }
        }
    }
}
