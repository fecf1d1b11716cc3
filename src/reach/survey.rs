//! Makes one attack from every distance.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::result::{Band, Probe, Reach, STEP_M, STRONG, Trace};
use crate::basics::units::{Real, Tick, floor};
use crate::fight::{Fight, Happening, Intent, Sequence};
use crate::melee::{Guard, Pick, Refusal, Swing, SwingPhase};
use crate::physics::Hand;
use crate::resolution::BlowSource;
use crate::trial::{ATTACKER, DEFENDER, Hall, Places, STRIKE, run, run_to};

const FURTHEST_M: f32 = 16.0;
/// The survey ends this far beyond the last distance that landed.
const GAP_M: f32 = 0.4;

/// A hall, and the fights in it that have been played up to the strike. Every attack begins from these.
#[derive(Debug)]
pub(super) struct Survey {
    hall: Hall,
    ready: Mutex<BTreeMap<i32, Fight>>,
}

fn swing_of(fight: &Fight) -> Option<&Swing> {
    fight.fighter(ATTACKER).fencer.swing()
}

/// Makes the move, and asks `outcome` after each tick for as long as its swing lasts.
fn make<T>(
    mut fight: Fight,
    choice: &Pick,
    mut outcome: impl FnMut(&Fight, &Swing) -> Option<T>,
) -> Option<T> {
    let mut inputs = Sequence::at(ATTACKER, STRIKE, Intent::making_at_once(choice));
    run(&mut fight, &mut [&mut inputs], |fight| match swing_of(fight) {
        Some(swing) => outcome(fight, swing).map(Some),
        None => Some(None),
    })?
}

impl Survey {
    pub fn new(hall: Hall) -> Self {
        Self { hall, ready: Mutex::default() }
    }

    /// The two at the strike, in these guards.
    fn settled(&self, places: Places, guards: [Option<Guard>; 2]) -> Fight {
        let [mut own, mut others] =
            [ATTACKER, DEFENDER].map(|id| Sequence::at(id, 0, [Intent::Guard(guards[id.0])]));
        let mut fight = self.hall.fight(places, 0);
        run_to(&mut fight, &mut [&mut own, &mut others], STRIKE);
        fight
    }

    fn ready_for(&self, choice: &Pick, step: i32) -> Fight {
        let settle = || self.settled(Places::apart(step.real() * STEP_M), [choice.guard(), None]);
        if choice.guard().is_some() {
            return settle();
        }
        self.ready.lock().unwrap_or_else(PoisonError::into_inner).entry(step).or_insert_with(settle).clone()
    }

    fn alone(&self, choice: &Pick) -> Fight {
        self.ready_for(choice, floor(FURTHEST_M / STEP_M))
    }

    /// Why a fresh fighter can't begin it, if it can't.
    pub fn refusal(&self, choice: &Pick) -> Option<Refusal> {
        let mut inputs = Sequence::at(ATTACKER, STRIKE, [Intent::Attack(choice.attack.name.clone())]);
        run(&mut self.alone(choice), &mut [&mut inputs], |fight| {
            let ignored = fight.log().iter().find_map(|logged| match logged.happening {
                Happening::Ignored { reason, .. } => Some(reason),
                _ => None,
            });
            (ignored.is_some() || swing_of(fight).is_some()).then_some(ignored)
        })?
    }

    /// When, after the strike, the arm first falls well behind its path in a stroke that meets nothing.
    pub fn lag(&self, choice: &Pick) -> Option<Tick> {
        const HAND_M: f32 = 0.3;
        const AXIS_RAD: f32 = 0.9;
        make(self.alone(choice), &Pick::named(choice.attack.clone()), |fight, swing| {
            let (held, body) = (fight.held(ATTACKER, swing.hand())?, fight.body(ATTACKER));
            let (actual, wanted) = (held.pose().to_local(body), held.arm.target());
            let is_behind = actual.hand.distance(wanted.hand) > HAND_M * body.size
                || actual.axis.distance(wanted.axis) > AXIS_RAD;
            (is_behind && swing.phase == SwingPhase::Active).then_some(swing.age)
        })
    }

