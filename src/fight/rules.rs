//! The tuning that the simulation reads, with every name in it checked.

use std::sync::Arc;

use super::{FighterSpec, Kit};
use crate::ability::Ability;
use crate::basics::settings::{Check, Fault, settings};
use crate::basics::{Catalog, Name, look_up, suggest};
use crate::melee::{Armament, MeleeTuning, Moveset, Shield, Weapon};
use crate::physics::PhysicsTuning;
use crate::pvp::PvpTuning;
use crate::resolution::{Armor, Class, CombatTuning};

settings! {
    /// Each field is a file of `tuning/`.
    pub struct Rules also has_sound_references {
        combat: CombatTuning,
        physics: PhysicsTuning,
        melee: MeleeTuning,
        pvp: PvpTuning,

        movesets: Catalog<Moveset>,
        weapons: Catalog<Weapon>,
        armor: Catalog<Armor>,
        shields: Catalog<Shield>,
        classes: Catalog<Class>,
        abilities: Catalog<Ability>,
        templates: Catalog<FighterSpec>,
    }


}

impl Rules {
    /// The moveset of a fighter with this kit, while it holds this.
    pub fn moveset_for(&self, kit: &Kit, armament: Option<&Armament>) -> Arc<Moveset> {
        let name = armament.and_then(|armament| armament.weapon.moveset.as_ref());
        let of_weapon = self.movesets.get(name.unwrap_or(&self.melee.default_moveset));
        kit.moveset.as_ref().or(of_weapon).cloned().unwrap_or_default()
    }

    /// The move or the ability that `use` means by a name, as its catalog spells it.
    pub fn usable(&self, name: &Name) -> Result<Name, Fault> {
        let known = || self.melee.moves.keys().chain(self.abilities.keys());
        let what = if self.melee.moves.is_empty() { "ability" } else { "move or ability" };
        known()
            .find(|known| *known == name)
            .cloned()
            .ok_or_else(|| Fault::new(suggest(what, name.as_str(), known())))
    }

    fn check_movesets(&self) -> Check {
        let check = |name| look_up(&self.movesets, "moveset", name).map(drop);
        check(&self.melee.default_moveset)
            .map_err(|fault| fault.inside("default_moveset").inside("melee"))?;
        for (name, weapon) in &self.weapons {
            let blame = |fault: Fault| fault.inside("moveset").inside(name).inside("weapons");
            weapon.moveset.iter().try_for_each(check).map_err(blame)?;
        }
        self.movesets.iter().try_for_each(|(name, moveset)| {
            moveset.check_references(&self.melee).map_err(|fault| fault.inside(name).inside("movesets"))
        })
    }

    fn has_sound_references(&self) -> Check {
        self.melee.check_listings()?;
        self.check_movesets()?;
        for (name, class) in &self.classes {
            for (index, ability) in class.abilities.iter().enumerate() {
                self.usable(ability).map_err(|fault| {
                    fault.inside(&index).inside("abilities").inside(name).inside("classes")
                })?;
            }
        }
        self.templates.iter().try_for_each(|(name, spec)| {
            Kit::new(spec, self).map(drop).map_err(|fault| fault.inside(name).inside("templates"))
        })
    }
}
