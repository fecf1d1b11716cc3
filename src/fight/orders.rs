//! Takes intents: does each one, buffers it for a moment, or reports why it was ignored.

use std::borrow::Cow;
use std::sync::Arc;

use super::fighter::Buffered;
use super::state::{Fallen, figure};
use super::wire::{Verb, WeaponName};
use super::{Aim, Fight, Happening, Intent, Order, Timed};
use crate::basics::FighterId;
use crate::basics::quirks::Quirk;
use crate::basics::units::{Tick, ticks};
use crate::melee::{Cause, Exit, GrappleAction, Guard, Note, Refusal, Request, Swing};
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

    pub fn lag_of(&self, id: FighterId) -> Tick {
        if self.setup.lag > 0 && id == self.setup.hero() { self.setup.lag } else { 0 }
    }

    /// Holds the hero's new orders back, and lets through those whose time has come.
    pub(super) fn after_lag<'a>(&mut self, orders: &'a [Order]) -> Cow<'a, [Order]> {
        let (by, now) = (self.setup.hero(), self.tick);
        let lagging = &mut self.fighters[by.0].lagging;
        if self.setup.lag == 0 && lagging.is_empty() {
            return orders.into();
        }
        let own = orders.iter().filter(|order| order.by == by);
        lagging.extend(own.map(|order| Timed { tick: now + self.setup.lag, intent: order.intent.clone() }));
        let due =
            lagging.extract_if(.., |late| late.tick <= now).map(|late| Order { by, intent: late.intent });
        due.chain(orders.iter().filter(|order| order.by != by).cloned()).collect()
    }

    pub(super) fn take_orders(&mut self, orders: &[Order]) {
        for id in self.setup.ids() {
            if let Some(buffered) = self.fighters[id.0].buffered.take() {
                let footwork = std::mem::replace(&mut self.fighters[id.0].fencer.footwork, buffered.footwork);
                let result = self.obey(id, &buffered.intent);
                self.fighters[id.0].fencer.footwork = footwork;
                match result {
                    Ok(()) if buffered.is_released => self.fighters[id.0].fencer.let_go(),
                    Ok(()) => {}
                    Err(_) if self.tick >= buffered.until && !self.awaits_link(id, &buffered) => {
                        self.ignore(id, &buffered);
                    }
                    Err(_) => self.fighters[id.0].buffered = Some(buffered),
                }
            }
        }
        for Order { by, intent } in orders {
            self.loosen_hold(*by, intent);
            if let Err(refusal) = self.obey(*by, intent) {
                let until = self.tick + ticks(self.rules().melee.footwork.buffer_s);
                let fighter = &mut self.fighters[by.0];
                let buffered = Buffered {
                    intent: intent.clone(),
                    footwork: fighter.fencer.footwork,
                    given_at: self.tick,
                    until,
                    refusal,
                    is_released: false,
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

    /// Any other action ends a move's hold, even if it has to wait for the rest of the move.
    fn loosen_hold(&mut self, id: FighterId, intent: &Intent) {
        let fencer = &mut self.fighters[id.0].fencer;
        if fencer.current_move().is_some_and(|own| !intent.is_passive() && own.input != intent.request()) {
            fencer.let_move_go();
        }
    }

    /// An early press waits for as long as its link may yet open, or for the end of a move that was held.
    fn awaits_link(&self, id: FighterId, buffered: &Buffered) -> bool {
        let fencer = &self.fighter(id).fencer;
        fencer.current_move().is_some_and(|own| own.held_for > 0 && !own.is_held())
            || buffered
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

            Intent::Release => {
                fencer.let_go();
                self.fighters[id.0].buffered.iter_mut().for_each(|buffered| buffered.is_released = true);
            }
            _ if !self.fighter(id).is_here() => return Err(Refusal::Absent),
            Intent::Target(aim) => self.aim(id, aim)?,
            Intent::Strike
            | Intent::Heavy
            | Intent::Attack(_)
            | Intent::Parry
            | Intent::Beat
            | Intent::Dodge => {
                let guard = self.fighter(id).fencer.guard.filter(|_| *intent == Intent::Parry);
                intent.request().map_or(Ok(()), |request| self.request(id, &request, guard))?;
            }
            Intent::Use { ref ability, .. } if self.rules().melee.moves.contains_key(ability) => {
                self.request(id, &Request::Use(ability.clone()), None)?;
            }
            Intent::Press => self.fighters[id.0].fencer.press()?,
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

    pub(super) fn spend_energy(&mut self, id: FighterId, energy: f32) {
        self.fighters[id.0].combatant.spend(energy, &self.setup.rules.combat);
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
