//! Who took how much health from whom. It counts only health that was there to lose.

use std::collections::BTreeMap;
use std::fmt;

use crate::basics::FighterId;
use crate::basics::units::TICK_S;
use crate::fight::{Fight, Happening, Means};
use crate::resolution::BuffKind;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HarmSource {
    Blow(Means),
    Bleeding,
    Burning,
}

impl fmt::Display for HarmSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blow(means) => means.fmt(f),
            Self::Bleeding => f.pad("bleeding"),
            Self::Burning => f.pad("burning"),
        }
    }
}

/// What one team dealt.
#[derive(Clone, Debug, Default)]
pub struct Dealt {
    pub to_others: BTreeMap<HarmSource, f32>,
    pub to_its_own: f32,
}

pub(super) struct Ledger {
    /// By team.
    pub dealt: Vec<Dealt>,
    /// Each fighter's, as the tick began.
    health: Vec<f32>,
}

impl Ledger {
    pub fn new(fight: &Fight) -> Self {
        let health = fight.setup().ids().map(|id| fight.fighter(id).combatant.health).collect();
        Self { dealt: vec![Dealt::default(); fight.setup().teams.len()], health }
    }

    /// Takes in the tick just played.
    pub fn observe(&mut self, fight: &Fight) {
        let mut fallen = Vec::new();
        for logged in fight.log() {
            if let Some(([by, to], means, health_lost)) = logged.happening.harm() {
                self.enter(fight, by, to, HarmSource::Blow(means.clone()), health_lost);
            } else if let Happening::Death { to, .. } = logged.happening {
                fallen.push(to);
            }
        }
        for to in fight.setup().ids() {
            let fighter = fight.fighter(to);
            if !fighter.combatant.buffs.all().is_empty() && (fighter.is_here() || fallen.contains(&to)) {
                for (kind, harm) in
                    [(BuffKind::Bleeding, HarmSource::Bleeding), (BuffKind::Burning, HarmSource::Burning)]
                {
                    if let Some(buff) = fighter.combatant.buffs.strongest(kind) {
                        self.enter(fight, buff.by, to, harm, buff.strength * TICK_S);
                    }
                }
            }
            self.health[to.0] = fighter.combatant.health;
        }
    }

    fn enter(&mut self, fight: &Fight, by: FighterId, to: FighterId, harm: HarmSource, amount: f32) {
        let (setup, lost) = (fight.setup(), amount.min(self.health[to.0]).max(0.0));
        self.health[to.0] -= lost;
        let dealt = &mut self.dealt[setup.starting_team_of(by).0];
        if setup.starting_team_of(by) == setup.starting_team_of(to) {
            dealt.to_its_own += lost;
        } else {
            *dealt.to_others.entry(harm).or_default() += lost;
        }
    }
}
