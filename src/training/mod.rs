//! Teaching: the tutorial, the dummy and its tally, and a coach that works out why a parry failed, a
//! blow was weak or a wound was taken.

mod bearing;
mod coach;
mod distance;
mod dummy;
mod lessons;
mod punishes;
mod syllabus;
mod tally;
mod wounds;

pub use bearing::Bearing;
pub use coach::{Advice, review_parry};
pub use distance::review_hit;
pub use dummy::{Drill, Dummy};
pub use lessons::Tutorial;
pub use punishes::{SurePunish, sure_punishes};

pub use tally::{PracticeTally, Timings};
pub use wounds::{Lapse, commonest_lapse, review_wound};
