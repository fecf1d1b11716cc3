//! The training dummy. It is a drilling partner and no opponent: it sees at once and never errs.

use std::fmt;

use super::defence::{BEAT_LEAD, PARRY_LEAD};
use crate::basics::FighterId;
use crate::basics::units::{Tick, ticks};
use crate::fight::{Fight, Intent, Order};
use crate::melee::{Footwork, Guard, Move};
use crate::reach::{Band, Gauge};

const REST_S: f32 = 1.2;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Drill {
    #[default]
    Stand,
    Hold(Guard),
    GuardCorrectly,
    Parry,
    /// These attacks in turn, for ever.
    Repeat(Vec<Move>),
    /// Each intent at its tick, over and over.
    Replay(Vec<(Tick, Intent)>),
}

impl fmt::Display for Drill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stand => f.write_str("stand"),
            Self::Hold(guard) => write!(f, "hold the {guard} guard"),
            Self::GuardCorrectly => f.write_str("guard correctly"),
            Self::Parry => f.write_str("parry"),
            Self::Repeat(attacks) => match attacks.as_slice() {
                [only] => write!(f, "repeat: {}", only.attack),
                _ => f.write_str("repeat: each attack in turn"),
            },
            Self::Replay(_) => f.write_str("replay what I just did"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Dummy {
    pub id: FighterId,
    pub drill: Drill,
    /// When it last acted, or began its replay.
    since: Tick,
    attacks_made: usize,
}

impl Dummy {
    pub fn new(id: FighterId, drill: Drill, now: Tick) -> Self {
        Self { id, drill, since: now, attacks_made: 0 }
    }

    pub fn orders(&mut self, fight: &Fight, gauge: &Gauge) -> Vec<Order> {
        let me = fight.fighter(self.id);
        let incoming = me.target.and_then(|target| fight.fighter(target).fencer.swing());
        let mut intents = match &self.drill {
            Drill::Stand => vec![Intent::Move(Footwork::Stop), Intent::Guard(None)],
            Drill::Hold(guard) => vec![Intent::Move(Footwork::Stop), Intent::Guard(Some(*guard))],
            Drill::GuardCorrectly | Drill::Parry => {
                let mut intents = vec![Intent::Move(Footwork::Stop)];
                if let Some(swing) = incoming {
                    let line = swing.attack.line();
                    let (lead, answer) =
                        if line.is_some() { (PARRY_LEAD, Intent::Parry) } else { (BEAT_LEAD, Intent::Beat) };
                    intents.push(Intent::Guard(line));
                    let is_due = swing.ticks_to_arrival() == Some(lead)
                        && (self.drill == Drill::Parry || line.is_none());
                    intents.extend(is_due.then_some(answer));
                }
                intents
            }
            Drill::Repeat(attacks) => {
                let attack = attacks.get(self.attacks_made % attacks.len().max(1)).cloned();
                attack.map(|choice| self.deliver(&choice, fight, gauge)).unwrap_or_default()
            }
            Drill::Replay(steps) => {
                let length = steps.last().map_or(0, |(tick, _)| *tick) + ticks(2.0 * REST_S);
                let at = fight.tick().saturating_sub(self.since) % length;
                let reset = [Intent::Move(Footwork::Stop), Intent::Guard(None)]
                    .into_iter()
                    .filter(|_| at + 1 == length);
                steps
                    .iter()
                    .filter(|(tick, _)| *tick == at)
                    .map(|(_, intent)| intent.clone())
                    .chain(reset)
                    .collect()
            }
        };
        let is_striking = intents.iter().any(|intent| !matches!(intent, Intent::Move(_) | Intent::Guard(_)));
        intents.retain(|intent| {
            is_striking
                || (*intent != Intent::Move(me.fencer.footwork) && *intent != Intent::Guard(me.fencer.guard))
        });
        intents.into_iter().map(|intent| Order { by: self.id, intent }).collect()
    }

    /// Walks to the attack's range, rests a moment, and makes it.
    fn deliver(&mut self, choice: &Move, fight: &Fight, gauge: &Gauge) -> Vec<Intent> {
        let fencer = &fight.fighter(self.id).fencer;
        let Some(distance_m) = fight.target_distance(self.id).filter(|_| fencer.is_ready()) else {
            self.since = fight.tick();
            return vec![Intent::Move(Footwork::Stop)];
        };
        let Some(strong) = gauge.reach(&choice.attack).map(|reach| reach.strong) else { return Vec::new() };
        // Its outer part, from which a step back can escape.
        let band = Band { from_m: strong.at(0.5).min(strong.to_m - 0.3), to_m: strong.to_m - 0.05 };
        if !band.contains(distance_m) {
            return vec![Intent::Move(if distance_m < band.from_m {
                Footwork::Back
            } else {
                Footwork::Forward
            })];
        }
        let guard = Intent::Guard(choice.guard());
        if fight.tick() < self.since + ticks(REST_S) {
            return vec![Intent::Move(Footwork::Stop), guard];
        }
        self.attacks_made += 1;
        Intent::making(choice).into()
    }
}
