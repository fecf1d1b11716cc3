//! The last contact, stage by stage, straight from its receipt.

use ratatui::text::Span;

use crate::basics::FighterId;
use crate::bout::History;
use crate::fight::{Happening, Logged};
use crate::play::Scene;
use crate::resolution::{ReceiptStage, StageMark};
use crate::tui::pane::{Pane, shortened};
use crate::tui::theme::{self, bold, ink, label};

pub struct Parties {
    pub by: FighterId,
    /// None for a wall.
    pub to: Option<FighterId>,
    pub means: String,
}

pub fn parties(logged: &Logged) -> Option<Parties> {
    let (by, to, means) = match &logged.happening {
        Happening::Hit { by, to, attack, .. }
        | Happening::Miss { by, to, attack, .. }
        | Happening::Dodged { by, to, attack, .. }
        | Happening::Shielded { by, to, attack, .. }
        | Happening::Deflected { by, to, attack, .. }
        | Happening::Blocked { by, to, attack, .. }
        | Happening::Effect { by, to, attack, .. }
        | Happening::Aid { by, to, attack, .. } => (by, Some(to), attack.to_string()),
        Happening::Denied { by, to, attack, .. } => (by, Some(to), attack.as_ref()?.to_string()),
        Happening::Clash { by, to, attack, .. } => (by, Some(to), attack.0.to_string()),
        Happening::Wall { by, attack } => (by, None, attack.0.to_string()),
        _ => return None,
    };
    Some(Parties { by: *by, to: to.copied(), means })
}

/// The contacts so far, newest first. In a crowd, only the viewer's own while it stands.
pub fn contacts<'a>(scene: Scene<'_>, history: &'a History) -> impl Iterator<Item = &'a Logged> + use<'a> {
    let viewer = scene.viewer;
    let is_picky = scene.setup().entrants.len() > 8 && scene.fighter(viewer).is_standing();
    let concerns = move |logged: &&Logged| {
        !is_picky || parties(logged).is_some_and(|parties| parties.by == viewer || parties.to == Some(viewer))
    };
    history.log_so_far().iter().rev().filter(|logged| logged.is_contact()).filter(concerns)
}

pub fn headline(logged: &Logged, scene: Scene<'_>) -> Vec<Span<'static>> {
    let Some(Parties { by, to, means }) = parties(logged) else { return Vec::new() };
    let target = to.map_or(label("#"), |to| theme::tag(scene, to));
    vec![theme::tag(scene, by), ink(format!(" {} → ", shortened(&means, 10)), theme::TEXT), target]
}

pub fn name_of(stage: &ReceiptStage) -> [Span<'static>; 2] {
    let color = match stage.mark {
        StageMark::Passed => theme::PLAYER,
        StageMark::Skipped => theme::LABEL,
        StageMark::Stopped => theme::FOE,
    };
    [ink(stage.mark.symbol(), color), label(format!(" {}", stage.name))]
}

pub fn summary_of(stage: &ReceiptStage) -> Span<'static> {
    match (stage.mark, stage.name) {
        (StageMark::Skipped, _) => label(&stage.summary),
        (StageMark::Stopped, _) => ink(&stage.summary, theme::FOE),
        (_, "damage" | "name") => bold(&stage.summary, theme::STEEL),
        (_, "poise") => ink(&stage.summary, theme::POISE),
        _ => ink(&stage.summary, theme::TEXT),
    }
}

/// With room for only a line under its heading, it shows the stage that says the most.
pub fn draw(pane: &mut Pane<'_>, scene: Scene<'_>, history: &History) {
    let last = contacts(scene, history).next();
    let is_clash = last.is_some_and(|logged| matches!(logged.happening, Happening::Clash { .. }));
    pane.text(0, 0, [theme::heading(if is_clash { "CLASH" } else { "LAST HIT" })]);
    let Some(logged) = last else {
        pane.text(0, 1, [ink("none yet", theme::FAINT)]);
        return;
    };
    pane.right(0, headline(logged, scene));
    let mut stages = logged.stages(history.rules_at(logged.tick));
    if pane.height() <= 2 {
        stages.sort_by_key(|stage| match (stage.mark, stage.name) {
            (StageMark::Passed, "damage" | "name") => 0,
            (StageMark::Stopped, _) => 1,
            _ => 2,
        });
    }
    for (y, stage) in (1..).zip(stages) {
        let end = pane.text(0, y, name_of(&stage)) + 1;
        pane.part(end, y, pane.width() - end, 1).right(0, [summary_of(&stage)]);
    }
}
