//! What the pupil could be sure to land from this tick.

use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::bout::Bout;
use crate::lab::sure::{Opening, Punish, evasions};

#[derive(Clone, Debug)]
pub struct SurePunish {
    pub punish: Punish,
    /// How many ticks later it could begin.
    pub slack: Tick,
}

/// Soonest first, each followed by its string if it leads to one. None if the victim is free to act.
pub fn sure_punishes(bout: &Bout, pupil: FighterId, victim: FighterId) -> Option<Vec<SurePunish>> {
    let opening = Opening::new(bout.fight(), [pupil, victim], &bout.gauge(pupil), evasions().collect())?;
    let with_string = |single: Punish| {
        let slack = opening.slack(&single);
        let string = Some(opening.strung(single.clone())).filter(|string| string.attacks.len() > 1);
        std::iter::once(single).chain(string).map(move |punish| SurePunish { punish, slack })
    };
    Some(opening.punishes().into_iter().flat_map(with_string).collect())
}
