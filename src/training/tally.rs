//! The score of a practice: parries and punishes, and how far off their timing was.

use super::Advice;
use crate::basics::FighterId;
use crate::basics::units::{Real, Tick};
use crate::fight::{Fight, Happening};
use crate::melee::ClashOutcome;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timings {
    pub count: u32,
    total: Tick,
}

impl Timings {
    fn add(&mut self, ticks: Tick) {
        (self.count, self.total) = (self.count + 1, self.total.saturating_add(ticks));
    }

    pub fn mean(self) -> Option<f32> {
        (self.count > 0).then(|| self.total.real() / self.count.real())
    }
}

/// The time from the failure of the partner's blow until it can act again.
#[derive(Clone, Copy, Debug)]
struct Chance {
    opened_at: Tick,
    closed_at: Option<Tick>,
    /// A plain block may leave no time, so it counts only once the pupil tries to use it.
    is_counted: bool,
    struck_at: Option<Tick>,
}

#[derive(Clone, Debug, Default)]
pub struct PracticeTally {
    pub parries: u32,
    pub parries_tried: u32,
    pub early_parries: Timings,
    pub late_parries: Timings,
    pub openings: u32,
    /// From the opening to the key, for each blow that landed in time.
    pub punishes: Timings,
    /// From the partner being ready to the blow, for each that didn't.
    pub late_punishes: Timings,
    chance: Option<Chance>,
}

impl PracticeTally {
    /// For when time has jumped.
    pub fn forget_opening(&mut self) {
        self.chance = None;
    }

    pub fn note_failed_parry(&mut self, advice: Advice) {
        self.parries_tried += 1;
        match advice {
            Advice::Early(ticks) => self.early_parries.add(ticks),
            Advice::Late(ticks) => self.late_parries.add(ticks),

            Advice::Off(ticks @ ..0) => self.early_parries.add(ticks.unsigned_abs()),
            Advice::Off(ticks) => self.late_parries.add(ticks.unsigned_abs()),
            _ => {}
        }
    }

    /// Looks at the tick just played.
    pub fn observe(&mut self, fight: &Fight, pupil: FighterId, partner: FighterId) {
        for logged in fight.log() {
            let now = logged.tick;
            match logged.happening {
                Happening::Clash { by, to, outcome, .. } if [by, to] == [partner, pupil] => {
                    let is_perfect = outcome == ClashOutcome::Perfect;
                    self.parries += u32::from(is_perfect);
                    self.parries_tried += u32::from(is_perfect);
                    self.open(now, is_perfect);
                }
                Happening::Deflected { by, to, .. } if [by, to] == [partner, pupil] => {
                    (self.parries, self.parries_tried) = (self.parries + 1, self.parries_tried + 1);
                    self.open(now, false);
                }
                Happening::Blocked { by, to, .. } if [by, to] == [partner, pupil] => self.open(now, false),
                Happening::Deflected { by, .. } | Happening::Blocked { by, .. } if by == pupil => {
                    self.note_arrival(now, false);
                }
                Happening::Whiff { by, .. } | Happening::Dodged { by, .. } if by == partner => {
                    self.open(now, true);
                }
                Happening::Hit { to, .. } if to == pupil => self.chance = None,
                Happening::Ready { by, .. } | Happening::Swing { by, .. } if by == partner => {
                    self.chance.take_if(|chance| chance.struck_at.is_none());
                    self.chance.iter_mut().for_each(|chance| _ = chance.closed_at.get_or_insert(now));
                }
                Happening::Swing { by, .. } if by == pupil => self.note_strike(now),
                Happening::Hit { by, .. } | Happening::Miss { by, .. } | Happening::Clash { by, .. }
                    if by == pupil =>
                {
                    self.note_arrival(now, !matches!(logged.happening, Happening::Clash { .. }));
                }
                Happening::Whiff { by, .. } if by == pupil => {
                    self.chance.take_if(|chance| chance.closed_at.is_some());
                }
                _ => {}
            }
        }
    }

    fn open(&mut self, now: Tick, is_counted: bool) {
        // One blow can be dodged and then go by.
        if self.chance.is_none_or(|chance| chance.closed_at.is_some()) {
            self.openings += u32::from(is_counted);
            self.chance = Some(Chance { opened_at: now, closed_at: None, is_counted, struck_at: None });
        }
    }

    fn note_strike(&mut self, now: Tick) {
        if let Some(chance) = &mut self.chance {
            self.openings += u32::from(!std::mem::replace(&mut chance.is_counted, true));
            chance.struck_at = Some(now);
        }
    }

    fn note_arrival(&mut self, now: Tick, has_landed: bool) {
        match self.chance.take().filter(|chance| chance.is_counted) {
            Some(Chance { closed_at: Some(closed_at), .. }) => self.late_punishes.add(now - closed_at + 1),
            Some(Chance { opened_at, struck_at, .. }) if has_landed => {
                self.punishes.add(struck_at.map_or(0, |struck_at| struck_at - opened_at));
            }
            _ => {}
        }
    }
}
