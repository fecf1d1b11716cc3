//! Lays one tree over another. A layer names only what it changes, and leaves every sibling alone.

use std::collections::{BTreeMap, BTreeSet};

use super::Node;
use super::tree::{Entry, Syntax};
use crate::basics::{fold, suggest};
use crate::brain::BrainSpec;
use crate::text::Error;

impl Node {
    /// Records merge key by key, and so do two variants of one name. A record laid over a list
    /// picks its items by name or index. `None` removes a key. Anything else is replaced whole.
    pub fn overlay(&mut self, layer: Self) -> Result<(), Error> {
        self.merge(layer, Self::overlay_entry)
    }

    /// As [`Self::overlay`], for a tree that will itself be laid over another. So a `None` is kept,
    /// and a variant replaces a record that has yet to meet its own.
    pub(super) fn amend(&mut self, layer: Self) -> Result<(), Error> {
        if layer.variant_name().is_some() && self.variant_name().is_none() {
            *self = layer;
            return Ok(());
        }
        self.merge(layer, Self::amend_entry)
    }

    pub(super) fn amend_entry(&mut self, entry: Entry) -> Result<(), Error> {
        if let Some(existing) = self.get_mut(&entry.folded) {
            return existing.amend(entry.value);
        }
        let Some(entries) = self.entries_mut() else { return self.overlay_entry(entry) };
        entries.push(entry);
        Ok(())
    }

    /// Takes out each key that a user has set to `None`, with nothing beneath it to remove.
    pub(super) fn drop_nones(&mut self) {
        fn is_removal(entry: &Entry) -> bool {
            entry.value.is_none() && !entry.value.span.source.is_shipped
        }
        fn has_any(node: &Node) -> bool {
            node.entries().iter().any(|entry| is_removal(entry) || has_any(&entry.value))
        }
        if let Some(entries) = has_any(self).then(|| self.entries_mut()).flatten() {
            entries.retain(|entry| !is_removal(entry));
            for entry in entries {
                entry.value.drop_nones();
            }
        }
    }

    /// Whether a layer changes parts of this, and doesn't replace it.
    pub(super) fn merges_with(&self, layer: &Self) -> bool {
        let changes_variant = matches!((&self.shape, &layer.shape),
            (Syntax::Variant { name: old, .. }, Syntax::Variant { name: new, .. }) if fold(old.text()) != fold(new.text()));
        // The values of `Meter("posture", 25)` have no names, and are picked by place.
        let picks_values =
            self.variant_name().is_some() && !self.items().is_empty() && layer.variant_name().is_none();
        let is_list = matches!(self.shape, Syntax::List { is_tuple: false, .. });
        layer.is_record() && !changes_variant && (self.is_record() || picks_values || is_list)
    }

    fn merge(
        &mut self,
        mut layer: Self,
        lay: fn(&mut Self, Entry) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let can_merge = self.merges_with(&layer);
        let Some(entries) = layer.entries_mut().filter(|_| can_merge).map(std::mem::take) else {
            *self = layer;
            return Ok(());
        };
        entries.into_iter().try_for_each(|entry| lay(self, entry))
    }

    pub(super) fn overlay_entry(&mut self, entry: Entry) -> Result<(), Error> {
        if entry.value.is_none() && self.take(&entry.folded).is_some() {
            return Ok(());
        }
        if let Some(existing) = self.get_mut(&entry.folded) {
            return existing.overlay(entry.value);
        }
        let Some(entries) = self.entries_mut() else {
            return Err(entry.key.span.error(suggest(
                "name",
                &entry.name(),
                self.items().iter().filter_map(Self::name),
            )));
        };
        entries.extend((!entry.value.is_none()).then_some(entry));
        Ok(())
    }

    /// Adds the keys that this record lacks, at any depth, and changes none that it has.
    pub(super) fn underlay(&mut self, mut base: Self) {
        for entry in base.entries_mut().map(std::mem::take).unwrap_or_default() {
            match self.get_mut(&entry.folded) {
                Some(existing) => existing.underlay(entry.value),
                None => self.entries_mut().into_iter().for_each(|entries| entries.push(entry.clone())),
            }
        }
    }

    /// Takes out of this record whatever the other says too. Returns whether anything is left.
    pub(super) fn keep_differences(&mut self, other: &Self) -> bool {
        if !self.is_record() || !other.is_record() || self.variant_name() != other.variant_name() {
            return !self.has_value_of(other);
        }
        let Some(entries) = self.entries_mut() else { return true };
        entries
            .retain_mut(|entry| other.get(&entry.folded).is_none_or(|own| entry.value.keep_differences(own)));
        !entries.is_empty()
    }

    /// Replaces a `like: "name"` in this record with the fields of the record that it names.
    pub(super) fn inherit(&mut self, what: &str, catalogs: &[&Self]) -> Result<(), Error> {
        let Some(like) = self.take("like") else { return Ok(()) };
        let name = like.word().unwrap_or_default();
        let Some(model) = catalogs.iter().find_map(|catalog| catalog.get(&name)) else {
            return Err(like.span.error(suggest(
                what,
                &name,
                catalogs.iter().flat_map(|catalog| catalog.entries()).map(Entry::name),
            )));
        };
        self.model_on(model)
    }

