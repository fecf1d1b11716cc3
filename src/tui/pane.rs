//! A rectangle of the screen to draw in. Whatever falls outside it is dropped, so no size of
//! window can cause a panic.

use glam::IVec2;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::{Line, Span};

use super::theme;

pub struct Pane<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
}

pub fn width_of(spans: &[Span<'_>]) -> i32 {
    count(spans.iter().map(Span::width).sum())
}

/// A length as a coordinate.
pub fn count(length: usize) -> i32 {
    i32::try_from(length).unwrap_or(i32::MAX)
}

/// A coordinate as a length.
pub fn length(count: i32) -> usize {
    usize::try_from(count).unwrap_or(0)
}

fn clamped(value: i32) -> u16 {
    u16::try_from(value.max(0)).unwrap_or(u16::MAX)
}

impl<'a> Pane<'a> {
    pub fn new(buffer: &'a mut Buffer) -> Self {
        Self { area: buffer.area, buffer }
    }

    pub fn width(&self) -> i32 {
        self.area.width.into()
    }

    pub fn height(&self) -> i32 {
        self.area.height.into()
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.width(), self.height())
    }

    pub fn part(&mut self, x: i32, y: i32, width: i32, height: i32) -> Pane<'_> {
        let [x, y] = [self.area.x.saturating_add(clamped(x)), self.area.y.saturating_add(clamped(y))];
        Pane {
            area: Rect::new(x, y, clamped(width), clamped(height)).intersection(self.area),
            buffer: self.buffer,
        }
    }

    /// The rows from `y` down.
    pub fn below(&mut self, y: i32) -> Pane<'_> {
        self.part(0, y, self.width(), self.height() - y)
    }

    /// Gives up its top rows, so that panels can be stacked.
    pub fn take_rows(&mut self, rows: i32) -> Pane<'_> {
        let taken = self.part(0, 0, self.width(), rows).area;
        self.area = self.below(rows).area;
        Pane { area: taken, buffer: self.buffer }
    }

    /// A cleared box in the middle.
    pub fn dialog(&mut self, width: i32, height: i32) -> Pane<'_> {
        let mut dialog = self.part((self.width() - width) / 2, (self.height() - height) / 2, width, height);
        dialog.clear(theme::DIALOG);
        dialog
    }

    pub fn cell(&mut self, at: IVec2) -> Option<&mut Cell> {
        let is_inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size()).all();
        is_inside
            .then(|| self.buffer.cell_mut((self.area.x + clamped(at.x), self.area.y + clamped(at.y))))
            .flatten()
    }

    pub fn places(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size();
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }

    pub fn clear(&mut self, color: Color) {
        for at in self.places() {
            if let Some(cell) = self.cell(at) {
                cell.reset();
                cell.set_fg(theme::TEXT).set_bg(color);
            }
        }
    }

    pub fn glyph(&mut self, at: IVec2, symbol: char, color: Color) {
        if let Some(cell) = self.cell(at) {
            cell.set_char(symbol).set_fg(color);
        }
    }

    /// Returns the column after the text.
    pub fn text<'s>(&mut self, x: i32, y: i32, spans: impl IntoIterator<Item = Span<'s>>) -> i32 {
        let line: Line<'_> = spans.into_iter().collect();
        if (0..self.height()).contains(&y) && (0..self.width()).contains(&x) {
            self.buffer.set_line(
                self.area.x + clamped(x),
                self.area.y + clamped(y),
                &line,
                clamped(self.width() - x),
            );
        }
        x + width_of(&line.spans)
    }

    pub fn right<'s>(&mut self, y: i32, spans: impl IntoIterator<Item = Span<'s>>) {
        let spans: Vec<Span<'_>> = spans.into_iter().collect();
        self.text((self.width() - width_of(&spans)).max(0), y, spans);
    }

    pub fn centre<'s>(&mut self, y: i32, spans: impl IntoIterator<Item = Span<'s>>) {
        let spans: Vec<Span<'_>> = spans.into_iter().collect();
        self.text(((self.width() - width_of(&spans)) / 2).max(0), y, spans);
    }
}

/// The text broken at spaces into lines of at most `width` columns.
pub fn wrapped(text: &str, width: i32) -> Vec<String> {
    textwrap::wrap(text, length(width).max(1)).into_iter().map(String::from).collect()
}

/// The text, cut to `width` characters with an ellipsis if it is longer.
pub fn shortened(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        text.to_owned()
    } else {
        text.chars().take(width.saturating_sub(1)).chain(['…']).collect()
    }
}
