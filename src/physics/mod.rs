//! The rigid-body solver.
//!
//! Bodies are discs on the floor, driven by legs of limited force. Each can hold a rod and a disc
//! in three dimensions, on arms of limited force and torque. Two segments in one plane can only
//! touch at an end, so without height there would be no crossed blades and no high or low guard.
//!
//! The solver knows nothing of attacks or teams. A [`Filter`] says which pairs may meet, and a
//! [`Report`] says which did.

mod arm;
mod arm_constraint;
mod body;
mod candidates;
mod closest;
mod contact;
mod crowd;
mod free_arms;
mod held;
mod neighbours;
mod report;
mod scenery;
mod substep;
#[cfg(test)]
mod tests;
mod tuning;
mod world;

pub use arm::{Muscle, Pose};
pub use body::{Body, Legs};
pub use held::{Hand, Held, HeldId, Proximity, Shape};
pub use report::{Meeting, Report, Scrape, Touch};
pub use tuning::PhysicsTuning;
pub use world::{Filter, Scratch, World};
