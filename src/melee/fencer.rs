//! The melee part of a fighter: what it holds, what it is doing, and how that changes.

use std::sync::Arc;

use glam::Vec2;

use super::action::Recovery;
use super::clash::Impact;
use super::parry::Parry;
use super::{
    Action, Armament, Attack, Cause, Engagement, Footwork, Guard, MeleeTuning, Moveset, Part, Refusal, Slot,
    Swing, Turn, WornShield,
};
use crate::basics::Name;
use crate::basics::digest::Digest;
use crate::basics::units::{Tick, ticks};
use crate::physics::{Body, Hand, Held};
use crate::resolution::Poise;

/// A fencer's body in the solver, with what is in each hand.
pub struct Figure<'a> {
    pub body: &'a mut Body,
    pub weapon: &'a mut Option<Held>,
    pub shield: &'a mut Option<Held>,
}

/// Whoever an attack is measured against: the locked target, or failing that the enemy ahead.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub position: Vec2,
    pub velocity: Vec2,
}

/// What the rest of the fight tells a fencer each tick.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub mark: Option<Mark>,
    pub is_locked: bool,
    pub strength: f32,
    /// Multipliers from class, armor, buffs, ground and stagger.
    pub move_speed: f32,
    pub turn_speed: f32,
    pub attack_speed: f32,
    pub is_staggered: bool,
    /// In the first part of a stagger, with the guard down.
    pub is_reeling: bool,
    pub gravity_m_s2: f32,
}

impl Situation {
    pub(super) fn distance_ahead(&self, body: &Body) -> Option<f32> {
        self.mark.map(|mark| (mark.position - body.position).dot(body.facing))
    }
}

/// Something that a fencer's own progress brought about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    Swung,
    Feinted,
    Committed,
    Ready(Cause),
}

#[derive(Clone, Debug, Default)]
pub struct Fencer {
    pub action: Action,
    pub footwork: Footwork,
    pub turn: Turn,
    pub guard: Option<Guard>,
    /// A tilted shield sheds blows; a tilted blade offers its flat.
    pub is_tilted: bool,
    pub armament: Option<Armament>,
    pub shield: Option<WornShield>,
    pub moveset: Arc<Moveset>,
    /// Ticks in which a strike is a riposte.
    pub riposte_left: Tick,
    /// Meetings that are still being measured.
    pub(super) impacts: Vec<Impact>,
}

impl Fencer {
    pub fn new(armament: Option<Armament>, shield: Option<WornShield>) -> Self {
        Self { armament, shield, ..Self::default() }
    }

    pub fn length_m(&self) -> f32 {
        self.armament.as_ref().map_or(0.0, Armament::length_m)
    }

    pub(super) fn pace(&self) -> f32 {
        self.armament.as_ref().map_or(1.0, |armament| armament.pace)
    }

