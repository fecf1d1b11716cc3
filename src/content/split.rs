//! Builds a tree from text. The `ron` crate does all the parsing, one level at a time.

use std::collections::BTreeSet;
use std::fmt;

use ron::value::RawValue;
use std::sync::Arc;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::tree::{Entry, Syntax};
use super::{Node, slips};
use crate::text::{Error, Span};

/// Far deeper than any file needs, and shallow enough to keep the splitting quick.
const MAX_DEPTH: usize = 24;

impl Node {
    pub fn parse(span: &Span) -> Result<Self, Error> {
        let options = ron::Options::default().with_recursion_limit(4 * MAX_DEPTH);
        // The parser takes a line comment to be open until its line ends.
        let ended = format!("{}\n", span.text());
        let raw: &RawValue = options.from_str(&ended).map_err(|error| slips::explain(span, &error))?;
        let value = raw.trim().get_ron();
        let start = value.as_ptr().addr() - ended.as_ptr().addr();
        split(span.of(span.text().get(start..start + value.len()).unwrap_or_default()))
    }
}

/// The raw text of each member of a `(...)`, `{...}` or `[...]`.
enum Members<'a> {
    Items(Vec<&'a RawValue>),
    Entries(Vec<(RawKey<'a>, &'a RawValue)>),
}

enum RawKey<'a> {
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
        while let Some(key) = if self.has_braces {
            map.next_key()?.map(RawKey::Raw)
        } else {
            map.next_key()?.map(RawKey::Field)
        } {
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
        _ => Ok(Node { shape: Syntax::Variant { name: span.of(name), payload: Box::new(payload) }, span }),
    }
}

fn members(span: &Span) -> Result<Syntax, Error> {
    let text = span.text();
    let has_braces = text.starts_with('{');
    let child = |raw: &RawValue| split(span.of(raw.trim().get_ron()));
    let mut parser = ron::Deserializer::from_str(text).map_err(|error| slips::explain(span, &error))?;
    match parser
        .deserialize_any(MembersVisitor { has_braces })
        .map_err(|error| slips::explain(span, &parser.span_error(error)))?
    {
        Members::Items(items) if items.is_empty() && text.starts_with('(') => {
            Ok(Syntax::Record { entries: Arc::default(), has_braces })
        }
        Members::Items(items) => Ok(Syntax::List {
            items: Arc::new(items.into_iter().map(child).collect::<Result<_, _>>()?),
            is_tuple: text.starts_with('('),
        }),
        Members::Entries(raw_entries) => {
            let mut entries = Vec::new();
            let mut seen = BTreeSet::new();
            for (key, value) in raw_entries {
                let key = match key {
                    RawKey::Raw(raw) => child(raw)?,
                    RawKey::Field(name) => Node::leaf(find_field(&name, &span.of(value.get_ron()))),
                };
                let entry = Entry::new(key, child(value)?);
                if !seen.insert(entry.folded.clone()) {
                    return Err(entry.key.span.error(format!("`{}` is given twice", entry.name())));
                }
                entries.push(entry);
            }
            Ok(Syntax::Record { entries: entries.into(), has_braces })
        }
    }
}

/// The parser doesn't say where a field's name is, but it is the last thing before its value.
fn find_field(name: &str, value: &Span) -> Span {
    let before = value.before();
    before.rfind(name).map_or_else(|| value.clone(), |at| value.of(&before[at..at + name.len()]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::text::Source;

    const LEAVES: [&str; 11] = [
        "1",
        "-0.5",
        "0x10",
        "0.02f32",
        "1_000",
        "true",
        "None",
        "Open",
        "\"a, (b\"",
        "\"// c\"",
        "r#\"d\"#",
    ];
    const GAPS: [&str; 8] = ["", "", " ", "\r\n", "\t", "/* ) */", "/* x: /* \" */ */", "// ] y: 1\n"];

    /// The tokens of a value.
    fn value() -> impl Strategy<Value = Vec<&'static str>> {
        select(&LEAVES[..]).prop_map(|leaf| vec![leaf]).prop_recursive(3, 20, 3, |inner| {
            (0..5, prop::collection::vec(inner, 0..3)).prop_map(|(form, members)| {
                let (open, keys, close): (&[&str], _, _) = match form {
                    0 => (&["["], None, "]"),
                    1 => (&["("], None, ")"),
                    2 => (&["("], Some(["x", "y"]), ")"),
                    3 => (&["Named", "("], Some(["x", "y"]), ")"),
                    _ => (&["{"], Some(["\"x\"", "\"y\""]), "}"),
                };
                let members = members.into_iter().enumerate().flat_map(|(index, member)| {
                    keys.into_iter().flat_map(move |keys| [keys[index], ":"]).chain(member).chain([","])
                });
                open.iter().copied().chain(members).chain([close]).collect()
            })
        })
    }

    fn read(text: &str) -> Result<String, String> {
        Node::parse(&Source::new("test", text).whole())
            .map(|node| node.to_line())
            .map_err(|error| error.to_string())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn what_ron_accepts_means_the_same_with_any_spaces_and_comments(
            tokens in value(),
            gaps in prop::collection::vec(select(&GAPS[..]), 1..20),
        ) {
            let spaced: String = gaps.iter().cycle().zip(&tokens).flat_map(|(gap, token)| [*gap, *token]).collect();
            prop_assume!(ron::from_str::<ron::Value>(&spaced).is_ok());
            let plain = read(&tokens.concat());
            prop_assert!(plain.is_ok(), "{plain:?}");
            prop_assert_eq!(read(&(spaced + "// note")), plain);
        }
    }
}
