//! Every attack against every defence, a grid for each range.

use rayon::prelude::*;
use strum::IntoEnumIterator;

use super::{Meters, Study, TunedArena, film_trial, listed, standing};
use crate::lab::matrix::{self, Matchup, MatrixCell, MatrixRange};
use crate::lab::trial::TrialOutcome;
use crate::melee::ClashOutcome;
use crate::report::Versions;
use crate::report::film::Film;
use crate::report::sheet::{Face, Fold, Layout, Section, SheetCell, SheetGrid, SheetRow};
use crate::text::Error;

const LEGEND: &str = "Under each outcome is how much sooner the attacker can act; ! marks a sure punish. \
                      Timed defences use their best timing. “Through” is a broken guard.";

pub fn measure(study: &Study, meters: Meters<'_>) -> Result<Versions<Section>, Error> {
    study.subjects.try_map(|subject| {
        let matchups: Vec<Matchup> = matrix::matchups(&subject.openings).collect();
        let done = meters("matrix", matchups.len() as u64);
        let findings = matrix::measure(&matchups, || done(1));
        Ok(Section {
            heading: "Attack against defence".into(),
            finding: Some(punishes(&findings)),
            grids: MatrixRange::iter()
                .map(|range| grid(subject, &findings, range))
                .collect::<Result<_, _>>()?,
            notes: vec![LEGEND.into()],
            ..Section::default()
        })
    })
}

fn punishes(findings: &[MatrixCell]) -> String {
    let sentence = |outcomes: &[TrialOutcome], occasion: &str| {
        let punished =
            findings.iter().filter(|found| outcomes.contains(&found.trial.outcome) && found.reply.is_some());
        let mut names: Vec<&str> =
            punished.map(|found| found.matchup.subject.choice.attack.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        let names = if names.is_empty() { "nothing".into() } else { listed(&names) };
        format!("On {occasion}, {names} can be punished.")
    };
    [
        sentence(&[TrialOutcome::Stopped(ClashOutcome::Block), TrialOutcome::Blocked], "block"),
        sentence(&[TrialOutcome::Whiff], "a whiff"),
    ]
    .join(" ")
}

fn spelt(matchup: &Matchup) -> String {
    matchup.defence_name().replace('_', " ")
}

fn grid(subject: &TunedArena, findings: &[MatrixCell], range: MatrixRange) -> Result<SheetGrid, Error> {
    let here: Vec<&MatrixCell> = findings.iter().filter(|found| found.matchup.range == range).collect();
    let moves: Vec<&[&MatrixCell]> = here.chunk_by(|a, b| a.matchup.subject.is(&b.matchup.subject)).collect();
    let defences = moves.iter().take(1).flat_map(|row| row.iter().map(|found| spelt(&found.matchup)));
    let row = |findings: &&[&MatrixCell]| {
        let head = findings[0].matchup.subject.choice.attack.to_string();
        let shots = findings.iter().map(|found| shot(&head, found)).collect::<Result<_, _>>()?;
        SheetRow::filmed(head, &subject.hall, shots)
    };
    let gist = match range {
        MatrixRange::Near => "from as close as each lands",
        MatrixRange::Middle => "from where each does most damage",
        MatrixRange::Far => "from as far as each lands",
    };
    Ok(SheetGrid {
        fold: Some(Fold {
            label: range.to_string(),
            gist: gist.into(),
            is_open: range == MatrixRange::Middle,
        }),
        layout: Layout::Chips,
        columns: std::iter::once("attack".into()).chain(defences).collect(),
        rows: moves.par_iter().map(row).collect::<Result<_, _>>()?,
    })
}

fn shot(attack: &str, found: &MatrixCell) -> Result<(SheetCell, Option<Film>), Error> {
    let (defence, range) = (found.matchup.defence_name(), found.matchup.range);
    let (outcome, advantage) = (found.trial.outcome, found.trial.advantage(found.arrival));
    let name = format!("{attack} against {}, {range}", spelt(&found.matchup));
    let reply = found.reply.as_ref().map_or_else(
        || "No reply is sure.".into(),
        |reply| {
            format!(
                "The defender's {} is sure, with {} ticks to spare.",
                reply.punish.first_attack(),
                reply.slack
            )
        },
    );
    let caption = format!("From {:.2} m. {} {reply}", found.distance_m, standing(advantage));
    let film = film_trial(&found.stage, &found.trial, &name)?.captioned(caption);
    let face = Face::Matchup { outcome, advantage, is_punished: found.reply.is_some() };
    Ok((SheetCell::new(format!("matrix/{attack}/{defence}/{range}"), name, face), Some(film)))
}
