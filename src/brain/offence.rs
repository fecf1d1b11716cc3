//! Choosing an attack, stepping in for it, and holding one that would hit a friend or a wall.

use glam::Vec2;

use super::mind::Thought;
use crate::basics::FighterId;
use crate::basics::math::distance_to_segment;
use crate::basics::units::{Real, seconds, ticks};
use crate::fight::Intent;
use crate::melee::{Attack, AttackKind, Footwork, Guard, Side};

/// How near a blade may pass to a friend's centre.
pub(super) const FRIEND_CLEARANCE_M: f32 = 0.5;
/// Time without attacking after which it is twice as eager, so that no fight stalls.
const PATIENCE_S: f32 = 4.0;
const PLAN_S: f32 = 1.2;

impl Thought<'_> {
    /// Returns whether it spent this glance on an attack.
    pub(super) fn attack(&mut self, target: FighterId) -> bool {
        let (seen, distance_m) = (self.view.of(target), self.distance(target));
        let tuning = &self.fight.rules().melee;
        let is_open = seen.open_until > self.now || self.me.fencer.riposte_left > 0;
        let is_in_reach = distance_m <= self.me.fencer.measure_m(tuning).max(1.0) + 0.4
            && self.fight.setup().grid.in_sight(self.position, seen.position);
        if !is_in_reach || self.mind.plan.is_some_and(|(_, until)| self.now > until) {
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
            let eagerness = if is_flanking || seen.is_casting { 3.0 * eagerness } else { eagerness };
            if self.me.fencer.armament.is_none() || !(is_open || self.happens(eagerness)) {
                return false;
            }
            let Some(attack) = self.choose_attack(target, is_open).filter(|_| self.claim(target)) else {
                return false;
            };
            self.mind.plan = Some((attack, self.now + ticks(PLAN_S)));
        }
        self.mind.plan.is_some_and(|(attack, _)| self.pursue(attack, target, distance_m))
    }

    fn seize(&mut self, target: FighterId, distance_m: f32) -> bool {
        let seen = self.view.of(target);
        let gap_m = distance_m - self.fight.rules().melee.grapple.reach_m;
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

    fn choose_attack(&mut self, target: FighterId, is_open: bool) -> Option<Attack> {
        let (seen, distance_m) = (self.view.of(target), self.distance(target));
        if self.me.fencer.shield.is_some()
            && !is_open
            && seen.guard.is_some()
            && self.chance(0.25)
            && self.is_clear(Attack::plain(AttackKind::Bash), target)
        {
            return Some(Attack::plain(AttackKind::Bash));
        }
        let reads = self.chance(self.brain.reading);
        // A spear is for its point, and a mace is not.
        let point = self.me.fencer.armament.as_ref().map_or(1.0, |armament| {
            let ratio = armament.weapon.thrust.damage / armament.weapon.cut.damage.max(1.0);
            (1.4 * ratio * ratio).clamp(0.05, 5.0)
        });
        let weight = |attack: Attack| {
            let variants = Attack::repertoire().filter(|other| other.kind == attack.kind).count().real();
            let is_covered = reads && seen.guard.is_some() && attack.line() == seen.guard;
            let fit = if self.range_error(attack, distance_m) == 0.0 {
                1.0
            } else if is_open {
                0.05
            } else {
                0.6
            };
            let liking = self.brain.attacks.get(&attack.kind).unwrap_or(&0.0) / variants
                * fit
                * if attack.kind == AttackKind::Thrust { point } else { 1.0 };
            if liking == 0.0 || !self.is_clear(attack, target) {
                0.0
            } else if is_covered {
                0.01 * liking
            } else {
                liking
            }
        };
        let weighted: Vec<(Attack, f32)> =
            Attack::repertoire().map(|attack| (attack, weight(attack))).collect();
        self.pick(weighted.iter().copied())
    }

    /// How much too far (positive) or too near it stands to start this attack.
    fn range_error(&self, attack: Attack, distance_m: f32) -> f32 {
        let (fencer, tuning) = (&self.me.fencer, &self.fight.rules().melee);
        let numbers = tuning.attacks.of(attack);
        let close_m = fencer.close_range_m(tuning);
        let (least_m, most_m) = match attack.kind {
            AttackKind::Thrust => (close_m + 0.1, fencer.measure_m(tuning) - 0.4),
            AttackKind::Overhead => (0.0, close_m - 0.08),
            AttackKind::Bash => (0.0, numbers.range_m + numbers.step_in_m),
            _ => (0.0, fencer.length_m() + numbers.range_m + 0.8 * numbers.step_in_m),
        };
        (distance_m - most_m).max(0.0) + (distance_m - least_m).min(0.0)
    }

    /// Steps to the attack's range, and strikes once there.
    fn pursue(&mut self, attack: Attack, target: FighterId, distance_m: f32) -> bool {
        let error_m = self.range_error(attack, distance_m);
        if error_m != 0.0 {
            self.step(if error_m > 0.0 { Footwork::Forward } else { Footwork::Back });
            return true;
        }
        self.mind.plan = None;
        if !self.is_clear(attack, target) {
            return false;
        }
        self.mind.attacked_at = self.now;
        if attack.kind == AttackKind::Bash {
            self.order(Intent::Bash);
            return true;
        }
        if attack.kind == AttackKind::Diagonal && attack.upward != (self.guard == Some(Guard::Low)) {
            self.hold(attack.upward.then_some(Guard::Low));
        }
        self.step(attack.footwork());
        let strike = self.technique().unwrap_or(Intent::Strike);
        self.order(strike);
        self.step(Footwork::Stop);
        self.embellish(attack, target);
        true
    }

    /// Sometimes turns the attack into a feint, or means to stay on the blade that it meets.
    fn embellish(&mut self, attack: Attack, target: FighterId) {
        let Some(line) = attack.line() else { return };
        let numbers = self.fight.rules().melee.attacks.of(attack);
        let pace = self.me.fencer.armament.as_ref().map_or(1.0, |armament| armament.pace)
            / self.me.combatant.buffs.attack_speed();
        let second = Attack::on_line(line.opposite());
        if self.me.fencer.riposte_left == 0 && self.chance(self.brain.feint) && self.is_clear(second, target)
        {
            let tick = self.now + ticks((numbers.windup_s - numbers.commit_lead_s) * pace).saturating_sub(3);
            for intent in [Intent::Move(second.footwork()), Intent::Strike, Intent::Move(Footwork::Stop)] {
                self.order_at(tick, intent);
            }
        } else if self.chance(self.brain.press) {
            self.order(Intent::Press);
        }
    }

    /// Whether the weapon would get to the target without meeting a friend or the scenery.
    fn is_clear(&self, attack: Attack, target: FighterId) -> bool {
        let (toward, distance_m) = (self.view.place(target) - self.position).normalize_and_length();
        let reach_m = self.me.fencer.length_m() + 0.5;
        // Degrees toward the side that the stroke comes from, and the share of reach out there.
        let rays: &[(f32, f32)] = match attack.kind {
            AttackKind::Sweep | AttackKind::Default => {
                &[(95.0, 0.9), (60.0, 1.0), (30.0, 1.0), (-30.0, 1.0), (-65.0, 1.0), (-110.0, 0.8)]
            }
            AttackKind::Diagonal => &[(60.0, 0.5), (25.0, 0.85), (-25.0, 0.8)],
            _ => &[],
        };
        let turn = if attack.side == Some(Side::Left) { -1.0 } else { 1.0 };
        // The wind-up carries it forward, to where the stroke is made from.
        let from = self.position + toward * (distance_m - reach_m).clamp(0.0, 0.5);
        let lane_m = if attack.kind == AttackKind::Thrust { distance_m + 0.5 } else { distance_m };
        self.is_free_of_friends(self.position, self.position + toward * lane_m)
            && rays.iter().all(|&(degrees, share)| {
                let to =
                    from + Vec2::from_angle((turn * degrees).to_radians()).rotate(toward) * reach_m * share;
                self.is_free_of_friends(from, to)
                    && (degrees < 0.0 || self.fight.setup().grid.in_sight(from, to))
            })
    }

    pub(super) fn is_free_of_friends(&self, from: Vec2, to: Vec2) -> bool {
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
