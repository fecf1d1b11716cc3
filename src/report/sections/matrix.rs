//! Every attack against every defence, a grid for each range.

use rayon::prelude::*;
use strum::IntoEnumIterator;

use super::study::{Attacker, Measured, Meters};
use super::{listed, standing};
use crate::lab::matrix::{self, Matchup, MatrixCell, MatrixRange};
use crate::lab::trial::TrialOutcome;
use crate::melee::ClashOutcome;
use crate::report::Versions;
use crate::report::film::Film;
use crate::report::sheet::{Concern, Face, Finding, Fold, Layout, Section, SheetCell, SheetGrid, SheetRow};
use crate::text::Error;
use crate::trial::STRIKE;

const LEGEND: &str = "Under each outcome is how many ticks sooner the attacker can act. ! marks a sure punish, and its fight shows it. \
                      Timed defences use their best timing. “Through” is a broken guard.";

pub fn measure(attacker: &Versions<Attacker>, meters: Meters<'_>) -> Measured {
    attacker.try_map(|subject| {
        let matchups: Vec<Matchup> = matrix::matchups(&subject.openings).collect();
        let done = meters("matrix", matchups.len() as u64);
        let findings = matrix::measure(&matchups, || done(1));
        Ok(Section {
            heading: "Attack against defence".into(),
            findings: vec![punishes(&findings, subject)],
            grids: MatrixRange::iter()
                .map(|range| grid(subject, &findings, range))
                .collect::<Result<_, _>>()?,
            notes: subject.note_on_repeats().into_iter().chain([LEGEND.into()]).collect(),
            ..Section::default()
        })
    })
}

fn address(found: &MatrixCell) -> String {
    let Matchup { subject, range, .. } = &found.matchup;
    format!("matrix/{}/{}/{range}", subject.choice.attack, found.matchup.defence_name())
}

fn punishes(findings: &[MatrixCell], attacker: &Attacker) -> Finding {
    let blocks = [TrialOutcome::Stopped(ClashOutcome::Block), TrialOutcome::Blocked];
    let sentence = |outcomes: &[TrialOutcome], occasion: &str| {
        let punished =
            findings.iter().filter(|found| outcomes.contains(&found.trial.outcome) && found.reply.is_some());
        let mut names: Vec<&str> =
            punished.map(|found| found.matchup.subject.choice.attack.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        let names = if names.is_empty() { "no attack".into() } else { listed(&names) };
        format!("On {occasion}, {names} can be punished.")
    };
    let scope = if attacker.shares_attacks() { "Of the attacks that only it has: " } else { "" };
    let text =
        format!("{scope}{} {}", sentence(&blocks, "block"), sentence(&[TrialOutcome::Whiff], "a whiff"));
    let example =
        findings.iter().find(|found| blocks.contains(&found.trial.outcome) && found.reply.is_some());
    example.map(address).into_iter().fold(Finding::new(Concern::None, text), Finding::at)
}

fn spelt(matchup: &Matchup) -> String {
    matchup.defence_name().replace('_', " ")
}

fn grid(subject: &Attacker, findings: &[MatrixCell], range: MatrixRange) -> Result<SheetGrid, Error> {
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
    let range = found.matchup.range;
    let (outcome, advantage) = (found.trial.outcome, found.trial.advantage(found.arrival));
    let name = format!("{attack} against {}, {range}", spelt(&found.matchup));
    let reply = found.reply.as_ref().map_or_else(
        || "No reply is sure.".into(),
        |reply| {
            format!(
                "Then the defender's “{}” is sure to land, with {} ticks to spare.",
                reply.punish.first_attack(),
                reply.slack
            )
        },
    );
    let caption = format!("From {:.2} m. {} {reply}", found.distance_m, standing(advantage));
    let film =
        Film::of_scene(&found.stage, &found.scene_with_reply(), &name, Some(STRIKE))?.captioned(caption);
    let face = Face::Matchup { outcome, advantage, is_punished: found.reply.is_some() };
    Ok((SheetCell::new(address(found), name, face), Some(film)))
}
