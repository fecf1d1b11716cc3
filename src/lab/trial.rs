//! One attack against one defence, between `hero` and `foe` in the hall.

use std::fmt;

use super::stage::{Scene, Stage, cue};
use crate::basics::units::Tick;
use crate::bout::{Cue, Cues};
use crate::fight::{Fight, Happening, Intent, Logged};
use crate::melee::{ClashOutcome, Pick};
use crate::trial::{ATTACKER, DEFENDER, STRIKE, run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrialOutcome {
    Hit,
    /// It met the guard and landed anyway.
    Through,
    Stopped(ClashOutcome),
    Deflected,
    Blocked,
    Dodged,
    Whiff,
}

impl fmt::Display for TrialOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hit => f.write_str("hit"),
            Self::Through => f.write_str("through"),
            Self::Stopped(outcome) => outcome.fmt(f),
            Self::Deflected => f.write_str("deflected"),
            Self::Blocked => f.write_str("blocked"),
            Self::Dodged => f.write_str("dodged"),
            Self::Whiff => f.write_str("whiff"),
        }
    }
}

/// What has come of some inputs so far.
#[derive(Clone, Debug)]
pub struct Trial {
    pub cues: Vec<Cue>,
    pub outcome: TrialOutcome,
    pub damage: f32,
    /// With whatever effects and a stagger add to the damage.
    pub health_lost: f32,
    pub contact: Option<Tick>,

    pub last_contact: Option<Tick>,
    /// When the attacker and the defender could each act again.
    pub free_at: [Tick; 2],
    /// Whether each was ever unable to act.
    was_busy: [bool; 2],

    has_clashed: bool,
}

/// The inputs of an attack and of its defence, in order of time.
pub fn cues_of(choice: &Pick, defence: impl IntoIterator<Item = Cue>) -> Vec<Cue> {
    let from_low = choice.guard().map(|guard| cue(0, ATTACKER, Intent::Guard(Some(guard))));
    let attack = Intent::making_at_once(choice).map(|intent| cue(STRIKE, ATTACKER, intent));
    let mut cues: Vec<Cue> = from_low.into_iter().chain(attack).chain(defence).collect();
    cues.sort_by_key(|cue| cue.tick);
    cues
}

fn last_tick(cues: &[Cue]) -> Tick {
    cues.last().map_or(0, |cue| cue.tick)
}

/// For how many ticks two trials are the same fight, and neither can be over.
pub fn ticks_in_common(first: &[Cue], second: &[Cue]) -> Tick {
    let is_same =
        |(own, others): &(&Cue, &Cue)| own.tick == others.tick && own.input.order() == others.input.order();
    let shared = first.iter().zip(second).take_while(is_same).count();
    let parting = |cues: &[Cue]| cues.get(shared).map_or(last_tick(cues), |cue| cue.tick);
    parting(first).min(parting(second))
}

impl Stage {
    /// Plays the attack against the defence, until both can act again.
    pub fn try_out(&self, choice: &Pick, defence: impl IntoIterator<Item = Cue>) -> Trial {
        self.play(&cues_of(choice, defence))
    }

    pub fn play(&self, cues: &[Cue]) -> Trial {
        let mut trial = Trial::new(cues.to_vec());
        run(&mut self.fight(), &mut [&mut Cues(cues)], |fight| trial.observe(fight));
        trial
    }
}

impl Trial {
    pub fn new(cues: Vec<Cue>) -> Self {
        let (outcome, free_at, was_busy) = (TrialOutcome::Whiff, [STRIKE; 2], [false; 2]);
        Self {
            cues,
            outcome,
            damage: 0.0,
            health_lost: 0.0,
            contact: None,
            last_contact: None,
            free_at,
            was_busy,
            has_clashed: false,
        }
    }

    /// Takes in the tick just played. It is over once no input is left and both can act.
    pub fn observe(&mut self, fight: &Fight) -> Option<()> {
        fight.log().iter().for_each(|logged| self.note(logged));
        let busy = [ATTACKER, DEFENDER].into_iter().filter(|&id| !fight.can_act(id));
        for id in busy.clone() {
            (self.free_at[id.0], self.was_busy[id.0]) = (fight.tick(), true);
        }
        let is_in_flight =
            fight.spells().iter().any(|spell| spell.spent_at.is_none()) && self.contact.is_none();
        (fight.tick() > last_tick(&self.cues) && busy.count() == 0 && !is_in_flight).then_some(())
    }