    /// Whether the defender's guard keeps the attack from its body.
    pub fn is_stopped(&self, choice: &Pick, distance_m: f32, guard: Guard) -> bool {
        let fight = self.settled(Places::apart(distance_m), [choice.guard(), Some(guard)]);
        make(fight, choice, |fight, _| fight.log().iter().find_map(|logged| logged.receipt().map(drop)))
            .is_none()
    }

    fn probe(&self, choice: &Pick, step: i32) -> Probe {
        let mut sample = Probe { distance_m: step.real() * STEP_M, damage: 0.0, quality: 0.0, startup: None };
        let mut inputs = Sequence::at(ATTACKER, STRIKE, Intent::making_at_once(choice));
        // A blow that seizes ends its swing as it lands, so the log is read before the swing is.
        run(&mut self.ready_for(choice, step), &mut [&mut inputs], |fight| {
            let receipts = fight.log().iter().filter_map(|logged| logged.receipt());
            for receipt in receipts.filter(|receipt| receipt.blow.source == BlowSource::Melee) {
                sample.damage += receipt.blow.base();
                sample.startup.get_or_insert(fight.tick() - 1 - STRIKE);
            }
            let swing = swing_of(fight);
            sample.quality =
                swing.and_then(|swing| swing.landing).map_or(sample.quality, |landing| landing.quality);
            swing.is_none_or(|swing| swing.is_spent(&fight.rules().melee)).then_some(())
        });
        sample
    }

    /// None if it lands from no distance within the band.
    pub fn measure(&self, choice: &Pick, within: Band) -> Option<Reach> {
        let alone = self.alone(choice);
        let nearest_m = within.from_m.max(alone.touching_m(ATTACKER, DEFENDER) + STEP_M / 2.0);
        let (first, last) = (floor(nearest_m / STEP_M) + 1, floor(within.to_m.min(FURTHEST_M) / STEP_M));
        // Every other step first, and then those between two that differ.
        let (mut samples, mut landed_at_m) = (BTreeMap::new(), FURTHEST_M);
        for step in (first..last).step_by(2).chain((first <= last).then_some(last)) {
            let sample = self.probe(choice, step);
            samples.insert(step, sample);
            match sample.startup {
                Some(_) => landed_at_m = sample.distance_m,
                None if sample.distance_m > landed_at_m + GAP_M => break,
                None => {}
            }
        }
        while let Some(step) = unsampled_edge(&samples) {
            samples.insert(step, self.probe(choice, step));
        }
        let mut reach = Reach::of(&samples.into_values().collect::<Vec<_>>())?;
        let named = Pick::named(choice.attack.clone());
        reach.crossing =
            make(alone, &named, |_, swing| Some(swing.ticks_to_arrival())).flatten().map(|left| left + 1);
        reach.outline = self.outline(choice, floor(reach.best.distance_m / STEP_M + 0.5));
        Some(reach)
    }

    fn outline(&self, choice: &Pick, step: i32) -> Vec<Trace> {
        let fight = self.ready_for(choice, step);
        let (start, mut traces) = (*fight.body(ATTACKER), Vec::new());
        make::<()>(fight, choice, |fight, swing| {
            let weapon =
                fight.fighter(ATTACKER).fencer.armament.as_ref().filter(|_| swing.hand() == Hand::Weapon);
            let butt_m = weapon.map_or(0.0, |armament| armament.weapon.butt_m);
            let is_traced = swing.is_live(&fight.rules().melee) && swing.elapsed.is_multiple_of(2);
            traces.extend(fight.held(ATTACKER, swing.hand()).filter(|_| is_traced).map(|held| Trace {
                butt: start.point_to_local(held.pose().hand - held.pose().axis * butt_m),
                point: start.point_to_local(held.tip().into()),
                has_landed: swing.landing.is_some(),
            }));
            None
        });
        traces
    }
}

/// A step that has been passed over, between two that differ in whether they land or are strong.
fn unsampled_edge(samples: &BTreeMap<i32, Probe>) -> Option<i32> {
    let most_damage = samples.values().map(|sample| sample.damage).fold(0.0, f32::max);
    let grade = |sample: &Probe| (sample.startup.is_some(), sample.damage >= STRONG * most_damage);
    let mut neighbours = samples.iter().zip(samples.iter().skip(1));
    let edge =
        neighbours.find(|((near, inner), (far, outer))| **far - **near > 1 && grade(inner) != grade(outer));
    edge.map(|((near, _), _)| near + 1)
}
