//! What a report says, before it is HTML: sections of grids of cells.

use std::fmt;

use super::film::Film;
use super::reel::{self, Clip};
use crate::basics::Name;
use crate::basics::units::Tick;
use crate::frame::Scenery;
use crate::lab::statistics::Estimate;
use crate::lab::trial::TrialOutcome;
use crate::reach::Band;
use crate::text::Error;

#[derive(Debug)]
pub struct Sheet {
    pub title: String,
    pub about: String,
    /// The overlay under comparison.
    pub against: Option<String>,
    pub sections: Vec<Section>,
}

#[derive(Debug, Default)]
pub struct Section {
    pub heading: String,
    pub findings: Vec<Finding>,
    pub grids: Vec<SheetGrid>,
    pub notes: Vec<String>,
    /// Cells that the overlay took away.
    pub gone: Vec<SheetCell>,
}

/// What a section comes to, for the top of the page.
#[derive(Clone, Debug)]
pub struct Finding {
    pub concern: Concern,
    pub text: String,
    /// Of the cell that shows it.
    pub address: Option<String>,
}

/// The most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    Fault,
    Doubt,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Layout {
    #[default]
    Figures,
    Chips,
    /// Many narrow cells.
    Map,
    Plot,
    Plain,
}

#[derive(Debug, Default)]
pub struct SheetGrid {
    /// A grid that has one can be folded away under it.
    pub fold: Option<Fold>,
    pub layout: Layout,
    /// The first is over the rows' heads.
    pub columns: Vec<String>,
    pub rows: Vec<SheetRow>,
}

#[derive(Debug)]
pub struct Fold {
    pub label: String,
    pub gist: String,
    pub is_open: bool,
}

#[derive(Debug)]
pub struct SheetRow {
    pub head: String,
    pub cells: Vec<SheetCell>,
}

#[derive(Clone, Debug)]
pub struct SheetCell {
    /// What follows `#` in its link. It also pairs the cell with its former self.
    pub address: String,
    /// As in "overhead, on block".
    pub name: String,
    pub face: Face,
    pub clip: Option<Clip>,
    /// The moment of a long fight that it is about.
    pub tick: Option<Tick>,
    pub before: Option<Box<SheetCell>>,
    /// Whether it has changed, where its own tool can tell better than the two faces do.
    pub has_changed: Option<bool>,
}

#[derive(Clone, Debug)]
pub enum Face {
    Blank,
    Words(String),
    /// Words that explain the cell beside them, and are no measurement.
    Gloss(String),
    Figure(String),
    /// In ticks.
    Advantage(i64),
    Reach {
        lands: Band,
        strong: Band,
        scale_m: f32,
    },
    Matchup {
        outcome: TrialOutcome,
        advantage: Option<i64>,
        is_punished: bool,
    },
    Timing(TrialOutcome),
    Interval {
        estimate: Estimate,
        scale: BarScale,
    },
    /// Of a mix, from 0 to 1.
    Share(f64),
}

#[derive(Clone, Copy, Debug)]
pub enum BarScale {
    Percent,
    UpTo(f64),
}

/// With a true minus, which is as wide as the plus.
pub fn signed(ticks: i64) -> String {
    if ticks == 0 { "0".into() } else { format!("{ticks:+}").replace('-', "−") }
}

impl BarScale {
    pub fn spell(self, value: f64) -> String {
        match self {
            _ if !value.is_finite() => "?".into(),
            Self::Percent => format!("{value:.0}%"),
            Self::UpTo(_) => format!("{value:.1}"),
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => f.write_str("none"),
            Self::Words(text) | Self::Gloss(text) | Self::Figure(text) => f.write_str(text),
            Self::Advantage(ticks) => f.write_str(&signed(*ticks)),
            Self::Reach { lands, strong, .. } => write!(
                f,
                "{:.2}–{:.2} m, strong {:.2}–{:.2}",
                lands.from_m, lands.to_m, strong.from_m, strong.to_m
            ),
            Self::Matchup { outcome, advantage, is_punished } => {
                let advantage = advantage.map(|ticks| format!(" {}", signed(ticks))).unwrap_or_default();
                write!(f, "{outcome}{advantage}{}", if *is_punished { ", punished" } else { "" })
            }
            Self::Timing(outcome) => outcome.fmt(f),
            Self::Interval { estimate, scale } => f.write_str(&scale.spell(estimate.value)),
            Self::Share(share) => write!(f, "{:.0}%", 100.0 * share),
        }
    }
}

impl SheetCell {
    pub fn new(address: String, name: String, face: Face) -> Self {
        Self { address, name, face, clip: None, tick: None, before: None, has_changed: None }
    }
}

impl SheetRow {
    /// Its films go on one reel.
    pub fn filmed(
        head: String,
        scenery: &Scenery,
        shots: Vec<(SheetCell, Option<Film>)>,
    ) -> Result<Self, Error> {
        let are_filmed: Vec<bool> = shots.iter().map(|(_, film)| film.is_some()).collect();
        let (mut cells, films): (Vec<SheetCell>, Vec<Option<Film>>) = shots.into_iter().unzip();
        let clips = reel::pack(scenery, &films.into_iter().flatten().collect::<Vec<_>>())?;
        let filmed = cells.iter_mut().zip(are_filmed).filter(|(_, is_filmed)| *is_filmed);
        filmed.zip(clips).for_each(|((cell, _), clip)| cell.clip = Some(clip));
        Ok(Self { head, cells })
    }
}

impl Finding {
    pub fn new(concern: Concern, text: String) -> Self {
        Self { concern, text, address: None }
    }

    pub fn at(self, address: String) -> Self {
        Self { address: Some(address), ..self }
    }
}

impl Section {
    /// The same, as one fighter's or one arena's among several.
    pub fn of(mut self, whose: &Name) -> Self {
        self.heading = format!("{whose}: {}", self.heading);
        for Finding { text, address, .. } in &mut self.findings {
            (*text, *address) =
                (format!("{whose}: {text}"), address.as_ref().map(|own| format!("{whose}/{own}")));
        }
        let cells = self.grids.iter_mut().flat_map(|grid| &mut grid.rows).flat_map(|row| &mut row.cells);
        for cell in cells.chain(&mut self.gone) {
            (cell.address, cell.name) =
                (format!("{whose}/{}", cell.address), format!("{whose}: {}", cell.name));
        }
        self
    }
    pub fn cells(&self) -> impl Iterator<Item = &SheetCell> {
        self.grids.iter().flat_map(|grid| &grid.rows).flat_map(|row| &row.cells)
    }
}
