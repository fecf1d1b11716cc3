//! Links, played out: is each a true string, or how long can the target act between the two blows?

use std::fmt;

use serde_json::json;

use super::frames::Card;
use super::trial::{ATTACKER, DEFENDER, LONGEST, STRIKE};
use super::{Bench, Cell};
use crate::basics::units::Tick;
use crate::fight::{Fight, Happening, Intent, Order};
use crate::melee::{Footwork, Link, LinkOutcome, Trigger};
use crate::text::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LinkVerdict {
    /// The ticks on which the target can act between the two. With none, it is a true string.
    Gap(Tick),
    /// The second blow touches nothing, as when the first has pushed the target away.
    Misses,
    /// It could not be made, as for want of energy.
    Refused,
    /// It leads to no one attack, or comes after no contact.
    Cancel,
}

/// A link, after one of its outcomes.
#[derive(Clone, Debug)]
pub struct LinkedPair {
    link: Link,
    on: LinkOutcome,
    verdict: LinkVerdict,
    /// If it misses from the best distance: a nearer one in metres, and the verdict from there.
    nearer: Option<(f32, LinkVerdict)>,
}

/// Each string is played from its first blow, so that pushback and decay add up as in a fight.
pub(super) fn measure(cards: &mut [Card], bench: &Bench) -> Result<(), Error> {
    // For an attack that only links lead to: the fight as it begins, along its string.
    let mut arrivals: Vec<Option<Fight>> = vec![None; cards.len()];
    for index in 0..cards.len() {
        let card = &cards[index];
        let begun = |trial| card.stage.replay(trial, STRIKE + 1).fight().clone();
        let mut sequences = Vec::new();
        for (link, &on) in
            card.choice.attack.numbers.links.iter().flat_map(|link| link.on.iter().map(move |on| (link, on)))
        {
            let start = match on {
                _ if link.to.is_none() => None,
                LinkOutcome::Hit => Some(arrivals[index].clone().unwrap_or_else(|| begun(&card.hit))),
                LinkOutcome::Block => card.block.as_ref().map(begun),
                LinkOutcome::Whiff => None,
            };
            let (verdict, linked) = start.map_or((LinkVerdict::Cancel, None), |start| play(start, link));
            let next = cards.iter().position(|next| {
                Some(&next.choice.attack.name) == link.to.as_ref() && next.choice.trigger == Trigger::Name
            });
            if let Some(next) = next.filter(|&next| on == LinkOutcome::Hit && arrivals[next].is_none()) {
                arrivals[next] = linked.filter(|_| verdict != LinkVerdict::Misses);
            }
            let is_opener = on == LinkOutcome::Hit && arrivals[index].is_none();
            let nearer = if verdict == LinkVerdict::Misses && is_opener {
                from_nearer(card, link, bench)?
            } else {
                None
            };
            sequences.push(LinkedPair { link: link.clone(), on, verdict, nearer });
        }
        cards[index].links = sequences;
    }
    Ok(())
}

/// The furthest start, short of the best distance, from which the second blow still arrives.
fn from_nearer(card: &Card, link: &Link, bench: &Bench) -> Result<Option<(f32, LinkVerdict)>, Error> {
    const STEP_M: f32 = 0.1;
    let nearest_m = bench.span(&card.choice).from_m;
    let distances = std::iter::successors(Some(bench.best_m(&card.choice) - STEP_M), |distance_m| {
        Some(distance_m - STEP_M)
    });
    for distance_m in distances.take_while(|&distance_m| distance_m >= nearest_m) {
        let (verdict, _) = play(bench.at(distance_m)?.replay(&card.hit, STRIKE + 1).fight().clone(), link);
        if let LinkVerdict::Gap(_) = verdict {
            return Ok(Some((distance_m, verdict)));
        }
    }
    Ok(None)
}

/// Takes the link as early as it can be. Also returns the fight as the second attack begins.
fn play(mut fight: Fight, link: &Link) -> (LinkVerdict, Option<Fight>) {
    let (mut has_pressed, mut linked, mut free_ticks) = (false, None, 0);
    for _ in 0..LONGEST {
        let fencer = &fight.fighter(ATTACKER).fencer;
        let intents =
            match fencer.swing().and_then(|swing| swing.release.clone().filter(|_| swing.is_poised())) {
                Some(release) => vec![release.into()],
                None if fencer.sequel().is_some() && !std::mem::replace(&mut has_pressed, true) => {
                    vec![Intent::Move(link.footwork()), link.input.into(), Intent::Move(Footwork::Stop)]
                }
                None => Vec::new(),
            };
        let was_free = fight.can_act(DEFENDER);
        let orders: Vec<Order> = intents.into_iter().map(|intent| Order { by: ATTACKER, intent }).collect();
        let (mut has_begun, mut has_met, mut is_freed, mut is_over) = (false, false, false, false);
        for logged in fight.step(&orders) {
            match logged.happening {
                Happening::Swing { .. } => has_begun = true,
                Happening::Ready { by: DEFENDER, .. } => is_freed = true,
                Happening::Hit { .. } | Happening::Clash { .. } => has_met = true,
                Happening::Ignored { .. } => is_over = true,
                Happening::Whiff { .. } | Happening::Wall { .. } => {
                    is_over = linked.is_some() || !has_pressed;
                }
                _ => {}
            }
        }
        free_ticks += Tick::from(has_pressed && (was_free || is_freed));
        if has_met && linked.is_some() {
            return (LinkVerdict::Gap(free_ticks), linked);
        }
        linked = linked.or_else(|| has_begun.then(|| fight.clone()));
        if is_over {
            break;
        }
    }
    (if has_pressed && linked.is_none() { LinkVerdict::Refused } else { LinkVerdict::Misses }, linked)
}

impl fmt::Display for LinkedPair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = self.link.step.map(|step| format!("{step} ")).unwrap_or_default();
        write!(f, "on {}, {step}{}", self.on, self.link.input)?;
        self.link.to.iter().try_for_each(|to| write!(f, " → {to}"))?;
        if let Some((distance_m, _)) = self.nearer {
            write!(f, ": out of reach at the best distance; from {distance_m:.2} m")?;
        }
        match self.nearer.map_or(self.verdict, |(_, verdict)| verdict) {
            LinkVerdict::Gap(0) => f.write_str(": a true string"),
            LinkVerdict::Gap(1) => f.write_str(": not a true string, by 1 tick"),
            LinkVerdict::Gap(ticks) => write!(f, ": not a true string, by {ticks} ticks"),
            LinkVerdict::Misses => f.write_str(": out of reach"),
            LinkVerdict::Refused => f.write_str(": it can't be made from there"),
            LinkVerdict::Cancel => {
                write!(f, ": from {} to {} ticks after", self.link.span().start(), self.link.span().end())
            }
        }
    }
}

pub(super) fn cell(sequences: &[LinkedPair]) -> Cell {
    let record = |LinkedPair { link, on, verdict, .. }: &LinkedPair| {
        json!({
            "on": on.to_string(),
            "input": link.input.to_string(),
            "step": link.step.map(|step| step.to_string()),
            "to": link.to.as_ref().map(ToString::to_string),
            "true_string": *verdict == LinkVerdict::Gap(0),
            "gap_ticks": if let LinkVerdict::Gap(ticks) = verdict { Some(ticks) } else { None },
        })
    };
    let text = sequences.iter().map(LinkedPair::to_string).collect::<Vec<_>>().join("; ");
    Cell::Records { json: sequences.iter().map(record).collect(), text }
}
