//! The figures of one version of one arena.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use strum::Display;

use super::facts::{Facts, Wound};
use super::inbox::{Game, Played, Playtests};
use crate::basics::units::{Real, Tick};
use crate::lab::statistics::{Estimate, Sample};
use crate::search::ladder::Ladder;

/// Later tries are counted with this one.
const LAST_TRY: usize = 8;
/// The histogram's columns: the most ticks late that each holds, and its name.
pub const TIMINGS: [(i32, &str); 8] = [
    (-10, "10+ early"),
    (-6, "6-9 early"),
    (-3, "3-5 early"),
    (-1, "1-2 early"),
    (0, "in time"),
    (2, "1-2 late"),
    (5, "3-5 late"),
    (i32::MAX, "6+ late"),
];

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    Testers,
    Fights,
    WinPercent,
    PlannerWinPercent,
    TriesToFirstWin,
    GaveUp,
    WinPercentByTry,
    PreferredPercent,
    Wounds,
    Deaths,
    Cause,
    WoundsInPhase,
    DeathsInPhase,
    Tried,
    WorkedPercent,
    Parries,
    MeanTicksLate,
    Uses,
    Note,
}

/// A moment that a figure counts. The fight is an index into all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub fight: usize,
    pub tick: Option<Tick>,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub measure: Measure,
    pub attack: Option<String>,
    pub phase: Option<String>,
    pub detail: Option<String>,
    pub value: f64,
    pub interval: Option<Estimate>,
    /// How many it rests on.
    pub fights: usize,
    pub example: Option<Example>,
}

#[derive(Debug)]
pub struct Version {
    pub game: Arc<Game>,
    pub figures: Vec<Figure>,
}

/// Some of the fights, each with its index among all.
type Fights<'a> = [(usize, &'a Played)];

impl Figure {
    /// The count of some moments.
    fn count(measure: Measure, moments: &[Example]) -> Self {
        let fights = moments.iter().map(|moment| moment.fight).collect::<BTreeSet<_>>().len();
        let (value, example) = (moments.len().real().into(), moments.first().copied());
        Self { measure, attack: None, phase: None, detail: None, value, interval: None, fights, example }
    }

    fn of(self, attack: &str) -> Self {
        Self { attack: Some(attack.to_owned()), ..self }
    }

