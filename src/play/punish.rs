//! Whether a blow that has just missed can still be punished, found by trying.

use super::Scene;
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::bout::Bout;
use crate::fight::{Fight, Happening, Intent, Means, Sequence};
use crate::melee::{Footwork, LinkOutcome, Pick, Prompt};
use crate::trial::{after, run};

/// What a weapon's return to guard may add to the end of a swing.
const RETURN: Tick = 20;
/// A punish is offered only while it would still land this much later, so that a hand has time for it.
const HAND: Tick = 4;

/// An attack of the viewer's that would land before its target can act, at once or after one step in.
pub(super) fn punish(bout: &Bout, viewer: FighterId) -> Option<Name> {
    let scene = Scene { fight: bout.fight(), viewer };
    let other = scene.mark_of(viewer).filter(|_| scene.can_act(viewer))?;
    let whiff = scene
        .fight
        .fighter(other)
        .fencer
        .swing()
        .filter(|swing| swing.outcome == Some(LinkOutcome::Whiff))?;
    let (gauge, copy) = (bout.gauge(viewer), scene.as_seen_by(viewer));
    let (left, distance_m) = (whiff.ticks_left(LinkOutcome::Whiff) + RETURN, scene.distance(viewer, other));
    let lands = |choice: &&Pick| {
        let Some(reach) = gauge.reach(&choice.attack).filter(|_| matches!(choice.prompt, Prompt::Button(..)))
        else {
            return false;
        };
        let walk =
            if distance_m > reach.strong.to_m + scene.girth_m(other) { Footwork::Forward.tap() } else { 0 };
        let has_time = reach.best.startup.is_some_and(|startup| HAND + walk + startup <= left);
        has_time && choice.guard().is_none() && lands_first(&copy, [viewer, other], choice, walk)
    };
    let mut quickest_first: Vec<&Pick> = gauge.moves().iter().collect();
    quickest_first.sort_by_key(|choice| gauge.reach(&choice.attack).and_then(|reach| reach.best.startup));
    quickest_first.into_iter().find(lands).map(|choice| choice.attack.reported_name().clone())
}

fn lands_first(fight: &Fight, [by, other]: [FighterId; 2], choice: &Pick, walk: Tick) -> bool {
    let steps =
        [after(HAND, [Intent::Move(Footwork::Forward)]), after(HAND + walk, Intent::making_at_once(choice))];
    let mut inputs = Sequence { by, steps: steps.concat().into(), start: fight.tick(), period: None };
    let outcome = run(&mut fight.clone(), &mut [&mut inputs], |fight| {
        let is_the_blow = |happening: &Happening| match happening {
            Happening::Hit { by: from, to, attack, .. } => {
                [*from, *to] == [by, other] && *attack == Means::of(&choice.attack)
            }
            _ => false,
        };
        let has_landed = fight.log().iter().any(|logged| is_the_blow(&logged.happening));
        (has_landed || fight.can_act(other) || !fight.fighter(other).is_here()).then_some(has_landed)
    });
    outcome == Some(true)
}
