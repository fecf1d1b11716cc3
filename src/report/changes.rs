//! Pairs each cell with what it was before an overlay.

use std::collections::BTreeMap;

use super::Versions;
use super::sheet::{Face, Section, SheetCell};
use crate::lab::statistics::Estimate;

impl Versions<Section> {
    pub(super) fn paired(self) -> Section {
        let Self { now: mut section, before: Some(before) } = self else { return self.now };
        let mut old: BTreeMap<&str, &SheetCell> = before.cells().map(|cell| (&*cell.address, cell)).collect();
        for cell in section.grids.iter_mut().flat_map(|grid| &mut grid.rows).flat_map(|row| &mut row.cells) {
            let former = old.remove(&*cell.address).cloned();
            cell.before = Some(Box::new(former.unwrap_or_else(|| cell.blanked())));
        }
        let gone = before.cells().filter(|cell| old.contains_key(&*cell.address) && !cell.is_minor());
        let emptied = |cell: &SheetCell| SheetCell { before: Some(Box::new(cell.clone())), ..cell.blanked() };
        section.gone = gone.map(emptied).collect();
        section
    }
}

/// Whether two independent estimates are further apart than chance would put them, at 95%.
fn are_apart(first: Estimate, second: Estimate) -> bool {
    let [lower, higher] = if first.value < second.value { [first, second] } else { [second, first] };
    higher.value - lower.value > libm::hypot(lower.high - lower.value, higher.value - higher.low)
}

impl SheetCell {
    fn blanked(&self) -> Self {
        Self::new(self.address.clone(), self.name.clone(), Face::Blank)
    }

    /// Whether another cell of its row speaks for it in the list of changes.
    fn is_minor(&self) -> bool {
        matches!(self.face, Face::Timing(_) | Face::Gloss(_))
    }

    /// What it showed before, if that was something else.
    pub fn was(&self) -> Option<&Face> {
        let before = &self.before.as_ref()?.face;
        let differs = match (before, &self.face) {
            (Face::Interval { estimate: old, .. }, Face::Interval { estimate: new, .. }) => {
                are_apart(*old, *new)
            }
            (old, new) => old.to_string() != new.to_string(),
        };
        self.has_changed.unwrap_or(differs).then_some(before)
    }
}

impl Section {
    pub fn changes(&self) -> impl Iterator<Item = &SheetCell> {
        self.cells().chain(&self.gone).filter(|cell| cell.was().is_some() && !cell.is_minor())
    }
}
