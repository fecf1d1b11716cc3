//! The melee part of a fighter: what it holds, what it is doing, and how time moves that on.

use std::sync::Arc;

use glam::Vec2;

use super::action::Recovery;
use super::clash::Impact;
use super::fatigue::Streaks;
use super::footwork::RunUp;
use super::request::Sequel;
use super::stature::Stature;
use super::swing::NearMiss;
use super::window::WindowClock;
use super::{
    Action, Armament, Attack, Cause, Engagement, Footwork, Guard, LinkOutcome, MeleeTuning, Moveset,
    Property, Swing, Turn, WornShield,
};
use super::{Button, Move, Request};
use crate::basics::Name;
use crate::basics::digest::Digest;
use crate::basics::quirks::Quirk;
use crate::basics::units::{Tick, ticks};
use crate::physics::{Body, Hand, Held};
use crate::resolution::Poise;

/// A fencer's body in the solver, with what is in each hand.
pub struct Figure<'a> {
    pub body: &'a mut Body,
    pub weapon: &'a mut Option<Held>,
    pub shield: &'a mut Option<Held>,

    /// What it strikes with in an attack that needs no weapon, for as long as that lasts.
    pub ball: &'a mut Option<Held>,
}

/// Whoever an attack is measured against: the locked target, or failing that the enemy ahead.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub position: Vec2,
    pub velocity: Vec2,
    pub size: f32,
}

/// What the rest of the fight tells a fencer each tick.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub mark: Option<Mark>,
    pub is_locked: bool,
    pub engagement: Option<Engagement>,
    pub strength: f32,
    pub size: f32,
    pub energy: f32,
    /// Multipliers from class, armor, buffs, ground and stagger.
    pub move_speed: f32,
    pub turn_speed: f32,
    /// From buffs. It quickens every motion of the arms.
    pub haste: f32,
    /// The stat, which leaves the stroke alone.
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
#[derive(Clone, Debug)]
pub enum Note {
    Swung,
    Feinted,
    Committed,
    /// Its stroke touched nothing.
    Whiffed(Attack, Option<NearMiss>),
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
    /// Ticks until it can act again after a blow.
    pub stun_left: Tick,
    pub last_stroke: Option<LinkOutcome>,
    /// Ticks after an escape in which it can't be seized.
    pub(super) wary_left: Tick,
    /// The hits that it has taken since it could last act.
    pub(super) hits_taken: u32,
    /// Ticks in which a strike comes after a dodge.
    pub(super) dodged_left: Tick,
    pub(super) run_up: RunUp,
    pub(super) streaks: Streaks,
    /// The windows of the swing that it is recovering from, unless something has cut in.
    pub(super) lingering: Option<WindowClock>,
    /// The time, as its windows are written, before which their effects have been had.
    pub(super) effects_from: Tick,
    /// The way of the step that went with its last action.
    pub(super) step_taken: Vec2,
    pub(super) sequel: Option<Sequel>,
    pub(super) stature: Stature,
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

    /// Whether it has a swing that can still be called off.
    pub(crate) fn is_uncommitted(&self) -> bool {
        self.swing().is_some_and(|swing| !swing.is_committed())
    }

    pub fn swing(&self) -> Option<&Swing> {
        match &self.action {
            Action::Swing(swing) => Some(swing),
            _ => None,
        }
    }

    pub fn current_move(&self) -> Option<&Move> {
        match &self.action {
            Action::Move(own) => Some(own),
            _ => None,
        }
    }

    /// What events call the attack or the move that it is making.
    pub fn making(&self) -> Option<&Name> {
        self.swing().map(|swing| swing.attack.reported_name()).or_else(|| Some(&self.current_move()?.name))
    }

