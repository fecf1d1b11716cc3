//! Choosing an attack, stepping in for it, and holding one that would hit a friend or a wall.

use glam::Vec2;

use super::mind::Thought;
use crate::basics::FighterId;
use crate::basics::math::distance_to_segment;
use crate::basics::units::{Real, Tick, seconds, ticks};
use crate::fight::Intent;
use crate::melee::{Attack, Footwork, Guard, Link, Move, Outcome, Part, Side, Slot, Trigger};
use crate::reach::Band;
use crate::resolution::Stat;

/// How near a blade may pass to a friend's centre.
pub(super) const FRIEND_CLEARANCE_M: f32 = 0.5;
/// Time without attacking after which it is twice as eager, so that no fight stalls.
const PATIENCE_S: f32 = 4.0;
/// The least stretch of distance that it can count on stopping in.
const SLACK_M: f32 = 0.15;
const PLAN_S: f32 = 1.2;

/// The attack that it is stepping in to make.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    choice: Move,
    /// The distances that it means to strike from.
    band: Band,
    gives_up_at: Tick,
}

impl<'a> Thought<'a> {
    /// Returns whether it spent this glance on an attack.
    pub(super) fn attack(&mut self, target: FighterId) -> bool {
        let (seen, distance_m) = (self.view.of(target), self.distance(target));
        let is_open = seen.open_until > self.now || self.me.fencer.riposte_left > 0;
        let is_in_reach = distance_m
            <= self.view.gauge(self.id).longest_m().max(1.0) + self.fight.girth_m(target) + 0.4
            && self.fight.setup().grid.in_sight(self.position, seen.position);
        if !is_in_reach || self.mind.plan.as_ref().is_some_and(|plan| self.now > plan.gives_up_at) {
            self.mind.plan = None;
            return false;
        }
        if seen.can_be_seized && self.seize(target, distance_m) {
            return true;
        }
        if self.mind.plan.is_none() {
            let eagerness =
                self.brain.aggression * (1.0 + seconds(self.now - self.mind.attacked_at) / PATIENCE_S);
            let is_flanking = seen.facing.dot(self.position - seen.position) < 0.0;
            let is_stepping_in =
                self.mind.is_spacing && seen.velocity.dot(self.position - seen.position) > distance_m;
            let eagerness =
                if is_flanking || seen.is_casting || is_stepping_in { 3.0 * eagerness } else { eagerness };
            if self.me.fencer.armament.is_none() || !(is_open || self.happens(eagerness)) {
                return false;
            }
            let Some(choice) = self.choose_attack(target, is_open).filter(|_| self.claim(target)) else {
                return false;
            };
            let band = self.striking_band(choice, target);
            self.plan_for(choice, band);
        }
        self.mind.plan.take().is_some_and(|plan| self.pursue(plan, target, distance_m))
    }

    fn seize(&mut self, target: FighterId, distance_m: f32) -> bool {
        let seen = self.view.of(target);
        let gap_m = distance_m - self.fight.grapple_reach_m(self.id, target);
        let has_time = seen.open_until <= self.now.saturating_sub(ticks(self.brain.reaction_s))
            || seen.open_until > self.now + ticks(gap_m.max(0.0));
        // The weaker the victim, the less chance it has of breaking free.
        if !has_time
            || self.brain.grapple <= seen.health_share
            || self.fight.grapple_of(target).is_some()
            || !self.claim(target)
        {
            return false;
        }
        self.step(Footwork::Forward);
        if gap_m < 0.0 {
            self.order(Intent::Grapple);
            self.mind.busy_until = self.now + ticks(0.2);
        }
        true
    }

