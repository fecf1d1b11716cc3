//! File formats, and the way from each to the next. A file without `format` is format 1 for good.
//!
//! Only a recording needs migrating, since it alone holds the whole tuning. Every other file lies
//! over the shipped tuning, which supplies whatever keys have been added since.

use super::Node;
use crate::basics::quirks::Revision;
use crate::text::{Error, Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Format(u32);

/// One step for each format after the first. A step holds every key that its format added, with
/// the value under which fights run as they did before. Once released, it never changes.
const STEPS: [(Format, &str); 2] = [
    (Format(2), include_str!("formats/added-in-2.ron")),
    (Format(3), include_str!("formats/added-in-3.ron")),
];

impl Format {
    pub const FIRST: Self = Self(1);
    pub const LATEST: Self = STEPS[STEPS.len() - 1].0;

    pub fn read(written: &Span) -> Result<Self, Error> {
        let latest = Self::LATEST;
        match written.text().parse::<u32>() {
            Ok(number) if (Self::FIRST..=latest).contains(&Self(number)) => Ok(Self(number)),
            Ok(number) if number > latest.0 => Err(written.error(format!(
                "this file is format {number}, and this indes reads up to format {latest}: it needs a newer indes"
            ))),
            _ => Err(written.error(format!("expected a format number, such as {latest}"))),
        }
    }

    /// The rules of a recording that has this number on its `revision` line. The first two formats
    /// both wrote 1 there.
    pub fn revision(self, written: u32) -> Revision {
        match self.0 {
            1 => Revision::OF_FORMAT_1,
            2 => Revision::OF_FORMAT_2,
            _ => Revision(written).min(Revision::LATEST),
        }
    }

    /// Brings a whole tuning of this format up to the latest.
    pub(super) fn migrate(self, mut tuning: Node) -> Result<Node, Error> {
        for (_, added) in STEPS.iter().filter(|(format, _)| *format > self) {
            tuning.underlay(Node::parse(&Source::built_in(added).whole())?);
        }
        Ok(tuning)
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Node {
    /// Parses what a file would hold. Errors call it `name`.
    pub fn parse_text(name: &str, text: &str) -> Result<Self, Error> {
        Self::parse_document(&Source::from_reader(name, text.as_bytes())?.whole())
    }

    /// Parses a whole file, or a block in a script.
    pub fn parse_document(span: &Span) -> Result<Self, Error> {
        let mut tree = Self::parse(span)?;
        if !tree.is_record() {
            return Err(tree.span.error("expected fields in `(...)`"));
        }
        if tree.get("format").is_some_and(|format| !format.is_record()) {
            tree.take("format").map(|format| Format::read(&format.span)).transpose()?;
        }
        Ok(tree.inner().clone())
    }
}
