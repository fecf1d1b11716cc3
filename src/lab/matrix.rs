//! Every attack against every defence, at three ranges.

use rayon::prelude::*;
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, VariantNames};

use super::bench::{Bench, Subject};
use super::defences::{Defence, tapped};
use super::stage::{Scene, Stage, cue};
use super::sure::{Opening, Punish, evasions};
use super::trial::Trial;
use super::{Cell, Table};
use crate::basics::Name;
use crate::basics::units::Tick;
use crate::bout::Cue;
use crate::fight::Intent;
use crate::melee::{Button, Footwork, Guard};
use crate::text::Error;
use crate::trial::{ATTACKER, DEFENDER, STRIKE};

pub const COLUMNS: [&str; 12] = [
    "attack",
    "defence",
    "range",
    "metres",
    "outcome",
    "damage",
    "startup",
    "recovery",
    "advantage",
    "reply",
    "slack",
    "reply_by",
];
/// A person's reaction, after which the step back is taken.
const REACTION: Tick = 24;

#[derive(Clone, Copy, Debug, Display, EnumIter, EnumString, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum MatrixRange {
    Near,
    Middle,
    Far,
}

#[derive(Clone, Debug)]
pub struct Matchup {
    pub subject: Subject,
    pub defence: Defence,

    /// The move of [`Defence::Use`].
    pub with: Option<Name>,
    pub range: MatrixRange,
}

#[derive(Clone, Debug)]
pub struct MatrixCell {
    pub matchup: Matchup,
    pub distance_m: f32,
    pub stage: Stage,
    pub trial: Trial,
    /// The tick at which the unopposed attack lands, if it does.
    pub arrival: Option<Tick>,
    pub reply: Option<Reply>,
}

#[derive(Clone, Debug)]
pub struct Reply {
    pub punish: Punish,
    pub slack: Tick,
    start: Tick,
}

pub fn matchups(subjects: &[Subject]) -> impl Iterator<Item = Matchup> {
    subjects.iter().flat_map(|subject| {
        subject.bench.defences().into_iter().flat_map(move |(defence, with)| {
            MatrixRange::iter().map(move |range| Matchup {
                subject: subject.clone(),
                defence,
                with: with.clone(),
                range,
            })
        })
    })
}

pub fn measure(matchups: &[Matchup], done: impl Fn() + Sync) -> Vec<MatrixCell> {
    matchups.par_iter().map(find).inspect(|_| done()).collect()
}

pub fn find(matchup: &Matchup) -> MatrixCell {
    let Matchup { subject: Subject { bench, choice: attack }, defence, with, range } = matchup;
    let distance_m = match range {
        MatrixRange::Near => bench.span(attack).from_m,
        MatrixRange::Middle => bench.best_m(attack),
        MatrixRange::Far => bench.span(attack).to_m,
    };
    let stage = bench.at(distance_m);
    let unopposed = stage.try_out(attack, []);
    let guard = |guard| stage.try_out(attack, [cue(0, DEFENDER, Intent::Guard(Some(guard)))]);
    let moving = |tick, footwork, then: Option<Intent>, until| -> Vec<Cue> {
        [cue(tick, DEFENDER, Intent::Move(footwork))]
            .into_iter()
            .chain(then.map(|intent| cue(tick, DEFENDER, intent)))
            .chain([cue(until, DEFENDER, Intent::Move(Footwork::Stop))])
            .collect()
    };
    let timed = |cues: &dyn Fn(Tick) -> Vec<Cue>| {
        best_timed(
            (STRIKE..=unopposed.contact.unwrap_or(STRIKE + 45))
                .map(|tick| stage.try_out(attack, cues(tick)))
                .collect(),
        )
    };
    let trial = match defence {
        Defence::None => None,
        Defence::High => Some(guard(Guard::High)),
        Defence::Low => Some(guard(Guard::Low)),
        Defence::Left => Some(guard(Guard::Left)),
        Defence::Right => Some(guard(Guard::Right)),
        Defence::Block => bench.try_block(&stage, attack, &unopposed),
        Defence::Parry => timed(&|tick| bench.parry_cues(&attack.attack, tick)),
        Defence::Use => with
            .as_ref()
            .and_then(|name| timed(&|tick| tapped(tick, Intent::Use { ability: name.clone(), at: None }))),
        Defence::Beat => timed(&|tick| vec![cue(tick, DEFENDER, Intent::Beat)]),
        Defence::Sidestep => timed(&|tick| moving(tick, Footwork::Right, None, tick + Footwork::Right.tap())),
        Defence::Dodge => timed(&|tick| {
            let release =
                bench.fight().has_own(DEFENDER, Button::Dodge).then(|| cue(tick, DEFENDER, Intent::Release));
            moving(tick, Footwork::Back, Some(Intent::Dodge), tick).into_iter().chain(release).collect()
        }),
        Defence::StepBack => {
            let tick = STRIKE + REACTION;
            Some(stage.try_out(attack, moving(tick, Footwork::Back, None, tick + Footwork::Back.tap())))
        }
    };
    let (arrival, trial) = (unopposed.contact, trial.unwrap_or(unopposed));
    let reply = sure_reply(bench, &stage, &trial, arrival);
    MatrixCell { matchup: matchup.clone(), distance_m, reply, stage, trial, arrival }
}

