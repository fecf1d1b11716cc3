//! What to do in a bind and in a grapple.

use super::mind::Thought;
use crate::basics::units::ticks;
use crate::fight::Intent;
use crate::melee::{Deed, Exit, Footwork};

impl Thought<'_> {
    /// Returns whether it is bound.
    pub(super) fn work_the_bind(&mut self) -> bool {
        let Some((bind, side)) =
            self.fight.bind_of(self.id).and_then(|bind| Some((bind, bind.side_of(self.id)?)))
        else {
            return false;
        };
        let (other, tuning) = (bind.sides[1 - side].id, &self.fight.rules().melee);
        (self.mind.plan, self.mind.quarry) = (None, Some(other));
        self.drop_agenda();
        if bind.sides[side].effort.is_some() || self.now < self.mind.busy_until {
            return true;
        }
        // Pressure on the blade is felt, not seen, so leverage is known at once.
        let leverage = bind.leverage(side);
        if let Some(exit) = self.view.of(other).exit.filter(|_| bind.sides[1 - side].effort.is_some()) {
            self.mind.busy_until = self.now + ticks(0.4);
            if self.chance(self.brain.guard_skill) {
                match exit {
                    Exit::Displace => self.order(Intent::Withdraw),
                    Exit::Wind if leverage > 0.5 => self.order(Intent::Displace),
                    _ => self.step(Footwork::Back),
                }
            }
            return true;
        }
        if bind.elapsed < ticks(self.brain.bind_think_s) || !self.happens(3.0) {
            if bind.elapsed > ticks(0.5 * self.brain.bind_think_s) && self.happens(2.0) {
                let step = self.pick(
                    [(Footwork::Forward, 1.0 - leverage), (Footwork::Left, 0.2), (Footwork::Stop, 0.5)]
                        .into_iter(),
                );
                self.step(step.unwrap_or_default());
            }
            return true;
        }
        self.step(Footwork::Stop);
        let seizes = self.chance(self.brain.grapple);
        let exits = [
            (Exit::Grapple, Intent::Grapple),
            (Exit::Displace, Intent::Displace),
            (Exit::Pommel, Intent::Pommel),
            (Exit::Wind, Intent::Wind),
        ];
        let suits =
            |exit| (seizes || exit != Exit::Grapple) && bind.favours(side, exit, self.fight.world(), tuning);
        let intent =
            exits.into_iter().find(|(exit, _)| suits(*exit)).map_or(Intent::Withdraw, |(_, intent)| intent);
        self.order(intent);
        true
    }

    /// Returns whether it is holding or held.
    pub(super) fn work_the_grapple(&mut self) -> bool {
        let Some(grapple) = self.fight.grapple_of(self.id) else { return false };
        let tuning = &self.fight.rules().melee.grapple;
        self.step(Footwork::Stop);
        if grapple.elapsed < ticks(self.brain.reaction_s) || self.now < self.mind.busy_until {
            return true;
        }
        if grapple.held == self.id && self.me.combatant.energy >= tuning.escape_energy {
            self.order(Intent::Escape);
            // It struggles hardest once it feels itself being drained.
            let is_urgent = self.view.of(grapple.holder).deed == Some(Deed::Absorb);
            self.mind.busy_until =
                self.now + ticks(tuning.escape_interval_s * if is_urgent { 1.0 } else { 1.3 });
        } else if grapple.holder == self.id && grapple.deed.is_none() {
            let is_safe = self.fight.threats_to(self.id).all(|other| other == grapple.held);
            let absorbs = is_safe && grapple.struggle == 0.0 && self.view.of(grapple.held).health_share < 0.5;
            self.order(if absorbs { Intent::Absorb } else { Intent::Stab });
        }
        true
    }
}
