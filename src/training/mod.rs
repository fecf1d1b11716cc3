//! Teaching: the tutorial's drills, and a coach that works out why a parry failed or a
//! blow was weak.

mod coach;
mod distance;
mod dummy;
mod lessons;

pub use coach::{Advice, review_parry};
pub use distance::review_hit;
pub use dummy::{Drill, Dummy};
pub use lessons::Tutorial;
