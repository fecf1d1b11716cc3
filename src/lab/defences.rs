//! The defences that the defender really has, and the inputs that make each.

use strum::{Display, EnumIter, EnumString, IntoEnumIterator, VariantNames};

use super::Bench;
use super::stage::{Stage, cue};
use super::trial::Trial;
use crate::basics::Name;
use crate::basics::units::Tick;
use crate::bout::Cue;
use crate::fight::Intent;
use crate::melee::{Attack, Button, Guard, Pick, Property};
use crate::trial::{DEFENDER, STRIKE};

#[derive(Clone, Copy, Debug, Display, EnumIter, EnumString, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Defence {
    None,
    High,
    Low,
    Left,
    Right,
    /// The parry input's move, begun early enough for its `Block`.
    Block,
    Parry,
    Beat,
    Sidestep,
    Dodge,
    StepBack,
    /// A move on a number key.
    Use,
}

/// A move that is not held, at one tick.
pub fn tapped(tick: Tick, intent: Intent) -> Vec<Cue> {
    vec![cue(tick, DEFENDER, intent), cue(tick, DEFENDER, Intent::Release)]
}

impl Bench {
    /// Each with its move, if it is one on a number key.
    pub fn defences(&self) -> Vec<(Defence, Option<Name>)> {
        let (fight, tuning) = (self.fight(), self.tuning());
        let has = |defence: &Defence| match defence {
            Defence::High | Defence::Low | Defence::Left | Defence::Right => tuning.blades_meet,
            Defence::Block => self.block_time().is_some(),
            Defence::Parry => tuning.blades_meet || fight.has_own(DEFENDER, Button::Parry),
            Defence::Beat => tuning.blades_meet && !fight.has_own(DEFENDER, Button::Parry),
            Defence::Use => false,
            Defence::None | Defence::Sidestep | Defence::Dodge | Defence::StepBack => true,
        };
        let defends = |name: &&Name| tuning.moves.get(name).is_some_and(|numbers| numbers.defends());
        let on_keys = fight.fighter(DEFENDER).kit.on_keys.iter().filter(defends);
        let fixed = Defence::iter().filter(has).map(|defence| (defence, None));
        fixed.chain(on_keys.map(|name| (Defence::Use, Some(name.clone())))).collect()
    }

    /// How long after the parry input a blow is best blocked: at the hold, if that is in the window.
    fn block_time(&self) -> Option<Tick> {
        let (_, numbers) = self.fight().move_for(DEFENDER, Button::Parry)?;
        let mut blocks =
            numbers.windows.iter().filter(|window| matches!(window.does, Property::Block { .. }));
        let span = blocks.next()?.span();
        Some(numbers.held_at().filter(|at| span.contains(at)).unwrap_or(span.start.midpoint(span.end)))
    }

    /// The inputs that parry this attack at this tick. The built-in parry is made from the matching
    /// guard, and is a beat against a thrust.
    pub fn parry_cues(&self, attack: &Attack, tick: Tick) -> Vec<Cue> {
        if self.fight().has_own(DEFENDER, Button::Parry) {
            return tapped(tick, Intent::Parry);
        }
        vec![cue(0, DEFENDER, Intent::Guard(attack.line())), cue(tick, DEFENDER, Intent::Parry)]
    }

    /// Against a block by the parry input's move, which is let go once the blow is over.
    pub fn try_block(&self, stage: &Stage, choice: &Pick, unopposed: &Trial) -> Option<Trial> {
        /// A blow may arrive a little sooner than it does on one who stands idle.
        const MARGIN: Tick = 2;
        let pressed_at = unopposed.contact.unwrap_or(STRIKE).saturating_sub(self.block_time()? + MARGIN);
        let held_until = |tick| {
            stage.try_out(
                choice,
                [cue(pressed_at, DEFENDER, Intent::Parry), cue(tick, DEFENDER, Intent::Release)],
            )
        };
        let long = held_until(unopposed.free_at[0].max(pressed_at));
        Some(long.last_contact.map_or(long, |tick| held_until(pressed_at.max(tick + 1))))
    }

    /// Against each guard, where blades meet.
    pub fn try_guards(&self, stage: &Stage, choice: &Pick) -> Vec<(Guard, Trial)> {
        let guarded = |guard| (guard, stage.try_out(choice, [cue(0, DEFENDER, Intent::Guard(Some(guard)))]));
        Guard::iter().filter(|_| self.tuning().blades_meet).map(guarded).collect()
    }
}
