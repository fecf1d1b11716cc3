//! Fighters who come later.

use super::plan::When;
use super::{Condition, Fight, Fighter, Happening, Presence, Vocabulary};
use crate::basics::FighterId;
use crate::basics::settings::Fault;
use crate::basics::units::{Tick, ticks};
use crate::text::read_string;

#[derive(Clone, Debug)]
pub enum Arrival {
    Cleared,
    At(Tick),
    Once(Condition),
}

impl Arrival {
    pub(super) fn new(when: &When, names: &Vocabulary<'_>) -> Result<Self, Fault> {
        Ok(match when {
            When::Cleared => Self::Cleared,
            When::At(seconds) => Self::At(ticks(*seconds)),
            When::Met(text) => Self::Once(
                read_string(text, |words| Condition::read_some(words, names))
                    .map_err(|fault| fault.inside(&0))?,
            ),
        })
    }

    fn is_certain(&self) -> bool {
        !matches!(self, Self::Once(_))
    }
}

impl Fight {
    /// The field is not cleared by a death that `is_in_doubt`.
    pub(super) fn call_waves(&mut self, called: &[usize], is_in_doubt: bool) {
        for index in 0..self.waves_come.len() {
            let waits = is_in_doubt && matches!(self.setup.waves[index], Arrival::Cleared);
            if !self.waves_come[index] && !waits && (called.contains(&index) || self.is_due(index)) {
                self.waves_come[index] = true;
                let fighters = self.bring_on(Some(index));
                self.note(Happening::Wave { number: u32::try_from(index + 1).unwrap_or(u32::MAX), fighters });
            }
        }
    }

    /// Whether it waits for a condition, and that holds.
    pub(super) fn is_wave_called(&self, index: usize) -> bool {
        !self.setup.waves[index].is_certain() && self.is_due(index)
    }

    fn is_due(&self, index: usize) -> bool {
        match &self.setup.waves[index] {
            Arrival::At(tick) => self.tick >= *tick,
            Arrival::Once(condition) => self.meets(condition, self.setup.hero()),
            Arrival::Cleared => {
                let mut earlier = self.waves_come.iter().zip(&self.setup.waves).take(index);
                earlier.all(|(&has_come, arrival)| has_come || !arrival.is_certain())
                    && self.teams_where(Fighter::is_standing).all(|team| team == self.setup.home_team())
            }
        }
    }

    /// Whether the fight stays open for one who has not come. A condition may never be met, so its
    /// wave keeps no team in the fight once that team has taken the field.
    pub fn is_awaited(&self, id: FighterId) -> bool {
        let entrant = &self.setup.entrants[id.0];
        let has_come = |fighter: &Fighter| fighter.presence != Presence::Waiting;
        !has_come(self.fighter(id))
            && (entrant.wave.is_none_or(|wave| self.setup.waves[wave].is_certain())
                || self.teams_where(has_come).all(|team| team != entrant.team))
    }
}
