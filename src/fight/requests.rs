//! What an input or a name makes, whether its terms allow that, and the paying of them.

use std::sync::Arc;

use super::state::figure;
use super::wire::{AttackName, Verb};
use super::{Fight, Happening};
use crate::basics::{FighterId, Name};
use crate::melee::{
    Action, Attack, Button, Called, Cause, Footwork, Guard, Move, MoveTuning, Note, Refusal, Request,
};

impl Fight {
    /// Why its `when`, its costs or its cooldown forbid an attack or a move, if they do.
    pub fn hindrance(&self, id: FighterId, name: &Name) -> Option<Refusal> {
        let terms = self.rules().melee.terms(name).filter(crate::melee::Terms::is_restricted)?;
        let fighter = self.fighter(id);
        let is_short =
            |(name, cost): &(&Name, &f32)| fighter.meter(name).map_or(0.0, |meter| meter.value) < **cost;
        let fails = |text| self.setup.condition(text).is_none_or(|when| !self.meets(when, id));
        if terms.cooldown_s > 0.0 && fighter.caster.cooldown_left(name) > 0 {
            Some(Refusal::Cooldown)
        } else if let Some((meter, _)) = terms.costs.iter().find(is_short) {
            Some(self.setup.meter_number(meter).map_or(Refusal::Condition, Refusal::Lacks))
        } else {
            terms.when.is_some_and(fails).then_some(Refusal::Condition)
        }
    }

    /// Whether it has the energy too.
    pub fn allows(&self, id: FighterId, name: &Name) -> bool {
        let energy = self.rules().melee.terms(name).map_or(0.0, |terms| terms.energy);
        self.fighter(id).combatant.energy >= energy && self.hindrance(id, name).is_none()
    }

    fn check_terms(&self, id: FighterId, request: &Request, name: &Name) -> Result<(), Refusal> {
        let is_waived = |refusal: &Refusal| self.setup.waives && *refusal != Refusal::Cooldown;
        let Some(refusal) = self.hindrance(id, name).filter(|refusal| !is_waived(refusal)) else {
            return Ok(());
        };
        self.fighter(id).fencer.admit(request, &self.situation(id)).and(Err(refusal))
    }

    fn pay_terms(&mut self, id: FighterId, name: &Name) {
        let rules = Arc::clone(&self.setup.rules);
        let Some(terms) = rules.melee.terms(name) else { return };
        self.spend_energy(id, terms.energy);
        for (meter, cost) in terms.costs {
            self.change_meter(id, meter, -cost);
        }
        if terms.cooldown_s > 0.0 {
            self.fighters[id.0].caster.start_cooldown(name, terms.cooldown_s);
        }
    }

    /// What a request would make now, with this step.
    pub fn call(&self, id: FighterId, request: &Request, footwork: Footwork) -> Option<Called> {
        let distance_m = self.mark_of(id).map(|mark| self.distance(id, mark));
        let is_allowed = |name: &Name| self.allows(id, name);
        self.fighter(id).fencer.call(request, footwork, distance_m, is_allowed, &self.rules().melee)
    }

    /// The attack that a button would make now, with this step.
    pub fn attack_for(&self, id: FighterId, button: Button, footwork: Footwork) -> Option<Attack> {
        let Called { name, side } = self.call(id, &Request::Button(button), footwork)?;
        self.rules().melee.attack(&name, side)
    }

    /// The move that a button would make now, from a standstill.
    pub fn move_for(&self, id: FighterId, button: Button) -> Option<(&Name, &Arc<MoveTuning>)> {
        let moves = &self.rules().melee.moves;
        moves.get_key_value(
            &moves
                .first_key_value()
                .and_then(|_| self.call(id, &Request::Button(button), Footwork::Stop))?
                .name,
        )
    }

    /// Whether its moveset has anything in the place of the built-in parry or dodge.
    pub fn has_own(&self, id: FighterId, button: Button) -> bool {
        !self.fighter(id).fencer.moveset.table(button).is_empty()
    }

    /// Lets a held attack go, or makes what the moveset has. Failing that, a parry and a dodge are
    /// the built-in ones, and such a parry is made from `guard`.
    pub(super) fn request(
        &mut self,
        id: FighterId,
        request: &Request,
        guard: Option<Guard>,
    ) -> Result<(), Refusal> {
        if self.fighters[id.0].fencer.release(request) {
            return Ok(());
        }
        match (self.call(id, request, self.fighter(id).fencer.footwork), request) {
            (Some(called), _) if self.rules().melee.moves.contains_key(&called.name) => {
                self.make_move(id, request, &called.name)
            }
            (None, Request::Button(Button::Parry)) => self.parry(id, guard),
            (None, Request::Button(Button::Dodge)) => self.dodge(id),
            (called, _) => self.strike(id, request, called, None),
        }
    }

