//! The training dummy. It is a drilling partner and no opponent: it sees at once and never errs.

use std::fmt;

use super::defence::{BEAT_LEAD, PARRY_LEAD};
use crate::basics::FighterId;
use crate::basics::units::{Tick, ticks};
use crate::fight::{Fight, Intent, Order};
use crate::melee::{Footwork, Guard, Move, Outcome, Swing};
use crate::reach::{Band, Gauge};

const REST_S: f32 = 1.2;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Drill {
    #[default]
    Stand,
    Hold(Guard),
    GuardCorrectly,
    Parry,
    /// Steps out of each blow, and answers one that whiffs.
    StepAndPunish,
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
            Self::StepAndPunish => f.write_str("step back and punish"),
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
                    let line = swing.attack.line_of_pass(swing.pass);
                    let (lead, answer) =
                        if line.is_some() { (PARRY_LEAD, Intent::Parry) } else { (BEAT_LEAD, Intent::Beat) };
                    intents.push(Intent::Guard(line));
                    let is_due = swing.ticks_to_arrival() == Some(lead)
                        && (self.drill == Drill::Parry || line.is_none());
                    intents.extend(is_due.then_some(answer));
                }
                intents
            }
            Drill::StepAndPunish => self.step_and_punish(incoming, fight, gauge),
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

    fn step_and_punish(&self, incoming: Option<&Swing>, fight: &Fight, gauge: &Gauge) -> Vec<Intent> {
        /// It goes this long before the blow arrives, and stops as it does.
        const STEP_LEAD: Tick = 24;
        let is_ready = fight.fighter(self.id).fencer.is_ready();
        let (Some(swing), Some(distance_m)) = (incoming.filter(|_| is_ready), fight.target_distance(self.id))
        else {
            return vec![Intent::Move(Footwork::Stop)];
        };
        if swing.outcome != Some(Outcome::Whiff) {
            let is_due = swing.ticks_to_arrival().is_some_and(|left| left <= STEP_LEAD);
            return vec![
                Intent::Guard(None),
                Intent::Move(if is_due { Footwork::Back } else { Footwork::Stop }),
            ];
        }
        let startup = |choice: &Move| {
            gauge.reach(&choice.attack).filter(|reach| reach.strong.contains(distance_m))?.best.startup
        };
        let plain = gauge.moves().iter().filter(|choice| choice.guard().is_none());
        let quickest =
            plain.filter_map(|choice| Some((startup(choice)?, choice))).min_by_key(|&(ticks, _)| ticks);
        quickest.map_or_else(
            || vec![Intent::Move(Footwork::Forward)],
            |(_, choice)| Intent::making(choice).into(),
        )
    }

    /// Walks to the attack's range, rests a moment, and makes it.
    fn deliver(&mut self, choice: &Move, fight: &Fight, gauge: &Gauge) -> Vec<Intent> {
        let fencer = &fight.fighter(self.id).fencer;
        let Some(distance_m) = fight.target_distance(self.id).filter(|_| fencer.is_ready()) else {
            self.since = fight.tick();
            return vec![Intent::Move(Footwork::Stop)];
        };
        let Some(strong) = gauge.reach(&choice.attack).map(|reach| reach.strong) else { return Vec::new() };
        // Its outer part, from which one step back can escape.
        let band = Band { from_m: strong.to_m - 0.25, to_m: strong.to_m - 0.05 };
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
