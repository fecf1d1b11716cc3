//! The figures laid out for a reader: the same grids serve the terminal and the page.

use unicode_width::UnicodeWidthStr;

use super::figures::{Example, Figure, Measure, Version};
use crate::lab::{Cell, Table};

const COLUMNS: [&str; 10] =
    ["arena", "version", "measure", "attack", "phase", "detail", "value", "low", "high", "fights"];

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub text: String,
    pub is_words: bool,
    pub example: Option<Example>,
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub heading: &'static str,
    pub columns: Vec<String>,
    /// Each has a head, and an entry for each column.
    pub rows: Vec<(String, Vec<Entry>)>,
}

impl Figure {
    /// Its grid, its row and its column.
    fn place(&self) -> (&'static str, String, String) {
        let [attack, phase, detail] =
            [&self.attack, &self.phase, &self.detail].map(|part| part.clone().unwrap_or_default());
        let progress = |head: String| ("Progress", head, String::new());
        match self.measure {
            Measure::Testers | Measure::Fights => progress(self.measure.to_string()),
            Measure::WinPercent => progress("fights won".into()),
            Measure::PlannerWinPercent => progress(format!("won by the planner `{detail}`")),
            Measure::TriesToFirstWin => progress("tries to the first win".into()),
            Measure::GaveUp if phase.is_empty() => progress("testers who gave up".into()),
            Measure::GaveUp => progress(format!("testers who gave up in phase {phase}")),
            Measure::WinPercentByTry => progress(format!("won on try {detail}")),
            Measure::PreferredPercent => ("The trial", format!("preferred it {detail}"), String::new()),
            Measure::Wounds | Measure::Deaths => ("Harm, by attack", attack, self.measure.to_string()),
            Measure::Cause => ("Harm, by attack", attack, "what the coach said most".into()),
            Measure::WoundsInPhase => ("Harm, by phase", phase, "wounds".into()),
            Measure::DeathsInPhase => ("Harm, by phase", phase, "deaths".into()),
            Measure::Tried => ("What they tried", format!("{attack}: {detail}"), "times".into()),
            Measure::WorkedPercent => ("What they tried", format!("{attack}: {detail}"), "worked".into()),
            Measure::Parries => ("Parries, in ticks", attack, detail),
            Measure::MeanTicksLate => ("Parries, in ticks", attack, "mean".into()),
            Measure::Uses => ("Their own moves", attack, "times".into()),
            Measure::Note => (
                "Notes",
                format!("fight {}", self.example.map_or(0, |example| example.fight + 1)),
                String::new(),
            ),
        }
    }

    fn decimals(&self) -> usize {
        usize::from(self.value.fract() != 0.0)
    }

    fn entry(&self) -> Entry {
        let is_words = matches!(self.measure, Measure::Cause | Measure::Note);
        let text = match (self.measure, self.interval) {
            _ if is_words => self.detail.clone().unwrap_or_default(),
            (_, Some(interval)) => format!("{:.0}% ({:.0}-{:.0})", self.value, interval.low, interval.high),
            (Measure::WorkedPercent, _) => format!("{:.0}%", self.value),
            (Measure::MeanTicksLate, _) => format!("{:+.1}", self.value),
            (Measure::Uses, _) if self.value == 0.0 => "never found".into(),
            (Measure::Parries, _) if self.value == 0.0 => "·".into(),
            _ => format!("{:.*}", self.decimals(), self.value),
        };
        Entry { text, is_words, example: self.example }
    }
}

fn index_of<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool, new: impl FnOnce() -> T) -> usize {
    list.iter().rposition(is_it).unwrap_or_else(|| {
        list.push(new());
        list.len() - 1
    })
}

impl Version {
    pub fn title(&self) -> String {
        format!("{}, version {} ({})", self.game.arena, self.game.version, self.game.cast)
    }

    pub fn grids(&self) -> Vec<Grid> {
        let mut grids: Vec<Grid> = Vec::new();
        for figure in &self.figures {
            let (heading, head, column) = figure.place();
            let at = index_of(
                &mut grids,
                |grid| grid.heading == heading,
                || Grid { heading, columns: Vec::new(), rows: Vec::new() },
            );
            let Grid { columns, rows, .. } = &mut grids[at];
            let x = index_of(columns, |known| *known == column, || column.clone());
            let y = index_of(rows, |(known, _)| *known == head, || (head.clone(), Vec::new()));
            rows[y].1.resize(columns.len(), Entry::default());
            rows[y].1[x] = figure.entry();
        }
        for Grid { columns, rows, .. } in &mut grids {
            for (_, entries) in rows {
                entries.resize(columns.len(), Entry::default());
            }
        }
        grids
    }