    fn make_move(&mut self, id: FighterId, request: &Request, name: &Name) -> Result<(), Refusal> {
        self.fighter(id).fencer.admit(request, &self.situation(id))?;
        self.check_terms(id, request, name)?;
        if self
            .rules()
            .melee
            .terms(name)
            .is_some_and(|terms| self.fighter(id).combatant.energy < terms.energy)
        {
            return Err(Refusal::NoEnergy);
        }
        self.start_move(id, name, Some(request.clone()));
        self.pay_terms(id, name);
        Ok(())
    }

    fn start_move(&mut self, by: FighterId, name: &Name, input: Option<Request>) {
        let Some((name, numbers)) = self.setup.rules.melee.moves.get_key_value(name) else { return };
        self.fighters[by.0].fencer.start_move(Move::new(name.clone(), Arc::clone(numbers), input));
        self.note(Happening::Move { by, r#move: AttackName(name.clone()) });
    }

    pub(super) fn interrupt_move(&mut self, by: FighterId) {
        let fencer = &mut self.fighters[by.0].fencer;
        if fencer.current_move().is_some() {
            fencer.recover(Cause::Move, 0);
            self.note(Happening::Interrupted { by, action: Verb("use") });
        }
    }

    /// The effect `Use`: at once, whatever the fighter was doing, and at no cost.
    pub(super) fn compel(&mut self, id: FighterId, name: &Name) {
        let tuning = &Arc::clone(&self.setup.rules).melee;
        match tuning.attack(name, None) {
            _ if !self.fighter(id).is_here() => {}
            _ if tuning.moves.contains_key(name) => {
                self.clear_the_way(id);
                self.start_move(id, name, None);
            }
            Some(attack) if !self.rules().abilities.contains_key(name) => self.launch(id, attack, None),
            _ => self.loose(id, name),
        }
    }

    pub(super) fn clear_the_way(&mut self, id: FighterId) {
        if self.fighter(id).fencer.current_move().is_none() {
            self.break_off(id);
        }
        self.fighters[id.0].fencer.stun_left = 0;
    }

    pub(super) fn launch(&mut self, id: FighterId, attack: Attack, technique: Option<Name>) {
        if self.fighter(id).fencer.holds(attack.hand()) {
            self.clear_the_way(id);
            let situation = self.situation(id);
            self.fighters[id.0].fencer.launch(attack, 1.0, &situation, &self.setup.rules.melee);
            if let Action::Swing(swing) = &mut self.fighters[id.0].fencer.action {
                (swing.technique, swing.is_announced, swing.is_compelled) = (technique, true, true);
            }
            self.note_progress(id, Note::Swung);
        }
    }

    pub(super) fn strike(
        &mut self,
        id: FighterId,
        request: &Request,
        called: Option<Called>,
        technique: Option<Name>,
    ) -> Result<(), Refusal> {
        self.check_willing(id)?;
        called.iter().try_for_each(|called| self.check_terms(id, request, &called.name))?;
        let (situation, body, tuning) =
            (self.situation(id), &self.world.bodies()[id.0], &self.setup.rules.melee);
        let attack = called.and_then(|called| tuning.attack(&called.name, called.side));
        let note =
            self.fighters[id.0].fencer.strike((request, attack), body, technique, &situation, tuning)?;
        self.pay_for_swing(id, note);
        Ok(())
    }

    pub(super) fn bash(&mut self, by: FighterId) -> Result<(), Refusal> {
        self.check_willing(by)?;
        let name = &self.rules().melee.shield.bash;
        self.check_terms(by, &Request::Named(name.clone()), name)?;
        let (situation, body) = (self.situation(by), &self.world.bodies()[by.0]);
        self.fighters[by.0].fencer.bash(body, &situation, &self.setup.rules.melee)?;
        self.note(Happening::Bash { by });
        self.pay_for_swing(by, Note::Swung);
        Ok(())
    }

    fn pay_for_swing(&mut self, id: FighterId, note: Note) {
        self.note_progress(id, note);
        if let Some(name) = self.fighter(id).fencer.swing().map(|swing| swing.attack.name.clone()) {
            self.pay_terms(id, &name);
        }
    }

    fn parry(&mut self, by: FighterId, guard: Option<Guard>) -> Result<(), Refusal> {
        let (situation, tuning) = (self.situation(by), &self.setup.rules.melee);
        self.fighters[by.0].fencer.parry(guard, &figure(&mut self.world, by), &situation, tuning)?;
        self.note(Happening::Parry { by, guard });
        Ok(())
    }

    fn dodge(&mut self, by: FighterId) -> Result<(), Refusal> {
        let (situation, tuning) = (self.situation(by), &self.setup.rules.melee);
        let fighter = &mut self.fighters[by.0];
        if fighter.combatant.energy < tuning.dodge.energy {
            return Err(Refusal::NoEnergy);
        }
        fighter.fencer.dodge(self.world.body_mut(by.0), &situation, tuning)?;
        self.spend_energy(by, tuning.dodge.energy);
        self.note(Happening::Dodge { by });
        Ok(())
    }
}
