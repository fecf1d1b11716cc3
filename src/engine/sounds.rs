//! What can be heard of a tick. The page gives each kind its noise, its sparks and its freeze.

use glam::Vec3;
use serde::Serialize;

use crate::basics::FighterId;
use crate::fight::{Happening, Logged};
use crate::melee::ClashOutcome;
use crate::play::Scene;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Tell,
    Stroke,
    Hit,
    Block,
    Parry,
    Dodge,
    Cast,
    Stagger,
    Death,
}

#[derive(Debug, Serialize)]
pub struct Sound {
    kind: Kind,
    /// Who makes it, and whom it happens to.
    by: FighterId,
    to: FighterId,
    place: Vec3,
}

impl Sound {
    pub fn all(scene: Scene<'_>) -> Vec<Self> {
        let coming = scene.setup().ids().filter(|&id| {
            scene
                .fighter(id)
                .fencer
                .swing()
                .is_some_and(|swing| swing.ticks_to_arrival() == Some(Self::STROKE_LEAD))
        });
        let strokes = coming.map(|by| Self { kind: Kind::Stroke, by, to: by, place: Self::chest(scene, by) });
        scene.log().iter().filter_map(|logged| Self::of(logged, scene)).chain(strokes).collect()
    }

    /// A blade is heard this many ticks before it arrives.
    const STROKE_LEAD: u32 = 9;

    fn chest(scene: Scene<'_>, id: FighterId) -> Vec3 {
        scene.body(id).position.extend(1.2 * scene.body(id).size)
    }

    fn of(logged: &Logged, scene: Scene<'_>) -> Option<Self> {
        let (kind, by, to) = match logged.happening {
            Happening::Swing { by, .. } | Happening::Feint { by, .. } => {
                (Kind::Tell, by, scene.mark_of(by).unwrap_or(by))
            }
            Happening::Hit { by, to, .. } => (Kind::Hit, by, to),
            Happening::Clash { by, to, outcome: ClashOutcome::Perfect, .. }
            | Happening::Deflected { by, to, .. } => (Kind::Parry, by, to),
            Happening::Clash { by, to, .. }
            | Happening::Blocked { by, to, .. }
            | Happening::Shielded { by, to, .. }
            | Happening::Bind { by, to, .. } => (Kind::Block, by, to),
            Happening::Wall { by, .. } => (Kind::Block, by, by),
            Happening::Dodge { by } | Happening::Move { by, .. } => (Kind::Dodge, by, by),
            Happening::Cast { by, .. } => (Kind::Cast, by, by),
            Happening::Stagger { to, .. } => (Kind::Stagger, to, to),
            Happening::Death { by, to } => (Kind::Death, by.unwrap_or(to), to),
            _ => return None,
        };
        let source = if matches!(kind, Kind::Tell) { by } else { to };
        Some(Self { kind, by, to, place: logged.place.unwrap_or_else(|| Self::chest(scene, source)) })
    }
}
