//! Keys by which format 2 chose between format 1's mistakes and their mending.
//!
//! A file that names them still opens and behaves alike. Nothing offers them, and they are written
//! only where they say something that the revision doesn't.

use super::Node;
use crate::basics::quirks::{Quirk, Quirks, Revision};
use crate::basics::settings::Ranged;
use crate::basics::suggest;
use crate::text::Error;

/// The tuning file that held nothing else.
pub(super) const FILE: &str = "rulings";
const LEAST_KEPT: &[&str] = &["melee", "clash", "least_kept"];

/// A switch, its quirk, and the value that keeps the quirk.
const SWITCHES: [(&[&str], Quirk, bool); 14] = [
    (&[FILE, "ambush_is_unfair"], Quirk::AmbushCountsAsFair, false),
    (&[FILE, "sways_end_with_caster"], Quirk::SwaysOutliveCaster, false),
    (&[FILE, "masters_answer_for_thralls"], Quirk::ThrallsAnswerForThemselves, false),
    (&[FILE, "largest_harm_kills"], Quirk::LastHarmKills, false),
    (&[FILE, "techniques_take_cast_time"], Quirk::TechniquesSkipCastTime, false),
    (&[FILE, "shields_stop_point_blank"], Quirk::PointBlankPassesShields, false),
    (&[FILE, "arrivals_find_room"], Quirk::ArrivalsOverlap, false),
    (&[FILE, "forms_cannot_pick_up"], Quirk::FormsPickUp, false),
    (&[FILE, "ready_follows_banishment"], Quirk::BanishedReturnReady, false),
    (&[FILE, "buffer_keeps_what_can_wait"], Quirk::BufferTakesAnything, false),
    (&["melee", "arms", "late_guard_delays"], Quirk::LateGuardDelays, true),
    (&["melee", "clash", "wound_spoils_parry"], Quirk::WoundedParryIsPerfect, false),
    (&["melee", "bind", "ties_are_even"], Quirk::RosterBreaksTies, false),
    (&["melee", "grapple", "seizes_thrown_open"], Quirk::ThrownOpenCannotBeSeized, false),
];

fn take_if(tuning: &mut Node, path: &[&str], is_taken: impl Fn(&Node) -> bool) -> Option<Node> {
    tuning.at(path).filter(|value| is_taken(value))?;
    let (key, parents) = path.split_last()?;
    tuning.at_mut(parents)?.take(key)
}

/// Takes the keys out of a tuning, and returns the revision's quirks as they leave them.
pub(super) fn take_quirks(tuning: &mut Node, revision: Revision) -> Result<Quirks, Error> {
    let mut quirks = Quirks::of(revision);
    for (path, quirk, keeps) in SWITCHES {
        if let Some(switch) = take_if(tuning, path, |_| true) {
            quirks = quirks.with(quirk, switch.decode::<bool>()? == keeps);
        }
    }
    if let Some(floor) = take_if(tuning, LEAST_KEPT, |_| true) {
        quirks.least_kept = floor.read()?;
        quirks.least_kept.within(Quirks::NO_FLOOR, -1.0).map_err(|fault| floor.blame(fault))?;
    }
    match tuning.take(FILE).as_ref().and_then(|rest| rest.entries().first()) {
        Some(unknown) => {
            let known = SWITCHES.iter().filter_map(|(path, ..)| path.strip_prefix(&[FILE])?.first());
            Err(unknown.key.span.error(suggest("field", &unknown.name(), known)))
        }
        None => Ok(quirks),
    }
}

/// Takes out those that only repeat the revision.
pub(super) fn drop_redundant(tuning: &mut Node, revision: Revision) {
    let usual = Quirks::of(revision);
    for (path, quirk, keeps) in SWITCHES {
        take_if(tuning, path, |switch| {
            switch.decode().is_ok_and(|is: bool| (is == keeps) == usual.has(quirk))
        });
    }
    take_if(tuning, LEAST_KEPT, |floor| {
        floor.read().is_ok_and(|floor: f32| floor.total_cmp(&usual.least_kept).is_eq())
    });
    take_if(tuning, &[FILE], |rest| rest.entries().is_empty());
}
