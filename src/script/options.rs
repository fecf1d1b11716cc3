//! What a caller lays over an arena or a script.

use std::path::Path;
use std::sync::Arc;

use crate::basics::Name;
use crate::content::{Content, Node, Project, Setting};
use crate::text::Error;

#[derive(Clone, Debug)]
enum Layer {
    Named(String),
    Text(String),
}

/// A seed and tuning layers to apply on top of an arena's or a script's own.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) seed: Option<u64>,
    layers: Vec<Layer>,
    pub(crate) settings: Vec<String>,
    pub(crate) reads_local_tuning: bool,
    /// Whether a script must hold its whole game, and name no file.
    pub(super) is_sealed: bool,
    /// An overlay under comparison, which goes on top of everything.
    against: Option<String>,
    hero_brain: Option<String>,
    /// From the arena chooser.
    pub(crate) grade: Option<Name>,
    /// Unless it is given, it is looked for from the file that is named, or else from the current folder.
    project: Option<Arc<Project>>,
}

impl Options {
    /// The shipped tuning, with no layers.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the seed, as `--seed` does.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Adds a shipped overlay, a file or a folder, as `--tuning` does.
    #[must_use]
    pub fn tuning(mut self, name_or_path: impl Into<String>) -> Self {
        self.layers.push(Layer::Named(name_or_path.into()));
        self
    }

    /// Adds an overlay from the RON that its file would hold.
    #[must_use]
    pub fn tuning_text(mut self, overlay: impl Into<String>) -> Self {
        self.layers.push(Layer::Text(overlay.into()));
        self
    }

    /// Changes one value, as `--set` does: `"combat.hit_k=0.02"`. These apply after every tuning.
    #[must_use]
    pub fn set(mut self, key_and_value: impl Into<String>) -> Self {
        self.settings.push(key_and_value.into());
        self
    }

    /// Also reads the project that the current folder is in, or else `./tuning/`, as the program does.
    #[must_use]
    pub fn local_tuning(mut self) -> Self {
        self.reads_local_tuning = true;
        self
    }

    pub(super) fn sealed() -> Self {
        Self { is_sealed: true, ..Self::new() }
    }

    /// As `--lag` does.
    pub(crate) fn lag_ms(self, lag_ms: Option<u16>) -> Self {
        lag_ms
            .into_iter()
            .fold(self, |options, lag_ms| options.set(format!("lag_s={}", f32::from(lag_ms) / 1000.0)))
    }

    pub(crate) fn within(project: &Arc<Project>) -> Self {
        Self::new().in_project(Some(Arc::clone(project)))
    }

    /// Opens the arena that is named, or else the usual one.
    pub(crate) fn open(&self, named: Option<&str>) -> Result<Content, Error> {
        self.open_arena(&self.arena(named)?)
    }

    /// A layer may name the fighters of any of a project's arenas. An error is the usual arena's.
    pub(crate) fn in_some_arena<T>(
        &self,
        named: Option<&str>,
        attempt: impl Fn(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        attempt(&self.arena(named)?).or_else(|error| {
            let others = self
                .project(None)?
                .filter(|_| named.is_none())
                .map(|project| project.arenas())
                .transpose()?;
            others.iter().flatten().find_map(|arena| attempt(arena).ok()).ok_or(error)
        })
    }

    pub(crate) fn in_project(self, project: Option<Arc<Project>>) -> Self {
        Self { project: project.or(self.project), ..self }
    }

    pub(crate) fn project(&self, named: Option<&Path>) -> Result<Option<Arc<Project>>, Error> {
        match named.and_then(Path::parent) {
            _ if self.project.is_some() => self.project.as_ref().map(Project::afresh).transpose(),
            Some(folder) => Project::around(folder),
            None if self.reads_local_tuning => Project::around(Path::new("")),
            None => Ok(None),
        }
    }

    /// The same, for an arena's name or path.
    pub(crate) fn project_of(&self, arena: &str) -> Result<Option<Arc<Project>>, Error> {
        self.project(Some(Path::new(arena)).filter(|path| path.is_file() && arena.contains(['.', '/', '\\'])))
    }

    /// The arena that is named, or else the usual one.
    pub(crate) fn arena(&self, named: Option<&str>) -> Result<String, Error> {
        named.map_or_else(|| self.base(self.project(None)?)?.usual_arena(), |name| Ok(name.to_owned()))
    }

    pub(crate) fn base(&self, project: Option<Arc<Project>>) -> Result<Content, Error> {
        if let Some(project) = project {
            return Content::of_project(&project);
        }
        if self.reads_local_tuning { Content::local() } else { Content::shipped() }
    }

    pub(crate) fn apply(&self, content: &mut Content) -> Result<(), Error> {
        self.layers.iter().try_for_each(|layer| match layer {
            Layer::Named(name) => content.add_layer(name, Path::new("")),
            Layer::Text(text) => content.add_inline(Node::parse_text("<tuning>", text)?, "text"),
        })?;
        self.settings.iter().try_for_each(|setting| content.set(&Setting::parse(setting)?))?;
        self.against.iter().try_for_each(|name| content.add_layer(name, Path::new("")))?;
        self.grade.iter().try_for_each(|grade| content.give_foes_grade(grade))?;
        self.hero_brain.iter().try_for_each(|brain| content.give_hero_brain(brain))
    }

    /// Without the settings that name one arena's fighters.
    pub(crate) fn for_any_arena(mut self) -> Self {
        self.settings.retain(|setting| !setting.starts_with("fighters."));
        self
    }

    pub(crate) fn against(self, overlay: &str) -> Self {
        Self { against: Some(overlay.to_owned()), ..self }
    }

    pub(crate) fn hero_brain(self, brain: Option<&str>) -> Self {
        Self { hero_brain: brain.map(str::to_owned), ..self }
    }

    pub(crate) fn overlay_compared(&self) -> Option<&str> {
        self.against.as_deref()
    }

    pub(crate) fn open_arena(&self, name: &str) -> Result<Content, Error> {
        self.open_arena_to_play(name, false)
    }

    pub(crate) fn open_arena_to_play(&self, name: &str, is_by_keyboard: bool) -> Result<Content, Error> {
        let mut content = self.base(self.project_of(name)?)?;
        content.open_arena(name, Path::new(""))?;
        if is_by_keyboard {
            content.add_keyboard_tuning()?;
        }
        self.apply(&mut content)?;
        Ok(content)
    }
}
