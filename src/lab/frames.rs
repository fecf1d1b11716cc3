//! The frame-data card: each attack's start-up, reach, damage and advantage.

use rayon::prelude::*;
use strum::IntoEnumIterator;
use unicode_width::UnicodeWidthStr;

use super::strings::{self, LinkedPair};
use super::trial::{DEFENDER, STRIKE, Staging, Trial, cue, parry_cues};
use super::{Bench, Cell, Table, remarks};
use crate::basics::units::{Real, floor};
use crate::fight::Intent;
use crate::melee::{Guard, Move, Side, Slot};
use crate::reach::{Band, Reach};
use crate::text::Error;

pub const COLUMNS: [&str; 18] = [
    "attack",
    "startup",
    "reach_from_m",
    "reach_to_m",
    "strong_from_m",
    "strong_to_m",
    "best_m",
    "damage",
    "on_hit",
    "on_block",
    "on_whiff",
    "stopped_by",
    "energy",
    "links",
    "strong_width_m",
    "weakest_share",
    "hit_over_block",
    "block_over_whiff",
];
/// A whiff is measured this far beyond the attack's reach.
const WHIFF_M: f32 = 4.0;

#[derive(Clone, Debug)]
pub struct Card {
    pub choice: Move,
    pub reach: Option<Reach>,
    pub stage: Staging,
    pub hit: Trial,
    /// Against the guard of its own line, or failing that another that stops it.
    pub block: Option<Trial>,
    /// Against a well-timed beat, if no guard closes its line and that stops it.
    pub beat: Option<Trial>,
    /// Well out of reach.
    pub far: Staging,
    pub whiff: Trial,
    stopped_by: Vec<String>,
    pub links: Vec<LinkedPair>,
}

/// One move for each attack of the moveset, and for each that a link leads to.
pub fn subjects(bench: &Bench) -> Vec<Move> {
    let mut moves: Vec<Move> = Vec::new();
    let mut waiting: std::collections::VecDeque<Move> =
        bench.moves().iter().filter(|choice| choice.attack.side != Some(Side::Left)).cloned().collect();
    while let Some(choice) = waiting.pop_front() {
        // Of the steps that pick one attack, the best is one that picks it at any distance.
        if let Some(known) = moves.iter_mut().find(|known| known.attack.name == choice.attack.name) {
            let is_by_distance =
                |choice: &Move| matches!(choice.slot(), Some(Slot::ForwardNear | Slot::ForwardFar));
            if is_by_distance(known) && !is_by_distance(&choice) && choice.slot().is_some() {
                *known = choice;
            }
        } else {
            let linked = choice
                .attack
                .numbers
                .links
                .iter()
                .filter_map(|link| bench.tuning().attack(link.to.as_ref()?, None));
            waiting.extend(linked.map(Move::named));
            moves.push(choice);
        }
    }
    moves
}

pub fn measure(bench: &Bench, moves: &[Move], done: impl Fn() + Sync) -> Result<Vec<Card>, Error> {
    let cards = moves.par_iter().map(|choice| Card::measure(bench, choice).inspect(|_| done()));
    let mut cards = cards.collect::<Result<Vec<Card>, Error>>()?;
    strings::measure(&mut cards, bench)?;
    Ok(cards)
}

impl Card {
    fn measure(bench: &Bench, choice: &Move) -> Result<Self, Error> {
        let stage = bench.at(bench.best_m(choice))?;
        let hit = stage.try_out(choice, []);
        let guarded = |guard| (guard, stage.try_out(choice, [cue(0, DEFENDER, Intent::Guard(Some(guard)))]));
        let stopping: Vec<(Guard, Trial)> =
            Guard::iter().map(guarded).filter(|(_, trial)| hit.lands() && !trial.lands()).collect();
        let mut stopped_by: Vec<String> = stopping.iter().map(|(guard, _)| guard.to_string()).collect();
        let unguardable = hit.contact.filter(|_| choice.attack.line().is_none());
        let timings = unguardable.into_iter().flat_map(|contact| (STRIKE..contact).rev());
        let beat = timings
            .map(|tick| stage.try_out(choice, parry_cues(&choice.attack, tick)))
            .find(Trial::is_perfect);
        stopped_by.extend(beat.as_ref().map(|_| "beat".into()));
        let far = bench.at(bench.span(choice).to_m + WHIFF_M)?;
        Ok(Self {
            choice: choice.clone(),
            reach: bench.gauge.reach(&choice.attack).cloned(),
            whiff: far.try_out(&Move::named(choice.attack.clone()), []),
            far,
            beat,
            block: stopping
                .into_iter()
                .min_by_key(|(guard, _)| Some(*guard) != choice.attack.line())
                .map(|(_, trial)| trial),
            stopped_by,
            links: Vec::new(),
            stage,
            hit,
        })
    }

    /// Each trial's file name, and the making of its script.
    pub fn scripts(&self) -> impl Iterator<Item = (String, impl FnOnce() -> Result<String, Error>)> {
        let name = &self.choice.attack.name;
        let trials = [("hit", Some(&self.hit)), ("block", self.block.as_ref())].into_iter();
        trials.filter_map(move |(outcome, trial)| {
            let (trial, title) = (trial?, format!("The {name} at its best distance, on {outcome}."));
            Some((format!("{name}-{outcome}"), move || self.stage.script(&title, &trial.take())))
        })
    }

    pub fn startup(&self) -> Cell {
        Cell::whole(self.hit.contact.map(|tick| tick - STRIKE))
    }

    /// On hit, on block and on whiff.
    pub fn advantages(&self) -> [Option<i64>; 3] {
        let on_block = self.block.as_ref().and_then(|block| block.advantage(None));
        [self.hit.advantage(None), on_block, self.whiff.advantage(self.hit.contact)]
    }

