//! One attack, from wind-up to follow-through.
//!
//! The wind-up carries the weapon to the start of its path; partway through, the swing commits and
//! the facing locks. The arm then leads the weapon along the path at full *drive*. Each impulse
//! from another blade spends drive out of the attack's budget, and a spent attack coasts.

mod arm;
mod feet;
mod tell;

use glam::Vec2;
use strum::{Display, IntoStaticStr, VariantNames};

pub(super) use self::arm::ArmOrder;
use super::path::Course;
use super::stature::Stature;
use super::window::{Timeline, WindowClock};
use super::{Armament, Attack, LinkOutcome, MeleeTuning, Part, Request, Situation};
use crate::basics::Name;
use crate::basics::math::lerp;
use crate::basics::units::{Tick, progress, ticks};
use crate::physics::{Body, Hand, HeldId, Proximity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwingPhase {
    Windup,
    Active,
    FollowThrough,
}

/// Which way a stroke missed.
#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum WhiffReason {
    Short,
    Wide,
}

/// The nearest that a stroke came to its mark.
#[derive(Clone, Copy, Debug)]
pub struct NearMiss {
    pub how: WhiffReason,
    pub gap_m: f32,
}

/// How well a stroke landed.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    /// What its speed and its place on the blade multiplied its damage by.
    pub quality: f32,
    /// Whether the target was nearer than the weapon likes.
    pub is_cramped: bool,
}

#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent fact about the swing")]
pub struct Swing {
    pub attack: Attack,
    pub phase: SwingPhase,
    /// Ticks spent in this phase, and since the strike.
    pub elapsed: Tick,
    pub age: Tick,
    pub windup: Tick,
    pub active: Tick,
    pub commit_at: Tick,
    /// The share of the attack's force that feints have left.
    pub force: f32,
    /// The ability, if any, whose effects ride on this swing.
    pub technique: Option<Name>,
    pub is_pressing: bool,
    /// A bash and a bind's pommel have events of their own.
    pub is_announced: bool,
    /// Whether it came by a link from another.
    pub is_linked: bool,
    /// Whether an effect began it.
    pub is_compelled: bool,
    pub outcome: Option<LinkOutcome>,
    pub landing: Option<Landing>,
    /// Kept until it touches something.
    pub near_miss: Option<NearMiss>,
    /// The input that would let a held attack go, until it has come.
    pub release: Option<Request>,
    pub held_for: Tick,
    /// Which of its path's crossings of the front it is on.
    pub pass: usize,
    /// On this pass: the bodies it has entered, and how many of them it wounded.
    pub(super) entered: Vec<usize>,
    pub(super) wounded: u32,
    /// The guards that it has met, one for each fighter. Each is one clash.
    pub(super) met: Vec<HeldId>,
    /// Ticks spent on the attacks that it is a feint from.
    feinted_for: Tick,
    /// Ticks that a cast adds to its wind-up.
    delay: Tick,
    /// Consecutive ticks of steady contact while pressing.
    settled_for: Tick,
    pub(super) is_resting: bool,
    course: Course,
    stature: Stature,
    disguise: Tick,
    disguised_as: Option<Attack>,
    /// After each outcome.
    follow_through: [Tick; 4],
    /// How many times longer than listed its wind-up and follow-through take.
    pace: f32,
    lunge_lead: Tick,
    /// The speed that it has kept from a run-up.
    pub(super) carried_m_s: f32,
    length_m: f32,
    arm_m: f32,
    drive: f32,
    budget_n_s: f32,
    since_contact: Option<Tick>,
    stepped_m: f32,
    /// How far ahead it has taken the body.
    advanced_m: f32,
    has_landed: bool,
    has_touched: bool,
    committed_facing: Vec2,
}