/// The middle one of the timings that do best.
fn best_timed(trials: Vec<Trial>) -> Option<Trial> {
    let merit = |trial: &Trial| u8::from(!trial.lands()) + u8::from(trial.is_perfect());
    let best = trials.iter().map(merit).max()?;
    let mut winners: Vec<Trial> = trials.into_iter().filter(|trial| merit(trial) == best).collect();
    Some(winners.swap_remove(winners.len() / 2))
}

/// The defender's quickest sure punish.
fn sure_reply(bench: &Bench, stage: &Stage, trial: &Trial, arrival: Option<Tick>) -> Option<Reply> {
    // Nobody replies to a blow that has yet to go by.
    let start =
        trial.contact.max(arrival).unwrap_or(STRIKE).max(trial.cues.last().map_or(0, |cue| cue.tick)) + 1;
    let fight = stage.replay(&trial.cues, start);
    let opening =
        Opening::new(&fight, [DEFENDER, ATTACKER], &bench.gauges[DEFENDER.0], evasions().collect())?;
    let punish = opening.punishes().into_iter().next()?;
    Some(Reply { slack: opening.slack(&punish), punish, start })
}

impl Matchup {
    pub fn defence_name(&self) -> String {
        self.with.as_ref().map_or_else(|| self.defence.to_string(), |name| format!("use {name}"))
    }

    pub fn file_stem(&self) -> String {
        format!("{}-{}-{}", self.subject.choice.attack, self.defence_name(), self.range)
    }
}

impl MatrixCell {
    /// The trial, and then its sure punish if it has one.
    pub fn scene_with_reply(&self) -> Scene {
        let Some(Reply { punish, start, .. }) = &self.reply else { return self.trial.scene() };
        let steps = punish.steps.iter().map(|step| cue(start + step.tick, DEFENDER, step.intent.clone()));
        Scene {
            cues: self.trial.cues.iter().cloned().chain(steps).collect(),
            end: start + punish.lands_in + 30,
            expectations: "expect hit by=foe to=hero\n".into(),
        }
    }
    pub fn script(&self) -> Result<String, Error> {
        let (Matchup { subject, range, .. }, defence) = (&self.matchup, self.matchup.defence_name());
        let title = format!("The {} against `{defence}`, at {range} range.", subject.choice.attack);
        self.stage.script(&title, &self.trial.scene())
    }

    pub fn row(&self) -> Vec<Cell> {
        let (Matchup { subject, range, .. }, trial) = (&self.matchup, &self.trial);
        let moment = trial.contact.or(self.arrival);
        let attacker = i64::from(trial.free_at[0]);
        vec![
            Cell::text(&subject.choice.attack),
            Cell::Text(self.matchup.defence_name()),
            Cell::text(&range),
            Cell::number(self.distance_m, 2),
            Cell::text(&trial.outcome),
            Cell::number(trial.damage, 1),
            Cell::whole(moment.map(|tick| tick.saturating_sub(STRIKE))),
            Cell::whole(moment.map(|tick| attacker - i64::from(tick))),
            Cell::whole(trial.advantage(self.arrival)),
            self.reply.as_ref().map_or(Cell::Empty, |reply| Cell::text(reply.punish.first_attack())),
            Cell::whole(self.reply.as_ref().map(|reply| reply.slack)),
            self.reply.as_ref().and_then(|reply| reply.punish.lead_in()).map_or(Cell::Empty, Cell::Text),
        ]
    }
}

pub fn table(findings: &[MatrixCell]) -> Table {
    Table { title: findings.first().map(|found| found.matchup.subject.bench.describe()).unwrap_or_default(),
        columns: COLUMNS.into(),
        rows: findings.iter().map(MatrixCell::row).collect(),
        picture: None,
        notes: vec![
            "In ticks: startup runs from the strike to contact, and recovery from contact until the attacker can act.".into(),
            "Advantage is the attacker's: negative means that the defender acts first. Timed defences use their best timing.".into(),
            "`through` is a broken guard: the attack met it, and wounded all the same.".into(),
            format!("A step back is one tap of the key, {REACTION} ticks after the strike."),
            "The reply is the defender's fastest attack that lands before the attacker can act, whatever guard or step it asks for.".into(),
            "Slack is how many ticks late that reply can be.".into(),
        ],
    }
}
