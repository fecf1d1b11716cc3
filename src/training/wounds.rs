//! Says why a wound was taken, from how both fighters stood on the tick before it.

use std::fmt;
use std::mem::discriminant;

use super::Bearing;
use super::syllabus::{Lesson, Skill};
use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::bout::{Bout, History};
use crate::fight::{Happening, Intent, Logged, Means};
use crate::melee::{
    Action, Beaten, Button, Cause, Footwork, Guard, Part, Request, Swing, SwingPhase, Threat,
};
use crate::resolution::BlowSource;

/// A guard that was asked for longer ago than this has got to its place.
const GUARD_TRAVEL: Tick = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    Unguarded {
        came: Guard,
    },
    WrongGuard {
        held: Guard,
        came: Guard,
    },
    Feinted {
        held: Guard,
        came: Guard,
    },
    LateGuard(Guard),
    /// The right guard was in place, and the blade went through it or round it.
    Overcome(Guard),
    Unguardable,
    /// It had no guard up, and tried to get out of the way.
    Step,
    Thrust,
    /// A pommel or a shield.
    Shove,
    Flanked(Bearing),
    Attacking,
    Recovering,
    Reeling,
    Parry,
    Dodge,
    Bind,
    Grapple,
    Missile,
    Spell,
    /// In a game without guards.
    Unanswered,
    /// The attack is written to beat what the pupil was doing.
    Beaten,
    Using,
}

impl fmt::Display for Lapse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unguarded { came } => write!(f, "you had no guard up; it came {came}"),
            Self::WrongGuard { held, came } => write!(f, "you guarded {held}; it came {came}"),
            Self::Feinted { held, came } => write!(f, "a feint: you guarded {held}; it came {came}"),
            Self::LateGuard(guard) => write!(f, "your {guard} guard came up too late"),
            Self::Overcome(guard) => write!(f, "it got past your {guard} guard; step back"),
            Self::Flanked(bearing) => write!(f, "it came from {bearing}; keep them in front"),
            _ => f.write_str(self.summary()),
        }
    }
}

impl Lapse {
    /// What all of its kind have in common.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Unguarded { .. } => "you had no guard up",
            Self::WrongGuard { .. } => "you guarded the wrong line",
            Self::Feinted { .. } => "a feint drew your guard",
            Self::LateGuard(_) => "your guard came up too late",
            Self::Overcome(_) => "it got past your guard",
            Self::Flanked(_) => "it came from the side or behind",
            Self::Unguardable => "no guard holds that blow; step away",
            Self::Step => "your step was too late, or too short",
            Self::Thrust => "a thrust: beat it, or step aside",
            Self::Shove => "a blow from close in; step back",
            Self::Attacking => "you attacked, and it landed first",
            Self::Recovering => "you had not yet recovered",
            Self::Reeling => "you were still reeling",
            Self::Parry => "your parry was mistimed",
            Self::Dodge => "your dodge was mistimed",
            Self::Bind => "it won the bind",
            Self::Grapple => "you were held; escape sooner",
            Self::Missile => "a missile: step aside, or use a shield",
            Self::Spell => "you stood in the way of a spell",

            Self::Unanswered => "you made no defence",
            Self::Beaten => "that blow beats that defence",
            Self::Using => "you were caught in a move",
        }
    }

    fn remedy(self) -> Skill {
        match self {
            Self::Unguarded { .. } | Self::WrongGuard { .. } | Self::Feinted { .. } | Self::LateGuard(_) => {
                Skill::Guard
            }
            Self::Overcome(_) | Self::Unguardable | Self::Step | Self::Shove | Self::Reeling => {
                Skill::StepBack
            }
            Self::Thrust => Skill::Beat,
            Self::Flanked(_) => Skill::Two,
            Self::Attacking => Skill::Punish,
            Self::Recovering | Self::Using => Skill::Reach,
            Self::Parry | Self::Unanswered => Skill::Parry,
            Self::Dodge | Self::Spell | Self::Beaten => Skill::Dodge,
            Self::Bind | Self::Grapple => Skill::Bind,
            Self::Missile => Skill::Shield,
        }
    }
}

