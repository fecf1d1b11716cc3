//! A game as one text that needs no other file, to be played somewhere else.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::basics::{FighterId, Name};
use crate::bout::{Bout, History};
use crate::content::Content;
use crate::script::{Script, opening};
use crate::text::Error;

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq)]
pub struct GameText(pub String);

impl GameText {
    pub fn of(content: &Content) -> Self {
        Self(opening(content))
    }

    /// It may come from a stranger, so nothing in it is taken for a path.
    pub fn open(&self, from: &str) -> Result<Content, Error> {
        Ok(Script::sealed(from, &self.0)?.content)
    }
}

impl Session {
    /// People play the fighters that are named, and see from their sides. A hero that nobody plays gets a brain.
    pub fn seating(content: Content, seed: u64, names: &[Name]) -> Result<Self, Error> {
        let loaded = content.build()?;
        let seated = names.iter().map(|name| loaded.setup.find_or_suggest(name).map_err(Error::new));
        let seated: Vec<FighterId> = seated.collect::<Result<_, _>>()?;
        let mut bout = Bout::new(&loaded, seed);
        bout.minds_mut().switch(loaded.setup.hero(), true);
        for &id in &seated {
            bout.minds_mut().switch(id, false);
        }
        let mut session = Self::new(History::new(content, bout, Vec::new()), &seated, &seated);
        session.begin();
        Ok(session)
    }
}
