//! Answering a blow with the moveset's own parry, timed by its windows.

use crate::basics::FighterId;
use crate::basics::units::seconds;
use crate::brain::Intention;
use crate::brain::mind::Thought;
use crate::brain::sight::SeenSwing;
use crate::fight::Intent;
use crate::melee::{Beaten, Button, Property, Threat, Window};

impl<'a> Thought<'a> {
    fn threat(&self, swing: &SeenSwing) -> Threat<'a> {
        let attack = swing.variant.and_then(|index| self.sees.melee().attacks.values().nth(index));
        let beats = attack.map_or(&[][..], |attack| &attack.beats);
        Threat { bearing_deg: 0.0, line: swing.line, is_missile: false, beats }
    }

    /// Whether a blade or a shield could be any use.
    pub(super) fn can_guard(&self, swing: &SeenSwing) -> bool {
        self.sees.melee().blades_meet && !self.threat(swing).beats.contains(&Beaten::Guard)
    }

    pub(super) fn window_against(&self, button: Button, swing: &SeenSwing) -> Option<&'a Window> {
        self.sees.move_for(button)?.answer(self.threat(swing))
    }

    /// Without the skill to time it, it settles for the move's block, if that has one.
    pub(super) fn parry_by_move(&mut self, attacker: FighterId, swing: &SeenSwing) -> Option<Intention> {
        let (best, threat) = (self.window_against(Button::Parry, swing)?, self.threat(swing));
        let numbers =
            self.sees.move_for(Button::Parry).filter(|_| self.is_free_before(swing, Button::Parry))?;
        let is_block =
            |window: &&Window| matches!(window.does, Property::Block { .. }) && window.does.answers(threat);
        let dares = self.chance(self.practised(self.brain.parry_skill, swing));
        let window = numbers.windows.iter().find(is_block).filter(|_| !dares).unwrap_or(best);
        let reach = swing.variant.and_then(|index| self.sees.gauge(attacker).reach_at(index));
        let lateness = reach.and_then(|reach| reach.lateness(self.sees.distance(attacker))).unwrap_or(0);
        let is_held = numbers.held_at().is_some_and(|at| window.span().contains(&at));
        let tick =
            if is_held { self.now } else { self.timed(&swing.later_by(lateness), seconds(window.lead())) };
        self.order_at(tick, Intent::Parry);
        Some(if is_block(&window) { Intention::Guarding } else { Intention::Parrying })
    }
}
