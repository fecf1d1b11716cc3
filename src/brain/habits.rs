//! What a mind has learned in this fight: which blows keep coming and when, which of its own
//! answers and attacks have failed, and by how much.

use std::collections::VecDeque;

use super::Intention;
use super::mind::Thought;
use super::pursuit::Motion;
use super::sight::{GLANCE, SeenSwing};
use super::tempo::Tempo;
use crate::basics::FighterId;
use crate::basics::math::lerp;
use crate::basics::units::{Real, Tick, ticks};
use crate::melee::{Attack, Cause, LinkOutcome, NearMiss, Part, Property, Recovery, WhiffReason};

/// A blow that was aimed at it.
#[derive(Clone, Copy, Debug)]
pub(super) struct SeenBlow {
    pub by: FighterId,
    /// As it first looked, and as it came.
    opening: SeenSwing,
    pub swing: SeenSwing,
    /// What the distance that it began from adds to the time that it takes.
    lateness: i32,
    /// How long after it began it was last seen to turn into another.
    turned_after: Tick,
    expected: Option<Expectation>,
    /// Whether it expects this to be called off, as the last few like it were.
    is_doubted: bool,
    pub answer: Option<Intention>,
    pub has_hurt: bool,
}

/// What it took an opening to be a feint for.
#[derive(Clone, Copy, Debug)]
struct Expectation {
    swing: SeenSwing,
    /// Until then, whatever it sees is taken to be on the way to that. Afterwards it believes its eyes.
    shows_at: Tick,
}

/// One of its own attacks.
#[derive(Clone, Copy, Debug)]
struct Attempt {
    attack: Option<usize>,
    began_at: Tick,
    /// None while it is under way, and if it was cut short.
    end: Option<LinkOutcome>,
    /// How it missed, if it did.
    miss: Option<NearMiss>,
    /// How long after it began it arrives.
    takes: Tick,
    is_feint: bool,
    /// Whether it was wounded in making this.
    was_countered: bool,
}

impl Attempt {
    /// Whether its target knew when it would come. A blow that fell short was beaten by distance.
    fn was_timed_against(&self) -> bool {
        let was_slipped = self.end == Some(LinkOutcome::Whiff)
            && self.miss.is_none_or(|miss| miss.how != WhiffReason::Short);
        was_slipped || self.end == Some(LinkOutcome::Parried)
    }

    /// Whether it needed no feint to arrive unparried.
    fn got_through_plainly(&self) -> bool {
        !self.is_feint && matches!(self.end, Some(LinkOutcome::Hit | LinkOutcome::Block))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Habits {
    /// Both are oldest first.
    pub blows: VecDeque<SeenBlow>,
    attempts: VecDeque<Attempt>,
    pub track: Motion,
    pub tempo: Option<Tempo>,
}

impl Habits {
    pub fn bytes(&self) -> usize {
        self.blows.len() * size_of::<SeenBlow>() + self.attempts.len() * size_of::<Attempt>()
    }
}

fn remember<T>(list: &mut VecDeque<T>, item: T, most: u32) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(most as usize));
}

