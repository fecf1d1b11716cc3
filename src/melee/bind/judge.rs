//! Moves a bind on by a tick, and reads from the blades whether an exit has worked.

use glam::Vec2;

use super::{Bind, BindEnd, CROSSING_RANGE, Effort, Ending, Exit, TELLING};
use crate::basics::FighterId;
use crate::basics::quirks::Quirk;
use crate::basics::units::{TICK_S, Tick, ticks};
use crate::melee::{Footwork, MeleeTuning};
use crate::physics::{Hand, Held, HeldId, Meeting, World};

fn weapon_of(id: FighterId, world: &World) -> Option<&Held> {
    world.held(HeldId { body: id.0, hand: Hand::Weapon })
}

impl Ending {
    /// On one tick, each exit goes before those that it is the answer to.
    fn precedence(self) -> u8 {
        match self {
            Self::Failed(_) => 0,
            Self::Displaced { .. } => 1,
            Self::Over(BindEnd::Grapple) => 2,
            Self::Over(BindEnd::Withdraw | BindEnd::Pommel) => 3,
            Self::Over(_) => 4,
        }
    }
}

impl Bind {
    /// Lets a tick pass, given the pair's meeting if they had one. Returns whose doings came to what.
    pub(in crate::melee) fn advance(
        &mut self,
        meeting: Option<Meeting>,
        footwork: [Footwork; 2],
        world: &World,
        tuning: &MeleeTuning,
    ) -> Vec<(usize, Ending)> {
        self.elapsed += 1;
        self.apart_for += 1;
        self.force_n = 0.0;
        if let Some(meeting) = meeting {
            (self.point, self.force_n, self.apart_for) = (meeting.point, meeting.impulse_n_s / TICK_S, 0);
            (self.sides[0].along_m, self.sides[1].along_m) = (meeting.first.along_m, meeting.second.along_m);
        }
        for side in [0, 1] {
            self.follow_footwork(side, footwork[side], tuning);
        }
        let endings = self.settle([0, 1].map(|side| self.judge(side, world, tuning)), tuning);
        for &(side, _) in endings.iter().filter(|(_, ending)| matches!(ending, Ending::Failed(_))) {
            (self.sides[side].effort, self.apart_for) = (None, 0);
        }
        let is_idle = self.sides.iter().all(|side| side.effort.is_none());
        if endings.is_empty() && is_idle && self.apart_for > ticks(tuning.bind.slip_s) {
            return vec![(0, Ending::Over(BindEnd::Slipped))];
        }
        endings
    }

    /// Of the two sides' endings, those that stand.
    fn settle(&self, endings: [Option<Ending>; 2], tuning: &MeleeTuning) -> Vec<(usize, Ending)> {
        let mut all: Vec<(usize, Ending)> =
            [1, 0].into_iter().filter_map(|side| Some((side, endings[side]?))).collect();
        if tuning.quirks.has(Quirk::RosterBreaksTies) {
            all.truncate(1);
            return all;
        }
        let Some(first) = all.iter().map(|(_, ending)| ending.precedence()).max() else { return all };
        all.retain(|(_, ending)| ending.precedence() == first);
        // Which of two equal shoves the solver finishes first is noise.
        let is_even_shove = first <= Ending::Displaced { disarms: false }.precedence()
            && [0, 1].into_iter().all(|side| {
                self.driving(side, Exit::Displace, tuning).is_some() && self.advantage(side) < TELLING
            });
        let both_fail = |exit| vec![(0, Ending::Failed(exit)), (1, Ending::Failed(exit))];
        match all[..] {
            _ if is_even_shove => both_fail(Exit::Displace),
            [(_, Ending::Over(BindEnd::Grapple)), _] => both_fail(Exit::Grapple),
            [(_, Ending::Displaced { .. }), _] => {
                all.into_iter().filter(|&(side, _)| self.advantage(side) > 1.0).collect()
            }
            // Of two that both leave, the first ends the bind and its releases answer for both.
            _ => all,
        }
    }

    /// A much stronger wrist rides up the other blade, and then bears it aside.
    fn overbear(&mut self, side: usize, tuning: &MeleeTuning) -> bool {
        let numbers = &tuning.bind;
        let overbears = self.sides[side].strength
            >= numbers.overbear_strength * self.sides[1 - side].strength
            && self.elapsed >= ticks(numbers.overbear_s);
        if overbears && self.advantage(side) * numbers.displace_strength > TELLING * TELLING {
            self.sides[side].effort.get_or_insert(Effort { exit: Exit::Displace, elapsed: 0 });
        }
        overbears
    }

    /// Stepping in brings the contact toward one's own hilt; circling sends it toward the other's point.
    fn follow_footwork(&mut self, side: usize, footwork: Footwork, tuning: &MeleeTuning) {
        let slide_m = tuning.bind.slide_m_s * TICK_S;
        let direction = if self.overbear(side, tuning) { Vec2::ONE } else { footwork.direction() };
        for (side, change_m) in
            [(side, -direction.x.max(0.0) * slide_m), (1 - side, direction.y.abs() * slide_m)]
        {
            let binder = &mut self.sides[side];
            let wanted_m = (binder.aimed_along_m + change_m)
                .clamp(CROSSING_RANGE.start() * binder.length_m, CROSSING_RANGE.end() * binder.length_m);
            binder.aimed_along_m += (wanted_m - binder.aimed_along_m).clamp(-slide_m, slide_m);
        }
        let own = &mut self.sides[side];
        own.backing_for = if footwork.is_back() { own.backing_for + 1 } else { 0 };
        if let Some(effort) = &mut own.effort {
            effort.elapsed += 1;
        }
    }

    fn judge(&self, side: usize, world: &World, tuning: &MeleeTuning) -> Option<Ending> {
        let (numbers, own) = (&tuning.bind, &self.sides[side]);
        if own.backing_for > ticks(numbers.leave_s) {
            return Some(Ending::Over(BindEnd::StepBack));
        }
        let exit = own.effort?.exit;
        let off_line_rad = |side: usize| {
            let wanted = self.aim(side, world, tuning).0.axis;
            weapon_of(self.sides[side].id, world).map_or(0.0, |held| held.pose().axis.distance(wanted))
        };
        let failed_after =
            |limit_s: f32, elapsed: Tick| (elapsed > ticks(limit_s)).then_some(Ending::Failed(exit));
        match (exit, self.driving(side, exit, tuning)) {
            (Exit::Withdraw, _) => Some(Ending::Over(BindEnd::Withdraw)),
            (Exit::Pommel, _) => Some(Ending::Over(BindEnd::Pommel)),
            (_, None) => None,
            (Exit::Displace, Some(_)) if off_line_rad(1 - side) > numbers.displaced_rad => {
                Some(Ending::Displaced { disarms: self.advantage(side) >= numbers.disarm_advantage })
            }
            (Exit::Displace | Exit::Wind, Some(_)) if off_line_rad(side) > numbers.turned_aside_rad => {
                Some(Ending::Failed(exit))
            }
            (Exit::Displace, Some(elapsed)) => failed_after(numbers.displace_s, elapsed),
            (Exit::Wind, Some(elapsed)) => failed_after(numbers.wind_s + numbers.wind_thrust_s, elapsed),
            (Exit::Grapple, Some(_)) if self.distance_m(world) <= tuning.grapple.reach_m => {
                Some(Ending::Over(BindEnd::Grapple))
            }
            (Exit::Grapple, Some(elapsed)) => failed_after(numbers.rush_s, elapsed),
        }
    }
}