    pub fn holds(&self, hand: Hand) -> bool {
        match hand {
            Hand::Weapon => self.armament.is_some(),
            Hand::Shield => self.shield.is_some(),
            Hand::Body => true,
        }
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.action, Action::Ready)
    }

    pub fn is_casting(&self) -> bool {
        matches!(self.action, Action::Cast)
    }

    /// Whether something outside it is in charge.
    pub(super) fn is_taken_up(&self) -> bool {
        matches!(self.action, Action::Cast | Action::Engaged)
    }

    pub(super) fn engage(&mut self) {
        (self.action, self.stun_left, self.lingering) = (Action::Engaged, 0, None);
    }

    pub fn recovery(&self) -> Option<&Recovery> {
        match &self.action {
            Action::Recover(recovery) => Some(recovery),
            _ => None,
        }
    }

    /// Whether the guard that it wants is one that it can hold just now.
    pub fn is_guarding(&self) -> bool {
        let can_guard = match self.action {
            Action::Ready | Action::Parry(_) => true,
            Action::Recover(recovery) => recovery.is_stun() && recovery.limp_left == 0,
            _ => false,
        };
        self.guard.is_some() && can_guard
    }

    pub fn is_braced(&self) -> bool {
        self.is_guarding() && (self.footwork == Footwork::Stop || self.footwork.is_forward())
    }

    pub fn is_untouchable(&self, tuning: &MeleeTuning) -> bool {
        matches!(self.action, Action::Dodge { elapsed, .. } if elapsed < ticks(tuning.dodge.untouchable_s))
            || self.has(&Property::Untouchable)
    }

    /// Whether no blade, missile or hand can reach it, or what it holds.
    pub fn is_out_of_touch(&self, tuning: &MeleeTuning) -> bool {
        self.is_untouchable(tuning) && !tuning.quirks.has(Quirk::UntouchableIsTouched)
    }

    /// Whether nothing can move it.
    pub fn is_planted(&self, tuning: &MeleeTuning) -> bool {
        self.has(&Property::Armor) && !tuning.quirks.has(Quirk::ArmorIsPushed)
    }

    /// Whether another's attack or grip can neither move it nor put it off. Its own can still be parried.
    pub fn is_unshakeable(&self, tuning: &MeleeTuning) -> bool {
        self.is_planted(tuning) || self.is_out_of_touch(tuning)
    }

    /// Whether what is in this hand is attacking, and so meets whatever is in its way.
    pub fn is_live(&self, hand: Hand, tuning: &MeleeTuning) -> bool {
        self.swing().is_some_and(|swing| swing.hand() == hand && swing.is_live(tuning))
    }

    /// Lets a swing that is under way take up new numbers.
    pub fn retune(&mut self, tuning: &MeleeTuning) {
        match &mut self.action {
            Action::Swing(swing) => swing.retune(tuning),
            Action::Move(own) => {
                own.numbers = Arc::clone(tuning.moves.get(&own.name).unwrap_or(&own.numbers));
            }
            _ => {}
        }
        if let Some(WindowClock { attack, .. }) = &mut self.lingering {
            *attack = tuning.attack(&attack.name, attack.side).unwrap_or_else(|| attack.clone());
        }
    }

    /// Drops whatever it was doing, and hangs limp for a while before coming back on guard.
    pub fn recover(&mut self, cause: Cause, limp: Tick) {
        (self.sequel, self.lingering) = (None, None);
        self.action = Action::Recover(Recovery::new(cause, limp));
    }

    /// As [`Self::recover`], but never shortens an opening that it already suffers.
    pub fn throw_open(&mut self, cause: Cause, limp: Tick) {
        if !self.is_taken_up() {
            self.recover(cause, limp.max(self.recovery().map_or(0, |recovery| recovery.limp_left)));
        }
    }

    /// Having forced the other blade aside, it can strike at once, as after a perfect parry.
    pub fn seize_opening(&mut self, tuning: &MeleeTuning) {
        self.action = Action::Ready;
        self.riposte_left = ticks(tuning.swing.riposte_window_s);
    }

    /// Drops whatever it was doing, as something to recover from.
    pub fn abandon(&mut self) {
        let cause = match self.action {
            Action::Ready => return,
            Action::Swing(_) => Cause::Swing,

            Action::Move(_) => Cause::Move,
            Action::Parry(_) => Cause::Parry,
            Action::Dodge { .. } => Cause::Dodge,
            Action::Recover(recovery) => recovery.cause,
            Action::Cast => Cause::Cast,
            Action::Engaged => Cause::Bind,
        };
        self.recover(cause, 0);
    }

    /// Drops whatever it was doing, with nothing to recover from.
    pub fn reset(&mut self) {
        self.sequel.take_if(|sequel| sequel.stroke.is_none());
        (self.action, self.lingering) = (Action::Ready, None);
    }

    pub fn lose_shield(&mut self) {
        self.shield = None;
        if self.swing().is_some_and(|swing| swing.hand() == Hand::Shield) {
            self.recover(Cause::Swing, 0);
        }
    }

    /// A poise break cancels the current action, but gives back no guard that was lost.
    pub fn stagger(&mut self) {
        (self.riposte_left, self.sequel) = (0, None);
        let is_unguarded =
            |recovery: &Recovery| recovery.is_open() || (recovery.is_stun() && recovery.limp_left > 0);
        if !self.recovery().is_some_and(is_unguarded) {
            self.recover(Cause::Stagger, 0);
        }
    }

    /// Adds what it holds and is doing to a fight's hash.
    pub fn digest(&self, digest: &mut Digest) {
        digest.name(self.armament.as_ref().map(|armament| &armament.name));
        digest.numbers([self.shield.as_ref().map_or(0.0, WornShield::mass_kg)]);
        digest.word(self.guard.map_or("", Guard::into));
        digest.counts([
            self.footwork as u32,
            self.is_tilted.into(),
            self.riposte_left,
            self.stun_left,
            self.hits_taken,
            self.wary_left,
        ]);
        self.streaks.digest(digest);
        let own = self.current_move();
        digest.name(self.swing().map(|swing| &swing.attack.name).or(own.map(|own| &own.name)));
        digest.counts(own.into_iter().flat_map(|own| [own.held_for, own.is_let_go.into()]));
        digest.counts(match &self.action {
            Action::Ready => [0, 0],
            Action::Swing(swing) => [1, swing.elapsed],
            Action::Parry(parry) => [2, parry.elapsed],
            Action::Dodge { elapsed, .. } => [3, *elapsed],
            Action::Recover(recovery) => [4, recovery.limp_left],
            Action::Cast | Action::Engaged => [5, 0],

            Action::Move(own) => [6, own.elapsed],
        });
    }

    /// Lets a tick pass.
    pub fn advance(&mut self, figure: &Figure<'_>, poise: &Poise, tuning: &MeleeTuning) -> Option<Note> {
        for left in [&mut self.riposte_left, &mut self.stun_left, &mut self.dodged_left, &mut self.wary_left]
        {
            *left = left.saturating_sub(1);
        }
        self.run_up.advance(self.footwork, self.is_ready(), &tuning.footwork);
        self.advance_sequel();
        self.streaks.advance();
        if let Some(clock) = &mut self.lingering {
            clock.since_windup += 1;
        }
        let pace = self.pace();
        let way_back = self.recovery().and_then(|_| self.ticks_from_stance(figure, tuning));
        let cause = match &mut self.action {
            Action::Ready | Action::Cast | Action::Engaged => return None,
            Action::Swing(_) => return self.advance_swing(tuning),

            Action::Move(own) => {
                if own.input == Some(Request::Button(Button::Dodge)) {
                    self.dodged_left = ticks(tuning.dodge.follow_up_s);
                }
                own.advance().then_some(())?;
                if self.stun_left > 0 {
                    self.recover(Cause::BlockStun, 0);
                    return None;
                }
                Cause::Move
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
                self.dodged_left = ticks(tuning.dodge.follow_up_s);
                (*elapsed >= ticks(tuning.dodge.step_s + tuning.dodge.recover_s)).then_some(Cause::Dodge)?
            }
            Action::Recover(recovery) if recovery.is_stun() => {
                (self.stun_left == 0 && !poise.is_staggered()).then_some(recovery.cause)?
            }
            Action::Recover(recovery) => {
                if recovery.limp_left > 0 || poise.is_reeling() {
                    recovery.limp_left = recovery.limp_left.saturating_sub(1);
                    return None;
                }
                recovery.returning_for += 1;
                let keeps_time = recovery.is_redirected && !tuning.quirks.has(Quirk::LateGuardDelays);
                recovery.due_in =
                    if keeps_time { recovery.due_in.saturating_sub(1) } else { way_back.unwrap_or(0) };
                let is_back = way_back.is_none() || recovery.due_in == 0;
                // A weapon caught on a wall must not keep its owner helpless.
                let has_given_up = recovery.returning_for >= ticks(tuning.arms.longest_return_s * pace);
                let needs_no_weapon = recovery.cause == Cause::Stagger;
                (!poise.is_staggered() && self.stun_left == 0 && (is_back || has_given_up || needs_no_weapon))
                    .then_some(recovery.cause)?
            }
        };
        (self.action, self.hits_taken, self.lingering) = (Action::Ready, 0, None);
        Some(Note::Ready(cause))
    }

    fn advance_swing(&mut self, tuning: &MeleeTuning) -> Option<Note> {
        let pace = self.pace();
        let Action::Swing(swing) = &mut self.action else { return None };
        let was_committed = swing.is_committed();
        let is_over = swing.advance(pace, tuning);
        let mut note = (!was_committed && swing.is_committed()).then_some(Note::Committed);
        let recovery =
            Recovery { is_turned: is_over && swing.is_turning(), ..Recovery::new(Cause::Swing, 0) };
        if is_over && !tuning.quirks.has(Quirk::WindowsEndWithTheSwing) {
            self.lingering = swing.window_clock();
        }
        if swing.outcome.is_none() && (is_over || swing.is_spent(tuning)) {
            note = swing.is_untouched().then(|| Note::Whiffed(swing.attack.clone(), swing.near_miss));
            self.conclude(LinkOutcome::Whiff);
        }
        if is_over {
            self.action = Action::Recover(recovery);
        }
        note
    }
}
