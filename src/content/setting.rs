//! One `KEY=VALUE`: a layer that changes a single value.

use super::Node;
use super::print::quoted;
use super::tree::Entry;
use crate::basics::Name;
use crate::text::{Error, Source, Span};

#[derive(Clone, Debug)]
pub struct Setting {
    key: Span,
    value: Node,
}

impl Setting {
    pub fn new(key: Span, value: &Span) -> Result<Self, Error> {
        let text = value.text().trim();
        if text.is_empty() {
            return Err(key.error("expected a value for this key"));
        }
        // A name needs no quotes here, whatever letters it has.
        let is_bare_name = text.starts_with(char::is_alphabetic) && !text.contains(['(', '"']);
        let value = if is_bare_name { Node::leaf(value.of(text)) } else { Node::parse(value)? };
        Ok(Self { key, value })
    }

    /// From `KEY=VALUE`, as the command line gives it.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let whole = Source::new("--set", text).whole();
        let (key, value) = whole
            .text()
            .split_once('=')
            .ok_or_else(|| whole.error("expected KEY=VALUE, as in `combat.hit_k=0.02`"))?;
        Self::new(whole.of(key.trim()), &whole.of(value))
    }

    pub fn key(&self) -> &str {
        self.key.text()
    }

    /// The entry that it changes in the catalog at these keys, if it changes one.
    pub fn entry_of(&self, catalog: &[&str]) -> Option<Name> {
        let layer = self.to_layer().ok()?;
        let entries = layer.at(catalog)?.entries();
        Some(Name::new(&entries.first()?.name()))
    }

    pub fn value(&self) -> String {
        self.value.to_line()
    }

    /// One layer that makes all of these changes, as a file would have it.
    pub fn layer_of(settings: &[Self]) -> Result<Node, Error> {
        let mut whole = Node::record(Node::built_in("()").span, Vec::new());
        settings.iter().try_for_each(|setting| whole.amend(setting.to_layer()?)).map(|()| whole)
    }

    pub(super) fn has_value(&self, value: &Node) -> bool {
        self.value.has_value_of(value)
    }

    /// The keys that lead to its value.
    pub(super) fn path(&self) -> Vec<String> {
        let layer = self.to_layer().ok();
        let entries =
            std::iter::successors(layer.as_ref().and_then(|layer| layer.entries().first()), |entry| {
                entry.value.entries().first()
            });
        entries.map(Entry::name).collect()
    }

    /// The value inside a record for each part of the key. A part in quotes may contain dots.
    pub(super) fn to_layer(&self) -> Result<Node, Error> {
        const MAX_PARTS: usize = 16;
        let mut is_in_quotes = false;
        let parts: Vec<&str> = (self.key().split(|character| {
            is_in_quotes ^= character == '"';
            character == '.' && !is_in_quotes
        }))
        .collect();
        if parts.len() > MAX_PARTS || parts.iter().any(|part| part.is_empty()) {
            return Err(self
                .key
                .error("a key is a file's name and a path inside it, as in `weapons.longsword.mass_kg`"));
        }
        let wrap = |value, part: &str| {
            Node::record(self.key.clone(), vec![Entry::new(Node::leaf(self.key.of(part)), value)])
        };
        Ok(parts.into_iter().rev().fold(self.value.clone(), wrap))
    }

    /// Adds the settings that would turn `old` into `new`.
    pub(super) fn between(key: &str, old: Option<&Node>, new: Option<&Node>, found: &mut Vec<Self>) {
        let child =
            |name: &str| if key.is_empty() { key_part(name) } else { format!("{key}.{}", key_part(name)) };
        match (old, new) {
            (Some(old), Some(new))
                if old.is_record() && new.is_record() && old.variant_name() == new.variant_name() =>
            {
                let removed = old.entries().iter().filter(|entry| new.get(&entry.folded).is_none());
                for name in new.entries().iter().chain(removed).map(Entry::name) {
                    Self::between(&child(&name), old.get(&name), new.get(&name), found);
                }
            }
            (Some(old), Some(new)) if is_same_roster(old, new) => {
                for (old, new) in old.items().iter().zip(new.items()) {
                    Self::between(&child(&old.name().unwrap_or_default()), Some(old), Some(new), found);
                }
            }
            (Some(old), Some(new)) if old.has_value_of(new) => {}
            (Some(only), None) | (None, Some(only)) if only.is_none() => {}
            _ => found.extend(Self::parse_parts(key, &new.map_or_else(|| "None".to_owned(), Node::to_line))),
        }
    }

    /// From the keys that lead to a value.
    pub(super) fn at(path: &[String], value: &str) -> Option<Self> {
        Self::parse_parts(&key_of(path), value)
    }

    fn parse_parts(key: &str, value: &str) -> Option<Self> {
        Self::new(Source::new("set", key).whole(), &Source::new("set", value).whole()).ok()
    }
}

pub(super) fn key_of(path: &[String]) -> String {
    path.iter().map(|name| key_part(name)).collect::<Vec<_>>().join(".")
}

fn key_part(name: &str) -> String {
    let is_plain = name.chars().all(|character| character.is_alphanumeric() || "_-".contains(character));
    if is_plain { name.to_owned() } else { quoted(name) }
}

fn is_same_roster(old: &Node, new: &Node) -> bool {
    let names = |list: &Node| {
        list.items().iter().map(Node::name).collect::<Option<Vec<_>>>().filter(|names| !names.is_empty())
    };
    names(old).is_some() && names(old) == names(new)
}
