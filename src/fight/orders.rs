//! Takes intents: does each one, buffers it for a moment, or reports why it was ignored.

use std::sync::Arc;

use super::fighter::Buffered;
use super::state::{Fallen, figure};
use super::wire::{Verb, WeaponName};
use super::{Aim, Fight, Happening, Intent, Order};
use crate::basics::quirks::Quirk;
use crate::basics::units::ticks;
use crate::basics::{FighterId, Name};
use crate::melee::{
    Attack, AttackRequest, Button, Cause, Exit, Footwork, GrappleAction, Guard, Note, Refusal, Swing,
};
use crate::resolution::Sway;

impl Fight {
    /// Moves every action on, so that one that ends now frees its fighter for this tick's orders.
    pub(super) fn advance_actions(&mut self) {
        for id in self.setup.ids() {
            if !self.fighters[id.0].is_here() {
                continue;
            }
            let poise = self.fighters[id.0].combatant.poise;
            let figure = figure(&mut self.world, id);
            if let Some(note) = self.fighters[id.0].fencer.advance(&figure, &poise, &self.setup.rules.melee) {
                self.note_progress(id, note);
            }
            self.advance_cast(id);
        }
    }

    pub(super) fn note_progress(&mut self, by: FighterId, note: Note) {
        if matches!(note, Note::Swung) {
            self.count_attack(by);
        }
        let announced = self.fighter(by).fencer.swing().filter(|swing| swing.is_announced);
        let happening = match (note, announced) {
            (Note::Ready(after), _) => Happening::Ready { by, after },
            (Note::Whiffed(attack, miss), _) => {
                let (how, gap_m) = miss.map(|miss| (miss.how, miss.gap_m)).unzip();
                Happening::Whiff {
                    by,
                    to: self.mark_of(by).filter(|_| miss.is_some()),
                    attack: (&attack).into(),
                    how,
                    gap_m,
                }
            }
            (_, None) => return,
            (Note::Swung, Some(Swing { attack, is_linked, .. })) => Happening::Swing {
                by,
                attack: attack.into(),
                side: attack.side,
                upward: attack.is_upward(),
                linked: *is_linked,
            },
            (Note::Feinted, Some(Swing { attack, force, .. })) => {
                let (side, upward) = (attack.side, attack.is_upward());
                Happening::Feint { by, attack: attack.into(), side, upward, force: *force }
            }
            (Note::Committed, Some(Swing { attack, .. })) => Happening::Commit { by, attack: attack.into() },
        };
        self.note(happening);
    }

    /// Attacking gives fresh dice, and ends spawn protection.
    pub(super) fn count_attack(&mut self, by: FighterId) {
        self.fighters[by.0].attacks += 1;
        for id in [by, self.answerable_for(by)] {
            self.fighters[id.0].standing.protected_left = 0;
        }
    }

    pub(super) fn take_orders(&mut self, orders: &[Order]) {
        for id in self.setup.ids() {
            if let Some(buffered) = self.fighters[id.0].buffered.take() {
                let footwork = std::mem::replace(&mut self.fighters[id.0].fencer.footwork, buffered.footwork);
                let result = self.obey(id, &buffered.intent);
                self.fighters[id.0].fencer.footwork = footwork;
                match result {
                    Ok(()) => {}
                    Err(_) if self.tick >= buffered.until && !self.awaits_link(id, &buffered) => {
                        self.ignore(id, &buffered);
                    }
                    Err(_) => self.fighters[id.0].buffered = Some(buffered),
                }
            }
        }
        for Order { by, intent } in orders {
            if let Err(refusal) = self.obey(*by, intent) {
                let until = self.tick + ticks(self.rules().melee.footwork.buffer_s);
                let fighter = &mut self.fighters[by.0];
                let buffered = Buffered {
                    intent: intent.clone(),
                    footwork: fighter.fencer.footwork,
                    given_at: self.tick,
                    until,
                    refusal,
                };
                let gives_way = !self.setup.rules.melee.quirks.has(Quirk::BufferTakesAnything)
                    && !refusal.passes_with_time()
                    && fighter.buffered.as_ref().is_some_and(|held| held.refusal.passes_with_time());
                if let Some(displaced) =
                    if gives_way { Some(buffered) } else { fighter.buffered.replace(buffered) }
                {
                    self.ignore(*by, &displaced);
                }
            }
        }
    }

