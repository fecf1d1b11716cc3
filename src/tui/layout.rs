//! Where each panel goes, on a large screen and on a small one.

use ratatui::buffer::Buffer;

use super::app::App;
use super::keymap::Context;
use super::pane::Pane;
use super::panels::{
    banner, compass, dialogs, entangled, front, key_bar, last_hit, log, meter, path, poise, roster, status,
    title,
};
use super::spacing::Spacing;
use super::stage;
use super::theme::{self, label};

const LARGE: (i32, i32) = (120, 36);
const SMALLEST: (i32, i32) = (60, 20);

impl App {
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let screen = &mut Pane::new(buffer);
        screen.clear(theme::BACKGROUND);
        let (width, height) = (screen.width(), screen.height());
        if width < SMALLEST.0 || height < SMALLEST.1 {
            screen.centre(height / 2 - 1, [label("indes needs 80x24")]);
            screen.centre(height / 2, [label(format!("this is {width}x{height}"))]);
        } else {
            if width >= LARGE.0 && height >= LARGE.1 {
                self.draw_large(screen);
            } else {
                self.draw_small(screen);
            }
            key_bar::draw(&mut screen.below(height - 1), self);
            dialogs::draw(&mut screen.part(0, 0, width, height - 1), self);
        }
        self.look.adapt(buffer);
    }

    fn draw_stage(&mut self, pane: &mut Pane<'_>, is_large: bool) {
        let tick = self.session.history.tick();
        if let Some(ghost) = &mut self.session.ghost {
            ghost.seek(tick.min(ghost.frontier()));
        }
        let spacing = Spacing::of(self.session.history.bout(), self.fight().setup().hero(), self.picking());
        let top = banner::draw(pane, self);
        let bottom = status::draw(pane, self, spacing.as_ref());
        let (width, height) = (pane.width(), pane.height() - top - bottom);
        let pane = &mut pane.part(0, top, width, height);
        let view = self.camera.follow(self.session.history.fight(), pane.size(), is_large);
        stage::draw(pane, self, spacing.as_ref(), &view);
        banner::draw_notices(pane, self, &view);
    }

    /// While a changed attack is on show, its path takes the front view's place.
    fn draw_front(&self, pane: &mut Pane<'_>) {
        match &self.preview {
            Some(preview) => path::draw(pane, preview),
            None => front::draw(pane, self),
        }
    }

    fn draw_large(&mut self, screen: &mut Pane<'_>) {
        let (width, height) = (screen.width(), screen.height());
        let body = height - 8;
        title::draw(&mut screen.part(1, 0, width - 2, 1), self, false);
        self.draw_stage(&mut screen.part(28, 2, width - 58, body), true);

        let left = &mut screen.part(1, 2, 26, body);
        compass::draw_large(left, self);
        if self.context() == Context::Fighting {
            self.draw_front(&mut left.part(0, 10, 26, 13));
            front::draw_readout(&mut left.below(24), self);
        } else {
            entangled::draw(&mut left.below(10), self);
        }

        let right = &mut screen.part(width - 28, 2, 27, body);
        let rows = roster::draw(&mut right.part(0, 0, 27, body - 17), self);
        poise::draw(&mut right.below(rows + 1), self.fight());
        last_hit::draw(&mut right.below(rows + 8), self);
        log::draw(&mut right.below(rows + 18), self);

        meter::draw(&mut screen.part(1, height - 5, width - 31, 3), self, true);
        meter::draw_summary(&mut screen.part(width - 28, height - 4, 27, 2), self);
    }

    fn draw_small(&mut self, screen: &mut Pane<'_>) {
        let (width, height) = (screen.width(), screen.height());
        let stage_width = width - 28;
        title::draw(&mut screen.part(1, 0, stage_width - 1, 1), self, true);
        self.draw_stage(&mut screen.part(0, 1, stage_width, height - 4), false);
        meter::draw(&mut screen.part(1, height - 3, stage_width - 1, 2), self, false);

        let right = &mut screen.part(width - 26, 0, 25, height - 1);
        if self.context() == Context::Fighting {
            compass::draw_small(&mut right.part(0, 0, 10, 6), self);
            self.draw_front(&mut right.part(11, 0, 14, 6));
            front::draw_range(&mut right.part(0, 6, 25, 1), self);
            poise::draw(&mut right.below(7), self.fight());
        } else {
            entangled::draw(&mut right.part(0, 0, 25, 14), self);
        }
        last_hit::draw(&mut right.below(14), self);
        log::draw(&mut right.below(24), self);
    }
}
