//! Fits a finished picture to a plainer terminal. Everything is drawn in full colour and Unicode
//! first, so no panel has to know.

use clap::ValueEnum;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Colors {
    #[value(name = "truecolor")]
    True,
    #[value(name = "256")]
    Indexed,
    None,
}

impl Colors {
    pub fn announced() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            Self::None
        } else if ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str()) || cfg!(windows) {
            Self::True
        } else {
            Self::Indexed
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub colors: Colors,
    pub is_ascii: bool,
}

impl Look {
    pub fn adapt(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if self.is_ascii {
                to_ascii(cell);
            }
            match self.colors {
                Colors::True => {}
                Colors::Indexed => (cell.fg, cell.bg) = (to_indexed(cell.fg), to_indexed(cell.bg)),
                Colors::None => to_plain(cell, self.is_ascii),
            }
        }
    }
}

fn brightness(color: Color) -> u8 {
    theme::channels(color).into_iter().max().unwrap_or(0)
}

fn is_filled(cell: &Cell) -> bool {
    brightness(cell.bg) > 125
}

/// The nearest of xterm's colour cube and grey ramp.
fn to_indexed(color: Color) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let wanted = theme::channels(color);
    let step = |level: u8| {
        (0..).zip(LEVELS).min_by_key(|(_, candidate)| candidate.abs_diff(level)).unwrap_or((0, 0))
    };
    let [red, green, blue] = wanted.map(step);
    let grey_step = ((wanted[0] / 3 + wanted[1] / 3 + wanted[2] / 3).saturating_sub(3) / 10).min(23);
    let candidates = [
        (16 + 36 * red.0 + 6 * green.0 + blue.0, [red.1, green.1, blue.1]),
        (232 + grey_step, [8 + 10 * grey_step; 3]),
    ];
    // The cube has few dark colours, and the nearest is often a grey. A hue means something here.
    let least = wanted.into_iter().min().unwrap_or(0);
    if brightness(color) - least > 40 && brightness(color) < 175 {
        let [red, green, blue] = wanted
            .map(|level| u8::from(level - least > (brightness(color) - least) / 2) * step(level).0.max(1));
        return Color::Indexed(16 + 36 * red + 6 * green + blue);
    }
    let error = |shown: [u8; 3]| {
        shown.iter().zip(wanted).map(|(shown, wanted)| u32::from(shown.abs_diff(wanted)).pow(2)).sum::<u32>()
    };
    Color::Indexed(
        candidates.into_iter().min_by_key(|&(_, shown)| error(shown)).map_or(0, |(index, _)| index),
    )
}

/// Sets no colour at all, since under `NO_COLOR` a colour change also cancels reverse video.
fn to_plain(cell: &mut Cell, is_ascii: bool) {
    if cell.bg == theme::WALL && cell.symbol() == " " {
        cell.set_char(if is_ascii { '#' } else { '░' });
    } else if is_filled(cell) {
        cell.modifier |= Modifier::REVERSED;
    } else if brightness(cell.fg) < 160 {
        cell.modifier |= Modifier::DIM;
    }
    (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
}

fn to_ascii(cell: &mut Cell) {
    let Some(symbol) = cell.symbol().chars().next().filter(|_| !cell.symbol().is_ascii()) else { return };
    let plain = match symbol {
        '\u{2800}'..='\u{28ff}' => stroke(u32::from(symbol) & 0xff),
        '▖' | '░' => ':',
        '▌' => '!',
        // A body's rim is left out, and the rest of it is filled, so that a round body stays compact.
        '█' | '▋' | '▀' | '▄' | '▆' | '▅' | '▁' if !is_filled(cell) => {
            cell.bg = cell.fg;
            ' '
        }
        '\u{2580}'..='\u{259f}' => ' ',
        '→' | '▶' | '▸' | '≥' => '>',
        '←' | '◀' => '<',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '↗' | '↙' => '/',
        '↖' | '↘' => '\\',
        '━' => '=',
        '─' => '-',
        '┃' => 'H',
        '│' => '|',
        '╷' => ',',
        '·' | '…' => '.',
        '✓' | '†' => '+',
        '✗' | '×' => 'x',
        '✸' | '◆' | '●' => '*',

        '°' => 'd',
        _ => '?',
    };
    cell.set_char(plain);
}

/// The line that a braille cell's dots lie nearest to.
fn stroke(dots: u32) -> char {
    const ROWS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
    let extent = |column: [u32; 4]| {
        Some((
            column.iter().position(|dot| dots & dot != 0)?,
            column.iter().rposition(|dot| dots & dot != 0)?,
        ))
    };
    match ROWS.map(extent) {
        _ if dots.count_ones() <= 1 => '.',
        [Some(left), Some(right)] if left.0 + left.1 > right.0 + right.1 + 1 => '/',
        [Some(left), Some(right)] if right.0 + right.1 > left.0 + left.1 + 1 => '\\',
        [Some((top, bottom)), _] | [_, Some((top, bottom))]
            if bottom - top >= 3 || dots.count_ones() == 3 =>
        {
            '|'
        }
        _ => '-',
    }
}
