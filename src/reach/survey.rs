//! Makes one attack from every distance, and sums up what landed.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::basics::math::lerp;
use crate::basics::units::{Real, Tick, floor};
use crate::basics::{FighterId, Name};
use crate::fight::{Fight, Intent, Order};
use crate::melee::{Guard, SwingPhase};
use crate::physics::Hand;

const ATTACKER: FighterId = FighterId(0);
const TARGET: FighterId = FighterId(1);
/// Distances are whole numbers of these.
const STEP_M: f32 = 0.05;
const FURTHEST_M: f32 = 16.0;
/// The survey ends this far beyond the last distance that landed.
const GAP_M: f32 = 0.4;
/// Time for the arms to come to rest under the weapon's weight.
const SETTLE: Tick = 20;
/// The share of its best damage that an attack keeps in its strong band.
pub const STRONG: f32 = 0.8;
/// Damage this near the highest is as good as it.
const PEAK: f32 = 0.96;

/// Distances between centres at the strike, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub from_m: f32,
    pub to_m: f32,
}

impl Band {
    pub fn contains(self, distance_m: f32) -> bool {
        (self.from_m..=self.to_m).contains(&distance_m)
    }

    /// The distance a share of the way from its near end.
    pub fn at(self, share: f32) -> f32 {
        lerp(self.from_m, self.to_m, share)
    }

    pub fn shifted(self, by_m: f32) -> Self {
        Self { from_m: self.from_m + by_m, to_m: self.to_m + by_m }
    }

    fn spanning(samples: &[Probe]) -> Option<Self> {
        Some(Self { from_m: samples.first()?.distance_m, to_m: samples.last()?.distance_m })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub distance_m: f32,
    /// Before dice and armor; 0 for a whiff.
    pub damage: f32,
    /// What its speed and its place on the blade multiplied that by.
    pub quality: f32,
    /// Ticks from the strike to the contact, if there was one.
    pub startup: Option<Tick>,
}

/// Where the weapon was on one tick of a stroke, from where its maker stood at the strike.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    pub butt: Vec3,
    pub point: Vec3,
    pub has_landed: bool,
}

#[derive(Clone, Debug)]
pub struct Reach {
    pub lands: Band,
    pub strong: Band,
    pub best: Probe,
    pub most_damage: f32,
    /// The stroke at its best distance, made to the right.
    pub outline: Vec<Trace>,
    /// Ticks from the strike until the path crosses the front.
    crossing: Option<Tick>,
    /// From the nearest that lands to the furthest.
    samples: Vec<Probe>,
}

impl Reach {
    /// The sample nearest to a distance.
    pub fn at(&self, distance_m: f32) -> Probe {
        let error_m = |sample: &&Probe| (sample.distance_m - distance_m).abs();
        *self.samples.iter().min_by(|a, b| error_m(a).total_cmp(&error_m(b))).unwrap_or(&self.best)
    }

    /// How many ticks after its path crosses the front it lands from a distance; negative if before.
    pub fn lateness(&self, distance_m: f32) -> Option<i32> {
        self.at(distance_m).startup?.checked_signed_diff(self.crossing?)
    }

    /// A landing's share of the best that the attack can do.
    pub fn share_of(&self, quality: f32) -> f32 {
        quality / self.samples.iter().map(|sample| sample.quality).fold(f32::MIN_POSITIVE, f32::max)
    }

    /// The least share of its best damage that it lands for.
    pub fn weakest_share(&self) -> f32 {
        let landed = self.samples.iter().filter(|sample| sample.startup.is_some());
        landed.map(|sample| self.share_at(sample.distance_m)).fold(1.0, f32::min)
    }

    /// The share of its best damage that it does from a distance.
    pub fn share_at(&self, distance_m: f32) -> f32 {
        let is_inside = Band { from_m: self.lands.from_m - STEP_M, ..self.lands }.contains(distance_m);
        if is_inside { self.at(distance_m).damage / self.most_damage.max(f32::MIN_POSITIVE) } else { 0.0 }
    }
}

/// A held attack is let go at once.
fn orders_for(attack: &Name, fight: &Fight) -> Vec<Order> {
    let is_held = fight.rules().melee.attacks.get(attack).is_some_and(|attack| attack.hold_s > 0.0);
    vec![Order { by: ATTACKER, intent: Intent::Attack(attack.clone()) }; 1 + usize::from(is_held)]
}

/// When, after the strike, the arm first falls well behind its path in a stroke that meets nothing.
pub(super) fn lag(mut fight: Fight, attack: &Name) -> Option<Tick> {
    const HAND_M: f32 = 0.3;
    const AXIS_RAD: f32 = 0.9;
    fight.step(&orders_for(attack, &fight));
    loop {
        let swing = fight
            .fighter(ATTACKER)
            .fencer
            .swing()
            .filter(|swing| swing.phase != SwingPhase::FollowThrough)?;
        let (held, body) = (fight.held(ATTACKER, swing.hand())?, fight.body(ATTACKER));
        let (actual, wanted) = (held.pose().to_local(body), held.arm.target());
        let is_behind = actual.hand.distance(wanted.hand) > HAND_M * body.size
            || actual.axis.distance(wanted.axis) > AXIS_RAD;
        if is_behind && swing.phase == SwingPhase::Active {
            return Some(swing.age);
        }
        fight.step(&[]);
    }
}

