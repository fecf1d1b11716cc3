//! Plays a plan as a person would: each press a little late, and only so many a second.

use std::sync::Arc;

use rand::RngExt;

use super::{Player, Rng};
use crate::basics::Name;
use crate::basics::units::{TICKS_PER_S, Tick, ticks};
use crate::fight::{Fight, Intent, Order};
use crate::melee::Footwork;

const PRESSES_A_SECOND: usize = 6;

/// Keys that go down, or come up, together.
#[derive(Clone, Debug)]
pub(super) struct Press {
    pub at: Tick,
    pub intents: Vec<Intent>,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// The attack, move or defence that it comes to. Walking and waiting have none.
    pub choice: Option<Name>,
    /// Which of the ways of making that it is.
    pub way: u8,
    pub presses: Vec<Press>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Hands {
    plan: Option<Arc<Plan>>,
    done: usize,
    /// When the next press will really come.
    due: Option<Tick>,
    /// When each of the last few presses stops counting, the oldest first.
    rested_at: [Tick; PRESSES_A_SECOND],
}

impl Plan {
    /// What stands in the memo for having no new plan.
    pub const CARRY_ON: Self = Self { choice: None, way: u8::MAX, presses: Vec::new() };
}

impl Press {
    fn is_letting_go(&self) -> bool {
        self.intents.iter().all(|intent| matches!(intent, Intent::Move(Footwork::Stop) | Intent::Release))
    }

    fn step(&self) -> Footwork {
        if let Some(&Intent::Move(step)) =
            self.intents.iter().find(|intent| matches!(intent, Intent::Move(_)))
        {
            step
        } else {
            Footwork::Stop
        }
    }
}

impl Hands {
    pub fn take_up(&mut self, plan: Arc<Plan>) {
        (self.plan, self.done, self.due) = (Some(plan), 0, None);
    }

    pub fn drop_plan(&mut self) {
        self.plan = None;
    }

    pub fn is_idle(&self) -> bool {
        self.plan.as_ref().is_none_or(|plan| self.done >= plan.presses.len())
    }

    pub fn choice(&self) -> Option<&Name> {
        self.plan.as_ref()?.choice.as_ref()
    }

    /// Nobody knows how late the next press will be.
    pub fn as_foreseen(&self) -> Self {
        Self { due: None, ..self.clone() }
    }

    /// Returns the choice that it has just made, if that is the last press of one.
    pub fn act(
        &mut self,
        me: Player<'_>,
        fight: &Fight,
        rng: &mut Rng,
        orders: &mut Vec<Order>,
    ) -> Option<Name> {
        let (plan, now) = (self.plan.as_ref()?, fight.tick());
        let (press, fencer) = (plan.presses.get(self.done)?, &fight.fighter(me.id).fencer);
        let due =
            *self.due.get_or_insert_with(|| press.at + rng.random_range(0..=ticks(me.brain.timing_error_s)));
        if now < due || (now < self.rested_at[0] && !press.is_letting_go()) {
            return None;
        }
        let mut made =
            plan.choice.clone().filter(|_| plan.presses[self.done + 1..].iter().all(Press::is_letting_go));
        if let Some(request) = press.intents.iter().find_map(Intent::request) {
            // The game's buffer would do this for a press that is a little early.
            if fencer.admit(&request, &fight.situation(me.id)).is_err() {
                orders.extend(fencer.can_let_go().then_some(Order { by: me.id, intent: Intent::Release }));
                self.plan.take_if(|_| now > due + ticks(me.tactics.waits_s));
                return None;
            }
            // A link, a riposte or the distance may have changed what the key makes.
            made = fight.call(me.id, &request, press.step()).map(|called| called.name).or(made);
            if made.as_ref().is_some_and(|name| me.shuns(name)) {
                self.drop_plan();
                return None;
            }
        }
        orders.extend(press.intents.iter().map(|intent| Order { by: me.id, intent: intent.clone() }));
        (self.done, self.due) = (self.done + 1, None);
        if press.is_letting_go() {
            return None;
        }
        self.rested_at.rotate_left(1);
        self.rested_at[PRESSES_A_SECOND - 1] = now + TICKS_PER_S;
        made
    }
}
