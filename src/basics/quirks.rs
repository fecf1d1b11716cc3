//! Mistakes of earlier releases. A recording keeps those that it was made with, so that it replays.
//!
//! They are no design choices, and no file offers them.

use strum::{EnumIter, IntoEnumIterator};

use super::settings::Checked;

/// The rules as a release had them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(pub u32);

impl Revision {
    pub const OF_FORMAT_1: Self = Self(0);
    pub const OF_FORMAT_2: Self = Self(1);
    pub const LATEST: Self = Self(2);
}

/// Each is named for what goes wrong, and they are in the order in which they were mended.
#[derive(Clone, Copy, Debug, EnumIter, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quirk {
    AmbushCountsAsFair,
    SwaysOutliveCaster,
    ThrallsAnswerForThemselves,
    LastHarmKills,
    TechniquesSkipCastTime,
    PointBlankPassesShields,
    ArrivalsOverlap,
    FormsPickUp,
    BanishedReturnReady,
    BufferTakesAnything,
    LateGuardDelays,
    WoundedParryIsPerfect,
    RosterBreaksTies,
    ThrownOpenCannotBeSeized,
    ArmorIsPushed,
    UntouchableIsTouched,
    WindowsEndWithTheSwing,
    FatigueKeepsOneStreak,
    PassedPhasesGoUnseen,
    GrowsIntoWalls,
    LargeGuardsLeak,
}

impl Quirk {
    fn mended_in(self) -> Revision {
        if self <= Self::ThrownOpenCannotBeSeized { Revision::OF_FORMAT_2 } else { Revision::LATEST }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quirks {
    bits: u64,
    /// The floor of a clash's `speed_kept`. Format 1 had none.
    pub least_kept: f32,
}

impl Quirks {
    pub const NO_FLOOR: f32 = -1e9;

    pub fn of(revision: Revision) -> Self {
        let least_kept = if revision < Revision::OF_FORMAT_2 { Self::NO_FLOOR } else { -1.0 };
        Quirk::iter()
            .fold(Self { bits: 0, least_kept }, |all, quirk| all.with(quirk, revision < quirk.mended_in()))
    }

    pub fn has(self, quirk: Quirk) -> bool {
        self.bits & 1 << quirk as u64 != 0
    }

    pub fn with(self, quirk: Quirk, is_kept: bool) -> Self {
        Self { bits: self.bits & !(1 << quirk as u64) | u64::from(is_kept) << quirk as u64, ..self }
    }
}

impl Default for Quirks {
    fn default() -> Self {
        Self::of(Revision::LATEST)
    }
}

impl Checked for Quirks {}
