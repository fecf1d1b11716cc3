//! A fight's frames and events, thinned to a budget as they are taken.

use std::sync::Arc;

use serde::Serialize;

use crate::basics::units::Tick;
use crate::bout::{Cue, Cues};
use crate::fight::{Fight, Happening, Logged};
use crate::frame::Frame;
use crate::lab::contest::{Contest, Finish};
use crate::lab::stage::{Scene, Stage};
use crate::lab::trial::{Trial, ticks_in_common};
use crate::resolution::{BuffKind, StageMark};
use crate::script::{Options, Script, brief, recording};
use crate::text::Error;
use crate::trial::{STRIKE, run};

/// A pose is one fighter or one spell in one frame. Over its budget, a film keeps every second
/// frame, then every fourth, and so on.
pub const POSES_ALONE: usize = 200_000;
pub const POSES_IN_A_CELL: usize = 24_000;
pub const POSES_IN_A_SKETCH: usize = 2000;
/// A film keeps one event for so many poses of its budget.
const POSES_AN_EVENT: usize = 50;
/// How long before a strike its film begins.
const LEAD_IN: Tick = 6;

#[derive(Clone, Debug)]
pub struct Film {
    /// Shared with the films that begin alike.
    pub frames: Vec<Arc<Frame>>,
    pub details: Details,
}

/// All of a film but its frames.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Details {
    caption: String,
    script: String,
    /// The tick that a trial's figures count from.
    strike: Option<Tick>,
    /// The ticks between frames. The last two may be closer.
    stride: Tick,
    events: Vec<Moment>,
    /// How many events there was no room for.
    omitted: usize,
}

#[derive(Clone, Debug, Serialize)]
struct Moment {
    tick: Tick,
    name: &'static str,
    text: String,
    /// Who did it, and to whom.
    parties: Vec<String>,
    /// In whole centimetres.
    place: Option<[i32; 3]>,
    receipt: Vec<ReceiptLine>,
    #[serde(skip)]
    is_major: bool,
}

/// One stage of a receipt.
#[derive(Clone, Debug, Serialize)]
struct ReceiptLine {
    mark: char,
    name: &'static str,
    summary: String,
    working: Vec<String>,
}

fn is_major(logged: &Logged) -> bool {
    logged.is_contact() || matches!(logged.happening, Happening::Death { .. } | Happening::Wave { .. })
}

impl Moment {
    fn new(logged: &Logged, fight: &Fight) -> Self {
        let reached =
            logged.stages(fight.rules()).into_iter().filter(|stage| stage.mark != StageMark::Skipped);
        let line = |crate::resolution::ReceiptStage { mark, name, summary, working }| ReceiptLine {
            mark: mark.symbol(),
            name,
            summary,
            working,
        };
        let event = logged.to_event(fight.setup());
        let party = |field| Some(event.get(field)?.as_text()?.to_owned());
        Self {
            tick: logged.tick,
            name: event.name(),
            text: brief(&event),
            parties: ["by", "to"].into_iter().filter_map(party).collect(),
            place: logged.place.map(|place| place.to_array().map(super::track::hundredths)),
            receipt: reached.map(line).collect(),
            is_major: is_major(logged),
        }
    }
}

/// A death's receipt: that of the blow that killed, or else what the victim was dying of.
fn cause_of_death(logged: &Logged, fight: &Fight, before: Option<&Frame>) -> Option<Vec<ReceiptLine>> {
    let Happening::Death { by, to } = logged.happening else { return None };
    let blow = fight.log().iter().rev().find_map(|other| {
        let ([attacker, victim], means, _) = other.happening.harm()?;
        (victim == to && Some(attacker) == by).then(|| (means.to_string(), Moment::new(other, fight).receipt))
    });
    let (cause, stages) = blow.unwrap_or_else(|| {
        let buffs = before.into_iter().flat_map(|frame| &frame.fighters[to.0].buffs);
        let drains = BuffKind::DRAINS.map(<&str>::from).into_iter();
        let had: Vec<&str> = drains.filter(|&kind| buffs.clone().any(|buff| buff.kind == kind)).collect();
        (if had.is_empty() { "a lasting effect".into() } else { had.join(" and ") }, Vec::new())
    });
    let working = by.map(|by| format!("from {}", fight.setup().name_of(by))).into_iter().collect();
    Some(
        std::iter::once(ReceiptLine { mark: '†', name: "killed by", summary: cause, working })
            .chain(stages)
            .collect(),
    )
}

