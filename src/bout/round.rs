//! A fight and the minds in it. It is a plain value, so a clone is a snapshot.

use std::sync::Arc;

use super::Input;
use crate::basics::FighterId;
use crate::brain::Minds;
use crate::content::Loaded;
use crate::fight::{Controller, Fight, Fighter, Logged, Order};
use crate::physics::Held;
use crate::reach::Gauge;

#[derive(Clone, Debug)]
pub struct Bout {
    fight: Fight,
    minds: Minds,
    orders: Vec<Order>,
}

impl Bout {
    pub fn new(loaded: &Loaded, seed: u64) -> Self {
        let fight = Fight::new(Arc::clone(&loaded.setup), seed);
        Self { minds: Minds::new(&fight, &loaded.brains, &loaded.gauges), fight, orders: Vec::new() }
    }

    /// Advances one tick: the inputs in the order given, and then whatever the brains decide.
    pub fn step<'a>(&mut self, inputs: impl IntoIterator<Item = &'a Input>) -> &[Logged] {
        self.orders.clear();
        for input in inputs {
            match input {
                Input::Order(order) => self.orders.push(order.clone()),
                Input::Brain { by, is_on } => self.minds.switch(*by, *is_on),
                Input::Drill { by, brain } => self.minds.assign(&self.fight, *by, brain.clone()),
                Input::Retune(retune) => retune.load().iter().for_each(|loaded| self.retune(loaded)),
            }
        }
        self.minds.act(&self.fight, &mut self.orders);
        self.fight.step(&self.orders);
        if let Some(decisions) = self.minds.take_decisions() {
            self.fight.announce(decisions);
        }
        self.fight.log()
    }

    fn retune(&mut self, loaded: &Loaded) {
        let (old, new) = (self.fight.rules(), &loaded.setup.rules);
        if old.melee != new.melee || old.physics != new.physics {
            self.minds.remeasure(&loaded.gauges);
        }
        self.fight.retune(&loaded.setup);
        self.minds.retune(&self.fight, &loaded.brains);
    }

    pub fn reseed(&mut self, seed: u64) {
        self.fight.reseed(seed);
        self.minds.reseed(&self.fight);
    }

    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    pub fn gauge(&self, id: FighterId) -> Arc<Gauge> {
        self.minds.gauge(&self.fight, id)
    }

    pub fn minds(&self) -> &Minds {
        &self.minds
    }

    pub fn minds_mut(&mut self) -> &mut Minds {
        &mut self.minds
    }

    /// Every order of the last tick, the brains' included.
    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    /// A generous estimate of what a snapshot takes.
    pub(super) fn bytes(&self) -> usize {
        let each = 2 * (size_of::<Fighter>() + 2 * size_of::<Held>());
        size_of::<Self>() + each * self.fight.setup().entrants.len() + self.minds.bytes()
    }
}
