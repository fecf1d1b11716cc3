//! Choosing an attack, stepping in for it, and following it up.

use crate::basics::FighterId;
use crate::basics::math::lerp;
use crate::basics::units::{Real, Tick, seconds, ticks};
use crate::brain::Intention;
use crate::brain::mind::Thought;
use crate::brain::sight::GLANCE;
use crate::fight::Intent;
use crate::melee::{Attack, Footwork, Guard, Link, LinkOutcome, Part, Pick, Prompt, Slot};
use crate::reach::Band;

/// The attack that it is stepping in to make.
#[derive(Clone, Debug)]
pub(in crate::brain) struct Plan {
    choice: Pick,
    /// The distances that it means to strike from.
    band: Band,
    gives_up_at: Tick,
}

impl<'a> Thought<'a> {
    /// Returns whether it spent this glance on an attack.
    pub(super) fn attack(&mut self, target: FighterId) -> bool {
        let (seen, distance_m, tactics) =
            (self.sees.seen(target), self.sees.distance(target), &self.tactics.offence);
        // What a strike makes before all else, when it can, is there to be made.
        let has_first =
            self.me.fencer.moveset.strike.first.iter().any(|name| self.sees.hindrance(name).is_none());
        let is_open = seen.open_until > self.now || self.me.fencer.riposte_left > 0 || has_first;
        let can_strike = self.me.fencer.can_strike(self.sees.melee());
        let reach_m =
            self.sees.own_gauge().longest_m().max(tactics.least_reach_m) + self.sees.girth_m(target);
        let is_chasing = self.is_chasing();
        if is_chasing && can_strike && self.brain.aggression > 0.0 && self.intercept(target) {
            return true;
        }
        let is_in_reach = !is_chasing
            && distance_m <= reach_m + tactics.step_in_m
            && self.sees.grid().in_sight(self.position, seen.position);
        if !is_in_reach || self.mind.plan.as_ref().is_some_and(|plan| self.now > plan.gives_up_at) {
            self.mind.plan = None;
            return false;
        }
        if seen.can_be_seized && self.seize(target, distance_m) {
            return true;
        }
        if self.mind.plan.is_none() {
            if !can_strike || !(is_open || self.happens(self.eagerness(target))) {
                return false;
            }
            let Some(choice) = self.choose_attack(target, is_open).filter(|_| self.claim(target)) else {
                return false;
            };
            let band = self.striking_band(choice, target);
            self.plan_for(choice, band, if is_open { Intention::Punishing } else { Intention::Attacking });
        }
        self.mind.plan.take().is_some_and(|plan| self.pursue(plan, target))
    }

    /// Whether the target keeps walking, and it has had no attack for a while.
    pub(super) fn is_chasing(&self) -> bool {
        self.is_on_course() && self.now > self.mind.attacked_at + ticks(self.tactics.pursuit.after_s)
    }

    /// Attacks a second. It grows while it has made none, so that no fight stalls.
    fn eagerness(&self, target: FighterId) -> f32 {
        let (seen, tactics) = (self.sees.seen(target), &self.tactics.offence);
        let impatience = 1.0 + seconds(self.now - self.mind.attacked_at) / tactics.patience_s;
        let toward_me = (self.position - seen.position).normalize_or_zero();
        let is_walking_in =
            self.mind.is_spacing && seen.velocity.dot(toward_me) > self.tactics.pursuit.walking_m_s;
        let is_occupied = seen.is_casting || seen.swing.is_some_and(|swing| self.is_bluff(target, &swing));
        let is_exposed =
            seen.facing.dot(toward_me) < 0.0 || is_occupied || is_walking_in || self.is_on_course();
        self.brain.aggression
            * impatience
            * lerp(1.0, tactics.exposed_eagerness, if is_exposed { 1.0 } else { self.boldness() })
    }

    fn seize(&mut self, target: FighterId, distance_m: f32) -> bool {
        let (seen, gap_m) = (self.sees.seen(target), distance_m - self.sees.grapple_reach_m(target));
        let has_time = seen.open_until <= self.now.saturating_sub(ticks(self.brain.reaction_s))
            || seen.open_until > self.now + ticks(gap_m.max(0.0) / self.tactics.pursuit.walking_m_s);
        // The weaker the victim, the less chance it has of breaking free.
        if !has_time || self.brain.grapple <= seen.health_share || !self.claim(target) {
            return false;
        }
        self.mind.intention = Intention::Seizing;
        self.step(Footwork::Forward);
        if gap_m < 0.0 {
            self.order(Intent::Grapple);
            self.mind.busy_until = self.now + ticks(self.tactics.clinch.seize_s);
        }
        true
    }

