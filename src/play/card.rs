//! The result card: how the fight ended, and the viewer's part in it.

use serde::Serialize;

use super::words::{Role, Words, loud};
use super::{Grade, Scene};
use crate::basics::units::seconds;
use crate::basics::{FighterId, Name};
use crate::bout::History;
use crate::fight::{Happening, Logged};
use crate::melee::ClashOutcome;
use crate::training::commonest_lapse;

const MEASURES: [&str; 5] = ["hits", "damage", "parries", "blocks", "staggers"];

#[derive(Clone, Debug, Serialize)]
pub struct Card {
    pub verdict: Words,
    pub is_won: bool,
    pub summary: String,
    pub scores: Vec<Score>,
    /// The commonest cause of the viewer's wounds.
    pub fault: Option<Fault>,
    /// The grade of opponent to try next: a harder one after a win, and else an easier.
    pub next_grade: Option<Name>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Score {
    pub name: &'static str,
    pub own: f32,
    pub against: f32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    /// As in "3 of your 5 wounds".
    pub share: String,
    pub cause: &'static str,
    /// The title and the index of the tutorial's lesson for it.
    pub lesson: &'static str,
    pub lesson_index: usize,
}

/// What a happening adds to each measure, and whether that is for the viewer or against it.
fn score(logged: &Logged, viewer: FighterId) -> Option<(bool, [f32; 5])> {
    let (doer, other, scores) = match logged.happening {
        Happening::Hit { by, to, health_lost, .. } => (by, to, [1.0, health_lost, 0.0, 0.0, 0.0]),
        Happening::Clash { by, to, outcome: ClashOutcome::Perfect, .. }
        | Happening::Deflected { by, to, .. } => (to, by, [0.0, 0.0, 1.0, 0.0, 0.0]),
        Happening::Clash { by, to, .. } | Happening::Blocked { by, to, .. } => {
            (to, by, [0.0, 0.0, 0.0, 1.0, 0.0])
        }
        Happening::Stagger { to, .. } => return Some((to != viewer, [0.0, 0.0, 0.0, 0.0, 1.0])),
        _ => return None,
    };
    (doer == viewer || other == viewer).then_some((doer == viewer, scores))
}

impl Card {
    /// None until the fight is decided.
    pub fn verdict(scene: Scene<'_>) -> Option<Words> {
        Some(match scene.decision()?.winner {
            None => loud("DRAW", Role::Notable),
            Some(team) if team == scene.home_team() => loud("VICTORY", Role::Own),
            Some(_) => loud("DEFEAT", Role::Bad),
        })
    }

    pub fn of(history: &History, viewer: FighterId) -> Option<Self> {
        let scene = Scene { fight: history.fight(), viewer };
        let decision = scene.decision()?;
        let winner =
            decision.winner.map(|team| format!("{} wins ", scene.setup().teams[team.0])).unwrap_or_default();
        let all: Vec<_> = history.log_so_far().iter().filter_map(|logged| score(logged, viewer)).collect();
        let total = |index: usize, is_own: bool| {
            all.iter().filter(|(own, _)| *own == is_own).fold(0.0, |sum, (_, scores)| sum + scores[index])
        };
        let row = |(index, name)| Score { name, own: total(index, true), against: total(index, false) };
        let fault = commonest_lapse(history, viewer).and_then(|habit| {
            let (lesson, wounds) = (habit.lesson()?, if habit.wounds == 1 { "wound" } else { "wounds" });
            Some(Fault {
                share: format!("{} of your {} {wounds}", habit.count, habit.wounds),
                cause: habit.lapse.summary(),
                lesson: lesson.title,
                lesson_index: lesson.index(),
            })
        });
        let is_won = decision.winner == Some(scene.home_team());
        let has_brains = viewer == scene.setup().hero() && history.first().minds().any_on();
        let grade = Grade::of(history.bout()).filter(|_| has_brains);
        Some(Self {
            verdict: Self::verdict(scene)?,
            is_won,
            next_grade: grade.and_then(|grade| if is_won { grade.harder } else { grade.easier }),
            summary: format!("{winner}after {:.1} s, seed {}", seconds(decision.tick), scene.seed()),
            scores: MEASURES.into_iter().enumerate().map(row).collect(),
            fault,
        })
    }
}
