//! A phase is written as what it changes. This makes a whole fighter of each.

use super::Node;
use super::tree::Entry;
use crate::text::Error;

const MAX_PHASES: usize = 32;
/// What says who a fighter is and how it starts.
const FIXED: [&str; 4] = ["team", "at", "facing", "phases"];

/// Turns each phase into `(name, when, fighter)`. `models` are the templates that it may be like.
pub(super) fn expand_phases(fighter: &mut Node, models: &[&Node]) -> Result<(), Error> {
    let mut current = fighter.clone();
    current.take("phases");
    let Some(phases) = fighter.get_mut("phases") else { return Ok(()) };
    if let Some(excess) = phases.items().get(MAX_PHASES) {
        return Err(excess.span.error(format!("too many phases: the limit is {MAX_PHASES} a fighter")));
    }
    for phase in phases.items_mut().iter_mut().filter(|phase| phase.is_record()) {
        if let Some(fixed) = phase.entries().iter().find(|entry| FIXED.contains(&entry.folded.as_str())) {
            return Err(fixed.key.span.error(format!("a phase can't change `{}`", fixed.folded)));
        }
        let own =
            ["name", "when"].map(|key| phase.take(key).map(|value| Entry::new(Node::built_in(key), value)));
        let mut changes = phase.clone();
        changes.inherit("template", models)?;
        for key in FIXED.into_iter().chain(["name"]) {
            changes.take(key);
        }
        current.overlay(changes)?;
        let whole = Entry::new(Node::built_in("fighter"), current.clone());
        *phase = Node::record(phase.span.clone(), own.into_iter().flatten().chain([whole]).collect());
    }
    Ok(())
}
