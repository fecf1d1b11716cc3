//! What an attack's row of figures would hide.

use super::Bench;
use super::frames::Card;
use super::trial::{DEFENDER, TrialOutcome};
use crate::basics::units::ticks;
use crate::melee::{ClashOutcome, Property, Side};
use crate::resolution::PoiseState;

/// Less of a shove than this is the ordinary pushback of a hit.
const NOTABLE_PUSH_M: f32 = 0.7;

pub fn on(card: &Card, bench: &Bench) -> Vec<String> {
    let numbers = &card.choice.attack.numbers;
    let hold = (numbers.hold_s > 0.0).then(|| {
        let damage = numbers.held_damage.unwrap_or(1.0);
        format!("measured unheld: it can wait {} ticks, for {damage} times the damage", ticks(numbers.hold_s))
    });
    let windows = numbers.windows.iter().filter_map(|window| {
        let what = match window.does {
            Property::Armor => "armor",
            Property::Untouchable => "untouchable",
            Property::Travel { .. } | Property::Turn { .. } => return None,
        };
        Some(format!("{what} from {} to {} s", window.from_s, window.to_s))
    });
    let slides =
        card.block.as_ref().is_some_and(|block| block.outcome == TrialOutcome::Stopped(ClashOutcome::Slide));
    let slide =
        slides.then(|| "it slides off the guard and misses, so its figure on block is a whiff's".to_owned());
    hold.into_iter()
        .chain(windows)
        .chain(slide)
        .chain(other_side(card, bench))
        .chain(on_the_target(card))
        .collect()
}

/// An idle blade hangs on one side, and can be in the way of a cut that is mirrored.
fn other_side(card: &Card, bench: &Bench) -> Option<String> {
    let mut moves = bench.moves().iter();
    let mirrored = moves.find(|other| {
        other.attack.name == card.choice.attack.name && other.attack.side == Some(Side::Left)
    })?;
    let trial = card.stage.try_out(mirrored, []);
    (card.hit.lands() && !trial.lands())
        .then(|| format!("made to the left it doesn't land on an idle fighter: {}", trial.outcome))
}

fn on_the_target(card: &Card) -> Vec<String> {
    let Some(contact) = card.hit.contact.filter(|_| card.hit.lands()) else { return Vec::new() };
    let [struck, freed] = [contact + 1, card.hit.free_at[1].max(card.hit.free_at[0])]
        .map(|tick| card.stage.replay(&card.hit, tick));
    let state = struck.fight().fighter(DEFENDER).combatant.poise.state;
    let stagger = (state != PoiseState::Normal).then(|| {
        format!("it breaks poise ({}), and the stagger counts in its figure on hit", <&str>::from(state))
    });
    let moved_m = freed.fight().body(DEFENDER).position.x - struck.fight().body(DEFENDER).position.x;
    let shove = (!(-0.1..NOTABLE_PUSH_M).contains(&moved_m)).then(|| {
        format!("it {} the target {:.1} m", if moved_m < 0.0 { "pulls" } else { "pushes" }, moved_m.abs())
    });
    stagger.into_iter().chain(shove).collect()
}
