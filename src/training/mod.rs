//! Teaching: the tutorial's drills, and a coach that works out why a parry failed.

mod coach;
mod lessons;

pub use coach::{Advice, review_parry};
pub use lessons::Tutorial;
