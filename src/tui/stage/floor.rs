//! The floor: a one-metre checker, walls, pillars, rough ground and zones.

use glam::{IVec2, Vec2};

use super::Viewport;
use crate::arena::{Grid, Tile, zone_at};
use crate::fight::Fight;
use crate::tui::pane::Pane;
use crate::tui::theme;

pub fn draw(pane: &mut Pane<'_>, fight: &Fight, view: &Viewport) {
    let setup = fight.setup();
    for at in pane.places() {
        let point = view.point(at);
        let (square, zone) = (Grid::cell_of(point), zone_at(&setup.zones, point));
        let Some(cell) = pane.cell(at) else { continue };
        let ground = theme::FLOOR[usize::from((square.x + square.y) & 1 == 1)];
        cell.set_bg(
            zone.map_or(ground, |zone| theme::mix(ground, theme::zone(setup.zones[zone].policy), 0.09)),
        );
        match setup.grid.obstacle(square) {
            Some(_)
                if !setup.grid.contains(square)
                    && point.clamp(Vec2::ZERO, setup.grid.size()).distance(point) > 0.3 =>
            {
                cell.set_bg(theme::BACKGROUND)
            }
            // A pillar is hatched, or it could be taken for a band of reach.
            Some(obstacle) if obstacle.distance(point) <= 0.0 && setup.grid.tile(square) == Tile::Pillar => {
                cell.set_bg(theme::WALL).set_char('░').set_fg(theme::LABEL)
            }
            Some(obstacle) if obstacle.distance(point) <= 0.0 => cell.set_bg(theme::WALL),
            _ if setup.grid.tile(square) == Tile::Rough
                && (view.cell(point) - view.cell(Vec2::ZERO)).dot(IVec2::new(1, 2)) % 4 == 0 =>
            {
                cell.set_char('~').set_fg(theme::faded(theme::WOOD, 0.4))
            }
            _ => match zone.filter(|_| {
                [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y]
                    .iter()
                    .any(|&aside| zone_at(&setup.zones, view.point(at + aside)) != zone)
            }) {
                Some(zone) => {
                    cell.set_char('·').set_fg(theme::faded(theme::zone(setup.zones[zone].policy), 0.5))
                }
                None => cell,
            },
        };
    }
    for zone in &setup.zones {
        // The name stays in view for as long as any of the zone is.
        let (from, to) =
            ((view.cell(zone.from) + IVec2::new(2, 1)).max(IVec2::new(1, 0)), view.cell(zone.to));
        let text = theme::ink(
            format!("{}: {}", zone.name, zone.policy),
            theme::faded(theme::zone(zone.policy), 0.75),
        );
        pane.part(from.x, from.y, to.x - from.x - 1, to.y - from.y).text(0, 0, [text]);
    }
}
