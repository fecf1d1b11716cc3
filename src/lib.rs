//! A sword-fighting arena in which footwork picks the attack, guards and parries are contacts in a
//! rigid-body solver, and every hit leaves a receipt.
//!
//! [`Fight`] steps a fight and resolves single attacks, and [`Script`] runs a `.fight` script.
//! Both report [`Event`]s, the same ones that `indes run --format json` prints, and give
//! a [`Frame`] for each tick to draw. An [`Action`] is a script's action, typed.
//!
//! ```
//! use indes::{Fight, Options};
//!
//! let options = Options::new().tuning("no_dice").set("fighters.hero.at=(6.0, 4.9)");
//! let mut fight = Fight::open("duel", &options)?;
//! fight.order("foe brain off")?;
//! fight.order("hero move forward")?;
//! fight.order("hero strike")?;
//! let events: Vec<_> = (0..60).flat_map(|_| fight.step()).collect();
//! let hit = events.iter().find(|event| event.name() == "hit").unwrap();
//! assert_eq!(hit.get("attack").unwrap().as_text(), Some("overhead"));
//! # Ok::<(), indes::Error>(())
//! ```
//!
//! The default feature `terminal` adds the program. Without it the crate needs no terminal library.

// Modules that only the program uses are left out without it. Single methods are not, since a `cfg`
// on each would litter the simulation; the default build checks them all for dead code.
#![cfg_attr(not(feature = "terminal"), expect(dead_code, unused_imports))]

// Each module imports only from those before it.
mod basics;

mod text;

mod arena;

mod physics;

mod resolution;

mod pvp;

mod ability;
mod melee;

mod fight;

mod frame;

mod trial;

mod reach;

mod brain;

mod content;

mod bout;

mod script;

mod lab;

// A page has no use for these, and their solver would bring imports into its engine.
#[cfg(any(feature = "terminal", not(feature = "web")))]
mod search;

#[cfg(any(feature = "terminal", not(feature = "web")))]
mod embed;

#[cfg(feature = "terminal")]
mod review;
#[cfg(feature = "terminal")]
mod store;
#[cfg(any(feature = "terminal", feature = "web", fuzzing))]
mod training;

#[cfg(any(feature = "terminal", feature = "web", fuzzing))]
mod play;

#[cfg(feature = "web")]
mod engine;

#[cfg(any(feature = "terminal", fuzzing))]
mod net;

#[cfg(any(feature = "terminal", fuzzing))]
mod playtests;

#[cfg(feature = "terminal")]
mod page;

#[cfg(feature = "terminal")]
mod share;

#[cfg(feature = "terminal")]
mod report;
#[cfg(any(feature = "terminal", fuzzing))]
mod serve;

#[cfg(feature = "terminal")]
mod tui;

#[cfg(feature = "terminal")]
mod cli;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;

#[cfg(feature = "terminal")]
#[doc(hidden)]
pub use cli::main;
#[cfg(any(feature = "terminal", not(feature = "web")))]
pub use embed::{Action, Attack, Fight, Receipt};
#[cfg(feature = "web")]
#[doc(hidden)]
pub use engine::Engine;
pub use fight::{Event, Field, Value};
pub use frame::{
    Ball, Blade, BuffFrame, Doing, FighterFrame, Footwork, Frame, Guard, MeterFrame, PoiseState, Presence,
    Scenery, Shield, Shown, SpellFrame, SpellShape, Turn, Zone,
};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use net::shake_hands;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use playtests::read_playtest;
pub use script::{Failure, Options, Script, Transcript};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use serve::converse;
pub use text::Error;
