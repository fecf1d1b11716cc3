//! The controls that this game has, and that matter now.

use serde::Serialize;

use super::{Command as C, Scene};
use crate::basics::Name;
use crate::basics::units::Tick;
use crate::melee::Button;

#[derive(Clone, Debug, Serialize)]
pub struct Offer {
    pub commands: &'static [C],
    pub name: String,
    /// Whether it is a way out of a bind that would work now.
    pub is_favoured: bool,
}

/// A move or an ability on a number key.
#[derive(Clone, Debug, Serialize)]
pub struct OnKey {
    pub command: C,
    pub name: Name,
    pub is_ready: bool,
    pub cooldown: Tick,
}

/// The most needed first.
pub(super) fn offers(scene: Scene<'_>) -> Vec<Offer> {
    let (viewer, fencer) = (scene.viewer, &scene.fighter(scene.viewer).fencer);
    let own = |button, usual| scene.fight.move_for(viewer, button).map_or(usual, |(name, _)| name.as_str());
    let all: Vec<(bool, &'static [C], &str)> = if scene.bind_of(viewer).is_some() {
        vec![
            (true, &[C::Wind], "wind"),
            (true, &[C::Displace], "displace"),
            (true, &[C::Withdraw], "withdraw"),
            (true, &[C::Pommel], "pommel"),
            (true, &[C::Grapple], "grapple"),
        ]
    } else if let Some(grapple) = scene.grapple_of(viewer) {
        let holds = grapple.holder == viewer;
        vec![(holds, &[C::Stab], "stab"), (holds, &[C::Absorb], "absorb"), (!holds, &[C::Escape], "escape")]
    } else {
        let (blades_meet, has_own_parry) =
            (scene.rules().melee.blades_meet, scene.has_own(viewer, Button::Parry));
        let can_seize =
            scene.has_grapples() && scene.mark_of(viewer).is_some_and(|mark| scene.openness(mark).is_some());
        vec![
            (scene.weapon_in_reach(viewer).is_some(), &[C::Grab], "pick up"),
            (can_seize, &[C::Grab], "grapple"),
            (true, &[C::Forward, C::Left, C::Back, C::Right], "move"),
            (true, &[C::Strike], "strike"),
            (!fencer.moveset.heavy.is_empty(), &[C::Heavy], "heavy"),
            (blades_meet, &[C::GuardHigh, C::GuardLeft, C::GuardLow, C::GuardRight], "guard"),
            (blades_meet || has_own_parry, &[C::Parry], own(Button::Parry, "parry")),
            (fencer.shield.is_some(), &[C::Bash], "bash"),
            (true, &[C::Dodge], own(Button::Dodge, "dodge")),
            (scene.setup().entrants.len() > 2, &[C::NextTarget], "target"),
            (blades_meet && !has_own_parry, &[C::Beat], "beat"),
        ]
    };
    let offered = all.into_iter().filter(|&(is_offered, ..)| is_offered);
    offered
        .map(|(_, commands, name)| Offer {
            commands,
            name: name.to_owned(),
            is_favoured: is_favoured(commands, scene),
        })
        .collect()
}

fn is_favoured(commands: &[C], scene: Scene<'_>) -> bool {
    let bind = scene.bind_of(scene.viewer).and_then(|bind| Some((bind, bind.side_of(scene.viewer)?)));
    let exit = C::EXITS.into_iter().find(|(command, _)| commands.contains(command));
    bind.zip(exit).is_some_and(|((bind, side), (_, exit))| {
        bind.favours(side, exit, scene.world(), &scene.rules().melee)
    })
}

pub(super) fn on_keys(scene: Scene<'_>) -> Vec<OnKey> {
    let fighter = scene.fighter(scene.viewer);
    let entry = |(command, name): (C, &Name)| {
        let cooldown = fighter.caster.cooldown_left(name);
        let is_ready = match fighter.kit.ability(name) {
            Some(known) => cooldown == 0 && fighter.combatant.energy >= known.ability.energy,
            None => scene.allows(scene.viewer, name),
        };
        OnKey { command, name: name.clone(), is_ready, cooldown }
    };
    C::abilities().zip(&fighter.kit.on_keys).map(entry).collect()
}
