//! What one fight shows of its hero, gathered as it is replayed.

use std::collections::BTreeMap;

use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::bout::History;
use crate::fight::{Fight, Happening, Logged, Means};
use crate::melee::{ClashOutcome, Footwork};
use crate::training::{Advice, review_parry, review_wound};

#[derive(Clone, Debug)]
pub struct Wound {
    pub tick: Tick,
    pub attack: String,
    pub phase: Option<String>,
    /// The coach's.
    pub cause: Option<&'static str>,
}

/// From the least deliberate to the most. The most that was done counts as the answer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Nothing,
    Step,
    Guard,
    Attack,
    Dodge,
    Parry,
    Beat,
    Move(Name),
}

/// An enemy's attack on the hero.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub tick: Tick,
    pub attack: String,
    pub answer: Answer,
    pub has_wounded: bool,
    /// By how many ticks a parry missed: early if negative, and 0 if it was in time.
    pub off: Option<i32>,
    /// Whether it came to anything. One that was called off is not counted.
    is_concluded: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub is_won: bool,
    pub wounds: Vec<Wound>,
    pub deaths: Vec<Wound>,
    attempts: Vec<Attempt>,
    /// When each of the hero's attacks, moves and defences was made.
    pub uses: Vec<(Name, Tick)>,
    /// The phase that the fight had come to.
    pub phase: Option<String>,
    /// For each enemy, the index of its attempt that is under way.
    under_way: BTreeMap<FighterId, usize>,
    last_concluded: Option<usize>,
}

impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Nothing => "nothing",
            Self::Step => "step",
            Self::Guard => "guard",
            Self::Attack => "attack",
            Self::Dodge => "dodge",
            Self::Parry => "parry",
            Self::Beat => "beat",
            Self::Move(name) => name.as_str(),
        })
    }
}

/// That of the first enemy who has phases. None if none has.
fn phase_of_the_fight(fight: &Fight) -> Option<String> {
    let setup = fight.setup();
    let boss = setup.ids().find(|&id| {
        setup.starting_team_of(id) != setup.home_team() && !setup.entrants[id.0].spec.phases.is_empty()
    })?;
    Some(fight.phase_of(boss).map_or_else(|| "start".to_owned(), ToString::to_string))
}

