//! Where one fighter stands, as another faces.

use strum::Display;

use crate::basics::FighterId;
use crate::basics::math::left_of;
use crate::fight::Fight;

#[derive(Clone, Copy, Debug, Display, serde::Serialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Bearing {
    #[strum(to_string = "ahead")]
    Ahead,
    #[strum(to_string = "your left")]
    Left,
    #[strum(to_string = "your right")]
    Right,
    #[strum(to_string = "behind")]
    Behind,
}

impl Bearing {
    pub fn of(other: FighterId, from: FighterId, fight: &Fight) -> Self {
        let body = fight.body(from);
        let offset = fight.body(other).position - body.position;
        let (ahead, left) = (offset.dot(body.facing), offset.dot(left_of(body.facing)));
        match () {
            () if ahead >= left.abs() => Self::Ahead,
            () if -ahead >= left.abs() => Self::Behind,
            () if left > 0.0 => Self::Left,
            () => Self::Right,
        }
    }
}
