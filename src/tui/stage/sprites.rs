//! Bodies. Each is a sprite snapped to cells: braille bodies look faint, and half blocks square.

use glam::IVec2;
use ratatui::style::{Color, Style};

use super::{Viewport, arrow};
use crate::basics::FighterId;
use crate::basics::units::floor;
use crate::fight::Presence;
use crate::physics::Body;
use crate::play::Scene;
use crate::tui::pane::{Pane, count};
use crate::tui::theme;

/// `##` stands for the badge and the facing arrow. The bottom row, and `▋`, are drawn reversed.
const GIANT: &[&str] = &["  ▗▅▇██▇▅▖  ", " ██████████ ", "█████##█████", " ██████████ ", "  ▝▃▁██▁▃▘  "];
const HUGE: &[&str] = &[" ▗▆██▆▖ ", "███##███", "████████", " ▝▁██▁▘ "];
const LARGE: &[&str] = &["▗▆██▆▖", "██##██", "▝▁██▁▘"];
const MEDIUM: &[&str] = &[" ▃▅▅▃ ", "▋█##█▍", " ▄▃▃▄ "];
const SMALL: &[&str] = &[" ▂▂ ", "▐##▌", " ▆▆ "];

/// The top left cell of a fighter's sprite, and the sprite's size.
pub fn bounds(body: &Body, view: &Viewport) -> (IVec2, IVec2) {
    let (rows, spot) = (sprite(body, view), view.spot(body.position));
    let size = IVec2::new(count(rows[0].chars().count()), count(rows.len()));
    (IVec2::new(floor(spot.x + 0.5) - size.x / 2, floor(spot.y) - (size.y - 1) / 2), size)
}

fn sprite(body: &Body, view: &Viewport) -> &'static [&'static str] {
    let sprites = [(17.0, GIANT), (13.0, HUGE), (10.0, LARGE), (8.0, MEDIUM), (4.5, SMALL)];
    sprites.into_iter().find(|(zoom, _)| view.zoom * body.size >= *zoom).map_or(&["##"], |(_, rows)| rows)
}

pub fn draw(pane: &mut Pane<'_>, scene: Scene<'_>, view: &Viewport) {
    for id in scene.setup().ids() {
        let at = view.cell(scene.body(id).position);
        match scene.fighter(id).presence {
            Presence::Dead { .. } => pane.glyph(at, '†', theme::faded(theme::fighter(scene, id), 0.6)),
            Presence::Banished => pane.glyph(at, '?', theme::MAGIC),
            _ => {}
        }
    }
    let viewer = scene.viewer;
    let present = scene
        .setup()
        .ids()
        .filter(|&id| id != viewer)
        .chain([viewer])
        .filter(|&id| scene.fighter(id).is_here());
    for id in present.filter(|&id| view.shows(scene.body(id).position, 0.5)) {
        draw_body(pane, scene, id, view);
    }
}

fn draw_body(pane: &mut Pane<'_>, scene: Scene<'_>, id: FighterId, view: &Viewport) {
    /// How long a body flashes after a wound.
    const FLASH: u32 = 4;
    let (fighter, body) = (scene.fighter(id), scene.body(id));
    let color = match theme::fighter(scene, id) {
        color if fighter.struck_at.is_some_and(|tick| scene.tick() <= tick + FLASH) => {
            theme::mix(color, theme::STEEL, 0.7)
        }
        color if fighter.combatant.poise.is_staggered() => theme::faded(color, 0.7),
        color => color,
    };
    let (badge, facing) = (theme::badge(scene, id), arrow(body.facing));
    let mut face = if body.facing.x < -0.38 { [facing, badge] } else { [badge, facing] }.into_iter();
    let (corner, _) = bounds(body, view);
    let rows = sprite(body, view);
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.chars()).filter(|&(_, symbol)| symbol != ' ') {
            let Some(cell) = pane.cell(corner + IVec2::new(x, y)) else { continue };
            let is_reversed = symbol == '▋' || (y + 1 == count(rows.len()) && "▁▃▄▆".contains(symbol));
            let behind: Color = if cell.bg == color { theme::FLOOR[0] } else { cell.bg };
            match symbol {
                '#' => cell
                    .set_char(face.next().unwrap_or(' '))
                    .set_style(Style::new().fg(theme::BACKGROUND).bg(color).bold()),
                _ if is_reversed => cell.set_char(symbol).set_fg(behind).set_bg(color),
                _ => cell.set_char(symbol).set_fg(color),
            };
        }
    }
}
