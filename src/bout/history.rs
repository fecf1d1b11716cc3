//! A bout that remembers: it can go to any tick, and carry on differently from there.
//!
//! Nothing is stored for each tick. A seek restores the last snapshot before its goal and replays
//! the inputs, which determinism makes exact.

use std::sync::Arc;

use super::{Bout, Cue, Input, Retune, cues_at};
use crate::basics::units::{MAX_TICKS, Tick};
use crate::content::Content;
use crate::fight::{Fight, Hashes, Logged, Rules};
use crate::text::MAX_FILE_BYTES;

const FIRST_SPACING: Tick = 30;
const SNAPSHOT_BUDGET_BYTES: usize = 48 * 1024 * 1024;
const HASH_SPACING: Tick = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub tick: Tick,
    pub hashes: Hashes,
}

#[derive(Clone, Debug)]
pub struct History {
    /// As it was at the start.
    content: Content,
    bout: Bout,
    /// The inputs from outside, past and still to come.
    cues: Vec<Cue>,
    /// Those of them that are retunes.
    retunes: Vec<(Tick, Arc<Retune>)>,
    /// The furthest tick reached. What follows describes the ticks before it.
    frontier: Tick,
    /// Every order and retune that was taken, the brains' orders included.
    taken: Vec<Cue>,
    rules_since: Vec<(Tick, Arc<Rules>)>,
    log: Vec<Logged>,
    checkpoints: Vec<Checkpoint>,
    snapshots: Vec<Bout>,
    spacing: Tick,
    budget_bytes: usize,
}

impl History {
    /// `cues` must be in order of time.
    pub fn new(content: Content, bout: Bout, cues: Vec<Cue>) -> Self {
        Self {
            content,
            snapshots: vec![bout.clone()],
            bout,
            retunes: cues
                .iter()
                .filter_map(|cue| Some((cue.tick, Arc::clone(cue.input.retune()?))))
                .collect(),
            cues,
            frontier: 0,
            taken: Vec::new(),
            rules_since: Vec::new(),
            log: Vec::new(),
            checkpoints: Vec::new(),
            spacing: FIRST_SPACING,
            budget_bytes: SNAPSHOT_BUDGET_BYTES,
        }
    }

    pub fn bout(&self) -> &Bout {
        &self.bout
    }

    pub fn fight(&self) -> &Fight {
        self.bout.fight()
    }

    pub fn first(&self) -> &Bout {
        self.snapshots.first().unwrap_or(&self.bout)
    }

    pub fn tick(&self) -> Tick {
        self.fight().tick()
    }

    pub fn frontier(&self) -> Tick {
        self.frontier
    }

    pub fn first_content(&self) -> &Content {
        &self.content
    }

    /// The last retune up to and including a tick.
    fn retune_at(&self, tick: Tick) -> Option<&Retune> {
        self.retunes.iter().rfind(|(at, _)| *at <= tick).map(|(_, retune)| &**retune)
    }

    /// With every retune so far applied, this tick's included.
    pub fn content(&self) -> &Content {
        self.retune_at(self.tick()).map_or(&self.content, |retune| &retune.content)
    }

    /// The rules under which a tick that has been played was played.
    pub fn rules_at(&self, tick: Tick) -> &Rules {
        let rules = self.rules_since.iter().rfind(|(since, _)| *since <= tick).map(|(_, rules)| rules);
        rules.unwrap_or(&self.first().fight().setup().rules)
    }

    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    pub fn taken(&self) -> &[Cue] {
        &self.taken
    }

    /// Up to the frontier.
    pub fn log(&self) -> &[Logged] {
        &self.log
    }

