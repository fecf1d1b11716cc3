//! A tool's results, before they are printed as text, JSON or CSV.

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Whole(i128),
    Number { value: f64, decimals: usize },
}

impl Cell {
    pub fn text(text: &(impl ToString + ?Sized)) -> Self {
        Self::Text(text.to_string())
    }

    pub fn number(value: impl Into<f64>, decimals: usize) -> Self {
        Self::Number { value: value.into(), decimals }
    }

    pub fn whole(value: Option<impl Into<i128>>) -> Self {
        value.map_or(Self::Empty, |value| Self::Whole(value.into()))
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) => f.write_str(text),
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
