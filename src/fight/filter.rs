//! Tells the solver which pairs may meet, and asks the PvP gate on its behalf.

use super::{Fight, Fighter, Setup};
use crate::basics::FighterId;
use crate::melee::{Bind, Engagement, Part, Swing};
use crate::physics::{Filter, Hand, HeldId};
use crate::pvp::{self, Player};
use crate::resolution::Verdict;

pub(super) struct Pairs<'a> {
    pub setup: &'a Setup,
    pub fighters: &'a [Fighter],
    pub binds: &'a [Bind],
}

impl Pairs<'_> {
    fn verdict(&self, by: FighterId, target: FighterId) -> Verdict {
        let player = |id: FighterId| {
            let fighter = &self.fighters[id.0];
            self.setup.entrants[id.0].spec.player.then(|| Player {
                id,
                level: self.setup.entrants[id.0].spec.level,
                policy: fighter
                    .zone
                    .and_then(|zone| self.setup.zones.get(zone))
                    .map(|zone| zone.policy)
                    .unwrap_or_default(),
                standing: &fighter.standing,
            })
        };
        match (player(by), player(target)) {
            (Some(attacker), Some(victim)) if by != target => {
                pvp::verdict(attacker, victim, &self.setup.rules.pvp)
            }
            _ => Verdict::NotAsked,
        }
    }

    fn may_harm(&self, by: usize, target: usize) -> bool {
        !matches!(self.verdict(FighterId(by), FighterId(target)), Verdict::Denied(_))
    }

    /// Whether a live object has business with another.
    fn seeks(&self, id: HeldId, other: HeldId) -> bool {
        let fencer = &self.fighters[id.body].fencer;
        if fencer.is_engaged(Engagement::Bind) {
            let is_partner =
                |bind: &Bind| [id, other].iter().all(|held| bind.side_of(FighterId(held.body)).is_some());
            return other.hand == Hand::Weapon && self.binds.iter().any(is_partner);
        }
        // A pommel comes round the outside of the crossed blades, and a blade that is already in
        // a body is past that fighter's guard.
        let can_be_met =
            |swing: &Swing| swing.attack.part() != Part::Pommel && !swing.has_entered(other.body);
        self.is_live(id) && fencer.swing().is_some_and(can_be_met) && self.may_harm(id.body, other.body)
    }
}

impl Filter for Pairs<'_> {
    fn is_live(&self, id: HeldId) -> bool {
        self.fighters[id.body].fencer.is_live(id.hand, &self.setup.rules.melee)
    }

    fn may_meet(&self, first: HeldId, second: HeldId) -> bool {
        self.seeks(first, second) || self.seeks(second, first)
    }

    fn may_touch(&self, id: HeldId, body: usize) -> bool {
        let is_wound_at = |bind: &Bind| {
            bind.side_of(FighterId(id.body)).is_some_and(|side| {
                bind.is_thrusting(side, &self.setup.rules.melee) && bind.sides[1 - side].id.0 == body
            })
        };
        self.fighters[id.body]
            .fencer
            .swing()
            .map_or_else(|| self.binds.iter().any(is_wound_at), |swing| !swing.has_entered(body))
    }

    fn may_shove(&self, first: usize, second: usize) -> bool {
        self.may_harm(first, second) && self.may_harm(second, first)
    }
}

impl Fight {
    /// The PvP gate's answer for this tick.
    pub fn verdict(&self, by: FighterId, target: FighterId) -> Verdict {
        Pairs { setup: &self.setup, fighters: &self.fighters, binds: &self.binds }.verdict(by, target)
    }
}
