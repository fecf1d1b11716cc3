//! Fencing: footwork, swings, guards, parries, the bind, shields and the grapple.
//!
//! This module aims the arms and reads what the solver reports. It never decides that two things
//! touched, and holds no table of attack against guard and no parry window: a guard works because
//! the blade was in the way.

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
mod timing;
mod tuning;
mod weapon;
mod wound;

pub use action::{Action, Cause, Recovery, Refusal, StrokeEnd};
pub use attack::{Attack, AttackTuning, Part};
pub use bind::{Bind, BindEnd, Ending, Exit, Release};
pub use clash::{Clash, ClashCost, ClashOutcome, ClashReceipt, Deflection, Fallout};
pub use engagements::{Engagement, Engagements};
pub use fencer::{Fencer, Figure, Mark, Note, Situation};
pub use footwork::{Footwork, Turn};
pub use grapple::{Context, Grapple, GrappleAction, GrappleEnd, Upshot};
pub use line::{Guard, Side};
pub use moveset::{Moveset, Pick, Prompt, Slot};
pub use range::Range;
pub use request::AttackRequest;
pub use shield::{Shield, WornShield};
pub use stun::Aftermath;
pub use swing::{Astray, NearMiss, Swing, SwingPhase};
pub use timing::{Button, Link, LinkOutcome, Property};
pub use tuning::MeleeTuning;
pub use weapon::{Armament, Weapon};
pub use wound::{BodyZone, stab, wind};
