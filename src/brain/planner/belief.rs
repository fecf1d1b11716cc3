//! What a planner takes the fight to be: as it was a reaction ago, with all that can't be seen drawn
//! afresh, and played on to the present.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::RngExt;

use super::hands::Hands;
use super::stranger::Stranger;
use super::{Player, Rng};
use crate::basics::FighterId;
use crate::basics::dice::Dice;
use crate::basics::units::Tick;
use crate::brain::rules::Recollection;
use crate::brain::sight::GLANCE;
use crate::brain::{Brain, Brains, Minds};
use crate::fight::{Controller, Fight, Fighter, Happening, Order};
use crate::reach::Gauges;

/// From the least pressing to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum News {
    Outcome,
    Blood,
    Threat,
}

#[derive(Debug)]
pub(super) struct Moment {
    fight: Fight,
    /// For each fighter whom a brain was playing, that brain and how far it had come in its rules.
    minds: Vec<Option<(Arc<Brain>, Recollection)>>,
}

/// The last few moments, and the news between them.
#[derive(Clone, Debug, Default)]
pub(in crate::brain) struct Past {
    moments: VecDeque<Arc<Moment>>,
    /// The first moment that shows each, and whose doing it was.
    news: VecDeque<(Tick, FighterId, News)>,
}

/// What it takes to give the others in a sample their brains.
pub(in crate::brain) struct Company<'a> {
    pub brains: &'a Arc<Brains>,
    pub gauges: &'a Arc<Gauges>,
}

impl Past {
    pub fn note(
        &mut self,
        fight: &Fight,
        keeps: Tick,
        minds: impl Iterator<Item = Option<(Arc<Brain>, Recollection)>>,
    ) {
        let shows_at = fight.tick().next_multiple_of(GLANCE);
        self.news.extend(fight.log().iter().filter_map(|logged| match logged.happening {
            Happening::Swing { by, .. }
            | Happening::Feint { by, .. }
            | Happening::Cast { by, .. }
            | Happening::Bash { by } => Some((shows_at, by, News::Threat)),
            Happening::Hit { by, .. } => Some((shows_at, by, News::Blood)),
            Happening::Clash { by, .. }
            | Happening::Blocked { by, .. }
            | Happening::Deflected { by, .. }
            | Happening::Whiff { by, .. } => Some((shows_at, by, News::Outcome)),
            _ => None,
        }));
        if fight.tick() == shows_at {
            self.moments.push_back(Arc::new(Moment { fight: fight.clone(), minds: minds.collect() }));
            while self.moments.pop_front_if(|old| old.fight.tick() + keeps + GLANCE < shows_at).is_some() {}
            let oldest = self.oldest();
            self.news.retain(|&(tick, ..)| tick >= oldest);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.moments.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.moments.iter().map(|moment| 4 * size_of::<Fighter>() * moment.minds.len()).sum()
    }

    pub(super) fn oldest(&self) -> Tick {
        self.moments.front().map_or(0, |moment| moment.fight.tick())
    }

    /// The latest that is no later.
    pub(super) fn at(&self, tick: Tick) -> Option<Arc<Moment>> {
        self.moments.iter().rfind(|moment| moment.fight.tick() <= tick).cloned()
    }

    /// The most pressing of what shows after one tick and by another. Only an enemy's attack is a threat.
    pub(super) fn news(&self, after: Tick, by: Tick, me: FighterId) -> Option<News> {
        let fight = &self.moments.front()?.fight;
        let fresh = self.news.iter().filter(|(tick, ..)| (after + 1..=by).contains(tick));
        fresh
            .filter(|&&(_, doer, news)| news != News::Threat || !fight.are_allies(me, doer))
            .map(|&(.., news)| news)
            .max()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Belief {
    pub moment: Arc<Moment>,
    /// Its own, up to `now`. From there to `starts_at` its hands go on with what they were doing.
    pub orders: Vec<(Tick, Order)>,
    pub hands: Hands,
    pub now: Tick,
    pub starts_at: Tick,
    pub seed: u64,
}

/// One way that the fight may be. Every option is tried in the same ones, with the same slips of the hand.
#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub fight: Fight,
    pub hands: Hands,
    minds: Minds,
    strangers: Vec<Stranger>,
    rng: Rng,
    /// When each fighter began an attack that the planner has not seen.
    pub unseen_since: Vec<Option<Tick>>,
    /// What a tick of it costs, where one of a duel costs 1.
    pub weight: u32,
    orders: Vec<Order>,
}

impl Belief {
    pub fn seen(&self) -> &Fight {
        &self.moment.fight
    }

    pub fn sample(&self, index: usize, me: Player<'_>, company: &Company<'_>) -> Sample {
        let (mut rng, mut fight) =
            (Dice::new(self.seed).indexed(index).stream(), self.seen().close_up(&[me.id]));
        fight.blur(me.id, &mut rng);
        let (mut minds, mut strangers) = (Minds::dormant(&fight, company.brains, company.gauges), Vec::new());
        let others: Vec<FighterId> =
            fight.setup().ids().filter(|&id| id != me.id && fight.fighter(id).is_here()).collect();
        for &id in &others {
            match self.moment.minds[id.0].as_ref().filter(|(brain, _)| me.limits.knows_foes && !brain.plans())
            {
                Some((brain, recollection)) => minds.wake(&fight, id, brain, recollection),
                None => strangers.push(Stranger::new(id, &fight, company.gauges, rng.random(), me.tactics)),
            }
        }
        let (roster, present) = (self.moment.minds.len(), others.len() + 1);
        let weight = u32::try_from((present / 2 + roster / 16).max(1)).unwrap_or(1);
        let mut sample = Sample {
            fight,
            hands: Hands::default(),
            minds,
            strangers,
            rng,
            unseen_since: vec![None; roster],
            weight,
            orders: Vec::new(),
        };
        while sample.fight.tick() < self.now {
            let tick = sample.fight.tick();
            sample.orders.extend(
                self.orders.iter().filter(|(given_at, _)| *given_at == tick).map(|(_, order)| order.clone()),
            );
            sample.step(me);
        }
        sample.hands = self.hands.as_foreseen();
        while sample.fight.tick() < self.starts_at {
            sample.step(me);
        }
        sample
    }
}

impl Sample {
    pub fn step(&mut self, me: Player<'_>) {
        self.hands.act(me, &self.fight, &mut self.rng, &mut self.orders);
        self.minds.act(&self.fight, &mut self.orders);
        for stranger in &mut self.strangers {
            stranger.act(&self.fight, me.tactics, &mut self.orders);
        }
        for logged in self.fight.step(&self.orders) {
            if let Happening::Swing { by, .. } | Happening::Feint { by, .. } | Happening::Cast { by, .. } =
                logged.happening
            {
                self.unseen_since[by.0] = Some(logged.tick);
            }
        }
        self.orders.clear();
    }
}
