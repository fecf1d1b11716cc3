//! Plays one option out in one sample, and says how good that was, in percent of a fighter's health.

use std::sync::Arc;

use super::belief::Sample;
use super::hands::Plan;
use super::{Player, busy_for};
use crate::basics::FighterId;
use crate::basics::units::{Real, Tick, seconds, ticks};
use crate::fight::{Fight, Happening};
use crate::melee::{Guard, Swing};
use crate::resolution::Stat;

/// When a blow that it has seen begin would reach it, if it did nothing more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Impact {
    pub tick: Tick,
    pub by: FighterId,
    pub line: Option<Guard>,
}

/// What all the rollouts of one decision share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stakes {
    /// None ends before this, by when the blows that it has seen begin are over.
    pub until: Tick,
    /// Multiplies harm to foes.
    pub boldness: f32,
}

impl Sample {
    /// Also returns the ticks that it took to find out.
    pub fn find_impact(&self, me: Player<'_>) -> (Option<Impact>, Tick) {
        let (mut copy, start) = (self.clone(), self.fight.tick());
        copy.hands.drop_plan();
        while copy.fight.tick() < start + ticks(me.tactics.longest_s) && copy.is_under_way(me) {
            copy.step(me);
            let impact = copy.fight.log().iter().find_map(|logged| match logged.happening {
                Happening::Hit { by, to, .. }
                | Happening::Miss { by, to, .. }
                | Happening::Clash { by, to, .. }
                | Happening::Blocked { by, to, .. }
                | Happening::Deflected { by, to, .. }
                | Happening::Dodged { by, to, .. }
                    if to == me.id && copy.unseen_since[by.0].is_none() =>
                {
                    Some(Impact {
                        tick: logged.tick,
                        by,
                        line: self.fight.fighter(by).fencer.swing().and_then(Swing::line),
                    })
                }
                _ => None,
            });
            if impact.is_some() {
                return (impact, copy.fight.tick() - start);
            }
        }
        (None, copy.fight.tick() - start)
    }

    /// Whether an attack that it has seen begin is still to land.
    fn is_under_way(&self, me: Player<'_>) -> bool {
        let fight = &self.fight;
        let is_seen = |id: FighterId| fight.is_enemy(me.id, id) && self.unseen_since[id.0].is_none();
        let is_attacking = |id| {
            let fighter = fight.fighter(id);
            fighter.caster.cast.is_some()
                || fighter.fencer.swing().is_some_and(|swing| !swing.is_spent(&fight.rules().melee))
        };
        fight.setup().ids().any(|id| is_seen(id) && is_attacking(id))
            || fight.spells().iter().any(|spell| spell.spent_at.is_none() && is_seen(spell.by))
    }

    /// Whether a blow is coming that would be there before it could see and answer it.
    fn is_caught_out(&self, me: Player<'_>) -> bool {
        let (fight, now) = (&self.fight, self.fight.tick());
        fight.setup().ids().filter(|&id| fight.is_enemy(me.id, id)).any(|id| {
            let Some(left) = fight.fighter(id).fencer.swing().and_then(Swing::ticks_to_arrival) else {
                return false;
            };
            let seen_at = self.unseen_since[id.0].map_or(now, |began_at| began_at + me.reaction()).max(now);
            now + left < seen_at + ticks(me.tactics.answer_s)
        })
    }

