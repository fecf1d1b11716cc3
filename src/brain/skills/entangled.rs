//! What to do in a bind and in a grapple.

use crate::basics::units::ticks;
use crate::brain::Intention;
use crate::brain::mind::Thought;
use crate::fight::Intent;
use crate::melee::{Bind, Exit, Footwork, GrappleAction};

impl Thought<'_> {
    /// Returns whether it is bound.
    pub(super) fn work_the_bind(&mut self) -> bool {
        let Some((bind, side)) = self.sees.bind() else {
            // It has yet to see what the other is doing, now that the blades have parted.
            if self.mind.intention == Intention::Binding {
                (self.mind.intention, self.mind.busy_until) = (
                    Intention::Parting,
                    self.now + ticks(self.brain.reaction_s + self.tactics.clinch.parting_s),
                );
                self.step(Footwork::Stop);
            }
            return false;
        };
        let (other, leverage, tactics) = (&bind.sides[1 - side], bind.leverage(side), &self.tactics.clinch);
        if std::mem::replace(&mut self.mind.intention, Intention::Binding) != Intention::Binding {
            self.mind.drop_plans();
        }
        self.mind.quarry = Some(other.id);
        if self.sees.is_straining() || self.now < self.mind.busy_until {
            return true;
        }
        if let Some(exit) = self.sees.seen(other.id).exit.filter(|_| other.effort.is_some()) {
            self.mind.busy_until = self.now + ticks(tactics.answer_s);
            let share = match exit {
                Exit::Displace => tactics.displace_answer_share,
                Exit::Grapple => tactics.grapple_answer_share,
                Exit::Wind | Exit::Withdraw | Exit::Pommel => tactics.answer_share,
            };
            if self.chance(self.brain.guard_skill * share) {
                match exit {
                    Exit::Displace => self.leave_by(Exit::Withdraw, bind, side),
                    Exit::Wind if leverage > 0.5 => self.order(Intent::Displace),
                    _ => self.step(Footwork::Back),
                }
            }
        } else if other.effort.is_some() {
            // It feels that something is coming, and waits to see what.
            self.step(Footwork::Stop);
        } else if bind.elapsed >= ticks(self.brain.bind_think_s) && self.happens(tactics.exits_per_s) {
            self.step(Footwork::Stop);
            let seizes = self.chance(self.brain.grapple);
            let is_wanted = |&exit: &Exit| {
                (seizes || exit != Exit::Grapple) && self.sees.favours(exit) && self.likes(exit, bind, side)
            };
            let suitable =
                [Exit::Grapple, Exit::Displace, Exit::Pommel, Exit::Wind].into_iter().filter(is_wanted);
            let weighted: Vec<(Exit, f32)> = suitable.map(|exit| (exit, 1.0)).collect();
            let exit = self.pick(weighted.into_iter());
            self.leave_by(exit.unwrap_or(Exit::Withdraw), bind, side);
        } else if bind.elapsed > ticks(0.5 * self.brain.bind_think_s) && self.happens(tactics.steps_per_s) {
            let steps = [
                (Footwork::Forward, 1.0 - leverage),
                (Footwork::Left, tactics.circling_weight),
                (Footwork::Stop, tactics.standing_weight),
            ];
            let step = self.pick(steps.into_iter());
            self.step(step.unwrap_or_default());
        }
        true
    }

    /// Whether the attack that an exit can lead to is one that it would make.
    fn likes(&self, exit: Exit, bind: &Bind, side: usize) -> bool {
        let melee = self.sees.melee();
        let is_shunned = |name| melee.attack(name, None).is_some_and(|attack| self.brain.shuns(&attack));
        match exit {
            Exit::Pommel => !is_shunned(&melee.bind.pommel),
            Exit::Wind => !is_shunned(&melee.bind.freed_wind),
            Exit::Withdraw => {
                let round = self.me.fencer.moveset.on_line(bind.sides[side].closed_line.opposite(), melee);
                round.is_some_and(|choice| self.brain.liking(&choice.attack) > 0.0)
            }
            Exit::Displace | Exit::Grapple => true,
        }
    }

    fn leave_by(&mut self, exit: Exit, bind: &Bind, side: usize) {
        let likes = self.likes(exit, bind, side);
        self.step(if likes { Footwork::Stop } else { Footwork::Back });
        if likes {
            self.order(exit.into());
        }
    }

    /// Returns whether it is holding or held.
    pub(super) fn work_the_grapple(&mut self) -> bool {
        let Some(grapple) = self.sees.grapple() else { return false };
        let (tuning, tactics) = (&self.sees.melee().grapple, &self.tactics.clinch);
        self.mind.intention = Intention::Wrestling;
        self.step(Footwork::Stop);
        if grapple.elapsed < ticks(self.brain.reaction_s) || self.now < self.mind.busy_until {
            return true;
        }
        if grapple.held == self.sees.id && self.me.combatant.energy >= tuning.escape_energy {
            self.order(Intent::Escape);
            // It struggles hardest once it feels itself being drained.
            let is_urgent = self.sees.seen(grapple.holder).action == Some(GrappleAction::Absorb);
            self.mind.busy_until = self.now
                + ticks(tuning.escape_interval_s * if is_urgent { 1.0 } else { tactics.easy_struggle });
        } else if grapple.holder == self.sees.id && grapple.action.is_none() {
            let is_safe = self.sees.threats().all(|other| other == grapple.held);
            let is_weak = self.sees.seen(grapple.held).health_share < tactics.absorb_below;
            self.order(if is_safe && is_weak && grapple.struggle == 0.0 {
                Intent::Absorb
            } else {
                Intent::Stab
            });
        }
        true
    }
}
