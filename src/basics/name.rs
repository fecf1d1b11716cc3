//! Names as users write them: shown as typed, compared without regard to case or `-` and `_`.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use xxhash_rust::xxh3::xxh3_64;

use super::settings::Fault;

const MAX_NAME_CHARS: usize = 64;

/// The name of a fighter, team, zone or catalog entry. It never holds a control character.
#[derive(Clone, Debug)]
pub struct Name(Arc<Spelling>);

#[derive(Debug)]
struct Spelling {
    written: String,
    folded: String,
    /// Of the folded text. Brains compare names all the time, and most of them differ.
    fingerprint: u64,
}

/// Named entries of one kind, such as the weapons.
pub type Catalog<T> = BTreeMap<Name, Arc<T>>;

impl Name {
    /// A name from trusted text. Text from a file goes through `try_from`, which explains faults.
    pub fn new(text: &str) -> Self {
        let written = printable(text.trim());
        let folded = fold(&written);
        Self(Arc::new(Spelling { fingerprint: xxh3_64(folded.as_bytes()), folded, written }))
    }

    pub fn as_str(&self) -> &str {
        &self.0.written
    }

    pub fn folded(&self) -> &str {
        &self.0.folded
    }

    /// A test for equality that reads no text, and misses names that were written separately.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn is(&self, text: &str) -> bool {
        let text = text.trim();
        // Rules ask this many times a tick, so the usual case allocates nothing.
        if text.is_ascii() {
            let folded = text.bytes().map(|byte| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() });
            self.0.folded.len() == text.len() && self.0.folded.bytes().eq(folded)
        } else {
            self.0.folded == fold(text)
        }
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.trim().is_empty() {
            Err("a name can't be empty".into())
        } else if text.chars().count() > MAX_NAME_CHARS {
            Err(format!("a name can have at most {MAX_NAME_CHARS} characters"))
        } else if text.chars().any(is_unprintable) {
            Err("a name can't contain control characters".into())
        } else {
            Ok(Self::new(&text))
        }
    }
}

/// The check runs inside the visitor, so that its error is placed on the name itself.
impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameVisitor;

        impl Visitor<'_> for NameVisitor {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Name, E> {
                Name::try_from(text.to_owned()).map_err(E::custom)
            }
        }
        deserializer.deserialize_string(NameVisitor)
    }
}

impl serde::Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.is_clone_of(other)
            || (self.0.fingerprint == other.0.fingerprint && self.0.folded == other.0.folded)
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.folded.cmp(&other.0.folded)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0.written
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.written)
    }
}

/// The entry with the name as its catalog spells it.
pub fn look_up<T>(catalog: &Catalog<T>, what: &str, name: &Name) -> Result<(Name, Arc<T>), Fault> {
    let entry = catalog
        .get_key_value(name)
        .ok_or_else(|| Fault::new(suggest(what, name.as_str(), catalog.keys())))?;
    Ok((entry.0.clone(), Arc::clone(entry.1)))
}

/// The form in which names and keywords are compared.
pub fn fold(text: &str) -> String {
    text.to_lowercase().replace('-', "_")
}

/// Control characters, the marks that reorder text, and the two that XML forbids.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with everything that could command a terminal replaced.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

/// The message for a word that is not among the `known` ones, with the likeliest fix.
pub fn suggest(what: &str, found: &str, known: impl IntoIterator<Item: AsRef<str>>) -> String {
    const LIKENESS_TO_SUGGEST: f64 = 0.8;
    const MOST_TO_LIST: usize = 32;
    let found: String = found.chars().take(MAX_NAME_CHARS).collect();
    let known: Vec<String> = known.into_iter().map(|word| word.as_ref().to_owned()).collect();
    let likeness = |word: &String| strsim::jaro_winkler(&fold(&found), &fold(word));
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = match nearest {
        None => "; there are none here".to_owned(),
        Some(word) if likeness(word) > LIKENESS_TO_SUGGEST || known.len() > MOST_TO_LIST => {
            format!(", did you mean `{word}`?")
        }
        Some(_) => format!("; expected one of `{}`", known.join("`, `")),
    };
    format!("unknown {what} `{found}`{advice}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_compare_without_case_or_dashes_but_show_as_written() {
        let name = Name::new("Übel-Wicht");
        assert_eq!(name, Name::new("übel_wicht"));
        assert_eq!(name.to_string(), "Übel-Wicht");
    }

    #[test]
    fn a_name_with_an_escape_sequence_is_refused() {
        assert!(Name::try_from("\u{1b}[2J".to_owned()).is_err());
    }

    #[test]
    fn a_near_miss_is_suggested_and_a_far_one_lists_the_choices() {
        let known = ["weapon", "armor"];
        assert_eq!(suggest("field", "wepon", known), "unknown field `wepon`, did you mean `weapon`?");
        assert_eq!(suggest("field", "xyz", known), "unknown field `xyz`; expected one of `weapon`, `armor`");
    }
}
