//! Attacks that load, and can't be what their author meant.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::gauge::Gauge;
use super::maker::Maker;
use crate::basics::Name;
use crate::basics::settings::Fault;
use crate::basics::units::seconds;
use crate::fight::{Kit, Rules, Setup};
use crate::melee::{Armament, Attack, Refusal};
use crate::physics::Hand;
use crate::resolution::Stat;

/// For an attack that nobody here has. Its maker may be in another arena, with any weapon and of
/// any size. The likeliest come first.
fn stand_ins<'a>(name: &'a Name, setup: &'a Setup) -> impl Iterator<Item = Kit> + 'a {
    let (rules, hero) = (&setup.rules, &setup.entrants[setup.hero().0].kit);
    let arm =
        |(name, weapon): (&Name, &Arc<_>)| Armament::new(name.clone(), Arc::clone(weapon), &rules.melee.arms);
    let mut armaments: Vec<Armament> =
        hero.armament.iter().cloned().chain(rules.weapons.iter().map(arm)).collect();
    let has_it = |armament: &Armament| {
        let moveset = armament.weapon.moveset.as_ref().and_then(|moveset| rules.movesets.get(moveset));
        moveset.is_some_and(|moveset| rules.with_sequels(moveset.names()).contains(name))
    };
    armaments.sort_by_cached_key(|armament| !has_it(armament));
    let sized = [2.0, 0.6].map(|size| (armaments.first().cloned(), size));
    let armed = armaments.into_iter().map(|armament| (Some(armament), hero.stats[Stat::Size]));
    armed.chain(sized).map(move |(armament, size)| {
        let mut kit = Kit { armament, shield: rules.shields.values().next().cloned(), ..Kit::clone(hero) };
        (kit.stats[Stat::Size], kit.stats[Stat::Energy]) = (size, *Stat::Energy.range().end());
        kit
    })
}

/// What is wrong with the attack, as this fighter makes it.
fn flaws(attack: &Attack, gauge: &Gauge, who: Option<&Maker>, rules: &Rules) -> Vec<String> {
    let name = &attack.name;
    let (who, energy) = who.map_or_else(
        || ("its maker".to_owned(), 0.0),
        |maker| (format!("`{}`", maker.role.name), maker.kit.stats[Stat::Energy]),
    );
    match gauge.refusal(attack) {
        Some(Refusal::NoEnergy) => {
            let cost = attack.numbers.energy;
            return vec![format!(
                "`{name}` costs {cost} energy, and {who} never has more than {energy}: lower its `energy`"
            )];
        }
        Some(Refusal::NoShield) => {
            return vec![format!("`{name}` strikes with a shield, and {who} has none: give it a `shield`")];
        }
        Some(refusal) => return vec![format!("{who} can't begin `{name}`: {refusal}")],
        None => {}
    }
    let nowhere = gauge.reach(attack).is_none().then(|| {
        format!(
            "`{name}` lands at no distance: its path must cross the front at a body's height, and at {} of `reference_speed_m_s` or more",
            rules.melee.wound.least_speed
        )
    });
    let lag = gauge.lag(attack).map(|ticks| {
        format!(
            "the arm can't follow the path of `{name}`: it falls behind {:.2} s after the strike. Lengthen `active_s` or `windup_s`, raise `strength`, or ease the path",
            seconds(ticks)
        )
    });
    nowhere.into_iter().chain(lag).collect()
}

/// A maker, with what it asks for and a gauge that it may share with others like it.
struct Owner<'a> {
    maker: &'a Maker,
    attacks: BTreeSet<Name>,
    gauge: Arc<Gauge>,
}

fn owners<'a>(makers: &'a [Maker], rules: &Arc<Rules>) -> Vec<Owner<'a>> {
    let mut owners: Vec<Owner<'a>> = Vec::new();
    for maker in makers {
        let is_alike = |owner: &&Owner<'_>| owner.maker.kit.handles_like(&maker.kit);
        let known = owners.iter().find(is_alike).map(|owner| Arc::clone(&owner.gauge));
        let gauge = known.or_else(|| Gauge::of_kit(Kit::clone(&maker.kit), rules).map(Arc::new));
        owners.extend(gauge.map(|gauge| Owner { maker, attacks: maker.asks_for(rules), gauge }));
    }
    owners
}

/// What is odd about each attack that `is_checked`. `asked_for` are those that a script or any
/// rule makes by name. A fault's path leads into the attack's entry.
pub fn warnings(
    setup: &Setup,
    makers: &[Maker],
    asked_for: &[&Name],
    is_checked: impl Fn(&Name) -> bool,
) -> Vec<Fault> {
    let (rules, tuning) = (&setup.rules, &setup.rules.melee);
    let picked = rules.movesets.values().flat_map(|moveset| moveset.names());
    let fixed = [&tuning.bind.pommel, &tuning.bind.freed_wind, &tuning.shield.bash];
    let mut reached = rules.with_sequels(picked.chain(fixed).chain(asked_for.iter().copied()));
    reached.extend(makers.iter().flat_map(|maker| rules.repertoire(&maker.kit)));
    let (owners, mut faults) = (owners(makers, rules), Vec::new());
    for attack in
        tuning.attacks.keys().filter(|name| is_checked(name)).filter_map(|name| tuning.attack(name, None))
    {
        let name = &attack.name;
        let unreached = (!reached.contains(name))
            .then(|| format!("no input or link reaches `{name}`: name it in a moveset, or in a link's `to`"));
        // A fighter with no weapon at all gets one warning, and not one for each attack.
        let has_it = |owner: &&Owner<'_>| {
            owner.attacks.contains(name)
                && (attack.hand() == Hand::Shield || owner.maker.kit.holds(attack.hand()))
        };
        let is_here = |owner: &&Owner<'_>| owner.maker.role.phases.is_some();
        let has_fighter = owners.iter().filter(has_it).any(|owner| is_here(&owner));
        let mut judged =
            owners.iter().filter(has_it).filter(|owner| is_here(owner) == has_fighter).peekable();
        let found = if judged.peek().is_some() {
            judged
                .map(|owner| flaws(&attack, &owner.gauge, Some(owner.maker), rules))
                .find(|found| !found.is_empty())
        } else {
            let gauges = stand_ins(name, setup).filter_map(|kit| Gauge::of_kit(kit, rules));
            let mut tried = gauges.map(|gauge| flaws(&attack, &gauge, None, rules));
            tried.next().filter(|first| !first.is_empty() && tried.all(|found| !found.is_empty()))
        };
        let messages = unreached.into_iter().chain(found.into_iter().flatten());
        faults.extend(messages.map(|message| Fault::new(message).inside(name)));
    }
    faults
}
