//! A sense of distance and time: stepping out of a blow, waiting at the edge of reach, and
//! striking when a blow is sure to land first.

use crate::basics::FighterId;
use crate::basics::units::{Real, Tick, seconds, ticks};
use crate::brain::Intention;
use crate::brain::habits::SeenBlow;
use crate::brain::mind::Thought;
use crate::brain::sight::SeenSwing;
use crate::fight::Intent;
use crate::melee::{Footwork, Guard, LinkOutcome, Pick};
use crate::reach::Band;

/// A move, and the distance that it has to be made from.
struct PlannedMove<'a> {
    choice: &'a Pick,
    from_m: f32,
    /// Weighed by its luck with the attack.
    damage: f32,
}

impl<'a> Thought<'a> {
    /// Steps just out of the blow's reach, if it has the time and the room.
    pub(super) fn step_out(&mut self, attacker: FighterId, swing: &SeenSwing) -> bool {
        let tactics = &self.tactics.spacing;
        let (away, distance_m) = (self.position - self.sees.seen(attacker).position).normalize_and_length();
        // One who has kept walking will go on through the wind-up.
        let closing_m_s =
            if self.is_on_course() { self.sees.seen(attacker).velocity.dot(away).max(0.0) } else { 0.0 };
        let advance_m =
            self.tactics.pursuit.advance_share * closing_m_s * seconds(swing.arrives_at - self.now);
        let needed_m = (swing.reach_m + advance_m + self.sees.girth_m(self.sees.id) + tactics.clearance_m
            - distance_m)
            .max(0.0);
        let back_m_s = self.sees.melee().footwork.back_m_s * self.sees.move_speed();
        let takes = ticks(tactics.start_s + needed_m / back_m_s.max(f32::EPSILON));
        if takes > swing.arrives_at - self.now || !self.sees.has_room(self.position + away * needed_m) {
            return false;
        }
        if self.me.fencer.swing().is_some() {
            self.raise(Guard::High);
        }
        // A guard stands out in front, where the point would still meet it.
        self.hold(None);
        if needed_m > 0.0 {
            self.step(Footwork::Back);
            // Stopping just outside is a risk, which only a punish repays.
            let stops_at = if self.brain.punish > 0.0 { self.now + takes } else { swing.arrives_at };
            self.order_at(stops_at, Intent::Move(Footwork::Stop));
        }
        true
    }

    /// Where it waits for a target who has to come to it: by choice, or for fear of a short blow
    /// that keeps hurting it.
    pub(super) fn edge_of_reach_m(&self, target: FighterId) -> Option<f32> {
        let (tactics, girth_m) = (&self.tactics.spacing, self.sees.girth_m(self.sees.id));
        let (own, blows) = (self.sees.own_gauge(), &self.mind.habits.blows);
        let wounds = blows.iter().filter(|blow| blow.by == target && blow.has_hurt);
        let is_feared = |reach_m: &f32| {
            let same = wounds.clone().filter(|blow| blow.swing.reach_m <= *reach_m);
            *reach_m < own.longest_cut_m()
                && same.map(|_| self.brain.learning).sum::<f32>() >= tactics.feared_after
        };
        let feared_m = wounds.clone().map(|blow| blow.swing.reach_m).filter(is_feared).reduce(f32::max);
        // Against a longer weapon there is nothing to be had from its edge.
        let chosen_m = || {
            (self.sees.gauge(target).longest_cut_m() + girth_m)
                .min(own.longest_m() + self.sees.girth_m(target))
        };
        feared_m
            .map(|reach_m| reach_m + girth_m + tactics.feared_clearance_m)
            .or(self.mind.is_spacing.then(chosen_m))
    }

    /// Where it keeps to, inside a longer weapon whose holder has hurt it and keeps making one attack.
    pub(super) fn inside_reach_m(&self, target: FighterId) -> Option<f32> {
        let (tactics, own_m) = (&self.tactics.spacing, self.sees.own_gauge().longest_cut_m());
        let blows = self.mind.habits.blows.iter().filter(|blow| blow.by == target);
        let is_habit = |blow: &SeenBlow| {
            let same = blows.clone().filter(|other| other.swing.attack == blow.swing.attack);
            same.count().real() * self.brain.learning >= tactics.crowds_after
        };
        let crowds = self.sees.gauge(target).longest_cut_m() > own_m + tactics.outreached_by_m
            && blows.clone().any(|blow| blow.has_hurt && is_habit(blow));
        crowds.then(|| tactics.crowding_share * own_m + self.sees.girth_m(target))
    }

