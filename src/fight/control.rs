//! The one shape of whatever drives fighters: keys, scripts, brains and searches.

use super::{Fight, Order};

/// Looks at a fight before each tick, and says what its fighters do on it. It has no other way
/// to change anything. A script's output is wider than an order, since it can also retune.
pub trait Controller<Output = Order> {
    fn act(&mut self, fight: &Fight, output: &mut Vec<Output>);
}

impl<F: FnMut(&Fight, &mut Vec<Order>)> Controller for F {
    fn act(&mut self, fight: &Fight, orders: &mut Vec<Order>) {
        self(fight, orders);
    }
}
