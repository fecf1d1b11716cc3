//! Links, played out: is each a true string, or how long can the target act between the two blows?

use std::fmt;

use serde_json::json;

use super::Cell;
use super::bench::Subject;
use super::card::Card;
use super::trial::Trial;
use crate::basics::units::Tick;
use crate::bout::{Cue, Cues};
use crate::fight::{Fight, Happening, Intent, Order};
use crate::melee::{Footwork, Link, LinkOutcome};
use crate::trial::{ATTACKER, DEFENDER, STRIKE, run};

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

/// Each card's links. A string is played from its first blow, so that pushback and decay add up
/// as in a fight.
pub fn measure(cards: &[Card]) -> Vec<Vec<LinkedPair>> {
    // For an attack that only links lead to: the fight as it begins, along its string.
    let mut arrivals: Vec<Option<Fight>> = vec![None; cards.len()];
    let follows_only = |card: &Card| {
        card.subject
            .bench
            .gauge()
            .moves()
            .iter()
            .all(|opener| opener.attack.name != card.choice().attack.name)
    };
    let links_of = |(index, card): (usize, &Card)| {
        let (arrival, mut pairs) = (arrivals[index].take(), Vec::new());
        let begun = |trial: &Trial| card.stage.replay(&trial.cues, STRIKE + 1);
        for (link, &on) in card
            .choice()
            .attack
            .numbers
            .links
            .iter()
            .flat_map(|link| link.on.iter().map(move |on| (link, on)))
        {
            let start = match on {
                _ if link
                    .to
                    .as_ref()
                    .is_none_or(|to| !card.subject.bench.tuning().attacks.contains_key(to)) =>
                {
                    None
                }
                LinkOutcome::Hit => Some(arrival.clone().unwrap_or_else(|| begun(&card.hit))),
                LinkOutcome::Block => card.block.as_ref().map(begun),
                LinkOutcome::Parried => card.beat.as_ref().map(begun),
                LinkOutcome::Whiff => None,
            };
            let defence = if on == LinkOutcome::Block { &card.block } else { &card.beat };
            let cues =
                defence.as_ref().filter(|_| on != LinkOutcome::Hit).map_or(&[][..], |trial| &trial.cues);
            let (verdict, linked) =
                start.map_or((LinkVerdict::Cancel, None), |start| play(start, link, cues));
            let next = cards.iter().position(|next| Some(&next.choice().attack.name) == link.to.as_ref());
            if let Some(next) =
                next.filter(|&next| on == LinkOutcome::Hit && next > index && follows_only(&cards[next]))
            {
                arrivals[next] = arrivals[next].take().or(linked.filter(|_| verdict != LinkVerdict::Misses));
            }
            let is_opener = on == LinkOutcome::Hit && arrival.is_none();
            let nearer =
                (verdict == LinkVerdict::Misses && is_opener).then(|| from_nearer(card, link)).flatten();
            pairs.push(LinkedPair { link: link.clone(), on, verdict, nearer });
        }
        pairs
    };
    cards.iter().enumerate().map(links_of).collect()
}

/// The furthest start, short of the best distance, from which the second blow still arrives.
fn from_nearer(card: &Card, link: &Link) -> Option<(f32, LinkVerdict)> {
    const STEP_M: f32 = 0.1;
    let Subject { bench, choice } = &card.subject;
    let distances =
        std::iter::successors(Some(bench.best_m(choice) - STEP_M), |distance_m| Some(distance_m - STEP_M));
    distances
        .take_while(|&distance_m| distance_m >= bench.span(choice).from_m)
        .map(|distance_m| {
            (distance_m, play(bench.at(distance_m).replay(&card.hit.cues, STRIKE + 1), link, &[]).0)
        })
        .find(|(_, verdict)| matches!(verdict, LinkVerdict::Gap(_)))
}

/// Takes the link as early as it can be. Also returns the fight as the second attack begins.
fn play(mut fight: Fight, link: &Link, defence: &[Cue]) -> (LinkVerdict, Option<Fight>) {
    let (has_pressed, was_free) = (std::cell::Cell::new(false), std::cell::Cell::new(false));
    let mut player = |fight: &Fight, orders: &mut Vec<Order>| {
        let fencer = &fight.fighter(ATTACKER).fencer;
        let intents =
            match fencer.swing().and_then(|swing| swing.release.clone().filter(|_| swing.is_poised())) {
                Some(release) => vec![release.into()],
                None if fencer.sequel().is_some() && !has_pressed.replace(true) => {
                    vec![Intent::Move(link.footwork()), link.input.into(), Intent::Move(Footwork::Stop)]
                }
                None => Vec::new(),
            };
        was_free.set(fight.can_act(DEFENDER) || fight.fighter(DEFENDER).fencer.can_begin_afresh());
        orders.extend(intents.into_iter().map(|intent| Order { by: ATTACKER, intent }));
    };
    let (mut linked, mut free_ticks) = (None, 0);
    let gap = run(&mut fight, &mut [&mut player, &mut Cues(defence)], |fight| {
        let happened =
            |is_it: fn(&Happening) -> bool| fight.log().iter().any(|logged| is_it(&logged.happening));
        let is_freed = happened(|happening| matches!(happening, Happening::Ready { by: DEFENDER, .. }));
        free_ticks += Tick::from(has_pressed.get() && (was_free.get() || is_freed));
        if happened(|happening| {
            matches!(
                happening,
                Happening::Hit { .. }
                    | Happening::Clash { .. }
                    | Happening::Blocked { .. }
                    | Happening::Deflected { .. }
            )
        }) {
            if linked.is_some() {
                return Some(Some(free_ticks));
            }
            // The first attack may strike more than once, and the gap is the one after its last blow.
            free_ticks = 0;
        }
        let has_begun = happened(|happening| matches!(happening, Happening::Swing { .. }));
        let is_over = happened(|happening| matches!(happening, Happening::Ignored { .. }))
            || (!has_begun && fight.can_act(ATTACKER) && fight.fighter(ATTACKER).buffered.is_none())
            || ((linked.is_some() || !has_pressed.get())
                && happened(|happening| {
                    matches!(happening, Happening::Whiff { .. } | Happening::Wall { .. })
                }));
        linked = linked.take().or_else(|| has_begun.then(|| fight.clone()));
        is_over.then_some(None)
    });
    let failure =
        if has_pressed.get() && linked.is_none() { LinkVerdict::Refused } else { LinkVerdict::Misses };
    (gap.flatten().map_or(failure, LinkVerdict::Gap), linked)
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
