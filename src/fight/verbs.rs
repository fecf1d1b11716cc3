//! Reads and checks what a designer's moves, effects and triggers name, once the roster is whole.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::triggers::Trigger;
use super::{Condition, Domain, EventSchema, FighterSpec, Happening, Kit, Rules, Setup, Vocabulary};
use crate::basics::settings::{Check, Fault};
use crate::basics::{Name, suggest};
use crate::melee::{Property, Terms, Window};
use crate::resolution::{Effect, EffectRule};
use crate::text::read_string;

/// A meter that some fighter or template has.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: Name,
    /// The reason that is given for too little of it.
    pub lack: String,
}

/// Each window's effects, and the window's place in its list.
pub fn window_effects(windows: &[Window]) -> impl Iterator<Item = (usize, &[EffectRule])> {
    windows.iter().enumerate().filter_map(|(index, window)| match &window.does {
        Property::Effects(effects) => Some((index, effects.as_slice())),
        _ => None,
    })
}

impl Rules {
    /// These attacks and moves, and all that their links and their effects lead to.
    pub fn with_sequels<'a>(&'a self, names: impl IntoIterator<Item = &'a Name>) -> BTreeSet<Name> {
        let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(names));
        while let Some(name) = waiting.pop() {
            if reached.insert(name.clone()) {
                let links = self.melee.terms(name).into_iter().flat_map(|terms| terms.links);
                waiting.extend(links.filter_map(|link| link.to.as_ref()));
                waiting.extend(self.effects_of(name).filter_map(EffectRule::uses));
            }
        }
        reached
    }

    /// Those of the attack, the move or the ability of this name, and of its windows.
    pub fn effects_of(&self, name: &Name) -> impl Iterator<Item = &EffectRule> + use<'_> {
        let windows = self.melee.terms(name).map_or(&[][..], |terms| terms.windows);
        let of_blow = self.melee.attacks.get(name).map(|attack| &attack.effects);
        let of_blows = of_blow.into_iter().chain(self.abilities.get(name).map(|ability| &ability.effects));
        of_blows.flatten().chain(window_effects(windows).flat_map(|(_, effects)| effects))
    }

    /// Every attack, move and ability that a kit leads to.
    pub fn repertoire(&self, kit: &Kit) -> BTreeSet<Name> {
        let moveset = self.moveset_for(kit, kit.armament.as_ref());
        let bash = kit.shield.as_ref().map(|_| &self.melee.shield.bash);
        let used = kit.triggers.iter().flat_map(|trigger| &trigger.spec.effects).filter_map(EffectRule::uses);
        self.with_sequels(moveset.names().chain(bash).chain(&kit.on_keys).chain(used))
    }
}

/// Checks names, and keeps the conditions that it reads on the way.
pub(super) struct Reader<'a> {
    pub names: Vocabulary<'a>,
    pub conditions: Vec<(String, Condition)>,
}

impl<'a> Reader<'a> {
    pub fn new(names: Vocabulary<'a>) -> Self {
        Self { names, conditions: Vec::new() }
    }

    fn condition(&mut self, text: Option<&str>) -> Check {
        let Some(text) = text else { return Ok(()) };
        let read = read_string(text, |words| Condition::read_some(words, &self.names));
        self.conditions.push((text.to_owned(), read.map_err(|fault| fault.inside("when"))?));
        Ok(())
    }

    fn meter(&self, name: &Name) -> Check {
        let setup = self.names.setup;
        if setup.waives || setup.meter_number(name).is_some() {
            return Ok(());
        }
        let known = setup.meters.iter().map(|meter| &meter.name);
        Err(Fault::new(
            suggest("meter", name.as_str(), known) + " (a template or a fighter declares it, in `meters`)",
        ))
    }

    fn effect(&mut self, rule: &EffectRule, event: Option<&EventSchema>) -> Check {
        let setup = self.names.setup;
        let (melee, abilities) = (&setup.rules.melee, &setup.rules.abilities);
        let unknown = |message| Err(Fault::new(message));
        match &rule.does {
            Effect::Meter(name, _) => self.meter(name).map_err(|fault| fault.inside(&0)),
            Effect::Use(name) if melee.terms(name).is_none() && !abilities.contains_key(name) => {
                let known = melee.listings().map(|listing| listing.name).chain(abilities.keys());
                unknown(suggest("move or ability", name.as_str(), known))
            }
            Effect::Transform { into, .. } if !setup.forms.contains_key(into) && !setup.waives => {
                unknown(suggest("template", into.as_str(), setup.forms.keys()))
                    .map_err(|fault| fault.inside("into"))
            }
            _ => Ok(()),
        }
        .map_err(|fault| fault.inside("does"))?;
        let is_number = |domain| matches!(domain, Domain::Number | Domain::Optional(Domain::Number));
        let numeric = || event.iter().flat_map(|event| event.fields).filter(|field| is_number(field.domain));
        if let Some(per) = rule.per.as_ref().filter(|per| !numeric().any(|field| per.is(field.name))) {
            let message = match event {
                None => "`per` names a number of an event, and there is no event here".to_owned(),
                Some(event) => suggest(
                    &format!("number of `{}`:", event.name),
                    per.as_str(),
                    numeric().map(|field| field.name),
                ),
            };
            return Err(Fault::new(message).inside("per"));
        }
        self.condition(rule.when.as_deref())
    }

