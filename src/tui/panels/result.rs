//! How the fight ended, and the hero's part in it.

use super::status::consent_tracker;
use crate::basics::FighterId;
use crate::basics::units::seconds;
use crate::fight::{Happening, Logged};
use crate::melee::ClashOutcome;
use crate::tui::app::App;
use crate::tui::pane::Pane;
use crate::tui::theme::{self, bold, ink, label};

const MEASURES: [&str; 5] = ["hits", "damage", "parries", "blocks", "staggers"];

/// What a happening adds to each measure, for the hero and against it.
fn score(logged: &Logged, hero: FighterId) -> Option<(bool, [f32; 5])> {
    let (doer, other, scores) = match logged.happening {
        Happening::Hit { by, to, health_lost, .. } => (by, to, [1.0, health_lost, 0.0, 0.0, 0.0]),
        Happening::Clash { by, to, outcome: ClashOutcome::Perfect, .. } => {
            (to, by, [0.0, 0.0, 1.0, 0.0, 0.0])
        }
        Happening::Clash { by, to, .. } => (to, by, [0.0, 0.0, 0.0, 1.0, 0.0]),
        Happening::Stagger { to, .. } => return Some((to != hero, [0.0, 0.0, 0.0, 0.0, 1.0])),
        _ => return None,
    };
    (doer == hero || other == hero).then_some((doer == hero, scores))
}

pub fn draw(screen: &mut Pane<'_>, app: &App) {
    let (fight, setup) = (app.fight(), app.fight().setup());
    let Some(decision) = fight.decision() else { return };
    let pane = &mut screen.dialog(48, 14);
    let (word, color) = match decision.winner {
        None => ("DRAW", theme::POISE),
        Some(team) if team == setup.home_team() => ("VICTORY", theme::PLAYER),
        Some(_) => ("DEFEAT", theme::FOE),
    };
    pane.centre(1, [theme::filled(format!("  {word}  "), color)]);
    let winner = decision.winner.map(|team| format!("{} wins ", setup.teams[team.0])).unwrap_or_default();
    pane.centre(2, [label(format!("{winner}after {:.1} s, seed {}", seconds(decision.tick), fight.seed()))]);

    pane.text(
        22,
        4,
        [bold(format!("{:>6}", "you"), theme::PLAYER), bold(format!("{:>10}", "against"), theme::FOE)],
    );
    let scores: Vec<_> =
        app.session.history.log_so_far().iter().filter_map(|logged| score(logged, setup.hero())).collect();
    for (y, (index, name)) in (5..).zip(MEASURES.iter().enumerate()) {
        let total = |is_own: bool| {
            scores.iter().filter(|(own, _)| *own == is_own).map(|(_, scores)| scores[index]).sum::<f32>()
                + 0.0
        };
        pane.text(
            10,
            y,
            [
                label(format!("{name:<12}")),
                ink(format!("{:>6.0}{:>10.0}", total(true), total(false)), theme::TEXT),
            ],
        );
    }
    pane.centre(10, consent_tracker(fight).unwrap_or_default());
    pane.centre(
        12,
        [label(app.keys.fill_in("{restart} again   {arenas} arenas   {previous_contact} review"))],
    );
}
