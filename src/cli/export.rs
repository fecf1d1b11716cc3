//! `indes export`.

use std::io::Write;

use clap::{Args, ValueEnum};

use super::output::{self, TableFormat};
use super::shared::{Jobs, Shared};
use super::{Done, ExitStatus};
use crate::content::SheetValue;
use crate::lab::export::Export as Game;
use crate::lab::{Cell, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum ExportFormat {
    /// For an engine: every value, and each move's frame data, windows and motion
    Json,
    /// For a spreadsheet: a row for each value. `--tuning` and `apply` read it back
    Csv,
}

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  indes export --format json > game.json\n  indes export --format csv > numbers.csv"
)]
pub struct Export {
    /// An arena's name, or a path [default: the one that the game opens, or duel]
    arena: Option<String>,
    /// What to export it for
    #[arg(long, value_enum, default_value_t = ExportFormat::Json)]
    format: ExportFormat,
    #[command(flatten)]
    jobs: Jobs,
}

impl Export {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.jobs.start()?;
        let content = shared.options().open(self.arena.as_deref())?;
        if self.format == ExportFormat::Json {
            serde_json::to_writer(&mut *out, &Game::of(&content)?).map_err(std::io::Error::from)?;
            writeln!(out)?;
            return Ok(ExitStatus::Fine);
        }
        let rows = content.sheet(&content.build()?).into_iter().map(|row| {
            let value = match row.value {
                SheetValue::Number(number) => Cell::exact(number),
                SheetValue::Text(text) => Cell::Text(text),
            };
            vec![Cell::Text(row.key), value, Cell::text(row.unit), Cell::Text(row.about)]
        });
        let table = Table {
            columns: vec!["key", "value", "unit", "about"],
            rows: rows.collect(),
            ..Table::default()
        };
        output::print(&table, TableFormat::Csv, out)?;
        Ok(ExitStatus::Fine)
    }
}
