//! What a brain does when none of its rules holds. Each skill reads attacks and abilities from
//! their data and their measured reach, so a new one needs no code here.

mod clearance;
mod defence;
mod entangled;
mod movement;
mod offence;
mod spacing;
mod spellcraft;
mod way;
mod windows;

pub(super) use self::offence::Plan;
pub(super) use self::way::Way;
use super::Intention;
use super::mind::Thought;
use crate::basics::FighterId;
use crate::fight::Intent;
use crate::melee::Footwork;

impl Thought<'_> {
    pub(super) fn use_skills(&mut self, target: Option<FighterId>) {
        if self.work_the_bind() || self.work_the_grapple() || !self.uses_skills {
            return;
        }
        let Some(target) = target else {
            self.mind.intention = Intention::Idle;
            return self.step(Footwork::Stop);
        };
        if self.brain.planner.is_some() {
            self.mind.is_planning =
                !(self.me.fencer.is_ready() && (self.rearm() || self.find_the_way(target)));
            return;
        }
        let has_struck = self.defend();
        if self.now >= self.mind.busy_until
            && self.me.fencer.current_move().is_some()
            && self.me.fencer.can_let_go()
        {
            self.order(Intent::Release);
        }
        if has_struck
            || self.follow_up(target)
            || self.now < self.mind.busy_until
            || self.me.fencer.swing().is_some()
        {
            return;
        }
        let has_acted = self.me.fencer.is_ready()
            && (self.rearm() || self.punish(target) || self.cast(target) || self.attack(target));
        if !has_acted {
            self.keep_measure(target);
        }
    }
}
