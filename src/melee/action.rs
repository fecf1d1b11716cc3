//! What a fencer is doing, and why it may be unable to do something else.

use glam::Vec2;
use strum::{Display, IntoStaticStr, VariantNames};

use super::parry::Parry;
use super::{Move, Swing};
use crate::basics::units::Tick;

#[derive(Clone, Debug, Default)]
#[expect(
    clippy::large_enum_variant,
    reason = "a box would cost an allocation for each swing of each snapshot"
)]
pub enum Action {
    #[default]
    Ready,
    Swing(Swing),

    Move(Move),
    Parry(Parry),
    Dodge {
        direction: Vec2,
        elapsed: Tick,
    },
    Recover(Recovery),
    /// Its caster is in charge, and will release it.
    Cast,
    /// It is locked with another. The pair's record in `Engagements` says how.
    Engaged,
}

/// What a fighter is recovering from.
#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    Swing,
    Parry,
    Dodge,
    ThrownOpen,
    Displaced,
    Stagger,
    Bind,
    Grapple,
    Cast,
    Pickup,
    HitStun,
    BlockStun,
    /// It had no energy left for a block.
    GuardBroken,
    Move,
}

/// The arm hangs limp for a while, and then has to bring the weapon back from wherever it got to.
#[derive(Clone, Copy, Debug)]
pub struct Recovery {
    pub cause: Cause,
    pub limp_left: Tick,
    pub(super) returning_for: Tick,
    /// How soon the weapon would be back at the stance that it first made for, and whether another
    /// has been asked for since.
    pub(super) due_in: Tick,
    pub(super) is_redirected: bool,
    /// A sweep leaves the body turned until the weapon is back.
    pub(super) is_turned: bool,
}

impl Recovery {
    pub(super) fn new(cause: Cause, limp: Tick) -> Self {
        Self { cause, limp_left: limp, returning_for: 0, due_in: 0, is_redirected: false, is_turned: false }
    }

    /// Whether the weapon was knocked out of line, as opposed to carried there.
    pub fn is_open(&self) -> bool {
        matches!(self.cause, Cause::ThrownOpen | Cause::Displaced | Cause::GuardBroken)
    }

    pub fn is_stun(&self) -> bool {
        matches!(self.cause, Cause::HitStun | Cause::BlockStun)
    }
}

/// Why an action can't happen now.
#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    Absent,
    Busy,
    Committed,
    Recovering,
    Staggered,
    Stunned,
    Bound,
    Grappling,
    Charmed,
    Disarmed,
    NoAttack,
    SameAttack,
    NotSwinging,
    NotBound,
    NotGrappling,
    NotOpen,
    NoShield,
    NoEnergy,
    NoTarget,
    NoWeaponNear,
    NoSuchAbility,
    Cooldown,
    TooFar,
    TooClose,
    Transformed,
    /// It struck at another player too lately to lower its flag.
    InCombat,
    /// The move's `when` doesn't hold.
    Condition,
    /// It has too little of the meter with this number. Events name it, as in `no_flasks`.
    Lacks(u16),
}

impl Refusal {
    /// Whether waiting, and nothing else, can be enough.
    pub fn passes_with_time(self) -> bool {
        matches!(
            self,
            Self::Busy
                | Self::Committed
                | Self::Recovering
                | Self::Staggered
                | Self::Stunned
                | Self::SameAttack
                | Self::Cooldown
                | Self::Condition
                | Self::Lacks(_)
        )
    }
}