/// The cause, if this is a wound of the pupil's.
pub fn review_wound(logged: &Logged, history: &History, pupil: FighterId) -> Option<Lapse> {
    let Happening::Hit { by, to, ref attack, source, health_lost, .. } = logged.happening else {
        return None;
    };
    (to == pupil && health_lost > 0.0).then(|| match (attack, source) {
        (Means::Wind, _) => Lapse::Bind,
        (Means::Stab, _) => Lapse::Grapple,
        (_, BlowSource::Melee) => at_close_quarters(&history.at(logged.tick), history, [by, pupil]),
        (_, BlowSource::Projectile) => Lapse::Missile,
        _ => Lapse::Spell,
    })
}

/// Whether the pupil stepped away or aside while this swing was on its way.
fn has_stepped(swing: &Swing, now: Tick, history: &History, pupil: FighterId) -> bool {
    let past = history.taken()[..history.taken().partition_point(|cue| cue.tick <= now)].iter().rev();
    let mut orders = past.take_while(|cue| cue.tick + swing.age >= now).filter_map(|cue| cue.input.order());
    orders.any(|order| {
        order.by == pupil
            && matches!(order.intent, Intent::Move(step) if step != Footwork::Stop && !step.is_forward())
    })
}

fn at_close_quarters(before: &Bout, history: &History, [by, pupil]: [FighterId; 2]) -> Lapse {
    let (fight, fighter) = (before.fight(), before.fight().fighter(pupil));
    let Some(swing) = fight.fighter(by).fencer.swing() else { return Lapse::Spell };
    let bearing = Bearing::of(by, pupil, fight);
    // A blow that met the guard has jarred the pupil itself, so being jarred is not why it landed.
    let has_met = swing.is_checked();
    match &fighter.fencer.action {
        _ if bearing != Bearing::Ahead => Lapse::Flanked(bearing),
        _ if fight.grapple_of(pupil).is_some() => Lapse::Grapple,
        Action::Engaged => Lapse::Bind,
        _ if fighter.combatant.poise.is_staggered() && !has_met => Lapse::Reeling,
        Action::Swing(own) if own.phase == SwingPhase::FollowThrough => Lapse::Recovering,
        Action::Swing(_) | Action::Cast => Lapse::Attacking,
        Action::Move(own) if !own.numbers.defends() => Lapse::Using,
        Action::Move(own) if own.numbers.answer(Threat::of(&swing.attack)).is_none() => Lapse::Beaten,
        Action::Move(own) if own.input == Some(Request::Button(Button::Dodge)) => Lapse::Dodge,
        Action::Move(_) => Lapse::Parry,
        Action::Dodge { .. } if swing.attack.beats(Beaten::Untouchable) => Lapse::Beaten,
        Action::Dodge { .. } => Lapse::Dodge,
        Action::Parry(_) if swing.line().is_none() || swing.line() == fighter.fencer.guard => Lapse::Parry,
        Action::Recover(recovery) if !has_met && !fighter.fencer.is_guarding() => match recovery.cause {
            Cause::Dodge => Lapse::Dodge,
            Cause::Parry => Lapse::Parry,
            Cause::Bind | Cause::Displaced => Lapse::Bind,
            Cause::Swing | Cause::Cast | Cause::Pickup | Cause::Grapple => Lapse::Recovering,
            _ => Lapse::Reeling,
        },
        _ if fighter.fencer.guard.is_none() && has_stepped(swing, fight.tick(), history, pupil) => {
            Lapse::Step
        }
        _ if !fight.rules().melee.blades_meet => Lapse::Unanswered,
        _ => on_guard(swing, before, history.log(), [by, pupil]),
    }
}

