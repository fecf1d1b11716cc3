//! A brain that knows no move by name. It tries its options in copies of the fight as it last saw
//! it, and then plays the best one with a person's hands.
//!
//! It works in simulated ticks and never in time, so its fights are as deterministic as any other.

mod belief;
mod deliberation;
mod hands;
mod memo;
mod options;
mod rollout;
mod stranger;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;

use self::belief::{Belief, News};
pub(super) use self::belief::{Company, Past};
use self::deliberation::Deliberation;
use self::hands::Hands;
pub use self::memo::Memo;
pub use self::options::{Choice, repertoire};
use super::BrainSpec;
use super::spec::PlannerSpec;
use super::tactics::PlannerTactics;
use crate::basics::dice::Dice;
use crate::basics::digest::Digest;
use crate::basics::units::{Real, Tick, floor, seconds, ticks};
use crate::basics::{FighterId, Name};
use crate::fight::{Fight, Order};
use crate::melee::LinkOutcome;
use crate::reach::Gauge;

/// Who is planning, and within what limits.
#[derive(Clone, Copy)]
pub(super) struct Player<'a> {
    pub id: FighterId,
    pub brain: &'a BrainSpec,
    pub limits: &'a PlannerSpec,
    pub tactics: &'a PlannerTactics,
    pub gauge: &'a Gauge,
    /// Whether it may try every option at every decision, whatever that costs.
    pub is_practising: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Planner {
    rng: Rng,
    hands: Hands,
    thinking: Option<Deliberation>,
    pub memo: Arc<Memo>,
    /// The simulated ticks that it has saved up.
    bucket: f32,
    /// Its own orders, for as far back as it may have to replay them.
    orders: VecDeque<(Tick, Order)>,
    /// The moment that it last heard the news of, and what it has yet to act on.
    heard_at: Tick,
    news: Option<News>,
    next_look: Tick,
    /// When it last saw anybody hit.
    blood_at: Tick,
    /// How often it has made each of its choices.
    pub uses: BTreeMap<Name, u32>,
}

/// About how long a fighter will be unable to act.
fn busy_for(fight: &Fight, id: FighterId) -> Tick {
    let (fencer, poise) = (&fight.fighter(id).fencer, &fight.fighter(id).combatant.poise);
    let swing = fencer.swing().map_or(0, |swing| swing.ticks_left(LinkOutcome::Whiff));
    let own = fencer.current_move().map_or(0, |own| own.numbers.duration().saturating_sub(own.elapsed));
    let limp = fencer.recovery().map_or(0, |recovery| recovery.limp_left);
    [swing, own, limp, fencer.stun_left, poise.stagger_left].into_iter().max().unwrap_or(0)
}

impl Player<'_> {
    fn shuns(&self, name: &Name) -> bool {
        self.limits.shuns.contains(name) || self.brain.attacks.get(name).is_some_and(|&weight| weight <= 0.0)
    }

    fn reaction(&self) -> Tick {
        ticks(self.brain.reaction_s)
    }
}

impl Planner {
    pub fn new(seed: u64, id: FighterId, now: Tick) -> Self {
        Self {
            rng: Self::dice(seed, id),
            hands: Hands::default(),
            thinking: None,
            memo: Arc::default(),
            bucket: f32::MAX,
            orders: VecDeque::new(),
            heard_at: now,
            news: None,
            next_look: now,
            blood_at: now,
            uses: BTreeMap::new(),
        }
    }

    fn dice(seed: u64, id: FighterId) -> Rng {
        Dice::new(seed).keyed(u64::MAX - 1).indexed(id.0).stream()
    }

    pub fn reseed(&mut self, seed: u64, id: FighterId) {
        (self.rng, self.thinking) = (Self::dice(seed, id), None);
    }

    /// For while a rule or a skill has its fighter.
    pub fn stand_down(&mut self) {
        self.hands.drop_plan();
        (self.thinking, self.next_look) = (None, 0);
    }

    /// What it has chosen, if it is still doing that.
    pub fn doing(&self) -> Option<&Name> {
        self.hands.choice()
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.counts([self.rng.clone().random(), self.next_look, self.bucket.to_bits()]);
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.memo.bytes()
    }

    /// `orders` are all of this tick's, whoever gave them.
    pub fn remember(&mut self, id: FighterId, now: Tick, past: &Past, orders: &[Order]) {
        self.orders.extend(orders.iter().filter(|order| order.by == id).map(|order| (now, order.clone())));
        while self.orders.pop_front_if(|(tick, _)| *tick < past.oldest()).is_some() {}
    }

    /// Of the real fight it reads only its own fighter. The others come from `past`.
    pub fn act(
        &mut self,
        me: Player<'_>,
        fight: &Fight,
        past: &Past,
        company: &Company<'_>,
        orders: &mut Vec<Order>,
    ) {
        let (now, budget) = (fight.tick(), me.limits.budget.real());
        self.bucket = (self.bucket + budget).min(budget * ticks(me.tactics.bucket_s).real());
        // It thinks inside its reaction time, which spreads the work over several ticks at no cost in speed.
        let starts_at = now + ticks(me.tactics.thinking_s).min(me.reaction());
        let seen_at = starts_at - me.reaction().min(starts_at);
        let news = past.news(self.heard_at, seen_at, me.id);
        self.heard_at = self.heard_at.max(seen_at);
        self.blood_at = if news == Some(News::Blood) { now } else { self.blood_at };
        self.news = self.news.max(news);
        if self.is_time(me, fight)
            && let Some(moment) = past.at(seen_at)
        {
            let is_urgent = self.news.take() == Some(News::Threat);
            let share = if is_urgent { me.tactics.urgent_share } else { me.tactics.calm_share };
            let orders = self.orders.iter().cloned().collect();
            let belief =
                Belief { moment, orders, hands: self.hands.clone(), now, starts_at, seed: self.rng.random() };
            let boldness = 1.0 + seconds(now - self.blood_at) / me.tactics.patience_s;
            self.thinking = Some(Deliberation::new(
                belief,
                floor(share * self.bucket.max(0.0)).unsigned_abs(),
                is_urgent,
                boldness,
            ));
            self.next_look = now + ticks(me.tactics.look_s);
        }
        if let Some(thinking) = &mut self.thinking {
            let left = self.bucket - thinking.work(me, company, &self.memo, now).real();
            self.bucket = if me.is_practising { left.max(0.0) } else { left };
        }
        if let Some(thinking) = self.thinking.take_if(|thinking| now >= thinking.starts_at()) {
            thinking
                .conclude(me, Arc::make_mut(&mut self.memo))
                .into_iter()
                .for_each(|plan| self.hands.take_up(plan));
        }
        if let Some(made) = self.hands.act(me, fight, &mut self.rng, orders) {
            *self.uses.entry(made).or_default() += 1;
        }
    }

    /// On news, and now and then while it is free or soon will be.
    fn is_time(&self, me: Player<'_>, fight: &Fight) -> bool {
        if let Some(thinking) = &self.thinking {
            return self.news == Some(News::Threat) && !thinking.is_urgent;
        }
        let fencer = &fight.fighter(me.id).fencer;
        let has_a_way_on =
            fencer.swing().is_some_and(|swing| swing.is_poised() || !swing.attack.numbers.links.is_empty());
        let has_a_choice = has_a_way_on || busy_for(fight, me.id) <= ticks(me.tactics.look_s);
        self.news == Some(News::Threat)
            || (has_a_choice && (self.news.is_some() || fight.tick() >= self.next_look))
    }
}
