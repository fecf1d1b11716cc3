//! Every brain of a tuning, with its rules read against an arena.

use std::sync::Arc;

use super::rules::{Rule, RuleSpec, hidden_rules};
use super::{BrainSpec, Tactics};
use crate::basics::settings::Fault;
use crate::basics::{Catalog, Name};
use crate::fight::{Entrant, Setup, Vocabulary};
use crate::melee::Pick;
use crate::reach::ByRule;

#[derive(Debug)]
pub struct Brain {
    pub name: Name,
    pub about: String,
    pub(super) spec: Arc<BrainSpec>,
    pub(super) rules: Vec<Rule>,
}

impl Brain {
    /// False if a rule always holds, so that its skills have only binds and grapples to work.
    pub(super) fn uses_skills(&self) -> bool {
        !self.rules.iter().any(Rule::always_holds)
    }

    /// Whether a planner decides where no rule holds.
    pub fn plans(&self) -> bool {
        self.spec.planner.is_some() && self.uses_skills()
    }

    /// Its name, and if it plans its limits, which any figure that it gives depends on.
    pub fn with_limits(&self) -> String {
        let BrainSpec { reaction_s, timing_error_s, planner, .. } = &*self.spec;
        let Some(planner) = planner else { return self.name.to_string() };
        let foes = if planner.knows_foes { "knows its foes" } else { "doesn't know its foes" };
        format!(
            "{}, who sees {reaction_s} s late, presses up to {timing_error_s} s late, has a budget of {} and {foes}",
            self.name, planner.budget
        )
    }

    pub fn spec(&self) -> &BrainSpec {
        &self.spec
    }

    /// The attacks that its rules make by name.
    pub fn attacks_named(&self) -> impl Iterator<Item = &Name> {
        self.rules.iter().flat_map(Rule::attacks)
    }

    pub fn attacks_by_rule(&self) -> impl Iterator<Item = ByRule> {
        self.rules.iter().flat_map(|rule| {
            rule.attacks().map(|attack| ByRule { attack: attack.clone(), within_m: rule.when.furthest_m() })
        })
    }

    pub fn rule_names(&self) -> impl Iterator<Item = &Name> {
        self.rules.iter().map(|rule| &rule.name)
    }

    /// This brain, with a first rule that makes these moves from their reach: in turn, or any of them.
    pub fn repeating(&self, about: &str, moves: &[Pick], is_shuffled: bool, tactics: &Tactics) -> Self {
        let rule = Rule::repeating(moves, is_shuffled, &tactics.rules);
        Self {
            name: self.name.clone(),
            about: about.to_owned(),
            spec: Arc::clone(&self.spec),
            rules: rule.into_iter().chain(self.rules.clone()).collect(),
        }
    }
}

#[derive(Debug)]
pub struct Brains {
    pub all: Catalog<Brain>,
    pub tactics: Tactics,
}

impl Brains {
    /// A fault's path leads into the specs.
    pub fn new(specs: Catalog<BrainSpec>, tactics: Tactics, setup: &Setup) -> Result<Self, Fault> {
        let mut brains = Self { all: Catalog::new(), tactics };
        for (name, spec) in specs {
            let names = Vocabulary {
                is_in_use: spec.drill || brains.is_needed(&name, setup),
                ..Vocabulary::of(setup)
            };
            let rules =
                spec.check_references(&setup.rules.melee).and_then(|()| Rule::read_all(&spec.rules, &names));
            let rules = rules.map_err(|fault| fault.inside(&name))?;
            brains.all.insert(name.clone(), Arc::new(Brain { name, about: spec.about.clone(), spec, rules }));
        }
        Ok(brains)
    }

    /// Whether switching a fighter's brain on could wake this one.
    pub fn is_needed(&self, name: &Name, setup: &Setup) -> bool {
        *name == self.tactics.default_brain
            || setup.entrants.iter().any(|entrant| entrant.spec.brains().any(|brain| brain == name))
    }

    /// A fighter's brain in each of its phases. One that names none at all has the default.
    pub fn of<'a>(&'a self, entrant: &'a Entrant) -> impl Iterator<Item = Option<&'a Arc<Brain>>> {
        let default = Some(&self.tactics.default_brain).filter(|_| !entrant.spec.has_brain());
        entrant.spec.in_every_phase().map(move |spec| self.all.get(spec.brain().or(default)?))
    }

    /// A brain with these rules and this reaction time, and otherwise like the default one.
    pub fn with_rules(&self, rules: &[RuleSpec], reaction_s: f32, setup: &Setup) -> Option<Brain> {
        let model = self.all.get(&self.tactics.default_brain)?;
        Some(Brain {
            name: model.name.clone(),
            about: String::new(),
            spec: Arc::new(BrainSpec { reaction_s, ..BrainSpec::clone(&model.spec) }),
            rules: Rule::read_all(rules, &Vocabulary::of(setup)).ok()?,
        })
    }

    /// Those that a training dummy can be given. The first does nothing, and the others build on it.
    pub fn drills(&self) -> impl Iterator<Item = &Arc<Brain>> {
        self.all.values().filter(|brain| brain.spec.drill)
    }

    /// The brains' names, and their rules'.
    pub fn names(&self) -> (Vec<Name>, Vec<Name>) {
        let mut rules: Vec<Name> = self.all.values().flat_map(|brain| brain.rule_names()).cloned().collect();
        rules.sort();
        rules.dedup();
        (self.all.keys().cloned().collect(), rules)
    }

    pub fn attacks_named(&self) -> impl Iterator<Item = &Name> {
        self.all.values().flat_map(|brain| brain.attacks_named())
    }

    /// A fault's path leads into the specs.
    pub fn hidden_rules(&self) -> impl Iterator<Item = Fault> {
        self.all
            .iter()
            .flat_map(|(name, brain)| hidden_rules(&brain.rules).map(move |fault| fault.inside(name)))
    }
}
