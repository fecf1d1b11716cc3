//! Triggers: effects that follow an event, or a condition's coming true.
//!
//! They all look at one state and then all act, so what one causes is seen on the next tick.

use std::sync::Arc;

use super::wire::TriggerName;
use super::{Condition, EventPattern, Fight, Fighter, Happening, Means, Presence, Vocabulary};
use crate::basics::settings::{Check, Fault, require, settings};
use crate::basics::units::{Tick, ticks};
use crate::basics::{FighterId, Name};
use crate::resolution::{Effect, EffectRule};
use crate::text::read_string;

const MAX_TRIGGERS: usize = 64;
/// Triggers that answer each other's events would otherwise multiply without end.
const MOST_FIRINGS_A_TICK: usize = 16;
/// Long enough for a death to be passed along every trigger that a fighter can have.
const LONGEST_CHAIN: Tick = 64;

settings! {
    pub struct TriggerSpec also is_sound {
        name: Name,
        #[serde(default)]
        on: Option<String>,
        #[serde(default)]
        when: Option<String>,
        #[serde(default)]
        cooldown_s: f32 [0.0, 3600.0],
        #[serde(default)]
        effects: Vec<EffectRule>,
    }
}

impl TriggerSpec {
    fn is_sound(&self) -> Check {
        let message =
            "this trigger could never fire: give it an event in `on`, a condition in `when`, or both";
        require(self.on.is_some() || self.when.is_some(), "name", message)?;
        EffectRule::check_list(&self.effects).map_err(|fault| fault.inside("effects"))
    }

    pub(super) fn check_list(specs: &[Self]) -> Check {
        let too_many = format!("too many triggers: the limit is {MAX_TRIGGERS} a fighter");
        require(specs.len() <= MAX_TRIGGERS, &MAX_TRIGGERS.to_string(), &too_many)?;
        specs.iter().enumerate().try_for_each(|(index, spec)| {
            let is_new = specs[..index].iter().all(|earlier| earlier.name != spec.name);
            require(is_new, "name", &format!("there is already a trigger named `{}`", spec.name))
                .map_err(|fault| fault.inside(&index))
        })
    }
}

#[derive(Debug)]
pub struct Trigger {
    pub spec: TriggerSpec,
    pub on: Option<EventPattern>,
    when: Condition,
    /// Whether it still has work to do for an owner who has fallen.
    revives: bool,
}

impl Trigger {
    /// A fault's path leads into the trigger.
    pub(super) fn read(spec: &TriggerSpec, names: &Vocabulary<'_>) -> Result<Self, Fault> {
        let on = spec
            .on
            .as_ref()
            .map(|text| read_string(text, |words| EventPattern::read_for_owner(words, names)));
        let when =
            spec.when.as_ref().map(|text| read_string(text, |words| Condition::read_some(words, names)));
        Ok(Self {
            on: on.transpose().map_err(|fault| fault.inside("on"))?,
            when: when.transpose().map_err(|fault| fault.inside("when"))?.unwrap_or_default(),
            revives: spec.effects.iter().any(|rule| matches!(rule.does, Effect::Revive(_))),
            spec: spec.clone(),
        })
    }
}

/// A trigger as one fighter has it.
#[derive(Clone, Debug)]
pub struct Armed {
    pub trigger: Arc<Trigger>,
    pub(super) ready_at: Tick,
    /// Whether it has fired since its condition last failed. Only one with no event needs this.
    pub(super) has_fired: bool,
}

struct Firing<'a> {
    by: FighterId,
    trigger: Arc<Trigger>,
    event: Option<&'a Happening>,
}

impl Fighter {
    /// One that it has already, by name, doesn't fire again for being given anew.
    pub(super) fn fit_triggers<'a>(&mut self, triggers: impl Iterator<Item = &'a Arc<Trigger>>) {
        let fitted = |trigger: &Arc<Trigger>| {
            let old = self.triggers.iter().find(|old| old.trigger.spec.name == trigger.spec.name);
            let (ready_at, has_fired) = old.map_or((0, false), |old| (old.ready_at, old.has_fired));
            Armed { trigger: Arc::clone(trigger), ready_at, has_fired }
        };
        self.triggers = triggers.map(fitted).collect();
    }
}

impl Fight {
    /// Returns whether any fired.
    pub(super) fn fire_triggers(&mut self) -> bool {
        let mut events = std::mem::take(&mut self.unseen);
        events.extend(self.log.iter().map(|logged| logged.happening.clone()));
        let mut due = Vec::new();
        for id in self.setup.ids() {
            let mut triggers = std::mem::take(&mut self.fighters[id.0].triggers);
            for armed in triggers.iter_mut().filter(|armed| armed.trigger.on.is_none() || !events.is_empty())
            {
                self.consider(id, armed, &events, &mut due);
            }
            self.fighters[id.0].triggers = triggers;
        }
        for Firing { by, trigger, event } in &due {
            let name = &trigger.spec.name;
            self.note(Happening::Trigger { by: *by, trigger: TriggerName(name.clone()) });
            self.send_effects(*by, &Means::Effect(name.clone()), trigger.spec.effects.clone(), *event);
        }
        self.resolve_blows();
        !due.is_empty()
    }

    fn consider<'a>(
        &self,
        by: FighterId,
        armed: &mut Armed,
        events: &'a [Happening],
        due: &mut Vec<Firing<'a>>,
    ) {
        let Armed { trigger, ready_at, has_fired } = armed;
        let is_awake = || match self.fighter(by).presence {
            Presence::Here | Presence::Banished => true,
            Presence::Dead { since } | Presence::Absorbed { since } => {
                trigger.revives || self.tick <= since + 1
            }
            Presence::Waiting => false,
        };
        let mut fire = |event| {
            let is_ready = is_awake() && self.tick >= *ready_at;
            if is_ready {
                *ready_at = self.tick + ticks(trigger.spec.cooldown_s);
                due.push(Firing { by, trigger: Arc::clone(trigger), event });
            }
            is_ready
        };
        let Some(pattern) = &trigger.on else {
            *has_fired = self.meets(&trigger.when, by) && (*has_fired || fire(None));
            return;
        };
        let suits = |event: &&Happening| {
            pattern.suits(event, self.tick, by, &self.setup)
                && self.meets_against(&trigger.when, by, self.other_party(by, Some(event)))
        };
        events.iter().filter(suits).take(MOST_FIRINGS_A_TICK).for_each(|event| _ = fire(Some(event)));
    }

    /// Whether somebody has just died, and triggers have yet to see all that came of it.
    pub(super) fn is_death_in_doubt(&self) -> bool {
        let is_fresh = |fighter: &Fighter| matches!(fighter.presence, Presence::Dead { since } if self.tick < since + LONGEST_CHAIN);
        let may_revive = |fighter: &Fighter| fighter.triggers.iter().any(|armed| armed.trigger.revives);
        !self.unseen.is_empty() && self.fighters.iter().any(is_fresh) && self.fighters.iter().any(may_revive)
    }
}
