//! The frame-data card.

use rayon::prelude::*;

use super::study::{Attacker, Measured, Meters};
use super::{film_trial, listed, standing};
use crate::lab::card::Card;
use crate::lab::stage::Stage;
use crate::lab::trial::Trial;
use crate::lab::usage::{Usage, UsageCard};
use crate::lab::{frames, remarks, strings};
use crate::melee::{Footwork, Pick, Prompt};
use crate::report::Versions;
use crate::report::sheet::{Concern, Face, Finding, Section, SheetCell, SheetGrid, SheetRow};
use crate::text::Error;

pub fn measure(attacker: &Versions<Attacker>, meters: Meters<'_>) -> Measured {
    attacker.try_map(|subject| {
        let done = meters("frames", subject.attacks.len() as u64);
        section(subject, &frames::measure(&subject.attacks, || done(1)))
    })
}

fn section(subject: &Attacker, cards: &[Card]) -> Result<Section, Error> {
    let furthest_m = cards.iter().filter_map(Card::reach).map(|reach| reach.lands.to_m);
    let scale_m = (2.0 * furthest_m.fold(0.5, f32::max)).ceil() / 2.0;
    let reach = format!("reach, 0 to {scale_m} m");
    let columns = ["attack", "start-up", &reach, "damage", "on hit", "on block", "on whiff", "stopped by"];
    let rows = cards.par_iter().map(|card| row(subject, card, scale_m)).collect::<Result<_, _>>()?;
    let remarks = cards.iter().zip(strings::measure(cards)).flat_map(|(card, links)| {
        let links = links.into_iter().map(|link| link.to_string());
        links.chain(remarks::on(card)).map(|remark| format!("{}: {remark}.", card.choice().attack.name))
    });
    let legend = "Each attack is at its best distance, with the dice off. A plus is how many ticks sooner the attacker can act. \
                  The thin band is where it lands, and the thick one where it does 80% of its best damage.";
    let uses: Vec<UsageCard> = subject.uses.iter().map(Usage::measure).collect();
    let grids = [
        SheetGrid { columns: columns.map(String::from).into(), rows, ..SheetGrid::default() },
        SheetGrid {
            columns: ["move or ability", "start-up", "duration", "damage", "what it does"]
                .map(String::from)
                .into(),
            rows: uses.iter().map(|card| row_of_use(subject, card)).collect::<Result<_, _>>()?,
            ..SheetGrid::default()
        },
    ];
    Ok(Section {
        heading: "Frame data, in ticks".into(),
        grids: grids.into_iter().filter(|grid| !grid.rows.is_empty()).collect(),
        findings: findings(cards),
        notes: [legend.into(), how_made(cards)].into_iter().chain(remarks).collect(),
        ..Section::default()
    })
}

fn findings(cards: &[Card]) -> Vec<Finding> {
    let useless: Vec<&str> = cards
        .iter()
        .filter(|card| card.reach().is_none())
        .map(|card| card.choice().attack.name.as_str())
        .collect();
    let finding = |first| {
        Finding::new(Concern::Fault, format!("{} can land at no distance.", listed(&useless)))
            .at(format!("frames/{first}/reach"))
    };
    useless.first().map(finding).into_iter().collect()
}

fn how_made(cards: &[Card]) -> String {
    let way = |card: &Card| {
        let Pick { attack, prompt, footwork } = card.choice();
        let step = if *footwork == Footwork::Stop { "no step".into() } else { format!("a step {footwork}") };
        match prompt {
            Prompt::Button(button, _) => format!("“{}” is the {button} key with {step}", attack.name),
            Prompt::Bash => format!("“{}” is the bash key", attack.name),
            Prompt::Name => format!("“{}” is made by a link, a rule or a condition", attack.name),
        }
    };
    format!("Each row is an attack: {}.", cards.iter().map(way).collect::<Vec<_>>().join("; "))
}

fn row_of_use(subject: &Attacker, card: &UsageCard) -> Result<SheetRow, Error> {
    let name = &card.usage.name;
    let shot = |(key, face): (&str, Face)| {
        let title = format!("{name}, {key}");
        let film = film_trial(&card.stage, &card.trial, &title)?
            .captioned(format!("It takes {} ticks.", card.duration()));
        Ok((SheetCell::new(format!("uses/{name}/{key}"), title, face), Some(film)))
    };
    let faces = [
        ("start-up", card.startup().map_or(Face::Blank, |ticks| Face::Figure(ticks.to_string()))),
        ("duration", Face::Figure(card.duration().to_string())),
        ("damage", Face::Figure(format!("{:.1}", card.trial.damage))),
        ("windows", Face::Words(card.remarks().join("; "))),
    ];
    SheetRow::filmed(
        name.to_string(),
        &subject.hall,
        faces.into_iter().map(shot).collect::<Result<_, Error>>()?,
    )
}

fn row(subject: &Attacker, card: &Card, scale_m: f32) -> Result<SheetRow, Error> {
    let (bench, attack) = (&card.subject.bench, &card.choice().attack.name);
    let shot = |key: &str, label: &str, face, played: Option<(&Stage, &Trial)>, caption: &str| {
        let name = format!("{attack}, {label}");
        let film = played.map(|(stage, trial)| film_trial(stage, trial, &name)).transpose()?;
        Ok((
            SheetCell::new(format!("frames/{attack}/{key}"), name, face),
            film.map(|film| film.captioned(caption.into())),
        ))
    };
    let (hit, block) =
        (Some((&card.stage, &card.hit)), card.block.as_ref().map(|block| (&card.stage, block)));
    let best_m = bench.best_m(card.choice());
    let [on_hit, on_block, on_whiff] = card.advantages();
    let after = |trial: &Trial| format!("From {best_m:.2} m. {}", standing(trial.advantage(None)));
    let stopped = card.block.as_ref().or(card.beat.as_ref()).unwrap_or(&card.hit);
    let advantage = |ticks: Option<i64>| ticks.map_or(Face::Blank, Face::Advantage);

    let edge_m = bench.span(card.choice()).to_m;
    let edge = bench.at(edge_m);
    let at_edge = edge.try_out(card.choice(), []);
    let reach = card.reach().map_or_else(
        || Face::Words("lands at no distance".into()),
        |reach| Face::Reach { lands: reach.lands, strong: reach.strong, scale_m },
    );
    let from_edge = format!("From {edge_m:.2} m, near the end of its reach, it does {:.1}.", at_edge.damage);
    let startup = card.startup().map_or(Face::Blank, |ticks| Face::Figure(ticks.to_string()));
    let shots = [
        shot("startup", "start-up", startup, hit, &after(&card.hit)),
        shot("reach", "reach", reach, Some((&edge, &at_edge)), &from_edge),
        shot("damage", "damage", Face::Figure(format!("{:.1}", card.hit.damage)), hit, &after(&card.hit)),
        shot("hit", "on hit", advantage(on_hit), hit, &after(&card.hit)),
        shot("block", "on block", advantage(on_block), block, &after(stopped)),
        shot("whiff", "on whiff", advantage(on_whiff), Some((&card.far, &card.whiff)), &standing(on_whiff)),
        shot(
            "stopped",
            "stopped by",
            Face::Words(card.stopped_by()),
            Some((&card.stage, stopped)),
            &after(stopped),
        ),
    ];
    SheetRow::filmed(attack.to_string(), &subject.hall, shots.into_iter().collect::<Result<_, Error>>()?)
}
