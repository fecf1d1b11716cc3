//! The fighters of an arena's tree, and the templates that they are `like`.

use super::Node;
use super::phases::expand_phases;
use super::tree::Entry;
use crate::fight::MAX_FIGHTERS;
use crate::text::Error;

/// Every fighter of an arena, the waves' included.
pub(super) fn fighters_of(arena: &mut Node) -> impl Iterator<Item = &mut Node> {
    let lists = arena.entries_mut().into_iter().flatten().flat_map(|entry| match entry.folded.as_str() {
        "fighters" => vec![&mut entry.value],
        "waves" => entry.value.items_mut().iter_mut().filter_map(|wave| wave.get_mut("fighters")).collect(),
        _ => Vec::new(),
    });
    lists.flat_map(Node::items_mut)
}

/// Resolves each `like` of an arena, against its own templates and then the tuning's.
pub(super) fn expand_templates(arena: &mut Node, shared: &Node) -> Result<(), Error> {
    if let Some(excess) = fighters_of(arena).nth(MAX_FIGHTERS) {
        return Err(excess.span.error(format!("too many fighters: the limit is {MAX_FIGHTERS}")));
    }
    let mut templates = Node::empty_catalog();
    if let Some(own) = arena.get_mut("templates") {
        templates.overlay_catalog(own.clone(), "template", shared)?;
        *own = templates.clone();
    }
    for fighter in fighters_of(arena) {
        fighter.inherit("template", &[&templates, shared])?;
        expand_phases(fighter, &[&templates, shared])?;
    }
    complete_templates(arena, &[&templates, shared])
}

/// A template is a fighter that needs no name, team or place. This supplies stand-ins for them.
pub(super) fn complete_templates(holder: &mut Node, models: &[&Node]) -> Result<(), Error> {
    let stand_ins = Node::parse(&Node::built_in("(name: template, team: template, at: (0, 0))").span)?;
    for template in holder.get_mut("templates").and_then(Node::entries_mut).into_iter().flatten() {
        let missing: Vec<Entry> = stand_ins
            .entries()
            .iter()
            .filter(|entry| template.value.get(&entry.folded).is_none())
            .cloned()
            .collect();
        template.value.entries_mut().into_iter().for_each(|entries| entries.extend(missing.clone()));
        expand_phases(&mut template.value, models)?;
    }
    Ok(())
}
