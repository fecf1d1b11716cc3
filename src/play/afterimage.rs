//! What stays on screen after the tick that caused it: floaters, sparks, trails and the meter.

use std::collections::VecDeque;

use glam::Vec3;
use serde::Serialize;

use super::meter::Meter;
use super::remark;
use super::scene::Scene;
use super::words::{Role, Words, firm, soft};
use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::bout::History;
use crate::fight::Happening;
use crate::melee::ClashOutcome;
use crate::physics::{Hand, Pose};
use crate::training::{Advice, review_hit, review_parry, review_wound};

const FLOATER: Tick = 55;
const SPARK: Tick = 14;
pub const TRAIL: Tick = 7;
const VERDICT: Tick = 150;
const CAUSE: Tick = 180;

#[derive(Clone, Debug, Serialize)]
pub struct Floater {
    pub over: FighterId,
    pub text: Words,
    pub born: Tick,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spark {
    pub place: Vec3,
    /// Whose body it is on. None where weapons met.
    pub on: Option<FighterId>,
    born: Tick,
}

/// Where a live blade was, in the arena.
#[derive(Clone, Copy, Debug)]
pub struct BladeTrail {
    pub by: FighterId,
    pub pose: Pose,
    pub length_m: f32,
    pub born: Tick,
}

#[derive(Clone, Debug)]
pub struct Afterimage {
    pub viewer: FighterId,
    pub floaters: Vec<Floater>,
    pub sparks: Vec<Spark>,
    pub streaks: VecDeque<BladeTrail>,
    pub meter: Meter,

    /// How the hero's last defence went, and when.
    pub verdict: Option<(Words, Tick)>,
    /// Why the viewer was last wounded, and when.
    pub cause: Option<(String, Tick)>,
}

impl Afterimage {
    /// Nothing lingers longer than this.
    pub const MEMORY: Tick = 200;

    pub fn new(viewer: FighterId) -> Self {
        Self {
            viewer,
            floaters: Vec::new(),
            sparks: Vec::new(),
            streaks: VecDeque::new(),
            meter: Meter::default(),

            verdict: None,
            cause: None,
        }
    }

    /// Takes in the tick just played, and returns what the coach made of a failed parry.
    pub fn observe(&mut self, history: &History) -> Option<Advice> {
        let (bout, now, viewer) = (history.bout(), history.tick(), self.viewer);
        let scene = Scene { fight: bout.fight(), viewer };
        self.cause.take_if(|(_, born)| now >= *born + CAUSE);
        self.floaters.retain(|floater| now < floater.born + FLOATER);
        self.sparks.retain(|spark| now < spark.born + SPARK);
        self.streaks.retain(|streak| now < streak.born + TRAIL);
        self.verdict.take_if(|(_, born)| now >= *born + VERDICT);
        for logged in scene.log() {
            self.floaters.extend(remark(logged, scene).map(|(over, text)| Floater { over, text, born: now }));
            if let Some(weakness) = review_hit(logged, bout, scene.viewer) {
                let text = firm(weakness.to_string(), Role::Notable);
                self.floaters.push(Floater { over: scene.viewer, text, born: now });
            }
            if let Happening::Hit { to, through: Some(_), .. } = logged.happening
                && to == scene.viewer
            {
                self.verdict = Some((firm("guard broken", Role::Bad), now));
            }
            if matches!(logged.happening, Happening::Deflected { to, .. } if to == viewer) {
                self.verdict = Some((soft("deflected", Role::Notable), now));
            }
            if let Some(lapse) = review_wound(logged, history, viewer) {
                self.cause = Some((lapse.to_string(), now));
            }
            // Advice about the last blow would be taken for advice about this one.
            if matches!(logged.happening, Happening::Swing { by, .. } if scene.mark_of(by) == Some(viewer)) {
                self.cause = None;
            }
            let on = match logged.happening {
                Happening::Hit { to, .. }
                | Happening::Miss { to, .. }
                | Happening::Dodged { to, .. }
                | Happening::Denied { to, .. }
                | Happening::Aid { to, .. }
                | Happening::Blocked { to, .. }
                | Happening::Shielded { to, .. } => Some(to),
                _ => None,
            };
            self.sparks.extend(logged.place.filter(|_| logged.is_contact()).map(|place| Spark {
                place,
                on,
                born: now,
            }));
            if let Happening::Clash { to, outcome, angle, .. } = logged.happening
                && to == scene.viewer
            {
                let role = if outcome == ClashOutcome::Perfect { Role::Notable } else { Role::Plain };
                self.verdict = Some((soft(format!("{outcome}, {angle:.0}°"), role), now));
            }
        }
        for by in scene.setup().ids() {
            let fencer = &scene.fighter(by).fencer;
            let held = scene
                .held(by, Hand::Weapon)
                .filter(|_| fencer.swing().is_some() && fencer.is_live(Hand::Weapon, &scene.rules().melee));
            self.streaks.extend(held.map(|held| BladeTrail {
                by,
                pose: held.pose(),
                length_m: fencer.length_m(),
                born: now,
            }));
        }
        self.meter.observe(scene);
        review_parry(history, viewer).inspect(|&advice| self.advise(advice, scene))
    }

    fn advise(&mut self, advice: Advice, scene: Scene<'_>) {
        let text = firm(advice.to_string(), Role::Notable);
        self.floaters.push(Floater {
            over: scene.viewer,
            text: text.clone(),
            born: scene.tick() + FLOATER / 2,
        });
        self.verdict = Some((text, scene.tick()));
    }
}
