//! Asks the PvP gate, with what it needs to know of two fighters.

use super::{Fight, Fighter, Setup};
use crate::arena::Policy;
use crate::basics::FighterId;
use crate::basics::quirks::Quirk;
use crate::pvp::{self, Player};
use crate::resolution::{GateVerdict, Sway};

#[derive(Clone, Copy)]
pub(super) struct Gate<'a> {
    pub setup: &'a Setup,
    pub fighters: &'a [Fighter],
}

impl<'a> Gate<'a> {
    fn policy_at(self, id: FighterId) -> Policy {
        let zone = self.fighters[id.0].zone.and_then(|zone| self.setup.zones.get(zone));
        zone.map(|zone| zone.policy).unwrap_or_default()
    }

    fn player(self, id: FighterId) -> Option<Player<'a>> {
        let Fighter { standing, phases_entered, .. } = &self.fighters[id.0];
        let spec = self.setup.entrants[id.0].spec_after(*phases_entered);
        spec.player.then(|| Player { id, level: spec.level, policy: self.policy_at(id), standing })
    }

    /// The player whose thrall it is, or else itself.
    fn answerable_for(self, id: FighterId) -> FighterId {
        let master = self.fighters[id.0].swayed_by(Sway::Dominated);
        master
            .filter(|&master| {
                !self.setup.rules.melee.quirks.has(Quirk::ThrallsAnswerForThemselves)
                    && self.player(master).is_some()
            })
            .unwrap_or(id)
    }

    /// A thrall must pass as itself, and as its master in its place.
    fn verdict(self, by: FighterId, target: FighterId) -> GateVerdict {
        let Some(victim) = self.player(target) else { return GateVerdict::NotAsked };
        let ask = |id| {
            let attacker = self.player(id).filter(|_| id != target);
            attacker.map_or(GateVerdict::NotAsked, |attacker| {
                let policy = attacker.policy.max(self.policy_at(by));
                pvp::verdict(Player { policy, ..attacker }, victim, &self.setup.rules.pvp)
            })
        };
        match (ask(by), self.answerable_for(by)) {
            (own @ GateVerdict::Denied(_), _) => own,
            (own, master) if master == by || master == target => own,
            (_, master) => ask(master),
        }
    }

    pub fn may_harm(self, by: FighterId, target: FighterId) -> bool {
        !matches!(self.verdict(by, target), GateVerdict::Denied(_))
    }
}

impl Fight {
    pub(super) fn answerable_for(&self, id: FighterId) -> FighterId {
        Gate { setup: &self.setup, fighters: &self.fighters }.answerable_for(id)
    }

    /// The PvP gate's answer for this tick.
    pub fn verdict(&self, by: FighterId, target: FighterId) -> GateVerdict {
        Gate { setup: &self.setup, fighters: &self.fighters }.verdict(by, target)
    }
}