    /// What a designer asks first: what kills, and whether the parries are early.
    pub fn findings(&self) -> Vec<String> {
        let of = |measure| self.figures.iter().filter(move |figure| figure.measure == measure);
        let deaths: f64 = of(Measure::Deaths).map(|figure| figure.value).sum();
        let killer = of(Measure::Deaths).next().filter(|figure| figure.value > 0.0).map(|figure| {
            format!(
                "The {} kills most: {} of {deaths} deaths.",
                figure.attack.as_deref().unwrap_or_default(),
                figure.value
            )
        });
        let parries = |ending: &str| {
            let is_so =
                |figure: &&Figure| figure.detail.as_ref().is_some_and(|column| column.ends_with(ending));
            of(Measure::Parries).filter(is_so).fold(0.0, |sum, figure| sum + figure.value)
        };
        let [early, in_time, late] = ["early", "in time", "late"].map(parries);
        let lean = match () {
            () if in_time > early + late => "mostly in time",
            () if early >= 2.0 * late => "early",
            () if late >= 2.0 * early => "late",
            () => "as often early as late",
        };
        let timing = (early + in_time + late > 0.0)
            .then(|| format!("Parries are {lean}: {early} early, {in_time} in time and {late} late."));
        let unused: Vec<&str> = of(Measure::Uses)
            .filter(|figure| figure.value == 0.0)
            .filter_map(|figure| figure.attack.as_deref())
            .collect();
        killer
            .into_iter()
            .chain(timing)
            .chain((!unused.is_empty()).then(|| format!("Nobody found: {}.", unused.join(", "))))
            .collect()
    }
}

impl Grid {
    fn lines(&self) -> Vec<String> {
        let head_width =
            self.rows.iter().map(|(head, _)| head.width() + 2).fold(self.heading.len(), usize::max);
        let are_words = |x: usize| self.rows.iter().any(|(_, entries)| entries[x].is_words);
        let width = |x: usize| {
            self.rows
                .iter()
                .map(|(_, entries)| entries[x].text.width())
                .fold(self.columns[x].width(), usize::max)
        };
        let widths: Vec<usize> =
            (0..self.columns.len()).map(|x| if are_words(x) { 0 } else { width(x) }).collect();
        let line = |head: &str, texts: Vec<&str>| {
            let cells = texts
                .iter()
                .zip(&widths)
                .map(|(text, width)| " ".repeat(2 + width.saturating_sub(text.width())) + text);
            format!("{head}{}{}", " ".repeat(head_width - head.width()), cells.collect::<String>())
                .trim_end()
                .to_owned()
        };
        let rows = self.rows.iter().map(|(head, entries)| {
            line(&format!("  {head}"), entries.iter().map(|entry| entry.text.as_str()).collect())
        });
        [String::new(), line(self.heading, self.columns.iter().map(String::as_str).collect())]
            .into_iter()
            .chain(rows)
            .collect()
    }
}

pub fn table(versions: &[Version]) -> Table {
    let row = |version: &Version, figure: &Figure| {
        let names =
            [version.game.arena.to_string(), version.game.version.clone(), figure.measure.to_string()]
                .map(Cell::Text);
        let parts = [&figure.attack, &figure.phase, &figure.detail]
            .map(|part| part.clone().map_or(Cell::Empty, Cell::Text));
        let ends = figure.interval.map_or([Cell::Empty, Cell::Empty], |interval| {
            [interval.low, interval.high].map(|end| Cell::number(end, 1))
        });
        let (value, fights) =
            (Cell::number(figure.value, figure.decimals()), Cell::whole(u64::try_from(figure.fights).ok()));
        [&names[..], &parts, &[value], &ends, &[fights]].concat()
    };
    let lines = |version: &Version| {
        let grids = version.grids().iter().flat_map(Grid::lines).collect();
        [vec![format!("== {}", version.title())], version.findings(), grids].concat()
    };
    Table {
        title: String::new(),
        columns: COLUMNS.into(),
        rows: versions
            .iter()
            .flat_map(|version| version.figures.iter().map(|figure| row(version, figure)))
            .collect(),
        picture: Some(versions.iter().map(lines).collect::<Vec<_>>().join(&String::new())),
        notes: vec![
            "A tick is a sixtieth of a second. The 95% intervals count testers, and not fights.".into(),
        ],
    }
}
