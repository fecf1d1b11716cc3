//! Sure punishes: blows that land before the other fighter can act again, whichever guard it asks
//! for and whichever way it walks meanwhile. Each is found by fencing it out on a copy of the fight.

use std::fmt;
use std::sync::Arc;

use strum::IntoEnumIterator;

use crate::basics::FighterId;
use crate::basics::units::{Real, Tick, seconds};
use crate::fight::{Fight, Happening, Intent, Order, Sequence, Timed};
use crate::melee::{Attack, Footwork, Guard, Pick};
use crate::reach::Gauge;
use crate::trial::run;

/// Nobody is waited for longer than this.
const HORIZON: Tick = 300;
/// The steps in that are tried: none, half a tap of the key, and so on.
const WALKS: [Tick; 6] = [0, 6, 12, 18, 24, 36];
const LONGEST_STRING: usize = 4;

/// What a fighter who can't act can still ask for. A dodge may come by a link.
pub fn evasions() -> impl Iterator<Item = Intent> {
    let walks = [Footwork::Back, Footwork::Left, Footwork::Right].map(Intent::Move);
    walks.into_iter().chain(Guard::iter().map(Some).map(Intent::Guard)).chain([Intent::Dodge])
}

/// A way to make one attack.
#[derive(Clone, Debug)]
struct Approach {
    choice: Pick,
    walk: Tick,
    /// The attack that it is a feint from, where that is a shortcut.
    opening: Option<Pick>,
}

#[derive(Clone, Debug)]
pub struct Punish {
    /// Their ticks count from now.
    pub steps: Vec<Timed>,
    /// The attacks that land, in order.
    pub attacks: Vec<Attack>,
    /// Before dice and armor.
    pub damage: f32,
    /// Ticks from now until the last of them does.
    pub lands_in: Tick,
    first: Approach,
}

impl Punish {
    pub fn first_attack(&self) -> &Attack {
        self.attacks.first().unwrap_or(&self.first.choice.attack)
    }

    pub fn first_move(&self) -> &Pick {
        &self.first.choice
    }

    /// What comes before its first attack, if anything does.
    pub fn lead_in(&self) -> Option<String> {
        let walk = (self.first.walk > 0)
            .then(|| if self.first.walk > Footwork::Forward.tap() { "run in" } else { "step in" }.to_owned());
        let feint = self.first.opening.as_ref().map(|opening| format!("feint from {}", opening.attack));
        walk.into_iter().chain(feint).reduce(|walk, feint| format!("{walk}, {feint}"))
    }

    pub fn sequence(&self, by: FighterId, start: Tick) -> Sequence {
        Sequence { by, steps: self.steps.as_slice().into(), start, period: None }
    }
}

impl fmt::Display for Punish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lead_in().map_or(Ok(()), |lead_in| write!(f, "{lead_in}, "))?;
        f.write_str(&self.attacks.iter().map(Attack::to_string).collect::<Vec<_>>().join(" → "))
    }
}

/// What came of playing some inputs.
struct Rehearsed {
    fight: Fight,
    attacks: Vec<Attack>,
    damage: f32,
}

/// A moment at which one fighter can't act.
pub struct Opening {
    fight: Fight,
    by: FighterId,
    on: FighterId,
    gauge: Arc<Gauge>,
    /// What the victim is tried with, besides going on as it is.
    evasions: Vec<Intent>,
    /// Ticks until each could act, if nobody pressed a key.
    own_wait: Tick,
    victims_wait: Tick,
}

fn can_act(fight: &Fight, id: FighterId) -> bool {
    let is_freed = |happening: &Happening| matches!(happening, Happening::Ready { by, .. } if *by == id);
    fight.can_act(id)
        || fight.fighter(id).fencer.can_begin_afresh()
        || fight.log().iter().any(|logged| is_freed(&logged.happening))
}

impl Opening {
    /// None if the victim can act already, or could call off what it is doing.
    pub fn new(
        fight: &Fight,
        [by, on]: [FighterId; 2],
        gauge: &Arc<Gauge>,
        evasions: Vec<Intent>,
    ) -> Option<Self> {
        let is_here = [by, on].iter().all(|&id| fight.fighter(id).is_here() && fight.is_unengaged(id));
        if !is_here
            || fight.fighter(on).fencer.can_begin_afresh()
            || fight.fighter(on).fencer.check_free(&fight.situation(on)).is_ok()
        {
            return None;
        }
        let fight = fight.close_up(&[by, on]);
        let (mut future, mut own_wait) = (fight.clone(), fight.can_act(by).then_some(0));
        let victims_wait = run(&mut future, &mut [], |future| {
            let waited = future.tick() - 1 - fight.tick();
            own_wait = own_wait.or(can_act(future, by).then_some(waited));
            (can_act(future, on) || waited >= HORIZON).then_some(waited)
        });
        let (own_wait, victims_wait) = (own_wait.unwrap_or(HORIZON), victims_wait.unwrap_or(HORIZON));
        Some(Self { fight, by, on, gauge: Arc::clone(gauge), evasions, own_wait, victims_wait })
    }

