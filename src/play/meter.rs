//! The frame meter's record: what the hero and its opponent did on each tick, and will do.
//!
//! The future is not estimated. A copy of the fight is run on with no further input.

use std::cell::OnceCell;
use std::collections::VecDeque;

use super::scene::Scene;
use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::fight::Happening;
use crate::melee::{Action, ClashOutcome, Property, SwingPhase};

const LONGEST: usize = 200;
/// After this many quiet ticks the meter holds still, so that it can be read.
const QUIET: usize = 8;
const HORIZON: Tick = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MeterCell {
    #[default]
    Idle,
    Guard,
    Windup,
    Active,
    Recover,
    Parry,
    Deflect,
    Dodge,
    Bind,
    Stun,
}

impl MeterCell {
    fn of(scene: Scene<'_>, id: FighterId) -> Self {
        let fighter = scene.fighter(id);
        match &fighter.fencer.action {
            _ if !fighter.is_here() => Self::Idle,
            _ if fighter.combatant.poise.is_staggered() => Self::Stun,
            Action::Ready if fighter.fencer.guard.is_some() => Self::Guard,
            Action::Ready => Self::Idle,
            Action::Swing(swing) if swing.phase == SwingPhase::Windup => Self::Windup,
            Action::Swing(swing) if swing.is_live(&scene.rules().melee) => Self::Active,
            Action::Parry(parry) if parry.is_out() => Self::Parry,
            Action::Recover(recovery) if recovery.is_open() || fighter.fencer.stun_left > 0 => Self::Stun,
            Action::Swing(_) | Action::Parry(_) | Action::Recover(_) => Self::Recover,
            Action::Dodge { .. } => Self::Dodge,
            Action::Cast => Self::Windup,

            Action::Move(_) if fighter.fencer.stun_left > 0 => Self::Stun,
            Action::Move(own) => {
                let is_to_come = own.numbers.windows.iter().any(|window| own.elapsed < window.span().start);
                let otherwise = if is_to_come { Self::Windup } else { Self::Recover };
                fighter.fencer.open_windows().find_map(Self::of_window).unwrap_or(otherwise)
            }
            Action::Engaged => Self::Bind,
        }
    }

    fn of_window(open: &Property) -> Option<Self> {
        match open {
            Property::Deflect { .. } => Some(Self::Deflect),
            Property::Block { .. } => Some(Self::Guard),
            Property::Untouchable => Some(Self::Dodge),
            _ => None,
        }
    }

    fn is_free(self) -> bool {
        matches!(self, Self::Idle | Self::Guard)
    }
}

/// The last contact between the two.
#[derive(Clone, Copy, Debug)]
pub struct LastContact {
    pub what: &'static str,
    /// The first tick on which the hero, and the other, could act.
    free_at: [Option<Tick>; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    pub cells: Vec<[MeterCell; 2]>,
    /// How many ticks before the other the hero can act.
    pub advantage: Option<i64>,
}

#[derive(Clone, Debug, Default)]
pub struct Meter {
    pub other: Option<FighterId>,
    pub cells: VecDeque<[MeterCell; 2]>,
    pub exchange: Option<LastContact>,
    /// Made when it is first drawn, and kept while it keeps coming true.
    forecast: OnceCell<Forecast>,
}

fn activities(scene: Scene<'_>, other: Option<FighterId>) -> [MeterCell; 2] {
    [Some(scene.viewer), other].map(|id| id.map(|id| MeterCell::of(scene, id)).unwrap_or_default())
}

impl LastContact {
    fn observe(&mut self, scene: Scene<'_>, other: Option<FighterId>) {
        let pair = [Some(scene.viewer), other];
        for ((free_at, id), activity) in self.free_at.iter_mut().zip(pair).zip(activities(scene, other)) {
            // A buffered action starts on the very tick of being ready, so the event is needed too.
            let was_ready = scene
                .log()
                .iter()
                .any(|logged| matches!(logged.happening, Happening::Ready { by, .. } if Some(by) == id));
            *free_at =
                free_at.or((was_ready || activity.is_free()).then(|| scene.tick() - Tick::from(was_ready)));
        }
    }
}

impl Meter {
    pub fn observe(&mut self, scene: Scene<'_>) {
        let viewer = scene.viewer;
        let contact = scene.log().iter().rev().find_map(|logged| {
            let (by, to, what) = match logged.happening {
                Happening::Clash { by, to, outcome: ClashOutcome::Perfect, .. } => (by, to, "parry"),
                Happening::Clash { by, to, outcome, .. } => (by, to, outcome.into()),
                Happening::Hit { by, to, .. } => (by, to, "hit"),

                Happening::Deflected { by, to, .. } => (by, to, "deflect"),
                Happening::Blocked { by, to, .. } => (by, to, "block"),
                Happening::Whiff { by, to: Some(to), .. } => (by, to, "whiff"),
                Happening::Miss { by, to, .. } => (by, to, "miss"),
                Happening::Dodged { by, to, .. } => (by, to, "dodge"),
                Happening::BindEnd { by, to, .. } => (by, to, "bind"),
                _ => return None,
            };
            [(by, to), (to, by)].into_iter().find(|&(own, _)| own == viewer).map(|(_, other)| (other, what))
        });
        let quiet =
            self.cells.iter().rev().take_while(|cell| cell.iter().all(|activity| activity.is_free())).count();
        let is_at_rest = quiet >= QUIET || self.cells.is_empty();
        let other = contact
            .map(|(other, _)| other)
            .or(if is_at_rest { scene.fighter(viewer).target } else { None })
            .or(self.other);
        let cell = activities(scene, other);
        if is_at_rest && contact.is_none() && cell.iter().all(|activity| activity.is_free()) {
            self.other = self.other.or(other);
            return;
        }
        if is_at_rest || other != self.other {
            *self = Self { other, ..Self::default() };
        }
        if let Some((_, what)) = contact {
            self.exchange = Some(LastContact { what, free_at: [None; 2] });
        }
        if let Some(exchange) = &mut self.exchange {
            exchange.observe(scene, other);
        }
        self.cells.push_back(cell);
        self.cells.drain(..self.cells.len().saturating_sub(LONGEST));
        match self.forecast.get_mut() {
            Some(forecast) if contact.is_none() && forecast.cells.first() == Some(&cell) => {
                _ = forecast.cells.remove(0);
            }
            _ => self.forecast = OnceCell::new(),
        }
    }

    pub fn forecast(&self, scene: Scene<'_>) -> &Forecast {
        self.forecast.get_or_init(|| {
            let pair: Vec<FighterId> = std::iter::once(scene.viewer).chain(self.other).collect();
            let (mut future, mut exchange, mut cells) = (scene.close_up(&pair), self.exchange, Vec::new());
            let is_open_ended = |cell: [MeterCell; 2]| {
                cell.contains(&MeterCell::Bind) || cell.iter().all(|activity| activity.is_free())
            };
            while !is_open_ended(activities(Scene { fight: &future, ..scene }, self.other))
                && future.tick() < scene.tick() + HORIZON
            {
                future.step(&[]);
                if let Some(exchange) = &mut exchange {
                    exchange.observe(Scene { fight: &future, ..scene }, self.other);
                }
                cells.push(activities(Scene { fight: &future, ..scene }, self.other));
            }
            let advantage = exchange
                .and_then(|exchange| Some(i64::from(exchange.free_at[1]?) - i64::from(exchange.free_at[0]?)));
            Forecast { cells, advantage }
        })
    }
}