impl Swing {
    /// `haste` scales the wind-up alone, as a riposte or a feint does.
    pub(super) fn new(
        attack: Attack,
        armament: Option<&Armament>,
        haste: f32,
        situation: &Situation,
        tuning: &MeleeTuning,
    ) -> Self {
        let numbers = &attack.numbers;
        let stature =
            Stature::attacking(situation.size, situation.mark.map_or(situation.size, |mark| mark.size));
        let course = Course::new(
            &numbers.path,
            attack.mirror(),
            stature,
            numbers.longest_arm_m(tuning) * stature.size,
        );
        let armament =
            armament.filter(|_| !matches!(attack.part(), Part::Shield | Part::Pommel | Part::Body { .. }));
        // A quick fighter's stroke is no faster, or every parry of it would change.
        let stroke_pace = armament.map_or(1.0, |armament| armament.pace) / situation.haste;
        let pace = stroke_pace / situation.attack_speed;
        let windup = ticks(numbers.windup_s * pace * haste).max(1);
        // The stroke is planned as fast as torque allows, t ∝ 1/√τ, and gravity adds to the torque.
        let gravity_share = armament.map_or(0.0, |armament| {
            let lever_m = armament.weapon.balance * armament.length_m() + tuning.swing.shortest_arm_m;
            armament.weapon.mass_kg * situation.gravity_m_s2 * lever_m
                / (tuning.arms.swing_torque_n_m * armament.grip())
        });
        // A longer arm has further to carry the point, and carries it no faster.
        let (arm_m, length_m) = (tuning.swing.longest_arm_m, armament.map_or(0.0, Armament::length_m));
        let span = (arm_m * stature.size + length_m) / (arm_m + length_m);
        let vigour = (situation.strength.sqrt() + gravity_share * course.descent()).max(0.25).sqrt();
        Self {
            phase: SwingPhase::Windup,
            elapsed: 0,
            age: 0,
            windup,
            active: ticks(numbers.active_s * stroke_pace * span / vigour).max(2),
            commit_at: windup.saturating_sub(ticks(numbers.commit_lead_s * pace * haste)).max(1),
            force: 1.0,
            technique: None,
            is_pressing: false,
            is_announced: true,
            is_linked: false,

            is_compelled: false,
            outcome: None,
            landing: None,
            near_miss: None,
            release: None,
            held_for: 0,
            pass: 0,
            entered: Vec::new(),
            wounded: 0,
            met: Vec::new(),
            feinted_for: 0,
            delay: 0,
            settled_for: 0,
            is_resting: false,
            course,
            stature,
            disguise: ticks(numbers.disguise_s * pace * haste),
            disguised_as: numbers.disguised_as.as_ref().and_then(|name| tuning.attack(name, attack.side)),
            follow_through: [LinkOutcome::Hit, LinkOutcome::Block, LinkOutcome::Parried, LinkOutcome::Whiff]
                .map(|outcome| ticks(numbers.follow_through_s(outcome) * pace)),
            pace,
            lunge_lead: ticks(numbers.lunge_lead_s).min(windup),
            carried_m_s: 0.0,
            length_m,
            arm_m: tuning.swing.shortest_arm_m * stature.size,
            drive: 1.0,
            budget_n_s: numbers.budget_n_s
                * situation.strength
                * armament.map_or(1.0, |armament| armament.heft),
            since_contact: None,
            stepped_m: 0.0,
            advanced_m: 0.0,
            has_landed: false,
            has_touched: false,
            committed_facing: Vec2::ZERO,
            attack,
        }
    }

    /// Turns a new swing into the feint that replaces `old`. Turning a weapon that is already
    /// moving costs force, the more the heavier it is and the further it had come.
    pub(super) fn redirected_from(mut self, old: &Self, heft: f32, tuning: &MeleeTuning) -> Self {
        let cost = tuning.swing.feint_cost * heft.sqrt() * progress(old.elapsed, old.commit_at);
        self.force = (old.force * (1.0 - cost)).max(tuning.swing.feint_least_force);
        self.budget_n_s *= self.force;
        self.technique.clone_from(&old.technique);
        (self.disguise, self.feinted_for) = (0, old.feinted_for + old.age);
        self.delay_by(old.delay.saturating_sub(old.age));
        self
    }

    /// The share of its wind-up that this plain swing would take as a feint from `old`.
    pub(super) fn feint_haste(&self, old: &Self, tuning: &MeleeTuning) -> f32 {
        let spent = progress(old.feinted_for + old.age, self.windup);
        tuning.swing.feint_windup.max(tuning.swing.feint_shortest - spent)
    }

    pub fn delay_by(&mut self, delay: Tick) {
        for time in [&mut self.delay, &mut self.windup, &mut self.commit_at] {
            *time += delay;
        }
    }

    pub(super) fn prolong_by(&mut self, ticks: Tick) {
        self.follow_through = self.follow_through.map(|own| own + ticks);
    }

    /// What this fighter put in its way.
    pub fn guard_met(&self, body: usize) -> Option<Hand> {
        self.met.iter().find(|held| held.body == body).map(|held| held.hand)
    }

    /// Goes on under new numbers, on the path and timing that it began with.
    pub(super) fn retune(&mut self, tuning: &MeleeTuning) {
        for attack in std::iter::once(&mut self.attack).chain(&mut self.disguised_as) {
            if let Some(retuned) = tuning.attack(&attack.name, attack.side) {
                *attack = retuned;
            }
        }
    }

    pub fn hand(&self) -> Hand {
        self.attack.hand()
    }

    pub fn is_committed(&self) -> bool {
        self.phase != SwingPhase::Windup || self.elapsed >= self.commit_at
    }

    /// Whether the weapon can still wound and be parried.
    pub fn is_live(&self, tuning: &MeleeTuning) -> bool {
        self.phase == SwingPhase::Active
            || (self.phase == SwingPhase::FollowThrough && self.elapsed < ticks(tuning.swing.coast_s))
    }

    /// Whether its time to wound has passed.
    pub fn is_spent(&self, tuning: &MeleeTuning) -> bool {
        self.phase == SwingPhase::FollowThrough && !self.is_live(tuning)
    }

    /// Whether it is a cut that may yet meet a blade.
    pub fn can_press(&self) -> bool {
        self.attack.is_cut() && self.phase != SwingPhase::FollowThrough
    }

