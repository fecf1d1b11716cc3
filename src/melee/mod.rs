//! Fencing: footwork, swings, guards, parries, the bind, shields and the grapple.
//!
//! This module aims the arms and reads what the solver reports. It never decides that two things
//! touched, and holds no table of attack against guard: a guard works because the blade was in the
//! way. A designer's window only says what a blow does to a body that it has reached.

mod action;
mod attack;
mod bind;
mod clash;
mod engagements;
mod fatigue;
mod fencer;
mod footwork;
mod grapple;
mod keyed;
mod line;
mod link;
mod moves;
mod moveset;
mod parry;
mod path;
mod range;
mod request;
mod shield;
mod stature;
mod steering;
mod stun;
mod swing;

mod tuning;
mod weapon;
mod window;
mod wound;

pub use action::{Action, Cause, Recovery, Refusal};
pub use attack::{Attack, AttackTuning, Part};
pub use bind::{Bind, BindEnd, Ending, Exit, Release};
pub use clash::{Clash, ClashCost, ClashEffects, ClashOutcome, ClashReceipt, Deflection};
pub use engagements::{Engagement, Engagements};
pub use fencer::{Fencer, Figure, Mark, Note, Situation};
pub use footwork::{Footwork, Turn};
pub use grapple::{Context, Grapple, GrappleAction, GrappleEnd, GrappleOutcome};
pub use line::{Guard, Side};
pub use link::{Button, Link, LinkOutcome};
pub use moves::{Move, MoveTuning, Terms};
pub use moveset::{Moveset, Pick, Prompt, Slot};
pub use range::Range;
pub use request::{Called, Request};
pub use shield::{Shield, WornShield};
pub use stun::Aftermath;
pub use swing::{NearMiss, Swing, SwingPhase, WhiffReason};
pub use tuning::MeleeTuning;
pub use weapon::{Armament, Weapon};
pub use window::{Beaten, Property, Threat, Window};
pub use wound::{BodyZone, stab, wind};
