//! Prints tables as text, JSON or CSV.

use std::io::{self, Write};

use clap::ValueEnum;
use unicode_width::UnicodeWidthStr;

use crate::basics::printable;
use crate::lab::{Cell, Table};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum TableFormat {
    #[default]
    Text,
    /// One object a line
    Json,
    Csv,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    #[default]
    Text,
    /// One object a line
    Json,
}

/// Prints rows as they come, for a table too long to hold.
pub struct Rows<'a> {
    columns: &'a [&'static str],
    format: TableFormat,
    widths: Vec<usize>,
    are_numbers: Vec<bool>,
}

impl<'a> Rows<'a> {
    /// Prints the heading. Text columns are sized to fit `sample`.
    pub fn begin(
        columns: &'a [&'static str],
        sample: &[Vec<Cell>],
        format: TableFormat,
        out: &mut impl Write,
    ) -> io::Result<Self> {
        let column = |index: usize| sample.iter().filter_map(move |row| row.get(index));
        let widths = columns.iter().enumerate().map(|(index, name)| {
            column(index).map(|cell| cell.to_string().width()).fold(name.len(), usize::max)
        });
        let are_numbers = (0..columns.len())
            .map(|index| column(index).any(|cell| matches!(cell, Cell::Whole(_) | Cell::Number { .. })));
        let rows = Self { columns, format, widths: widths.collect(), are_numbers: are_numbers.collect() };
        if format != TableFormat::Json {
            rows.print(&columns.iter().map(Cell::text).collect::<Vec<_>>(), out)?;
        }
        Ok(rows)
    }

    pub fn print(&self, row: &[Cell], out: &mut impl Write) -> io::Result<()> {
        match self.format {
            TableFormat::Text => {
                let padded =
                    row.iter().zip(&self.widths).zip(&self.are_numbers).map(|((cell, width), &is_number)| {
                        let text = cell.to_string();
                        let padding = " ".repeat(width.saturating_sub(text.width()));
                        if is_number { padding + &text } else { text + &padding }
                    });
                writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())
            }
            TableFormat::Json => {
                let object: serde_json::Map<_, _> = self
                    .columns
                    .iter()
                    .zip(row)
                    .map(|(&name, cell)| (name.to_owned(), cell.to_json()))
                    .collect();
                writeln!(out, "{}", serde_json::Value::Object(object))
            }
            TableFormat::Csv => {
                let mut line = csv::Writer::from_writer(Vec::new());
                line.write_record(row.iter().map(inert))?;
                out.write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?)
            }
        }
    }
}

/// A spreadsheet runs text that starts like a formula. An apostrophe in front keeps it text.
fn inert(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) | Cell::Records { text, .. }
            if text.trim_start().starts_with(['=', '+', '-', '@']) =>
        {
            format!("'{text}")
        }
        _ => cell.to_string(),
    }
}

pub fn print(table: &Table, format: TableFormat, out: &mut impl Write) -> io::Result<()> {
    let is_text = format == TableFormat::Text;
    if is_text && !table.title.is_empty() {
        writeln!(out, "{}\n", printable(&table.title))?;
    }
    if let Some(picture) = table.picture.as_ref().filter(|_| is_text) {
        picture.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    } else {
        let rows = Rows::begin(&table.columns, &table.rows, format, out)?;
        table.rows.iter().try_for_each(|row| rows.print(row, out))?;
    }
    if is_text && !table.notes.is_empty() {
        writeln!(out, "\n{}", table.notes.join("\n"))?;
    }
    Ok(())
}