/// For a pupil who was free to defend.
fn on_guard(swing: &Swing, before: &Bout, log: &[Logged], [by, pupil]: [FighterId; 2]) -> Lapse {
    let now = before.fight().tick();
    let mut lately = log[..log.partition_point(|logged| logged.tick <= now)]
        .iter()
        .rev()
        .take_while(|logged| logged.tick + GUARD_TRAVEL > now);
    let is_late = lately.any(|logged| matches!(logged.happening, Happening::Guard { by, .. } if by == pupil));
    match (before.fight().fighter(pupil).fencer.guard, swing.line()) {
        (_, None) if swing.attack.part() == Part::Point => Lapse::Thrust,
        (_, None) => Lapse::Shove,
        _ if !before.gauge(by).can_be_guarded(&swing.attack, &before.gauge(pupil)) => Lapse::Unguardable,
        (None, Some(came)) => Lapse::Unguarded { came },
        (Some(held), Some(came)) if held == came && is_late => Lapse::LateGuard(held),
        (Some(held), Some(came)) if held == came => Lapse::Overcome(held),
        (Some(held), Some(came)) if swing.feinted_for() > 0 => Lapse::Feinted { held, came },
        (Some(held), Some(came)) => Lapse::WrongGuard { held, came },
    }
}

/// The kind of lapse that cost the most wounds.
#[derive(Clone, Copy, Debug)]
pub struct Habit {
    pub lapse: Lapse,
    pub count: usize,
    /// Of every cause.
    pub wounds: usize,
}

impl Habit {
    pub fn lesson(self) -> Option<&'static Lesson> {
        Lesson::teaching(self.lapse.remedy())
    }
}

pub fn commonest_lapse(history: &History, pupil: FighterId) -> Option<Habit> {
    let lapses: Vec<Lapse> =
        history.log_so_far().iter().filter_map(|logged| review_wound(logged, history, pupil)).collect();
    let habit = |&lapse: &Lapse| Habit {
        lapse,
        count: lapses.iter().filter(|other| discriminant(*other) == discriminant(&lapse)).count(),
        wounds: lapses.len(),
    };
    // Reeling only follows from an earlier lapse, so it loses a tie.
    lapses.iter().map(habit).max_by_key(|habit| (habit.count, habit.lapse != Lapse::Reeling))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::{Options, Script};

    fn lapses(timeline: &str) -> Vec<Lapse> {
        let text = format!("tuning no_dice\nplace hero 4 5\nplace foe 5.3 5\n{timeline}\n200 end");
        let history = Script::parse(&text, &Options::new()).unwrap().history().0;
        history.log().iter().filter_map(|logged| review_wound(logged, &history, FighterId(0))).collect()
    }

    #[test]
    fn each_way_of_being_hit_is_told_apart() {
        let (high, left, right) = (Guard::High, Guard::Left, Guard::Right);
        let feint = "0 hero guard left\n30 foe move right\n+0 foe strike\n52 foe move left\n+0 foe strike\n+1 foe move stop";
        let cases = [
            ("30 foe attack overhead", Lapse::Unguarded { came: high }),
            ("0 hero guard low\n30 foe attack overhead", Lapse::WrongGuard { held: Guard::Low, came: high }),
            (feint, Lapse::Feinted { held: left, came: right }),
            ("0 foe strike\n44 hero guard left", Lapse::LateGuard(left)),
            ("0 foe move back\n15 foe move stop\n30 foe attack thrust", Lapse::Thrust),
            ("0 foe strike\n30 hero attack overhead", Lapse::Attacking),
            (
                "set fighters.foe.stats.strength 4\n0 hero guard high\n30 foe attack overhead",
                Lapse::Unguardable,
            ),
            (
                "0 hero target off\n0 hero turn left\n18 hero turn stop\n30 foe attack overhead",
                Lapse::Flanked(Bearing::Right),
            ),
        ];
        for (timeline, lapse) in cases {
            assert_eq!(lapses(timeline), [lapse], "{timeline}");
            assert!(Lesson::teaching(lapse.remedy()).is_some());
        }
        assert_eq!(lapses("0 hero guard high\n30 foe attack overhead"), []);
    }
}
