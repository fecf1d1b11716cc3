//! What goes on beside a fight that is for practice: the dummy, the tutorial and the tally.

use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::bout::{History, Input};
use crate::fight::{Controller, Sequence};
use crate::training::{Advice, Drill, Dummy, PracticeTally, Tutorial};

/// A punish that is being played for the hero, in its player's place.
#[derive(Clone, Debug)]
pub struct Demonstration {
    pub inputs: Sequence,
    pub ends_at: Tick,
}

#[derive(Clone, Debug, Default)]
pub struct Practice {
    pub dummy: Option<Dummy>,
    pub tutorial: Option<Tutorial>,
    pub tally: PracticeTally,
    pub demonstration: Option<Demonstration>,
}

impl Practice {
    /// Starts on a new fight. The dummy's drill and the tutorial's lesson carry over.
    pub fn begin(&mut self, history: &History, is_live: bool) {
        let (fight, setup) = (history.fight(), history.fight().setup());
        let is_idle = |id: &FighterId| *id != setup.hero() && !setup.entrants[id.0].spec.has_brain();
        let dummy = setup.find(&Name::new("dummy")).filter(|id| is_live && is_idle(id));
        let drill = self.dummy.take().map(|dummy| dummy.drill).or_else(|| Drill::first(history.bout()));
        self.dummy = dummy.zip(drill).map(|(id, drill)| Dummy::new(id, drill));
        let lesson = self.tutorial.take().map_or(0, |tutorial| tutorial.index % Tutorial::COUNT);
        self.tutorial = Tutorial::new(fight, lesson).filter(|_| is_live && setup.name.is("tutorial"));
        self.forget_the_moment();
    }

    /// For when time has jumped.
    pub(super) fn forget_the_moment(&mut self) {
        self.tally.forget_opening();
        self.tutorial.iter_mut().for_each(Tutorial::hand_out_again);
        self.demonstration = None;
    }

    pub(super) fn add_inputs(&mut self, history: &History, inputs: &mut Vec<Input>) {
        if let Some(dummy) = &mut self.dummy {
            dummy.act(history.fight(), inputs);
        }
        inputs.extend(self.tutorial.iter_mut().flat_map(|tutorial| tutorial.inputs(history)));
    }

    /// Looks at a tick that has just been played for the first time.
    pub(super) fn observe(&mut self, history: &History, advice: Option<Advice>) {
        let fight = history.fight();
        if let Some(dummy) = self.dummy.as_ref().filter(|_| self.demonstration.is_none()) {
            self.tally.observe(fight, fight.setup().hero(), dummy.id);
            if let Some(advice) = advice {
                self.tally.note_failed_parry(advice);
            }
        }
        self.demonstration.take_if(|shown| fight.tick() >= shown.ends_at);
        self.tutorial.iter_mut().for_each(|tutorial| tutorial.observe(history.bout()));
    }
}
