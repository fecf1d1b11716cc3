//! What is said of each happening.

use super::Scene;
use super::words::{Role, Words, aside, firm, loud, soft, spaced};
use crate::basics::FighterId;
use crate::fight::{Happening, Logged};
use crate::melee::{Cause, ClashOutcome, Exit, Refusal};

/// A happening in a word or two, and whom to show it beside.
pub fn remark(logged: &Logged, scene: Scene<'_>) -> Option<(FighterId, Words)> {
    Some(match logged.happening {
        Happening::Hit { to, health_lost, through: Some(_), kind, .. } => {
            (to, firm(format!("guard broken -{health_lost:.0}"), Role::Harm(kind)))
        }
        Happening::Hit { to, health_lost, precision, kind, .. } if health_lost >= 0.5 => (
            to,
            firm(format!("-{health_lost:.0}{}", if precision > 0.0 { "!" } else { "" }), Role::Harm(kind)),
        ),
        Happening::Aid { to, healed, .. } if healed > 0.0 => (to, firm(format!("+{healed:.0}"), Role::Good)),
        Happening::Deflected { to, .. } => (to, loud("DEFLECT", Role::Notable)),
        Happening::Blocked { to, health_lost, .. } if health_lost >= 0.5 => {
            (to, soft(format!("blocked -{health_lost:.0}"), Role::Plain))
        }
        Happening::Effect { to, health_lost, .. } if health_lost >= 0.5 => {
            (to, firm(format!("-{health_lost:.0}"), Role::Magic))
        }
        Happening::Stun { by, to, .. } if by == to => (to, loud("STUNNED", Role::Magic)),
        Happening::Miss { to, .. } => (to, soft("Miss", Role::Plain)),
        Happening::Dodged { to, .. } => (to, soft("Dodged", Role::Plain)),
        Happening::Denied { to, reason, .. } => (to, firm(format!("✗ {}", reason.brief()), Role::Gate)),
        Happening::Clash { to, outcome: ClashOutcome::Perfect, .. } => (to, loud("PARRY", Role::Notable)),
        Happening::Clash { to, outcome: ClashOutcome::Block, .. }
        | Happening::Shielded { to, .. }
        | Happening::Blocked { to, .. } => (to, soft("blocked", Role::Plain)),
        Happening::Clash { to, outcome, .. } => (to, soft(outcome.to_string(), Role::Notable)),
        Happening::Whiff { by, how: Some(how), gap_m: Some(gap_m), .. } => {
            (by, firm(format!("{:.1} m {how}", gap_m.max(0.1)), Role::Notable))
        }
        Happening::Opened { to, how: Cause::GuardBroken, .. } => {
            (to, firm("no energy: guard broken", Role::Notable))
        }
        Happening::Phase { by, ref phase } => (by, loud(phase.0.as_str().to_uppercase(), Role::Magic)),
        Happening::Wall { by, .. } => (by, aside("wall")),
        Happening::Feint { by, .. } => (by, soft("feint", Role::Fighter(by))),
        Happening::Bind { to, .. } => (to, firm("BIND", Role::Notable)),
        Happening::BindFail { by, how: Exit::Grapple, .. } => (by, aside("too far to seize")),
        Happening::BindFail { by, how, .. } => (by, aside(format!("{how}: too weak"))),
        Happening::Opened { to, how: Cause::Displaced, .. } => (to, firm("displaced", Role::Notable)),
        Happening::Disarmed { to, .. } => (to, firm("DISARMED", Role::Notable)),
        Happening::ShieldWorn { to, broken: true, .. } => (to, firm("shield broke", Role::Gear)),
        Happening::Grapple { to, .. } => (to, firm("SEIZED", Role::Magic)),
        Happening::Absorbed { by, context, .. } => {
            (by, firm(format!("absorbed: {}", spaced(context)), Role::Magic))
        }
        Happening::Interrupted { by, .. } => (by, aside("interrupted")),
        Happening::Save { to, landed: false, .. } => (to, soft("Resisted", Role::Plain)),
        Happening::Save { to, effect, .. } => (to, firm(spaced(effect), Role::Magic)),
        Happening::Consent { by, .. } => (by, soft("consents", Role::Gate)),
        Happening::Loss { to, renown, .. } => (to, soft(format!("renown -{renown:.0}"), Role::Bad)),
        Happening::GriefStrike { by, suspended, .. } => {
            (by, firm(if suspended { "SUSPENDED" } else { "grief strike" }, Role::Bad))
        }
        Happening::Ignored { by, action, reason, .. } if by == scene.viewer => {
            let why = if reason == Refusal::NotOpen {
                "stagger them first".into()
            } else {
                scene.setup().spell_refusal(reason).replace('_', " ")
            };
            (by, aside(format!("{}: {why}", action.0)))
        }
        _ => return None,
    })
}
