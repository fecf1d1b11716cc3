//! What an attack's row of figures would hide.

use super::card::Card;
use super::trial::TrialOutcome;
use crate::basics::printable;
use crate::basics::units::{Tick, seconds, ticks};
use crate::bout::Cues;
use crate::melee::{ClashOutcome, Side, Terms};
use crate::resolution::{PoiseState, Stat};
use crate::trial::{ATTACKER, DEFENDER, STRIKE, run};

/// Less of a shove than this is the ordinary pushback of a hit.
const NOTABLE_PUSH_M: f32 = 0.7;

pub fn on(card: &Card) -> Vec<String> {
    let (bench, attack) = (&card.subject.bench, &card.choice().attack);
    if let Some(refusal) = bench.gauge().refusal(attack) {
        return vec![format!("it can't be begun: {refusal}")];
    }
    let role = &bench.makers[ATTACKER.0].role;
    let phase = role.phases.filter(|&phases| phases > 0).map(|phases| {
        format!("`{}` has it only from phase {phases} on, and it is measured there", role.name)
    });
    let hold = (attack.numbers.hold_s > 0.0).then(|| {
        let (wait, damage) = (ticks(attack.numbers.hold_s), attack.numbers.held_damage.unwrap_or(1.0));
        format!("measured unheld: it can wait {wait} ticks, for {damage} times the damage")
    });
    let slides =
        card.block.as_ref().is_some_and(|block| block.outcome == TrialOutcome::Stopped(ClashOutcome::Slide));
    let slide =
        slides.then(|| "it slides off the guard and misses, so its figure on block is a whiff's".to_owned());
    let beaten: Vec<String> = attack.numbers.beats.iter().map(ToString::to_string).collect();
    let beats = (!beaten.is_empty()).then(|| format!("it beats {}", beaten.join(" and ")));
    let own = phase
        .into_iter()
        .chain(on_terms(attack.numbers.terms()))
        .chain(beats)
        .chain(hold)
        .chain(windows(card));
    own.chain(slide).chain(other_side(card)).chain(on_the_target(card)).collect()
}

/// Measuring waives these.
pub(super) fn on_terms(terms: Terms<'_>) -> impl Iterator<Item = String> {
    let when = terms.when.map(|when| format!("only when {}", printable(when)));
    let costs = terms.costs.iter().map(|(meter, cost)| format!("it costs {cost} of {meter}"));
    let cooldown = (terms.cooldown_s > 0.0).then(|| format!("{} s of cooldown", terms.cooldown_s));
    when.into_iter().chain(costs).chain(cooldown)
}

/// Heft and `attack_speed` move a window, and the end of the recovery closes it. So it is timed.
fn windows(card: &Card) -> Vec<String> {
    const NAMED: [&str; 4] = ["armor", "untouchable", "deflect", "block"];
    let mut open: [Vec<Tick>; 4] = Default::default();
    run(&mut card.far.fight(), &mut [&mut Cues(&card.whiff.cues)], |fight| {
        for (ticks, name) in open.iter_mut().zip(NAMED) {
            let is_open =
                fight.fighter(ATTACKER).fencer.open_windows().any(|open| <&str>::from(open) == name);
            ticks.extend(is_open.then(|| fight.tick() - 1 - STRIKE));
        }
        (fight.tick() >= card.whiff.free_at[ATTACKER.0]).then_some(())
    });
    let spans = open.iter().zip(NAMED).flat_map(|(ticks, name)| {
        ticks.chunk_by(|a, b| a + 1 == *b).filter_map(move |span| {
            Some(format!("{name} from {:.2} to {:.2} s", seconds(*span.first()?), seconds(span.last()? + 1)))
        })
    });
    spans.collect()
}

/// An idle blade hangs on one side, and can be in the way of a cut that is mirrored.
fn other_side(card: &Card) -> Option<String> {
    let mut moves = card.subject.bench.gauge().moves().iter();
    let mirrored = moves.find(|other| {
        other.attack.name == card.choice().attack.name && other.attack.side == Some(Side::Left)
    })?;
    let trial = card.stage.try_out(mirrored, []);
    (card.hit.lands() && !trial.lands())
        .then(|| format!("made to the left it doesn't land on an idle fighter: {}", trial.outcome))
}

fn on_the_target(card: &Card) -> Vec<String> {
    let Some(contact) = card.hit.contact.filter(|_| card.hit.lands()) else { return Vec::new() };
    let freed_at = card.hit.free_at.into_iter().fold(contact + 1, Tick::max);
    let [struck, freed] = [contact + 1, freed_at].map(|tick| card.stage.replay(&card.hit.cues, tick));
    let target = &struck.fighter(DEFENDER).combatant;
    let kills = (card.hit.health_lost >= target.stats[Stat::Health]).then(|| {
        format!(
            "it kills `{}` from full health; its figures are those on one who survives",
            card.subject.bench.names()[1]
        )
    });
    let stagger = (target.poise.state != PoiseState::Normal).then(|| {
        format!(
            "it breaks poise ({}), and the stagger counts in its figure on hit",
            <&str>::from(target.poise.state)
        )
    });
    let seizes = struck
        .grapple_of(DEFENDER)
        .map(|_| "it seizes the target, and its figure on hit is from when they part".into());
    let moved_m = freed.body(DEFENDER).position.x - struck.body(DEFENDER).position.x;
    let shove = (seizes.is_none() && !(-0.1..NOTABLE_PUSH_M).contains(&moved_m)).then(|| {
        format!("it {} the target {:.1} m", if moved_m < 0.0 { "pulls" } else { "pushes" }, moved_m.abs())
    });
    [kills, stagger, seizes, shove].into_iter().flatten().collect()
}
