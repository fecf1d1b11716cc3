//! The first event that an overlay changes in a script, and the key that is to blame.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Cell, Table};
use crate::content::Setting;
use crate::fight::Event;
use crate::script::{Options, Script, brief, differences};
use crate::text::{Error, Source};

/// The index of the first event that differs.
fn parting(old: &[Event], new: &[Event]) -> Option<usize> {
    old.iter().zip(new).position(|(old, new)| old != new)
}

/// Returns the table, and the script as it runs under the overlay.
pub fn diff(source: &Arc<Source>, options: &Options, overlay: &str) -> Result<(Table, Script), Error> {
    let load = |options: &Options| Script::from_source(Arc::clone(source), options);
    let (base, changed) = (load(options)?, load(&options.clone().against(overlay))?);
    let settings = base.content.changes(&changed.content);
    let (old, new) = (base.play().events, changed.play().events);
    let mut table = Table {
        title: format!("{} against {overlay}; keys changed: {}", source.name, settings.len()),
        columns: vec!["tick", "before", "after", "differences", "cause"],
        ..Table::default()
    };
    let Some(index) = parting(&old, &new) else {
        table.picture = Some(vec!["No event differs.".into()]);
        return Ok((table, changed));
    };

    let parts_here = |chosen: &mut dyn Iterator<Item = &Setting>| {
        let options = chosen.fold(options.clone(), |options, setting| {
            options.set(format!("{}={}", setting.key(), setting.value()))
        });
        load(&options).is_ok_and(|script| parting(&old, &script.play().events) == Some(index))
    };
    let named = |setting: &Setting| format!("{} = {}", setting.key(), setting.value());
    let enough: Vec<String> =
        settings.par_iter().filter(|&setting| parts_here(&mut std::iter::once(setting))).map(named).collect();
    let cause = if enough.is_empty() {
        // No key does it alone. Drop each one that the rest can do without.
        let mut needed: Vec<&Setting> = settings.iter().collect();
        for setting in &settings {
            let without: Vec<&Setting> =
                needed.iter().copied().filter(|other| other.key() != setting.key()).collect();
            if parts_here(&mut without.iter().copied()) {
                needed = without;
            }
        }
        needed.into_iter().map(named).collect::<Vec<_>>().join(" together with ")
    } else {
        enough.join(", and also by ")
    };
    let (before, after, fields) = (&old[index], &new[index], differences(&old[index], &new[index]));
    let tick = before.tick().min(after.tick());
    let heading = [
        format!("The first event that differs is at tick {tick}:"),
        format!("  before  {}", brief(before)),
        format!("  after   {}", brief(after)),
    ];
    table.picture = Some(
        heading
            .into_iter()
            .chain(fields.iter().map(|change| format!("    {change}")))
            .chain([format!("It is caused by {cause}.")])
            .collect(),
    );
    table.rows.push(vec![
        Cell::whole(Some(tick)),
        Cell::Text(brief(before)),
        Cell::Text(brief(after)),
        Cell::Text(fields.join("; ")),
        Cell::Text(cause),
    ]);
    Ok((table, changed))
}
