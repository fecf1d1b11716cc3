//! The card's row for a move or an ability, as the trial that its figures come from.

use std::sync::Arc;

use super::stage::{Scene, Stage, cue};
use super::trial::Trial;
use super::{Bench, Cell, frames};
use crate::basics::Name;
use crate::basics::units::{Tick, seconds, ticks};
use crate::fight::Intent;
use crate::melee::{Link, Property, Window};
use crate::text::Error;
use crate::trial::{ATTACKER, DEFENDER, STRIKE};

/// An ability is tried from half its range, and from no further than this.
const FURTHEST_M: f32 = 4.0;

/// A move or an ability, as one fighter makes it.
#[derive(Clone, Debug)]
pub struct Usage {
    pub bench: Arc<Bench>,
    pub name: Name,
}

#[derive(Clone, Debug)]
pub struct UsageCard {
    pub usage: Usage,
    pub stage: Stage,
    pub trial: Trial,
}

impl Usage {
    /// The attacker's moves, and then its abilities.
    pub fn all_of(bench: &Arc<Bench>) -> Vec<Self> {
        let (rules, maker) = (bench.fight().rules(), &bench.makers[ATTACKER.0]);
        let moves = maker.asks_for(rules).into_iter().filter(|name| rules.melee.moves.contains_key(name));
        let names = moves.chain(maker.kit.abilities.iter().map(|known| known.name.clone()));
        names.map(|name| Self { bench: Arc::clone(bench), name }).collect()
    }

    pub fn measure(&self) -> UsageCard {
        let fight = self.bench.fight();
        let range_m = fight.rules().abilities.get(&self.name).map_or(0.0, |ability| ability.shape.range_m());
        let stage =
            self.bench.at((range_m / 2.0).min(FURTHEST_M).max(fight.touching_m(ATTACKER, DEFENDER) + 0.8));
        let intents = [Intent::Use { ability: self.name.clone(), at: None }, Intent::Release];
        let trial = stage.play(&intents.map(|intent| cue(STRIKE, ATTACKER, intent)));
        UsageCard { usage: self.clone(), stage, trial }
    }
}

fn spell_window(Window { from_s, to_s, does }: &Window) -> String {
    let [from_s, to_s] = [from_s, to_s].map(|&time_s| seconds(ticks(time_s)));
    match does {
        Property::Effects(effects) => {
            let names: Vec<&str> = effects.iter().map(|rule| (&rule.does).into()).collect();
            format!("{} at {from_s:.2} s", names.join(" and "))
        }
        _ => format!("{} from {from_s:.2} to {to_s:.2} s", <&str>::from(does)),
    }
}

fn spell_link(link: &Link) -> String {
    let to = link.to.as_ref().map(|to| format!(" → {to}")).unwrap_or_default();
    format!("{}{to}: from {} to {} ticks after its start", link.input, link.span().start(), link.span().end())
}

impl UsageCard {
    pub fn kind(&self) -> &'static str {
        if self.usage.bench.tuning().moves.contains_key(&self.usage.name) { "move" } else { "ability" }
    }

    /// Until it lands, or else until its first window opens or its cast ends.
    pub fn startup(&self) -> Option<Tick> {
        let (rules, name) = (self.usage.bench.fight().rules(), &self.usage.name);
        let unopposed = match rules.melee.moves.get(name) {
            Some(numbers) => numbers.windows.iter().map(|window| window.span().start).min(),
            None => rules.abilities.get(name).map(|ability| ticks(ability.cast_s)),
        };
        self.trial.contact.map(|tick| tick - STRIKE).or(unopposed)
    }

    pub fn duration(&self) -> Tick {
        self.trial.free_at[ATTACKER.0] - STRIKE
    }

    pub fn energy(&self) -> f32 {
        let (rules, name) = (self.usage.bench.fight().rules(), &self.usage.name);
        let of_move = rules.melee.moves.get(name).map(|numbers| numbers.energy);
        of_move.or_else(|| Some(rules.abilities.get(name)?.energy)).unwrap_or(0.0)
    }

    fn links(&self) -> impl Iterator<Item = String> {
        let numbers = self.usage.bench.tuning().moves.get(&self.usage.name);
        numbers.into_iter().flat_map(|numbers| &numbers.links).map(spell_link)
    }

    /// With the fields of an attack's, where they apply.
    fn link_records(&self) -> impl Iterator<Item = serde_json::Value> {
        let numbers = self.usage.bench.tuning().moves.get(&self.usage.name);
        numbers.into_iter().flat_map(|numbers| &numbers.links).map(|link| {
            serde_json::json!({
                "on": null,
                "input": link.input.to_string(),
                "step": link.step.map(|step| step.to_string()),
                "to": link.to.as_ref().map(ToString::to_string),
                "true_string": false,
                "gap_ticks": null,
            })
        })
    }

    /// Its windows, its hold, its terms and its links.
    pub fn remarks(&self) -> Vec<String> {
        let Some(numbers) = self.usage.bench.tuning().moves.get(&self.usage.name) else { return Vec::new() };
        let hold = numbers.hold.map(|hold| format!("measured unheld: it can wait at {:.2} s", hold.at_s));
        let windows = numbers.windows.iter().map(spell_window);
        windows.chain(hold).chain(super::remarks::on_terms(numbers.terms())).chain(self.links()).collect()
    }

    pub fn row(&self) -> Vec<Cell> {
        let cell = |column| match column {
            "attack" => Cell::text(&self.usage.name),
            "startup" => Cell::whole(self.startup()),
            "damage" => Cell::number(self.trial.damage, 1),
            "on_hit" => Cell::whole(self.trial.advantage(None).filter(|_| self.trial.lands())),
            "energy" => Cell::number(self.energy(), 0),
            "links" => Cell::Records {
                json: self.link_records().collect(),
                text: self.links().collect::<Vec<_>>().join("; "),
            },
            "kind" => Cell::text(self.kind()),
            "duration" => Cell::whole(Some(self.duration())),
            _ => Cell::Empty,
        };
        frames::COLUMNS.map(cell).into()
    }

    pub fn file_stem(&self) -> String {
        format!("{}-use", self.usage.name)
    }

    pub fn script(&self) -> Result<String, Error> {
        let scene: Scene = self.trial.scene();
        self.stage.script(&format!("The {} `{}`.", self.kind(), self.usage.name), &scene)
    }
}
