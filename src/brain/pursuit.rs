//! Where a target who keeps walking will be. It is taken to go on at the same speed and rate of
//! turn, which covers one who backs away, one who circles, and one who runs round the arena.

use glam::Vec2;

use super::mind::Thought;
use super::sight::GLANCE;
use crate::basics::FighterId;
use crate::basics::math::lerp;
use crate::basics::units::{Real, floor, seconds, ticks};
use crate::melee::Attack;

/// The steps in which a course is followed ahead.
const STEP_S: f32 = 0.15;

/// How its target has been moving, as running averages.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    velocity: Vec2,
    turn_rad_s: f32,
    /// From 0 to 1: the share of its time in which it has kept walking without a sharp turn.
    steadiness: f32,
}

impl Thought<'_> {
    pub(super) fn note_course(&mut self) {
        let (tactics, track) = (&self.tactics.pursuit, &mut self.mind.habits.track);
        let velocity = self.me.target.map_or(Vec2::ZERO, |target| self.sees.seen(target).velocity);
        let [old, new] = [track.velocity, velocity].map(Vec2::normalize_or_zero);
        let is_steady = velocity.length() > tactics.walking_m_s && old.dot(new) > tactics.steady_cos;
        let share = (seconds(GLANCE) / tactics.average_s).min(1.0);
        let turn_rad_s = if is_steady { old.perp_dot(new) / seconds(GLANCE) } else { 0.0 };
        *track = Motion {
            velocity,
            turn_rad_s: lerp(track.turn_rad_s, turn_rad_s, share),
            steadiness: lerp(track.steadiness, is_steady.into(), share),
        };
    }

    /// Whether the target has kept walking for long enough to be counted on.
    pub(super) fn is_on_course(&self) -> bool {
        let (tactics, track) = (&self.tactics.pursuit, &self.mind.habits.track);
        track.steadiness > tactics.steady_share && track.velocity.length() > tactics.walking_m_s
    }

    /// Its place at each step from now on, sliding along any wall that it meets.
    fn course(&self, target: FighterId) -> impl Iterator<Item = Vec2> + use<'_> {
        let (seen, track, grid) = (self.sees.seen(target), &self.mind.habits.track, self.sees.grid());
        let turn = Vec2::from_angle(STEP_S * track.turn_rad_s / track.steadiness.max(f32::EPSILON));
        let advance = move |(place, velocity): (Vec2, Vec2), seconds: f32| {
            let stride = velocity * seconds;
            let ways = [stride, stride.with_y(0.0), stride.with_x(0.0)].map(|stride| place + stride);
            (
                ways.into_iter().find(|&next| !grid.tile_at(next).is_solid()).unwrap_or(place),
                turn.rotate(velocity),
            )
        };
        let unseen = ticks(self.brain.reaction_s).div_ceil(ticks(STEP_S));
        let now = (0..unseen).fold((seen.position, seen.velocity), |state, _| {
            advance(state, self.brain.reaction_s / unseen.real())
        });
        std::iter::successors(Some(now), move |&state| Some(advance(state, STEP_S))).map(|(place, _)| place)
    }

    fn place_in(&self, target: FighterId, seconds: f32) -> Vec2 {
        let (steps, mut course) = (seconds / STEP_S, self.course(target));
        let before = course.nth(floor(steps).unsigned_abs() as usize).unwrap_or_default();
        before.lerp(course.next().unwrap_or(before), steps.fract())
    }

    pub(super) fn is_narrow(&self, attack: &Attack) -> bool {
        attack.numbers.path.breadth() < self.tactics.pursuit.wide_breadth
    }

    /// The distance from which an attack begun now would in effect be made, if it would be on line
    /// at all. Its facing follows the target only until it commits.
    pub(super) fn distance_for(&self, attack: &Attack, target: FighterId) -> Option<f32> {
        let (tactics, numbers) = (&self.tactics.pursuit, &attack.numbers);
        let startup_s = seconds(self.sees.own_gauge().reach(attack)?.best.startup?);
        let carried_m = self.me.fencer.carried_m_s(attack, self.sees.body(), self.sees.melee()) * startup_s;
        if !self.is_on_course() {
            return Some(self.sees.distance(target) - carried_m);
        }
        let locked_s = numbers.commit_lead_s + 0.5 * numbers.active_s;
        let [aimed, found] = [startup_s - locked_s, startup_s]
            .map(|seconds| self.place_in(target, seconds.max(0.0)) - self.position);
        let (ahead_m, aside_m) =
            (aimed.normalize_or_zero().dot(found), aimed.normalize_or_zero().perp_dot(found).abs());
        let is_on_line =
            ahead_m > 0.0 && aside_m < tactics.slip_m + if self.is_narrow(attack) { 0.0 } else { ahead_m };
        // One who walks in usually stops, to strike.
        let (now_m, then_m) = (self.sees.distance(target), found.length());
        let is_advancing = then_m < now_m
            && self.sees.seen(target).facing.dot(-aimed.normalize_or_zero()) > self.tactics.sight.aimed_cos;
        is_on_line.then_some(
            if is_advancing { lerp(now_m, then_m, tactics.advance_share) } else { then_m } - carried_m,
        )
    }

    /// The soonest place on the target's course that it can be near in time to strike, or else
    /// the one to chase toward.
    pub(super) fn meeting_place(&self, target: FighterId) -> Option<Vec2> {
        let tactics = &self.tactics.pursuit;
        let speed_m_s = self.sees.melee().footwork.forward_m_s * self.sees.move_speed();
        let times =
            (0_u32..).map(|step| step.real() * STEP_S).take_while(|&time_s| time_s <= tactics.foresight_s);
        let mut ahead = times.zip(self.course(target)).filter(|&(time_s, _)| time_s >= tactics.ready_s);
        let met = ahead.find(|&(time_s, place)| {
            place.distance(self.position) <= tactics.waylay_m + speed_m_s * (time_s - tactics.ready_s)
        });
        let place = met.map_or_else(|| self.place_in(target, tactics.ready_s), |(_, place)| place);
        (place.distance(self.position) > tactics.waylay_m).then_some(place)
    }
}
