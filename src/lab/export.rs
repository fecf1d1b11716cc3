//! A game for an engine: every value that it uses, and what each move was measured to do on each tick.
//!
//! The names of these fields are promised.

use glam::{Vec2, Vec3};
use serde::Serialize;
use serde_json::{Map, Value};
use strum::IntoEnumIterator;

use super::stage::Stage;
use super::trial::Trial;
use super::usage::Usage;
use super::{Bench, Cell, Lineup, frames, strings};
use crate::basics::Name;
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::bout::Cues;
use crate::content::{Content, Format, Loaded};
use crate::fight::{Entrant, Fight, rounded};
use crate::frame::{Doing, Frame, Scenery};
use crate::melee::Property;
use crate::resolution::Stat;
use crate::text::Error;
use crate::trial::{ATTACKER, STRIKE, run, run_to};

#[derive(Serialize)]
pub struct Export {
    format: Format,
    ticks_per_s: Tick,
    arena: Scenery,
    rules: Value,
    brains: Value,
    fighters: Vec<Value>,
    moves: Vec<ExportedMove>,
}

#[derive(Serialize)]
struct ExportedMove {
    name: Name,
    /// Those who make it in just this way.
    fighters: Vec<Name>,
    /// Its row of `indes frames`.
    frames: Map<String, Value>,
    windows: Vec<OpenWindow>,
    ticks: Vec<Posture>,
}

#[derive(Serialize)]
struct OpenWindow {
    from_tick: Tick,
    /// The first on which it is shut again.
    to_tick: Tick,
    does: Value,
}

/// Places are `[forward, left, up]`, from the feet as they stood at the input.
#[derive(Serialize)]
struct Posture {
    doing: Doing,
    root: [f64; 3],
    /// To the left.
    turn_deg: f64,
    /// The two ends of whatever strikes. Those of a ball are both its centre.
    hand: Option<[f64; 3]>,
    point: Option<[f64; 3]>,
}

/// By way of text, so that 0.3 doesn't become 0.30000001192092896.
fn json(value: &impl Serialize) -> Value {
    serde_json::to_string(value).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

impl Export {
    pub fn of(content: &Content) -> Result<Self, Error> {
        let (loaded, lineup) = (content.build()?, Lineup::of(content, 0)?);
        let (mut rules, mut brains) = (json(&*loaded.setup.rules), brains_of(&loaded));
        rules["moves"] = json(&loaded.setup.rules.melee.moves);
        for (catalog, name) in content.spare_entries(&loaded) {
            let entries = match catalog {
                "brains" => &mut brains,
                "attacks" => &mut rules["melee"]["attacks"],
                _ => &mut rules[catalog],
            };
            entries.as_object_mut().map(|entries| entries.shift_remove(name.as_str()));
        }
        let moves =
            lineup.kinds().iter().map(|kind| moves_of(&lineup, kind)).collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            format: Format::LATEST,
            ticks_per_s: TICKS_PER_S,
            arena: Scenery::of(&loaded.setup),
            rules,
            brains,
            fighters: loaded.setup.entrants.iter().map(fighter).collect(),
            moves: moves.into_iter().flatten().collect(),
        })
    }
}

fn brains_of(loaded: &Loaded) -> Value {
    loaded.brains.all.iter().map(|(name, brain)| (name.to_string(), json(brain.spec()))).collect()
}

/// With every stat as its class, level and armor leave it.
fn fighter(entrant: &Entrant) -> Value {
    let mut fighter = json(&entrant.spec);
    fighter["stats"] = Stat::iter().map(|stat| (stat.to_string(), json(&entrant.kit.stats[stat]))).collect();
    fighter
}

fn moves_of(lineup: &Lineup, kind: &[Name]) -> Result<Vec<ExportedMove>, Error> {
    let by = kind.first().map(Name::as_str);
    let cards = frames::measure(&lineup.subjects(by, Bench::every_attack)?, || {});
    let attacks = cards.iter().zip(strings::measure(&cards)).map(|(card, links)| {
        ExportedMove::new(&card.choice().attack.name, kind, &card.row(&links), &card.far, &card.whiff)
    });
    let uses = Usage::all_of(&lineup.bench(by)?).into_iter().map(|usage| {
        let (card, far) = (usage.measure(), usage.bench.out_of_reach());
        ExportedMove::new(&usage.name, kind, &card.row(), &far, &far.play(&card.trial.cues))
    });
    Ok(attacks.chain(uses).collect())
}

impl ExportedMove {
    /// `trial` is the move made with nothing in its way.
    fn new(name: &Name, fighters: &[Name], row: &[Cell], stage: &Stage, trial: &Trial) -> Self {
        let frames = frames::COLUMNS
            .iter()
            .zip(row)
            .map(|(&column, cell)| (column.to_owned(), cell.to_json()))
            .collect();
        let (mut fight, mut cues) = (stage.fight(), Cues(&trial.cues));
        run_to(&mut fight, &mut [&mut cues], STRIKE);
        let (origin, mut ticks, mut windows) = (fight.body(ATTACKER).position, Vec::new(), Vec::new());
        run(&mut fight, &mut [&mut cues], |fight| {
            note_windows(fight, &mut windows);
            ticks.push(Posture::of(fight, origin));
            (fight.tick() >= trial.free_at[ATTACKER.0]).then_some(())
        });
        let windows = windows.into_iter().flatten().collect();
        Self { name: name.clone(), fighters: fighters.to_vec(), frames, windows, ticks }
    }
}

/// Heft and speed move a window, so it is timed and not copied. There is a place for each that is written.
fn note_windows(fight: &Fight, found: &mut Vec<Option<OpenWindow>>) {
    let Some(timeline) = fight.fighter(ATTACKER).fencer.timeline() else { return };
    let tick = fight.tick() - 1 - STRIKE;
    found.resize_with(found.len().max(timeline.windows.len()), || None);
    for (window, found) in timeline.windows.iter().zip(found) {
        let is_open = match window.does {
            Property::Effects(_) => found.is_none() && timeline.has_reached(window),
            _ => window.span().contains(&timeline.now),
        };
        if is_open {
            let opened = || OpenWindow { from_tick: tick, to_tick: tick, does: json(&window.does) };
            found.get_or_insert_with(opened).to_tick = tick + 1;
        }
    }
}

impl Posture {
    /// In the hall the attacker starts by facing along X, and so has the map's Y on its right.
    fn of(fight: &Fight, origin: Vec2) -> Self {
        let own = Frame::of(fight).fighters.swap_remove(ATTACKER.0);
        let local = |place: [f32; 3]| {
            ((Vec3::from(place) - origin.extend(0.0)) * Vec3::new(1.0, -1.0, 1.0)).to_array().map(rounded)
        };
        let ends = own.ball.map(|ball| [ball.centre; 2]).or(own.blade.map(|blade| [blade.hand, blade.point]));
        Self {
            doing: own.doing,
            root: local([own.x, own.y, 0.0]),
            turn_deg: rounded(if own.facing > 180.0 { 360.0 - own.facing } else { -own.facing }),
            hand: ends.map(|[hand, _]| local(hand)),
            point: ends.map(|[_, point]| local(point)),
        }
    }
}
