//! The footwork table: which step makes which attack.

use std::fmt;

use serde::Deserialize;
use strum::{Display, EnumIter, EnumString, IntoStaticStr, VariantNames};

use super::Footwork;

#[derive(Clone, Copy, Debug, Display, EnumIter, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// The sign of y, in a fighter's own frame.
    pub fn sign(self) -> f32 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Display, EnumIter, EnumString, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Guard {
    High,
    Low,
    Left,
    Right,
}

impl Guard {
    pub fn opposite(self) -> Self {
        match self {
            Self::High => Self::Low,
            Self::Low => Self::High,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantNames,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AttackKind {
    Overhead,
    Sweep,
    Diagonal,
    Thrust,
    Rising,
    Default,
    Wind,
    Pommel,
    Bash,
    Stab,
}

impl AttackKind {
    /// The six that footwork picks.
    pub const STRIKES: [Self; 6] =
        [Self::Overhead, Self::Sweep, Self::Diagonal, Self::Thrust, Self::Rising, Self::Default];

    pub fn is_cut(self) -> bool {
        self != Self::Thrust && Self::STRIKES.contains(&self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub kind: AttackKind,
    /// The way the fighter stepped.
    pub side: Option<Side>,
    pub upward: bool,
}

impl Attack {
    pub fn plain(kind: AttackKind) -> Self {
        Self { kind, side: None, upward: kind == AttackKind::Rising }
    }

    pub fn from_footwork(footwork: Footwork, guard: Option<Guard>, is_close: bool) -> Self {
        let kind = match footwork {
            Footwork::Stop => AttackKind::Default,
            Footwork::Forward if is_close => AttackKind::Overhead,
            Footwork::Forward => AttackKind::Thrust,
            Footwork::Left | Footwork::Right => AttackKind::Sweep,
            Footwork::ForwardLeft | Footwork::ForwardRight => AttackKind::Diagonal,
            Footwork::Back | Footwork::BackLeft | Footwork::BackRight => AttackKind::Rising,
        };
        let upward =
            kind == AttackKind::Rising || (kind == AttackKind::Diagonal && guard == Some(Guard::Low));
        Self { kind, side: footwork.side(), upward }
    }

    /// The line on which a cut arrives, as the guard of a defender who faces it. This is how
    /// people and brains read a wind-up; whether a guard works is the solver's business.
    pub fn line(self) -> Option<Guard> {
        match self.kind {
            _ if !self.kind.is_cut() => None,
            _ if self.upward => Some(Guard::Low),
            AttackKind::Overhead | AttackKind::Diagonal => Some(Guard::High),
            _ if self.side == Some(Side::Left) => Some(Guard::Right),
            _ => Some(Guard::Left),
        }
    }

    /// A cut that arrives on the given line.
    pub fn on_line(line: Guard) -> Self {
        let footwork = match line {
            Guard::High => Footwork::Forward,
            Guard::Low => Footwork::Back,
            Guard::Left => Footwork::Right,
            Guard::Right => Footwork::Left,
        };
        Self::from_footwork(footwork, None, true)
    }

    /// A step that picks this attack.
    pub fn footwork(self) -> Footwork {
        match (self.kind, self.side) {
            (AttackKind::Overhead | AttackKind::Thrust, _) => Footwork::Forward,
            (AttackKind::Sweep, Some(Side::Left)) => Footwork::Left,
            (AttackKind::Sweep, _) => Footwork::Right,
            (AttackKind::Diagonal, Some(Side::Left)) => Footwork::ForwardLeft,
            (AttackKind::Diagonal, _) => Footwork::ForwardRight,
            (AttackKind::Rising, _) => Footwork::Back,
            _ => Footwork::Stop,
        }
    }

    /// Every attack that footwork can pick, leaving out rising slashes with a sidestep.
    pub fn repertoire() -> impl Iterator<Item = Self> + Clone {
        use Footwork::{Back, Forward, ForwardLeft, ForwardRight, Left, Right, Stop};
        let level = [Forward, Left, Right, ForwardLeft, ForwardRight, Back, Stop]
            .map(|step| Self::from_footwork(step, None, true));
        let upward =
            [ForwardLeft, ForwardRight].map(|step| Self::from_footwork(step, Some(Guard::Low), true));
        level.into_iter().chain(upward).chain([Self::plain(AttackKind::Thrust)])
    }

    /// Paths are written for the right side; this mirrors one for the left.
    pub(super) fn mirror(self) -> f32 {
        if self.side == Some(Side::Left) { -1.0 } else { 1.0 }
    }
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let upward = if self.upward && self.kind == AttackKind::Diagonal { "upward " } else { "" };
        let side = self.side.map(|side| format!(" {side}")).unwrap_or_default();
        f.pad(&format!("{upward}{}{side}", self.kind))
    }
}
