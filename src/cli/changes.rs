//! `indes changes`.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use strum::IntoEnumIterator;

use super::files::{project_here, scripts_of};
use super::git::Git;
use super::output::{self, TableFormat};
use super::shared::{Jobs, Shared, counter};
use super::{Done, ExitStatus};
use crate::basics::printable;
use crate::content::{MANIFEST, Project};
use crate::lab::{Cell, Table};
use crate::review::{Difference, Review, Topic};
use crate::text::Error;

/// Of each topic, in Markdown.
const MOST_ROWS: usize = 20;
const WIDEST_CELL: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum ChangesFormat {
    Text,
    /// Short enough for a pull request
    Markdown,
    /// One object a line
    Json,
    Csv,
}

#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  indes changes\n  indes changes main --format markdown")]
pub struct Changes {
    /// The git revision to compare the game's files with
    #[arg(default_value = "HEAD", value_name = "REV")]
    revision: String,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t = ChangesFormat::Text)]
    format: ChangesFormat,
    /// How many seeds each arena that changed is fought on, before and after
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u64).range(1..))]
    fights: u64,
    #[command(flatten)]
    jobs: Jobs,
}

impl Changes {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        self.jobs.start()?;
        let (project, copy) = (project_here("`indes changes`")?, tempfile::tempdir()?);
        Git(&project.folder).copy_out(&self.revision, copy.path())?;
        let does_not_load = |error: Error| {
            let file = error.file().map(|file| file.replace(&format!("{}/", copy.path().display()), ""));
            let place =
                file.zip(error.line()).map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
            Error::new(format!(
                "the game doesn't load as it was at {}: {place}{}",
                self.revision,
                error.message()
            ))
        };
        let old = copy
            .path()
            .join(MANIFEST)
            .is_file()
            .then(|| Project::around(copy.path()))
            .transpose()
            .map_err(does_not_load)?;
        let old = old.flatten().ok_or_else(|| {
            Error::new(format!(
                "git has no {MANIFEST} here at {}: add the game, and commit it",
                self.revision
            ))
        })?;
        let (first, scripts) = (shared.seed.unwrap_or(0), scripts_of(&project)?);
        let seeds = first..=first.saturating_add(self.fights - 1);
        let review =
            Review { versions: [&old, &project], options: &shared.options(), seeds, scripts: &scripts };
        review.check(1)?;
        review.check(0).map_err(does_not_load)?;
        let bar = counter("pairs of fights");
        let found = review.differences(move || bar.inc(1))?;
        let table = || Table {
            columns: Difference::COLUMNS.into(),
            rows: found.iter().map(Difference::row).collect(),
            ..Table::default()
        };
        let title = format!("{}, against {}", project.name(), printable(&self.revision));
        match self.format {
            ChangesFormat::Text => self.text(&title, &found, out),
            ChangesFormat::Markdown => self.markdown(&title, &found, out),
            ChangesFormat::Json => output::print(&table(), TableFormat::Json, out),
            ChangesFormat::Csv => output::print(&table(), TableFormat::Csv, out),
        }?;
        Ok(ExitStatus::Fine)
    }

    /// Each topic that has any, under its heading.
    fn sections<'a>(&self, found: &'a [Difference]) -> impl Iterator<Item = (String, Vec<&'a Difference>)> {
        let heading = |topic| match topic {
            Topic::Test => "Tests that flipped".to_owned(),
            Topic::Wins => format!("The hero's wins, on {} paired seeds, with a 95% interval", self.fights),
            Topic::Key => "Keys".to_owned(),
            Topic::Frames => "Frame data".to_owned(),
        };
        let of_topic =
            move |topic| (heading(topic), found.iter().filter(|row| row.topic == topic).collect::<Vec<_>>());
        Topic::iter().map(of_topic).filter(|(_, rows)| !rows.is_empty())
    }

    fn text(&self, title: &str, found: &[Difference], out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{title}{}", if found.is_empty() { ": nothing has changed." } else { "" })?;
        for (heading, rows) in self.sections(found) {
            writeln!(out, "\n{heading}")?;
            for Difference { place, name, before, after, note, .. } in rows {
                let subject = format!("{place} {name}");
                writeln!(
                    out,
                    "{}",
                    format!(
                        "  {}: {} → {}  {note}",
                        subject.trim(),
                        clipped(&shown(before)),
                        clipped(&shown(after))
                    )
                    .trim_end()
                )?;
            }
        }
        Ok(())
    }

    fn markdown(&self, title: &str, found: &[Difference], out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "### {}{}",
            escaped(title),
            if found.is_empty() { "\n\nNothing has changed." } else { "" }
        )?;
        for (heading, rows) in self.sections(found) {
            writeln!(out, "\n**{heading}**\n\n| Where | What | Before | After | |\n|---|---|---|---|---|")?;
            for Difference { place, name, before, after, note, .. } in rows.iter().take(MOST_ROWS) {
                let cells =
                    [place, name, &shown(before), &shown(after), note].map(|text| escaped(&clipped(text)));
                writeln!(out, "| {} |", cells.join(" | "))?;
            }
            if rows.len() > MOST_ROWS {
                writeln!(out, "\nAnd {} more, which `indes changes` lists.", rows.len() - MOST_ROWS)?;
            }
        }
        Ok(())
    }
}

fn shown(cell: &Cell) -> String {
    Some(cell.to_string()).filter(|text| !text.is_empty()).unwrap_or_else(|| "none".into())
}

fn clipped(text: &str) -> String {
    text.char_indices()
        .nth(WIDEST_CELL)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// A name must not become markup, a link or a mention. An underscore inside a word is none of those.
fn escaped(text: &str) -> String {
    let is_letter = |character: Option<char>| character.is_some_and(char::is_alphanumeric);
    let escape = |(at, character): (usize, char)| {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        match character {
            '_' if is_letter(before.chars().next_back()) && is_letter(after.chars().next()) => "_".to_owned(),
            // A site finds these after it has read the escapes, so only an unseen character breaks them up.
            '@' | '#' => format!("\\{character}&#8203;"),
            ':' if after.starts_with("//") => ":&#8203;".to_owned(),
            '.' if before.to_lowercase().ends_with("www") => "&#8203;.".to_owned(),
            _ if "\\`*_[]<>|&~$!".contains(character) => format!("\\{character}"),
            _ => character.to_string(),
        }
    };
    text.char_indices().map(escape).collect()
}
