//! An arena and its tuning, with every layer applied so far.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::decoded::Decoded;
use super::print::quoted;
use super::project::Project;
use super::sheet::is_sheet;
use super::shipped::Shelf;
use super::stack::{MOVES, Stack};
use super::templates::fighters_of;
use super::tree::{Entry, Syntax};
use super::{Format, Node, Setting, retired};
use crate::basics::quirks::Revision;
use crate::basics::{Name, fold, suggest};
use crate::text::{Error, Source, Span};

/// The keys of a layer that change the arena.
const ARENA_KEYS: [&str; 13] = [
    "lag_s",
    "waive",
    "fighters",
    "name",
    "about",
    "difficulty",
    "map",
    "zones",
    "waves",
    "max_attackers",
    "win",
    "respawn_s",
    "refill_s",
];
const LOCAL_TUNING: &str = "tuning";

static SHIPPED_TUNING: LazyLock<Result<Node, Error>> = LazyLock::new(|| {
    let mut content = Content::with_tuning(Node::record(Node::built_in("()").span, Vec::new()), "shipped");
    for file in Shelf::Tuning.files() {
        content.apply(file_layer(file.name, &file.source().whole())?)?;
    }
    content.tuning.checked().cloned()
});

#[derive(Clone, Debug)]
pub struct Content {
    pub(super) tuning: Stack,
    pub(super) arena: Node,
    pub(super) arena_name: String,
    pub(super) decoded: Decoded,
    /// The latest, unless it is an old recording's.
    pub revision: Revision,
    /// What the arena adds to its tuning when a person plays it.
    keyboard_tuning: Option<Node>,
    style: Option<Style>,
    /// How many of `layers` make the base. A style comes next.
    base_layers: usize,
    reads_local_files: bool,
    /// What has been applied, weakest first.
    pub layers: Vec<Arc<str>>,
    /// The files and folders that it came from.
    pub paths: Vec<PathBuf>,
    /// Its names come before the shipped ones.
    pub project: Option<Arc<Project>>,
}

#[derive(Clone, Debug)]
struct Style {
    name: Name,
    is_shipped: bool,
}

/// The tuning file that a name means. Each is also a key of a layer.
fn tuning_file(name: &str) -> Option<&'static str> {
    Shelf::Tuning.names().into_iter().chain([retired::FILE]).find(|file| *file == fold(name))
}

pub(super) fn is_content_key(key: &str) -> bool {
    is_tuning_key(key) || ARENA_KEYS.contains(&key) || key == "style"
}

pub(super) fn is_tuning_key(key: &str) -> bool {
    key == MOVES || tuning_file(key).is_some()
}

pub(super) fn tuning_keys() -> impl Iterator<Item = &'static str> {
    Shelf::Tuning.names().into_iter().chain([MOVES])
}

/// One of the tuning files, as a layer.
fn file_layer(name: &str, text: &Span) -> Result<Node, Error> {
    Ok(Node::record(text.clone(), vec![Entry::new(Node::built_in(name), Node::parse_document(text)?)]))
}

/// A copy of one of the tuning files holds that file's keys, and not the names of files.
pub(super) fn layer_of(source: &Arc<Source>) -> Result<Node, Error> {
    let (tree, stem) =
        (Node::parse_document(&source.whole())?, source.path.as_deref().and_then(Path::file_stem));
    let is_moves = |stem: &str| fold(stem) == MOVES && tree.span.text().starts_with('{');
    let file = stem
        .map(|stem| stem.to_string_lossy())
        .and_then(|stem| tuning_file(&stem).or(is_moves(&stem).then_some(MOVES)));
    match file.filter(|_| tree.entries().iter().all(|entry| !is_tuning_key(&entry.folded))) {
        Some(file) => file_layer(file, &source.whole()),
        None => Ok(tree),
    }
}

impl Content {
    fn with_tuning(tuning: Node, label: &str) -> Self {
        Self {
            tuning: Stack::new(tuning),
            arena: Node::empty_catalog(),
            decoded: Decoded::default(),
            revision: Revision::LATEST,
            keyboard_tuning: None,
            style: None,
            base_layers: 1,
            reads_local_files: false,
            arena_name: String::new(),
            layers: vec![label.into()],
            paths: Vec::new(),
            project: None,
        }
    }

    pub fn shipped() -> Result<Self, Error> {
        Ok(Self::with_tuning(SHIPPED_TUNING.clone()?, "shipped"))
    }

