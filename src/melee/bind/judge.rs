//! Moves a bind on by a tick, and reads from the blades whether an exit has worked.

use super::{Bind, BindEnd, CROSSING_RANGE, Ending, Exit};
use crate::basics::FighterId;
use crate::basics::units::{TICK_S, Tick, ticks};
use crate::melee::{Footwork, MeleeTuning};
use crate::physics::{Hand, Held, HeldId, Meeting, World};

fn weapon_of(id: FighterId, world: &World) -> Option<&Held> {
    world.held(HeldId { body: id.0, hand: Hand::Weapon })
}

impl Bind {
    /// Lets a tick pass, given the pair's meeting if they had one. Returns whose doings came to what.
    pub(in crate::melee) fn advance(
        &mut self,
        meeting: Option<Meeting>,
        footwork: [Footwork; 2],
        world: &World,
        tuning: &MeleeTuning,
    ) -> Option<(usize, Ending)> {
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
        // On a tie the one who was pressed upon acts first.
        let ending = [1, 0].into_iter().find_map(|side| Some((side, self.judge(side, world, tuning)?)));
        if let Some((side, Ending::Failed(_))) = ending {
            self.sides[side].effort = None;
            self.apart_for = 0;
        }
        let is_idle = self.sides.iter().all(|side| side.effort.is_none());
        ending.or_else(|| {
            (is_idle && self.apart_for > ticks(tuning.bind.slip_s))
                .then_some((0, Ending::Over(BindEnd::Slipped)))
        })
    }

    /// Stepping in brings the contact toward one's own hilt; circling sends it toward the other's point.
    fn follow_footwork(&mut self, side: usize, footwork: Footwork, tuning: &MeleeTuning) {
        let slide_m = tuning.bind.slide_m_s * TICK_S;
        let direction = footwork.direction();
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
