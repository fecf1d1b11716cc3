//! The ladder of opponents, and where a fight stands on it.

use crate::basics::Name;
use crate::bout::Bout;

#[derive(Clone, Debug)]
pub struct Grade {
    pub easier: Option<Name>,
    pub harder: Option<Name>,
}

impl Grade {
    /// None unless all of the hero's foes have the same one of the game's grades.
    pub fn of(bout: &Bout) -> Option<Self> {
        let (setup, brains) = (bout.fight().setup(), bout.minds().brains());
        let mut foes = setup.entrants.iter().filter(|entrant| entrant.team != setup.home_team());
        let own = foes.next()?.spec.brain().filter(|&own| foes.all(|foe| foe.spec.brain() == Some(own)))?;
        let all: Vec<&Name> =
            brains.tactics.grades.iter().filter(|grade| brains.all.contains_key(grade)).collect();
        let index = all.iter().position(|&grade| grade == own)?;
        let at = |index: Option<usize>| all.get(index?).copied().cloned();
        Some(Self { easier: at(index.checked_sub(1)), harder: at(Some(index + 1)) })
    }
}
