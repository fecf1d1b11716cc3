//! Phases. They belong to the fighter and not to its brain, so they happen in a replay too.

use std::sync::Arc;

use super::verbs::Reader;
use super::wire::PhaseName;
use super::{Condition, Entrant, Fight, FighterSpec, Happening, Kit};
use crate::basics::quirks::Quirk;
use crate::basics::settings::Fault;
use crate::basics::{FighterId, Name};
use crate::melee::WornShield;
use crate::resolution::Stat;
use crate::text::read_string;

#[derive(Clone, Debug)]
pub struct Phase {
    when: Condition,
    kit: Arc<Kit>,
}

impl Phase {
    /// A fault's path leads into the fighter.
    pub(super) fn all_of(spec: &FighterSpec, reader: &mut Reader<'_>) -> Result<Vec<Self>, Fault> {
        let mut read = |index: usize| {
            let phase = &spec.phases[index];
            if spec.phases[..index].iter().any(|earlier| earlier.name == phase.name) {
                return Err(
                    Fault::new(format!("there is already a phase named `{}`", phase.name)).inside("name")
                );
            }
            let when = read_string(&phase.when, |words| Condition::read_some(words, &reader.names));
            let kit = reader.kit(&phase.fighter).map_err(|fault| fault.inside("fighter"))?;
            Ok(Self { when: when.map_err(|fault| fault.inside("when"))?, kit })
        };
        (0..spec.phases.len())
            .map(|index| read(index).map_err(|fault| fault.inside(&index).inside("phases")))
            .collect()
    }
}

impl Entrant {
    /// As it is after entering this many phases.
    pub fn spec_after(&self, phases: usize) -> &FighterSpec {
        self.spec.in_every_phase().nth(phases).unwrap_or(&self.spec)
    }

    pub fn kits(&self) -> impl Iterator<Item = &Arc<Kit>> {
        std::iter::once(&self.kit).chain(self.phases.iter().map(|phase| &phase.kit))
    }

    pub fn kit_after(&self, phases: usize) -> &Arc<Kit> {
        phases.checked_sub(1).and_then(|last| self.phases.get(last)).map_or(&self.kit, |phase| &phase.kit)
    }
}

impl Fight {
    /// None before its first.
    pub fn phase_of(&self, id: FighterId) -> Option<&Name> {
        let last = self.fighter(id).phases_entered.checked_sub(1)?;
        Some(&self.setup.entrants[id.0].spec.phases.get(last)?.name)
    }

    fn is_phase_due(&self, id: FighterId) -> bool {
        let next = self.setup.entrants[id.0].phases.get(self.fighter(id).phases_entered);
        next.is_some_and(|next| self.fighter(id).is_here() && self.meets(&next.when, id))
    }

    /// Enters each next phase whose condition holds. They go a phase at a time, so that whatever
    /// waits for one sees it though the next follows at once. Returns the waves that were so called.
    pub(super) fn advance_phases(&mut self) -> Vec<usize> {
        let mut called = Vec::new();
        if self.setup.entrants.iter().all(|entrant| entrant.phases.is_empty()) {
            return called;
        }
        for id in self.setup.ids() {
            while self.has_quirk(Quirk::PassedPhasesGoUnseen) && self.is_phase_due(id) {
                self.enter_next_phase(id);
            }
        }
        while !self.has_quirk(Quirk::PassedPhasesGoUnseen) {
            let due: Vec<FighterId> = self.setup.ids().filter(|&id| self.is_phase_due(id)).collect();
            if due.is_empty() {
                break;
            }
            for id in due {
                self.enter_next_phase(id);
            }
            called.extend((0..self.setup.waves.len()).filter(|&index| self.is_wave_called(index)));
        }
        called
    }

    fn enter_next_phase(&mut self, by: FighterId) {
        let (setup, entered) = (Arc::clone(&self.setup), self.fighter(by).phases_entered);
        let entrant = &setup.entrants[by.0];
        self.fighters[by.0].phases_entered += 1;
        self.change_gear(by, entrant.kit_after(entered), entrant.kit_after(entered + 1));
        let phase = &entrant.spec.phases[entered];
        self.note(Happening::Phase { by, phase: PhaseName(phase.name.clone()) });

        if phase.fighter.flagged != entrant.spec_after(entered).flagged {
            _ = self.set_flag(by, phase.fighter.flagged);
        }
        for other in phase.fighter.consents.iter().filter_map(|name| setup.find(name)) {
            self.consent(by, other);
        }
    }

    /// Swaps only what the two kits differ in. One who is transformed gets that on changing back.
    fn change_gear(&mut self, id: FighterId, old: &Kit, new: &Arc<Kit>) {
        let weapon_of = |kit: &Kit| kit.armament.as_ref().map(|armament| armament.name.clone());
        let (has_new_weapon, has_new_shield) = (weapon_of(old) != weapon_of(new), old.shield != new.shield);
        let is_itself = self.fighter(id).form.is_none();
        if is_itself && (has_new_weapon || has_new_shield) {
            self.abandon_action(id);
        }
        let fighter = &mut self.fighters[id.0];
        let (armament, shield) = match &mut fighter.form {
            Some(form) => (&mut form.armament, &mut form.shield),
            None => (&mut fighter.fencer.armament, &mut fighter.fencer.shield),
        };
        if has_new_weapon {
            armament.clone_from(&new.armament);
        }
        if has_new_shield {
            *shield = new.shield.clone().map(WornShield::new);
        }
        if is_itself {
            let health = fighter.combatant.health.min(new.stats[Stat::Health]);
            self.rekit(id, new);
            self.fighters[id.0].combatant.health = health;
            self.equip(id);
        } else {
            fighter.fit_verbs(new);
        }
    }
}
