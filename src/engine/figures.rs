//! What a page needs, beyond a frame, to pose each fighter.

use glam::Vec3;
use serde::Serialize;

use crate::basics::units::{Tick, progress};
use crate::basics::{FighterId, Name};
use crate::fight::Fight;
use crate::melee::{Recovery, SwingPhase};

const PATH_POINTS: u32 = 12;

#[derive(Debug, Serialize)]
pub struct Figure {
    /// From 0 to 1, during a wind-up or a cast.
    wound_up: Option<f32>,
    /// Where the point looks to be going, during a wind-up.
    path: Vec<Vec3>,
    is_open: bool,
    struck_at: Option<Tick>,
    phase: Option<Name>,
    weapon: Option<Weapon>,
    /// From 0 to 1: its share of the leverage in a bind, or how near it is to breaking a hold.
    struggle: Option<f32>,
}

#[derive(Debug, Serialize)]
struct Weapon {
    /// The share of its length that is not haft.
    head: f32,
    butt_m: f32,
    is_edged: bool,
}

impl Figure {
    pub fn all(fight: &Fight) -> Vec<Self> {
        fight.setup().ids().map(|id| Self::of(fight, id)).collect()
    }

    fn of(fight: &Fight, id: FighterId) -> Self {
        let (fighter, fencer) = (fight.fighter(id), &fight.fighter(id).fencer);
        let swing = fencer.swing().filter(|swing| swing.phase == SwingPhase::Windup);
        let cast = fighter.caster.cast.as_ref().map(|cast| progress(cast.elapsed, cast.duration));
        let shares = (0..=PATH_POINTS).map(|index| 0.05 + 0.8 * progress(index, PATH_POINTS));
        let path = swing.map(|swing| swing.apparent_points(shares, &fight.rules().melee)).unwrap_or_default();
        let leverage = fight.bind_of(id).and_then(|bind| Some(bind.leverage(bind.side_of(id)?)));
        Self {
            wound_up: swing.map(|swing| progress(swing.elapsed, swing.windup)).or(cast),
            path: path.into_iter().map(|point| fight.body(id).point_to_world(point)).collect(),
            is_open: fencer.recovery().is_some_and(Recovery::is_open),
            struck_at: fighter.struck_at,
            phase: fight.phase_of(id).cloned(),
            weapon: fencer.armament.as_ref().map(|held| Weapon {
                head: held.weapon.head,
                butt_m: held.weapon.butt_m,
                is_edged: held.weapon.edged,
            }),
            struggle: leverage.or_else(|| fight.grapple_of(id).map(|grapple| grapple.struggle)),
        }
    }
}
