//! Tells the solver which pairs may meet.

use super::gate::Gate;
use crate::basics::FighterId;
use crate::melee::{Beaten, Bind, Engagements, Fencer, Part, Swing};
use crate::physics::{Filter, Hand, HeldId};

pub(super) struct Pairs<'a> {
    pub gate: Gate<'a>,
    pub engagements: &'a Engagements,
}

impl Pairs<'_> {
    fn fencer(&self, body: usize) -> &Fencer {
        &self.gate.fighters[body].fencer
    }

    fn bind(&self, body: usize) -> Option<&Bind> {
        self.engagements.bind_of(FighterId(body))
    }

    fn may_harm(&self, by: usize, target: usize) -> bool {
        self.gate.may_harm(FighterId(by), FighterId(target))
    }

    /// Whether a live object has business with another.
    fn seeks(&self, id: HeldId, other: HeldId) -> bool {
        let Some(swing) = self.fencer(id.body).swing() else {
            return other.hand == Hand::Weapon
                && self.bind(id.body).is_some_and(|bind| bind.side_of(FighterId(other.body)).is_some());
        };
        // A pommel comes round the outside of the crossed blades, and a blade that is already in
        // a body is past that fighter's guard.
        let can_be_met = swing.attack.part() != Part::Pommel && !swing.has_entered(other.body);
        // Two blows don't stop each other if either is made with the body: they trade.
        let is_trade = other.hand == Hand::Body || (id.hand == Hand::Body && self.is_live(other));
        self.is_live(id)
            && can_be_met
            && !is_trade
            && self.may_harm(id.body, other.body)
            && !self.fencer(other.body).is_out_of_touch(&self.gate.setup.rules.melee)
    }
}

impl Filter for Pairs<'_> {
    fn is_live(&self, id: HeldId) -> bool {
        self.fencer(id.body).is_live(id.hand, &self.gate.setup.rules.melee)
            || (id.hand == Hand::Weapon && self.bind(id.body).is_some())
    }

    fn may_meet(&self, first: HeldId, second: HeldId) -> bool {
        let passes = |id: HeldId| {
            self.fencer(id.body)
                .swing()
                .is_some_and(|swing| swing.attack.beats(Beaten::Guard) && self.is_live(id))
        };
        self.gate.setup.rules.melee.blades_meet
            && (self.seeks(first, second) || self.seeks(second, first))
            && !passes(first)
            && !passes(second)
    }

    fn may_touch(&self, id: HeldId, body: usize) -> bool {
        let is_wound_at = |bind: &Bind| {
            bind.side_of(FighterId(id.body)).is_some_and(|side| {
                bind.is_thrusting(side, &self.gate.setup.rules.melee) && bind.sides[1 - side].id.0 == body
            })
        };
        let is_new = |swing: &Swing| !swing.has_entered(body);
        self.fencer(id.body).swing().map_or_else(|| self.bind(id.body).is_some_and(is_wound_at), is_new)
    }

    fn is_planted(&self, body: usize) -> bool {
        self.fencer(body).is_planted(&self.gate.setup.rules.melee)
    }

    fn may_shove(&self, first: usize, second: usize) -> bool {
        self.may_harm(first, second) && self.may_harm(second, first)
    }
}
