//! What was last read out of each part of the content, so that a retune reads only what it changes.

use std::sync::Arc;

use super::Node;
use super::templates::expand_templates;
use crate::basics::Catalog;
use crate::brain::{BrainSpec, Tactics};
use crate::fight::Plan;
use crate::text::Error;

/// A value, and the trees that it came from.
#[derive(Debug)]
pub(super) struct Memo<T>(Option<(Vec<Node>, Arc<T>)>);

impl<T> Memo<T> {
    /// Calls `read` unless the trees are those of the last call.
    pub fn get(&mut self, trees: &[&Node], read: impl FnOnce() -> Result<T, Error>) -> Result<Arc<T>, Error> {
        if let Some((last, value)) = &self.0
            && last.iter().zip(trees).all(|(last, tree)| last.is_clone_of(tree))
        {
            return Ok(Arc::clone(value));
        }
        let value = Arc::new(read()?);
        self.0 = Some((trees.iter().copied().cloned().collect(), Arc::clone(&value)));
        Ok(value)
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Decoded {
    pub brains: Memo<Catalog<BrainSpec>>,
    pub tactics: Memo<Tactics>,
    pub arena: Memo<ExpandedArena>,
}

/// An arena with every `like` and phase written out. Faults are found in `plan`, and shown in `tree`.
#[derive(Debug)]
pub(super) struct ExpandedArena {
    pub tree: Node,
    pub plan: Plan,
}

impl ExpandedArena {
    pub fn new(arena: &Node, shared_templates: &Node) -> Result<Self, Error> {
        let mut tree = arena.clone();
        expand_templates(&mut tree, shared_templates)?;
        Ok(Self { plan: tree.decode()?, tree })
    }
}
