//! What a fencer can be asked to do, and whether it can: at once, or by a link out of a recovery.

use super::parry::Parry;
use super::{
    Action, Attack, Button, Cause, Engagement, Fencer, Figure, Footwork, Guard, Link, LinkOutcome,
    MeleeTuning, Note, Part, Refusal, Situation, Slot, Swing,
};
use crate::basics::Name;
use crate::basics::quirks::Quirk;
use crate::basics::units::Tick;
use crate::physics::{Body, Hand};

#[derive(Clone, Debug, PartialEq)]
pub enum AttackRequest {
    Button(Button),
    /// An attack of the catalog.
    Named(Name),
}

/// The last stroke and its outcome, for as long as one of its links may follow.
#[derive(Clone, Debug)]
pub struct Sequel {
    pub attack: Attack,
    pub outcome: LinkOutcome,
    pub elapsed: Tick,
}

impl AttackRequest {
    fn suits(&self, link: &Link, footwork: Footwork) -> bool {
        match self {
            Self::Button(button) => link.input == *button && link.accepts(footwork),
            Self::Named(name) => link.is_attack() && link.to.as_ref().is_none_or(|to| to == name),
        }
    }
}

impl Sequel {
    /// The links that are open, or yet to open.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        let links = self.attack.numbers.links.iter();
        links.filter(|link| link.on.contains(&self.outcome) && self.elapsed <= *link.span().end())
    }
}

impl Fencer {
    /// Settles how its stroke ended. A wound outranks a block.
    pub fn conclude(&mut self, outcome: LinkOutcome) {
        let Action::Swing(swing) = &mut self.action else { return };
        if outcome == LinkOutcome::Hit || swing.outcome.is_none() {
            (swing.outcome, self.last_stroke) = (Some(outcome), Some(outcome.into()));
            let has_links = !swing.attack.numbers.links.is_empty();
            self.sequel = has_links.then(|| Sequel { attack: swing.attack.clone(), outcome, elapsed: 0 });
        }
    }

    pub fn sequel(&self) -> Option<&Sequel> {
        self.sequel.as_ref()
    }

    pub(super) fn advance_sequel(&mut self) {
        let is_taken_up = self.is_taken_up();
        self.sequel.take_if(|sequel| {
            sequel.elapsed += 1;
            is_taken_up || sequel.links().next().is_none()
        });
    }