    fn choose_attack(&mut self, target: FighterId, is_open: bool) -> Option<&'a Move> {
        let (seen, distance_m, gauge) = (
            self.view.of(target),
            self.distance(target) - self.fight.girth_m(target),
            self.view.gauge(self.id),
        );
        let bash = gauge.moves().iter().find(|choice| choice.trigger == Trigger::Bash);
        if let Some(bash) = bash.filter(|bash| {
            !is_open
                && seen.guard.is_some()
                && self.can_afford(&bash.attack)
                && self.chance(0.25)
                && self.is_clear(&bash.attack, target)
        }) {
            return Some(bash);
        }
        let reads = self.chance(self.brain.reading);
        let weight = |choice: &Move| {
            let is_covered = reads && seen.guard.is_some() && choice.attack.line() == seen.guard;
            let fit = match gauge.reach(&choice.attack) {
                None => 0.0,
                Some(reach) if reach.strong.contains(distance_m) => 1.0,
                Some(_) if is_open => 0.05,
                Some(_) => 0.6,
            };
            let liking = self.liking(choice) * fit * if is_covered { 0.01 } else { 1.0 };
            if liking > 0.0 && self.is_clear(&choice.attack, target) { liking } else { 0.0 }
        };
        let weighted: Vec<(&Move, f32)> =
            gauge.moves().iter().map(|choice| (choice, weight(choice))).collect();
        self.pick(weighted.iter().copied())
    }

    /// Its weight for the attack, shared among the ways of making it.
    pub(super) fn liking(&self, choice: &Move) -> f32 {
        let (attack, moves) = (&choice.attack, self.view.gauge(self.id).moves());
        let ways =
            moves.iter().filter(|other| other.attack.reported_name() == attack.reported_name()).count();
        // A spear is for its point, and a mace is not. Too much of one attack is easily read.
        let point = self.me.fencer.armament.as_ref().map_or(1.0, |armament| {
            let ratio = armament.weapon.thrust.damage / armament.weapon.cut.damage.max(1.0);
            (1.4 * ratio * ratio).clamp(0.05, 2.0)
        });
        match attack.part() {
            _ if choice.slot().is_none() || !self.can_afford(attack) => 0.0,
            Part::Point => point * self.brain.liking(attack) / ways.real(),
            _ => self.brain.liking(attack) / ways.real(),
        }
    }

    fn can_afford(&self, attack: &Attack) -> bool {
        self.me.combatant.energy >= attack.numbers.energy
    }

    /// It leaves itself some room at the far end, since it sees the distance late.
    fn striking_band(&mut self, choice: &Move, target: FighterId) -> Band {
        let (share, girth_m) = (self.between(0.45, 0.85), self.fight.girth_m(target));
        let strong = self.view.gauge(self.id).reach(&choice.attack).map(|reach| reach.strong);
        let [from_m, to_m] =
            [0.0, share].map(|share| strong.map_or(0.0, |strong| strong.at(share)) + girth_m);
        let picked = self.view.gauge(self.id).band_of(choice);
        Band { from_m: from_m.min(picked.to_m - SLACK_M), to_m: to_m.max(picked.from_m + SLACK_M) }
    }

    pub(super) fn plan_for(&mut self, choice: &Move, band: Band) {
        self.mind.plan = Some(Plan { choice: choice.clone(), band, gives_up_at: self.now + ticks(PLAN_S) });
    }

    /// Lets a held attack go in its own time, and follows a stroke with one of its links.
    pub(super) fn follow_up(&mut self, target: FighterId) {
        let fencer = &self.me.fencer;
        if let Some(swing) = fencer.swing().filter(|swing| swing.is_poised())
            && let Some(release) =
                swing.release.clone().filter(|_| self.happens(1.5 / swing.attack.numbers.hold_s))
        {
            self.order(release.into());
        }
        let Some(sequel) = fencer.sequel() else { return };
        let began_at = self.now - sequel.elapsed;
        let chance = match sequel.outcome {
            _ if std::mem::replace(&mut self.mind.strung_at, began_at) == began_at => return,
            Outcome::Hit => self.brain.strings,
            Outcome::Block => 0.5 * self.brain.strings,
            Outcome::Whiff => return,
        };
        let weight = |link: &Link| {
            let next = self.fight.rules().melee.attack(link.to.as_ref()?, sequel.attack.side)?;
            (self.can_afford(&next) && self.is_clear(&next, target)).then(|| self.brain.liking(&next))
        };
        let weighted: Vec<(&Link, f32)> =
            sequel.links().filter_map(|link| Some((link, weight(link)?))).collect();
        if let Some(link) = self.pick(weighted.into_iter()).filter(|_| self.chance(chance)) {
            self.step(link.footwork());
            self.order(link.input.into());
            self.step(Footwork::Stop);
        }
    }

    /// Steps to the attack's range, and strikes once there.
    fn pursue(&mut self, plan: Plan, target: FighterId, distance_m: f32) -> bool {
        // The compass shows at once which attack a forward step would make.
        let is_near =
            self.fight.distance(self.id, target) <= self.me.fencer.close_range_m(&self.fight.rules().melee);
        let correction = match plan.choice.slot() {
            _ if distance_m > plan.band.to_m => Some(Footwork::Forward),
            _ if distance_m < plan.band.from_m - 0.05 => Some(Footwork::Back),
            Some(Slot::ForwardNear) if !is_near => Some(Footwork::Forward),
            Some(Slot::ForwardFar) if is_near => Some(Footwork::Back),
            _ => None,
        };
        if let Some(footwork) = correction {
            self.step(footwork);
            self.mind.plan = Some(plan);
            return true;
        }
        // A run-up, a dodge or a parry may have changed what its step picks.
        let picked = match plan.choice.trigger {
            Trigger::Button(button, slot) if slot != Slot::ForwardSideLow => {
                self.fight.attack_for(self.id, button, plan.choice.footwork)
            }
            _ => None,
        };
        let is_clear = self.is_clear(&plan.choice.attack, target)
            && picked.is_none_or(|picked| self.brain.liking(&picked) > 0.0);
        if is_clear {
            self.make(&plan.choice);
            self.embellish(&plan.choice, target);
        }
        is_clear
    }

    fn make(&mut self, choice: &Move) {
        self.mind.attacked_at = self.now;
        if choice.guard().is_some()
            || (choice.slot() == Some(Slot::ForwardSide) && self.guard == Some(Guard::Low))
        {
            self.hold(choice.guard());
        }
        self.step(choice.footwork);
        let trigger = Intent::trigger(choice);
        let technique = (trigger == Intent::Strike).then(|| self.technique()).flatten();
        self.order(technique.unwrap_or(trigger));
        self.step(Footwork::Stop);
    }

    /// Sometimes turns the attack into a feint, or means to stay on the blade that it meets.
    fn embellish(&mut self, choice: &Move, target: FighterId) {
        let (Some(line), numbers) = (choice.attack.line(), &choice.attack.numbers) else { return };
        let pace = self.me.fencer.armament.as_ref().map_or(1.0, |armament| armament.pace)
            / self.me.combatant.buffs.attack_speed()
            / self.me.combatant.stats[Stat::AttackSpeed];
        let second = self.view.gauge(self.id).moves().iter().find(|second| {
            second.attack.line() == Some(line.opposite())
                && second.guard().is_none()
                && self.liking(second) > 0.0
        });
        let feints = self.me.fencer.riposte_left == 0 && self.chance(self.brain.feint);
        if let Some(second) = second.filter(|second| feints && self.is_clear(&second.attack, target)) {
            let tick = self.now + ticks((numbers.windup_s - numbers.commit_lead_s) * pace).saturating_sub(3);
            for intent in Intent::making(second) {
                self.order_at(tick, intent);
            }
        } else if self.chance(self.brain.press) {
            self.order(Intent::Press);
        }
    }

    /// Whether the weapon would get to the target without meeting a friend or the scenery.
    pub(super) fn is_clear(&self, attack: &Attack, target: FighterId) -> bool {
        let (toward, distance_m) = (self.view.place(target) - self.position).normalize_and_length();
        let reach_m = self.me.fencer.length_m() + 0.5 * self.fight.body(self.id).size;
        // Degrees toward the side that the stroke comes from, and the share of reach out there.
        let rays: &[(f32, f32)] = match attack.numbers.path.breadth() {
            0.8.. => &[(95.0, 0.9), (60.0, 1.0), (30.0, 1.0), (-30.0, 1.0), (-65.0, 1.0), (-110.0, 0.8)],
            0.3.. => &[(60.0, 0.5), (25.0, 0.85), (-25.0, 0.8)],
            _ => &[],
        };
        let turn =
            if attack.side == Some(Side::Left) { -1.0 } else { 1.0 } * attack.numbers.path.handedness();
        // The wind-up carries it forward, to where the stroke is made from.
        let from = self.position + toward * (distance_m - reach_m).clamp(0.0, 0.5);
        let lane_m = if attack.part() == Part::Point { distance_m + 0.5 } else { distance_m };
        self.is_free_of_friends(self.position, self.position + toward * lane_m)
            && rays.iter().all(|&(degrees, share)| {
                let to =
                    from + Vec2::from_angle((turn * degrees).to_radians()).rotate(toward) * reach_m * share;
                self.is_free_of_friends(from, to)
                    && (degrees < 0.0 || self.fight.setup().grid.in_sight(from, to))
            })
    }

    pub(super) fn is_free_of_friends(&self, from: Vec2, to: Vec2) -> bool {
        if !self.fight.setup().ids().any(|other| other != self.id && self.fight.are_allies(self.id, other)) {
            return true;
        }
        let mut friends = self
            .fight
            .near(self.id, self.position.distance(to) + 1.0)
            .filter(|&other| self.fight.are_allies(self.id, other));
        friends.all(|friend| {
            let place = self.view.place(friend);
            (place - from).dot(to - from) <= 0.0 || distance_to_segment(from, to, place) > FRIEND_CLEARANCE_M
        })
    }
}