    /// How well an attack suits where the target is, and where it is going.
    fn fit(&self, choice: &Pick, target: FighterId, is_open: bool) -> f32 {
        let (gauge, tactics) = (self.sees.own_gauge(), &self.tactics.offence);
        let Some(reach) = gauge.reach(&choice.attack) else { return 0.0 };
        let (girth_m, now_m) = (self.sees.girth_m(target), self.sees.distance(target));
        let nearest_m = gauge.band_of(choice).from_m.max(self.sees.touching_m(target)) + tactics.slack_m;
        match self.distance_for(&choice.attack, target) {
            Some(then_m)
                if reach.strong.contains(then_m + self.shortfall_m() - girth_m)
                    && gauge.band_of(choice).contains(now_m) =>
            {
                1.0
            }
            // Even from as near as it can be made, the target would be gone.
            Some(then_m) if nearest_m + then_m - now_m > reach.lands.to_m + girth_m && then_m > now_m => {
                tactics.futile_weight
            }
            Some(_) if is_open => tactics.open_step_weight,
            Some(_) => tactics.step_weight,
            None => tactics.futile_weight,
        }
    }

    /// Against one who keeps walking there is no stepping in for a blow: it strikes when the walk
    /// will carry the target into one.
    fn intercept(&mut self, target: FighterId) -> bool {
        let (gauge, girth_m) = (self.sees.own_gauge(), self.sees.girth_m(target));
        let distance_m = self.sees.distance(target);
        let weigh = |choice: &'a Pick| {
            let choice = Some(choice).filter(|choice| gauge.band_of(choice).contains(distance_m))?;
            let (reach, then_m) =
                (gauge.reach(&choice.attack)?, self.distance_for(&choice.attack, target)? - girth_m);
            let share = reach
                .share_at(then_m)
                .min(reach.share_at(then_m + self.tactics.offence.slack_m + self.shortfall_m()));
            (self.is_timely(&choice.attack, target) && share >= self.tactics.pursuit.least_share)
                .then(|| (choice, share * self.liking(choice) * self.confidence(&choice.attack)))
        };
        let weighted: Vec<(&Pick, f32)> = gauge.moves().iter().filter_map(weigh).collect();
        let choice = self
            .pick(weighted.into_iter())
            .filter(|choice| self.is_picked(choice) && self.is_clear(&choice.attack, target));
        let Some(choice) = choice.filter(|_| self.claim(target)) else { return false };
        (self.mind.plan, self.mind.intention) = (None, Intention::CuttingOff);
        self.make(choice);
        true
    }

    fn choose_attack(&mut self, target: FighterId, is_open: bool) -> Option<&'a Pick> {
        let (seen, moves, tactics) =
            (self.sees.seen(target), self.sees.own_gauge().moves(), &self.tactics.offence);
        let bash =
            moves.iter().find(|choice| choice.prompt == Prompt::Bash && !self.brain.shuns(&choice.attack));
        if let Some(bash) = bash.filter(|bash| {
            !is_open
                && seen.guard.is_some()
                && self.can_afford(&bash.attack)
                && self.chance(tactics.bash_chance)
                && self.is_clear(&bash.attack, target)
        }) {
            return Some(bash);
        }
        let reads = self.chance(self.brain.reading);
        let weigh = |choice: &'a Pick| {
            let is_covered = reads && seen.guard.is_some() && choice.attack.line() == seen.guard;
            let predictability = if is_open { 0.0 } else { self.predictability(&choice.attack) };
            let is_plain = predictability > 0.0 && self.feints_from(choice, target).next().is_none();
            let surprise = if is_plain { 1.0 - predictability } else { 1.0 };
            let weight = self.liking(choice)
                * self.confidence(&choice.attack)
                * self.fit(choice, target, is_open)
                * surprise;
            (choice, weight * if is_covered { tactics.futile_weight } else { 1.0 })
        };
        let is_timely = |choice: &&Pick| self.is_timely(&choice.attack, target);
        let mut weighted: Vec<(&Pick, f32)> =
            moves.iter().filter(is_timely).map(weigh).filter(|&(_, weight)| weight > 0.0).collect();
        while let Some(choice) = self.pick(weighted.iter().copied()) {
            if self.is_clear(&choice.attack, target) {
                return Some(choice);
            }
            weighted.retain(|&(other, _)| other != choice);
            self.mind.hampered_at = weighted.is_empty().then_some(self.now);
        }
        None
    }

    /// Its weight for the attack, shared among the ways of making it.
    pub(super) fn liking(&self, choice: &Pick) -> f32 {
        let (attack, moves, tactics) = (&choice.attack, self.sees.own_gauge().moves(), &self.tactics.offence);
        let ways =
            moves.iter().filter(|other| other.attack.reported_name() == attack.reported_name()).count();
        // A spear is for its point, and a mace is not. Too much of one attack is easily read.
        let point = self.me.fencer.armament.as_ref().map_or(1.0, |armament| {
            let ratio = armament.weapon.thrust.damage / armament.weapon.cut.damage.max(1.0);
            (tactics.point_weight * ratio * ratio).max(tactics.point_least).min(tactics.point_most)
        });
        match attack.part() {
            _ if choice.slot().is_none() || !self.can_afford(attack) => 0.0,
            Part::Point if attack.numbers.fixed_damage.is_none() => {
                point * self.brain.liking(attack) / ways.real()
            }
            _ => self.brain.liking(attack) / ways.real(),
        }
    }

    fn can_afford(&self, attack: &Attack) -> bool {
        self.me.combatant.energy >= attack.numbers.energy
            && (!attack.numbers.terms().is_restricted() || self.sees.hindrance(&attack.name).is_none())
    }

    /// It leaves itself some room at the far end, since it sees the distance late.
    fn striking_band(&mut self, choice: &Pick, target: FighterId) -> Band {
        let (tactics, gauge) = (&self.tactics.offence, self.sees.own_gauge());
        let (share, girth_m) =
            (self.between(tactics.band_least, tactics.band_most), self.sees.girth_m(target));
        let strong = gauge.reach(&choice.attack).map(|reach| reach.strong);
        let [from_m, to_m] =
            [0.0, share].map(|share| strong.map_or(0.0, |strong| strong.at(share)) + girth_m);
        let picked = gauge.band_of(choice);
        Band {
            from_m: from_m.min(picked.to_m - tactics.slack_m),
            to_m: to_m.max(picked.from_m + tactics.slack_m),
        }
    }

    pub(super) fn plan_for(&mut self, choice: &Pick, band: Band, intention: Intention) {
        let gives_up_at = self.now + ticks(self.tactics.offence.plan_s);
        (self.mind.plan, self.mind.intention) =
            (Some(Plan { choice: choice.clone(), band, gives_up_at }), intention);
    }

    /// Steps to the attack's range, and strikes once there.
    fn pursue(&mut self, plan: Plan, target: FighterId) -> bool {
        let (distance_m, is_close) = (self.sees.distance(target), self.sees.is_close(target));
        let then_m =
            self.distance_for(&plan.choice.attack, target).unwrap_or(distance_m) + self.shortfall_m();
        let slack_m = self.tactics.offence.slack_m;
        let nearest_m = self.sees.touching_m(target).max(self.sees.own_gauge().band_of(&plan.choice).from_m);
        let can_close = distance_m > nearest_m + slack_m;
        let can_retire = || self.sees.has_room(self.position - self.sees.body().facing * slack_m);
        let correction = match plan.choice.slot() {
            Some(Slot::ForwardFar) if is_close => Some(Footwork::Back),
            _ if then_m > plan.band.to_m && can_close => Some(Footwork::Forward),
            _ if then_m < plan.band.from_m - slack_m / 2.0 && !self.is_on_course() && can_retire() => {
                Some(Footwork::Back)
            }
            Some(Slot::ForwardNear) if !is_close => Some(Footwork::Forward),
            _ => None,
        };
        if let Some(footwork) = correction {
            self.step(footwork);
            self.mind.plan = Some(plan);
            return true;
        }
        let is_clear = self.is_picked(&plan.choice)
            && self.is_timely(&plan.choice.attack, target)
            && self.is_clear(&plan.choice.attack, target);
        if is_clear {
            self.make(&plan.choice);
            self.plan_feint_or_bind(&plan.choice, target);
        }
        is_clear
    }

    /// Whether the move's step now picks an attack that it likes. The distance, a run-up, a dodge
    /// or a parry may have changed which that is.
    pub(super) fn is_picked(&self, choice: &Pick) -> bool {
        let Prompt::Button(button, slot) = choice.prompt else { return true };
        let depends_on_guard = matches!(slot, Slot::ForwardSide | Slot::ForwardSideLow);
        let by_guard = |picked: &Attack| {
            depends_on_guard
                && self
                    .sees
                    .own_gauge()
                    .moves()
                    .iter()
                    .any(|other| other.footwork == choice.footwork && other.attack == *picked)
        };
        self.sees
            .attack_for(button, choice.footwork)
            .is_some_and(|picked| by_guard(&picked) || self.brain.liking(&picked) > 0.0)
    }

    pub(super) fn make(&mut self, choice: &Pick) {
        self.mind.attacked_at = self.now;
        if choice.guard().is_some()
            || (choice.slot() == Some(Slot::ForwardSide) && self.guard == Some(Guard::Low))
        {
            self.hold(choice.guard());
        }
        self.step(choice.footwork);
        let prompt = Intent::prompting(choice);
        let technique =
            (prompt == Intent::Strike && self.me.fencer.is_ready()).then(|| self.technique()).flatten();
        self.order(technique.unwrap_or(prompt));
        self.step(Footwork::Stop);
    }

    /// What it could turn this attack into: a cut on any other line, for which there is room.
    fn feints_from(&self, choice: &Pick, target: FighterId) -> impl Iterator<Item = &'a Pick> {
        let line =
            choice.attack.line().filter(|_| self.brain.feint > 0.0 && self.me.fencer.riposte_left == 0);
        let is_elsewhere =
            move |second: &Pick| line.zip(second.attack.line()).is_some_and(|(own, other)| own != other);
        let moves = self.sees.own_gauge().moves().iter();
        moves.filter(move |second| {
            is_elsewhere(second)
                && second.guard().is_none()
                && self.liking(second) > 0.0
                && self.is_clear(&second.attack, target)
        })
    }

    /// Sometimes means to turn the attack into a feint, or to stay on the blade that it meets.
    fn plan_feint_or_bind(&mut self, choice: &Pick, target: FighterId) {
        if choice.attack.line().is_none() {
            return;
        }
        let predictability = self.predictability(&choice.attack);
        self.mind.feint = None;
        // A feint would lose the race with a blow that is due.
        if self.deadline(target).is_none() && self.chance(lerp(self.brain.feint, 1.0, predictability)) {
            let weigh = |second: &'a Pick| {
                (
                    second,
                    self.liking(second) * self.confidence(&second.attack) * self.fit(second, target, false),
                )
            };
            let weighted: Vec<(&Pick, f32)> = self.feints_from(choice, target).map(weigh).collect();
            self.mind.feint = self.pick(weighted.into_iter()).cloned();
            self.mind.feint_lead =
                ticks(self.between(0.0, predictability * self.tactics.habits.feint_spread_s));
        }
        if self.mind.feint.is_none() && self.chance(self.brain.press) {
            self.order(Intent::Press);
        }
    }

    /// Makes the feint that it meant to, lets a held attack go in its own time, and follows a
    /// stroke with one of its links. Returns whether it began an attack.
    pub(super) fn follow_up(&mut self, target: FighterId) -> bool {
        let (swing, tactics) = (self.me.fencer.swing(), &self.tactics.offence);
        let is_last_chance =
            swing.is_none_or(|swing| swing.elapsed + self.mind.feint_lead + GLANCE + 2 > swing.commit_at);
        if let Some(second) = self.mind.feint.take_if(|_| is_last_chance)
            && swing.is_some_and(|swing| swing.elapsed + 1 < swing.commit_at)
            && self.is_picked(&second)
            && self.is_clear(&second.attack, target)
        {
            self.make(&second);
            return true;
        }
        if let Some(swing) = swing.filter(|swing| swing.is_poised())
            && let Some(release) = swing.release.clone()
            && self.happens(tactics.releases_a_hold / swing.attack.numbers.hold_s)
        {
            self.order(release.into());
        }
        self.take_link(target)
    }

    fn take_link(&mut self, target: FighterId) -> bool {
        let Some(sequel) = self.me.fencer.sequel() else { return false };
        let began_at = self.now - sequel.elapsed;
        let Some((outcome, side)) = sequel.stroke else { return false };
        let chance = match outcome {
            _ if std::mem::replace(&mut self.mind.strung_at, began_at) == began_at => return false,
            LinkOutcome::Hit => self.brain.strings,
            LinkOutcome::Block | LinkOutcome::Parried => {
                self.tactics.offence.blocked_strings * self.brain.strings
            }
            LinkOutcome::Whiff => return false,
        };
        let weight = |link: &Link| {
            let next = self.sees.melee().attack(link.to.as_ref()?, side)?;
            (self.can_afford(&next) && self.is_clear(&next, target)).then(|| self.brain.liking(&next))
        };
        let weighted: Vec<(&Link, f32)> =
            sequel.links().filter_map(|link| Some((link, weight(link)?))).collect();
        let Some(link) = self.pick(weighted.into_iter()).filter(|_| self.chance(chance)) else {
            return false;
        };
        // By name, so that a link that lapses while this waits can't become another attack.
        self.step(link.footwork());
        self.order(link.to.clone().map_or_else(|| link.input.into(), Intent::Attack));
        self.step(Footwork::Stop);
        true
    }
}
