//! The five poise states, with their thresholds and who is in each.

use strum::IntoEnumIterator;

use crate::basics::FighterId;
use crate::play::Scene;
use crate::resolution::PoiseState;
use crate::tui::pane::{Pane, length, shortened};
use crate::tui::theme::{self, ink, label};

/// Whether anybody has a blow that costs any.
pub fn is_in_play(scene: Scene<'_>) -> bool {
    let tuning = &scene.rules().melee;
    let shakes = |id| {
        let fighter = scene.fighter(id);
        let mut attacks = fighter.fencer.moveset.names().filter_map(|name| tuning.attacks.get(name));
        attacks.any(|attack| attack.poise > 0.0)
            || fighter.kit.abilities.iter().any(|known| known.ability.poise > 0.0)
    };
    scene.setup().ids().any(|id| scene.fighter(id).combatant.poise.is_staggered() || shakes(id))
}

/// The states of the viewer and its target, on one line.
pub fn draw_folded(pane: &mut Pane<'_>, scene: Scene<'_>) {
    let entry = |id: FighterId| {
        let state = scene.fighter(id).combatant.poise.state;
        let color = if state == PoiseState::Normal { theme::LABEL } else { theme::POISE };
        [label(" "), theme::tag(scene, id), ink(format!(" {}", shortened(&format!("{state:?}"), 7)), color)]
    };
    let pair = [Some(scene.viewer), scene.mark_of(scene.viewer)].into_iter().flatten();
    pane.text(0, 0, std::iter::once(theme::heading("POISE")).chain(pair.flat_map(entry)));
}

pub fn draw(pane: &mut Pane<'_>, scene: Scene<'_>) {
    pane.text(0, 0, [theme::heading("POISE")]);
    let room = length(pane.width() - 17);
    for (y, state) in (1..).zip(PoiseState::iter()) {
        let occupants: Vec<_> = scene
            .setup()
            .ids()
            .filter(|&id| scene.fighter(id).is_here() && scene.fighter(id).combatant.poise.state == state)
            .collect();
        let color = match state {
            _ if occupants.is_empty() => theme::LABEL,
            PoiseState::Normal => theme::TEXT,
            _ => theme::POISE,
        };
        let threshold =
            scene.rules().combat.poise.of(state).map(|stagger| label(format!("{:>3.0}", stagger.threshold)));
        pane.text(
            0,
            y,
            [ink(format!("{} {:<11}", state.symbol(), format!("{state:?}")), color)]
                .into_iter()
                .chain(threshold),
        );
        if 2 * occupants.len() > room {
            pane.right(y, [ink(format!("{} fighters", occupants.len()), color)]);
        } else if !occupants.is_empty() {
            let leader = ink("·".repeat(room - 2 * occupants.len()), theme::FAINT);
            pane.right(
                y,
                std::iter::once(leader)
                    .chain(occupants.iter().flat_map(|&id| [label(" "), theme::tag(scene, id)])),
            );
        }
    }
}
