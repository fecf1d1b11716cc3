//! What an onlooker can tell of a swing.

use glam::Vec3;

use super::{Swing, SwingPhase};
use crate::basics::units::{Real, Tick, floor, progress, seconds};
use crate::melee::path::Course;
use crate::melee::{Action, Attack, Fencer, Guard, LinkOutcome, MeleeTuning, Request, Situation};
use crate::physics::Pose;

impl Fencer {
    /// Forgets the keys that are down or have come up unseen. A wind-up becomes any that looks like
    /// it: `pick` is told how many there are, and the last is the one that they all look like.
    pub fn blur(&mut self, pick: impl FnOnce(usize) -> usize, situation: &Situation, tuning: &MeleeTuning) {
        match &mut self.action {
            Action::Move(own) if own.numbers.held_at().is_some_and(|at| own.elapsed <= at) => {
                own.is_let_go = own.input.is_none();
            }
            Action::Swing(swing) if swing.phase == SwingPhase::Windup => {
                let begun = |attack: Attack, haste| {
                    Swing::new(attack, self.armament.as_ref(), haste, situation, tuning)
                };
                let haste = swing.windup.saturating_sub(swing.delay).real()
                    / begun(swing.attack.clone(), 1.0).windup.real();
                let look = swing.apparent().clone();
                let own = self
                    .moveset
                    .names()
                    .filter_map(|name| tuning.attack(name, look.side))
                    .filter(|own| own.name != look.name);
                let disguised = own.filter(|own| {
                    swing.feinted_for == 0 && own.numbers.disguised_as.as_ref() == Some(&look.name)
                });
                let mut alike: Vec<Swing> = disguised
                    .map(|own| begun(own, haste))
                    .filter(|own| own.disguise > swing.elapsed)
                    .collect();
                if !alike.is_empty() {
                    alike.extend(
                        self.moveset.names().any(|name| *name == look.name).then(|| begun(look, haste)),
                    );
                    let guess = alike.swap_remove(pick(alike.len()));
                    *swing = Swing {
                        elapsed: swing.elapsed,
                        age: swing.age,
                        stepped_m: swing.stepped_m,
                        advanced_m: swing.advanced_m,
                        ..guess
                    };
                }
                if swing.attack.numbers.hold_s > 0.0 && swing.elapsed + swing.lunge_lead < swing.windup {
                    swing.release.get_or_insert_with(|| Request::Named(swing.attack.name.clone()));
                }
                swing.is_pressing = false;
            }
            Action::Swing(swing) if !swing.is_checked() => swing.is_pressing = false,
            _ => {}
        }
    }
}

impl Swing {
    fn worn_disguise(&self) -> Option<&Attack> {
        self.disguised_as
            .as_ref()
            .filter(|_| self.phase == SwingPhase::Windup && self.elapsed < self.disguise)
    }

    /// The attack as it looks.
    pub fn apparent(&self) -> &Attack {
        self.worn_disguise().unwrap_or(&self.attack)
    }

    /// The line on which it arrives next.
    pub fn line(&self) -> Option<Guard> {
        self.attack.line_of_pass(self.next_pass())
    }

    pub fn apparent_line(&self) -> Option<Guard> {
        self.apparent().line_of_pass(self.next_pass())
    }

    fn next_pass(&self) -> usize {
        self.next_arrival().map_or(self.pass, |(pass, _)| pass)
    }

    /// Ticks that it spent on the attacks that it is a feint from.
    pub fn feinted_for(&self) -> Tick {
        self.feinted_for
    }

    /// Ticks until it next crosses the front, if it is let go now.
    pub fn ticks_to_arrival(&self) -> Option<Tick> {
        self.next_arrival().map(|(_, ticks)| ticks)
    }

    fn next_arrival(&self) -> Option<(usize, Tick)> {
        let (before, done) = match self.phase {
            SwingPhase::Windup => (self.windup.saturating_sub(self.elapsed), 0),
            SwingPhase::Active => (0, self.elapsed),
            SwingPhase::FollowThrough => return None,
        };
        let passes = (self.pass..).map_while(|index| Some((index, self.attack.numbers.path.pass(index)?)));
        passes.take(2).find_map(|(index, pass)| {
            let arrives = floor(self.active.real() * pass.arrives).unsigned_abs();
            Some((index, before + arrives.checked_sub(done)?))
        })
    }

    /// Ticks until its follow-through is over, if it ends so or has already ended otherwise.
    pub fn ticks_left(&self, outcome: LinkOutcome) -> Tick {
        let follow_through = self.follow_through[self.outcome.unwrap_or(outcome) as usize];
        let stroke = if self.outcome.unwrap_or(outcome) == LinkOutcome::Block {
            self.active * 2 / 3
        } else {
            self.active
        };
        let from_phase = match self.phase {
            SwingPhase::Windup => self.windup + stroke,
            SwingPhase::Active => stroke.max(self.elapsed),
            SwingPhase::FollowThrough => 0,
        };
        (from_phase + follow_through).saturating_sub(self.elapsed)
    }

    /// How much of its reach it has already used up in moving.
    pub fn advanced_m(&self) -> f32 {
        self.advanced_m
    }

    /// The poses of its stroke, evenly spaced in time, and the length of what it strikes with.
    pub fn planned(&self, count: u32) -> (Vec<Pose>, f32) {
        ((0..=count).map(|step| self.course.pose(progress(step, count), self.arm_m)).collect(), self.length_m)
    }

    /// How much further than usual a run-up will take it.
    pub fn carried_m(&self) -> f32 {
        self.carried_m_s * seconds(self.ticks_to_arrival().unwrap_or(0))
    }

    /// Where the point looks to be going, at each of these shares of the stroke.
    pub fn apparent_points(&self, shares: impl Iterator<Item = f32>, tuning: &MeleeTuning) -> Vec<Vec3> {
        let course = self.apparent_course(tuning);
        shares
            .map(|share| course.pose(share, self.arm_m))
            .map(|pose| pose.hand + pose.axis * self.length_m)
            .collect()
    }

    pub(super) fn apparent_course(&self, tuning: &MeleeTuning) -> Course {
        let Some(attack) = self.worn_disguise() else { return self.course.clone() };
        let full_arm_m = attack.numbers.longest_arm_m(tuning) * self.stature.size;
        Course::new(&attack.numbers.path, attack.mirror(), self.stature, full_arm_m)
    }
}
