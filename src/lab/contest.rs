//! Fights between brains, a seed each.
//!
//! Fights run in parallel a batch at a time, and are handed over in the order of their seeds. So a
//! result is the same on any number of threads, and memory doesn't grow with the count.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::Cell;
use super::ledger::{Dealt, Ledger};
use super::tally::{Measure, RuleId};
use crate::basics::units::{TICKS_PER_S, Tick, seconds};
use crate::basics::{Name, printable};
use crate::bout::{Bout, History};
use crate::brain::{Brain, Memo};
use crate::content::{Content, Loaded};
use crate::fight::{EventPattern, Fight, Happening, TeamId, Vocabulary};
use crate::script::recording;
use crate::text::{Error, Span, Words, split_words};

/// When a fight times out, as it does in `indes balance` by default.
pub const USUAL_LIMIT: Tick = 180 * TICKS_PER_S;
const BATCH: usize = 512;

/// An arena in which the hero is played by a brain too.
#[derive(Clone, Debug)]
pub struct Contest {
    pub(super) content: Content,
    pub loaded: Loaded,
    limit: Tick,
    counted: Vec<(String, EventPattern)>,
    /// What the planners learned in practice. Every fight starts from it, so none depends on another.
    memos: OnceLock<Vec<Option<Arc<Memo>>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Won(TeamId),
    Draw,
    Timeout,
}

impl Finish {
    pub fn of(fight: &Fight) -> Self {
        fight.decision().map_or(Self::Timeout, |decision| decision.winner.map_or(Self::Draw, Self::Won))
    }
}

#[derive(Clone, Debug)]
pub struct FightResult {
    pub seed: u64,
    pub finish: Finish,
    pub ticks: Tick,
    pub(super) hero_health: f32,
    /// Both are by team.
    damage: Vec<Dealt>,
    staggered: Vec<Tick>,
    fired: BTreeMap<RuleId, u32>,
    counts: Vec<u32>,
    /// A planning hero's, of each attack, move and defence.
    pub uses: BTreeMap<Name, u32>,
}

impl Contest {
    pub fn new(content: Content, limit: Tick) -> Result<Self, Error> {
        Ok(Self { loaded: content.build()?, content, limit, counted: Vec::new(), memos: OnceLock::new() })
    }

    /// Also counts the events that match this, which is written as in `expect`.
    pub fn count(&mut self, event: &Span) -> Result<(), Error> {
        let (brains, rules) = self.loaded.brains.names();
        let names = Vocabulary { brains: &brains, rules: &rules, ..Vocabulary::of(&self.loaded.setup) };
        let words = split_words(event, event.text())?;
        let pattern = EventPattern::read(&mut Words { rest: &words, line: event }, &names)?;
        if pattern.name == "end" {
            return Err(event.error("every fight has one `end`: for its winner, see `win_percent`"));
        }
        self.counted.push((printable(event.text().trim()), pattern));
        Ok(())
    }

    fn bout(&self, seed: u64) -> Bout {
        self.bout_with(seed, self.memos.get_or_init(|| self.practise()))
    }

    fn bout_with(&self, seed: u64, memos: &[Option<Arc<Memo>>]) -> Bout {
        let mut bout = Bout::new(&self.loaded, seed);
        bout.minds_mut().switch(self.loaded.setup.hero(), true);
        bout.minds_mut().lend(memos);
        bout
    }

    /// Spares it the practice, where another contest is much the same.
    pub fn taught_by(self, other: &Self) -> Self {
        Self { memos: other.memos.get_or_init(|| other.practise()).clone().into(), ..self }
    }

    fn practise(&self) -> Vec<Option<Arc<Memo>>> {
        (0..self.loaded.brains.tactics.planner.practice).fold(Vec::new(), |memos, round| {
            let mut bout = self.bout_with(u64::MAX - u64::from(round), &memos);
            bout.minds_mut().begin_practice();
            while bout.minds().any_plans() && !self.is_over(&bout) {
                bout.step([]);
            }
            bout.minds().memos()
        })
    }

    /// The brain that plays the hero.
    pub fn stand_in(&self) -> Option<&Arc<Brain>> {
        let setup = &self.loaded.setup;
        self.loaded.brains.of(&setup.entrants[setup.hero().0]).next().flatten()
    }

    /// A sentence that says who played.
    pub fn played_by(&self) -> Option<String> {
        self.stand_in().map(|brain| format!("The hero was played by {}.", brain.with_limits()))
    }

    fn is_over(&self, bout: &Bout) -> bool {
        bout.fight().decision().is_some() || bout.fight().tick() >= self.limit
    }

    pub fn fight(&self, seed: u64) -> FightResult {
        let (setup, mut bout) = (&self.loaded.setup, self.bout(seed));
        let (mut ledger, mut staggered) = (Ledger::new(bout.fight()), vec![0; setup.teams.len()]);
        let mut fired: BTreeMap<RuleId, u32> = self.rules().map(|rule| (rule, 0)).collect();
        let mut counts = vec![0; self.counted.len()];
        while !self.is_over(&bout) {
            for logged in bout.step([]) {
                for (count, (_, pattern)) in counts.iter_mut().zip(&self.counted) {
                    *count += u32::from(
                        pattern.name == logged.happening.kind() && pattern.matches(&logged.to_event(setup)),
                    );
                }
                if let Happening::Decide { rule, brain, .. } = &logged.happening {
                    *fired.entry(RuleId { brain: brain.0.clone(), rule: rule.0.clone() }).or_default() += 1;
                }
            }
            ledger.observe(bout.fight());
            for id in setup.ids().filter(|&id| {
                bout.fight().fighter(id).is_here() && bout.fight().fighter(id).combatant.poise.is_staggered()
            }) {
                staggered[setup.entrants[id.0].team.0] += 1;
            }
        }
        let fight = bout.fight();
        FightResult {
            seed,
            finish: Finish::of(fight),
            ticks: fight.tick(),
            hero_health: fight.fighter(setup.hero()).combatant.health,
            damage: ledger.dealt,
            staggered,
            fired,
            counts,
            uses: bout.minds().uses(setup.hero()),
        }
    }