    /// The shipped tuning, under any files of the same names in `./tuning/`.
    pub fn local() -> Result<Self, Error> {
        let mut content = Self::shipped()?;
        content.reads_local_files = true;
        let mut edits = Vec::new();

        for layer in content.read_folder(Path::new(LOCAL_TUNING))? {
            // Such a file is mostly a copy, and its unchanged values would undo any style.
            let mut edited = layer.clone();
            retired::drop_redundant(&mut edited, Revision::LATEST);
            if let Some(file) = layer.entries().first().and_then(|entry| Shelf::Tuning.find(&entry.folded)) {
                edited.keep_differences(&file_layer(file.name, &file.source().whole())?);
            }
            edits.extend_from_slice(edited.entries());
            content.apply(layer)?;
        }
        if !content.paths.is_empty() {
            content.tuning = content.tuning.flattened(edits)?;
            content.layers.push(format!("./{LOCAL_TUNING}").into());
            content.base_layers += 1;
        }
        Ok(content)
    }

    /// A recording's tuning. It takes from the shipped one only the tactics that it lacks, which
    /// no replay reads: brains run only after a take-over.
    pub fn recorded(tuning: Node, format: Format) -> Result<Self, Error> {
        let mut tuning = format.migrate(tuning)?;
        if let Some(file) = Shelf::Tuning.find("tactics") {
            tuning.underlay(file_layer(file.name, &file.source().whole())?);
        }
        Ok(Self::with_tuning(tuning, "recorded"))
    }

    /// A recording has only the brains that it needs. This gives it those of the shipped ones that it lacks.
    pub fn restore_shipped_brains(&mut self) -> Result<(), Error> {
        let mut missing = SHIPPED_TUNING.clone()?;
        let own = self.tuning.merged().get("brains");
        missing.entries_mut().into_iter().for_each(|files| files.retain(|file| file.folded == "brains"));
        if let Some(brains) = missing.get_mut("brains").and_then(Node::entries_mut) {
            brains.retain(|brain| own.is_none_or(|own| own.get(&brain.folded).is_none()));
        }
        self.apply(missing)
    }

    pub fn style(&self) -> Option<&Name> {
        self.style.as_ref().map(|style| &style.name)
    }

    /// The style, if any script could name it and get the same.
    pub fn shipped_style(&self) -> Option<&Name> {
        self.style.as_ref().filter(|style| style.is_shipped).map(|style| &style.name)
    }

    /// An arena has a map or a list of fighters; a layer changes fighters by name.
    pub fn is_arena(tree: &Node) -> bool {
        tree.get("map").is_some() || tree.get("fighters").is_some_and(|fighters| !fighters.is_record())
    }

    /// Whether a path has the name of one of the tuning's own files.
    pub fn is_tuning_file(path: &Path) -> bool {
        path.file_stem().is_some_and(|stem| tuning_file(&stem.to_string_lossy()).is_some())
    }

