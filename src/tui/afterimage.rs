//! What stays on screen after the tick that caused it: floaters, sparks, trails and the meter.

use std::collections::VecDeque;

use glam::Vec3;
use ratatui::text::Span;

use super::meter::Meter;
use super::pane::spaced;
use super::scene::Scene;
use super::theme::{self, bold, filled, ink};
use crate::basics::FighterId;
use crate::basics::units::Tick;
use crate::bout::{Bout, History};
use crate::fight::{Happening, Logged};
use crate::melee::{Cause, ClashOutcome, Exit, Refusal};
use crate::physics::{Hand, Pose};
use crate::training::{Advice, review_hit, review_wound};

const FLOATER: Tick = 55;
const SPARK: Tick = 14;
pub const TRAIL: Tick = 7;
const VERDICT: Tick = 150;
const CAUSE: Tick = 180;

#[derive(Clone, Debug)]
pub struct Floater {
    pub over: FighterId,
    pub text: Span<'static>,
    pub born: Tick,
}

#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Debug, Default)]
pub struct Afterimage {
    pub floaters: Vec<Floater>,
    pub sparks: Vec<Spark>,
    pub streaks: VecDeque<BladeTrail>,
    pub meter: Meter,
    /// Those whose last cut is one that no guard of the hero's holds.
    pub unguardable: Vec<FighterId>,
    /// How the hero's last defence went, and when.
    pub verdict: Option<(Span<'static>, Tick)>,
    /// Why the viewer was last wounded, and when.
    pub cause: Option<(String, Tick)>,
}

impl Afterimage {
    /// Nothing lingers longer than this.
    pub const MEMORY: Tick = 200;