    /// Every rule of the brains that take part, in any phase.
    pub fn rules(&self) -> impl Iterator<Item = RuleId> {
        let (setup, brains) = (&self.loaded.setup, &self.loaded.brains);
        let thinkers = setup.ids().filter(|&id| id == setup.hero() || setup.entrants[id.0].spec.has_brain());
        let used = thinkers.flat_map(|id| brains.of(&setup.entrants[id.0])).flatten();
        used.flat_map(|brain| {
            brain.rule_names().map(|rule| RuleId { brain: brain.name.clone(), rule: rule.clone() })
        })
    }

    pub fn recording(&self, seed: u64) -> String {
        recording(&self.history(seed, |_| {}))
    }

    /// Plays a fight for the record, and shows each tick of it to `watch`.
    pub fn history(&self, seed: u64, mut watch: impl FnMut(&Fight)) -> History {
        let mut history = History::new(self.content.clone(), self.bout(seed), Vec::new());
        watch(history.fight());
        while !self.is_over(history.bout()) && !history.is_full() {
            history.step();
            watch(history.fight());
        }
        history
    }

    pub fn title(&self, seeds: &RangeInclusive<u64>) -> String {
        format!(
            "{}, seeds {}..{} (tuning: {})",
            self.loaded.setup.name,
            seeds.start(),
            seeds.end(),
            self.content.layers.join(", ")
        )
    }

    pub fn home_team(&self) -> TeamId {
        self.loaded.setup.home_team()
    }

    pub fn team(&self, team: usize) -> String {
        self.loaded.setup.teams[team].to_string()
    }

    /// Everything that is measured of one fight, but for damage of kinds that it had none of.
    pub fn measures(&self, outcome: &FightResult) -> BTreeMap<Measure, f64> {
        let mut measures = BTreeMap::from([
            (Measure::Draws, f64::from(outcome.finish == Finish::Draw)),
            (Measure::Timeouts, f64::from(outcome.finish == Finish::Timeout)),
            (Measure::Duration, seconds(outcome.ticks).into()),
        ]);
        for (team, damage) in outcome.damage.iter().enumerate() {
            measures.insert(
                Measure::Wins(self.team(team)),
                f64::from(outcome.finish == Finish::Won(TeamId(team))),
            );
            measures.insert(Measure::Staggered(self.team(team)), seconds(outcome.staggered[team]).into());
            let harms = damage.to_others.iter();
            measures.extend(
                harms.map(|(harm, &amount)| (Measure::Damage(self.team(team), harm.clone()), amount.into())),
            );
            if damage.to_its_own > 0.0 {
                measures.insert(Measure::FriendlyFire(self.team(team)), damage.to_its_own.into());
            }
        }
        measures
            .extend(outcome.fired.iter().map(|(rule, &count)| (Measure::Fired(rule.clone()), count.into())));
        let counts = self.counted.iter().zip(&outcome.counts);
        measures.extend(counts.map(|((event, _), &count)| (Measure::Count(event.clone()), count.into())));
        measures
    }

    pub const ROW_COLUMNS: [&str; 7] =
        ["seed", "result", "winner", "duration_s", "hero_health", "home_damage", "home_staggered_s"];

    /// Rows as wide as any can be, to size a table's columns before its fights are run.
    pub fn widest_rows(&self, last_seed: u64) -> Vec<Vec<Cell>> {
        let teams = self.loaded.setup.teams.len();
        let blank = |finish| FightResult {
            seed: last_seed,
            finish,
            ticks: 0,
            hero_health: 0.0,
            damage: vec![Dealt::default(); teams],
            staggered: vec![0; teams],
            fired: BTreeMap::new(),

            counts: Vec::new(),
            uses: BTreeMap::new(),
        };
        (0..teams)
            .map(|team| Finish::Won(TeamId(team)))
            .chain([Finish::Timeout])
            .map(|finish| self.row(&blank(finish)))
            .collect()
    }

    pub fn row(&self, outcome: &FightResult) -> Vec<Cell> {
        let home = self.loaded.setup.home_team();
        let (result, winner) = match outcome.finish {
            Finish::Won(team) => (if team == home { "win" } else { "loss" }, Cell::Text(self.team(team.0))),
            Finish::Draw => ("draw", Cell::Empty),
            Finish::Timeout => ("timeout", Cell::Empty),
        };
        let numbers = [
            seconds(outcome.ticks),
            outcome.hero_health,
            outcome.damage[home.0].to_others.values().sum(),
            seconds(outcome.staggered[home.0]),
        ];
        [Cell::whole(Some(outcome.seed)), Cell::text(result), winner]
            .into_iter()
            .chain(numbers.map(|number| Cell::number(number, 2)))
            .collect()
    }
}

/// Works on the seeds in parallel, calling `done` as each ends, and hands over the results in order.
pub fn in_order<T: Send, E>(
    mut seeds: RangeInclusive<u64>,
    done: impl Fn() + Sync,
    work: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    loop {
        let batch: Vec<u64> = seeds.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            return Ok(());
        }
        batch
            .into_par_iter()
            .with_max_len(1)
            .map(&work)
            .inspect(|_| done())
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(&mut take)?;
    }
}
