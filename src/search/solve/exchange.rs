//! One play against another, until both fighters are free again.

use std::sync::Arc;

use super::options::{self, Execution, OptionPlayer};
use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::bout::{Cue, Input};
use crate::fight::{Controller, Fight, Intent, Order};
use crate::lab::sure::{Opening, evasions};
use crate::lab::trial::{ATTACKER, DEFENDER, Staging, Take};
use crate::reach::Gauge;

const SIDES: [[FighterId; 2]; 2] = [[ATTACKER, DEFENDER], [DEFENDER, ATTACKER]];
/// Time for the guards to come up.
const SETTLE: Tick = 24;
/// A bind or a grapple has no end of its own.
const LONGEST: Tick = SETTLE + 480;

pub(super) struct Exchange {
    fight: Fight,
    cues: Vec<Cue>,
    /// The health that each lost.
    lost: [f32; 2],
}

impl Exchange {
    pub fn play(stage: &Staging, gauges: &[Arc<Gauge>; 2], plays: [&Execution; 2], reaction: Tick) -> Self {
        let fight = Fight::new(Arc::clone(&stage.loaded.setup), stage.seed);
        let health = |fight: &Fight| SIDES.map(|[id, _]| fight.fighter(id).combatant.health);
        let (before, mut exchange) = (health(&fight), Self { fight, cues: Vec::new(), lost: [0.0; 2] });
        let stances = SIDES
            .iter()
            .zip(plays)
            .filter_map(|(&[by, _], play)| Some(Order { by, intent: Intent::Guard(Some(play.stance()?)) }));
        exchange.step(&stances.collect::<Vec<_>>());
        (1..SETTLE).for_each(|_| exchange.step(&[]));

        let tactics = &stage.loaded.brains.tactics;
        let mut players = [0, 1].map(|side| {
            let ([by, against], stage) = (SIDES[side], options::PlayState::Watching);
            OptionPlayer { play: plays[side], by, against, gauge: &gauges[side], reaction, tactics, stage }
        });
        while exchange.has_time()
            && (players.iter().any(OptionPlayer::is_under_way) || exchange.is_striking())
        {
            let mut orders = Vec::new();
            for player in &mut players {
                player.act(&exchange.fight, &mut orders);
            }
            exchange.step(&orders);
        }
        exchange.follow_up(gauges);
        while exchange.has_time() && !SIDES.iter().all(|&[id, _]| exchange.fight.can_act(id)) {
            exchange.step(&[]);
        }
        let after = health(&exchange.fight);
        Self { lost: [0, 1].map(|side| before[side] - after[side]), ..exchange }
    }

    fn step(&mut self, orders: &[Order]) {
        let tick = self.fight.tick();
        self.cues.extend(orders.iter().map(|order| Cue { tick, input: Input::Order(order.clone()) }));
        self.fight.step(orders);
    }

    fn has_time(&self) -> bool {
        self.fight.tick() < LONGEST && self.fight.is_unengaged(ATTACKER)
    }

    /// Whether a blow has yet to land, be stopped or go by.
    fn is_striking(&self) -> bool {
        let swings = SIDES.map(|[id, _]| self.fight.fighter(id).fencer.swing());
        swings
            .into_iter()
            .flatten()
            .any(|swing| swing.outcome.is_none() || swing.is_live(&self.fight.rules().melee))
    }

    /// Whoever has sure punishes makes the hardest.
    fn follow_up(&mut self, gauges: &[Arc<Gauge>; 2]) {
        let hardest = |(pair, gauge): ([FighterId; 2], &Arc<Gauge>)| {
            let opening = Opening::new(&self.fight, pair, gauge, evasions().collect())?;
            let punish = opening.punishes().into_iter().max_by(|a, b| a.damage.total_cmp(&b.damage))?;
            Some((pair[0], opening.strung(punish)))
        };
        let Some((by, punish)) =
            SIDES.into_iter().zip(gauges).filter_map(hardest).min_by_key(|(_, punish)| punish.lands_in)
        else {
            return;
        };
        let mut sequence = punish.sequence(by, self.fight.tick());
        for _ in 0..punish.lands_in {
            let mut orders = Vec::new();
            sequence.act(&self.fight, &mut orders);
            self.step(&orders);
        }
    }

    /// What the hero gained by it.
    pub fn value(&self) -> f64 {
        (self.lost[1] - self.lost[0]).into()
    }

    pub fn take(self) -> Take {
        let (tick, setup) = (self.fight.tick(), self.fight.setup());
        let expect = |[id, _]: [FighterId; 2]| {
            let health = self.fight.fighter(id).combatant.health;
            format!("expect at {tick} {} health={health:.1}\n", setup.name_of(id))
        };
        Take { expectations: SIDES.map(expect).concat(), cues: self.cues, end: tick + 30 }
    }
}
