//! The boxes that open over the fight: menus, the full receipt, help and the result.

use super::{help, last_hit, result};
use crate::basics::units::seconds;
use crate::bout::History;
use crate::play::Scene;
use crate::tui::dialog::Dialog;
use crate::tui::keymap::KeyMap;
use crate::tui::menu::{Grades, Item, Menu};
use crate::tui::pane::{Pane, count, length, shortened, wrapped};
use crate::tui::playback::PlaybackState;
use crate::tui::theme::{self, bold, ink, label};

pub fn draw(
    screen: &mut Pane<'_>,
    dialog: &Dialog,
    scene: Scene<'_>,
    history: &History,
    keys: &KeyMap,
    playback: PlaybackState,
) {
    match dialog {
        Dialog::Help => help::draw(screen, scene, keys),
        Dialog::Receipt(back) => draw_receipt(screen, scene, history, *back),
        Dialog::Menu(menu) => draw_menu(screen, menu),
        Dialog::Result(card) => result::draw(screen, scene, card, keys, playback),
    }
}

fn draw_menu(screen: &mut Pane<'_>, menu: &Menu) {
    let widest = |text: fn(&Item) -> &String| {
        menu.items.iter().map(|item| text(item).chars().count()).max().unwrap_or(0)
    };
    let (name_width, note_width) = (widest(|item| &item.name).min(44), widest(|item| &item.note));
    let about_x = count(name_width + note_width) + 6;
    let wanted = about_x + count(widest(|item| &item.about)) + 2;
    let width = wanted.clamp(44, 100).min(screen.width());
    // What had to be cut short is spelt out below.
    let footer = if wanted > width { 3 } else { 0 };
    let top = 3 + i32::from(menu.grades.is_some());
    let pane = &mut screen.dialog(width, (count(menu.items.len()) + top + 1 + footer).min(screen.height()));
    pane.text(2, 1, [theme::heading(menu.title)]);
    pane.right(1, [label("Up, Down, Enter  ")]);
    let chip = |name: &str, is_picked| {
        if is_picked { theme::filled(format!("[{name}]"), theme::POISE) } else { label(format!(" {name} ")) }
    };
    if let Some(styles) = &menu.styles {
        let chips =
            styles.all.iter().enumerate().map(|(index, style)| chip(style.name, menu.style() == Some(index)));
        pane.text(2, 2, std::iter::once(label("style       ")).chain(chips));
        pane.right(2, [label("Left, Right  ")]);
    }
    if let Some(Grades { all, picked }) = &menu.grades {
        let chips = all.iter().map(|grade| chip(grade.as_str(), picked.as_ref() == Some(grade)));
        pane.text(2, 3, [label("opponent    "), chip("its own", picked.is_none())].into_iter().chain(chips));
        pane.right(3, [label("Tab  ")]);
    }
    let room = length(pane.height() - top - 1 - footer).max(1);
    let about = menu.items.get(menu.selected).map(|item| wrapped(&item.about, width - 4)).unwrap_or_default();
    for (y, line) in (pane.height() - footer..).zip(about) {
        pane.text(2, y, [ink(line, theme::TEXT)]);
    }
    for (y, (index, item)) in
        (top..).zip(menu.items.iter().enumerate().skip((menu.selected + 1).saturating_sub(room)).take(room))
    {
        let name = format!(" {:<name_width$} ", shortened(&item.name, name_width));
        let name =
            if index == menu.selected { theme::filled(name, theme::PLAYER) } else { ink(name, theme::TEXT) };
        pane.text(1, y, [name, ink(format!(" {}", item.note), theme::POISE)]);
        pane.text(about_x, y, [label(shortened(&item.about, length(width - about_x - 1)))]);
    }
    let hidden = menu.items.len().saturating_sub((menu.selected + 1).max(room));
    pane.right(top + count(room), (hidden > 0).then(|| label(format!("{hidden} more below  "))));
}

fn draw_receipt(screen: &mut Pane<'_>, scene: Scene<'_>, history: &History, back: usize) {
    const WORKING_X: i32 = 14;
    let Some(logged) = last_hit::contacts(scene, history).take(back + 1).last() else {
        return screen.dialog(44, 3).centre(1, [label("Nothing has made contact yet.")]);
    };
    let width = screen.width().min(104);
    let stages = logged.stages(history.rules_at(logged.tick));
    let lines = |working: &[String]| {
        working.iter().flat_map(|line| wrapped(line, width - WORKING_X - 1)).collect::<Vec<_>>()
    };
    let workings: Vec<Vec<String>> = stages.iter().map(|stage| lines(&stage.working)).collect();
    let needed = workings.iter().map(|working| count(working.len().max(1))).sum::<i32>() + 4;
    let gap = i32::from(needed + count(stages.len()) <= screen.height());
    let pane = &mut screen.dialog(width, (needed + gap * (count(stages.len()) - 1)).min(screen.height()));
    let time = label(format!("   tick {}, {:.2} s", logged.tick, seconds(logged.tick)));
    pane.text(
        2,
        1,
        [bold("RECEIPT  ", theme::LABEL)].into_iter().chain(last_hit::headline(logged, scene)).chain([time]),
    );
    pane.right(1, [label("Left, Right: other contacts  ")]);
    let mut y = 3;
    for (stage, working) in stages.iter().zip(workings) {
        pane.text(2, y, last_hit::name_of(stage));
        let rows = count(working.len().max(1));
        (y..).zip(working).for_each(|(y, line)| _ = pane.text(WORKING_X, y, [ink(line, theme::TEXT)]));
        y += rows + gap;
    }
}
