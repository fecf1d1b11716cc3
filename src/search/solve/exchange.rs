//! One play against another, until both fighters are free again.

use std::sync::Arc;

use super::options::{Execution, OptionPlayer, PlayState};
use super::worth::Losses;
use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::bout::Cue;
use crate::fight::{Controller, Fight, Intent, Order, Sequence};
use crate::lab::stage::{Scene, Stage, cue};
use crate::lab::sure::{Opening, evasions};
use crate::reach::Gauge;
use crate::trial::{ATTACKER, DEFENDER, STRIKE, run};

const SIDES: [[FighterId; 2]; 2] = [[ATTACKER, DEFENDER], [DEFENDER, ATTACKER]];
/// A bind or a grapple has no end of its own.
const LONGEST: Tick = STRIKE + 480;

#[derive(Clone)]
pub(super) struct Exchange {
    fight: Fight,
    cues: Vec<Cue>,
    losses: [Losses; 2],
}

fn is_cut_short(fight: &Fight) -> bool {
    let has_fallen = SIDES.iter().any(|&[id, _]| !fight.fighter(id).is_standing());
    fight.tick() >= LONGEST || !fight.is_unengaged(ATTACKER) || has_fallen
}

/// Whether a blow has yet to land, be stopped or go by.
fn is_striking(fight: &Fight) -> bool {
    let mut swings = SIDES.iter().filter_map(|&[id, _]| fight.fighter(id).fencer.swing());
    swings.any(|swing| swing.outcome.is_none() || swing.is_live(&fight.rules().melee))
        || fight.spells().iter().any(|spell| spell.spent_at.is_none())
}

impl Exchange {
    /// The two in their stances, about to begin.
    pub fn ready(stage: &Stage, plays: [&Execution; 2]) -> Self {
        let mut exchange = Self { fight: stage.fight(), cues: Vec::new(), losses: Default::default() };
        let [mut own, mut others] = [ATTACKER, DEFENDER]
            .map(|by| Sequence::at(by, 0, plays[by.0].stance().map(|guard| Intent::Guard(Some(guard)))));
        exchange.go_on([&mut own, &mut others], |fight| fight.tick() >= STRIKE);
        exchange
    }

    pub fn play(
        mut self,
        stage: &Stage,
        gauges: &[Arc<Gauge>; 2],
        plays: [&Execution; 2],
        reaction: Tick,
    ) -> Self {
        let (tactics, states) =
            (&stage.ground.loaded.brains.tactics, [(); 2].map(|()| PlayState::Watching.into()));
        let [mut own, mut others] = SIDES.map(|[by, against]| OptionPlayer {
            play: plays[by.0],
            by,
            against,
            gauge: &gauges[by.0],

            others_gauge: &gauges[against.0],
            reaction,
            tactics,
            state: &states[by.0],
        });
        let is_under_way = || states.iter().zip(plays).any(|(state, play)| state.get().is_under_way(play));
        self.go_on([&mut own, &mut others], |fight| {
            is_cut_short(fight) || !(is_under_way() || is_striking(fight))
        });
        self.follow_up(gauges);
        self.go_on([], |fight| is_cut_short(fight) || SIDES.iter().all(|&[id, _]| fight.can_act(id)));
        self
    }

    fn go_on<const N: usize>(
        &mut self,
        mut players: [&mut dyn Controller; N],
        is_over: impl Fn(&Fight) -> bool,
    ) {
        let Self { fight, cues, losses } = self;
        let mut noted = |fight: &Fight, orders: &mut Vec<Order>| {
            for player in &mut players {
                player.act(fight, orders);
            }
            cues.extend(orders.iter().map(|order| cue(fight.tick(), order.by, order.intent.clone())));
        };
        if !is_over(fight) {
            run(fight, &mut [&mut noted], |fight| {
                losses.iter_mut().zip(SIDES).for_each(|(losses, [id, _])| losses.observe(fight, id));
                is_over(fight).then_some(())
            });
        }
    }

    /// Whoever has sure punishes makes the hardest.
    fn follow_up(&mut self, gauges: &[Arc<Gauge>; 2]) {
        let hardest = |pair: [FighterId; 2]| {
            let opening = Opening::new(&self.fight, pair, &gauges[pair[0].0], evasions().collect())?;
            let punish = opening.punishes().into_iter().max_by(|a, b| a.damage.total_cmp(&b.damage))?;
            Some((pair[0], opening.strung(punish)))
        };
        if let Some((by, punish)) =
            SIDES.into_iter().filter_map(hardest).min_by_key(|(_, punish)| punish.lands_in)
        {
            let now = self.fight.tick();
            self.go_on([&mut punish.sequence(by, now)], |fight| fight.tick() >= now + punish.lands_in);
        }
    }

    pub fn losses(&self) -> [Losses; 2] {
        self.losses
    }

    pub fn scene(self) -> Scene {
        let (tick, setup) = (self.fight.tick(), self.fight.setup());
        let expect = |[id, _]: [FighterId; 2]| {
            let health = self.fight.fighter(id).combatant.health;
            format!("expect at {tick} {} health={health:.1}\n", setup.name_of(id))
        };
        Scene { expectations: SIDES.map(expect).concat(), cues: self.cues, end: tick + 30 }
    }
}
