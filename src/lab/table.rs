//! A tool's results, before they are printed as text, JSON or CSV.

use crate::fight::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Whole(i128),
    Number {
        value: f64,
        decimals: usize,
    },
    /// Records for JSON, and the same in words.
    Records {
        json: serde_json::Value,
        text: String,
    },
}

impl Cell {
    pub fn text(text: &(impl ToString + ?Sized)) -> Self {
        Self::Text(text.to_string())
    }

    pub fn number(value: impl Into<f64>, decimals: usize) -> Self {
        Self::Number { value: value.into(), decimals }
    }

    /// With as many decimals as it has.
    pub fn exact(value: f64) -> Self {
        Self::number(value, value.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len()))
    }

    pub fn whole(value: Option<impl Into<i128>>) -> Self {
        value.map_or(Self::Empty, |value| Self::Whole(value.into()))
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Records { json, .. } => json.clone(),
            _ => self.to_string().parse().unwrap_or(serde_json::Value::Null),
        }
    }

    /// As JSON has it, so that a comparison sees the figure that is printed.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Empty => Value::Null,
            Self::Text(text) | Self::Records { text, .. } => Value::Text(text.clone()),
            Self::Whole(_) | Self::Number { .. } => {
                self.to_string().parse().map_or(Value::Null, Value::Number)
            }
        }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) | Self::Records { text, .. } => f.write_str(text),
            Self::Whole(value) => write!(f, "{value}"),
            Self::Number { value, decimals } => {
                let text = format!("{value:.decimals$}");
                // A small negative number would show as -0.0.
                f.write_str(
                    text.strip_prefix('-')
                        .filter(|digits| digits.trim_matches(['0', '.']).is_empty())
                        .unwrap_or(&text),
                )
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub title: String,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
    /// A plot that stands in for the rows in text.
    pub picture: Option<Vec<String>>,
    pub notes: Vec<String>,
}

impl Table {
    /// This table and then the other, told apart by a first column. Rows are the same row if their
    /// first `keys` cells are, and in text only what changed in them is listed.
    pub fn against(self, after: Self, overlay: &str, keys: usize) -> Self {
        let pictures = [("Before:", &self.picture), ("After:", &after.picture)].into_iter().flat_map(
            |(heading, picture)| {
                picture
                    .iter()
                    .flat_map(move |lines| [&[heading.to_owned()], &lines[..], &[String::new()]].concat())
            },
        );
        let changes = if keys > 0 { self.changes(&after, keys) } else { Vec::new() };
        let picture = pictures.chain(changes).collect();
        let versions = [("before", self.rows), ("after", after.rows)].into_iter();
        Self {
            title: format!("{}, against {overlay}", self.title),
            columns: [&["version"], &self.columns[..]].concat(),
            rows: versions
                .flat_map(|(version, rows)| {
                    rows.into_iter().map(move |row| [vec![Cell::text(version)], row].concat())
                })
                .collect(),
            picture: Some(picture),
            notes: self.notes,
        }
    }

    fn changes(&self, after: &Self, keys: usize) -> Vec<String> {
        let name = |row: &[Cell]| row[..keys].iter().map(Cell::to_string).collect::<Vec<_>>().join(", ");
        let twin = |row: &[Cell], table: &Self| {
            table.rows.iter().find(|other| other[..keys] == row[..keys]).cloned()
        };
        let shown = |cell: &Cell| {
            Some(cell.to_string()).filter(|text| !text.is_empty()).unwrap_or_else(|| "none".into())
        };
        let changed = after.rows.iter().filter_map(|row| {
            let Some(old) = twin(row, self) else { return Some(format!("{}: new", name(row))) };
            let cells = self.columns.iter().zip(old.iter().map(shown).zip(row.iter().map(shown)));
            let cells: Vec<String> = cells
                .filter(|(_, (old, new))| old != new)
                .map(|(column, (old, new))| format!("{column} {old} → {new}"))
                .collect();
            (!cells.is_empty()).then(|| format!("{}: {}", name(row), cells.join(", ")))
        });
        let gone = self
            .rows
            .iter()
            .filter(|row| twin(row, after).is_none())
            .map(|row| format!("{}: gone", name(row)));
        let lines: Vec<String> = changed.chain(gone).collect();
        if lines.is_empty() { vec!["Nothing changed.".into()] } else { lines }
    }
}
