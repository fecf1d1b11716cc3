//! A fighter's class, gear and abilities, looked up in the rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{FighterSpec, MeterSpec, Rules, Trigger};
use crate::ability::Ability;
use crate::basics::settings::Fault;
use crate::basics::{Name, look_up};
use crate::melee::{Armament, Moveset, Shield};
use crate::physics::Hand;
use crate::resolution::{Class, Stats};

#[derive(Clone, Debug)]
pub struct Known {
    pub name: Name,
    pub ability: Arc<Ability>,
}

#[derive(Clone, Debug)]
pub struct Kit {
    pub class: Arc<Class>,
    pub stats: Stats,
    pub armament: Option<Armament>,
    pub shield: Option<Arc<Shield>>,
    /// It overrides that of any weapon.
    pub moveset: Option<Arc<Moveset>>,
    pub abilities: Vec<Known>,

    /// Those and its moves, in the order of the number keys.
    pub on_keys: Vec<Name>,
    pub meters: BTreeMap<Name, MeterSpec>,
    /// These can name any fighter, so they are read once the roster is whole.
    pub triggers: Vec<Arc<Trigger>>,
}

impl Kit {
    pub(super) fn new(spec: &FighterSpec, rules: &Rules) -> Result<Self, Fault> {
        let (_, class) =
            look_up(&rules.classes, "class", &spec.class).map_err(|fault| fault.inside("class"))?;
        let (_, armor) =
            look_up(&rules.armor, "armor", &spec.armor).map_err(|fault| fault.inside("armor"))?;
        let weapon = (!spec.weapon.is("none")).then(|| look_up(&rules.weapons, "weapon", &spec.weapon));
        let shield = (!spec.shield.is("none")).then(|| look_up(&rules.shields, "shield", &spec.shield));
        let moveset = spec.moveset.as_ref().map(|name| look_up(&rules.movesets, "moveset", name));
        let usable =
            |(index, name)| rules.usable(name).map_err(|fault| fault.inside(&index).inside("abilities"));
        let listed = spec.abilities.as_ref().unwrap_or(&class.abilities);
        let on_keys: Vec<Name> = listed.iter().enumerate().map(usable).collect::<Result<_, _>>()?;
        let know = |name: &Name| {
            let ability = rules.abilities.get(name).filter(|_| !rules.melee.moves.contains_key(name))?;
            Some(Known { name: name.clone(), ability: Arc::clone(ability) })
        };
        Ok(Self {
            stats: Stats::new(&class, spec.level, &armor, &rules.combat)
                .overridden(&spec.stats, &spec.resistance),
            armament: weapon
                .transpose()
                .map_err(|fault| fault.inside("weapon"))?
                .map(|(name, weapon)| Armament::new(name, weapon, &rules.melee.arms)),
            shield: shield.transpose().map_err(|fault| fault.inside("shield"))?.map(|(_, shield)| shield),
            moveset: moveset
                .transpose()
                .map_err(|fault| fault.inside("moveset"))?
                .map(|(_, moveset)| moveset),
            abilities: on_keys.iter().filter_map(know).collect(),
            on_keys,
            meters: spec.meters.clone(),
            triggers: Vec::new(),
            class,
        })
    }

    pub fn holds(&self, hand: Hand) -> bool {
        match hand {
            Hand::Weapon => self.armament.is_some(),
            Hand::Shield => self.shield.is_some(),

            Hand::Body => true,
        }
    }

    /// Whether the two make every attack alike.
    pub fn handles_like(&self, other: &Self) -> bool {
        (&self.stats, &self.armament, &self.shield, &self.moveset)
            == (&other.stats, &other.armament, &other.shield, &other.moveset)
    }

    pub fn ability(&self, name: &Name) -> Option<&Known> {
        self.abilities.iter().find(|known| known.name == *name)
    }
}
