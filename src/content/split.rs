//! Builds a tree from text. The `ron` crate does all the parsing, one level at a time.

use std::collections::BTreeSet;
use std::fmt;

use ron::value::RawValue;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::tree::{Entry, Shape};
use super::{Node, slips};
use crate::text::{Error, Span};

/// Far deeper than any file needs, and shallow enough to keep the splitting quick.
const MAX_DEPTH: usize = 24;

impl Node {
    pub fn parse(span: &Span) -> Result<Self, Error> {
        let options = ron::Options::default().with_recursion_limit(4 * MAX_DEPTH);
        let raw: &RawValue = options.from_str(span.text()).map_err(|error| slips::explain(span, &error))?;
        split(span.of(raw.trim().get_ron()))
    }
}

/// The raw text of each member of a `(...)`, `{...}` or `[...]`.
enum Members<'a> {
    Items(Vec<&'a RawValue>),
    Entries(Vec<(Key<'a>, &'a RawValue)>),
}

enum Key<'a> {
    Field(String),
    Raw(&'a RawValue),
}

struct MembersVisitor {
    has_braces: bool,
}

impl<'de> Visitor<'de> for MembersVisitor {
    type Value = Members<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a struct, map, list or tuple")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Members::Entries(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| seq.next_element().transpose()).collect::<Result<_, _>>().map(Members::Items)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) =
            if self.has_braces { map.next_key()?.map(Key::Raw) } else { map.next_key()?.map(Key::Field) }
        {
            entries.push((key, map.next_value()?));
        }
        Ok(Members::Entries(entries))
    }
}

fn split(span: Span) -> Result<Node, Error> {
    let text = span.text();
    if text.starts_with(['(', '{', '[']) {
        return Ok(Node { shape: members(&span)?, span });
    }
    let name_end = text.find(|character: char| !character.is_alphanumeric() && character != '_').unwrap_or(0);
    if name_end == 0 || !text.ends_with(')') {
        return Ok(Node::leaf(span));
    }
    let (name, rest) = text.split_at(name_end);
    let payload = Node::parse(&span.of(rest))?;
    match payload.items() {
        [only] if name == "Some" => Ok(only.clone()),
        _ => Ok(Node { shape: Shape::Variant { name: span.of(name), payload: Box::new(payload) }, span }),
    }
}

fn members(span: &Span) -> Result<Shape, Error> {
    let text = span.text();
    let has_braces = text.starts_with('{');
    let child = |raw: &RawValue| split(span.of(raw.trim().get_ron()));
    let mut parser = ron::Deserializer::from_str(text).map_err(|error| slips::explain(span, &error))?;
    match parser
        .deserialize_any(MembersVisitor { has_braces })
        .map_err(|error| slips::explain(span, &parser.span_error(error)))?
    {
        Members::Items(items) => Ok(Shape::List {
            items: items.into_iter().map(child).collect::<Result<_, _>>()?,
            is_tuple: text.starts_with('('),
        }),
        Members::Entries(raw_entries) => {
            let mut entries = Vec::new();
            let mut seen = BTreeSet::new();
            for (key, value) in raw_entries {
                let key = match key {
                    Key::Raw(raw) => child(raw)?,
                    Key::Field(name) => Node::leaf(find_field(&name, &span.of(value.get_ron()))),
                };
                let entry = Entry::new(key, child(value)?);
                if !seen.insert(entry.folded.clone()) {
                    return Err(entry.key.span.error(format!("`{}` is given twice", entry.name())));
                }
                entries.push(entry);
            }
            Ok(Shape::Record { entries, has_braces })
        }
    }
}

/// The parser doesn't say where a field's name is, but it is the last thing before its value.
fn find_field(name: &str, value: &Span) -> Span {
    let before = value.before();
    before.rfind(name).map_or_else(|| value.clone(), |at| value.of(&before[at..at + name.len()]))
}