#[derive(Clone)]
struct Recorder {
    film: Film,
    budget: usize,
    poses: usize,
    keeps_minor_events: bool,
}

fn poses(frame: &Frame) -> usize {
    frame.fighters.len() + frame.spells.len()
}

impl Recorder {
    fn new(budget: usize) -> Self {
        let film = Film { frames: Vec::new(), details: Details { stride: 1, ..Details::default() } };
        Self { film, budget, poses: 0, keeps_minor_events: true }
    }

    fn shoot(&mut self, fight: &Fight) {
        fight.log().iter().for_each(|logged| self.note(logged, fight));
        let Film { frames, details } = &mut self.film;
        let first = frames.first().map_or(fight.tick(), |frame| frame.tick);
        if (fight.tick() - first).is_multiple_of(details.stride) {
            let frame = Frame::of(fight);
            self.poses += poses(&frame);
            frames.push(frame.into());
        }
        if self.poses > self.budget && frames.len() > 2 {
            details.stride *= 2;
            frames.retain(|frame| (frame.tick - first).is_multiple_of(details.stride));
            self.poses = frames.iter().map(|frame| poses(frame)).sum();
        }
    }

    /// When there is no more room, the minor events go first, and then the latest.
    fn note(&mut self, logged: &Logged, fight: &Fight) {
        let (Details { events, omitted, .. }, room) = (&mut self.film.details, self.budget / POSES_AN_EVENT);
        if events.len() >= room && std::mem::take(&mut self.keeps_minor_events) {
            *omitted += events.extract_if(.., |event| !event.is_major).count();
        }
        if events.len() < room && (self.keeps_minor_events || is_major(logged)) {
            let moment = Moment::new(logged, fight);
            let death = cause_of_death(logged, fight, self.film.frames.last().map(Arc::as_ref));
            events.push(Moment { receipt: death.unwrap_or(moment.receipt), ..moment });
        } else {
            *omitted += 1;
        }
    }

    fn finish(mut self, fight: &Fight, script: String) -> Film {
        if self.film.frames.last().is_none_or(|frame| frame.tick < fight.tick()) {
            self.film.frames.push(Frame::of(fight).into());
        }
        self.film.details.script = script;
        self.film
    }
}

/// A fight in the hall that is being filmed. The wait before a strike is left out.
#[derive(Clone)]
struct Filming {
    fight: Fight,
    camera: Recorder,
}

impl Filming {
    fn new(stage: &Stage, strike: Option<Tick>) -> Self {
        let (fight, mut camera) = (stage.fight(), Recorder::new(POSES_IN_A_CELL));
        camera.film.details.strike = strike;
        if strike.is_none_or(|strike| strike <= LEAD_IN) {
            camera.shoot(&fight);
        }
        Self { fight, camera }
    }

    fn roll(&mut self, cues: &[Cue], mut outcome: impl FnMut(&Fight) -> Option<()>) {
        run(&mut self.fight, &mut [&mut Cues(cues)], |fight| {
            if fight.tick() + LEAD_IN >= self.camera.film.details.strike.unwrap_or(0) {
                self.camera.shoot(fight);
            }
            outcome(fight)
        });
    }

    fn roll_to(&mut self, cues: &[Cue], tick: Tick, mut watch: impl FnMut(&Fight)) {
        if self.fight.tick() < tick {
            self.roll(cues, |fight| {
                watch(fight);
                (fight.tick() >= tick).then_some(())
            });
        }
    }

    fn finish(mut self, scene: &Scene, script: String) -> Film {
        self.roll_to(&scene.cues, scene.end, |_| {});
        self.camera.finish(&self.fight, script)
    }
}

impl Film {
    pub fn of_script(script: &Script, budget: usize) -> Self {
        let (mut camera, mut playback) = (Recorder::new(budget), script.playback());
        camera.shoot(playback.fight());
        while let Some(fight) = playback.step() {
            camera.shoot(fight);
        }
        camera.finish(playback.fight(), script.source.text.clone())
    }

