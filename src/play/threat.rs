//! The blow that the viewer must answer first, as it looks from where the viewer stands.

use super::scene::Scene;
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::bout::Bout;
use crate::melee::{self, Beaten, Button, Guard, Part, Swing};
use crate::training::Bearing;

/// Nobody lunges from further than this.
const FURTHEST_M: f32 = 8.0;
/// A blow that falls short by less than this may still land, since people move.
const SLACK_M: f32 = 0.3;

#[derive(Clone, Copy, Debug, serde::Serialize, PartialEq, Eq)]
pub enum Answer {
    Guard(Guard),
    Beat,
    /// The move of its parry or its dodge, and whether a press now would be in time.
    Press {
        button: Button,
        is_now: bool,
    },
    /// No guard holds it, the viewer can't pay for the block, or it doesn't come from ahead.
    Evade,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Threat {
    pub by: FighterId,
    pub attack: Name,
    pub bearing: Bearing,
    /// None unless it is a cut.
    pub line: Option<Guard>,
    pub answer: Answer,
}

/// Of two blows, the lesser comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Urgency {
    falls_short: bool,
    arrives_in: Tick,
}

fn urgency(bout: &Bout, by: FighterId, swing: &Swing, viewer: FighterId) -> Option<Urgency> {
    let (fight, arrives_in) = (bout.fight(), swing.ticks_to_arrival()?);
    let is_aimed = fight.mark_of(by) == Some(viewer);
    if !is_aimed && Bearing::of(viewer, by, fight) != Bearing::Ahead {
        return None;
    }
    let reach_m = bout.gauge(by).reach(swing.apparent()).map_or(0.0, |reach| reach.lands.to_m);
    let edge_m = reach_m - swing.advanced_m() + swing.carried_m() + fight.girth_m(viewer);
    let falls_short = fight.distance(by, viewer) > edge_m + SLACK_M;
    (is_aimed || !falls_short).then_some(Urgency { falls_short, arrives_in })
}

/// Whether a guard on the right line would still fail, being too weak or too tired.
pub fn breaks_guard(scene: Scene<'_>, by: FighterId, swing: &Swing, unguardable: &[FighterId]) -> bool {
    let is_too_dear = swing.apparent().numbers.block_energy > scene.fighter(scene.viewer).combatant.energy;
    let is_aimed = scene.fighter(by).target == Some(scene.viewer);
    scene.rules().melee.blades_meet
        && swing.apparent().is_cut()
        && (unguardable.contains(&by) || (is_aimed && is_too_dear))
}

impl Threat {
    pub fn most_urgent(bout: &Bout, viewer: FighterId, unguardable: &[FighterId]) -> Option<Self> {
        let scene = Scene { fight: bout.fight(), viewer };
        let enemies = scene.near(viewer, FURTHEST_M).filter(|&by| scene.is_enemy(viewer, by));
        let swings = enemies.filter_map(|by| {
            let swing = bout.fight().fighter(by).fencer.swing()?;
            Some((urgency(bout, by, swing, viewer)?, by, swing))
        });
        let (_, by, swing) = swings
            .min_by_key(|&(urgency, by, _)| (urgency, by))
            .filter(|_| scene.fighter(viewer).is_here())?;
        let (bearing, line) = (Bearing::of(by, viewer, &scene), swing.apparent_line());
        let press = |button| {
            let (name, numbers) = scene.move_for(viewer, button)?;
            let bearing_deg = scene.bearing(viewer, scene.body(by).position);
            let window =
                numbers.answer(melee::Threat { bearing_deg, line, ..melee::Threat::of(swing.apparent()) })?;
            let reach = bout.gauge(by).reach(swing.apparent()).cloned();
            let lateness =
                reach.and_then(|reach| reach.lateness(scene.distance(by, viewer) + swing.advanced_m()));
            let lands_in = swing.ticks_to_arrival()?.saturating_add_signed(lateness.unwrap_or(0));
            let is_now = window.span().contains(&lands_in) && !swing.is_poised();
            scene.allows(viewer, name).then_some(Answer::Press { button, is_now })
        };
        let otherwise = press(Button::Dodge).unwrap_or(Answer::Evade);
        let can_guard = scene.rules().melee.blades_meet && !swing.apparent().beats(Beaten::Guard);
        let answer = match line {
            _ if let Some(answer) = press(Button::Parry) => answer,
            _ if !can_guard || bearing != Bearing::Ahead || breaks_guard(scene, by, swing, unguardable) => {
                otherwise
            }
            Some(line) => Answer::Guard(line),
            None if swing.apparent().part() == Part::Point && !scene.has_own(viewer, Button::Parry) => {
                Answer::Beat
            }
            None => otherwise,
        };
        Some(Self { by, attack: swing.apparent().reported_name().clone(), bearing, line, answer })
    }
}