/// Whether the second fighter's guard keeps the attack from its body.
pub(super) fn is_stopped(ground: &Fight, attack: &Name, distance_m: f32, guard: Guard) -> bool {
    let mut fight = ground.clone();
    fight.place_second(distance_m);
    fight.step(&[Order { by: TARGET, intent: Intent::Guard(Some(guard)) }]);
    (0..SETTLE).for_each(|_| _ = fight.step(&[]));
    let mut orders = orders_for(attack, &fight);
    while !orders.is_empty() || fight.fighter(ATTACKER).fencer.swing().is_some() {
        if fight.step(&std::mem::take(&mut orders)).iter().any(|logged| logged.receipt().is_some()) {
            return false;
        }
    }
    true
}

fn try_from_distance(ground: &Fight, attack: &Name, step: i32) -> Probe {
    let mut sample = Probe { distance_m: step.real() * STEP_M, damage: 0.0, quality: 0.0, startup: None };
    let mut fight = ground.clone();
    fight.place_second(sample.distance_m);
    let mut orders = orders_for(attack, ground);
    loop {
        for logged in fight.step(&orders) {
            let Some(receipt) = logged.receipt() else { continue };
            sample.damage += receipt.blow.base();
            sample.startup.get_or_insert(logged.tick - ground.tick());
        }
        orders.clear();
        let swing = fight.fighter(ATTACKER).fencer.swing();
        sample.quality =
            swing.and_then(|swing| swing.landing).map_or(sample.quality, |landing| landing.quality);
        if swing.is_none_or(|swing| swing.is_spent(&fight.rules().melee)) {
            return sample;
        }
    }
}

pub(super) fn measure(ground: &Fight, attack: &Name, within: Band) -> Option<Reach> {
    let mut ground = ground.clone();
    (0..SETTLE).for_each(|_| _ = ground.step(&[]));
    let nearest_m = within.from_m.max(ground.touching_m(ATTACKER, TARGET) + STEP_M / 2.0);
    let (first, last) = (floor(nearest_m / STEP_M) + 1, floor(within.to_m.min(FURTHEST_M) / STEP_M));

    // Every other step first, and then those between two that differ.
    let (mut samples, mut landed_at_m) = (BTreeMap::new(), FURTHEST_M);
    for step in (first..last).step_by(2).chain((first <= last).then_some(last)) {
        let sample = try_from_distance(&ground, attack, step);
        samples.insert(step, sample);
        match sample.startup {
            Some(_) => landed_at_m = sample.distance_m,
            None if sample.distance_m > landed_at_m + GAP_M => break,
            None => {}
        }
    }
    let most =
        |samples: &BTreeMap<i32, Probe>| samples.values().map(|sample| sample.damage).fold(0.0, f32::max);
    let grade =
        |sample: &Probe, most_damage: f32| (sample.startup.is_some(), sample.damage >= STRONG * most_damage);
    loop {
        let most_damage = most(&samples);
        let mut neighbours = samples.iter().zip(samples.iter().skip(1));
        let edge = neighbours.find(|((near, inner), (far, outer))| {
            **far - **near > 1 && grade(inner, most_damage) != grade(outer, most_damage)
        });
        let Some(((&near, _), _)) = edge else { break };
        samples.insert(near + 1, try_from_distance(&ground, attack, near + 1));
    }
    let reach = summarize(most(&samples), &samples.into_values().collect::<Vec<_>>())?;
    let crossing = crossing(ground.clone(), attack);
    Some(Reach { crossing, outline: outline(ground, attack, reach.best.distance_m), ..reach })
}

fn crossing(mut fight: Fight, attack: &Name) -> Option<Tick> {
    fight.step(&orders_for(attack, &fight));
    Some(1 + fight.fighter(ATTACKER).fencer.swing()?.ticks_to_arrival()?)
}

fn outline(mut fight: Fight, attack: &Name, distance_m: f32) -> Vec<Trace> {
    fight.place_second(distance_m);
    let (start, mut traces) = (*fight.body(ATTACKER), Vec::new());
    fight.step(&orders_for(attack, &fight));
    while let Some(swing) = fight.fighter(ATTACKER).fencer.swing() {
        let weapon =
            fight.fighter(ATTACKER).fencer.armament.as_ref().filter(|_| swing.hand() == Hand::Weapon);
        let butt_m = weapon.map_or(0.0, |armament| armament.weapon.butt_m);
        let is_traced = swing.is_live(&fight.rules().melee) && swing.elapsed.is_multiple_of(2);
        traces.extend(fight.held(ATTACKER, swing.hand()).filter(|_| is_traced).map(|held| Trace {
            butt: start.point_to_local(held.pose().hand - held.pose().axis * butt_m),
            point: start.point_to_local(held.tip().into()),
            has_landed: swing.landing.is_some(),
        }));
        fight.step(&[]);
    }
    traces
}

fn summarize(most_damage: f32, samples: &[Probe]) -> Option<Reach> {
    let has_landed = |sample: &Probe| sample.startup.is_some();
    let samples = &samples[samples.iter().position(has_landed)?..=samples.iter().rposition(has_landed)?];
    let width_m = |run: &[Probe]| Band::spanning(run).map_or(-1.0, |band| band.to_m - band.from_m);
    let runs = samples.split(|sample| !has_landed(sample) || sample.damage < STRONG * most_damage);
    let run = runs.max_by(|a, b| width_m(a).total_cmp(&width_m(b)))?;
    let strong = Band::spanning(run)?;
    let peak = PEAK * run.iter().map(|sample| sample.damage).fold(0.0, f32::max);
    let off_centre_m = |sample: &&Probe| (sample.distance_m - strong.at(0.5)).abs();
    let peaks = run.iter().filter(|sample| sample.damage >= peak);
    let best = *peaks.min_by(|a, b| off_centre_m(a).total_cmp(&off_centre_m(b)))?;
    Some(Reach {
        lands: Band::spanning(samples)?,
        strong,
        best,
        most_damage,
        outline: Vec::new(),
        crossing: None,
        samples: samples.to_vec(),
    })
}
