//! One fighter's reaches, each measured when it is first asked for.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use strum::IntoEnumIterator;

use super::maker::ByRule;
use super::result::{Band, Reach};
use super::survey::Survey;
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::fight::{Fight, Fighter, Kit, Rules};
use crate::melee::{Attack, Beaten, Footwork, Guard, Moveset, Pick, Prompt, Refusal, Side, Slot};
use crate::physics::Hand;
use crate::resolution::Stat;
use crate::trial::{ATTACKER, Hall, Places};

/// The stats that change how an attack moves.
const HANDLING: [Stat; 4] = [Stat::Strength, Stat::Speed, Stat::Size, Stat::AttackSpeed];

#[derive(Debug)]
pub struct Gauge {
    rules: Arc<Rules>,
    /// With what the fighter holds now.
    kit: Kit,
    moveset: Arc<Moveset>,
    /// Whom its attacks are measured on.
    target: Kit,
    survey: OnceLock<Option<Survey>>,
    /// Within this distance a forward step picks the near attack.
    near_m: f32,
    moves: Vec<Pick>,
    /// The attacks that no input makes.
    only_by_rule: Vec<ByRule>,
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

/// With what the fighter holds now.
fn kit_of(fighter: &Fighter) -> Kit {
    Kit {
        armament: fighter.fencer.armament.clone(),
        shield: fighter.fencer.shield.as_ref().map(|worn| Arc::clone(&worn.shield)),
        ..Kit::clone(&fighter.kit)
    }
}

fn is_by_distance(choice: &Pick) -> bool {
    matches!(choice.slot(), Some(Slot::ForwardNear | Slot::ForwardFar))
}

impl Gauge {
    /// It faces an unarmed double of itself, of ordinary size.
    fn new(fight: &Fight, id: FighterId) -> Self {
        let (fighter, rules) = (fight.fighter(id), Arc::clone(&fight.setup().rules));
        let (kit, fencer, tuning) = (kit_of(fighter), &fighter.fencer, &rules.melee);
        let bash = tuning.attack(&tuning.shield.bash, None).filter(|_| kit.shield.is_some());
        let bash = bash.map(|attack| Pick { attack, prompt: Prompt::Bash, footwork: Footwork::Stop });
        let strikes = fencer.moveset.moves(tuning).filter(|choice| kit.holds(choice.attack.hand()));
        let mut target = Kit { armament: None, shield: None, ..kit.clone() };
        target.stats[Stat::Size] = 1.0;
        Self {
            moveset: Arc::clone(&fencer.moveset),
            near_m: fencer.close_range_m(tuning),
            moves: strikes.chain(bash).collect(),
            only_by_rule: Vec::new(),
            reaches: tuning.attacks.keys().map(|name| (name.clone(), OnceLock::new())).collect(),
            longest_m: OnceLock::new(),
            longest_cut_m: OnceLock::new(),
            tried: Mutex::default(),
            survey: OnceLock::new(),
            kit,
            target,
            rules,
        }
    }

    pub(super) fn of_kit(kit: Kit, rules: &Arc<Rules>) -> Option<Self> {
        let hall = Hall::for_kits(rules, [kit.clone(), kit])?;
        Some(Self::new(&hall.fight(Places::OUT_OF_REACH, 0), ATTACKER))
    }

    /// It faces the other as that one is, and its moves include those that its rules make.
    pub fn facing(fight: &Fight, [id, other]: [FighterId; 2], by_rule: &[ByRule]) -> Self {
        let mut gauge = Self { target: kit_of(fight.fighter(other)), ..Self::new(fight, id) };
        let has_no_input =
            |made: &&ByRule| gauge.moves.iter().all(|choice| choice.attack.name != made.attack);
        gauge.only_by_rule = by_rule.iter().filter(has_no_input).cloned().collect();
        for attack in
            by_rule.iter().map(|made| &made.attack).filter_map(|name| fight.rules().melee.attack(name, None))
        {
            let is_it = |choice: &Pick| choice.attack.name == attack.name && !is_by_distance(choice);
            if gauge.kit.holds(attack.hand()) && !gauge.moves.iter().any(is_it) {
                gauge.moves.push(Pick::named(attack));
            }
        }
        gauge
    }