    /// The tick until which the target's own blow keeps it from acting.
    fn recovering_until(&self, target: FighterId) -> Option<Tick> {
        let lapse = self.sees.seen(target).lapse.filter(|lapse| self.now >= lapse.from)?;
        let early = ticks(self.tactics.spacing.felt_early_s);
        let felt = self.mind.felt.filter(|&(at, _)| at + early >= lapse.from).map(|(_, outcome)| outcome);
        match lapse.outcome.or(felt).unwrap_or(LinkOutcome::Whiff) {
            LinkOutcome::Hit => Some(lapse.after_hit),
            LinkOutcome::Block | LinkOutcome::Parried => Some(lapse.after_block),
            LinkOutcome::Whiff => Some(lapse.after_whiff),
        }
    }

    /// The hardest of the moves that suit, of those that would land by a tick.
    fn hardest_by(
        &self,
        target: FighterId,
        until: Tick,
        suits: impl Fn(&Pick, f32) -> bool,
    ) -> Option<PlannedMove<'a>> {
        let (gauge, distance_m) = (
            self.sees.own_gauge(),
            self.sees.distance(target) - self.sees.girth_m(target) + self.shortfall_m(),
        );
        let forward_m_s = self.sees.melee().footwork.forward_m_s * self.sees.move_speed();
        let opening = |choice: &'a Pick| {
            let reach = gauge.reach(&choice.attack).filter(|_| self.liking(choice) > 0.0)?;
            let from_m = distance_m.min(reach.strong.at(self.tactics.offence.band_most));
            let takes_s =
                (distance_m - from_m) / forward_m_s.max(f32::EPSILON) + seconds(reach.at(from_m).startup?);
            let damage = reach.share_at(from_m) * reach.most_damage * self.confidence(&choice.attack);
            let is_good = takes_s <= seconds(until.saturating_sub(self.now))
                && damage > 0.0
                && self.relies_on(&choice.attack);
            (is_good && suits(choice, distance_m - from_m) && self.is_clear(&choice.attack, target))
                .then_some(PlannedMove { choice, from_m, damage })
        };
        gauge.moves().iter().filter_map(opening).max_by(|a, b| a.damage.total_cmp(&b.damage))
    }

    /// Takes the opening that a whiff or a blocked blow leaves.
    pub(super) fn punish(&mut self, target: FighterId) -> bool {
        let Some(until) = self.recovering_until(target).filter(|_| self.now >= self.mind.weighed_until)
        else {
            return false;
        };
        self.mind.weighed_until = until;
        // One who doesn't defend is open until its own next blow could land.
        let grace = self.quickest_of(target).filter(|_| self.chance(self.boldness()));
        if grace.is_none() && !self.chance(self.brain.punish) {
            return false;
        }
        let until = until + grace.unwrap_or(ticks(self.tactics.spacing.grace_s));
        let opening = self.hardest_by(target, until.min(self.deadline(target).unwrap_or(until)), |_, _| true);
        let Some(PlannedMove { choice, from_m, .. }) = opening.filter(|_| self.claim(target)) else {
            return false;
        };
        // A hair further, so that rounding can't ask for another step.
        self.plan_for(
            choice,
            Band { from_m: 0.0, to_m: from_m + self.sees.girth_m(target) + 0.02 },
            Intention::Punishing,
        );
        self.attack(target)
    }

    /// Strikes into a wind-up, if a blow from here would land first and stun.
    pub(super) fn stop_hit(&mut self, attacker: FighterId, swing: &SeenSwing) -> bool {
        let until = swing.arrives_at.saturating_sub(ticks(self.tactics.spacing.stop_hit_margin_s));
        let stops = |choice: &Pick, walk_m: f32| {
            walk_m <= 0.0 && choice.attack.numbers.hit_stun_s > 0.0 && self.is_picked(choice)
        };
        let opening = self
            .hardest_by(attacker, until, stops)
            .filter(|_| swing.armor_after.is_none() && self.me.target == Some(attacker));
        opening.filter(|_| self.claim(attacker)).map(|opening| self.make(opening.choice)).is_some()
    }
}
