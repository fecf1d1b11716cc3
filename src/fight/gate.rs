//! Asks the PvP gate, with what it needs to know of two fighters.

use super::{Fight, Fighter, Setup};
use crate::basics::FighterId;
use crate::pvp::{self, Player};
use crate::resolution::Verdict;

#[derive(Clone, Copy)]
pub(super) struct Gate<'a> {
    pub setup: &'a Setup,
    pub fighters: &'a [Fighter],
}

impl<'a> Gate<'a> {
    fn player(self, id: FighterId) -> Option<Player<'a>> {
        let (spec, fighter) = (&self.setup.entrants[id.0].spec, &self.fighters[id.0]);
        let zone = fighter.zone.and_then(|zone| self.setup.zones.get(zone));
        let policy = zone.map(|zone| zone.policy).unwrap_or_default();
        spec.player.then_some(Player { id, level: spec.level, policy, standing: &fighter.standing })
    }

    fn verdict(self, by: FighterId, target: FighterId) -> Verdict {
        match (self.player(by), self.player(target)) {
            (Some(attacker), Some(victim)) if by != target => {
                pvp::verdict(attacker, victim, &self.setup.rules.pvp)
            }
            _ => Verdict::NotAsked,
        }
    }

    pub fn may_harm(self, by: FighterId, target: FighterId) -> bool {
        !matches!(self.verdict(by, target), Verdict::Denied(_))
    }
}

impl Fight {
    /// The PvP gate's answer for this tick.
    pub fn verdict(&self, by: FighterId, target: FighterId) -> Verdict {
        Gate { setup: &self.setup, fighters: &self.fighters }.verdict(by, target)
    }
}
