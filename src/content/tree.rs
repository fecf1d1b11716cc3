//! A RON document as a tree, in which every value knows where it was written.
//!
//! Clones share their branches until one is changed, so a layer costs only what it touches.

use std::ops::Range;
use std::sync::Arc;

use crate::basics::settings::Fault;
use crate::basics::{Name, fold};
use crate::text::{Error, Source, Span};

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub(super) shape: Syntax,
}

#[derive(Clone, Debug)]
pub(super) enum Syntax {
    /// A number, string or bare word, left as its text.
    Leaf,
    /// `(key: value)` or `{"key": value}`.
    Record { entries: Arc<Vec<Entry>>, has_braces: bool },
    /// `[a, b]` or `(a, b)`.
    List { items: Arc<Vec<Node>>, is_tuple: bool },
    /// `Name(...)`.
    Variant { name: Span, payload: Box<Node> },
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: Node,
    pub folded: String,
    pub value: Node,
}

impl Entry {
    pub fn new(key: Node, value: Node) -> Self {
        Self { folded: fold(key.word().unwrap_or_default().trim()), key, value }
    }

    pub fn name(&self) -> String {
        self.key.word().unwrap_or_default()
    }
}

impl Node {
    pub(super) fn leaf(span: Span) -> Self {
        Self { span, shape: Syntax::Leaf }
    }

    /// A leaf that no user wrote.
    pub(super) fn built_in(text: &str) -> Self {
        Self::leaf(Source::built_in(text).whole())
    }

    pub(super) fn empty_catalog() -> Self {
        Self { shape: Syntax::Record { entries: Arc::default(), has_braces: true }, ..Self::built_in("{}") }
    }

    pub(super) fn record(span: Span, entries: Vec<Entry>) -> Self {
        Self { span, shape: Syntax::Record { entries: entries.into(), has_braces: false } }
    }

    /// A leaf's text, without quotes if it has them.
    pub fn word(&self) -> Option<String> {
        let text = self.span.text();
        match self.shape {
            Syntax::Leaf if text.ends_with(['"', '#']) => ron::from_str(text).ok(),
            Syntax::Leaf => Some(text.to_owned()),
            _ => None,
        }
    }

    pub(super) fn is_none(&self) -> bool {
        matches!(self.shape, Syntax::Leaf) && self.span.text() == "None"
    }

    /// Looks through a variant's or a struct's name.
    pub(super) fn inner(&self) -> &Self {
        if let Syntax::Variant { payload, .. } = &self.shape { payload.inner() } else { self }
    }

    pub(super) fn inner_mut(&mut self) -> &mut Self {
        match self.shape {
            Syntax::Variant { ref mut payload, .. } => payload.inner_mut(),
            _ => self,
        }
    }

    pub(super) fn entries(&self) -> &[Entry] {
        if let Syntax::Record { entries, .. } = &self.inner().shape { entries } else { &[] }
    }

    pub(super) fn entries_mut(&mut self) -> Option<&mut Vec<Entry>> {
        if let Syntax::Record { entries, .. } = &mut self.inner_mut().shape {
            Some(Arc::make_mut(entries))
        } else {
            None
        }
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Syntax::List { items, .. } = &self.inner().shape { items } else { &[] }
    }

    pub(super) fn items_mut(&mut self) -> &mut [Self] {
        if let Syntax::List { items, .. } = &mut self.inner_mut().shape {
            Arc::<Vec<_>>::make_mut(items)
        } else {
            &mut []
        }
    }

    pub(super) fn variant_name(&self) -> Option<String> {
        if let Syntax::Variant { name, .. } = &self.shape { Some(fold(name.text())) } else { None }
    }

    /// Whether the two mean the same, however they are spelt.
    pub(super) fn has_value_of(&self, other: &Self) -> bool {
        let number =
            |node: &Self| node.number().ok().and_then(|number| number.to_string().parse::<f32>().ok());
        self.to_line() == other.to_line()
            || (number(self).is_some() && number(self) == number(other))
            || (self.word().is_some() && self.word() == other.word())
    }

    /// Whether one record is a clone of the other, and neither has changed since.
    pub(super) fn is_clone_of(&self, other: &Self) -> bool {
        matches!(
            (&self.shape, &other.shape),
            (Syntax::Record { entries: own, .. }, Syntax::Record { entries: others, .. }) if Arc::ptr_eq(own, others)
        )
    }

    pub(super) fn is_record(&self) -> bool {
        matches!(self.inner().shape, Syntax::Record { .. })
    }

    /// A record's value for a key, or a list's item for an index or a `name`.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let position = self.position(key)?;
        self.entries().get(position).map(|entry| &entry.value).or_else(|| self.items().get(position))
    }

    /// The value that some keys lead to.
    pub(super) fn at(&self, path: &[impl AsRef<str>]) -> Option<&Self> {
        path.iter().try_fold(self, |node, key| node.get(key.as_ref()))
    }

    pub(super) fn at_mut(&mut self, path: &[&str]) -> Option<&mut Self> {
        path.iter().try_fold(self, |node, key| node.get_mut(key))
    }

    pub(super) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let position = self.position(key)?;
        if self.is_record() {
            Some(&mut self.entries_mut()?.get_mut(position)?.value)
        } else {
            self.items_mut().get_mut(position)
        }
    }

    fn position(&self, key: &str) -> Option<usize> {
        let key = fold(key.trim());
        if self.is_record() {
            return self.entries().iter().position(|entry| entry.folded == key);
        }
        let by_name =
            || self.items().iter().position(|item| item.name().is_some_and(|name| fold(name.trim()) == key));
        key.parse().ok().filter(|&index| index < self.items().len()).or_else(by_name)
    }

    pub(super) fn name(&self) -> Option<String> {
        self.get("name")?.word()
    }

    pub(super) fn is_named(&self, name: &Name) -> bool {
        self.name().is_some_and(|own| name.is(&own))
    }

    pub(super) fn take(&mut self, key: &str) -> Option<Self> {
        let position = self.position(key)?;
        Some(self.entries_mut()?.remove(position).value)
    }

    /// The error for a fault, at the value that its path leads to. A fault between two values may
    /// name the shipped one; it is then shown at the nearest value that the user wrote.
    pub fn blame(&self, fault: Fault) -> Error {
        let mut trail = vec![self];
        for key in &fault.path {
            let Some(next) = trail.last().and_then(|node| node.get(key)) else { break };
            trail.push(next);
        }
        let found = trail.last().copied().unwrap_or(self);
        let written = found
            .span
            .source
            .is_shipped
            .then(|| trail.iter().rev().find_map(|node| node.written_leaf()))
            .flatten();
        let inside = fault.within.filter(|_| written.is_none()).and_then(|part| found.span_within(part));
        inside.as_ref().unwrap_or(&written.unwrap_or(found).span).error(fault.message)
    }

    /// Where some bytes of a string's value were written. Escapes before them shift that place.
    fn span_within(&self, part: Range<usize>) -> Option<Span> {
        let (value, written) = (self.word()?, self.span.text());
        let wanted = value.get(part.clone()).filter(|wanted| !wanted.is_empty())?;
        let start = part.start + written.get(part.start..)?.find(wanted)?;
        let start = written.find(&value).map_or(start, |opening| opening + part.start);
        Some(self.span.of(written.get(start..start + wanted.len())?))
    }

    pub(super) fn written_leaf(&self) -> Option<&Self> {
        let mut children = self.entries().iter().map(|entry| &entry.value).chain(self.items());
        children
            .find_map(Self::written_leaf)
            .or_else(|| (!self.span.source.is_shipped && !self.is_record()).then_some(self))
    }
}
