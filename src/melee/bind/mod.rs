//! The bind: two blades leaning on each other, held there by the solver.
//!
//! The pair agree on a crossing, and each arm aims its own blade through it with a little lean.
//! Leverage is no rule: a wrist of limited torque simply pushes harder nearer its hilt. Footwork
//! moves each hand's aim along its blade, and the contact slides after it.

mod arms;
mod judge;
mod release;

use glam::{Vec2, Vec3};
use strum::{Display, EnumIter, EnumString, IntoStaticStr, VariantNames};

pub use self::release::Release;
use super::{Fencer, Guard, MeleeTuning, Refusal, Swing};
use crate::basics::FighterId;
use crate::basics::digest::Digest;
use crate::basics::quirks::Quirk;
use crate::basics::units::{Tick, ticks};
use crate::physics::{Body, Meeting, World};

/// The stretch of a blade, as shares of its length, that the crossing is kept on.
const CROSSING_RANGE: std::ops::RangeInclusive<f32> = 0.15..=0.78;
/// Of two forces on the contact, one must be this many times the other to tell.
const TELLING: f32 = 1.1;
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
    strength: f32,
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

/// Midway between the two, facing from the first to the second. It moves as they do.
fn pair_frame(ids: [FighterId; 2], world: &World) -> Body {
    let [first, second] = ids.map(|id| world.bodies()[id.0].position);
    Body::new(first.midpoint(second), (second - first).normalize_or(Vec2::X))
}

impl Bind {
    /// The bind that a meeting makes, if the first party has settled on a blade that can resist it.
    pub(super) fn new(
        meeting: &Meeting,
        fencers: [&Fencer; 2],
        strengths: [f32; 2],
        world: &World,
        tuning: &MeleeTuning,
    ) -> Option<Self> {
        let has_settled = fencers[0].swing().is_some_and(|swing| swing.has_settled(tuning));
        let is_in_the_way = |swing: &Swing| swing.is_live(tuning) || !fencers[1].is_unshakeable(tuning);
        if !has_settled || !(fencers[1].is_defending() || fencers[1].swing().is_some_and(is_in_the_way)) {
            return None;
        }
        let parties = [meeting.first, meeting.second];
        let frame = pair_frame(parties.map(|party| FighterId(party.id.body)), world);
        let normal = frame.direction_to_local(meeting.normal);
        let line_of =
            |side: usize| fencers[side].swing().and_then(|swing| swing.attack.line_of_pass(swing.pass));
        let line = line_of(0)?;
        let binder = |side: usize| {
            let (party, armament) = (parties[side], fencers[side].armament.as_ref()?);
            let is_sideways = matches!(line, Guard::Left | Guard::Right);
            let own_cut = line_of(side).filter(|_| !tuning.quirks.has(Quirk::RosterBreaksTies));
            Some(Binder {
                id: FighterId(party.id.body),
                along_m: party.along_m,
                length_m: armament.length_m(),
                effort: None,
                closed_line: own_cut.unwrap_or(if side == 1 && is_sideways { line.opposite() } else { line }),
                aimed_along_m: party.along_m,
                axis: frame.direction_to_local(world.held(party.id)?.pose().axis),
                lean: if side == 0 { normal } else { -normal },
                wrist: strengths[side] * armament.grip(),
                strength: strengths[side],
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

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.counts([self.elapsed]);
        for side in &self.sides {
            digest.index(Some(side.id.0));
            digest.numbers([side.along_m]);
            digest.word(side.effort.map_or("", |effort| effort.exit.into()));
        }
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
                self.advantage(side) * numbers.wind_strength > TELLING
                    && self.has_room_to_wind(side, world, tuning)
            }
            Exit::Displace => self.advantage(side) * numbers.displace_strength > TELLING,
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
}
