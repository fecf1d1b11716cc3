//! How far up its ladder of opponents the player has come in each arena. It is kept between runs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::basics::Name;
use crate::store::{self, Existing};
use crate::text::{Error, Source};

pub fn state_folder() -> Result<PathBuf, Error> {
    let base = etcetera::choose_base_strategy()
        .map_err(|error| Error::new(format!("there is no folder to keep things in: {error}")))?;
    Ok(base.state_dir().unwrap_or_else(|| base.data_dir()).join("indes"))
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Without one, it lasts only for this run.
    file: Option<PathBuf>,
    /// For each arena, the grade after the last that was beaten.
    grades: BTreeMap<String, Name>,
}

impl Record {
    /// A missing or damaged file is a fresh start.
    pub fn of_the_user() -> Self {
        let file = state_folder().ok().map(|folder| folder.join("grades.ron"));
        let grades = file.as_ref().and_then(|file| ron::from_str(&Source::read(file).ok()?.text).ok());
        Self { grades: grades.unwrap_or_default(), file }
    }

    pub fn earned(&self, arena: &str) -> Option<Name> {
        self.grades.get(arena).cloned()
    }

    pub fn earn(&mut self, arena: &str, grade: Name) -> Result<(), Error> {
        self.grades.insert(arena.to_owned(), grade);
        let text = ron::to_string(&self.grades).unwrap_or_default();
        self.file.iter().try_for_each(|file| store::write(file, &text, Existing::Replace))
    }
}
