//! The frame-data card: each attack's start-up, reach, damage and advantage.

use rayon::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::bench::Subject;
use super::card::Card;
use super::strings::{self, LinkedPair};
use super::usage::{Usage, UsageCard};
use super::{Bench, Cell, Lineup, Table, remarks};
use crate::basics::units::{Real, floor};
use crate::reach::{Band, Reach};
use crate::text::Error;
use crate::trial::{ATTACKER, STRIKE};

pub const COLUMNS: [&str; 21] = [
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
    "kind",
    "duration",
    "react_ticks",
];
/// The columns that are only sums of others.
pub const DERIVED: [&str; 3] = ["strong_width_m", "hit_over_block", "block_over_whiff"];

/// One fighter's whole table.
pub fn of(lineup: &Lineup, fighter: &str) -> Result<Table, Error> {
    let cards = measure(&lineup.subjects(Some(fighter), Bench::every_attack)?, || {});
    Ok(table(
        &cards,
        &Usage::all_of(&lineup.bench(Some(fighter))?).iter().map(Usage::measure).collect::<Vec<_>>(),
    ))
}

pub fn measure(subjects: &[Subject], done: impl Fn() + Sync) -> Vec<Card> {
    subjects.par_iter().map(Card::measure).inspect(|_| done()).collect()
}

impl Card {
    pub fn row(&self, links: &[LinkedPair]) -> Vec<Cell> {
        let metres = |distance_m: fn(&Reach) -> f32| {
            self.reach().map_or(Cell::Empty, |reach| Cell::number(distance_m(reach), 2))
        };
        let [hit, block, whiff] = self.advantages();
        let lead = |first: Option<i64>, second: Option<i64>| {
            Cell::whole(first.zip(second).map(|(first, second)| first - second))
        };
        let [on_hit, on_block, on_whiff] = [hit, block, whiff].map(Cell::whole);
        vec![
            Cell::text(&self.choice().attack.name),
            Cell::whole(self.startup()),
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
            Cell::number(self.choice().attack.numbers.energy, 0),
            strings::cell(links),
            metres(|reach| reach.strong.to_m - reach.strong.from_m),
            metres(Reach::weakest_share),
            lead(hit, block),
            lead(block, whiff),
            Cell::text("attack"),
            Cell::whole(Some(self.whiff.free_at[ATTACKER.0] - STRIKE)),
            Cell::whole(self.react_ticks()),
        ]
    }

    /// Its figures for the text, without the name.
    fn figures(&self) -> String {
        let [on_hit, on_block, on_whiff] =
            self.advantages().map(|ticks| ticks.map_or("-".into(), |ticks| format!("{ticks:+}")));
        let (startup, energy) =
            (Cell::whole(self.startup()).to_string(), self.choice().attack.numbers.energy);
        format!(
            "{startup:>7}  {:>5}  {:>6.1}  {on_hit:>4}  {on_block:>5}  {on_whiff:>5}  {energy:>6.0}  {}",
            Cell::whole(self.react_ticks()).to_string(),
            self.hit.damage,
            self.stopped_by()
        )
    }

    fn band(&self, scale: &Scale) -> String {
        let Some(reach) = self.reach() else { return "lands at no distance".into() };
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
        let furthest_m =
            cards.iter().filter_map(Card::reach).map(|reach| reach.lands.to_m).fold(0.0, f32::max);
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

fn picture(cards: &[Card], strings: &[Vec<LinkedPair>]) -> Vec<String> {
    let width = cards.iter().map(|card| card.choice().attack.name.as_str().width()).fold(6, usize::max);
    let line = |name: &str, rest: String| {
        format!("{name}{}  {rest}", " ".repeat(width - name.width())).trim_end().to_owned()
    };
    let scale = Scale::fitting(cards);
    let mut lines =
        vec![line("attack", "startup  react  damage   hit  block  whiff  energy  stopped by".into())];
    lines.extend(cards.iter().map(|card| line(card.choice().attack.name.as_str(), card.figures())));
    lines.extend([String::new(), line("", format!("  reach m   strong m  {}", scale.marks()))]);
    lines.extend(cards.iter().map(|card| line(card.choice().attack.name.as_str(), card.band(&scale))));
    let follow_ups = strings.iter().map(|pairs| pairs.iter().map(LinkedPair::to_string).collect()).collect();
    let remarks: Vec<Vec<String>> = cards.par_iter().map(remarks::on).collect();
    for (heading, entries) in [("links", follow_ups), ("remarks", remarks)] {
        let mut body = Vec::new();
        for (card, entries) in cards.iter().zip(entries) {
            body.extend(entries.into_iter().map(|entry| line(card.choice().attack.name.as_str(), entry)));
        }
        if !body.is_empty() {
            lines.extend([String::new(), heading.into()].into_iter().chain(body));
        }
    }
    lines
}

fn picture_of_uses(uses: &[UsageCard]) -> Vec<String> {
    let width = uses.iter().map(|card| card.usage.name.as_str().width()).fold(4, usize::max);
    let line = |name: &str, rest: String| {
        format!("{name}{}  {rest}", " ".repeat(width - name.width())).trim_end().to_owned()
    };
    let row = |card: &UsageCard| {
        let (kind, startup) = (card.kind(), Cell::whole(card.startup()).to_string());
        let figures = format!(
            "{kind:<7}  {startup:>7}  {:>8}  {:>6.1}  {:>6.0}",
            card.duration(),
            card.trial.damage,
            card.energy()
        );
        line(card.usage.name.as_str(), format!("{figures}  {}", card.remarks().join("; ")))
    };
    let head = [String::new(), line("use", "kind     startup  duration  damage  energy".into())];
    head.into_iter().filter(|_| !uses.is_empty()).chain(uses.iter().map(row)).collect()
}

pub fn table(cards: &[Card], uses: &[UsageCard]) -> Table {
    let links = strings::measure(cards);
    let bench = cards.first().map(|card| &card.subject.bench).or(uses.first().map(|card| &card.usage.bench));
    let of_attacks = if cards.is_empty() { Vec::new() } else { picture(cards, &links) };
    Table {
title: bench.map(|bench| bench.describe()).unwrap_or_default(),
        columns: COLUMNS.into(),
        rows: cards.iter().zip(&links).map(|(card, links)| card.row(links)).chain(uses.iter().map(UsageCard::row)).collect(),
picture: Some([of_attacks, picture_of_uses(uses)].concat()),
        notes: vec![
            "Times are in ticks, at each attack's best distance. Hit, block and whiff are how much sooner the attacker can act.".into(),
            "React is how long the defender has: from when it can tell the attack, until no defence works any more.".into(),
            "Distances are between centres at the strike: ░ lands, █ does 80% of its best damage or more.".into(),
        ],
    }
}
