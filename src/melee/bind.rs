//! The bind: two blades leaning on each other, held there by the solver.
//!
//! The pair agree on a crossing, and each arm aims its own blade through it with a little lean.
//! Leverage is no rule: a wrist of limited torque simply pushes harder nearer its hilt. Footwork
//! moves each hand's aim along its blade, and the contact slides after it.

use glam::{Vec2, Vec3};
use strum::{Display, EnumIter, EnumString, IntoStaticStr, VariantNames};

use super::{Fencer, Figure, Footwork, Guard, MeleeTuning, Refusal};
use crate::basics::FighterId;
use crate::basics::math::{left_of, smoothstep};
use crate::basics::units::{TICK_S, Tick, progress, ticks};
use crate::physics::{Body, Hand, Held, HeldId, Meeting, Pose, World};

/// The stretch of a blade, as shares of its length, that the crossing is kept on.
const CROSSING_RANGE: std::ops::RangeInclusive<f32> = 0.15..=0.78;
const CHEST_M: f32 = 1.4;
/// From a body's centre to where a point meets it.
pub(super) const CHEST_DEPTH_M: f32 = 0.3;

#[derive(Clone, Copy, Debug, Display, EnumIter, EnumString, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Exit {
    Wind,
    Displace,
    Withdraw,
    Pommel,
    Grapple,
}

#[derive(Clone, Copy, Debug, Display, IntoStaticStr, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum BindEnd {
    Wind,
    Displace,
    Withdraw,
    Pommel,
    Grapple,
    StepBack,
    /// The blades lost contact.
    Slipped,
    /// One of the two was staggered, killed or taken away.
    Broken,
}

/// What one side's doings came to this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Over(BindEnd),
    Displaced {
        disarms: bool,
    },
    /// The exit was tried and did not work. The bind goes on.
    Failed(Exit),
}

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub exit: Exit,
    pub elapsed: Tick,
}

#[derive(Clone, Copy, Debug)]
pub struct Binder {
    pub id: FighterId,
    /// Where the solver has the contact, ahead of the hand.
    pub along_m: f32,
    pub length_m: f32,
    pub effort: Option<Effort>,
    /// The line that the other's blade is covering, and that a withdrawal goes round.
    pub closed_line: Guard,
    aimed_along_m: f32,
    /// In the pair's frame.
    axis: Vec3,
    lean: Vec3,
    /// The torque that its wrist can hold, in multiples of an ordinary one.
    wrist: f32,
    backing_for: Tick,
}

#[derive(Clone, Debug)]
pub struct Bind {
    /// The one who pressed comes first.
    pub sides: [Binder; 2],
    pub elapsed: Tick,
    /// The last contact, in the arena.
    pub point: Vec3,
    pub force_n: f32,
    crossing: Vec3,
    apart_for: Tick,
}

fn weapon_of(id: FighterId, world: &World) -> Option<&Held> {
    world.held(HeldId { body: id.0, hand: Hand::Weapon })
}

/// Midway between the two, facing from the first to the second. It moves as they do.
fn pair_frame(ids: [FighterId; 2], world: &World) -> Body {
    let [first, second] = ids.map(|id| world.bodies()[id.0].position);
    Body::new(first.midpoint(second), (second - first).normalize_or(Vec2::X))
}

impl Bind {
    pub fn new(meeting: &Meeting, fencers: [&Fencer; 2], strengths: [f32; 2], world: &World) -> Option<Self> {
        let parties = [meeting.first, meeting.second];
        let frame = pair_frame(parties.map(|party| FighterId(party.id.body)), world);
        let normal = frame.direction_to_local(meeting.normal);
        let line = fencers[0].swing().and_then(|swing| swing.attack.line_of_pass(swing.pass))?;
        let binder = |side: usize| {
            let (party, armament) = (parties[side], fencers[side].armament.as_ref()?);
            let is_sideways = matches!(line, Guard::Left | Guard::Right);
            Some(Binder {
                id: FighterId(party.id.body),
                along_m: party.along_m,
                length_m: armament.length_m(),
                effort: None,
                closed_line: if side == 1 && is_sideways { line.opposite() } else { line },
                aimed_along_m: party.along_m,
                axis: frame.direction_to_local(world.held(party.id)?.pose().axis),
                lean: if side == 0 { normal } else { -normal },
                wrist: strengths[side] * armament.grip(),
                backing_for: 0,
            })
        };
        let crossing = frame.point_to_local(meeting.point);
        Some(Self {
            sides: [binder(0)?, binder(1)?],
            elapsed: 0,
            point: meeting.point,
            force_n: 0.0,
            crossing,
            apart_for: 0,
        })
    }

