//! A fight that another program steps.

use super::Action;
use crate::basics::{FighterId, Name};
use crate::bout::{Bout, Input};
use crate::content::{Content, Node};
use crate::fight::{Event, Field};
use crate::frame::{Frame, Scenery};
use crate::script::{Options, parse_input};
use crate::text::Error;

/// A fight in progress, brains included. It is deterministic, and a clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Fight {
    pub(super) bout: Bout,
    pending: Vec<Input>,
}

impl Fight {
    /// Opens a shipped arena by name, or an arena file by path. The seed is 0 unless set.
    ///
    /// # Errors
    /// If the arena or a tuning layer can't be read or is not valid.
    pub fn open(arena: &str, options: &Options) -> Result<Self, Error> {
        Self::begin(&options.open_arena(arena)?, options)
    }

    /// Opens an arena from the RON that its file would hold. No file is read, unless the text or the
    /// options name one.
    ///
    /// # Errors
    /// If the arena or a tuning layer is not valid.
    pub fn parse(arena: &str, options: &Options) -> Result<Self, Error> {
        let mut content = options.base(options.project(None)?)?;
        content.set_arena(Node::parse_text("<arena>", arena)?, "arena")?;
        options.apply(&mut content)?;
        Self::begin(&content, options)
    }

    fn begin(content: &Content, options: &Options) -> Result<Self, Error> {
        Ok(Self { bout: Bout::new(&content.build()?, options.seed.unwrap_or(0)), pending: Vec::new() })
    }

    /// A copy whose dice and brains go their own way from here on. Like a clone, it shares the rules
    /// and the map. Before the first step it is the fight that this seed would have opened.
    #[must_use]
    pub fn reseeded(&self, seed: u64) -> Self {
        let mut copy = self.clone();
        copy.bout.reseed(seed);
        copy
    }

    /// Gives a fighter an action for the next step.
    ///
    /// # Errors
    /// If the fighter is unknown, or anything that the action names.
    pub fn act(&mut self, fighter: &str, action: &Action) -> Result<(), Error> {
        self.pending.push(action.to_input(self.find(fighter)?, self.bout.fight().setup())?);
        Ok(())
    }

    /// The actions that a fighter would begin on the next step, and not be refused. Steps, turns,
    /// guards and its abilities are listed; other actions that name something are not.
    ///
    /// # Errors
    /// If there is no such fighter.
    pub fn can(&self, fighter: &str) -> Result<Vec<Action>, Error> {
        Ok(Action::open_to(self.find(fighter)?, &mut self.bout.fight().rehearsal()))
    }

    /// Gives an intent for the next step, spelt as on a script's timeline: `"hero move forward"`.
    ///
    /// # Errors
    /// If the fighter or the action is unknown.
    pub fn order(&mut self, fighter_and_action: &str) -> Result<(), Error> {
        self.pending.push(parse_input(fighter_and_action, self.bout.fight().setup())?);
        Ok(())
    }

    /// Advances a sixtieth of a second, and returns what happened.
    pub fn step(&mut self) -> Vec<Event> {
        self.bout.step(&std::mem::take(&mut self.pending));
        let fight = self.bout.fight();
        fight.log().iter().map(|logged| logged.to_event(fight.setup())).collect()
    }

    /// Everything needed to draw the fight as it is now.
    #[must_use]
    pub fn frame(&self) -> Frame {
        Frame::of(self.bout.fight())
    }

    /// The ground that the frames stand on, which never changes.
    #[must_use]
    pub fn scenery(&self) -> Scenery {
        Scenery::of(self.bout.fight().setup())
    }

    /// The number of steps taken.
    #[must_use]
    pub fn tick(&self) -> u32 {
        self.bout.fight().tick()
    }

    /// Whether the arena's goal has been met. A decided fight can still be stepped.
    #[must_use]
    pub fn is_decided(&self) -> bool {
        self.bout.fight().decision().is_some()
    }

    /// The `end` event as of now: the winner, the state's hash, and every fighter's state.
    #[must_use]
    pub fn summary(&self) -> Event {
        self.bout.fight().end().to_event(self.bout.fight().setup())
    }

    /// A fighter's state, with the fields that a script's `expect at` reads.
    ///
    /// # Errors
    /// If there is no such fighter.
    pub fn fighter(&self, name: &str) -> Result<Vec<Field>, Error> {
        Ok(self.bout.fight().readings(self.find(name)?))
    }

    pub(super) fn find(&self, name: &str) -> Result<FighterId, Error> {
        self.bout.fight().setup().find_or_suggest(&Name::new(name)).map_err(Error::new)
    }
}