    fn about(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    fn worth(self, value: f64) -> Self {
        Self { value, ..self }
    }

    /// One person's fights are much alike, so the interval is as wide as if each had played one.
    fn rate(self, hits: usize, of: usize, testers: usize) -> Self {
        let share = f64::from(hits.real()) / f64::from(of.max(1).real());
        let interval = std::iter::repeat_n(share, testers).collect::<Sample>().rate().in_percent();
        Self { value: 100.0 * share, interval: Some(interval), ..self }
    }
}

fn grouped<K: Ord, T>(items: impl Iterator<Item = (K, T)>) -> BTreeMap<K, Vec<T>> {
    let mut groups = BTreeMap::<K, Vec<T>>::new();
    items.for_each(|(key, item)| groups.entry(key).or_default().push(item));
    groups
}

fn whole(fights: &Fights<'_>) -> Vec<Example> {
    fights.iter().map(|&(fight, _)| Example { fight, tick: None }).collect()
}

/// It plays one that was won, if there is one.
fn win_rate(measure: Measure, fights: &Fights<'_>) -> Figure {
    let wins: Vec<_> = fights.iter().copied().filter(|(_, fight)| fight.facts.is_won).collect();
    let testers = fights.iter().map(|(_, fight)| &fight.sent.tester).collect::<BTreeSet<_>>().len();
    let figure = Figure::count(measure, &whole(fights)).rate(wins.len(), fights.len(), testers);
    Figure { example: whole(&wins).first().copied().or(figure.example), ..figure }
}

fn progress(fights: &Fights<'_>) -> Vec<Figure> {
    let by_tester = grouped(fights.iter().map(|&own| (&own.1.sent.tester, own)));
    let all = |measure| Figure::count(measure, &whole(fights));
    let mut figures = vec![
        all(Measure::Testers).worth(by_tester.len().real().into()),
        all(Measure::Fights),
        win_rate(Measure::WinPercent, fights),
    ];
    let first_win = |own: &Fights<'_>| own.iter().position(|(_, fight)| fight.facts.is_won);
    let (tries, wins): (Vec<f64>, Vec<_>) = by_tester
        .values()
        .filter_map(|own| first_win(own).map(|at| (f64::from(at.real()) + 1.0, own[at])))
        .unzip();
    figures.extend((!wins.is_empty()).then(|| {
        Figure::count(Measure::TriesToFirstWin, &whole(&wins))
            .worth(tries.into_iter().collect::<Sample>().mean().value)
    }));
    let last_tries = by_tester.values().filter(|own| first_win(own).is_none()).filter_map(|own| own.last());
    for (phase, last) in grouped(last_tries.map(|&last| (last.1.facts.phase.clone(), last))) {
        figures.push(Figure { phase, ..Figure::count(Measure::GaveUp, &whole(&last)) });
    }
    let numbered = by_tester
        .values()
        .flat_map(|own| (1..).map(|number: usize| number.min(LAST_TRY)).zip(own.iter().copied()));
    for (number, own) in grouped(numbered) {
        figures.push(
            win_rate(Measure::WinPercentByTry, &own)
                .about(format!("{number}{}", if number == LAST_TRY { "+" } else { "" })),
        );
    }
    figures
}

fn harm(fights: &Fights<'_>) -> Vec<Figure> {
    let each = |list: fn(&Facts) -> &Vec<Wound>| {
        let moments = fights
            .iter()
            .flat_map(move |&(fight, own)| list(&own.facts).iter().map(move |wound| (wound, fight)));
        moments.map(|(wound, fight)| (wound, Example { fight, tick: Some(wound.tick) }))
    };
    let (wounds, deaths) = (each(|facts| &facts.wounds), each(|facts| &facts.deaths));
    let [wounds_by, deaths_by] = [wounds.clone(), deaths.clone()]
        .map(|all| grouped(all.map(|(wound, at)| (wound.attack.as_str(), at))));
    let of = |all: &BTreeMap<&str, Vec<Example>>, attack: &str| all.get(attack).cloned().unwrap_or_default();
    let mut attacks: Vec<&str> =
        wounds_by.keys().chain(deaths_by.keys()).copied().collect::<BTreeSet<_>>().into_iter().collect();
    attacks.sort_by_key(|attack| {
        std::cmp::Reverse((of(&deaths_by, attack).len(), of(&wounds_by, attack).len()))
    });
    let mut figures = Vec::new();
    for attack in attacks {
        figures.extend(
            [(Measure::Wounds, &wounds_by), (Measure::Deaths, &deaths_by)]
                .map(|(measure, all)| Figure::count(measure, &of(all, attack)).of(attack)),
        );
        let causes = grouped(
            wounds
                .clone()
                .filter(|(wound, _)| wound.attack == attack)
                .filter_map(|(wound, at)| Some((wound.cause?, at))),
        );
        let commonest = causes.into_iter().max_by_key(|(_, moments)| moments.len());
        figures.extend(
            commonest.map(|(cause, moments)| Figure::count(Measure::Cause, &moments).of(attack).about(cause)),
        );
    }
    for (measure, all) in [(Measure::WoundsInPhase, wounds), (Measure::DeathsInPhase, deaths)] {
        let by_phase = grouped(all.filter_map(|(wound, at)| Some((wound.phase.clone()?, at))));
        figures.extend(
            by_phase
                .into_iter()
                .map(|(phase, moments)| Figure { phase: Some(phase), ..Figure::count(measure, &moments) }),
        );
    }
    figures
}

fn timing(fights: &Fights<'_>) -> Vec<Figure> {
    let attempts = || {
        fights.iter().flat_map(|&(fight, own)| {
            own.facts.attempts().map(move |attempt| (attempt, Example { fight, tick: Some(attempt.tick) }))
        })
    };
    let mut figures = Vec::new();
    for ((attack, answer), all) in
        grouped(attempts().map(|(attempt, at)| ((&attempt.attack, &attempt.answer), (attempt, at))))
    {
        let moments: Vec<Example> = all.iter().map(|&(_, at)| at).collect();
        let worked: Vec<Example> =
            all.iter().filter(|(attempt, _)| !attempt.has_wounded).map(|&(_, at)| at).collect();
        let tried = Figure::count(Measure::Tried, &moments).of(attack).about(answer.to_string());
        let (value, example) =
            (100.0 * f64::from(worked.len().real()) / tried.value, worked.first().copied().or(tried.example));
        figures.extend([tried.clone(), Figure { measure: Measure::WorkedPercent, value, example, ..tried }]);
    }
    for (attack, all) in
        grouped(attempts().filter_map(|(attempt, at)| Some((&attempt.attack, (attempt.off?, at)))))
    {
        let column = |off: i32| TIMINGS.iter().position(|&(most, _)| off <= most);
        for (index, (_, name)) in TIMINGS.into_iter().enumerate() {
            let moments: Vec<Example> =
                all.iter().filter(|&&(off, _)| column(off) == Some(index)).map(|&(_, at)| at).collect();
            figures.push(Figure::count(Measure::Parries, &moments).of(attack).about(name));
        }
        let (offs, moments): (Vec<f64>, Vec<Example>) =
            all.iter().map(|&(off, at)| (f64::from(off), at)).unzip();
        figures.push(
            Figure::count(Measure::MeanTicksLate, &moments)
                .of(attack)
                .worth(offs.into_iter().collect::<Sample>().mean().value),
        );
    }
    figures
}

fn uses(game: &Game, fights: &Fights<'_>) -> Vec<Figure> {
    let all = fights.iter().flat_map(|&(fight, own)| {
        own.facts.uses.iter().map(move |(name, tick)| (name, Example { fight, tick: Some(*tick) }))
    });
    let mut by_name = grouped(all);
    for name in &game.moves {
        by_name.entry(name).or_default();
    }
    let mut figures: Vec<Figure> = by_name
        .iter()
        .map(|(name, moments)| Figure::count(Measure::Uses, moments).of(name.as_str()))
        .collect();
    figures.sort_by(|a, b| b.value.total_cmp(&a.value));
    figures
}

fn notes<'a>(fights: &'a Fights<'a>) -> impl Iterator<Item = Figure> {
    fights.iter().filter(|(_, own)| !own.sent.note.is_empty()).map(|&(fight, own)| {
        let who = own.sent.who();
        Figure::count(Measure::Note, &whole(&[(fight, own)])).about(format!("{who}: {}", own.sent.note))
    })
}