    fn note(&mut self, logged: &Logged) {
        self.outcome = match (&logged.happening, self.outcome) {
            (Happening::Hit { to: DEFENDER, damage, health_lost, .. }, before) => {
                (self.damage, self.health_lost) = (self.damage + damage, self.health_lost + health_lost);
                if matches!(
                    before,
                    TrialOutcome::Stopped(_)
                        | TrialOutcome::Through
                        | TrialOutcome::Deflected
                        | TrialOutcome::Blocked
                ) {
                    TrialOutcome::Through
                } else {
                    TrialOutcome::Hit
                }
            }
            (
                Happening::Clash { .. } | Happening::Deflected { .. } | Happening::Blocked { .. },
                TrialOutcome::Hit | TrialOutcome::Through,
            ) => TrialOutcome::Through,
            (Happening::Blocked { .. }, _) | (Happening::Deflected { .. }, TrialOutcome::Blocked) => {
                TrialOutcome::Blocked
            }
            (Happening::Deflected { .. }, _) => TrialOutcome::Deflected,
            (Happening::Clash { outcome, .. }, _) => TrialOutcome::Stopped(*outcome),
            (Happening::Dodged { .. }, TrialOutcome::Whiff) => TrialOutcome::Dodged,
            _ => return,
        };
        if let Happening::Blocked { health_lost, .. } = logged.happening {
            (self.damage, self.health_lost) = (self.damage + health_lost, self.health_lost + health_lost);
        }
        self.has_clashed |= matches!(logged.happening, Happening::Clash { .. });
        self.last_contact = Some(logged.tick);
        self.contact.get_or_insert(logged.tick);
    }

    /// Its expectations are the outcome, and the ticks at which the two are ready again.
    pub fn scene(&self) -> Scene {
        let outcome = match self.outcome {
            TrialOutcome::Hit => format!("expect hit by=hero tick={}\n", self.contact.unwrap_or(STRIKE)),
            TrialOutcome::Through if self.has_clashed => "expect clash\nexpect hit by=hero\n".into(),
            TrialOutcome::Through => "expect hit by=hero\n".into(),
            TrialOutcome::Deflected | TrialOutcome::Blocked => {
                format!("expect {}\nexpect no hit by=hero\n", self.outcome)
            }
            TrialOutcome::Stopped(outcome) => {
                format!("expect clash outcome={outcome}\nexpect no hit by=hero\n")
            }
            TrialOutcome::Dodged | TrialOutcome::Whiff => "expect no hit by=hero to=foe\n".to_owned(),
        };
        let ready = |(name, id): (&str, usize)| {
            self.was_busy[id].then(|| format!("expect ready by={name} tick={}\n", self.free_at[id]))
        };
        let expectations =
            [("hero", 0), ("foe", 1)].into_iter().filter_map(ready).fold(outcome, |all, line| all + &line);
        let end =
            self.free_at[0].max(self.free_at[1]).max(last_tick(&self.cues)).max(self.contact.unwrap_or(0))
                + 30;
        Scene { cues: self.cues.clone(), end, expectations }
    }

    /// How many ticks before the defender the attacker can act. A whiff counts from `arrival`.
    pub fn advantage(&self, arrival: Option<Tick>) -> Option<i64> {
        let [attacker, defender] = self.free_at.map(i64::from);
        let moment = self.contact.or(arrival).filter(|_| self.was_busy[ATTACKER.0]);
        moment.map(|tick| defender.max(i64::from(tick) + 1) - attacker)
    }

    pub fn lands(&self) -> bool {
        matches!(self.outcome, TrialOutcome::Hit | TrialOutcome::Through)
    }

    pub fn is_perfect(&self) -> bool {
        matches!(self.outcome, TrialOutcome::Stopped(ClashOutcome::Perfect) | TrialOutcome::Deflected)
    }
}
