//! How hard an arena is, and for whom: each of the stand-ins fights it.

use super::Progress;
use super::wins::Wins;
use crate::basics::units::Tick;
use crate::content::Content;
use crate::lab::contest::Contest;
use crate::lab::{Cell, Table};
use crate::text::Error;

const FIGHTS_A_ROUND: usize = 24;
/// It stops once a win rate is known to within this many points.
const CLEAR_POINTS: f64 = 7.5;

pub struct Ladder(pub Vec<Wins>);

impl Ladder {
    pub fn new(content: &Content, first_seed: u64, limit: Tick) -> Result<Self, Error> {
        let rung = |brain: &crate::basics::Name| {
            let mut content = content.clone();
            content.give_hero_brain(brain.as_str())?;
            Ok(Wins::new(Contest::new(content, limit)?, first_seed))
        };
        content.build()?.brains.tactics.ladder.iter().map(rung).collect::<Result<_, _>>().map(Self)
    }

    /// They take turns, so that each has a figure if it is stopped.
    pub fn climb(&mut self, most: usize, progress: Progress<'_>) {
        let is_unclear = |wins: &Wins| {
            wins.count() < most && wins.percent().high - wins.percent().low > 2.0 * CLEAR_POINTS
        };
        while self.0.iter().any(is_unclear) && !progress.is_stopped() {
            for wins in self.0.iter_mut().filter(|wins| is_unclear(wins)) {
                wins.fight_to((wins.count() + FIGHTS_A_ROUND).min(most), progress);
            }
        }
    }

    pub fn table(&self) -> Table {
        let row = |wins: &Wins| {
            let (rate, brain) = (
                wins.percent(),
                wins.contest.stand_in().map_or(Cell::Empty, |brain| Cell::text(&brain.name)),
            );
            let figures =
                [rate.value, rate.low, rate.high, wins.mean_s()].map(|figure| Cell::number(figure, 1));
            [&[brain][..], &figures, &[Cell::whole(u64::try_from(wins.count()).ok())]].concat()
        };
        let limits =
            self.0.iter().filter_map(|wins| Some(format!("{}.", wins.contest.stand_in()?.with_limits())));
        Table {
            title: self
                .0
                .first()
                .map(|wins| format!("{}, for each stand-in", wins.contest.loaded.setup.name))
                .unwrap_or_default(),
            columns: vec!["brain", "win_percent", "low", "high", "duration_s", "fights"],
            rows: self.0.iter().filter(|wins| wins.count() > 0).map(row).collect(),
            picture: None,
            notes: limits
                .chain([
                    "Low and high bound a 95% interval. No stand-in has been calibrated against a person."
                        .into(),
                ])
                .collect(),
        }
    }
}
