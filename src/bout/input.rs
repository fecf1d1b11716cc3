//! What reaches a bout from outside.

use std::sync::Arc;

use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::brain::Brain;
use crate::content::{Content, Loaded, Setting};
use crate::fight::{Controller, Fight, Order};
use crate::reach::Gauges;
use crate::text::Error;

/// A change of tuning in mid-fight. A script may hold a thousand, so each keeps only its content,
/// which it shares for the most part, and is loaded when it is played.
#[derive(Debug)]
pub struct Retune {
    pub settings: Vec<Setting>,
    /// With the settings applied.
    pub content: Content,
    gauges: Arc<Gauges>,
}

impl Retune {
    /// Also returns what it loads.
    pub fn new(before: &Content, mut settings: Vec<Setting>) -> Result<(Arc<Self>, Loaded), Error> {
        let mut content = before.clone();
        settings.iter().try_for_each(|setting| content.set(setting))?;
        let loaded = content.build_and_remember()?;
        // A recording has no `like`, so it must be told of every entry that followed.
        if before.resolves_late() {
            settings = before.changes(&content);
        }
        Ok((Arc::new(Self { settings, content, gauges: Arc::clone(&loaded.gauges) }), loaded))
    }

    /// It has loaded once, so this is never None.
    pub fn load(&self) -> Option<Loaded> {
        Some(Loaded { gauges: Arc::clone(&self.gauges), ..self.content.build().ok()? })
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    Order(Order),
    Brain {
        by: FighterId,
        is_on: bool,
    },
    /// Puts a fighter under this brain in place of its own, or with None hands it back.
    Drill {
        by: FighterId,
        brain: Option<Arc<Brain>>,
    },
    Retune(Arc<Retune>),
}

impl Input {
    pub fn order(&self) -> Option<&Order> {
        if let Self::Order(order) = self { Some(order) } else { None }
    }

    pub fn retune(&self) -> Option<&Arc<Retune>> {
        if let Self::Retune(retune) = self { Some(retune) } else { None }
    }

    pub fn by(&self) -> Option<FighterId> {
        match *self {
            Self::Order(Order { by, .. }) | Self::Brain { by, .. } | Self::Drill { by, .. } => Some(by),
            Self::Retune(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Cue {
    pub tick: Tick,
    pub input: Input,
}

/// One tick's inputs, from cues in order of time.
pub fn cues_at(cues: &[Cue], tick: Tick) -> impl Iterator<Item = &Input> + Clone {
    cues[cues.partition_point(|cue| cue.tick < tick)..]
        .iter()
        .take_while(move |cue| cue.tick == tick)
        .map(|cue| &cue.input)
}

/// Plays the orders among some cues.
pub struct Cues<'a>(pub &'a [Cue]);

impl Controller for Cues<'_> {
    fn act(&mut self, fight: &Fight, orders: &mut Vec<Order>) {
        orders.extend(cues_at(self.0, fight.tick()).filter_map(Input::order).cloned());
    }
}
