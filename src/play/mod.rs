//! People in a fight: a pad in for each seat, and a view out.
//!
//! ```text
//! keys, gamepad --> Controls --> Pad --> Session --> View --> terminal, page
//!                       network --^
//! ```
//!
//! It knows no terminal, file, clock or thread.

mod afterimage;
mod card;
mod command;
mod compass;
mod controls;
mod game;
mod grade;
mod meter;
mod offers;
mod pad;
mod practice;
mod punish;
mod remarks;
mod scene;
mod seat;
mod session;
mod spacing;
mod threat;
mod view;
mod words;

pub use afterimage::{Afterimage, Spark, TRAIL};
pub use card::Card;
pub use command::{Command, KeyContext};
pub use compass::{Compass, CompassPoint};
pub use controls::{Controls, Steering};
pub use game::GameText;
pub use grade::Grade;
pub use meter::{Meter, MeterCell};
pub use offers::{Offer, OnKey};
pub use pad::Pad;
pub use practice::{Demonstration, Practice};
pub use remarks::remark;
pub use scene::Scene;
pub use session::{Session, Snapshot};
pub use spacing::Spacing;
pub use threat::{Threat, Timing};
pub use view::{LessonCard, View};
pub use words::{Role, Stress, Words, spaced};
