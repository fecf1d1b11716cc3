//! A sense of distance: stepping out of a blow, waiting at the edge of reach, and taking the
//! opening that a whiff or a blocked blow leaves.

use super::mind::Thought;
use super::sight::SeenSwing;
use crate::basics::FighterId;
use crate::basics::units::{Tick, seconds, ticks};
use crate::fight::Intent;
use crate::melee::{Cause, Footwork, Guard, Move, Outcome};
use crate::reach::Band;

/// How far beyond a blow's reach it means to get.
const CLEARANCE_M: f32 = 0.15;
/// What a step loses to getting under way.
const START: Tick = 3;
/// A fighter who has only just recovered still has a guard to raise.
const GRACE: Tick = 4;

impl Thought<'_> {
    /// It feels a blow at once, however late it sees it.
    pub(super) fn feel(&mut self) {
        match self.me.fencer.recovery().map(|recovery| recovery.cause) {
            Some(Cause::HitStun) => self.mind.felt = Some((self.now, Outcome::Hit)),
            Some(Cause::BlockStun) => self.mind.felt = Some((self.now, Outcome::Block)),
            _ => {}
        }
    }

    /// Steps just out of the blow's reach, if it chooses to and has the time and the room.
    pub(super) fn step_out(&mut self, attacker: FighterId, swing: SeenSwing) -> bool {
        let (away, distance_m) = (self.position - self.view.of(attacker).position).normalize_and_length();
        let needed_m = (swing.reach_m + self.fight.girth_m(self.id) + CLEARANCE_M - distance_m).max(0.0);
        let back_m_s = self.fight.rules().melee.footwork.back_m_s * self.fight.situation(self.id).move_speed;
        let takes = START.saturating_add(ticks(needed_m / back_m_s.max(0.1)));
        let has_room =
            self.fight.setup().grid.has_room(self.position + away * needed_m, self.fight.radius_m(self.id));
        // A guard that it can't pay for would break.
        let is_spent = self.me.combatant.energy < swing.block_energy;
        if takes > swing.arrives_at - self.now
            || !has_room
            || !(is_spent || self.chance(self.brain.step_skill))
        {
            return false;
        }
        if self.me.fencer.swing().is_some() {
            self.raise(Guard::High);
        }
        // A guard stands out in front, where the point would still meet it.
        self.hold(None);
        if needed_m > 0.0 {
            self.step(Footwork::Back);
            self.order_at(self.now + takes, Intent::Move(Footwork::Stop));
        }
        true
    }

    /// Where it waits for a target who has to come to it.
    pub(super) fn edge_of_reach_m(&self, target: FighterId) -> Option<f32> {
        let theirs_m = self.view.gauge(target).longest_cut_m() + self.fight.girth_m(self.id);
        // Against a longer weapon there is nothing to be had from there.
        self.mind
            .is_spacing
            .then(|| theirs_m.min(self.view.gauge(self.id).longest_m() + self.fight.girth_m(target)))
    }

    /// The tick until which the target's own blow keeps it from acting.
    fn recovering_until(&self, target: FighterId) -> Option<Tick> {
        /// A blow may be felt this long before its stroke has gone by.
        const EARLY: Tick = 12;
        let lapse = self.view.of(target).lapse.filter(|lapse| self.now >= lapse.from)?;
        let felt = self.mind.felt.filter(|&(at, _)| at + EARLY >= lapse.from).map(|(_, outcome)| outcome);
        match lapse.outcome.or(felt).unwrap_or(Outcome::Whiff) {
            Outcome::Hit => None,
            Outcome::Block => Some(lapse.after_block),
            Outcome::Whiff => Some(lapse.after_whiff),
        }
    }

    /// Goes for the hardest blow that will land before the target has recovered.
    pub(super) fn punish(&mut self, target: FighterId) -> bool {
        let Some(until) = self.recovering_until(target).filter(|_| self.now >= self.mind.weighed_until)
        else {
            return false;
        };
        self.mind.weighed_until = until;
        if !self.chance(self.brain.punish) {
            return false;
        }
        let (distance_m, gauge) =
            (self.distance(target) - self.fight.girth_m(target), self.view.gauge(self.id));
        let forward_m_s =
            self.fight.rules().melee.footwork.forward_m_s * self.fight.situation(self.id).move_speed;
        let worth = |choice: &Move| {
            let reach = gauge.reach(&choice.attack).filter(|_| self.liking(choice) > 0.0)?;
            let from_m = distance_m.min(reach.strong.at(0.85));
            let takes_s = (distance_m - from_m) / forward_m_s.max(0.1) + seconds(reach.at(from_m).startup?);
            let is_in_time = takes_s <= seconds((until + GRACE).saturating_sub(self.now));
            let damage = reach.share_at(from_m) * reach.most_damage;
            (is_in_time && damage > 0.0 && self.is_clear(&choice.attack, target)).then_some((damage, from_m))
        };
        let options = gauge.moves().iter().filter_map(|choice| Some((choice, worth(choice)?)));
        let Some((choice, (_, from_m))) =
            options.max_by(|a, b| a.1.0.total_cmp(&b.1.0)).filter(|_| self.claim(target))
        else {
            return false;
        };
        self.plan_for(choice, Band { from_m: 0.0, to_m: from_m + self.fight.girth_m(target) + 0.02 });
        self.attack(target)
    }
}
