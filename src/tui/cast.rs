//! Writes a playback as an asciinema recording, through the same drawing code as the screen.

use std::fmt::Write;
use std::io;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::json;

use super::app::{App, Launch};
use crate::basics::units::seconds;
use crate::text::Error;

const AREA: Rect = Rect::new(0, 0, 120, 36);
const TICKS_A_FRAME: u32 = 2;

pub fn film(launch: Launch) -> Result<io::Result<String>, Error> {
    crossterm::style::force_color_output(true);
    let mut app = App::new(launch)?;
    app.is_paused = false;
    let mut cast = format!("{}\n", json!({"version": 2, "width": AREA.width, "height": AREA.height}));
    let (mut shown, start) = (Buffer::empty(AREA), app.session.history.tick());
    while app.is_running() {
        let (mut next, mut bytes) = (Buffer::empty(AREA), b"\x1b[?25l".to_vec());
        app.draw(&mut next);
        if let Err(error) = CrosstermBackend::new(&mut bytes).draw(shown.diff(&next).into_iter()) {
            return Ok(Err(error));
        }
        _ = writeln!(
            cast,
            "{}",
            json!([seconds(app.session.history.tick() - start), "o", String::from_utf8_lossy(&bytes)])
        );
        shown = next;
        (0..TICKS_A_FRAME).for_each(|_| app.frame());
    }
    Ok(Ok(cast))
}
