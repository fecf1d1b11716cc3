//! One attack against one defence, between `hero` and `foe` in an empty hall.

use std::fmt;
use std::ops::ControlFlow;

use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::bout::{Bout, Cue, Input, cues_at};
use crate::content::{Content, Loaded};
use crate::fight::{Happening, Intent, Logged, Order};
use crate::melee::{Attack, ClashOutcome, Move};
use crate::script::{self, Headers};
use crate::text::Error;

pub const ATTACKER: FighterId = FighterId(0);
pub const DEFENDER: FighterId = FighterId(1);
/// The strike comes once the guards are up.
pub const STRIKE: Tick = 45;
pub const LONGEST: Tick = STRIKE + 1800;

/// The bench with the two a set distance apart.
#[derive(Clone, Debug)]
pub struct Staging {
    pub content: Content,
    pub loaded: Loaded,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrialOutcome {
    Hit,
    /// It met the guard and landed anyway.
    Through,
    Stopped(ClashOutcome),
    Dodged,
    Whiff,
}

impl fmt::Display for TrialOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hit => f.write_str("hit"),
            Self::Through => f.write_str("through"),
            Self::Stopped(outcome) => outcome.fmt(f),
            Self::Dodged => f.write_str("dodged"),
            Self::Whiff => f.write_str("whiff"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub cues: Vec<Cue>,
    pub outcome: TrialOutcome,
    pub damage: f32,
    pub contact: Option<Tick>,
    /// When the attacker and the defender could each act again.
    pub free_at: [Tick; 2],
}

/// Something to play on a stage: the body of a script.
#[derive(Clone, Debug)]
pub struct Take {
    pub cues: Vec<Cue>,
    pub end: Tick,
    pub expectations: String,
}

pub fn cue(tick: Tick, by: FighterId, intent: Intent) -> Cue {
    Cue { tick, input: Input::Order(Order { by, intent }) }
}

/// The inputs that make an attack at this tick, with a tapped step. A held one is let go at once.
pub fn attack_cues(tick: Tick, by: FighterId, choice: &Move) -> impl Iterator<Item = Cue> {
    let release = (choice.attack.numbers.hold_s > 0.0).then(|| Intent::trigger(choice));
    Intent::making(choice).into_iter().chain(release).map(move |intent| cue(tick, by, intent))
}

impl Staging {
    pub fn bout(&self) -> Bout {
        let mut bout = Bout::new(&self.loaded, self.seed);
        for id in [ATTACKER, DEFENDER] {
            bout.minds_mut().switch(id, false);
        }
        bout
    }

    /// Plays the attack against the defence, until both can act again.
    pub fn try_out(&self, choice: &Move, defence: impl IntoIterator<Item = Cue>) -> Trial {
        let mut trial = Trial::unplayed(choice, defence);
        self.play(&mut trial);
        trial
    }

    pub fn play(&self, trial: &mut Trial) {
        let mut bout = self.bout();
        while trial.play_tick(&mut bout).is_continue() {}
    }

    /// The trial as it stands after so many ticks.
    pub fn replay(&self, trial: &Trial, ticks: Tick) -> Bout {
        let mut bout = self.bout();
        (0..ticks).for_each(|tick| _ = bout.step(cues_at(&trial.cues, tick)));
        bout
    }

    pub fn script(&self, title: &str, take: &Take) -> Result<String, Error> {
        Ok(self.script_under(&Headers::new(&self.content)?.of(&self.content, self.seed), title, take))
    }

    /// The same, for one of many scripts that share a header.
    pub fn script_under(&self, header: &str, title: &str, take: &Take) -> String {
        let timeline = script::timeline(&take.cues, take.end, &self.loaded.setup);
        format!("# {title}\n{header}\n{timeline}\n{}", take.expectations)
    }
}

impl Trial {
    pub fn unplayed(choice: &Move, defence: impl IntoIterator<Item = Cue>) -> Self {
        let from_low = choice.guard().map(|guard| cue(0, ATTACKER, Intent::Guard(Some(guard))));
        let mut cues: Vec<Cue> =
            from_low.into_iter().chain(attack_cues(STRIKE, ATTACKER, choice)).chain(defence).collect();
        cues.sort_by_key(|cue| cue.tick);
        Self { cues, outcome: TrialOutcome::Whiff, damage: 0.0, contact: None, free_at: [STRIKE; 2] }
    }

