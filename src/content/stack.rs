//! The tuning as a stack of layers, in which a style slides in near the bottom.
//!
//! From the weakest: the base, the style, and every other layer in the order given. A style may be
//! named after a layer that builds on it, so a layer's fault is kept until the tuning is asked for.

use std::sync::{Arc, OnceLock};

use super::Node;
use super::followers::Likeness;
use super::tree::Entry;
use crate::text::Error;

/// A key of a layer that is no file: users may have a layer of their own in `tuning/moves.ron`.
pub(super) const MOVES: &str = "moves";

/// The tuning's named entries: the keys that lead to them, and what one is called.
pub(super) const CATALOGS: [(&[&str], &str); 10] = [
    (&[MOVES], "move"),
    (&["melee", "attacks"], "attack"),
    (&["movesets"], "moveset"),
    (&["weapons"], "weapon"),
    (&["armor"], "armor"),
    (&["shields"], "shield"),
    (&["classes"], "class"),
    (&["abilities"], "ability"),
    (&["brains"], "brain"),
    (&["templates"], "template"),
];

#[derive(Clone, Debug)]
pub(super) struct Stack {
    base: Arc<Node>,
    /// What the user changed in the base. It is laid over a style again, so that it always tells.
    edits: Vec<Arc<Entry>>,
    layers: Vec<Arc<Entry>>,
    merged: Node,
    fault: Option<Error>,
    likenesses: Arc<Vec<Likeness>>,
    late: Option<Late>,
}

/// A project's layers. They are merged as they are written, and `like` is resolved only after the
/// last, so that trying a value does what editing it would.
#[derive(Clone, Debug)]
struct Late {
    written: Node,
    resolved: OnceLock<Result<Node, Error>>,
}

impl Stack {
    pub fn new(base: Node) -> Self {
        Self {
            base: Arc::new(base.clone()),
            edits: Vec::new(),
            layers: Vec::new(),
            merged: base,
            fault: None,
            likenesses: Arc::default(),
            late: None,
        }
    }

    /// From now on, `like` waits for every layer.
    pub fn resolve_late(&mut self) {
        let written = Node::record(Node::built_in("()").span, Vec::new());
        self.late = Some(Late { written, resolved: OnceLock::new() });
    }

    /// The layers whose `like` waits, as one.
    pub fn written(&self) -> Option<&Node> {
        self.late.as_ref().map(|late| &late.written)
    }

    /// Adds a part beneath those.
    pub fn set_beneath(&mut self, part: Entry) {
        self.lay(part.clone());
        self.layers.push(Arc::new(part));
    }

    /// The layers so far as a new base, of which `edits` are the parts that no style may undo.
    pub fn flattened(&self, edits: Vec<Entry>) -> Result<Self, Error> {
        Ok(Self {
            edits: edits.into_iter().map(Arc::new).collect(),
            likenesses: Arc::clone(&self.likenesses),
            ..Self::new(self.checked()?.clone())
        })
    }

    /// Adds one file's part of a layer.
    pub fn push(&mut self, part: Entry) {
        let Some(late) = &mut self.late else {
            self.note_likenesses(std::slice::from_ref(&part));
            return self.set_beneath(part);
        };
        late.resolved.take();
        if let Err(error) = late.written.amend_entry(part) {
            self.fault.get_or_insert(error);
        }
    }

    pub fn set_style(&mut self, parts: Vec<Entry>) {
        self.note_likenesses(&parts);
        self.late.iter_mut().for_each(|late| _ = late.resolved.take());
        (self.merged, self.fault) = (Node::clone(&self.base), None);
        let edits = if parts.is_empty() { Vec::new() } else { self.edits.clone() };
        let above = edits.into_iter().chain(self.layers.clone()).map(Arc::unwrap_or_clone);
        parts.into_iter().chain(above).for_each(|part| self.lay(part));
    }

    fn note_likenesses(&mut self, parts: &[Entry]) {
        let found: Vec<Likeness> =
            Likeness::all_in(&Node::record(self.merged.span.clone(), parts.to_vec())).collect();
        if !found.is_empty() {
            Arc::make_mut(&mut self.likenesses).extend(found);
        }
    }

    pub fn likenesses(&self) -> &[Likeness] {
        &self.likenesses
    }

    /// With whatever could be laid.
    pub fn merged(&self) -> &Node {
        self.resolved().unwrap_or(&self.merged)
    }

    fn resolved(&self) -> Result<&Node, &Error> {
        let Some(Late { written, resolved }) = &self.late else { return Ok(&self.merged) };
        let resolve = || {
            let mut tuning = self.merged.clone();
            written.entries().iter().try_for_each(|part| lay(&mut tuning, part.clone(), &[]))?;
            tuning.drop_nones();
            Ok(tuning)
        };
        resolved.get_or_init(resolve).as_ref()
    }

    pub fn checked(&self) -> Result<&Node, Error> {
        self.fault.as_ref().map_or_else(|| self.resolved(), Err).map_err(Clone::clone)
    }

    fn lay(&mut self, part: Entry) {
        self.late.iter_mut().for_each(|late| _ = late.resolved.take());
        if let Err(error) = lay(&mut self.merged, part, &[]) {
            self.fault.get_or_insert(error);
        }
    }
}

/// Lays an entry over the record that the keys of `path` lead to, resolving `like` in a catalog.
fn lay(record: &mut Node, mut entry: Entry, path: &[&str]) -> Result<(), Error> {
    let key = entry.folded.clone();
    let path = [path, &[key.as_str()]].concat();
    if !entry.value.is_record() || !CATALOGS.iter().any(|(keys, _)| keys.starts_with(&path)) {
        return record.overlay_entry(entry);
    }
    let entries = entry.value.entries_mut().map(std::mem::take).unwrap_or_default();
    let span = entry.value.span.clone();
    // Emptied, it changes nothing that is there, and starts what is not.
    record.overlay_entry(entry)?;
    let Some(inner) = record.get_mut(&key) else { return Ok(()) };
    match CATALOGS.iter().find(|(keys, _)| *keys == path) {
        Some((_, what)) => inner.overlay_catalog(Node::record(span, entries), what, &Node::empty_catalog()),
        None => entries.into_iter().try_for_each(|entry| lay(inner, entry, &path)),
    }
}
