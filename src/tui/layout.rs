//! Where each panel goes, on a large screen and on a small one.

use ratatui::buffer::Buffer;

use super::app::App;
use super::pane::Pane;
use super::panels::front::Front;
use super::panels::{
    banner, compass, dialogs, entangled, front, key_bar, last_hit, log, meter, path, poise, readout, roster,
    status, tally, title,
};
use super::stage::Stage;
use super::theme::{self, label};
use crate::bout::History;
use crate::play::{KeyContext, View};

const LARGE: (i32, i32) = (120, 36);
const SMALLEST: (i32, i32) = (60, 20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    Large,
    Small,
    /// Small, with the panels that explain cut down to a line or two while the fight runs.
    Folded,
}

impl App {
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let screen = &mut Pane::new(buffer);
        screen.clear(theme::BACKGROUND);
        let (width, height) = (screen.width(), screen.height());
        if width < SMALLEST.0 || height < SMALLEST.1 {
            screen.centre(height / 2 - 1, [label("indes needs 80x24")]);
            screen.centre(height / 2, [label(format!("this is {width}x{height}"))]);
        } else {
            let view = &self.session.view(self.afterimage(), self.picking(), self.keys.steering());
            if width >= LARGE.0 && height >= LARGE.1 {
                self.draw_large(screen, view);
            } else if self.shows_panels || self.is_paused {
                self.draw_small(screen, view);
            } else {
                self.draw_folded(screen, view);
            }
            key_bar::draw(&mut screen.below(height - 1), self.key_bar(view));
            if let Some(dialog) = &self.dialog {
                let above = &mut screen.part(0, 0, width, height - 1);
                dialogs::draw(
                    above,
                    dialog,
                    self.scene(),
                    &self.session.history,
                    &self.keys,
                    self.playback(),
                );
            }
        }
        self.look.adapt(buffer);
    }

    fn draw_stage(&mut self, pane: &mut Pane<'_>, view: &View, layout: Layout) {
        let tick = self.session.history.tick();
        if let Some(ghost) = &mut self.session.ghost {
            ghost.seek(tick.min(ghost.frontier()));
        }
        let top = banner::draw(pane, self.banner(view));
        let bottom = status::draw(pane, &self.status(view, layout == Layout::Folded));
        let (width, height) = (pane.width(), pane.height() - top - bottom);
        let pane = &mut pane.part(0, top, width, height);
        let (history, is_opening) = (&self.session.history, self.is_opening());
        let scene = self.session.scene();
        let viewport = self.camera.follow(scene, pane.size(), layout == Layout::Large, is_opening);
        let stage = Stage {
            scene,
            afterimage: self.afterimage(),
            spacing: view.spacing.as_ref(),
            threat: view.threat.as_ref(),
            is_bar_in_front: layout != Layout::Small,
            ghost: self.session.ghost.as_ref().map(History::fight),
            preview: self.preview.as_ref(),
            contacts: self.shows_contacts.then_some(history),
        };
        stage.draw(pane, &viewport);
        let notice = self.notice.as_ref().map(|notice| notice.text.as_str()).or(self.last_word.as_deref());
        banner::draw_notices(
            pane,
            self.fault.as_ref(),
            notice,
            viewport.cell(scene.body(scene.viewer).position).y,
        );
    }

    /// While a changed attack is on show, its path takes the front view's place.
    fn draw_front(&self, pane: &mut Pane<'_>, front: Front<'_>) {
        match &self.preview {
            Some(preview) => path::draw(pane, preview),
            None => front::draw(pane, front),
        }
    }

    fn draw_large(&mut self, screen: &mut Pane<'_>, view: &View) {
        let (width, height) = (screen.width(), screen.height());
        let body = height - 8;
        self.draw_stage(&mut screen.part(28, 2, width - 58, body), view, Layout::Large);
        let (scene, history) = (self.scene(), &self.session.history);
        title::draw(&mut screen.part(1, 0, width - 2, 1), scene, &history.content().layers, self.playback());

        let left = &mut screen.part(1, 2, 26, body);
        compass::draw_large(left, self.compass(view));
        if view.context == KeyContext::Fighting {
            self.draw_front(&mut left.part(0, 10, 26, 13), self.front(view));
            readout::draw_large(&mut left.below(24), self.front(view));
        } else {
            entangled::draw(&mut left.below(10), scene, &self.keys);
        }

        let right = &mut screen.part(width - 28, 2, 27, body);
        let rows = roster::draw(&mut right.part(0, 0, 27, body - 17), scene, &self.keys, self.roster_scroll);
        let stack = &mut right.below(rows + 1);
        if poise::is_in_play(scene) {
            poise::draw(&mut stack.take_rows(7), scene);
        }
        last_hit::draw(&mut stack.take_rows(10), scene, history);
        match self.session.practice.dummy {
            Some(_) => tally::draw(stack, &self.session.practice.tally),
            None => log::draw(stack, scene, history.log_so_far()),
        }

        meter::draw(&mut screen.part(1, height - 5, width - 31, 3), scene, &self.afterimage().meter, true);
        meter::draw_summary(&mut screen.part(width - 28, height - 4, 27, 2), scene, &self.afterimage().meter);
    }

    fn draw_folded(&mut self, screen: &mut Pane<'_>, view: &View) {
        let (width, height) = (screen.width(), screen.height());
        let stage_width = width - 28;
        title::draw_small(&mut screen.part(1, 0, stage_width - 1, 2), self.scene());
        self.draw_stage(&mut screen.part(0, 2, stage_width, height - 3), view, Layout::Folded);

        let (scene, right) = (self.scene(), &mut screen.part(width - 27, 0, 26, height - 1));
        let front_rows = (right.height() - 12).min(13);
        if view.context == KeyContext::Fighting {
            self.draw_front(&mut right.part(0, 0, 26, front_rows), self.front(view));
            readout::draw_small(&mut right.part(0, front_rows, 26, 2), self.front(view));
            compass::draw_folded(&mut right.part(0, front_rows + 2, 26, 7), self.compass(view));
        } else {
            entangled::draw(&mut right.part(0, 0, 25, 14), scene, &self.keys);
        }
        let folded = &mut right.below(right.height() - 3);
        if poise::is_in_play(scene) {
            poise::draw_folded(folded, scene);
        }
        last_hit::draw(&mut folded.below(1), scene, &self.session.history);
    }

    fn draw_small(&mut self, screen: &mut Pane<'_>, view: &View) {
        let (width, height) = (screen.width(), screen.height());
        let stage_width = width - 28;
        title::draw_small(&mut screen.part(1, 0, stage_width - 1, 2), self.scene());
        self.draw_stage(&mut screen.part(0, 2, stage_width, height - 5), view, Layout::Small);
        let (scene, history) = (self.scene(), &self.session.history);
        meter::draw(
            &mut screen.part(1, height - 3, stage_width - 1, 2),
            scene,
            &self.afterimage().meter,
            false,
        );

        let right = &mut screen.part(width - 26, 0, 25, height - 1);
        if view.context == KeyContext::Fighting {
            compass::draw_small(&mut right.part(0, 0, 10, 6), self.compass(view));
            self.draw_front(&mut right.part(11, 0, 14, 6), self.front(view));
            readout::draw_small(&mut right.part(0, 6, 25, 2), self.front(view));
            match self.session.practice.dummy {
                Some(_) => tally::draw(&mut right.below(8), &self.session.practice.tally),
                None if poise::is_in_play(scene) => poise::draw(&mut right.below(8), scene),
                None => {}
            }
        } else {
            entangled::draw(&mut right.part(0, 0, 25, 14), scene, &self.keys);
        }
        last_hit::draw(&mut right.below(14), scene, history);
        log::draw(&mut right.below(24), scene, history.log_so_far());
    }
}
