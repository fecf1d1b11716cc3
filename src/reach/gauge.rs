//! One fighter's reaches, each measured when it is first asked for.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use strum::IntoEnumIterator;

use super::survey::{self, Band, Reach};
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::fight::{Fight, Fighter, Kit, Rules};
use crate::melee::{Attack, Footwork, Guard, Move, Moveset, Slot, Trigger};
use crate::resolution::Stat;

/// The stats that change how an attack moves.
const HANDLING: [Stat; 4] = [Stat::Strength, Stat::Speed, Stat::Size, Stat::AttackSpeed];

#[derive(Debug)]
pub struct Gauge {
    rules: Arc<Rules>,
    /// With what the fighter holds now.
    kit: Kit,
    moveset: Arc<Moveset>,
    /// Within this distance a forward step picks the near attack.
    near_m: f32,
    moves: Vec<Move>,
    /// In the catalog's order.
    reaches: Vec<(Name, OnceLock<Option<Reach>>)>,
    /// Brains ask for these on every glance.
    longest_m: OnceLock<f32>,
    longest_cut_m: OnceLock<f32>,
    /// The opponents that it has been tried against, and whether its guard held any of their cuts.
    tried: Mutex<Vec<(Weak<Self>, bool)>>,
}

fn is_same<T: PartialEq>(first: &Arc<T>, second: &Arc<T>) -> bool {
    Arc::ptr_eq(first, second) || first == second
}

impl Gauge {
    pub(super) fn new(fight: &Fight, id: FighterId) -> Self {
        let (fighter, rules) = (fight.fighter(id), Arc::clone(&fight.setup().rules));
        let (fencer, tuning) = (&fighter.fencer, &rules.melee);
        let bash = fencer.shield.as_ref().and_then(|_| tuning.attack(&tuning.shield.bash, None));
        let bash = bash.map(|attack| Move { attack, trigger: Trigger::Bash, footwork: Footwork::Stop });
        let strikes = fencer.moveset.moves(tuning).filter(|_| fencer.armament.is_some());
        Self {
            kit: Kit {
                armament: fencer.armament.clone(),
                shield: fencer.shield.as_ref().map(|worn| Arc::clone(&worn.shield)),
                ..Kit::clone(&fighter.kit)
            },
            moveset: Arc::clone(&fencer.moveset),
            near_m: fencer.close_range_m(tuning),
            moves: strikes.chain(bash).collect(),
            reaches: tuning.attacks.keys().map(|name| (name.clone(), OnceLock::new())).collect(),
            longest_m: OnceLock::new(),
            longest_cut_m: OnceLock::new(),
            tried: Mutex::default(),
            rules,
        }
    }

    /// Whether it still describes this fighter.
    pub fn fits(&self, fighter: &Fighter) -> bool {
        let fencer = &fighter.fencer;
        let has_weapon = match (&self.kit.armament, &fencer.armament) {
            (Some(own), Some(held)) => is_same(&own.weapon, &held.weapon),
            (own, held) => own.is_none() && held.is_none(),
        };
        has_weapon
            && is_same(&self.moveset, &fencer.moveset)
            && self.kit.shield.is_some() == fencer.shield.is_some()
            && HANDLING
                .iter()
                .all(|&stat| self.kit.stats[stat].to_bits() == fighter.kit.stats[stat].to_bits())
    }

    /// Every attack that its keys can make, to each side.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The attack's place in the catalog.
    pub fn index_of(&self, attack: &Name) -> Option<usize> {
        let cloned = self.reaches.iter().position(|(name, _)| name.is_clone_of(attack));
        cloned.or_else(|| self.reaches.binary_search_by(|(name, _)| name.cmp(attack)).ok())
    }

    /// None if it lands at no distance.
    pub fn reach(&self, attack: &Attack) -> Option<&Reach> {
        self.reach_at(self.index_of(&attack.name)?)
    }

    /// The same, by its place in the catalog.
    pub fn reach_at(&self, index: usize) -> Option<&Reach> {
        let (name, reach) = self.reaches.get(index)?;
        reach
            .get_or_init(|| survey::measure(&self.proving_ground()?, name, self.picked_within(name)))
            .as_ref()
    }