    /// Whether it is too far for any rule to make an attack that only rules make.
    pub fn is_beyond_its_rules(&self, choice: &Pick, distance_m: f32) -> bool {
        let rules = || self.only_by_rule.iter().filter(|made| made.attack == choice.attack.name);
        rules().next().is_some() && rules().all(|made| f64::from(distance_m) > made.within_m)
    }

    /// How much further its blows reach a fighter than they reached its target.
    pub fn girth_m(&self, fight: &Fight, other: FighterId) -> f32 {
        self.rules.physics.body.hit_radius_m * (fight.body(other).size - self.target.stats[Stat::Size])
    }

    /// The way that an attack is measured: by an input that makes it from the most distances, and
    /// to the right if it has sides.
    pub fn usual_move(&self, attack: &Attack) -> Pick {
        let is_it =
            |choice: &&Pick| choice.attack.name == attack.name && choice.attack.side != Some(Side::Left);
        let ways = || self.moves.iter().filter(is_it);
        let only = || ways().next().filter(|first| ways().all(|other| other.slot() == first.slot()));
        let usual = ways().find(|choice| !is_by_distance(choice)).or_else(only);
        usual.cloned().unwrap_or_else(|| Pick::named(Attack { side: None, ..attack.clone() }))
    }

    fn survey(&self) -> Option<&Survey> {
        let hall = || Hall::for_kits(&self.rules, [self.kit.clone(), self.target.clone()]);
        self.survey.get_or_init(|| hall().map(Survey::new)).as_ref()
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
    pub fn moves(&self) -> &[Pick] {
        &self.moves
    }

    /// Whether an input makes this attack from this far, and it lands.
    pub fn lands_from(&self, choice: &Pick, distance_m: f32) -> bool {
        self.reach(&choice.attack).is_some_and(|reach| reach.lands.contains(distance_m))
            && self.band_of(choice).contains(distance_m)
    }

    /// The far end of the strong band of its middling attack. 0 if it has none.
    pub fn usual_m(&self) -> f32 {
        let ends = self.moves().iter().filter_map(|choice| Some(self.reach(&choice.attack)?.strong.to_m));
        let (sum, count) = ends.fold((0.0, 0.0), |(sum, count): (f32, f32), end| (sum + end, count + 1.0));
        sum / count.max(1.0)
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
        let measure = || {
            let choice = self.usual_move(&self.rules.melee.attack(name, None)?);
            self.survey()?.measure(&choice, self.band_of(&choice))
        };
        reach.get_or_init(measure).as_ref()
    }

    /// Why it can't begin the attack when it is fresh, if it can't.
    pub fn refusal(&self, attack: &Attack) -> Option<Refusal> {
        self.survey()?.refusal(&self.usual_move(attack))
    }

    /// When, after the strike, the arm falls behind the attack's path, if it does.
    pub(super) fn lag(&self, attack: &Attack) -> Option<Tick> {
        self.survey()?.lag(&self.usual_move(attack))
    }

    /// Whether any guard of the defender's stops the attack from its best distance.
    pub fn can_be_guarded(&self, attack: &Attack, defender: &Self) -> bool {
        let hall = Hall::for_kits(&self.rules, [self.kit.clone(), defender.kit.clone()]);
        let (Some(survey), Some(reach)) = (hall.map(Survey::new), self.reach(attack)) else { return true };
        if !self.rules.melee.blades_meet || attack.beats(Beaten::Guard) {
            return false;
        }
        let (choice, mut guards) = (self.usual_move(attack), attack.line().into_iter().chain(Guard::iter()));
        guards.any(|guard| survey.is_stopped(&choice, reach.best.distance_m, guard))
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
        *self
            .longest_cut_m
            .get_or_init(|| self.reaches_of(|attack| attack.is_cut() || attack.hand() == Hand::Body))
    }

    fn reaches_of(&self, is_counted: impl Fn(&Attack) -> bool) -> f32 {
        let attacks = self.moves.iter().map(|choice| &choice.attack).filter(|attack| is_counted(attack));
        attacks.filter_map(|attack| self.reach(attack)).map(|reach| reach.lands.to_m).fold(0.0, f32::max)
    }

    /// The distances at which a move's own step picks it.
    pub fn band_of(&self, choice: &Pick) -> Band {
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
