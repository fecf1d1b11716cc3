//! A whole fighter: the parts that the other modules own, and what only the fight tracks.

use std::sync::Arc;

use super::setup::Entrant;
use super::triggers::Armed;
use super::{Intent, Kit, Meter, Rules, Timed};
use crate::ability::Caster;
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::melee::{Armament, Fencer, Footwork, Guard, Refusal, Turn, WornShield};
use crate::pvp::Standing;
use crate::resolution::{Combatant, Sway};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Its wave has not come.
    Waiting,
    Here,
    Banished,
    Dead {
        since: Tick,
    },
    Absorbed {
        since: Tick,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Swayed {
    pub sway: Sway,
    pub by: FighterId,
    pub left: Tick,
}

/// A transformation, and what to hand back when it ends.
#[derive(Clone, Debug)]
pub struct Form {
    pub name: Name,
    pub left: Tick,
    pub(super) armament: Option<Armament>,
    pub(super) shield: Option<WornShield>,
}

/// An action that could not happen yet, and is retried for a few ticks.
#[derive(Clone, Debug)]
pub struct Buffered {
    pub intent: Intent,
    /// The step that went with it, which may be over by the time it is taken.
    pub footwork: Footwork,
    pub given_at: Tick,
    pub until: Tick,
    pub refusal: Refusal,

    /// Whether its key has been let go since.
    pub is_released: bool,
}

/// The harm that would get the credit, if it died now.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Harm {
    pub by: Option<FighterId>,
    pub tick: Tick,
    pub health: f32,
}

#[derive(Clone, Debug)]
pub struct Fighter {
    pub kit: Arc<Kit>,
    pub combatant: Combatant,
    pub fencer: Fencer,
    pub caster: Caster,
    pub meters: Vec<Meter>,
    pub triggers: Vec<Armed>,
    pub standing: Standing,
    pub presence: Presence,
    pub target: Option<FighterId>,
    /// Whether it takes a new target when it has none.
    pub wants_lock: bool,
    pub swayed: Option<Swayed>,
    pub form: Option<Form>,
    pub phases_entered: usize,
    /// An index into the arena's zones.
    pub zone: Option<usize>,
    /// Whom it last exchanged blows with.
    pub(super) fought: Option<FighterId>,
    /// Who last staggered it or threw it open, if that was from the front.
    pub(super) bested_by: Option<FighterId>,
    pub(super) harm: Harm,
    /// When a blow last wounded it.
    pub struck_at: Option<Tick>,
    /// Its count of attacks, which keys the dice.
    pub(super) attacks: u32,
    pub buffered: Option<Buffered>,
    /// What the arena's lag is holding back, each with the tick on which it will act.
    pub(super) lagging: Vec<Timed>,
}

impl Fighter {
    pub(super) fn new(entrant: &Entrant, phases_entered: usize, rules: &Rules) -> Self {
        let kit = entrant.kit_after(phases_entered);
        let mut fighter = Self {
            meters: Vec::new(),
            triggers: Vec::new(),
            kit: Arc::clone(kit),
            combatant: Combatant::new(kit.stats),
            fencer: Fencer::new(kit.armament.clone(), kit.shield.clone().map(WornShield::new)),
            caster: Caster::default(),
            standing: Standing::new(entrant.spec.flagged, &rules.pvp),
            presence: Presence::Waiting,
            target: None,
            wants_lock: entrant.spec.facing.is_none(),
            swayed: None,
            form: None,
            phases_entered,
            zone: None,
            fought: None,
            bested_by: None,
            harm: Harm::default(),
            struck_at: None,
            attacks: 0,
            buffered: None,
            lagging: Vec::new(),
        };
        fighter.fit_verbs(kit);
        fighter
    }

    /// A form's meters and triggers come on top of its `own`, and replace those of the same name.
    pub(super) fn fit_verbs(&mut self, own: &Kit) {
        let form = self.form.as_ref().map(|_| Arc::clone(&self.kit));
        let added = || form.iter().flat_map(|form| &form.triggers);
        let kept = own.triggers.iter().filter(|own| added().all(|added| added.spec.name != own.spec.name));
        self.fit_triggers(kept.chain(added()));
        self.fit_meters(own.meters.iter().chain(form.iter().flat_map(|form| &form.meters)).collect());
    }

    /// What it has asked for that has yet to happen, the oldest first.
    pub fn waiting(&self) -> impl Iterator<Item = &Intent> {
        self.buffered
            .iter()
            .map(|buffered| &buffered.intent)
            .chain(self.lagging.iter().map(|late| &late.intent))
    }

    /// Its step, its guard and its turn, as they will be once any lag has passed.
    pub fn stance_asked(&self) -> (Footwork, Option<Guard>, Turn) {
        let now = (self.fencer.footwork, self.fencer.guard, self.fencer.turn);
        self.lagging.iter().fold(now, |(footwork, guard, turn), late| match late.intent {
            Intent::Move(footwork) => (footwork, guard, turn),
            Intent::Guard(guard) => (footwork, guard, turn),
            Intent::Turn(turn) => (footwork, guard, turn),
            _ => (footwork, guard, turn),
        })
    }

    pub fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    /// Alive and in the fight, if only to return from banishment.
    pub fn is_standing(&self) -> bool {
        matches!(self.presence, Presence::Here | Presence::Banished)
    }

    /// Who has it under this sway.
    pub fn swayed_by(&self, sway: Sway) -> Option<FighterId> {
        self.swayed.filter(|swayed| swayed.sway == sway).map(|swayed| swayed.by)
    }
}
