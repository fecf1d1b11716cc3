//! One web page that needs nothing else: tables whose every cell plays its fight.
//!
//! ```text
//! lab, search --> sections --> sheet --> html
//!                    '--> film --> reel --^
//! ```
//!
//! The page's script, in `page/`, only draws the frames that it is given.

mod changes;
mod film;
mod html;
mod playtests;
mod reel;
mod sections;
mod sheet;
mod track;

use std::sync::Arc;

use self::film::Film;
pub use self::sections::{Budget, Meter, Meters, Study};
use self::sheet::{Face, SheetCell};
use crate::frame::Scenery;
use crate::playtests::{Playtests, Version};
use crate::script::{Options, Script, recording};
use crate::text::{Error, Source};

/// A thing as it is, and as it was if an overlay is being compared.
#[derive(Clone, Debug)]
pub struct Versions<T> {
    now: T,
    before: Option<T>,
}

impl Versions<Options> {
    pub fn new(options: Options, against: Option<&str>) -> Self {
        match against {
            Some(overlay) => Self { now: options.clone().against(overlay), before: Some(options) },
            None => Self { now: options, before: None },
        }
    }
}

impl<T> Versions<T> {
    fn try_map<U>(&self, make: impl Fn(&T) -> Result<U, Error>) -> Result<Versions<U>, Error> {
        let before = self.before.as_ref().map(&make).transpose()?;
        Ok(Versions { now: make(&self.now)?, before })
    }
}

pub fn of_arenas(study: &Study, meters: Meters<'_>) -> Result<String, Error> {
    Ok(html::sheet(&study.measure(meters)?))
}

pub fn of_playtests(found: &Playtests, versions: &[Version]) -> Result<String, Error> {
    Ok(html::sheet(&playtests::sheet(found, versions)?))
}

/// A page of the player alone.
#[derive(Debug)]
pub struct ScriptPage {
    pub html: String,
    /// The script's checks that fail. The page lists them too.
    pub failures: Vec<String>,
}

pub fn of_script(source: &Arc<Source>, options: &Versions<Options>) -> Result<ScriptPage, Error> {
    let as_written = Script::from_source(Arc::clone(source), &Options::new()).ok();
    let scripts = options.try_map(|options| Script::from_source(Arc::clone(source), options))?;
    let cells = scripts.try_map(|script| {
        let mut film = Film::of_script(script, film::POSES_ALONE);
        // Under another seed or tuning, the script's own text would play another fight.
        let is_same =
            |own: &Script| own.seed == script.seed && own.content.changes(&script.content).is_empty();
        if !as_written.as_ref().is_some_and(is_same) {
            film = film.scripted(recording(&script.history().0));
        }
        let clip = reel::pack(&Scenery::of(&script.loaded.setup), &[film])?.pop();
        Ok(SheetCell {
            clip,
            ..SheetCell::new("fight".into(), script.loaded.setup.name.to_string(), Face::Blank)
        })
    })?;
    let script = &scripts.now;
    let file = source.path.as_ref().and_then(|path| path.file_name());
    let title = file.map_or_else(|| script.loaded.setup.name.to_string(), |name| name.display().to_string());
    let about = format!("seed {} · tuning: {}", script.seed, script.content.layers.join(", "));
    let failures: Vec<String> =
        script.run().failures().iter().map(|failure| failure.message().to_owned()).collect();
    let fight = SheetCell { before: cells.before.map(Box::new), ..cells.now };
    Ok(ScriptPage { html: html::player_alone(&title, &about, &failures, &fight), failures })
}
