//! A player's flag, consents, protection, renown and grief strikes.

use crate::basics::FighterId;
use crate::basics::settings::settings;
use crate::basics::units::{Tick, ticks};

settings! {
    pub struct PvpTuning {
        min_level: u32 [1.0, 60.0],
        starting_renown: f32 [0.0, 1e6],
        loss_fraction: f32 [0.0, 1.0],
        spawn_protection_s: f32 [0.0, 3600.0],
        unflag_s: f32 [0.0, 3600.0],
        grief_window_s: f32 [0.0, 3600.0],
        strikes_to_suspend: u32 [1.0, 100.0],
        suspension_s: f32 [0.0, 3600.0],
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Kill {
    victim: FighterId,
    tick: Tick,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub flagged: bool,
    /// What a PvP death costs a share of.
    pub renown: f32,
    pub strikes: u32,
    pub protected_left: Tick,
    pub suspended_left: Tick,
    /// Ticks until it may lower its flag.
    pub committed_left: Tick,
    consents: Vec<FighterId>,
    last_kills: Vec<Kill>,
}

impl Standing {
    pub fn new(flagged: bool, tuning: &PvpTuning) -> Self {
        Self { flagged, renown: tuning.starting_renown, ..Self::default() }
    }

    pub fn consents_to(&self, other: FighterId) -> bool {
        self.consents.contains(&other)
    }

    /// Returns whether the consent is new.
    pub fn consent_to(&mut self, other: FighterId) -> bool {
        let is_new = !self.consents_to(other);
        self.consents.extend(is_new.then_some(other));
        is_new
    }

    /// Pays for a death at a player's hands, and returns the renown lost.
    pub fn suffer_loss(&mut self, tuning: &PvpTuning) -> f32 {
        let lost = self.renown * tuning.loss_fraction;
        self.renown -= lost;
        lost
    }

    /// Notes a kill. Returns whether it came too soon after the last of the same victim, and so
    /// earned a strike.
    pub fn note_kill(&mut self, victim: FighterId, tick: Tick, tuning: &PvpTuning) -> bool {
        let is_grief = self
            .last_kills
            .iter()
            .any(|kill| kill.victim == victim && tick - kill.tick <= ticks(tuning.grief_window_s));
        self.last_kills.retain(|kill| kill.victim != victim);
        self.last_kills.push(Kill { victim, tick });
        if is_grief {
            self.strikes += 1;
            if self.strikes >= tuning.strikes_to_suspend {
                self.suspended_left = ticks(tuning.suspension_s);
            }
        }
        is_grief
    }

    pub fn tick(&mut self) {
        self.committed_left = self.committed_left.saturating_sub(1);
        self.protected_left = self.protected_left.saturating_sub(1);
        if self.suspended_left == 1 {
            self.strikes = 0;
        }
        self.suspended_left = self.suspended_left.saturating_sub(1);
    }
}
