//! One contest's fights on consecutive seeds, to which more can be added.

use rayon::prelude::*;

use super::Progress;
use crate::basics::units::seconds;
use crate::lab::contest::{Contest, FightResult, Finish};
use crate::lab::statistics::{Estimate, Sample};

pub struct Wins {
    pub contest: Contest,
    pub fights: Vec<FightResult>,
    pub first_seed: u64,
}

impl Wins {
    pub fn new(contest: Contest, first_seed: u64) -> Self {
        Self { contest, fights: Vec::new(), first_seed }
    }

    pub fn count(&self) -> usize {
        self.fights.len()
    }

    pub fn fight_to(&mut self, count: usize, progress: Progress<'_>) {
        let fight = |index: usize| {
            let result = (!progress.is_stopped())
                .then(|| self.contest.fight(self.first_seed.wrapping_add(index as u64)));
            result.inspect(|_| (progress.done)(1))
        };
        let fought: Vec<Option<FightResult>> =
            (self.count()..count).into_par_iter().with_max_len(1).map(fight).collect();
        self.fights.extend(fought.into_iter().map_while(|result| result));
    }

    fn each(&self) -> impl Iterator<Item = f64> {
        self.fights.iter().map(|fight| f64::from(fight.finish == Finish::Won(self.contest.home_team())))
    }

    pub fn percent(&self) -> Estimate {
        self.each().collect::<Sample>().rate().in_percent()
    }

    /// In points, on the seeds that both have fought.
    pub fn gain_over(&self, other: &Self) -> Estimate {
        self.each()
            .zip(other.each())
            .map(|(own, others)| own - others)
            .collect::<Sample>()
            .paired_rates()
            .in_percent()
    }

    pub fn mean_s(&self) -> f64 {
        self.fights.iter().map(|fight| f64::from(seconds(fight.ticks))).collect::<Sample>().mean().value
    }

    pub fn ticks(&self) -> u64 {
        self.fights.iter().map(|fight| u64::from(fight.ticks)).sum()
    }

    pub fn recording(&self) -> String {
        self.contest.recording(self.first_seed)
    }
}
