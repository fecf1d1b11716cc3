//! A project's game as content: its base, and then its own files.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::layers::{Content, is_tuning_key, layer_of, tuning_keys};
use super::project::{GAME, MANIFEST, Project};
use super::shipped::Shelf;
use super::stack::{CATALOGS, Stack};
use super::tree::{Entry, Node};
use crate::basics::{Name, suggest};
use crate::content::Loaded;
use crate::text::{Error, Source};

fn blank_tuning(mut tuning: Node) -> Result<Node, Error> {
    let blank = Node::parse_document(&Source::built_in(include_str!("blank.ron")).whole())?;
    for (catalog, _) in CATALOGS {
        let kept = blank.get("keeps").and_then(|keeps| keeps.at(catalog)).map_or(&[][..], Node::items);
        let is_kept = |entry: &Entry| {
            kept.iter().any(|name| name.word() == Some(entry.name()))
                || entry.value.get("planner").is_some()
                || entry.value.get("drill").is_some_and(|drill| drill.span.text() == "true")
        };
        tuning.at_mut(catalog).and_then(Node::entries_mut).into_iter().for_each(|all| all.retain(is_kept));
    }
    // Their likings are for attacks that are gone.
    for brain in tuning.get_mut("brains").and_then(Node::entries_mut).into_iter().flatten() {
        brain.value.get_mut("attacks").and_then(Node::entries_mut).into_iter().for_each(Vec::clear);
    }
    blank.get("changes").cloned().map_or(Ok(()), |changes| tuning.overlay(changes))?;
    Ok(tuning)
}

impl Content {
    pub fn of_project(project: &Arc<Project>) -> Result<Self, Error> {
        let mut content = Self::shipped()?;
        if let Some(style) = project.style() {
            content.add_layer(style.as_str(), Path::new(""))?;
        } else {
            content.tuning = Stack::new(blank_tuning(content.tuning.checked()?.clone())?);
            content.layers = vec!["blank".into()];
        }
        content.tuning.resolve_late();
        content.project = Some(Arc::clone(project));
        content.paths.push(project.folder.join(MANIFEST));
        content.layers.push(project.name().into());
        let stand_in = content.tuning.merged().at(&["tactics", "project_brain"]);
        if let Some(player) = project.tree.get("player").filter(|name| !name.is_none()).or(stand_in).cloned()
        {
            let tactics = Node::record(
                Node::built_in("()").span,
                vec![Entry::new(Node::built_in("default_brain"), player)],
            );
            content.tuning.set_beneath(Entry::new(Node::built_in("tactics"), tactics));
        }
        for path in project.files_in(GAME) {
            let layer = layer_of(&project.read(&path)?)?;
            if let Some(entry) = layer.entries().iter().find(|entry| !is_tuning_key(&entry.folded)) {
                let advice = match entry.folded.as_str() {
                    "style" => format!("a game's style is its `base`, in {MANIFEST}"),
                    key if super::layers::is_content_key(key) => {
                        format!(
                            "`{key}` belongs in an arena. What every arena shares goes here, and a kind of fighter goes in `templates`"
                        )
                    }
                    _ => suggest("key", &entry.name(), tuning_keys()),
                };
                return Err(entry.key.span.error(advice));
            }
            content.paths.push(path);
            content.apply(layer)?;
        }
        Ok(content)
    }

    /// Whether it is a project's that has none of the shipped game.
    pub fn is_blank(&self) -> bool {
        self.tuning.written().is_some()
            && self.project.as_ref().is_some_and(|project| project.style().is_none())
    }

    /// What a name means: the project's file, or else a shipped one, or else a path.
    pub(super) fn resolve(
        &self,
        kind: Shelf,
        what: &str,
        name: &str,
        folder: &Path,
    ) -> Result<Arc<Source>, Error> {
        let Some(project) = &self.project else { return kind.resolve(what, name, folder, &[]) };
        match project.find(kind, name) {
            Some(path) => project.read(&path),
            None => kind.resolve(what, name, folder, &project.names(kind)).and_then(|source| {
                source.path.as_ref().map_or(Ok(Arc::clone(&source)), |path| project.read(path))
            }),
        }
    }

    /// The arena of a command or a script that names none.
    pub fn usual_arena(&self) -> Result<String, Error> {
        self.project.as_ref().map_or_else(|| Ok("duel".to_owned()), |project| project.opens())
    }

    /// In a blank game, the entries that are there only to be `like`, each after its catalog's last key.
    pub fn spare_entries(&self, loaded: &Loaded) -> BTreeSet<(&'static str, Name)> {
        let (setup, mut used) = (&loaded.setup, BTreeSet::new());
        for entrant in &setup.entrants {
            used.extend(entrant.kits().flat_map(|kit| setup.rules.repertoire(kit)));
            for spec in entrant.spec.in_every_phase() {
                used.extend(
                    [&spec.class, &spec.weapon, &spec.armor].into_iter().chain(spec.brain()).cloned(),
                );
            }
        }
        used.insert(loaded.brains.tactics.default_brain.clone());
        let spare = CATALOGS.iter().filter(|_| self.is_blank()).flat_map(|&(catalog, _)| {
            let entries = self.tuning.merged().at(catalog).map_or(&[][..], Node::entries).iter();
            let shipped = entries
                .filter(|entry| entry.key.span.source.is_shipped && entry.value.written_leaf().is_none());
            shipped.filter_map(move |entry| Some((*catalog.last()?, Name::new(&entry.name()))))
        });
        spare.filter(|(_, name)| !used.contains(name)).collect()
    }
}