    pub fn observe(&mut self, history: &History, viewer: FighterId) {
        let (bout, now) = (history.bout(), history.tick());
        let scene = Scene { fight: bout.fight(), viewer };
        self.cause.take_if(|(_, born)| now >= *born + CAUSE);
        self.floaters.retain(|floater| now < floater.born + FLOATER);
        self.sparks.retain(|spark| now < spark.born + SPARK);
        self.streaks.retain(|streak| now < streak.born + TRAIL);
        self.verdict.take_if(|(_, born)| now >= *born + VERDICT);
        for logged in scene.log() {
            self.floaters.extend(floater(logged, scene).map(|(over, text)| Floater {
                over,
                text,
                born: now,
            }));
            if let Some(weakness) = review_hit(logged, bout, scene.viewer) {
                let text = bold(weakness.to_string(), theme::POISE);
                self.floaters.push(Floater { over: scene.viewer, text, born: now });
            }
            if let Happening::Hit { to, through: Some(_), .. } = logged.happening
                && to == scene.viewer
            {
                self.verdict = Some((bold("guard broken", theme::FOE), now));
            }
            if matches!(logged.happening, Happening::Deflected { to, .. } if to == viewer) {
                self.verdict = Some((ink("deflected", theme::POISE), now));
            }
            if let Some(lapse) = review_wound(logged, history, viewer) {
                self.cause = Some((lapse.to_string(), now));
            }
            self.read_tell(logged, bout, viewer);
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
                let color = if outcome == ClashOutcome::Perfect { theme::POISE } else { theme::TEXT };
                self.verdict = Some((ink(format!("{outcome}, {angle:.0}°"), color), now));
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
    }

    /// Finds out whether a cut that has just begun would go through every guard of the hero's.
    fn read_tell(&mut self, logged: &Logged, bout: &Bout, viewer: FighterId) {
        let (Happening::Swing { by, .. } | Happening::Feint { by, .. }) = logged.happening else { return };
        let fighter = bout.fight().fighter(by);
        self.unguardable.retain(|&id| id != by);
        let cut =
            fighter.fencer.swing().filter(|swing| fighter.target == Some(viewer) && swing.attack.is_cut());
        if cut.is_some_and(|swing| !bout.gauge(by).can_be_guarded(&swing.attack, &bout.gauge(viewer))) {
            self.unguardable.push(by);
        }
    }

    pub fn advise(&mut self, advice: Advice, scene: Scene<'_>) {
        let text = bold(advice.to_string(), theme::POISE);
        self.floaters.push(Floater {
            over: scene.viewer,
            text: text.clone(),
            born: scene.tick() + FLOATER / 2,
        });
        self.verdict = Some((text, scene.tick()));
    }
}

/// A happening in a word or two, and whom to show it beside.
pub fn floater(logged: &Logged, scene: Scene<'_>) -> Option<(FighterId, Span<'static>)> {
    Some(match logged.happening {
        Happening::Hit { to, health_lost, through: Some(_), kind, .. } => {
            (to, bold(format!("guard broken -{health_lost:.0}"), theme::damage(kind)))
        }
        Happening::Hit { to, health_lost, precision, kind, .. } if health_lost >= 0.5 => (
            to,
            bold(format!("-{health_lost:.0}{}", if precision > 0.0 { "!" } else { "" }), theme::damage(kind)),
        ),
        Happening::Aid { to, healed, .. } if healed > 0.0 => (to, bold(format!("+{healed:.0}"), theme::ALLY)),
        Happening::Deflected { to, .. } => (to, filled(" DEFLECT ", theme::POISE)),
        Happening::Blocked { to, health_lost, .. } if health_lost >= 0.5 => {
            (to, ink(format!("blocked -{health_lost:.0}"), theme::TEXT))
        }
        Happening::Effect { to, health_lost, .. } if health_lost >= 0.5 => {
            (to, bold(format!("-{health_lost:.0}"), theme::MAGIC))
        }
        Happening::Stun { by, to, .. } if by == to => (to, filled(" STUNNED ", theme::MAGIC)),
        Happening::Miss { to, .. } => (to, ink("Miss", theme::TEXT)),
        Happening::Dodged { to, .. } => (to, ink("Dodged", theme::TEXT)),
        Happening::Denied { to, reason, .. } => (to, bold(format!("✗ {}", reason.brief()), theme::ENERGY)),
        Happening::Clash { to, outcome: ClashOutcome::Perfect, .. } => (to, filled(" PARRY ", theme::POISE)),
        Happening::Clash { to, outcome: ClashOutcome::Block, .. }
        | Happening::Shielded { to, .. }
        | Happening::Blocked { to, .. } => (to, ink("blocked", theme::TEXT)),
        Happening::Clash { to, outcome, .. } => (to, ink(outcome.to_string(), theme::POISE)),
        Happening::Whiff { by, how: Some(how), gap_m: Some(gap_m), .. } => {
            (by, bold(format!("{:.1} m {how}", gap_m.max(0.1)), theme::POISE))
        }
        Happening::Opened { to, how: Cause::GuardBroken, .. } => {
            (to, bold("no energy: guard broken", theme::POISE))
        }
        Happening::Phase { by, ref phase } => {
            (by, filled(format!(" {} ", phase.0.as_str().to_uppercase()), theme::MAGIC))
        }
        Happening::Wall { by, .. } => (by, theme::label("wall")),
        Happening::Feint { by, .. } => (by, ink("feint", theme::fighter(scene, by))),
        Happening::Bind { to, .. } => (to, bold("BIND", theme::POISE)),
        Happening::BindFail { by, how: Exit::Grapple, .. } => (by, theme::label("too far to seize")),
        Happening::BindFail { by, how, .. } => (by, theme::label(format!("{how}: too weak"))),
        Happening::Opened { to, how: Cause::Displaced, .. } => (to, bold("displaced", theme::POISE)),
        Happening::Disarmed { to, .. } => (to, bold("DISARMED", theme::POISE)),
        Happening::ShieldWorn { to, broken: true, .. } => (to, bold("shield broke", theme::WOOD)),
        Happening::Grapple { to, .. } => (to, bold("SEIZED", theme::MAGIC)),
        Happening::Absorbed { by, context, .. } => {
            (by, bold(format!("absorbed: {}", spaced(context)), theme::MAGIC))
        }
        Happening::Interrupted { by, .. } => (by, theme::label("interrupted")),
        Happening::Save { to, landed: false, .. } => (to, ink("Resisted", theme::TEXT)),
        Happening::Save { to, effect, .. } => (to, bold(spaced(effect), theme::MAGIC)),
        Happening::Consent { by, .. } => (by, ink("consents", theme::ENERGY)),
        Happening::Loss { to, renown, .. } => (to, ink(format!("renown -{renown:.0}"), theme::FOE)),
        Happening::GriefStrike { by, suspended, .. } => {
            (by, bold(if suspended { "SUSPENDED" } else { "grief strike" }, theme::FOE))
        }
        Happening::Ignored { by, action, reason, .. } if by == scene.viewer => {
            let why = if reason == Refusal::NotOpen {
                "stagger them first".into()
            } else {
                scene.setup().spell_refusal(reason).replace('_', " ")
            };
            (by, theme::label(format!("{}: {why}", action.0)))
        }
        _ => return None,
    })
}