    /// Of the links that suit, one that asks for this step goes before one that takes any.
    fn best_link<'a>(
        links: impl Iterator<Item = &'a Link>,
        request: &AttackRequest,
        footwork: Footwork,
    ) -> Option<&'a Link> {
        links.filter(|link| request.suits(link, footwork)).min_by_key(|link| link.step.is_none())
    }

    fn open_link(&self, request: &AttackRequest, footwork: Footwork) -> Option<&Link> {
        let sequel = self.sequel.as_ref()?;
        Self::best_link(
            sequel.links().filter(|link| link.span().contains(&sequel.elapsed)),
            request,
            footwork,
        )
    }

    /// Whether the request would begin something now, without cutting a wind-up short.
    pub fn is_free_for(&self, request: &AttackRequest) -> bool {
        let lets_go = self.swing().is_some_and(|swing| swing.is_poised() && swing.is_held_by(request));
        self.is_ready() || lets_go || self.open_link(request, self.footwork).is_some()
    }

    /// A link that the request takes now, or may take once the stroke has its outcome.
    pub fn coming_link(&self, request: &AttackRequest, footwork: Footwork) -> Option<&Link> {
        match self.swing().filter(|swing| swing.outcome.is_none()) {
            Some(swing) => Self::best_link(swing.attack.numbers.links.iter(), request, footwork),
            None => Self::best_link(self.sequel.as_ref()?.links(), request, footwork),
        }
    }

    /// The attack that a request would make now, with this step and at this distance.
    pub fn attack_for(
        &self,
        request: &AttackRequest,
        footwork: Footwork,
        distance_m: Option<f32>,
        tuning: &MeleeTuning,
    ) -> Option<Attack> {
        let link = self.open_link(request, footwork).zip(self.sequel.as_ref());
        if let Some((link @ Link { to: Some(name), .. }, sequel)) = link {
            return tuning.attack(name, link.side(footwork, sequel.attack.side));
        }
        let name = match *request {
            AttackRequest::Named(ref name) => name,
            AttackRequest::Button(button) => {
                let is_near = distance_m.is_some_and(|distance_m| distance_m <= self.close_range_m(tuning));
                let slots = [
                    (self.riposte_left > 0).then_some(Slot::Riposte),
                    (self.dodged_left > 0).then_some(Slot::AfterDodge),
                    (footwork.is_forward() && self.run_up.share(&tuning.footwork) >= 1.0)
                        .then_some(Slot::Running),
                    Some(Slot::of(footwork, self.guard, is_near)),
                ];
                slots.into_iter().flatten().find_map(|slot| self.moveset.name_in(button, slot))?
            }
        };
        tuning.attack(name, footwork.side())
    }

    /// Fails unless it is ready, or in a wind-up that it can still abandon.
    pub fn check_free(&self, situation: &Situation) -> Result<(), Refusal> {
        match &self.action {
            _ if situation.engagement == Some(Engagement::Grapple) => Err(Refusal::Grappling),
            _ if situation.is_staggered => Err(Refusal::Staggered),
            Action::Ready => Ok(()),
            Action::Swing(swing) if !swing.is_committed() => Ok(()),
            Action::Swing(_) => Err(Refusal::Committed),
            Action::Recover(_) if self.stun_left > 0 => Err(Refusal::Stunned),
            Action::Recover(_) => Err(Refusal::Recovering),
            Action::Engaged => Err(Refusal::Bound),
            Action::Parry(_) | Action::Dodge { .. } | Action::Cast => Err(Refusal::Busy),
        }
    }

    /// As [`Self::check_free`], unless a link lets it in. Returns whether one does.
    fn admit(&self, request: &AttackRequest, situation: &Situation) -> Result<bool, Refusal> {
        let is_linked = self.open_link(request, self.footwork).is_some() && !self.is_taken_up();
        if is_linked { Ok(true) } else { self.check_free(situation).map(|()| false) }
    }

    fn begin(&mut self, action: Action) {
        (self.action, self.sequel, self.lingering, self.dodged_left) = (action, None, None, 0);
    }

    /// Lets a held attack go, if this is its input.
    pub fn release(&mut self, request: &AttackRequest) -> bool {
        match &mut self.action {
            Action::Swing(swing) if swing.is_held_by(request) => swing.release.take().is_some(),
            _ => false,
        }
    }

    /// Starts an attack, or turns an uncommitted one into it. The caller takes its energy.
    pub fn strike(
        &mut self,
        request: &AttackRequest,
        body: &Body,
        technique: Option<Name>,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Result<Note, Refusal> {
        let is_linked = self.admit(request, situation)?;
        let distance_m = situation.mark.map(|mark| mark.position.distance(body.position));
        let attack = self.attack_for(request, self.footwork, distance_m, tuning);
        if attack.as_ref().is_some_and(|attack| attack.hand() == Hand::Shield) {
            self.shield.as_ref().ok_or(Refusal::NoShield)?;
        } else {
            self.armament.as_ref().ok_or(Refusal::Disarmed)?;
        }
        let attack = attack.ok_or(Refusal::NoAttack)?;
        let feinted = self.swing().filter(|_| !is_linked);
        feinted.map_or(Ok(()), |old| self.check_feint(old, request, &attack))?;
        if situation.energy < attack.numbers.energy {
            return Err(Refusal::NoEnergy);
        }
        let begin = |haste| Swing::new(attack.clone(), self.armament.as_ref(), haste, situation, tuning);
        let (mut swing, note) = match feinted {
            Some(old) => {
                let heft = self.armament.as_ref().map_or(1.0, |armament| armament.heft);
                (begin(begin(1.0).feint_haste(old, tuning)).redirected_from(old, heft, tuning), Note::Feinted)
            }
            None if self.riposte_left > 0 => (begin(tuning.swing.riposte_windup), Note::Swung),
            None => (begin(1.0), Note::Swung),
        };
        swing.technique = technique.or(swing.technique);
        (swing.is_linked, swing.release) = (is_linked, Some(request.clone()));
        self.set_off(swing, body, tuning);
        self.riposte_left = 0;
        Ok(note)
    }

    /// An early press for the next attack of a string is no feint, unless it has a step of its own.
    fn check_feint(&self, old: &Swing, request: &AttackRequest, attack: &Attack) -> Result<(), Refusal> {
        let link = self.coming_link(request, self.footwork);
        let is_meant_as_link = link.is_some_and(|link| {
            link.step.is_some()
                || self.footwork == Footwork::Stop
                || matches!(request, AttackRequest::Named(_))
        });
        if old.attack == *attack {
            Err(Refusal::SameAttack)
        } else if old.is_linked || is_meant_as_link {
            Err(Refusal::Committed)
        } else {
            Ok(())
        }
    }

    fn set_off(&mut self, mut swing: Swing, body: &Body, tuning: &MeleeTuning) {
        swing.prolong_by(self.streaks.extend(&swing.attack, tuning));
        swing.carried_m_s = self.carried_m_s(&swing.attack, body, tuning);
        self.begin(Action::Swing(swing));
    }

    /// The speed that an attack would keep from its run-up, if it began now.
    pub fn carried_m_s(&self, attack: &Attack, body: &Body, tuning: &MeleeTuning) -> f32 {
        attack.numbers.momentum
            * (self.run_up.share(&tuning.footwork) * body.velocity.dot(body.facing).max(0.0))
    }

    /// Starts an attack that a bind leads to, whatever the fencer was doing.
    pub fn launch(&mut self, attack: Attack, haste: f32, situation: &Situation, tuning: &MeleeTuning) {
        let mut swing = Swing::new(attack, self.armament.as_ref(), haste, situation, tuning);
        swing.is_announced = swing.attack.part() != Part::Pommel;
        if !tuning.quirks.has(Quirk::FatigueKeepsOneStreak) {
            swing.prolong_by(self.streaks.extend(&swing.attack, tuning));
        }
        self.begin(Action::Swing(swing));
    }

    /// The caller takes its energy.
    pub fn bash(&mut self, body: &Body, situation: &Situation, tuning: &MeleeTuning) -> Result<(), Refusal> {
        self.shield.as_ref().ok_or(Refusal::NoShield)?;
        self.admit(&AttackRequest::Named(tuning.shield.bash.clone()), situation)?;
        let attack = tuning.attack(&tuning.shield.bash, None).ok_or(Refusal::NoAttack)?;
        if situation.energy < attack.numbers.energy {
            return Err(Refusal::NoEnergy);
        }
        let mut swing = Swing::new(attack, self.armament.as_ref(), 1.0, situation, tuning);
        swing.is_announced = false;
        self.set_off(swing, body, tuning);
        Ok(())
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
        if let Action::Recover(recovery) = &mut self.action {
            recovery.is_redirected |= self.guard != guard && recovery.returning_for > 1;
        }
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
        self.admit(&AttackRequest::Button(Button::Parry), situation)?;
        let parry = match (guard, &figure.weapon) {
            (Some(guard), _) if self.shield.is_some() => {
                Parry::from_guard(guard, self.shield_stance(tuning), tuning)
            }
            (_, None) => return Err(Refusal::Disarmed),
            (Some(guard), Some(_)) => Parry::from_guard(guard, self.weapon_stance(tuning), tuning),
            (None, Some(weapon)) => Parry::beat(weapon.arm.target().hand, self.stature, tuning),
        };
        self.begin(Action::Parry(parry));
        Ok(())
    }

    /// Springs the way the feet are going, or back if they are still.
    pub fn dodge(
        &mut self,
        body: &mut Body,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Result<(), Refusal> {
        self.admit(&AttackRequest::Button(Button::Dodge), situation)?;
        let direction =
            if self.footwork == Footwork::Stop { Footwork::Back } else { self.footwork }.direction();
        body.velocity = body.direction_to_world(direction.extend(0.0)).truncate()
            * tuning.dodge.speed_m_s
            * situation.move_speed.min(1.0);
        self.begin(Action::Dodge { direction, elapsed: 0 });
        Ok(())
    }
}
