//! Two fighters a set distance apart, loaded once and played many times.

use indes::{Fight, Options};

use crate::harness::{Cut, Run, START};

/// The style as a file, like any that a user might write.
pub const FOOTWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tuning/overlays/footwork.ron");

#[derive(Clone, Debug)]
pub struct Piste {
    fight: Fight,
    orders: Vec<(u32, String)>,
}

impl Piste {
    /// In the footwork style.
    pub fn at(distance_m: f32) -> Self {
        Self::under(Options::new().tuning(FOOTWORK), distance_m)
    }

    pub fn under(options: Options, distance_m: f32) -> Self {
        let options = options.tuning("no_dice").set("fighters.hero.at=(4, 5)");
        let options = options.set(format!("fighters.foe.at=({}, 5)", 4.0 + distance_m));
        match Fight::open("salle", &options) {
            Ok(fight) => Self { fight, orders: vec![(0, "foe brain off".into())] },
            Err(error) => panic!("{error}"),
        }
    }

    /// Orders for one tick, with `;` between them.
    pub fn order(&self, tick: u32, orders: &str) -> Self {
        let mut next = self.clone();
        next.orders.extend(orders.split(';').map(|order| (tick, order.to_owned())));
        next
    }

    /// A tapped step and a strike.
    pub fn strike(&self, tick: u32, by: &str, step: &str) -> Self {
        self.order(tick, &format!("{by} move {step}; {by} strike; {by} move stop"))
    }

    pub fn cut(&self, cut: Cut) -> Self {
        self.order(0, &format!("hero guard {}", cut.from)).strike(START, "hero", cut.step)
    }

    pub fn foe_guards(&self, guard: &str) -> Self {
        self.order(0, &format!("foe guard {guard}"))
    }

    pub fn foe_steps(&self, direction: &str, from: u32, ticks: u32) -> Self {
        self.order(from, &format!("foe move {direction}")).order(from + ticks, "foe move stop")
    }

    pub fn run_for(&self, ticks: u32) -> Run {
        let (mut fight, mut events) = (self.fight.clone(), Vec::new());
        for tick in 0..ticks {
            self.orders
                .iter()
                .filter(|(at, _)| *at == tick)
                .for_each(|(_, order)| fight.order(order).unwrap());
            events.extend(fight.step());
        }
        events.push(fight.summary());
        Run(events)
    }

    /// Until the first blow has arrived.
    pub fn run(&self) -> Run {
        self.run_for(START + 75)
    }

    /// Until both have recovered from it.
    pub fn run_out(&self) -> Run {
        self.run_for(START + 220)
    }
}
