//! Steps a fight under some controllers, until there is a reason to stop.

use crate::basics::units::Tick;
use crate::fight::{Controller, Fight};

/// Longer than the slowest fighter's slowest attack.
const LONGEST: Tick = 6000;

/// Asks `outcome` after each tick, and returns its first answer. None if that never comes.
pub fn run<T>(
    fight: &mut Fight,
    controllers: &mut [&mut dyn Controller],
    mut outcome: impl FnMut(&Fight) -> Option<T>,
) -> Option<T> {
    let mut orders = Vec::new();
    (0..LONGEST).find_map(|_| {
        orders.clear();
        for controller in &mut *controllers {
            controller.act(fight, &mut orders);
        }
        fight.step(&orders);
        outcome(fight)
    })
}

/// Plays the ticks before this one.
pub fn run_to(fight: &mut Fight, controllers: &mut [&mut dyn Controller], tick: Tick) {
    while fight.tick() < tick {
        run(fight, controllers, |fight| (fight.tick() >= tick).then_some(()));
    }
}