    pub fn ids(&self) -> [FighterId; 2] {
        self.sides.map(|side| side.id)
    }

    pub fn side_of(&self, id: FighterId) -> Option<usize> {
        self.sides.iter().position(|side| side.id == id)
    }

    /// This side's share of the leverage: over a half if the contact is nearer its hilt.
    pub fn leverage(&self, side: usize) -> f32 {
        let [own, other] = [side, 1 - side].map(|side| self.sides[side].along_m.max(0.05));
        other / (own + other)
    }

    /// As it would be between two bodies of ordinary size, with the same gap between their chests.
    fn distance_m(&self, world: &World) -> f32 {
        let [first, second] = self.ids().map(|id| &world.bodies()[id.0]);
        first.position.distance(second.position) - CHEST_DEPTH_M * (first.size + second.size - 2.0)
    }

    /// Whether there is room between the two to bring this side's point into line.
    fn has_room_to_wind(&self, side: usize, world: &World, tuning: &MeleeTuning) -> bool {
        self.distance_m(world) >= self.sides[side].length_m * tuning.bind.wind_room
    }

    /// Whether the geometry suits an exit. This is advice for people and brains: trying is what decides.
    pub fn favours(&self, side: usize, exit: Exit, world: &World, tuning: &MeleeTuning) -> bool {
        /// What a rush loses to getting under way, and a pommel's reach past its range.
        const SLACK_M: f32 = 0.15;
        let (numbers, distance_m) = (&tuning.bind, self.distance_m(world));
        match exit {
            Exit::Wind => {
                self.advantage(side) * numbers.wind_strength > 1.1
                    && self.has_room_to_wind(side, world, tuning)
            }
            Exit::Displace => self.advantage(side) * numbers.displace_strength > 1.1,
            Exit::Withdraw => true,
            Exit::Pommel => {
                let pommel = tuning.attacks.get(&numbers.pommel);
                pommel.is_some_and(|pommel| distance_m <= pommel.range_m + pommel.step_in_m + SLACK_M)
            }
            Exit::Grapple => {
                distance_m <= tuning.grapple.reach_m + numbers.rush_m_s * numbers.rush_s - SLACK_M
            }
        }
    }

    /// The force that this side can put on the contact, as a multiple of the other's.
    fn advantage(&self, side: usize) -> f32 {
        let [own, other] =
            [side, 1 - side].map(|side| self.sides[side].wrist / self.sides[side].aimed_along_m.max(0.05));
        own / other
    }

    pub fn attempt(
        &mut self,
        side: usize,
        exit: Exit,
        world: &World,
        tuning: &MeleeTuning,
    ) -> Result<(), Refusal> {
        if self.sides[side].effort.is_some() {
            return Err(Refusal::Busy);
        }
        if exit == Exit::Wind && !self.has_room_to_wind(side, world, tuning) {
            return Err(Refusal::TooClose);
        }
        self.sides[side].effort = Some(Effort { exit, elapsed: 0 });
        Ok(())
    }

    /// Ticks since this side's exit got past its gathering, if it is making that exit.
    pub fn driving(&self, side: usize, exit: Exit, tuning: &MeleeTuning) -> Option<Tick> {
        self.sides[side]
            .effort
            .filter(|effort| effort.exit == exit)?
            .elapsed
            .checked_sub(ticks(tuning.bind.gather_s))
    }

