//! Reads the real types out of a tree, and puts every error on the value that caused it.

use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, VariantAccess, Visitor,
};

use super::Node;
use super::tree::{Entry, Syntax};
use crate::basics::settings::Checked;
use crate::basics::{fold, suggest};
use crate::text::{Error, Span};

impl Node {
    /// Reads a `T`, and checks its ranges.
    pub fn decode<T: DeserializeOwned + Checked>(&self) -> Result<T, Error> {
        let value: T = self.read()?;
        value.check().map_err(|fault| self.blame(fault))?;
        Ok(value)
    }

    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(self).map_err(|error| self.misnamed(&error).unwrap_or(error).or_at(&self.span))
    }

    /// A named entry that lacks a field is most often an existing one, misspelt.
    fn misnamed(&self, error: &Error) -> Option<Error> {
        if !error.message().starts_with("missing field") {
            return None;
        }
        let is_incomplete = |entry: &&Entry| error.is_at(&entry.value.span) && entry.value.is_record();
        let is_catalog = matches!(self.shape, Syntax::Record { has_braces: true, .. });
        let Some(entry) = self.entries().iter().find(is_incomplete).filter(|_| is_catalog) else {
            return self.entries().iter().find_map(|entry| entry.value.misnamed(error));
        };
        let others = self.entries().iter().filter(|other| other.folded != entry.folded).map(Entry::name);
        let advice = format!("A new entry needs `like`, or every field ({})", error.message());
        Some(entry.key.span.error(format!("{} {advice}", suggest("entry", &entry.name(), others))))
    }

    fn expected(&self, what: &str) -> Error {
        self.span.error(format!("expected {what}"))
    }

    pub(super) fn number(&self) -> Result<f64, Error> {
        let text = self.span.text();
        // Only the second reads `0x10` and `2f32`, and only the first a whole number past 64 bits.
        let number: f64 = ron::from_str(text)
            .or_else(|error| match ron::from_str(text) {
                Ok(ron::Value::Number(number)) => Ok(number.into_f64()),
                _ => Err(error),
            })
            .map_err(|_| {
                self.expected(if text.starts_with('"') { "a number, without quotes" } else { "a number" })
            })?;
        if number.is_finite() {
            Ok(number)
        } else {
            Err(self.expected("a finite number, not NaN or infinity"))
        }
    }

    fn placed<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        result.map_err(|error| error.or_at(&self.span))
    }
}

/// The known name that a written one means, once both are put in a plain form.
fn recognise(
    what: &str,
    written: &Span,
    known: &'static [&'static str],
    plain: fn(&str) -> String,
) -> Result<&'static str, Error> {
    let name = Node::leaf(written.clone()).word().unwrap_or_default();
    let found = known
        .iter()
        .find(|&&known| known == name)
        .or_else(|| known.iter().find(|known| plain(known) == plain(&name)));
    found.copied().ok_or_else(|| written.error(suggest(what, &name, known)))
}

impl<'de> IntoDeserializer<'de, Error> for &'de Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.placed(visitor.visit_f64(self.number()?))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(fold(self.span.text()).parse().map_err(|_| self.expected("`true` or `false`"))?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u32(
            self.number()?.to_string().parse().map_err(|_| self.expected("a whole number, 0 or more"))?,
        )
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.placed(visitor.visit_string(self.word().ok_or_else(|| self.expected("text in double quotes"))?))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_none() { visitor.visit_none() } else { self.placed(visitor.visit_some(self)) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Syntax::List { items, .. } = &self.shape else { return Err(self.expected("a list in `[...]`")) };
        self.placed(visitor.visit_seq(SeqDeserializer::new(items.iter())))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if self.items().len() == length {
            return self.inner().deserialize_seq(visitor);
        }
        let hint = if self.items().len() > length { "; a decimal takes a point, not a comma" } else { "" };
        Err(self.expected(&format!("{length} numbers in `(...)`{hint}")))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if !self.is_record() {
            return Err(self.expected("names and values, as in `{\"name\": ...}` or `(name: ...)`"));
        }
        self.placed(
            visitor.visit_map(MapDeserializer::new(
                self.entries().iter().map(|entry| (&entry.key, &entry.value)),
            )),
        )
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.inner().shape {
            Syntax::Record { has_braces: false, .. } => {}
            Syntax::Record { .. } => {
                return Err(
                    self.expected("`(` here: fields go in parentheses, and braces are for named entries")
                );
            }
            _ => {
                return Err(
                    self.expected(&format!("fields in `(...)`, such as `{}`", fields.first().unwrap_or(&"")))
                );
            }
        }
        let named =
            |entry: &'de Entry| Ok((recognise("field", &entry.key.span, fields, fold)?, &entry.value));
        let entries: Vec<_> = self.entries().iter().map(named).collect::<Result<_, Error>>()?;
        self.placed(visitor.visit_map(MapDeserializer::new(entries.into_iter())))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (written, payload) = match &self.shape {
            Syntax::Variant { name, payload } => (name, Some(&**payload)),
            Syntax::Leaf => (&self.span, None),
            _ => return Err(self.expected(&format!("one of `{}`", variants.join("`, `")))),
        };
        // `OffBalance` may be written `off_balance`, as events spell it.
        let name = recognise("name", written, variants, |name| fold(name).replace('_', ""))?;
        self.placed(visitor.visit_enum(Variant { name, payload }))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u64 u128 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct tuple identifier ignored_any
    }
}

struct Variant<'de> {
    name: &'static str,
    payload: Option<&'de Node>,
}

impl<'de> Variant<'de> {
    fn payload(&self) -> Result<&'de Node, Error> {
        self.payload.ok_or_else(|| Error::new(format!("`{0}` needs a value, as in `{0}(...)`", self.name)))
    }
}

impl<'de> EnumAccess<'de> for Variant<'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.payload
            .map_or(Ok(()), |payload| Err(payload.span.error(format!("`{}` takes no value", self.name))))
    }

    /// `Buff(kind: ...)` may stand for `Buff((kind: ...))`.
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        let payload = self.payload()?;
        seed.deserialize(if let [only] = payload.items() { only } else { payload })
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.payload()?.deserialize_tuple_struct("", length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        // `Turn(3)` may stand for `Turn(rad_s: 3)`.
        let payload = self.payload()?;
        match payload.items() {
            items @ [_, ..] if items.len() == fields.len() => {
                visitor.visit_map(MapDeserializer::new(fields.iter().copied().zip(items)))
            }
            _ => payload.deserialize_struct("", fields, visitor),
        }
    }
}
