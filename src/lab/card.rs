//! One attack's row of the frame-data card, as the trials that its figures come from.

use std::sync::OnceLock;

use super::bench::Subject;
use super::stage::Stage;
use super::trial::{Trial, TrialOutcome};
use crate::melee::{Button, Pick};
use crate::reach::Reach;
use crate::text::Error;
use crate::trial::{DEFENDER, STRIKE};

/// A whiff is measured this far beyond the attack's reach.
const WHIFF_M: f32 = 4.0;

#[derive(Clone, Debug)]
pub struct Card {
    pub subject: Subject,
    pub stage: Stage,
    pub hit: Trial,
    /// Against the guard of its own line, or failing that another guard or a window that stops it.
    pub block: Option<Trial>,
    /// Against a well-timed deflect, or a beat if no guard closes its line, if that stops it.
    pub beat: Option<Trial>,
    /// Well out of reach.
    pub far: Stage,
    pub whiff: Trial,
    stopped_by: Vec<String>,
    /// Found when it is first asked for.
    pub(super) reaction: OnceLock<Option<i64>>,
}

impl Card {
    pub const OUTCOMES: [&str; 3] = ["hit", "block", "whiff"];
    pub fn measure(subject: &Subject) -> Self {
        let Subject { bench, choice } = subject;
        let stage = bench.at(bench.best_m(choice));
        let hit = stage.try_out(choice, []);
        let stops = |trial: &Trial| hit.lands() && !trial.lands();
        let mut stopping = bench.try_guards(&stage, choice);
        stopping.retain(|(_, trial)| stops(trial));
        let by_window =
            bench.try_block(&stage, choice, &hit).filter(|trial| trial.outcome == TrialOutcome::Blocked);
        let mut stopped_by: Vec<String> = stopping.iter().map(|(guard, _)| guard.to_string()).collect();
        stopped_by.extend(by_window.as_ref().map(|_| "block".into()));
        let has_own =
            bench.fight().has_own(DEFENDER, Button::Parry) || bench.deflect_for(&choice.attack).is_some();
        let unguardable =
            hit.contact.filter(|_| has_own || (choice.attack.line().is_none() && bench.tuning().blades_meet));
        let timings = unguardable.into_iter().flat_map(|contact| (STRIKE..contact).rev());
        let beat = timings
            .map(|tick| stage.try_out(choice, bench.parry_cues(&choice.attack, tick)))
            .find(Trial::is_perfect);
        stopped_by.extend(beat.as_ref().map(|_| if has_own { "deflect" } else { "beat" }.into()));
        let far = bench.at(bench.span(choice).to_m + WHIFF_M);
        let block = stopping.into_iter().min_by_key(|(guard, _)| Some(*guard) != choice.attack.line());
        Self {
            subject: subject.clone(),
            whiff: far.try_out(&Pick::named(choice.attack.clone()), []),
            block: block.map(|(_, trial)| trial).or(by_window),
            far,
            beat,
            reaction: OnceLock::new(),
            stopped_by,
            stage,
            hit,
        }
    }

    pub fn choice(&self) -> &Pick {
        &self.subject.choice
    }

    pub fn reach(&self) -> Option<&Reach> {
        self.subject.bench.gauge().reach(&self.choice().attack)
    }

    /// The trials on hit, on block and on whiff: each one's file name, and the making of its script.
    pub fn scripts(&self) -> impl Iterator<Item = (String, impl FnOnce() -> Result<String, Error>)> {
        let name = &self.choice().attack.name;
        let trials = [
            ("at its best distance", &self.stage, Some(&self.hit)),
            ("at its best distance", &self.stage, self.block.as_ref()),
            ("from out of reach", &self.far, Some(&self.whiff)),
        ];
        Self::OUTCOMES.into_iter().zip(trials).filter_map(move |(outcome, (place, stage, trial))| {
            let (trial, title) = (trial?, format!("The {name} {place}, on {outcome}."));
            Some((format!("{name}-{outcome}"), move || stage.script(&title, &trial.scene())))
        })
    }

    pub fn startup(&self) -> Option<u32> {
        self.hit.contact.map(|tick| tick - STRIKE)
    }

    /// On hit, on block and on whiff.
    pub fn advantages(&self) -> [Option<i64>; 3] {
        let on_hit = self.hit.advantage(None).filter(|_| self.hit.lands());
        let on_block = self.block.as_ref().and_then(|block| block.advantage(None));
        [on_hit, on_block, self.whiff.advantage(self.hit.contact)]
    }

    pub fn stopped_by(&self) -> String {
        if self.stopped_by.is_empty() { "nothing".into() } else { self.stopped_by.join(" ") }
    }
}
