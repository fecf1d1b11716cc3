//! The front view in words: the coming blow, the guard, the last parry and the range.

use ratatui::text::Span;

use super::front::{Front, line_of};
use crate::melee::Range;
use crate::tui::pane::{Pane, length, shortened, width_of};
use crate::tui::theme::{self, bold, ink, label};

/// Of whoever the front view shows.
fn range(Front { scene, threat, .. }: Front<'_>) -> Vec<Span<'static>> {
    let viewer = scene.viewer;
    let Some(distance_m) =
        threat.map(|threat| threat.by).or(scene.mark_of(viewer)).map(|mark| scene.distance(viewer, mark))
    else {
        return vec![label("no target")];
    };
    let range = scene.range(viewer, distance_m);
    vec![ink(
        format!("{range} {distance_m:.1} m"),
        if range == Range::Long { theme::LABEL } else { theme::TEXT },
    )]
}

fn threats(Front { scene, threat, .. }: Front<'_>) -> Span<'static> {
    if let Some(threat) = threat {
        return if threat.reaches { bold("it reaches", theme::FOE) } else { ink("it misses", theme::ALLY) };
    }
    let count = scene.threats_to(scene.viewer).count();
    ink(format!("{count} in reach"), if count > 1 { theme::FOE } else { theme::LABEL })
}

/// Who is striking, with what, and where it comes from. The name gives way to the line.
fn draw_blow(pane: &mut Pane<'_>, Front { scene, threat, .. }: Front<'_>) {
    let Some(threat) = threat else { return };
    let line = [bold(line_of(threat), theme::FOE)];
    let name = shortened(threat.attack.as_str(), length(pane.width() - width_of(&line) - 3));
    pane.text(0, 0, [theme::tag(scene, threat.by), bold(format!(" {name}"), theme::STEEL)]);
    pane.right(0, line);
}

/// The two lines that a small screen has room for.
pub fn draw_small(pane: &mut Pane<'_>, front: Front<'_>) {
    draw_blow(pane, front);
    pane.text(0, 1, range(front));
    pane.right(1, [threats(front)]);
}

pub fn draw_large(pane: &mut Pane<'_>, front: Front<'_>) {
    let (scene, fencer) = (front.scene, &front.scene.fight.fighter(front.scene.viewer).fencer);
    draw_blow(pane, front);
    pane.right(0, front.threat.is_none().then(|| threats(front)));
    let guard = fencer.guard.map_or(label("none"), |guard| {
        ink(format!("{guard}{}", if fencer.is_tilted { " tilted" } else { "" }), theme::PLAYER)
    });
    let cover = front.threat.map(|threat| match &threat.answer {
        _ if !threat.reaches => ink("✓ clear", theme::TEXT),
        Some(answer) if answer.command.guard().is_none() => {
            ink(format!("✗ {}", shortened(&answer.name, 7)), theme::FOE)
        }
        Some(answer) if answer.command.guard() == fencer.guard => ink("✓ held", theme::TEXT),
        None if threat.escape.is_some() => ink("✗ step", theme::FOE),
        _ => ink("✗ open", theme::FOE),
    });
    if scene.rules().melee.blades_meet {
        pane.text(0, 1, [label("guard  "), guard]);
        pane.right(1, cover);
    } else {
        let open: Vec<&str> = fencer.open_windows().map(Into::into).collect();
        pane.text(0, 1, [label("window "), ink(open.join(", "), theme::PLAYER)]);
    }
    let verdict = front.view.defence.iter().map(|words| theme::span(scene, words));
    pane.text(
        0,
        2,
        std::iter::once(label(if scene.rules().melee.blades_meet { "parry  " } else { "timing " }))
            .chain(verdict),
    );
    pane.text(0, 3, std::iter::once(label("range  ")).chain(range(front)));
}
