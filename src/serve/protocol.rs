//! The requests and answers, and their limits. Every name here is promised for good.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::basics::units::Tick;
use crate::embed::Action;
use crate::fight::Event;
use crate::frame::{Frame, Scenery};
use crate::text::Error;

pub const MAX_LINE_BYTES: usize = 1024 * 1024;
pub const MAX_STEP_TICKS: Tick = 3600;
pub const MAX_STATES: usize = 1024;
/// Of `tuning` and `set` together. Each is laid over the whole tuning.
pub const MAX_LAYERS: usize = 1000;

/// The number by which a saved state is known. None is used twice.
pub type StateId = u64;

/// `4` or `4.0`, since some engines' JSON knows only one kind of number.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub struct Whole(pub u64);

impl TryFrom<serde_json::Value> for Whole {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        /// From here on, a fraction's digits may not be those that were sent.
        const INEXACT: f64 = 9e15;
        let from_fraction = || value.as_f64().filter(|number| *number < INEXACT)?.to_string().parse().ok();
        let whole = value.as_u64().or_else(from_fraction);
        whole.map(Self).ok_or_else(|| format!("expected a whole number, 0 or more, and not {value}"))
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[serde(expecting = r#"an object such as {"op": "open"}"#)]
pub enum Request {
    Open(OpenRequest),
    Step {
        #[serde(default)]
        orders: Vec<String>,
        ticks: Option<Whole>,
    },
    // With no braces, these would take any field.
    Save {},
    Record {},
    Restore {
        state: Whole,
        seed: Option<Whole>,
    },
    Forget {
        state: Whole,
    },
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OpenRequest {
    pub arena: Option<String>,
    pub seed: Option<Whole>,
    pub tuning: Vec<String>,
    pub set: Vec<String>,
    /// Without it, the arena's hero.
    pub control: Option<Vec<String>>,
}

impl Request {
    /// None for a blank line.
    pub fn parse(line: &[u8]) -> Result<Option<Self>, Error> {
        let (text, is_malformed) = encoding_rs::UTF_8.decode_with_bom_removal(line);
        if is_malformed || text.contains('\0') {
            return Err(Error::new("this is not UTF-8 text: send requests as UTF-8"));
        }
        let text = Some(text.trim()).filter(|text| !text.is_empty());
        text.map(serde_json::from_str).transpose().map_err(|error| {
            // The parser has seen only this line, and so calls it the first.
            Error::new(error.to_string().replace(" at line 1 column ", " at column "))
        })
    }
}

/// Each request fills in its own part.
#[derive(Debug, Default, Serialize)]
pub struct Response {
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The line of input that was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<Frame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<Vec<Event>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub can: Option<BTreeMap<String, Vec<Action>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenery: Option<Scenery>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<BTreeMap<String, Vec<Action>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<StateId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
}

impl Response {
    pub fn done() -> Self {
        Self { ok: true, ..Self::default() }
    }

    pub fn refusal(error: &Error, line: u64) -> Self {
        let error = match error.file().zip(error.line()) {
            Some((file, line)) => format!("{file}:{line}: {}", error.message()),
            None => error.message().to_owned(),
        };
        Self { error: Some(error), line: Some(line), ..Self::default() }
    }
}