    fn model_on(&mut self, model: &Self) -> Result<(), Error> {
        let own = std::mem::replace(self, Self { span: self.span.clone(), shape: model.shape.clone() });
        // What is like another still goes by its own name, and is not what that one's text describes.
        self.take("reports_as");
        self.take("about");
        self.overlay(own)
    }

    /// Lays a catalog over this one. Its entries may be `like` any of either, or of `fallback`.
    pub(super) fn overlay_catalog(
        &mut self,
        mut layer: Self,
        what: &str,
        fallback: &Self,
    ) -> Result<(), Error> {
        let Some(added) = layer.entries_mut().map(std::mem::take) else {
            return Err(layer.span.error("expected named entries, as in `{\"name\": (...)}`"));
        };
        // Most entries of a large layer are new, and this spares looking through the rest for each.
        let places = |catalog: &Self| -> BTreeMap<String, usize> {
            catalog.entries().iter().map(|entry| entry.folded.clone()).zip(0..).collect()
        };
        let mut known = places(self);
        for mut entry in models_first(added)? {
            let is_like = entry.value.get("like").is_some();
            match model_of(&entry).and_then(|model| known.get(&model)) {
                Some(&model) => {
                    entry.value.take("like");
                    entry.value.model_on(&self.entries()[model].value)?;
                }
                None if model_of(&entry)
                    .is_some_and(|model| model == entry.folded && fallback.get(&model).is_none()) =>
                {
                    return Err(circle_error(&[entry]));
                }
                None => entry.value.inherit(what, &[self, fallback])?,
            }
            let place = known.get(&entry.folded).copied();
            match (self.entries_mut().filter(|_| !entry.value.is_none()), place) {
                (Some(entries), None) => {
                    known.insert(entry.folded.clone(), entries.len());
                    entries.push(entry);
                }
                (Some(entries), Some(place)) if is_like || is_namesake(&entries[place], &entry) => {
                    entries[place] = entry;
                }
                (Some(entries), Some(place)) => entries[place].value.overlay(entry.value)?,
                (None, _) => {
                    self.overlay_entry(entry)?;
                    known = places(self);
                }
            }
        }
        Ok(())
    }
}

/// Whether a user's whole brain only shares its name with a shipped planner, which is the younger.
fn is_namesake(old: &Entry, new: &Entry) -> bool {
    old.key.span.source.is_shipped
        && old.value.get("planner").is_some()
        && new.value.read::<BrainSpec>().is_ok()
}

fn model_of(entry: &Entry) -> Option<String> {
    entry.value.get("like").and_then(Node::word).map(|name| fold(&name))
}

/// As written, except that an entry waits for another of them that it is `like`.
fn models_first(entries: Vec<Entry>) -> Result<Vec<Entry>, Error> {
    let places: BTreeMap<&str, usize> = entries.iter().map(|entry| entry.folded.as_str()).zip(0..).collect();
    let (mut ready, mut followers) = (BTreeSet::new(), vec![Vec::new(); entries.len()]);
    for (index, entry) in entries.iter().enumerate() {
        match model_of(entry).and_then(|model| places.get(model.as_str())).filter(|&&model| model != index) {
            Some(&model) => followers[model].push(index),
            None => _ = ready.insert(index),
        }
    }
    let (mut waiting, mut ordered): (Vec<_>, _) = (entries.into_iter().map(Some).collect(), Vec::new());
    while let Some(index) = ready.pop_first() {
        ready.extend(&followers[index]);
        ordered.extend(waiting[index].take());
    }
    let stuck: Vec<Entry> = waiting.into_iter().flatten().collect();
    if stuck.is_empty() { Ok(ordered) } else { Err(circle_error(&stuck)) }
}

/// Every one of these entries is `like` another of them, so following that comes round again.
fn circle_error(entries: &[Entry]) -> Error {
    let model = |entry: &Entry| {
        let name = fold(&entry.value.get("like")?.word()?);
        entries.iter().find(|other| other.folded == name)
    };
    let inside = std::iter::successors(entries.first(), |entry| model(entry)).nth(entries.len());
    let round = std::iter::successors(inside.and_then(model), |entry| model(entry));
    let mut circle: Vec<&Entry> = round
        .take_while(|entry| inside.is_some_and(|inside| entry.folded != inside.folded))
        .chain(inside)
        .collect();
    let earliest = (0..circle.len()).min_by_key(|&index| circle[index].key.span.range.start).unwrap_or(0);
    circle.rotate_left(earliest);
    let names: Vec<String> = circle.iter().chain(circle.first()).map(|entry| entry.name()).collect();
    let error = Error::new(match circle.as_slice() {
        [only] => format!("`{}` is `like` itself: make it like another entry", only.name()),
        _ => format!(
            "these entries are `like` one another in a circle, {}: make one like an entry outside it",
            names.join(" → ")
        ),
    });
    circle
        .first()
        .and_then(|entry| entry.value.get("like"))
        .map_or(error.clone(), |like| error.or_at(&like.span))
}
