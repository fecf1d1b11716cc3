//! A fighter's class, gear and abilities, looked up in the rules.

use std::sync::Arc;

use super::{FighterSpec, Rules};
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
        let know = |(index, name)| match look_up(&rules.abilities, "ability", name) {
            Ok((name, ability)) => Ok(Known { name, ability }),
            Err(fault) => Err(fault.inside(&index).inside("abilities")),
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
            abilities: spec
                .abilities
                .as_ref()
                .unwrap_or(&class.abilities)
                .iter()
                .enumerate()
                .map(know)
                .collect::<Result<_, _>>()?,
            class,
        })
    }

    pub fn holds(&self, hand: Hand) -> bool {
        match hand {
            Hand::Weapon => self.armament.is_some(),
            Hand::Shield => self.shield.is_some(),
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
