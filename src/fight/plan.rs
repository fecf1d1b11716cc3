//! An arena as its file describes it.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::triggers::TriggerSpec;
use super::{MeterSpec, Rules};
use crate::arena::Zone;
use crate::basics::Name;
use crate::basics::settings::{Check, Checked, Ranged, settings};
use crate::resolution::{DamageKind, Stat};

pub const MAX_FIGHTERS: usize = 512;
const LONGEST_S: f32 = 16_000.0;

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq)]
pub enum Goal {
    #[default]
    LastTeamStanding,
    /// The home team also wins by lasting this many seconds.
    Survive(f32),
    /// Nothing decides it.
    Endless,
}

/// How an arena is listed, in the order in which a newcomer should meet them. No rule reads it.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, strum::Display, PartialEq, Eq, PartialOrd, Ord)]
#[strum(serialize_all = "snake_case")]
pub enum Difficulty {
    Lessons,
    Practice,
    Easy,
    Medium,
    Hard,
}

impl Checked for Difficulty {}

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
pub enum When {
    /// Once the home team has no enemy left standing.
    Cleared,
    /// So many seconds into the fight.
    At(f32),
    /// Once this condition holds. A bare field in it is the hero's.
    #[serde(rename = "When")]
    Met(String),
}

impl Checked for Goal {
    fn check(&self) -> Check {
        if let Self::Survive(seconds) = self { seconds.within(0.0, LONGEST_S) } else { Ok(()) }
    }
}

impl Checked for When {
    fn check(&self) -> Check {
        if let Self::At(seconds) = self { seconds.within(0.0, LONGEST_S) } else { Ok(()) }
    }
}

settings! {
    #[derive(Default)]
    pub struct Plan {
        #[serde(default)]
        name: Option<Name>,
        #[serde(default)]
        about: String,
        #[serde(default)]
        difficulty: Option<Difficulty>,
        map: Vec<String>,
        #[serde(default)]
        fighters: Vec<FighterSpec>,
        #[serde(default)]
        zones: Vec<Zone>,
        #[serde(default)]
        templates: BTreeMap<Name, FighterSpec>,
        #[serde(default)]
        waves: Vec<Wave>,
        #[serde(default)]
        max_attackers: Option<u32> [1.0, 512.0],
        #[serde(default)]
        win: Goal,
        #[serde(default)]
        respawn_s: Option<f32> [0.0, 3600.0],
        #[serde(default)]
        refill_s: Option<f32> [0.0, 3600.0],

        #[serde(default)]
        waive: bool,
        #[serde(default)]
        lag_s: f32 [0.0, 1.0],
    }

    pub struct Wave {
        when: When,
        fighters: Vec<FighterSpec>,
    }

    pub struct FighterSpec also is_sound {
        name: Name,
        team: Name,
        at: Vec2 [0.0, 512.0],
        #[serde(default)]
        facing: Option<f32> [-720.0, 720.0],
        #[serde(default)]
        player: bool,
        #[serde(default)]
        flagged: bool,
        #[serde(default)]
        consents: Vec<Name>,
        #[serde(default)]
        brain: Option<Name>,
        #[serde(default = "warrior")]
        class: Name,
        #[serde(default = "first_level")]
        level: u32 [1.0, 60.0],
        #[serde(default = "longsword")]
        weapon: Name,
        #[serde(default = "none")]
        armor: Name,
        #[serde(default = "none")]
        shield: Name,
        #[serde(default)]
        moveset: Option<Name>,
        #[serde(default)]
        abilities: Option<Vec<Name>>,
        #[serde(default)]
        stats: BTreeMap<Stat, f32> [f32::NEG_INFINITY, f32::INFINITY],
        #[serde(default)]
        resistance: BTreeMap<DamageKind, f32> [0.0, 1.0],
        #[serde(default)]
        phases: Vec<PhaseSpec>,

        #[serde(default)]
        meters: BTreeMap<Name, MeterSpec>,
        #[serde(default)]
        triggers: Vec<TriggerSpec>,
    }

    /// A file gives only what changes. By the time it is read, that lies over the phase before.
    pub struct PhaseSpec {
        name: Name,
        when: String,
        fighter: FighterSpec,
    }
}

fn warrior() -> Name {
    Name::new("warrior")
}

fn first_level() -> u32 {
    1
}

fn longsword() -> Name {
    Name::new("longsword")
}

fn none() -> Name {
    Name::new("none")
}

impl FighterSpec {
    fn is_sound(&self) -> Check {
        MeterSpec::check_names(&self.meters).map_err(|fault| fault.inside("meters"))?;
        TriggerSpec::check_list(&self.triggers).map_err(|fault| fault.inside("triggers"))?;
        Stat::check_all(&self.stats).map_err(|fault| fault.inside("stats"))
    }

    /// A fighter on a team of its own, with nothing in its hands.
    pub fn bare(name: Name, at: Vec2, rules: &Rules) -> Option<Self> {
        Some(Self {
            team: name.clone(),
            name,
            at,
            facing: None,
            player: false,
            flagged: false,
            consents: Vec::new(),
            brain: None,
            class: rules.classes.keys().next()?.clone(),
            level: first_level(),
            weapon: none(),
            armor: rules.armor.keys().next()?.clone(),
            shield: none(),
            moveset: None,
            abilities: None,
            stats: BTreeMap::new(),
            resistance: BTreeMap::new(),
            phases: Vec::new(),

            meters: BTreeMap::new(),
            triggers: Vec::new(),
        })
    }

    /// Itself, and what each phase makes of it.
    pub fn in_every_phase(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(self.phases.iter().map(|phase| &phase.fighter))
    }

    /// The brains that it names, in any phase.
    pub fn brains(&self) -> impl Iterator<Item = &Name> {
        self.in_every_phase().filter_map(Self::brain)
    }

    pub fn is_of_a_kind_with(&self, other: &Self) -> bool {
        fn unplaced(spec: &FighterSpec) -> FighterSpec {
            let name = Name::new("");
            FighterSpec {
                team: name.clone(),
                name,
                at: Vec2::ZERO,
                facing: None,
                phases: Vec::new(),
                ..spec.clone()
            }
        }
        self.in_every_phase().map(unplaced).eq(other.in_every_phase().map(unplaced))
    }

    pub fn has_brain(&self) -> bool {
        self.brains().next().is_some()
    }

    pub fn brain(&self) -> Option<&Name> {
        self.brain.as_ref().filter(|name| !name.is("none"))
    }
}
