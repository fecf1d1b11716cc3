//! Sections and their tables, and the list of what an overlay changed.

use maud::{Markup, html};

use super::cells;
use crate::report::sheet::{Concern, Finding, Fold, Layout, Section, Sheet, SheetCell, SheetGrid};

/// The most pressing first, each a link to the fight that shows it.
pub fn findings(sheet: &Sheet) -> Markup {
    let each =
        sheet.sections.iter().flat_map(|section| section.findings.iter().map(move |own| (own, section)));
    let mut all: Vec<(&Finding, &Section)> = each.collect();
    all.sort_by_key(|(finding, _)| finding.concern);
    html! {
        ul.findings {
            @for (Finding { concern, text, address }, section) in all {
                li {
                    @match concern {
                        Concern::Fault => b.fault { "Mend " },
                        Concern::Doubt => b.doubt { "Check " },
                        Concern::None => {},
                    }
                    @match section.cells().find(|cell| Some(&cell.address) == address.as_ref()) {
                        Some(cell) => (cells::mention(cell, &html! { (text) })),
                        None => (text),
                    }
                }
            }
        }
    }
}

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
            @if section.grids.iter().any(|grid| grid.layout == Layout::Map) { (cells::timing_legend(section.cells().any(|cell| cell.before.is_some()))) }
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
