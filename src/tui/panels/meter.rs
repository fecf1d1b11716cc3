//! The frame meter: a row for the viewer and one for its opponent, and a cell for each tick.

use glam::IVec2;
use ratatui::style::Color;
use ratatui::text::Span;

use crate::play::{Meter, MeterCell, Scene, spaced};
use crate::resolution::Poise;
use crate::tui::pane::{Pane, count, length};
use crate::tui::theme::{self, bold, ink, label};

fn look_of(activity: MeterCell, own: Color) -> (char, Color, &'static str) {
    match activity {
        MeterCell::Idle => ('·', theme::FAINT, ""),
        MeterCell::Guard => ('─', own, "guard"),
        MeterCell::Windup => ('▖', theme::faded(own, 0.7), "wind-up"),
        MeterCell::Active => ('▌', own, "active"),
        MeterCell::Recover => ('╷', theme::LABEL, "recover"),
        MeterCell::Parry => ('◆', theme::POISE, "parry"),
        MeterCell::Deflect => ('◆', theme::POISE, "deflect"),
        MeterCell::Dodge => ('>', own, "dodge"),
        MeterCell::Bind => ('=', theme::POISE, "bind"),
        MeterCell::Stun => ('/', theme::POISE, "stun"),
    }
}

fn advantage(scene: Scene<'_>, meter: &Meter, unit: &str) -> Option<Span<'static>> {
    let ticks = meter.forecast(scene).advantage?;
    Some(bold(format!("{ticks:+}{unit}"), if ticks >= 0 { theme::POISE } else { theme::FOE }))
}

pub fn draw(pane: &mut Pane<'_>, scene: Scene<'_>, meter: &Meter, has_captions: bool) {
    let (top, width) = (i32::from(has_captions), length(pane.width() - if has_captions { 2 } else { 7 }));
    let future = &meter.forecast(scene).cells;
    // The past gives way to the future, but always keeps half the width.
    let past = meter.cells.len().min(width.saturating_sub(future.len()).max(width / 2));
    let cells = meter
        .cells
        .range(meter.cells.len() - past..)
        .chain(future)
        .copied()
        .chain(std::iter::repeat([MeterCell::Idle; 2]))
        .take(width);
    let (mut caption_end, mut captioned) = (0, None);
    for (x, cell) in (2..).zip(cells) {
        for (row, id) in [Some(scene.viewer), meter.other].into_iter().enumerate() {
            let (symbol, color, caption) =
                look_of(cell[row], id.map_or(theme::FAINT, |id| theme::fighter(scene, id)));
            let is_future = x - 2 >= count(past) && cell[row] != MeterCell::Idle;
            pane.glyph(
                IVec2::new(x, top + count(row)),
                symbol,
                if is_future { theme::faded(color, 0.45) } else { color },
            );
            pane.text(0, top + count(row), id.filter(|_| x == 2).map(|id| theme::tag(scene, id)));
            if has_captions && row == 0 && x >= caption_end && captioned.replace(cell[0]) != Some(cell[0]) {
                caption_end =
                    pane.text(x, 0, (x + count(caption.len()) <= pane.width()).then(|| label(caption))) + 1;
            }
        }
    }
    if !has_captions {
        pane.right(0, advantage(scene, meter, ""));
    }
}

pub fn draw_summary(pane: &mut Pane<'_>, scene: Scene<'_>, meter: &Meter) {
    pane.text(0, 0, meter.exchange.map(|exchange| ink(exchange.what, theme::TEXT)));
    pane.right(0, advantage(scene, meter, " ticks"));
    let fighters = || [Some(scene.viewer), meter.other].into_iter().flatten().map(|id| scene.fighter(id));
    let stun = fighters().find_map(|fighter| {
        Some((
            fighter.fencer.recovery().filter(|recovery| recovery.is_stun())?.cause,
            fighter.fencer.stun_left,
        ))
    });
    if let Some(poise) = fighters().map(|fighter| fighter.combatant.poise).find(Poise::is_staggered) {
        pane.text(0, 1, [ink(format!("{:?}", poise.state), theme::TEXT)]);
        pane.right(
            1,
            [label(format!("{} of {}", poise.stagger_ticks - poise.stagger_left, poise.stagger_ticks))],
        );
    } else if let Some((cause, left)) = stun {
        pane.text(0, 1, [ink(spaced(cause), theme::TEXT)]);
        pane.right(1, [label(format!("{left} more"))]);
    }
}