    /// Of a script that a tool wrote, which needs no other file.
    pub fn of_text(script: &str) -> Result<Self, Error> {
        Ok(Self::of_script(&Script::parse(script, &Options::new())?, POSES_IN_A_CELL))
    }

    /// One of a contest's fights, and how it ended.
    pub fn of_contest(contest: &Contest, seed: u64, budget: usize) -> (Self, Finish) {
        let mut camera = Recorder::new(budget);
        let history = contest.history(seed, |fight| camera.shoot(fight));
        (camera.finish(history.fight(), recording(&history)), Finish::of(history.fight()))
    }

    /// What [`Self::of_text`] would give for the scene's script, without loading the tuning again.
    pub fn of_scene(stage: &Stage, scene: &Scene, title: &str, strike: Option<Tick>) -> Result<Self, Error> {
        Ok(Filming::new(stage, strike).finish(scene, stage.script(title, scene)?))
    }

    /// Plays trials before the camera. What one shares with all the later ones is played once.
    pub fn of_trials(
        stage: &Stage,
        inputs: &[Vec<Cue>],
        titles: &[String],
    ) -> Result<Vec<(Trial, Self)>, Error> {
        let (mut trunk, mut so_far) = (Filming::new(stage, Some(STRIKE)), Trial::new(Vec::new()));
        let film = |(index, cues): (usize, &Vec<Cue>)| {
            so_far.cues.clone_from(cues);
            let shared = inputs[index..].iter().map(|later| ticks_in_common(cues, later)).min();
            trunk.roll_to(cues, shared.unwrap_or(0), |fight| _ = so_far.observe(fight));
            let (mut trial, mut branch) = (so_far.clone(), trunk.clone());
            branch.roll(cues, |fight| trial.observe(fight));
            let scene = trial.scene();
            Ok((trial, branch.finish(&scene, stage.script(&titles[index], &scene)?)))
        };
        inputs.iter().enumerate().map(film).collect()
    }

    /// With another script to download.
    pub fn scripted(mut self, script: String) -> Self {
        self.details.script = script;
        self
    }

    pub fn captioned(mut self, caption: String) -> Self {
        self.details.caption = caption;
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::{Lineup, parry_map};

    #[test]
    fn trials_that_begin_alike_end_as_they_do_alone_and_are_filmed_as_their_scripts_play() {
        let overhead =
            Lineup::open(None, Vec::new(), &Options::new()).unwrap().named("overhead", None).unwrap();
        let row = parry_map::plan(&overhead[0]).swap_remove(4);
        let inputs = [0, 20, 38, 5, 43, 40].map(|index| row.trials[index].clone());
        let together = Film::of_trials(&row.stage, &inputs, &vec!["A parry.".into(); inputs.len()]).unwrap();
        for (cues, (trial, Film { frames, details })) in inputs.iter().zip(together) {
            assert_eq!(format!("{trial:?}"), format!("{:?}", row.stage.play(cues)));
            let whole = Film::of_text(&details.script).unwrap();
            assert_eq!(frames, whole.frames[(STRIKE - LEAD_IN) as usize..], "{}", details.script);
        }
    }

    #[test]
    fn a_film_over_its_budget_is_thinned_evenly_and_keeps_its_ends_and_its_contacts() {
        let script = Script::parse("0 hero brain on\n1001 end", &Options::new()).unwrap();
        let [whole, thin] = [POSES_ALONE, 600].map(|budget| Film::of_script(&script, budget));
        assert_eq!((whole.details.stride, whole.frames.len(), whole.details.omitted), (1, 1002, 0));

        let kept = whole.frames.iter().filter(|frame| frame.tick % 4 == 0 || frame.tick == 1001);
        assert_eq!(thin.details.stride, 4);
        assert!(thin.frames.iter().eq(kept));
        let contacts = whole.details.events.iter().filter(|event| event.is_major).take(12);
        assert!(thin.details.events.iter().map(|event| &event.text).eq(contacts.map(|event| &event.text)));
        assert_eq!(thin.details.events.len() + thin.details.omitted, whole.details.events.len());
    }
}