    /// Up to this tick.
    pub fn log_so_far(&self) -> &[Logged] {
        &self.log[..self.log.partition_point(|logged| logged.tick < self.tick())]
    }

    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints
    }

    /// Whether one more second could make a recording too long or too large to be read back.
    pub fn is_full(&self) -> bool {
        // No line is longer: names have at most 64 characters, though these may be 4 bytes each.
        let longest_name = self
            .fight()
            .setup()
            .entrants
            .iter()
            .map(|entrant| entrant.spec.name.as_str().len())
            .max()
            .unwrap_or(0);
        let bytes = self.taken.len() * (48 + 4 * longest_name) + self.log.len() * (96 + 4 * longest_name);
        self.frontier >= MAX_TICKS || bytes as u64 > MAX_FILE_BYTES / 8 * 7
    }

    /// Whether no recording of it could be read back, however short its lines.
    pub fn is_surely_too_long(&self) -> bool {
        const SHORTEST_INPUT: &str = "0      a      beat\n";
        (self.taken.len() * SHORTEST_INPUT.len()) as u64 > MAX_FILE_BYTES
    }

    /// Forgets everything after this tick, inputs to come included.
    pub fn cut(&mut self) {
        let now = self.tick();
        self.frontier = now;
        self.cues.truncate(self.cues.partition_point(|cue| cue.tick < now));
        self.retunes.retain(|(tick, _)| *tick < now);
        self.taken.truncate(self.taken.partition_point(|cue| cue.tick < now));
        self.rules_since.retain(|(tick, _)| *tick < now);
        self.log.truncate(self.log_so_far().len());
        self.checkpoints.retain(|checkpoint| checkpoint.tick <= now);
        self.snapshots.retain(|snapshot| snapshot.fight().tick() <= now);
    }

    /// Goes back to a copy of its bout that was taken earlier, and forgets what came after.
    pub fn roll_back(&mut self, to: Bout) {
        self.bout = to;
        self.cut();
    }

    /// A copy that ends at a tick.
    pub fn up_to(&self, tick: Tick) -> Self {
        let mut copy = self.clone();
        copy.seek(tick.min(self.frontier));
        copy.cut();
        copy
    }

    /// Adds inputs to this tick. If it has been played before, the old future is cut off.
    pub fn give(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            if self.tick() < self.frontier {
                self.cut();
            }
            let tick = self.tick();
            self.retunes.extend(input.retune().map(|retune| (tick, Arc::clone(retune))));
            self.cues.insert(self.cues.partition_point(|cue| cue.tick <= tick), Cue { tick, input });
        }
    }

    pub fn step(&mut self) {
        let tick = self.tick();
        self.bout.step(cues_at(&self.cues, tick));
        if tick < self.frontier {
            return;
        }
        self.frontier = self.tick();
        let retunes = cues_at(&self.cues, tick).filter(|input| input.retune().is_some()).cloned();
        if retunes.clone().next().is_some() {
            self.rules_since.push((tick, Arc::clone(&self.bout.fight().setup().rules)));
        }
        self.taken.extend(
            retunes
                .chain(self.bout.orders().iter().cloned().map(Input::Order))
                .map(|input| Cue { tick, input }),
        );
        self.log.extend_from_slice(self.bout.fight().log());
        if self.frontier.is_multiple_of(HASH_SPACING) {
            self.checkpoints.push(Checkpoint { tick: self.frontier, hashes: self.fight().hashes() });
        }
        if self.frontier.is_multiple_of(self.spacing) {
            self.snapshots.push(self.bout.clone());
            if self.snapshot_bytes() > self.budget_bytes {
                self.spacing *= 2;
                self.snapshots.retain(|snapshot| snapshot.fight().tick().is_multiple_of(self.spacing));
            }
        }
    }

    fn snapshot_bytes(&self) -> usize {
        self.snapshots.len() * self.bout.bytes()
    }

    pub fn seek(&mut self, tick: Tick) {
        let nearest = self.snapshots.iter().rfind(|snapshot| snapshot.fight().tick() <= tick);
        if let Some(snapshot) =
            nearest.filter(|snapshot| tick < self.tick() || snapshot.fight().tick() > self.tick())
        {
            self.bout = snapshot.clone();
        }
        while self.tick() < tick.min(MAX_TICKS) {
            self.step();
        }
    }

    /// The bout as it was at a tick that has been played. What the brains did is replayed from
    /// their orders, which is much quicker than having them think again, so they are off.
    pub fn at(&self, tick: Tick) -> Bout {
        let nearest = self.snapshots.iter().rfind(|snapshot| snapshot.fight().tick() <= tick);
        let mut bout = nearest.unwrap_or(&self.bout).clone();
        self.fight().setup().ids().for_each(|id| bout.minds_mut().switch(id, false));
        while bout.fight().tick() < tick.min(self.frontier) {
            bout.step(cues_at(&self.taken, bout.fight().tick()));
        }
        bout
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn busy_fight() -> History {
        let mut content = Content::shipped().unwrap();
        content.open_arena("skirmish", Path::new("")).unwrap();
        let bout = Bout::new(&content.build().unwrap(), 3);
        let cue = Cue { tick: 0, input: Input::Brain { by: bout.fight().setup().hero(), is_on: true } };
        History::new(content, bout, vec![cue])
    }

    #[test]
    fn restoring_a_snapshot_at_every_tick_changes_nothing() {
        let mut straight = busy_fight();
        let mut restored = straight.clone();
        for tick in 1..=1500 {
            straight.step();
            restored.seek(tick);
            restored.seek(tick - 1);
            restored.bout = restored.bout.clone();
            restored.step();
            assert_eq!(restored.fight().hashes(), straight.fight().hashes(), "tick {tick}");
        }
        assert!(straight.log().iter().filter(|logged| logged.is_contact()).count() > 15);
        assert_eq!(restored.log(), straight.log());
    }

    #[test]
    fn snapshots_thin_out_to_their_budget_and_seeks_stay_exact() {
        let mut history = busy_fight();
        history.budget_bytes = 400_000;
        history.seek(777);
        let hash = history.fight().hashes();
        history.seek(3000);
        assert!(history.spacing > FIRST_SPACING && history.snapshot_bytes() <= history.budget_bytes);
        history.seek(777);
        assert_eq!(history.fight().hashes(), hash);
    }
}
