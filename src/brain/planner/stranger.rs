//! A planner's idea of somebody whose mind it doesn't know: one who finishes what it is doing, and then acts at random.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use strum::IntoEnumIterator;

use super::Rng;
use crate::basics::FighterId;
use crate::basics::dice::Dice;
use crate::basics::units::{Tick, ticks};
use crate::brain::tactics::PlannerTactics;
use crate::fight::{Fight, Intent, Order};
use crate::melee::{Footwork, Guard};
use crate::reach::{Gauge, Gauges};

#[derive(Clone, Debug)]
pub(super) struct Stranger {
    id: FighterId,
    gauge: Arc<Gauge>,
    rng: Rng,
    acts_at: Tick,
}

impl Stranger {
    pub fn new(id: FighterId, fight: &Fight, gauges: &Gauges, seed: u64, tactics: &PlannerTactics) -> Self {
        let mut rng = Dice::new(seed).stream();
        let acts_at = fight.tick() + rng.random_range(0..=ticks(tactics.stranger.longest_s));
        Self { id, gauge: gauges.of(fight, id), rng, acts_at }
    }

    pub fn act(&mut self, fight: &Fight, tactics: &PlannerTactics, orders: &mut Vec<Order>) {
        let (fencer, habits, rng) = (&fight.fighter(self.id).fencer, &tactics.stranger, &mut self.rng);
        if fight.tick() < self.acts_at || !(fight.can_act(self.id) || fencer.can_let_go()) {
            return;
        }
        self.acts_at = fight.tick()
            + ticks(habits.shortest_s + (habits.longest_s - habits.shortest_s) * rng.random::<f32>());
        let roll = rng.random::<f32>();
        let intents = if fencer.can_let_go() {
            vec![Intent::Release]
        } else if roll < habits.attack {
            let gap_m = fight
                .mark_of(self.id)
                .map_or(f32::MAX, |mark| fight.distance(self.id, mark) - fight.girth_m(mark));
            let lands = |choice: &&_| self.gauge.lands_from(choice, gap_m);
            let choice = self.gauge.moves().iter().filter(lands).choose(rng);
            choice.map_or(vec![Intent::Move(Footwork::Forward)], |choice| {
                Intent::making_at_once(choice).collect()
            })
        } else if roll < habits.attack + habits.guard {
            let guard = Guard::iter().choose(rng).filter(|_| fight.rules().melee.blades_meet);
            vec![guard.map_or(Intent::Parry, |guard| Intent::Guard(Some(guard)))]
        } else if roll < habits.attack + habits.guard + habits.step {
            Footwork::iter().choose(rng).map(Intent::Move).into_iter().collect()
        } else {
            [Intent::Parry, Intent::Dodge].choose(rng).cloned().into_iter().collect()
        };
        orders.extend(intents.into_iter().map(|intent| Order { by: self.id, intent }));
    }
}
