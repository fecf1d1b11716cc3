//! What an exchange costs a fighter, with every bar counted as health.

use crate::basics::FighterId;
use crate::fight::{Fight, Happening};
use crate::lab::Bench;
use crate::resolution::Stat;

/// What a fighter is short of.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Losses {
    health: f32,
    poise: f32,
    energy: f32,
    /// A break refills the bar, so what it took is kept apart.
    broken: f32,
    /// Already in health.
    meters: f32,
}

impl Losses {
    pub fn observe(&mut self, fight: &Fight, id: FighterId) {
        let own = &fight.fighter(id).combatant;
        for logged in fight.log() {
            // Drift would have come whatever either did.
            if let Happening::Meter { by, ref meter, change, .. } = logged.happening
                && by == id
            {
                self.meters -=
                    change * fight.fighter(id).meter(&meter.0).map_or(0.0, |meter| meter.spec.worth);
            }
            if let Happening::Stagger { to, poise, .. } = logged.happening
                && to == id
            {
                self.broken += own.stats[Stat::Poise] - poise;
            }
        }
        self.health = own.stats[Stat::Health] - own.health;
        self.poise = own.stats[Stat::Poise] - own.poise.value;
        self.energy = own.stats[Stat::Energy] - own.energy;
    }
}

/// The health that one point of each of a fighter's bars is worth.
#[derive(Clone, Copy, Debug)]
pub struct Worth {
    pub poise: f32,
    pub energy: f32,
}

impl Worth {
    /// Emptying either bar gives a blow away. It also comes back, so only a part of what is missing
    /// is still missing at the next exchange.
    const BLOWS_A_BAR: f32 = 0.5;

    pub(super) fn to(id: FighterId, bench: &Bench) -> Self {
        let (gauge, stats) = (&bench.gauges[1 - id.0], bench.fight().fighter(id).combatant.stats);
        let reaches = gauge.moves().iter().filter_map(|choice| gauge.reach(&choice.attack));
        let (sum, count) =
            reaches.fold((0.0, 0.0), |(sum, count), reach| (sum + reach.best.damage, count + 1.0));
        let bar = Self::BLOWS_A_BAR * sum / f32::max(count, 1.0);
        let [poise, energy] = [Stat::Poise, Stat::Energy].map(|stat| bar / stats[stat].max(1.0));
        Self { poise, energy }
    }

    pub(super) fn of(self, lost: Losses) -> f64 {
        (lost.health + lost.meters + self.poise * (lost.poise + lost.broken) + self.energy * lost.energy)
            .into()
    }
}