    /// Whether this side's point has been wound into line and is being pushed home.
    pub fn is_thrusting(&self, side: usize, tuning: &MeleeTuning) -> bool {
        self.driving(side, Exit::Wind, tuning).is_some_and(|elapsed| elapsed > ticks(tuning.bind.wind_s))
    }

    /// Where a side wants its weapon, in the arena, and the share of its strength that it uses.
    pub fn aim(&self, side: usize, world: &World, tuning: &MeleeTuning) -> (Pose, f32) {
        let (numbers, own) = (&tuning.bind, &self.sides[side]);
        let frame = pair_frame(self.ids(), world);
        let (mut axis, mut along_m, mut lean_m, mut strength) =
            (own.axis, own.aimed_along_m, numbers.lean_m, 1.0);
        let mut lean = own.lean;
        if let Some(elapsed) = self.driving(side, Exit::Displace, tuning) {
            lean_m += numbers.displace_m * smoothstep(progress(elapsed, ticks(numbers.displace_s * 0.6)));
            strength = numbers.displace_strength;
        }
        for winder in [0, 1] {
            let Some(elapsed) = self.driving(winder, Exit::Wind, tuning) else { continue };
            let turned = smoothstep(progress(elapsed, ticks(numbers.wind_s)));
            let (line, reach_m) = self.line_to_chest(winder, &frame, world);
            let winding = self.sides[winder].axis.lerp(line, turned).normalize_or(line);
            // The blades stay crossed, so the way that they lean turns with the winding one.
            let across = winding.cross(self.sides[1 - winder].axis).normalize_or(own.lean);
            lean = across * across.dot(own.lean).signum();
            // Both fight for the centre, and the stronger contact keeps it.
            lean_m += numbers.displace_m * 0.5 * turned * if winder == side { 0.25 } else { 1.0 };
            if winder == side {
                let thrust = smoothstep(progress(
                    elapsed.saturating_sub(ticks(numbers.wind_s)),
                    ticks(numbers.wind_thrust_s),
                ));
                let drawn_m =
                    (own.length_m - reach_m).min(own.length_m * CROSSING_RANGE.end()).max(along_m * 0.5);
                along_m += (drawn_m.min(along_m) - along_m) * turned - numbers.wind_thrust_m * thrust;
                (axis, strength) = (winding, numbers.wind_strength);
            }
        }
        let hand = self.crossing - axis * along_m + lean * (lean_m - Held::SKIN_M);
        (Pose { hand, axis }.to_world(&frame), strength)
    }

    /// The direction from the crossing to the other side's chest, and the distance to its skin.
    fn line_to_chest(&self, side: usize, frame: &Body, world: &World) -> (Vec3, f32) {
        let other = &world.bodies()[self.sides[1 - side].id.0];
        let chest = frame.point_to_local(other.position.extend(CHEST_M * other.size.min(1.0)));
        let (line, distance_m) = (chest - self.crossing).normalize_and_length();
        (line, distance_m - CHEST_DEPTH_M * other.size)
    }

    /// The velocity that a side's legs are to keep, and the way that it faces.
    pub fn stance(
        &self,
        side: usize,
        footwork: Footwork,
        world: &World,
        tuning: &MeleeTuning,
    ) -> (Vec2, Vec2) {
        let toward = pair_frame(self.ids(), world).facing * if side == 0 { 1.0 } else { -1.0 };
        let step = if self.driving(side, Exit::Grapple, tuning).is_some() {
            Vec2::X * tuning.bind.rush_m_s
        } else {
            footwork.direction() * tuning.bind.step_m_s
        };
        (toward * step.x + left_of(toward) * step.y, toward)
    }

    pub fn steer(fencer: &Fencer, figure: &mut Figure<'_>, pose: Pose, strength: f32, tuning: &MeleeTuning) {
        if let (Some(held), Some(armament)) = (figure.weapon.as_mut(), &fencer.armament) {
            held.arm.lead(pose.to_local(figure.body), armament.muscle(tuning.arms.guarding, strength));
        }
    }

    /// Lets a tick pass, given the pair's meeting if they had one. Returns whose doings came to what.
    pub fn advance(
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
