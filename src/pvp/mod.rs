//! Policy on top of the one combat engine: whether a player may harm another, and what follows
//! a player's death. The order is the gate, then resolution, then loss.

mod gate;
mod standing;

pub use gate::{Player, verdict};
pub use standing::{PvpTuning, Standing};
