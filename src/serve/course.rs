//! A fight and the way that it came. A clone shares its past, so a save costs the same at any tick.

use std::sync::Arc;

use crate::basics::FighterId;
use crate::basics::units::{MAX_TICKS, Tick};
use crate::bout::{Bout, Cue, History, Input};
use crate::content::{Content, Loaded};
use crate::fight::{Event, Fight};
use crate::script::recording;
use crate::text::Error;

/// No recording could hold more, so no more are kept.
const MAX_KEPT_ORDERS: usize = 1_000_000;

struct Start {
    content: Content,
    bout: Bout,
    controlled: Vec<FighterId>,
}

/// One step's inputs, and a link to those before.
struct Given {
    tick: Tick,
    inputs: Vec<Input>,
    /// With every earlier one.
    count: usize,
    earlier: Option<Arc<Given>>,
}

/// In a loop, since dropping a long chain link by link would overflow the stack.
impl Drop for Given {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

#[derive(Clone)]
enum Past {
    /// The seed and the inputs tell the whole fight.
    Known {
        seed: u64,
        latest: Option<Arc<Given>>,
    },
    Reseeded,
    TooLong,
}

#[derive(Clone)]
pub struct ServedFight {
    start: Arc<Start>,
    bout: Bout,
    past: Past,
}

impl ServedFight {
    pub fn new(content: Content, loaded: &Loaded, seed: u64, controlled: Vec<FighterId>) -> Self {
        let mut bout = Bout::new(loaded, seed);
        for &id in &controlled {
            bout.minds_mut().switch(id, false);
        }
        let start = Arc::new(Start { content, bout: bout.clone(), controlled });
        Self { start, bout, past: Past::Known { seed, latest: None } }
    }

    pub fn fight(&self) -> &Fight {
        self.bout.fight()
    }

    pub fn controlled(&self) -> &[FighterId] {
        &self.start.controlled
    }

    pub fn reseed(&mut self, seed: u64) {
        self.bout.reseed(seed);
        self.past =
            if self.fight().tick() == 0 { Past::Known { seed, latest: None } } else { Past::Reseeded };
    }

    /// Gives the inputs on the first of the ticks.
    pub fn step(&mut self, inputs: Vec<Input>, ticks: Tick) -> Result<Vec<Event>, Error> {
        let tick = self.fight().tick();
        if tick + ticks > MAX_TICKS {
            return Err(Error::new(format!("this fight is at tick {tick}, and the limit is {MAX_TICKS}")));
        }
        let mut events = Vec::new();
        for step in 0..ticks {
            self.bout.step(inputs.iter().filter(|_| step == 0));
            let fight = self.bout.fight();
            events.extend(fight.log().iter().map(|logged| logged.to_event(fight.setup())));
        }
        self.remember(tick, inputs);
        Ok(events)
    }

    fn remember(&mut self, tick: Tick, inputs: Vec<Input>) {
        let Past::Known { latest, .. } = &mut self.past else { return };
        let count = latest.as_ref().map_or(0, |given| given.count) + inputs.len();
        if count > MAX_KEPT_ORDERS {
            self.past = Past::TooLong;
        } else if !inputs.is_empty() {
            *latest = Some(Arc::new(Given { tick, inputs, count, earlier: latest.take() }));
        }
    }

    /// Plays the fight again from its start, this time keeping what the brains did too.
    pub fn recording(&self) -> Result<String, Error> {
        let too_long = || Error::new("this fight is too long to record: a script may be 32 MiB");
        let (seed, latest) = match &self.past {
            Past::Known { seed, latest } => (*seed, latest.as_deref()),
            Past::Reseeded => return Err(Error::new("a fight reseeded after tick 0 can't be recorded")),
            Past::TooLong => return Err(too_long()),
        };
        let steps: Vec<&Given> = std::iter::successors(latest, |given| given.earlier.as_deref()).collect();
        let cues = steps.into_iter().rev().flat_map(|given| {
            given.inputs.iter().map(|input| Cue { tick: given.tick, input: input.clone() })
        });
        let mut first = self.start.bout.clone();
        first.reseed(seed);
        let mut history = History::new(self.start.content.clone(), first, cues.collect());
        while history.tick() < self.fight().tick() {
            if history.is_full() {
                return Err(too_long());
            }
            history.step();
        }
        Ok(recording(&history))
    }
}