    /// The quickest sure way to land each attack, soonest first.
    pub fn punishes(&self) -> Vec<Punish> {
        let mut found: Vec<Punish> = Vec::new();
        let distance_m = self.fight.distance(self.by, self.on);
        let is_allowed = |choice: &&Pick| {
            !self.gauge.is_beyond_its_rules(choice, distance_m)
                && self.fight.hindrance(self.by, &choice.attack.name).is_none()
        };
        for choice in self.gauge.moves().iter().filter(is_allowed) {
            let is_sure = |punish: &Punish| self.is_sure(&punish.steps, 1);
            let punish = self.approaches(choice).filter_map(|approach| self.try_out(approach)).find(is_sure);
            // After a parry, or in a string, many inputs make the same attack.
            found.extend(punish.filter(|new| found.iter().all(|known| known.attacks != new.attacks)));
        }
        found.sort_by_key(|punish| punish.lands_in);
        found
    }

    /// The punish, and after it the hardest blows that are sure too.
    pub fn strung(&self, mut punish: Punish) -> Punish {
        while punish.attacks.len() < LONGEST_STRING {
            let Some(next) = self.after(&punish) else { break };
            let joined = |more: Punish| {
                let later =
                    more.steps.into_iter().map(|step| Timed { tick: step.tick + punish.lands_in, ..step });
                Punish {
                    steps: punish.steps.iter().cloned().chain(later).collect(),
                    attacks: [punish.attacks.clone(), more.attacks].concat(),
                    damage: punish.damage + more.damage,
                    lands_in: punish.lands_in + more.lands_in,
                    first: punish.first.clone(),
                }
            };
            let longer = next.punishes().into_iter().map(joined);
            let sure = longer.filter(|longer| self.is_sure(&longer.steps, longer.attacks.len()));
            let Some(hardest) = sure.max_by(|a, b| a.damage.total_cmp(&b.damage)) else { break };
            punish = hardest;
        }
        punish
    }

    /// The opening that is left once a punish has landed.
    pub fn after(&self, punish: &Punish) -> Option<Self> {
        let rehearsal = self.rehearse(&punish.steps, None, punish.attacks.len())?;
        Self::new(&rehearsal.fight, [self.by, self.on], &self.gauge, self.evasions.clone())
    }

    /// By how many ticks it could be late, and its first blow still be sure.
    pub fn slack(&self, punish: &Punish) -> Tick {
        let is_still_sure = |&delay: &Tick| self.is_sure(&self.steps_of(&punish.first, delay), 1);
        (1..self.victims_wait).take_while(is_still_sure).last().unwrap_or(0)
    }

    /// Whether its input would be taken, or kept for a link, before the fighter is ready.
    fn is_early(&self, choice: &Pick) -> bool {
        let fencer = &self.fight.fighter(self.by).fencer;
        let has_link = Intent::prompting(choice)
            .request()
            .is_some_and(|request| fencer.coming_link(&request, choice.footwork).is_some());
        has_link || fencer.is_uncommitted()
    }

    /// The ways that frame data doesn't rule out, shortest first.
    fn approaches<'a>(&'a self, choice: &'a Pick) -> impl Iterator<Item = Approach> + 'a {
        /// A lunge, a link or a slot that picks another attack can outdo the move's own figures.
        const REACH_SLACK_M: f32 = 0.5;
        const SOONEST_SHARES: [f32; 2] = [0.4, 0.8];
        let (tuning, fencer) = (&self.fight.rules().melee, &self.fight.fighter(self.by).fencer);
        let reach = self.gauge.reach(&choice.attack);
        let is_plain =
            fencer.riposte_left == 0 && tuning.swing.feint_shortest >= 1.0 && !self.is_early(choice);
        let soonest = reach.and_then(|reach| reach.at(0.0).startup).unwrap_or(0).real()
            * SOONEST_SHARES[usize::from(is_plain)];
        let gap_m = self.fight.distance(self.by, self.on)
            - self.gauge.girth_m(&self.fight, self.on)
            - reach.map_or(0.0, |reach| reach.lands.to_m);
        let fastest_m_s = (tuning.footwork.forward_m_s + tuning.footwork.run_up_m_s)
            * self.fight.situation(self.by).move_speed;
        let is_possible = move |&walk: &Tick| {
            let start = if walk == 0 && self.is_early(choice) { 0 } else { self.own_wait + walk };
            // One who is still lunging may yet come nearer.
            let is_near =
                self.fight.fighter(self.on).fencer.swing().is_some_and(|swing| !swing.is_spent(tuning));
            start.real() + soonest <= self.victims_wait.real()
                && (is_near || !is_plain || gap_m <= fastest_m_s * seconds(walk) + REACH_SLACK_M)
        };
        let feints = self
            .gauge
            .moves()
            .iter()
            .filter(move |other| tuning.swing.feint_shortest < 1.0 && other.attack != choice.attack);
        let openings = std::iter::once(None).chain(feints.cloned().map(Some));
        WALKS.into_iter().filter(is_possible).flat_map(move |walk| {
            openings.clone().map(move |opening| Approach { choice: choice.clone(), walk, opening })
        })
    }

