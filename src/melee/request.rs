//! What a fencer can be asked to do, and whether it can: at once, or by a link out of a recovery.

use super::parry::Parry;
use super::{
    Action, Attack, Button, Cause, Engagement, Fencer, Figure, Footwork, Guard, Link, LinkOutcome,
    MeleeTuning, Note, Part, Refusal, Situation, Slot, Swing,
};
use super::{Move, Side};
use crate::basics::Name;
use crate::basics::quirks::Quirk;
use crate::basics::units::Tick;
use crate::physics::{Body, Hand};

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Button(Button),
    /// An attack of the catalog.
    Named(Name),
    /// A move, or an ability.
    Use(Name),
}

/// What a request comes to.
#[derive(Clone, Debug)]
pub struct Called {
    pub name: Name,
    pub side: Option<Side>,
}

/// The last stroke or move, for as long as one of its links may follow.
#[derive(Clone, Debug)]
pub struct Sequel {
    links: Vec<Link>,
    /// None after a move.
    pub stroke: Option<(LinkOutcome, Option<Side>)>,
    pub elapsed: Tick,
}

impl Request {
    fn suits(&self, link: &Link, footwork: Footwork) -> bool {
        match self {
            Self::Button(button) => link.input == *button && link.accepts(footwork),
            Self::Named(name) => link.to.as_ref().map_or(link.is_attack(), |to| to == name),

            Self::Use(name) => link.to.as_ref() == Some(name),
        }
    }
}

impl Sequel {
    fn new(links: &[Link], stroke: Option<(LinkOutcome, Option<Side>)>) -> Option<Self> {
        let follows = |link: &&Link| stroke.is_none_or(|(outcome, _)| link.on.contains(&outcome));
        (!links.is_empty()).then(|| Self {
            links: links.iter().filter(follows).cloned().collect(),
            stroke,
            elapsed: 0,
        })
    }

    /// The links that are open, or yet to open.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(|link| self.elapsed <= *link.span().end())
    }

    pub fn side(&self) -> Option<Side> {
        self.stroke?.1
    }
}

impl Fencer {
    /// Settles how its stroke ended. A wound outranks a block.
    pub fn conclude(&mut self, outcome: LinkOutcome) {
        let Action::Swing(swing) = &mut self.action else { return };
        if outcome == LinkOutcome::Hit || swing.outcome.is_none() {
            (swing.outcome, self.last_stroke) = (Some(outcome), Some(outcome));
            self.sequel = Sequel::new(&swing.attack.numbers.links, Some((outcome, swing.attack.side)));
        }
    }

    /// A perfect parry has thrown it open, and only a link can get it out of that.
    pub fn suffer_parry(&mut self, attack: &Attack) {
        self.last_stroke = Some(LinkOutcome::Parried);
        if !self.is_taken_up() {
            self.sequel = Sequel::new(&attack.numbers.links, Some((LinkOutcome::Parried, attack.side)));
        }
    }

    pub fn sequel(&self) -> Option<&Sequel> {
        self.sequel.as_ref()
    }

    pub(super) fn advance_sequel(&mut self) {
        if self.sequel.is_none() {
            return;
        }
        let (is_taken_up, is_held) = (self.is_taken_up(), self.current_move().is_some_and(Move::is_held));
        self.sequel.take_if(|sequel| {
            sequel.elapsed += Tick::from(!is_held);
            is_taken_up || sequel.links().next().is_none()
        });
    }

