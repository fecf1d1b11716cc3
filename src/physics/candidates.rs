//! Lists what could meet within a tick, with room for anything that an arm or a contact might do.

use super::held::SLOTS;
use super::{Body, Filter, Hand, Held, HeldId, PhysicsTuning, World, scenery};
use crate::arena::Grid;
use crate::basics::units::TICK_S;

/// Room for the speed that an arm or a contact can add within a tick.
const MARGIN_M: f32 = 0.1;

/// Two held objects that may meet this tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub slots: [usize; 2],
    /// A lower bound on their gap. While it is positive they need no closer look.
    pub clearance_m: f32,
}

/// A held object that may enter a body this tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct BodyPair {
    pub slot: usize,
    pub body: usize,
    pub clearance_m: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Candidates {
    pub pairs: Vec<Pair>,
    pub threats: Vec<BodyPair>,
    pub near_scenery: Vec<usize>,
    /// For each slot, the furthest that any point of it can move.
    travels_m: Vec<f32>,
}

impl Candidates {
    /// Every slot that is named, some of them more than once.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        let threatening = self.threats.iter().map(|threat| threat.slot);
        self.pairs
            .iter()
            .flat_map(|pair| pair.slots)
            .chain(threatening)
            .chain(self.near_scenery.iter().copied())
    }

    /// `before` is the bodies as they stood when the tick began.
    pub fn find(
        &mut self,
        world: &World,
        before: &[Body],
        grid: &Grid,
        filter: &impl Filter,
        tuning: &PhysicsTuning,
    ) {
        self.pairs.clear();
        self.threats.clear();
        self.near_scenery.clear();
        self.travels_m.resize(SLOTS * before.len(), 0.0);
        let largest = before.iter().map(|body| body.size).fold(0.0, f32::max);
        let (mut furthest_out, mut widest_m) = (0.0_f32, tuning.body.hit_radius_m * largest);
        for (slot, held) in world.occupied() {
            let travel_m = held.top_speed() * TICK_S + MARGIN_M;
            self.travels_m[slot] = travel_m;
            if scenery::is_near(held, travel_m, grid) {
                self.near_scenery.push(slot);
            }
            let owner = before[HeldId::of_slot(slot).body].position;
            furthest_out = furthest_out.max(held.centre.truncate().distance_squared(owner));
            widest_m = widest_m.max(held.extent_m + travel_m);
        }
        // Nothing held can get further than this from its body's centre.
        let longest_reach_m = furthest_out.sqrt() + widest_m + MARGIN_M;

        for (slot, held) in world.occupied().filter(|&(slot, _)| filter.is_live(HeldId::of_slot(slot))) {
            let id = HeldId::of_slot(slot);
            let reach_m = held.extent_m + self.travels_m[slot] + longest_reach_m;
            world.near(held.centre.truncate(), reach_m).filter(|&body| body != id.body).for_each(|body| {
                if filter.may_touch(id, body) {
                    self.consider_body(slot, held, body, &before[body], tuning);
                }
                for other_id in Hand::ALL.map(|hand| HeldId { body, hand }) {
                    let is_listed = || other_id.slot() < slot && filter.is_live(other_id);
                    if let Some(other) = world.held(other_id).filter(|_| !is_listed()) {
                        self.consider_pair([slot, other_id.slot()], [held, other], filter);
                    }
                }
            });
        }
    }

    fn consider_body(&mut self, slot: usize, held: &Held, index: usize, body: &Body, tuning: &PhysicsTuning) {
        let travel_m = self.travels_m[slot] + body.velocity.length() * TICK_S;
        let reach_m = held.extent_m + travel_m + tuning.body.hit_radius_m * body.size + Held::SKIN_M;
        if held.centre.truncate().distance_squared(body.position) > reach_m * reach_m {
            return;
        }
        let clearance_m = held.approach(body.position, body.size, &tuning.body).gap_m;
        if clearance_m < travel_m {
            self.threats.push(BodyPair { slot, body: index, clearance_m });
        }
    }

    fn consider_pair(&mut self, slots: [usize; 2], [first, second]: [&Held; 2], filter: &impl Filter) {
        let travel_m = self.travels_m[slots[0]] + self.travels_m[slots[1]];
        let reach_m = first.extent_m + second.extent_m + travel_m;
        let [first_id, second_id] = slots.map(HeldId::of_slot);
        if first.centre.distance_squared(second.centre) > reach_m * reach_m
            || !filter.may_meet(first_id, second_id)
        {
            return;
        }
        let clearance_m = first.gap_m(second);
        if clearance_m < travel_m {
            self.pairs.push(Pair { slots, clearance_m });
        }
    }
}
