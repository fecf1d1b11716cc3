//! The last blow, stage by stage, straight from its receipt.

use ratatui::text::Span;

use crate::basics::FighterId;
use crate::fight::{Fight, Happening, Logged, Means};
use crate::resolution::{Mark, Stage};
use crate::tui::app::App;
use crate::tui::pane::{Pane, shortened};
use crate::tui::theme::{self, bold, ink, label};

pub struct Parties<'a> {
    pub by: FighterId,
    pub to: FighterId,
    pub means: Option<&'a Means>,
}

pub fn parties(logged: &Logged) -> Option<Parties<'_>> {
    match &logged.happening {
        Happening::Hit { by, to, attack, .. }
        | Happening::Miss { by, to, attack, .. }
        | Happening::Dodged { by, to, attack, .. }
        | Happening::Aid { by, to, attack, .. } => Some(Parties { by: *by, to: *to, means: Some(attack) }),
        Happening::Denied { by, to, attack, .. } => {
            Some(Parties { by: *by, to: *to, means: attack.as_ref() })
        }
        _ => None,
    }
}

/// The blows so far, newest first. In a crowd, only the hero's own while it stands.
pub fn blows(app: &App) -> impl Iterator<Item = &Logged> {
    let (fight, hero) = (app.fight(), app.fight().setup().hero());
    let is_picky = fight.setup().entrants.len() > 8 && fight.fighter(hero).is_standing();
    let concerns = move |logged: &&Logged| {
        !is_picky || parties(logged).is_some_and(|parties| parties.by == hero || parties.to == hero)
    };
    app.session.history.log_so_far().iter().rev().filter(|logged| logged.receipt.is_some()).filter(concerns)
}

pub fn stages(logged: &Logged, app: &App) -> Vec<Stage> {
    let rules = app.session.history.rules_at(logged.tick);
    logged.receipt.as_ref().map(|receipt| logged.stages(receipt, &rules.combat)).unwrap_or_default()
}

pub fn headline(logged: &Logged, fight: &Fight) -> Vec<Span<'static>> {
    let Some(Parties { by, to, means }) = parties(logged) else { return Vec::new() };
    let means = shortened(&means.map(ToString::to_string).unwrap_or_default(), 10);
    vec![theme::tag(fight, by), ink(format!(" {means} → "), theme::TEXT), theme::tag(fight, to)]
}

pub fn name_of(stage: &Stage) -> [Span<'static>; 2] {
    let color = match stage.mark {
        Mark::Passed => theme::PLAYER,
        Mark::Skipped => theme::LABEL,
        Mark::Stopped => theme::FOE,
    };
    [ink(stage.mark.symbol(), color), label(format!(" {}", stage.name))]
}

pub fn summary_of(stage: &Stage) -> Span<'static> {
    match (stage.mark, stage.name) {
        (Mark::Skipped, _) => label(&stage.summary),
        (Mark::Stopped, _) => ink(&stage.summary, theme::FOE),
        (_, "damage") => bold(&stage.summary, theme::STEEL),
        (_, "poise") => ink(&stage.summary, theme::POISE),
        _ => ink(&stage.summary, theme::TEXT),
    }
}

pub fn draw(pane: &mut Pane<'_>, app: &App) {
    pane.text(0, 0, [theme::heading("LAST HIT")]);
    let Some(logged) = blows(app).next() else {
        pane.text(0, 1, [ink("none yet", theme::FAINT)]);
        return;
    };
    pane.right(0, headline(logged, app.fight()));
    for (y, stage) in (1..).zip(stages(logged, app)) {
        let end = pane.text(0, y, name_of(&stage)) + 1;
        pane.part(end, y, pane.width() - end, 1).right(0, [summary_of(&stage)]);
    }
}