    /// Without a plan its hands carry on. Also returns the ticks that it took.
    pub fn roll_out(&self, plan: Option<&Arc<Plan>>, me: Player<'_>, stakes: Stakes) -> (f32, Tick) {
        let (mut copy, start, tactics) = (self.clone(), self.fight.tick(), me.tactics);
        if let Some(plan) = plan {
            copy.hands.take_up(Arc::clone(plan));
        }
        let mut ledger = Ledger::new(&copy.fight, me, stakes.boldness);
        let mut score = -standing(&self.fight, me)
            - tactics.press_cost * plan.map_or(0, |plan| plan.presses.len()).real();
        loop {
            let (now, fencer) = (copy.fight.tick(), &copy.fight.fighter(me.id).fencer);
            let is_free = copy.fight.can_act(me.id) || fencer.can_begin_afresh();
            let is_in_flight =
                copy.fight.spells().iter().any(|spell| spell.by == me.id && spell.spent_at.is_none());
            let could_choose = is_free
                && copy.hands.is_idle()
                && !is_in_flight
                && now >= stakes.until
                && !copy.is_caught_out(me);
            if could_choose
                || now >= start + ticks(tactics.longest_s)
                || !copy.fight.fighter(me.id).is_here()
                || !copy.fight.is_unengaged(me.id)
            {
                break;
            }
            if is_free {
                ledger.free = if ledger.free.end == now { ledger.free.start } else { now }..now + 1;
            }
            copy.step(me);
            let (gain, is_answerable) = ledger.read(&copy);
            // It would have seen this blow in time to choose again, so what follows it says little.
            if is_answerable {
                return (score + gain * (1.0 - tactics.refund) + standing(&copy.fight, me), now + 1 - start);
            }
            score += gain;
        }
        let lead = |mark| seconds(busy_for(&copy.fight, mark).min(ticks(tactics.longest_lead_s)));
        let is_open = |mark: &FighterId| {
            copy.fight.fighter(*mark).fencer.swing().is_none_or(|swing| swing.outcome.is_some())
        };
        let lead_s = copy.fight.mark_of(me.id).filter(is_open).map_or(0.0, lead) - lead(me.id);
        (score + standing(&copy.fight, me) + tactics.free_first * lead_s, copy.fight.tick() - start)
    }
}

/// What it is worth to be where it is.
fn standing(fight: &Fight, me: Player<'_>) -> f32 {
    let Some(mark) = fight.mark_of(me.id) else { return 0.0 };
    let shots = fight.fighter(me.id).kit.abilities.iter().filter(|known| known.ability.is_for_foes());
    let reach_m = Some(me.gauge.usual_m()).filter(|&reach_m| reach_m > 0.0);
    let reach_m =
        reach_m.unwrap_or_else(|| shots.map(|known| known.ability.shape.range_m() / 2.0).fold(1.0, f32::max));
    let held =
        fight.grapple_of(me.id).map_or(0.0, |grapple| if grapple.holder == me.id { 1.0 } else { -1.0 });
    me.tactics.grapple * held
        - me.tactics.out_of_reach * (fight.distance(me.id, mark) - fight.girth_m(mark) - reach_m).abs()
}

/// Follows health and meters from tick to tick, so that a foe who rises again has still been killed.
struct Ledger<'a> {
    me: Player<'a>,
    /// Each fighter's, with what a point of it is worth to the planner.
    healths: Vec<(f32, f32)>,
    /// The last ticks on which the planner could have acted.
    free: std::ops::Range<Tick>,
}

impl<'a> Ledger<'a> {
    fn new(fight: &Fight, me: Player<'a>, boldness: f32) -> Self {
        let entry = |id: FighterId| {
            let combatant = &fight.fighter(id).combatant;
            let care = match () {
                () if id == me.id => 1.0,
                () if fight.are_allies(me.id, id) => me.tactics.ally,
                () => -boldness,
            };
            (combatant.health, care * 100.0 / combatant.stats[Stat::Health])
        };
        Self { me, healths: fight.setup().ids().map(entry).collect(), free: 0..0 }
    }

    /// What the tick just played gained, and whether it brought a wound that could have been answered.
    fn read(&mut self, sample: &Sample) -> (f32, bool) {
        let (fight, me, mut gain, mut is_answerable) = (&sample.fight, self.me, 0.0, false);
        for logged in fight.log() {
            match logged.happening {
                Happening::Death { to, .. } if to == me.id => gain -= me.tactics.death,
                Happening::Death { to, .. } if !fight.are_allies(me.id, to) => gain += me.tactics.kill,
                Happening::Respawn { by } => {
                    let (health, worth) = &mut self.healths[by.0];
                    gain -= *worth * std::mem::replace(health, fight.fighter(by).combatant.health);
                }
                Happening::Meter { by, ref meter, change, .. } => {
                    gain += self.healths[by.0].1
                        * change
                        * fight.fighter(by).meter(&meter.0).map_or(0.0, |meter| meter.spec.worth);
                }
                Happening::Hit { by, to, .. } if to == me.id => {
                    let answered_at =
                        |began_at| self.free.start.max(began_at + me.reaction()) + ticks(me.tactics.answer_s);
                    is_answerable |= sample.unseen_since[by.0]
                        .is_some_and(|began_at| answered_at(began_at) <= self.free.end);
                }
                _ => {}
            }
        }
        for (id, (health, worth)) in fight.setup().ids().zip(&mut self.healths) {
            let now = fight.fighter(id).combatant.health;
            gain += *worth * (now - std::mem::replace(health, now));
        }
        (gain, is_answerable)
    }
}