    /// Of the links that suit, one that asks for this step goes before one that takes any.
    fn best_link<'a>(
        links: impl Iterator<Item = &'a Link>,
        request: &Request,
        footwork: Footwork,
    ) -> Option<&'a Link> {
        links.filter(|link| request.suits(link, footwork)).min_by_key(|link| link.step.is_none())
    }

    fn open_link(&self, request: &Request, footwork: Footwork) -> Option<&Link> {
        let sequel = self.sequel.as_ref()?;
        Self::best_link(
            sequel.links().filter(|link| link.span().contains(&sequel.elapsed)),
            request,
            footwork,
        )
    }

    /// Whether the request would begin something now, without cutting a wind-up short.
    pub fn is_free_for(&self, request: &Request) -> bool {
        let lets_go = self.swing().is_some_and(|swing| swing.is_poised() && swing.is_held_by(request));
        let is_holding = self.current_move().is_some_and(Move::is_held);
        self.is_ready() || lets_go || is_holding || self.open_link(request, self.footwork).is_some()
    }

    /// A link that the request takes now, or may take once the stroke has its outcome.
    pub fn coming_link(&self, request: &Request, footwork: Footwork) -> Option<&Link> {
        match self.swing().filter(|swing| swing.outcome.is_none()) {
            Some(swing) => Self::best_link(swing.attack.numbers.links.iter(), request, footwork),
            None => Self::best_link(self.sequel.as_ref()?.links(), request, footwork),
        }
    }

    /// What a request would make now, with this step and at this distance. Of an input's `first`
    /// list, only one that `is_allowed` counts.
    pub fn call(
        &self,
        request: &Request,
        footwork: Footwork,
        distance_m: Option<f32>,
        is_allowed: impl Fn(&Name) -> bool,
        tuning: &MeleeTuning,
    ) -> Option<Called> {
        let called = |name: &Name| Called { name: name.clone(), side: footwork.side() };
        let table = match *request {
            Request::Button(button) => Some(self.moveset.table(button)),
            Request::Named(_) | Request::Use(_) => None,
        };
        if let Some(name) = table.and_then(|table| table.first.iter().find(|name| is_allowed(name))) {
            return Some(called(name));
        }
        let link = self.open_link(request, footwork).zip(self.sequel.as_ref());
        if let Some((link @ Link { to: Some(name), .. }, sequel)) = link {
            return Some(Called { name: name.clone(), side: link.side(footwork, sequel.side()) });
        }
        if let Request::Named(name) | Request::Use(name) = request {
            return Some(called(name));
        }
        let is_near = distance_m.is_some_and(|distance_m| distance_m <= self.close_range_m(tuning));
        let slots = [
            (self.riposte_left > 0).then_some(Slot::Riposte),
            (self.dodged_left > 0).then_some(Slot::AfterDodge),
            (footwork.is_forward() && self.run_up.share(&tuning.footwork) >= 1.0).then_some(Slot::Running),
            Some(Slot::of(footwork, self.guard, is_near)),
            Some(Slot::Any),
        ];
        slots.into_iter().flatten().find_map(|slot| table?.get(slot)).map(called)
    }

    /// Fails unless it is ready, or in a wind-up that it can still abandon.
    pub fn check_free(&self, situation: &Situation) -> Result<(), Refusal> {
        match &self.action {
            _ if situation.engagement == Some(Engagement::Grapple) => Err(Refusal::Grappling),
            _ if situation.is_staggered => Err(Refusal::Staggered),
            Action::Ready => Ok(()),
            Action::Swing(swing) if !swing.is_committed() => Ok(()),
            Action::Swing(_) => Err(Refusal::Committed),
            Action::Recover(_) | Action::Move(_) if self.stun_left > 0 => Err(Refusal::Stunned),
            Action::Recover(_) => Err(Refusal::Recovering),
            Action::Engaged => Err(Refusal::Bound),
            Action::Parry(_) | Action::Dodge { .. } | Action::Cast | Action::Move(_) => Err(Refusal::Busy),
        }
    }

    /// As [`Self::check_free`], unless a link lets it in. Returns whether one does. A move that can
    /// be held lets its own input in too, and so begins afresh.
    pub fn admit(&self, request: &Request, situation: &Situation) -> Result<bool, Refusal> {
        if let Some(own) = self.current_move() {
            if self.stun_left > 0 {
                return Err(Refusal::Stunned);
            }
            if own.numbers.hold.is_some() && own.input.as_ref() == Some(request) {
                return Ok(false);
            }
        }
        let is_linked = self.open_link(request, self.footwork).is_some() && !self.is_taken_up();
        if is_linked { Ok(true) } else { self.check_free(situation).map(|()| false) }
    }

    fn begin(&mut self, action: Action) {
        (self.action, self.sequel, self.lingering, self.dodged_left) = (action, None, None, 0);
        self.effects_from = 0;
        self.step_taken =
            if self.footwork == Footwork::Stop { Footwork::Back } else { self.footwork }.direction();
    }

    /// Starts a move, whatever it was doing. The caller has asked whether it may, and takes the costs.
    pub fn start_move(&mut self, own: Move) {
        let sequel = Sequel::new(&own.numbers.links, None);
        self.begin(Action::Move(own));
        (self.sequel, self.stun_left) = (sequel, 0);
    }

    /// Ends a move's hold, or skips it if it is yet to come.
    pub fn let_move_go(&mut self) {
        if let Action::Move(own) = &mut self.action {
            own.is_let_go = true;
        }
    }

    /// The input that holds its attack or its move, or will.
    pub fn held_by(&self) -> Option<&Request> {
        match &self.action {
            Action::Move(own) => own.input.as_ref().filter(|_| own.numbers.hold.is_some() && !own.is_let_go),
            Action::Swing(swing) => swing.release.as_ref().filter(|release| swing.is_held_by(release)),
            _ => None,
        }
    }

    pub fn can_let_go(&self) -> bool {
        self.held_by().is_some()
    }

    /// Whether it is in a move that its own input would begin afresh.
    pub fn can_begin_afresh(&self) -> bool {
        self.stun_left == 0
            && self.current_move().is_some_and(|own| own.numbers.hold.is_some() && own.input.is_some())
    }

    /// Lets go of any hold.
    pub fn let_go(&mut self) {
        self.let_move_go();
        if let Action::Swing(swing) = &mut self.action {
            swing.release = None;
        }
    }

    /// Lets a held attack go, if this is its input.
    pub fn release(&mut self, request: &Request) -> bool {
        match &mut self.action {
            Action::Swing(swing) if swing.is_held_by(request) => swing.release.take().is_some(),
            _ => false,
        }
    }

    /// Starts an attack, or turns an uncommitted one into it. The caller takes its energy.
    pub fn strike(
        &mut self,
        (request, attack): (&Request, Option<Attack>),
        body: &Body,
        technique: Option<Name>,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Result<Note, Refusal> {
        let is_linked = self.admit(request, situation)?;
        match attack.as_ref().map_or(Hand::Weapon, Attack::hand) {
            hand if self.holds(hand) => {}
            Hand::Shield => return Err(Refusal::NoShield),
            Hand::Weapon | Hand::Body => return Err(Refusal::Disarmed),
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
    fn check_feint(&self, old: &Swing, request: &Request, attack: &Attack) -> Result<(), Refusal> {
        let link = self.coming_link(request, self.footwork);
        let is_meant_as_link = link.is_some_and(|link| {
            link.step.is_some() || self.footwork == Footwork::Stop || matches!(request, Request::Named(_))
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

    /// Starts an attack that a bind or an effect leads to, whatever the fencer was doing.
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
        self.admit(&Request::Named(tuning.shield.bash.clone()), situation)?;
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
        self.admit(&Request::Button(Button::Parry), situation)?;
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
        self.admit(&Request::Button(Button::Dodge), situation)?;
        let direction =
            if self.footwork == Footwork::Stop { Footwork::Back } else { self.footwork }.direction();
        body.velocity = body.direction_to_world(direction.extend(0.0)).truncate()
            * tuning.dodge.speed_m_s
            * situation.move_speed.min(1.0);
        self.begin(Action::Dodge { direction, elapsed: 0 });
        Ok(())
    }
}
