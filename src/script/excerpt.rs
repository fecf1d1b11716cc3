//! Cuts the last exchange out of a fight, as a short test.
//!
//! The test starts afresh from the last quiet moment, so it is not the same fight to the bit. Its
//! expectations are filled in by running it, and it carries no hashes and no copy of the tuning,
//! since its job is to catch a retune.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::write::lines_over;
use super::write::{field_text, is_outcome};
use super::{Options, Script, header, timeline};
use crate::basics::math::degrees_of;
use crate::basics::units::Tick;
use crate::basics::{FighterId, Name};
use crate::bout::{Cue, History, Input};
use crate::content::{Content, Project};
use crate::fight::{Aim, Fight, Intent, Logged, Order, Value};
use crate::text::{Error, quote};

/// Time for the guards to come up before the exchange starts.
const LEAD_IN: Tick = 30;
const LONGEST_BUILD_UP: Tick = 600;
const AFTERMATH: Tick = 45;
/// Contacts this close together are one exchange.
const SAME_EXCHANGE: Tick = 75;
/// How far the timing may drift before the test fails.
const TICK_SLACK: Tick = 3;

pub fn last_exchange(history: &History) -> Result<String, Error> {
    let contacts: Vec<_> = history.log_so_far().iter().filter(|logged| logged.is_contact()).collect();
    let last = contacts
        .last()
        .ok_or_else(|| Error::new("nothing has been struck yet, so there is no exchange to save"))?
        .tick;
    let exchange = contacts.chunk_by(|a, b| b.tick - a.tick <= SAME_EXCHANGE).next_back().unwrap_or_default();
    let exchange: Vec<_> = exchange.iter().filter(|logged| logged.tick + LONGEST_BUILD_UP > last).collect();
    let setup = history.fight().setup();
    let named = |logged: &Logged| {
        let event = logged.to_event(setup);
        ["by", "to"].map(|field| {
            event.get(field).and_then(Value::as_text).and_then(|name| setup.find(&Name::new(name)))
        })
    };
    let cast: BTreeSet<FighterId> = exchange.iter().flat_map(|logged| named(logged)).flatten().collect();
    let first = exchange.first().map_or(last, |logged| logged.tick);
    let is_quiet = |fight: &Fight| {
        cast.iter().all(|&id| fight.fighter(id).fencer.is_ready()) && fight.spells().is_empty()
    };
    let mut earlier =
        (first.saturating_sub(LONGEST_BUILD_UP)..=first).rev().step_by(3).map(|tick| history.at(tick));
    let start = earlier
        .find(|bout| is_quiet(bout.fight()))
        .unwrap_or_else(|| history.at(first.saturating_sub(LONGEST_BUILD_UP)));

    let body = staging(history, start.fight(), &cast, last)?;
    let transcript = Script::parse(&body, &Options::new().in_project(game_of(history).cloned()))?.play();
    let expectations = transcript
        .events()
        .iter()
        .filter(|event| is_outcome(event) || event.name() == "swing")
        .map(|event| {
            let words =
                event.fields().iter().filter(|field| matches!(field.value, Value::Text(_))).map(field_text);
            let damage = event.get("damage").and_then(Value::as_number).map(|damage| {
                format!("damage={:.0}..{:.0}", (damage * 0.95).floor(), (damage * 1.05).ceil())
            });
            let ticks =
                format!("tick={}..{}", event.tick().saturating_sub(TICK_SLACK), event.tick() + TICK_SLACK);
            format!(
                "expect {} {}\n",
                event.name(),
                words.chain(damage).chain([ticks]).collect::<Vec<_>>().join(" ")
            )
        });
    let hits = transcript.events().iter().filter(|event| event.name() == "hit").count();
    Ok(format!(
        "{body}\n{}expect {} hit\n",
        expectations.collect::<String>(),
        if hits == 0 { "no".into() } else { hits.to_string() }
    ))
}

/// The project whose game is being played. The test then catches a retune of that game.
fn game_of(history: &History) -> Option<&Arc<Project>> {
    history.first_content().project.as_ref().filter(|_| history.first_content().resolves_late())
}

/// The test without its expectations.
fn staging(
    history: &History,
    start: &Fight,
    cast: &BTreeSet<FighterId>,
    last_contact: Tick,
) -> Result<String, Error> {
    let setup = start.setup();
    let content =
        history.content().with_only(&cast.iter().map(|&id| setup.name_of(id).clone()).collect::<Vec<_>>());
    let title = format!("An exchange from \"{}\", at tick {}.", setup.name, start.tick());
    let head = match game_of(history) {
        Some(project) => {
            format!("# {title}\n{}", lines_over(Content::of_project(project)?, &content, start.seed())?)
        }
        None => header(&title, &content, start.seed())?,
    };
    let mut lines = vec![head + "tuning no_dice"];

    let mut cues = Vec::new();
    for &by in cast {
        let (fighter, body) = (start.fighter(by), start.body(by));
        lines.push(format!(
            "place {} {:.3} {:.3} {:.1}",
            quote(setup.name_of(by).as_str()),
            body.position.x,
            body.position.y,
            degrees_of(body.facing)
        ));
        let target = fighter
            .target
            .filter(|target| cast.contains(target))
            .map(|target| Intent::Target(Aim::At(target)));
        let stance = [
            target,
            Some(Intent::Guard(fighter.fencer.guard)),
            fighter.fencer.is_tilted.then_some(Intent::Tilt),
        ];
        cues.extend(
            stance
                .into_iter()
                .flatten()
                .map(|intent| Cue { tick: 0, input: Input::Order(Order { by, intent }) }),
        );
        cues.push(Cue {
            tick: LEAD_IN,
            input: Input::Order(Order { by, intent: Intent::Move(fighter.fencer.footwork) }),
        });
    }
    let is_within_cast = |input: &Input| match input {
        Input::Order(Order { by, intent: Intent::Target(Aim::At(other)) | Intent::Consent(other) }) => {
            cast.contains(by) && cast.contains(other)
        }
        _ => input.by().is_some_and(|by| cast.contains(&by)),
    };
    let taken = history
        .taken()
        .iter()
        .filter(|cue| (start.tick()..=last_contact).contains(&cue.tick) && is_within_cast(&cue.input));
    cues.extend(taken.map(|cue| Cue { tick: cue.tick - start.tick() + LEAD_IN, input: cue.input.clone() }));
    cues.sort_by_key(|cue| cue.tick);
    let timeline = timeline(&cues, last_contact + AFTERMATH - start.tick() + LEAD_IN, setup);
    Ok(format!("{}\n\n{timeline}", lines.join("\n")))
}
