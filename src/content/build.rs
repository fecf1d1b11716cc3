//! Reads the real types out of an arena and its tuning, and checks everything.

use std::sync::Arc;

use super::decoded::{Decoded, ExpandedArena};
use super::stack::MOVES;
use super::templates::complete_templates;
use super::{Content, Node, retired};
use crate::basics::settings::{Checked, Fault};
use crate::basics::{Catalog, Name, suggest};
use crate::brain::{BrainSpec, Brains, Tactics};
use crate::fight::{FighterSpec, Kit, Rules, Setup, SetupFault};
use crate::reach::{Gauges, Maker, Role};
use crate::text::Error;

/// All that a fight needs, checked.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub setup: Arc<Setup>,
    pub brains: Arc<Brains>,
    pub gauges: Arc<Gauges>,
}

impl Loaded {
    /// The grades of opponent that this game has, the easiest first.
    pub fn grades(&self) -> Vec<Name> {
        self.brains
            .tactics
            .grades
            .iter()
            .filter(|grade| self.brains.all.contains_key(grade))
            .cloned()
            .collect()
    }

    /// Each of the hero's foes whose brain is one of those, and which.
    pub fn graded_foes(&self) -> Vec<(Name, Name)> {
        let foes = self.setup.entrants.iter().filter(|entrant| entrant.team != self.setup.home_team());
        let brains = foes.filter_map(|foe| Some((foe.spec.name.clone(), foe.spec.brain()?.clone())));
        brains.filter(|(_, brain)| self.brains.tactics.grades.contains(brain)).collect()
    }
    /// Each fighter in each of its phases, and then each template.
    pub fn makers(&self) -> Vec<Maker> {
        let maker = |role, kit: &Arc<Kit>, spec: Option<&FighterSpec>| {
            let brain = spec.and_then(|spec| self.brains.all.get(spec.brain()?));
            let by_rule = brain.into_iter().flat_map(|brain| brain.attacks_by_rule()).collect();
            Maker { role, kit: Arc::clone(kit), by_rule }
        };
        let fighters = self.setup.entrants.iter().flat_map(|entrant| {
            entrant.spec.in_every_phase().enumerate().map(move |(phases, spec)| {
                maker(
                    Role { name: entrant.spec.name.clone(), phases: Some(phases) },
                    entrant.kit_after(phases),
                    Some(spec),
                )
            })
        });
        let templates = self.setup.forms.iter().map(|(name, kit)| {
            maker(
                Role { name: name.clone(), phases: None },
                kit,
                self.setup.rules.templates.get(name).map(Arc::as_ref),
            )
        });
        fighters.chain(templates).collect()
    }
}

impl Content {
    pub fn build(&self) -> Result<Loaded, Error> {
        self.build_with(&mut self.decoded.clone())
    }

    /// The same, and makes it quicker for this content and any that is made from it.
    pub fn build_and_remember(&mut self) -> Result<Loaded, Error> {
        let mut decoded = self.decoded.clone();
        let loaded = self.build_with(&mut decoded);
        self.decoded = decoded;
        loaded
    }

    fn build_with(&self, decoded: &mut Decoded) -> Result<Loaded, Error> {
        let mut tuning = self.tuning.checked()?.clone();
        let [brains, tactics] =
            ["brains", "tactics"].map(|file| tuning.take(file).unwrap_or_else(Node::empty_catalog));
        let specs = decoded.brains.get(&[&brains], || brains.decode())?;
        let tactics = decoded.tactics.get(&[&tactics, &brains], || read_tactics(&tactics, &specs))?;
        let shared = tuning.get("templates").cloned().unwrap_or_else(Node::empty_catalog);
        complete_templates(&mut tuning, &[&shared])?;
        let quirks = retired::take_quirks(&mut tuning, self.revision)?;
        let mut files = tuning.clone();
        let moves = files.take(MOVES).map_or_else(|| Ok(Catalog::new()), |moves| moves.decode())?;
        let mut rules: Rules = files.read()?;
        (rules.melee.quirks, rules.melee.moves) = (quirks, moves);
        rules.check().map_err(|fault| tuning.blame(fault))?;
        let arena =
            decoded.arena.get(&[&self.arena, &shared], || ExpandedArena::new(&self.arena, &shared))?;
        let in_arena = |fault| arena.tree.blame(fault);
        let setup =
            Setup::new(arena.plan.clone(), &self.arena_name, Arc::new(rules)).map_err(
                |fault| match fault {
                    SetupFault::Plan(fault) => in_arena(fault),
                    SetupFault::Tuning(fault) => tuning.blame(fault),
                },
            )?;
        check_brain_names(&setup, &specs).map_err(in_arena)?;
        let brains = Brains::new(Catalog::clone(&specs), Tactics::clone(&tactics), &setup)
            .map_err(|fault| self.blame_brain(fault))?;
        Ok(Loaded { setup: Arc::new(setup), brains: Arc::new(brains), gauges: Arc::default() })
    }

    pub(super) fn blame_brain(&self, fault: Fault) -> Error {
        self.tuning.merged().blame(fault.inside("brains"))
    }
}

/// A user who removes the shipped default brain has made no mistake; one who misspells another has.
fn read_tactics(tree: &Node, brains: &Catalog<BrainSpec>) -> Result<Tactics, Error> {
    let tactics: Tactics = tree.decode()?;
    let written = tree.get("default_brain").filter(|name| !name.span.source.is_shipped);
    match written.filter(|_| !brains.contains_key(&tactics.default_brain)) {
        Some(name) => Err(name.span.error(suggest("brain", tactics.default_brain.as_str(), brains.keys()))),
        None => Ok(tactics),
    }
}

fn check_brain_names(setup: &Setup, brains: &Catalog<BrainSpec>) -> Result<(), Fault> {
    for entrant in &setup.entrants {
        for (phases, spec) in entrant.spec.in_every_phase().enumerate() {
            if let Some(name) = spec.brain().filter(|name| !brains.contains_key(name)) {
                let fault = Fault::new(suggest("brain", name.as_str(), brains.keys()));
                return Err(entrant.blame_after(phases, fault.inside("brain")));
            }
        }
    }
    Ok(())
}
