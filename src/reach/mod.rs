//! How far each attack reaches, and where it is strong. Nothing declares that: it is measured, by
//! making the attack through the solver at a standing target. Brains, tools and the screen share it.

mod gauge;
mod maker;
mod result;
mod survey;
mod verbs;
mod warnings;

pub use gauge::{Gauge, Gauges};
pub use maker::{ByRule, Maker, Role};
pub use result::{Band, Reach, STRONG};
pub use verbs::{Blamed, verb_warnings};
pub use warnings::warnings;
