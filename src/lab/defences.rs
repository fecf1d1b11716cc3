//! The defences that the defender really has, and the inputs that make each.

use std::sync::Arc;

use strum::{Display, EnumIter, EnumString, IntoEnumIterator, VariantNames};

use super::Bench;
use super::stage::{Stage, cue};
use super::trial::Trial;
use crate::basics::Name;
use crate::basics::units::Tick;
use crate::bout::Cue;
use crate::fight::Intent;
use crate::melee::{Attack, Button, Footwork, Guard, MoveTuning, Pick, Property, Request, Threat};
use crate::resolution::Cover;
use crate::trial::{DEFENDER, STRIKE};

#[derive(Clone, Copy, Debug, Display, EnumIter, EnumString, VariantNames, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum Defence {
    None,
    High,
    Low,
    Left,
    Right,
    /// A move with a `Block`, begun early enough.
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

/// A move of the defender's, and the way to make it.
pub struct Covering {
    step: Footwork,
    intent: Intent,
    pub numbers: Arc<MoveTuning>,
}

impl Covering {
    fn covers<'a>(&'a self, attack: &'a Attack) -> impl Iterator<Item = Cover> + 'a {
        self.numbers.windows.iter().filter_map(|window| window.does.cover(Threat::of(attack)))
    }

    /// How long after its input a blow is best blocked: at the hold, if that is in the window.
    fn block_time(&self) -> Option<Tick> {
        let span =
            self.numbers.windows.iter().find(|window| matches!(window.does, Property::Block { .. }))?.span();
        Some(self.numbers.held_at().filter(|at| span.contains(at)).unwrap_or(span.start.midpoint(span.end)))
    }

    fn held(&self, from: Tick, to: Tick) -> Vec<Cue> {
        let stepping = |step| (self.step != Footwork::Stop).then_some(Intent::Move(step));
        let press = [stepping(self.step), Some(self.intent.clone()), stepping(Footwork::Stop)];
        let press = press.into_iter().flatten().map(|intent| cue(from, DEFENDER, intent));
        press.chain([cue(to, DEFENDER, Intent::Release)]).collect()
    }
}

impl Bench {
    /// Each with its move, if it is one on a number key.
    pub fn defences(&self) -> Vec<(Defence, Option<Name>)> {
        let (fight, tuning) = (self.fight(), self.tuning());
        let has = |defence: &Defence| match defence {
            Defence::High | Defence::Low | Defence::Left | Defence::Right => tuning.blades_meet,
            Defence::Block => self.coverings().iter().any(|covering| covering.block_time().is_some()),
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

    /// Each of the defender's moves that an input makes, the parry input's first.
    fn coverings(&self) -> Vec<Covering> {
        let (fight, mut found) = (self.fight(), Vec::<Covering>::new());
        let buttons = [Button::Parry, Button::Dodge, Button::Heavy, Button::Strike].map(Request::Button);
        let on_keys = fight.fighter(DEFENDER).kit.on_keys.iter().cloned().map(Request::Use);
        for request in buttons.into_iter().chain(on_keys) {
            for step in Footwork::iter() {
                let numbers = fight
                    .call(DEFENDER, &request, step)
                    .and_then(|called| self.tuning().moves.get(&called.name));
                if let Some(numbers) =
                    numbers.filter(|numbers| found.iter().all(|known| !Arc::ptr_eq(&known.numbers, numbers)))
                {
                    found.push(Covering {
                        step,
                        intent: request.clone().into(),
                        numbers: Arc::clone(numbers),
                    });
                }
            }
        }
        found
    }

    /// The inputs of each of those that answers any blow.
    pub fn presses_of_own_defences(&self) -> Vec<Vec<Intent>> {
        let defences = self.coverings().into_iter().filter(|covering| covering.numbers.defends());
        defences.map(|own| vec![Intent::Move(own.step), own.intent, Intent::Move(Footwork::Stop)]).collect()
    }

    /// The first of those that deflects this attack.
    pub fn deflect_for(&self, attack: &Attack) -> Option<Covering> {
        self.coverings()
            .into_iter()
            .find(|covering| covering.covers(attack).any(|cover| cover == Cover::Deflect))
    }

    /// The inputs that parry this attack at this tick. The built-in parry is made from the matching
    /// guard, and is a beat against a thrust.
    pub fn parry_cues(&self, attack: &Attack, tick: Tick) -> Vec<Cue> {
        if let Some(deflect) = self.deflect_for(attack) {
            return deflect.held(tick, tick);
        }
        if self.fight().has_own(DEFENDER, Button::Parry) {
            return tapped(tick, Intent::Parry);
        }
        vec![cue(0, DEFENDER, Intent::Guard(attack.line())), cue(tick, DEFENDER, Intent::Parry)]
    }

    /// Against the move that blocks it, or else against any block. That is let go once the blow is over.
    pub fn try_block(&self, stage: &Stage, choice: &Pick, unopposed: &Trial) -> Option<Trial> {
        /// A blow may arrive a little sooner than it does on one who stands idle.
        const MARGIN: Tick = 2;
        let blocks = self.coverings().into_iter().filter(|covering| covering.block_time().is_some());
        let block = blocks
            .min_by_key(|covering| covering.covers(&choice.attack).all(|cover| cover == Cover::Deflect))?;
        let pressed_at = unopposed.contact.unwrap_or(STRIKE).saturating_sub(block.block_time()? + MARGIN);
        let held_until = |tick| stage.try_out(choice, block.held(pressed_at, tick));
        let long = held_until(unopposed.free_at[0].max(pressed_at));
        Some(long.last_contact.map_or(long, |tick| held_until(pressed_at.max(tick + 1))))
    }

    /// Against each guard, where blades meet.
    pub fn try_guards(&self, stage: &Stage, choice: &Pick) -> Vec<(Guard, Trial)> {
        let guarded = |guard| (guard, stage.try_out(choice, [cue(0, DEFENDER, Intent::Guard(Some(guard)))]));
        Guard::iter().filter(|_| self.tuning().blades_meet).map(guarded).collect()
    }
}
