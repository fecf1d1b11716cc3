//! The exported enums. Each is a twin of one of the simulation's, which stays free to change.

use serde::{Deserialize, Serialize};

use crate::{ability, fight, melee, resolution};

/// Declares an enum that is spelt as in scripts, and the conversions to and from its twin.
macro_rules! twins {
    ($($(#[$meta:meta])* $name:ident = $module:ident { $($doc:literal $variant:ident,)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        $(#[$meta])*
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = $doc] $variant,)*
        }

        #[allow(dead_code, reason = "some only go in, and some only come out")]
        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn of(twin: $module::$name) -> Self {
                match twin {
                    $($module::$name::$variant => Self::$variant,)*
                }
            }

            pub(crate) fn twin(self) -> $module::$name {
                match self {
                    $(Self::$variant => $module::$name::$variant,)*
                }
            }
        }
    )*};
}

twins! {
    /// A way to step, from the fighter's own point of view.
    #[serde(rename_all = "kebab-case")]
    Footwork = melee {
        "Standing still." Stop,
        "Ahead." Forward,
        "Away." Back,
        "To its left." Left,
        "To its right." Right,
        "Ahead and left." ForwardLeft,
        "Ahead and right." ForwardRight,
        "Away and left." BackLeft,
        "Away and right." BackRight,
    }

    /// A way to turn on the spot, for a fighter that is not locked on.
    #[serde(rename_all = "snake_case")]
    Turn = melee {
        "Not turning." Stop,
        "To its left." Left,
        "To its right." Right,
    }

    /// The line that a guard closes.
    #[serde(rename_all = "snake_case")]
    Guard = melee {
        "Against cuts from above." High,
        "Against cuts from below." Low,
        "On its own left." Left,
        "On its own right." Right,
    }

    /// How badly a fighter's poise is broken, from not at all to worst.
    #[serde(rename_all = "snake_case")]
    PoiseState = resolution {
        "Unbroken." Normal,
        "The lightest stagger." Interrupted,
        "The second." Stunned,
        "The third." Dazed,
        "The worst." KnockedDown,
    }

    /// What a fighter is doing.
    #[serde(rename_all = "snake_case")]
    Doing = fight {
        "Nothing but footwork." Idle,
        "Holding a guard, or held by block-stun." Guarding,
        "Preparing an attack." WindingUp,
        "In the part of an attack that can hit." Striking,
        "Coming back from an action." Recovering,
        "Parrying or beating." Parrying,
        "Dodging." Dodging,
        "Using an ability." Casting,
        "Staggered, or held by hit-stun." Staggered,
        "In a bind." Bound,
        "Holding or held in a grapple." Grappling,
        "Making a move." Using,
    }

    /// How a meter is meant to be drawn.
    #[serde(rename_all = "snake_case")]
    Shown = fight {
        "As a bar." Bar,
        "As a mark for each unit." Pips,
        "Not at all." Hidden,
    }
}

/// Whether a fighter is on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Presence {
    /// Its wave has not come.
    Waiting,
    /// It is.
    Here,
    /// It will return.
    Banished,
    /// It lies where it fell.
    Dead,
    /// It was absorbed in a grapple.
    Absorbed,
}

impl Presence {
    pub(super) fn of(presence: fight::Presence) -> Self {
        match presence {
            fight::Presence::Waiting => Self::Waiting,
            fight::Presence::Here => Self::Here,
            fight::Presence::Banished => Self::Banished,
            fight::Presence::Dead { .. } => Self::Dead,
            fight::Presence::Absorbed { .. } => Self::Absorbed,
        }
    }
}

/// How a spell spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpellShape {
    /// A missile.
    Projectile,
    /// A line from the caster.
    Beam,
    /// A front that spreads along the ground.
    Shockwave,
    /// A missile until it bursts, and then an area.
    Explosion,
    /// A bolt that leaps from body to body.
    Arc,
    /// An area that stays.
    Pool,
}

impl SpellShape {
    /// None for an ability that a weapon carries, which is never at large.
    pub(super) fn of(shape: ability::AbilityShape) -> Option<Self> {
        Some(match shape {
            ability::AbilityShape::Melee => return None,
            ability::AbilityShape::Projectile(_) => Self::Projectile,
            ability::AbilityShape::Beam(_) => Self::Beam,
            ability::AbilityShape::Shockwave(_) => Self::Shockwave,
            ability::AbilityShape::Explosion(_) => Self::Explosion,
            ability::AbilityShape::Arc(_) => Self::Arc,
            ability::AbilityShape::Pool(_) => Self::Pool,
        })
    }
}
