//! One cell. Whatever a colour says, a word, a sign or a shape says too.

use maud::{Markup, html};

use crate::lab::statistics::Estimate;
use crate::lab::trial::TrialOutcome;
use crate::melee::ClashOutcome;
use crate::reach::Band;
use crate::report::reel::Clip;
use crate::report::sheet::{BarScale, Face, SheetCell, signed};

/// A cell that has no fight now plays its old one, if it had one.
pub fn link(cell: &SheetCell, title: &str, inside: &Markup) -> Markup {
    let old = cell.before.as_ref().and_then(|before| before.clip.as_ref());
    let (clip, ghost) = if cell.clip.is_some() { (cell.clip.as_ref(), old) } else { (old, None) };
    let [clip, ghost] = [clip, ghost].map(|clip| clip.map(Clip::to_string));
    let class = class(&cell.face);
    html! {
        @if clip.is_some() {
            a class=[class] href={ "#" (cell.address) } title=(title) data-clip=[clip] data-ghost=[ghost] data-tick=[cell.tick] { (inside) }
        } @else {
            span.still { (inside) }
        }
    }
}

fn title(cell: &SheetCell) -> String {
    let was = cell.was().map(|was| format!(", was {was}")).unwrap_or_default();
    if let Face::Gloss(_) = cell.face {
        cell.name.clone()
    } else {
        format!("{}: {}{was}", cell.name, cell.face)
    }
}

pub fn cell(cell: &SheetCell) -> Markup {
    let inside = html! { (face(&cell.face)) @if let Some(was) = cell.was() { del { (was.to_string()) } } };
    link(cell, &title(cell), &inside)
}

pub fn change(cell: &SheetCell) -> Markup {
    let inside =
        html! { @if let Some(was) = cell.was() { (was.to_string()) " → " } b { (cell.face.to_string()) } };
    mention(cell, &inside)
}

/// A link to a cell from outside its table.
pub fn mention(cell: &SheetCell, inside: &Markup) -> Markup {
    link(&SheetCell { face: Face::Blank, ..cell.clone() }, &title(cell), inside)
}

fn outcome_class(outcome: TrialOutcome) -> &'static str {
    match outcome {
        TrialOutcome::Stopped(ClashOutcome::Perfect) | TrialOutcome::Deflected => "perfect",
        TrialOutcome::Stopped(ClashOutcome::Block) | TrialOutcome::Blocked => "block",
        TrialOutcome::Stopped(ClashOutcome::Glancing | ClashOutcome::Slide) => "glancing",
        TrialOutcome::Through => "through",
        TrialOutcome::Hit => "hit",
        TrialOutcome::Dodged | TrialOutcome::Whiff => "whiff",
    }
}

fn class(face: &Face) -> Option<&'static str> {
    match *face {
        Face::Words(_) => Some("words"),
        Face::Gloss(_) => Some("gloss"),
        Face::Advantage(1..) => Some("ahead"),
        Face::Advantage(..=-1) => Some("behind"),
        Face::Matchup { outcome, .. } | Face::Timing(outcome) => Some(outcome_class(outcome)),
        _ => None,
    }
}

/// The place of a stretch on a scale that ends at `most`.
fn stretch(from: f64, to: f64, most: f64) -> String {
    let [from, to] = [from, to].map(|value| (100.0 * value / most).clamp(0.0, 100.0));
    format!("left:{from:.1}%;width:{:.1}%", to - from)
}

fn face(face: &Face) -> Markup {
    match *face {
        Face::Blank => html! { "–" },
        Face::Timing(_) => html! {},
        Face::Reach { lands, strong, scale_m } => {
            let place = |band: Band| stretch(band.from_m.into(), band.to_m.into(), scale_m.into());
            html! {
                span.axis { i.lands style=(place(lands)) {} i.strong style=(place(strong)) {} }
                small { (format!("{:.2}", lands.to_m)) }
            }
        }
        Face::Matchup { outcome, advantage, is_punished } => html! {
            (outcome.to_string())
            small { (advantage.map_or_else(|| "–".into(), signed)) @if is_punished { " " b { "!" } } }
        },
        Face::Interval { estimate: Estimate { value, low, high }, scale } => {
            let most = if let BarScale::UpTo(most) = scale { most } else { 100.0 };
            html! {
                span.axis.halved[matches!(scale, BarScale::Percent)] {
                    i.range style=(stretch(low, high, most)) {} i.dot style=(stretch(value, value, most)) {}
                }
                b { (scale.spell(value)) }
                small { (scale.spell(low)) "–" (scale.spell(high)) }
            }
        }
        Face::Share(share) if share < 0.005 => html! { span.share { "·" } },
        Face::Share(share) => {
            html! { span.share style=(format!("--share:{share:.2}")) { (face.to_string()) } }
        }
        _ => html! { (face.to_string()) },
    }
}

pub fn timing_legend(is_compared: bool) -> Markup {
    let entries = [
        (TrialOutcome::Stopped(ClashOutcome::Perfect), "perfect or deflected"),
        (TrialOutcome::Stopped(ClashOutcome::Block), "block"),
        (TrialOutcome::Stopped(ClashOutcome::Glancing), "glancing or slide"),
        (TrialOutcome::Through, "guard broken"),
        (TrialOutcome::Hit, "the blow lands"),
        (TrialOutcome::Whiff, "nothing meets"),
    ];
    html! {
        p.legend {
            @for (outcome, meaning) in entries { span { i class=(outcome_class(outcome)) {} (meaning) } }
            @if is_compared { span { i.changed {} "changed or new, with the overlay" } }
        }
    }
}