    fn steps_of(&self, Approach { choice, walk, opening }: &Approach, delay: Tick) -> Vec<Timed> {
        let is_early = *walk == 0 && self.is_early(choice);
        let start = delay + if is_early { 0 } else { self.own_wait };
        let at = |tick| move |intent| Timed { tick, intent };
        let mut steps = vec![at(0)(Intent::Move(Footwork::Stop))];
        steps.extend((*walk > 0).then(|| at(start)(Intent::Move(Footwork::Forward))));
        steps.extend(opening.iter().flat_map(Intent::making).map(at(start + walk)));
        let strike = start + walk + Tick::from(opening.is_some());
        let is_low = self.fight.fighter(self.by).fencer.guard == Some(Guard::Low);
        steps.extend((is_low != choice.guard().is_some()).then(|| at(strike)(Intent::Guard(choice.guard()))));
        steps.extend(Intent::making_at_once(choice).map(at(strike)));
        steps
    }

    fn try_out(&self, first: Approach) -> Option<Punish> {
        let steps = self.steps_of(&first, 0);
        let Rehearsed { fight, attacks, damage } = self.rehearse(&steps, None, 1)?;
        Some(Punish { steps, attacks, damage, lands_in: fight.tick() - self.fight.tick(), first })
    }

    fn is_sure(&self, steps: &[Timed], blows: usize) -> bool {
        let mut tried = self.evasions.iter().map(Some).chain([None]);
        tried.all(|evasion| self.rehearse(steps, evasion, blows).is_some())
    }

    /// Plays the steps until so many new blows have reached the victim. None if it gets to act
    /// first. A miss counts, so that the dice are not looked at.
    fn rehearse(&self, steps: &[Timed], evasion: Option<&Intent>, blows: usize) -> Option<Rehearsed> {
        let (by, on, start) = (self.by, self.on, self.fight.tick());
        let mut sequence = Sequence { by, steps: steps.into(), start, period: None };
        let mut victim = |fight: &Fight, orders: &mut Vec<Order>| {
            let evasion = evasion.filter(|&evasion| fight.tick() == start || *evasion == Intent::Dodge);
            orders.extend(evasion.map(|intent| Order { by: on, intent: intent.clone() }));
        };
        let (mut fight, mut attacks, mut damage) = (self.fight.clone(), Vec::new(), 0.0);
        let last_input = start + steps.last().map_or(0, |step| step.tick);
        // A blow that was already under way is not a punish, and each counts once.
        let mut counted = self.fight.fighter(by).fencer.swing().map(|swing| start - swing.age);
        let has_landed = run(&mut fight, &mut [&mut victim, &mut sequence], |fight| {
            let own = &fight.fighter(by).fencer;
            let reached = fight.log().iter().filter_map(|logged| match logged.happening {
                Happening::Hit { by: from, to, .. } | Happening::Miss { by: from, to, .. }
                    if [from, to] == [by, on] =>
                {
                    logged.receipt()
                }
                _ => None,
            });
            let blow = reached.zip(own.swing()).find(|(_, swing)| counted != Some(fight.tick() - swing.age));
            let has_dodged = fight.log().iter().any(|logged| matches!(logged.happening, Happening::Dodge { by } | Happening::Move { by, .. } if by == on));
            let is_spent = fight.tick() > last_input && own.is_ready();
            // One who falls to the blow is left doing nothing, and that is no escape.
            let is_free = can_act(fight, on) && (blow.is_none() || fight.fighter(on).is_here());
            if is_free || has_dodged || is_spent || fight.tick() > last_input + HORIZON {
                return Some(false);
            }
            if let Some((receipt, swing)) = blow {
                counted = Some(fight.tick() - swing.age);
                attacks.push(swing.attack.clone());
                damage += receipt.blow.base();
            }
            (attacks.len() >= blows).then_some(true)
        });
        has_landed?.then_some(Rehearsed { fight, attacks, damage })
    }
}
