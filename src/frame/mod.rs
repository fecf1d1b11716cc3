//! Everything needed to draw a tick, as plain values. All of it is exported.
//!
//! Lengths are metres. X runs to the right of the map and Y down it, and Z is height. Angles are
//! degrees, as in an arena's `facing`.

mod capture;
mod scenery;
mod words;

use serde::{Deserialize, Serialize};

pub use scenery::{Scenery, Zone};
pub use words::{Doing, Footwork, Guard, PoiseState, Presence, Shown, SpellShape, Turn};

/// One tick of a fight. It serializes as a line of `indes run --frames`.
///
/// Places are in metres, as `[x, y]` or `[x, y, height]`, with X to the right of the map and Y down
/// it. Numbers are rounded to four decimals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The number of steps taken; there are 60 to a second.
    pub tick: u32,
    /// Whether the arena's goal has been met.
    pub decided: bool,
    /// The team that won, if one has.
    pub winner: Option<String>,
    /// The whole roster, in an order that never changes.
    pub fighters: Vec<FighterFrame>,
    /// The abilities that are at large.
    pub spells: Vec<SpellFrame>,
    /// The weapons that lie on the floor.
    pub dropped: Vec<Blade>,
}

/// One fighter in a [`Frame`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FighterFrame {
    /// Its name.
    pub name: String,
    /// The team that it fights for just now.
    pub team: String,
    /// Whether it is on the field.
    pub presence: Presence,
    /// Its centre, across the map.
    pub x: f32,
    /// Its centre, down the map.
    pub y: f32,
    /// Degrees: 0 is along X, and 90 along Y.
    pub facing: f32,
    /// The radius of its body.
    pub radius: f32,
    /// The top of what a blade can hit.
    pub height: f32,
    /// Its health.
    pub health: f32,
    /// Its energy.
    pub energy: f32,
    /// Its poise.
    pub poise: f32,
    /// Its health when full.
    pub max_health: f32,
    /// Its energy when full.
    pub max_energy: f32,
    /// Its poise when full.
    pub max_poise: f32,
    /// How badly its poise is broken.
    pub state: PoiseState,
    /// What it is doing.
    pub doing: Doing,
    /// Whether it is free: in no action, stun or stagger.
    pub ready: bool,
    /// The attack or the move that it is making.
    pub attack: Option<String>,
    /// The guard that it has asked for.
    pub guard: Option<Guard>,
    /// The fighter that it is locked on to.
    pub target: Option<String>,
    /// Its weapon, if it is on the field and holds one.
    pub blade: Option<Blade>,
    /// Its shield, likewise.
    pub shield: Option<Shield>,
    /// What it strikes with, during an attack that needs no weapon.
    #[serde(default)]
    pub ball: Option<Ball>,
    /// Its meters, in order of name.
    #[serde(default)]
    pub meters: Vec<MeterFrame>,
    /// The buffs that act on it.
    #[serde(default)]
    pub buffs: Vec<BuffFrame>,
    /// What its open windows do, such as `deflect` or `armor`.
    #[serde(default)]
    pub windows: Vec<String>,
}

/// One of a fighter's meters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MeterFrame {
    /// Its name.
    pub name: String,
    /// What it holds.
    pub value: f32,
    /// What it holds when full.
    pub max: f32,
    /// How it is meant to be drawn.
    pub shown: Shown,
}

/// A buff on a fighter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BuffFrame {
    /// Its kind, as the `buff` event spells it.
    pub kind: String,
    /// Its strength.
    pub strength: f32,
    /// The ticks that it has left.
    pub ticks: u32,
}

/// A fist, a foot or a set of jaws.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ball {
    /// Its centre.
    pub centre: [f32; 3],
    /// Its radius.
    pub radius: f32,
}

impl Frame {
    /// The fighter of this name, in any letter case.
    #[must_use]
    pub fn fighter(&self, name: &str) -> Option<&FighterFrame> {
        let wanted = crate::basics::Name::new(name);
        self.fighters.iter().find(|fighter| wanted.is(&fighter.name))
    }
}

/// The pose of a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blade {
    /// Where it is held.
    pub hand: [f32; 3],
    /// Its far end.
    pub point: [f32; 3],
}

/// The pose of a shield, which is a disc.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shield {
    /// Its centre, where it is held.
    pub hand: [f32; 3],
    /// The unit vector out of its face.
    pub normal: [f32; 3],
    /// It shrinks as the shield is hewn.
    pub radius: f32,
}

/// One ability at large in a [`Frame`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpellFrame {
    /// The ability's name.
    pub name: String,
    /// Who cast it.
    pub by: String,
    /// How it spreads.
    pub shape: SpellShape,
    /// Whether it is meant for an enemy.
    pub hostile: bool,
    /// A missile's place, a beam's end or an area's centre, across the map.
    pub x: f32,
    /// The same, down the map.
    pub y: f32,
    /// The way that it was cast, in degrees.
    pub facing: f32,
    /// How far it reaches now: from its centre, or for a beam from its line.
    pub radius: f32,
    /// The degrees that an area covers, about `facing`.
    pub spread: f32,
    /// The line of a beam, or the leaps of an arc.
    pub path: Vec<[f32; 2]>,
    /// 1 while it is live, and falling to 0 once it is spent.
    pub glow: f32,
}
