//! Events as programs see them: names and values that no internal rename can break.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Doing, Means, Setup, TeamId};
use crate::basics::{FighterId, Name};
use crate::melee::LinkOutcome;
use crate::melee::{
    Attack, BindEnd, BodyZone, Cause, ClashOutcome, Context, Exit, GrappleEnd, Guard, Range, Refusal, Side,
    WhiffReason,
};
use crate::physics::Hand;
use crate::resolution::{BlowSource, BuffKind, DamageKind, Denial, PoiseState, Sway};

/// The value of one field of an [`Event`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// No value, such as the winner of a draw.
    Null,
    /// A flag.
    Bool(bool),
    /// A count, or a measure rounded to four decimals.
    Number(f64),
    /// A name or a keyword.
    Text(String),
    /// Several records, such as the fighters of an `end` event.
    List(Vec<Vec<Field>>),
}

/// A named value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Its name, in snake case.
    pub name: &'static str,
    /// Its value.
    pub value: Value,
}

/// Something that happened in a fight. It serializes as the object that `--format json` prints.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub(crate) tick: u32,
    pub(crate) name: &'static str,
    pub(crate) fields: Vec<Field>,
}

impl Event {
    /// The tick on which it happened; there are 60 to a second.
    #[must_use]
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Its kind, such as `hit`. Later versions may add kinds.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its fields, in order. Later versions may add fields.
    #[must_use]
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The value of the field with this name.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|field| field.name == name).map(|field| &field.value)
    }
}

impl Value {
    /// The number, if it is one.
    #[must_use]
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The text, if it is text.
    #[must_use]
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// The form that a script's `expect` reads back, with numbers to two decimals.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Number(number) => write!(f, "{}", (number * 100.0).round() / 100.0 + 0.0),
            Self::Text(text)
                if text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') && text != "null" =>
            {
                f.write_str(text)
            }
            Self::Text(text) => write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
            Self::List(records) => records.iter().try_for_each(|record| {
                f.write_str("\n       ")?;
                record.iter().try_for_each(|field| write!(f, " {}={}", field.name, field.value))
            }),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>6}  {}", self.tick, self.name)?;
        self.fields.iter().try_for_each(|field| match &field.value {
            list @ Value::List(_) => write!(f, "{list}"),
            value => write!(f, " {}={value}", field.name),
        })
    }
}

struct Record<'a>(&'a [Field]);

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|field| (field.name, &field.value)))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            #[expect(clippy::cast_possible_truncation, reason = "it is a whole number of safe size")]
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                serializer.serialize_i64(*number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(records) => serializer.collect_seq(records.iter().map(|record| Record(record))),
        }
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.fields.len() + 2))?;
        map.serialize_entry("tick", &self.tick)?;
        map.serialize_entry("event", self.name)?;
        self.fields.iter().try_for_each(|field| map.serialize_entry(field.name, &field.value))?;
        map.end()
    }
}

/// The values that a field can take, so that a misspelt expectation is an error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    Number,
    Flag,
    Words(&'static [&'static str]),
    Fighter,
    Team,
    Attack,
    /// An attack or an ability.
    Means,
    Ability,
    Weapon,
    Zone,
    Template,
    Brain,
    Rule,
    Phase,
    Meter,
    Trigger,
    Refusal,
    Text,
    Optional(&'static Domain),
}

#[derive(Clone, Copy, Debug)]
pub struct FieldSchema {
    pub name: &'static str,
    pub domain: Domain,
}

#[derive(Clone, Copy, Debug)]
pub struct EventSchema {
    pub name: &'static str,
    pub fields: &'static [FieldSchema],
}

/// A type that an event's field can have.
pub trait Wire {
    const DOMAIN: Domain;
    fn to_value(&self, setup: &Setup) -> Value;

    fn fighter(&self) -> Option<FighterId> {
        None
    }
}

macro_rules! wire {
    ($($type:ty: $domain:expr, |$this:ident, $setup:pat_param| $value:expr;)*) => {$(
        impl Wire for $type {
            const DOMAIN: Domain = $domain;
            fn to_value(&self, $setup: &Setup) -> Value {
                let $this = self;
                $value
            }
        }
    )*};
}

macro_rules! wire_as_words {
    ($($type:ty),*) => {
        wire! { $($type: Domain::Words(<$type as strum::VariantNames>::VARIANTS), |word, _| text(<&str>::from(word));)* }
    };
}

fn text(text: impl AsRef<str>) -> Value {
    Value::Text(text.as_ref().to_owned())
}

/// A measure as programs and conditions see it: to four decimals.
pub fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4 + 0.0
}

/// An intent's verb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verb(pub &'static str);

macro_rules! names {
    ($($type:ident: $domain:expr;)*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        pub struct $type(pub Name);
        wire! { $type: $domain, |name, _| text(&name.0); }
    )*};
}

names! {
    AbilityName: Domain::Ability;
    AttackName: Domain::Attack;
    WeaponName: Domain::Weapon;
    ZoneName: Domain::Zone;
    TemplateName: Domain::Template;
    BrainName: Domain::Brain;
    RuleName: Domain::Rule;
    PhaseName: Domain::Phase;

    MeterName: Domain::Meter;
    TriggerName: Domain::Trigger;
}

impl From<&Attack> for AttackName {
    fn from(attack: &Attack) -> Self {
        Self(attack.reported_name().clone())
    }
}

wire! {
    f32: Domain::Number, |number, _| Value::Number(rounded(*number));
    u32: Domain::Number, |count, _| Value::Number(f64::from(*count));
    bool: Domain::Flag, |flag, _| Value::Bool(*flag);
    String: Domain::Text, |string, _| text(string);
    Refusal: Domain::Refusal, |refusal, setup| text(setup.spell_refusal(*refusal));
    TeamId: Domain::Team, |id, setup| setup.teams.get(id.0).map_or(Value::Null, text);
    Means: Domain::Means, |means, _| text(means.to_string());
    Verb: Domain::Words(<super::Intent as strum::VariantNames>::VARIANTS), |verb, _| text(verb.0);
    Hand: Domain::Words(&["blade", "shield"]), |hand, _| text(if *hand == Hand::Weapon { "blade" } else { "shield" });
    Vec<Vec<Field>>: Domain::Text, |records, _| Value::List(records.clone());
}

wire_as_words!(
    WhiffReason,
    BindEnd,
    BodyZone,
    BuffKind,
    Cause,
    ClashOutcome,
    Context,
    DamageKind,
    Denial,
    Doing,
    Exit,
    GrappleEnd,
    Guard,
    PoiseState,
    Range,
    Side,
    BlowSource,
    LinkOutcome,
    Sway
);

impl Setup {
    pub fn spell_refusal(&self, refusal: Refusal) -> &str {
        let meter =
            if let Refusal::Lacks(number) = refusal { self.meters.get(usize::from(number)) } else { None };
        meter.map_or(refusal.into(), |meter| &meter.lack)
    }
}

impl Wire for FighterId {
    const DOMAIN: Domain = Domain::Fighter;

    fn to_value(&self, setup: &Setup) -> Value {
        text(setup.name_of(*self))
    }

    fn fighter(&self) -> Option<FighterId> {
        Some(*self)
    }
}

impl<T: Wire> Wire for Option<T> {
    const DOMAIN: Domain = Domain::Optional(&T::DOMAIN);

    fn fighter(&self) -> Option<FighterId> {
        self.as_ref()?.fighter()
    }

    fn to_value(&self, setup: &Setup) -> Value {
        self.as_ref().map_or(Value::Null, |value| value.to_value(setup))
    }
}