    /// Breaks once no input is left and both can act.
    pub fn play_tick(&mut self, bout: &mut Bout) -> ControlFlow<()> {
        let tick = bout.fight().tick();
        bout.step(cues_at(&self.cues, tick)).iter().for_each(|logged| self.note(logged));
        let is_free = [ATTACKER, DEFENDER].map(|id| bout.fight().can_act(id));
        for (free_at, _) in self.free_at.iter_mut().zip(is_free).filter(|(_, is_free)| !is_free) {
            *free_at = tick + 1;
        }
        if (tick < self.last_cue() || is_free != [true; 2]) && tick + 1 < LONGEST {
            return ControlFlow::Continue(());
        }
        self.free_at[1] = self.free_at[1].max(self.contact.map_or(0, |contact| contact + 1));
        ControlFlow::Break(())
    }

    fn last_cue(&self) -> Tick {
        self.cues.last().map_or(0, |cue| cue.tick)
    }

    /// For how many ticks the two are the same fight, and neither can be over.
    pub fn in_step_with(&self, other: &Self) -> Tick {
        let is_same = |(own, others): &(&Cue, &Cue)| {
            own.tick == others.tick
                && own.input.order().is_some_and(|order| Some(order) == others.input.order())
        };
        let shared = self.cues.iter().zip(&other.cues).take_while(is_same).count();
        let parting = |trial: &Self| trial.cues.get(shared).map_or(trial.last_cue(), |cue| cue.tick);
        parting(self).min(parting(other))
    }

    pub fn take(&self) -> Take {
        let expectations = match self.outcome {
            TrialOutcome::Hit => "expect hit by=hero\n".into(),
            TrialOutcome::Through => "expect clash\nexpect hit by=hero\n".into(),
            TrialOutcome::Stopped(outcome) => {
                format!("expect clash outcome={outcome}\nexpect no hit by=hero\n")
            }
            TrialOutcome::Dodged | TrialOutcome::Whiff => "expect no hit by=hero\n".to_owned(),
        };
        let end = self.free_at[0].max(self.free_at[1]).max(self.last_cue()) + 30;
        Take { cues: self.cues.clone(), end, expectations }
    }

    fn note(&mut self, logged: &Logged) {
        self.outcome = match (&logged.happening, self.outcome) {
            (Happening::Hit { damage, .. }, before) => {
                self.damage += damage;
                if matches!(before, TrialOutcome::Stopped(_) | TrialOutcome::Through) {
                    TrialOutcome::Through
                } else {
                    TrialOutcome::Hit
                }
            }
            (Happening::Clash { .. }, TrialOutcome::Hit) => TrialOutcome::Through,
            (Happening::Clash { outcome, .. }, _) => TrialOutcome::Stopped(*outcome),
            (Happening::Dodged { .. }, _) => TrialOutcome::Dodged,
            _ => return,
        };
        self.contact.get_or_insert(logged.tick);
    }

    /// How many ticks before the defender the attacker can act. A whiff counts from `arrival`.
    pub fn advantage(&self, arrival: Option<Tick>) -> Option<i64> {
        let [attacker, defender] = self.free_at.map(i64::from);
        self.contact.or(arrival).map(|tick| defender.max(i64::from(tick) + 1) - attacker)
    }

    pub fn lands(&self) -> bool {
        matches!(self.outcome, TrialOutcome::Hit | TrialOutcome::Through)
    }

    pub fn is_perfect(&self) -> bool {
        self.outcome == TrialOutcome::Stopped(ClashOutcome::Perfect)
    }
}

/// The inputs that parry this attack at this tick: from the matching guard, or a beat for a thrust.
pub fn parry_cues(attack: &Attack, tick: Tick) -> Vec<Cue> {
    vec![cue(0, DEFENDER, Intent::Guard(attack.line())), cue(tick, DEFENDER, Intent::Parry)]
}
