//! The training dummy. A drill is a brain with rules, or the player's own inputs played back.

use std::sync::Arc;

use crate::basics::FighterId;
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::bout::{Bout, History, Input};
use crate::brain::Brain;
use crate::fight::{Controller, Fight, Intent, Order, Sequence, Timed};
use crate::melee::{Footwork, Pick};

/// The pause that sets one run of inputs apart from the next, and the longest run.
const PAUSE: Tick = 2 * TICKS_PER_S;
const LONGEST_RUN: Tick = 10 * TICKS_PER_S;

#[derive(Clone, Debug)]
pub enum Drill {
    Rules(Arc<Brain>),
    Replay(Arc<[Timed]>),
}

impl Drill {
    pub fn about(&self) -> &str {
        match self {
            Self::Rules(brain) if brain.about.is_empty() => brain.name.as_str(),
            Self::Rules(brain) => &brain.about,
            Self::Replay(_) => "replay what I just did",
        }
    }

    /// The tuning's drill of this name.
    pub fn named(name: &str, bout: &Bout) -> Option<Self> {
        bout.minds().brains().drills().find(|brain| brain.name.is(name)).cloned().map(Self::Rules)
    }

    /// The tuning's first drill, which stands and does nothing.
    pub fn first(bout: &Bout) -> Option<Self> {
        bout.minds().brains().drills().next().cloned().map(Self::Rules)
    }

    pub fn repeating(about: &str, moves: &[Pick], is_shuffled: bool, bout: &Bout) -> Option<Self> {
        let brains = bout.minds().brains();
        Some(Self::Rules(Arc::new(brains.drills().next()?.repeating(
            about,
            moves,
            is_shuffled,
            &brains.tactics,
        ))))
    }

    /// The tuning's drills, those that the dummy's own moves make, and the pupil's last inputs.
    pub fn all(dummy: FighterId, pupil: FighterId, history: &History) -> Vec<Self> {
        let (bout, gauge) = (history.bout(), history.bout().gauge(dummy));
        let each = gauge.moves().iter().map(|choice| {
            Self::repeating(&format!("repeat: {}", choice.attack), std::slice::from_ref(choice), false, bout)
        });
        let mixed = [("attack at random", true), ("repeat: each attack in turn", false)]
            .map(|(about, is_shuffled)| Self::repeating(about, gauge.moves(), is_shuffled, bout));
        let written = bout.minds().brains().drills().cloned().map(Self::Rules);
        written
            .chain([Self::Replay(last_run(pupil, history))])
            .chain(mixed.into_iter().chain(each).flatten())
            .collect()
    }
}

/// The pupil's last run of inputs with no long pause in it, timed from its start, and then a rest.
fn last_run(pupil: FighterId, history: &History) -> Arc<[Timed]> {
    let own = history.taken().iter().filter_map(|cue| {
        let Order { by, intent } = cue.input.order()?;
        (*by == pupil && !matches!(intent, Intent::Target(_) | Intent::Consent(_)))
            .then(|| Timed { tick: cue.tick, intent: intent.clone() })
    });
    let own: Vec<Timed> = own.collect();
    let run = own.chunk_by(|a, b| b.tick - a.tick < PAUSE).next_back().unwrap_or_default();
    let last = run.last().map_or(0, |step| step.tick);
    let run = &run[run.partition_point(|step| step.tick + LONGEST_RUN < last)..];
    let first = run.first().map_or(0, |step| step.tick);
    let rest = [Intent::Move(Footwork::Stop), Intent::Guard(None)]
        .map(|intent| Timed { tick: last + PAUSE, intent });
    run.iter().cloned().chain(rest).map(|step| Timed { tick: step.tick - first, ..step }).collect()
}

#[derive(Clone, Debug)]
pub struct Dummy {
    pub id: FighterId,
    pub drill: Drill,
    /// When the drill was handed over, if it has been.
    since: Option<Tick>,
}

impl Dummy {
    pub fn new(id: FighterId, drill: Drill) -> Self {
        Self { id, drill, since: None }
    }
}

impl Controller<Input> for Dummy {
    fn act(&mut self, fight: &Fight, inputs: &mut Vec<Input>) {
        let (by, now) = (self.id, fight.tick());
        // A take-over may have gone back to before the drill began.
        if self.since.is_none_or(|since| now <= since) {
            self.since = Some(now);
            let brain = if let Drill::Rules(brain) = &self.drill { Some(Arc::clone(brain)) } else { None };
            inputs.extend([
                Input::Drill { by, brain },
                Input::Order(Order { by, intent: Intent::Move(Footwork::Stop) }),
            ]);
        }
        if let (Drill::Replay(steps), Some(start)) = (&self.drill, self.since) {
            let (period, mut orders) = (steps.last().map(|step| step.tick + 1), Vec::new());
            Sequence { by, steps: Arc::clone(steps), start, period }.act(fight, &mut orders);
            inputs.extend(orders.into_iter().map(Input::Order));
        }
    }
}
