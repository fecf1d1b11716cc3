//! The page's markup. The templates escape everything but the page's own script and style.

mod cells;
mod player;
mod sections;

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::sheet::{Sheet, SheetCell};

macro_rules! page_files {
    ($($name:literal),*) => { [$(include_str!(concat!("../page/", $name))),*] };
}

const STYLES: [&str; 3] = page_files!["page.css", "cells.css", "player.css"];
/// Each imports only from those before it.
const MODULES: [&str; 11] = page_files![
    "track.js",
    "reel.js",
    "paint.js",
    "camera.js",
    "above.js",
    "side.js",
    "meter.js",
    "readout.js",
    "player.js",
    "cells.js",
    "main.js"
];
const FAILURES_SHOWN: usize = 5;

fn document<'a>(title: &str, body: &Markup, cells: impl Iterator<Item = &'a SheetCell>) -> String {
    let with_ghosts = cells.flat_map(|cell| std::iter::once(cell).chain(cell.before.as_deref()));
    let reels =
        with_ghosts.filter_map(|cell| cell.clip.as_ref()).map(|clip| (&clip.reel.id, &clip.reel.packed));
    let body = html! {
        (body)
        @for (id, packed) in reels.collect::<BTreeMap<_, _>>() {
            script type="application/gzip" id={ "reel-" (id) } { (packed) }
        }
    };
    crate::page::document(title, &STYLES, &MODULES, &body)
}

pub fn sheet(sheet: &Sheet) -> String {
    let body = html! {
        div.sheet {
            main {
                header {
                    h1 { (sheet.title) }
                    p.about { (sheet.about) }
                    (sections::findings(sheet))
                    p.note { "Choose any cell to watch its fight. A tick is a sixtieth of a second." }
                    noscript { p { "The fights need JavaScript. The figures don't." } }
                }
                @if let Some(overlay) = &sheet.against { (sections::changes(sheet, overlay)) }
                @for section in &sheet.sections { (sections::section(section)) }
            }
            (player::player())
        }
    };
    document(
        &sheet.title,
        &body,
        sheet.sections.iter().flat_map(|section| section.cells().chain(&section.gone)),
    )
}

pub fn player_alone(title: &str, about: &str, failures: &[String], fight: &SheetCell) -> String {
    let stem = title.strip_suffix(".fight").unwrap_or(title);
    let body = html! {
        main.alone {
            header {
                h1 { (title) }
                p.about { (about) }
                noscript { p { "This page needs JavaScript." } }
                @if !failures.is_empty() {
                    div.warning role="alert" {
                        b { "This script fails, so the fight below is not the one that it expects." }
                        ul { @for failure in failures.iter().take(FAILURES_SHOWN) { li { (failure) } } }
                    }
                }
                div hidden data-file=(stem) { (cells::link(fight, &fight.name, &html! {})) }
            }
            (player::player())
        }
    };
    document(title, &body, std::iter::once(fight))
}
