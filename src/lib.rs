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

mod search;

mod embed;
#[cfg(feature = "terminal")]
mod review;
#[cfg(feature = "terminal")]
mod store;
#[cfg(any(feature = "terminal", fuzzing))]
mod training;

#[cfg(any(feature = "terminal", fuzzing))]
mod play;

#[cfg(any(feature = "terminal", fuzzing))]
mod net;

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
pub use embed::{Action, Attack, Fight, Receipt};
pub use fight::{Event, Field, Value};
pub use frame::{
    Ball, Blade, BuffFrame, Doing, FighterFrame, Footwork, Frame, Guard, MeterFrame, PoiseState, Presence,
    Scenery, Shield, Shown, SpellFrame, SpellShape, Turn, Zone,
};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use net::shake_hands;
pub use script::{Failure, Options, Script, Transcript};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use serve::converse;
pub use text::Error;