impl Facts {
    pub fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(|attempt| attempt.is_concluded)
    }

    /// Takes in the tick just played.
    pub fn observe(&mut self, history: &History) {
        let (fight, hero) = (history.fight(), history.fight().setup().hero());
        let fencer = &fight.fighter(hero).fencer;
        let stance = match fencer.footwork {
            _ if fencer.guard.is_some() => Answer::Guard,
            Footwork::Stop | Footwork::Forward => Answer::Nothing,
            _ => Answer::Step,
        };
        self.answer(&fencer.current_move().map_or(stance, |own| Answer::Move(own.name.clone())), fight);
        for logged in fight.log() {
            self.note_use(logged, fight, hero);
            self.note_attempt(logged, fight, hero);
            self.note_harm(logged, history, hero);
        }
        self.under_way.retain(|&by, _| fight.fighter(by).fencer.swing().is_some());
        let off = review_parry(history, hero).and_then(|advice| match advice {
            Advice::Early(ticks) => Some(-ticks.cast_signed()),
            Advice::Late(ticks) => Some(ticks.cast_signed()),
            Advice::Off(ticks) => Some(ticks),
            _ => None,
        });
        // A late parry comes after its blow, and was the answer to it all the same.
        if let Some((attempt, off)) =
            self.last_concluded.and_then(|index| self.attempts.get_mut(index)).zip(off)
        {
            let own = fight
                .move_for(hero, crate::melee::Button::Parry)
                .map_or(Answer::Parry, |(name, _)| Answer::Move(name.clone()));
            (attempt.off, attempt.answer) = (Some(off), attempt.answer.clone().max(own));
        }
        self.is_won =
            fight.decision().is_some_and(|decision| decision.winner == Some(fight.setup().home_team()));
        if fight.tick() == 1
            || fight.log().iter().any(|logged| matches!(logged.happening, Happening::Phase { .. }))
        {
            self.phase = phase_of_the_fight(fight);
        }
    }

    /// It counts against each attack that has yet to come to anything.
    fn answer(&mut self, answer: &Answer, fight: &Fight) {
        for (&by, &index) in &self.under_way {
            let attempt = &mut self.attempts[index];
            let is_coming = fight.fighter(by).fencer.swing().is_some() && !attempt.is_concluded;
            if is_coming && *answer > attempt.answer {
                attempt.answer = answer.clone();
            }
        }
    }

    fn note_use(&mut self, logged: &Logged, fight: &Fight, hero: FighterId) {
        let (name, answer) = match &logged.happening {
            happening if happening.fighter_in("by") != Some(hero) => return,
            Happening::Swing { .. } | Happening::Feint { .. } => {
                let Some(swing) = fight.fighter(hero).fencer.swing() else { return };
                (swing.attack.name.clone(), Answer::Attack)
            }
            Happening::Cast { ability, .. } => (ability.0.clone(), Answer::Attack),
            Happening::Move { r#move, .. } => (r#move.0.clone(), Answer::Move(r#move.0.clone())),
            Happening::Parry { guard: None, .. } => (Name::new("beat"), Answer::Beat),
            Happening::Parry { .. } => (Name::new("parry"), Answer::Parry),
            Happening::Dodge { .. } => (Name::new("dodge"), Answer::Dodge),
            Happening::Guard { guard: Some(_), .. } => (Name::new("guard"), Answer::Guard),
            _ => return,
        };
        self.uses.push((name, logged.tick));
        self.answer(&answer, fight);
    }

    fn note_attempt(&mut self, logged: &Logged, fight: &Fight, hero: FighterId) {
        let (by, has_wounded, is_in_time) = match logged.happening {
            Happening::Swing { by, ref attack, .. } | Happening::Feint { by, ref attack, .. }
                if fight.mark_of(by) == Some(hero) =>
            {
                self.under_way.insert(by, self.attempts.len());
                let (tick, attack) = (logged.tick, attack.0.to_string());
                let attempt = Attempt {
                    tick,
                    attack,
                    answer: Answer::Nothing,
                    has_wounded: false,
                    off: None,
                    is_concluded: false,
                };
                return self.attempts.push(attempt);
            }
            Happening::Hit { by, to, attack: Means::Attack(_), .. } | Happening::Miss { by, to, .. }
                if to == hero =>
            {
                (by, true, false)
            }
            Happening::Clash { by, to, outcome, .. } if to == hero => {
                (by, false, outcome == ClashOutcome::Perfect)
            }
            Happening::Deflected { by, to, .. } if to == hero => (by, false, true),
            Happening::Blocked { by, to, .. } | Happening::Dodged { by, to, .. } if to == hero => {
                (by, false, false)
            }
            Happening::Whiff { by, .. } => (by, false, false),
            _ => return,
        };
        if let Some(&index) = self.under_way.get(&by) {
            let attempt = &mut self.attempts[index];
            (attempt.is_concluded, attempt.has_wounded) = (true, attempt.has_wounded || has_wounded);
            attempt.off = attempt.off.or(is_in_time.then_some(0));
            self.last_concluded = Some(index);
        }
    }

    fn note_harm(&mut self, logged: &Logged, history: &History, hero: FighterId) {
        let wound =
            |attack: String, cause| Wound { tick: logged.tick, attack, phase: self.phase.clone(), cause };
        if let Some((_, means, _)) =
            logged.happening.harm().filter(|&([_, to], _, lost)| to == hero && lost > 0.0)
        {
            let cause = review_wound(logged, history, hero).map(crate::training::Lapse::summary);
            self.wounds.push(wound(means.to_string(), cause));
        } else if matches!(logged.happening, Happening::Death { to, .. } if to == hero) {
            let last = self.wounds.last().filter(|last| last.tick == logged.tick).cloned();
            self.deaths.push(last.unwrap_or_else(|| wound("a lasting effect".into(), None)));
        }
    }
}
