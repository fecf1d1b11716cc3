//! All that one seat is shown, as plain data. It holds words and roles, and no colours or cells.

use serde::Serialize;

use super::afterimage::Floater;
use super::offers::{OnKey, offers, on_keys};
use super::punish::punish;
use super::{
    Afterimage, Card, Compass, KeyContext, Offer, Scene, Session, Spacing, Spark, Steering, Threat, Words,
};
use crate::basics::units::seconds;
use crate::basics::{FighterId, Name};
use crate::fight::Goal;
use crate::frame::Frame;
use crate::melee::Footwork;
use crate::training::Tutorial;

#[derive(Clone, Debug, Serialize)]
pub struct View {
    pub viewer: FighterId,
    pub frame: Frame,
    pub context: KeyContext,
    pub threat: Option<Threat>,
    /// An attack that would land on one who has just missed.
    pub punish: Option<Name>,
    pub spacing: Option<Spacing>,
    pub compass: Compass,
    pub offers: Vec<Offer>,
    pub on_keys: Vec<OnKey>,
    pub floaters: Vec<Floater>,
    pub sparks: Vec<Spark>,
    /// How the viewer's last defence went.
    pub defence: Option<Words>,
    /// Why the viewer was last wounded.
    pub cause: Option<String>,
    /// What is left to do, besides winning.
    pub goals: Vec<String>,
    pub lesson: Option<LessonCard>,
    pub result: Option<Card>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LessonCard {
    /// From 1. Past the last lesson there is no title.
    pub number: usize,
    pub of: usize,
    pub title: Option<&'static str>,
    /// A command's name in braces stands for its key.
    pub text: &'static str,
    pub done: usize,
    pub parts: usize,
    pub is_passed: bool,
}

impl LessonCard {
    fn of(tutorial: &Tutorial) -> Self {
        let ((done, parts), lesson) = (tutorial.progress(), tutorial.lesson());
        Self {
            number: tutorial.index + 1,
            of: Tutorial::COUNT,
            title: lesson.map(|lesson| lesson.title),
            text: lesson.map_or("{arenas} lists the arenas: try the salle.", |lesson| lesson.text),
            done,
            parts,
            is_passed: tutorial.is_passed(),
        }
    }
}

fn goals(scene: Scene<'_>) -> Vec<String> {
    let survive = match scene.setup().goal {
        Goal::Survive(total_s) => {
            Some(format!("survive {:.0} s more", (total_s - seconds(scene.tick())).max(0.0).ceil()))
        }
        _ => None,
    };
    let to_come = scene.setup().ids().filter(|&id| scene.is_awaited(id)).count();
    survive.into_iter().chain((to_come > 0).then(|| format!("{to_come} still to come"))).collect()
}

impl Session {
    /// `picking` is the step that would pick the viewer's attack now.
    pub fn view(&self, seen: &Afterimage, picking: Footwork, steering: Steering) -> View {
        let (bout, viewer) = (self.history.bout(), seen.viewer);
        let scene = Scene { fight: bout.fight(), viewer };
        let threat =
            Threat::most_urgent(scene, self.practice.tutorial.as_ref().is_some_and(Tutorial::teaches_a_step));
        View {
            viewer,
            frame: Frame::of(&scene),
            context: scene.context(),
            punish: punish(bout, viewer).filter(|_| threat.is_none()),
            spacing: Spacing::of(bout, viewer, picking),
            compass: Compass::of(scene, picking, threat.as_ref().and_then(|threat| threat.escape), steering),
            threat,
            offers: offers(scene),
            on_keys: on_keys(scene),
            floaters: seen.floaters.clone(),
            sparks: seen.sparks.clone(),
            defence: seen.verdict.as_ref().map(|(words, _)| words.clone()),
            cause: seen.cause.as_ref().map(|(cause, _)| cause.clone()),
            goals: goals(scene),
            lesson: self.practice.tutorial.as_ref().map(LessonCard::of),
            result: self.is_over().then(|| Card::of(&self.history, viewer)).flatten(),
        }
    }
}