    pub fn open_arena(&mut self, name: &str, folder: &Path) -> Result<(), Error> {
        if Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fight")) {
            return Err(Error::new(format!(
                "{name} is a script, and this takes an arena: a shipped one's name, or a .ron file"
            )));
        }
        let source = self.resolve(Shelf::Arenas, "arena", name, folder)?;
        // A shipped arena needs the shipped game.
        if source.is_shipped && self.is_blank() {
            *self = Self { project: self.project.take(), ..Self::shipped()? };
        }
        self.paths.extend(source.path.clone());
        let stem = Path::new(name).file_stem().map(|stem| stem.to_string_lossy()).unwrap_or_default();
        self.set_arena(Node::parse_document(&source.whole())?, &stem)
    }

    /// Takes an arena, and applies the tuning that it carries.
    pub fn set_arena(&mut self, mut arena: Node, name: &str) -> Result<(), Error> {
        let tuning = arena.take("tuning");
        self.keyboard_tuning = arena.take("keyboard_tuning");
        (self.arena, self.arena_name) = (arena, name.to_owned());
        tuning.map_or(Ok(()), |tuning| self.add_arenas_layers(tuning))
    }

    /// Applies what the arena asks for when a person plays it.
    pub fn add_keyboard_tuning(&mut self) -> Result<(), Error> {
        self.keyboard_tuning.take().map_or(Ok(()), |tuning| self.add_arenas_layers(tuning))
    }

    /// Inline, by name, or a list of those.
    fn add_arenas_layers(&mut self, tuning: Node) -> Result<(), Error> {
        let layers =
            if matches!(tuning.shape, Syntax::List { .. }) { tuning.items().to_vec() } else { vec![tuning] };
        layers.into_iter().try_for_each(|layer| match layer.word() {
            Some(name) => {
                self.add_layer(&name, layer.span.source.folder()).map_err(|error| error.or_at(&layer.span))
            }
            None => self.add_inline(layer, "arena"),
        })
    }

    /// Applies a shipped overlay, a file, or a folder of tuning files.
    pub fn add_layer(&mut self, name: &str, folder: &Path) -> Result<(), Error> {
        let path = folder.join(name);
        let is_projects =
            self.project.as_ref().is_some_and(|project| project.find(Shelf::Overlays, name).is_some());
        if !is_projects && Shelf::Overlays.find(name).is_none() && path.is_dir() {
            if !self.add_folder(&path)? {
                return Err(Error::new(format!(
                    "{} has no tuning file: expected one such as combat.ron",
                    path.display()
                )));
            }
            self.layers.push(Name::new(name).as_str().into());
            return Ok(());
        }
        let source = match self.local_style(name) {
            Some(path) => Source::read(&path)?,
            None => self.resolve(Shelf::Overlays, "tuning", name, folder)?,
        };
        self.paths.extend(source.path.clone());
        if is_sheet(&path) {
            self.layers.push(Name::new(name).as_str().into());
            return self.read_sheet(&source)?.iter().try_for_each(|setting| self.apply(setting.to_layer()?));
        }
        self.add_inline(layer_of(&source)?, name)
    }

    /// The user's own copy of a shipped style, where `indes init` wrote it.
    fn local_style(&self, name: &str) -> Option<PathBuf> {
        let shipped = Shelf::Overlays.find(name).filter(|file| self.reads_local_files && file.is_style())?;
        Some(PathBuf::from(shipped.path())).filter(|path| path.is_file())
    }

    /// Each tuning file of a folder, as a layer.
    fn read_folder(&mut self, folder: &Path) -> Result<Vec<Node>, Error> {
        let mut paths: Vec<PathBuf> =
            std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.sort();
        let mut layers = Vec::new();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if let Some(file) = name.strip_suffix(".ron").and_then(tuning_file) {
                layers.push(file_layer(file, &Source::read(&path)?.whole())?);
                self.paths.push(path);
            }
        }
        Ok(layers)
    }

    /// Returns whether the folder had any tuning file.
    pub fn add_folder(&mut self, folder: &Path) -> Result<bool, Error> {
        let layers = self.read_folder(folder)?;
        let has_any = !layers.is_empty();
        layers.into_iter().try_for_each(|layer| self.apply(layer)).map(|()| has_any)
    }

    pub fn add_inline(&mut self, mut layer: Node, label: &str) -> Result<(), Error> {
        if let Some(name) = layer.take("style") {
            return self.set_style(&name, &layer);
        }
        self.layers.push(Name::new(label).as_str().into());
        self.apply(layer)
    }

    /// Replaces the style, beneath every layer so far.
    fn set_style(&mut self, name: &Node, layer: &Node) -> Result<(), Error> {
        if let Some(entry) = layer.entries().iter().find(|entry| !is_tuning_key(&entry.folded)) {
            let message = suggest("key", &entry.name(), tuning_keys());
            return Err(entry.key.span.error(format!("a style changes only the tuning: {message}")));
        }
        if self.is_blank() {
            let style = name.word().unwrap_or_default();
            return Err(Error::new(format!(
                "`{style}` is a style of the shipped game, and this game's base is `blank`: to build on it, make it the `base`"
            )));
        }
        let style = Style { name: name.decode()?, is_shipped: name.span.source.is_shipped };
        let replaced = self.base_layers..self.base_layers + usize::from(self.style.is_some());
        self.layers.splice(replaced, [style.name.as_str().into()]);
        self.style = Some(style);
        self.tuning.set_style(layer.entries().to_vec());
        Ok(())
    }

    pub fn set(&mut self, setting: &Setting) -> Result<(), Error> {
        self.layers.push(Name::new(&format!("{}={}", setting.key(), setting.value())).as_str().into());
        self.apply(setting.to_layer()?)
    }

    pub fn give_hero_brain(&mut self, brain: &str) -> Result<(), Error> {
        let setup = self.build()?.setup;
        self.give_brain(setup.name_of(setup.hero()), brain)
    }

    /// Gives this brain to each of the hero's foes who has one of the grades. Others keep their own.
    pub fn give_foes_grade(&mut self, grade: &Name) -> Result<(), Error> {
        let graded = self.build()?.graded_foes();
        graded.iter().try_for_each(|(name, _)| self.give_brain(name, grade.as_str()))
    }

    fn give_brain(&mut self, fighter: &Name, brain: &str) -> Result<(), Error> {
        let name = Source::new("--brain", quoted(fighter.as_str())).whole();
        let change = Entry::new(Node::built_in("brain"), Node::leaf(Source::new("--brain", brain).whole()));
        self.change_fighter(Entry::new(Node::leaf(name.clone()), Node::record(name, vec![change])))
    }

    /// Moves a fighter's start, as `at` and `facing` would. An error about it points at `written`.
    pub fn place(
        &mut self,
        name: &Span,
        at: [Span; 2],
        facing: Option<Span>,
        written: &Span,
    ) -> Result<(), Error> {
        let at = Node {
            span: written.clone(),
            shape: Syntax::List { items: at.map(Node::leaf).to_vec().into(), is_tuple: true },
        };
        let fields = std::iter::once(Entry::new(Node::built_in("at"), at))
            .chain(facing.map(|facing| Entry::new(Node::built_in("facing"), Node::leaf(facing))));
        self.change_fighter(Entry::new(
            Node::leaf(name.clone()),
            Node::record(written.clone(), fields.collect()),
        ))
    }

    /// The part of a layer's entry that changes the arena, and the part that doesn't.
    pub(super) fn parts_of(&self, mut entry: Entry) -> (Option<Entry>, Option<Entry>) {
        if ARENA_KEYS.contains(&entry.folded.as_str()) {
            return (Some(entry), None);
        }
        let is_own = |changed: &Entry| self.arena.at(&["templates", &changed.folded]).is_some();
        if entry.folded != "templates" || !entry.value.entries().iter().any(is_own) {
            return (None, Some(entry));
        }
        if self.tuning.written().is_none() {
            return (Some(entry), None);
        }
        let mut shared = entry.clone();
        for (part, is_kept) in [(&mut entry, true), (&mut shared, false)] {
            part.value
                .entries_mut()
                .into_iter()
                .for_each(|all| all.retain(|changed| is_own(changed) == is_kept));
        }
        (Some(entry), Some(shared))
    }

    /// The same content, in which further settings reach only the keys that they name.
    pub fn settled(&self) -> Result<Self, Error> {
        let mut content = self.clone();
        if self.tuning.written().is_some() {
            content.tuning = self.tuning.flattened(Vec::new())?;
        }
        Ok(content)
    }

    pub fn resolves_late(&self) -> bool {
        self.tuning.written().is_some()
    }

    pub(super) fn apply(&mut self, mut layer: Node) -> Result<(), Error> {
        if !matches!(layer.shape, Syntax::Record { has_braces: false, .. }) {
            return Err(layer.span.error(
                "expected `(` here: a tuning layer is in parentheses, as in `(combat: (hit_k: 0.02))`",
            ));
        }
        for mut entry in layer.entries_mut().map(std::mem::take).unwrap_or_default() {
            let key = entry.folded.clone();
            if key == "fighters" && entry.value.is_record() {
                entry
                    .value
                    .entries_mut()
                    .map(std::mem::take)
                    .unwrap_or_default()
                    .into_iter()
                    .try_for_each(|change| self.change_fighter(change))?;
            } else if ARENA_KEYS.contains(&key.as_str()) || is_tuning_key(&key) {
                let (own, shared) = self.parts_of(entry);
                own.map_or(Ok(()), |own| self.arena.overlay_entry(own))?;
                if let Some(shared) = shared {
                    self.tuning.push(shared);
                }
            } else if key == "style" {
                return Err(entry
                    .key
                    .span
                    .error("a style is a whole layer: choose one with `--tuning NAME`"));
            } else {
                return Err(entry.key.span.error(suggest(
                    "key",
                    &entry.name(),
                    tuning_keys().chain(ARENA_KEYS),
                )));
            }
        }
        Ok(())
    }

    fn change_fighter(&mut self, change: Entry) -> Result<(), Error> {
        let (name, is_late) = (Name::new(&change.folded), self.resolves_late());
        if let Some(fighter) = fighters_of(&mut self.arena).find(|fighter| fighter.is_named(&name)) {
            let inherits = is_late && fighter.get("like").is_some();
            return if inherits { fighter.amend(change.value) } else { fighter.overlay(change.value) };
        }
        Err(change.key.span.error(suggest(
            "fighter",
            &change.name(),
            fighters_of(&mut self.arena).filter_map(|fighter| fighter.name()),
        )))
    }
}
