//! Says why a parry failed. A physical one has no window to compare it with, so the coach
//! rewinds and fences the blow again with the parry on every other tick.

use std::fmt;

use crate::basics::FighterId;
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::bout::{History, Input, cues_at};
use crate::fight::{Happening, Intent, Logged, Means, Order};
use crate::melee::{Button, ClashOutcome, Guard};

/// How long before a blow, and after it, a parry counts as an attempt on it.
const BEFORE: Tick = 40;
const AFTER: Tick = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    Early(Tick),
    Late(Tick),
    WrongSide(Guard),
    NeedsBeat,
    /// From there, no timing would have been perfect.
    NoWindow,

    /// A window was missed by so many ticks; early, if negative.
    Off(i32),
    /// The parry's move has no answer to that blow.
    Beaten,
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |ticks: Tick| if ticks == 1 { "tick" } else { "ticks" };
        match *self {
            Self::Early(ticks) => write!(f, "{ticks} {} early", plural(ticks)),
            Self::Late(ticks) => write!(f, "{ticks} {} late", plural(ticks)),
            Self::WrongSide(guard) => write!(f, "wrong side: {guard}"),
            Self::NeedsBeat => f.write_str("beat a thrust"),
            Self::NoWindow => f.write_str("not square"),

            Self::Off(ticks) => {
                let off_ms = (1000 * ticks.unsigned_abs() + TICKS_PER_S / 2) / TICKS_PER_S;
                write!(f, "{off_ms} ms {}", if ticks < 0 { "early" } else { "late" })
            }
            Self::Beaten => f.write_str("that move can't stop it"),
        }
    }
}

/// The attacker, if this is a weapon's blow on the pupil that was not perfectly parried.
fn assailant(logged: &Logged, pupil: FighterId) -> Option<FighterId> {
    match logged.happening {
        Happening::Clash { outcome: ClashOutcome::Perfect, .. } => None,
        Happening::Clash { by, to, .. }
        | Happening::Hit { by, to, attack: Means::Attack(_), .. }
        | Happening::Blocked { by, to, attack: Means::Attack(_), .. }
        | Happening::Miss { by, to, attack: Means::Attack(_), .. } => (to == pupil).then_some(by),
        _ => None,
    }
}

fn is_perfect_parry(logged: &Logged, pupil: FighterId) -> bool {
    matches!(logged.happening, Happening::Clash { outcome: ClashOutcome::Perfect, to, .. } | Happening::Deflected { to, .. } if to == pupil)
}

fn is_parry(input: &Input, pupil: FighterId) -> bool {
    matches!(input, Input::Order(Order { by, intent: Intent::Parry | Intent::Beat }) if *by == pupil)
}

/// Advice, if the tick just played completed a failed parry: with the blow, or with a late key.
pub fn review_parry(history: &History, pupil: FighterId) -> Option<Advice> {
    let now = history.tick().checked_sub(1)?;
    let recent = history.log_so_far().iter().rev().take_while(|logged| logged.tick + AFTER >= now);
    // A blow that meets the guard and then lands is judged once, where it met.
    let (blow, attacker) =
        recent.filter_map(|logged| Some((logged.tick, assailant(logged, pupil)?))).last()?;
    let start = blow.saturating_sub(BEFORE);
    let attempts = history.taken().iter().rev().take_while(|cue| cue.tick >= start);
    let attempt = attempts
        .filter(|cue| cue.tick <= now && is_parry(&cue.input, pupil))
        .min_by_key(|cue| cue.tick.abs_diff(blow))?;
    if now != blow.max(attempt.tick) {
        return None;
    }

    let line = history.at(blow.saturating_sub(2)).fight().fighter(attacker).fencer.swing()?.attack.line();
    let is_beat = matches!(&attempt.input, Input::Order(Order { intent: Intent::Beat, .. }));
    let guard = history.at(attempt.tick + 1).fight().fighter(pupil).fencer.guard.filter(|_| !is_beat);
    let has_window = history.fight().has_own(pupil, Button::Parry);
    if guard != line && !has_window {
        return Some(line.map_or(Advice::NeedsBeat, Advice::WrongSide));
    }
    let rewound = history.at(start).fight().close_up(&[pupil, attacker]);
    let is_perfect = |&parry_at: &Tick| {
        let mut fight = rewound.clone();
        (start..blow + 4).any(|tick| {
            let others = cues_at(history.taken(), tick).filter(|input| !is_parry(input, pupil));
            let inputs = others.chain((tick == parry_at).then_some(&attempt.input));
            let orders: Vec<Order> = inputs.filter_map(Input::order).cloned().collect();
            // In a string, an earlier blow may be there to be deflected too.
            let is_this_blow = !has_window || tick + 4 >= blow;
            fight.step(&orders).iter().any(|logged| is_perfect_parry(logged, pupil)) && is_this_blow
        })
    };
    let mut nearest_first: Vec<Tick> = (start..=blow).collect();
    nearest_first.sort_by_key(|tick| tick.abs_diff(attempt.tick));
    Some(match nearest_first.into_iter().find(is_perfect) {
        Some(tick) if has_window && tick != attempt.tick => {
            Advice::Off(attempt.tick.cast_signed() - tick.cast_signed())
        }
        None if has_window => Advice::Beaten,
        Some(tick) if tick > attempt.tick => Advice::Early(tick - attempt.tick),
        Some(tick) if tick < attempt.tick => Advice::Late(attempt.tick - tick),
        _ => Advice::NoWindow,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::{Options, Script};

    fn advice_in(arena: &str, guard: &str, parry_at: Tick) -> Vec<Advice> {
        let text = format!(
            "arena {arena}\ntuning no_dice\n0 hero guard {guard}\n30 foe move right\n+0 foe strike\n{parry_at} hero parry\n120 end"
        );
        let mut history = Script::parse(&text, &Options::new()).unwrap().history().0;
        let review = |tick| {
            history.seek(tick);
            review_parry(&history, FighterId(0))
        };
        (1..120).filter_map(review).collect()
    }

    fn advice(guard: &str, parry_at: Tick) -> Vec<Advice> {
        advice_in("duel\nplace hero 5 4\nplace foe 6.3 4", guard, parry_at)
    }

    #[test]
    fn a_crowd_of_onlookers_changes_no_advice() {
        let onlookers = (1..30).map(|x| format!("(name: n{x}, team: b, at: ({x}, 8))"));
        let arena = format!(
            "(map: [{}], fighters: [(name: hero, team: a, at: (5, 4)), (name: foe, team: b, at: (6.3, 4)), {}])",
            format!("\"{}\",", ".".repeat(30)).repeat(10),
            onlookers.collect::<Vec<_>>().join(",")
        );
        assert!(matches!(advice("left", 60)[..], [Advice::Early(_)]));
        assert_eq!(advice_in(&arena, "left", 60), advice("left", 60));
    }

    #[test]
    fn following_the_advice_makes_the_parry_perfect() {
        let ([Advice::Early(early)], [Advice::Late(late)]) =
            (&advice("left", 60)[..], &advice("left", 80)[..])
        else {
            panic!("{:?} {:?}", advice("left", 60), advice("left", 80))
        };
        assert_eq!((advice("left", 60 + early), advice("left", 80 - late)), (vec![], vec![]));
        assert_eq!(
            (advice("left", 59 + early), advice("left", 81 - late)),
            (vec![Advice::Early(1)], vec![Advice::Late(1)])
        );
    }

    #[test]
    fn the_wrong_guard_is_named() {
        assert_eq!(advice("high", 70), [Advice::WrongSide(Guard::Left)]);
    }
}