    pub fn swing(&self) -> Option<&Swing> {
        match &self.action {
            Action::Swing(swing) => Some(swing),
            _ => None,
        }
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.action, Action::Ready)
    }

    pub fn is_engaged(&self, engagement: Engagement) -> bool {
        matches!(self.action, Action::Engaged(current) if current == engagement)
    }

    pub fn recovery(&self) -> Option<&Recovery> {
        match &self.action {
            Action::Recover(recovery) => Some(recovery),
            _ => None,
        }
    }

    /// Whether the guard that it wants is one that it can hold just now.
    pub fn is_guarding(&self) -> bool {
        self.guard.is_some() && matches!(self.action, Action::Ready | Action::Parry(_))
    }

    pub fn is_braced(&self) -> bool {
        self.is_guarding() && (self.footwork == Footwork::Stop || self.footwork.is_forward())
    }

    pub fn is_untouchable(&self, tuning: &MeleeTuning) -> bool {
        matches!(self.action, Action::Dodge { elapsed, .. } if elapsed < ticks(tuning.dodge.untouchable_s))
    }

    /// Whether what is in this hand is attacking, and so meets whatever is in its way.
    pub fn is_live(&self, hand: Hand, tuning: &MeleeTuning) -> bool {
        match &self.action {
            Action::Swing(swing) => swing.hand() == hand && swing.is_live(tuning),
            Action::Engaged(Engagement::Bind) => hand == Hand::Weapon,
            _ => false,
        }
    }

    /// The attack that a strike would make now.
    pub fn attack_for(
        &self,
        footwork: Footwork,
        distance_m: Option<f32>,
        tuning: &MeleeTuning,
    ) -> Option<Attack> {
        let is_near = distance_m.is_some_and(|distance_m| distance_m <= self.close_range_m(tuning));
        tuning.attack(self.moveset.name_in(Slot::of(footwork, self.guard, is_near))?, footwork.side())
    }

    /// Fails unless it is ready, or in a wind-up that it can still abandon.
    pub fn check_free(&self, situation: &Situation) -> Result<(), Refusal> {
        match &self.action {
            Action::Engaged(Engagement::Grapple) => Err(Refusal::Grappling),
            _ if situation.is_staggered => Err(Refusal::Staggered),
            Action::Ready => Ok(()),
            Action::Swing(swing) if !swing.is_committed() => Ok(()),
            Action::Swing(_) => Err(Refusal::Committed),
            Action::Recover(_) => Err(Refusal::Recovering),
            Action::Engaged(Engagement::Bind) => Err(Refusal::Bound),
            Action::Parry(_) | Action::Dodge { .. } | Action::Engaged(Engagement::Cast) => Err(Refusal::Busy),
        }
    }

    /// Starts an attack, or turns an uncommitted one into it.
    pub fn strike(
        &mut self,
        attack: Option<Attack>,
        technique: Option<Name>,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Result<Note, Refusal> {
        self.check_free(situation)?;
        if attack.as_ref().is_some_and(|attack| attack.hand() == Hand::Shield) {
            self.shield.as_ref().ok_or(Refusal::NoShield)?;
        } else {
            self.armament.as_ref().ok_or(Refusal::Disarmed)?;
        }
        let attack = attack.ok_or(Refusal::NoAttack)?;
        let begin = |haste| Swing::new(attack.clone(), self.armament.as_ref(), haste, situation, tuning);
        let (mut swing, note) = match self.swing() {
            Some(old) if old.attack == attack => return Err(Refusal::SameAttack),
            Some(old) => {
                let heft = self.armament.as_ref().map_or(1.0, |armament| armament.heft);
                (begin(tuning.swing.feint_windup).redirected_from(old, heft, tuning), Note::Feinted)
            }
            None => {
                (begin(if self.riposte_left > 0 { tuning.swing.riposte_windup } else { 1.0 }), Note::Swung)
            }
        };
        swing.technique = technique.or(swing.technique);
        self.action = Action::Swing(swing);
        self.riposte_left = 0;
        Ok(note)
    }

    /// Starts an attack that footwork didn't pick, whatever the fencer was doing.
    pub fn launch(&mut self, attack: Attack, haste: f32, situation: &Situation, tuning: &MeleeTuning) {
        let mut swing = Swing::new(attack, self.armament.as_ref(), haste, situation, tuning);
        swing.is_announced = !matches!(swing.attack.part(), Part::Shield | Part::Pommel);
        self.action = Action::Swing(swing);
    }

    pub fn bash(&mut self, situation: &Situation, tuning: &MeleeTuning) -> Result<(), Refusal> {
        self.shield.as_ref().ok_or(Refusal::NoShield)?;
        self.check_free(situation)?;
        let attack = tuning.attack(&tuning.shield.bash, None).ok_or(Refusal::NoAttack)?;
        self.launch(attack, 1.0, situation, tuning);
        Ok(())
    }

    /// Lets a swing that is under way take up new numbers.
    pub fn retune(&mut self, tuning: &MeleeTuning) {
        if let Action::Swing(swing) = &mut self.action {
            swing.retune(tuning);
        }
    }

    pub fn press(&mut self) -> Result<(), Refusal> {
        match &mut self.action {
            Action::Swing(swing) if swing.can_press() => {
                swing.is_pressing = true;
                Ok(())
            }
            _ => Err(Refusal::NotSwinging),
        }
    }

    /// Sets the guard, and returns the uncommitted attack that raising it cancelled.
    pub fn set_guard(&mut self, guard: Option<Guard>) -> Option<Attack> {
        self.guard = guard;
        let cancelled = self.swing().filter(|swing| guard.is_some() && !swing.is_committed())?.attack.clone();
        self.recover(Cause::Swing, 0);
        Some(cancelled)
    }

    /// Parries from `guard`, or beats if there is none.
    pub fn parry(
        &mut self,
        guard: Option<Guard>,
        figure: &Figure<'_>,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Result<(), Refusal> {
        self.check_free(situation)?;
        let parry = match (guard, &figure.weapon) {
            (Some(guard), _) if self.shield.is_some() => {
                Parry::from_guard(guard, self.shield_stance(tuning), tuning)
            }
            (_, None) => return Err(Refusal::Disarmed),
            (Some(guard), Some(_)) => Parry::from_guard(guard, self.weapon_stance(tuning), tuning),
            (None, Some(weapon)) => Parry::beat(weapon.arm.target().hand, tuning),
        };
        self.action = Action::Parry(parry);
        Ok(())
    }

    /// Springs the way the feet are going, or back if they are still.
    pub fn dodge(
        &mut self,
        body: &mut Body,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Result<(), Refusal> {
        self.check_free(situation)?;
        let direction =
            if self.footwork == Footwork::Stop { Footwork::Back } else { self.footwork }.direction();
        body.velocity = body.direction_to_world(direction.extend(0.0)).truncate()
            * tuning.dodge.speed_m_s
            * situation.move_speed.min(1.0);
        self.action = Action::Dodge { direction, elapsed: 0 };
        Ok(())
    }

    /// Drops whatever it was doing, and hangs limp for a while before coming back on guard.
    pub fn recover(&mut self, cause: Cause, limp: Tick) {
        self.action = Action::Recover(Recovery::new(cause, limp));
    }

    /// As [`Self::recover`], but never shortens an opening that it already suffers.
    pub fn throw_open(&mut self, cause: Cause, limp: Tick) {
        if !matches!(self.action, Action::Engaged(_)) {
            self.recover(cause, limp.max(self.recovery().map_or(0, |recovery| recovery.limp_left)));
        }
    }

    /// Having forced the other blade aside, it can strike at once, as after a perfect parry.
    pub fn seize_opening(&mut self, tuning: &MeleeTuning) {
        self.action = Action::Ready;
        self.riposte_left = ticks(tuning.swing.riposte_window_s);
    }

    pub fn lose_shield(&mut self) {
        self.shield = None;
        if self.swing().is_some_and(|swing| swing.hand() == Hand::Shield) {
            self.recover(Cause::Swing, 0);
        }
    }

    /// A poise break cancels the current action.
    pub fn stagger(&mut self) {
        self.riposte_left = 0;
        if !self.recovery().is_some_and(Recovery::is_open) {
            self.recover(Cause::Stagger, 0);
        }
    }

    /// Adds what it holds and is doing to a fight's hash.
    pub fn digest(&self, digest: &mut Digest) {
        digest.name(self.armament.as_ref().map(|armament| &armament.name));
        digest.numbers([self.shield.as_ref().map_or(0.0, WornShield::mass_kg)]);
        digest.word(self.guard.map_or("", Guard::into));
        digest.counts([self.footwork as u32, self.is_tilted.into(), self.riposte_left]);
        digest.counts(match &self.action {
            Action::Ready => [0, 0],
            Action::Swing(swing) => [1, swing.elapsed],
            Action::Parry(parry) => [2, parry.elapsed],
            Action::Dodge { elapsed, .. } => [3, *elapsed],
            Action::Recover(recovery) => [4, recovery.limp_left],
            Action::Engaged(_) => [5, 0],
        });
    }

    /// Lets a tick pass.
    pub fn advance(&mut self, figure: &Figure<'_>, poise: &Poise, tuning: &MeleeTuning) -> Option<Note> {
        self.riposte_left = self.riposte_left.saturating_sub(1);
        let pace = self.pace();
        let is_back = self.recovery().is_some() && self.is_in_stance(figure, tuning);
        let cause = match &mut self.action {
            Action::Ready | Action::Engaged(_) => return None,
            Action::Swing(swing) => {
                let was_committed = swing.is_committed();
                if !swing.advance(pace, tuning) {
                    return (!was_committed && swing.is_committed()).then_some(Note::Committed);
                }
                let is_turned = swing.is_turning();
                self.action = Action::Recover(Recovery { is_turned, ..Recovery::new(Cause::Swing, 0) });
                return None;
            }
            Action::Parry(parry) => {
                parry.elapsed += 1;
                if parry.is_over() && !parry.has_met {
                    self.recover(Cause::Parry, 0);
                    return None;
                }
                parry.is_over().then_some(Cause::Parry)?
            }
            Action::Dodge { elapsed, .. } => {
                *elapsed += 1;
                (*elapsed >= ticks(tuning.dodge.step_s + tuning.dodge.recover_s)).then_some(Cause::Dodge)?
            }
            Action::Recover(recovery) => {
                if recovery.limp_left > 0 || poise.is_reeling() {
                    recovery.limp_left = recovery.limp_left.saturating_sub(1);
                    return None;
                }
                recovery.returning_for += 1;
                // A weapon caught on a wall must not keep its owner helpless.
                let has_given_up = recovery.returning_for >= ticks(tuning.arms.longest_return_s * pace);
                let needs_no_weapon = recovery.cause == Cause::Stagger;
                (!poise.is_staggered() && (is_back || has_given_up || needs_no_weapon))
                    .then_some(recovery.cause)?
            }
        };
        self.action = Action::Ready;
        Some(Note::Ready(cause))
    }
}