    /// When, after the strike, the arm falls behind the attack's path, if it does.
    pub(super) fn lag(&self, attack: &Attack) -> Option<Tick> {
        survey::lag(self.proving_ground()?, &attack.name)
    }

    /// Whether any guard of the defender's stops the attack from its best distance.
    pub fn can_be_guarded(&self, attack: &Attack, defender: &Self) -> bool {
        let ground = Fight::proving_ground(&self.rules, [self.kit.clone(), defender.kit.clone()]);
        let (Some(ground), Some(reach)) = (ground, self.reach(attack)) else { return true };
        let mut guards = attack.line().into_iter().chain(Guard::iter());
        guards.any(|guard| survey::is_stopped(&ground, &attack.name, reach.best.distance_m, guard))
    }

    /// Whether what it holds is any use as a guard against this opponent's cuts.
    pub fn can_guard_against(&self, attacker: &Arc<Self>) -> bool {
        let mut tried = self.tried.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, holds)) = tried.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(attacker)) {
            return holds;
        }
        let mut cuts = attacker.moves.iter().map(|choice| &choice.attack).filter(|attack| attack.is_cut());
        let holds = cuts.any(|cut| attacker.can_be_guarded(cut, self));
        tried.push((Arc::downgrade(attacker), holds));
        holds
    }

    /// The furthest that any of its moves lands from.
    pub fn longest_m(&self) -> f32 {
        *self.longest_m.get_or_init(|| self.reaches_of(|_| true))
    }

    /// The same for its cuts, which come without a lunge's warning.
    pub fn longest_cut_m(&self) -> f32 {
        *self.longest_cut_m.get_or_init(|| self.reaches_of(Attack::is_cut))
    }

    fn reaches_of(&self, is_counted: impl Fn(&Attack) -> bool) -> f32 {
        let attacks = self.moves.iter().map(|choice| &choice.attack).filter(|attack| is_counted(attack));
        attacks.filter_map(|attack| self.reach(attack)).map(|reach| reach.lands.to_m).fold(0.0, f32::max)
    }

    /// It faces an unarmed double of itself, of ordinary size.
    fn proving_ground(&self) -> Option<Fight> {
        let mut target = Kit { armament: None, shield: None, ..self.kit.clone() };
        (target.stats[Stat::Size], target.stats[Stat::Health]) = (1.0, 1e6);
        Fight::proving_ground(&self.rules, [self.kit.clone(), target])
    }

    /// The distances at which footwork picks the attack, by any step.
    fn picked_within(&self, name: &Name) -> Band {
        let bands =
            self.moves.iter().filter(|choice| choice.attack.name == *name).map(|choice| self.band_of(choice));
        let wider = |a: Band, b: Band| Band { from_m: a.from_m.min(b.from_m), to_m: a.to_m.max(b.to_m) };
        bands.reduce(wider).unwrap_or(Band { from_m: 0.0, to_m: f32::INFINITY })
    }

    /// The distances at which a move's own step picks it.
    pub fn band_of(&self, choice: &Move) -> Band {
        /// Keeps clear of the very distance at which the pick changes.
        const MARGIN_M: f32 = 0.01;
        Band {
            from_m: if choice.slot() == Some(Slot::ForwardFar) { self.near_m + MARGIN_M } else { 0.0 },
            to_m: if choice.slot() == Some(Slot::ForwardNear) {
                self.near_m - MARGIN_M
            } else {
                f32::INFINITY
            },
        }
    }
}

/// The gauges made so far under one tuning. Sharing them changes no result.
#[derive(Debug, Default)]
pub struct Gauges(Mutex<Vec<Arc<Gauge>>>);

impl Gauges {
    pub fn of(&self, fight: &Fight, id: FighterId) -> Arc<Gauge> {
        let mut gauges = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        gauges.iter().find(|gauge| gauge.fits(fight.fighter(id))).cloned().unwrap_or_else(|| {
            let gauge = Arc::new(Gauge::new(fight, id));
            gauges.push(Arc::clone(&gauge));
            gauge
        })
    }
}
