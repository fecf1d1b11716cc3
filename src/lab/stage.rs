//! The hall with its two fighters in their places, and the scripts that show what is played there.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::bout::{Cue, Cues, Input};
use crate::content::{Content, Loaded};
use crate::fight::{Fight, Happening, Intent, Order};
use crate::script;
use crate::text::Error;
use crate::trial::{Hall, Places, run, run_to};

/// What every stage of one bench shares.
#[derive(Debug)]
pub struct Ground {
    pub content: Content,
    pub loaded: Loaded,
    pub seed: u64,
    setup_lines: OnceLock<Result<String, Error>>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub ground: Arc<Ground>,
    pub places: Places,
}

/// Something to play on a stage: the body of a script.
#[derive(Clone, Debug)]
pub struct Scene {
    pub cues: Vec<Cue>,
    pub end: Tick,
    pub expectations: String,
}

pub fn cue(tick: Tick, by: FighterId, intent: Intent) -> Cue {
    Cue { tick, input: Input::Order(Order { by, intent }) }
}

impl Ground {
    pub fn new(content: Content, seed: u64) -> Result<Self, Error> {
        Ok(Self { loaded: content.build()?, content, seed, setup_lines: OnceLock::new() })
    }
}

impl Stage {
    pub fn fight(&self) -> Fight {
        Hall(Arc::clone(&self.ground.loaded.setup)).fight(self.places, self.ground.seed)
    }

    /// The fight as it stands after so many ticks of these inputs.
    pub fn replay(&self, cues: &[Cue], ticks: Tick) -> Fight {
        let mut fight = self.fight();
        run_to(&mut fight, &mut [&mut Cues(cues)], ticks);
        fight
    }

    /// An input that comes to nothing fails a script, unless the script expects that. So the scene
    /// is played first, and for as long as an input is still waiting.
    pub fn script(&self, title: &str, scene: &Scene) -> Result<String, Error> {
        let Ground { content, loaded, seed, setup_lines } = &*self.ground;
        let (setup, mut fight, mut ignored) = (&loaded.setup, self.fight(), BTreeSet::new());
        run(&mut fight, &mut [&mut Cues(&scene.cues)], |fight| {
            for logged in fight.log() {
                if let Happening::Ignored { by, action, reason, .. } = logged.happening {
                    let by = setup.name_of(by);
                    ignored.insert(format!("expect ignored by={by} action={} reason={reason}\n", action.0));
                }
            }
            let is_waiting = setup.ids().any(|id| fight.fighter(id).buffered.is_some());
            (fight.tick() >= scene.end && !is_waiting).then_some(())
        });
        let setup_lines = setup_lines.get_or_init(|| script::setup_lines(content, *seed)).clone()?;
        let place =
            |(id, at): (FighterId, glam::Vec2)| format!("place {} {} {}\n", setup.name_of(id), at.x, at.y);
        let places: String = setup.ids().zip(self.places.0).map(place).collect();
        let (timeline, ignored) =
            (script::timeline(&scene.cues, fight.tick(), setup), String::from_iter(ignored));
        Ok(format!("# {title}\n{setup_lines}{places}\n{timeline}\n{}{ignored}", scene.expectations))
    }
}