    pub fn stopped_by(&self) -> String {
        if self.stopped_by.is_empty() { "nothing".into() } else { self.stopped_by.join(" ") }
    }

    pub fn row(&self) -> Vec<Cell> {
        let metres = |distance_m: fn(&Reach) -> f32| {
            self.reach.as_ref().map_or(Cell::Empty, |reach| Cell::number(distance_m(reach), 2))
        };
        let [hit, block, whiff] = self.advantages();
        let lead = |first: Option<i64>, second: Option<i64>| {
            Cell::whole(first.zip(second).map(|(first, second)| first - second))
        };
        let [on_hit, on_block, on_whiff] = [hit, block, whiff].map(Cell::whole);
        vec![
            Cell::text(&self.choice.attack.name),
            self.startup(),
            metres(|reach| reach.lands.from_m),
            metres(|reach| reach.lands.to_m),
            metres(|reach| reach.strong.from_m),
            metres(|reach| reach.strong.to_m),
            metres(|reach| reach.best.distance_m),
            Cell::number(self.hit.damage, 1),
            on_hit,
            on_block,
            on_whiff,
            Cell::Text(self.stopped_by()),
            Cell::number(self.choice.attack.numbers.energy, 0),
            strings::cell(&self.links),
            metres(|reach| reach.strong.to_m - reach.strong.from_m),
            metres(Reach::weakest_share),
            lead(hit, block),
            lead(block, whiff),
        ]
    }

    /// Its figures for the text, without the name.
    fn figures(&self) -> String {
        let [on_hit, on_block, on_whiff] =
            self.advantages().map(|ticks| ticks.map_or("-".into(), |ticks| format!("{ticks:+}")));
        let (startup, energy) = (self.startup().to_string(), self.choice.attack.numbers.energy);
        format!(
            "{startup:>7}  {:>6.1}  {on_hit:>4}  {on_block:>5}  {on_whiff:>5}  {energy:>6.0}  {}",
            self.hit.damage,
            self.stopped_by()
        )
    }

    fn band(&self, scale: &Scale) -> String {
        let Some(reach) = &self.reach else { return "lands at no distance".into() };
        let symbol = |column| match scale.distance_m(column) {
            distance_m if scale.covers(reach.strong, distance_m) => '█',
            distance_m if scale.covers(reach.lands, distance_m) => '░',
            _ => ' ',
        };
        let [lands, strong] =
            [reach.lands, reach.strong].map(|band| format!("{:.2}-{:.2}", band.from_m, band.to_m));
        format!("{lands:>9}  {strong:>9}  {}", (0..Scale::COLUMNS).map(symbol).collect::<String>())
    }
}

/// The distances that the bands are drawn against.
struct Scale {
    column_m: f32,
}

impl Scale {
    const COLUMNS: u32 = 36;
    const MARK_EVERY: usize = 5;

    fn fitting(cards: &[Card]) -> Self {
        let furthest_m = cards
            .iter()
            .filter_map(|card| card.reach.as_ref())
            .map(|reach| reach.lands.to_m)
            .fold(0.0, f32::max);
        Self { column_m: 0.1 * (floor(furthest_m / (0.1 * Self::COLUMNS.real())) + 1).real() }
    }

    fn distance_m(&self, column: u32) -> f32 {
        column.real() * self.column_m
    }

    fn covers(&self, band: Band, distance_m: f32) -> bool {
        distance_m > band.from_m - self.column_m * 0.51 && distance_m < band.to_m + self.column_m * 0.49
    }

    fn marks(&self) -> String {
        let mark = |column| format!("{:<1$.1}", self.distance_m(column), Self::MARK_EVERY);
        (0..Self::COLUMNS - 1).step_by(Self::MARK_EVERY).map(mark).collect::<Vec<_>>().concat()
    }
}

fn picture(cards: &[Card], bench: &Bench) -> Vec<String> {
    let width = cards.iter().map(|card| card.choice.attack.name.as_str().width()).fold(6, usize::max);
    let line = |name: &str, rest: String| {
        format!("{name}{}  {rest}", " ".repeat(width - name.width())).trim_end().to_owned()
    };
    let scale = Scale::fitting(cards);
    let mut lines = vec![line("attack", "startup  damage   hit  block  whiff  energy  stopped by".into())];
    lines.extend(cards.iter().map(|card| line(card.choice.attack.name.as_str(), card.figures())));
    lines.extend([String::new(), line("", format!("  reach m   strong m  {}", scale.marks()))]);
    lines.extend(cards.iter().map(|card| line(card.choice.attack.name.as_str(), card.band(&scale))));
    let mut section = |heading: &str, entries: &dyn Fn(&Card) -> Vec<String>| {
        let of_card = |card: &Card| {
            entries(card)
                .into_iter()
                .map(|entry| line(card.choice.attack.name.as_str(), entry))
                .collect::<Vec<_>>()
        };
        let body: Vec<String> = cards.iter().flat_map(of_card).collect();
        if !body.is_empty() {
            lines.extend([String::new(), heading.into()].into_iter().chain(body));
        }
    };
    section("links", &|card| card.links.iter().map(LinkedPair::to_string).collect());
    section("remarks", &|card| remarks::on(card, bench));
    lines
}

pub fn table(bench: &Bench, cards: &[Card]) -> Table {
    Table {
        title: bench.describe(),
        columns: COLUMNS.into(),
        rows: cards.iter().map(Card::row).collect(),
        picture: Some(picture(cards, bench)),
        notes: vec![
            "Times are in ticks, at each attack's best distance. Hit, block and whiff are how much sooner the attacker can act.".into(),
            "Distances are between centres at the strike: ░ lands, █ does 80% of its best damage or more.".into(),
        ],
    }
}
