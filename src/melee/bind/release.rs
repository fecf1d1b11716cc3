//! What each side is left doing when a bind ends.

use super::{Bind, BindEnd, Ending, Exit};
use crate::basics::quirks::Quirk;
use crate::basics::units::{Tick, ticks};
use crate::melee::{Attack, Button, Cause, ClashCost, Deflection, Fencer, Footwork, MeleeTuning, Request};

#[derive(Clone, Debug)]
pub enum Release {
    /// It comes back on guard, after hanging limp for this long.
    Recover(Tick),
    /// It can strike at once.
    Riposte,
    /// It makes this attack, in this share of its wind-up.
    Attack(Attack, f32),
    Pay(ClashCost),
    Seize,
}

impl Release {
    fn attack(attack: Option<Attack>, haste: f32) -> Self {
        attack.map_or(Self::Recover(0), |attack| Self::Attack(attack, haste))
    }
}

impl Bind {
    /// For the side that ended it, and then the other. The fencers are in that order too.
    pub fn releases(
        &self,
        side: usize,
        ending: Ending,
        fencers: [&Fencer; 2],
        tuning: &MeleeTuning,
    ) -> [Release; 2] {
        let (numbers, other) = (&tuning.bind, 1 - side);
        let opened = |cause| ClashCost {
            opening: Some(Deflection { cause, limp: ticks(numbers.displaced_s) }),
            ..ClashCost::default()
        };
        let answer = self.sides[other].effort.map(|effort| effort.exit);
        let pommel = || Release::attack(tuning.attack(&numbers.pommel, None), 1.0);
        let also_leaves = match answer.filter(|_| !tuning.quirks.has(Quirk::RosterBreaksTies)) {
            Some(Exit::Withdraw) => Some(self.cut_round(other, fencers[1], tuning)),
            Some(Exit::Pommel) => Some(pommel()),
            _ => None,
        };
        let [own, others] = match ending {
            Ending::Displaced { disarms } => {
                let wrench = if disarms { f32::MAX } else { 0.0 };
                [Release::Riposte, Release::Pay(ClashCost { wrench, ..opened(Cause::Displaced) })]
            }
            Ending::Over(BindEnd::Withdraw) => [
                self.cut_round(side, fencers[0], tuning),
                match answer {
                    // A point that was being wound in finds nothing left in its way.
                    Some(Exit::Wind) => {
                        Release::attack(tuning.attack(&numbers.freed_wind, None), numbers.freed_wind_windup)
                    }
                    Some(Exit::Displace) => Release::Pay(opened(Cause::ThrownOpen)),
                    _ => Release::Recover(ticks(numbers.overshoot_s * self.leverage(other))),
                },
            ],
            Ending::Over(BindEnd::Pommel) => [pommel(), Release::Recover(0)],
            Ending::Over(BindEnd::Grapple) => [Release::Seize, Release::Recover(0)],
            Ending::Over(_) | Ending::Failed(_) => [Release::Recover(0), Release::Recover(0)],
        };
        [own, also_leaves.unwrap_or(others)]
    }

    /// A withdrawal makes the attack that the feet pick, or else the one on the open line.
    fn cut_round(&self, side: usize, fencer: &Fencer, tuning: &MeleeTuning) -> Release {
        let called =
            fencer.call(&Request::Button(Button::Strike), fencer.footwork, Some(0.0), |_| false, tuning);
        let picked = called.and_then(|called| tuning.attack(&called.name, called.side));
        let round = || Some(fencer.moveset.on_line(self.sides[side].closed_line.opposite(), tuning)?.attack);
        let attack = picked.clone().filter(|_| fencer.footwork != Footwork::Stop).or_else(round).or(picked);
        // A bind asks no terms, so it must not hand out an attack that has them.
        let attack = attack.filter(|attack| !attack.numbers.terms().is_restricted());
        Release::attack(attack, tuning.bind.withdraw_windup)
    }
}