    /// Whether its input, given again, would let it go.
    pub fn is_held_by(&self, request: &Request) -> bool {
        self.phase == SwingPhase::Windup
            && self.held_for < ticks(self.attack.numbers.hold_s)
            && self.release.as_ref() == Some(request)
    }

    /// Whether it is waiting, with the weapon raised and the lunge not yet begun.
    pub fn is_poised(&self) -> bool {
        self.elapsed + self.lunge_lead + 1 >= self.windup
            && self.release.as_ref().is_some_and(|release| self.is_held_by(release))
    }

    pub(super) fn held_damage(&self) -> f32 {
        let numbers = &self.attack.numbers;
        lerp(1.0, numbers.held_damage.unwrap_or(1.0), progress(self.held_for, ticks(numbers.hold_s)))
    }

    /// The clock of its windows keeps pace with the wind-up, and stops for a hold.
    pub(super) fn timeline(&self) -> Timeline<'_> {
        let numbers = &self.attack.numbers;
        Timeline::of(
            &self.attack,
            match self.since_windup() {
                None => ticks(numbers.windup_s * progress(self.elapsed, self.windup)),
                Some(since) => WindowClock::time(numbers, since, self.pace),
            },
        )
    }

    fn since_windup(&self) -> Option<Tick> {
        (self.age - self.held_for).checked_sub(self.windup)
    }

    /// For its windows to go on by, once it is over.
    pub(super) fn window_clock(&self) -> Option<WindowClock> {
        let since_windup = self.since_windup().filter(|_| !self.attack.numbers.windows.is_empty())?;
        Some(WindowClock { attack: self.attack.clone(), since_windup, pace: self.pace })
    }

    pub fn is_checked(&self) -> bool {
        self.since_contact.is_some()
    }

    pub fn has_entered(&self, body: usize) -> bool {
        self.entered.contains(&body)
    }

    pub(super) fn note_landing(&mut self, landing: Landing) {
        (self.has_landed, self.has_touched, self.near_miss) = (true, true, None);
        self.landing = Some(landing);
        self.wounded += 1;
    }

    /// Takes in how near the weapon is to its mark, who stands at `mark`.
    pub fn note_approach(&mut self, approach: &Proximity, body: &Body, mark: Vec2) {
        if !self.has_touched && self.near_miss.is_none_or(|miss| approach.gap_m < miss.gap_m) {
            let offset = body.direction_to_local((mark - approach.point.truncate()).extend(0.0));
            let how = if offset.x >= offset.y.abs() { WhiffReason::Short } else { WhiffReason::Wide };
            self.near_miss = Some(NearMiss { how, gap_m: approach.gap_m.max(0.0) });
        }
    }

    /// Whether it has leaned on another blade long and steadily enough to bind.
    pub fn has_settled(&self, tuning: &MeleeTuning) -> bool {
        self.is_resting && self.settled_for >= ticks(tuning.bind.settle_s)
    }

    pub(super) fn stop(&mut self) {
        self.feel(self.budget_n_s);
        (self.phase, self.elapsed) = (SwingPhase::FollowThrough, 0);
    }

    pub(super) fn feel(&mut self, impulse_n_s: f32) {
        (self.has_touched, self.near_miss) = (true, None);
        self.since_contact.get_or_insert(0);
        self.drive = (self.drive - impulse_n_s / self.budget_n_s).max(0.0);
    }

    /// Whether nothing at all has come in its way.
    pub fn is_untouched(&self) -> bool {
        !self.has_touched
    }

    /// Lets a tick pass, and returns whether the swing is over.
    pub(super) fn advance(&mut self, pace: f32, tuning: &MeleeTuning) -> bool {
        self.age += 1;
        if self.is_poised() {
            self.held_for += 1;
            return false;
        }
        self.elapsed += 1;
        self.settled_for = if std::mem::take(&mut self.is_resting) { self.settled_for + 1 } else { 0 };
        let is_phase_over = match (self.phase, &mut self.since_contact) {
            (SwingPhase::Windup, _) => self.elapsed >= self.windup,
            (SwingPhase::Active, None) => {
                self.begin_next_pass();
                self.elapsed >= self.active
            }
            (SwingPhase::Active, Some(since)) => {
                *since += 1;
                if self.is_pressing {
                    *since > ticks(tuning.bind.longest_press_s)
                } else {
                    self.drive <= 0.0 || *since > ticks(self.attack.numbers.press_s * pace)
                }
            }
            (SwingPhase::FollowThrough, _) => {
                return self.elapsed
                    >= self.follow_through[self.outcome.unwrap_or(LinkOutcome::Whiff) as usize];
            }
        };
        if is_phase_over {
            self.phase =
                if self.phase == SwingPhase::Windup { SwingPhase::Active } else { SwingPhase::FollowThrough };
            self.elapsed = 0;
        }
        false
    }

    fn begin_next_pass(&mut self) {
        let next = self.attack.numbers.path.pass(self.pass + 1);
        if next.is_some_and(|next| progress(self.elapsed, self.active) >= next.from) {
            self.entered.clear();
            (self.pass, self.wounded, self.has_landed) = (self.pass + 1, 0, false);
        }
    }
}
