//! Attacks that load, and can't be what their author meant.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Gauge;
use crate::basics::settings::Fault;
use crate::basics::units::seconds;
use crate::basics::{FighterId, Name};
use crate::fight::{Fight, Kit, Rules, Setup};
use crate::melee::Armament;
use crate::physics::Hand;

/// These attacks, and all that their links lead to.
fn with_links<'a>(names: impl IntoIterator<Item = &'a Name>, rules: &'a Rules) -> BTreeSet<&'a Name> {
    let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(names));
    while let Some(name) = waiting.pop() {
        if reached.insert(name) {
            let links = rules.melee.attacks.get(name).into_iter().flat_map(|attack| &attack.links);
            waiting.extend(links.filter_map(|link| link.to.as_ref()));
        }
    }
    reached
}

/// The arena's fighters, and then its hero with each weapon.
fn candidates(setup: &Setup) -> impl Iterator<Item = Kit> {
    let (rules, hero) = (&setup.rules, &setup.entrants[setup.hero().0].kit);
    let armed = rules.weapons.iter().map(move |(name, weapon)| Kit {
        armament: Some(Armament::new(name.clone(), Arc::clone(weapon), &rules.melee.arms)),
        moveset: None,
        ..Kit::clone(hero)
    });
    setup
        .entrants
        .iter()
        .map(|entrant| Kit::clone(&entrant.kit))
        .chain(armed)
        .filter(|kit| kit.armament.is_some())
}

fn makes(kit: &Kit, name: &Name, rules: &Rules) -> bool {
    with_links(rules.moveset_for(kit, kit.armament.as_ref()).names(), rules).contains(name)
}

/// The first fighter whose moveset leads to the attack, or else any.
fn maker(name: &Name, setup: &Setup) -> Option<Gauge> {
    let rules = &setup.rules;
    let mut kit =
        candidates(setup).find(|kit| makes(kit, name, rules)).or_else(|| candidates(setup).next())?;
    kit.shield = kit.shield.or_else(|| rules.shields.values().next().cloned());
    Some(Gauge::new(&Fight::proving_ground(rules, [kit.clone(), kit])?, FighterId(0)))
}

/// What is odd about each attack that `is_checked`. `asked_for` are those that a script makes by
/// name. A fault's path leads into the attack's entry.
pub fn warnings(setup: &Setup, asked_for: &[&Name], is_checked: impl Fn(&Name) -> bool) -> Vec<Fault> {
    let (rules, tuning) = (&setup.rules, &setup.rules.melee);
    let picked = rules.movesets.values().flat_map(|moveset| moveset.names());
    let fixed = [&tuning.bind.pommel, &tuning.bind.freed_wind, &tuning.shield.bash];
    let reached = with_links(picked.chain(fixed).chain(asked_for.iter().copied()), rules);
    let mut faults = Vec::new();
    for attack in
        tuning.attacks.keys().filter(|name| is_checked(name)).filter_map(|name| tuning.attack(name, None))
    {
        let name = &attack.name;
        let mut warn = |message: String| faults.push(Fault::new(message).inside(name));
        if !reached.contains(name) {
            warn(format!("no input or link reaches `{name}`: name it in a moveset, or in a link's `to`"));
        }
        let mut unshielded = setup
            .entrants
            .iter()
            .filter(|entrant| attack.hand() == Hand::Shield && entrant.kit.shield.is_none());
        if let Some(entrant) = unshielded.find(|entrant| makes(&entrant.kit, name, rules)) {
            warn(format!(
                "`{name}` strikes with a shield, and `{}` has none: give it a `shield`",
                entrant.spec.name
            ));
        }
        let Some(gauge) = maker(name, setup) else { continue };
        if gauge.reach(&attack).is_none() {
            warn(format!(
                "`{name}` lands at no distance: its path must cross the front at a body's height, and at {} of `reference_speed_m_s` or more",
                tuning.wound.least_speed
            ));
        }
        if let Some(ticks) = gauge.lag(&attack) {
            warn(format!(
                "the arm can't follow the path of `{name}`: it falls behind {:.2} s after the strike. Lengthen `active_s` or `windup_s`, raise `strength`, or ease the path",
                seconds(ticks)
            ));
        }
    }
    faults
}