impl Thought<'_> {
    pub(super) fn take_notes(&mut self) {
        // It feels a blow at once, however late it sees it.
        match self.me.fencer.recovery().map(|recovery| recovery.cause) {
            Some(Cause::HitStun) => self.mind.felt = Some((self.now, LinkOutcome::Hit)),
            Some(Cause::BlockStun) => self.mind.felt = Some((self.now, LinkOutcome::Block)),
            _ => {}
        }
        for other in self.sees.near(self.tactics.sight.watch_m) {
            if let Some(swing) = self.sees.seen(other).swing.filter(|swing| self.is_aimed_at_it(other, swing))
            {
                self.note_blow(other, swing);
            }
        }
        self.note_wound();
        self.note_attempt();
        self.note_course();
        self.note_tempo();
    }

    fn is_aimed_at_it(&self, other: FighterId, swing: &SeenSwing) -> bool {
        let (seen, tactics) = (self.sees.seen(other), &self.tactics.sight);
        let (toward_me, distance_m) = (self.position - seen.position).normalize_and_length();
        distance_m <= swing.reach_m + self.sees.girth_m(self.sees.id) + tactics.wary_m
            && seen.facing.dot(toward_me) > tactics.aimed_cos
            && !self.sees.is_friend(other)
    }

    /// A cut arrives as it crosses the front, but a point has the whole distance to cover.
    fn lateness(&self, by: FighterId, swing: &SeenSwing) -> i32 {
        let distance_m =
            self.position.distance(self.sees.seen(by).position) - self.sees.girth_m(self.sees.id);
        let point = swing.attack.filter(|_| swing.part == Part::Point);
        point.and_then(|attack| self.sees.gauge(by).reach_at(attack)?.lateness(distance_m)).unwrap_or(0)
    }

    fn note_blow(&mut self, by: FighterId, swing: SeenSwing) {
        let lateness = self.lateness(by, &swing);
        let mut blows = self.mind.habits.blows.iter_mut();
        if let Some(known) = blows.rfind(|blow| blow.by == by && blow.swing.began_at == swing.began_at) {
            if !known.swing.is_like(&swing) {
                (known.turned_after, known.lateness) = (self.now.saturating_sub(swing.began_at), lateness);
            }
            known.swing = swing.later_by(known.lateness);
            return;
        }
        let swing = swing.later_by(lateness);
        let alike =
            || self.mind.habits.blows.iter().filter(|blow| blow.by == by && blow.opening.is_like(&swing));
        // An attack that begins like another is learned as a feint is.
        let feints = || alike().filter(|blow| blow.swing.is_feint || !blow.swing.is_like(&blow.opening));
        let trust = feints().count().real() / (alike().count().real() + self.tactics.habits.feint_doubt);
        // Any of those that it saw through, since always expecting the last would lose to two in turn.
        let endings: Vec<Expectation> = feints()
            .filter(|blow| blow.swing.is_committed)
            .map(|blow| Expectation {
                swing: blow.swing.again_from(swing.began_at),
                shows_at: swing.began_at + blow.turned_after,
            })
            .collect();
        let bluffs = alike().rev().take_while(|blow| !blow.swing.is_committed).count();
        let is_doubted = bluffs >= self.tactics.habits.bluffs as usize && self.chance(self.brain.learning);
        let is_expected = !endings.is_empty() && self.chance(self.brain.learning * trust);
        let expected = is_expected.then(|| self.pick(endings.iter().map(|&ending| (ending, 1.0)))).flatten();
        // If it guessed this one, its answer is already under way.
        let answer =
            self.mind.answered.filter(|guess| self.is_same_blow(guess, &swing)).map(|_| self.mind.intention);
        let blow = SeenBlow {
            by,
            opening: swing,
            swing,
            lateness,
            turned_after: 0,
            expected,
            is_doubted,
            answer,
            has_hurt: false,
        };
        remember(&mut self.mind.habits.blows, blow, self.tactics.habits.remembered);
    }

    /// What it is doing about a blow. It may have begun that on a guess, while the blow looked like another.
    pub(super) fn note_answer(&mut self, by: FighterId, swing: &SeenSwing) {
        let mut blows = self.mind.habits.blows.iter_mut();
        let known = blows.rfind(|blow| blow.by == by && blow.swing.began_at == swing.began_at);
        if let Some(blow) = known.filter(|_| self.now < self.mind.busy_until) {
            blow.answer = Some(self.mind.intention);
        }
    }

    fn note_wound(&mut self) {
        let (Some(struck_at), slack) = (self.me.struck_at, ticks(self.tactics.habits.blame_s)) else {
            return;
        };
        let mut blows = self.mind.habits.blows.iter_mut();
        let cause = blows.rfind(|blow| blow.swing.arrives_at.abs_diff(struck_at) <= slack);
        if cause.is_some_and(|blow| !std::mem::replace(&mut blow.has_hurt, true)) {
            self.mind.mood_until = self.now;
        }
        if let Some(last) = self.mind.habits.attempts.back_mut() {
            let until = last.began_at + last.takes + ticks(self.tactics.habits.countered_within_s);
            last.was_countered |= (last.began_at..=until).contains(&struck_at);
        }
    }

    fn note_attempt(&mut self) {
        let Some(swing) = self.me.fencer.swing() else {
            // A perfect parry ends a swing at once, between two glances.
            let is_open = self.me.fencer.recovery().is_some_and(Recovery::is_open);
            let last = self.mind.habits.attempts.back_mut().filter(|last| is_open && last.end.is_none());
            return last.into_iter().for_each(|last| {
                last.end = self.me.fencer.last_stroke.filter(|&end| end == LinkOutcome::Parried);
            });
        };
        let last = self
            .mind
            .habits
            .attempts
            .back()
            .filter(|last| last.began_at + swing.age + swing.feinted_for() == self.now);
        let takes = swing.ticks_to_arrival().map(|left| swing.age + swing.feinted_for() + left);
        let attempt = Attempt {
            takes: takes.filter(|_| swing.outcome.is_none()).or(last.map(|last| last.takes)).unwrap_or(0),
            is_feint: swing.feinted_for() > 0,
            was_countered: last.is_some_and(|last| last.was_countered),
            attack: self.sees.own_gauge().index_of(&swing.attack.name),
            began_at: self.now.saturating_sub(swing.age + swing.feinted_for()),
            end: swing.outcome.and(self.me.fencer.last_stroke),
            miss: swing.near_miss.filter(|_| swing.outcome == Some(LinkOutcome::Whiff)),
        };
        let attempts = &mut self.mind.habits.attempts;
        attempts.pop_back_if(|last| last.began_at == attempt.began_at);
        remember(attempts, attempt, self.tactics.habits.remembered * self.tactics.habits.own_memory);
    }

    pub(super) fn is_same_blow(&self, first: &SeenSwing, second: &SeenSwing) -> bool {
        first.is_like(second)
            && first.began_at.abs_diff(second.began_at) <= ticks(self.tactics.habits.rhythm_s)
    }

    /// The blow that will reach it first, whether it has seen that begin or only expects it.
    pub(super) fn coming_blow(&self) -> Option<(FighterId, SeenSwing)> {
        let seen = self.mind.habits.blows.iter().filter_map(|blow| {
            let swing =
                self.sees.seen(blow.by).swing.filter(|swing| swing.began_at == blow.swing.began_at)?;
            let expected = blow.expected.filter(|expected| {
                !swing.is_committed
                    && self.now <= expected.shows_at + GLANCE
                    && !swing.is_like(&expected.swing)
            });
            Some((blow.by, expected.map_or(swing.later_by(blow.lateness), |expected| expected.swing)))
        });
        let guessed = || self.me.target.and_then(|target| Some((target, self.due_by_rhythm(target)?)));
        let coming = seen.filter(|(by, swing)| swing.arrives_at > self.now && !self.is_bluff(*by, swing));
        coming.min_by_key(|&(by, swing)| (swing.arrives_at, by)).or_else(guessed)
    }

    /// Whether no blow is to be expected of a wind-up: it has been feinting for long, or such are called off.
    pub(super) fn is_bluff(&self, by: FighterId, swing: &SeenSwing) -> bool {
        let is_endless = swing.is_feint && self.now > swing.began_at + ticks(self.tactics.habits.bluff_s);
        let mut blows = self.mind.habits.blows.iter().filter(|blow| blow.by == by);
        !swing.is_committed
            && (is_endless || blows.any(|blow| blow.is_doubted && blow.swing.began_at == swing.began_at))
    }

    /// A blow that has come three times at one interval, and should by now have begun again unseen.
    fn due_by_rhythm(&self, target: FighterId) -> Option<SeenSwing> {
        let (tactics, blows) = (&self.tactics.habits, &self.mind.habits.blows);
        let (slack, unseen_for) = (ticks(tactics.rhythm_s), ticks(self.brain.reaction_s) + GLANCE);
        let seen = self.sees.seen(target);
        if self.brain.learning < tactics.rhythm_learning || seen.open_until > self.now {
            return None;
        }
        blows.iter().enumerate().rev().filter(|(_, blow)| blow.by == target).find_map(|(index, last)| {
            let mut earlier = blows
                .range(..index)
                .rev()
                .filter(|blow| blow.by == target && blow.opening.is_like(&last.opening));
            let [third, second, first] =
                [last, earlier.next()?, earlier.next()?].map(|blow| blow.swing.began_at);
            let gaps = [third.checked_sub(second)?, second.checked_sub(first)?];
            let period = gaps[0].min(gaps[1]).max(1);
            // A round that was missed, for a stun or for distance, leaves a gap of two periods.
            let is_steady = (gaps[0].max(gaps[1]) + slack) % period <= 2 * slack;
            let rounds = self.now.checked_sub(third)? / period;
            let guess = last.swing.again_from(third + rounds * period);
            let is_due = (1..=tactics.rhythm_rounds).contains(&rounds)
                && (last.swing.is_committed || !last.is_doubted)
                && self.now <= guess.began_at + unseen_for + slack
                && guess.arrives_at > self.now
                && seen.lapse.is_none_or(|lapse| {
                    lapse.after_block.min(lapse.after_whiff) <= guess.began_at + unseen_for
                });
            (is_steady && is_due && self.is_aimed_at_it(target, &guess)).then_some(guess)
        })
    }

    /// The blows before this one, newest first.
    fn blows_before(&self, swing: &SeenSwing) -> impl Iterator<Item = &SeenBlow> {
        let began_at = swing.began_at;
        self.mind.habits.blows.iter().rev().filter(move |blow| blow.swing.began_at != began_at)
    }

    /// From 0 to 1: how much of what has lately come was this attack, times its `learning`.
    pub(super) fn familiarity(&self, swing: &SeenSwing) -> f32 {
        let lately = self.tactics.habits.lately;
        let same =
            self.blows_before(swing).take(lately as usize).filter(|blow| blow.swing.attack == swing.attack);
        let share = same.count().real() / lately.real();
        self.brain.learning * share * share
    }

    /// Whether it has learned from being hurt the last times that it answered this attack so.
    pub(super) fn distrusts(&mut self, answer: Intention, swing: &SeenSwing) -> bool {
        let tries =
            self.blows_before(swing).filter(|blow| blow.swing.is_like(swing) && blow.answer == Some(answer));
        let failures = tries.take_while(|blow| blow.has_hurt).count();
        (0..failures).any(|_| self.chance(self.brain.learning * self.tactics.habits.distrust))
    }

    /// What its own luck with an attack multiplies its liking by. One narrow blow that went wide
    /// tells against all of them.
    pub(super) fn confidence(&self, attack: &Attack) -> f32 {
        let (index, tactics) = (self.sees.own_gauge().index_of(&attack.name), &self.tactics.habits);
        let is_for_trading = || attack.numbers.windows.iter().any(|window| window.does == Property::Armor);
        let factors = self.mind.habits.attempts.iter().map(|attempt| match attempt.miss {
            Some(NearMiss { how: WhiffReason::Wide, .. }) if self.is_narrow(attack) => tactics.after_slip,
            _ if attempt.attack != index => 1.0,
            _ if attempt.end == Some(LinkOutcome::Parried) => tactics.after_failure * tactics.after_parry,
            _ if attempt.was_countered && !is_for_trading() => tactics.after_counter,
            _ if attempt.end == Some(LinkOutcome::Hit) => tactics.after_success,
            _ => tactics.after_failure,
        });
        factors.map(|factor| lerp(1.0, factor, self.brain.learning)).product()
    }

    /// Whether it would stake a race on the attack, where a miss leaves it open.
    pub(super) fn relies_on(&self, attack: &Attack) -> bool {
        self.confidence(attack) >= self.tactics.habits.least_confidence
    }

    /// From 0 to 1: how far it expects this attack to be parried or slipped, if it is made plainly.
    /// One who had time for that has time for any blow that takes as long, and one who let a blow
    /// through would let a quicker one.
    pub(super) fn predictability(&self, attack: &Attack) -> f32 {
        let (tactics, attempts) = (&self.tactics.habits, &self.mind.habits.attempts);
        let Some(takes) = self.sees.own_gauge().reach(attack).and_then(|reach| reach.best.startup) else {
            return 0.0;
        };
        let slack = ticks(tactics.parried_within_s);
        let timed = attempts.iter().filter(|made| made.was_timed_against() && made.takes <= takes + slack);
        let through =
            attempts.iter().filter(|made| made.got_through_plainly() && takes <= made.takes + slack);
        let (against, luck) = (timed.clone().count().real(), tactics.through_weight * through.count().real());
        let share = against / (against + luck).max(1.0);
        share * (1.0 - timed.map(|_| lerp(1.0, tactics.after_parry, self.brain.learning)).product::<f32>())
    }

    /// How much deeper than usual it strikes from, since its last few blows fell short.
    pub(super) fn shortfall_m(&self) -> f32 {
        let (tactics, attempts) = (&self.tactics.habits, self.mind.habits.attempts.iter().rev());
        let misses = attempts.take(tactics.lately as usize).filter_map(|attempt| attempt.miss);
        let gaps_m: f32 = misses.filter(|miss| miss.how == WhiffReason::Short).map(|miss| miss.gap_m).sum();
        self.brain.learning * (tactics.shortfall_share * gaps_m).min(tactics.most_shortfall_m)
    }

    /// From 0 to 1: how sure it is that its blows are not being defended, times its `learning`.
    pub(super) fn boldness(&self) -> f32 {
        let ends = || self.mind.habits.attempts.iter().filter_map(|attempt| attempt.end);
        let hits = ends().filter(|&end| end == LinkOutcome::Hit).count().real();
        let stopped =
            ends().filter(|&end| matches!(end, LinkOutcome::Block | LinkOutcome::Parried)).count().real();
        let undefended = hits / (hits + stopped + self.tactics.habits.defence_doubt);
        let harried = self.mind.habits.blows.back().map_or(0.0, |blow| self.familiarity(&blow.swing));
        (self.brain.learning * undefended * undefended).max(harried)
    }

    /// The shortest start-up of the target's recent blows.
    pub(super) fn quickest_of(&self, target: FighterId) -> Option<Tick> {
        self.mind.habits.blows.iter().filter(|blow| blow.by == target).map(|blow| blow.swing.startup()).min()
    }
}
