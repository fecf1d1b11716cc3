//! File formats. A file without `format` is format 1 for good.
//!
//! A later format migrates an older tree here, before it is read, giving each new key the value
//! that keeps the old behaviour. A test holds the format-1 fixtures to that.

use super::{Error, Node, Span};

pub const FORMAT: u32 = 1;

pub fn check_format(written: &Span) -> Result<(), Error> {
    match written.text().parse::<u64>() {
        Ok(format) if format == u64::from(FORMAT) => Ok(()),
        Ok(format) if format > u64::from(FORMAT) => Err(written.error(format!(
            "this file is format {format}, and this indes reads up to format {FORMAT}: it needs a newer indes"
        ))),
        _ => Err(written.error(format!("expected a format number, such as {FORMAT}"))),
    }
}

impl Node {
    /// Parses a whole file, or a block in a script, in the current format.
    pub fn parse_document(span: &Span) -> Result<Self, Error> {
        let mut tree = Self::parse(span)?;
        if !tree.is_record() {
            return Err(tree.span.error("expected fields in `(...)`"));
        }
        if tree.get("format").is_some_and(|format| !format.is_record()) {
            tree.take("format").map_or(Ok(()), |format| check_format(&format.span))?;
        }
        Ok(tree.inner().clone())
    }
}