    /// An early press for a link waits for as long as the link may yet open.
    fn awaits_link(&self, id: FighterId, buffered: &Buffered) -> bool {
        let fencer = &self.fighter(id).fencer;
        buffered
            .intent
            .request()
            .is_some_and(|request| fencer.coming_link(&request, buffered.footwork).is_some())
    }

    fn ignore(&mut self, by: FighterId, buffered: &Buffered) {
        self.note(Happening::Ignored {
            by,
            action: Verb((&buffered.intent).into()),
            reason: buffered.refusal,
            waited: self.tick - buffered.given_at,
        });
    }

    pub(super) fn obey(&mut self, id: FighterId, intent: &Intent) -> Result<(), Refusal> {
        let fencer = &mut self.fighters[id.0].fencer;
        match *intent {
            Intent::Move(footwork) => fencer.footwork = footwork,
            Intent::Turn(turn) => fencer.turn = turn,
            Intent::Tilt => fencer.is_tilted = true,
            Intent::Square => fencer.is_tilted = false,
            Intent::Guard(guard) => self.set_guard(id, guard),
            Intent::Pvp(flagged) => self.set_flag(id, flagged)?,
            Intent::Consent(other) => self.consent(id, other),
            _ if !self.fighter(id).is_here() => return Err(Refusal::Absent),
            Intent::Target(aim) => self.aim(id, aim)?,
            Intent::Strike => self.strike_or_release(id, &AttackRequest::Button(Button::Strike))?,
            Intent::Heavy => self.strike_or_release(id, &AttackRequest::Button(Button::Heavy))?,
            Intent::Attack(ref name) => self.strike_or_release(id, &AttackRequest::Named(name.clone()))?,
            Intent::Press => self.fighters[id.0].fencer.press()?,
            Intent::Parry => self.parry(id, self.fighter(id).fencer.guard)?,
            Intent::Beat => self.parry(id, None)?,
            Intent::Dodge => self.dodge(id)?,
            Intent::Bash => self.bash(id)?,
            Intent::Wind => self.attempt_exit(id, Exit::Wind)?,
            Intent::Displace => self.attempt_exit(id, Exit::Displace)?,
            Intent::Withdraw => self.attempt_exit(id, Exit::Withdraw)?,
            Intent::Pommel => self.attempt_exit(id, Exit::Pommel)?,
            Intent::Grapple if self.bind_of(id).is_some() => {
                self.attempt_exit(id, Exit::Grapple)?;
            }
            Intent::Grapple => self.seize(id)?,
            Intent::Stab => self.begin_grapple_action(id, GrappleAction::Stab)?,
            Intent::Absorb => self.begin_grapple_action(id, GrappleAction::Absorb)?,
            Intent::Escape => self.heave(id)?,
            Intent::Use { ref ability, at } => self.use_ability(id, ability, at)?,
            Intent::Pickup => self.pick_up(id)?,
        }
        Ok(())
    }

    fn set_guard(&mut self, by: FighterId, guard: Option<Guard>) {
        let fencer = &mut self.fighters[by.0].fencer;
        let is_new = fencer.guard != guard;
        if let Some(cancelled) = fencer.set_guard(guard) {
            self.note(Happening::Cancel { by, attack: (&cancelled).into() });
        }
        if is_new {
            self.note(Happening::Guard { by, guard });
        }
    }

    pub(super) fn set_flag(&mut self, by: FighterId, flagged: bool) -> Result<(), Refusal> {
        let standing = &mut self.fighters[by.0].standing;
        if standing.flagged && !flagged && standing.committed_left > 0 {
            return Err(Refusal::InCombat);
        }
        if std::mem::replace(&mut standing.flagged, flagged) != flagged {
            self.note(Happening::PvpStateChanged { by, flagged });
        }
        Ok(())
    }

    pub(super) fn consent(&mut self, by: FighterId, to: FighterId) {
        if self.fighters[by.0].standing.consent_to(to) {
            self.note(Happening::Consent { by, to });
        }
    }

    fn aim(&mut self, id: FighterId, aim: Aim) -> Result<(), Refusal> {
        let target = match aim {
            Aim::Off => None,
            Aim::Next => Some(self.next_enemy(id).ok_or(Refusal::NoTarget)?),
            Aim::At(other) if other != id && self.fighter(other).is_here() => Some(other),
            Aim::At(_) => return Err(Refusal::NoTarget),
        };
        let fighter = &mut self.fighters[id.0];
        (fighter.target, fighter.wants_lock) = (target, target.is_some());
        Ok(())
    }