    fn effects(&mut self, effects: &[EffectRule], event: Option<&EventSchema>) -> Check {
        let mut listed = effects.iter().enumerate();
        listed.try_for_each(|(index, rule)| self.effect(rule, event).map_err(|fault| fault.inside(&index)))
    }

    fn blow_effects(&mut self, effects: &[EffectRule]) -> Check {
        self.effects(effects, Happening::schema("hit")).map_err(|fault| fault.inside("effects"))
    }

    fn terms(&mut self, terms: Terms<'_>) -> Check {
        for meter in terms.costs.keys() {
            self.meter(meter).map_err(|fault| fault.inside(meter).inside("costs"))?;
        }
        for (index, effects) in window_effects(terms.windows) {
            let blame = |fault: Fault| fault.inside(&0).inside("does").inside(&index).inside("windows");
            self.effects(effects, None).map_err(blame)?;
        }
        self.condition(terms.when)
    }

    /// A fault's path leads into the fighter.
    pub fn kit(&mut self, spec: &FighterSpec) -> Result<Arc<Kit>, Fault> {
        let kit = Kit::new(spec, &self.names.setup.rules)?;
        let mut read = |index: usize| {
            let trigger = Trigger::read(&spec.triggers[index], &self.names)?;
            let event = trigger.on.as_ref().and_then(|on| Happening::schema(on.name));
            self.effects(&trigger.spec.effects, event).map_err(|fault| fault.inside("effects"))?;
            Ok(Arc::new(trigger))
        };
        let placed = |index| read(index).map_err(|fault: Fault| fault.inside(&index).inside("triggers"));
        Ok(Arc::new(Kit { triggers: (0..spec.triggers.len()).map(placed).collect::<Result<_, _>>()?, ..kit }))
    }
}

impl Setup {
    pub fn condition(&self, text: &str) -> Option<&Condition> {
        self.conditions.get(text)
    }

    pub fn meter_number(&self, name: &Name) -> Option<u16> {
        u16::try_from(self.meters.binary_search_by(|meter| meter.name.cmp(name)).ok()?).ok()
    }

    pub(super) fn declare<'a>(&mut self, specs: impl Iterator<Item = &'a FighterSpec> + Clone) {
        let specs = specs.flat_map(FighterSpec::in_every_phase);
        let meters: BTreeSet<&Name> = specs.clone().flat_map(|spec| spec.meters.keys()).collect();
        let declared = |name: &Name| Declared { name: name.clone(), lack: format!("no_{name}") };
        self.meters = meters.into_iter().map(declared).collect();
        self.triggers = specs.flat_map(|spec| &spec.triggers).map(|trigger| trigger.name.clone()).collect();
    }

    /// A fault's path leads into the tuning. What nobody here has may be meant for another arena,
    /// and can name fighters and phases that are not in this one.
    pub(super) fn read_tuning(&self) -> Result<Vec<(String, Condition)>, Fault> {
        let (rules, mut reader) = (&self.rules, Reader::new(Vocabulary::of(self)));
        let mut kits: Vec<&Arc<Kit>> = self.entrants.iter().flat_map(super::Entrant::kits).collect();
        kits.dedup_by(|kit, other| kit.handles_like(other) && kit.on_keys == other.on_keys);
        let had: BTreeSet<Name> = kits.iter().flat_map(|kit| rules.repertoire(kit)).collect();
        for listing in rules.melee.listings() {
            reader.names.is_in_use = had.contains(listing.name) && !self.waives;
            let effects = rules.melee.attacks.get(listing.name).map_or(&[][..], |attack| &attack.effects);
            reader
                .terms(listing.terms)
                .and_then(|()| reader.blow_effects(effects))
                .map_err(|fault| listing.blame(fault))?;
        }
        for (name, ability) in &rules.abilities {
            reader.names.is_in_use = had.contains(name) && !self.waives;
            reader.blow_effects(&ability.effects).map_err(|fault| fault.inside(name).inside("abilities"))?;
        }
        for (name, weapon) in &rules.weapons {
            let is_held = kits.iter().any(|kit| kit.armament.as_ref().is_some_and(|held| held.name == *name));
            reader.names.is_in_use = is_held && !self.waives;
            reader.blow_effects(&weapon.effects).map_err(|fault| fault.inside(name).inside("weapons"))?;
        }
        Ok(reader.conditions)
    }
}