impl Playtests {
    /// By arena, and within one in the order in which they first came.
    pub fn versions(&self) -> Vec<Version> {
        let groups = grouped(self.fights.iter().enumerate().map(|own| (&own.1.game.version, own)));
        let mut groups: Vec<Vec<(usize, &Played)>> = groups.into_values().collect();
        groups.sort_by_key(|fights| (fights[0].1.game.arena.clone(), fights[0].0));
        let version = |fights: Vec<(usize, &Played)>| {
            let game = Arc::clone(&fights[0].1.game);
            let parts = [
                progress(&fights),
                self.preferences(&game, &fights),
                harm(&fights),
                timing(&fights),
                uses(&game, &fights),
            ];
            Version { figures: parts.concat().into_iter().chain(notes(&fights)).collect(), game }
        };
        groups.into_iter().map(version).collect()
    }

    fn preferences(&self, game: &Game, fights: &Fights<'_>) -> Vec<Figure> {
        let sides = self.votes.iter().filter_map(|vote| {
            let side = vote.versions.iter().position(|version| *version == game.version)?;
            Some(((side, &vote.overlay), vote.preferred == Some(side)))
        });
        let figure = |((side, overlay), votes): ((usize, &String), Vec<bool>)| {
            let figure = Figure::count(Measure::PreferredPercent, &whole(fights))
                .about(format!("{} {overlay}", ["without", "with"][side]));
            figure.rate(votes.iter().filter(|&&is_for| is_for).count(), votes.len(), votes.len())
        };
        grouped(sides).into_iter().map(figure).collect()
    }
}

impl Version {
    /// Puts the planners' win rates beside the testers'.
    pub fn add_ladder(&mut self, ladder: &Ladder) {
        let rungs = ladder.0.iter().filter(|wins| wins.count() > 0).filter_map(|wins| {
            let figure =
                Figure::count(Measure::PlannerWinPercent, &[]).about(wins.contest.stand_in()?.name.as_str());
            Some(Figure {
                value: wins.percent().value,
                interval: Some(wins.percent()),
                fights: wins.count(),
                ..figure
            })
        });
        let at = self
            .figures
            .iter()
            .position(|figure| figure.measure == Measure::WinPercent)
            .map_or(0, |at| at + 1);
        self.figures.splice(at..at, rungs);
    }
}