    /// A charmed fighter won't attack its charmer, nor a dominated one its master's team.
    pub(super) fn spares(&self, id: FighterId, other: FighterId) -> bool {
        let fighter = self.fighter(id);
        fighter.swayed_by(Sway::Charmed) == Some(other)
            || (fighter.swayed_by(Sway::Dominated).is_some() && self.are_allies(id, other))
    }

    pub(super) fn check_willing(&self, id: FighterId) -> Result<(), Refusal> {
        if self.mark_of(id).is_some_and(|mark| self.spares(id, mark)) {
            Err(Refusal::Charmed)
        } else {
            Ok(())
        }
    }

    /// The attack that a button would make now, with this step.
    pub fn attack_for(&self, id: FighterId, button: Button, footwork: Footwork) -> Option<Attack> {
        let distance_m = self.mark_of(id).map(|mark| self.distance(id, mark));
        self.fighter(id).fencer.attack_for(
            &AttackRequest::Button(button),
            footwork,
            distance_m,
            &self.rules().melee,
        )
    }

    fn strike_or_release(&mut self, id: FighterId, request: &AttackRequest) -> Result<(), Refusal> {
        if self.fighters[id.0].fencer.release(request) { Ok(()) } else { self.strike(id, request, None) }
    }

    pub(super) fn strike(
        &mut self,
        id: FighterId,
        request: &AttackRequest,
        technique: Option<Name>,
    ) -> Result<(), Refusal> {
        self.check_willing(id)?;
        let (situation, body) = (self.situation(id), &self.world.bodies()[id.0]);
        let note = self.fighters[id.0].fencer.strike(
            request,
            body,
            technique,
            &situation,
            &self.setup.rules.melee,
        )?;
        self.pay_for_swing(id, note);
        Ok(())
    }

    fn bash(&mut self, by: FighterId) -> Result<(), Refusal> {
        self.check_willing(by)?;
        let (situation, body) = (self.situation(by), &self.world.bodies()[by.0]);
        self.fighters[by.0].fencer.bash(body, &situation, &self.setup.rules.melee)?;
        self.note(Happening::Bash { by });
        self.pay_for_swing(by, Note::Swung);
        Ok(())
    }

    fn pay_for_swing(&mut self, id: FighterId, note: Note) {
        self.spend_energy(
            id,
            self.fighter(id).fencer.swing().map_or(0.0, |swing| swing.attack.numbers.energy),
        );
        self.note_progress(id, note);
    }

    pub(super) fn spend_energy(&mut self, id: FighterId, energy: f32) {
        self.fighters[id.0].combatant.spend(energy, &self.setup.rules.combat);
    }

    fn parry(&mut self, by: FighterId, guard: Option<Guard>) -> Result<(), Refusal> {
        let situation = self.situation(by);
        self.fighters[by.0].fencer.parry(
            guard,
            &figure(&mut self.world, by),
            &situation,
            &self.setup.rules.melee,
        )?;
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

    /// The index of the nearest fallen weapon within reach.
    pub fn weapon_in_reach(&self, id: FighterId) -> Option<usize> {
        let distance = |index: &usize| self.fallen[*index].position.distance(self.body(id).position);
        let nearest = (0..self.fallen.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|index| distance(index) <= self.rules().melee.footwork.pickup_reach_m)
    }

    /// Takes up a fallen weapon, leaving its own in that place if it had one.
    fn pick_up(&mut self, by: FighterId) -> Result<(), Refusal> {
        self.fighter(by).fencer.check_free(&self.situation(by))?;
        let index = self.weapon_in_reach(by).ok_or(Refusal::NoWeaponNear)?;
        if self.fighter(by).form.is_some() && !self.has_quirk(Quirk::FormsPickUp) {
            return Err(Refusal::Transformed);
        }
        let Fallen { armament, position, direction } = self.fallen.remove(index);
        let (rules, weapon) = (Arc::clone(&self.setup.rules), WeaponName(armament.name.clone()));
        let fencer = &mut self.fighters[by.0].fencer;
        self.fallen.extend(fencer.armament.replace(armament).map(|armament| Fallen {
            armament,
            position,
            direction,
        }));
        fencer.recover(Cause::Pickup, ticks(rules.melee.footwork.pickup_s));
        self.equip(by);
        self.note(Happening::Pickup { by, weapon });
        Ok(())
    }
}
