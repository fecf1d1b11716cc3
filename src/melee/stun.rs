//! What a blow does beyond its wound: it stuns, pushes and perhaps seizes, more so as a counter
//! and less so along a string.

use super::action::Recovery;
use super::{Action, AttackTuning, Cause, Fencer, MeleeTuning, SwingPhase};
use crate::basics::units::{Real, Tick, ticks};

/// What follows if a swing wounds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aftermath {
    pub stun: Tick,
    pub push_n_s: f32,
    pub grabs: bool,
}

impl Fencer {
    /// Whether a blow now would be a counter: it is winding up, or recovering from its own action.
    fn is_exposed(&self, tuning: &MeleeTuning) -> bool {
        match &self.action {
            Action::Swing(swing) => swing.phase == SwingPhase::Windup || swing.is_spent(tuning),
            Action::Parry(parry) => !parry.is_out(),
            Action::Dodge { elapsed, .. } => *elapsed >= ticks(tuning.dodge.step_s),
            Action::Recover(recovery) => matches!(recovery.cause, Cause::Swing | Cause::Parry | Cause::Cast),
            Action::Cast => true,
            Action::Move(own) => {
                !own.is_held() && own.numbers.windows.iter().all(|window| window.span().end <= own.elapsed)
            }
            Action::Ready | Action::Engaged => false,
        }
    }

    fn decayed(&self, share: f32) -> f32 {
        libm::powf(share, self.hits_taken.real())
    }

    /// What its state multiplies an attack's damage by: for a counter, and along a string.
    pub(super) fn vulnerability(&self, attack: &AttackTuning, tuning: &MeleeTuning) -> [f32; 2] {
        [
            if self.is_exposed(tuning) { attack.counter.damage } else { 1.0 },
            self.decayed(tuning.stun.damage_decay),
        ]
    }

    /// What a wound from this attack would do to it now.
    pub fn aftermath_of(&self, attack: &AttackTuning, tuning: &MeleeTuning) -> Aftermath {
        let stun_s = attack.hit_stun_s + if self.is_exposed(tuning) { attack.counter.stun_s } else { 0.0 };
        Aftermath {
            stun: ticks(stun_s * self.decayed(tuning.stun.decay)),
            push_n_s: attack.hit_push_n_s,
            grabs: attack.grabs,
        }
    }

    /// Ends whatever it was doing. A stun never shortens another, or an opening.
    pub fn stun(&mut self, cause: Cause, duration: Tick, tuning: &MeleeTuning) {
        self.stun_left = self.stun_left.max(duration);
        (self.riposte_left, self.sequel) = (0, None);
        self.hits_taken += u32::from(cause == Cause::HitStun);
        if !self.recovery().is_some_and(Recovery::is_open) {
            // Any limpness keeps the guard down for the whole stun.
            self.recover(cause, (cause == Cause::HitStun && !tuning.stun.guards_when_hit).into());
        }
    }

    /// A block by a window stuns without ending what has that window.
    pub fn hold_up(&mut self, duration: Tick) {
        self.stun_left = self.stun_left.max(duration);
    }

    /// Whether what it holds was there to defend it, so that a meeting counts as its block.
    pub fn is_defending(&self) -> bool {
        matches!(self.action, Action::Ready | Action::Parry(_))
            || self.recovery().is_some_and(Recovery::is_stun)
    }
}
