//! Frames turned into columns, which compress far better. `page/track.js` turns them back.

use std::sync::Arc;

use serde::Serialize;

use crate::basics::units::{Tick, floor};
use crate::frame::{Blade, Doing, FighterFrame, Frame, PoiseState, Presence, SpellFrame};

pub fn hundredths(number: f32) -> i32 {
    whole(100.0 * number)
}

fn whole(number: f32) -> i32 {
    floor(number + 0.5)
}

/// Each number less the one before it, up to the last that changes.
#[derive(Debug, Serialize)]
struct Deltas(Vec<i64>);

/// Each value with the index of the frame that it first holds in.
#[derive(Debug, Serialize)]
struct Runs<T>(Vec<(usize, T)>);

impl FromIterator<i32> for Deltas {
    fn from_iter<I: IntoIterator<Item = i32>>(numbers: I) -> Self {
        let mut last = 0;
        let mut steps: Vec<i64> =
            numbers.into_iter().map(i64::from).map(|now| now - std::mem::replace(&mut last, now)).collect();
        steps.truncate(steps.iter().rposition(|&step| step != 0).map_or(0, |last| last + 1));
        Self(steps)
    }
}

impl<T: PartialEq> FromIterator<T> for Runs<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut runs: Vec<(usize, T)> = Vec::new();
        for (index, value) in values.into_iter().enumerate() {
            if runs.last().is_none_or(|(_, held)| *held != value) {
                runs.push((index, value));
            }
        }
        Self(runs)
    }
}

/// What seldom changes in a fighter.
#[derive(Debug, PartialEq, Serialize)]
struct Build<'a> {
    name: &'a str,
    team: &'a str,
    presence: Presence,
    radius: f32,
    height: f32,
    max_health: f32,
    max_energy: f32,
    max_poise: f32,
    target: Option<&'a str>,
    has_blade: bool,
    shield_radius: Option<f32>,
}

/// What changes a few times an exchange.
#[derive(Debug, PartialEq, Serialize)]
struct Activity<'a> {
    doing: Doing,
    ready: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    attack: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guard: Option<crate::frame::Guard>,
    state: PoiseState,
}

/// One fighter through a film. Lengths are in hundredths, and the rest in whole units.
#[derive(Debug, Serialize)]
struct Track<'a> {
    build: Runs<Build<'a>>,
    activity: Runs<Activity<'a>>,
    x: Deltas,
    y: Deltas,
    facing: Deltas,
    health: Deltas,
    energy: Deltas,
    poise: Deltas,
    hand: [Deltas; 3],
    point: [Deltas; 3],
    shield: [Deltas; 3],
    normal: [Deltas; 3],
}

#[derive(Debug, Serialize)]
pub struct Tracks<'a> {
    first: Tick,
    last: Tick,
    fighters: Vec<Track<'a>>,
    spells: Runs<&'a [SpellFrame]>,
    dropped: Runs<&'a [Blade]>,
    winner: Runs<Option<&'a str>>,
}

impl<'a> Track<'a> {
    fn new(poses: &[&'a FighterFrame]) -> Self {
        let column = |read: fn(&FighterFrame) -> i32| poses.iter().map(|pose| read(pose)).collect();
        let points = |read: fn(&FighterFrame) -> Option<[f32; 3]>| {
            [0, 1, 2].map(|axis| {
                poses.iter().map(|pose| read(pose).map_or(0, |at| hundredths(at[axis]))).collect()
            })
        };
        let build = |pose: &&'a FighterFrame| Build {
            name: &pose.name,
            team: &pose.team,
            presence: pose.presence,
            radius: pose.radius,
            height: pose.height,
            max_health: pose.max_health,
            max_energy: pose.max_energy,
            max_poise: pose.max_poise,
            target: pose.target.as_deref(),
            has_blade: pose.blade.is_some() || pose.ball.is_some(),
            shield_radius: pose.shield.map(|shield| shield.radius),
        };
        let activity = |pose: &&'a FighterFrame| Activity {
            doing: if pose.presence == Presence::Here { pose.doing } else { Doing::Idle },
            ready: pose.ready,
            attack: pose.attack.as_deref(),
            guard: pose.guard,
            state: pose.state,
        };
        Self {
            build: poses.iter().map(build).collect(),
            activity: poses.iter().map(activity).collect(),
            x: column(|pose| hundredths(pose.x)),
            y: column(|pose| hundredths(pose.y)),
            facing: column(|pose| whole(pose.facing)),
            // Rounded up, so that nobody stands with none.
            health: column(|pose| whole(pose.health.ceil())),
            energy: column(|pose| whole(pose.energy)),
            poise: column(|pose| whole(pose.poise)),
            // A blow of the body is drawn as a limb, from the body out.
            hand: points(|pose| {
                pose.ball.map(|ball| [pose.x, pose.y, ball.centre[2]]).or(pose.blade.map(|blade| blade.hand))
            }),
            point: points(|pose| pose.ball.map(|ball| ball.centre).or(pose.blade.map(|blade| blade.point))),
            shield: points(|pose| Some(pose.shield?.hand)),
            normal: points(|pose| Some(pose.shield?.normal)),
        }
    }
}

impl<'a> Tracks<'a> {
    pub fn new(frames: &'a [Arc<Frame>]) -> Self {
        let track = |index: usize| {
            Track::new(&frames.iter().filter_map(|frame| frame.fighters.get(index)).collect::<Vec<_>>())
        };
        let [first, last] = [frames.first(), frames.last()].map(|frame| frame.map_or(0, |frame| frame.tick));
        Self {
            first,
            last,
            fighters: (0..frames.first().map_or(0, |frame| frame.fighters.len())).map(track).collect(),
            spells: frames.iter().map(|frame| &frame.spells[..]).collect(),
            dropped: frames.iter().map(|frame| &frame.dropped[..]).collect(),
            winner: frames.iter().map(|frame| frame.winner.as_deref()).collect(),
        }
    }
}
