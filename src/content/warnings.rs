//! What loads, and can't be what its author meant.

use super::tree::Syntax;
use super::{Content, Loaded, Node};
use crate::basics::Name;
use crate::basics::settings::Fault;
use crate::fight::{Condition, Vocabulary};
use crate::physics::Hand;
use crate::reach::{self, Blamed, Maker};
use crate::text::{Error, read_string};

/// Each value of a tree that a user wrote under this key, at any depth.
fn written<'a>(tree: &'a Node, key: &str, found: &mut Vec<&'a Node>) {
    for entry in tree.entries() {
        found.extend((entry.folded == key && !entry.value.span.source.is_shipped).then_some(&entry.value));
        written(&entry.value, key, found);
    }
    for item in tree.items() {
        written(item, key, found);
    }
}

impl Content {
    /// `asked_for` are the attacks that a script makes by name.
    pub fn warnings(&self, loaded: &Loaded, asked_for: &[&Name]) -> Vec<Error> {
        let by_name: Vec<&Name> = asked_for.iter().copied().chain(loaded.brains.attacks_named()).collect();
        let hidden = loaded.brains.hidden_rules().map(|fault| self.blame_brain(fault));
        let all = self
            .attack_warnings(loaded, &by_name)
            .into_iter()
            .chain(self.unarmed(loaded))
            .chain(self.verb_warnings(loaded))
            .chain(hidden);
        // What is like another has its faults too.
        let mut found: Vec<Error> = Vec::new();
        for warning in all.chain(self.loose_comparisons(loaded)).chain(self.missing_directions()) {
            if !found.iter().any(|known| known.to_string() == warning.to_string()) {
                found.push(warning);
            }
        }
        found
    }

    fn attack_warnings(&self, loaded: &Loaded, by_name: &[&Name]) -> Vec<Error> {
        let Some(attacks) = self.tuning.merged().at(&["melee", "attacks"]) else { return Vec::new() };
        let is_users = |name: &Name| {
            attacks
                .get(name.as_str())
                .is_some_and(|attack| !attack.span.source.is_shipped || attack.written_leaf().is_some())
        };
        let faults = reach::warnings(&loaded.setup, &loaded.makers(), by_name, is_users);
        faults.into_iter().map(|fault| attacks.blame(fault)).collect()
    }

    fn verb_warnings(&self, loaded: &Loaded) -> Vec<Error> {
        let (Ok(arena), setup, makers) = (self.expanded_arena(), &loaded.setup, loaded.makers()) else {
            return Vec::new();
        };
        let placed = |(blamed, fault): (Blamed<'_>, Fault)| {
            let Blamed::Maker(Maker { role, .. }) = blamed else { return self.tuning.merged().blame(fault) };
            if let Some((phases, id)) = role.phases.zip(setup.find(&role.name)) {
                return arena.blame(setup.entrants[id.0].blame_after(phases, fault));
            }
            let is_arenas = arena.at(&["templates", role.name.as_str()]).is_some();
            if is_arenas { &arena } else { self.tuning.merged() }
                .blame(fault.inside(&role.name).inside("templates"))
        };
        reach::verb_warnings(&makers, &setup.rules).into_iter().map(placed).collect()
    }

    /// A fighter who is given attacks, or a brain, and nothing to strike with.
    fn unarmed(&self, loaded: &Loaded) -> Vec<Error> {
        let Ok(arena) = self.expanded_arena() else { return Vec::new() };
        let warning = |entrant: &crate::fight::Entrant| {
            let (phases, _) = entrant.spec.in_every_phase().enumerate().find(|&(phases, spec)| {
                let kit = entrant.kit_after(phases);
                let has_nothing_else = spec.brain().is_some() && kit.abilities.is_empty();
                let tuning = &loaded.setup.rules.melee;
                let needs_none =
                    |name| tuning.attack(name, None).is_none_or(|attack| attack.hand() == Hand::Body);
                let can_do_without =
                    kit.moveset.as_ref().is_some_and(|moveset| moveset.names().any(needs_none));
                kit.armament.is_none()
                    && kit.shield.is_none()
                    && !can_do_without
                    && (spec.moveset.is_some() || has_nothing_else)
            })?;
            let message = format!(
                "`{}` has no weapon, so it can make none of its attacks: give it a `weapon`",
                entrant.spec.name
            );
            Some(arena.blame(entrant.blame_after(phases, Fault::new(message).inside("weapon"))))
        };
        loaded.setup.entrants.iter().filter_map(warning).collect()
    }

    fn written_under(&self, key: &str) -> Vec<&Node> {
        let mut found = Vec::new();
        written(self.tuning.merged(), key, &mut found);
        written(&self.arena, key, &mut found);
        found
    }

    /// In the conditions of rules, phases and waves.
    fn loose_comparisons(&self, loaded: &Loaded) -> Vec<Error> {
        let names = Vocabulary { is_in_use: false, ..Vocabulary::of(&loaded.setup) };
        let of_text = |when: &Node| {
            let text = if let Syntax::Variant { .. } = when.shape { when.items().first()? } else { when };
            let condition = read_string(&text.word()?, |words| Condition::read(words, &names)).ok()?;
            Some(
                condition
                    .clauses
                    .iter()
                    .filter_map(|clause| Some(text.blame(clause.looseness()?)))
                    .collect::<Vec<_>>(),
            )
        };
        self.written_under("when").into_iter().filter_map(of_text).flatten().collect()
    }

    fn missing_directions(&self) -> Vec<Error> {
        let is_zero = |direction: &&Node| {
            direction.items().len() == 3
                && direction.items().iter().all(|part| part.number().is_ok_and(|part| part.abs() < 0.005))
        };
        let directions = ["axis", "push"].into_iter().flat_map(|key| self.written_under(key));
        let message = "this is no direction, and is taken as (1, 0, 0), which points straight ahead";
        directions.filter(is_zero).map(|direction| direction.span.error(message)).collect()
    }
}
