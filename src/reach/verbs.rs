//! Meters, costs and triggers that load, and can't be what their author meant.

use std::collections::BTreeSet;

use super::Maker;
use crate::basics::Name;
use crate::basics::settings::Fault;
use crate::fight::{EventPattern, Rules};
use crate::melee::{Button, Property};
use crate::resolution::{Effect, Stat};

/// Where a warning's path starts.
pub enum Blamed<'a> {
    Maker(&'a Maker),
    Tuning,
}

/// Every change that an effect anywhere makes to this meter.
fn changes<'a>(meter: &'a Name, makers: &'a [Maker], rules: &'a Rules) -> impl Iterator<Item = f32> {
    let names = rules.melee.listings().map(|listing| listing.name).chain(rules.abilities.keys());
    let triggers =
        makers.iter().flat_map(|maker| &maker.kit.triggers).flat_map(|trigger| &trigger.spec.effects);
    let weapons = rules.weapons.values().flat_map(|weapon| &weapon.effects);
    names.flat_map(|name| rules.effects_of(name)).chain(triggers).chain(weapons).filter_map(move |rule| {
        if let Effect::Meter(name, change) = &rule.does { (name == meter).then_some(*change) } else { None }
    })
}

/// Why a fighter could never pay, if it couldn't.
fn unpayable(maker: &Maker, meter: &Name, cost: f32, is_raised: bool) -> Option<String> {
    match maker.kit.meters.get(meter) {
        _ if cost <= 0.0 => None,
        None => Some("has no such meter".to_owned()),
        Some(spec) if spec.max < cost => Some(format!("never has more than {}", spec.max)),
        Some(spec) if spec.start < cost && spec.per_s <= 0.0 && !is_raised => {
            Some(format!("starts with {}, and nothing gives it more", spec.start))
        }
        Some(_) => None,
    }
}

fn has_window(names: &BTreeSet<Name>, rules: &Rules, is_it: fn(&Property) -> bool) -> bool {
    let mut windows = names.iter().filter_map(|name| rules.melee.terms(name)).flat_map(|terms| terms.windows);
    windows.any(|window| is_it(&window.does))
}

/// Why an owner can't have an event, if it can't.
fn impossibility(on: &EventPattern, maker: &Maker, makers: &[Maker], rules: &Rules) -> Option<String> {
    let (own, kit) = (maker.asks_for(rules), &maker.kit);
    let [is_by, is_to] = ["by", "to"].map(|field| on.asks_for(field, "self"));
    let lacks_window = |is_it: fn(&Property) -> bool, window: &str| {
        if is_to {
            return (!has_window(&own, rules, is_it)).then(|| format!("it has no move with a `{window}`"));
        }
        let is_anyones = makers.iter().any(|other| has_window(&other.asks_for(rules), rules, is_it));
        (!is_anyones).then(|| format!("nobody here has a move with a `{window}`"))
    };
    let has_none = |field: &str, mut names: &mut dyn Iterator<Item = &Name>| {
        (is_by && !(&mut names).any(|name| on.accepts(field, name.as_str())))
            .then(|| format!("it has no such {field}"))
    };
    let is_replaced =
        |button| is_by && rules.moveset_for(kit, kit.armament.as_ref()).table(button).is_whole();
    match on.name {
        "deflected" => lacks_window(|does| matches!(does, Property::Deflect { .. }), "Deflect"),
        "blocked" => lacks_window(|does| matches!(does, Property::Block { .. }), "Block"),
        "clash" | "bind" | "bind_move" | "bind_end" | "shield_worn" if !rules.melee.blades_meet => {
            Some("blades don't meet in this game".into())
        }
        "parry" if is_replaced(Button::Parry) => Some("its parry is a move, whose event is `move`".into()),
        "dodge" if is_replaced(Button::Dodge) => Some("its dodge is a move, whose event is `move`".into()),
        "shielded" | "shield_worn" if is_to && kit.shield.is_none() => Some("it has no shield".into()),
        "move" => has_none("move", &mut own.iter().filter(|name| rules.melee.moves.contains_key(name))),
        "cast" => has_none("ability", &mut own.iter().filter(|name| rules.abilities.contains_key(name))),
        "meter" => has_none("meter", &mut kit.meters.keys()),
        "trigger" => has_none("trigger", &mut kit.triggers.iter().map(|trigger| &trigger.spec.name)),
        "swing" | "commit" | "whiff" => {
            let attacks = own.iter().filter_map(|name| rules.melee.attacks.get_key_value(name));
            has_none("attack", &mut attacks.map(|(name, attack)| attack.reports_as.as_ref().unwrap_or(name)))
        }
        _ => None,
    }
}

pub fn verb_warnings<'a>(makers: &'a [Maker], rules: &Rules) -> Vec<(Blamed<'a>, Fault)> {
    let mut found = Vec::new();
    for maker in makers {
        let (who, own) = (&maker.role.name, maker.asks_for(rules));
        for (name, _) in maker.kit.meters.iter().filter(|(_, spec)| spec.per_s == 0.0) {
            let is_paid = rules.melee.listings().any(|listing| listing.terms.costs.contains_key(name));
            if !is_paid && changes(name, makers, rules).all(|change| change == 0.0) {
                let message = format!(
                    "nothing changes `{name}`: name it in `costs` or a `Meter` effect, or give it a `per_s`"
                );
                found.push((Blamed::Maker(maker), Fault::new(message).inside(name).inside("meters")));
            }
        }
        for listing in rules.melee.listings().filter(|listing| own.contains(listing.name)) {
            let name = listing.name;
            for (meter, &cost) in listing.terms.costs {
                let is_raised = changes(meter, makers, rules).any(|change| change > 0.0);
                found.extend(unpayable(maker, meter, cost, is_raised).map(|why| {
                    let fault = Fault::new(format!(
                        "`{name}` costs {cost} of `{meter}`, which can never be paid: `{who}` {why}"
                    ));
                    (Blamed::Tuning, listing.blame(fault.inside(meter).inside("costs")))
                }));
            }
            let (cost, most) = (listing.terms.energy, maker.kit.stats[Stat::Energy]);
            if cost > most && rules.melee.moves.contains_key(name) {
                let message = format!(
                    "`{name}` costs {cost} energy, and `{who}` never has more than {most}: lower its `energy`"
                );
                found.push((Blamed::Tuning, listing.blame(Fault::new(message).inside("energy"))));
            }
        }
        for (index, trigger) in maker.kit.triggers.iter().enumerate() {
            // It may get what it needs in another phase.
            let versions = makers.iter().filter(|other| other.role.name == *who);
            let reasons = versions.map(|version| impossibility(trigger.on.as_ref()?, version, makers, rules));
            if let Some(why) = reasons.collect::<Option<Vec<_>>>().and_then(|mut all| all.pop()) {
                let fault = Fault::new(format!("the trigger `{}` can never fire: {why}", trigger.spec.name));
                found.push((Blamed::Maker(maker), fault.inside("on").inside(&index).inside("triggers")));
            }
        }
    }
    found
}
