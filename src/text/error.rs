//! Errors in the manner of a compiler's: the file, line and column, the line itself, and the fix.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Span;
use crate::basics::printable;
use crate::basics::settings::Fault;

/// Bad input. Its `Display` shows the line at fault, as the program prints it.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    span: Option<Span>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: printable(&message.into()), span: None }
    }

    /// Places the error, unless something more exact already has.
    pub(crate) fn or_at(mut self, span: &Span) -> Self {
        self.span.get_or_insert_with(|| span.clone());
        self
    }

    pub(crate) fn is_at(&self, span: &Span) -> bool {
        self.span
            .as_ref()
            .is_some_and(|own| Arc::ptr_eq(&own.source, &span.source) && own.range == span.range)
    }

    /// For an error in a text that was one value of a file.
    pub(super) fn into_fault(self) -> Fault {
        Fault { within: self.span.map(|span| span.range), ..Fault::new(self.message) }
    }

    /// What is wrong, in one line and without the place.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file at fault, if one is.
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        self.span.as_ref().map(|span| span.source.name.as_str())
    }

    /// The line at fault, counted from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.span.as_ref().map(Span::line)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Level::ERROR))
    }
}

impl Error {
    pub(crate) fn as_warning(&self) -> String {
        self.render(Level::WARNING)
    }

    fn render(&self, level: Level<'_>) -> String {
        let title = level.primary_title(&self.message);
        let Some(span) = &self.span else {
            return Renderer::plain().render(&[Group::with_title(title)]);
        };
        let start = span.before().rfind('\n').map_or(0, |at| at + 1);
        let line = span.source.text.get(start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        // The pieces are made printable one by one, since that can change their lengths.
        let piece = |from: usize, to: usize| {
            printable(
                &line.get(from.min(line.len())..to.min(line.len())).unwrap_or_default().replace('\t', " "),
            )
        };
        let (from, to) = (span.range.start.saturating_sub(start), span.range.end.saturating_sub(start));
        let (head, marked) = (piece(0, from), piece(from, to));
        let shown = format!("{head}{marked}{} ", piece(to, usize::MAX));
        let mark = AnnotationKind::Primary
            .span(head.len()..head.len() + marked.len().max(1).min(shown.len() - head.len()));
        let snippet =
            Snippet::source(shown.as_str()).line_start(span.line()).path(&span.source.name).annotation(mark);
        Renderer::plain().render(&[title.element(snippet)])
    }
}

impl std::error::Error for Error {}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }
}
