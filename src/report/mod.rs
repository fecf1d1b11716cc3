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
use crate::script::{Options, Script};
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

/// The page of an arena's measurements.
pub fn of_arena(study: &Study, meters: Meters<'_>) -> Result<String, Error> {
    Ok(html::sheet(&study.measure(meters)?))
}

pub fn of_playtests(found: &Playtests, versions: &[Version]) -> Result<String, Error> {
    Ok(html::sheet(&playtests::sheet(found, versions)?))
}

/// The player alone.
pub fn of_script(source: &Arc<Source>, options: &Versions<Options>) -> Result<String, Error> {
    let scripts = options.try_map(|options| Script::from_source(Arc::clone(source), options))?;
    let cells = scripts.try_map(|script| {
        let film = Film::of_script(script, film::POSES_ALONE);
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
    Ok(html::player_alone(&title, &about, &SheetCell { before: cells.before.map(Box::new), ..cells.now }))
}
