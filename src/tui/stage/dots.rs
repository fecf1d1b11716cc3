//! One layer of braille. A cell has a single colour, so layers replace each other and never merge.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use ratatui::style::Color;

use crate::basics::units::{Real, floor};
use crate::tui::pane::Pane;
use crate::tui::theme;

const BITS: [[u8; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
const PER_CELL: Vec2 = Vec2::new(2.0, 4.0);
const LONGEST_LINE: i32 = 2000;

/// Positions are in cells and their fractions.
#[derive(Default)]
pub struct Dots(BTreeMap<[i32; 2], (u8, Color)>);

impl Dots {
    pub fn dot(&mut self, spot: Vec2, color: Color) {
        let dot = IVec2::new(floor(spot.x * PER_CELL.x), floor(spot.y * PER_CELL.y));
        let within = dot.rem_euclid(IVec2::new(2, 4)).as_usizevec2();
        let cell = self.0.entry(dot.div_euclid(IVec2::new(2, 4)).to_array()).or_insert((0, color));
        *cell = (cell.0 | BITS[within.x][within.y], color);
    }

    /// A dot every `gap` dots.
    pub fn dotted(&mut self, from: Vec2, to: Vec2, gap: f32, color: Color) {
        let steps = floor(((to - from) * PER_CELL).abs().max_element() / gap + 1.0).clamp(1, LONGEST_LINE);
        (0..=steps).for_each(|step| self.dot(from.lerp(to, step.real() / steps.real()), color));
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.dotted(from, to, 1.0, color);
    }

    /// Two dots thick, since some terminals draw them very small.
    pub fn thick(&mut self, from: Vec2, to: Vec2, color: Color) {
        let span = ((to - from) * PER_CELL).abs();
        let aside = if span.x >= span.y { Vec2::Y } else { Vec2::X } / PER_CELL / 2.0;
        self.line(from + aside, to + aside, color);
        self.line(from - aside, to - aside, color);
    }

    /// Draws over anything but the solid part of a body.
    pub fn draw(self, pane: &mut Pane<'_>) {
        for (at, (bits, color)) in self.0 {
            if let Some(cell) = pane.cell(at.into()).filter(|cell| !is_solid(cell)) {
                cell.set_char(char::from_u32(0x2800 + u32::from(bits)).unwrap_or(' ')).set_fg(color);
            }
        }
    }
}

fn is_solid(cell: &ratatui::buffer::Cell) -> bool {
    ["█", "▆", "▅"].contains(&cell.symbol()) || theme::channels(cell.bg).iter().any(|&level| level > 125)
}
