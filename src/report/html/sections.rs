//! Sections and their tables, and the list of what an overlay changed.

use maud::{Markup, html};

use super::cells;
use crate::report::sheet::{Fold, Layout, Section, Sheet, SheetCell, SheetGrid};

pub fn section(section: &Section) -> Markup {
    html! {
        section {
            h2 { (section.heading) }
            @for grid in section.grids.iter().filter(|grid| !grid.rows.is_empty()) {
                @match &grid.fold {
                    Some(fold) => (folded(fold, &table(grid))),
                    None => (table(grid)),
                }
            }
            @if section.grids.iter().any(|grid| grid.layout == Layout::Map) { (cells::timing_legend()) }
            @for note in &section.notes { p.note { (note) } }
        }
    }
}

fn folded(fold: &Fold, inside: &Markup) -> Markup {
    html! {
        details open[fold.is_open] {
            summary { b { (fold.label) } " " span.note { (fold.gist) } }
            (inside)
        }
    }
}

fn table(grid: &SheetGrid) -> Markup {
    html! {
        div.scroll {
            table class=(<&str>::from(grid.layout)) {
                @if !grid.columns.is_empty() {
                    thead { tr { @for column in &grid.columns { th scope="col" { span { (column) } } } } }
                }
                tbody {
                    @for row in &grid.rows {
                        tr {
                            th scope="row" { (row.head) }
                            @for cell in &row.cells { td { (cells::cell(cell)) } }
                        }
                    }
                }
            }
        }
    }
}

pub fn changes(sheet: &Sheet, overlay: &str) -> Markup {
    let lists = sheet
        .sections
        .iter()
        .map(|section| (section.heading.as_str(), section.changes().collect::<Vec<_>>()));
    let lists: Vec<(&str, Vec<&SheetCell>)> = lists.filter(|(_, changed)| !changed.is_empty()).collect();
    html! {
        section #changes {
            h2 { "What " code { (overlay) } " changes" }
            @for (index, (heading, changed)) in lists.iter().enumerate() {
                @let gist = format!("{} changed", changed.len());
                (folded(&Fold { label: (*heading).into(), gist, is_open: index == 0 }, &change_list(changed)))
            }
            @if lists.is_empty() { p { "Nothing changed." } }
            p.note {
                "The tables below are with the overlay, and strike out what a changed cell was. The old fight plays as "
                "a dashed ghost. A sampled figure counts as changed only if chance is unlikely to explain it."
            }
        }
    }
}

fn change_list(changed: &[&SheetCell]) -> Markup {
    html! {
        div.scroll {
            table.changes {
                thead { tr { th scope="col" { "cell" } th scope="col" { "before → after" } } }
                tbody { @for cell in changed { tr { th scope="row" { (cell.name) } td { (cells::change(cell)) } } } }
            }
        }
    }
}
